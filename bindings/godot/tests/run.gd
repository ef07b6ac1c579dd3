# Runs each `test_` function of each suite: godot --headless --script tests/run.gd [-- WORD]
extends SceneTree

const Suite := preload("suite.gd")
# This only turns a hang into a failure.
const PATIENCE_MSEC := 60000

var _deadline := INF


class Catcher:
	extends Logger
	var errors := PackedStringArray()

	func _log_error(
		_function: String,
		file: String,
		line: int,
		code: String,
		why: String,
		_notifies: bool,
		_type: int,
		_traces: Array[ScriptBacktrace]
	) -> void:
		errors.append("%s %s (%s:%d)" % [code, why, file, line])


func _process(_delta: float) -> bool:
	if Time.get_ticks_msec() > _deadline:
		print("a test never ended")
		quit(1)
	return false


func _initialize() -> void:
	var catcher := Catcher.new()
	OS.add_logger(catcher)
	await process_frame
	var failures := 0
	var count := 0
	for file in DirAccess.get_files_at("res://tests/suites"):
		var script: GDScript = load("res://tests/suites/" + file) if file.ends_with(".gd") else null
		failures += int(script != null and not script.can_instantiate())
		for method: Dictionary in script.get_script_method_list() if script else []:
			if method.name.begins_with("test_") and Array(OS.get_cmdline_user_args()).all(method.name.contains):
				var suite: Suite = script.new()
				suite.logged = catcher
				root.add_child(suite)
				_deadline = Time.get_ticks_msec() + PATIENCE_MSEC
				await suite.call(method.name)
				suite.free()
				# Navigation maps forget their regions some frames later.
				await create_timer(0.5).timeout
				print("FAILED " if catcher.errors else "ok ", method.name, "\n  ".join([""] + Array(catcher.errors)))
				failures += int(not catcher.errors.is_empty())
				count += 1
				catcher.errors.clear()
	OS.remove_logger(catcher)
	print("%d of %d failed" % [failures, count])
	quit(int(failures > 0 or count == 0))
