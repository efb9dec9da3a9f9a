extends "res://suite.gd"

const MANIFEST := """format = 1
cell = 16
directions = { right = {}, left = { mirror = "right" } }
normal_map = "{file}_n.png"
emission_map = "{file}_e.png"
actions.idle = 1
slots.body = { files = "body.png", required = true }
"""
## Within the square, on a screen of the usual size, and clear of the corner that glows.
const MIDDLE := Vector2i(48, 55)


## A white square that all faces right, and whose top rows glow green.
func _square(folder: String, manifest: String) -> Resource:
	write(folder + "/pack.toml", manifest)
	var image := Image.create_empty(16, 16, false, Image.FORMAT_RGBA8)
	for part: Array in [["", Color.WHITE], ["_n", Color8(218, 128, 218)], ["_e", Color.BLACK]]:
		image.fill(part[1])
		if part[0] == "_e":
			image.fill_rect(Rect2i(0, 0, 16, 4), Color.GREEN)
		image.save_png("%s/body%s.png" % [folder, part[0]])
	return load(folder + "/pack.toml")


func _lit_doll(screen: Viewport) -> Doll2D:
	var doll := Doll2D.new()
	doll.pack = _square("res://saved/lit", MANIFEST)
	screen.add_child(doll)
	return doll


## A dark screen with a lamp to the right of the origin.
func _night() -> SubViewport:
	var screen := make_screen()
	var dark := CanvasModulate.new()
	var lamp := PointLight2D.new()
	var beam := Image.create_empty(256, 256, false, Image.FORMAT_RGBA8)
	beam.fill(Color.WHITE)
	dark.color = Color.BLACK
	lamp.texture = ImageTexture.create_from_image(beam)
	lamp.position = Vector2(40, -8)
	lamp.height = 10
	screen.add_child(dark)
	screen.add_child(lamp)
	return screen


func _red(screen: Viewport) -> float:
	return (await pictures([screen]))[0].get_pixelv(MIDDLE).r


func test_a_lamp_lights_the_side_that_faces_it_however_the_doll_is_mirrored() -> void:
	var screen := _night()
	var doll := _lit_doll(screen)
	check(await _red(screen) > 0.7, "facing the lamp")
	doll.direction = "left"
	check(await _red(screen) < 0.05, "in a mirrored direction")
	doll.flip_h = true
	check(await _red(screen) > 0.7, "flipped back")
	# The texture that all dolls share has to grow for these.
	for number in 6:
		make_doll("").padding = 100 + number
	await frames(2)
	check(await _red(screen) > 0.7, "among others")


func test_what_glows_shows_in_the_dark() -> void:
	var screen := _night()
	var doll := _lit_doll(screen)
	doll.direction = "left"
	var image := (await pictures([screen]))[0]
	equal(image.get_pixelv(MIDDLE + Vector2i(0, -10)).to_html(false), "00ff00")
	equal(image.get_pixelv(MIDDLE).to_html(false), "000000")
	doll.pack = _square("res://saved/dull", MANIFEST.replace("emission_map", "# emission_map"))
	image = (await pictures([screen]))[0]
	equal(image.get_pixelv(MIDDLE + Vector2i(0, -10)).to_html(false), "000000")


func test_baked_frames_are_lit_as_the_doll_is() -> void:
	var screens := [_night(), _night()]
	var doll := _lit_doll(screens[0])
	var twin := make_twin(doll, screens[1])
	for direction: String in ["left", "right"]:
		doll.direction = direction
		twin.animation = "idle_" + direction
		check(absf(await _red(screens[0]) - await _red(screens[1])) < 0.02, direction)
	check(await _red(screens[1]) > 0.7)
