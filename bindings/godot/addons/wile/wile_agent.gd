@tool
@icon("icons/agent.svg")
class_name WileAgent
extends WileObject
## Makes its parent an NPC. The [WileAction] nodes under it perform its steps.
##
## It acts on a call such as [method abort] in the runtime's next update.

# Each is emitted by its event's kind.
@warning_ignore_start("unused_signal")
## It has a new plan.
signal plan_started(event: WileEvent)
## Its plan is over. The event has the outcome and the reason.
signal plan_ended(event: WileEvent)
## A step begins.
signal step_started(event: WileEvent)
## The step is performed once more.
signal step_repeated(event: WileEvent)
## The step's next task begins.
signal task_started(event: WileEvent)
## The step's target is now another, or a move's target has moved.
signal step_retargeted(event: WileEvent)
## The step is over. There is one for each [signal step_started].
signal step_ended(event: WileEvent)
## The plan works without a step.
signal step_skipped(event: WileEvent)
## It says something. The words are the event's text.
signal message(event: WileEvent)
## A search has reached the work limit with no plan.
signal gave_up(event: WileEvent)
## A goal or step that the game forced is over, and it chooses for itself again.
signal handed_back(event: WileEvent)
## It has a role in a team.
signal team_formed(event: WileEvent)
## Its part in a team is over.
signal team_ended(event: WileEvent)

## Its type. Leave it empty if the domain has only one. Changing it in play cancels the plan and keeps the facts.
@export var agent_type := "":
	set(value):
		if _state != Roster.State.JOINED or _core().set_type(self, value):
			agent_type = value
			_reconsider()
## Keeps its rejections and earlier plans for [method explain]. That slows its thinking, so watch only a few.
@export var watched := false:
	set(value):
		watched = value
		if _state == Roster.State.JOINED:
			_core().watch(self, value)
## The navigation layers on which it finds its paths.
@export_flags_3d_navigation var navigation_layers := 1

## Freezes its plan, its claims and its action. Its motives still drift, and events still reach it.
var paused := false:
	set(value):
		paused = value
		if _state == Roster.State.JOINED:
			_core().set_paused(self, value)

var _step: WileEvent
var _performer: WileAction


## What it believes of an object, in a fact that is [code]personal[/code].
func get_personal_fact(object: Node, fact: String) -> Variant:
	return _core().get_personal(self, object, fact)


## Changes only this agent's view of an object.
func set_personal_fact(object: Node, fact: String, value: Variant) -> bool:
	return _core().set_personal(self, object, fact, value)


## What a derived fact is for it now.
func get_derived_fact(fact: String) -> Variant:
	return _core().derived(self, fact)


## The step that it is performing, or [code]null[/code].
func get_step() -> WileEvent:
	return _core().current_step(self)


## Its plan, or an empty dictionary. It has [code]goal[/code], [code]target[/code], [code]cost[/code],
## [code]optimal[/code] and more, and [code]steps[/code], each with its [code]action[/code], [code]target[/code]
## and [code]status[/code].
func get_plan() -> Dictionary:
	return _core().current_plan(self)


## The plan that it would choose now, among all goals or for one. Its [code]status[/code] is [code]"found"[/code],
## or else it has nothing more.
func plan(goal := "") -> Dictionary:
	return _core().plan(self, goal)


## What it is doing, why nothing else, and what it did before, as text. Unless it is [member watched], just the first.
func get_overlay() -> String:
	return _core().overlay(self)


## The same as data, with the fields of the command line's JSON.
func explain() -> Variant:
	return _core().explain(self)


## Why a fresh decision passes over each alternative, as data. It is far slower than planning.
func why_not(goal := "") -> Variant:
	return _core().why_not(self, goal)


## Checks the plan, and looks for a better one.
func rethink() -> bool:
	return _core().rethink(self)


## Sets the seconds between its routine rethinks, as a level of detail. 0 goes back to its type's.
func set_rethink_every(seconds: float) -> bool:
	return _core().set_rethink_every(self, seconds)


## Drops the plan, even in a protected step.
func abort() -> bool:
	return _core().abort(self)


## Turns the rest of the plan from one object to another.
func retarget(from: Node, to: Node) -> bool:
	return _core().retarget(self, from, to)


## Pursues a goal whatever its conditions and rank, until [signal handed_back].
func force_goal(goal: String, target: Node = null) -> bool:
	return _core().force_goal(self, goal, target)


## Performs one action on the spot, whatever its conditions, until [signal handed_back].
func force_step(action: String, target: Node = null, option := "", further_targets := {}) -> bool:
	return _core().force_step(self, action, target, option, further_targets)


## Cancels a goal or step that was forced.
func hand_back() -> bool:
	return _core().hand_back(self)


## Turns an action or a goal on or off for it.
func set_enabled(subject: WileRuntime.Subject, subject_name: String, enabled: bool) -> bool:
	return _core().set_enabled(self, subject == WileRuntime.Subject.GOAL, subject_name, enabled)


## Bars an action or a goal for some seconds. 0 lifts a cooldown, or the wait after a failure.
func set_cooldown(subject: WileRuntime.Subject, subject_name: String, seconds: float) -> bool:
	return _core().set_cooldown(self, subject == WileRuntime.Subject.GOAL, subject_name, seconds)


## Holds an object until [method release]. It gives [code]false[/code] if the object is full.
func claim(object: Node) -> bool:
	return _core().claim(self, object)


## Lets an object go.
func release(object: Node) -> bool:
	return _core().release(self, object)


## Its team, as in [method WileRuntime.get_teams], or an empty dictionary.
func get_team() -> Dictionary:
	return _core().team_of(self)


func _get_configuration_warnings() -> PackedStringArray:
	var domain := _domain()
	if not domain or not domain.is_valid():
		return super()
	var types := domain.get_names("types")
	if agent_type not in types and (agent_type or types.size() > 1):
		return ["Its type must be one of: %s." % ", ".join(types)]
	var warnings := super()
	for child in get_children():
		if child is WileAction:
			for action in WileAction._names_of(child):
				if action != "*" and action not in domain.get_names("actions"):
					warnings.append("%s performs `%s`, which is no action of the domain." % [child.name, action])
	return warnings


func _agent_type() -> Variant:
	return agent_type


func _take_up(is_restored: bool) -> void:
	var core := _core()
	core.watch(self, watched)
	if is_restored:
		agent_type = core.type_of(self)
		paused = core.is_paused(self)
		var step := core.current_step(self)
		if step:
			_begin(step)
	elif paused:
		core.set_paused(self, true)


func _receive(event: WileEvent) -> void:
	match event.kind:
		"step_started", "step_repeated", "task_started":
			_begin(event)
		"step_retargeted":
			_step = event
			if is_instance_valid(_performer):
				_performer._turn(event)
		"step_ended":
			_stop(event.outcome)
	emit_signal(event.kind, event)


func _begin(step: WileEvent) -> void:
	# After a load, the event of a step that it has taken up may still come.
	if _step and step.kind == "step_started":
		_stop("cancelled")
	if not _step:
		_performer = _performer_of(step.action)
	_step = step
	runtime._busy[get_instance_id()] = self
	if is_instance_valid(_performer):
		_performer._begin(self, step)


func _stop(outcome: String) -> void:
	var performer: Variant = _performer
	_step = null
	_performer = null
	if is_instance_valid(performer):
		performer._end(outcome)


func _perform(delta: float) -> void:
	if not _step or paused or _state != Roster.State.JOINED or not can_process():
		return
	if is_instance_valid(_performer) and _performer.get_parent() == self and _performer.can_process():
		_performer._advance(delta)
	else:
		_core().set_note(_step, "no enabled WileAction performs it")
		_core().finish(_step, WileAction.Status.FAILURE)


func _performer_of(action: String) -> WileAction:
	var is_known := false
	for wanted: String in [action, "*"]:
		for child in get_children():
			if child is WileAction and wanted in WileAction._names_of(child):
				is_known = true
				if child.process_mode != PROCESS_MODE_DISABLED:
					return child
	if not is_known:
		push_error("Wile: %s has no WileAction for `%s`, so the step fails" % [get_path(), action])
	return null
