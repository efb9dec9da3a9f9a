extends "res://suite.gd"
## Looks at what an exported game was given.


func _ready() -> void:
	await frames(2)
	var doll := get_tree().current_scene as Doll2D
	check(doll.wear("helmet") and doll.get_rect().size.y > 30)
	check((doll.get_child(0) as Sprite2D).texture.get_width() > 0)
	check(load("res://town/scenery/sign.png") is Texture2D, "a script names it")
	check(load("res://town/mounts/horse-%s.png" % "idle") is Texture2D, "a script makes its path")
	for path: String in ["res://town.sdoll", "res://split/town.sdoll", "res://Odd Name.TOML"]:
		equal((load(path) as DollPack).get_items(), doll.pack.get_items(), path)
	equal(load("uid://drurybgk5tosp"), doll.pack, "by the id that the editor gave it")
	check("crown" in doll.pack.with_mod(load("res://hats.sdoll")).get_items())
	check(not DirAccess.dir_exists_absolute("res://" + "town/people"))
	check(not ClassDB.class_exists("DollPackGuess"))
	finish()
