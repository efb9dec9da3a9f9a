class_name Player
extends CharacterBody2D
## Walks, rides and strikes.

signal struck(damage: int)

const WALKING_SPEED := 70.0
const RIDING_SPEED := 130.0
const BOUNDS := Rect2(10, 40, 940, 530)

@onready var doll: Doll2D = $Doll
@onready var _reach: DollBox2D = $Doll/Reach/Box


func _ready() -> void:
	doll.event_fired.connect(_on_event)


func _physics_process(_delta: float) -> void:
	if doll.action == &"attack" and doll.is_playing():
		return
	var heading := Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	velocity = heading * (RIDING_SPEED if doll.is_mounted() else WALKING_SPEED)
	doll.face(heading)
	doll.play(&"walk" if heading else &"idle")
	move_and_slide()
	position = position.clamp(BOUNDS.position, BOUNDS.end)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"attack"):
		doll.play(&"attack")


func _on_event(event: StringName) -> void:
	if event != &"hit":
		return
	for other in _reach.get_overlaps():
		if other is Target:
			(other as Target).take_hit(global_position)
			struck.emit(_damage())


func _damage() -> int:
	var weapon := doll.get_item(&"weapon")
	return doll.pack.get_item_info(weapon)["properties"].get("damage", 1) if weapon else 1
