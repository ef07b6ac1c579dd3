//! Walls, sight, answers to sensors, and what a script adds.

use wile_sandbox::{Sandbox, Scene};

use crate::support::{ends, holds, played};

/// The way round the fence is 2 × √50 long.
const YARD: &str = "facts.drinks = 0
    facts.heard = { place = true }
    kinds.well.facts.depth = 1
    sensors.sees = { args = 'well', default = false }
    events.splash.effects = 'heard = place'
    actions.go = { moves = true, cost = 'distance' }
    actions.drink = { target = 'well', within = 0, effects = 'drinks += target.depth' }
    goals.quench = { wants = 'drinks >= 1' }
    agents.ann = {}
    objects.well = { kind = 'well', at = [10, 0] }
    walls.fence = [[5, -5], [5, 5]]
";

fn yard(more: &str) -> Scene {
    Scene::parse(&format!("{YARD}{more}")).unwrap()
}

fn arrival(more: &str) -> Option<f64> {
    ends(&yard(more), "go", 60.0).into_iter().find_map(|(time, end)| end.starts_with("completed").then_some(time))
}

#[test]
fn a_walk_goes_round_a_wall_and_never_through_it() {
    assert_eq!(arrival(""), Some(14.15));
    let mut sandbox = Sandbox::new(&yard(""));
    let ann = sandbox.runtime().find("ann").unwrap();
    for _ in 0..300 {
        sandbox.tick();
        let [x, y, _] = sandbox.runtime().position(ann).unwrap();
        assert!((x - 5.0).abs() > 1.0 || y.abs() > 3.9, "at {x}, {y}");
    }
}

#[test]
fn no_route_slips_through_where_one_wall_ends_on_another() {
    let pen = "walls.pen = [[0, -9], [0, 9], [-9, 0], [0, -9]]\nwalls.spur = [[-3, -3], [0, 0]]";
    assert_eq!(Scene::parse(pen).unwrap().game().route([-2.0, 2.0, 0.0], [5.0, -4.0, 0.0]), None);
}

#[test]
fn a_script_opens_and_closes_a_way() {
    assert_eq!(arrival("script = [{ time = 0, remove = 'fence' }]"), Some(10.0));
    let pen = "walls.pen = [[9, -1], [11, -1], [11, 1], [9, 1], [9, -1]]\n";
    assert_eq!(arrival(pen), None);
    assert_eq!(
        arrival(&format!("{pen}script = [{{ time = 20, remove = ['pen', 'fence'] }}]")).map(f64::floor),
        Some(30.0)
    );
    let shut = yard(&format!("script = [{{ time = 3, add.{} }}]", pen.trim()));
    assert!(matches!(ends(&shut, "go", 60.0)[..], [(3.0..3.6, "failed" | "aborted")]));
}

#[test]
fn an_answer_reads_the_walls_that_stand() {
    let text = YARD.replace("within = 0,", "when = 'sees(target)', within = 0,");
    let more = "answers.sees = 'in_sight(self, arg1)'\nscript = [{ time = 5, remove = 'fence' }]";
    let scene = Scene::parse(&format!("{text}{more}")).unwrap();
    assert!(holds(&played(&scene, 4.9), "distance(ann, well) == 10"));
    assert!(holds(&played(&scene, 17.0), "ann.drinks == 1"));
}

const NEWCOMERS: &str = "script = [
    { time = 1, add.objects.spring = { kind = 'well', at = [-3, 0], facts.depth = 4 } },
    { time = 2, add.agents.bo = { at = [-5, 0], speed = 2 } },
    { time = 9, set = 'bo.drinks += 10' },
]";

#[test]
fn a_script_adds_agents_and_objects_at_their_times() {
    let scene = yard(NEWCOMERS);
    assert!(played(&scene, 0.9).runtime().find("spring").is_err() && played(&scene, 1.9).runtime().find("bo").is_err());
    assert!(holds(&played(&scene, 10.0), "ann.drinks == 4 and bo.drinks == 14"));
}

#[test]
fn what_a_script_has_yet_to_add_survives_a_reload_and_a_save() {
    let scene = yard(&NEWCOMERS.replace("time = 9,", "time = 9, remove = 'fence',"));
    for seconds in [0.5, 1.5, 2.5, 9.5] {
        let mut reloaded = played(&scene, seconds);
        let mut loaded = Sandbox::new(&scene);
        assert_eq!(loaded.load(&reloaded.save()).unwrap().dropped, [""; 0]);
        reloaded.reload(&scene);
        for mut sandbox in [reloaded, loaded] {
            assert_eq!(sandbox.game().walls().count(), usize::from(seconds < 9.0));
            sandbox.run(10.0, |_, _| {});
            assert!(holds(&sandbox, "ann.drinks == 4 and bo.drinks == 14"), "from {seconds}");
        }
    }
}

#[test]
fn a_reload_that_moves_a_wall_changes_the_walk() {
    let mut sandbox = played(&yard(""), 1.0);
    sandbox.reload(&Scene::parse(&YARD.replace("[[5, -5], [5, 5]]", "[[50, -5], [50, 5]]")).unwrap());
    sandbox.run(10.5, |_, _| {});
    assert!(holds(&sandbox, "ann.drinks == 1"));
}

#[test]
fn a_cue_raises_an_event_at_a_place_for_those_near_it() {
    let more =
        "agents.far.at = [-50, 0]\nscript = [{ time = 1, raise = { event = 'splash', at = [2, 3], radius = 9 } }]";
    assert!(holds(&played(&yard(more), 2.0), "ann.heard == [2, 3] and far.heard == none"));
}

#[test]
fn an_expectation_names_a_place_as_a_list_or_as_text() {
    let goal = "goals.look = { priority = 1, target = 'heard', within = 0 }\n";
    for (target, is_met) in [("[2, 3]", true), ("'[2.0,3]'", true), ("[2, 4]", false)] {
        let expect = format!("expect = [{{ set.heard = [2, 3], target = {target}, happens.target = {target} }}]");
        let failures: usize = yard(&format!("{goal}{expect}")).check_expectations().map(|it| it.failures.len()).sum();
        assert_eq!(failures, if is_met { 0 } else { 2 }, "{target}");
    }
}
