@tool
extends Node
## Runs each method whose name starts with "test_", in each script of a folder.

const Suite := preload("suite.gd")


## Says whether all passed. ONLY_TEST may hold part of the name of the only ones to run.
func run(folder: String) -> bool:
	var heard := Suite.Heard.new()
	var wanted := OS.get_environment("ONLY_TEST")
	var counts := [0, 0]
	OS.add_logger(heard)
	for file in DirAccess.get_files_at(folder):
		if not file.ends_with("_test.gd"):
			continue
		var script: GDScript = load(folder.path_join(file))
		counts[1] += int(not script.can_instantiate())
		for method in script.get_script_method_list():
			if method.name.begins_with("test_") and (not wanted or wanted in method.name):
				counts[0 if await _passes(script, method.name, heard) else 1] += 1
	OS.remove_logger(heard)
	printerr("in Godot: %d passed, %d failed" % counts)
	return counts[0] > 0 and counts[1] == 0


func _passes(script: GDScript, method: String, heard: Suite.Heard) -> bool:
	var suite: Suite = script.new()
	suite.heard = heard
	heard.take()
	add_child(suite)
	await suite.call(method)
	await get_tree().process_frame
	var failures := suite.failures + heard.take()
	if suite.checks == 0:
		failures.append("it checked nothing")
	suite.free()
	get_tree().paused = false
	printerr("%s ... %s" % [method, "FAILED\n  " + "\n  ".join(failures) if failures else "ok"])
	return failures.is_empty()
