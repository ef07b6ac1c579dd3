@tool
@icon("icons/runtime.svg")
class_name WileRuntime
extends Node
## Runs a [WileDomain] for the [WileAgent] and [WileObject] nodes around it.
##
## It stops with the scene tree, and while [member Engine.time_scale] is 0. In a game that the editor has started,
## it reloads the domain when one of its files is saved. A call that fails reports why, changes nothing, and gives
## [code]false[/code], [code]null[/code] or nothing.

## Any agent's event, after that agent's own signal.
signal happened(event: WileEvent)
## It has changed to another version of the domain. [param dropped] says what the world could not keep.
signal reloaded(dropped: PackedStringArray)

## When it thinks, and when actions are ticked.
enum UpdateMode {
	PHYSICS,  ## In each physics frame.
	IDLE,  ## In each drawn frame.
	TURNS,  ## It thinks only in [method turn] and [method turn_for]. Actions are ticked in each physics frame.
	MANUAL,  ## Only in [method update].
}
## When a question is answered.
enum Timing {
	AT_ONCE,  ## By what the callable returns. Agents keep a path until [method map_changed].
	LATER,  ## The callable gets a [WileQuestion] after the tick, for [method answer] in that frame or any later one.
	EACH_TIME,  ## Like [constant AT_ONCE], but a path is not kept, so the game need not say when its map changes.
}
## What a name is of, where it could be either.
enum Subject { ACTION, GOAL }

## The add-on's version, which its native library must have too.
const VERSION := "0.2.0"

const Roster := preload("internal/roster.gd")
const Navigation := preload("internal/navigation.gd")
const EditorLink := preload("internal/editor_link.gd")
const REFRESH_MSEC := 500

## Facts, actions and goals: a [code].toml[/code] file. If one has mistakes, the one before it goes on.
@export var domain: WileDomain:
	set(value):
		if domain:
			domain.changed.disconnect(_note_domain)
		domain = value
		if domain:
			domain.changed.connect(_note_domain)
		_note_domain()
## How many of Godot's units make one length of the domain's, such as 32 pixels to a metre in 2D. Set it before play.
@export_range(0.001, 256.0, 0.001, "or_greater") var unit := 1.0:
	set(value):
		if _native.set_unit(value):
			unit = value
			_navigation.unit = value
## When it thinks, and when actions are ticked.
@export var update_mode := UpdateMode.PHYSICS
## Asks the navigation server for paths, wherever the world has a navigation region. Otherwise moves are straight.
@export var use_navigation := true:
	set(value):
		use_navigation = value
		_navigation.is_used = value
		_is_map_stale = true
## What the domain's [code]random[/code] follows from.
@export var random_seed := 0:
	set(value):
		random_seed = value
		_native.set_seed(value)

@export_group("Work")
## The units of work for each update, or 0 for no limit. Choose it by [method get_work_done].
@export_range(0, 100000, 1, "or_greater") var budget := 0:
	set(value):
		budget = value
		_native.set_budget(value)
## The units of work after which one decision stops.
@export_range(1, 20000000) var work_limit := 250000:
	set(value):
		work_limit = value
		_native.set_work_limit(value)
## With more than one, every sensor and path is answered after the tick, as scripts must run on the main thread.
@export_range(1, 64) var threads := 1

var _native := WileCore.new()
var _roster := Roster.new()
var _navigation := Navigation.new()
var _has_domain := false
var _is_domain_stale := false
var _is_map_stale := true
var _sensors: Dictionary[String, Array] = {}
var _own_paths := []
# The agents that may have a step, by instance id.
var _busy := {}
var _next_refresh := 0
var _is_debugging := false
var _debugger_speed := 1.0
var _own_time_scale := 1.0


## Thinks, sends the signals, and ticks each running action. Call it yourself only with [constant MANUAL].
func update(delta: float) -> void:
	if _debugger_speed > 0.0 and _prepare() and _native.tick(delta, threads):
		_deliver()
		_perform(delta)
	_follow_debugger()


## A turn for all agents at once. It counts as one second.
func turn() -> void:
	if _prepare() and _native.turn():
		_deliver()


## A turn for one agent, in no time. Once its action has reported, call [method advance] with 0.
func turn_for(agent: Node) -> void:
	if _prepare() and _native.turn_for(agent):
		_deliver()


## Lets time pass and reports take effect, while no agent plans or starts a step.
func advance(seconds: float) -> void:
	if _prepare() and _native.advance(seconds):
		_deliver()


## The seconds that it has run for.
func get_time() -> float:
	return _native.time()


## The units of work that the latest update took.
func get_work_done() -> int:
	return _native.work_done()


## The agents that are in its world.
func get_agents() -> Array[WileAgent]:
	var agents: Array[WileAgent] = []
	agents.assign(_joined().filter(func(member: WileObject) -> bool: return member is WileAgent))
	return agents


## The objects in its world that are not agents.
func get_objects() -> Array[WileObject]:
	return _joined().filter(func(member: WileObject) -> bool: return member is not WileAgent)


## The agent or object that explanations call by this name, or [code]null[/code].
func find(wile_name: String) -> WileObject:
	return _core().find(wile_name)


## A shared fact. See [method WileObject.get_fact].
func get_fact(fact: String) -> Variant:
	return _core().get_fact(null, fact)


## Sets a shared fact.
func set_fact(fact: String, value: Variant) -> bool:
	return _core().set_fact(null, fact, value)


## One entry of a shared fact that has [code]per[/code].
func get_entry(fact: String, item: Node) -> float:
	return _core().get_entry(null, fact, item)


## Sets one entry of a shared fact.
func set_entry(fact: String, item: Node, amount: float) -> bool:
	return _core().set_entry(null, fact, item, amount)


## The entries of a shared fact that are not 0, by each item's [WileObject].
func get_entries(fact: String) -> Dictionary:
	return _core().entries(null, fact)


## How much each [WileAgent] has booked of a shared fact, or of one of its entries.
func get_bookings(fact: String, item: Node = null) -> Dictionary:
	return _core().bookings(null, fact, item)


## A derived fact that reads no agent's own.
func get_derived_fact(fact: String) -> Variant:
	return _core().derived(null, fact)


## Tests text such as [code]Ada.hunger > 50[/code], as for a console.
func holds(condition: String) -> bool:
	return _core().holds(condition)


## What makes a condition false, in words. It is empty if the condition holds.
func why_false(condition: String) -> String:
	return _core().why_false(condition)


## Carries out text such as [code]Ada.tool = hoe[/code].
func apply(effect: String) -> bool:
	return _core().apply(effect)


## Sends one of the domain's events to all agents. [param details] may have a [code]source[/code] node, a place
## [code]at[/code], and either one agent [code]to[/code], or a point [code]near[/code] with a [code]radius[/code].
func raise(event: String, details := {}) -> bool:
	return _core().raise(event, details)


## Answers a sensor with [code]func(agent, arg1, ...)[/code], whose arguments are [WileObject] nodes or vectors.
## [code]null[/code] is the sensor's default. Unless it is [constant LATER], it may not call this runtime.
func set_sensor(sensor: String, answerer: Callable, timing := Timing.AT_ONCE) -> void:
	_sensors[sensor] = [answerer, timing]
	_native.set_sensor(sensor, answerer, timing)
	if _has_domain and not _is_domain_stale:
		_check_sensor(sensor)


## Finds paths with [code]func(question: WileQuestion)[/code], in place of the navigation server. The answer is the
## route's corners, or the length of the whole way, or [code]null[/code] for no way. Pass [param has_portals] if a
## path can be shorter than the straight line. An empty [Callable] undoes it.
func set_path_finder(finder: Callable, timing := Timing.AT_ONCE, has_portals := false) -> void:
	_own_paths = [finder, timing, has_portals] if finder.is_valid() else []
	_is_map_stale = true


## Answers a question that was put [constant LATER]. One that is no longer wanted is passed over.
func answer(question: WileQuestion, value: Variant) -> bool:
	return _core().answer(question, value)


## Says that earlier paths may no longer hold. A change to a navigation map says so itself.
func map_changed() -> void:
	_is_map_stale = true


## Adds the words of [code]func(agent, action_or_goal, target, reason)[/code] to each rejection in an explanation.
func set_why_not(words: Callable) -> void:
	_native.set_why_not(words)


## Turns an action or a goal on or off for all agents of a type, present and future.
func set_enabled(agent_type: String, subject: Subject, subject_name: String, enabled: bool) -> bool:
	return _core().set_enabled(agent_type, subject == Subject.GOAL, subject_name, enabled)


## Starts a job with [param roles], which has a role's name for each agent. It gives the team's number, or 0.
func start_job(job: String, target: Node, roles: Dictionary) -> int:
	return _core().start_job(job, target, roles)


## Ends a team.
func cancel_job(team: int) -> bool:
	return _core().cancel_job(team)


## Each team's [code]id[/code], [code]job[/code], [code]target[/code] and [code]members[/code]. A member has its
## [code]agent[/code], [code]role[/code], [code]bid[/code] and [code]is_done[/code].
func get_teams() -> Array[Dictionary]:
	return _core().teams()


## What a type has learned of how often an action or a goal succeeds, from 0 to 1.
func get_success_rate(agent_type: String, subject: Subject, subject_name: String) -> float:
	return _core().success_rate(agent_type, subject == Subject.GOAL, subject_name)


## Adds to what a type has learned.
func record_outcome(agent_type: String, subject: Subject, subject_name: String, succeeded: bool) -> bool:
	return _core().record_outcome(agent_type, subject == Subject.GOAL, subject_name, succeeded)


## Wipes what one type has learned, or all.
func reset_success_rates(agent_type := "") -> bool:
	return _core().reset_success_rates(agent_type)


## What has been learned, as JSON text to carry to the next play.
func export_success_rates() -> String:
	return _core().export_success_rates()


## Takes that text in, and gives the records for which the domain has no place.
func import_success_rates(json: String) -> Variant:
	return _core().import_success_rates(json)


## All that it holds, with plans in mid-step. Each node is known by its [member WileObject.wile_name], or else its path.
func save_state() -> PackedByteArray:
	var core := _core()
	var keys := {}
	for id: int in _roster.members:
		keys[id] = Roster.save_key(_roster.members[id])
	return core.save(keys)


## Goes back to a save. Put the bodies where they were, and add any missing nodes, before the next update. That
## removes what no node has taken, with a warning. A node that the save lacks starts afresh.
func load_state(bytes: PackedByteArray) -> bool:
	var core := _core()
	if not _has_domain:
		push_error("Wile: a save cannot be loaded until there is a domain with no mistakes")
		return false
	var dropped: Variant = core.load(bytes)
	if dropped != null:
		_roster.is_restoring = true
		_roster.send_all_back()
		_warn_of("loaded", dropped)
	return dropped != null


## A hash of the world and of every plan, to tell whether two machines are still in step.
func get_state_hash() -> int:
	return _core().state_hash()


## Removes an agent from the world, and gives it as bytes for [method put_agent] of any runtime.
func take_agent(agent: WileAgent) -> PackedByteArray:
	var bytes := _core().take_agent(agent)
	if bytes:
		agent._state = Roster.State.TAKEN
		_roster.members.erase(agent.get_instance_id())
		_deliver()
	return bytes


## Makes a node the agent that [method take_agent] gave. The node must have been taken, or not be in the tree yet.
func put_agent(agent: WileAgent, bytes: PackedByteArray) -> bool:
	var core := _core()
	if agent._state in [Roster.State.JOINED, Roster.State.SHELVED]:
		push_error("Wile: %s is an agent already" % agent)
		return false
	var dropped: Variant = core.put_agent(agent, agent.body, bytes)
	if dropped != null:
		agent.runtime = self
		agent._state = Roster.State.JOINED
		_roster.members[agent.get_instance_id()] = agent
		agent._take_up(true)
		_warn_of("put an agent", dropped)
	return dropped != null


## Serves the debugger's page on a loopback port, or with 0 on a free one, and gives its address. The page pauses and
## paces the game through [member Engine.time_scale].
func start_debugger(port := 0) -> String:
	var is_on_disk := not _is_debugging and domain and domain.source_path and OS.has_feature("editor")
	var url := _core().start_debugger(port, ProjectSettings.globalize_path(domain.source_path) if is_on_disk else "")
	_is_debugging = not url.is_empty()
	return url


## Stops serving the page.
func stop_debugger() -> void:
	_native.stop_debugger()
	_follow_debugger()
	_is_debugging = false


## Records every update from now on, for [code]wile debug[/code] and [code]wile why[/code].
func start_recording(path: String) -> bool:
	return _core().start_recording(ProjectSettings.globalize_path(path))


## Ends the recording. It gives [code]false[/code] if a write failed.
func stop_recording() -> bool:
	return _native.stop_recording()


## Draws a wall through these points on the map of the running debugger and recording. No points remove it.
func show_wall(wall_name: String, points: Variant) -> bool:
	return _native.set_wall(wall_name, points)


# Not `_ready` and the like, which a script that extends this would replace.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(Roster.GROUP)
		NOTIFICATION_READY when not Engine.is_editor_hint():
			set_process(true)
			set_physics_process(true)
			for server: Object in [NavigationServer2D, NavigationServer3D]:
				if not server.map_changed.is_connected(_note_map):
					server.map_changed.connect(_note_map)
			EditorLink.start(get_tree())
		NOTIFICATION_PROCESS when update_mode == UpdateMode.IDLE and not Engine.is_editor_hint():
			_run_frame(get_process_delta_time())
		NOTIFICATION_PHYSICS_PROCESS when update_mode != UpdateMode.IDLE and not Engine.is_editor_hint():
			_run_frame(get_physics_process_delta_time())
		NOTIFICATION_PREDELETE:
			_roster.send_all_back()
			if _debugger_speed != 1.0:
				Engine.time_scale = _own_time_scale


func _get_configuration_warnings() -> PackedStringArray:
	if not domain:
		return ["Give it a domain: a .toml file."]
	return domain.get_problems().map(func(it: Dictionary) -> String: return "{file}:{line}: {message}".format(it))


func _run_frame(delta: float) -> void:
	if domain and OS.has_feature("editor") and Time.get_ticks_msec() >= _next_refresh:
		_next_refresh = Time.get_ticks_msec() + REFRESH_MSEC
		domain.refresh()
	if update_mode == UpdateMode.MANUAL:
		return
	if update_mode != UpdateMode.TURNS and delta > 0.0:
		update(delta)
		return
	if delta > 0.0:
		_perform(delta)
	_follow_debugger()


# The core, once it has caught up with the domain and the tree.
func _core() -> WileCore:
	if _is_domain_stale and not _native.is_busy():
		_is_domain_stale = false
		_adopt_domain()
	if _has_domain:
		_roster.admit(_native)
	return _native


func _prepare() -> bool:
	_core()
	if _roster.is_restoring:
		_roster.is_restoring = false
		for missing in _native.remove_untaken():
			push_warning("Wile: the save has `%s`, which no node has taken, so it is removed" % missing)
	if _is_map_stale:
		_is_map_stale = false
		var usual := [_navigation.answer if _navigation.look_again() else Callable(), Timing.AT_ONCE, false]
		_native.set_path_finder.callv(_own_paths if _own_paths else usual)
	return _has_domain


func _note_map(_map: RID) -> void:
	_is_map_stale = true


func _note_domain() -> void:
	_is_domain_stale = domain != null
	if Engine.is_editor_hint():
		update_configuration_warnings()


func _adopt_domain() -> void:
	if WileCore.get_version() != VERSION:
		push_error(
			"Wile: the add-on is %s, but its library is %s; install it again" % [VERSION, WileCore.get_version()]
		)
	elif not domain.is_valid():
		push_error("Wile: the domain has mistakes:\n%s" % domain.get_report())
	else:
		var dropped := _native.reload(domain)
		var is_first := not _has_domain
		_has_domain = true
		_roster.retry_refused()
		_warn_of("reloaded", dropped)
		for sensor: String in _sensors:
			_check_sensor(sensor)
		if not is_first:
			reloaded.emit(dropped)


func _check_sensor(sensor: String) -> void:
	if domain and domain.is_valid() and sensor not in domain.get_names("sensors"):
		push_error("Wile: the domain has no sensor `%s`" % sensor)


func _warn_of(deed: String, dropped: PackedStringArray) -> void:
	for loss in dropped:
		push_warning("Wile: %s, and %s" % [deed, loss])


func _joined() -> Array[WileObject]:
	_core()
	var all: Array[WileObject] = []
	all.assign(_roster.members.values().filter(func(it: WileObject) -> bool: return it._state == Roster.State.JOINED))
	return all


func _deliver() -> void:
	for event: WileEvent in _native.take_events():
		if is_instance_valid(event.agent):
			event.agent._receive(event)
		happened.emit(event)
	for question: WileQuestion in _native.take_questions():
		var asked: Array = _sensors.get(question.sensor, _own_paths if _own_paths else [_navigation.answer, 0])
		if not is_instance_valid(question.agent):
			continue
		if asked[1] == Timing.LATER:
			asked[0].call(question)
		else:
			_native.answer(
				question, asked[0].callv([question.agent] + question.args if question.sensor else [question])
			)


func _perform(delta: float) -> void:
	for id: int in _busy.keys():
		var agent: Variant = _busy[id]
		if is_instance_valid(agent) and agent._step and agent.runtime == self:
			agent._perform(delta)
		else:
			_busy.erase(id)


func _follow_debugger() -> void:
	var speed := _native.update_debugger() if _is_debugging else 1.0
	if speed != _debugger_speed:
		if _debugger_speed == 1.0:
			_own_time_scale = Engine.time_scale
		_debugger_speed = speed
		Engine.time_scale = _own_time_scale * speed
