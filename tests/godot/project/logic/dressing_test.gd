extends "../suite.gd"


func test_scripts_wear_take_off_and_dye() -> void:
	var doll := make_doll()
	var looks := record(doll.look_changed)
	check(doll.wear("hood", "violet"))
	equal([doll.items.hat, doll.dyes.cloak], ["hood", "red"], "the cape's dye comes first")
	check('"cloak": "violet"' in doll.look_data)
	check(doll.wear("spear"))
	equal([doll.get_item("offhand"), doll.items.offhand], [&"spear", ""])
	check(doll.take_off("hat") and doll.take_off("cape"))
	check(not "hood" in doll.get_worn() and "spear" in doll.get_worn())
	for dye: Variant in ["silver", 0, Color.html("3fa7d6")]:
		check(doll.dye("hair", dye))
		equal(doll.dyes.hair, {"silver": "silver", 0: "chestnut"}.get(dye, "#3fa7d6"))
	check(doll.set_trait("species", "fox"))
	equal(doll.items.tail, "tail")
	doll.wear("spear")
	equal(looks.size(), 8, "the count of new looks")


func test_a_wrong_name_suggests_the_right_one_and_changes_nothing() -> void:
	var doll := make_doll()
	doll.name = "Hero"
	var before := [doll.look_data, doll.action, doll.direction]
	var mistakes := {
		"helmet": doll.wear.bind("helmat"),
		"violet": doll.wear.bind("hood", "violte"),
		"weapon": doll.take_off.bind("wepon"),
		"silver": doll.dye.bind("hair", "sliver"),
		"species": doll.set_trait.bind("specis", "fox"),
		"walk": doll.play.bind("wlak"),
		"attack": doll.set.bind("action", "atack"),
		"left": doll.set.bind("direction", "lfet"),
		"torso": doll.play_overlay.bind("attack", ["tosro"]),
		"horse": doll.mount.bind("hrose"),
		"saddle": doll.get_socket.bind("sadle"),
		"scout": doll.set.bind("template", "scuot"),
		"tree": doll.set.bind("prop", "tre"),
		"hat": doll.set_indexed.bind("items:hta", "hood"),
		"hood": doll.set_indexed.bind("items:hat", "hodo"),
	}
	for right: String in mistakes:
		mistakes[right].call()
		told('did you mean "%s"?' % right)
	doll.items.hat = "sword"
	told('Doll2D "Hero": unknown item "sword" in slot "hat"')
	check(not doll.dress({"wear": ["hood", "nothing"]}))
	told("nothing")
	doll.dress({"were": []})
	told("use template, traits")
	doll.items = make_doll().items
	told("one part at a time")
	equal([doll.look_data, doll.action, doll.direction], before)
	check(not doll.is_playing() and not doll.is_mounted())


func test_properties_may_be_set_before_the_pack() -> void:
	var doll := Doll2D.new()
	add_child(doll)
	doll.look_data = make_look("scout").look_data
	doll.action = "Walk"
	doll.direction = "LEFT"
	doll.frame = 3
	check(not doll.wear("hood"))
	told("set `pack` first")
	doll.pack = load("res://town.sdoll")
	equal([doll.direction, doll.frame, doll.items.weapon], [&"left", 3, "spear"])
	equal(doll.get_frame_count(), 8)
	doll.wear("hood")
	doll.pack = null
	check("hood" in doll.look_data, "it keeps its look with no pack")
	doll.action = "wlak"
	doll.pack = load(TOWN)
	told('did you mean "walk"?')


func test_look_data_is_validated_as_it_arrives() -> void:
	var doll := make_doll()
	var before := doll.look_data
	for text: String in ["{", "7", '{"version": 99}', '{"version": 1, "ware": {}}']:
		doll.look_data = text
		told("`look_data` is refused")
	doll.look_data = " ".repeat(300_000) + before
	told("past the limit")
	equal(doll.look_data, before)
	doll.look_data = '\ufeff{"version": 1.0,\r\n"wear": {"HOOD": {}, "crown": {}}}'
	told('unknown item "crown"')
	equal([doll.items.hat, doll.get_misfits().size()], ["hood", 1])
	doll.wear("sword")
	check("crown" in doll.look_data, "what the pack lacks is kept")
	var many := {}
	for number in 4000:
		many["hat%d" % number] = {}
	doll.look_data = JSON.stringify({"version": 1, "wear": many})
	told("4000 names")


func test_a_seed_gives_one_member_of_the_faction() -> void:
	var doll := make_doll("")
	var look := make_look("")
	doll.faction = "guard"
	look.faction = "guard"
	check(doll.randomize_look(7) and look.randomize_look(7))
	equal([doll.look_data, doll.faction, doll.template], [look.look_data, "guard", ""])
	var hair: String = doll.items.hair
	var seen := {}
	for number in 20:
		doll.randomize_look(number, ["hair"])
		equal([doll.items.hair, doll.dyes.top], [hair, "blue"])
		seen[doll.look_data] = true
	check(seen.size() > 10)


func test_dolls_follow_a_shared_look_until_they_are_dressed_otherwise() -> void:
	var look := make_look("scout")
	var dolls: Array[Doll2D] = [Doll2D.new(), Doll2D.new()]
	for doll in dolls:
		add_child(doll)
		doll.look = look
	look.wear("hood")
	dolls[1].wear("helmet")
	look.dyes.hair = "pink"
	equal([dolls[0].items.hat, dolls[0].dyes.hair, look.items.hat], ["hood", "pink", "hood"])
	equal([dolls[1].items.hat, dolls[1].dyes.hair], ["helmet", "silver"])


## Gives what the rider should have once it is loaded.
func _save_dolls() -> Array:
	var look := make_look("scout")
	equal(ResourceSaver.save(look, "res://saved/scout.tres"), OK)
	look.take_over_path("res://saved/scout.tres")
	var follower := Doll2D.new()
	follower.look = look
	var rider := make_doll("squire", follower)
	rider.name = "Rider"
	rider.owner = follower
	rider.wear("hood", "teal")
	rider.mount("horse")
	rider.action = "walk"
	rider.frame = 5
	var wanted := [rider.look_data, rider.mount_data, &"walk", 5]
	var copy := rider.duplicate() as Doll2D
	equal([copy.look_data, copy.mount_data, copy.action, copy.frame], wanted)
	var scene := PackedScene.new()
	scene.pack(follower)
	ResourceSaver.save(scene, "res://saved/dolls.tscn")
	look.wear("helmet")
	ResourceSaver.save(look)
	follower.free()
	copy.free()
	return wanted


func test_scenes_and_looks_are_saved_and_loaded_on_another_thread() -> void:
	var wanted := _save_dolls()
	check(not ResourceLoader.has_cached("res://saved/scout.tres"))

	ResourceLoader.load_threaded_request("res://saved/dolls.tscn", "", true)
	var status := ResourceLoader.load_threaded_get_status.bind("res://saved/dolls.tscn")
	await until(func() -> bool: return status.call() == ResourceLoader.THREAD_LOAD_LOADED)
	var thread := Thread.new()
	var scene: PackedScene = ResourceLoader.load_threaded_get("res://saved/dolls.tscn")
	thread.start(scene.instantiate)
	var follower: Doll2D = thread.wait_to_finish()
	add_child(follower)
	var rider: Doll2D = follower.get_node("Rider")
	equal([rider.look_data, rider.mount_data, rider.action, rider.frame], wanted)
	equal(follower.items.hat, "helmet", "what the look put on after the scene was saved")
	equal((follower.look.duplicate(true) as DollLook).items.hat, "helmet")


func test_a_look_gives_a_portrait_frames_and_credits() -> void:
	var look := make_look("scout")
	equal(look.make_portrait().get_size(), Vector2(28, 28))
	check(look.make_icon("helmet").get_image().get_used_rect().has_area())
	var frames_of := look.make_sprite_frames()
	equal(frames_of.get_animation_names().size(), 20)
	check(frames_of.get_animation_loop("walk_up") and not frames_of.get_animation_loop("attack_up"))
	var seconds := (
		frames_of.get_frame_duration("idle_up", 2) / frames_of.get_animation_speed("idle_up")
	)
	check(is_equal_approx(seconds, 0.5))
	var credits := look.get_credits()
	check("CC0-1.0" in credits and "spear" in credits and not "sword" in credits, credits)
	check("sword" in look.pack.get_credits())
	equal(look.pack.get_item_info("gold-sword")["properties"]["damage"], 5.0)


func test_the_manuals_scripts_run() -> void:
	var blocks := FileAccess.get_file_as_string("res://godot.md").split("```gdscript\n").slice(1)
	check(blocks.size() >= 3)
	for block in blocks:
		var code := block.get_slice("```", 0)
		if not code.begins_with("extends"):
			code = (
				"extends Node\nfunc _ready():\n\tvar doll: Doll2D = $Doll2D\n" + code.indent("\t")
			)
		var script := GDScript.new()
		script.source_code = code
		equal(script.reload(), OK, code)
		var node: Node = script.new()
		make_doll("squire", node).name = "Doll2D"
		add_child(node)
		await frames(3)
