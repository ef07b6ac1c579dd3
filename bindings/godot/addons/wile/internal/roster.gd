# Keeps one runtime's agents and objects in step with their nodes. It knows them by instance id, as any may be freed.
@tool

enum State { OUT, REFUSED, JOINED, SHELVED, TAKEN }

const GROUP := &"wile_runtimes"

# The members, of any runtime, that have entered or left the tree, or been enabled or disabled.
static var unsettled: Dictionary[int, bool] = {}

var members: Dictionary[int, WileObject] = {}
var departed := PackedInt64Array()
# A load may have brought something for a member that is not in the world.
var is_restoring := false

var _waiting: Dictionary[int, bool] = {}
var _is_admitting := false


# That with which it shares the deepest ancestor.
static func nearest_runtime(member: Node) -> WileRuntime:
	if not member.is_inside_tree():
		return null
	var runtimes := member.get_tree().get_nodes_in_group(GROUP)
	var last := member.get_tree().edited_scene_root
	var scope := member
	while scope and runtimes:
		for runtime: WileRuntime in runtimes:
			if scope == runtime or scope.is_ancestor_of(runtime):
				return runtime
		scope = null if scope == last else scope.get_parent()
	return null


static func route() -> void:
	for id: int in unsettled.keys():
		var member: WileObject = instance_from_id(id)
		if not is_instance_valid(member.runtime):
			member.runtime = nearest_runtime(member)
		if member.runtime:
			member.runtime._roster.members[id] = member
			member.runtime._roster._waiting[id] = true
		if member.runtime or not member.is_inside_tree():
			unsettled.erase(id)


# It must be the same in every release.
static func save_key(member: WileObject) -> int:
	if member.wile_name or member.is_inside_tree():
		member._save_key = member.wile_name if member.wile_name else String(member.get_path())
	return member._save_key.sha256_buffer().decode_s64(0)


static func _is_active(member: Node) -> bool:
	var node := member
	while node and node.process_mode == Node.PROCESS_MODE_INHERIT:
		node = node.get_parent()
	return member.is_inside_tree() and not (node and node.process_mode == Node.PROCESS_MODE_DISABLED)


func admit(core: WileCore) -> void:
	if not (unsettled or _waiting or departed) or _is_admitting or core.is_busy():
		return
	_is_admitting = true
	route()
	for id in departed:
		core.remove(id)
		members.erase(id)
		_waiting.erase(id)
	departed.clear()
	var newcomers := _settle(core)
	_is_admitting = false
	# The game's code comes last, as it may add more.
	for id: int in newcomers:
		var member: WileObject = instance_from_id(id)
		if member and member._state == State.JOINED:
			member._take_up(newcomers[id] != State.OUT)
			if newcomers[id] == State.OUT:
				member.joined.emit()


func retry_refused() -> void:
	for id: int in members:
		_waiting[id] = true


# For when the world that they were in is gone.
func send_all_back() -> void:
	for id: int in members.keys():
		var member: WileObject = instance_from_id(id)
		if member:
			member._state = State.OUT
			unsettled[id] = true
			member._stop("cancelled")


# Gives the state in which each that has joined was before. One that a load brought counts as shelved.
func _settle(core: WileCore) -> Dictionary[int, State]:
	var newcomers: Dictionary[int, State] = {}
	var leaving := PackedInt64Array()
	for id: int in _waiting:
		var member := members[id]
		var is_active := _is_active(member)
		var key := save_key(member)
		var is_new := member._state in [State.OUT, State.REFUSED]
		if is_new and is_restoring and core.restore(member, member.body, key, member is WileAgent):
			member._writes.clear()
			member._written.clear()
			member._state = State.JOINED
			newcomers[id] = State.SHELVED
		elif is_active and (is_new or member._state == State.SHELVED):
			var problem := _add(core, member) if is_new else core.unshelve(member, member.body)
			if problem:
				push_error("Wile: %s cannot join: %s" % [member.get_path(), problem])
				member._state = State.REFUSED if is_new else State.SHELVED
			else:
				member._state = State.JOINED
				newcomers[id] = State.OUT if is_new else State.SHELVED
		if not is_active and member._state == State.JOINED:
			member._state = State.SHELVED
			leaving.append(id)
	_waiting.clear()
	# Last, as what an entry or a fact names may have joined later.
	_give_entries(core, newcomers)
	for id: int in newcomers:
		if members[id]._state == State.JOINED:
			_give_facts(core, members[id], newcomers[id] == State.OUT)
	core.shelve(leaving)
	return newcomers


func _add(core: WileCore, member: WileObject) -> String:
	var def := {kind = member.kind, name = member.wile_name, facts = {}}
	if member.body and not member.body.name.begins_with("@"):
		def.name_if_free = member.body.name
	if member is WileAgent:
		def.type = member._agent_type()
	for fact: String in member.facts:
		if member.facts[fact] is not NodePath:
			def.facts[fact] = member.facts[fact]
	return core.add(member, member.body, def)


# A recipe without one of its needs would make something of nothing. One that is refused may be another's item.
func _give_entries(core: WileCore, newcomers: Dictionary[int, State]) -> void:
	var has_refused := true
	while has_refused:
		has_refused = false
		for id: int in newcomers.keys():
			var member := members[id]
			var give := func(entry: WileEntry) -> bool:
				return (
					not entry or core.set_entry(member, entry.fact, member.get_node_or_null(entry.item), entry.amount)
				)
			if newcomers[id] == State.OUT and not member.entries.all(give):
				push_error("Wile: %s cannot join without all its entries" % member.get_path())
				core.remove(id)
				member._state = State.REFUSED
				newcomers.erase(id)
				has_refused = true


func _give_facts(core: WileCore, member: WileObject, is_new: bool) -> void:
	for fact: String in member.facts if is_new else {}:
		if member.facts[fact] is NodePath and member.facts[fact]:
			core.set_fact(member, fact, member.get_node(member.facts[fact]))
	for fact: String in member._written:
		core.set_fact(member, fact, member._written[fact])
	member._written.clear()
	for write in member._writes:
		write.call()
	member._writes.clear()
