class_name DollCreator
extends PanelContainer
## A character creator for any pack, worked by mouse, keyboard or pad.
##
## Add [code]doll_creator.tscn[/code] to a scene, and give it a [member doll] or a [member pack].
## It takes its fonts and colours from the game's theme.

## The player has changed something.
signal look_changed(look_data: String)
## The player has pressed Done.
signal done(look_data: String)

const ChoiceRow := preload("choice_row.gd")
## Godot gives these actions no button of a pad, so they are lent one while the creator is shown.
const PAD_BUTTONS := {&"ui_accept": JOY_BUTTON_A, &"ui_cancel": JOY_BUTTON_B}

## A doll to start from. It is dressed as the player chooses.
@export var doll: Doll2D:
	set(value):
		doll = value
		_start()
## The pack to dress from, if there is no doll.
@export var pack: DollPack:
	set(value):
		pack = value
		_start()
## Settings that the player is not offered, such as [code]items:weapon[/code]. They stay as
## they are. A [code]*[/code] matches any text.
@export var hidden_settings := PackedStringArray():
	set(value):
		hidden_settings = value
		_start()

## The look that is being made, as the text of a save.
var look_data: String:
	get:
		return _look.look_data
	set(value):
		_look.look_data = value

var _look := DollLook.new()
## Each [ChoiceRow], by its path.
var _rows := {}
var _kept := PackedStringArray()
## The event that was lent to each action.
var _lent := {}
var _is_stale := false
var _layout := preload("layout.tscn").instantiate()
var _model: Doll2D = _layout.get_node("%Model")
var _stage: Control = _layout.get_node("%Stage")
var _list: Control = _layout.get_node("%Rows")
var _buttons: Array[Control] = []


func _init() -> void:
	add_child(_layout)
	var presses := {
		"%Turn": _step_model.bind(&"direction"),
		"%Action": _step_model.bind(&"action"),
		"%Randomize": randomize_look,
		"%Done": func() -> void: done.emit(look_data),
	}
	for path: String in presses:
		_buttons.append(_layout.get_node(path))
		(_buttons[-1] as Button).pressed.connect(presses[path])


func _ready() -> void:
	_look.changed.connect(_on_look_changed)
	_stage.resized.connect(_fit_model)
	_model.action_finished.connect(func(_action: StringName) -> void: _model.play())
	_model.look = _look
	_start()
	visibility_changed.connect(_start)


func _notification(what: int) -> void:
	if what in [NOTIFICATION_VISIBILITY_CHANGED, NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_lend_pad_buttons(what != NOTIFICATION_EXIT_TREE and is_visible_in_tree())


## Does what the Randomize button does.
func randomize_look() -> void:
	if _look.pack == null:
		return
	var before := _look.duplicate() as DollLook
	var kept := _kept.duplicate()
	if kept.is_empty():
		# Keeping a slot keeps the traits, so those are chosen first.
		_look.randomize_look()
		_restore_hidden(before)
	for slot in _look.pack.get_slots():
		if _is_hidden("items:" + slot):
			kept.append(slot)
	_look.randomize_look(-1, kept)
	_restore_hidden(before)
	_pass_on()


## The line for a path such as [code]items:hat[/code], or [code]null[/code] if there is none now.
func get_row(path: String) -> ChoiceRow:
	return _rows.get(path)


func _start() -> void:
	if not is_node_ready() or not is_visible_in_tree():
		return
	var has_doll := is_instance_valid(doll)
	_look.pack = doll.pack if has_doll else pack
	if has_doll:
		_look.look_data = doll.look_data
	_show_look()
	_model.play()
	var stops := _stops()
	stops[0].grab_focus.call_deferred()


func _lend_pad_buttons(is_shown: bool) -> void:
	for action: StringName in _lent:
		InputMap.action_erase_event(action, _lent[action])
	_lent.clear()
	var is_button := func(event: InputEvent) -> bool: return event is InputEventJoypadButton
	for action: StringName in PAD_BUTTONS:
		if is_shown and not InputMap.action_get_events(action).any(is_button):
			var event := InputEventJoypadButton.new()
			event.device = -1
			event.button_index = PAD_BUTTONS[action]
			InputMap.action_add_event(action, event)
			_lent[action] = event


## One press may change the look several times, and the rows are made again only once.
func _on_look_changed() -> void:
	if not _is_stale:
		_is_stale = true
		_show_look.call_deferred()


func _show_look() -> void:
	_is_stale = false
	var shown := {}
	for setting in _look.get_settings():
		var path: String = setting["path"]
		var choices := _choices(path)
		if _is_hidden(path) or choices.size() < 2 and not setting["any_color"]:
			continue
		var row: ChoiceRow = _rows[path] if path in _rows else _add_row(setting)
		_list.move_child(row, shown.size())
		row.show_choices(choices, str(_look.get_indexed(path)))
		shown[path] = row
	for path: String in _rows:
		if not path in shown:
			(_rows[path] as Node).queue_free()
	_rows = shown
	_link_focus()
	_fit_model.call_deferred()


func _choices(path: String) -> Array[Dictionary]:
	var choices := _look.get_choices(path)
	var mounts := _look.pack.get_mounts() if path == "template" else PackedStringArray()
	return choices.filter(func(choice: Dictionary) -> bool: return not choice["value"] in mounts)


func _add_row(setting: Dictionary) -> ChoiceRow:
	var path: String = setting["path"]
	var slot := path.trim_prefix("items:")
	var text := str(setting["label"]) + (" colour" if path.begins_with("dyes:") else "")
	var row := ChoiceRow.new(text, setting["any_color"] == true, slot != path)
	row.keep.set_pressed_no_signal(slot in _kept)
	row.chosen.connect(_choose.bind(path))
	row.keep_toggled.connect(_keep.bind(slot))
	_list.add_child(row)
	return row


func _is_hidden(path: String) -> bool:
	return Array(hidden_settings).any(path.matchn)


func _choose(value: Variant, path: String) -> void:
	var before := _look.duplicate() as DollLook
	_look.set_indexed(path, value)
	_restore_hidden(before)
	_pass_on()


## Puts back what the player is not offered, as far as the new body can have it.
func _restore_hidden(before: DollLook) -> void:
	for setting in before.get_settings():
		var path: String = setting["path"]
		if ":" in path and _is_hidden(path):
			var value: String = before.get_indexed(path)
			var is_it := func(choice: Dictionary) -> bool: return choice["value"] == value
			if value.begins_with("#") or _look.get_choices(path).any(is_it):
				_look.set_indexed(path, value)


func _keep(is_kept: bool, slot: String) -> void:
	if is_kept:
		_kept.append(slot)
	elif slot in _kept:
		_kept.remove_at(_kept.find(slot))


func _pass_on() -> void:
	if is_instance_valid(doll):
		doll.look_data = look_data
	look_changed.emit(look_data)


func _stops() -> Array[Control]:
	var stops: Array[Control] = []
	for row: ChoiceRow in _rows.values():
		stops.append_array(row.get_stops())
	return stops + _buttons


## Left and right change a value, so up and down have to reach everything.
func _link_focus() -> void:
	var stops := _stops()
	for at in stops.size():
		var next := stops[(at + 1) % stops.size()]
		stops[at].focus_neighbor_bottom = stops[at].get_path_to(next)
		next.focus_neighbor_top = next.get_path_to(stops[at])


func _step_model(property: StringName) -> void:
	var values := _model.get_choices(property).map(
		func(it: Dictionary) -> String: return it["value"]
	)
	if values:
		_model.set(property, values[(values.find(str(_model.get(property))) + 1) % values.size()])
		_model.play()


func _fit_model() -> void:
	# Measured on the pack's plain character, so that the size does not jump with each hat.
	var plain := Doll2D.new()
	plain.pack = _look.pack
	var figure := plain.get_rect()
	plain.free()
	if not figure.has_area():
		figure = _model.get_rect().grow(1)
	var room := _stage.size / (figure.size * 1.6)
	var zoom := minf(room.x, room.y)
	_model.scale = Vector2.ONE * (floorf(zoom) if zoom >= 1.0 else maxf(zoom, 0.01))
	_model.position = (_stage.size / 2.0 - figure.get_center() * _model.scale).round()
