@tool
extends EditorProperty
## A list of the values that a property can take, with a swatch for each dye.

## For a path such as [code]items:hat[/code], which the inspector cannot set by itself.
signal part_chosen(value: String, is_changing: bool)

const ChoiceList := preload("../creator/choice_list.gd")

var list := ChoiceList.new()
## There only for a channel that takes any colour.
var picker: ColorPickerButton


func _init(takes_any_color := false) -> void:
	var row := HBoxContainer.new()
	list.flat = true
	list.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	list.chosen.connect(_on_chosen)
	row.add_child(list)
	add_focusable(list)
	if takes_any_color:
		picker = ColorPickerButton.new()
		picker.edit_alpha = false
		picker.tooltip_text = "A colour of your own"
		picker.custom_minimum_size.x = 28 * EditorInterface.get_editor_scale()
		picker.color_changed.connect(_on_color_changed)
		row.add_child(picker)
	add_child(row)


func _ready() -> void:
	# The inspector notices changes only to plain properties.
	var wearer := get_edited_object()
	if ":" in get_edited_property():
		wearer.connect(&"look_changed" if wearer is Doll2D else &"changed", update_property)


func _update_property() -> void:
	var value := str(get_edited_object().get_indexed(str(get_edited_property())))
	var choices: Array[Dictionary] = get_edited_object().call("get_choices", get_edited_property())
	list.show_choices(choices, value, roundi(14 * EditorInterface.get_editor_scale()))
	if picker:
		picker.color = list.get_color()


func _set_read_only(is_read_only: bool) -> void:
	list.disabled = is_read_only
	if picker:
		picker.disabled = is_read_only


func _on_chosen(value: String) -> void:
	var property := get_edited_property()
	if ":" in property:
		part_chosen.emit(value, false)
	else:
		emit_changed(property, type_convert(value, typeof(get_edited_object().get(property))))


func _on_color_changed(color: Color) -> void:
	part_chosen.emit("#" + color.to_html(false), true)
