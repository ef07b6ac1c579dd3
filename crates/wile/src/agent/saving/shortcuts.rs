//! Who sleeps, which jobs are on offer, and the searches that have paused or failed, in a save.
//!
//! They only spare work, but under a budget that decides who thinks when. Their form is the runtime's own,
//! so another version of Wile passes over them: its agents wake, and its searches start again.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

use crate::agent::sleep::Validity;
use crate::agent::state::Agent;
use crate::agent::teams::Auction;
use crate::plan::{Failures, Progress};
use crate::save::{self, Checked, Flaw, ensure, id};
use crate::world::{Board, SleepState};
use crate::{AgentId, ObjectId, Runtime};

/// Change the last part with any type that is written here, or with what its numbers mean.
const LAYOUT: &str = concat!(env!("CARGO_PKG_VERSION"), "/7");

#[derive(Serialize, Deserialize)]
struct Shortcuts<'a> {
    sleep_state: SleepState,
    /// In the order of the turns.
    agents: Vec<OfAgent<'a>>,
    long_searches: Vec<i64>,
    work_done: u64,
    had_paths: [bool; 2],
    /// All that there are, if a paused decision may hold some that nothing else does.
    places: Vec<(i64, [f64; 3])>,
    further: Vec<save::format::SavedFurther>,
    wanted: u32,
    board: Cow<'a, Board>,
    auction: Cow<'a, Option<Box<Auction>>>,
}

#[derive(Serialize, Deserialize)]
struct OfAgent<'a> {
    watched: Validity,
    thought: Validity,
    sleeps_through_rethinks: bool,
    place: Option<NonZeroU64>,
    progress: Cow<'a, Option<Progress>>,
    failures: Cow<'a, Failures>,
}

impl Runtime {
    pub(super) fn save_shortcuts(&self) -> Vec<u8> {
        let agents = self.world.in_turn().map(|agent| &self.agents[agent.0]).map(|state| OfAgent {
            watched: state.sleep.watched,
            thought: state.sleep.thought,
            sleeps_through_rethinks: state.sleep.sleeps_through_rethinks,
            place: state.sleep.place,
            progress: Cow::Borrowed(&state.course.rare.progress),
            failures: Cow::Borrowed(&state.course.rare.failures),
        });
        let is_settled = self.budget.long.is_empty() && !self.auction.as_ref().is_some_and(|it| it.is_under_way());
        let shortcuts = Shortcuts {
            board: Cow::Borrowed(&self.world.board),
            auction: Cow::Borrowed(&self.auction),
            sleep_state: self.world.sleep_state(),
            agents: agents.collect(),
            long_searches: self.budget.long.iter().map(|agent| ObjectId::from(*agent).to_raw()).collect(),
            work_done: self.budget.spent,
            had_paths: self.had_paths,
            places: match is_settled {
                true => Vec::new(),
                false => self.world.places.save(self.world.places.all()),
            },
            further: match is_settled {
                true => Vec::new(),
                false => self.world.places.save_objects(self.world.places.all()),
            },
            wanted: self.budget.wanted,
        };
        save::encode(&(LAYOUT, shortcuts))
    }

    pub(super) fn restore_shortcuts(&mut self, bytes: &[u8]) -> Checked<()> {
        let Ok((LAYOUT, bytes)) = postcard::take_from_bytes::<&str>(bytes) else { return Ok(()) };
        let saved: Shortcuts<'_> = postcard::from_bytes(bytes).map_err(|_| Flaw("the work in progress"))?;
        self.world.restore_sleep_state(saved.sleep_state)?;
        self.world.places.restore(&saved.places)?;
        self.world.places.restore_objects(&saved.further)?;
        for (agent, saved) in self.world.in_turn().zip(saved.agents) {
            let Agent { course, sleep, .. } = &mut *self.agents[agent.0];
            (sleep.watched, sleep.thought) = (saved.watched, saved.thought);
            (sleep.sleeps_through_rethinks, sleep.place) = (saved.sleeps_through_rethinks, saved.place);
            self.queues.waiting.extend(saved.place.map(|place| Reverse((place.get(), agent))));
            if !saved.failures.is_empty() {
                ensure(saved.failures.is_sound(&self.domain.model), "a search that failed")?;
                course.rare.change().failures = saved.failures.into_owned();
            }
            if let Some(mut progress) = saved.progress.into_owned() {
                ensure(progress.restore(&self.domain.model, &self.domain.tasks), "a paused search")?;
                course.rare.change().progress = Some(progress);
            }
        }
        let (board, mut auction) = (saved.board.into_owned(), saved.auction.into_owned());
        ensure(board.is_sound(&self.world) && auction.as_mut().is_none_or(|it| it.restore(self)), "the jobs on offer")?;
        (self.world.board, self.auction) = (board, auction);
        let long = saved.long_searches.into_iter().map(|bits| id(bits).map(|id| AgentId(id.0)));
        (self.budget.long, self.budget.spent) = (long.collect::<Checked<_>>()?, saved.work_done);
        (self.had_paths, self.budget.wanted) = (saved.had_paths, saved.wanted);
        Ok(())
    }
}
