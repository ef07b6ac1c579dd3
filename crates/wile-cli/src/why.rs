//! `wile why`.

use std::io::Write;
use std::path::{Path, PathBuf};

use wile_debug::{Error, Recording};

use crate::failure::Failure;
use crate::style::NOTABLE;
use crate::{Answer, file_type, json};

#[derive(clap::Args)]
pub struct Options {
    /// What `wile run --record`, or a game, wrote
    recording: PathBuf,
    /// Who to ask about
    #[arg(long)]
    agent: String,
    /// The moment
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    at: f64,
    /// Answer for just this goal, action or job
    #[arg(long, value_name = "NAME")]
    not: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn open(path: &Path) -> Result<Recording, Failure> {
    let recording = Recording::open(path).map_err(|error| match error {
        Error::Format { line, message, .. } => {
            let mistaken = (!Recording::is_at(path)).then(|| file_type::mistaken_for("a recording", path)).flatten();
            Failure::Usage(mistaken.unwrap_or_else(|| format!("{}:{line}:1: {message}", path.display())))
        }
        _ => Failure::Usage(format!("cannot read {}: {error}", path.display())),
    })?;
    if recording.is_cut_off() {
        _ = writeln!(
            anstream::stderr(),
            "{NOTABLE}warning{NOTABLE:#}: the recording was cut off: its writer was killed, or is still running; \
             it is whole up to {} s",
            recording.span().end()
        );
    }
    Ok(recording)
}

pub fn run(options: &Options, out: &mut dyn Write) -> Answer {
    let recording = open(&options.recording)?;
    match &options.not {
        Some(name) => write(out, options, recording.why_not(&options.agent, options.at, name)),
        None => write(out, options, recording.explain(&options.agent, options.at)),
    }
}

fn write(
    out: &mut dyn Write,
    options: &Options,
    answer: Result<impl serde::Serialize + std::fmt::Display, Error>,
) -> Answer {
    let answer = answer.map_err(|error| Failure::Usage(error.to_string()))?;
    if options.json {
        json::write_line(out, &answer)?
    } else {
        write!(out, "{answer:#}")?
    }
    Ok(true)
}
