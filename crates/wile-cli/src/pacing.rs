//! How much a scene's agents may think.

use wile::Runtime;

/// A runtime would take more as this much, and say nothing.
const MAX_WORK_LIMIT: i64 = wile::inspect::MAX_WORK_LIMIT as i64;

#[derive(clap::Args)]
pub struct Pacing {
    /// The most work that one tick may do on rethinks and raised events [default: no limit]
    #[arg(long, value_name = "UNITS", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    budget: Option<u32>,
    /// The most work that one decision may do, up to 20000000 [default: 250000]
    #[arg(long, value_name = "UNITS", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_WORK_LIMIT))]
    work_limit: Option<u32>,
}

impl Pacing {
    /// The first of its flags that was given.
    pub fn flag(&self) -> Option<&'static str> {
        self.budget.and(Some("--budget")).or(self.work_limit.and(Some("--work-limit")))
    }

    /// What no flag gives stays as it is, which may be as a save had it.
    pub fn apply(&self, runtime: &mut Runtime) {
        if self.budget.is_some() {
            runtime.set_budget(self.budget);
        }
        if let Some(units) = self.work_limit {
            runtime.set_work_limit(units);
        }
    }
}
