extends "res://suite.gd"


## How many different pictures a viewport shows in some frames, of which every fifth is looked at.
func _count_pictures(screen: Viewport, frame_count: int) -> int:
	var seen := {}
	for _frame in range(0, frame_count, 5):
		await frames(4)
		seen[hash((await pictures([screen]))[0].get_data())] = true
	return seen.size()


## A pack whose one frame is a soft white disc, with an eye that blinks and a mouth that talks.
func _write_face_pack() -> DollPack:
	var manifest := """format = 1
actions.idle = 1
pivot = [8, 16]
slots.body = { files = "body.png", still = true, required = true }
slots.eye = { files = "shut.png", still = true }
slots.mouth = { files = "open.png", still = true }
items."{shut|open}".unlisted = true
clocks.blink = { shows.eye = "shut", ms = 100, every = [300, 400] }
clocks.talk = { shows.mouth = ["open", "{item}"], while = "talking" }
"""
	write("res://saved/face/pack.toml", manifest)
	var disc := Image.create_empty(16, 16, false, Image.FORMAT_RGBA8)
	for at in 256:
		var point := Vector2i(at % 16, at >> 4)
		var cover := clampf(7.0 - Vector2(point).distance_to(Vector2(7.5, 7.5)), 0.0, 1.0)
		disc.set_pixelv(point, Color(Color.WHITE, cover) if cover > 0.0 else Color(0, 0, 0, 0))
	disc.save_png("res://saved/face/body.png")
	for part: Array in [["shut", 5], ["open", 10]]:
		var dot := Image.create_empty(16, 16, false, Image.FORMAT_RGBA8)
		dot.fill_rect(Rect2i(6, part[1], 3, 2), Color.RED)
		dot.save_png("res://saved/face/%s.png" % part[0])
	return load("res://saved/face/pack.toml")


func test_a_doll_blinks_and_talks_only_while_it_plays() -> void:
	var screen := make_screen()
	var doll := Doll2D.new()
	doll.pack = _write_face_pack()
	doll.talking = true
	screen.add_child(doll)
	var changes := record(doll.frame_changed)
	equal(await _count_pictures(screen, 40), 1, "standing")
	doll.talking = false
	doll.play()
	equal(await _count_pictures(screen, 100), 2, "blinking")
	doll.talking = true
	check(await _count_pictures(screen, 100) > 2, "talking")
	equal(changes, [])


func test_an_expression_is_drawn_and_is_no_part_of_the_look() -> void:
	var screens := [make_screen(), make_screen()]
	var doll := make_doll("squire", screens[0])
	var twin := make_doll("squire", screens[1])
	var saved := doll.look_data
	equal(doll.pack.get_expressions(), PackedStringArray(["happy", "cross"]))
	doll.expression = &"HAPPY"
	twin.dress({"wear": ["glad", "grin"]})
	await alike(screens[0], screens[1])
	doll.expression = &"hapy"
	told('did you mean "happy"?')
	equal([doll.expression, doll.look_data], [&"happy", saved])


func test_a_portrait_takes_its_dolls_face_or_its_own() -> void:
	var screens := [make_screen(), make_screen()]
	var portraits: Array[DollPortrait] = [DollPortrait.new(), DollPortrait.new()]
	for at in 2:
		portraits[at].size = Vector2(28, 28)
		screens[at].add_child(portraits[at])
	var doll := make_doll()
	portraits[0].doll = doll
	portraits[1].look = make_look()
	await alike(screens[0], screens[1], "at rest")
	doll.expression = &"cross"
	portraits[1].expression = &"cross"
	await frames(2)
	await alike(screens[0], screens[1], "cross")
	doll.talking = true
	portraits[1].talking = true
	equal(await _count_pictures(screens[0], 30), 1, "its doll stands")
	doll.play()
	portraits[1].playing = true
	for screen: Viewport in screens:
		check(await _count_pictures(screen, 40) >= 2, "it talks")


func test_a_smooth_portrait_has_a_soft_edge_and_no_dark_fringe() -> void:
	var look := DollLook.new()
	look.pack = _write_face_pack()
	for ground: Color in [Color.WHITE, Color.BLACK]:
		var screen := make_screen(Vector2i(96, 96), ground)
		var portrait := DollPortrait.new()
		portrait.look = look
		portrait.smooth = true
		portrait.position = Vector2(-30.3, -50.4)
		portrait.size = Vector2(45, 45)
		portrait.scale = Vector2(1.5, 1.5)
		screen.add_child(portrait)
		await frames(2)
		var levels := {}
		for level in (await pictures([screen]))[0].get_data():
			levels[level] = true
		if ground == Color.WHITE:
			check(levels.keys().min() >= 254, "white on white is %s" % levels.keys().min())
		else:
			check(levels.size() > 50, "it has %d greys" % levels.size())
