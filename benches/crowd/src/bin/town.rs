//! Plays a town among walls, and prints the paths that it asks for and where its time goes.

use clap::Parser;
use wile_crowd::Result;
use wile_crowd::town::{Answering, scene};
use wile_sandbox::Sandbox;

/// Plays a town among walls, and prints the paths that it asks for and where its time goes.
#[derive(Parser)]
struct Options {
    /// Houses a side. Each has ten people
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(i32).range(2..=28))]
    side: i32,
    /// How long to play before counting
    #[arg(long, default_value_t = 60.0)]
    settle: f64,
    /// How long to count
    #[arg(long, default_value_t = 120.0)]
    seconds: f64,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let town = scene(options.side)?;
    println!("| Answers | Questions a tick | For each move | In Wile, a tick | In the pathfinder | Plans completed |");
    println!("|---|--:|--:|--:|--:|--:|");
    for answering in [Answering::AtOnce, Answering::NextTick, Answering::LengthsOnly] {
        let mut sandbox = Sandbox::new(&town);
        answering.play(&mut sandbox, options.settle);
        let tally = answering.play(&mut sandbox, options.seconds);
        let (questions, ticks) = (tally.questions as f64, tally.ticks as f64);
        println!(
            "| {answering:?} | {:.1} | {:.2} | {:.2} ms | {:.2} ms | {} |",
            questions / ticks,
            questions / tally.moves as f64,
            tally.in_wile.as_secs_f64() * 1e3 / ticks,
            tally.in_pathfinder.as_secs_f64() * 1e3 / ticks,
            tally.completed,
        );
    }
    Ok(())
}
