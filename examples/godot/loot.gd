@tool
class_name Loot
extends Area2D
## An item on the ground, which the player wears on touching it.

signal taken(label: String)

const PACK := preload("res://town.pack.toml")

@export var item := &"sword"

@onready var _icon: Sprite2D = $Icon


func _ready() -> void:
	var look := DollLook.new()
	look.pack = PACK
	_icon.texture = look.make_icon(item)
	if not Engine.is_editor_hint():
		body_entered.connect(_on_body_entered)
		var bob := create_tween().set_loops().set_trans(Tween.TRANS_SINE)
		bob.tween_property(_icon, "offset:y", -3.0, 0.6)
		bob.tween_property(_icon, "offset:y", 0.0, 0.6)


func _on_body_entered(body: Node2D) -> void:
	if visible and body is Player and (body as Player).doll.wear(item):
		hide()
		taken.emit(PACK.get_item_info(item)["label"])
