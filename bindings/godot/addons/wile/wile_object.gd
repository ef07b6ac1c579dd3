@tool
@icon("icons/object.svg")
class_name WileObject
extends Node
## Makes its parent, a [Node2D] or a [Node3D], something that agents can target.
##
## It joins the nearest [WileRuntime] before that runtime's next update. While it is disabled or out of the tree
## it is out of the world, and keeps its facts. A call that takes an object also takes its [member body].
## A call that fails reports why, and gives [code]false[/code], [code]null[/code] or nothing.

## It has joined, and has its starting facts. This is not emitted when it comes back, or when a load brings it.
@warning_ignore("unused_signal")
signal joined

const Roster := preload("internal/roster.gd")
const FactProperties := preload("internal/fact_properties.gd")

## Its kind. An agent needs one only to be the target of others, and has its type's if this is empty.
@export var kind := "":
	set(value):
		kind = value
		_reconsider()
## A name that no other has, for expressions and saves. If it is empty, explanations use the body's name.
@export var wile_name := ""
## The node whose position it has. If it is empty, that is the parent.
@export var body: Node:
	get:
		return body if is_instance_valid(body) or Engine.is_editor_hint() else get_parent()
## The runtime that it joins. If it is empty, that is the nearest in the tree, from when it has joined.
@export var runtime: WileRuntime
## Only for the inspector's lists, in a scene that has no [WileRuntime].
@export var editor_domain: WileDomain:
	set(value):
		editor_domain = value
		_reconsider()
## What its facts that have [code]per[/code] start with. It joins with all of these, or not at all.
@export var entries: Array[WileEntry] = []
## Starting values by name, as set under Facts in the inspector. An object is a [NodePath].
@export_storage var facts := {}

var _state := Roster.State.OUT
@warning_ignore("unused_private_class_variable")
var _save_key := ""
# What was set while it was not in the world.
var _writes: Array[Callable] = []
var _written := {}


## Whether it is in a runtime's world now.
func has_joined() -> bool:
	Roster.route()
	if is_instance_valid(runtime):
		runtime._core()
	return _state == Roster.State.JOINED


## A [bool], a [float], the name of an enum's value, a [WileObject], a vector for a place, or [code]null[/code].
func get_fact(fact: String) -> Variant:
	return _written[fact] if _written.has(fact) else _core().get_fact(self, fact)


## Sets a fact. It may be called at any time, even before this is in the tree. A place may be given as a node.
func set_fact(fact: String, value: Variant) -> bool:
	if _state == Roster.State.JOINED:
		return _core().set_fact(self, fact, value)
	_written[fact] = value
	_reconsider()
	return true


## How much it has of one item, in a fact that has [code]per[/code].
func get_entry(fact: String, item: Node) -> float:
	return _core().get_entry(self, fact, item)


## Sets how much it has of one item. It may be called at any time.
func set_entry(fact: String, item: Node, amount: float) -> bool:
	if _state == Roster.State.JOINED:
		return _core().set_entry(self, fact, item, amount)
	_writes.append(set_entry.bind(fact, item, amount))
	return true


## The entries that are not 0, by each item's [WileObject].
func get_entries(fact: String) -> Dictionary:
	return _core().entries(self, fact)


## How much each [WileAgent] has booked of a fact that [code]reserves[/code], or of one of its entries.
func get_bookings(fact: String, item: Node = null) -> Dictionary:
	return _core().bookings(self, fact, item)


## The agents that hold it.
func get_claimants() -> Array:
	return _core().claimants(self)


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		if what == NOTIFICATION_READY:
			_reconsider()
	elif what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE, NOTIFICATION_ENABLED, NOTIFICATION_DISABLED]:
		Roster.unsettled[get_instance_id()] = true
	elif what == NOTIFICATION_PREDELETE:
		Roster.unsettled.erase(get_instance_id())
		if is_instance_valid(runtime):
			runtime._roster.departed.append(get_instance_id())


func _get_property_list() -> Array[Dictionary]:
	return FactProperties.list(self)


func _get(property: StringName) -> Variant:
	return FactProperties.read(self, property) if property.begins_with(FactProperties.PREFIX) else null


func _set(property: StringName, value: Variant) -> bool:
	return property.begins_with(FactProperties.PREFIX) and FactProperties.write(self, property, value)


func _property_can_revert(property: StringName) -> bool:
	return property.begins_with(FactProperties.PREFIX) and Engine.is_editor_hint()


func _property_get_revert(property: StringName) -> Variant:
	return FactProperties.starting_value(self, property)


func _validate_property(property: Dictionary) -> void:
	var section: String = {"kind": "kinds", "agent_type": "types"}.get(property.name, "")
	if section and _domain():
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(_domain().get_names(section))


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	var domain := _domain()
	if not kind and _agent_type() == null:
		warnings.append("An object needs a kind.")
	elif domain and domain.is_valid():
		if kind and kind not in domain.get_names("kinds"):
			warnings.append("The domain has no kind `%s`." % kind)
		var declared := FactProperties.declared(self)
		for fact: String in facts.keys().filter(func(it: String) -> bool: return it not in declared):
			warnings.append("It starts with `%s`, which it does not have. Revert that under Facts." % fact)
	return warnings


# Null for an object.
func _agent_type() -> Variant:
	return null


func _domain() -> WileDomain:
	var host := runtime if is_instance_valid(runtime) else Roster.nearest_runtime(self)
	return host.domain if host and host.domain else editor_domain


# With no runtime, an empty core says that this has not joined.
func _core() -> WileCore:
	if not is_instance_valid(runtime):
		Roster.route()
	return runtime._core() if is_instance_valid(runtime) else WileCore.new()


func _reconsider() -> void:
	if Engine.is_editor_hint():
		notify_property_list_changed()
		update_configuration_warnings()
	elif _state == Roster.State.REFUSED:
		Roster.unsettled[get_instance_id()] = true


func _take_up(_is_restored: bool) -> void:
	pass


func _stop(_outcome: String) -> void:
	pass
