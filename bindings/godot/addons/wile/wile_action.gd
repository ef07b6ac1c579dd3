@icon("icons/action.svg")
class_name WileAction
extends Node
## Performs an action for the [WileAgent] above it. Extend it, and write [method _tick].
##
## [codeblock]
## extends WileAction
##
## func _enter() -> void:
##     body.get_node("AnimationPlayer").play("eat")
##
## func _tick(_delta: float) -> Status:
##     return Status.SUCCESS if elapsed > 2.0 else Status.RUNNING
## [/codeblock]
## Wile applies the action's effects, and may end a step before it is reported, so stop things in [method _exit].
## A step fails if its node is disabled or freed.

## How a run is going.
enum Status {
	FAILURE,  ## The step fails. A [method _tick] that has a script error gives this too.
	SUCCESS,  ## It worked. The domain decides whether a task or a repeat follows.
	SUCCESS_AND_STOP,  ## The whole run worked; do not repeat.
	SUCCESS_AND_REPEAT,  ## The whole run worked; repeat if the conditions allow.
	RUNNING,  ## It goes on.
}

## The actions that it performs, parted by commas. [code]*[/code] stands for all that have no other node.
## If it is empty, that is the node's name in snake case.
@export var actions := ""

## The agent that it performs for.
var agent: WileAgent
## The agent's body: its [Node2D] or [Node3D].
var body: Node
## The latest word on the step: its action, option, task, targets and, for a move, its destination.
var step: WileEvent
## The body of the step's target. It is [code]null[/code] for a place, and for no target.
var target: Node:
	get:
		return step.target.body if step and is_instance_valid(step.target) else null
## The seconds since this run or task began.
var elapsed := 0.0
## Whether a run or task has begun, and has been neither reported nor ended.
var is_running := false

var _has_ticked := false


## A step begins, or a repeat of it, or one of its tasks.
func _enter() -> void:
	pass


## Called in each update until it gives other than [constant RUNNING]. An action that waits for a signal can leave
## this out, and call [method finish].
func _tick(_delta: float) -> Status:
	return Status.RUNNING


## The target is now another, or a move's target has moved.
func _retarget() -> void:
	pass


## The step is over. See [member WileEvent.outcome].
func _exit(_outcome: String) -> void:
	pass


## Says how the run or task ended. Only the first report counts.
func finish(status := Status.SUCCESS) -> void:
	if status != Status.RUNNING and _take_report():
		agent._core().finish(step, status)


## Like [method finish], but says at once whether a success counts. It does not if another agent has taken what the
## step requires, so hand out an item only on [code]true[/code].
func try_finish(status := Status.SUCCESS) -> bool:
	return status != Status.RUNNING and _take_report() and agent._core().try_finish(step, status)


## Ends the step without its effects. A move counts as having arrived.
func end_early() -> void:
	if _take_report():
		agent._core().end_early(step)


## Whether no task follows this one.
func is_last_task() -> bool:
	return is_running and agent._core().is_last_task(step)


## Says what share is done, from 0 to 1, so that a rival plan must beat only the rest.
func set_progress(share: float) -> bool:
	return is_running and agent._core().set_progress(step, share)


## Protects the rest of this step, or lifts its protection.
func set_interruptible(interruptible: bool) -> bool:
	return is_running and agent._core().set_interruptible(step, interruptible)


## Moves the facts of the action's [code]increases[/code] and [code]decreases[/code] by this much, now.
func apply_sizeless(amount: float) -> bool:
	return is_running and agent._core().apply_sizeless(step, amount)


## Adds your own words to the step's explanation, such as why it is about to fail.
func set_note(text: String) -> bool:
	return is_running and agent._core().set_note(step, text)


## Shows a move's corners on the debugger's map.
func show_route(corners: Variant) -> bool:
	return is_running and agent._core().set_route(step, corners)


# Static, as in the editor an action is a placeholder with no methods.
static func _names_of(action: Node) -> PackedStringArray:
	var names: String = action.actions if action.actions else String(action.name).to_snake_case()
	return names.replace(" ", "").split(",", false)


func _take_report() -> bool:
	var was_running := is_running
	is_running = false
	return was_running


func _begin(performer: WileAgent, begun: WileEvent) -> void:
	agent = performer
	body = performer.body
	step = begun
	is_running = true
	_has_ticked = false
	elapsed = 0.0
	_enter()


func _turn(turned: WileEvent) -> void:
	step = turned
	_retarget()


func _advance(delta: float) -> void:
	if is_running:
		elapsed += delta if _has_ticked else 0.0
		_has_ticked = true
		finish(_tick(delta))


func _end(outcome: String) -> void:
	is_running = false
	_exit(outcome)
