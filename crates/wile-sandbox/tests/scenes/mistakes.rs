use wile_sandbox::Scene;

use crate::support::DUEL;

/// Checks that the one mistake starts at the `§` in `marked`, which follows the duel.
#[track_caller]
fn assert_mistake(marked: &str, words: &str) {
    let text = format!("{DUEL}{marked}");
    let before = text.split_once('§').unwrap().0;
    let place = (before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap().chars().count() + 1);
    let error = Scene::parse(&text.replace('§', "")).expect_err(marked);
    let [problem] = error.problems() else { panic!("expected one mistake: {error:?}") };
    assert_eq!((problem.line, problem.column), place, "{error:?}");
    assert!(format!("{} {:?}", problem.message, problem.help).contains(words), "{error:?}");
}

#[test]
fn mistakes_in_the_cast() {
    assert_mistake("agents.a.§position = [1, 2]", "did you mean `at`?");
    assert_mistake("agents.a.at = §[1,5, 2,5]", "not a comma");
    assert_mistake("agents.a.speed = §-1", "negative");
    assert_mistake("agents.a.facts.§amo = 1", "did you mean `ammo`?");
    assert_mistake("agents.a.facts.ammo = §'1,5'", "write `1.5`");
    assert_mistake("agents.a.facts.foe = §'guard'", "kind `enemy`");
    assert_mistake("agents.§raider = {}", "already");
    assert_mistake("objects.a = §{}", "`kind` is missing");
    assert_mistake("shared.§ammo = 1", "not shared");
    assert_mistake("seed = §1.5", "whole number");
}

#[test]
fn huge_casts_are_refused_before_they_are_made() {
    assert_mistake("agents.a.count = §1e9", "from 0 to 200000");
    assert_mistake("agents.a.count = 60000\nagents.§b.count = 60000", "at most 100000 agents");
    assert_mistake("objects.§a = { kind = 'enemy', count = 200000 }", "200000 agents and objects");
    let events: String = (0..100).map(|n| format!("events.e{n} = {{}}\n")).collect();
    assert_mistake(&(events + "agents.§a.count = 99999"), "each event counts");
    let facts: String = (0..200).map(|n| format!("facts.f{n} = 0\n")).collect();
    let error = Scene::parse(&(facts + "agents.a.count = 99999")).unwrap_err();
    assert!(error.problems()[0].message.contains("facts in all"));
}

#[test]
fn mistakes_in_scripts_and_stand_ins() {
    assert_mistake("script = [§{ raise = 'shot' }]", "`time` is missing");
    assert_mistake("script = [{ time = 1, set = '§ammo = 1' }]", "`guard.ammo`");
    assert_mistake("script = [{ time = 1, move.§raidr = [0, 0] }]", "did you mean `raider`?");
    assert_mistake("stand_ins.§Shoot = {}", "did you mean `shoot`?");
    assert_mistake("stand_ins.shoot.success = §80", "from 0 to 1");
}

#[test]
fn mistakes_in_walls_answers_and_additions() {
    assert_mistake("walls.a = §[1, 2]", "two or more points");
    assert_mistake("walls.a = [[0, 0], §[1, 2, 3]]", "no top or bottom");
    assert_mistake("walls.§raider = [[0, 0], [1, 2]]", "both a wall and");
    assert_mistake("walls.gate = [[0, 0], [1, 2]]\nscript = [{ time = 1, remove = §'gat' }]", "did you mean `gate`?");
    assert_mistake(&format!("walls.§a = {:?}", (0..5001).map(|x| [x, x % 2]).collect::<Vec<_>>()), "5000 points");
    assert_mistake("sensors.sees.default = true\nanswers.§see = false", "did you mean `sees`?");
    assert_mistake("sensors.sees.default = true\nanswers.sees = '§3 + 1'", "true or false");
    assert_mistake("actions.peek.when = '§in_sight(self, foe)'", "answers");
    assert_mistake("script = [{ time = 1, every = §2, add.agents.b = {} }]", "only once");
    assert_mistake("script = [{ time = 1, add.agents.§guard = {} }]", "already");
    assert_mistake("script = [{ time = 1, raise = { event = 'shot', radius = §2 } }]", "`at` or a `source`");
}

#[test]
fn an_expectation_cannot_pass_by_a_slip() {
    assert_mistake("expect = [§{ agent = 'guard' }]", "expects nothing");
    assert_mistake("expect = [{ §step = [] }]", "did you mean `steps`?");
    assert_mistake("expect = [{ seconds = §5, cost = 6 }]", "`seconds`");
    assert_mistake("expect = [{ ask = §'flee', finally = 'alarm' }]", "`ask`");
    assert_mistake("expect = [{ never.action = §'shot' }]", "did you mean `shoot`?");
    assert_mistake("expect = [{ never.event = §'step_start' }]", "did you mean `step_started`?");
    assert_mistake("expect = [{ never = §{ after = 2, before = 1 } }]", "earlier");
    assert_mistake("expect = [{ set.weapon = §'calm', cost = 6 }]", "one of bow, gun");
    assert_mistake("expect = [{ set.§alrm = true, cost = 6 }]", "did you mean `alarm`?");
}

#[test]
fn a_broken_member_or_fact_is_one_mistake() {
    let uses = "\nscript = [{ time = 1, set = 'orc_1.dead = true', remove = 'orc_2' }]";
    assert_mistake(&format!("objects.orc = {{ kind = §'enmy', count = 2 }}{uses}"), "did you mean `enemy`?");
    assert_mistake(&format!("objects.orc = {{ kind = 'enemy', count = §'two' }}{uses}"), "a number");
    assert_mistake("facts.rank = §'low'\nagents.a.facts.rank = 'high'", "cannot tell the type");
}

#[test]
fn a_domains_mistakes_and_a_scenes_come_in_one_run() {
    let text = "facts.rank = 'low'
        graph.a.first = 'a'
        actions.act.cost = -1
        objects.rock.kind = 'stone'
        agents.guard.facts.ammo = 1
        stand_ins.acts = {}
        expect = [{ agent = 'gaurd', steps = 'acct' }]";
    let lines: Vec<_> = Scene::parse(text).unwrap_err().problems().iter().map(|problem| problem.line).collect();
    assert_eq!(lines, [1, 2, 3, 4, 5, 6, 7, 7]);
}

#[test]
fn no_field_takes_a_date_or_a_nested_list() {
    let tables = [
        ("agents.a = { type = 'default', § }", "at speed facts kind count spread facts.ammo"),
        ("objects.a = { kind = 'enemy', § }", "at facts count spread"),
        ("stand_ins.load = { § }", "seconds success effects"),
        ("script = [{ time = 1, § }]", "set move remove raise move.raider add add.agents add.walls add.walls.a"),
        (
            "expect = [{ cost = 6, finally = 'alarm', § }]",
            "agent ask set raise status goal target score steps seconds happens never",
        ),
        ("expect = [{ never = { § } }]", "event agent action goal task option target outcome reason text after before"),
        ("§", "seed script expect stand_ins shared shared.alarm agents.a objects.a walls walls.a answers"),
    ];
    for (table, fields) in tables {
        for (field, wrong) in fields.split(' ').flat_map(|field| [(field, "1979-05-27"), (field, "[[1]]")]) {
            let line = table.replace('§', &format!("{field} = {wrong}"));
            let error = Scene::parse(&format!("{DUEL}{line}")).expect_err(&line);
            assert!(error.problems().iter().all(|problem| problem.line == DUEL.lines().count() + 1), "{error:?}");
        }
    }
}
