extends "../suite.gd"
## Godot's own tools.


func _animation(keys: Dictionary) -> Animation:
	var animation := Animation.new()
	for path: String in keys:
		var track := animation.add_track(Animation.TYPE_VALUE)
		animation.track_set_path(track, "Doll:" + path)
		animation.value_track_set_update_mode(track, Animation.UPDATE_DISCRETE)
		for at: int in keys[path].size():
			animation.track_insert_key(track, at * 0.1, keys[path][at])
	return animation


func _library() -> AnimationLibrary:
	var library := AnimationLibrary.new()
	var guard := {"action": [&"attack"], "direction": [&"left", &"up"], "frame": [1, 4]}
	guard.merge({"items:hat": ["helmet", ""], "items:weapon": ["spear"], "dyes:hair": ["pink"]})
	var stroll := {"action": [&"walk"], "direction": [&"right"], "frame": [6]}
	stroll.merge({"items:hat": ["strawhat"], "items:weapon": [""], "dyes:hair": ["raven"]})
	library.add_animation("guard", _animation(guard))
	library.add_animation("stroll", _animation(stroll))
	return library


func _state(doll: Doll2D) -> String:
	var all := [doll.action, doll.direction, doll.frame, doll.items.hat, doll.items.weapon]
	return "%s %s %d %s %s " % all + doll.dyes.hair


func test_an_animation_player_keys_action_direction_frame_and_slots() -> void:
	var doll := make_doll()
	var player := AnimationPlayer.new()
	doll.name = "Doll"
	player.add_animation_library("", _library())
	add_child(player)
	player.play("guard")
	await frames(5)
	equal(_state(doll), "attack left 1 helmet spear pink")
	await frames(10)
	equal(_state(doll), "attack up 4  spear pink")
	var listed := doll.get_property_list().map(func(it: Dictionary) -> String: return it.name)
	check("items:hat" in listed and "traits:species" in listed, "the editor can add those tracks")


func test_an_animation_tree_switches_them_with_and_without_a_fade() -> void:
	for fade: float in [0.0, 0.2]:
		var holder := Node.new()
		var doll := make_doll("squire", holder)
		var tree := AnimationTree.new()
		var machine := AnimationNodeStateMachine.new()
		doll.name = "Doll"
		for state: StringName in [&"guard", &"stroll"]:
			var node := AnimationNodeAnimation.new()
			node.animation = state
			machine.add_node(state, node)
		for way: Array in [["guard", "stroll"], ["stroll", "guard"]]:
			var transition := AnimationNodeStateMachineTransition.new()
			transition.xfade_time = fade
			machine.add_transition(way[0], way[1], transition)
		tree.add_animation_library("", _library())
		tree.tree_root = machine
		holder.add_child(tree)
		add_child(holder)
		var playback: AnimationNodeStateMachinePlayback = tree.get("parameters/playback")
		playback.start("guard")
		await frames(5)
		equal(_state(doll), "attack left 1 helmet spear pink")
		playback.travel("stroll")
		await frames(40)
		equal(_state(doll), "walk right 6 strawhat  raven")
		var looks := record(doll.look_changed)
		await frames(10)
		equal(looks, [], "keys that repeat")
		playback.travel("guard")
		await frames(40)
		equal(_state(doll), "attack up 4  spear pink")
		doll.play("wlak")
		told('did you mean "walk"?')
		tree.get_animation("guard").track_set_key_value(0, 0, &"atack")
		tree.advance(0.01)
		tree.active = false
		told('did you mean "attack"?')
		holder.free()


func _peer(title: String, peer: MultiplayerPeer) -> Doll2D:
	var branch := Node.new()
	branch.name = title
	add_child(branch)
	get_tree().set_multiplayer(SceneMultiplayer.new(), branch.get_path())
	branch.multiplayer.multiplayer_peer = peer
	var doll := make_doll("", branch)
	var synchronizer := MultiplayerSynchronizer.new()
	doll.name = "Doll"
	synchronizer.name = "Synchronizer"
	synchronizer.replication_config = SceneReplicationConfig.new()
	for path: NodePath in [^".:look_data", ^".:mount_data", ^".:action", ^".:direction"]:
		synchronizer.replication_config.add_property(path)
		var mode := SceneReplicationConfig.REPLICATION_MODE_ON_CHANGE
		synchronizer.replication_config.property_set_replication_mode(path, mode)
	doll.add_child(synchronizer)
	return doll


func test_a_synchronizer_sends_the_look() -> void:
	var server := ENetMultiplayerPeer.new()
	var client := ENetMultiplayerPeer.new()
	server.set_bind_ip("127.0.0.1")
	equal(server.create_server(0), OK)
	client.create_client("127.0.0.1", server.host.get_local_port())
	var sent := _peer("Server", server)
	var received := _peer("Client", client)
	await until(func() -> bool: return not sent.multiplayer.get_peers().is_empty(), "the client")
	sent.randomize_look(5)
	sent.wear("hood", "teal")
	sent.mount("horse")
	sent.face(Vector2.LEFT)
	await until(func() -> bool: return received.look_data == sent.look_data, "the look")
	await until(received.is_mounted, "the mount")
	equal([received.items.hat, received.direction], ["hood", &"left"])
	for doll: Doll2D in [received, sent]:
		var branch := doll.get_parent().get_path()
		doll.free()
		get_tree().set_multiplayer(null, branch)
