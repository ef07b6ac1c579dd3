//! Partial evaluation: works out all of an expression that no step can change, and turns the rest into variables.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::answers::Asker;
use super::digest::mix;
use super::ground_task::{GroundTask, GroundVariable};
use super::lowering::Lifted;
use crate::expr::{Aggregate, Change, Expr, FactEffect, Items, Iterated, Op, Values, declared_bounds};
use crate::ids::{Binding, FactId, KindId, NONE};
use crate::number::LIMIT;
use crate::plan::ground::Candidate;
use crate::plan::task::Slot;
use crate::vocabulary::{MAX_SENSOR_ARGS, Type};

/// Numbers that are only ever set, such as a floor, are split into cases only if they take so few values.
const MAX_NUMBERS: usize = 64;
const MAX_OBJECTS: i64 = 1 << 16;

/// Why a step cannot be lowered as it stands.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stuck {
    /// It needs a case for each value of this variable.
    Split(u32),
    Unsupported,
}

/// Buffers.
#[derive(Clone, Debug, Default)]
pub(super) struct Knowledge {
    /// What variables are by now in the step that is being lowered. Later entries win.
    pub known: Vec<(u32, Option<i64>)>,
    /// Of all that has been folded away in that step.
    pub digest: u64,
    /// The facts that arithmetic changes.
    numeric: FxHashSet<FactId>,
    /// The values of all other numbers, once they have been asked for.
    numbers: Vec<i64>,
    /// The items whose entries any step may write, once they have been asked for.
    pub items: Option<Vec<i64>>,
    /// How many objects and entries have been gone through, since that was last charged for.
    pub unrolled: u64,
}

pub(super) struct Folder<'f, 'l, 'a, 'w> {
    pub lifted: Lifted<'f>,
    pub asker: &'f mut Asker<'l, 'a, 'w>,
    pub ground: &'f mut GroundTask,
    pub knowledge: &'f mut Knowledge,
}

pub(super) fn variable_of(expr: &Expr) -> Option<u32> {
    expr.fact().map(|variable| variable.index() as u32)
}

impl<'f> Folder<'f, '_, '_, '_> {
    /// Each with its operator.
    fn writes_to_numbers(&self) -> impl Iterator<Item = (usize, &'f FactEffect)> + use<'f> {
        let Lifted { model, task, .. } = self.lifted;
        let of_operator = |(at, way): (usize, usize)| model.ways[way].planned_effects().map(move |it| (at, it));
        let all = task.operators.iter().map(|operator| operator.way).enumerate().flat_map(of_operator);
        all.filter(|(_, it)| task.layout.is_written(it.fact) && model.words.fact(it.fact).shape.ty == Type::Number)
    }

    pub fn begin(&mut self) {
        self.knowledge.numeric.clear();
        self.knowledge.numbers.clear();
        (self.knowledge.items, self.knowledge.unrolled) = (None, 0);
        self.knowledge.numeric.extend(&self.lifted.model.inventories);
        let layout = &self.lifted.task.layout;
        loop {
            let before = self.knowledge.numeric.len();
            for (_, effect) in self.writes_to_numbers() {
                let numeric = &mut self.knowledge.numeric;
                let is_listed = matches!(&effect.change, Change::Set(value) if match value.fact() {
                    Some(source) if layout.is_written(source) => !numeric.contains(&source),
                    _ => !self.lifted.task.can_change(value),
                });
                numeric.extend((!is_listed).then_some(effect.fact));
            }
            if self.knowledge.numeric.len() == before {
                break;
            }
        }
    }

    pub fn is_numeric(&self, variable: u32) -> bool {
        self.ground.variables[variable as usize].fact.is_some_and(|fact| self.knowledge.numeric.contains(&fact))
    }

    pub fn fold(&mut self, expr: &Expr, target: Binding) -> Result<Expr, Stuck> {
        match expr.op {
            Op::Const(_) | Op::Distance => Ok(Expr::leaf(expr.op)),
            Op::Fact(fact) | Op::Field(fact) => {
                let owner = self.owner(expr, target)?;
                let Some(variable) = self.variable(fact, owner) else {
                    let value = self.value_now(fact, owner);
                    return Ok(self.folded_away(value));
                };
                let known = self.knowledge.known.iter().rfind(|(other, _)| *other == variable).and_then(|it| it.1);
                Ok(Expr::leaf(known.map_or(Op::Fact(FactId::new(variable as usize)), Op::Const)))
            }
            Op::And | Op::Or | Op::If => {
                let first = self.fold(&expr.args[0], target)?;
                match (expr.op, first.as_constant().map(|value| value != 0)) {
                    (Op::And, Some(false)) | (Op::Or, Some(true)) => Ok(first),
                    (Op::If, Some(false)) => self.fold(&expr.args[2], target),
                    (_, Some(_)) => self.fold(&expr.args[1], target),
                    (op, None) => {
                        let mut args = vec![first];
                        expr.args[1..].iter().try_for_each(|arg| self.fold(arg, target).map(|it| args.push(it)))?;
                        Ok(match (op, args[1].as_constant().map(|value| value != 0)) {
                            (Op::And, Some(true)) | (Op::Or, Some(false)) => args.swap_remove(0),
                            (Op::And | Op::Or, Some(_)) => args.swap_remove(1),
                            _ => Expr::new(op, args),
                        })
                    }
                }
            }
            Op::Over(aggregate, kind)
                if self.lifted.task.layout.varies(expr) || expr.any(&|it| it.op == Op::Distance) =>
            {
                let objects = self.objects_of(kind);
                self.fold_each(aggregate, &expr.args[0], (Iterated::It, &objects), target)
            }
            Op::Entrywise { .. } if self.lifted.task.layout.varies(expr) => {
                let items = self.items_of(&mut expr.compared_sides().iter(), target)?;
                self.fold_each(Aggregate::All, &expr.args[0], (Iterated::Item, &items), target)
            }
            Op::Over(..) | Op::Entrywise { .. } => {
                let bounds = declared_bounds(&self.lifted.model.words, expr);
                let value = self.asker.ask(|sim| sim.present.eval(expr, target));
                Ok(self.folded_away(value.clamp(bounds.low, bounds.high)))
            }
            op if op.is_pure() => {
                Ok(Expr::new(op, expr.args.iter().map(|arg| self.fold(arg, target)).collect::<Result<Box<_>, _>>()?))
            }
            op => {
                let args = expr.args.iter().map(|arg| self.object(arg, target));
                let args: SmallVec<[i64; MAX_SENSOR_ARGS]> = args.collect::<Result<_, _>>()?;
                let bounds = declared_bounds(&self.lifted.model.words, expr);
                let value = self.asker.ask(|sim| sim.present.on(target).read(op, &args));
                Ok(self.folded_away(value.clamp(bounds.low, bounds.high)))
            }
        }
    }

    fn fold_each(
        &mut self,
        aggregate: Aggregate,
        operand: &Expr,
        (variable, objects): (Iterated, &[i64]),
        target: Binding,
    ) -> Result<Expr, Stuck> {
        self.knowledge.unrolled += objects.len() as u64;
        if objects.len() as i64 >= MAX_OBJECTS || self.knowledge.unrolled > MAX_OBJECTS as u64 {
            return Err(Stuck::Unsupported);
        }
        let (neutral, mut parts) = (i64::from(aggregate == Aggregate::All), Vec::new());
        for object in objects {
            let part = self.fold(&operand.substituted(variable, *object), target)?;
            match (part.as_constant(), aggregate) {
                (Some(value), _) if value == neutral => {}
                (Some(_), Aggregate::All | Aggregate::Any) => return Ok(part),
                _ => parts.push(part),
            }
        }
        Ok(aggregate.of(parts))
    }

    /// In order, the items for which any of these reads may have an entry in some plan.
    pub fn items_of(&mut self, reads: &mut dyn Iterator<Item = &Expr>, target: Binding) -> Result<Vec<i64>, Stuck> {
        let mut items = Vec::new();
        for read in reads {
            self.add_present_items(read, target, &mut items)?;
            if read.fact().is_some_and(|fact| self.lifted.task.layout.is_written(fact)) {
                if self.knowledge.items.is_none() {
                    self.knowledge.items = Some(self.list_written_items());
                }
                items.extend(self.knowledge.items.iter().flatten());
            }
        }
        items.sort_unstable();
        items.dedup();
        Ok(items)
    }

    fn add_present_items(&mut self, read: &Expr, target: Binding, items: &mut Vec<i64>) -> Result<(), Stuck> {
        let Some((fact, owner)) = read.entries_of() else { return Ok(()) };
        let (owner, mut found) = (self.object(owner, target)?, Items::new());
        let count = self.asker.ask(|sim| {
            sim.present.add_items(fact, owner, &mut found);
            found.len() as i64
        });
        items.extend((0..count.clamp(0, MAX_OBJECTS) as usize).map(|at| self.asker.ask(|_| found[at])));
        Ok(())
    }

    fn list_written_items(&mut self) -> Vec<i64> {
        let (lifted @ Lifted { model, task, .. }, mut items) = (self.lifted, Vec::new());
        let (known, digest) = (std::mem::take(&mut self.knowledge.known), self.knowledge.digest);
        for (operator, effect) in self.writes_to_numbers() {
            let (Some([_, item]), Some(per)) = (effect.place.entry(), model.words.fact(effect.fact).per) else {
                continue;
            };
            let are_known = !task.can_change(item)
                && lifted.candidates(operator).all(|(_, _, &Candidate { target, .. })| match effect.is_entrywise() {
                    true => effect.sources().all(|source| self.add_present_items(source, target, &mut items).is_ok()),
                    false => self.object(item, target).map(|item| items.push(item)).is_ok(),
                });
            if !are_known {
                items.extend(self.objects_of(per.kind));
            }
        }
        (self.knowledge.known, self.knowledge.digest) = (known, digest);
        self.knowledge.unrolled += items.len() as u64 / 8;
        items.sort_unstable();
        items.dedup();
        items
    }

    fn folded_away(&mut self, value: i64) -> Expr {
        self.knowledge.digest = mix(self.knowledge.digest, value);
        Expr::constant(value)
    }

    pub fn owner(&mut self, place: &Expr, target: Binding) -> Result<i64, Stuck> {
        place.args.first().map_or(Ok(NONE), |owner| self.object(owner, target))
    }

    fn object(&mut self, expr: &Expr, target: Binding) -> Result<i64, Stuck> {
        let folded = self.fold(expr, target)?;
        folded
            .as_constant()
            .ok_or_else(|| self.variable_to_split(&folded, usize::MAX).map_or(Stuck::Unsupported, Stuck::Split))
    }

    fn value_now(&mut self, fact: FactId, owner: i64) -> i64 {
        let (Lifted { task, start, .. }, shape) = (self.lifted, &self.lifted.model.words.fact(fact).shape);
        self.asker.ask(|sim| task.layout.get(sim.present, start, fact, owner).low).clamp(shape.min, shape.max)
    }

    /// `None` if no step writes the fact, or the owner lacks it.
    pub fn variable(&mut self, fact: FactId, owner: i64) -> Option<u32> {
        let (layout, shape) = (&self.lifted.task.layout, &self.lifted.model.words.fact(fact).shape);
        if !layout.is_written(fact) {
            return None;
        }
        if let Some(variable) = self.ground.variable_of.get(&(fact, owner)) {
            return Some(*variable);
        }
        let (slot, variable) = (layout.slot(fact), self.ground.variables.len() as u32);
        match slot {
            Slot::Field { .. } => self.asker.holds(|sim| sim.present.world.has_fact(owner, fact)).then_some(())?,
            _ => self.ground.plain.push((variable, slot)),
        }
        let (value, is_range) =
            (self.value_now(fact, owner), matches!(slot, Slot::Range(_) | Slot::Field { ranged: true }));
        let (fact_id, is_number) = (Some(fact), shape.ty == Type::Number);
        for is_range in [is_range, false].into_iter().take(1 + usize::from(is_range)) {
            self.ground.variables.push(GroundVariable {
                fact: fact_id,
                owner,
                min: shape.min,
                max: shape.max,
                is_number,
                is_ever_set: false,
                is_range,
            });
            self.ground.start.push(value);
        }
        self.ground.variable_of.insert((fact, owner), variable);
        Some(variable)
    }

    /// What writing `value` leaves in the fact.
    pub fn fit(&mut self, fact: FactId, value: i64) -> i64 {
        let shape = &self.lifted.model.words.fact(fact).shape;
        match shape.may_refuse(Some(value)) {
            true => self.asker.ask(|sim| sim.present.world.fit(shape, value)),
            false => value.clamp(shape.min, shape.max),
        }
    }

    /// A variable of `folded` that takes at most so many values, and that this step has not yet written.
    pub fn variable_to_split(&mut self, folded: &Expr, most: usize) -> Option<u32> {
        match variable_of(folded) {
            None => folded.args.iter().find_map(|arg| self.variable_to_split(arg, most)),
            Some(variable) if self.knowledge.known.iter().any(|(other, _)| *other == variable) => None,
            Some(variable) => self.values_of(variable).filter(|values| values.len() <= most).map(|_| variable),
        }
    }

    /// All that the variable can be, unless arithmetic changes it.
    pub fn values_of(&mut self, variable: u32) -> Option<Vec<i64>> {
        let fact = self.ground.variables[variable as usize].fact.filter(|_| !self.is_numeric(variable))?;
        match &self.lifted.model.words.fact(fact).shape.ty {
            Type::Bool => Some(vec![0, 1]),
            Type::Place => None,
            Type::Enum(values) => Some(values.iter().map(|value| value.index() as i64).collect()),
            Type::Object(kind) => Some(self.objects_of((*kind)?).into_iter().chain([NONE]).collect()),
            Type::Number => {
                if self.knowledge.numbers.is_empty() {
                    self.list_numbers();
                }
                let GroundVariable { min, max, .. } = self.ground.variables[variable as usize];
                let mut values: Vec<_> = self.knowledge.numbers.iter().map(|value| *value.clamp(&min, &max)).collect();
                values.dedup();
                (self.knowledge.numbers.len() <= MAX_NUMBERS).then_some(values)
            }
        }
    }

    fn objects_of(&mut self, kind: KindId) -> Vec<i64> {
        let count = self.asker.ask(|sim| sim.present.objects_of(kind).len() as i64).clamp(0, MAX_OBJECTS) as usize;
        (0..count).map(|at| self.asker.ask(|sim| sim.present.objects_of(kind)[at].0.to_raw())).collect()
    }

    /// Such facts can be copied to each other, so they share one list: all that they are now, or are set or clamped to.
    fn list_numbers(&mut self) {
        let (Lifted { model, task, .. }, mut numbers, mut facts) = (self.lifted, Vec::new(), FxHashSet::default());
        for (operator, effect) in self.writes_to_numbers() {
            let Some(value) = effect.operand().filter(|_| !self.knowledge.numeric.contains(&effect.fact)) else {
                continue;
            };
            if facts.insert(effect.fact) {
                let def = model.words.fact(effect.fact);
                let owners = def.home.kind().map_or(Vec::new(), |kind| self.objects_of(kind));
                numbers.extend(owners.into_iter().chain([NONE]).map(|owner| self.value_now(effect.fact, owner)));
                numbers.extend([def.shape.min, def.shape.max].into_iter().filter(|limit| limit.abs() < LIMIT));
            }
            for (_, _, candidate) in self.lifted.candidates(operator).filter(|_| !task.can_change(value)) {
                numbers.extend(self.fold(value, candidate.target).ok().and_then(|it| it.as_constant()));
            }
        }
        numbers.sort_unstable();
        numbers.dedup();
        self.knowledge.numbers = numbers;
    }
}
