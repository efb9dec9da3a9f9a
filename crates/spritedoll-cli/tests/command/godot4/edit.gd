# Edits two baked scenes as a user would and saves them, or plays them and reports what they hold.
extends SceneTree

const FILES := ["res://whole.tscn", "res://whole.tres", "res://parts.tscn"]


func _initialize() -> void:
	var whole: AnimatedSprite2D = load("res://whole.tscn").instantiate()
	var parts: Node2D = load("res://parts.tscn").instantiate()
	await process_frame
	# As in the editor, scripts run and leave their marks before the scene is saved.
	root.add_child(whole)
	root.add_child(parts)
	if OS.get_cmdline_user_args()[0] == "edit":
		edit(whole, parts)
	else:
		var facts: Dictionary = await report(whole, parts)
		FileAccess.open("res://report.json", FileAccess.WRITE).store_string(JSON.stringify(facts))
	whole.free()
	parts.free()
	quit()


func edit(whole: AnimatedSprite2D, parts: Node2D) -> void:
	whole.speed_scale = 2.0
	whole.sprite_frames.add_animation("taunt")
	whole.sprite_frames.add_frame("taunt", load("res://mine.png"))
	ResourceSaver.save(whole.sprite_frames)
	var hair: AnimatedSprite2D = parts.get_node("Layers/hair")
	hair.material = CanvasItemMaterial.new()
	hair.use_parent_material = false
	ResourceSaver.save(parts.get_node("Layers/weapon").sprite_frames)
	var player: AnimationPlayer = parts.get_node("AnimationPlayer")
	var attack := player.get_animation("attack_left")
	var track := attack.add_track(Animation.TYPE_METHOD)
	attack.track_set_path(track, "Box")
	attack.track_insert_key(track, 0.1, {"method": "hide", "args": []})
	track = attack.add_track(Animation.TYPE_VALUE)
	attack.track_set_path(track, "Layers/cape:modulate")
	attack.track_insert_key(track, 0.0, Color.RED)
	player.get_animation_library("").add_animation("fade", Animation.new())
	for node: Node2D in [whole, parts]:
		node.set_script(load("res://mine.gd"))
		var box := add(node, "Box", CollisionShape2D.new()) as CollisionShape2D
		box.shape = CircleShape2D.new()
		box.shape.radius = 7
		node.hidden.connect(box.hide, CONNECT_PERSIST)
		if node.has_node("Events"):
			node.get_node("Events").fired.connect(node.hear, CONNECT_PERSIST)
		else:
			add(node, "Events", Timer.new())
		var scene := PackedScene.new()
		scene.pack(node)
		ResourceSaver.save(scene, node.scene_file_path)
	for at in FILES.size():
		ResourceSaver.set_uid(FILES[at], 1000 + at)


func add(parent: Node, child_name: String, child: Node) -> Node:
	child.name = child_name
	parent.add_child(child)
	child.owner = parent
	return child


func report(whole: AnimatedSprite2D, parts: Node2D) -> Dictionary:
	var fired := []
	var reach := []
	for node: Node2D in [whole, parts]:
		var events := node.get_node("Events2" if node.get_node("Events") is Timer else "Events")
		events.fired.connect(func(event: StringName) -> void: fired.append(event))
		var size: Vector2 = node.get_node("Sockets/reach/Shape").shape.size
		reach.append([size.x, size.y])
	var player: AnimationPlayer = parts.get_node("AnimationPlayer")
	player.play("attack_left")
	whole.play("attack_left")
	await player.animation_finished
	var attack := player.get_animation("attack_left")
	var found := range(FILES.size()).map(
		func(at: int) -> String: return ResourceUID.get_id_path(1000 + at)
	)
	var hair: AnimatedSprite2D = parts.get_node("Layers/hair")
	await process_frame
	return {
		"found_by_uid": found == FILES,
		"shapes": [whole.get_node("Box").shape.radius, parts.get_node("Box").shape.radius],
		"signals": parts.hidden.get_connections().size(),
		"speed": whole.speed_scale,
		"frames": whole.sprite_frames.get_animation_names(),
		"player": player.get_animation_list(),
		"tracks": range(attack.get_track_count()).map(attack.track_get_path),
		"hat": [parts.get_node("Layers/hat").animation, parts.get_node("Layers/hat").frame],
		"has_offhand": parts.get_node("Layers/offhand").sprite_frames != null,
		"has_hair_material": hair.material != null and not hair.use_parent_material,
		"heard": [whole.heard, parts.heard],
		"fired": fired,
		"reach": reach,
	}
