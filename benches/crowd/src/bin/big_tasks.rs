//! Measures single decisions on big tasks: the generated families, or the scenes that it is given.

use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use wile::inspect::{Technique, profile, turn_off};
use wile::{AgentDef, PlanStatus, Runtime};
use wile_crowd::Result;
use wile_families::{FAMILIES, Supply};
use wile_sandbox::Scene;

/// Plans that are not proved are held against a satisficing search with this limit.
const LONG_SEARCH: u32 = 3_000_000;
const ROUNDS: usize = 3;

/// Prints a Markdown table of what one decision gives and takes.
#[derive(Parser)]
struct Options {
    /// Scenes to plan, each for its first agent [default: every family at its three sizes]
    files: Vec<PathBuf>,
    /// How many scenes of each family and size
    #[arg(long, default_value_t = 5)]
    seeds: u64,
    /// Turn a part of the search off, such as LmCut
    #[arg(long, value_parser = technique)]
    without: Vec<Technique>,
}

struct Outcome {
    status: PlanStatus,
    /// With whether it is proved the least.
    cost: Option<(f64, bool)>,
    work: u64,
    milliseconds: f64,
}

fn technique(name: &str) -> std::result::Result<Technique, String> {
    Technique::ALL.into_iter().find(|it| format!("{it:?}") == name).ok_or(format!("not one of {:?}", Technique::ALL))
}

fn decide(scene: &Scene, rounds: usize, set_up: impl FnOnce(&mut Runtime)) -> Result<Outcome> {
    let mut runtime = scene.runtime();
    set_up(&mut runtime);
    let first = runtime.agents().next();
    let agent = first.map_or_else(|| runtime.spawn(AgentDef::new()), Ok)?;
    let work = profile(&mut runtime, [agent], None, scene.game())?.iter().map(|goal| goal.effort.work).sum();
    let mut outcome = Outcome { status: PlanStatus::Unavailable, cost: None, work, milliseconds: f64::INFINITY };
    for _ in 0..rounds {
        let began = Instant::now();
        let decision = runtime.plan(agent, None, scene.game())?;
        outcome.milliseconds = outcome.milliseconds.min(began.elapsed().as_secs_f64() * 1e3);
        (outcome.status, outcome.cost) = (decision.status(), decision.plan().map(|plan| (plan.cost, plan.optimal)));
    }
    Ok(outcome)
}

/// In percent, of the best that is known.
fn excess(scene: &Scene, cost: f64, is_proved: bool) -> Result<f64> {
    let set_up =
        |runtime: &mut Runtime| (runtime.set_work_limit(LONG_SEARCH), turn_off(runtime, Technique::ExactSearch)).0;
    let best = if is_proved { None } else { decide(scene, 1, set_up)?.cost };
    Ok(100.0 * (cost / best.map_or(cost, |(best, _)| best.min(cost)) - 1.0))
}

fn main() -> Result<()> {
    let options = Options::parse();
    let usual =
        |scene: &Scene| decide(scene, ROUNDS, |runtime| options.without.iter().for_each(|it| turn_off(runtime, *it)));
    if !options.files.is_empty() {
        println!("| Scene | Status | Cost | Proved | Units | ms |\n|---|---|--:|---|--:|--:|");
    }
    for file in &options.files {
        let Outcome { status, cost, work, milliseconds } = usual(&Scene::load(file)?)?;
        let plan = cost
            .map_or("|".into(), |(cost, is_proved)| format!("{cost:.1} | {}", if is_proved { "yes" } else { "no" }));
        println!(
            "| {} | {status:?} | {plan} | {work} | {milliseconds:.2} |",
            file.file_stem().unwrap_or_default().display()
        );
    }
    if options.files.is_empty() {
        print_families(options.seeds, &usual)?;
    }
    Ok(())
}

fn print_families(seeds: u64, usual: &dyn Fn(&Scene) -> Result<Outcome>) -> Result<()> {
    println!(
        "| Family | Size | Found | Proved | Mean excess | Most units | Most ms | Short: unreachable | Most units |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (family, size) in FAMILIES.iter().flat_map(|family| family.sizes.map(|size| (family, size))) {
        let (mut excesses, mut proved, mut most, mut refuted, mut most_if_short) = (Vec::new(), 0, (0, 0.0_f64), 0, 0);
        for (seed, supply) in (0..seeds).flat_map(|seed| family.supplies().iter().map(move |supply| (seed, *supply))) {
            let scene = Scene::parse(&family.scene(size, seed, supply))?;
            let outcome = usual(&scene)?;
            match (supply, outcome.cost) {
                (Supply::Short, None) => {
                    (refuted, most_if_short) = (
                        refuted + u64::from(outcome.status == PlanStatus::Unreachable),
                        most_if_short.max(outcome.work),
                    )
                }
                (Supply::Enough, plan) if outcome.status != PlanStatus::Unreachable => {
                    excesses.extend(plan.map(|(cost, is_proved)| excess(&scene, cost, is_proved)).transpose()?);
                    proved += u64::from(plan.is_some_and(|(_, is_proved)| is_proved));
                    most = (most.0.max(outcome.work), most.1.max(outcome.milliseconds));
                }
                _ => {
                    return Err(format!("{} {size}, seed {seed}, {supply:?}: {:?}", family.name, outcome.status).into());
                }
            }
        }
        let mean = excesses.iter().sum::<f64>() / excesses.len().max(1) as f64;
        let if_short = if family.can_be_short { format!("{refuted} | {most_if_short}") } else { "|".into() };
        println!(
            "| {} | {size} | {} | {proved} | {:.0}% | {} | {:.0} | {if_short} |",
            family.name,
            excesses.len(),
            mean.abs(),
            most.0,
            most.1
        );
    }
    Ok(())
}
