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
	for figure in plan.figures:
		var node = load(figure.scene).instance()
		node.position = Vector2(figure.x, figure.y)
		node.scale = Vector2(figure.zoom, figure.zoom)
		root.add_child(node)
		if figure.has("swap"):
			node.get_node("Layers/" + figure.swap[0]).frames = load(figure.swap[1])
		figure.player = node if node is AnimatedSprite else node.get_node("AnimationPlayer")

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
