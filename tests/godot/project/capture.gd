extends SceneTree
## Draws each shot of plan.json to a PNG file, for the tests in Rust to compare.

const Suite := preload("suite.gd")


func _initialize() -> void:
	var heard := Suite.Heard.new()
	var errors := {}
	OS.add_logger(heard)
	await process_frame
	for shot: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://plan.json")):
		await _capture(shot)
		errors[shot["name"]] = "\n".join(heard.take())
	OS.remove_logger(heard)
	FileAccess.open("res://shots/errors.json", FileAccess.WRITE).store_string(
		JSON.stringify(errors)
	)
	printerr("captured")
	quit()


func _capture(shot: Dictionary) -> void:
	var screen := SubViewport.new()
	var ground := ColorRect.new()
	var parent := Node2D.new()
	screen.size = Vector2i(shot["size"][0], shot["size"][1])
	screen.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	ground.size = screen.size
	for pose: Dictionary in shot["poses"]:
		parent.add_child(_doll(shot, pose))
	screen.add_child(ground)
	screen.add_child(parent)
	root.add_child(screen)
	for take: Dictionary in shot["takes"]:
		ground.color = Color.html(take["ground"])
		parent.modulate.a = take["parent"]
		for doll: Doll2D in parent.get_children():
			doll.modulate.a = take["own"]
		await RenderingServer.frame_post_draw
		screen.get_texture().get_image().save_png("res://shots/%s.png" % take["file"])
		await process_frame
	screen.free()


func _doll(shot: Dictionary, pose: Dictionary) -> Doll2D:
	var doll := Doll2D.new()
	doll.pack = load(shot["pack"])
	doll.look_data = shot.get("save", "")
	doll.dress(shot.get("dress", {}))
	if shot.get("mount"):
		doll.mount(shot["mount"])
	doll.outlined = shot.get("outlined", false)
	doll.expression = shot["expression"] if shot.get("expression") else ""
	doll.action = pose["action"]
	doll.direction = pose["direction"]
	doll.frame = pose["frame"]
	doll.position = Vector2(pose["at"][0], pose["at"][1])
	return doll
