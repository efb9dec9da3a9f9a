@tool
extends Node
## What each script of tests extends. Any error or warning that a test does not expect fails it.
##
## Games run at 100 frames a second. The town's walk has 8 frames of 90 ms.

const TOWN := "res://town/pack.toml"
const GRASS := Color8(64, 128, 96)

var heard: Heard
var failures := PackedStringArray()
var checks := 0


class Heard:
	extends Logger

	var _messages := PackedStringArray()
	var _lock := Mutex.new()

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_notify: bool,
		_type: int,
		_traces: Array[ScriptBacktrace]
	) -> void:
		_lock.lock()
		_messages.append(code + rationale)
		_lock.unlock()

	func take() -> PackedStringArray:
		_lock.lock()
		var all := _messages.duplicate()
		_messages.clear()
		_lock.unlock()
		return all


func check(is_right: bool, what := "") -> void:
	checks += 1
	if not is_right:
		var trace := Engine.capture_script_backtraces()[0]
		var lines := range(1, mini(4, trace.get_frame_count())).map(trace.get_frame_line)
		failures.append("lines %s: %s" % [lines, what])


func equal(found: Variant, wanted: Variant, what := "") -> void:
	var is_same: bool = str(found) == str(wanted)
	check(is_same, "%s is %s, not %s" % [what, found, wanted])


## Checks that one thing has been reported since this was last asked, and that it has these words.
func told(words: String) -> void:
	var all := heard.take()
	check(all.size() == 1 and words in all[0], "heard %s, not %s" % [all, words])


func frames(count: int) -> void:
	for _frame in count:
		await get_tree().process_frame


## Waits for something that another thread does, for half a minute at most.
func until(is_done: Callable, what := "") -> void:
	var deadline := Time.get_ticks_msec() + 30_000
	var is_over: bool = is_done.call()
	while not is_over and Time.get_ticks_msec() < deadline:
		OS.delay_msec(2)
		await get_tree().process_frame
		is_over = is_done.call()
	check(is_over, "waited in vain for " + what)


func make_doll(template := "squire", parent: Node = self) -> Doll2D:
	var doll := Doll2D.new()
	doll.pack = load(TOWN)
	doll.template = template
	parent.add_child(doll)
	return doll


func make_look(template := "squire") -> DollLook:
	var look := DollLook.new()
	look.pack = load(TOWN)
	look.template = template
	return look


## An array that each emission adds its argument to, or else the signal's name.
func record(emitted: Signal, list := []) -> Array:
	emitted.connect(func(argument: Variant = emitted.get_name()) -> void: list.append(argument))
	return list


## A viewport of one colour, with its origin where a doll's feet would be.
func make_screen(size := Vector2i(96, 96), color := GRASS, parent: Node = self) -> SubViewport:
	var screen := SubViewport.new()
	var behind := CanvasLayer.new()
	var ground := ColorRect.new()
	screen.size = size
	screen.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	behind.layer = -1
	ground.color = color
	ground.size = size
	behind.add_child(ground)
	screen.add_child(behind)
	parent.add_child(screen)
	screen.canvas_transform.origin = (Vector2(size) * Vector2(0.5, 0.625)).floor()
	return screen


## What each shows in the very next frame that is drawn.
func pictures(screens: Array) -> Array[Image]:
	await RenderingServer.frame_post_draw
	var images: Array[Image] = []
	for screen: Viewport in screens:
		images.append(screen.get_texture().get_image())
	await get_tree().process_frame
	return images


## The most that two images differ by, in any channel of any pixel.
func difference(first: Image, second: Image) -> int:
	return int(first.compute_image_metrics(second, false)["max"])


## Checks that two viewports show the same, and that it is not nothing.
func alike(first: Viewport, second: Viewport, what := "") -> void:
	var both := await pictures([first, second])
	var blank := both[0].duplicate() as Image
	blank.fill(blank.get_pixel(0, 0))
	var apart := difference(both[0], both[1])
	check(apart <= 2 and difference(both[0], blank) > 20, "%s differs by %d" % [what, apart])


## Godot's own node, with a bake of a doll as it is now.
func make_twin(doll: Doll2D, parent: Node) -> AnimatedSprite2D:
	var sprite := AnimatedSprite2D.new()
	sprite.sprite_frames = doll.make_sprite_frames([doll.action])
	sprite.animation = "%s_%s" % [doll.action, doll.direction]
	sprite.frame = doll.frame
	sprite.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	parent.add_child(sprite)
	return sprite


func write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


## A pack of one square of 8 pixels, which gives the path of its manifest.
func write_square_pack(folder: String, color: Color) -> String:
	var manifest := 'format = 1\ncell = 8\nactions.idle = 1\n[slots.body]\nfiles = "body.png"\n'
	write(folder.path_join("pack.toml"), manifest + "still = true\nrequired = true\n")
	write_square(folder, color)
	return folder.path_join("pack.toml")


func write_square(folder: String, color: Color) -> void:
	var image := Image.create_empty(8, 8, false, Image.FORMAT_RGBA8)
	image.fill(color)
	image.save_png(folder.path_join("body.png"))


## Ends a game that is itself the one test.
func finish() -> void:
	printerr("\n".join(failures))
	printerr("in Godot: %d checks, %d failed" % [checks, failures.size()])
	get_tree().quit(1 if failures else 0)
