//! Plays a long game, and fails if the heap keeps growing.

use std::process::ExitCode;

use clap::Parser;
use wile_crowd::soak::{MAX_PERCENT_GROWTH, Soak, growth, heap_over};

/// Plays a long game with spawns, despawns, transfers, reloads and saves, and prints the heap each hour.
#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(6..))]
    agents: u32,
    /// Simulated ones
    #[arg(long, default_value_t = 24, value_parser = clap::value_parser!(u32).range(2..))]
    hours: u32,
}

fn main() -> wile_crowd::Result<ExitCode> {
    let Options { agents, hours } = Options::parse();
    let (heap, steps) =
        heap_over(|| Soak::new(agents as usize), hours, 60, |hour, bytes| println!("hour {hour:>2}: {bytes} B"))?;
    println!("{steps} steps. The second half's peak is {:+.2}% on the first's.", growth(&heap));
    Ok(ExitCode::from(u8::from(growth(&heap) > MAX_PERCENT_GROWTH)))
}
