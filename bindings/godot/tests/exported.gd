# The autoload of the export that `check` makes, whose files are only the demo's scene and what that depends on.
extends Node


func _ready() -> void:
	await get_tree().create_timer(3).timeout
	var agent: WileAgent = get_tree().current_scene.get_node("Able/WileAgent")
	print("Able's goal is ", agent.get_plan().get("goal"))
	get_tree().quit()
