//! Keeps up which targets want a team, and when each is next tried.

use std::collections::btree_map::Entry;

use super::bid_table::Call;
use crate::Game;
use crate::agent::Runtime;
use crate::agent::sleep::RethinkPhase;
use crate::ids::{NONE, ObjectId};
use crate::model::Targets;
use crate::number::ONE;
use crate::plan::Work;
use crate::world::{KeptAnswers, Present, Vacancy};

/// A job that could not be filled is looked at so often, or at once if an agent becomes free for it.
const TRY_EVERY: i64 = ONE / 2;
/// That doubles with each try that asks many agents in vain, so many times.
const MAX_DOUBLINGS: u8 = 5;

const WORK_OF_A_CHECK: Work = Work::parts(6);

impl Vacancy {
    /// After a try that failed, or would have. Targets are out of step, so that ticks are even.
    pub fn put_off(&mut self, target: i64, now: i64, was_dear: bool) {
        self.dear_failures = if was_dear { MAX_DOUBLINGS.min(self.dear_failures.saturating_add(1)) } else { 0 };
        self.has_failed = true;
        let earliest = now + (TRY_EVERY << self.dear_failures) - TRY_EVERY;
        self.next_try = RethinkPhase::of_agent(target as u64).next_after(earliest, TRY_EVERY);
    }
}

impl Runtime {
    /// For what a job itself reads.
    pub(super) fn look_as_nobody<T>(&mut self, game: &dyn Game, look: impl FnOnce(&Present<'_>) -> T) -> T {
        look(&Present::new(&self.world, None, game, &mut KeptAnswers::default(), &mut self.memo))
    }

    /// Adds to the targets to check those whose `when` time or other facts may have changed.
    pub(super) fn find_targets_to_check(&mut self, way: usize, game: &dyn Game) {
        let (world, targets) = (&mut self.world, self.domain.model.job_ways[way].targets);
        let board = &mut world.board.ways[way];
        while let Some((_, target)) = board.timers.first().copied().filter(|(due, _)| *due <= world.now) {
            board.timers.pop_first();
            board.to_check.insert(target);
        }
        if world.takes_shortcuts && world.now < board.until && !world.changes.any_since(board.seen, board.topics) {
            return;
        }
        self.memo.reads.reset();
        let all: Vec<i64> = match targets {
            Targets::None => vec![NONE],
            Targets::Kind(kind) => self.world.objects_of(kind).iter().map(|(object, _)| object.to_raw()).collect(),
            Targets::Given(index) => {
                let given = self.look_as_nobody(game, |present| present.given(index));
                self.world.teams.retries.retain(|(other, target), _| *other != way || *target == given);
                vec![given]
            }
        };
        self.budget.spend(Work::parts(all.len() / 2));
        let (board, reads) = (&mut self.world.board.ways[way], &self.memo.reads);
        board.to_check.append(&mut all.into_iter().chain(board.vacancies.keys().copied()).collect());
        (board.topics, board.until, board.seen) = (reads.topics, reads.until, self.world.changes.count);
    }

    pub(super) fn check_target(&mut self, way: usize, target: i64, game: &dyn Game) {
        self.memo.reads.reset();
        self.memo.reads.objects_visited = 0;
        let ((is_vacant, until), work) =
            self.look_as_nobody(game, |present| (present.is_vacant(way, target), Work::of_aggregates(present)));
        self.budget.spend(WORK_OF_A_CHECK + work);
        let (world, reads) = (&mut self.world, &self.memo.reads);
        if world.living(target) != target {
            world.teams.retries.remove(&(way, target));
        }
        let board = &mut world.board.ways[way];
        (board.topics, board.until) = (board.topics | reads.topics, board.until.min(reads.until));
        board.timers.extend((until < i64::MAX).then_some((until.max(world.now + 1), target)));
        if !is_vacant {
            board.vacancies.remove(&target);
        } else if let Entry::Vacant(entry) = board.vacancies.entry(target) {
            let next_try = world.teams.retries.get(&(way, target)).map_or(0, |retry| retry.until);
            entry.insert(Vacancy { next_try, ..Vacancy::default() });
            board.next_try = board.next_try.min(next_try);
        }
    }

    /// False if the job is on cooldown, or too few would take some role.
    pub(super) fn may_fill(&self, way: usize) -> bool {
        let (job, world) = (&self.domain.model.job_ways[way], &self.world);
        world.board.ways[way].rosters.iter().zip(&job.roles).all(|(roster, role)| roster.agents.len() >= role.count)
            && world.teams.cooldowns.get(&job.job.index()).is_none_or(|until| *until <= world.now)
    }

    /// Adds each vacancy to try, and whether it is due, or is only worth a try for these roles' newcomers.
    pub(super) fn find_vacancies_to_try(
        &mut self,
        way: usize,
        has_newcomers: u64,
        found: &mut Vec<(usize, i64, bool)>,
    ) {
        let (now, board) = (self.world.now, &self.world.board.ways[way]);
        if board.vacancies.is_empty() || board.next_try > now && has_newcomers == 0 || !self.may_fill(way) {
            return;
        }
        let has_sleepers = board.vacancies.values().any(|it| it.next_try <= now && now < it.until);
        let stamp = has_sleepers.then(|| self.world.stamp_of_rosters(way)).filter(|_| self.world.takes_shortcuts);
        let listed: usize = board.rosters.iter().map(|roster| roster.agents.len()).filter(|_| has_sleepers).sum();
        self.budget.spend(Work::parts((board.vacancies.len() + listed) / 4));
        let (world, mut next_try) = (&mut self.world, i64::MAX);
        for (target, vacancy) in &mut world.board.ways[way].vacancies {
            let is_unchanged = |it: &Vacancy| {
                stamp == Some(it.stamp) && now < it.until && !world.changes.any_since(it.seen, it.topics)
            };
            if vacancy.next_try <= now && is_unchanged(vacancy) {
                vacancy.put_off(*target, now, vacancy.dear_failures > 0);
            }
            let has_help = match vacancy.short_role {
                Some(role) => has_newcomers >> role & 1 != 0,
                None => has_newcomers != 0 && vacancy.dear_failures == 0,
            };
            let may_retry = || world.teams.retries.get(&(way, *target)).is_none_or(|retry| retry.until <= now);
            if vacancy.next_try <= now || has_help && may_retry() {
                found.push((way, *target, vacancy.next_try <= now));
            }
            next_try = next_try.min(vacancy.next_try);
        }
        world.board.ways[way].next_try = next_try;
    }

    /// Whether the job could claim its target, and still wants a team for it.
    pub(super) fn is_open_to_a_team(&mut self, call: Call<'_>) -> bool {
        self.look_as_nobody(call.game, |present| {
            let object = ObjectId::from_raw(call.target).filter(|it| present.world.has_capacity(*it));
            object.into_iter().for_each(|object| present.note_claims(object));
            present.is_vacant(call.way, call.target).0 && object.is_none_or(|it| present.world.has_room_for(None, it))
        })
    }
}
