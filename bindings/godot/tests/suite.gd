# A test fails if it leaves any error or warning in the log.
extends Node

var logged: Logger
var wile: WileRuntime
var events: Array[WileEvent] = []


func same(found: Variant, wanted: Variant) -> void:
	if var_to_str(found) != var_to_str(wanted) if typeof(found) != typeof(wanted) else found != wanted:
		logged.errors.append("line %d: %s is not %s" % [get_stack()[1].line, found, wanted])


func expect_error(words: String) -> void:
	var index: int = Array(logged.errors).find_custom(func(it: String) -> bool: return words in it)
	if index < 0:
		logged.errors.append("no error says: " + words)
	else:
		logged.errors.remove_at(index)


func start(domain: WileDomain, parent: Node = self) -> WileRuntime:
	wile = WileRuntime.new()
	wile.update_mode = WileRuntime.UpdateMode.MANUAL
	wile.domain = domain
	wile.happened.connect(events.append)
	parent.add_child(wile)
	return wile


func put(member: WileObject, body_name: String, at: Variant, facts := {}, parent: Node = self) -> WileObject:
	var body: Node = ClassDB.instantiate("Node2D" if at is Vector2 else "Node3D")
	body.name = body_name
	body.position = at
	member.name = "Wile"
	member.facts = facts
	body.add_child(member)
	parent.add_child(body)
	return member


func object(kind: String, body_name: String, at: Variant, facts := {}, parent: Node = self) -> WileObject:
	var member := WileObject.new()
	member.kind = kind
	return put(member, body_name, at, facts, parent)


# It walks a unit a second, and takes a second over all else.
func agent(type: String, body_name: String, at: Variant, facts := {}, parent: Node = self) -> WileAgent:
	var member := WileAgent.new()
	member.agent_type = type
	var walk := WileMove.new()
	walk.name = "Walk"
	walk.speed = 1.0
	member.add_child(walk)
	var work := WileWait.new()
	work.name = "Work"
	work.actions = "*"
	member.add_child(work)
	return put(member, body_name, at, facts, parent)


func play(seconds: float) -> void:
	for _frame in roundi(seconds * 4):
		wile.update(0.25)


func doing(who: WileAgent) -> String:
	var step := who.get_step()
	return "%s %s" % [step.action, str(step.target.body.name) if step.target else ""] if step else ""


func told(kind: String, field: String) -> Array:
	var chosen := events.filter(func(it: WileEvent) -> bool: return it.kind == kind)
	return chosen.map(func(it: WileEvent) -> Variant: return it.get(field))


# Those that the other bindings' tests use too.
func shared_file(path: String) -> String:
	return OS.get_environment("WILE_ROOT").path_join(path)


func camp() -> WileRuntime:
	return start(WileDomain.open(shared_file("bindings/camp.toml")))


func write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
