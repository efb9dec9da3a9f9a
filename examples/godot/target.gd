class_name Target
extends Area2D
## Something that flashes and staggers when it is hit.

const FLASH := preload("res://flash.gdshader")

var hits := 0

@onready var doll: Doll2D = $Doll


func take_hit(from: Vector2) -> void:
	hits += 1
	var flash := ShaderMaterial.new()
	flash.shader = FLASH
	doll.material = flash
	doll.offset = from.direction_to(global_position) * 4.0
	var tween := create_tween()
	tween.tween_property(doll, "offset", Vector2.ZERO, 0.15)
	tween.tween_callback(doll.set_material.bind(null))
