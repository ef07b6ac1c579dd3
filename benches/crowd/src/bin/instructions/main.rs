//! Counts the instructions of the planner and the tick, which a noisy machine does not change.

mod ablation;
mod cases;
mod count;
mod reference;

use std::process::ExitCode;

use clap::Parser;
use clap::builder::PossibleValuesParser;
use wile::inspect::Technique;
use wile_crowd::Result;

use reference::Reference;

const MAX_PERCENT_OVER: f64 = 5.0;

/// Counts instructions with valgrind, and fails if a count is over 5% above its reference.
#[derive(Parser)]
struct Options {
    /// The cases to count [default: all]
    #[arg(value_parser = PossibleValuesParser::new(cases::NAMES))]
    cases: Vec<String>,
    /// Make the counts the reference
    #[arg(long)]
    write: bool,
    /// Count each case without each part of the search, and print what each is worth
    #[arg(long, conflicts_with = "write")]
    ablate: bool,
    /// The index of a technique to turn off
    #[arg(long, hide = true)]
    without: Option<usize>,
    /// Just perform the cases, as valgrind is told to
    #[arg(long, hide = true)]
    perform: bool,
}

fn main() -> ExitCode {
    run(Options::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}

fn run(Options { mut cases, write, ablate, without, perform }: Options) -> Result<ExitCode> {
    if cases.is_empty() {
        cases.extend(cases::NAMES.map(String::from));
    }
    if perform {
        let without = without.map(|index| Technique::ALL.get(index).copied().ok_or("no such technique")).transpose()?;
        for case in &cases {
            println!("{}", cases::perform(case, without)?);
        }
        return Ok(ExitCode::SUCCESS);
    }
    if ablate {
        return ablation::print_table(&cases).map(|()| ExitCode::SUCCESS);
    }
    let (mut reference, mut has_failed) = (Reference::read()?, false);
    println!("| Case | Instructions | Reference | Change (at most +{MAX_PERCENT_OVER}%) |");
    println!("|---|--:|--:|--:|");
    for case in &cases {
        let count = count::count(case, None)?.instructions;
        match reference.get(case) {
            Some(expected) => {
                let change = (count as f64 / expected as f64 - 1.0) * 100.0;
                let verdict = if change > MAX_PERCENT_OVER { "SLOWER" } else { "ok" };
                println!("| {case} | {count} | {expected} | {change:+.2}%, {verdict} |");
                has_failed |= change > MAX_PERCENT_OVER;
            }
            None => {
                println!("| {case} | {count} | none for a {} build | |", reference::PROFILE);
                has_failed = true;
            }
        }
        reference.set(case, count);
    }
    if write {
        reference.write()?;
    }
    Ok(ExitCode::from(u8::from(has_failed && !write)))
}
