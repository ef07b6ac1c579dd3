extends "../suite.gd"

const WELLS := """
	facts.water = 0
	kinds.well = {}
	actions.walk = { moves = true, cost = "distance" }
	actions.fill = { target = "well", within = 1, effects = "water = 1" }
	goals.drink.wants = "water >= 1"
"""
# A U of three cells, whose arms are 2 apart and 20 long, and an island.
const CORNERS: Array[Vector2] = [
	Vector2(-4, -2),
	Vector2(1, -2),
	Vector2(1, 20),
	Vector2(-4, 24),
	Vector2(3, 20),
	Vector2(8, 24),
	Vector2(8, -2),
	Vector2(3, -2),
]
const CELLS := [[0, 1, 2, 3], [3, 2, 4, 5], [4, 7, 6, 5]]


func settle() -> void:
	await get_tree().create_timer(0.5).timeout


func test_paths_in_2d_come_from_the_navigation_map_in_pixels() -> void:
	start(WileDomain.parse(WELLS)).unit = 32.0
	var region := NavigationRegion2D.new()
	region.navigation_polygon = NavigationPolygon.new()
	region.navigation_polygon.vertices = CORNERS.map(func(it: Vector2) -> Vector2: return it * 32)
	for cell: Array in CELLS:
		region.navigation_polygon.add_polygon(cell)
	add_child(region)
	object("well", "Across", Vector2(4, 0) * 32)
	object("well", "Offshore", Vector2(0, -5) * 32)
	var along := object("well", "Along", Vector2(0, 12) * 32)
	var ada := agent("", "Ada", Vector2.ZERO)
	await settle()
	play(0.25)
	same([doing(ada), ada.get_step().within, roundi(ada.get_plan().cost)], ["walk Along", 32.0, 12])

	along.body.free()
	play(15)
	same([doing(ada), ada.body.position.y > 12 * 32], ["walk Across", true])
	region.free()
	await settle()
	play(20)
	same([ada.get_fact("water"), told("step_ended", "outcome").has("failed")], [1.0, false])


func test_a_character_in_3d_walks_round_and_falls() -> void:
	start(WileDomain.parse(WELLS)).update_mode = WileRuntime.UpdateMode.PHYSICS
	var region := NavigationRegion3D.new()
	region.navigation_mesh = NavigationMesh.new()
	region.navigation_mesh.vertices = CORNERS.map(func(it: Vector2) -> Vector3: return Vector3(it.x, 0.5, it.y))
	for cell: Array in CELLS:
		region.navigation_mesh.add_polygon(cell)
	add_child(region)
	var ground := StaticBody3D.new()
	var body := CharacterBody3D.new()
	for pair: Array in [[ground, WorldBoundaryShape3D.new()], [body, SphereShape3D.new()]]:
		var shape := CollisionShape3D.new()
		shape.shape = pair[1]
		pair[0].add_child(shape)
		add_child(pair[0])
	body.position.y = 1.5
	await settle()
	var ada := agent("", "Ada", Vector3.ZERO)
	ada.reparent(body)
	ada.get_node("Walk").speed = 10.0
	object("well", "Across", Vector3(4, 0, 0))
	var farthest := 0.0
	for _frame in 400:
		await get_tree().physics_frame
		farthest = maxf(farthest, body.position.z)
	same([ada.get_fact("water"), farthest > 19.5, snappedf(body.position.y, 0.1)], [1.0, true, 0.5])
	same(told("plan_ended", "outcome"), ["completed"])


func test_a_game_can_answer_paths_frames_later() -> void:
	var open: Array[WileQuestion] = []
	start(WileDomain.parse(WELLS)).set_path_finder(open.append, WileRuntime.Timing.LATER)
	object("well", "Near", Vector2(9, 0))
	object("well", "Far", Vector2(-20, 0))
	var ada := agent("", "Ada", Vector2.ZERO)
	play(1)
	same([doing(ada), open[0].to], ["walk Near", Vector2(9, 0)])
	wile.answer(open[0], null)
	play(0.5)
	same(doing(ada), "walk Far")


func test_the_demo_s_squad_hunts_the_thief_and_catches_him() -> void:
	var raid: Node = load("res://demo/raid.tscn").instantiate()
	var thief: Node2D = raid.get_node("Thief")
	thief.position = Vector2(-500, -500)
	thief.caught.disconnect(raid._end)
	var catches := []
	thief.caught.connect(catches.append.bind(true))
	raid.get_node("WileRuntime").happened.connect(events.append)
	add_child(raid)
	await get_tree().create_timer(20).timeout
	same([told("step_ended", "outcome").has("failed"), told("plan_ended", "outcome").size() > 6], [false, true])
	var able: Node2D = raid.get_node("Able")
	able.agent.runtime.set_fact("last_seen", Vector2(700, 230))
	await get_tree().create_timer(20).timeout
	same([told("team_formed", "role"), told("team_ended", "outcome")[0]], [["hunter", "blocker"], "completed"])
	thief.position = able.position + able.transform.x * 25
	await get_tree().create_timer(5).timeout
	same(catches.is_empty(), false)
