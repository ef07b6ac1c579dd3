//! `--work`: what each tick cost, and which ticks cost the most.

mod distribution;
mod report;

use std::time::Duration;

use wile::{Runtime, inspect};

use distribution::Distribution;

/// How many of the worst ticks are kept, by each measure.
const WORST: usize = 5;

#[derive(Default)]
pub struct Meter {
    units: Distribution,
    micros: Distribution,
    budget: Option<u32>,
    over_budget: u64,
    /// Worst first, and of equals the earliest.
    worst_by_work: Vec<Tick>,
    worst_by_time: Vec<Tick>,
}

struct Tick {
    time: f64,
    units: u64,
    micros: u64,
    shares: Vec<Share>,
}

struct Share {
    agent: Option<String>,
    goal: Option<String>,
    units: u64,
}

impl Meter {
    pub fn new(runtime: &Runtime) -> Meter {
        Meter { budget: inspect::budget(runtime), ..Meter::default() }
    }

    /// Takes in the tick that the runtime has just had.
    pub fn count(&mut self, runtime: &Runtime, took: Duration) {
        let (units, micros) = (runtime.work_done(), took.as_micros() as u64);
        self.units.add(units);
        self.micros.add(micros);
        self.over_budget += u64::from(self.budget.is_some_and(|budget| units > budget.into()));
        let tick = || Tick { time: runtime.time(), units, micros, shares: shares(runtime) };
        if units > 0 {
            keep_if_among_worst(&mut self.worst_by_work, |other| other.units < units, tick);
        }
        keep_if_among_worst(&mut self.worst_by_time, |other| other.micros < micros, tick);
    }
}

fn keep_if_among_worst(worst: &mut Vec<Tick>, is_milder: impl Fn(&Tick) -> bool, tick: impl Fn() -> Tick) {
    let place = worst.partition_point(|other| !is_milder(other));
    if place < WORST {
        worst.truncate(WORST - 1);
        worst.insert(place, tick());
    }
}

fn shares(runtime: &Runtime) -> Vec<Share> {
    let share = |inspect::WorkShare { agent, goal, work }| Share {
        agent: inspect::label(runtime, agent.into()),
        goal: goal.map(|goal| runtime.domain().goal_name(goal).into()),
        units: work,
    };
    inspect::largest_shares(runtime).filter(|share| share.work > 0).map(share).collect()
}
