//! Recordings and the debugger's server, as a game and a page use them.

mod cast;
mod client;
mod damage;
mod editing;
mod replay;
mod routes;
mod safety;
mod steering;
mod support;
