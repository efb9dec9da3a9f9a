@tool
extends EditorPlugin
## Runs the tests of the folder that is the editor's argument, if it has one.


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.is_empty():
		return
	var runner := preload("../runner.gd").new()
	add_child(runner)
	while (
		EditorInterface.get_resource_filesystem().is_scanning() or Engine.get_process_frames() < 30
	):
		await get_tree().process_frame
	var has_passed: bool = await runner.run(arguments[0])
	get_tree().quit(0 if has_passed else 1)
