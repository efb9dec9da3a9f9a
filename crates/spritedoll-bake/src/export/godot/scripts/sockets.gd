@tool
extends Node2D
## Keeps a marker on each socket of a character, and a collision shape on each of its boxes.
##
## Written by spritedoll, and renewed by each bake. To change it, extend it.

## The metadata that a bake gives its nodes.
const BAKED := &"spritedoll"

## By socket, animation and frame: a point's Transform2D, a box's Rect2, or null.
@export_storage var places := {}

var _sprite: AnimatedSprite2D
var _layers: Node


func _ready() -> void:
	for shape: CollisionShape2D in find_children("*", "CollisionShape2D", true, false):
		if shape.has_meta(BAKED):
			# Instances of a scene share its resources, and each is on a frame of its own.
			shape.shape = RectangleShape2D.new()
	_sprite = get_parent() as AnimatedSprite2D
	_layers = get_node_or_null("../Layers")
	if _sprite:
		# Flipping a sprite has no signal of its own, but it is drawn again.
		for changed: Signal in [_sprite.animation_changed, _sprite.frame_changed, _sprite.draw]:
			changed.connect(_follow)
	elif _layers:
		_layers.connect(&"pose_changed", _follow)
	_follow()


func _follow() -> void:
	var pose: Dictionary = _layers.get(&"pose") if _layers and not _sprite else {}
	var drawn := Transform2D.IDENTITY
	if _sprite:
		pose = {"animation": _sprite.animation, "frame": _sprite.frame}
		var flips := Vector2(-1 if _sprite.flip_h else 1, -1 if _sprite.flip_v else 1)
		drawn = Transform2D(Vector2(flips.x, 0), Vector2(0, flips.y), _sprite.offset)
	for child in get_children():
		if child is Node2D and child.has_meta(BAKED):
			var place: Variant = _place(child.get_meta(BAKED).name, pose)
			_put(child as Node2D, null if place == null else drawn * place)


func _place(socket: String, pose: Dictionary) -> Variant:
	var row: Array = places.get(socket, {}).get(String(pose.get("animation", "")), [])
	var frame: int = pose.get("frame", 0)
	return row[frame] if frame < row.size() else null


func _put(node: Node2D, place: Variant) -> void:
	var shape := node.get_node_or_null("Shape") as CollisionShape2D
	node.visible = place != null
	if place is Transform2D:
		node.position = place.origin
		node.scale = Vector2(place.x.x, place.y.y)
	elif shape and shape.has_meta(BAKED):
		if place is Rect2:
			shape.position = place.get_center()
			(shape.shape as RectangleShape2D).size = place.size
		# Physics refuses the change while it reports a collision, which is when a game plays "hurt".
		if Engine.is_in_physics_frame():
			shape.set_deferred(&"disabled", place == null)
		else:
			shape.disabled = place == null
