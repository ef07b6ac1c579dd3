//! Which candidates of an action change which entries, so that a need leads straight to its few recipes among hundreds.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::choices::{Choices, MAX_COMBINED};
use crate::expr::{Direction, Expr, FactEffect, Interval, Op, declared_bounds};
use crate::ids::{Binding, FactId, NONE};
use crate::model::Way;
use crate::plan::{Task, UNKNOWN_TARGET};
use crate::world::Present;

/// A fact that has `per`, the key of an entry, and a way to change it.
pub(super) type EntryChange = (FactId, i64, Direction);

/// A target and a choice of further targets. `None` is any.
type Pick = [Option<i64>; 2];

/// For one decision. Each way is gone through once for a task, when it is first asked about.
#[derive(Default)]
pub(super) struct Catalog(RefCell<FxHashMap<(*const Task, *const Way), Rc<Listing>>>);

pub(super) struct Listing {
    pub choices: Choices,
    by_entry: FxHashMap<EntryChange, Vec<Pick>>,
    /// The facts that it may change in entries that the present does not tell.
    unforeseen: Vec<FactId>,
}

/// What a read could be, if every step were open.
pub(super) fn possible_values(present: &Present<'_>, task: &Task, read: &Expr, target: Binding) -> Interval {
    let is_unknown = target == UNKNOWN_TARGET && read.reads_target() || read.has_free_variable();
    match is_unknown || task.can_change(read) {
        true => declared_bounds(&present.model.words, read),
        false => Interval::point(present.eval(read, target)),
    }
}

/// One for each entry, if it goes entry by entry and the present tells which.
pub(super) fn by_entry<'e>(
    present: &Present<'_>,
    task: &Task,
    effect: &'e FactEffect,
    on: Binding,
) -> Cow<'e, [FactEffect]> {
    let is_known = |source: &Expr| !(task.can_change(source) || on == UNKNOWN_TARGET && source.reads_target());
    match effect.is_entrywise() && effect.sources().all(is_known) {
        true => effect.unrolled(&present.on(on)).into(),
        false => std::slice::from_ref(effect).into(),
    }
}

/// The changes of entries that could help a condition. `None` if the present does not tell which entries it reads.
pub(super) fn changes_needed(
    present: &Present<'_>,
    task: &Task,
    condition: &Expr,
    target: Binding,
) -> Option<Vec<EntryChange>> {
    let (values, mut changes) = (|read: &Expr| possible_values(present, task, read, target), Vec::new());
    condition.pass_to_reads(&[Direction::Up], &values, &mut |read, direction| {
        if let Some(fact) = read.fact().filter(|_| read.entry().is_some() && task.can_change(read)) {
            changes.push(values(&read.args[0]).as_point().map(|key| (fact, key, direction)));
        }
    });
    changes.into_iter().collect()
}

impl Catalog {
    pub fn of(&self, present: &Present<'_>, task: &Task, way: &Way) -> Rc<Listing> {
        let key = (std::ptr::from_ref(task), std::ptr::from_ref(way));
        self.0.borrow_mut().entry(key).or_insert_with(|| Rc::new(Listing::new(present, task, way))).clone()
    }
}

impl Listing {
    fn new(present: &Present<'_>, task: &Task, way: &Way) -> Listing {
        let mut listing =
            Listing { choices: Choices::of(present, &way.aim), by_entry: FxHashMap::default(), unforeseen: Vec::new() };
        for effect in way.planned_effects().filter(|effect| effect.place.entry().is_some()) {
            if listing.add(present, task, effect).is_none() {
                listing.unforeseen.push(effect.fact);
            }
        }
        listing
    }

    /// It goes only through the parameters that the effect reads. `None` if that does not tell what it changes.
    fn add(&mut self, present: &Present<'_>, task: &Task, effect: &FactEffect) -> Option<()> {
        let reads = |test: fn(Op) -> bool| {
            effect.operand().into_iter().chain([&effect.place]).any(|it| it.any(&|part| test(part.op)))
        };
        let axis =
            |is_read: bool, all: &[i64]| if is_read { all.iter().copied().map(Some).collect() } else { vec![None] };
        let targets = axis(reads(|op| op == Op::Target), &self.choices.targets);
        let further = axis(reads(|op| matches!(op, Op::With(_))), &self.choices.further);
        // With no candidate, one that does not exist yet could give anything.
        (1..=MAX_COMBINED.max(targets.len())).contains(&(targets.len() * further.len())).then_some(())?;
        for pick in targets.iter().flat_map(|object| further.iter().map(|with| [*object, *with])) {
            let [object, with] = pick.map(|part| part.unwrap_or(NONE));
            let values = |read: &Expr| possible_values(present, task, read, Binding { object, with });
            for effect in by_entry(present, task, effect, Binding { object, with }).iter() {
                let key = values(&effect.place.args[0]).as_point()?;
                for direction in effect.directions(&values) {
                    self.by_entry.entry((effect.fact, key, *direction)).or_default().push(pick);
                }
            }
        }
        Some(())
    }

    /// The candidates that make any of these changes, or `None` if any may.
    ///
    /// `UNKNOWN_TARGET` stands for one that would, but lacks a target or a further target.
    pub fn givers(&self, changes: &[EntryChange]) -> Option<Vec<Binding>> {
        changes.iter().all(|(fact, ..)| !self.unforeseen.contains(fact)).then_some(())?;
        let mut found = Vec::new();
        for [object, with] in changes.iter().filter_map(|change| self.by_entry.get(change)).flatten() {
            let targets = if object.is_some() { object.as_slice() } else { &self.choices.targets };
            let further = if with.is_some() { with.as_slice() } else { &self.choices.further };
            let all = targets.iter().flat_map(|&object| further.iter().map(move |&with| Binding { object, with }));
            found.extend(all.take(MAX_COMBINED.max(self.choices.targets.len()).saturating_sub(found.len())));
            found.extend(self.choices.is_empty().then_some(UNKNOWN_TARGET));
        }
        found.sort_unstable();
        found.dedup();
        Some(found)
    }

    /// The same, for a condition. It is `None` too if the way can help through a fact that has no entries.
    pub fn helpers(
        &self,
        present: &Present<'_>,
        task: &Task,
        way: &Way,
        (condition, target): (&Expr, Binding),
    ) -> Option<Vec<Binding>> {
        way.planned_effects()
            .all(|effect| effect.place.entry().is_some() || !effect.is_read_by(condition))
            .then_some(())?;
        self.givers(&changes_needed(present, task, condition, target)?)
    }
}
