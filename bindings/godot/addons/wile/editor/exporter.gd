# Godot does not know that a domain needs its includes, so this adds them to each export.
@tool
extends EditorExportPlugin

var _added := PackedStringArray()


func _get_name() -> String:
	return "Wile"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_added.clear()


func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
	if type != "WileDomain":
		return
	var domain: WileDomain = load(path)
	domain.refresh()
	for include in domain.get_files().slice(1):
		if include not in _added and FileAccess.file_exists(include):
			_added.append(include)
			add_file(include, FileAccess.get_file_as_bytes(include), false)
