extends PanelContainer
## Has a doll speak to whoever comes near, with a portrait that talks as the words appear.

const HEARING_DISTANCE := 45.0
const LETTERS_A_SECOND := 22.0
const SECONDS_BETWEEN_LINES := 1.5
## Each with its expression.
const LINES: Array[Array] = [
	[&"", "Halt! Who goes there?"],
	[&"cross", "Somebody has left their things all over my square."],
	[&"happy", "Pick them up, and you may keep them."],
]

@export var speaker: Doll2D
@export var listener: Node2D

var _line := 0
var _seconds := 0.0

@onready var _words: Label = %Words


func _ready() -> void:
	# The portrait takes its doll's expression, and talks when the doll does.
	(%Portrait as DollPortrait).doll = speaker


func _process(delta: float) -> void:
	visible = speaker.global_position.distance_to(listener.global_position) < HEARING_DISTANCE
	if not visible:
		_line = 0
		_seconds = 0.0
		speaker.expression = &""
		speaker.talking = false
		return
	_seconds += delta
	speaker.expression = LINES[_line][0]
	_words.text = LINES[_line][1]
	_words.visible_characters = int(_seconds * LETTERS_A_SECOND)
	var silence := _seconds - _words.text.length() / LETTERS_A_SECOND
	speaker.talking = silence < 0.0
	if silence > SECONDS_BETWEEN_LINES and _line + 1 < LINES.size():
		_line += 1
		_seconds = 0.0
