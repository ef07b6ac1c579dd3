# A guard's eyes and voice. What he does about things is in guard.toml.
extends CharacterBody2D

const SIGHT := 190.0
const HALF_ANGLE := 0.6
const RAYS := 16

var _sees_him := false
var _words := ""
var _words_left := 0.0

@onready var agent: WileAgent = $WileAgent


func _physics_process(delta: float) -> void:
	if not agent.has_joined():
		return
	var thief: Node2D = agent.runtime.get_fact("thief").body
	var way := thief.global_position - global_position
	var is_in_cone := way.length() < SIGHT and absf(way.angle_to(transform.x)) < HALF_ANGLE
	_sees_him = is_in_cone and _reach(thief.global_position) == thief.global_position
	agent.set_fact("sees_him", _sees_him)
	if _sees_him:
		agent.runtime.set_fact("last_seen", thief)
	$WileAgent/Walk.speed = 1.6 if agent.runtime.get_fact("last_seen") == null else 3.4
	_words_left -= delta
	queue_redraw()


func _draw() -> void:
	var color := Color.TOMATO if _sees_him else Color.KHAKI
	var last := Vector2.ZERO
	for ray in RAYS + 1:
		var end := to_local(_reach(to_global(Vector2(SIGHT, 0).rotated(HALF_ANGLE * (2.0 * ray / RAYS - 1)))))
		draw_primitive([Vector2.ZERO, last, end], [Color(color, 0.16)], [])
		last = end
	draw_circle(Vector2.ZERO, 11, color)
	draw_set_transform(Vector2.ZERO, -rotation)
	var text := "%s: %s" % [name, _words] if _words_left > 0 else String(name)
	draw_string(ThemeDB.fallback_font, Vector2(-150, -18), text, HORIZONTAL_ALIGNMENT_CENTER, 300, 14)


func _on_message(event: WileEvent) -> void:
	_words = event.text
	_words_left = 3.0


# How far he can see toward a point.
func _reach(to: Vector2) -> Vector2:
	var ray := PhysicsRayQueryParameters2D.create(global_position, to, collision_mask)
	return get_world_2d().direct_space_state.intersect_ray(ray).get("position", to)
