@tool
extends VBoxContainer
## What the inspector shows of a pack: some of its people, its size and its problems.

const PEOPLE := 8

var report := RichTextLabel.new()

var _pack: DollPack
var _people := HFlowContainer.new()
var _counts := Label.new()


func _init(pack: DollPack = null) -> void:
	_pack = pack
	var check := Button.new()
	check.text = "Check"
	check.tooltip_text = "Reads every image, and lists what is missing or wrong."
	check.pressed.connect(check_pack)
	_counts.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	report.fit_content = true
	report.selection_enabled = true
	report.hide()
	for child: Control in [_people, _counts, check, report]:
		add_child(child)


func _ready() -> void:
	_pack.changed.connect(_show_pack)
	_show_pack()


func check_pack() -> void:
	var problems := DollPackTools.check(_pack.resource_path)
	report.text = "\n\n".join(problems) if problems else "Nothing is wrong."
	report.show()


func _show_pack() -> void:
	for person in _people.get_children():
		person.queue_free()
	if not _pack.is_loaded():
		_counts.text = "It has errors. Press Check to see them."
		return
	var lists := [_pack.get_items(), _pack.get_slots(), _pack.get_actions(), _pack.get_directions()]
	var sizes := lists.map(func(names: PackedStringArray) -> int: return names.size())
	_counts.text = "Items: %d. Slots: %d. Actions: %d. Directions: %d." % sizes
	for look_seed in PEOPLE:
		var portrait := DollPortrait.new()
		portrait.look = DollLook.new()
		portrait.look.pack = _pack
		portrait.look.randomize_look(look_seed)
		portrait.whole_figure = true
		portrait.integer_scale = false
		portrait.custom_minimum_size = Vector2(56, 80) * EditorInterface.get_editor_scale()
		_people.add_child(portrait)
