# Lists a running game's agents, and shows the selected one's three answers.
@tool
extends HSplitContainer

const HEADINGS: Array[String] = ["Now", "Why not", "Before"]

var _session: EditorDebuggerSession
var _filter := LineEdit.new()
var _list := ItemList.new()
var _open := Button.new()
var _answers: Array[RichTextLabel] = []
var _paths := PackedStringArray()
var _selected := ""


func _init(session: EditorDebuggerSession = null) -> void:
	name = "Wile"
	_session = session
	var side := VBoxContainer.new()
	side.custom_minimum_size.x = 180 * EditorInterface.get_editor_scale()
	_filter.placeholder_text = "Filter Agents"
	_filter.text_changed.connect(ask.unbind(1))
	_list.size_flags_vertical = SIZE_EXPAND_FILL
	_list.item_selected.connect(_select)
	_open.text = "Open the Full Debugger"
	_open.disabled = true
	_open.pressed.connect(func() -> void: _session.send_message("wile:open"))
	for control: Control in [_filter, _list, _open]:
		side.add_child(control)
	add_child(side)

	var columns := HBoxContainer.new()
	for heading in HEADINGS:
		var answer := RichTextLabel.new()
		answer.size_flags_horizontal = SIZE_EXPAND_FILL
		answer.selection_enabled = true
		answer.add_theme_constant_override("paragraph_separation", roundi(6 * EditorInterface.get_editor_scale()))
		columns.add_child(answer)
		_answers.append(answer)
	add_child(columns)
	_answers[0].text = "Run the game to see what its agents do, and why."
	visibility_changed.connect(ask)
	if session:
		session.stopped.connect(_open.set_disabled.bind(true))


# The game explains nothing while the tab is hidden.
func ask() -> void:
	if _session and _session.is_active() and not _open.disabled:
		_session.send_message("wile:show", [is_visible_in_tree(), _filter.text, _selected])


func start() -> void:
	_open.disabled = false
	_paths.clear()
	_selected = ""
	ask()


func select_under(path: String) -> void:
	for index in _paths.size():
		if (_paths[index] + "/").contains("/%s/" % path):
			_select(index)
			return


func show_agents(paths: PackedStringArray, overlay: String) -> void:
	if paths != _paths:
		_paths = paths
		_list.clear()
		for path in paths:
			_list.set_item_tooltip(_list.add_item(path.get_base_dir().get_file()), path)
		if _selected in paths or paths and not _selected:
			_select(maxi(paths.find(_selected), 0))
	for index in HEADINGS.size():
		_show_answer(_answers[index], HEADINGS[index], overlay)


func open_page(url: String) -> void:
	if url.begins_with("http://127.0.0.1:"):
		print("Wile's debugger is at ", url)
		OS.shell_open(url)


func _select(index: int) -> void:
	_selected = _paths[index]
	_list.select(index)
	ask()


# Each part of an overlay opens with its heading, after a blank line.
func _show_answer(answer: RichTextLabel, heading: String, overlay: String) -> void:
	var text := heading + "\n"
	for part in overlay.split("\n\n").slice(1):
		if part.begins_with(heading):
			text = part + "\n"
	if answer.get_parsed_text() != text:
		answer.clear()
		answer.push_bold()
		answer.add_text(text.get_slice("\n", 0))
		answer.pop()
		answer.add_text(text.substr(text.find("\n")))
