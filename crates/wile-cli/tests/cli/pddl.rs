use std::collections::BTreeSet;

use crate::strips::lowest_score;
use crate::support::{Folder, Ran};

const COUNTER: &str = "facts = { coins = 0, fed = false }
actions.work = { effects = 'coins += 0.5', cost = 2 }
actions.eat = { requires = 'coins >= 1', effects = ['coins -= 1', 'fed = true'] }
goals.g.wants = 'fed'";

/// Three posts, each to be painted from 1 away, so that no two routes end alike.
const POSTS: &str = "facts.painted = { default = 0, min = 0, max = 3 }
kinds.post.facts.wet = false
actions.go = { moves = true, cost = 'distance' }
actions.paint = { target = 'post', within = 1, requires = 'not target.wet', effects = ['target.wet = true', 'painted += 1'] }
goals.g.wants = 'painted == 3'
objects = { a = { kind = 'post', at = [4, 0] }, b = { kind = 'post', at = [0, 5] }, c = { kind = 'post', at = [6, 7] } }";

fn export(scene: &str, flags: &str) -> Ran {
    Folder::new().with("s.toml", scene).wile(format!("export pddl s.toml --goal g {flags}").trim_end())
}

/// Both Wile and a search of the export must give this score, and Wile's plan must be one of the export's.
#[track_caller]
fn assert_score(scene: &str, flags: &str, score: Option<f64>) {
    let folder = Folder::new().with("s.toml", scene);
    let run = |command: &str| folder.wile(format!("{command} s.toml --goal g {flags}").trim_end());
    let exported = run("export pddl --plan wile.plan");
    assert_eq!(exported.status, i32::from(score.is_none()), "{exported:?}");
    assert_eq!((run("plan --json").json()["score"].as_f64(), lowest_score(&exported.out)), (score, score));
}

#[test]
fn the_domain_and_the_problem_are_printed_or_written() {
    let folder = Folder::new().with("s.toml", COUNTER);
    let printed = folder.wile("export pddl s.toml --goal g");
    let written = folder.wile("export pddl s.toml --goal g --out new/folder --plan wile.plan");
    assert!(printed.status == 0 && written.status == 0 && written.out.is_empty(), "{written:?}");
    let [domain, problem] = ["domain", "problem"].map(|name| folder.read(&format!("new/folder/{name}.pddl")).unwrap());
    assert!(problem.starts_with("(define (problem") && printed.out == format!("{domain}\n{problem}"));
    assert_eq!(folder.read("wile.plan").unwrap(), "(do-work)\n(do-work)\n(do-eat)\n(reach-g)\n");
}

#[test]
fn an_endless_counter_is_a_fluent_with_whole_values() {
    let pddl = export(COUNTER, "").out;
    for text in ["; fact = fluent / 10\n", "(increase (fact-coins) 5)", "(>= (fact-coins) 10)", "(= (fact-coins) 0)"] {
        assert!(pddl.contains(text), "{text} in {pddl}");
    }
}

#[test]
fn a_bounded_number_is_listed_unless_fluents_are_asked_for() {
    let scene = COUNTER.replace("coins = 0,", "coins = { default = 0, min = 0, max = 2 },");
    assert_score(&scene, "", Some(5.0));
    let numeric = export(&scene, "--numeric").out;
    assert!(numeric.contains("(> (fact-coins) 15))\n    :effect (and (assign (fact-coins) 20)"), "{numeric}");
}

#[test]
fn agent_and_set_mean_what_they_do_for_plan() {
    let scene = "facts = { skill = 1, done = false }
        actions.work = { effects = 'done = true', cost = '12 / skill' }
        goals.g.wants = 'done'
        agents = { novice = {}, master.facts.skill = 4 }";
    assert_score(scene, "", Some(12.0));
    assert_score(scene, "--agent master", Some(3.0));
    assert_score(scene, "--agent master --set skill=8", Some(1.5));
    export(scene, "--set skil=1").assert_bad_input(&["--set skil=1", "did you mean `skill`?"]);
    export(scene, "--agent nobody").assert_bad_input(&["--agent"]);
    export(&scene.replace("goals.g", "goals.h"), "").assert_bad_input(&["--goal"]);
}

#[test]
fn effects_apply_in_order_and_are_clamped() {
    let scene = "facts = { a = { default = 4, min = 0, max = 5 }, b = { default = 0, min = 0, max = 20 } }
        actions.mix.effects = ['a += 3', 'b = a * 2', 'a -= 1']
        goals.g.wants = ['a == 4', 'b == 10']";
    assert_score(scene, "", Some(1.0));
    assert_score(&scene.replace("b == 10", "b == 14"), "", None);
}

#[test]
fn candidates_differ_in_goal_cost_and_multiplier() {
    let scene = "kinds.foe.facts = { dead = false, bounty = 0, weight = 1 }
        actions.hit = { target = 'foe', advertises = 'target.dead = true', cost = 4 }
        goals.g = { target = 'foe', wants = 'target.dead', cost = '-target.bounty', score_multiplier = 'target.weight' }
        objects.rat = { kind = 'foe', facts.bounty = 6 }
        objects.ogre = { kind = 'foe', facts = { bounty = 5, weight = 2.5 } }";
    assert_score(scene, "", Some(-2.5));
    assert_score(scene, "--set ogre.dead=true", Some(-2.0));
}

#[test]
fn what_a_goal_does_is_last_and_on_its_target() {
    let scene = "facts.rested = false
        kinds.tree.facts = { ripe = false, height = 1 }
        actions.pick = { target = 'tree', effects = 'rested = false', cost = 'target.height' }
        actions.rest.effects = 'rested = true'
        goals.g = { target = 'tree', when = 'target.ripe', does = 'pick' }
        objects = { low.kind = 'tree', tall = { kind = 'tree', facts = { ripe = true, height = 7 } } }";
    assert_score(scene, "", Some(7.0));
    assert_score(&scene.replace("does =", "wants = 'rested', does ="), "", None);
}

#[test]
fn a_step_of_no_use_cannot_break_a_long_walk_in_two() {
    let scene = "facts = { lit = false, done = false }
        kinds = { lamp = {}, gate = {} }
        actions.go = { moves = true, cost = 'distance * distance' }
        actions.light = { target = 'lamp', within = 0, effects = 'lit = true' }
        actions.signal = { requires = 'lit', effects = 'done = true', cost = 500 }
        actions.open = { target = 'gate', within = 0, effects = 'done = true' }
        goals.g.wants = 'done'
        objects = { lamp = { kind = 'lamp', at = [5, 0] }, gate = { kind = 'gate', at = [10, 0] } }";
    assert_score(scene, "", Some(101.0));
    assert_score(&scene.replace("goals.g.wants = 'done'", "goals.g.wants = ['done', 'lit']"), "", Some(52.0));
}

#[test]
fn arrived_when_counts_only_before_a_move() {
    let scene = "facts = { loaded = true, hit = false }
        kinds = { foe = {}, rack = {} }
        actions.go = { moves = true, cost = 'distance' }
        actions.load = { target = 'rack', within = 0, effects = 'loaded = true' }
        actions.fire = { target = 'foe', within = 2, arrived_when = 'distance < 20', requires = 'loaded', effects = 'hit = true' }
        goals.g.wants = 'hit'
        objects = { foe = { kind = 'foe', at = [10, 0] }, rack = { kind = 'rack', at = [1, 0] } }";
    assert_score(scene, "", Some(1.0));
    assert_score(scene, "--set loaded=false", Some(10.0));
}

#[test]
fn a_condition_narrows_a_range() {
    let scene = "facts = { fish = { default = 0, min = 0, max = 10 }, sold = false }
        actions.catch = { effects = 'fish increases', cost = 3 }
        actions.eat = { effects = 'fish decreases', cost = 5 }
        actions.sell = { requires = 'fish >= 6', effects = 'sold = true' }
        goals.g.wants = ['sold', 'fish < 4']";
    assert_score(scene, "", Some(9.0));
}

/// A stove that is 8 away in a straight line, and 10 round the end of the fence.
const FENCED: &str = "kinds.stove = {}
actions.walk = { moves = true, cost = 'distance' }
actions.cook = { target = 'stove', within = 0 }
goals.g.does = 'cook'
walls.fence = [[4, -30], [4, 3]]
objects.near = { kind = 'stove', at = [8, 0] }";

#[test]
fn moves_go_round_the_scenes_walls() {
    assert_score(FENCED, "", Some(11.0));
    assert_score(&format!("{FENCED}\nobjects.far = {{ kind = 'stove', at = [-9, 0] }}"), "", Some(10.0));
    assert_score(&FENCED.replace("[4, 3]]", "[4, 30], [40, 0], [4, -30]]"), "", None);
}

#[test]
fn a_range_by_path_does_not_reach_through_a_wall() {
    assert_score(&FENCED.replace("within = 0", "within = 9"), "", Some(1.0));
    assert_score(&FENCED.replace("within = 0", "within = 9, by_path = true"), "", Some(2.0));
    let rooted = FENCED.replace("moves = true", "moves = true, when = 'false'");
    assert_score(&rooted.replace("within = 0", "within = 9, by_path = true"), "", None);
    assert_score(&rooted.replace("within = 0", "within = 10, by_path = true"), "", Some(1.0));
}

#[test]
fn beyond_makes_a_flight_or_a_ring() {
    assert_score(&FENCED.replace("within = 0", "beyond = 11"), "", Some(4.0));
    assert_score(&FENCED.replace("within = 0", "within = 12, beyond = 10"), "", Some(3.0));
    assert_score(&FENCED.replace("within = 0", "within = 12, beyond = 5"), "", Some(1.0));
    assert_score(&FENCED.replace("within = 0", "within = 12, beyond = '13 + distance'"), "", None);
}

#[test]
fn two_ranges_of_one_target_are_told_apart() {
    let scene = "facts.lit = false
        kinds.keg = {}
        actions.walk = { moves = true, cost = 'distance' }
        actions.light = { target = 'keg', within = 6, effects = 'lit = true' }
        goals.g = { target = 'keg', within = 6, beyond = 5, wants = 'lit' }
        objects.keg = { kind = 'keg', at = [2, 0] }";
    assert_score(scene, "", Some(4.0));
}

#[test]
fn a_stand_in_answers_for_its_sensor() {
    let scene = FENCED.replace("within = 0", "within = 0, arrived_when = 'sees(target)'")
        + "\nsensors.sees = { args = 'stove', default = false }\nanswers.sees = 'in_sight(self, arg1)'";
    assert_score(&scene, "", Some(11.0));
    assert_score(&scene.replace("[4, 3]]", "[4, -3]]"), "", Some(1.0));
}

#[test]
fn places_are_targets_and_values() {
    let scene = "facts = { camp = { place = true }, cache = { place = true }, mark = { place = true } }
        actions.walk = { moves = true, cost = 'distance' }
        actions.mark_camp = { target = 'camp', within = 0, effects = 'mark = target' }
        actions.mark_cache = { target = 'cache', within = 0, effects = 'mark = target', cost = 2 }
        goals.g.wants = 'mark == cache'
        agents.scout.facts = { camp = [3, 0.001], cache = [3, 0] }";
    // The two have one label.
    assert_score(scene, "", Some(5.0));
    assert_score(&scene.replace("mark == cache", "distance(mark, cache) > 1 and mark != none"), "", None);
}

#[test]
fn a_limit_on_moves_is_stated() {
    let limited = export(POSTS, "--max-moves 3");
    for text in [&limited.out, &limited.errors] {
        assert!(text.contains("Only plans with no more moves than 3 are sure"), "{text}");
    }
    let score = Folder::new().with("s.toml", POSTS).wile("plan s.toml --json").json()["score"].as_f64().unwrap();
    assert!((lowest_score(&limited.out).unwrap() - score).abs() < 1e-4);
    assert_eq!(lowest_score(&export(POSTS, "--max-moves 2").out), None);
    assert!(!export(&POSTS.replace("within = 1", "within = 0"), "").errors.contains("moves"));
}

#[test]
fn a_limit_that_nobody_asked_for_may_not_cut_off_wiles_plan() {
    let crowded = POSTS.replace("at = [6, 7]", "count = 25, spread = 40");
    export(&crowded, "").assert_bad_input(&["the goal `g`", "`within`", "--max-moves"]);
    export(&crowded, "--max-moves 9").assert_bad_input(&["the goal `g`", "`within`", "places"]);
}

#[test]
fn each_feature_that_cannot_be_expressed_is_named_with_its_user() {
    let scene = "facts = { coins = 0, heat = 0 }
        actions.work.effects = 'coins += 1'
        actions.invest.effects = 'coins = coins * coins'
        actions.warm.effects = 'heat increases'
        goals.g.wants = 'heat > coins'";
    let folder = Folder::new().with("s.toml", scene);
    folder.wile("export pddl s.toml --goal g --out pddl").assert_bad_input(&[
        "the action `invest` cannot be exported: `coins = coins * coins`: a product",
        "the goal `g` cannot be exported: `heat > coins`: a fact that `increases`",
    ]);
    assert!(!folder.has("pddl"));
}

#[test]
fn what_is_too_large_to_list_is_refused() {
    let ranges = "facts = { heat = 0, tea = false }
        actions = { warm.effects = 'heat increases', brew.effects = ['heat -= 1', 'tea = true'] }
        goals.g.wants = ['heat > 5', 'tea']";
    export(ranges, "").assert_bad_input(&["`heat` `increases`", "ranges"]);

    let each = |text: &str| (0..40).map(|index| text.replace('#', &index.to_string())).collect::<String>();
    let flags = format!(
        "{}\nactions.flip.effects = [{}]\ngoals.g.wants = [{}]",
        each("facts.f# = false\n"),
        each("'f# = not f#',"),
        each("'f#',")
    );
    export(&flags, "").assert_bad_input(&["the action `flip`", "combinations"]);
}

#[test]
fn a_goal_with_nothing_to_plan_says_so() {
    let scene = "facts = { fed = false, awake = true }\ngoals.g = { when = 'awake', wants = 'fed' }";
    let (satisfied, unavailable) = (export(scene, "--set fed=true"), export(scene, "--set awake=false"));
    assert!(satisfied.errors.contains("satisfied") && lowest_score(&satisfied.out) == Some(0.0), "{satisfied:?}");
    assert!(unavailable.errors.contains("unavailable") && lowest_score(&unavailable.out).is_none(), "{unavailable:?}");
}

#[test]
fn names_stay_text_and_never_collide() {
    let scene = include_str!("awkward_names.toml");
    assert_score(scene, "", Some(8.0));
    let pddl = export(scene, "").out;
    assert!(pddl.contains("; 鍵") && pddl.lines().filter(|line| line.starts_with("(define")).count() == 2, "{pddl}");
    let code: String = pddl.lines().map(|line| line.split(';').next().unwrap()).collect();
    assert!(code.is_ascii() && code == code.to_lowercase() && code.matches('(').count() == code.matches(')').count());
    let actions: Vec<_> = code.split("(:action ").skip(1).map(|action| action.split(' ').next()).collect();
    assert_eq!(actions.iter().collect::<BTreeSet<_>>().len(), actions.len(), "{pddl}");
}

#[test]
fn an_output_that_cannot_be_written_is_bad_input() {
    export(COUNTER, "--out s.toml").assert_bad_input(&["cannot write s.toml"]);
    export(COUNTER, "--plan s.toml").assert_bad_input(&["--plan"]);
}
