@tool
extends Node2D
## Shows one pose on every layer of a character, and draws the layers in order.
##
## Written by spritedoll, and renewed by each bake. To change it, extend it.

signal pose_changed

## The metadata that a bake gives its nodes and its frames.
const BAKED := &"spritedoll"
## A place is: 0 on the ground or else 1, the depth, the slot, and the order within the item.
const FOREMOST := Vector4i(2, 0, 0, 0)

## The "animation" and the "frame" to show. A mixer would blend them, were they two properties.
@export var pose := {}:
	set(value):
		# An AnimationTree gives an empty one while it plays none of the baked animations.
		if value.is_empty() or (_is_in_step and value == pose):
			return
		# An AnimationTree or a script has taken over, and the player would overwrite its poses.
		if is_instance_valid(_idler) and value.animation != _idler.autoplay:
			_idler.pause()
			_idler = null
		pose = value
		_pose_all()
		pose_changed.emit()

## The pose's animation, or the one that a worn item plays in its place.
var _animation: StringName
## The player, for as long as it has only started by itself.
var _idler: AnimationPlayer
var _is_in_step := false
var _is_arranged := false
var _multiplier := Multiplier.new(self)


func _init() -> void:
	child_order_changed.connect(_on_children_changed)


func _enter_tree() -> void:
	_is_arranged = false
	RenderingServer.frame_pre_draw.connect(_arrange)


func _exit_tree() -> void:
	RenderingServer.frame_pre_draw.disconnect(_arrange)


func _ready() -> void:
	for sprite in _layers():
		_watch(sprite)
		_add_further_layers(sprite)
	_pose_all()
	var player := get_node_or_null("../AnimationPlayer") as AnimationPlayer
	if player == null or Engine.is_editor_hint():
		return
	if _layers().any(_has_animation.bind(player.autoplay)):
		_idler = player
		player.animation_started.connect(_on_animation_started)


func _on_animation_started(animation: StringName) -> void:
	if _idler and animation != _idler.autoplay:
		_idler = null


# Watching from here, and not only once ready, catches a swap made outside the tree.
func _on_children_changed() -> void:
	_is_arranged = false
	if get_child_count() > 0 and _is_layer(get_child(-1)):
		_watch(get_child(-1) as AnimatedSprite2D)


func _watch(sprite: AnimatedSprite2D) -> void:
	if not sprite.draw.is_connected(_on_layer_drawn):
		sprite.draw.connect(_on_layer_drawn)
		sprite.frame_changed.connect(_on_layer_moved_on)
		sprite.animation_changed.connect(_on_layer_moved_on)
		sprite.sprite_frames_changed.connect(_on_swapped.bind(sprite))


func _on_layer_drawn() -> void:
	_is_arranged = false


func _on_layer_moved_on() -> void:
	_is_in_step = false


func _on_swapped(sprite: AnimatedSprite2D) -> void:
	if sprite.sprite_frames == null or sprite.sprite_frames.has_meta(BAKED):
		_swap_further_layers(sprite)
	_pose_all()


func _swap_further_layers(slot: AnimatedSprite2D) -> void:
	var wanted: Dictionary = _baked(slot.sprite_frames).get("further", {})
	var further := _further_layers(slot)
	for layer: String in further:
		# Frames of no animation make a sprite forget its own, which it could not load again.
		further[layer].sprite_frames = SpriteFrames.new()
		further[layer].sprite_frames = wanted.get(layer)
	_add_further_layers(slot)


## The sprites for the other layers of what a slot's sprite shows, by their baked names.
func _further_layers(slot: AnimatedSprite2D) -> Dictionary:
	var further := {}
	for sprite in _layers():
		if _baked(sprite).get("slot", "") == String(slot.name):
			further[_baked(sprite).name] = sprite
	return further


func _add_further_layers(slot: AnimatedSprite2D) -> void:
	var wanted: Dictionary = _baked(slot.sprite_frames).get("further", {})
	for layer: String in wanted:
		if layer not in _further_layers(slot):
			var sprite := AnimatedSprite2D.new()
			var place: Vector4i = _baked(slot).place
			sprite.set_meta(BAKED, {"name": layer, "slot": String(slot.name), "place": place})
			sprite.name = layer
			sprite.use_parent_material = true
			add_child(sprite)
			sprite.sprite_frames = wanted[layer]


func _pose_all() -> void:
	var sprites := _layers()
	_animation = _played_for(pose.get("animation", &""), sprites)
	for sprite in sprites:
		if _has_animation(sprite, _animation):
			sprite.animation = _animation
			sprite.frame = pose.frame
		sprite.queue_redraw()
	_is_in_step = true


## An item may replace an animation, as a spear thrusts, if the other layers have the replacement.
func _played_for(asked: StringName, sprites: Array[AnimatedSprite2D]) -> StringName:
	var played := asked
	for sprite in sprites:
		played = _baked(sprite.sprite_frames).get("plays", {}).get(String(asked), played)
	if played == asked:
		return asked
	for sprite in sprites:
		if _has_animation(sprite, asked) and not _has_animation(sprite, played):
			return asked
	return played


func _has_animation(sprite: AnimatedSprite2D, animation: StringName) -> bool:
	var frames := sprite.sprite_frames
	return frames and frames.has_animation(animation) and frames.get_frame_count(animation) > 0


func _arrange() -> void:
	if not _is_arranged:
		_is_arranged = true
		_set_draw_order()
	_multiplier.follow()


# A z-index or a y-sort would mix the layers with other characters', and moving the children would
# alter the scene as the editor previews it.
func _set_draw_order() -> void:
	var order: Array[CanvasItem] = []
	var figure := -1
	var figure_start := 0
	_multiplier.clear()
	for entry: Array in _back_to_front():
		var item: CanvasItem = entry[2]
		# What lies on the ground is a figure apart, which the other layers do not multiply.
		if entry[0].x != figure:
			figure = entry[0].x
			figure_start = order.size()
		order.append(item)
		if not _is_layer(item):
			continue
		var sprite := item as AnimatedSprite2D
		if not _has_animation(sprite, _animation):
			RenderingServer.canvas_item_clear(sprite.get_canvas_item())
		elif _of_frame(sprite, "multiplies"):
			var underlays := _multiplier.multiply(sprite)
			for at in underlays.size():
				order.insert(figure_start + at, underlays[at])
	for at in order.size():
		RenderingServer.canvas_item_set_draw_index(order[at].get_canvas_item(), at)


## Each child that draws, as its place, its index and itself.
func _back_to_front() -> Array[Array]:
	var entries: Array[Array] = []
	for child in get_children():
		if _is_layer(child):
			var own: Variant = _of_frame(child as AnimatedSprite2D, "places")
			entries.append([_baked(child).place if own == null else own, entries.size(), child])
		elif child is CanvasItem:
			entries.append([FOREMOST, entries.size(), child])
	entries.sort()
	return entries


func _of_frame(sprite: AnimatedSprite2D, table: String) -> Variant:
	var row: Array = _baked(sprite.sprite_frames).get(table, {}).get(String(sprite.animation), [])
	return row[sprite.frame] if sprite.frame < row.size() else null


func _layers() -> Array[AnimatedSprite2D]:
	var layers: Array[AnimatedSprite2D] = []
	layers.assign(get_children().filter(_is_layer))
	return layers


func _is_layer(node: Node) -> bool:
	return node is AnimatedSprite2D and node.has_meta(BAKED)


func _baked(object: Object) -> Dictionary:
	return object.get_meta(BAKED, {}) if object else {}


## Has a layer multiply its own character, and cover the scene where that has no pixels.
##
## A GPU multiplies all that is on the screen. So two underlays go behind the character first, and
## turn the scene into whatever the multiplying will turn into the layer's own colour over it.
class Multiplier:
	const CODE := """
		shader_type canvas_item;
		render_mode %s;
		void fragment() {
			float alpha = COLOR.a;
			vec3 factor = max(mix(vec3(1.0), texture(TEXTURE, UV).rgb, alpha), 0.001);
			COLOR = %s;
		}
	"""
	const PASSES := {
		"clear": ["blend_mul, unshaded", "(1.0 - alpha) / vec4(factor, 1.0)"],
		"fill": ["blend_add", "sqrt(alpha) * vec4(COLOR.rgb / factor, 1.0)"],
		"multiply": ["blend_mul, unshaded", "vec4(factor, 1.0)"],
	}

	static var _materials := {}

	var _parent: Node2D
	var _sprites: Array[AnimatedSprite2D] = []
	var _underlays: Array[Node2D] = []

	func _init(parent: Node2D) -> void:
		_parent = parent

	## Copies each sprite's transform and colour, which change without a signal.
	func follow() -> void:
		for at in 2 * _sprites.size():
			var sprite := _sprites[at >> 1]
			var color := sprite.modulate * sprite.self_modulate
			_underlays[at].transform = sprite.transform
			_underlays[at].modulate = color if sprite.visible else Color.TRANSPARENT

	func clear() -> void:
		for at in _sprites.size():
			if is_instance_valid(_sprites[at]):
				_draw_with(_sprites[at], _sprites[at].material, _sprites[at].use_parent_material)
		_sprites.clear()
		for underlay in _underlays:
			RenderingServer.canvas_item_clear(underlay.get_canvas_item())

	## Returns the underlays, back to front.
	func multiply(sprite: AnimatedSprite2D) -> Array[Node2D]:
		var first := 2 * _sprites.size()
		if first == _underlays.size():
			_add_underlay("clear")
			_add_underlay("fill")
		_sprites.append(sprite)
		_draw_with(sprite, _material("multiply"), false)
		var underlays: Array[Node2D] = [_underlays[first], _underlays[first + 1]]
		for underlay in underlays:
			_copy(sprite, underlay)
		return underlays

	func _add_underlay(kind: String) -> void:
		var underlay := Node2D.new()
		underlay.material = _material(kind)
		underlay.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
		_parent.add_child(underlay, false, Node.INTERNAL_MODE_BACK)
		_underlays.append(underlay)

	# This goes round the sprite's properties, so the editor has nothing to save.
	func _draw_with(sprite: AnimatedSprite2D, own: Material, uses_parents: bool) -> void:
		var item := sprite.get_canvas_item()
		RenderingServer.canvas_item_set_material(item, own.get_rid() if own else RID())
		RenderingServer.canvas_item_set_use_parent_material(item, uses_parents)

	func _copy(sprite: AnimatedSprite2D, underlay: Node2D) -> void:
		var texture := sprite.sprite_frames.get_frame_texture(sprite.animation, sprite.frame)
		var size := texture.get_size()
		var corner := sprite.offset - size / 2 if sprite.centered else sprite.offset
		var flips := Vector2(-1 if sprite.flip_h else 1, -1 if sprite.flip_v else 1)
		var item := underlay.get_canvas_item()
		texture.draw_rect_region(item, Rect2(corner, size * flips), Rect2(Vector2.ZERO, size))

	func _material(kind: String) -> ShaderMaterial:
		if kind not in _materials:
			var material := ShaderMaterial.new()
			material.shader = Shader.new()
			material.shader.code = CODE % PASSES[kind]
			_materials[kind] = material
		return _materials[kind]
