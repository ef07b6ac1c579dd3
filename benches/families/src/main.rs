//! Writes every family's scenes into a folder.

use std::path::PathBuf;
use std::process::ExitCode;
use std::{fs, io};

use clap::Parser;
use wile_families::{FAMILIES, Supply, within_zero};

/// Write every family at three sizes, as NAME-SIZE-SEED.toml. Those that end in -short have no plan.
#[derive(Parser)]
struct Arguments {
    /// Where to write them
    dir: PathBuf,
    /// How many scenes of each family and size
    #[arg(long, default_value_t = 3)]
    seeds: u64,
    /// How near a target a step must be. Only 0 exports exactly to PDDL.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(0..=1))]
    within: u8,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if let Err(error) = write_all(&arguments) {
        eprintln!("error: cannot write to {}: {error}", arguments.dir.display());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn write_all(Arguments { dir, seeds, within }: &Arguments) -> io::Result<()> {
    fs::create_dir_all(dir)?;
    for family in FAMILIES {
        for size in family.sizes {
            for seed in 0..*seeds {
                for &supply in family.supplies() {
                    let scene = family.scene(size, seed, supply);
                    let scene = if *within == 0 { within_zero(&scene) } else { scene };
                    let suffix = if supply == Supply::Short { "-short" } else { "" };
                    fs::write(dir.join(format!("{}-{size}-{seed}{suffix}.toml", family.name)), scene)?;
                }
            }
        }
    }
    Ok(())
}
