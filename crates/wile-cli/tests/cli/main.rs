//! The `wile` command, run as a user would.

mod bench;
mod check;
mod closed_pipe;
mod export;
mod init;
mod pddl;
mod plan;
mod run;
mod saves;
mod schema;
mod strips;
mod support;
mod test;
mod warnings;
mod why;
