@tool
extends Node2D
## Grass and paving, from two of the pack's plain animations.

const TILE := 32
const SIZE := Vector2i(30, 18)

@export var pack: DollPack

## Each frame that has been made, by its animation and number.
var _tiles := {}


func _ready() -> void:
	pack.changed.connect(_on_pack_changed)


func _draw() -> void:
	for y in SIZE.y:
		for x in SIZE.x:
			# A paving tile's frame says which of its corners are paved.
			var corners := 0
			for corner in 4:
				corners |= int(_is_paved(x + (corner & 1), y + (corner >> 1))) << corner
			var tile := [&"paving", corners] if corners else [&"grass", hash([x, y]) % 4]
			if not tile in _tiles:
				_tiles[tile] = pack.make_prop_texture(tile[0], tile[1])
			draw_texture(_tiles[tile], Vector2(x, y) * TILE)


func _is_paved(x: int, y: int) -> bool:
	return (Vector2(x - 15, y - 10) / Vector2(6.5, 3.6)).length() < 1.0 or x == 15 or y in [9, 10]


func _on_pack_changed() -> void:
	_tiles.clear()
	queue_redraw()
