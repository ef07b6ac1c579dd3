//! What the map shows of an agent's plans. It is asked of every agent at once, so it is kept apart from their details.

use wile::inspect::{Update, parse_place};
use wile::{StepRecord, StepStatus};

use super::Series;
use super::shelf::Shelf;

/// A step, in short.
#[derive(Debug, PartialEq)]
pub struct Leg {
    /// Among the plan's steps.
    pub index: usize,
    pub action: String,
    /// Only if it is a move's, or a place.
    pub target: Option<String>,
    pub moves: bool,
    /// Its further targets.
    pub with: Vec<String>,
    /// It is held back for partners.
    pub waits: bool,
}

/// A [`Leg`] with no index, and no names of fields to store.
type PackedLeg = (String, Option<String>, bool, Vec<String>);

#[derive(Default)]
pub struct Activity {
    /// Each plan's goal and steps, as it started.
    outlines: Series<(Option<String>, Vec<PackedLeg>)>,
    /// The index of the first step that is not over, and whether it waits, while there is a plan.
    progress: Series<Option<(usize, bool)>>,
    latest: Option<(usize, bool)>,
}

impl Activity {
    pub fn update(&mut self, shelf: &mut Shelf, frame: f64, update: &Update) {
        let step = match update {
            Update::PlanStarted(plan) => {
                let legs = plan.steps.iter().map(|StepRecord { action, target, moves, with, .. }| {
                    let with: Vec<_> = with.iter().map(|(_, object)| object.into()).collect();
                    (action.clone(), target.clone().filter(|it| *moves || parse_place(it).is_some()), *moves, with)
                });
                self.outlines.push(shelf, frame, &(plan.goal.clone(), legs.collect()));
                plan.steps.iter().position(|step| matches!(step.status, StepStatus::Pending | StepStatus::Running))
            }
            Update::PlanEnded(..) => None,
            Update::StepEnded(index, ..) => Some(index.saturating_add(1)),
            Update::RunStarted(index) | Update::Note(index, _) | Update::Waiting(index, _) => Some(*index),
            _ => return,
        };
        let step = step.map(|index| (index, matches!(update, Update::Waiting(..))));
        if std::mem::replace(&mut self.latest, step) != step {
            self.progress.push(shelf, frame, &step);
        }
    }

    /// The running plan's goal, and its steps that are not over.
    pub fn at(&self, time: f64) -> Option<(Option<String>, Vec<Leg>)> {
        let (step, waits) = self.progress.at(time)??;
        let (goal, legs) = self.outlines.at(time)?;
        let legs = legs.into_iter().enumerate().skip(step);
        let leg = |(index, (action, target, moves, with))| Leg {
            index,
            action,
            target,
            moves,
            with,
            waits: waits && index == step,
        };
        Some((goal, legs.map(leg).collect()))
    }

    pub fn seal(&mut self, shelf: &mut Shelf) {
        self.outlines.seal(shelf);
        self.progress.seal(shelf);
    }

    pub fn forget_before(&mut self, time: f64) {
        self.outlines.forget_before(time);
        self.progress.forget_before(time);
    }
}
