# A file with mistakes is imported too, so that scenes which use it still open.
@tool
extends EditorImportPlugin


func _get_importer_name() -> String:
	return "wile.domain"


func _get_visible_name() -> String:
	return "Wile domain"


func _get_recognized_extensions() -> PackedStringArray:
	return ["toml"]


func _get_save_extension() -> String:
	return "res"


func _get_resource_type() -> String:
	return "WileDomain"


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return []


func _can_import_threaded() -> bool:
	return false


func _import(source: String, to: String, _options: Dictionary, _variants: Array[String], _made: Array[String]) -> Error:
	return ResourceSaver.save(WileDomain.open(source), "%s.%s" % [to, _get_save_extension()])
