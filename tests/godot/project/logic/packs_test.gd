extends "../suite.gd"


func test_bundles_manifests_and_mods_are_resources() -> void:
	var town: DollPack = load(TOWN)
	for path: String in ["res://town.sdoll", "res://split/town.sdoll", "res://Odd Name.TOML"]:
		equal((load(path) as DollPack).get_items(), town.get_items(), path)
	DirAccess.copy_absolute("res://hats.sdoll", "user://hats.sdoll")
	check("crown" in town.with_mod(load("user://hats.sdoll")).get_items("hat"))
	write("res://saved/Cargo.toml", '[package]\nname = "other"\n')
	check(not ResourceLoader.exists("res://saved/Cargo.toml"), "another tool's file is left alone")


func test_a_damaged_bundle_is_an_error_that_names_it() -> void:
	var bytes := FileAccess.get_file_as_bytes("res://town.sdoll")
	for path: String in ["res://saved/cut.sdoll", "user://cut.sdoll"]:
		FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes.slice(0, 300))
		check(ResourceLoader.load(path) == null)
		check(heard.take()[0].begins_with(path + ": "))


func test_a_broken_manifest_is_reported_with_its_line_and_loads_once_mended() -> void:
	var path := write_square_pack("res://saved/broken", Color.RED)
	var good := FileAccess.get_file_as_string(path)
	write(path, good.replace("still", "stil"))
	var doll := Doll2D.new()
	doll.pack = load(path)
	told("res://saved/broken/pack.toml:6: error")
	add_child(doll)
	doll.action = "idle"
	check(not doll.pack.is_loaded())
	write(path, "\ufeff" + good.replace("\n", "\r\n"))
	await until(doll.pack.is_loaded, "the mended pack")
	equal(doll.get_rect().size, Vector2(8, 8))
	var looks := record(doll.look_changed)
	write("res://saved/broken/body.png", "half written")
	await until(func() -> bool: return "res://saved/broken/body.png" in "".join(heard.take()))
	equal([doll.get_rect().size, looks], [Vector2(8, 8), []], "the last good pack")


func test_art_outside_the_project_needs_its_folder_listed() -> void:
	write("res://saved/far.pack.toml", 'format = 1\nextends = "../../outside/pack.toml"\n')
	write_square_pack(ProjectSettings.globalize_path("res://") + "../outside", Color.RED)
	check(not (load("res://saved/far.pack.toml") as DollPack).is_loaded())
	told("spritedoll/packs/art_folders")
	ProjectSettings.set_setting("spritedoll/packs/art_folders", PackedStringArray(["../outside"]))
	var again := ResourceLoader.load(
		"res://saved/far.pack.toml", "", ResourceLoader.CACHE_MODE_IGNORE
	)
	check((again as DollPack).is_loaded())
