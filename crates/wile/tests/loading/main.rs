//! Domains as files and as built in Rust: what they mean, and how their mistakes are reported.

mod builder;
mod expression_mistakes;
mod expressions;
mod field_mistakes;
mod goods;
mod includes;
mod jobs;
mod limits;
mod listing;
mod recovery;
mod saved_forms;
mod support;
mod syntax_mistakes;
mod types;
