//! Plays scenes, and prints what their ticks take: against the budget, and at ten times the size.

use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use wile_crowd::valgrind::{count_instructions_of, run_counted};
use wile_crowd::{Draft, Result};
use wile_sandbox::{Sandbox, Scene};

/// Plays scenes, and prints what their ticks take. The first tick, in which all agents join, is left out of the worst times.
#[derive(Parser)]
struct Options {
    /// The scenes
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Units of work a tick
    #[arg(long)]
    budget: Option<u32>,
    /// How long to play
    #[arg(long, default_value_t = 30.0)]
    seconds: f64,
    /// Multiplies the agents, the objects and the ground. Each one after the first is compared with the one before
    #[arg(long, default_values_t = [1.0], value_delimiter = ',')]
    scale: Vec<f64>,
    /// How often to play each. Runs repeat exactly, so each tick's least time counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    repeats: u32,
    /// Also count the instructions of a unit, with valgrind
    #[arg(long)]
    count: bool,
}

#[derive(Clone, Copy)]
struct Tick {
    work: u64,
    seconds: f64,
}

fn main() -> Result<()> {
    let options = Options::parse();
    println!(
        "| Scene | Agents | Time | Against the last | Units | Most in a tick | Worst tick | Median | Instructions a unit |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for file in &options.files {
        let mut last = None;
        for &scale in &options.scale {
            let scene =
                if scale == 1.0 { Scene::load(file)? } else { Draft::read_file(file)?.scaled(scale).scene()? };
            let mut ticks = play(&scene, &options);
            for _ in 1..options.repeats {
                ticks.iter_mut().zip(play(&scene, &options)).for_each(|(a, b)| a.seconds = a.seconds.min(b.seconds));
            }
            let (work, time) = ticks.iter().fold((0, 0.0), |(work, time), it| (work + it.work, time + it.seconds));
            let growth = last.replace(time).map_or(String::new(), |last| format!("{:.1}×", time / last));
            let mut times: Vec<f64> =
                ticks.iter().skip(1).filter(|it| it.work > 0).map(|it| it.seconds * 1e3).collect();
            times.sort_by(f64::total_cmp);
            let mut a_unit = String::new();
            if options.count {
                let flags =
                    [format!("--scale={scale}"), format!("--seconds={}", options.seconds), "--repeats=1".into()];
                let flags = flags.into_iter().chain(options.budget.map(|budget| format!("--budget={budget}")));
                let (count, _) = run_counted(flags.chain([file.display().to_string()]))?;
                a_unit = (count as u64 / work.max(1)).to_string();
            }
            println!(
                "| `{}` | {} | {:.1} ms | {growth} | {work} | {} | {:.2} ms | {:.2} ms | {a_unit} |",
                file.file_stem().unwrap_or_default().display(),
                scene.runtime().agents().count(),
                time * 1e3,
                ticks.iter().map(|it| it.work).max().unwrap_or(0),
                times.last().unwrap_or(&0.0),
                times.get(times.len() / 2).unwrap_or(&0.0),
            );
        }
    }
    Ok(())
}

fn play(scene: &Scene, options: &Options) -> Vec<Tick> {
    let mut sandbox = Sandbox::new(scene);
    sandbox.runtime_mut().set_budget(options.budget);
    let ticks = sandbox.ticks_for(options.seconds);
    let tick = |_| {
        let mut seconds = 0.0;
        sandbox.tick_as_game(|runtime, dt, game| {
            let start = Instant::now();
            let result = count_instructions_of(&mut || runtime.tick(dt, game));
            seconds = start.elapsed().as_secs_f64();
            result
        });
        Tick { work: sandbox.runtime().work_done(), seconds }
    };
    (0..ticks).map(tick).collect()
}
