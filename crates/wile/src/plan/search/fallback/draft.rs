//! Drafts a tour: time after time, it follows the nearest lead for as long as that helps.

use serde::{Deserialize, Serialize};

use super::scene::Scene;
use super::survey::Survey;
use super::tour::{Job, Stop, Tour, Walker};
use crate::expr::{Effect, Expr};
use crate::model::Model;
use crate::plan::state::{State, Travel};
use crate::plan::task::{Role, Task, Update};

/// A draft that is stuck this often without getting further is given up.
const MAX_SETBACKS: usize = 12;
/// How many stops a setback may take back.
const MAX_RETREAT: usize = 4;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Drafter {
    pub survey: Survey,
    /// The operators that may make others cheaper or richer, or keep moves open. No need leads to them in time.
    #[serde(skip)]
    aids: Vec<u32>,
    /// A hash of the facts after each stop, so that a draft does not go round in circles.
    #[serde(skip)]
    seen: Vec<u64>,
    #[serde(skip)]
    spare: State,
}

impl Drafter {
    pub fn reset(&mut self, task: &Task, model: &Model, candidates: usize) {
        self.survey.reset(task, model, candidates);
        self.aids.clear();
        let writers = &self.survey.writers;
        for operator in &task.operators {
            let way = &model.ways[operator.way];
            let of_moves = way.requires.iter().filter(|_| operator.role == Role::Move).map(|clause| &clause.expr);
            for expr in way.planned_effects().filter_map(Effect::operand).chain([&way.cost]).chain(of_moves) {
                expr.walk(&mut |part: &Expr| {
                    let Some(fact) = part.fact().map(|fact| fact.index()) else { return };
                    let from = &writers[writers.partition_point(|writer| writer.fact < fact)..];
                    for writer in from.iter().take_while(|writer| writer.fact == fact) {
                        if let Err(gap) = self.aids.binary_search(&writer.operator) {
                            self.aids.insert(gap, writer.operator);
                        }
                    }
                });
            }
        }
    }

    /// Takes `tour` on to the goal, and gives its cost. It gives up once the two have spent `allowance`.
    pub fn complete(
        &mut self,
        job: Job<'_, '_>,
        tour: &mut Tour,
        walker: &mut Walker,
        allowance: u64,
        is_first: bool,
    ) -> Option<i64> {
        let whim = &mut self.survey.whim;
        let is_hasty = !is_first && whim.draw(4) == 0;
        self.survey.is_thrifty = whim.draw(2) == 0;
        let mut detour =
            if is_first || whim.draw(3) == 0 { None } else { self.aids.get(whim.draw(self.aids.len())).copied() };
        let (mut setbacks, mut furthest) = (0, 0);
        tour.recall_end(walker);
        let here = self.fingerprint(job, walker);
        self.seen.clear();
        self.seen.resize(tour.stops.len() + 1, here);
        while walker.spent + self.survey.spent < allowance && !tour.is_full() {
            if let Some(cost) = walker.finish(job) {
                return Some(cost);
            }
            tour.recall_end(walker);
            let scene = Scene::new(job, &walker.state);
            match detour {
                Some(operator) => self.survey.toward_step(&scene, operator),
                None => _ = self.survey.toward_goal(&scene),
            }
            self.survey.leads.sort_unstable_by_key(|lead| (lead.is_early && !is_hasty, lead.rank, lead.stop.candidate));
            let made = self.follow_leads(job, tour, walker);
            if let Some(stop) = made {
                detour = detour.filter(|operator| *operator != stop.operator || stop.times == 0);
                continue;
            }
            tour.recall_end(walker);
            if detour.take().is_some() {
                continue;
            }
            setbacks = if tour.stops.len() > furthest + MAX_RETREAT { 0 } else { setbacks + 1 };
            if setbacks == 0 {
                furthest = tour.stops.len();
            } else if setbacks > MAX_SETBACKS {
                break;
            }
            detour = self.retreat(job, tour);
            tour.recall_end(walker);
        }
        None
    }

    /// Follows the first lead that works. Stocks that need no walk are made several at a time, to save surveys.
    fn follow_leads(&mut self, job: Job<'_, '_>, tour: &mut Tour, walker: &mut Walker) -> Option<Stop> {
        let mut leads = 0..self.survey.leads.len();
        let made = leads.find_map(|lead| self.follow(job, self.survey.leads[lead].stop, tour, walker))?;
        let is_handiwork = |stop: Stop| {
            let operator = job.operator(stop);
            let only_adds = operator.updates.iter().all(|update| matches!(update, Update::AddToWord { .. }));
            operator.role == Role::Step
                && !operator.has_within
                && operator.flags_set | operator.flags_cleared == 0
                && only_adds
        };
        for lead in leads.filter(|_| is_handiwork(made)) {
            let lead = self.survey.leads[lead];
            if !lead.is_early && is_handiwork(lead.stop) {
                self.follow(job, lead.stop, tour, walker);
            }
        }
        tour.recall_end(walker);
        Some(made)
    }

    /// Takes back a few stops, and picks something else to do from there.
    fn retreat(&mut self, job: Job<'_, '_>, tour: &mut Tour) -> Option<u32> {
        let whim = &mut self.survey.whim;
        tour.truncate(tour.stops.len().saturating_sub(whim.draw(MAX_RETREAT + 1)));
        self.seen.truncate(tour.stops.len() + 1);
        let aid = self.aids.get(whim.draw(self.aids.len())).copied().filter(|_| whim.draw(4) != 0);
        let steps = job.sim.task.moves.start;
        aid.or_else(|| (steps > 0).then(|| whim.draw(steps) as u32))
    }

    /// Makes as much of a stop as can be made, if that leads somewhere new.
    fn follow(&mut self, job: Job<'_, '_>, stop: Stop, tour: &mut Tour, walker: &mut Walker) -> Option<Stop> {
        let (sim, operator) = (job.sim, job.operator(stop));
        tour.recall_end(walker);
        walker.visit(job, Stop { times: 0, ..stop })?;
        let has_gone = !walker.steps.is_empty();
        let times = (0..stop.times).take_while(|_| walker.step(job, stop).is_some()).count() as u32;
        let made = Stop { times, ..stop };
        if times == 0 && (!has_gone || sim.task.fuses_moves) {
            return None;
        }
        // A step that fails may have narrowed a range, or gone past the longest plan.
        if times < stop.times && (sim.task.layout.has_ranges || walker.is_too_far()) {
            tour.recall_end(walker);
            walker.visit(job, made)?;
        }
        let facts = self.fingerprint(job, walker);
        if operator.role == Role::Finish && walker.has_ended() {
            self.spare.clone_from(&walker.state);
            if !sim.goal_holds(&mut self.spare, job.root.target, job.root.reach.as_ref()) {
                return None;
            }
        } else if times > 0 && self.seen.contains(&facts) {
            return None;
        }
        walker.spent += self.seen.len() as u64 / 16;
        self.seen.push(facts);
        tour.push(made, walker);
        Some(made)
    }

    fn fingerprint(&mut self, job: Job<'_, '_>, walker: &Walker) -> u64 {
        let layout = &job.sim.task.layout;
        self.spare.clone_from(&walker.state);
        if !matches!(layout.travel(&self.spare), Travel::Toward { .. }) {
            layout.set_position(&mut self.spare, [0.0; 3]);
            layout.set_travel(&mut self.spare, Travel::NotYet);
        }
        self.spare
            .iter()
            .fold(0, |hash: u64, word| (hash ^ *word as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
    }
}
