extends CharacterBody2D

@warning_ignore("unused_signal")
signal caught

const EARSHOT := 230.0

var _since_step := 0.0


func _physics_process(delta: float) -> void:
	var is_running := Input.is_key_pressed(KEY_SHIFT)
	velocity = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * (170 if is_running else 80)
	move_and_slide()
	_since_step += delta
	if is_running and velocity and _since_step > 0.8:
		_since_step = 0.0
		$WileObject.runtime.raise("footstep", {near = global_position, radius = EARSHOT})
	queue_redraw()


func _draw() -> void:
	draw_circle(Vector2.ZERO, 10, Color.SKY_BLUE)
	if _since_step < 0.4:
		draw_circle(Vector2.ZERO, EARSHOT * _since_step / 0.4, Color(Color.SKY_BLUE, 0.3), false)
