//! What a search's failure rests on, so that a later problem can be told to be no easier without a search.

use serde::{Deserialize, Serialize};

use crate::expr::Direction;
use crate::geometry::Point;
use crate::model::Model;
use crate::plan::lower::{Amount, GroundCondition, GroundTask, mix};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::plan) struct Signature {
    /// Of the ground actions, sorted.
    actions: Vec<u64>,
    /// The values that matter, sorted by fact and owner.
    values: Vec<SignedValue>,
    /// Of where all things stand, if that matters.
    places: Option<u64>,
    /// It rests on more than is here, such as what the game said of paths.
    is_volatile: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct SignedValue {
    key: (u32, i64),
    value: i64,
    /// Whether a plan may gain if it is lower, or higher.
    helps: [bool; 2],
    drifts: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::plan) enum Easing {
    None,
    /// By what changes all the time: drift, places and paths.
    Gradual,
    Sudden,
}

impl Signature {
    /// `from` is where the agent stands, if places matter.
    pub(super) fn new(model: &Model, ground: &GroundTask, from: Option<Point>, is_volatile: bool) -> Signature {
        let open = || ground.actions.iter().filter(|action| action.is_reachable);
        let mut actions: Vec<_> = open().map(|action| action.digest).collect();
        actions.sort_unstable();
        let mut helps = vec![[false; 2]; ground.variables.len()];
        for (condition, id) in ground.conditions.iter().zip(0..) {
            match *condition {
                GroundCondition::AtLeast { resource, .. } => ground.resources[resource as usize]
                    .iter()
                    .for_each(|(it, factor)| helps[*it as usize][usize::from(*factor > 0)] = true),
                GroundCondition::Holds { formula } => ground.formulas[formula as usize]
                    .reads
                    .iter()
                    .for_each(|(it, way)| helps[*it as usize][usize::from(*way == Direction::Up)] = true),
                _ => ground.for_each_read(id, |variable| helps[variable as usize] = [true; 2]),
            }
        }
        for effect in ground.effects.items() {
            if let Amount::Formula(formula) = effect.amount {
                ground.formulas[formula as usize]
                    .reads
                    .iter()
                    .for_each(|(variable, _)| helps[*variable as usize] = [true; 2]);
            }
        }
        let signed = ground
            .variables
            .iter()
            .enumerate()
            .filter(|(at, _)| *at == 0 || !ground.variables[at - 1].is_range)
            .filter_map(|(at, variable)| {
                let (fact, helps) = (variable.fact?, if variable.is_range { [true; 2] } else { helps[at] });
                let drifts = model.words.fact(fact).per_second != 0;
                (helps != [false; 2]).then_some(SignedValue {
                    key: (fact.index() as u32, variable.owner),
                    value: ground.start[at],
                    helps,
                    drifts,
                })
            });
        let mut values: Vec<_> = signed.collect();
        values.sort_unstable_by_key(|value| value.key);
        let reaches =
            open().filter_map(|action| action.reach).flat_map(|it| [it.at, [it.within, it.arrived.into(), it.beyond]]);
        let places = from.map(|from| reaches.chain([from]).flatten().map(|axis| axis.to_bits() as i64).fold(0, mix));
        Signature { actions, values, places, is_volatile }
    }

    pub fn reads_places(&self) -> bool {
        self.places.is_some()
    }

    /// A search that gave up may succeed among fewer actions.
    pub fn is_much_larger_than(&self, later: &Signature) -> bool {
        4 * later.actions.len() <= 3 * self.actions.len()
    }

    /// How `later` may have a plan that this has not.
    pub fn easing(&self, later: &Signature) -> Easing {
        let of_value = |new: &SignedValue| match self.values.binary_search_by_key(&new.key, |old| old.key) {
            Ok(at)
                if let old = self.values[at].value
                    && (old == new.value || !new.helps[usize::from(new.value > old)]) =>
            {
                Easing::None
            }
            Ok(_) if new.drifts => Easing::Gradual,
            Ok(_) => Easing::Sudden,
            // Only a new action could read it.
            Err(_) => Easing::None,
        };
        match later.actions.iter().all(|action| self.actions.binary_search(action).is_ok()) {
            true if self.is_volatile || self.places != later.places => {
                later.values.iter().map(of_value).fold(Easing::Gradual, Easing::max)
            }
            true => later.values.iter().map(of_value).fold(Easing::None, Easing::max),
            false => Easing::Sudden,
        }
    }
}
