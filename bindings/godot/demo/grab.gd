extends WileAction


func _enter() -> void:
	target.caught.emit()
	finish()
