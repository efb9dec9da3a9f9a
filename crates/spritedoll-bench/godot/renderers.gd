extends RefCounted
## The three ways to show a character.

const NAMES: Array[String] = ["spritedoll", "layer-nodes", "baked-nodes"]
const BAKED := 20
const CELL := 64
const PIVOT := Vector2(32, 62)
const FPS := 10.0

var _pack: DollPack = load("res://crowd.sdoll")
var _plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://crowd.json"))
## What the peers share among characters: frames by sheet, materials by swaps, and bakes by number.
var _sheets := {}
var _materials := {}
var _bakes := {}


func make(renderer: String, number: int) -> Node2D:
	var person: Dictionary = _plan["people"][number]
	match renderer:
		"spritedoll":
			var doll := Doll2D.new()
			doll.pack = _pack
			doll.look_data = person["save"]
			doll.action = &"walk"
			return doll
		"layer-nodes":
			var parent := Node2D.new()
			for layer: Dictionary in person["layers"]:
				parent.add_child(_layer(layer))
			return parent
	var sprite := AnimatedSprite2D.new()
	sprite.sprite_frames = _baked(number % BAKED)
	return sprite


static func turn(node: Node2D, direction: StringName) -> void:
	if node is Doll2D:
		(node as Doll2D).direction = direction
	elif node is AnimatedSprite2D:
		_turn_sprite(node as AnimatedSprite2D, direction)
	else:
		for sprite: AnimatedSprite2D in node.get_children():
			_turn_sprite(sprite, direction)


static func show_frame(node: Node2D, frame: int) -> void:
	if node is Doll2D:
		(node as Doll2D).frame = frame
	for sprite in _sprites(node):
		sprite.frame = frame


static func play(node: Node2D) -> void:
	if node is Doll2D:
		(node as Doll2D).play()
	for sprite in _sprites(node):
		sprite.play()


static func _turn_sprite(sprite: AnimatedSprite2D, direction: StringName) -> void:
	var frame := sprite.frame
	var progress := sprite.frame_progress
	sprite.animation = direction
	sprite.set_frame_and_progress(frame, progress)


static func _sprites(node: Node2D) -> Array[AnimatedSprite2D]:
	var sprites: Array[AnimatedSprite2D] = []
	sprites.assign([node] if node is AnimatedSprite2D else node.get_children())
	return sprites


func _layer(layer: Dictionary) -> AnimatedSprite2D:
	var sprite := AnimatedSprite2D.new()
	sprite.centered = false
	sprite.offset = -PIVOT
	sprite.sprite_frames = _frames(layer["sheet"])
	sprite.material = _material(layer["swaps"])
	return sprite


func _frames(sheet: String) -> SpriteFrames:
	if not sheet in _sheets:
		var bytes := FileAccess.get_file_as_bytes("res://%s.png" % sheet)
		var image := Image.new()
		image.load_png_from_buffer(bytes)
		var texture := ImageTexture.create_from_image(image)
		var columns := floori(image.get_width() / float(CELL))
		var frames := SpriteFrames.new()
		for direction: String in _plan["sheets"][sheet]:
			frames.add_animation(direction)
			frames.set_animation_speed(direction, FPS)
			for cell: int in _plan["sheets"][sheet][direction]:
				var part := AtlasTexture.new()
				var corner := Vector2(cell % columns, floori(cell / float(columns))) * CELL
				part.atlas = texture
				part.region = Rect2(corner, Vector2.ONE * CELL)
				frames.add_frame(direction, part)
		_sheets[sheet] = frames
	return _sheets[sheet]


func _material(swaps: Array) -> ShaderMaterial:
	if not swaps in _materials:
		var material := ShaderMaterial.new()
		material.shader = preload("swap.gdshader")
		for side in 2:
			var colors := PackedVector3Array()
			for swap: Array in swaps:
				var color := Color.html(swap[side])
				colors.append(Vector3(color.r, color.g, color.b))
			material.set_shader_parameter(["from", "to"][side], colors)
		material.set_shader_parameter(&"count", swaps.size())
		_materials[swaps] = material
	return _materials[swaps]


func _baked(number: int) -> SpriteFrames:
	if not number in _bakes:
		var look := DollLook.new()
		look.pack = _pack
		look.look_data = _plan["people"][number]["save"]
		var frames := look.make_sprite_frames(["walk"])
		for animation in frames.get_animation_names():
			frames.rename_animation(animation, animation.get_slice("_", 1))
		_bakes[number] = frames
	return _bakes[number]
