extends SceneTree
## Times a walking crowd in each renderer by turns, and writes the rows to a file.
##
## Its arguments are the file, the workload's name, the number of rounds, and the sizes of crowd.

const Renderers := preload("renderers.gd")
const SIZE := Vector2i(1920, 1080)
## How much smaller the timed frames are drawn.
const SHRINK := 20
const HEADINGS: Array[Vector2] = [Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT, Vector2.UP]
const DIRECTIONS: Array[StringName] = [&"right", &"down", &"left", &"up"]
## After this many updates each character turns round, which keeps it on the screen.
const STROLL := 48
## The updates that one picture lasts.
const PICTURE := 6
## The untimed updates of a first turn, in which everyone turns round, and of later ones.
const SETTLING := STROLL
const WARM_UP := PICTURE
const TIMED := 2 * PICTURE

var _renderers := Renderers.new()
var _screen := SubViewport.new()


class Crowd:
	var root := Node2D.new()
	var nodes: Array[Node2D] = []
	var headings := PackedInt32Array()
	var updates := 0
	var times := PackedFloat64Array()
	var draw_calls := 0
	var memory := {}

	## What a game's script does on each frame.
	func update() -> void:
		# Starting by turns puts everyone at another point of their picture.
		for at in range(updates, nodes.size() if updates < PICTURE else 0, PICTURE):
			Renderers.play(nodes[at])
		for at in range(updates % STROLL, nodes.size(), STROLL):
			headings[at] = (headings[at] + 2) % 4
			Renderers.turn(nodes[at], DIRECTIONS[headings[at]])
		for at in nodes.size():
			nodes[at].position += HEADINGS[headings[at]]
		updates += 1


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	_screen.size = SIZE
	_screen.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	_screen.canvas_item_default_texture_filter = Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	root.add_child(_screen)
	await process_frame
	if DisplayServer.get_name() != "headless" and not await _peers_draw_our_pixels():
		quit(1)
		return
	# The same items are culled, sorted and batched, and a software rasteriser has little to fill.
	_screen.size = SIZE / SHRINK
	_screen.canvas_transform = Transform2D.IDENTITY.scaled(Vector2.ONE / SHRINK)
	var rows := []
	for size in arguments.slice(3):
		rows.append_array(await _measure(arguments[1], int(size), int(arguments[2])))
	FileAccess.open(arguments[0], FileAccess.WRITE).store_string(JSON.stringify(rows))
	quit()


func _crowd(renderer: String, size: int) -> Crowd:
	var crowd := Crowd.new()
	var dice := RandomNumberGenerator.new()
	var edge := Vector2i.ONE * (STROLL + 64)
	dice.seed = 1
	crowd.root.y_sort_enabled = true
	for number in size:
		var node := _renderers.make(renderer, number)
		node.position.x = dice.randi_range(edge.x, SIZE.x - edge.x)
		node.position.y = dice.randi_range(edge.y, SIZE.y - STROLL)
		crowd.headings.append(dice.randi_range(0, 3))
		Renderers.turn(node, DIRECTIONS[crowd.headings[number]])
		Renderers.show_frame(node, dice.randi_range(0, 7))
		crowd.nodes.append(node)
		crowd.root.add_child(node)
	return crowd


func _picture(renderer: String, size: int) -> Image:
	var crowd := _crowd(renderer, size)
	_screen.add_child(crowd.root)
	await process_frame
	await RenderingServer.frame_post_draw
	var image := _screen.get_texture().get_image()
	crowd.root.free()
	return image


func _peers_draw_our_pixels() -> bool:
	var sizes := {"layer-nodes": 300, "baked-nodes": Renderers.BAKED}
	var empty := await _picture("spritedoll", 0)
	for peer: String in sizes:
		var ours := await _picture("spritedoll", sizes[peer])
		var difference: float = (
			ours.compute_image_metrics(await _picture(peer, sizes[peer]), false).max
		)
		if difference > 2 or ours.get_data() == empty.get_data():
			printerr("%s differs from spritedoll by %d, or both are blank" % [peer, difference])
			return false
	return true


## The time that this thread has run for. A software rasteriser works on threads of its own.
func _main_thread_ms() -> float:
	# Linux brings the figure up to date as a thread goes to sleep.
	OS.delay_usec(1)
	var file := FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ)
	return file.get_line().get_slice(" ", 0).to_int() / 1e6


func _measure(workload: String, size: int, rounds: int) -> Array:
	var crowds := Renderers.NAMES.map(_crowd.bind(size))
	for turn in rounds:
		for crowd: Crowd in crowds:
			await _take_turn(crowd, SETTLING if turn == 0 else WARM_UP)
	var rows := []
	for at in crowds.size():
		var crowd: Crowd = crowds[at]
		crowd.times.sort()
		var row := {"workload": workload, "characters": size, "renderer": Renderers.NAMES[at]}
		row["threads"] = 1
		row["median_ms"] = crowd.times[crowd.times.size() >> 1]
		row["p99_ms"] = crowd.times[floori(crowd.times.size() * 0.99)]
		row["frames"] = crowd.times.size()
		row["draw_calls"] = crowd.draw_calls
		row["heap_bytes"] = crowd.memory["art"] if at == 0 else null
		row["texture_bytes"] = (
			crowd.memory["pictures"] + crowd.memory["staging"] if at == 0 else null
		)
		rows.append(row)
		crowd.root.free()
	return rows


func _take_turn(crowd: Crowd, warm_up: int) -> void:
	if not crowd.root.is_inside_tree():
		_screen.add_child(crowd.root)
	crowd.root.process_mode = Node.PROCESS_MODE_INHERIT
	RenderingServer.canvas_item_set_visible(crowd.root.get_canvas_item(), true)
	await process_frame
	for frame in warm_up + TIMED:
		var start := _main_thread_ms()
		crowd.update()
		await process_frame
		if frame >= warm_up:
			crowd.times.append(_main_thread_ms() - start)
	crowd.draw_calls = int(Performance.get_monitor(Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME))
	crowd.memory = Doll2D.get_memory_usage()
	# Stopped sprites would still cost the others time, and dolls would lose their pictures by leaving.
	if crowd.nodes[0] is Doll2D:
		crowd.root.process_mode = Node.PROCESS_MODE_DISABLED
		RenderingServer.canvas_item_set_visible(crowd.root.get_canvas_item(), false)
	else:
		_screen.remove_child(crowd.root)
