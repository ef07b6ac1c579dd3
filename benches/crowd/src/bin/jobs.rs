//! Times work that is done as jobs against the same work as plain goals.

use clap::Parser;
use wile_crowd::Result;
use wile_crowd::mine::{Layout, Mine, MineTally, TICK};

/// Times work that is done as jobs against the same work as plain goals.
#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 2000)]
    workers: usize,
    /// How many seams are marked at any time
    #[arg(long, default_value_t = 500)]
    open: usize,
    #[arg(long, default_value_t = 60.0)]
    seconds: f64,
}

fn main() -> Result<()> {
    let Options { workers, open, seconds } = Options::parse();
    let usual = Layout { workers, marked: open, loaf: false, picks: true };
    let cases = [
        ("The rest stand idle", usual),
        ("The rest loaf", Layout { loaf: true, ..usual }),
        ("Nobody has a pick", Layout { loaf: true, picks: false, ..usual }),
        ("The numbers swapped", Layout { workers: open, marked: workers, ..usual }),
    ];
    println!(
        "| Case | First tick: goals, jobs | Later ticks: goals, jobs | Ratio | Walk for a seam: goals, jobs | Dug: goals, jobs |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for (name, layout) in cases {
        let mut mines = [Mine::new(layout, false)?, Mine::new(layout, true)?];
        mines.iter_mut().try_for_each(Mine::tick)?;
        let first = mines.each_mut().map(|mine| std::mem::take(&mut mine.tally).time);
        // The two take turns, so that a machine whose speed drifts favours neither.
        for _ in 0..seconds.ceil() as u32 {
            mines.iter_mut().try_for_each(|mine| (0..(1.0 / TICK).round() as u32).try_for_each(|_| mine.tick()))?;
        }
        let [goals, jobs] = mines.map(|mine| mine.tally);
        let (tick, walk) =
            (|it: MineTally| it.time / it.ticks.max(1), |it: MineTally| it.walked / f64::from(it.dug.max(1)));
        println!(
            "| {name} | {:.1?}, {:.1?} | {:.2?}, {:.2?} | {:.2} | {:.1} m, {:.1} m | {}, {} |",
            first[0],
            first[1],
            tick(goals),
            tick(jobs),
            jobs.time.as_secs_f64() / goals.time.as_secs_f64(),
            walk(goals),
            walk(jobs),
            goals.dug,
            jobs.dug,
        );
    }
    Ok(())
}
