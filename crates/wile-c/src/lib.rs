//! The C interface of Wile. `include/wile.h` is made from this crate by `tests/header.rs`.
//!
//! # Safety
//!
//! Every function has the one contract that opens the header: a pointer is null, or is valid for what its
//! type and its count say, and a handle has not been freed. All else is checked.

#![allow(unsafe_op_in_unsafe_fn, clippy::missing_safety_doc, reason = "the contract is the same for all")]
#![allow(clippy::enum_variant_names, reason = "C has one namespace for all constants")]

// In the order of the header.
mod status;

mod version;

mod allocator;

mod log;

mod problems;

mod values;

mod domain;

mod builder;

mod runtime;

mod objects;

mod facts;

mod places;

mod goods;

mod derived;

mod further;

mod events;

mod names;

mod runs;

mod game;

mod paths;

mod questions;

mod jobs;

mod plans;

mod control;

mod teams;

mod learning;

mod explaining;

mod saves;

mod debugger;

mod declarations;

mod pointers;
