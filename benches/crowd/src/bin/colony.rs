//! Times a tick of a large colony against one of the village.

use std::time::{Duration, Instant};

use clap::Parser;
use wile::{EventKind, Outcome};
use wile_crowd::{Draft, Result, colony};
use wile_sandbox::Sandbox;

/// The two take turns, so that a machine whose speed drifts favours neither.
const TURNS: u32 = 20;

/// Times a tick of a large colony against one of the village.
#[derive(Parser)]
struct Options {
    /// Each has twelve colonists
    #[arg(long, default_value_t = 17, value_parser = clap::value_parser!(u32).range(1..=400))]
    settlements: u32,
    /// How long the colony plays. Its day is 600 s
    #[arg(long, default_value_t = 1200.0)]
    seconds: f64,
    /// Leave the village out
    #[arg(long)]
    alone: bool,
}

#[derive(Default)]
struct Tally {
    ticks: u32,
    time: Duration,
    work: u64,
    plans: u32,
    aborted: u32,
    gave_up: u32,
}

impl Tally {
    fn play(&mut self, sandbox: &mut Sandbox, seconds: f64) {
        for _ in 0..sandbox.ticks_for(seconds) {
            sandbox.tick_with(|runtime, dt| {
                let start = Instant::now();
                runtime.tick(dt, &()).inspect(|()| self.time += start.elapsed())
            });
            (self.ticks, self.work) = (self.ticks + 1, self.work + sandbox.runtime().work_done());
            for event in sandbox.events() {
                self.plans += u32::from(matches!(event.kind, EventKind::PlanEnded { .. }));
                self.aborted += u32::from(matches!(event.kind, EventKind::PlanEnded { outcome: Outcome::Aborted, .. }));
                self.gave_up += u32::from(matches!(event.kind, EventKind::GaveUp { .. }));
            }
        }
    }

    fn print(&self, name: &str, sandbox: &Sandbox) {
        let (Tally { plans, aborted, gave_up, .. }, agents) = (self, sandbox.runtime().agents().count());
        let (time, work) = (self.time / self.ticks.max(1), self.work / u64::from(self.ticks.max(1)));
        println!("| {name} | {agents} | {time:.2?} | {work} | {plans} | {aborted} | {gave_up} |");
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut scenes = vec![("Colony", colony::scene(options.settlements)?, options.seconds)];
    if !options.alone {
        scenes.push(("Village", Draft::read("village")?.scene()?, 60.0));
    }
    let mut runs: Vec<_> = scenes.iter().map(|(_, scene, _)| (Sandbox::new(scene), Tally::default())).collect();
    for _ in 0..TURNS {
        for ((sandbox, tally), (.., seconds)) in runs.iter_mut().zip(&scenes) {
            tally.play(sandbox, seconds / f64::from(TURNS));
        }
    }
    println!("| Scene | Agents | A tick | Units a tick | Plans | Aborted | Gave up |\n|---|--:|--:|--:|--:|--:|--:|");
    runs.iter().zip(&scenes).for_each(|((sandbox, tally), (name, ..))| tally.print(name, sandbox));
    Ok(())
}
