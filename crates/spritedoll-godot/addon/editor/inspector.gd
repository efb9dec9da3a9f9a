@tool
extends EditorInspectorPlugin
## Lists and buttons for dolls, looks and packs.

signal pack_wanted

const ChoiceProperty := preload("choice_property.gd")
const FrameProperty := preload("frame_property.gd")
const PackSummary := preload("pack_summary.gd")
## A doll's properties that have a list, besides those of its look.
const LISTED: Array[String] = ["action", "direction", "prop", "expression", "mount_data"]

var undo_redo: EditorUndoRedoManager

## The settings of the object that is being shown, by property.
var _settings := {}


func _can_handle(object: Object) -> bool:
	return _is_wearer(object) or object is DollPack or object is DollSocket2D or object is DollBox2D


func _parse_begin(object: Object) -> void:
	if object is DollPack:
		add_custom_control(PackSummary.new(object as DollPack))
	if not _is_wearer(object):
		return
	var row := HFlowContainer.new()
	row.alignment = FlowContainer.ALIGNMENT_CENTER
	if object.get("pack") == null:
		_add_button(row, "Create Pack from Folder...", &"Folder", pack_wanted.emit)
	else:
		_add_button(row, "Randomize", &"RandomNumberGenerator", randomize_look.bind(object))
		if object is Doll2D:
			_add_button(row, "Play", &"Play", _toggle_play.bind(object))
	add_custom_control(row)


func _parse_category(object: Object, _category: String) -> void:
	_settings.clear()
	if _is_wearer(object):
		for setting: Dictionary in object.call("get_settings"):
			_settings[setting["path"]] = setting


func _parse_property(
	object: Object,
	_type: Variant.Type,
	name: String,
	_hint: PropertyHint,
	_hint_string: String,
	_usage: int,
	_wide: bool
) -> bool:
	var is_dressed := object is Doll2D and object.get("pack") != null
	if is_dressed and name == "frame":
		add_property_editor(name, FrameProperty.new())
		return true
	var is_listed := is_dressed and name in LISTED or name in ["socket", "box_name"]
	if is_listed or name in _settings:
		var setting: Dictionary = _settings.get(name, {})
		var editor := ChoiceProperty.new(setting.get("any_color", false) == true)
		editor.part_chosen.connect(_choose_part.bind(object, name))
		add_property_editor(name, editor)
		return true
	# The pack has none to choose from.
	return name in ["template", "faction"]


## Gives a doll or a look a random character, as one step of the undo history.
func randomize_look(wearer: Object) -> void:
	var other := _copy(wearer)
	if other.randomize_look():
		commit("Randomize look", wearer, &"look_data", other.look_data)


## Sets a property as one step of the undo history.
func commit(
	action: String, object: Object, property: StringName, value: Variant, merges := false
) -> void:
	undo_redo.create_action(
		action, UndoRedo.MERGE_ENDS if merges else UndoRedo.MERGE_DISABLE, object
	)
	undo_redo.add_do_property(object, property, value)
	undo_redo.add_undo_property(object, property, object.get(property))
	undo_redo.commit_action()


## Some properties change others, so undoing one restores them all.
func add_undo(
	history: EditorUndoRedoManager, object: Object, property: String, _value: Variant
) -> void:
	if not _is_wearer(object):
		return
	if property == "look":
		history.add_undo_property(object, &"pack", object.get("pack"))
	if property in ["look", "template", "faction"]:
		history.add_undo_property(object, &"look_data", object.get("look_data"))
	if object is Doll2D and property in LISTED:
		history.add_undo_property(object, &"frame", object.get("frame"))


## One choice can change others, as a spear takes off a shield, so it is the whole look that is set.
func _choose_part(value: String, is_changing: bool, wearer: Object, path: String) -> void:
	var other := _copy(wearer)
	other.set_indexed(path, value)
	commit("Set " + path, wearer, &"look_data", other.look_data, is_changing)


func _copy(wearer: Object) -> DollLook:
	var look := DollLook.new()
	look.pack = wearer.get("pack")
	look.look_data = wearer.get("look_data")
	return look


func _is_wearer(object: Object) -> bool:
	return object is Doll2D or object is DollLook


func _add_button(row: Control, text: String, icon: StringName, on_press: Callable) -> void:
	var button := Button.new()
	button.text = text
	button.icon = EditorInterface.get_editor_theme().get_icon(icon, &"EditorIcons")
	button.pressed.connect(on_press)
	row.add_child(button)


func _toggle_play(doll: Doll2D) -> void:
	if doll.is_playing():
		doll.stop()
	else:
		doll.play()
