//! Rules for the layout of a crate, checked on its source. Each rule gives a list of faults.
//!
//! A name counts as a use of the module that defines it, through any re-exports. Macros are not expanded, so the paths
//! in them are seen but the types they declare are not. Modules under `#[cfg(test)]` may use anything.

mod read;

mod resolve;

mod rules;

pub use read::Crate;
