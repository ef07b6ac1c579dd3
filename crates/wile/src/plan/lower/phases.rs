//! Takes a lowering through its phases, so that it can pause between any two steps.

use super::answers::Asker;
use super::folding::{Folder, Knowledge, Stuck};
use super::ground_task::{ActionKind, GroundCondition, GroundTask, REACHED};
use super::indexing::Indexing;
use super::lowering::{Interned, Lifted, Lowerer, MAX_ACTIONS};
use super::stocks::Stocks;
use crate::geometry::distance;
use crate::plan::ground::{Candidate, Root};
use crate::plan::task::Role;
use crate::world::Reach;

/// A task that would have more keeps only so many of each operator's nearest candidates.
const FEW_CANDIDATES: usize = 24;
/// How far it has come, and its buffers.
#[derive(Clone, Debug, Default)]
pub(in crate::plan) struct Lowering {
    knowledge: Knowledge,
    tables: Interned,
    indexing: Indexing,
    stocks: Stocks,
    /// The steps that are still to be lowered. The last is next.
    queue: Vec<QueuedStep>,
    phase: LoweringPhase,
    spent: u64,
}

#[derive(Clone, Copy, Debug)]
struct QueuedStep {
    kind: ActionKind,
    operator: u32,
    root: u32,
    candidate: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum LoweringPhase {
    #[default]
    Start,
    /// The whole task has proved too large.
    PartialStart,
    Steps,
    Index,
}

impl Lowering {
    pub fn begin(&mut self) {
        (self.phase, self.spent) = (LoweringPhase::Start, 0);
    }

    /// In operations, since it began.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// About what it may do before it can next pause.
    pub fn next_piece(&self, ground: &GroundTask) -> u64 {
        let parts = ground.needs.items().len() + ground.effects.items().len() + ground.actions.len();
        if self.phase == LoweringPhase::Index { 32 * parts as u64 } else { 0 }
    }

    /// From the beginning: to the end, or to where it paused after so many operations.
    pub fn replay(
        &mut self,
        lifted: Lifted<'_>,
        asker: &mut Asker<'_, '_, '_>,
        ground: &mut GroundTask,
        paused_at: Option<u64>,
    ) -> Option<bool> {
        self.begin();
        while paused_at.is_none_or(|spent| self.spent < spent) {
            if let outcome @ Some(_) =
                self.advance(lifted, asker, ground, paused_at.map_or(u64::MAX, |spent| spent - 1))
            {
                return outcome;
            }
        }
        None
    }

    /// Goes on to the end of a phase, or until it has spent more than `until`. At the end, says whether it could be done.
    pub fn advance(
        &mut self,
        lifted: Lifted<'_>,
        asker: &mut Asker<'_, '_, '_>,
        ground: &mut GroundTask,
        until: u64,
    ) -> Option<bool> {
        let Lowering { knowledge, tables, indexing, stocks, queue, phase, spent } = self;
        let folder = Folder { lifted, asker, ground, knowledge };
        let mut lowerer = Lowerer { folder, tables, spare_cases: 0, spent };
        let has_failed = match *phase {
            LoweringPhase::Start | LoweringPhase::PartialStart => {
                lowerer.begin(*phase == LoweringPhase::PartialStart);
                lowerer.queue_all(queue);
                *phase = LoweringPhase::Steps;
                false
            }
            LoweringPhase::Steps => loop {
                let Some(step) = queue.pop() else { break false };
                if lowerer.add_queued(step).is_err() {
                    break true;
                }
                if queue.is_empty() {
                    *phase = LoweringPhase::Index;
                } else if *lowerer.spent > until {
                    break false;
                }
            },
            LoweringPhase::Index if indexing.index(ground, spent) => {
                stocks.analyze(ground);
                return Some(true);
            }
            LoweringPhase::Index => {
                *spent += MAX_ACTIONS as u64;
                true
            }
        };
        if has_failed {
            *phase = LoweringPhase::PartialStart;
        }
        (has_failed && ground.is_partial).then_some(false)
    }
}

impl Lowerer<'_, '_, '_, '_> {
    /// Moves come first, and the goal's roots last.
    fn queue_all(&mut self, queue: &mut Vec<QueuedStep>) {
        let lifted @ Lifted { task, roots, grounding, from, .. } = self.folder.lifted;
        queue.clear();
        for operator in task.moves.clone().chain(0..task.moves.start) {
            let (first, kind) = (
                queue.len(),
                match task.operators[operator].role {
                    Role::Move => ActionKind::Move,
                    Role::Step => ActionKind::Step,
                    Role::Finish => ActionKind::Finish,
                },
            );
            let steps = lifted.candidates(operator);
            queue.extend(steps.map(|(root, candidate, _)| QueuedStep {
                kind,
                operator: operator as u32,
                root,
                candidate,
            }));
            if self.folder.ground.is_partial {
                queue[first..]
                    .sort_by_key(|it| distance(from, grounding.candidates[it.candidate as usize].reach.at).to_bits());
                queue.truncate(first + FEW_CANDIDATES);
            }
        }
        queue.extend((0..roots.len() as u32).map(|root| QueuedStep {
            kind: ActionKind::Goal,
            operator: 0,
            root,
            candidate: 0,
        }));
        queue.reverse();
        *self.spent += 1;
    }

    fn add_queued(&mut self, QueuedStep { kind, operator, root, candidate }: QueuedStep) -> Result<(), Stuck> {
        let Lifted { task, roots, grounding, .. } = self.folder.lifted;
        // So that no two pauses come after the same count.
        *self.spent += 1;
        if kind == ActionKind::Goal {
            let goal = self.condition(GroundCondition::Is { variable: REACHED, value: i64::from(root) + 1 });
            self.folder.ground.goals.push(goal);
            let Root { target, reach, .. } = roots[root as usize];
            let candidate = Candidate { target, reach: reach.unwrap_or(Reach::ANYWHERE), least_cost: 0 };
            return self.add_step(kind, 0, (root, 0, &candidate), reach.is_some());
        }
        let step = (root, candidate, &grounding.candidates[candidate as usize]);
        self.add_step(kind, operator as usize, step, task.operators[operator as usize].has_range)?;
        if kind == ActionKind::Move {
            self.folder.ground.moves = self.folder.ground.actions.len() as u32;
        }
        Ok(())
    }
}
