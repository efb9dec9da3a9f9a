extends "../suite.gd"
## The test's town has a socket `hand` as it walks left, and a box `blade` as it attacks left.


func _socket(socket: String, parent: Node) -> DollSocket2D:
	var node := DollSocket2D.new()
	node.socket = socket
	parent.add_child(node)
	return node


func _area(parent: Node, shape: CollisionShape2D) -> Area2D:
	var area := Area2D.new()
	area.add_child(shape)
	parent.add_child(area)
	return area


func _box(box_name: String, parent: Node) -> DollBox2D:
	var box := DollBox2D.new()
	box.box_name = box_name
	_area(parent, box)
	return box


func _target(place: Vector2) -> Area2D:
	var shape := CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	shape.shape.radius = 2
	shape.position = place
	return _area(self, shape)


func _physics(count: int) -> void:
	for _step in count:
		await get_tree().physics_frame


func test_a_socket_follows_frames_flips_and_a_seat() -> void:
	var doll := make_doll()
	var hand := _socket("hand", doll)
	check(not hand.visible, "idle has no hand")
	doll.direction = "left"
	doll.play("walk")
	equal([hand.visible, hand.position], [true, Vector2(1, -2)])
	await frames(10)
	equal(hand.position, Vector2(3, -4))
	doll.pause()
	doll.flip_h = true
	doll.offset = Vector2(10, 20)
	equal([hand.position, hand.transform.x], [Vector2(7, 16), Vector2.LEFT])
	equal(doll.get_socket("hand"), hand.transform)
	doll.frame = 2
	check(not hand.visible and not doll.has_socket("hand"))
	doll.flip_h = false
	doll.offset = Vector2.ZERO
	doll.mount(make_doll("horse"))
	equal(_socket("saddle", doll).position, Vector2(2, -11))
	equal(doll.get_box("reach"), Rect2(-24, -25, 26, 22))
	check(not doll.mount(make_look()))
	told("has no seat")
	_socket("hnad", doll)
	doll.frame = 3
	told('did you mean "hand"?')


func test_a_socket_beside_its_doll_keeps_up_with_it() -> void:
	var holder := Node2D.new()
	var hand := _socket("hand", holder)
	var doll := make_doll("squire", holder)
	doll.action = "walk"
	doll.direction = "left"
	holder.rotation = 1.0
	add_child(holder)
	doll.position = Vector2(100, 0)
	doll.scale = Vector2(2, 2)
	await frames(2)
	check(hand.position.is_equal_approx(Vector2(102, -4)), str(hand.position))
	doll.free()
	await frames(2)
	check(not hand.visible)


func test_a_box_collides_only_on_the_frames_that_have_it() -> void:
	var doll := make_doll()
	var box := _box("blade", doll)
	var near := _target(Vector2(-24, -10))
	_target(Vector2(24, -10))
	var entered := record((box.get_parent() as Area2D).area_entered)
	doll.action = "attack"
	doll.direction = "left"
	await _physics(3)
	check(box.disabled and entered.is_empty() and box.get_overlaps().is_empty())
	doll.frame = 3
	equal([box.position, box.shape.size], [Vector2(-20, -10.5), Vector2(12, 7)])
	equal(box.get_overlaps(), [near], "at once")
	await _physics(3)
	equal(entered, [near])
	doll.frame = 4
	await _physics(3)
	check(box.disabled and not (box.get_parent() as Area2D).has_overlapping_areas())
	equal(Doll2D.get_memory_usage()["pictures"], 0, "a server's pictures")


func test_an_event_finds_the_box_of_its_frame_and_a_collision_may_start_an_action() -> void:
	var doll := make_doll()
	var box := _box("blade", doll)
	var near := _target(Vector2(-24, -10))
	var struck := []
	doll.direction = "left"
	doll.event_fired.connect(func(_event: StringName) -> void: struck.append(box.get_overlaps()))
	(box.get_parent() as Area2D).area_entered.connect(func(_area: Area2D) -> void: doll.stop())
	await _physics(2)
	doll.play("attack")
	await frames(60)
	equal([struck, doll.frame], [[[near]], 0])


func test_a_node_outlives_the_doll_that_it_was_given() -> void:
	var doll := make_doll()
	var nodes: Array[Node] = [DollSocket2D.new(), DollBox2D.new(), DollPortrait.new()]
	nodes.append(DollCreator.new())
	for node in nodes:
		node.set("doll", doll)
		add_child(node)
	doll.free()
	await frames(2)
	for node in nodes:
		check(not is_instance_valid(node.get("doll")), node.get_class())
		remove_child(node)
		add_child(node)
		node.duplicate().free()
	var next := make_doll()
	for node in nodes:
		node.set("doll", next)
		equal(node.get("doll"), next)
