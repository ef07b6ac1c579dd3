//! Remembers an agent's searches that found no plan, so that none is made again until it could end otherwise.
//!
//! While nothing that a search read has been written, it costs nothing. After that, its problem is lowered again and
//! compared: less of a stock that was already short is no reason to search.

use serde::{Deserialize, Serialize};

use super::planner::Planner;
use super::slicing::Premise;
use crate::model::Model;
use crate::number::ONE;
use crate::plan::ground::Root;
use crate::plan::lower::{mix, mix_further};
use crate::plan::search::{Answer, Easing, Limits, Search, Signature};
use crate::plan::step::IMPOSSIBLE;
use crate::plan::transition::Simulator;
use crate::plan::work::Work;
use crate::world::{Denial, Present, Topics};

/// A quicker search is not worth remembering.
const LEAST_WORK: u64 = 64;
/// For drift, movement or the game's paths, a search is made again only at this rate.
const WORK_A_SECOND: i64 = 50_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Failures(Vec<Failure>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Failure {
    /// The task, and the breadth of its candidates.
    key: (usize, u32),
    /// If it gave up: the limit that it had.
    gave_up: Option<u32>,
    signature: Option<Signature>,
    /// What comparing that takes.
    lowering: u32,
    retry_at: i64,
    unchanged: Option<Unchanged>,
}

/// What was read when a failure was last found to stand.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Unchanged {
    topics: Topics,
    until: i64,
    /// The world's count of changes, and the agent's of wakes and, if they matter, of moves.
    seen: u64,
    wakes: u32,
    moves: Option<u32>,
    roots: u64,
    refused: Vec<Denial>,
}

impl Failures {
    pub const NONE: Failures = Failures(Vec::new());

    pub fn is_sound(&self, model: &Model) -> bool {
        self.0.iter().flat_map(|failure| &failure.unchanged).flat_map(|it| &it.refused).all(|it| it.is_sound(model))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Notes how a search has ended, if that was dear and with no plan, and whether the world has changed since it began.
    pub(super) fn note(
        &mut self,
        sim: Simulator<'_, '_>,
        key: (usize, u32),
        search: &Search,
        limits: Limits,
        (answer, has_changed): (Answer, bool),
    ) {
        let is_ruled_out = limits.cutoff == IMPOSSIBLE || search.has_ruled_out_all();
        if search.forward_work() < LEAST_WORK || answer.is_paused || answer.found.is_some() || answer.has_any_plan {
            return;
        }
        let gave_up = answer.unexplored.map(|_| limits.work);
        if gave_up.is_some() || is_ruled_out {
            let now = sim.present.world.now;
            let retry_at = now.saturating_add(search.forward_work() as i64 * (ONE / WORK_A_SECOND));
            self.0.retain(|failure| failure.key != key);
            self.0.push(Failure {
                key,
                gave_up,
                signature: search.signature(sim, has_changed && gave_up.is_none()),
                lowering: search.lowering_work().min(u32::MAX.into()) as u32,
                retry_at,
                unchanged: None,
            });
            // The work that this frees may let the next decision go further.
            sim.present.reads.lapse_at(if gave_up.is_some() { now } else { i64::MAX });
        }
    }
}

impl Failure {
    fn answer(&self) -> Answer {
        // Costs may have changed since, so no score is ruled out.
        Answer { unexplored: self.gave_up.map(|_| i64::MIN), ..Answer::NOTHING }
    }
}

fn digest_of(present: &Present<'_>, roots: &[Root]) -> u64 {
    roots.iter().fold(0, |digest, root| mix_further(mix(digest, root.target.object), present, root.target))
}

impl Unchanged {
    fn holds(&self, present: &Present<'_>, roots: &[Root]) -> bool {
        let (world, dirty) = (present.world, &present.blackboard.dirty);
        world.takes_shortcuts
            && world.now < self.until
            && (self.wakes, self.roots) == (dirty.wakes, digest_of(present, roots))
            && self.moves.is_none_or(|moves| moves == dirty.moves)
            && !world.changes.any_since(self.seen, self.topics)
    }
}

impl Planner {
    /// The answer of an earlier search that failed, if it still stands. Otherwise `search` is asked.
    pub(super) fn unless_failed(
        &mut self,
        sim: Simulator<'_, '_>,
        key: (usize, u32),
        limits: Limits,
        search: impl FnOnce(&mut Planner) -> Answer,
    ) -> Answer {
        let is_enough =
            |failure: &Failure| failure.gave_up.is_none_or(|work| limits.work <= work.saturating_add(work / 4));
        let found = self.failures.0.iter().position(|failure| failure.key == key && is_enough(failure));
        let Some(at) = found else { return search(self) };
        if self.settings.premise != Premise::Present {
            let failure = self.failures.0[at].clone();
            return if self.still_stands(sim, &failure, limits) { failure.answer() } else { search(self) };
        }
        let (present, failure) = (sim.present, &self.failures.0[at]);
        if let Some(unchanged) = failure.unchanged.as_ref().filter(|it| it.holds(present, &self.scratch.roots)) {
            present.reads.note(unchanged.topics);
            present.reads.lapse_at(unchanged.until);
            self.scratch.search.finder.refused.extend(&unchanged.refused);
            return failure.answer();
        }
        let (refused_before, failure) = (self.scratch.search.finder.refused.len(), self.failures.0.swap_remove(at));
        let (answer, reads) = present.reads.apart(|| match self.still_stands(sim, &failure, limits) {
            true => self.failures.0.push_mut(failure).answer(),
            false => search(self),
        });
        let (dirty, refused) = (&present.blackboard.dirty, &self.scratch.search.finder.refused[refused_before..]);
        let reads_position = reads.slack < f64::INFINITY || self.scratch.search.depends_on_position(sim);
        if let Some(failure) =
            self.failures.0.last_mut().filter(|it| it.key == key && !self.scratch.search.finder.is_paused)
        {
            failure.unchanged = Some(Unchanged {
                topics: reads.topics,
                until: reads.until,
                seen: present.world.changes.count,
                wakes: dirty.wakes,
                moves: (reads_position || failure.signature.as_ref().is_none_or(Signature::reads_places))
                    .then_some(dirty.moves),
                roots: digest_of(present, &self.scratch.roots),
                refused: refused.to_vec(),
            });
        }
        answer
    }

    fn still_stands(&mut self, sim: Simulator<'_, '_>, failure: &Failure, limits: Limits) -> bool {
        let Some(old) = &failure.signature else { return false };
        let (search, roots) = (&mut self.scratch.search, &self.scratch.roots);
        let may_fit = Work::units(failure.lowering.into()) <= limits.most;
        let easing = may_fit.then(|| search.easing_since(sim, roots, old, failure.gave_up.is_some(), limits.most));
        // A comparison cannot pause. Where it does not fit, the search is made again, which can.
        match easing.flatten().unwrap_or(Easing::Gradual) {
            Easing::None => true,
            Easing::Gradual => {
                let is_too_soon = sim.present.world.now < failure.retry_at;
                sim.present.reads.lapse_at(if is_too_soon { failure.retry_at } else { i64::MAX });
                is_too_soon
            }
            Easing::Sudden => false,
        }
    }
}
