//! The `wile` command.

mod bench;
mod check;
mod completions;
mod debug;
mod export;
mod failure;
mod file_type;
mod init;
mod json;
mod output;
mod overwriting;
mod pacing;
mod plan;
mod progress;
mod question;
mod run;
mod schema;
mod style;
mod table;
mod test;
mod watching;
mod why;

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::Failure;
use output::IgnoringClosedPipe;

/// Plans, runs and tests NPCs that are declared in TOML files.
#[derive(Parser)]
#[command(
    name = "wile",
    version,
    after_help = "Exit status: 0 done; 1 no plan, a failed expectation or a denied warning; 2 bad input."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Make one decision for an agent, and say why it chose nothing else
    Plan(plan::Options),
    /// Play a scene and print what its agents do
    Run(run::Options),
    /// Say what an agent in a recording was doing, why nothing else, and what came before
    Why(why::Options),
    /// Serve a page on which to watch a scene live, or go through a recording
    Debug(debug::Options),
    /// Look for errors in a file, and for what cannot work as written
    Check(check::Options),
    /// Check the `expect` tables of scenes
    Test(test::Options),
    /// Time the planner on every agent of a scene
    Bench(bench::Options),
    /// Write a small domain and scene to start from
    Init(init::Options),
    /// Print a JSON Schema with which editors can complete and check the files
    Schema,
    /// Print a domain in another tool's format
    #[command(subcommand)]
    Export(export::Format),
    /// Print a script with which a shell completes this command
    Completions(completions::Options),
}

/// Whether a command's answer is yes: there is a plan, or all expectations hold.
type Answer = Result<bool, Failure>;

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let out = &mut IgnoringClosedPipe(BufWriter::new(anstream::stdout().lock()));
    let answer = match command {
        Command::Plan(options) => plan::run(&options, out),
        // A run with no recording to finish stops when its reader does.
        Command::Run(options) if options.record.is_none() => run::run(&options, &mut out.0),
        Command::Run(options) => run::run(&options, out),
        Command::Why(options) => why::run(&options, out),
        Command::Debug(options) => debug::run(&options, out),
        Command::Check(options) => check::run(&options, out),
        Command::Test(options) => test::run(&options, out),
        Command::Bench(options) => bench::run(&options, out),
        Command::Init(options) => init::run(&options, out),
        Command::Schema => schema::run(out),
        Command::Export(format) => export::run(&format, out),
        Command::Completions(options) => completions::run(&options, out),
    };
    let flushed = out.flush();
    match answer.and_then(|answer| Ok(flushed.map(|()| answer)?)) {
        Ok(answer) => ExitCode::from(u8::from(!answer)),
        Err(failure) => failure.report(),
    }
}
