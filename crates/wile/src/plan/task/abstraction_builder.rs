//! Builds a task's [`Abstraction`].

use super::abstraction::{
    AbstractConditions, AbstractOperator, Abstraction, CostCase, Counter, Literals, MAX_COUNTERS, Shift, opposites,
};
use super::operator::{Operator, Role};
use super::state::{Layout, Slot};
use crate::expr::{Change, Clause, Comparison, Expr, FactEffect, Interval, Op, declared_bounds};
use crate::model::{GoalWay, Model};
use crate::number::LIMIT;
use crate::plan::step::MIN_COST;
use crate::vocabulary::{Type, Vocabulary};

/// The atom that says the last step was what the goal `does`. No state has it.
const FINISHED: Literals = 1 << 63;
const MAX_COST_SPLITS: u32 = 3;

struct AbstractionBuilder<'a> {
    words: &'a Vocabulary,
    layout: &'a Layout,
    abstraction: Abstraction,
}

impl Abstraction {
    pub fn new(model: &Model, goal: &GoalWay, operators: &[Operator], layout: &Layout) -> Abstraction {
        let mut builder = AbstractionBuilder {
            words: &model.words,
            layout,
            abstraction: Abstraction { flag_count: layout.flags.len(), ..Abstraction::default() },
        };
        builder.abstraction.goal = builder.needs(&goal.wants, true);
        if !goal.does.is_empty() {
            builder.abstraction.goal.literals |= FINISHED;
        }
        for (index, operator) in operators.iter().enumerate() {
            let needs = builder.needs(&model.ways[operator.way].requires, operator.follows_goal);
            builder.abstraction.operators.push(AbstractOperator { needs, ..AbstractOperator::default() });
            builder.add_cases(index as u32, operator, &operator.cost, 0, 0);
        }
        // Only now are all atoms and counters known.
        for (index, operator) in operators.iter().enumerate() {
            let mut abstracted = std::mem::take(&mut builder.abstraction.operators[index]);
            if operator.role == Role::Finish {
                abstracted.adds = FINISHED
            } else {
                abstracted.deletes = FINISHED
            }
            for effect in model.ways[operator.way].planned_effects().filter(|effect| layout.is_written(effect.fact)) {
                builder.add_to_atoms(&mut abstracted, effect, operator.follows_goal);
                builder.add_to_counters(&mut abstracted, effect, operator.follows_goal);
            }
            builder.abstraction.operators[index] = abstracted;
        }
        let mut abstraction = builder.abstraction;
        abstraction.drop_needless_guards();
        abstraction.index();
        abstraction
    }

    /// Drops `requires not X` from a step whose only wanted effect is X.
    ///
    /// Nobody takes such a step while X holds, and keeping the guard multiplies the table's entries.
    fn drop_needless_guards(&mut self) {
        let guard =
            |abstracted: &AbstractOperator| abstracted.needs.literals & opposites(abstracted.adds) & abstracted.deletes;
        let plain = self.operators.iter().map(|abstracted| abstracted.needs.literals & !guard(abstracted));
        let mut wanted =
            plain.chain(self.cases.iter().map(|case| case.needs)).fold(self.goal.literals, |all, more| all | more);
        let kept = |abstracted: &AbstractOperator, wanted: Literals| {
            let is_sole_use = (abstracted.adds & wanted).count_ones() == 1 && abstracted.shifts.is_empty();
            abstracted.needs.literals & !(if is_sole_use { guard(abstracted) & opposites(wanted) } else { 0 })
        };
        loop {
            let is_useful =
                |abstracted: &&AbstractOperator| abstracted.adds & wanted != 0 || !abstracted.shifts.is_empty();
            let more =
                self.operators.iter().filter(is_useful).fold(wanted, |all, abstracted| all | kept(abstracted, wanted));
            if std::mem::replace(&mut wanted, more) == more {
                break;
            }
        }
        for abstracted in &mut self.operators {
            abstracted.needs.literals = kept(abstracted, wanted);
        }
    }

    fn index(&mut self) {
        self.achievers = vec![Default::default(); 128];
        for (abstracted, operator) in self.operators.iter().zip(0..) {
            (0..128).filter(|bit| abstracted.adds >> bit & 1 != 0).for_each(|bit| self.achievers[bit].push(operator));
            for &(counter, shift) in &abstracted.shifts {
                let counter = &mut self.counters[counter];
                match shift {
                    Shift::By(gain) if gain > 0 => counter.raisers.push((operator, Some(gain))),
                    Shift::To(value) | Shift::PerhapsTo(value) if value > counter.min => {
                        counter.raisers.push((operator, None))
                    }
                    _ => {}
                }
            }
        }
        for case in &mut self.cases {
            case.needs |= self.operators[case.operator as usize].needs.literals;
        }
    }
}

impl AbstractionBuilder<'_> {
    fn bounds(&self, expr: &Expr) -> Interval {
        expr.bounds(&|leaf| declared_bounds(self.words, leaf))
    }

    /// Whether `place` is a fact whose owner stays the same throughout one root's search.
    fn is_steady(&self, place: &Expr, target_is_goals: bool) -> bool {
        let is_unsteady = |part: &Expr| match part.op {
            Op::Target => !target_is_goals,
            Op::Sensor(_) | Op::Distance | Op::With(_) | Op::Bound(_) => true,
            _ => part.fact().is_some_and(|fact| self.layout.is_written(fact)),
        };
        place.fact().is_some() && !place.args.iter().any(|owner| owner.any(&is_unsteady))
    }

    fn is_number(&self, place: &Expr) -> bool {
        place.fact().is_some_and(|fact| self.words.fact(fact).shape.ty == Type::Number)
    }

    fn needs(&mut self, clauses: &[Clause], target_is_goals: bool) -> AbstractConditions {
        let mut needs = AbstractConditions::default();
        for clause in clauses {
            clause.expr.conjuncts(&mut |part| {
                needs.literals |= self.literal(part, target_is_goals);
                self.add_floors(&mut needs, part, target_is_goals);
            });
        }
        needs
    }

    /// The literal that `condition` is, or 0.
    fn literal(&mut self, condition: &Expr, target_is_goals: bool) -> Literals {
        let (place, value, holds) = match (condition.op, against_constant(condition)) {
            (Op::Not, _) => (&condition.args[0], 1, false),
            (_, Some((place, Comparison::Equal, value))) => (place, value, true),
            (_, Some((place, Comparison::Unequal, value))) => (place, value, false),
            _ => (condition, 1, true),
        };
        if !self.is_steady(place, target_is_goals) || self.is_number(place) {
            return 0;
        }
        let atoms = &mut self.abstraction.atoms;
        let bit = match place.fact().map(|fact| self.layout.slot(fact)) {
            Some(Slot::Flag(bit)) => usize::from(bit),
            _ => match atoms.iter().position(|atom| atom.0 == *place && atom.1 == value) {
                Some(index) => self.abstraction.flag_count + index,
                None if self.abstraction.flag_count + atoms.len() == 63 => return 0,
                None => {
                    atoms.push((place.clone(), value));
                    self.abstraction.flag_count + atoms.len() - 1
                }
            },
        };
        1 << (bit + if holds { 0 } else { 64 })
    }

    fn add_floors(&mut self, needs: &mut AbstractConditions, condition: &Expr, target_is_goals: bool) {
        let Some((place, comparison, value)) = against_constant(condition) else { return };
        if !self.is_steady(place, target_is_goals) || !self.is_number(place) {
            return;
        }
        let floors: &[(i64, i64)] = match comparison {
            Comparison::Greater => &[(1, value + 1)],
            Comparison::AtLeast => &[(1, value)],
            Comparison::Less => &[(-1, 1 - value)],
            Comparison::AtMost => &[(-1, -value)],
            Comparison::Equal => &[(1, value), (-1, -value)],
            Comparison::Unequal => &[],
        };
        for &(sign, floor) in floors {
            let Some(index) = self.counter(place, sign) else { continue };
            let counter = &mut self.abstraction.counters[index];
            if floor <= counter.ground {
                counter.ground = counter.min;
            }
            if floor > counter.min {
                needs.floors.push((index, floor));
            }
        }
    }

    fn counter(&mut self, place: &Expr, sign: i64) -> Option<usize> {
        let counters = &mut self.abstraction.counters;
        let find = |sign: i64| counters.iter().position(|counter| counter.place == *place && counter.sign == sign);
        let (found, opposite) = (find(sign), find(-sign));
        if found.is_some() || counters.len() == MAX_COUNTERS {
            return found;
        }
        let shape = &self.words.fact(place.fact()?).shape;
        let (min, max) = if sign > 0 { (shape.min, shape.max) } else { (-shape.max, -shape.min) };
        // Stocks are seldom given a `min`, yet are seldom below zero.
        let ground = if sign > 0 && min == -LIMIT && shape.default >= 0 { 0 } else { min };
        counters.push(Counter { place: place.clone(), sign, min, max, ground, opposite, raisers: Vec::new() });
        if let Some(opposite) = opposite {
            counters[opposite].opposite = Some(counters.len() - 1);
        }
        Some(counters.len() - 1)
    }

    fn add_cases(&mut self, index: u32, operator: &Operator, cost: &Expr, needs: Literals, splits: u32) {
        if operator.role != Role::Move
            && splits < MAX_COST_SPLITS
            && let Some((condition, then, otherwise)) = branches(cost)
            && let literal @ 1.. = self.literal(condition, operator.follows_goal)
        {
            // The dearer side needs no guard: where both would do, a bound takes the cheaper.
            let guard = |side: &Expr, other: &Expr, literal| {
                if self.bounds(side).low >= self.bounds(other).high { 0 } else { literal }
            };
            let guards = (guard(&then, &otherwise, literal), guard(&otherwise, &then, opposites(literal)));
            self.add_cases(index, operator, &then, needs | guards.0, splits + 1);
            return self.add_cases(index, operator, &otherwise, needs | guards.1, splits + 1);
        }
        let least_cost = if operator.role == Role::Move { 0 } else { self.bounds(cost).low.max(MIN_COST) };
        self.abstraction.cases.push(CostCase {
            operator: index,
            needs,
            branch: (splits > 0).then(|| cost.clone()),
            least_cost,
        });
    }

    fn add_to_atoms(&self, abstracted: &mut AbstractOperator, effect: &FactEffect, target_is_goals: bool) {
        let mut note = |bit: usize, place: &Expr, value: i64| {
            let both: Literals = 1 << bit | 1 << (64 + bit);
            let adds = match effect.operand().and_then(Expr::as_constant) {
                Some(set) if set == value => 1 << bit,
                Some(_) => 1 << (64 + bit),
                None => both,
            };
            if surely_writes(effect, place, target_is_goals) {
                abstracted.adds = abstracted.adds & !both | adds;
                abstracted.deletes = abstracted.deletes & !both | both & !adds;
            } else {
                abstracted.adds |= adds;
                abstracted.deletes &= !adds;
            }
        };
        if let Slot::Flag(bit) = self.layout.slot(effect.fact) {
            note(bit.into(), &effect.place, 1);
        }
        for (index, (place, value)) in
            self.abstraction.atoms.iter().enumerate().filter(|(_, atom)| atom.0.fact() == Some(effect.fact))
        {
            note(self.abstraction.flag_count + index, place, *value);
        }
    }

    fn add_to_counters(&self, abstracted: &mut AbstractOperator, effect: &FactEffect, target_is_goals: bool) {
        let counters = self.abstraction.counters.iter().enumerate();
        for (index, counter) in counters.filter(|(_, counter)| counter.place.fact() == Some(effect.fact)) {
            let most =
                |operand: &Expr| if counter.sign > 0 { self.bounds(operand).high } else { -self.bounds(operand).low };
            let (surely, anything) =
                (surely_writes(effect, &counter.place, target_is_goals), Shift::PerhapsTo(counter.max));
            let shift = match &effect.change {
                Change::Set(value) if surely => Shift::To(most(value).clamp(counter.min, counter.max)),
                Change::Set(value) => Shift::PerhapsTo(most(value).clamp(counter.min, counter.max)),
                Change::Add(amount) if most(amount) > LIMIT / 2 => anything,
                Change::Add(amount) => Shift::By(if surely { most(amount) } else { most(amount).max(0) }),
                Change::Sizeless(direction) if *direction == counter.sign => anything,
                Change::Sizeless(_) => Shift::By(0),
            };
            match abstracted.shifts.iter_mut().find(|(other, _)| *other == index) {
                // Clamping between two writes makes their sum unsafe to use.
                Some((_, earlier)) => *earlier = if let Shift::To(_) = shift { shift } else { anything },
                None => abstracted.shifts.push((index, shift)),
            }
        }
    }
}

/// Whether `effect` is bound to write `place`, and not some other object's fact or nothing.
fn surely_writes(effect: &FactEffect, place: &Expr, target_is_goals: bool) -> bool {
    effect.place == *place && place.args.iter().all(|owner| owner.op == Op::Target && target_is_goals)
}

/// `condition` as "this compares so with that constant".
fn against_constant(condition: &Expr) -> Option<(&Expr, Comparison, i64)> {
    let Op::Compare(comparison) = condition.op else { return None };
    let [left, right] = &*condition.args else { return None };
    let mirrored = || left.as_constant().map(|value| (right, comparison.mirrored(), value));
    right.as_constant().map(|value| (left, comparison, value)).or_else(mirrored)
}

/// `cost` as a condition and the cost on each side of it, looking through sums.
fn branches(cost: &Expr) -> Option<(&Expr, Expr, Expr)> {
    match cost.op {
        Op::If => Some((&cost.args[0], cost.args[1].clone(), cost.args[2].clone())),
        Op::Add => (0..2).find_map(|side| {
            let (condition, then, otherwise) = branches(&cost.args[side])?;
            let with_rest = |branch: Expr| Expr::new(Op::Add, [branch, cost.args[1 - side].clone()]);
            Some((condition, with_rest(then), with_rest(otherwise)))
        }),
        _ => None,
    }
}
