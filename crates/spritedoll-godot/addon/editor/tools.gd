@tool
extends Node
## Adds spritedoll's tools to the editor. Its parent is the plugin that the library starts.

const CreatePack := preload("create_pack.gd")
const Exporter := preload("exporter.gd")
const Inspector := preload("inspector.gd")
const Picking := preload("picking.gd")
const MENU_ITEM := "Create Pack from Folder..."

var _exporter := Exporter.new()
var _inspector := Inspector.new()
var _create_pack := CreatePack.new()
var _picking := Picking.new()

@onready var _plugin: EditorPlugin = get_parent()


func _ready() -> void:
	add_child(_create_pack)
	add_child(_picking)
	_plugin.connect(&"overlay_drawn", _picking.draw_over)
	_plugin.set_force_draw_over_forwarding_enabled()
	_inspector.undo_redo = _plugin.get_undo_redo()
	_inspector.pack_wanted.connect(_create_pack.ask_for_folder)
	_plugin.add_export_plugin(_exporter)
	_plugin.add_inspector_plugin(_inspector)
	_plugin.add_tool_menu_item(MENU_ITEM, _create_pack.ask_for_folder)
	_plugin.add_undo_redo_inspector_hook_callback(_inspector.add_undo)
	_create_pack.pack_created.connect(_show_pack)


func _exit_tree() -> void:
	_plugin.remove_undo_redo_inspector_hook_callback(_inspector.add_undo)
	_plugin.remove_tool_menu_item(MENU_ITEM)
	_plugin.remove_inspector_plugin(_inspector)
	_plugin.remove_export_plugin(_exporter)


func _show_pack(path: String) -> void:
	var wearer := EditorInterface.get_inspector().get_edited_object()
	if (wearer is Doll2D or wearer is DollLook) and wearer.get("pack") == null:
		_inspector.commit("Set pack", wearer, &"pack", load(path))
	else:
		EditorInterface.edit_resource(load(path))
