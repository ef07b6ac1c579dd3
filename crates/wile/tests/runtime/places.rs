//! Places as values, and targets that an expression gives.

use std::cell::Cell;

use wile::*;

use crate::stage::{NOTHING, Stage};

const GUARD: &str = r#"
facts.noise.place = true
kinds.soldier.facts.post.place = true
types.guard.kind = "soldier"
events.thud.effects = "noise = place"
actions.walk = { moves = true, cost = "distance" }
actions.look = { target = "noise", within = 1, on_success = "noise = none" }
goals.investigate = { priority = 1, does = "look" }
goals.stand = { target = "self.post", within = 0 }
"#;

fn noise(stage: &Stage) -> Fact<Option<[f64; 3]>> {
    stage.domain.fact("noise").unwrap()
}

#[test]
fn a_place_reads_back_exactly_and_a_bad_one_is_refused() {
    let mut stage = Stage::new(GUARD);
    let (fact, at) = (noise(&stage), [123_456_789.123_456_79, -0.1, 1e-9]);
    assert_eq!(stage.ai.get(stage.npc, fact), Ok(None));
    stage.ai.set(stage.npc, fact, Some(at)).unwrap();
    assert!(matches!(stage.ai.set(stage.npc, fact, Some([f64::NAN; 3])), Err(Error::BadNumber { .. })));
    assert_eq!(stage.ai.get(stage.npc, fact), Ok(Some(at)));
}

#[test]
fn a_guard_looks_where_an_event_happened_and_goes_back_to_his_post() {
    let mut stage = Stage::new(GUARD);
    stage.set("npc.post = [0, 0]");
    stage.ai.raise(Raise::new(stage.domain.event("thud").unwrap()).at([6, 0])).unwrap();
    assert_eq!(stage.tick(0.0), ["plan investigate", "start walk(6, 0)"]);
    stage.place(stage.npc, 5.0);
    stage.tick(0.0);
    assert_eq!(stage.succeed()[2..], ["plan stand(0, 0)", "start walk(0, 0)"]);
}

#[test]
fn an_event_happens_where_it_is_heard_from_or_else_at_its_source() {
    let mut stage = Stage::new(GUARD);
    let thud = Raise::new(stage.domain.event("thud").unwrap());
    let archer = stage.object("archer", "soldier", 30.0);
    for (raise, x) in
        [(thud.source(archer), Some(30.0)), (thud.source(archer).near([2, 0], 9.0), Some(2.0)), (thud, None)]
    {
        stage.ai.raise(raise).unwrap();
        stage.tick(0.0);
        assert_eq!(stage.ai.get(stage.npc, noise(&stage)).unwrap().map(|at| at[0]), x);
    }
}

#[test]
fn an_announcement_carries_from_where_it_happens() {
    let throw = "kinds.wall = {}
        actions.throw = { target = 'wall', announce = { on = 'start', raise = 'thud', at = 'target', radius = 5 } }
        goals.distract = { priority = 2, does = 'throw' }";
    let mut stage = Stage::new(&format!("{GUARD}{throw}"));
    stage.object("wall", "wall", 20.0);
    let listeners = [stage.agent("by_him", 1.0), stage.agent("by_the_wall", 17.0)];
    listeners.iter().for_each(|agent| stage.ai.set_enabled(*agent, stage.goal("distract"), false).unwrap());
    (0..2).for_each(|_| _ = stage.tick(0.0));
    assert_eq!(listeners.map(|agent| stage.ai.get(agent, noise(&stage)).unwrap()), [None, Some([20.0, 0.0, 0.0])]);
}

#[test]
fn a_position_is_a_copy_and_distance_takes_places() {
    let mut stage = Stage::new(GUARD);
    let foe = stage.object("foe", "soldier", 3.0);
    stage.set("npc.noise = position(foe)");
    stage.ai.remove(foe).unwrap();
    stage.assert("npc.noise == [3, 0] and npc.noise != none and distance(npc.noise, [3, 4]) == 4 and distance(npc, npc.noise) == 3");
}

#[test]
fn a_place_is_never_claimed() {
    let mut stage = Stage::new(GUARD);
    stage.agent("ann", 0.0);
    ["npc", "ann"].iter().for_each(|name| stage.set(&format!("{name}.noise = [6, 0]")));
    assert_eq!(
        stage.tick(0.0),
        ["plan investigate", "start walk(6, 0)", "ann: plan investigate", "ann: start walk(6, 0)"]
    );
}

#[test]
fn a_plan_can_write_a_place_that_a_later_step_reads() {
    let mut stage = Stage::new(
        "facts.mark.place = true
        kinds.tree = {}
        actions.note = { target = 'tree', effects = 'mark = position(target)' }
        goals.survey.wants = ['mark != none', 'distance(self, mark) > 5']",
    );
    stage.object("near", "tree", 2.0);
    stage.object("far", "tree", 8.0);
    assert_eq!(stage.tick(0.0), ["plan survey", "start note(far)"]);
}

/// Each spot is nearer than the last.
struct Whim(Cell<f64>);

impl Game for Whim {
    fn sense(&self, _: &SensorQuestion<'_>) -> Option<Value> {
        Some([self.0.replace(self.0.get() / 2.0), 0.0].into())
    }
}

const WANDERER: &str = "sensors.spot.place = true
    actions = { walk = { moves = true, cost = 'distance' }, sniff = { target = 'spot()', within = 1 } }
    goals.wander = { target = 'spot()', does = 'sniff' }";

#[test]
fn a_sensors_answer_is_held_for_the_plan_even_across_a_save() {
    let (mut stage, whim) = (Stage::new(WANDERER), Whim(Cell::new(64.0)));
    assert_eq!(stage.tick_with(0.0, &whim), ["plan wander(64, 0)", "start walk(64, 0)"]);
    for x in 1..5 {
        stage.place(stage.npc, x.into());
        assert_eq!(stage.tick_with(0.6, &whim), NOTHING);
        stage.ai.load(&stage.ai.save()).unwrap();
    }
    stage.ai.abort(stage.npc).unwrap();
    assert_eq!(stage.tick_with(0.0, &whim)[2..], ["plan wander(32, 0)", "start walk(32, 0)"]);
}

#[test]
fn places_outlast_a_reload_a_transfer_and_the_many_that_come_and_go() {
    let mut stage = Stage::new(GUARD);
    stage.set("npc.post = [7, 0]");
    let churner = stage.agent("churner", 0.0);
    let mut sizes = (0..2).map(|round| {
        for step in 0..1000 {
            stage.ai.set(churner, noise(&stage), Some([f64::from(round * 1000 + step), 5.0, 0.0])).unwrap();
            stage.tick(0.01);
        }
        inspect::places_held(&stage.ai)
    });
    assert!(sizes.all(|size| size < 300));
    stage.ai.reload(Domain::parse(&format!("facts.first = 0\n{GUARD}")).unwrap());
    assert_eq!(stage.run().target.unwrap().at, [7.0, 0.0, 0.0]);
    let (mut other, bytes) = (Runtime::new(stage.domain.clone()), stage.ai.take_agent(stage.npc).unwrap());
    let (guard, report) = other.put_agent(&bytes).unwrap();
    assert_eq!(other.get(guard, other.fact_of(guard, "post").unwrap()), Ok([7.0, 0.0].into()), "{report:?}");
}

#[test]
fn a_failure_at_a_place_makes_the_agent_wait_as_at_an_object() {
    let mut stage = Stage::new(GUARD);
    stage.set("npc.noise = [0, 0]");
    stage.tick(0.0);
    assert_eq!(stage.report(Report::Failure), ["look failed: reported", "plan failed: reported"]);
    assert_eq!(stage.tick(1.5), NOTHING);
    assert_eq!(stage.tick(1.0), ["plan investigate", "start look(0, 0)"]);
}

#[test]
fn why_not_says_which_expression_gives_no_target() {
    let stage = Stage::new(GUARD);
    let why = stage.ai.why_not(stage.npc, Some(stage.goal("stand")), &()).unwrap();
    assert_eq!(why.rejected[0].text, "self.post is none");
}
