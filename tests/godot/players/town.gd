extends "res://suite.gd"
## Plays the example game through, by its own controls.

var _player: Player


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	await frames(3)
	var game := get_tree().current_scene
	_player = game.get_node("%Player")
	var doll := _player.doll
	for action: String in ["ui_down", "ui_right", "ui_up", "ui_up", "ui_accept"]:
		await _press(action)
	check(doll.traits.species == "fox" and not get_tree().paused, "a character is made")
	var before := (await pictures([get_viewport()]))[0]

	await _walk_to(game.get_node("%Loot/GoldSword").position)
	equal(doll.items.weapon, "gold-sword")
	var dummy: Target = game.get_node("World/Dummy")
	await _walk_to(dummy.position + Vector2(-18, 0))
	doll.face(Vector2.RIGHT)
	await _press("attack")
	await frames(20)
	equal([dummy.hits, game.get_node("%News").text], [1, "A hit, for 5."])

	var guard: Doll2D = game.get_node("World/Guard")
	var speech: Control = game.get_node("Interface/Speech")
	await _walk_to(guard.position + Vector2(0, 30))
	check(speech.visible and guard.talking, "the guard speaks")
	await _walk_to(dummy.position + Vector2(-18, 0))
	check(not speech.visible and not guard.talking, "the guard falls silent")

	await _walk_to(game.get_node("%Horse").position + Vector2(25, 0))
	await _press("ride")
	check(doll.is_mounted())
	await _press("save")
	var saved := [doll.look_data, true, _player.position]
	await _press("ride")
	doll.randomize_look(1)
	await _walk_to(_player.position + Vector2(30, 0))
	await _press("load")
	equal([doll.look_data, doll.is_mounted(), _player.position], saved)
	check(difference(before, (await pictures([get_viewport()]))[0]) > 100, "the screen has changed")
	check(Doll2D.get_memory_usage()["pictures"] > 0)

	var by_day := (await pictures([get_viewport()]))[0]
	await _press("night")
	var by_night := (await pictures([get_viewport()]))[0]
	var to_screen := get_viewport().get_final_transform()
	var near := to_screen * _player.get_global_transform_with_canvas().origin + Vector2(40, 0)
	var far := Vector2(4, by_day.get_height() - 4)
	var left := func(at: Vector2) -> float:
		return by_night.get_pixelv(at).r / by_day.get_pixelv(at).r
	check(left.call(near) > 2 * left.call(far), "the torch lights what is near")
	finish()


func _press(action: String) -> void:
	for is_pressed: bool in [true, false]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = is_pressed
		Input.parse_input_event(event)
		await frames(2)


func _walk_to(place: Vector2) -> void:
	for _frame in 300:
		var way := place - _player.position
		var pressed := {
			"move_left": -way.x, "move_right": way.x, "move_up": -way.y, "move_down": way.y
		}
		for action: String in pressed:
			Input.action_release(action)
			if pressed[action] > 3:
				Input.action_press(action)
		if way.abs().x <= 3 and way.abs().y <= 3:
			await frames(2)
			return
		await frames(1)
	check(false, "it never came to %s" % place)
