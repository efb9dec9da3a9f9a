# Plays a whole scene and a layered one as a game would, and reports their events and sockets.
# Each tick is a hundredth of a second.
extends SceneTree

var _plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://plan.json"))


func _initialize() -> void:
	await process_frame
	var report := {}
	for scene: String in ["whole", "parts"]:
		report[scene] = {
			"events": await _events(scene),
			"sockets": _sockets(scene, _plan.poses),
			"struck": await _struck(scene),
		}
	report.mounted = _sockets("mounted", _plan.poses)
	report.flipped = _sockets("whole", _plan.poses, true)
	report.by_hand = await _events_by_hand()
	FileAccess.open("res://report.json", FileAccess.WRITE).store_string(JSON.stringify(report))
	quit()


# For each run of the plan, what is fired and on which frame.
func _events(scene: String) -> Array:
	var all := []
	for run: Dictionary in _plan.runs:
		var hero := _add(scene)
		var fired := _listen(hero)
		for animation: String in run.plays:
			_player(hero).play(animation)
			_player(hero).speed_scale = run.speed
			await _ticks(run.ticks)
		all.append(fired)
		hero.free()
	return all


# What a sprite fires when a game does more than play it.
func _events_by_hand() -> Dictionary:
	var hero := _add("whole") as AnimatedSprite2D
	var fired := _listen(hero)
	var counts := {}
	var ways := {
		"played again": func() -> void: hero.play("walk_down"),
		"paused and resumed": _resume.bind(hero),
		"turned": _turn.bind(hero),
		"stopped and played": _restart.bind(hero),
		"assigned": func() -> void: hero.animation = "walk_up",
		"sought": func() -> void: hero.frame = 4,
	}
	for way: String in ways:
		hero.stop()
		hero.play("walk_down")
		await _ticks(3)
		fired.clear()
		ways[way].call()
		await _ticks(3)
		counts[way] = fired.size()
	hero.stop()
	fired.clear()
	hero.play_backwards("walk_left")
	await _ticks(70)
	counts.backwards = fired
	hero.free()
	return counts


func _resume(hero: AnimatedSprite2D) -> void:
	hero.pause()
	hero.play()


func _restart(hero: AnimatedSprite2D) -> void:
	hero.stop()
	hero.play()


func _turn(hero: AnimatedSprite2D) -> void:
	var progress := hero.frame_progress
	hero.play("walk_left")
	hero.set_frame_and_progress(0, progress)


# For each pose, where each socket and box is. Each has an instance, as they must share nothing.
func _sockets(scene: String, poses: Array, is_flipped := false) -> Array:
	var heroes: Array[Node2D] = []
	for pose: Dictionary in poses:
		var hero := _add(scene)
		if hero is AnimatedSprite2D:
			hero.flip_h = is_flipped
			hero.play(pose.animation)
			hero.frame = pose.step
		else:
			_player(hero).play(pose.animation)
			_player(hero).seek(pose.time, true, true)
		heroes.append(hero)
	return heroes.map(_take_sockets)


func _take_sockets(hero: Node2D) -> Dictionary:
	var places := {}
	for node: Node2D in hero.get_node("Sockets").get_children():
		if node is Marker2D and node.visible:
			places[node.name] = [node.global_position.x, node.global_position.y, 0.0, 0.0]
		elif node is Area2D and not node.get_node("Shape").disabled:
			var shape: CollisionShape2D = node.get_node("Shape")
			var box := shape.global_transform * shape.shape.get_rect()
			places[node.name] = [box.position.x, box.position.y, box.size.x, box.size.y]
	hero.free()
	return places


# The frames on which the blade meets a post. The first blow starts the attack again.
func _struck(scene: String) -> Array:
	var post := StaticBody2D.new()
	var shape := CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	shape.shape.radius = 1
	post.position = Vector2(-24, -10)
	post.add_child(shape)
	root.add_child(post)
	var hero := _add(scene)
	var frames := []
	Engine.physics_ticks_per_second = 100
	hero.get_node("Sockets/blade").body_entered.connect(_on_blow.bind(hero, frames))
	_player(hero).play("attack_left")
	await _ticks(100)
	hero.free()
	post.free()
	return frames


func _on_blow(_body: Node, hero: Node2D, frames: Array) -> void:
	frames.append(_frame(hero))
	if frames.size() == 1:
		_player(hero).stop()
		_player(hero).play("attack_left")


func _add(scene: String) -> Node2D:
	var hero: Node2D = load("res://%s.tscn" % scene).instantiate()
	root.add_child(hero)
	return hero


func _player(hero: Node2D) -> Node:
	return hero if hero is AnimatedSprite2D else hero.get_node("AnimationPlayer")


func _frame(hero: Node2D) -> int:
	return hero.frame if hero is AnimatedSprite2D else hero.get_node("Layers/body").frame


func _listen(hero: Node2D) -> Array:
	var fired := []
	var note := func(event: StringName) -> void: fired.append([event, _frame(hero)])
	hero.get_node("Events").fired.connect(note)
	return fired


func _ticks(count: int) -> void:
	for _tick in count:
		await process_frame
