# Edits two baked scenes as a user would and saves them, or reports what they hold.
extends SceneTree

const FILES := ["res://whole.tscn", "res://whole.tres", "res://parts.tscn"]


func _initialize() -> void:
	var whole: AnimatedSprite2D = load("res://whole.tscn").instantiate()
	var parts: Node2D = load("res://parts.tscn").instantiate()
	if OS.get_cmdline_user_args()[0] == "edit":
		edit(whole, parts)
	else:
		root.add_child(parts)
		await process_frame
		FileAccess.open("res://report.json", FileAccess.WRITE).store_string(report(whole, parts))
	whole.free()
	parts.free()
	quit()


func edit(whole: AnimatedSprite2D, parts: Node2D) -> void:
	whole.speed_scale = 2.0
	whole.sprite_frames.add_animation("taunt")
	whole.sprite_frames.add_frame("taunt", load("res://mine.png"))
	ResourceSaver.save(whole.sprite_frames)
	var player: AnimationPlayer = parts.get_node("AnimationPlayer")
	var walk := player.get_animation("walk_down")
	var track := walk.add_track(Animation.TYPE_METHOD)
	walk.track_set_path(track, "Box")
	walk.track_insert_key(track, 0.1, {"method": "hide", "args": []})
	player.get_animation_library("").add_animation("fade", Animation.new())
	for node: Node2D in [whole, parts]:
		var box := CollisionShape2D.new()
		box.name = "Box"
		box.shape = CircleShape2D.new()
		box.shape.radius = 7
		node.add_child(box)
		box.owner = node
		node.hidden.connect(box.hide, CONNECT_PERSIST)
		var scene := PackedScene.new()
		scene.pack(node)
		ResourceSaver.save(scene, node.scene_file_path)
	for at in FILES.size():
		ResourceSaver.set_uid(FILES[at], 1000 + at)


func report(whole: AnimatedSprite2D, parts: Node2D) -> String:
	var player: AnimationPlayer = parts.get_node("AnimationPlayer")
	player.play("attack_down")
	player.advance(0.1)
	var walk := player.get_animation("walk_down")
	var found := range(FILES.size()).map(
		func(at: int) -> String: return ResourceUID.get_id_path(1000 + at)
	)
	var facts := {
		"found_by_uid": found == FILES,
		"shapes": [whole.get_node("Box").shape.radius, parts.get_node("Box").shape.radius],
		"signals": parts.hidden.get_connections().size(),
		"speed": whole.speed_scale,
		"frames": whole.sprite_frames.get_animation_names(),
		"player": player.get_animation_list(),
		"has_footstep": walk.find_track("Box", Animation.TYPE_METHOD) >= 0,
		"has_hat": parts.has_node("Layers/hat"),
		"has_offhand": parts.has_node("Layers/offhand"),
		"hat_plays": parts.get_node("Layers/hat").animation,
	}
	return JSON.stringify(facts)
