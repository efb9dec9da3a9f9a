@tool
extends OptionButton
## A list of what [method Doll2D.get_choices] gives, with a swatch for each dye.

signal chosen(value: String)

var _choices: Array[Dictionary] = []


func _init() -> void:
	size_flags_horizontal = SIZE_EXPAND_FILL
	fit_to_longest_item = false
	text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	item_selected.connect(func(at: int) -> void: chosen.emit(_choices[at]["value"]))


func show_choices(choices: Array[Dictionary], value: String, swatch_side: int) -> void:
	var all := choices.duplicate()
	var at := all.map(func(choice: Dictionary) -> String: return choice["value"]).find(value)
	if at < 0:
		at = all.size()
		all.append(_unlisted_choice(value))
	if all != _choices:
		_choices = all
		clear()
		for choice in _choices:
			var swatch := _swatch(choice["color"], swatch_side) if "color" in choice else null
			add_icon_item(swatch, choice["label"])
	select(at)


## The colour of the dye that is chosen.
func get_color() -> Color:
	return _choices[selected].get("color", Color.WHITE)


## Chooses a later or an earlier one, going round at the ends.
func step(by: int) -> void:
	chosen.emit(_choices[posmod(selected + by, _choices.size())]["value"])


static func _swatch(color: Color, side: int) -> Texture2D:
	var image := Image.create_empty(side, side, false, Image.FORMAT_RGBA8)
	image.fill(color.darkened(0.5))
	image.fill_rect(Rect2i(1, 1, side - 2, side - 2), color)
	return ImageTexture.create_from_image(image)


## For a value that no list has, such as a colour of the player's own.
static func _unlisted_choice(value: String) -> Dictionary:
	var choice := {"value": value, "label": value if value else "none"}
	if value.begins_with("#") and Color.html_is_valid(value):
		choice["color"] = Color.html(value)
	return choice
