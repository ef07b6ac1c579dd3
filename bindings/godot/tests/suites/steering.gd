extends "../suite.gd"


class Chop:
	extends WileAction
	var calls := []

	func _enter() -> void:
		calls.append(target.name)

	func _tick(_delta: float) -> Status:
		apply_sizeless(2)
		calls.append(try_finish())
		return Status.RUNNING

	func _exit(outcome: String) -> void:
		calls.append(outcome)


class Faulty:
	extends WileAction

	func _tick(_delta: float) -> Status:
		return body.no_such_method()


func test_an_action_is_entered_ticked_and_left() -> void:
	camp()
	object("tree", "Oak", Vector3(1, 0, 0))
	var chop := Chop.new()
	chop.name = "Chop"
	var ada := agent("logger", "Ada", Vector3.ZERO)
	ada.add_child(chop)
	var tasks := []
	ada.task_started.connect(func(event: WileEvent) -> void: tasks.append(event.task))
	play(2.5)
	same(
		[chop.calls.slice(0, 2), chop.calls.size(), ada.get_fact("wood"), tasks],
		[[&"Oak", true], 3, 2.0, ["yawn", "snore"]]
	)


func test_a_step_fails_if_its_action_is_disabled_freed_or_faulty() -> void:
	camp()
	var all: Array[WileAgent] = []
	for who: String in ["Ada", "Bo", "Cy"]:
		all.append(agent("sloth", who, Vector3.ZERO))
	var faulty := Faulty.new()
	faulty.actions = "nap"
	all[2].add_child(faulty)
	play(0.25)
	expect_error("no_such_method")
	all[0].get_node("Work").process_mode = PROCESS_MODE_DISABLED
	all[1].get_node("Work").free()
	play(0.5)
	same(told("step_ended", "outcome"), ["failed", "failed", "failed"])


func test_sensors_answer_at_once_later_or_after_threads() -> void:
	for way in 3:
		var level := Node.new()
		add_child(level)
		start(WileDomain.open(shared_file("bindings/camp.toml")), level).threads = 2 if way == 2 else 1
		var is_sound := func(_agent: WileAgent, tree: WileObject) -> bool: return tree.body.name == "Far"
		var later := func(it: WileQuestion) -> void: wile.answer(it, is_sound.call(it.agent, it.args[0]))
		wile.set_sensor("is_sound", later if way == 1 else is_sound, (way % 2) as WileRuntime.Timing)
		object("tree", "Near", Vector3(9, 0, 0), {}, level)
		object("tree", "Far", Vector3(-20, 0, 0), {}, level)
		var ada := agent("logger", "Ada", Vector3.ZERO, {}, level)
		play(0.25)
		same(doing(ada), "walk Near" if way else "walk Far")
		play(1)
		same(doing(ada), "walk Far")


func test_a_sensor_that_calls_the_runtime_is_told_so() -> void:
	camp().set_sensor("is_sound", func(_agent: WileAgent, tree: WileObject) -> bool: return not tree.get_fact("height"))
	object("tree", "Oak", Vector3(9, 0, 0))
	agent("logger", "Ada", Vector3.ZERO)
	play(0.25)
	expect_error("may not call the runtime")
	wile.set_sensor("is_sond", Callable())
	expect_error("no sensor `is_sond`")


func test_the_game_steers_and_the_agent_explains() -> void:
	camp().set_why_not(
		func(_a: WileAgent, goal: String, _t: Variant, why: String) -> String: return goal + " is " + why
	)
	var oak := object("tree", "Oak", Vector3(50, 0, 0))
	var elm := object("tree", "Elm", Vector3(-60, 0, 0))
	var ada := agent("logger", "Ada", Vector3.ZERO)
	ada.watched = true
	same([ada.plan().cost, ada.plan("rest").goal], [50.0, "rest"])
	play(0.5)
	ada.retarget(oak, elm)
	play(0.25)
	same([doing(ada), elm.get_claimants()], ["walk Elm", [ada]])
	wile.set_enabled("logger", WileRuntime.Subject.GOAL, "stock", false)
	play(0.25)
	same(["stock is disabled" in ada.get_overlay(), ada.explain().now.goal], [true, "rest"])
	same(ada.why_not().rejected.is_empty(), false)
	ada.force_step("chop", oak)
	play(1.75)
	same(told("handed_back", "outcome"), ["completed"])
	wile.raise("gift", {near = Vector3.ZERO, radius = 9, source = oak})
	ada.paused = true
	events.clear()
	play(3)
	same([ada.get_fact("wood"), events], [1.0, []])

	wile.record_outcome("sloth", WileRuntime.Subject.ACTION, "nap", false)
	var rate := wile.get_success_rate("sloth", WileRuntime.Subject.ACTION, "nap")
	var learned := wile.export_success_rates()
	wile.reset_success_rates()
	same(wile.get_success_rate("sloth", WileRuntime.Subject.ACTION, "nap") > rate, true)
	wile.import_success_rates(learned)
	same(wile.get_success_rate("sloth", WileRuntime.Subject.ACTION, "nap"), rate)


func test_teams_form_and_can_be_started() -> void:
	start(WileDomain.open(shared_file("bindings/porters.toml")))
	var crate := object("crate", "Crate", Vector2(4, 0))
	var ann := agent("", "Ann", Vector2.ZERO)
	var bo := agent("", "Bo", Vector2(6, 0))
	play(0.25)
	same([told("team_formed", "role"), ann.get_team().target], [["porter", "porter"], crate])
	play(8)
	same([crate.get_fact("wanted"), wile.get_teams().size()], [false, 0])
	var team := wile.start_job("carry", crate, {ann: "porter", bo: "porter"})
	play(0.25)
	same([bo.get_team().id, wile.cancel_job(team)], [team, true])


func test_it_stops_with_the_tree_and_with_time_and_waits_for_turns() -> void:
	camp().update_mode = WileRuntime.UpdateMode.PHYSICS
	var ada := agent("sloth", "Ada", Vector3.ZERO)
	for halt: Array in [[get_tree(), "paused", true, false], [Engine, "time_scale", 0.0, 1.0]]:
		halt[0].set(halt[1], halt[2])
		await get_tree().create_timer(0.1, true, false, true).timeout
		same([wile.get_time(), events], [0.0, []])
		halt[0].set(halt[1], halt[3])
	await ada.step_started
	await get_tree().process_frame
	wile.update_mode = WileRuntime.UpdateMode.TURNS
	var before := wile.get_time()
	await get_tree().create_timer(1.5).timeout
	same([wile.get_time(), ada.get_step().task], [before, "yawn"])
	wile.turn()
	same(ada.get_step().task, "snore")


func test_the_debugger_serves_and_a_recording_is_written() -> void:
	camp()
	agent("sloth", "Ada", Vector3.ZERO)
	same(wile.start_recording("user://camp.wile"), true)
	var request := HTTPRequest.new()
	add_child(request)
	request.request(wile.start_debugger())
	wile.show_wall("fence", [Vector3.ZERO, Vector3.ONE])
	play(1)
	var answer: Array = await request.request_completed
	same([answer[1], "main.js" in answer[3].get_string_from_utf8()], [200, true])
	await get_tree().process_frame
	wile.stop_debugger()
	same([wile.stop_recording(), FileAccess.get_size("user://camp.wile") > 200], [true, true])
