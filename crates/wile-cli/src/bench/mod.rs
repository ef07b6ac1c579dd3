//! `wile bench`.

mod goals;

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde_json::json;
use wile::{AgentId, Decision, inspect};
use wile_sandbox::Scene;

use crate::failure::Failure;
use crate::style::{STRONG, brief, counted};
use crate::{Answer, json, progress};

/// Without `--rounds`, it goes on for about this long.
const DEFAULT_TIME: Duration = Duration::from_millis(500);
/// About how long it plans between two looks at the clock.
const BATCH_TIME: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
pub struct Options {
    /// A scene
    file: PathBuf,
    /// Plan for this goal alone
    #[arg(long)]
    goal: Option<String>,
    /// How often to plan for every agent [default: as often as fits in half a second]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options, out: &mut dyn Write) -> Answer {
    let scene = Scene::load(&options.file)?;
    let goal = options
        .goal
        .as_ref()
        .map(|name| scene.domain().goal(name))
        .transpose()
        .map_err(|error| Failure::in_flag("--goal", error))?;
    let (mut runtime, mut decision) = (scene.runtime(), Decision::default());
    let agents: Vec<AgentId> = runtime.agents().collect();

    // On a runtime of its own, so that the timed one starts as cold as it would without this.
    let (bar, start) = (progress::bar(agents.len() as u64, "agents profiled"), Instant::now());
    // It is asked for paths even on open ground, as a game with a navigation mesh would be.
    let game = scene.game().with_walls(scene.game().walls());
    let profiles = inspect::profile(&mut scene.runtime(), bar.wrap_iter(agents.iter().copied()), goal, &game)?;
    let (goals, round_time) = (goals::ranked(scene.domain(), profiles), start.elapsed());
    drop(bar);

    // The clock stops for the bar, but seldom, as reading it can take as long as a plan.
    let batch = (BATCH_TIME.div_duration_f64(round_time) as usize).clamp(1, 100_000);
    let wanted = options.rounds.map(|rounds| rounds as usize);
    let bar = match wanted {
        Some(rounds) => progress::bar(rounds as u64, "rounds"),
        None => progress::bar(DEFAULT_TIME.as_millis() as u64, "ms"),
    };
    let (mut time, mut rounds, mut found, mut total_cost) = (Duration::ZERO, 0, 0, 0.0);
    while wanted.map_or(time < DEFAULT_TIME, |wanted| rounds < wanted) {
        bar.set_position(if wanted.is_some() { rounds as u64 } else { time.as_millis() as u64 });
        let (batch, start) = (wanted.map_or(batch, |wanted| batch.min(wanted - rounds)), Instant::now());
        for _ in 0..batch {
            (found, total_cost) = (0, 0.0);
            for &agent in &agents {
                runtime.plan_into(agent, goal, scene.game(), &mut decision)?;
                if let Some(plan) = decision.plan() {
                    (found, total_cost) = (found + 1, total_cost + plan.cost);
                }
            }
        }
        (time, rounds) = (time + start.elapsed(), rounds + batch);
    }
    drop(bar);
    let plans = rounds * agents.len();
    let nanoseconds = time.as_nanos() as f64 / plans.max(1) as f64;

    if options.json {
        let ns_per_plan = json::number((nanoseconds * 10.0).round() / 10.0);
        json::write_line(
            out,
            &json!({
                "plans": plans,
                "found": found,
                "ns_per_plan": ns_per_plan,
                "total_cost": json::number(total_cost),
                "goals": goals.iter().map(goals::to_json).collect::<Vec<_>>(),
            }),
        )?;
    } else {
        let each = Duration::from_nanos(nanoseconds as u64);
        writeln!(
            out,
            "{STRONG}{each:.2?} a plan{STRONG:#}, over {} of {}",
            counted(rounds, "round"),
            counted(agents.len(), "agent")
        )?;
        writeln!(out, "each round finds {}, at a total cost of {}", counted(found, "plan"), brief(total_cost))?;
        goals::write_table(out, &goals)?;
    }
    Ok(true)
}
