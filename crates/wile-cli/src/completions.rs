//! `wile completions`.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Answer, Cli};

#[derive(clap::Args)]
pub struct Options {
    /// The shell that is to read the script
    shell: Shell,
}

pub fn run(options: &Options, out: &mut dyn Write) -> Answer {
    // The generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut Cli::command(), "wile", &mut script);
    out.write_all(&script)?;
    Ok(true)
}
