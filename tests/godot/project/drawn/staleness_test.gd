extends "res://suite.gd"
## A doll keeps its picture's place from frame to frame, and that must never show.

const DOLLS := 16
const STEPS := 300
const NAMED: Array[String] = [
	"action", "direction", "template", "mount_data", "items:weapon", "expression"
]
const SWITCHES: Array[String] = [
	"flip_h", "flip_v", "outlined", "shadow_apart", "visible", "talking"
]


func test_after_any_changes_a_doll_looks_as_it_does_when_it_is_drawn_afresh() -> void:
	var screens := [make_screen(Vector2i(320, 320)), make_screen(Vector2i(320, 320))]
	var dice := RandomNumberGenerator.new()
	var pairs := []
	dice.seed = 1
	for at in DOLLS:
		var pair := screens.map(func(screen: Node) -> Doll2D: return make_doll("squire", screen))
		for doll: Doll2D in pair:
			doll.position = Vector2(at % 4, at >> 2) * 72 - Vector2(108, 140)
			doll.face_seed = at + 1
			doll.play("walk")
		pairs.append(pair)
	for step in STEPS:
		for _count in dice.randi_range(0, 6):
			var roll := dice.randi() >> 1
			for doll: Doll2D in pairs[dice.randi() % DOLLS]:
				_change(doll, roll)
		for pair: Array in pairs:
			# A doll that is hidden gives up its pictures.
			pair[1].hide()
			pair[1].visible = pair[0].visible
		await alike(screens[0], screens[1], "step %d" % step)
		if failures:
			return


func _change(doll: Doll2D, roll: int) -> void:
	var pick := roll >> 8
	match roll % 12:
		0, 1, 2, 3:
			var path := NAMED[pick % NAMED.size()]
			var choices := doll.get_choices(path)
			if choices:
				doll.set_indexed(path, choices[(pick >> 4) % choices.size()]["value"])
		4, 5:
			var property := SWITCHES[pick % SWITCHES.size()]
			doll.set(property, (pick >> 4) % 3 > 0)
		6:
			doll.play(&"", [1.0, 6.0, -3.0][pick % 3])
		7:
			doll.play_overlay("attack", ["weapon", "torso"])
		8:
			doll.frame = pick % 9
		9:
			doll.padding = pick % 12
		10:
			doll.randomize_look(pick)
		11:
			var parent := doll.get_parent()
			parent.remove_child(doll)
			doll.prop = "brazier" if pick % 4 == 0 else ""
			parent.add_child(doll)
