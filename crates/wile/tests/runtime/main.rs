//! The runtime as a game sees it, through the public API.

mod announcing;
mod checking;
mod claims;
mod control;
mod conventions;
mod explaining;
mod failure;
mod graph;
mod hooks;
mod learning;
mod motives;
mod moving;
mod pacing;
mod parents;
mod questions;
mod rejections;
mod reloading;
mod repeating;
mod saving;
mod stage;
mod switching;
mod transferring;
mod turns;
