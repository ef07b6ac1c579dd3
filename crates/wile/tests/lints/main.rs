//! Each lint on its smallest cases, and on the near misses that must not set it off.

mod amounts;
mod contradiction;
mod dominated_action;
mod goods;
mod jobs;
mod kinds;
mod needs;
mod support;
mod unused;
