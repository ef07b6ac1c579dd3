# Shows a member's facts as properties: starting values in the editor, and live ones in a running game.
@tool

const PREFIX := "facts/"


static func declared(member: WileObject) -> Dictionary:
	var domain := member._domain()
	var type: Variant = member._agent_type()
	return domain.get_facts_of(type != null, type if type else "", member.kind) if domain else {}


static func list(member: WileObject) -> Array[Dictionary]:
	var properties: Array[Dictionary] = []
	var all := declared(member)
	for fact: String in all:
		var usage := PROPERTY_USAGE_EDITOR as int
		# A place has a check box, which is clear for `none`.
		if all[fact].type == "place":
			usage |= PROPERTY_USAGE_CHECKABLE | (PROPERTY_USAGE_CHECKED if read(member, fact) != null else 0)
		properties.append(_property(member, all[fact]).merged({name = PREFIX + fact, usage = usage}))
	# Those that the domain has lost are shown too, so that they can be reverted.
	for fact: String in member.facts:
		if fact not in all:
			properties.append({name = PREFIX + fact, type = typeof(member.facts[fact]), usage = PROPERTY_USAGE_EDITOR})
	return properties


static func read(member: WileObject, property: String) -> Variant:
	var fact := property.trim_prefix(PREFIX)
	if member._state == member.Roster.State.JOINED:
		var value: Variant = member.get_fact(fact)
		if value is Node:
			return member.get_path_to(value)
		return value if value != null else _blank(declared(member).get(fact, {}))
	return member.facts[fact] if fact in member.facts else starting_value(member, property)


static func write(member: WileObject, property: String, value: Variant) -> bool:
	var fact := property.trim_prefix(PREFIX)
	if member._state == member.Roster.State.JOINED:
		return member.set_fact(fact, member.get_node_or_null(value) if value is NodePath else value)
	# Instances of a scene share the dictionary that it stores.
	member.facts = member.facts.duplicate()
	var was_none := read(member, property) == null
	var usual: Variant = starting_value(member, property)
	if typeof(value) == typeof(usual) and value == usual:
		member.facts.erase(fact)
	else:
		member.facts[fact] = value
	if was_none or value == null:
		member.notify_property_list_changed()
	member.update_configuration_warnings()
	return true


static func starting_value(member: WileObject, property: String) -> Variant:
	var declaration: Dictionary = declared(member).get(property.trim_prefix(PREFIX), {})
	return declaration.default if declaration.get("default") != null else _blank(declaration)


# What stands for `none`.
static func _blank(declaration: Dictionary) -> Variant:
	if declaration.get("type") == "object":
		return NodePath()
	return null


static func _property(member: WileObject, declaration: Dictionary) -> Dictionary:
	match declaration.type:
		"bool":
			return {type = TYPE_BOOL}
		"enum":
			return {type = TYPE_STRING, hint = PROPERTY_HINT_ENUM, hint_string = ",".join(declaration["values"])}
		"object":
			return {type = TYPE_NODE_PATH}
		"place":
			var body := member.body if member.body else member.get_parent()
			return {type = TYPE_VECTOR2 if body is Node2D else TYPE_VECTOR3}
	if is_inf(declaration.min) or is_inf(declaration.max):
		return {type = TYPE_FLOAT}
	var limits := "%f,%f,0.001" % [declaration.min, declaration.max]
	return {type = TYPE_FLOAT, hint = PROPERTY_HINT_RANGE, hint_string = limits}
