extends Node2D
## Makes a character, fills the square, and saves and loads.

const SAVE_FILE := "user://town.cfg"
const VILLAGER := preload("res://villager.tscn")
const CROWD := 60
## How near the horse has to be.
const MOUNTING_DISTANCE := 40.0

@onready var _player: Player = %Player
@onready var _horse: Doll2D = %Horse
@onready var _creator: DollCreator = %Creator
@onready var _news: Label = %News


func _ready() -> void:
	for _number in CROWD:
		%World.add_child(VILLAGER.instantiate())
	for loot: Loot in %Loot.get_children():
		loot.taken.connect(func(label: String) -> void: _news.text = "You take the %s." % label)
	_player.struck.connect(func(damage: int) -> void: _news.text = "A hit, for %d." % damage)
	_creator.done.connect(_show_creator.bind(false).unbind(1))
	_show_creator(true)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"dress"):
		_show_creator(true)
	elif event.is_action_pressed(&"ride"):
		_mount_or_dismount()
	elif event.is_action_pressed(&"save"):
		_save()
	elif event.is_action_pressed(&"load"):
		_load()


func _show_creator(is_shown: bool) -> void:
	_creator.visible = is_shown
	get_tree().paused = is_shown


func _mount_or_dismount() -> void:
	var doll := _player.doll
	if doll.is_mounted():
		doll.dismount()
		_horse.position = _player.position + Vector2.UP
		_horse.direction = doll.direction
	elif _player.position.distance_to(_horse.position) < MOUNTING_DISTANCE:
		doll.mount(_horse)
	else:
		_news.text = "The horse is too far away."
	# While it is ridden, the horse is part of the player's own picture.
	_horse.visible = not doll.is_mounted()


func _save() -> void:
	var file := ConfigFile.new()
	file.set_value("player", "look", _player.doll.look_data)
	file.set_value("player", "mount", _player.doll.mount_data)
	file.set_value("player", "position", _player.position)
	file.set_value("horse", "position", _horse.position)
	for loot: Loot in %Loot.get_children():
		file.set_value("loot", loot.name, loot.visible)
	_news.text = "Saved." if file.save(SAVE_FILE) == OK else "The game could not be saved."


func _load() -> void:
	var file := ConfigFile.new()
	if file.load(SAVE_FILE) != OK:
		_news.text = "There is no save yet."
		return
	_player.doll.look_data = file.get_value("player", "look", "")
	_player.doll.mount_data = file.get_value("player", "mount", "")
	_player.position = file.get_value("player", "position", _player.position)
	_horse.position = file.get_value("horse", "position", _horse.position)
	_horse.visible = not _player.doll.is_mounted()
	for loot: Loot in %Loot.get_children():
		loot.visible = file.get_value("loot", loot.name, true)
	_news.text = "Loaded."
