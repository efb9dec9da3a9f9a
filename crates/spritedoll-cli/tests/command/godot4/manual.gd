extends SceneTree
## Gives the manual's script a hero and something to strike.


func _initialize() -> void:
	var level := Node2D.new()
	var hero: AnimatedSprite2D = load("res://hero.tscn").instantiate()
	var body := StaticBody2D.new()
	var shape := CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	body.add_child(shape)
	level.set_script(load("res://level.gd"))
	level.add_child(hero)
	level.add_child(body)
	root.add_child(level)
	await process_frame
	Engine.physics_ticks_per_second = 60
	hero.play("attack_down")
	await hero.animation_finished
	quit(1 if is_instance_valid(body) else 0)
