# Draws each case of the plan as a grid of its moments, and saves that as a picture.
# A case names the function here that brings its scene to a moment.
extends SceneTree

const BLUE_FOR_RED := "shader_type canvas_item; void fragment() { COLOR = COLOR.bgra; }"

var _material := ShaderMaterial.new()
var _files := {}


func _initialize() -> void:
	var plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://plan.json"))
	RenderingServer.set_default_clear_color(Color(plan.background))
	_material.shader = Shader.new()
	_material.shader.code = BLUE_FOR_RED
	await process_frame
	for case: Dictionary in plan.cases:
		var screen := SubViewport.new()
		screen.size = Vector2i(case.size[0], case.size[1])
		screen.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		screen.transparent_bg = case.is_transparent
		screen.disable_3d = true
		root.add_child(screen)
		for moment: Dictionary in case.moments:
			var place := Node2D.new()
			place.position = Vector2(moment.feet[0], moment.feet[1])
			screen.add_child(place)
			moment.merge(case)
			call(case.way, place, moment)
		# Some ways let their scene be drawn once, and then change it.
		await RenderingServer.frame_post_draw
		await RenderingServer.frame_post_draw
		var renderer := RenderingServer.get_current_rendering_method()
		screen.get_texture().get_image().save_png("res://%s %s.png" % [renderer, case.name])
		screen.free()
		await process_frame
	quit()


func whole(place: Node2D, moment: Dictionary) -> void:
	var hero: AnimatedSprite2D = _file(moment.scene).instantiate()
	place.add_child(hero)
	hero.play(moment.animation, 0.0)
	hero.frame = moment.step


func forwards(place: Node2D, moment: Dictionary) -> void:
	var hero := _add(place, moment)
	await RenderingServer.frame_post_draw
	_play_to(hero, moment)


func backwards(place: Node2D, moment: Dictionary) -> void:
	var player := _player(_add(place, moment))
	player.play_backwards(moment.animation)
	player.advance(0.0)
	player.advance(player.current_animation_length - moment.time)


func blended(place: Node2D, moment: Dictionary) -> void:
	var player := _player(_add(place, moment))
	player.play(moment.other)
	player.advance(0.2)
	player.play(moment.animation, moment.time / 2)
	player.advance(0.0)
	for _part in 4:
		player.advance(moment.time / 4)


func faded_in_a_tree(place: Node2D, moment: Dictionary) -> void:
	var hero := _add(place, moment)
	var fade := AnimationNodeStateMachineTransition.new()
	fade.xfade_time = moment.time / 2
	var states := AnimationNodeStateMachine.new()
	for key: String in ["other", "animation"]:
		var state := AnimationNodeAnimation.new()
		state.animation = moment[key]
		states.add_node(key, state)
	states.add_transition("other", "animation", fade)
	var tree := AnimationTree.new()
	tree.tree_root = states
	tree.anim_player = "../AnimationPlayer"
	tree.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	hero.add_child(tree)
	tree["parameters/playback"].start("other")
	tree.advance(0.0)
	tree.advance(0.2)
	await RenderingServer.frame_post_draw
	tree["parameters/playback"].travel("animation")
	for _part in 6:
		tree.advance(moment.time / 8)
	tree.advance(moment.time - tree["parameters/playback"].get_current_play_position())


func swapped_while_paused(place: Node2D, moment: Dictionary) -> void:
	var hero := _add(place, moment)
	_play_to(hero, moment).pause()
	await RenderingServer.frame_post_draw
	_swap(hero, moment)


func with_hair_made_by_hand(place: Node2D, moment: Dictionary) -> void:
	var hero := _add(place, moment)
	_play_to(hero, moment)
	var frames: SpriteFrames = hero.get_node("Layers/hair").sprite_frames.duplicate()
	frames.remove_meta("spritedoll")
	hero.get_node("Layers/hair").sprite_frames = frames


func swapped_while_playing(place: Node2D, moment: Dictionary) -> void:
	var hero := _add(place, moment)
	var player := _player(hero)
	player.play(moment.animation)
	player.advance(0.0)
	player.advance(moment.time * 0.9)
	_swap(hero, moment)
	player.advance(moment.time * 0.1)


func swapped_before_it_is_added(place: Node2D, moment: Dictionary) -> void:
	var hero: Node2D = _file(moment.scene).instantiate()
	_swap(hero, moment)
	place.add_child(hero)
	_play_to(hero, moment)


func with_a_material(place: Node2D, moment: Dictionary) -> void:
	var hero := _add(place, moment)
	hero.material = _material
	_play_to(hero, moment)


func tinted(place: Node2D, moment: Dictionary) -> void:
	var hero := _add(place, moment)
	_swap(hero, moment)
	_play_to(hero, moment)
	await RenderingServer.frame_post_draw
	hero.get_node("Layers").modulate = Color(moment.tint)


# The nearer of two comes first in the tree, so only sorting puts it in front.
func sorted_by_y(place: Node2D, moment: Dictionary) -> void:
	place.y_sort_enabled = true
	for at: Vector2 in [Vector2(moment.nearer[0], moment.nearer[1]), Vector2.ZERO]:
		var hero: Node2D = _file(moment.scene).instantiate()
		hero.position = at
		hero.y_sort_enabled = true
		place.add_child(hero)
		_play_to(hero, moment)


func _file(path: String) -> Resource:
	if path not in _files:
		_files[path] = load("res://" + path)
	return _files[path]


func _add(place: Node2D, moment: Dictionary) -> Node2D:
	var hero: Node2D = _file(moment.scene).instantiate()
	place.add_child(hero)
	return hero


func _player(hero: Node2D) -> AnimationPlayer:
	var player: AnimationPlayer = hero.get_node("AnimationPlayer")
	player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	player.stop()
	return player


func _play_to(hero: Node2D, moment: Dictionary) -> AnimationPlayer:
	var player := _player(hero)
	player.play(moment.animation)
	player.advance(0.0)
	player.advance(moment.time)
	return player


# Each change is a file to put in a slot, null to empty it, or false to hide it.
func _swap(hero: Node2D, moment: Dictionary) -> void:
	for slot: String in moment.swaps:
		var sprite: AnimatedSprite2D = hero.get_node_or_null("Layers/" + slot)
		var change: Variant = moment.swaps[slot]
		if sprite == null:
			push_error("no sprite for " + slot)
		elif change is bool:
			sprite.visible = change
		else:
			sprite.sprite_frames = _file(change) if change else null
