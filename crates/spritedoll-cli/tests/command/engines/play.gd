# Plays every animation of each scene side by side, and saves the screen every few frames.
extends SceneTree

var plan = parse_json(read("res://plan.json"))
var frames = 0

func read(path):
	var file = File.new()
	file.open(path, File.READ)
	return file.get_as_text()

func _initialize():
	VisualServer.set_default_clear_color(Color8(64, 128, 96))
	if plan.has("light"):
		light_only_from(Vector2(plan.light[0], plan.light[1]))
	for figure in plan.figures:
		var node = load(figure.scene).instance()
		node.position = Vector2(figure.x, figure.y)
		node.scale = Vector2(figure.zoom, figure.zoom)
		root.add_child(node)
		if figure.has("swap"):
			node.get_node("Layers/" + figure.swap[0]).frames = load(figure.swap[1])
		figure.player = node if node is AnimatedSprite else node.get_node("AnimationPlayer")

func light_only_from(position):
	var night = CanvasModulate.new()
	night.color = Color.black
	root.add_child(night)
	var white = Image.new()
	white.create(256, 256, false, Image.FORMAT_RGBA8)
	white.fill(Color.white)
	var light = Light2D.new()
	light.texture = ImageTexture.new()
	light.texture.create_from_image(white)
	light.position = position
	root.add_child(light)

func _idle(_delta):
	if frames == 0:
		for figure in plan.figures:
			figure.player.play(figure.animation)
	elif frames % int(plan.every) == 0:
		var screen = root.get_texture().get_data()
		screen.flip_y()
		screen.save_png("res://screen-%d.png" % frames)
	frames += 1
	if frames > plan.frames:
		quit()
