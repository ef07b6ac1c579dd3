//! Who sleeps, and the searches that have paused, in a save.
//!
//! They only spare work, but under a budget that decides who thinks when. Their form is the runtime's own,
//! so another version of Wile passes over them: its agents wake, and its searches start again.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::agent::rest::Rest;
use crate::plan::Progress;
use crate::save::{self, Checked, Flaw, ensure, id};
use crate::world::Slumber;
use crate::{AgentId, ObjectId, Runtime};

/// Change the last part with any type that is written here, or with what its numbers mean.
const LAYOUT: &str = concat!(env!("CARGO_PKG_VERSION"), "/2");

#[derive(Serialize, Deserialize)]
struct Shortcuts<'a> {
    slumber: Slumber,
    /// In the order of the turns.
    agents: Vec<OfAgent<'a>>,
    long_searches: Vec<i64>,
    work_done: u64,
    had_paths: bool,
}

#[derive(Serialize, Deserialize)]
struct OfAgent<'a> {
    watched: Rest,
    thought: Rest,
    sleeps_through_rethinks: bool,
    progress: Cow<'a, Option<Progress>>,
}

impl Runtime {
    pub(super) fn save_shortcuts(&self) -> Vec<u8> {
        let agents = self.world.in_turn().map(|agent| &self.agents[agent.0].course).map(|course| OfAgent {
            watched: course.watched,
            thought: course.thought,
            sleeps_through_rethinks: course.sleeps_through_rethinks,
            progress: Cow::Borrowed(&course.rare.progress),
        });
        let shortcuts = Shortcuts {
            slumber: self.world.slumber(),
            agents: agents.collect(),
            long_searches: self.budget.long.iter().map(|agent| ObjectId::from(*agent).to_raw()).collect(),
            work_done: self.budget.spent,
            had_paths: self.had_paths,
        };
        save::encode(&(LAYOUT, shortcuts))
    }

    pub(super) fn restore_shortcuts(&mut self, bytes: &[u8]) -> Checked<()> {
        let Ok((LAYOUT, bytes)) = postcard::take_from_bytes::<&str>(bytes) else { return Ok(()) };
        let saved: Shortcuts<'_> = postcard::from_bytes(bytes).map_err(|_| Flaw("the work in progress"))?;
        self.world.resume_slumber(saved.slumber)?;
        for (agent, saved) in self.world.in_turn().zip(saved.agents) {
            let course = &mut self.agents[agent.0].course;
            (course.watched, course.thought) = (saved.watched, saved.thought);
            course.sleeps_through_rethinks = saved.sleeps_through_rethinks;
            if let Some(mut progress) = saved.progress.into_owned() {
                ensure(progress.revive(&self.domain.model, &self.domain.tasks), "a paused search")?;
                course.rare.change().progress = Some(progress);
            }
        }
        let long = saved.long_searches.into_iter().map(|bits| id(bits).map(|id| AgentId(id.0)));
        (self.budget.long, self.budget.spent) = (long.collect::<Checked<_>>()?, saved.work_done);
        self.had_paths = saved.had_paths;
        Ok(())
    }
}
