@tool
extends Node
## Lets a click on a doll's figure select it, and frames each selected doll.
##
## The editor does both for a sprite, but knows no more of an extension's node than its origin.

## How far the pointer may slip in a click, in pixels.
const SLIP := 4.0

var _overlay: Control
var _pressed_at := Vector2.INF
## Whether the editor has changed the selection since the button went down.
var _has_reselected := false


func _ready() -> void:
	EditorInterface.get_selection().selection_changed.connect(_on_selection_changed)


## The overlay is the control that covers the 2D view and takes its clicks.
func draw_over(overlay: Control) -> void:
	if _overlay != overlay:
		_overlay = overlay
		overlay.gui_input.connect(_on_input)
	for node in EditorInterface.get_selection().get_selected_nodes():
		if node is Doll2D and (node as Doll2D).is_visible_in_tree():
			overlay.draw_set_transform_matrix(_to_view(node as Doll2D))
			overlay.draw_rect((node as Doll2D).get_rect().grow(1), Color(1, 0.6, 0.4, 0.7), false)
	overlay.draw_set_transform_matrix(Transform2D.IDENTITY)


func _to_view(doll: Doll2D) -> Transform2D:
	var view := EditorInterface.get_editor_viewport_2d().global_canvas_transform
	return view * doll.get_global_transform_with_canvas()


func _on_selection_changed() -> void:
	_has_reselected = true


func _on_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click == null or click.button_index != MOUSE_BUTTON_LEFT or click.get_modifiers_mask():
		return
	if click.pressed:
		_pressed_at = click.position
		_has_reselected = false
	elif click.position.distance_to(_pressed_at) <= SLIP:
		_pick.call_deferred(click.position)


func _pick(point: Vector2) -> void:
	var scene := EditorInterface.get_edited_scene_root()
	var selection := EditorInterface.get_selection()
	var selected := selection.get_selected_nodes()
	# A click that left the selection alone belongs to some tool, such as the painting of tiles.
	if scene == null or selected and not _has_reselected:
		return
	var doll := _doll_at(scene, point)
	if doll == null or selected and selected[0].is_greater_than(doll):
		return
	var node: Node = doll
	while node != scene and node.owner != scene and not scene.is_editable_instance(node.owner):
		node = node.get_parent()
	if not node.has_meta(&"_edit_lock_"):
		selection.clear()
		selection.add_node(node)


## Of several, the one that stands nearest.
func _doll_at(scene: Node, point: Vector2) -> Doll2D:
	var nearest: Doll2D
	for node: Node in [scene] + Array(scene.find_children("*", "Doll2D")):
		var doll := node as Doll2D
		if doll == null or not doll.is_visible_in_tree() or _to_view(doll).determinant() == 0.0:
			continue
		var is_nearer := nearest == null or doll.global_position.y >= nearest.global_position.y
		if is_nearer and doll.is_pixel_opaque(_to_view(doll).affine_inverse() * point):
			nearest = doll
	return nearest
