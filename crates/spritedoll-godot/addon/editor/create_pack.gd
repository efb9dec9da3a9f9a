@tool
extends ConfirmationDialog
## Works out a pack from a folder of art and shows it. Nothing is written until it is accepted.

signal pack_created(path: String)

var preview := TextureRect.new()
var notes := RichTextLabel.new()

var _folder := ""
var _guess: DollPackGuess
var _chooser := EditorFileDialog.new()
var _progress := ProgressBar.new()
var _cell: Array[SpinBox] = [SpinBox.new(), SpinBox.new()]
var _directions := LineEdit.new()
var _again := Button.new()


func _init() -> void:
	ok_button_text = "Create"
	dialog_hide_on_ok = false
	confirmed.connect(_write)
	_chooser.title = "Choose the Folder of Art"
	_chooser.file_mode = EditorFileDialog.FILE_MODE_OPEN_DIR
	_chooser.dir_selected.connect(open_folder, CONNECT_DEFERRED)
	preview.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	preview.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	preview.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	preview.size_flags_vertical = Control.SIZE_EXPAND_FILL
	preview.size_flags_stretch_ratio = 2.0
	notes.size_flags_vertical = Control.SIZE_EXPAND_FILL
	notes.selection_enabled = true
	_progress.max_value = 1.0
	var column := VBoxContainer.new()
	for child: Control in [_progress, preview, notes, _answers()]:
		column.add_child(child)
	add_child(column)


func _ready() -> void:
	set_process(false)
	get_parent().add_child.call_deferred(_chooser)


func _process(_delta: float) -> void:
	_progress.value = _guess.get_progress()
	if _guess.poll():
		_set_busy(false)
		_show_guess()


func ask_for_folder() -> void:
	var current := EditorInterface.get_current_directory()
	_chooser.current_dir = current if current else "res://"
	_chooser.popup_file_dialog()


func open_folder(folder: String) -> void:
	_folder = folder
	title = "Create Pack from %s" % folder
	_directions.clear()
	for side in _cell:
		side.value = 0
	popup_centered_clamped(Vector2(900, 680) * EditorInterface.get_editor_scale(), 0.9)
	_start()


func _answers() -> Control:
	var row := HBoxContainer.new()
	var labels: Array[Label] = [Label.new(), Label.new()]
	labels[0].text = "Cell"
	labels[1].text = "Rows face"
	for side in _cell:
		side.max_value = 8192
		side.suffix = "px"
		side.tooltip_text = "The width and height of one frame. Leave them at 0 for a guess."
	_directions.placeholder_text = "down, left, right, up"
	_directions.tooltip_text = "The direction of each row, from the top. Leave it empty for a guess."
	_directions.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_again.text = "Guess Again"
	_again.pressed.connect(_start)
	for child: Control in [labels[0], _cell[0], _cell[1], labels[1], _directions, _again]:
		row.add_child(child)
	return row


func _manifest() -> String:
	return _folder.path_join("pack.toml")


func _start() -> void:
	preview.texture = null
	notes.clear()
	if FileAccess.file_exists(_manifest()):
		_set_busy(false)
		get_ok_button().disabled = true
		_add_note("%s exists already. Use it, or move it away first." % _manifest(), &"error_color")
		return
	var directions := PackedStringArray()
	for direction in _directions.text.split(",", false):
		directions.append(direction.strip_edges())
	var cell := Vector2i(int(_cell[0].value), int(_cell[1].value))
	# One side alone stands for a square.
	cell = Vector2i(cell.x if cell.x else cell.y, cell.y if cell.y else cell.x)
	_guess = DollPackGuess.start(_folder, cell, directions)
	_set_busy(true)


func _set_busy(is_busy: bool) -> void:
	set_process(is_busy)
	_progress.visible = is_busy
	_again.disabled = is_busy
	get_ok_button().disabled = is_busy or _guess == null or not _guess.can_write()


func _show_guess() -> void:
	var image := _guess.get_preview()
	preview.texture = ImageTexture.create_from_image(image) if image else null
	if _guess.get_error():
		_add_note(_guess.get_error(), &"error_color")
	var doubts := _guess.get_doubts()
	for doubt in doubts:
		_add_note(doubt, &"warning_color")
	for note in _guess.get_notes():
		if not note in doubts:
			_add_note(note, &"font_color")


func _add_note(text: String, color: StringName) -> void:
	notes.push_color(get_theme_color(color, &"Editor"))
	notes.add_text(text + "\n")
	notes.pop()


func _write() -> void:
	var error := _guess.write()
	if error:
		notes.clear()
		_add_note(error, &"error_color")
		return
	hide()
	EditorInterface.get_resource_filesystem().update_file(_manifest())
	pack_created.emit(_manifest())
