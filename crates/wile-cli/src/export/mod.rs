//! `wile export`.

mod dot;
mod pddl;

use std::io::Write;

use crate::Answer;

#[derive(clap::Subcommand)]
pub enum Format {
    /// Draw the behavior graph, and how goals and actions depend on each other, for Graphviz
    #[command(after_help = "To make a picture: wile export dot FILE | dot -Tsvg -o graph.svg")]
    Dot(dot::Options),
    /// Write one agent's problem for one goal in PDDL, for other planners
    #[command(after_help = "The domain is printed first. The problem starts at the line `(define (problem`.")]
    Pddl(pddl::Options),
}

pub fn run(format: &Format, out: &mut dyn Write) -> Answer {
    match format {
        Format::Dot(options) => dot::run(options, out),
        Format::Pddl(options) => pddl::run(options, out),
    }
}
