extends "../suite.gd"


func test_an_imported_domain_has_its_includes() -> void:
	var domain: WileDomain = load("res://demo/squad.toml")
	same(domain.get_files(), PackedStringArray(["res://demo/squad.toml", "res://demo/guard.toml"]))
	same(domain.get_roles("manhunt")[0], {"role": "hunter", "goal": "hunt", "count": 1})
	same([domain.get_fact_declaration("post.stale").max, "patrol" in domain.get_names("goals")], [60.0, true])


func test_a_saved_include_reloads_and_a_broken_one_leaves_the_old_domain() -> void:
	DirAccess.remove_absolute("user://acts.toml")
	write("user://ai/main.toml", "\ufeffinclude = '../acts.toml'\r\n")
	start(WileDomain.open("user://ai/main.toml"))
	var ada := agent("", "Ada", Vector3.ZERO)
	play(0.25)
	expect_error("cannot include")

	write("user://acts.toml", "facts.age = 3\nactions.hum = {}\ngoals.idle.does = 'hum'")
	same([wile.domain.refresh(), wile.domain.refresh()], [true, false])
	ada.set_fact("age", 9)
	play(0.25)
	write("user://acts.toml", "facts.age = 3\nactions.sing = {}\ngoals.idle.does = 'sng'")
	wile.domain.refresh()
	play(0.25)
	expect_error("acts.toml:3:19")
	var problem := wile.domain.get_problems()[0]
	same([problem.file, problem.line, doing(ada)], ["user://acts.toml", 3, "hum "])

	write("user://acts.toml", "facts.age = 3\nactions.sing = {}\ngoals.idle.does = 'sing'")
	wile.update_mode = WileRuntime.UpdateMode.IDLE
	await wile.reloaded
	await ada.step_started
	await get_tree().process_frame
	expect_error("`hum`")
	same([doing(ada), ada.get_fact("age")], ["sing ", 9.0])


func test_a_domain_is_built_from_dictionaries() -> void:
	var facts := {warm = false, mood = {values = ["calm", "cross"]}}
	start(
		WileDomain.build(
			{facts = facts, actions = {light = {effects = "warm = true"}}, goals = {heat = {wants = "warm"}}}
		)
	)
	same(agent("", "Ada", Vector3.ZERO).plan().steps[0].action, "light")
	facts.itself = facts
	same(WileDomain.build(facts), null)
	expect_error("too deeply")
	facts.clear()
	same(WileDomain.build({facts = self}), null)
	expect_error("cannot hold")


func test_the_versions_agree() -> void:
	var plugin := ConfigFile.new()
	plugin.load("res://addons/wile/plugin.cfg")
	same([plugin.get_value("plugin", "version"), WileRuntime.VERSION], [WileCore.get_version(), WileCore.get_version()])
