@tool
extends EditorProperty
## A slider over the frames of a doll's action.

var _slider := EditorSpinSlider.new()


func _init() -> void:
	_slider.flat = true
	_slider.value_changed.connect(_on_value_changed)
	add_child(_slider)
	add_focusable(_slider)


func _update_property() -> void:
	var doll := get_edited_object() as Doll2D
	_slider.set_block_signals(true)
	_slider.max_value = maxi(doll.get_frame_count() - 1, 0)
	_slider.value = doll.frame
	_slider.set_block_signals(false)


func _set_read_only(is_read_only: bool) -> void:
	_slider.read_only = is_read_only


func _on_value_changed(value: float) -> void:
	emit_changed(get_edited_property(), int(value))
