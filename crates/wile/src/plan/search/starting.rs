//! Starts the search on a ground task, piece by piece, and starts it again from a save.

use super::Search;
use super::answer::Limits;
use super::satisficing::{Satisficing, Setting};
use super::scheduling::allowance;
use super::stages::{Schedule, Stage};
use crate::model::Model;
use crate::plan::ground::Root;
use crate::plan::lower::{Asker, GroundTask, Lifted, Lowering, OPERATIONS_A_UNIT};
use crate::plan::soundness::Soundness;
use crate::plan::step::MAX_WORK_LIMIT;
use crate::plan::task::Task;
use crate::plan::transition::Simulator;
use crate::plan::work::Work;

pub(super) struct GroundParts<'a, 'w> {
    pub lifted: Lifted<'a>,
    pub asker: Asker<'a, 'a, 'w>,
    pub ground: &'a mut GroundTask,
    pub lowering: &'a mut Lowering,
    pub satisficing: &'a mut Satisficing,
}

impl Search {
    /// The ground task, or the buffers for it, with what it is made from and whom to ask.
    pub(super) fn parts<'a, 'w>(
        &'a mut self,
        (model, task): (&'a Model, &'a Task),
        roots: &'a [Root],
        sim: Option<Simulator<'a, 'w>>,
    ) -> GroundParts<'a, 'w> {
        let Search { grounding, start, from, log, ground, lowering, satisficing, .. } = self;
        let lifted = Lifted { model, task, grounding, roots, start, from: *from };
        GroundParts { lifted, asker: Asker { sim, log }, ground, lowering, satisficing }
    }

    #[cold]
    pub(super) fn start_ground(&mut self, sim: Simulator<'_, '_>, roots: &[Root], limits: Limits, slice: u64) {
        let (Schedule { stage, lowering: before, .. }, of) = (self.schedule, (sim.present.model, sim.task));
        let GroundParts { lifted, mut asker, ground, lowering, satisficing } = self.parts(of, roots, Some(sim));
        match stage {
            Stage::Lowering => {
                let until = before.saturating_add(slice.saturating_mul(OPERATIONS_A_UNIT));
                let outcome = lowering.advance(lifted, &mut asker, ground, until);
                self.schedule.lowering = self.lowering.spent();
                self.turn_work += self.schedule.lowering / OPERATIONS_A_UNIT - before / OPERATIONS_A_UNIT;
                self.schedule.stage =
                    outcome.map_or(stage, |is_lowered| if is_lowered { Stage::Lowered } else { Stage::LiftedForGood });
            }
            Stage::Lowered => {
                satisficing.begin(
                    &mut Setting { ground, lifted, asker: &mut asker },
                    allowance(sim.task, limits.work),
                    limits.techniques,
                );
                self.turn_work += self.satisficing.work();
                self.schedule.stage = Stage::Satisficing;
            }
            _ => {
                self.schedule.stage = Stage::Ground;
                if !self.ground.is_partial {
                    self.start_exact(sim, roots, limits);
                }
            }
        }
    }

    fn start_exact(&mut self, sim: Simulator<'_, '_>, roots: &[Root], limits: Limits) {
        self.nodes += self.forward.space.nodes.len() as u64;
        let steps = self.forward.evaluator.begin(sim, &self.ground, &self.start, limits);
        sim.abstract_state(&self.start, roots[0].target, &mut self.abstract_state);
        self.forward.ignores_table = sim.task.table.bound(&self.abstract_state) <= steps;
        self.schedule.largest_piece = self.forward.evaluator.take_work();
        self.turn_work += self.schedule.largest_piece;
        self.satisficing.best =
            self.forward.found(roots, &mut self.steps).filter(|it| self.is_all_of_use(sim, &roots[it.root]));
        self.satisficing.steps.extend(self.steps.iter().filter(|_| self.satisficing.best.is_some()));
        self.restart_exact(sim, roots, limits, self.satisficing.best.map_or(limits.cutoff, |best| best.score));
    }

    /// All at once. `None` if that would take more than `most`.
    pub(super) fn lower(&mut self, sim: Simulator<'_, '_>, roots: &[Root], most: Work) -> Option<bool> {
        self.log.clear();
        let GroundParts { lifted, mut asker, ground, lowering, .. } =
            self.parts((sim.present.model, sim.task), roots, Some(sim));
        let (most, mut outcome) = (most.whole_units().saturating_mul(OPERATIONS_A_UNIT), None);
        lowering.begin();
        while outcome.is_none() && lowering.spent() + lowering.next_piece(ground) <= most {
            outcome = lowering.advance(lifted, &mut asker, ground, most);
        }
        self.work_done += Work::units(self.lowering.spent() / OPERATIONS_A_UNIT);
        outcome
    }

    /// Rebuilds what a save leaves out of a paused search. False if no search could have come to this.
    pub fn restore(&mut self, check: Soundness<'_>, roots: &[Root]) -> bool {
        let check = Soundness { candidates: self.grounding.candidates.len(), ..check };
        let Schedule { stage, work, lowering: spent, .. } = self.schedule;
        self.steps.clear();
        let is_sound = check.roots > 0
            && check.is_state(&self.start)
            && self.grounding.is_sound(check)
            && self.schedule.is_sound();
        if !is_sound
            || stage != Stage::Ground && !(self.satisficing.best.is_none() && self.forward.restore(check, None))
        {
            return false;
        }
        let GroundParts { lifted, mut asker, ground, lowering, satisficing } =
            self.parts((check.model, check.task), roots, None);
        let is_replayed = match stage {
            Stage::Lifted | Stage::LiftedForGood => return true,
            Stage::Lowering => lowering.replay(lifted, &mut asker, ground, Some(spent)).is_none(),
            _ if lowering.replay(lifted, &mut asker, ground, None) != Some(true) => false,
            Stage::Lowered => true,
            _ => satisficing.restore(
                &mut Setting { ground, lifted, asker: &mut asker },
                check,
                work.min(2 * u64::from(MAX_WORK_LIMIT)),
            ),
        };
        is_replayed
            && self.log.is_replayed_exactly()
            && (stage != Stage::Ground
                || self.forward.restore(check, Some(&self.ground).filter(|ground| !ground.is_partial)))
    }
}
