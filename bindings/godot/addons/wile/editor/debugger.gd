# Gives each of the editor's debug sessions a Wile tab.
@tool
extends EditorDebuggerPlugin

const AgentPanel := preload("agent_panel.gd")

var _panels: Dictionary[int, AgentPanel] = {}


func follow_selection() -> void:
	var scene := EditorInterface.get_edited_scene_root()
	for node: Node in EditorInterface.get_selection().get_selected_nodes().slice(0, 1):
		for panel: AgentPanel in _panels.values():
			panel.select_under(str(scene.get_path_to(node)))


func _has_capture(capture: String) -> bool:
	return capture == "wile"


func _setup_session(session_id: int) -> void:
	_panels[session_id] = AgentPanel.new(get_session(session_id))
	get_session(session_id).add_session_tab(_panels[session_id])


func _capture(message: String, data: Array, session_id: int) -> bool:
	match message:
		"wile:started":
			_panels[session_id].start()
		"wile:agents":
			_panels[session_id].show_agents(data[0], data[1])
		"wile:url":
			_panels[session_id].open_page(data[0])
	return true
