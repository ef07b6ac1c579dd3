# In a game that the editor has started, tells the editor's Wile panel about the agents.
extends Node

const Roster := preload("roster.gd")
const CAPTURE := &"wile"
const PERIOD_MSEC := 250
const MAX_LISTED := 1000

var _filter := ""
var _is_wanted := false
var _selected: WileAgent
var _was_watched := false
var _next_report := 0


static func start(tree: SceneTree) -> void:
	if EngineDebugger.is_active() and not EngineDebugger.has_capture(CAPTURE):
		var link := new()
		link.name = "WileEditorLink"
		link.process_mode = PROCESS_MODE_ALWAYS
		EngineDebugger.register_message_capture(CAPTURE, link._hear)
		tree.root.add_child.call_deferred(link)
		EngineDebugger.send_message("wile:started", [])


func _exit_tree() -> void:
	EngineDebugger.unregister_message_capture(CAPTURE)


func _process(_delta: float) -> void:
	if not _is_wanted or Time.get_ticks_msec() < _next_report:
		return
	_next_report = Time.get_ticks_msec() + PERIOD_MSEC
	var paths := PackedStringArray()
	for runtime: WileRuntime in get_tree().get_nodes_in_group(Roster.GROUP):
		for agent in runtime.get_agents():
			var path := str(agent.get_path())
			if paths.size() < MAX_LISTED and (not _filter or path.containsn(_filter)):
				paths.append(path)
	var is_there := is_instance_valid(_selected) and _selected.has_joined()
	EngineDebugger.send_message("wile:agents", [paths, _selected.get_overlay() if is_there else ""])


func _hear(message: String, data: Array) -> bool:
	match message:
		"show":
			_is_wanted = data[0]
			_filter = data[1]
			_select(get_node_or_null(data[2]) if _is_wanted and is_inside_tree() else null)
		"open":
			var runtime: WileRuntime = get_tree().get_first_node_in_group(Roster.GROUP)
			runtime = _selected.runtime if is_instance_valid(_selected) else runtime
			if runtime:
				EngineDebugger.send_message("wile:url", [runtime.start_debugger()])
	return true


func _select(agent: WileAgent) -> void:
	if is_instance_valid(_selected):
		if _selected == agent:
			return
		_selected.watched = _was_watched
	_selected = agent
	if agent:
		_was_watched = agent.watched
		agent.watched = true
		_next_report = 0
