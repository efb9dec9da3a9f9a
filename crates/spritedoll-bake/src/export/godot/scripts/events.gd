extends Node
## Reports the events of a character's actions.
##
## Written by spritedoll, and renewed by each bake. To change it, extend it.

## A frame that carries this event has begun.
signal fired(event: StringName)

## For a sprite, the events by animation and frame. An AnimationPlayer has them in its tracks.
@export_storage var by_frame := {}

var _sprite: AnimatedSprite2D
var _animation: StringName
var _frame := 0
var _progress := 0.0
var _has_looped := false
## Whether the sprite is on its first frame, whose events wait until it is seen to play.
var _is_starting := false


func _ready() -> void:
	_sprite = get_parent() as AnimatedSprite2D
	if _sprite:
		_sprite.animation_changed.connect(_on_animation_changed)
		_sprite.animation_looped.connect(_on_looped)
		_sprite.animation_finished.connect(_report_start)
		_sprite.frame_changed.connect(_on_frame_changed)
		_on_animation_changed()


# A sprite has no signal for starting to play.
func _process(delta: float) -> void:
	if _sprite == null:
		return
	var progress := 1.0 - _sprite.frame_progress if _is_backward() else _sprite.frame_progress
	if progress < _progress and _sprite.frame == _first_frame():
		_is_starting = true
	_progress = progress
	if _is_starting and _sprite.is_playing():
		# A game that turns a character may carry on from the middle of the first frame.
		_is_starting = _sprite.frame == _first_frame() and progress <= _progress_in(delta) * 1.01
		_report_start()


func _on_animation_changed() -> void:
	_animation = _sprite.animation
	_frame = _first_frame()
	_progress = 0.0
	_is_starting = true


func _on_looped() -> void:
	_has_looped = true


func _on_frame_changed() -> void:
	var is_next := _has_looped or _sprite.frame == _frame + (-1 if _is_backward() else 1)
	var is_fresh := _sprite.frame_progress == (1.0 if _is_backward() else 0.0)
	var is_played := is_next and is_fresh and _sprite.is_playing()
	var events: Array = []
	if is_played and _sprite.animation == _animation:
		events = (_events_of(_frame) if _is_starting else []) + _events_of(_sprite.frame)
	_is_starting = not is_played and _sprite.frame == _first_frame()
	_frame = _sprite.frame
	_progress = 0.0
	_has_looped = false
	_report(events)


func _report_start() -> void:
	if _is_starting:
		_is_starting = false
		_report(_events_of(_sprite.frame))


## An AnimationPlayer's method tracks call this.
func _report(events: Array) -> void:
	for event: StringName in events:
		fired.emit(event)


func _events_of(frame: int) -> Array:
	var row: Array = by_frame.get(String(_animation), [])
	return row[frame] if frame < row.size() else []


func _is_backward() -> bool:
	return _sprite.get_playing_speed() < 0.0


func _first_frame() -> int:
	return _sprite.sprite_frames.get_frame_count(_sprite.animation) - 1 if _is_backward() else 0


## How much of its frame the sprite gets through in some seconds.
func _progress_in(seconds: float) -> float:
	var frames := _sprite.sprite_frames
	var speed := frames.get_animation_speed(_animation) * absf(_sprite.get_playing_speed())
	return seconds * speed / frames.get_frame_duration(_animation, _sprite.frame)
