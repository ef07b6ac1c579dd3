extends WileAction

@export var seconds := 2.5


func _tick(delta: float) -> Status:
	body.rotation += 1.6 * cos(TAU * elapsed / seconds) * delta
	set_progress(minf(elapsed / seconds, 1.0))
	return Status.SUCCESS if elapsed > seconds else Status.RUNNING
