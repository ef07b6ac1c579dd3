//! Strong stubborn sets: where steps do not touch each other's facts, only one order of them is searched.
//!
//! A set holds an achiever of something that the goal lacks, all that interferes with each action in it that can run,
//! and the achievers of one unmet need of each that cannot. Some cheapest plan then starts with an action of the set.

use serde::{Deserialize, Serialize};

use crate::plan::lower::{Amount, GroundCondition, GroundTask, Jagged};
use crate::plan::task::Task;

/// They are given up if they have left more than so many tenths of the successors, after so many states.
const STATES_ON_TRIAL: u64 = 64;
const MOST_TENTHS_KEPT: u64 = 9;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct StubbornSets {
    is_on: bool,
    states: u64,
    offered: u64,
    kept: u64,
    #[serde(skip)]
    pub spent: u64,
    /// By variable: the actions that touch it, and how.
    #[serde(skip)]
    touches: Jagged<(u32, Touch)>,
    /// By action: the variables that it touches.
    #[serde(skip)]
    touched: Jagged<(u32, Touch)>,
    #[serde(skip)]
    is_in_set: Vec<bool>,
    #[serde(skip)]
    is_supplied: Vec<bool>,
    /// By variable: the latest read and write whose rivals are in the set.
    #[serde(skip)]
    followed: Vec<[Option<Touch>; 2]>,
    #[serde(skip)]
    open: Vec<u32>,
    #[serde(skip)]
    own: Vec<(u32, Touch)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Touch {
    Needs(i64),
    Reads,
    Sets(i64),
    Writes,
}

impl Touch {
    fn interferes_with(self, other: Touch) -> bool {
        match (self, other) {
            (Touch::Needs(_) | Touch::Reads, Touch::Needs(_) | Touch::Reads) => false,
            (Touch::Needs(one) | Touch::Sets(one), Touch::Needs(other) | Touch::Sets(other)) => one != other,
            _ => true,
        }
    }
}

impl StubbornSets {
    /// A walk or a range would tie all steps together, and what the goal `does` must come last.
    pub fn suits(task: &Task, ground: &GroundTask) -> bool {
        task.moves.is_empty() && task.facts_ignore_places && !task.needs_finish && ground.is_exact
    }

    pub fn begin(&mut self, is_on: bool) {
        (self.is_on, self.states, self.offered, self.kept, self.spent) = (is_on, 0, 0, 0, 0);
    }

    pub fn is_sound(&self, task: &Task, ground: &GroundTask) -> bool {
        (!self.is_on || Self::suits(task, ground)) && self.states.max(self.offered).max(self.kept) < 1 << 40
    }

    pub fn prepare(&mut self, ground: &GroundTask) {
        self.touched.clear();
        for action in ground.action_ids().take_while(|_| ground.moves == 0) {
            self.own.clear();
            for &need in &ground.needs[action] {
                match ground.conditions[need as usize] {
                    GroundCondition::Is { variable, value } => self.own.push((variable, Touch::Needs(value))),
                    _ => ground.for_each_read(need, |variable| self.own.push((variable, Touch::Reads))),
                }
            }
            for amount in ground.effects[action].iter().map(|effect| effect.amount).chain([ground.action(action).cost])
            {
                if let Amount::Formula(formula) = amount {
                    self.own.extend(
                        ground.formulas[formula as usize].reads.iter().map(|(variable, _)| (*variable, Touch::Reads)),
                    );
                }
            }
            self.own.extend(ground.effects[action].iter().map(|effect| match effect.amount {
                Amount::Constant(value) if effect.sets => (effect.variable, Touch::Sets(value)),
                _ => (effect.variable, Touch::Writes),
            }));
            // The goal's mark is only a device.
            self.touched.push(
                self.own.iter().copied().filter(|(variable, _)| ground.variables[*variable as usize].fact.is_some()),
            );
        }
        let (touched, open) =
            (&self.touched, (0..self.touched.len()).filter(|action| ground.action(*action).is_reachable));
        let pairs =
            open.flat_map(|action| touched[action].iter().map(move |(variable, touch)| (*variable, (action, *touch))));
        self.touches.group(ground.variables.len(), pairs);
    }

    /// Keeps those of the applicable actions that are in a stubborn set.
    pub fn prune(&mut self, ground: &GroundTask, shortfalls: &[i64], goal: u32, applicable: &mut Vec<u32>) {
        if !self.is_on {
            return;
        }
        self.is_in_set.clear();
        self.is_in_set.resize(ground.actions.len(), false);
        self.is_supplied.clear();
        self.is_supplied.resize(ground.conditions.len(), false);
        self.followed.clear();
        self.followed.resize(ground.variables.len(), [None; 2]);
        self.supply(ground, goal);
        let mut outside = applicable.len();
        while let Some(action) = self.open.pop().filter(|_| outside > 0) {
            let mut unmet = ground.needs[action].iter().copied().filter(|need| shortfalls[*need as usize] > 0);
            self.spent += 5;
            if let Some(first) = unmet.clone().next() {
                if !unmet.any(|need| self.is_supplied[need as usize]) {
                    self.supply(ground, first);
                }
                continue;
            }
            outside -= usize::from(applicable.contains(&action));
            for &(variable, touch) in &self.touched[action] {
                // Many actions touch a variable alike.
                if self.followed[variable as usize].contains(&Some(touch)) {
                    continue;
                }
                self.followed[variable as usize][usize::from(matches!(touch, Touch::Sets(_) | Touch::Writes))] =
                    Some(touch);
                self.spent += self.touches[variable].len() as u64;
                let rivals = self.touches[variable].iter().filter(|(_, other)| touch.interferes_with(*other));
                self.open.extend(
                    rivals
                        .map(|(rival, _)| *rival)
                        .filter(|it| !std::mem::replace(&mut self.is_in_set[*it as usize], true)),
                );
            }
        }
        self.open.clear();
        self.offered += applicable.len() as u64;
        applicable.retain(|action| self.is_in_set[*action as usize]);
        (self.states, self.kept) = (self.states + 1, self.kept + applicable.len() as u64);
        self.is_on = self.states != STATES_ON_TRIAL || self.kept * 10 <= self.offered * MOST_TENTHS_KEPT;
    }

    fn supply(&mut self, ground: &GroundTask, condition: u32) {
        self.is_supplied[condition as usize] = true;
        self.spent += ground.achievers[condition].len() as u64;
        self.open.extend(
            ground.achievers[condition]
                .iter()
                .filter(|it| !std::mem::replace(&mut self.is_in_set[**it as usize], true)),
        );
    }
}
