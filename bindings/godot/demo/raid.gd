# Fetch the ledger, and get back to the gate.
extends Node2D

var _shown := 0

@onready var _wile: WileRuntime = $WileRuntime


func _ready() -> void:
	_wile.set_fact("thief", $Thief)
	for agent in _wile.get_agents():
		agent.watched = true


func _process(_delta: float) -> void:
	var agents := _wile.get_agents()
	$Hud/Overlay.text = agents[_shown % agents.size()].get_overlay()
	if $Ledger.visible and $Thief.position.distance_to($Ledger.position) < 24:
		$Ledger.hide()
		$Hud/Task.text = "Now back to the gate."
	elif not $Ledger.visible and $Thief.position.distance_to($Gate.position) < 40:
		_end("You got away!")


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_focus_next"):
		_shown += 1
	elif event.is_pressed() and event.keycode == KEY_F1:
		_open_debugger()


func _open_debugger() -> void:
	var url := _wile.start_debugger()
	for index: int in $Yard.walls.size():
		var corners: PackedVector2Array = $Yard.outline($Yard.walls[index])
		_wile.show_wall("wall_%d" % index, corners + corners.slice(0, 1))
	OS.shell_open(url)


func _end(words: String) -> void:
	if not get_tree().paused:
		$Hud/Task.text = words
		get_tree().paused = true
		await get_tree().create_timer(2.5).timeout
		get_tree().paused = false
		get_tree().reload_current_scene()
