//! What the present allows: the goal's candidates, and the actions and targets that could serve them.

use std::collections::{BTreeMap, BTreeSet};

use super::choices::choices;
use super::ground::Destination;
use super::selection::Selection;
use super::task::MAX_ACTIONS;
use crate::expr::{Expr, FactEffect};
use crate::ids::{ActionId, Binding, FactId, GoalId, NONE};
use crate::model::{Aim, GoalWay, Way};
use crate::number;
use crate::world::Present;

/// A way of an action or goal, on one choice of targets.
pub(super) struct Offer<'m, W> {
    pub way: &'m W,
    pub target: Binding,
    /// An index into the destinations, if it has a range.
    pub destination: Option<usize>,
    /// `arrived_when` holds.
    pub arrived: bool,
}

pub(super) struct Offers<'m> {
    pub goal: GoalId,
    pub is_satisfied: bool,
    pub candidates: Vec<Offer<'m, GoalWay>>,
    /// In the order of their actions, then of their targets.
    pub steps: Vec<Offer<'m, Way>>,
    pub moves: Vec<&'m Way>,
    pub destinations: Vec<Destination>,
    /// The facts that the goal or one of these actions reads. Writes to others are of no use.
    pub read: BTreeSet<FactId>,
    /// Those of them that an effect without a size changes.
    pub ranged: BTreeSet<FactId>,
    /// The distinct values of the goal's `score_multiplier`.
    pub multipliers: BTreeSet<i64>,
    /// Added to a plan's total to give its score, since no PDDL action may have a negative cost.
    pub offset: i128,
    pub any_arrived: bool,
    destination_index: BTreeMap<(i64, Option<i64>, i64, bool), usize>,
}

impl<'m> Offers<'m> {
    pub fn find(present: &Present<'m>, selection: &Selection, goal: GoalId) -> Result<Offers<'m>, String> {
        let mut offers = Offers {
            goal,
            is_satisfied: present.goal_is_satisfied(goal),
            candidates: Vec::new(),
            steps: Vec::new(),
            moves: Vec::new(),
            destinations: Vec::new(),
            read: BTreeSet::new(),
            ranged: BTreeSet::new(),
            multipliers: BTreeSet::new(),
            offset: 0,
            any_arrived: false,
            destination_index: BTreeMap::new(),
        };
        for way in present.goal_ways(goal) {
            for target in choices(present, selection, &way.aim, &|target| present.root_barrier(way, target, false))? {
                let candidate = offers.offer(present, way, &way.aim, target)?;
                offers.read.extend(goal_reads(way).into_iter().filter_map(Expr::fact));
                offers.multipliers.insert(candidate.multiplier(present));
                offers.offset = offers.offset.min(candidate.own_score(present));
                offers.candidates.push(candidate);
            }
        }
        offers.add_actions(present, selection)?;
        let ways = offers.steps.iter().map(|step| step.way).chain(offers.moves.iter().copied());
        let sizeless = ways.flat_map(Way::planned_effects).filter(|effect| effect.sizeless().is_some());
        offers.ranged = sizeless.map(|effect| effect.fact).filter(|fact| offers.read.contains(fact)).collect();
        Ok(offers)
    }

    /// Takes in every action that the goal `does` or that writes what is read, and moves once there is a range.
    fn add_actions(&mut self, present: &Present<'m>, selection: &Selection) -> Result<(), String> {
        let model = present.model;
        let does: BTreeSet<_> = self.candidates.iter().flat_map(|candidate| &candidate.way.does).collect();
        let own_ways =
            model.types[present.blackboard.ty.index()].actions.iter().flat_map(|ways| &model.ways[ways.clone()]);
        let mut waiting: Vec<&Way> = own_ways.filter(|way| way.moves || selection.can_help(&way.aim)).collect();
        loop {
            let (useful, rest): (Vec<_>, _) = waiting.into_iter().partition(|way| match way.moves {
                true => !self.destinations.is_empty(),
                false => does.contains(&way.action) || self.effects(way).next().is_some(),
            });
            if useful.is_empty() {
                break;
            }
            waiting = rest;
            for way in useful {
                let targets =
                    choices(present, selection, &way.aim, &|target| present.target_barrier(&way.aim, target))?;
                if !targets.is_empty() {
                    self.read.extend(step_reads(way).into_iter().filter_map(Expr::fact));
                }
                for target in targets {
                    if way.moves {
                        self.moves.push(way);
                    } else {
                        let step = self.offer(present, way, &way.aim, target)?;
                        self.steps.push(step);
                    }
                }
            }
        }
        self.steps.sort_by_key(|step| (step.way.action, step.target.object));
        Ok(())
    }

    fn offer<W>(
        &mut self,
        present: &Present<'_>,
        way: &'m W,
        aim: &Aim,
        whole: Binding,
    ) -> Result<Offer<'m, W>, String> {
        let target = whole.object;
        if self.steps.len() + self.candidates.len() >= MAX_ACTIONS {
            return Err(format!("more than {MAX_ACTIONS} pairs of an action and a target"));
        }
        let destination = present.world.target(target).filter(|_| aim.has_range()).map(|shown| {
            let length = |expr| present.eval(expr, whole).max(0);
            let (within, beyond) = (aim.within.as_ref().map(length), aim.beyond.as_ref().map_or(0, length));
            *self.destination_index.entry((target, within, beyond, aim.by_path)).or_insert_with(|| {
                let (within, beyond) = (within.map_or(f64::INFINITY, number::to_f64), number::to_f64(beyond));
                self.destinations.push(Destination { target, shown, within, beyond, by_path: aim.by_path });
                self.destinations.len() - 1
            })
        });
        let arrived = !aim.arrived_when.is_empty() && present.all_hold(&aim.arrived_when, whole);
        self.any_arrived |= arrived;
        Ok(Offer { way, target: whole, destination, arrived })
    }

    /// The steps of an action that are on `target`, where both have one.
    pub fn steps_on(&self, action: ActionId, target: i64) -> impl Iterator<Item = &Offer<'m, Way>> {
        let between = |low: i64, high: i64| {
            let start = self.steps.partition_point(|step| (step.way.action, step.target.object) < (action, low));
            let end = self.steps.partition_point(|step| (step.way.action, step.target.object) <= (action, high));
            &self.steps[start..end]
        };
        let parts = match target {
            NONE => [between(i64::MIN, i64::MAX), &[]],
            _ => [between(NONE, NONE), between(target, target)],
        };
        parts.into_iter().flatten()
    }

    /// The planned effects that something can read.
    pub fn effects(&self, way: &'m Way) -> impl Iterator<Item = &'m FactEffect> {
        way.planned_effects().filter(|effect| self.read.contains(&effect.fact))
    }

    /// Whether a step of no use could make a plan cheaper, by excusing a move or narrowing a range.
    pub fn must_track_use(&self) -> bool {
        !self.moves.is_empty() || !self.ranged.is_empty()
    }
}

impl Offer<'_, GoalWay> {
    /// Whether each name that the goal shares with the step is the same object.
    pub fn agrees_with(&self, present: &Present<'_>, step: &Offer<'_, Way>) -> bool {
        let (own, others) = (present.world.further(self.target), present.world.further(step.target));
        self.way.aim.further.iter().zip(own).all(|(further, object)| {
            step.way.aim.further.iter().zip(others).all(|(other, its)| other.name != further.name || its == object)
        })
    }

    pub fn multiplier(&self, present: &Present<'_>) -> i64 {
        present.eval(&self.way.score_multiplier, self.target).max(1)
    }

    /// The score of a plan with no steps, in millionths of millionths.
    pub fn own_score(&self, present: &Present<'_>) -> i128 {
        i128::from(present.eval(&self.way.cost, self.target)) * i128::from(self.multiplier(present))
    }
}

/// The facts that a step reads in the planned state. An effect's use of the fact that it writes does not count.
pub(super) fn step_reads(way: &Way) -> Vec<&Expr> {
    let mut reads: Vec<_> =
        way.requires.iter().map(|clause| &clause.expr).chain([&way.cost]).flat_map(facts_in).collect();
    for effect in way.planned_effects() {
        let parts = effect.operand().into_iter().chain(&effect.place.args);
        reads.extend(parts.flat_map(facts_in).filter(|read| **read != effect.place));
    }
    reads
}

pub(super) fn goal_reads(way: &GoalWay) -> Vec<&Expr> {
    way.wants.iter().flat_map(|clause| facts_in(&clause.expr)).collect()
}

pub(super) fn facts_in(expr: &Expr) -> Vec<&Expr> {
    let mut facts = Vec::new();
    expr.walk(&mut |part| facts.extend(part.fact().map(|_| part)));
    facts
}
