//! Relevance for the entries of inventories: works back from those that the goal reads to the recipes that give them.
//!
//! A step that only changes entries is left out unless it can move one in a way that something gains from.

use rustc_hash::{FxHashMap, FxHashSet};

use super::roots::Root;
use crate::expr::{Direction, Iterated, Op};
use crate::ids::{Binding, FactId, NONE};
use crate::plan::task::{EntryUse, ItemSet, Parameter, Supply};
use crate::plan::transition::Simulator;
use crate::plan::work::Work;

const MAX_ACTIONS_IN_ONE: usize = 8;

/// A fact, a way to change it, and an item or else `NONE` for all.
type Want = (FactId, Direction, i64);

#[derive(Clone, Debug, Default)]
pub(super) struct Wanted {
    pub is_filled: bool,
    /// An explanation may open a step that `when` has closed, and then needs all that leads to it.
    pub ignores_gates: bool,
    all: FxHashSet<Want>,
    waiting: Vec<Want>,
    /// By operator.
    admitted: Vec<Admitted>,
    /// By operator and gift, once it is asked for: each item that it gives, with an object for which it does. Sorted.
    givers: FxHashMap<(usize, usize), Vec<(i64, i64)>>,
    work: Work,
}

#[derive(Clone, Debug, Default)]
struct Admitted {
    is_used: bool,
    is_unfiltered: bool,
    /// For its key. Sorted.
    objects: Vec<i64>,
}

/// Which of an operator's candidates are of use.
#[derive(Clone, Copy)]
pub(super) enum Admission<'a> {
    None,
    All,
    /// Those with one of these objects, which are sorted, for the parameter.
    Only(Parameter, &'a [i64]),
}

impl Admission<'_> {
    #[inline]
    pub fn allows(self, target: Binding) -> bool {
        !matches!(self, Admission::Only(Parameter::Target, objects) if objects.binary_search(&target.object).is_err())
    }
}

struct Closure<'a, 's, 'w> {
    wanted: &'a mut Wanted,
    sim: Simulator<'s, 'w>,
    supply: &'s Supply,
    roots: &'a [Root],
    minds_gates: bool,
}

impl Wanted {
    /// Gives the work that it took.
    pub fn fill<'s>(&mut self, sim: Simulator<'s, '_>, supply: &'s Supply, roots: &[Root]) -> Work {
        self.all.clear();
        self.givers.clear();
        self.admitted.resize(supply.operators.len(), Admitted::default());
        for admitted in &mut self.admitted {
            (admitted.is_used, admitted.is_unfiltered) = (false, false);
            admitted.objects.clear();
        }
        let mut closure = Closure { minds_gates: !self.ignores_gates, wanted: self, sim, supply, roots };
        roots.iter().for_each(|root| supply.goal.iter().for_each(|need| closure.add(need, root.target)));
        (0..supply.operators.len())
            .filter(|it| !supply.operators[*it].is_filtered)
            .for_each(|it| closure.admit_all(it));
        while let Some(want) = closure.wanted.waiting.pop() {
            closure.find_givers(want);
        }
        self.is_filled = true;
        std::mem::take(&mut self.work)
    }

    #[inline]
    pub fn admission(&self, sim: Simulator<'_, '_>, operator: usize) -> Admission<'_> {
        let Some(supply) = &sim.task.supply else { return Admission::All };
        match (self.admitted.get(operator).filter(|_| self.is_filled), supply.operators[operator].key) {
            (Some(Admitted { is_used: false, .. }), _) => Admission::None,
            (Some(Admitted { is_unfiltered: false, objects, .. }), Some(key)) => Admission::Only(key, objects),
            _ => Admission::All,
        }
    }

    /// About how many actions the operator stands for: a plan may need a pile for each item, and a bench for each recipe.
    #[inline]
    pub fn actions_in_one(&self, sim: Simulator<'_, '_>, operator: usize) -> u32 {
        match self.admission(sim, operator) {
            Admission::Only(_, objects) => objects.len().min(self.all.len() / 2).clamp(1, MAX_ACTIONS_IN_ONE) as u32,
            _ => 1,
        }
    }

    fn want(&mut self, want @ (fact, direction, _): Want) {
        self.work += Work::parts(1);
        if !self.all.contains(&(fact, direction, NONE)) && self.all.insert(want) {
            self.waiting.push(want);
        }
    }
}

/// Calls `visit` with each item, or once with `NONE` for all.
fn for_each_item(sim: Simulator<'_, '_>, items: &ItemSet, target: Binding, mut visit: impl FnMut(i64)) {
    let present = sim.present;
    let mut if_any = |item: i64| {
        if item != NONE {
            visit(item);
        }
    };
    match items {
        ItemSet::All => visit(NONE),
        ItemSet::One(item) => if_any(present.eval(item, target)),
        ItemSet::Each(kind, item) => (present.all_of_kind(*kind).iter())
            .for_each(|(it, _)| if_any(item.eval_with(Iterated::It, it.to_raw(), &present.on(target)))),
        ItemSet::Entries(fact, owner, sign) => {
            let owner = present.eval(owner, target);
            present.note_entries(*fact, owner);
            present.world.entries_of(*fact, owner).filter(|it| it.1.signum() == *sign).for_each(|it| if_any(it.0));
        }
    }
}

impl Closure<'_, '_, '_> {
    fn add(&mut self, need: &EntryUse, target: Binding) {
        self.wanted.work += Work::parts(2);
        for_each_item(self.sim, &need.items, target, |item| self.wanted.want((need.fact, need.direction, item)));
    }

    /// All that a parameter of the operator could be.
    fn objects(&self, operator: usize, parameter: Parameter) -> Vec<i64> {
        let (present, def) = (self.sim.present, &self.sim.task.operators[operator]);
        let (aim, roots) = (&self.sim.way(def).aim, self.roots.iter().map(|root| root.target));
        let mut objects = Vec::new();
        match parameter {
            Parameter::Target if def.follows_goal => objects.extend(roots.map(|target| target.object)),
            Parameter::Target => present.for_each_target(aim, |target, _| objects.push(target.object)),
            Parameter::Further(index) => match def.ties.iter().find(|(own, _)| *own == usize::from(index)) {
                Some((_, of_goal)) => objects.extend(roots.map(|target| present.world.further(target)[*of_goal])),
                None => objects
                    .extend(present.objects_of(aim.further[usize::from(index)].kind).iter().map(|it| it.0.to_raw())),
            },
        }
        objects
    }

    fn is_open(&mut self, operator: usize, parameter: Option<Parameter>, object: i64) -> bool {
        let gates = self.supply.operators[operator].gates.iter().filter(|_| self.minds_gates);
        gates.filter(|(of, _)| Some(*of) == parameter).all(|(_, gate)| {
            self.wanted.work += Work::parts(1);
            gate.holds(&self.sim.present.on(Binding::to(object)))
        })
    }

    fn add_for_all(&mut self, operator: usize, need: &EntryUse) {
        for object in need.parameter.map_or(vec![NONE], |parameter| self.objects(operator, parameter)) {
            if self.is_open(operator, need.parameter, object) {
                self.add(need, Binding::to(object));
            }
        }
    }

    /// Adds the needs that do not go by its key.
    fn begin_using(&mut self, operator: usize) {
        let def = &self.supply.operators[operator];
        if !std::mem::replace(&mut self.wanted.admitted[operator].is_used, true) {
            let others = def.needs.iter().filter(|need| def.key.is_none() || need.parameter != def.key);
            others.for_each(|need| self.add_for_all(operator, need));
        }
    }

    fn admit_all(&mut self, operator: usize) {
        let def = &self.supply.operators[operator];
        if !std::mem::replace(&mut self.wanted.admitted[operator].is_unfiltered, true) {
            self.begin_using(operator);
            let by_key = def.needs.iter().filter(|need| def.key.is_some() && need.parameter == def.key);
            by_key.for_each(|need| self.add_for_all(operator, need));
        }
    }

    fn admit(&mut self, operator: usize, object: i64) {
        let def = &self.supply.operators[operator];
        if !self.is_open(operator, def.key, object) {
            return;
        }
        let admitted = &mut self.wanted.admitted[operator];
        if def.key.is_none() {
            self.admit_all(operator);
        } else if let (false, Err(at)) = (admitted.is_unfiltered, admitted.objects.binary_search(&object)) {
            admitted.objects.insert(at, object);
            self.begin_using(operator);
            def.needs.iter().filter(|it| it.parameter == def.key).for_each(|need| self.add(need, Binding::to(object)));
        }
    }

    fn find_givers(&mut self, (fact, direction, item): Want) {
        let supply = self.supply;
        self.wanted.work += Work::parts(1 + supply.operators.len() / 4);
        for (operator, def) in supply.operators.iter().enumerate() {
            for (index, gift) in
                def.gives.iter().enumerate().filter(|(_, it)| (it.fact, it.direction) == (fact, direction))
            {
                gift.source.into_iter().for_each(|(fact, direction)| self.wanted.want((fact, direction, item)));
                if self.wanted.admitted[operator].is_unfiltered {
                    continue;
                }
                match (&gift.items, gift.parameter) {
                    (ItemSet::All, _) => self.admit_all(operator),
                    (ItemSet::One(given), Some(_)) if given.op == Op::Target && item != NONE => {
                        self.admit(operator, item)
                    }
                    (ItemSet::Entries(source, owner, sign), Some(_)) if owner.op == Op::Target && item != NONE => {
                        let owners = self.sim.present.owners_of(*source, item).filter(|it| it.1.signum() == *sign);
                        owners.for_each(|(owner, _)| self.admit(operator, owner));
                    }
                    (_, parameter) => {
                        for object in self.givers((operator, index), gift, item) {
                            if parameter.is_some() { self.admit(operator, object) } else { self.admit_all(operator) }
                        }
                    }
                }
            }
        }
    }

    /// The objects for which a gift has the item, or has any if that is `NONE`.
    fn givers(&mut self, key @ (operator, _): (usize, usize), gift: &EntryUse, item: i64) -> Vec<i64> {
        if !self.wanted.givers.contains_key(&key) {
            let mut pairs = Vec::new();
            for object in gift.parameter.map_or(vec![NONE], |parameter| self.objects(operator, parameter)) {
                self.wanted.work += Work::parts(2);
                for_each_item(self.sim, &gift.items, Binding::to(object), |item| pairs.push((item, object)));
            }
            pairs.sort_unstable();
            self.wanted.givers.insert(key, pairs);
        }
        let pairs = &self.wanted.givers[&key];
        let from_item = pairs[pairs.partition_point(|(other, _)| *other < item)..].iter();
        from_item.take_while(|(other, _)| item == NONE || *other == item).map(|(_, object)| *object).collect()
    }
}
