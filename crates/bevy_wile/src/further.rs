//! The further targets of a step or a goal, as entities.

use bevy_ecs::prelude::*;
use wile::{EventKind, FurtherName};

use crate::step::vector;
use crate::{Target, Wile};

/// The entities that an action's or goal's `with` has chosen, in the order declared.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FurtherTargets {
    ids: wile::FurtherTargets,
    targets: Vec<Target>,
}

impl FurtherTargets {
    /// The one with this name.
    pub fn get(&self, name: &str) -> Option<Target> {
        let wanted = self.ids.get(name)?;
        self.ids.iter().position(|(_, id)| id == wanted).map(|index| self.targets[index])
    }

    /// Each with its name, which [`Domain::further_name`](wile::Domain::further_name) spells out.
    pub fn iter(&self) -> impl Iterator<Item = (FurtherName, Target)> {
        self.ids.iter().zip(&self.targets).map(|((name, _), target)| (name, *target))
    }

    /// Whether the action or goal has no `with`.
    pub fn is_empty(&self) -> bool {
        self.targets.is_empty()
    }
}

impl Wile {
    /// The entities for the `with` of a plan or of one of its steps. One that is gone is `Entity::PLACEHOLDER`.
    pub fn further_targets(&self, with: &wile::FurtherTargets) -> FurtherTargets {
        let target = |(_, id)| Target {
            entity: self.entity(id).unwrap_or(Entity::PLACEHOLDER),
            at: vector(self.position(id).unwrap_or_default()),
            is_place: false,
        };
        FurtherTargets { ids: *with, targets: with.iter().map(target).collect() }
    }

    pub(crate) fn further_targets_in(&self, event: &EventKind) -> FurtherTargets {
        match event {
            EventKind::PlanStarted { with, .. }
            | EventKind::PlanEnded { with, .. }
            | EventKind::StepSkipped { with, .. } => self.further_targets(with),
            EventKind::StepStarted(run)
            | EventKind::StepRepeated(run)
            | EventKind::TaskStarted(run)
            | EventKind::StepRetargeted(run)
            | EventKind::StepEnded { run, .. } => self.further_targets(&run.with),
            _ => FurtherTargets::default(),
        }
    }
}
