extends HBoxContainer
## One line of the creator: a name, and a value to step through or to pick from a list.

signal chosen(value: Variant)
signal keep_toggled(is_kept: bool)

const ChoiceList := preload("choice_list.gd")

## It holds the focus. Left and right step through the choices, and accepting opens their list.
var list := ChoiceList.new()
var keep := CheckBox.new()
var picker := ColorPickerButton.new()

var _label := Label.new()
## Holds the box or the picker, and keeps its width without them so that all lists line up.
var _end := MarginContainer.new()


func _init(text := "", takes_any_color := false, can_keep := false) -> void:
	_label.text = text.capitalize()
	_label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_label.size_flags_horizontal = SIZE_EXPAND_FILL
	_label.size_flags_stretch_ratio = 0.7
	list.chosen.connect(chosen.emit)
	list.gui_input.connect(_on_list_input)
	keep.text = "Keep"
	keep.tooltip_text = "Randomize leaves it as it is."
	keep.toggled.connect(keep_toggled.emit)
	keep.visible = can_keep
	picker.edit_alpha = false
	picker.tooltip_text = "A colour of your own"
	picker.color_changed.connect(chosen.emit)
	picker.visible = takes_any_color
	_end.add_child(keep)
	_end.add_child(picker)
	for child: Control in [_label, _arrow("<", -1), list, _arrow(">", 1), _end]:
		add_child(child)


func _ready() -> void:
	_end.custom_minimum_size.x = keep.get_minimum_size().x


func show_choices(choices: Array[Dictionary], value: String) -> void:
	list.show_choices(choices, value, get_theme_font_size(&"font_size", &"Label"))
	picker.color = list.get_color()


## The controls that the focus passes through, in order.
func get_stops() -> Array[Control]:
	var stops: Array[Control] = [list, keep, picker]
	return stops.filter(func(stop: Control) -> bool: return stop.visible)


func _arrow(text: String, by: int) -> Button:
	var button := Button.new()
	button.text = text
	button.focus_mode = FOCUS_NONE
	button.pressed.connect(list.step.bind(by))
	return button


func _on_list_input(event: InputEvent) -> void:
	for action: StringName in [&"ui_left", &"ui_right"]:
		if not event.is_action(action):
			continue
		# A stick reports every movement, and only the one that presses it is a step.
		var is_stick := event is InputEventJoypadMotion
		var is_fresh := not is_stick or Input.is_action_just_pressed(action)
		if event.is_action_pressed(action, true):
			list.accept_event()
			if is_fresh:
				list.step(-1 if action == &"ui_left" else 1)
