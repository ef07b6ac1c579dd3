//! Interval relaxation: reachability analysis for numbers. Safe: what it rules out, no plan can do.
//!
//! Each fact has an interval, which steps only widen. This proves a goal unreachable where a search would follow a
//! growing counter for ever, and it names the condition that nothing meets.

use rustc_hash::FxHashMap;

use crate::expr::{Change, Clause, Expr, FactEffect, Interval, Iterated, Op, declared_bounds};
use crate::ids::{Binding, FactId, NONE};
use crate::model::Way;
use crate::plan::ground::{Candidate, Grounding, Instances, Relaxation, Root, UNKNOWN_TARGET};
use crate::plan::task::{Operator, Role};
use crate::plan::transition::Simulator;
use crate::vocabulary::{FactDef, Type};
use crate::world::{Present, Reach};

/// After so many passes, a computed value that is still growing is taken to have no end.
const PATIENCE: u32 = 4;
const UNKNOWN: Candidate = Candidate { target: UNKNOWN_TARGET, reach: Reach::ANYWHERE, least_cost: 0 };

#[derive(Clone, Debug, Default)]
pub(crate) struct Reachable {
    /// By fact and owner, for those that some step writes.
    written: FxHashMap<(FactId, i64), Interval>,
    /// By kind's fact: what is written to any object, and what to an object that is not known.
    anywhere: FxHashMap<FactId, Interval>,
    to_unknown_owner: FxHashMap<FactId, Interval>,
    can_move: bool,
    relaxation: Relaxation,
    has_grown: bool,
    passes: u32,
}

impl Reachable {
    pub(in crate::plan) fn fill(&mut self, sim: Simulator<'_, '_>, grounding: &Grounding, roots: usize) {
        self.fill_with_more(sim, grounding, roots, |_| false);
    }

    /// With these candidates for each operator, and with what `relaxation` waives.
    pub(in crate::plan) fn given(
        sim: Simulator<'_, '_>,
        candidates: &[Vec<Candidate>],
        relaxation: &Relaxation,
    ) -> Reachable {
        let mut reachable = Reachable { relaxation: relaxation.clone(), ..Reachable::default() };
        reachable.fill_from(sim, |index| candidates[index].iter());
        reachable
    }

    /// Each operator that `has_more` also gets a candidate of which nothing is known.
    fn fill_with_more(
        &mut self,
        sim: Simulator<'_, '_>,
        grounding: &Grounding,
        roots: usize,
        has_more: impl Fn(usize) -> bool,
    ) {
        self.fill_from(sim, |index| {
            let roots = 0..if sim.task.operators[index].is_per_root() { roots } else { 1 };
            let known = roots.flat_map(move |root| grounding.candidates_of(&grounding.instances(root)[index]));
            known.chain(has_more(index).then_some(&UNKNOWN))
        });
    }

    fn fill_from<'c, I: Iterator<Item = &'c Candidate>>(
        &mut self,
        sim: Simulator<'_, '_>,
        candidates: impl Fn(usize) -> I,
    ) {
        self.written.clear();
        self.anywhere.clear();
        self.to_unknown_owner.clear();
        (self.can_move, self.has_grown, self.passes) = (self.relaxation.needs_no_move, true, 0);
        let (present, operators) = (sim.present, &sim.task.operators);
        while std::mem::take(&mut self.has_grown) {
            self.passes += 1;
            for turn in 0..operators.len() {
                // Chains of actions are declared in either order.
                let index = if self.passes.is_multiple_of(2) { operators.len() - 1 - turn } else { turn };
                let (operator, way) = (&operators[index], sim.way(&operators[index]));
                for candidate in candidates(index) {
                    let target = candidate.target;
                    if !self.may_use(present, way, candidate) {
                        continue;
                    }
                    self.has_grown |= operator.role == Role::Move && !std::mem::replace(&mut self.can_move, true);
                    for effect in way.planned_effects().filter(|effect| sim.task.layout.is_written(effect.fact)) {
                        match effect.is_entrywise() && self.has_known_entries(sim, effect, target) {
                            true => (effect.unrolled(&present.on(target)).iter())
                                .for_each(|effect| self.apply(present, effect, target)),
                            false => self.apply(present, effect, target),
                        }
                    }
                }
            }
        }
    }

    /// Whether any plan could reach the goal, given further roots or further candidates for some operators.
    pub(in crate::plan) fn may_reach_with_more(
        &mut self,
        sim: Simulator<'_, '_>,
        grounding: &Grounding,
        roots: &[Root],
        has_more_roots: bool,
        has_more: impl Fn(usize) -> bool,
    ) -> bool {
        self.fill_with_more(sim, grounding, roots.len(), &has_more);
        let may_finish = |(index, operator): (usize, &Operator)| {
            let known = (0..roots.len()).flat_map(|root| grounding.candidates_of(&grounding.instances(root)[index]));
            let mut candidates = has_more(index).then_some(&UNKNOWN).into_iter().chain(known);
            operator.role == Role::Finish && candidates.any(|it| self.may_use(sim.present, sim.way(operator), it))
        };
        let mut targets = roots.iter().map(|root| root.target).chain(has_more_roots.then_some(UNKNOWN.target));
        targets.any(|target| self.first_unmet(sim.present, &sim.goal().wants, target).is_none())
            && (!sim.task.needs_finish || sim.task.operators.iter().enumerate().any(may_finish))
    }

    /// Whether any plan could end with the root's goal reached.
    pub(in crate::plan) fn may_reach_goal(
        &self,
        sim: Simulator<'_, '_>,
        grounding: &Grounding,
        index: usize,
        root: &Root,
    ) -> bool {
        let may_finish = |(operator, span): (&Operator, &Instances)| {
            operator.role == Role::Finish
                && grounding
                    .candidates_of(span)
                    .iter()
                    .any(|candidate| self.may_use(sim.present, sim.way(operator), candidate))
        };
        self.first_unmet(sim.present, &sim.goal().wants, root.target).is_none()
            && root.reach.is_none_or(|reach| self.may_get_within(sim.present, &reach))
            && (!sim.task.needs_finish || sim.task.operators.iter().zip(grounding.instances(index)).any(may_finish))
    }

    /// Whether the present says which entries the effect writes. If not, it may be any.
    fn has_known_entries(&self, sim: Simulator<'_, '_>, effect: &FactEffect, target: Binding) -> bool {
        effect
            .sources()
            .all(|source| !sim.task.layout.varies(source) && self.has_known_owner(sim.present, source, target))
    }

    fn has_known_owner(&self, present: &Present<'_>, entries: &Expr, target: Binding) -> bool {
        entries.entries_of().is_some_and(|(_, owner)| self.bounds(present, owner, target).as_point().is_some())
    }

    fn may_use(&self, present: &Present<'_>, way: &Way, candidate: &Candidate) -> bool {
        self.may_get_within(present, &candidate.reach)
            && self.first_unmet(present, &way.requires, candidate.target).is_none()
    }

    pub fn may_get_within(&self, present: &Present<'_>, reach: &Reach) -> bool {
        self.can_move || reach.is_met(present.at, false)
    }

    /// The first of the conditions that no plan can make true.
    pub fn first_unmet<'c>(&self, present: &Present<'_>, clauses: &'c [Clause], target: Binding) -> Option<&'c Clause> {
        clauses.iter().find(|clause| !self.may_hold(present, clause, target))
    }

    pub fn may_hold(&self, present: &Present<'_>, clause: &Clause, target: Binding) -> bool {
        self.bounds(present, &clause.expr, target).may_hold() || self.relaxation.waives(clause, target)
    }

    fn bounds(&self, present: &Present<'_>, expr: &Expr, target: Binding) -> Interval {
        expr.bounds(&|leaf| match (leaf.fact(), leaf.op) {
            _ if target == UNKNOWN.target && leaf.reads_target() => declared_bounds(&present.model.words, leaf),
            (Some(fact), _) => self.values(present, fact, self.owner(present, leaf, target)),
            (_, Op::Distance | Op::Bound(_)) => declared_bounds(&present.model.words, leaf),
            (_, Op::Over(aggregate, kind)) => {
                let each =
                    present.all_of_kind(kind).iter().map(|it| leaf.args[0].substituted(Iterated::It, it.0.to_raw()));
                self.bounds(present, &aggregate.of(each.collect()), target)
            }
            // A plan may add entries, which can only make it fail.
            (_, Op::Entrywise { .. }) => {
                let is_known = leaf.compared_sides().iter().all(|side| self.has_known_owner(present, side, target));
                let may_hold =
                    !is_known || self.bounds(present, &leaf.unrolled(&present.on(target)), target).may_hold();
                Interval::between(0, may_hold.into())
            }
            _ => {
                let is_steady = |arg: &Expr| self.bounds(present, arg, target).as_point().is_some();
                if leaf.args.iter().all(is_steady) {
                    Interval::point(present.eval(leaf, target))
                } else {
                    declared_bounds(&present.model.words, leaf)
                }
            }
        })
    }

    /// The owner of a fact, if it is known: `NONE` for one that has no dot.
    fn owner(&self, present: &Present<'_>, place: &Expr, target: Binding) -> Option<i64> {
        place.args.first().map_or(Some(NONE), |owner| self.bounds(present, owner, target).as_point())
    }

    fn values(&self, present: &Present<'_>, fact: FactId, owner: Option<i64>) -> Interval {
        let now = |owner: i64| Interval::point(present.value(fact, owner));
        let join = |values: Interval, more: Option<&Interval>| more.map_or(values, |more| values.join(*more));
        match owner {
            Some(owner) => join(join(now(owner), self.written.get(&(fact, owner))), self.to_unknown_owner.get(&fact)),
            None if let def @ FactDef { per: Some(_), .. } = present.model.words.fact(fact) => {
                Interval::between(def.shape.min, def.shape.max)
            }
            None => {
                let kind = present.model.words.fact(fact).home.kind();
                let objects = kind.iter().flat_map(|kind| present.objects_of(*kind));
                join(
                    objects.map(|(object, _)| now(object.to_raw())).fold(now(NONE), Interval::join),
                    self.anywhere.get(&fact),
                )
            }
        }
    }

    fn apply(&mut self, present: &Present<'_>, effect: &FactEffect, target: Binding) {
        let shape = &present.model.words.fact(effect.fact).shape;
        let owner = self.owner(present, &effect.place, target);
        let old = self.bounds(present, &effect.place, target);
        let widened = |falls: bool, rises: bool| {
            Interval::between(if falls { shape.min } else { old.low }, if rises { shape.max } else { old.high })
        };
        let new = match &effect.change {
            Change::Sizeless(direction) => widened(*direction < 0, *direction > 0),
            Change::Add(amount) => {
                let amount = self.bounds(present, amount, target);
                widened(amount.low < 0, amount.high > 0)
            }
            Change::Set(value) => {
                match (self.bounds(present, value, target).clamped(shape.min, shape.max), &shape.ty) {
                    (new, Type::Number) if self.passes > PATIENCE && value.as_constant().is_none() => {
                        widened(new.low < old.low, new.high > old.high)
                    }
                    (new, Type::Bool | Type::Number) => new,
                    // What the fact cannot hold becomes its default.
                    (new, _) if new.as_point().is_some_and(|value| present.world.fit(shape, value) == value) => new,
                    (new, _) => new.join(Interval::point(shape.default)),
                }
            }
        };
        let mut grow = |values: &mut Interval| {
            self.has_grown |= values.join(new) != *values;
            *values = values.join(new);
        };
        match owner {
            Some(owner) => grow(self.written.entry((effect.fact, owner)).or_insert(old)),
            None => grow(self.to_unknown_owner.entry(effect.fact).or_insert(Interval::EMPTY)),
        }
        grow(self.anywhere.entry(effect.fact).or_insert(Interval::EMPTY));
    }
}
