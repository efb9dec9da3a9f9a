# Stands some figures round one light in the dark, and saves the picture.
extends SceneTree


func _initialize() -> void:
	await process_frame
	var screen := SubViewport.new()
	screen.size = Vector2i(128, 128)
	screen.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(screen)
	var night := CanvasModulate.new()
	night.color = Color.BLACK
	screen.add_child(night)
	var white := Image.create_empty(256, 256, false, Image.FORMAT_RGBA8)
	white.fill(Color.WHITE)
	var light := PointLight2D.new()
	light.texture = ImageTexture.create_from_image(white)
	light.position = Vector2(64, 64)
	screen.add_child(light)
	var figures: Array = JSON.parse_string(FileAccess.get_file_as_string("res://figures.json"))
	for figure: Dictionary in figures:
		var hero: Node2D = load(figure.scene).instantiate()
		hero.position = Vector2(figure.x, figure.y)
		screen.add_child(hero)
		var player := hero if hero is AnimatedSprite2D else hero.get_node("AnimationPlayer")
		player.play(figure.animation)
	for _frame in 3:
		await RenderingServer.frame_post_draw
	screen.get_texture().get_image().save_png("res://screen.png")
	quit()
