# Routes from Godot's navigation servers. A 2D point is a Vector3 whose z is 0.

# A 3D mesh lies a little above the floor, and a body's origin or a target may be higher still.
const MAX_LIFT := 2.0
# For the rounding of a mesh's edges, as a share of the runtime's unit.
const SLACK := 0.01

# Rises whenever a map changes.
var version := 0
var is_used := true
var unit := 1.0

var _has_regions: Dictionary[RID, bool] = {}


static func lifted(at: Variant) -> Vector3:
	return Vector3(at.x, at.y, 0.0) if at is Vector2 else at


static func flattened(at: Vector3) -> Vector2:
	return Vector2(at.x, at.y)


static func _map_of(body: Node) -> RID:
	if body is Node2D:
		return body.get_world_2d().navigation_map
	return body.get_world_3d().navigation_map if body is Node3D else RID()


# Says whether there is any map to ask.
func look_again() -> bool:
	version += 1
	_has_regions.clear()
	for server: Object in [NavigationServer2D, NavigationServer3D] if is_used else []:
		for map: RID in server.get_maps():
			# A new region is listed some frames before the map has its polygons.
			var origin: Variant = type_convert(null, TYPE_VECTOR2 if server == NavigationServer2D else TYPE_VECTOR3)
			if server.map_get_iteration_id(map) > 0 and server.map_get_closest_point_owner(map, origin).is_valid():
				_has_regions[map] = true
	return not _has_regions.is_empty()


func covers(body: Node) -> bool:
	return _has_regions.has(_map_of(body))


func answer(question: WileQuestion) -> PackedVector3Array:
	var from := lifted(question.from)
	var to := lifted(question.to)
	if question.away_from == null:
		return route(question.agent, from, to, question.within)
	var corners := route(question.agent, from, to, INF)
	var threat := lifted(question.away_from)
	var is_far_enough := corners and corners[-1].distance_to(threat) >= to.distance_to(threat) - SLACK * unit
	return corners if is_far_enough else PackedVector3Array()


# Empty if it cannot end `within` that much of `to`. Godot itself gives the way to the nearest spot that can be reached.
func route(agent: WileAgent, from: Vector3, to: Vector3, within: float) -> PackedVector3Array:
	if not covers(agent.body):
		return [to]
	var corners := _corners(agent, from, to)
	return corners if corners and corners[-1].distance_to(to) <= within + SLACK * unit else PackedVector3Array()


func _corners(agent: WileAgent, from: Vector3, to: Vector3) -> PackedVector3Array:
	var map := _map_of(agent.body)
	var layers := agent.navigation_layers
	if agent.body is Node2D:
		var flat := NavigationServer2D.map_get_path(map, flattened(from), flattened(to), true, layers)
		return Array(flat).map(lifted)
	var corners := NavigationServer3D.map_get_path(map, from, to, true, layers)
	if corners:
		# The body keeps its height above the mesh, and a target just above or below the end counts as reached.
		var lift := clampf(from.y - corners[0].y, -MAX_LIFT * unit, MAX_LIFT * unit)
		var is_at_hand := absf(to.y - corners[-1].y) <= MAX_LIFT * unit
		for index in corners.size():
			corners[index].y += lift
		if is_at_hand and corners[-1].distance_to(to) > 0.0:
			corners.append(Vector3(corners[-1].x, to.y, corners[-1].z))
	return corners
