//! Checks a scene's expectations by playing it.

mod account;
mod plan;
mod run;

use wile::Error;

use crate::expect::{Change, Expectation};
use crate::sandbox::Sandbox;
use crate::scene::Scene;

/// How one `expect` table fared.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Where the table stands, as `file:line`.
    pub place: String,
    /// What was expected and what happened instead. Empty if it passed.
    pub failures: Vec<String>,
}

impl Scene {
    /// Checks each `expect` table, from the scene's start.
    pub fn check_expectations(&self) -> impl ExactSizeIterator<Item = Verdict> {
        self.check_expectations_while(|| true)
    }

    /// For the debugger. A run is cut short once `is_wanted` is false, and its verdict then means nothing. Not stable.
    #[doc(hidden)]
    pub fn check_expectations_while(&self, is_wanted: impl Fn() -> bool) -> impl ExactSizeIterator<Item = Verdict> {
        self.0.expectations.iter().map(move |expectation| {
            let failures = expectation.check(self, &is_wanted).unwrap_or_else(|error| vec![error.to_string()]);
            Verdict { place: expectation.place.clone(), failures }
        })
    }
}

impl Expectation {
    fn check(&self, scene: &Scene, is_wanted: &dyn Fn() -> bool) -> Result<Vec<String>, Error> {
        let mut sandbox = Sandbox::new(scene);
        for change in &self.changes {
            match change {
                Change::Assign(assignment) => assignment.apply(sandbox.runtime_mut())?,
                Change::Effect(effect) => sandbox.runtime_mut().apply_as(effect, self.agent, scene.game())?,
                Change::Raise(event) => {
                    sandbox.runtime_mut().raise(*event)?;
                    sandbox.runtime_mut().advance(0.0, scene.game())?;
                }
            }
        }
        let mut failures = Vec::new();
        if let Some(plan) = &self.plan {
            failures.extend(plan.check(scene, sandbox.runtime_mut(), self.agent)?);
        }
        if let Some(run) = &self.run {
            failures.extend(run.check(scene, &mut sandbox, is_wanted)?);
        }
        Ok(failures)
    }
}
