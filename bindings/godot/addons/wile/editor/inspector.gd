# Shows a domain's mistakes or what it declares, and offers an action the domain's names.
@tool
extends EditorInspectorPlugin

const SECTIONS: Array[String] = ["types", "kinds", "facts", "sensors", "events", "actions", "goals", "jobs"]


func _can_handle(object: Object) -> bool:
	return object is WileDomain or object is WileAction


func _parse_begin(object: Object) -> void:
	var domain := object as WileDomain
	if not domain:
		return
	var label := RichTextLabel.new()
	label.fit_content = true
	label.selection_enabled = true
	for problem in domain.get_problems():
		label.push_color(EditorInterface.get_editor_theme().get_color("error_color", "Editor"))
		label.add_text("{file}:{line}\n".format(problem))
		label.pop()
		label.add_text(("%s\n%s" % [problem.message, problem.help]).strip_edges() + "\n")
	for section in SECTIONS:
		if domain.get_names(section):
			label.push_bold()
			label.add_text(section.capitalize() + ": ")
			label.pop()
			label.add_text(", ".join(domain.get_names(section)) + "\n")
	add_custom_control(label)
	if domain.source_path:
		var button := Button.new()
		button.text = "Edit in your text editor"
		button.pressed.connect(OS.shell_open.bind(ProjectSettings.globalize_path(domain.source_path)))
		add_custom_control(button)


func _parse_property(
	object: Object, type: Variant.Type, name: String, _hint: PropertyHint, _text: String, _usage: int, _is_wide: bool
) -> bool:
	var agent := object.get_parent() as WileAgent if object is WileAction and name == "actions" else null
	if not agent or not agent._domain():
		return false
	var names := ",".join(agent._domain().get_names("actions")) + ",*"
	var hint := PROPERTY_HINT_ENUM_SUGGESTION
	add_property_editor(name, EditorInspector.instantiate_property_editor(null, type, name, hint, names, 0))
	return true
