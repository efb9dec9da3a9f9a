extends "../suite.gd"

const OUTLINE := """shader_type canvas_item;
uniform int width = 4;
void fragment() {
	float near = 0.0;
	for (int x = -width; x <= width; x++) {
		for (int y = -width; y <= width; y++) {
			near = max(near, texture(TEXTURE, UV + vec2(ivec2(x, y)) * TEXTURE_PIXEL_SIZE).a);
		}
	}
	COLOR = COLOR.a > 0.0 ? vec4(1.0) : vec4(1.0, 0.0, 0.0, ceil(near));
}"""


## A doll and Godot's own node with the same picture, each on a screen of its own.
func _pair(size := Vector2i(96, 96)) -> Array:
	var doll := make_doll("squire", make_screen(size))
	doll.action = "attack"
	doll.direction = "left"
	doll.frame = 3
	return [doll, make_twin(doll, make_screen(size))]


func _alike(pair: Array, what := "") -> void:
	await alike(pair[0].get_viewport(), pair[1].get_viewport(), what)


func _count(image: Image, color: Color) -> int:
	var count := 0
	for y in image.get_height():
		for x in image.get_width():
			count += int(image.get_pixel(x, y).to_html(false) == color.to_html(false))
	return count


func test_flips_scaling_rotation_and_tints_are_as_on_an_animated_sprite() -> void:
	var changes := [
		{},
		{"flip_h": true},
		{"flip_v": true, "offset": Vector2(7, -3)},
		{"scale": Vector2(3, 2), "flip_h": true},
		{"scale": Vector2(-2, 2), "rotation": PI / 2},
		{"self_modulate": Color(1, 0.5, 0.2, 0.6)},
	]
	for change: Dictionary in changes:
		var pair := _pair(Vector2i(256, 256))
		for node: Node2D in pair:
			for property: String in change:
				node.set(property, change[property])
		await _alike(pair, str(change))


func test_a_filtered_doll_has_no_dark_fringe() -> void:
	var screen := make_screen(Vector2i(96, 96), Color.WHITE)
	var doll := Doll2D.new()
	doll.pack = load(write_square_pack("res://saved/white", Color.WHITE))
	doll.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR
	doll.scale = Vector2(4.3, 4.3)
	doll.rotation = 0.3
	screen.add_child(doll)
	equal(_count((await pictures([screen]))[0], Color.WHITE), 96 * 96)
	doll.modulate = Color.RED
	check(_count((await pictures([screen]))[0], Color.RED) > 700, "it was there")


func test_each_change_shows_in_the_same_frame_however_deep_the_viewport() -> void:
	var screen := make_screen()
	for _depth in 3:
		screen = make_screen(screen.size, GRASS, screen)
	var doll := make_doll("scout", screen)
	var other := make_screen()
	var changes := [
		doll.play.bind("walk"),
		doll.set.bind("frame", 5),
		doll.face.bind(Vector2.UP),
		doll.wear.bind("wizardhat"),
		doll.mount.bind("horse"),
		doll.set.bind("outlined", true),
		doll.set.bind("shadow_apart", true),
		doll.set.bind("frame", 2),
		doll.dismount,
		doll.set_visible.bind(false),
	]
	for change: Callable in changes:
		change.call()
		doll.show()
		var twin := make_twin(doll, other)
		await alike(screen, other, str(change))
		twin.free()
	var twin := make_twin(doll, other)
	for _frame in 30:
		twin.frame = doll.frame
		await alike(screen, other, "playing")


func test_a_second_track_moves_only_its_slots_on_foot_and_mounted() -> void:
	for mount: String in ["", "horse"]:
		var dolls := [make_doll("squire", make_screen()), make_doll("squire", make_screen())]
		for doll: Doll2D in dolls:
			doll.mount_data = make_look(mount).look_data if mount else ""
			doll.action = "walk"
			doll.direction = "left"
		dolls[0].play_overlay("attack", ["weapon", "body"])
		await frames(25)
		var both := await pictures(
			dolls.map(func(doll: Node) -> Viewport: return doll.get_viewport())
		)
		check(difference(both[0], both[1]) > 20, "the sword is raised")
		var hooves := Rect2i(0, 55, 96, 20)
		if mount:
			equal(difference(both[0].get_region(hooves), both[1].get_region(hooves)), 0)
		await frames(40)
		await _alike(dolls, "after its end")


func test_it_y_sorts_as_one_node_and_a_crowd_is_one_batch() -> void:
	var screens := [make_screen(), make_screen()]
	var roots := [Node2D.new(), Node2D.new()]
	for at in 2:
		roots[at].y_sort_enabled = true
		screens[at].add_child(roots[at])
	for number in 40:
		var doll := make_doll("", roots[0])
		doll.randomize_look(number)
		doll.position = Vector2(number * 7 % 50 - 25, number * 11 % 40 - 10)
		make_twin(doll, roots[1]).position = doll.position
		check(doll.get_child_count(true) == 0 and doll.material == null)
	await alike(screens[0], screens[1])
	var calls := Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	equal(screens[0].get_render_info(Viewport.RENDER_INFO_TYPE_CANVAS, calls), 2, "with the ground")


func test_a_shadow_apart_lies_below_all_characters() -> void:
	var screens := [make_screen(), make_screen(), make_screen()]
	for at in 3:
		var behind := Doll2D.new()
		behind.pack = load(write_square_pack("res://saved/blue", Color.BLUE))
		behind.position = Vector2(-9, 4)
		screens[at].add_child(behind)
		var doll := make_doll("", screens[at])
		doll.shadow_apart = at == 1
		doll.visible = at < 2
	var images := await pictures(screens)
	var blues := images.map(_count.bind(Color.BLUE))
	check(blues[0] < blues[1] and blues[2] == 64, str(blues))
	equal(_count(images[0], GRASS), _count(images[1], GRASS), "the ground that is not in shadow")
	check(_count(images[1], GRASS) < _count(images[2], GRASS))


func test_an_outline_shader_has_room_round_the_figure_and_sees_no_neighbour() -> void:
	for width: int in [4, 7]:
		var pair := _pair()
		var others := range(30).map(func(_number: int) -> Doll2D: return make_doll("horse"))
		var material := ShaderMaterial.new()
		material.shader = Shader.new()
		material.shader.code = OUTLINE
		material.set_shader_parameter("width", width)
		await frames(2)
		others.slice(0, 15).map(func(other: Node) -> void: other.free())
		# It now takes a place where another has been.
		pair[0].padding = width
		pair[0].direction = "right"
		pair[0].material = material
		var roomy := Sprite2D.new()
		var texture: Texture2D = pair[1].sprite_frames.get_frame_texture("attack_right", 3)
		var image := Image.create_empty(160, 160, false, Image.FORMAT_RGBA8)
		var corner: Vector2 = Vector2(80, 80) - texture.get_size() / 2 + texture.margin.position
		image.blit_rect(texture.atlas.get_image(), texture.region, corner)
		roomy.texture = ImageTexture.create_from_image(image)
		roomy.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
		roomy.material = material
		pair[1].add_sibling(roomy)
		pair[1].hide()
		await _alike(pair, "a line of %d" % width)


func test_physics_interpolation_is_as_on_an_animated_sprite() -> void:
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 10
	var pair := _pair()
	pair[0].shadow_apart = true
	var move := func() -> void:
		for node: Node2D in pair:
			node.position.x = 20 - node.position.x
	get_tree().physics_frame.connect(move)
	var seen := {}
	for _frame in 25:
		await _alike(pair)
		seen[hash(pair[0].get_viewport().get_texture().get_image().get_data())] = true
	check(seen.size() > 5, "it was caught between ticks")
	get_tree().physics_frame.disconnect(move)
	get_tree().physics_interpolation = false
	Engine.physics_ticks_per_second = 60


func test_saving_an_image_updates_a_running_game() -> void:
	var screen := make_screen()
	var doll := Doll2D.new()
	doll.pack = load(write_square_pack("res://saved/live", Color.RED))
	screen.add_child(doll)
	equal(_count((await pictures([screen]))[0], Color.RED), 64)
	var looks := record(doll.look_changed)
	write_square("res://saved/live", Color.YELLOW)
	await until(func() -> bool: return not looks.is_empty(), "the new pack")
	equal(_count((await pictures([screen]))[0], Color.YELLOW), 64)
	check(doll.is_pixel_opaque(Vector2(0, -1)) and not doll.is_pixel_opaque(Vector2(0, 1)))


func test_a_portrait_keeps_up_with_its_doll_or_its_look() -> void:
	var screens := [make_screen(), make_screen()]
	var doll := make_doll()
	var look := make_look("scout")
	var portrait := DollPortrait.new()
	var wanted := Sprite2D.new()
	portrait.size = Vector2(60, 60)
	portrait.position = Vector2(-30, -30)
	wanted.scale = Vector2(2, 2)
	wanted.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	screens[0].add_child(portrait)
	screens[1].add_child(wanted)
	portrait.look = look
	for wearer: Object in [look, doll]:
		portrait.doll = wearer as Doll2D
		for hat: String in ["helmet", "wizardhat"]:
			wearer.wear(hat)
			wanted.texture = wearer.make_portrait()
			await alike(screens[0], screens[1], hat)
	equal(portrait.get_combined_minimum_size(), Vector2(28, 28))


func test_pictures_stay_right_as_a_crowd_overflows_its_page_and_leaves() -> void:
	var pair := _pair()
	var crowd := []
	# With this much padding, 16 of them fill a page.
	for count: int in [14, 14, 14, 20, 2]:
		crowd.map(func(doll: Node) -> void: doll.free())
		crowd.clear()
		for number in count:
			crowd.append(make_doll(""))
			crowd[number].randomize_look(number + count)
			crowd[number].padding = 235 - number % 3
		for _frame in 3:
			await _alike(pair, "among %d" % count)
		var pages: float = Doll2D.get_memory_usage()["pictures"] / float(64 << 20)
		check(pages > 1.0 if count == 20 else pages <= (1.0 if count > 2 else 0.25), str(pages))
	told("more than the 64 MiB")


func test_memory_stays_level_however_many_looks_come_and_go() -> void:
	var dolls := range(200).map(func(_number: int) -> Doll2D: return make_doll(""))
	var most := []
	var texture_bytes := Performance.RENDER_TEXTURE_MEM_USED
	for lap in 40:
		for at in dolls.size():
			if (at + lap) % 5 == 0:
				dolls[at].free()
				dolls[at] = make_doll("")
			dolls[at].randomize_look(lap * 1000 + at)
			dolls[at].play(["walk", "attack", "idle"][(at + lap) % 3])
		await RenderingServer.frame_post_draw
		await frames(1)
		most.append([Doll2D.get_memory_usage(), Performance.get_monitor(texture_bytes)])
	# The dolls' own pictures come to about 3 MB.
	check(most[-1][0]["pictures"] <= 8 << 20 and most[-1][0]["staging"] <= 4 << 20, str(most[-1]))
	var others := most.map(func(it: Array) -> float: return it[1] - it[0]["pictures"] * 2)
	check(others[-1] <= others[5], "other textures grew from %d to %d" % [others[5], others[-1]])
	var pair := [dolls[7], null]
	dolls[7].pause()
	dolls[7].reparent(make_screen())
	pair[1] = make_twin(dolls[7], make_screen())
	await _alike(pair, "one of them")
	dolls.map(func(doll: Node2D) -> void: doll.hide())
	await pictures([])
	equal(Doll2D.get_memory_usage()["pictures"], 0, "with everyone hidden")
