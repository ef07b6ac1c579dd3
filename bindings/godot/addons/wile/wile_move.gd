@icon("icons/action.svg")
class_name WileMove
extends WileAction
## Performs a move: it walks the agent's body along the navigation map, or straight where there is none.
##
## A [CharacterBody2D] or [CharacterBody3D] slides, and the latter falls. Any other body is put in place.

const Navigation := preload("internal/navigation.gd")

## In the domain's lengths a second: see [member WileRuntime.unit].
@export_range(0.0, 20.0, 0.01, "or_greater") var speed := 3.0
## Turns the body the way that it walks: its +X in 2D, and its -Z in 3D.
@export var turns := false
## The step fails once the body has hardly moved for this long.
@export_range(0.0, 20.0, 0.01, "or_greater", "suffix:s") var patience := 2.0

var _route := PackedVector3Array()
var _next := 0
var _goal := Vector3.ZERO
var _map_version := 0
var _stuck_for := 0.0


func _enter() -> void:
	_stuck_for = 0.0
	_find_route()


func _retarget() -> void:
	# A far target may move a good way before the route does.
	if _heading().distance_to(_goal) > 0.1 * _position().distance_to(_goal):
		_find_route()


func _tick(delta: float) -> Status:
	if _map_version != agent.runtime._navigation.version:
		_find_route()
	if _route.is_empty():
		set_note("there is no way")
		return Status.FAILURE
	var from := _position()
	var stride := speed * agent.runtime.unit * delta
	var to := _walk(from, stride)
	_go(from, to, delta)
	if _next == _route.size():
		if _heading().is_equal_approx(_goal):
			return Status.SUCCESS
		_find_route()
	_stuck_for = _stuck_for + delta if _position().distance_to(from) < 0.1 * stride else 0.0
	if _stuck_for > patience:
		set_note("it is stuck")
		return Status.FAILURE
	return Status.RUNNING


func _exit(_outcome: String) -> void:
	if body is CharacterBody2D or body is CharacterBody3D:
		body.velocity *= 0.0


func _position() -> Vector3:
	return Navigation.lifted(body.global_position)


# Among walls the destination may lie inside one, and Wile ends the move once the target is in range.
func _heading() -> Vector3:
	var is_open_ground := not agent.runtime._navigation.covers(body)
	return Navigation.lifted(step.destination if is_open_ground or step.beyond > 0.0 else step.target_position)


func _find_route() -> void:
	_goal = _heading()
	_map_version = agent.runtime._navigation.version
	_route = agent.runtime._navigation.route(agent, _position(), _goal, 0.0 if step.beyond > 0.0 else step.within)
	_next = 0
	if _route:
		show_route(_route)


func _walk(at: Vector3, stride: float) -> Vector3:
	while _next < _route.size():
		var corner := _route[_next]
		if body is CharacterBody3D:
			corner.y = at.y
		if at.distance_to(corner) > stride:
			return at.move_toward(corner, stride)
		stride -= at.distance_to(corner)
		at = corner
		_next += 1
	return at


func _go(from: Vector3, to: Vector3, delta: float) -> void:
	var way := to - from
	if body is CharacterBody2D and delta > 0.0:
		body.velocity = Navigation.flattened(way) / delta
		body.move_and_slide()
	elif body is CharacterBody3D and delta > 0.0:
		body.velocity = way / delta + Vector3(0.0, body.velocity.y + body.get_gravity().y * delta, 0.0)
		body.move_and_slide()
	elif body is Node2D:
		body.global_position = Navigation.flattened(to)
	else:
		body.global_position = to
	if turns and body is Node2D and way:
		body.global_rotation = Navigation.flattened(way).angle()
	elif turns and body is Node3D and (way.x or way.z):
		body.global_rotation.y = atan2(-way.x, -way.z)
