class_name Night
extends CanvasModulate
## Darkens the town, and lights all that is in the group "fires".

const DARK := Color(0.2, 0.24, 0.42)
const FIRELIGHT := Color(1.0, 0.78, 0.5)
## How far a fire's light reaches, in pixels.
const REACH := 96

## What the player carries at night.
@export var torch: Doll2D

var is_dark := false:
	set(value):
		is_dark = value
		color = DARK if is_dark else Color.WHITE
		torch.visible = is_dark
		for light in _lights:
			light.enabled = is_dark

var _lights: Array[PointLight2D] = []


func _ready() -> void:
	var beam := GradientTexture2D.new()
	beam.width = 2 * REACH
	beam.height = 2 * REACH
	beam.fill = GradientTexture2D.FILL_RADIAL
	beam.fill_from = Vector2(0.5, 0.5)
	beam.fill_to = Vector2(1.0, 0.5)
	beam.gradient = Gradient.new()
	beam.gradient.reverse()
	for fire: Node2D in get_tree().get_nodes_in_group(&"fires"):
		var light := PointLight2D.new()
		light.texture = beam
		light.color = FIRELIGHT
		light.energy = 1.2
		light.position.y = -16
		# A light with no height only grazes art that has a normal map.
		light.height = 28
		fire.add_child(light)
		_lights.append(light)
	is_dark = false


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"night"):
		is_dark = not is_dark
