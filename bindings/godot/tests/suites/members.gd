extends "../suite.gd"


func test_facts_can_be_set_before_a_node_is_in_the_tree() -> void:
	var ada := WileAgent.new()
	ada.agent_type = "logger"
	ada.set_fact("tool", "axe")
	put(ada, "Ada", Vector3.ZERO, {wood = 1, home = ^"../../Oak"})
	var oak := object("tree", "Oak", Vector3(5, 0, 0))
	camp()
	same([ada.get_fact("wood"), ada.get_fact("tool"), ada.get_fact("home")], [1.0, "axe", oak])
	ada.set_personal_fact(oak.body, "liked", true)
	same([ada.get_personal_fact(oak, "liked"), oak.get_fact("liked")], [true, false])
	ada.set("facts/wood", 4)
	same([ada.get("facts/wood"), wile.holds("Ada.wood == 4"), wile.find("Oak")], [4.0, true, oak])


func test_mistakes_are_told_and_change_nothing() -> void:
	camp()
	var ada := agent("logger", "Ada", Vector3.ZERO)
	var odd := object("rock", "Odd", Vector3.ZERO)
	same([ada.has_joined(), odd.has_joined()], [true, false])
	expect_error("Odd/Wile cannot join: unknown kind `rock`")
	for attempt: Array in [
		["wod", 1, "`wood`"], ["wood", "axe", "`wood`"], ["wood", NAN, "NaN"], ["home", odd, "no agent"]
	]:
		same(ada.set_fact(attempt[0], attempt[1]), false)
		expect_error(attempt[2])
	same(wile.raise("gift", {radios = 3}), false)
	expect_error("`radios`")
	same(wile.load_state([1, 2, 3]), false)
	expect_error("save")
	odd.kind = "tree"
	same([odd.has_joined(), ada.get_fact("wood")], [true, 0.0])


func test_one_that_is_disabled_or_out_of_the_tree_frees_its_claims_and_keeps_its_facts() -> void:
	camp()
	object("tree", "Oak", Vector3(50, 0, 0))
	var ada := agent("logger", "Ada", Vector3.ZERO, {wood = 1})
	var bo := agent("logger", "Bo", Vector3.ZERO)
	play(0.5)
	same([doing(ada), doing(bo)], ["walk Oak", "nap "])
	ada.body.process_mode = PROCESS_MODE_DISABLED
	play(1)
	same([doing(bo), ada.get_node("Walk").is_running], ["walk Oak", false])
	ada.body.process_mode = PROCESS_MODE_INHERIT
	remove_child(bo.body)
	play(1)
	same([doing(ada), ada.get_fact("wood")], ["walk Oak", 1.0])
	bo.set_fact("wood", 2)
	add_child(bo.body)
	same([bo.has_joined(), bo.get_fact("wood")], [true, 2.0])


func test_a_new_parent_changes_nothing_and_a_freed_target_ends_the_plan() -> void:
	camp()
	var oak := object("tree", "Oak", Vector3(50, 0, 0))
	var ada := agent("logger", "Ada", Vector3.ZERO)
	play(0.5)
	ada.body.reparent(wile)
	play(0.5)
	same(told("plan_ended", "reason"), [])
	oak.body.free()
	play(0.25)
	same([told("plan_ended", "reason"), doing(ada)], [["target_lost"], "nap "])
	ada.body.free()
	play(0.25)
	same(wile.get_agents().size(), 0)


func test_each_joins_its_nearest_runtime_and_outlives_it() -> void:
	var outer := camp()
	var level := Node.new()
	add_child(level)
	var ada := agent("logger", "Ada", Vector3.ZERO, {}, level)
	var bo := agent("logger", "Bo", Vector3.ZERO)
	var inner := start(outer.domain, level)
	same([inner.get_agents(), outer.get_agents()], [[ada], [bo]])
	inner.free()
	same(outer.get_agents(), [bo, ada])


func test_a_save_is_taken_up_by_a_scene_that_is_made_again() -> void:
	var build := func() -> void:
		camp()
		object("tree", "Oak", Vector3(50, 0, 0))
		agent("logger", "Ada", Vector3.ZERO)
		agent("sloth", "Bo", Vector3.ZERO)
	build.call()
	agent("sloth", "Cy", Vector3.ZERO)
	play(1)
	$Ada/Wile.set_fact("home", $Oak)
	$Bo/Wile.set_fact("wood", 7)
	$Bo.process_mode = PROCESS_MODE_DISABLED
	var bytes := wile.save_state()
	for child in get_children():
		child.free()

	build.call()
	$Bo.process_mode = PROCESS_MODE_DISABLED
	events.clear()
	same(wile.load_state(bytes), true)
	play(1)
	expect_error("the save has `Cy`")
	same([told("plan_started", "goal"), $Ada.position, $Ada/Wile.get_fact("home")], [[], Vector3(1, 0, 0), $Oak/Wile])
	$Bo.process_mode = PROCESS_MODE_INHERIT
	same([$Bo/Wile.get_fact("wood"), wile.get_time()], [7.0, 2.0])


func test_an_agent_moves_to_another_runtime() -> void:
	var first := camp()
	var ada := agent("sloth", "Ada", Vector3.ZERO, {wood = 3})
	play(0.5)
	var second := start(first.domain)
	same(second.put_agent(ada, first.take_agent(ada)), true)
	play(0.5)
	same([first.get_agents(), second.get_agents(), ada.get_fact("wood"), doing(ada)], [[], [ada], 3.0, "nap "])


func test_goods_and_further_targets() -> void:
	start(WileDomain.open(shared_file("bindings/forge.toml")))
	var recipe := object("recipe", "Smelt", Vector3.ZERO)
	for parts: Array in [["needs", ^"../../Ore", 2], ["makes", ^"../../Iron", 1]]:
		var entry := WileEntry.new()
		entry.fact = parts[0]
		entry.item = parts[1]
		entry.amount = parts[2]
		recipe.entries.append(entry)
	var ore := object("item", "Ore", Vector3.ZERO)
	var iron := object("item", "Iron", Vector3.ZERO)
	object("anvil", "Anvil", Vector3(2, 0, 0))
	object("hammer", "Hammer", Vector3.ZERO)
	var smith := agent("", "Smith", Vector3.ZERO, {wanted = ^"../../Iron", post = Vector3(1, 2, 3)})
	wile.set_entry("store", ore, 5)
	play(0.25)
	same(wile.get_bookings("store", ore), {smith: 2.0})
	same(smith.get_plan().steps[-1].further_targets.r, recipe)
	play(8)
	same([smith.get_entries("bag"), wile.get_entry("store", ore)], [{iron: 1.0}, 3.0])
	same([smith.get_derived_fact("spot"), wile.get_derived_fact("is_night")], [Vector3(1, 2, 3), false])

	object("recipe", "Broken", Vector3.ZERO).entries = recipe.entries
	ore.body.free()
	same($Broken/Wile.has_joined(), false)
	expect_error("no agent or object")
	expect_error("without all its entries")


func test_the_keys_in_saves_never_change() -> void:
	var oak := object("tree", "Oak", Vector3.ZERO)
	oak.wile_name = "oak"
	same(oak.Roster.save_key(oak), -3798989419294849057)


func test_bodies_may_share_a_name() -> void:
	camp()
	var first := object("tree", "Oak", Vector3.ZERO)
	var second := object("tree", "Oak", Vector3.ZERO, {}, first.body)
	same([second.has_joined(), wile.find("Oak")], [true, first])


func test_a_duplicate_has_its_own_body() -> void:
	camp()
	same(agent("sloth", "Ada", Vector3.ZERO).has_joined(), true)
	var twin := $Ada.duplicate()
	add_child(twin)
	same([twin.get_node("Wile").body, wile.get_agents().size()], [twin, 2])


func test_the_inspector_tells_no_place_from_the_origin() -> void:
	start(WileDomain.open(shared_file("bindings/forge.toml")))
	var ada := agent("", "Ada", Vector2.ZERO)
	var is_checked := func() -> bool:
		var listed := ada.get_property_list().filter(func(it: Dictionary) -> bool: return it.name == "facts/post")
		return listed[0].usage & PROPERTY_USAGE_CHECKED != 0
	same([is_checked.call(), ada.get("facts/post"), ada.get("facts/wanted")], [false, null, ^""])
	ada.set("facts/post", Vector2.ZERO)
	ada.set("facts/luck", 0.0)
	same([is_checked.call(), ada.facts, ada.get_fact("post")], [true, {"post": Vector2.ZERO}, Vector2.ZERO])
