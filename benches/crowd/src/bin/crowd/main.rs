//! Measures the runtime on the village, and prints each figure beside its target.

mod baseline;
mod evenness;
mod geometry;
mod heap;
mod machine;
mod report;
mod saving;
mod scaling;
mod threads;
mod timing;

use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use wile_crowd::{Draft, Result};

/// Units of work a tick, for the village at its full size.
const BUDGET: u32 = 5_000;
/// How long the village is played.
const SECONDS: f64 = 60.0;
/// When the village's script rings the alarm.
const ALARM_TIME: f64 = 30.0;

/// Measures the runtime on the village. It fails if a check does; a missed target is only printed.
#[derive(Parser)]
struct Options {
    /// The rows to measure [default: all]
    measures: Vec<Measure>,
    /// How often to repeat each timed run
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    repeats: u32,
    /// Units of work a tick, for `worst` [default: in proportion to the scale]
    #[arg(long)]
    budget: Option<u32>,
    /// Multiplies the size of every scene, for a quick look
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Measure {
    /// Time against a state machine
    Baseline,
    /// The worst tick against the median, under a budget
    Worst,
    /// Ten times the agents
    Scaling,
    /// Heap bytes for an agent
    Memory,
    /// Allocations in steady ticks
    Allocations,
    /// Two threads against one
    Threads,
    /// A save, a load and a state hash
    Saves,
}

fn main() -> ExitCode {
    run(&Options::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}

fn run(options: &Options) -> Result<ExitCode> {
    let Options { repeats, scale, .. } = *options;
    if !(scale > 0.0 && scale.is_finite()) {
        return Err("`--scale` must be above 0".into());
    }
    let village = Draft::read("village")?.scaled(scale);
    let budget = options.budget.unwrap_or((f64::from(BUDGET) * scale) as u32);
    let measures = if options.measures.is_empty() { Measure::value_variants() } else { &options.measures };

    report::print_head(village.scene()?.runtime().agents().count(), repeats);
    let mut status = ExitCode::SUCCESS;
    for measure in measures {
        let rows = match measure {
            Measure::Baseline => baseline::measure(&village, repeats),
            Measure::Worst => evenness::measure(&village, budget, repeats),
            Measure::Scaling => scaling::measure(&village, repeats),
            Measure::Memory => heap::memory(&village),
            Measure::Allocations => heap::allocations(&village),
            Measure::Saves => saving::measure(&village, repeats),
            Measure::Threads => threads::measure(&village, scale, repeats),
        };
        for row in rows? {
            println!("{row}");
            if row.has_failed() {
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}
