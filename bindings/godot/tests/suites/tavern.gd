extends "../suite.gd"

const PATRONS := {ada = [2, 6, 80, 50, 12], bram = [0, 4, 75, 0, 0], cora = [12, 3, 42, 75, 6], dov = [8, 1, 20, 50, 0]}
const FURNITURE := {
	kitchen = ["food_server", Vector2(3, 10), {price = 4}],
	pie_cart = ["food_server", Vector2(-4, 2), {price = 2}],
	bar = ["drink_server", Vector2(9, 10), {price = 2}],
	sink = ["chore", Vector2(0, 10), {wage = 5}],
	snug = ["booth", Vector2(11, 7), {}],
	long_table = ["table", Vector2(6, 5), {}],
	fire = ["hearth", Vector2(7, 0), {}],
}


# As the other bindings' taverns do.
class Patron:
	extends WileAction

	func _tick(_delta: float) -> Status:
		var is_done := elapsed >= 4.0
		if step.destination != null:
			body.position += (step.target_position - body.position).clampf(-0.25, 0.25)
			var way: Vector2 = (step.target_position - body.position).abs()
			is_done = way.x + way.y <= step.within
		return Status.SUCCESS if is_done else Status.RUNNING


func aisles(path: WileQuestion) -> float:
	var way: Vector2 = (path.to - path.from).abs()
	return way.x + way.y


func test_the_tavern_gives_the_same_events_as_in_rust() -> void:
	start(WileDomain.open(shared_file("examples/tavern/domain.toml")))
	wile.set_path_finder(aisles, WileRuntime.Timing.EACH_TIME)
	for patron: String in PATRONS:
		var it: Array = PATRONS[patron]
		var action := Patron.new()
		action.actions = "*"
		put(WileAgent.new(), patron, Vector2(it[0], it[1]), {hunger = it[2], thirst = it[3], coins = it[4]}).add_child(
			action
		)
	for thing: String in FURNITURE:
		object(FURNITURE[thing][0], thing, FURNITURE[thing][1], FURNITURE[thing][2])
	wile.update(0.0)
	play(120)

	var wanted := FileAccess.get_file_as_string(shared_file("bindings/tavern.log")).split("\n", false)
	same(events.size(), wanted.size())
	for index in mini(events.size(), wanted.size()):
		var it := events[index]
		var target: String = it.target.body.name if it.target else ""
		var text := it.text if it.kind == "message" else ""
		var fields := [it.time, it.agent.body.name, it.kind, it.goal, it.action, target, it.outcome, text, it.score]
		same("%.2f|%s|%s|%s|%s|%s|%s|%s|%.2f" % fields, wanted[index])
