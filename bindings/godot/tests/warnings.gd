# Compiles every script with each warning that is on as an error.
extends SceneTree


func _initialize() -> void:
	for setting in ProjectSettings.get_property_list():
		var level: Variant = ProjectSettings.get_setting(setting.name)
		if setting.name.begins_with("debug/gdscript/warnings/") and level is int and level == 1:
			ProjectSettings.set_setting(setting.name, 2)
	await ProjectSettings.settings_changed
	quit(int(not _compiles("res://")))


func _compiles(folder: String) -> bool:
	var is_sound := true
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd") and file != "warnings.gd":
			var script: GDScript = load(folder.path_join(file))
			is_sound = script.reload(true) == OK and is_sound
	for inner in DirAccess.get_directories_at(folder):
		is_sound = _compiles(folder.path_join(inner)) and is_sound
	return is_sound
