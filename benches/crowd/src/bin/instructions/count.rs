//! Performs one case under valgrind.

use wile::inspect::Technique;
use wile_crowd::{Result, valgrind};

pub struct Count {
    pub instructions: i64,
    /// Of the case's plans.
    pub cost: f64,
}

pub fn count(case: &str, without: Option<Technique>) -> Result<Count> {
    let without = without.map(|technique| format!("--without={}", technique as usize));
    let (instructions, printed) = valgrind::run_counted(["--perform", case].into_iter().chain(without.as_deref()))?;
    Ok(Count { instructions, cost: printed.trim().parse()? })
}
