extends "../suite.gd"

const SCENE := preload("res://addons/spritedoll/creator/doll_creator.tscn")


func _creator(doll: Doll2D) -> DollCreator:
	var creator: DollCreator = SCENE.instantiate()
	creator.doll = doll
	add_child(creator)
	await frames(3)
	return creator


func _tap(event: InputEvent) -> void:
	for is_pressed: bool in [true, false]:
		event = event.duplicate()
		if event is InputEventJoypadMotion:
			event.axis_value *= float(is_pressed)
		else:
			event.pressed = is_pressed
		Input.parse_input_event(event)
		await frames(2)


func _key(key: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	await _tap(event)


func _pad(button: JoyButton) -> void:
	var event := InputEventJoypadButton.new()
	event.button_index = button
	await _tap(event)


func _click(control: Control) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.position = control.get_global_rect().get_center()
	await _tap(event)


func test_the_keyboard_works_it() -> void:
	var doll := make_doll()
	var creator := await _creator(doll)
	var done := record(creator.done)
	for key: Key in [KEY_DOWN, KEY_DOWN, KEY_RIGHT]:
		await _key(key)
	equal(doll.traits.species, "fox")
	check(creator.get_row("dyes:fur") != null and creator.get_row("dyes:skin") == null)
	for key: Key in [KEY_LEFT, KEY_UP, KEY_UP, KEY_UP, KEY_ENTER]:
		await _key(key)
	equal([doll.traits.species, done], ["human", [doll.look_data]])


func test_a_pad_works_it() -> void:
	var doll := make_doll()
	var creator := await _creator(doll)
	var done := record(creator.done)
	for button: JoyButton in [JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_DPAD_LEFT]:
		await _pad(button)
	equal(doll.traits.species, "dwarf")
	var stick := InputEventJoypadMotion.new()
	stick.axis = JOY_AXIS_LEFT_X
	for value: float in [0.7, 0.8, 1.0, 0.0]:
		stick = stick.duplicate()
		stick.axis_value = value
		Input.parse_input_event(stick)
		await frames(2)
	equal(doll.traits.species, "human", "one push of the stick is one step")
	for button: JoyButton in [
		JOY_BUTTON_DPAD_UP, JOY_BUTTON_DPAD_UP, JOY_BUTTON_DPAD_UP, JOY_BUTTON_A
	]:
		await _pad(button)
	equal(done.size(), 1)


func test_the_mouse_works_it_and_randomizing_keeps_what_is_kept() -> void:
	var doll := make_doll()
	var creator := await _creator(doll)
	creator.hidden_settings = ["items:weapon", "dyes:e*"]
	await frames(2)
	var row := creator.get_row("items:hat")
	await _click(row.get_child(3))
	var hat: String = doll.items.hat
	check(hat != "" and creator.get_row("items:weapon") == null)
	await _click(row.keep)
	var seen := {}
	seed(1)
	for _turn in 8:
		await _click(creator.get_node("Layout/%Randomize"))
		equal([doll.items.hat, doll.items.weapon, doll.dyes.eyes], [hat, "sword", "blue"])
		seen[doll.look_data] = true
	check(seen.size() > 5)
	creator.get_row("template").list.chosen.emit("scout")
	await frames(1)
	equal([doll.traits.species, doll.items.weapon, doll.dyes.eyes], ["fox", "sword", "blue"])
	check(creator.get_row("dyes:top").list.icon != null, "a dye has a swatch")
	creator.get_row("items:hat").keep.button_pressed = false
	for _turn in 20:
		creator.randomize_look()
		seen[doll.traits.species] = true
	check("fox" in seen and "human" in seen, "with nothing kept, the traits change too")


func test_it_takes_the_games_theme_and_any_pack() -> void:
	var creator := DollCreator.new()
	var panel := StyleBoxFlat.new()
	panel.bg_color = Color.MAGENTA
	creator.theme = Theme.new()
	creator.theme.default_font_size = 23
	creator.theme.set_stylebox("panel", "PanelContainer", panel)
	add_child(creator)
	for path: String in [
		"res://bindings/pack.toml", write_square_pack("res://saved/one", Color.RED)
	]:
		creator.pack = load(path)
		await frames(2)
		equal(creator.get_row("items:hat") != null, "bindings" in path)
	creator.pack = load(TOWN)
	equal(creator.get_row("items:hat").list.get_theme_font_size("font_size"), 23)
	equal((await pictures([get_viewport()]))[0].get_pixel(2, 2), Color.MAGENTA)
