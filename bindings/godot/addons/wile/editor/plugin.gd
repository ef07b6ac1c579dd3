@tool
extends EditorPlugin

const Importer := preload("importer.gd")
const Exporter := preload("exporter.gd")
const Inspector := preload("inspector.gd")
const Debugger := preload("debugger.gd")

var _importer := Importer.new()
var _exporter := Exporter.new()
var _inspector := Inspector.new()
var _debugger := Debugger.new()
var _reports: Dictionary[String, String] = {}
# Other TOML files, such as a Cargo.toml, are imported too, but are no mistake.
var _section := RegEx.create_from_string(r"(?m)^\W*(include|facts|kinds|sensors|actions|goals|jobs|types)\b")


func _enter_tree() -> void:
	add_import_plugin(_importer)
	add_export_plugin(_exporter)
	add_inspector_plugin(_inspector)
	add_debugger_plugin(_debugger)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_review, CONNECT_DEFERRED)
	EditorInterface.get_resource_filesystem().resources_reimported.connect(_review.unbind(1))
	EditorInterface.get_selection().selection_changed.connect(_debugger.follow_selection)


func _exit_tree() -> void:
	remove_import_plugin(_importer)
	remove_export_plugin(_exporter)
	remove_inspector_plugin(_inspector)
	remove_debugger_plugin(_debugger)
	EditorInterface.get_resource_filesystem().filesystem_changed.disconnect(_review)
	EditorInterface.get_resource_filesystem().resources_reimported.disconnect(_review.unbind(1))
	EditorInterface.get_selection().selection_changed.disconnect(_debugger.follow_selection)


# A file that another includes need not stand alone, so its mistakes are told with that one's.
func _review() -> void:
	var domains: Dictionary[String, WileDomain] = {}
	var included := PackedStringArray()
	for path in _domain_files(EditorInterface.get_resource_filesystem().get_filesystem()):
		domains[path] = load(path) if ResourceLoader.has_cached(path) else WileDomain.open(path)
		domains[path].refresh()
		included.append_array(domains[path].get_files().slice(1))
	for path: String in domains:
		var is_root := path not in included and _section.search(domains[path].text) != null
		var report := domains[path].get_report() if is_root else ""
		if report and report != _reports.get(path):
			for problem in domains[path].get_problems():
				var help: String = " (%s)" % problem.help if problem.help else ""
				printerr("{file}:{line}:{column}: {message}".format(problem) + help)
		_reports[path] = report
	var scene := EditorInterface.get_edited_scene_root()
	if scene:
		scene.propagate_call("update_configuration_warnings")
	var edited := EditorInterface.get_inspector().get_edited_object()
	if edited is WileObject or edited is WileDomain:
		edited.notify_property_list_changed()


func _domain_files(folder: EditorFileSystemDirectory) -> PackedStringArray:
	var paths := PackedStringArray()
	for index in folder.get_file_count():
		if folder.get_file(index).get_extension().to_lower() == "toml":
			paths.append(folder.get_file_path(index))
	for index in folder.get_subdir_count():
		paths.append_array(_domain_files(folder.get_subdir(index)))
	return paths
