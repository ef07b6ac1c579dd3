//! The present as it would be after some effects, worked out without changing the world.

use smallvec::SmallVec;

use super::{Cell, Present};
use crate::expr::{Change, Expr, FactEffect, Items, Op, Values};
use crate::geometry::Point;
use crate::ids::{Binding, FactId, KindId, NONE, ObjectId};
use crate::number;

pub(crate) struct Supposed<'a, 'w> {
    pub present: &'a Present<'w>,
    target: Binding,
    /// What `distance` reads, if the effects are a move's.
    pub length: Option<i64>,
    /// What `place` reads, if they are an event's.
    pub event_place: Option<Point>,
    pub writes: Writes,
    /// How many numbers `random` has given.
    pub draws: std::cell::Cell<u32>,
}

pub(crate) type Writes = SmallVec<[Write; 8]>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Write {
    pub cell: Cell,
    pub value: i64,
    /// It was `=`, and not a change to the value before.
    pub replaces: bool,
}

impl<'a, 'w> Supposed<'a, 'w> {
    pub fn new(present: &'a Present<'w>, target: Binding) -> Self {
        Supposed { present, target, length: None, event_place: None, writes: SmallVec::new(), draws: 0.into() }
    }

    /// Whose value an effect changes.
    pub fn cell(&self, effect: &FactEffect) -> Cell {
        let agent = if let Op::FactOf(agent, _) = effect.place.op { Some(agent) } else { self.present.agent };
        self.present.world.cell(effect.fact, agent, effect.place.args.first().map_or(NONE, |owner| owner.eval(self)))
    }

    /// Applies effects in order. Those without a size are the game's to apply.
    pub fn apply<'e>(&mut self, effects: impl IntoIterator<Item = &'e FactEffect>) {
        effects.into_iter().for_each(|effect| self.apply_scaled(effect, |amount| amount));
    }

    /// Applies an effect, with `scale` applied to what it adds.
    pub fn apply_scaled(&mut self, effect: &FactEffect, scale: impl Fn(i64) -> i64) {
        let def = self.present.model.words.fact(effect.fact);
        match &effect.change {
            _ if def.reserves || def.per.is_some() => self.apply_to_goods(effect, &scale),
            Change::Set(value) => self.write(self.cell(effect), value.eval(self), true),
            Change::Add(amount) => self.add(effect, scale(amount.eval(self))),
            Change::Sizeless(_) => {}
        }
    }

    /// A planned effect works on what is free, and changes the whole by as much.
    #[inline(never)]
    fn apply_to_goods(&mut self, effect: &FactEffect, scale: &dyn Fn(i64) -> i64) {
        let Some(operand) = effect.operand() else { return };
        let (world, shape) = (self.present.world, &self.present.model.words.fact(effect.fact).shape);
        let operands = match effect.is_entrywise() {
            true => effect.entry_operands(self),
            false => smallvec::smallvec![(self.cell(effect).object, operand.eval(self))],
        };
        for (owner, operand) in operands {
            let (cell, replaces) = (world.cell(effect.fact, None, owner), matches!(effect.change, Change::Set(_)));
            let withheld = if let Op::Whole(_) = effect.place.op { 0 } else { self.withheld(cell) };
            let free = if replaces { operand } else { number::add(self.value(cell) - withheld, scale(operand)) };
            self.write(cell, number::add(shape.bring_in(free), withheld), replaces);
        }
    }

    fn withheld(&self, cell: Cell) -> i64 {
        if self.present.model.words.fact(cell.fact).reserves { self.present.withheld(cell) } else { 0 }
    }

    /// The values that an effect changes.
    pub fn cells(&self, effect: &FactEffect) -> SmallVec<[Cell; 8]> {
        match effect.is_entrywise() {
            true => {
                effect.entry_operands(self).iter().map(|it| self.present.world.cell(effect.fact, None, it.0)).collect()
            }
            false => smallvec::smallvec![self.cell(effect)],
        }
    }

    /// Adds to the fact that an effect changes.
    pub fn add(&mut self, effect: &FactEffect, amount: i64) {
        self.add_to(self.cell(effect), amount);
    }

    pub fn add_to(&mut self, cell: Cell, amount: i64) {
        self.write(cell, number::add(self.value(cell), amount), false);
    }

    /// Lets the motives that `expr` reads drift from one time to another, once each.
    ///
    /// Going back, one that stands at the limit toward which it drifts may have stood there all along, and stays.
    pub fn drift(&mut self, expr: &Expr, from: i64, to: i64) {
        let Present { world, agent, .. } = self.present;
        let unrolled = expr.any(&|part| matches!(part.op, Op::Over(..))).then(|| expr.unrolled(self));
        unrolled.as_ref().unwrap_or(expr).walk(&mut |read| {
            let Some((fact, def)) = read.fact().map(|fact| (fact, world.model.words.fact(fact))) else { return };
            let cell = world.cell(fact, *agent, read.args.first().map_or(NONE, |owner| owner.eval(self)));
            let limit = if def.per_second > 0 { def.shape.max } else { def.shape.min };
            if def.per_second != 0 && self.value(cell) != limit && self.writes.iter().all(|it| it.cell != cell) {
                self.add_to(cell, (to - from).signum() * number::accrued(def.per_second, from.min(to), from.max(to)));
            }
        });
    }

    fn write(&mut self, cell: Cell, value: i64, replaces: bool) {
        let world = self.present.world;
        let def = world.model.words.fact(cell.fact);
        if def.home.is_plain() || world.has_fact(cell.object, cell.fact) {
            self.writes.push(Write { cell, value: world.fit(&def.shape, value), replaces });
        }
    }

    pub fn value(&self, cell: Cell) -> i64 {
        self.writes
            .iter()
            .rfind(|write| write.cell == cell)
            .map_or_else(|| self.present.world.read(cell), |write| write.value)
    }
}

impl Values for Supposed<'_, '_> {
    fn read(&self, op: Op, args: &[i64]) -> i64 {
        let (world, owner) = (self.present.world, args.first().copied().unwrap_or(NONE));
        match (op, self.length) {
            (Op::Fact(fact) | Op::Field(fact), _) => {
                let cell = world.cell(fact, self.present.agent, owner);
                self.value(cell) - self.withheld(cell)
            }
            (Op::Whole(fact), _) => self.value(world.cell(fact, None, owner)),
            (Op::Random, _) => {
                let count = self.present.blackboard.draws.wrapping_add(self.draws.replace(self.draws.get() + 1));
                world.random(self.present.agent, count.into(), args)
            }
            (Op::FactOf(agent, fact), _) => self.value(world.cell(fact, Some(agent), NONE)),
            (Op::Distance, Some(length)) => length,
            (Op::EventPlace, _) => self.event_place.map_or(NONE, |at| world.places.intern(at)),
            _ => self.present.on(self.target).read(op, args),
        }
    }

    fn objects(&self, kind: KindId) -> &[(ObjectId, Point)] {
        self.present.all_of_kind(kind)
    }

    fn add_items(&self, fact: FactId, owner: i64, items: &mut Items) {
        self.present.add_items(fact, owner, items);
        let written = self.writes.iter().filter(|write| write.cell.fact == fact);
        written.for_each(|write| self.present.add_item_of(write.cell.object, owner, items));
    }
}
