extends "../suite.gd"


func _pair(action: String) -> Array:
	var doll := make_doll()
	doll.action = action
	return [doll, make_twin(doll, self)]


## Godot's node changes frame one tick after its time is up, so ours may be that much ahead.
func _keeps_step(pair: Array, count: int, what: String) -> void:
	var ours := []
	var theirs := []
	for _frame in count:
		await get_tree().process_frame
		ours.append(pair[0].frame)
		theirs.append(pair[1].frame)
	var is_near := func(at: int) -> bool: return ours[at] in theirs.slice(maxi(at - 1, 0), at + 3)
	check(range(count - 2).all(is_near), "%s: %s against %s" % [what, ours, theirs])


func test_it_stands_until_it_is_told_to_play() -> void:
	var doll := make_doll()
	doll.action = "walk"
	doll.frame = 2
	await frames(30)
	equal([doll.frame, doll.is_playing()], [2, false])
	doll.direction = "up"
	doll.wear("hood")
	equal(doll.frame, 2)
	doll.play()
	await frames(10)
	equal(doll.frame, 3)
	doll.pause()
	await frames(20)
	equal(doll.frame, 3)
	doll.frame = 99
	equal(doll.frame, 7)
	doll.stop()
	equal(doll.frame, 0)
	var eager := Doll2D.new()
	eager.autoplay = true
	add_child(eager)
	check(eager.is_playing())


func test_speed_scale_behaves_as_on_an_animated_sprite() -> void:
	for speed: float in [1.0, 2.5, 0.4, 0.0, -1.0, -2.0]:
		for action: String in ["walk", "attack"]:
			var pair := _pair(action)
			for node: Node in pair:
				node.speed_scale = speed
				node.call("play_backwards" if speed < 0 else "play")
				node.speed_scale = absf(speed)
			await _keeps_step(pair, 100, "%s at %s" % [action, speed])
			equal(pair[0].is_playing(), pair[1].is_playing())
	var pair := _pair("walk")
	for speed: float in [1.0, -1.0, 3.0]:
		for node: Node in pair:
			node.speed_scale = speed
			node.play()
		await _keeps_step(pair, 40, "turning round to %s" % speed)


func test_pausing_behaves_as_on_an_animated_sprite() -> void:
	var pair := _pair("walk")
	for node: Node in pair:
		node.play()
	for mode: ProcessMode in [0, 1, 2, 3, 4, 0]:
		for is_paused: bool in [true, false]:
			get_tree().paused = is_paused
			process_mode = mode
			await _keeps_step(pair, 25, "mode %d, paused %s" % [mode, is_paused])
	Engine.time_scale = 0.5
	await _keeps_step(pair, 40, "half time")
	Engine.time_scale = 1.0
	var frame: int = pair[0].frame
	remove_child(pair[0])
	await frames(30)
	add_child(pair[0])
	equal(pair[0].frame, frame, "after being out of the tree")
	await frames(9)
	equal(pair[0].frame, (frame + 1) % 8)


func test_signals_tell_of_events_ends_and_frames() -> void:
	var doll := make_doll()
	var all := record(doll.event_fired)
	record(doll.action_finished, all)
	record(doll.action_changed, all)
	var new_frames := record(doll.frame_changed)
	doll.play("attack")
	await frames(60)
	equal(all, [&"action_changed", &"hit", &"attack"])
	equal([new_frames.size(), doll.frame, doll.is_playing()], [5, 5, false])
	doll.play("attack")
	await frames(60)
	equal(all.count(&"hit"), 2, "playing it again")
	for speed: float in [1.0, 30.0, -1.0]:
		doll.stop()
		doll.play("walk", speed)
		all.clear()
		await frames(roundi(210 / absf(speed)))
		equal(all.count(&"step"), 6, "steps at %s" % speed)


func test_a_listener_may_do_anything_to_the_doll() -> void:
	var doll := make_doll()
	doll.event_fired.connect(func(_event: StringName) -> void: doll.items.hat = "helmet")
	doll.look_changed.connect(func() -> void: doll.face(Vector2.LEFT))
	doll.action_finished.connect(func(_action: StringName) -> void: doll.play("walk"))
	doll.frame_changed.connect(func() -> void: doll.speed_scale = 1.0 + doll.frame * 0.001)
	doll.play("attack")
	await frames(60)
	equal([doll.action, doll.direction, doll.items.hat], [&"walk", &"left", "helmet"])
	var other := make_doll()
	other.play("walk")
	doll.stop()
	doll.play()
	doll.event_fired.connect(func(_event: StringName) -> void: other.free(), CONNECT_ONE_SHOT)
	await frames(3)
	check(not is_instance_valid(other))


func test_a_scripts_own_callbacks_take_nothing_away() -> void:
	var script := GDScript.new()
	script.source_code = "extends Doll2D\nvar n := 0\nfunc _ready(): n = 1\nfunc _process(_d): n += 1"
	script.reload()
	var doll: Doll2D = script.new()
	doll.pack = load(TOWN)
	doll.action = "walk"
	doll.autoplay = true
	add_child(doll)
	await frames(20)
	check(doll.frame == 2 and doll.get("n") > 15)


func test_it_faces_a_vector_and_a_worn_item_chooses_the_clip() -> void:
	var doll := make_doll()
	for case: Array in [[Vector2(3, -1), "right"], [Vector2.ZERO, "right"], [Vector2(1, -9), "up"]]:
		doll.face(case[0])
		equal(doll.direction, case[1])
	doll.wear("spear")
	var ends := record(doll.action_finished)
	doll.play("attack")
	await frames(60)
	equal([doll.action, ends], [&"attack", [&"attack"]])


func test_a_second_track_plays_to_its_end_while_the_first_goes_on() -> void:
	var doll := make_doll()
	var all := record(doll.event_fired)
	record(doll.action_finished, all)
	doll.play("walk")
	doll.play_overlay("attack", ["weapon"])
	await frames(60)
	equal(all, [&"step", &"hit", &"step", &"attack"])
	equal([doll.action, doll.frame, doll.is_playing()], [&"walk", 6, true])
	doll.pause()
	all.clear()
	doll.play_overlay("attack", ["weapon"])
	await frames(60)
	equal([all, doll.frame], [[&"hit", &"attack"], 6])


func test_a_prop_plays_a_plain_animation() -> void:
	var doll := make_doll()
	doll.prop = "fountain"
	doll.play()
	await frames(30)
	equal([doll.frame, doll.get_frame_count(), doll.get_rect().size.x > 50], [2, 4, true])
	equal(doll.pack.make_prop_texture("grass", 1).get_size(), Vector2(32, 32))
