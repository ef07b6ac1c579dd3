//! `wile run`.

mod ending;
mod narration;
mod saving;
mod work;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Instant;

use indicatif::ProgressBar;
use wile::{Rayon, Runtime};
use wile_debug::Recorder;
use wile_sandbox::{MAX_SECONDS, Sandbox, Scene, SceneGame};

use crate::failure::Failure;
use crate::overwriting::{self, Output, Sort};
use crate::pacing::Pacing;
use crate::watching::{Awaited, Watching, find_in_scene};
use crate::{Answer, json, progress};
use ending::Tally;
use narration::Narrator;
use work::Meter;

#[derive(clap::Args)]
pub struct Options {
    /// A scene
    file: PathBuf,
    /// How long to play, in the scene's time
    #[arg(long, default_value = "60", value_parser = seconds, allow_negative_numbers = true)]
    seconds: f64,
    /// Print only this agent's events
    #[arg(long, conflicts_with = "quiet")]
    agent: Vec<String>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Print only a summary
    #[arg(long)]
    quiet: bool,
    /// Plan on so many threads. The events are the same for any number
    #[arg(long, default_value = "1", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    #[command(flatten)]
    pacing: Pacing,
    /// At the end, print the work and time of a tick, and whom the worst ticks went to
    #[arg(long)]
    work: bool,
    /// Write a recording, for `wile why` and `wile debug`
    #[arg(long, value_name = "OUT")]
    pub record: Option<PathBuf>,
    /// At the end, write a save that --load goes on from
    #[arg(long, value_name = "OUT")]
    save: Option<PathBuf>,
    /// Start from a save, with its budget and work limit unless those are given. The scene may have changed since
    #[arg(long, value_name = "SAVE")]
    load: Option<PathBuf>,
    /// At the end, print the state hash
    #[arg(long)]
    hash: bool,
    #[command(flatten)]
    watching: Watching,
}

fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.ok_or_else(|| format!("expected a number from 0 to {MAX_SECONDS}"))
}

fn tick(runtime: &mut Runtime, dt: f64, game: &SceneGame, meter: Option<&mut Meter>) -> Result<(), wile::Error> {
    let timing = meter.map(|meter| (meter, Instant::now()));
    runtime.tick_on(&Rayon, dt, game)?;
    timing.into_iter().for_each(|(meter, start)| meter.count(runtime, start.elapsed()));
    Ok(())
}

pub fn run(options: &Options, out: &mut dyn Write) -> Answer {
    let scene = Scene::load(&options.file)?;
    let mut sandbox = Sandbox::new(&scene);
    let (mut narrator, mut tally) = (Narrator::new(&sandbox), Tally::default());
    let outputs =
        [Output::of("--record", &options.record, Sort::Recording), Output::of("--save", &options.save, Sort::Save)];
    overwriting::check(&options.file, outputs.into_iter().flatten())?;
    options.save.iter().try_for_each(|path| saving::check_destination(path))?;
    if let Some(path) = &options.load {
        (narrator.heading, tally) = saving::load(&mut sandbox, path)?;
    }
    let scene = sandbox.scene().clone();
    let shown = options.agent.iter().map(|name| find_in_scene(&sandbox, "--agent", name));
    let shown = shown.collect::<Result<Vec<_>, _>>()?;
    let cannot_record =
        |error| Failure::in_flag(&format!("--record {}", options.record.clone().unwrap_or_default().display()), error);
    if options.record.is_none() && options.watching.names_agents() {
        return Err(Failure::in_flag("--watch", "it is for a recording, so give --record too"));
    }
    let (mut recorder, mut awaited) = (None, Awaited::default());
    if let Some(path) = &options.record {
        awaited = options.watching.start(&mut sandbox)?;
        recorder = Some(Recorder::create(path).map_err(cannot_record)?);
    }
    options.pacing.apply(sandbox.runtime_mut());
    let mut meter = options.work.then(|| Meter::new(sandbox.runtime()));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads.into()).use_current_thread().build();
    let pool = pool.map_err(|error| Failure::in_flag("--threads", error))?;
    let ticks = sandbox.ticks_for(options.seconds);
    // Events on the terminal are progress enough, and a bar would cut through them.
    let is_narrating = !options.quiet && io::stdout().is_terminal();
    let bar = if is_narrating { ProgressBar::hidden() } else { progress::bar(ticks, "ticks") };
    for _ in 0..ticks {
        bar.inc(1);
        sandbox.tick_as_game(|runtime, dt, game| {
            awaited.watch_arrivals(runtime);
            pool.install(|| tick(runtime, dt, game, meter.as_mut()))
        });
        recorder.iter_mut().try_for_each(|recorder| recorder.record_scene(&mut sandbox)).map_err(cannot_record)?;
        for event in sandbox.events() {
            tally.count(&scene, event);
            let turn = narrator.follow(event);
            match options {
                Options { quiet: true, .. } => {}
                _ if !shown.is_empty() && !shown.contains(&event.agent) => {}
                Options { json: true, .. } => json::write_line(out, &scene.entry(event))?,
                _ => narrator.tell(out, &sandbox, event, turn)?,
            }
        }
    }
    drop(bar);
    options.save.iter().try_for_each(|path| saving::save(&sandbox, &narrator.heading, &tally, path))?;
    let hash = options.hash.then(|| format!("{:016x}", sandbox.runtime().state_hash()));
    if options.json {
        let mut end = ending::to_json(&sandbox)?;
        hash.into_iter().for_each(|hash| end["hash"] = hash.into());
        meter.iter().for_each(|meter| end["work"] = meter.to_json());
        json::write_line(out, &end)?;
    } else {
        write!(out, "{}", if options.quiet { "" } else { "\n" })?;
        tally.write(out, sandbox.runtime())?;
        hash.iter().try_for_each(|hash| writeln!(out, "State hash: {hash}"))?;
        meter.iter().try_for_each(|meter| meter.write(out))?;
    }
    Ok(true)
}
