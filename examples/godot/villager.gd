extends Target
## One of the crowd, who strolls about the square.

const SPEED := 28.0
const SQUARE := Rect2(60, 255, 840, 135)
## Nobody wades through the fountain.
const FOUNTAIN := Rect2(440, 258, 80, 50)

var _velocity := Vector2.ZERO
var _seconds_left := 0.0


func _ready() -> void:
	doll.faction = ["", "", "guard", "farmer", "mage"].pick_random()
	doll.randomize_look()
	while not _is_free(position):
		position = SQUARE.position + SQUARE.size * Vector2(randf(), randf())


func _process(delta: float) -> void:
	_seconds_left -= delta
	if _seconds_left <= 0.0 or not _is_free(position + _velocity * delta):
		_seconds_left = randf_range(1.0, 4.0)
		_velocity = Vector2.from_angle(randf() * TAU) * SPEED if randf() < 0.6 else Vector2.ZERO
		doll.face(_velocity)
		doll.play(&"walk" if _velocity else &"idle")
	else:
		position += _velocity * delta


func _is_free(place: Vector2) -> bool:
	return SQUARE.has_point(place) and not FOUNTAIN.has_point(place)
