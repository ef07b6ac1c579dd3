//! The `wile` command, run as a user would.

mod bench;
mod check;
mod export;
mod goods;
mod init;
mod manual;
mod overwriting;
mod pddl;
mod plan;
mod run;
mod saves;
mod schema;
mod strips;
mod support;
mod terminal;
mod test;
mod warnings;
mod why;
mod work;
