//! Random domains with places and ranges, in a game whose fence opens and shuts and whose answers may come late.

use std::hash::{DefaultHasher, Hash, Hasher};

use wile::*;

use crate::dice::Dice;
use crate::session::Backwards;
use crate::{replayable, seeds};

const TICKS: usize = 150;
const TARGETS: [&str; 7] = ["post", "post", "seat", "mark", "spot()", "cover(mark)", "self.home"];
const RANGES: [&str; 7] = [
    "within = 0",
    "within = 1",
    "within = 3",
    "within = 2, by_path = true",
    "beyond = 4",
    "within = 5, beyond = 3",
    "within = 0.5, arrived_when = 'sees(target)'",
];
const CHANGES: [&str; 5] =
    ["mark = position(target)", "mark = none", "self.home = position(self)", "count += 1", "mark = [9, 3]"];

fn generate(dice: &mut Dice) -> String {
    let mut text = String::from(
        "facts = { mark.place = true, count = { max = 3 }, fuel = 60, done0 = false, done1 = false, done2 = false }
        kinds = { post = {}, seat.capacity = 1, person.facts.home.place = true }
        types.person.kind = 'person'
        sensors = { spot.place = true, cover = { place = true, args = 'place', every = 1 }, sees = { args = 'place', default = false } }
        events.thud.effects = 'mark = place'
        actions.walk = { moves = true, cost = 'distance' }
        goals.all = { wants = ['done0', 'done1', 'done2'], on_success = ['done0 = false', 'done1 = false', 'done2 = false'] }\n",
    );
    if dice.one_in(3) {
        text += "actions.ride = { moves = true, cost = 'distance / 2 + 1', requires = 'fuel >= distance', effects = 'fuel -= distance' }\n";
    }
    for index in 0..4 {
        let (target, range, change) = (dice.pick(&TARGETS), dice.pick(&RANGES), dice.pick(&CHANGES));
        let more = dice.pick(&[
            "",
            "",
            ", nearest = 1",
            ", max_runs = 2",
            ", announce = { on = 'start', raise = 'thud', radius = 6 }",
        ]);
        let effects = format!("['done{} = true', '{change}']", index % 3);
        text += &format!("actions.act{index} = {{ target = '{target}', {range}, effects = {effects}{more} }}\n");
    }
    for index in 0..2 {
        let (target, range, priority) = (dice.pick(&TARGETS), dice.pick(&RANGES), dice.below(2));
        text += &format!("goals.go{index} = {{ target = '{target}', {range}, priority = {priority}, cooldown = 2 }}\n");
    }
    text
}

/// The fence lies along x = 5.5. Its gate is at y = 0.
#[derive(Clone, Copy)]
struct Yard {
    is_shut: bool,
    /// Through `path_length`, as a length that is kept, with an end, or later.
    style: usize,
    /// What the sensors go by.
    second: u64,
}

impl Yard {
    fn route(&self, from: [f64; 3], to: [f64; 3]) -> Option<Vec<[f64; 3]>> {
        let crosses = (from[0] - 5.5) * (to[0] - 5.5) < 0.0;
        if crosses { (!self.is_shut).then(|| vec![[5.5, 0.0, 0.0], to]) } else { Some(vec![to]) }
    }

    fn sensed(&self, name: &str, agent: AgentId, at: [f64; 3], args: &[Target]) -> Value {
        let mut hasher = DefaultHasher::new();
        (name, agent, self.second).hash(&mut hasher);
        match name {
            "sees" => self.route(at, args[0].at).is_some_and(|route| route.len() == 1).into(),
            _ if hasher.finish().is_multiple_of(5) => Value::Place(None),
            _ => [(hasher.finish() >> 8) as f64 % 12.0, (hasher.finish() >> 50) as f64 % 4.0].into(),
        }
    }
}

struct Callbacks(Yard, Domain);

fn length(from: [f64; 3], route: &[[f64; 3]]) -> f64 {
    [from].iter().chain(route).zip(route).map(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1])).sum()
}

impl Game for Callbacks {
    fn sense(&self, question: &SensorQuestion<'_>) -> Option<Value> {
        Some(self.0.sensed(self.1.sensor_name(question.sensor), question.agent, question.at, question.args))
    }

    fn senses_later(&self, _: SensorId) -> bool {
        self.0.style == 3
    }

    fn path(&self, path: &PathQuestion) -> Option<PathAnswer> {
        match self.0.style {
            0 => None,
            1 => Some(self.path_length(path).map_or(PathAnswer::NoWay, PathAnswer::Length)),
            2 => Some(self.0.route(path.from, path.to.at).map_or(PathAnswer::NoWay, |route| path.along(route))),
            _ => Some(PathAnswer::NotYet),
        }
    }

    fn path_length(&self, path: &PathQuestion) -> Option<f64> {
        Some(length(path.from, &self.0.route(path.from, path.to.at)?))
    }
}

#[derive(Clone, Copy, Default)]
struct Variation {
    threads: usize,
    is_saved_each_tick: bool,
    takes_no_shortcuts: bool,
    is_watched: bool,
    budget: Option<u32>,
}

fn perform(ai: &mut Runtime, agent: AgentId, yard: Yard, dice: &mut Dice) {
    let (Some(run), at) = (ai.current_run(agent).unwrap(), ai.position(agent).unwrap()) else { return };
    let report = match run.approach.map(|approach| yard.route(at, approach.destination)) {
        Some(Some(route)) => {
            let (next, share) = (route[0], 0.5 / length(at, &route[..1]));
            let to = if share < 1.0 { [0, 1, 2].map(|axis| at[axis] + (next[axis] - at[axis]) * share) } else { next };
            ai.set_position(agent, to).unwrap();
            (share >= 1.0 && route.len() == 1).then_some(Report::Success)
        }
        Some(None) => Some(Report::Failure),
        None => dice.one_in(3).then(|| if dice.one_in(8) { Report::Failure } else { Report::Success }),
    };
    report.into_iter().for_each(|report| _ = ai.finish(run.id, report));
}

/// The events, the state hash after each tick, and how many questions were answered late.
fn play(seed: u64, variation: Variation) -> (Vec<Event>, Vec<u64>, usize) {
    let mut dice = Dice::new(seed);
    let text = generate(&mut dice);
    replayable(seed, &text, || {
        let domain = Domain::parse(&text).unwrap_or_else(|error| panic!("{error}"));
        let (mut ai, mut yard) =
            (Runtime::new(domain.clone()), Yard { is_shut: false, style: seed as usize % 4, second: 0 });
        let objects = ["post", "post", "post", "seat", "seat"]
            .map(|kind| ai.add_object(ObjectDef::of(kind).at(dice.point())).unwrap());
        let agents = [(); 3].map(|()| ai.spawn(AgentDef::new().at(dice.point()).fact("home", dice.point())).unwrap());
        ai.set_budget(variation.budget);
        ai.set_work_limit(4000);
        agents.iter().for_each(|agent| ai.watch(*agent, variation.is_watched).unwrap());
        if variation.takes_no_shortcuts {
            inspect::take_no_shortcuts(&mut ai);
        }
        let (mut events, mut hashes, mut answered) = (Vec::new(), Vec::new(), 0);
        for _ in 0..TICKS {
            agents.iter().for_each(|agent| perform(&mut ai, *agent, yard, &mut dice));
            match dice.below(60) {
                0 | 1 => (yard.is_shut, ()) = (!yard.is_shut, ai.map_changed()),
                2 => ai.set_position(dice.pick(&objects), dice.point()).unwrap(),
                3 => ai.set_position(dice.pick(&agents), dice.point()).unwrap(),
                4 => ai.raise(Raise::new(domain.event("thud").unwrap()).at(dice.point())).unwrap(),
                _ => {}
            }
            if variation.is_saved_each_tick {
                let bytes = ai.save();
                ai = Runtime::new(domain.clone());
                assert_eq!(ai.load(&bytes).unwrap(), Reloaded::default());
            }
            // Questions wait in the runtime for a few ticks.
            if dice.one_in(2) {
                let Questions { paths, sensors, .. } = ai.take_questions();
                answered += paths.len() + sensors.len();
                for (id, path) in paths {
                    let answer = Callbacks(Yard { style: 2, ..yard }, domain.clone()).path(&path).unwrap();
                    ai.answer_path(id, answer).unwrap();
                }
                for (id, call) in sensors {
                    let answer = yard.sensed(domain.sensor_name(call.sensor), call.agent, call.at, &call.args);
                    ai.answer_sensor(id, Some(answer)).unwrap();
                }
            }
            yard.second = ai.time() as u64;
            ai.tick_on(&Backwards(variation.threads), 0.1, &Callbacks(yard, domain.clone())).unwrap();
            events.extend(ai.drain_events());
            hashes.push(ai.state_hash());
        }
        (events, hashes, answered)
    })
}

fn assert_changes_nothing(every: usize, with_budget: bool, change: impl Fn(Variation) -> Variation) {
    let (mut completed, mut answered) = (0, 0);
    for seed in seeds().step_by(every) {
        let plain = Variation {
            budget: [None, Some(12), Some(200)][seed as usize / 4 % 3].filter(|_| with_budget),
            ..Variation::default()
        };
        let (one, other) = (play(seed, plain), play(seed, change(plain)));
        one.0.iter().zip(&other.0).for_each(|(one, other)| assert_eq!(one, other, "seed {seed}"));
        assert_eq!(one.0.len(), other.0.len(), "seed {seed}");
        // An agent that never sleeps looks at its move more often, and may ask about it once more.
        assert!((one.1, one.2) == (other.1, other.2) || change(plain).takes_no_shortcuts, "seed {seed}");
        completed += one
            .0
            .iter()
            .filter(|it| matches!(it.kind, EventKind::PlanEnded { outcome: Outcome::Completed, .. }))
            .count();
        answered += one.2;
    }
    assert!(
        completed.min(answered) > seeds().step_by(every).count() || seeds().count() == 1,
        "{completed}, {answered}"
    );
}

#[test]
fn among_walls_a_save_and_load_before_every_tick_changes_nothing() {
    assert_changes_nothing(5, true, |plain| Variation { is_saved_each_tick: true, ..plain });
}

#[test]
fn among_walls_threads_change_nothing() {
    assert_changes_nothing(3, true, |plain| Variation { threads: 3, ..plain });
}

#[test]
fn among_walls_the_shortcuts_change_no_event() {
    assert_changes_nothing(3, false, |plain| Variation { takes_no_shortcuts: true, ..plain });
}

#[test]
fn among_walls_watching_changes_nothing() {
    assert_changes_nothing(17, false, |plain| Variation { is_watched: true, ..plain });
}
