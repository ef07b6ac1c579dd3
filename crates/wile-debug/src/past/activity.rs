//! What the map shows of an agent's plans. It is asked of every agent at once, so it is kept apart from their details.

use wile::StepStatus;
use wile::inspect::Update;

use super::Series;
use super::shelf::Shelf;

/// A step's action and, if it is a move, its target.
pub type Leg = (String, Option<String>);

#[derive(Default)]
pub struct Activity {
    /// Each plan's goal and steps, as it started.
    outlines: Series<(Option<String>, Vec<Leg>)>,
    /// The index of the first step that is not over, while there is a plan.
    progress: Series<Option<usize>>,
    latest: Option<usize>,
}

impl Activity {
    pub fn update(&mut self, shelf: &mut Shelf, frame: f64, update: &Update) {
        let step = match update {
            Update::PlanStarted(plan) => {
                let legs =
                    plan.steps.iter().map(|step| (step.action.clone(), step.target.clone().filter(|_| step.moves)));
                self.outlines.push(shelf, frame, &(plan.goal.clone(), legs.collect()));
                plan.steps.iter().position(|step| matches!(step.status, StepStatus::Pending | StepStatus::Running))
            }
            Update::PlanEnded(..) => None,
            Update::StepEnded(index, ..) => Some(index.saturating_add(1)),
            Update::RunStarted(index) | Update::Note(index, _) => Some(*index),
            _ => return,
        };
        if std::mem::replace(&mut self.latest, step) != step {
            self.progress.push(shelf, frame, &step);
        }
    }

    /// The running plan's goal, and its steps that are not over.
    pub fn at(&self, time: f64) -> Option<(Option<String>, Vec<Leg>)> {
        let step = self.progress.at(time)??;
        let (goal, mut legs) = self.outlines.at(time)?;
        legs.drain(..step.min(legs.len()));
        Some((goal, legs))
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
