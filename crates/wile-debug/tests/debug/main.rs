//! Recordings and the debugger's server, as a game and a page use them.

mod cast;
mod client;
mod damage;
mod editing;
mod figures;
mod finishing;
mod game;
mod goods;
mod graphs;
mod map;
mod memory;
mod replay;
mod routes;
mod safety;
mod scenery;
mod steering;
mod support;
mod what_if;
mod work;
#[path = "../../examples/yard/game.rs"]
mod yard;
