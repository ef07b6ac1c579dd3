//! Searches a task whose kinds have many objects from the agent outward, with no loss of the cheapest plan.
//!
//! A plan among the nearest few gives a cutoff. If a farther candidate could beat that, a second search has all that could.

use super::choose::FIRST_TRY_SHARE;
use super::planner::Planner;
use super::slicing::{Purpose, UNPROVED};
use crate::plan::ground::{Horizon, Root};
use crate::plan::search::{Answer, Found, Limits};
use crate::plan::step::IMPOSSIBLE;
use crate::plan::technique::Technique;
use crate::plan::transition::Simulator;
use crate::world::Denial;

/// With no more objects of a kind than this, one search among them all is quicker.
const LARGE_KIND: usize = 128;

/// How many of each the first search has, and the second if that finds no plan.
const NEAREST: [u32; 2] = [3, 12];

/// What a search among the nearest leaves to do.
enum Sequel {
    Final(Option<Answer>),
    /// There may be a plan among more.
    Widen,
    /// With the best plan so far, whose steps are the scratch's incumbent.
    SearchAll(Horizon, Option<(Root, Found)>),
}

impl Planner {
    #[inline]
    pub(super) fn has_large_kinds(&self, sim: Simulator<'_, '_>) -> bool {
        sim.task.unbounded_kinds.iter().any(|kind| sim.present.world.objects_of(*kind).len() > LARGE_KIND)
            && self.settings.techniques.has(Technique::NearestFirst)
    }

    /// `None` if the goal has no candidate.
    pub(super) fn search_outward(
        &mut self,
        sim: Simulator<'_, '_>,
        task: usize,
        purpose: Purpose,
        limits: Limits,
    ) -> Option<Answer> {
        let (steps, refused_before) =
            (self.scratch.search.steps_for_any_root(sim), self.scratch.search.finder.refused.len());
        let (mut verdict, left_before) = (Sequel::Widen, self.work_left());
        for nearest in NEAREST {
            if let Sequel::Widen = verdict {
                self.scratch.search.finder.refused.truncate(refused_before);
                verdict = self.search_nearest(sim, task, limits, (nearest, steps));
            }
        }
        // The shares of the goals that are still to be tried are not to be spent.
        let limits = Limits { work: limits.work.saturating_sub(left_before - self.work_left()), ..limits };
        let answer = match verdict {
            Sequel::Final(answer) => answer,
            Sequel::Widen => {
                self.search_all(sim, (task, purpose), limits, Horizon::new(sim, limits.cutoff, steps), None)
            }
            Sequel::SearchAll(horizon, best) => self.search_all(sim, (task, purpose), limits, horizon, best),
        };
        self.scratch.search.finder.horizon = None;
        self.scratch.search.finder.landmarks.clear();
        if let Some(found) = answer.and_then(|answer| answer.found) {
            self.narrow_waits(sim, &Horizon::new(sim, found.score, steps), refused_before);
        }
        answer
    }

    /// An agent with a plan waits only for what could make a better one.
    fn narrow_waits(&mut self, sim: Simulator<'_, '_>, horizon: &Horizon, first: usize) {
        for denial in &mut self.scratch.search.finder.refused[first..] {
            if let Denial::Area { pool, radius } = denial {
                let operators = sim.task.operators.iter().enumerate();
                let users = operators.filter(|(_, it)| sim.way(it).aim.pool == Some(*pool) && !it.follows_goal);
                let of_roots = (sim.goal().aim.pool == Some(*pool)).then(|| horizon.radius_of_roots(sim));
                let most = users.map(|(index, _)| horizon.radius(sim, index)).chain(of_roots).fold(0.0, f64::max);
                *radius = most.to_bits().min(*radius);
            }
        }
    }

    fn search_nearest(
        &mut self,
        sim: Simulator<'_, '_>,
        task: usize,
        limits: Limits,
        (nearest, steps): (u32, i64),
    ) -> Sequel {
        let mut horizon = Horizon::new(sim, limits.cutoff, steps);
        horizon.nearest = Some(nearest);
        self.scratch.search.finder.horizon = Some(horizon);
        let Some(were_roots_cut) = self.find_roots(sim) else {
            return Sequel::Final((limits.cutoff < IMPOSSIBLE).then_some(Answer::NOTHING));
        };
        let roots_cut_at = self.scratch.search.finder.cut_at.filter(|_| !sim.goal().aim.has_any_nearest());
        let work = limits.work.min(self.settings.work_limit / FIRST_TRY_SHARE);
        let answer = self.solve(sim, task, Purpose::Nearby(nearest), Limits { work, ..limits });
        if answer.is_paused || answer.unexplored == UNPROVED.unexplored {
            return Sequel::Final(Some(answer));
        }
        let (scratch, cutoff) = (&mut self.scratch, answer.found.map_or(limits.cutoff, |found| found.score));
        let (search, roots) = (&mut scratch.search, &scratch.roots[..]);
        let (horizon, mut landmarks) = (Horizon::new(sim, cutoff, steps), Default::default());
        if scratch.is_fresh && answer.unexplored.is_none() {
            let has_all_roots = roots_cut_at.is_none_or(|far| far > horizon.radius_of_roots(sim));
            if has_all_roots && search.omissions(sim).all(|(operator, far)| far > horizon.radius(sim, operator)) {
                return Sequel::Final(Some(answer));
            }
            if let ([root], None) = (roots, roots_cut_at)
                && let Some(least) = search.bound_with_all(sim, root)
            {
                if least >= cutoff {
                    return Sequel::Final(Some(answer));
                }
                landmarks = search.farthest_landmarks(sim, root, &horizon);
            }
            if cutoff == IMPOSSIBLE && !search.may_gain_from_farther(sim, roots, were_roots_cut) {
                return Sequel::Final(Some(answer));
            }
        }
        if cutoff == IMPOSSIBLE && answer.unexplored.is_none() {
            return Sequel::Widen;
        }
        search.finder.landmarks.extend(landmarks);
        scratch.incumbent.clone_from(&search.steps);
        Sequel::SearchAll(horizon, answer.found.map(|found| (roots[found.root], found)))
    }

    fn search_all(
        &mut self,
        sim: Simulator<'_, '_>,
        (task, purpose): (usize, Purpose),
        limits: Limits,
        horizon: Horizon,
        best: Option<(Root, Found)>,
    ) -> Option<Answer> {
        let limits = Limits { cutoff: horizon.cutoff(), ..limits };
        self.scratch.search.finder.horizon = Some(horizon);
        let answer = self.find_roots(sim).map_or(Answer::NOTHING, |_| self.solve(sim, task, purpose, limits));
        let Some((root, found)) = best.filter(|_| answer.found.is_none() && !answer.is_paused) else {
            return Some(answer);
        };
        self.scratch.search.steps.clone_from(&self.scratch.incumbent);
        self.scratch.roots.push(root);
        Some(Answer {
            found: Some(Found { root: self.scratch.roots.len() - 1, ..found }),
            has_any_plan: true,
            ..answer
        })
    }
}
