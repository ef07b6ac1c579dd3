//! What plans have booked of the numbers that have `reserves`, and who waits for more.
//!
//! A write may leave less than is booked. That is put right only by [`World::settle_bookings`], as the game may have
//! taken the goods for a step whose report has yet to count. Until then the older bookings come first.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Cell, World};
use crate::ids::{AgentId, FactId, NONE, ObjectId};
use crate::number::LIMIT;
use crate::save::{Checked, ensure, format, id, within};
use crate::vocabulary::Home;

/// A rise is offered to so many. The rest find it at their routine rethinks.
const MAX_OFFERS: usize = 12;

/// Amounts of some numbers. No cell has an agent.
pub(crate) type Amounts = SmallVec<[(Cell, i64); 4]>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Bookings {
    by_cell: FxHashMap<Cell, Ledger>,
    by_agent: FxHashMap<AgentId, Amounts>,
    /// Those that may now be less than is booked.
    lowered: Vec<Cell>,
    /// Those of which more has come free while agents wait, and whether some was booked.
    pub risen: Vec<(Cell, bool)>,
    /// By fact, longest first.
    waiters: FxHashMap<FactId, Vec<AgentId>>,
    waits: FxHashMap<AgentId, SmallVec<[FactId; 4]>>,
    /// The agents whose plans must be aborted for a booking that they have lost, in order.
    evicted: Vec<AgentId>,
    /// While the world pretends that a step is over: what that has taken, which is still booked.
    pub(super) pretended: Amounts,
}

#[derive(Clone, Debug, Default)]
struct Ledger {
    total: i64,
    /// Oldest first.
    agents: Vec<AgentId>,
}

impl Bookings {
    pub fn of(&self, agent: AgentId) -> &[(Cell, i64)] {
        self.by_agent.get(&agent).map_or(&[], |amounts| amounts)
    }

    fn amount(&self, agent: AgentId, cell: Cell) -> i64 {
        self.of(agent).iter().find(|(other, _)| *other == cell).map_or(0, |(_, amount)| *amount)
    }

    pub fn total(&self, cell: Cell) -> i64 {
        self.by_cell.get(&cell).map_or(0, |ledger| ledger.total)
    }

    /// Who has booked how much, oldest first.
    pub fn on(&self, cell: Cell) -> impl Iterator<Item = (AgentId, i64)> {
        let agents = self.by_cell.get(&cell).into_iter().flat_map(|ledger| &ledger.agents);
        agents.map(move |agent| (*agent, self.amount(*agent, cell)))
    }

    /// All that have bookings, in order.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells: Vec<_> = self.by_cell.keys().copied().collect();
        cells.sort_unstable();
        cells
    }

    /// A booking that changes keeps its age.
    fn set(&mut self, agent: AgentId, cell: Cell, amount: i64) {
        let (own, ledger) = (self.by_agent.entry(agent).or_default(), self.by_cell.entry(cell).or_default());
        let old = own.iter().position(|(other, _)| *other == cell).map_or(0, |at| own.remove(at).1);
        ledger.total += amount - old;
        match (old > 0, amount > 0) {
            (false, true) => ledger.agents.push(agent),
            (true, false) => ledger.agents.retain(|other| *other != agent),
            _ => {}
        }
        if amount > 0 {
            own.insert(own.partition_point(|(other, _)| *other < cell), (cell, amount));
        } else if own.is_empty() {
            self.by_agent.remove(&agent);
        }
        if ledger.agents.is_empty() {
            self.by_cell.remove(&cell);
        }
    }

    fn note_rise(&mut self, cell: Cell, was_booked: bool) {
        let rise = (cell, was_booked);
        if self.waiters.get(&cell.fact).is_some_and(|all| !all.is_empty()) && !self.risen.contains(&rise) {
            self.risen.push(rise);
        }
    }

    #[inline]
    pub fn has_evicted(&self, agent: AgentId) -> bool {
        !self.evicted.is_empty() && self.evicted.binary_search(&agent).is_ok()
    }

    /// For an agent whose plan has ended.
    pub fn forgive(&mut self, agent: AgentId) {
        self.evicted.retain(|other| *other != agent);
    }

    /// Makes the agent wait for more of just these facts. It keeps the places that it had.
    pub fn wait_for(&mut self, agent: AgentId, facts: &[FactId]) {
        let old = self.waits.remove(&agent).unwrap_or_default();
        for fact in old.iter().filter(|fact| !facts.contains(fact)) {
            self.waiters.entry(*fact).or_default().retain(|other| *other != agent);
        }
        facts.iter().filter(|it| !old.contains(it)).for_each(|fact| self.waiters.entry(*fact).or_default().push(agent));
        self.waits.extend((!facts.is_empty()).then(|| (agent, facts.into())));
    }
}

impl World {
    /// How much there is to book: all above the `min`, or above 0 if there is none.
    fn stock(&self, cell: Cell) -> i64 {
        let min = self.model.words.fact(cell.fact).shape.min;
        (self.read(cell) - if min > -LIMIT { min } else { 0 }).max(0)
    }

    pub fn has_unbooked(&self, cell: Cell) -> bool {
        self.stock(cell) > self.bookings.total(cell)
    }

    /// How much of a number the agent must leave to others.
    #[inline(never)]
    pub fn withheld(&self, agent: Option<AgentId>, cell: Cell) -> i64 {
        let total @ 1.. = self.bookings.total(cell) else { return 0 };
        let (own, stock) = (agent.map_or(0, |agent| self.bookings.amount(agent, cell)), self.stock(cell));
        let taken: i64 = self.bookings.pretended.iter().filter(|(other, _)| *other == cell).map(|it| it.1).sum();
        if total <= stock + taken {
            return total - own;
        }
        let older: i64 = self.bookings.on(cell).take_while(|(other, _)| Some(*other) != agent).map(|it| it.1).sum();
        (total - own).min(stock - (stock - older).clamp(0, own))
    }

    /// Replaces the agent's bookings. Each is cut to what is free.
    pub fn book(&mut self, agent: AgentId, wanted: &[(Cell, i64)]) {
        let old = Amounts::from_slice(self.bookings.of(agent));
        let dropped = old.iter().filter(|(cell, _)| wanted.iter().all(|(other, _)| other != cell));
        for (cell, amount) in dropped.map(|(cell, _)| (*cell, 0)).chain(wanted.iter().copied()) {
            let before = self.bookings.amount(agent, cell);
            // What it has already is for `settle_bookings` to take, which also aborts the plan.
            let amount = amount.min((self.stock(cell) - self.bookings.total(cell) + before).max(before));
            if amount != before {
                self.bookings.set(agent, cell, amount);
                self.note_change(cell.fact, self.owner_of(cell));
                if amount < before {
                    self.bookings.note_rise(cell, true);
                }
            }
        }
    }

    /// For a plan that has ended.
    pub fn drop_bookings(&mut self, agent: AgentId) {
        self.book(agent, &[]);
        self.bookings.forgive(agent);
    }

    /// The agent has taken so much, which it need no longer have booked.
    pub fn use_booking(&mut self, agent: AgentId, cell: Cell, taken: i64) {
        if let before @ 1.. = self.bookings.amount(agent, cell)
            && taken > 0
        {
            self.bookings.set(agent, cell, (before - taken).max(0));
            self.note_change(cell.fact, self.owner_of(cell));
        }
    }

    /// The object whose fact or entry it is.
    pub fn owner_of(&self, cell: Cell) -> Option<ObjectId> {
        let is_entry = self.model.words.fact(cell.fact).home == Home::Entries;
        ObjectId::from_raw(self.living(if is_entry { self.parts_of(cell.object)[0] } else { cell.object }))
    }

    /// For a write that is about to be made.
    #[inline(never)]
    pub(super) fn note_stock(&mut self, cell: Cell, new: i64) {
        let (old, is_booked) = (self.read(cell), self.bookings.total(cell) > 0);
        if new > old {
            self.bookings.note_rise(cell, is_booked);
        } else if new < old && is_booked {
            self.bookings.lowered.push(cell);
        }
    }

    /// Takes away the newest bookings of each number until the rest fit.
    pub fn settle_bookings(&mut self) {
        let mut lowered = std::mem::take(&mut self.bookings.lowered);
        if self.model.has_dwindling_reserves {
            lowered.extend(self.bookings.by_cell.keys().filter(|it| self.model.words.fact(it.fact).per_second < 0));
        }
        lowered.sort_unstable();
        for cell in lowered.drain(..) {
            while self.bookings.total(cell) > self.stock(cell)
                && let Some(&newest) = self.bookings.by_cell.get(&cell).and_then(|ledger| ledger.agents.last())
            {
                self.bookings.set(newest, cell, 0);
                self.note_change(cell.fact, self.owner_of(cell));
                self.bookings.note_rise(cell, true);
                if let Err(at) = self.bookings.evicted.binary_search(&newest) {
                    self.bookings.evicted.insert(at, newest);
                }
                self.wake(newest);
            }
        }
        self.bookings.lowered = lowered;
    }

    /// Those who could rethink for what has come free, longest waiter first.
    ///
    /// Stores rise all the time, and one that also waits for a claim is seldom helped by that alone.
    pub fn next_for_stock(&self, cell: Cell, was_booked: bool) -> SmallVec<[AgentId; MAX_OFFERS]> {
        let may_gain = |agent: &AgentId| {
            let blackboard = &self.blackboards[agent.0];
            let is_gone = |object: &ObjectId| !self.objects.contains_key(object.0);
            let waits_for_no_claim =
                || blackboard.areas.is_empty() && self.queues.waits.get(blackboard.waits_for).iter().all(is_gone);
            !blackboard.busy && (was_booked || waits_for_no_claim())
        };
        self.bookings.waiters.get(&cell.fact).into_iter().flatten().copied().filter(may_gain).take(MAX_OFFERS).collect()
    }

    /// For an agent or object that is about to be removed. Plans that used it find that it is lost.
    pub(super) fn cancel_bookings(&mut self, object: ObjectId) {
        self.drop_bookings(AgentId(object.0));
        self.bookings.wait_for(AgentId(object.0), &[]);
        let is_of_it = |world: &World, cell: &Cell| match world.model.words.fact(cell.fact).home {
            Home::Entries => world.parts_of(cell.object).contains(&object.to_raw()),
            _ => cell.object == object.to_raw(),
        };
        let kind = self.objects.get(object.0).and_then(|body| body.kind);
        let may_have_some = self
            .model
            .reserved
            .iter()
            .map(|fact| self.model.words.fact(*fact))
            .any(|def| kind.is_some() && [def.declared_home().kind(), def.per.map(|per| per.kind)].contains(&kind));
        if may_have_some {
            let cells: Vec<_> = self.bookings.by_cell.keys().filter(|cell| is_of_it(self, cell)).copied().collect();
            for cell in cells {
                self.bookings.on(cell).collect::<Vec<_>>().into_iter().for_each(|it| self.bookings.set(it.0, cell, 0));
            }
            let risen = std::mem::take(&mut self.bookings.risen);
            self.bookings.risen = risen.into_iter().filter(|(cell, _)| !is_of_it(self, cell)).collect();
        }
    }

    /// Keeps what `carry` finds in the new domain, which the world already has.
    pub(super) fn migrate_bookings(&mut self, carry: impl Fn(FactId) -> Option<FactId>) {
        let old = std::mem::take(&mut self.bookings);
        let carry = |fact| carry(fact).filter(|fact| self.model.words.fact(*fact).reserves);
        let mut new = Bookings { evicted: old.evicted.clone(), ..Bookings::default() };
        for cell in old.cells() {
            let Some(fact) = carry(cell.fact) else { continue };
            old.on(cell).for_each(|(agent, amount)| new.set(agent, Cell { fact, ..cell }, amount));
            new.lowered.push(Cell { fact, ..cell });
        }
        for (fact, waiters) in old.waiters.iter().filter_map(|(fact, all)| Some((carry(*fact)?, all))) {
            new.waiters.insert(fact, waiters.clone());
            waiters.iter().for_each(|agent| new.waits.entry(*agent).or_default().push(fact));
        }
        self.bookings = new;
    }

    pub fn save_bookings(&self) -> format::SavedBookings<'_> {
        let (model, bookings, raw) = (&*self.model, &self.bookings, |agent: AgentId| ObjectId::from(agent).to_raw());
        let booked = |cell: Cell| {
            (model.save_fact(cell.fact), cell.object, bookings.on(cell).map(|(by, amount)| (raw(by), amount)).collect())
        };
        let waiters = |fact: &FactId| {
            let all = bookings.waiters.get(fact).filter(|all| !all.is_empty())?;
            Some((model.save_fact(*fact), all.iter().copied().map(raw).collect()))
        };
        format::SavedBookings {
            booked: bookings.cells().into_iter().map(booked).collect(),
            risen: bookings
                .risen
                .iter()
                .map(|(it, was_booked)| (model.save_fact(it.fact), it.object, *was_booked))
                .collect(),
            waiters: model.reserved.iter().filter_map(waiters).collect(),
            evicted: bookings.evicted.iter().copied().map(raw).collect(),
        }
    }

    pub fn restore_bookings(&mut self, saved: &format::SavedBookings<'_>) -> Checked<()> {
        let agent = |world: &World, bits| {
            let agent = AgentId(id(bits)?.0);
            ensure(world.blackboards.contains_key(agent.0), "a booking's agent").map(|()| agent)
        };
        let cell = |world: &World, name, object| {
            let fact = world.model.restore_fact(name)?;
            let is_owned = if world.model.words.fact(fact).home.is_plain() { object == NONE } else { object > NONE };
            ensure(world.model.words.fact(fact).reserves && is_owned, "a booking")
                .map(|()| world.cell(fact, None, object))
        };
        for (name, object, amounts) in &saved.booked {
            let cell = cell(self, name, *object)?;
            for &(by, amount) in amounts {
                let amount = within(amount, 1..=2 * LIMIT - self.bookings.total(cell), "a booking")?;
                self.bookings.set(agent(self, by)?, cell, amount);
            }
            self.bookings.lowered.push(cell);
        }
        let risen = saved.risen.iter().map(|&(name, object, was_booked)| Ok((cell(self, name, object)?, was_booked)));
        self.bookings.risen = risen.collect::<Checked<_>>()?;
        for (name, waiters) in &saved.waiters {
            let fact = self.model.restore_fact(name)?;
            for waiter in waiters {
                let waiter = agent(self, *waiter)?;
                self.bookings.waits.entry(waiter).or_default().push(fact);
                self.bookings.waiters.entry(fact).or_default().push(waiter);
            }
        }
        self.bookings.evicted = saved.evicted.iter().map(|bits| agent(self, *bits)).collect::<Checked<_>>()?;
        ensure(self.bookings.evicted.is_sorted(), "a booking")
    }
}
