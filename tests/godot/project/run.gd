extends SceneTree
## Runs the tests of the folder that is its argument.


func _initialize() -> void:
	var runner := preload("runner.gd").new()
	root.add_child(runner)
	await process_frame
	quit(0 if await runner.run(OS.get_cmdline_user_args()[0]) else 1)
