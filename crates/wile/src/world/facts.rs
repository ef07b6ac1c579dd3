//! Reading and writing facts.

use super::changes::topic_of_fact;
use super::{Blackboard, World, Writes};
use crate::ids::{AgentId, FactId, NONE, ObjectId, is_place};
use crate::model::Model;
use crate::number;
use crate::vocabulary::{Home, Shape, Type};

/// One stored value: a fact, and whose it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub fact: FactId,
    /// For a personal fact, `None` means every agent.
    pub agent: Option<AgentId>,
    pub object: i64,
}

impl Cell {
    /// Whether writing it replaces each agent's own value of a personal fact.
    pub fn is_every_agents_view(self, model: &Model) -> bool {
        self.agent.is_none() && matches!(model.words.fact(self.fact).home, Home::Personal(_))
    }

    pub fn for_every_agent(self) -> Cell {
        Cell { agent: None, ..self }
    }
}

impl World {
    /// The value of `fact` that `agent` means, with `object` as its owner if it is a kind's fact.
    pub fn cell(&self, fact: FactId, agent: Option<AgentId>, object: i64) -> Cell {
        match self.model.words.fact(fact).home {
            Home::Agent => Cell { fact, agent, object: NONE },
            Home::Shared => Cell { fact, agent: None, object: NONE },
            Home::Object(_) | Home::Entries => Cell { fact, agent: None, object },
            Home::Personal(_) => Cell { fact, agent, object },
        }
    }

    pub fn read(&self, cell: Cell) -> i64 {
        self.value(cell.fact, self.blackboard(cell.agent), cell.object)
    }

    /// An object that is gone, or has no such fact, gives the default.
    #[inline(always)]
    pub fn value(&self, fact: FactId, blackboard: &Blackboard, object: i64) -> i64 {
        let def = self.model.words.fact(fact);
        let raw = match def.home {
            Home::Agent => blackboard.facts[def.slot],
            Home::Shared => self.shared[def.slot],
            Home::Entries => return self.entries.get(fact, object),
            Home::Object(kind) | Home::Personal(kind) => match self.object(object) {
                Some(owner) if owner.kind == Some(kind) => {
                    let own_view = ObjectId::from_raw(object).and_then(|id| blackboard.personal.get((id, fact)));
                    own_view.copied().unwrap_or(owner.facts[def.slot])
                }
                _ => return def.shape.default,
            },
        };
        match def.shape.ty {
            Type::Object(_) => self.living(raw),
            _ if def.per_second == 0 => raw,
            _ => def.shape.bring_in(raw + self.drifted[fact.index()]),
        }
    }

    pub fn living(&self, object: i64) -> i64 {
        if self.object(object).is_some() || is_place(object) { object } else { NONE }
    }

    /// For a fact that has `per`, `object` is a key.
    pub fn has_fact(&self, object: i64, fact: FactId) -> bool {
        match self.model.words.fact(fact).home {
            Home::Entries => self.is_key(fact, object),
            home => self.object(object).is_some_and(|object| object.kind == home.kind()),
        }
    }

    /// The nearest thing to `raw` that a fact of this shape can hold.
    pub fn fit(&self, shape: &Shape, raw: i64) -> i64 {
        match &shape.ty {
            Type::Bool | Type::Number => shape.bring_in(raw),
            Type::Enum(values) if values.iter().any(|symbol| symbol.index() as i64 == raw) => raw,
            Type::Object(kind) if self.object(raw).is_some_and(|object| object.kind == *kind) => raw,
            Type::Place if is_place(raw) => raw,
            Type::Enum(_) | Type::Object(_) | Type::Place => shape.default,
        }
    }

    /// Writes nothing if the owner is gone. A claiming fact becomes `none` if its object is full.
    pub fn write(&mut self, cell: Cell, raw: i64) {
        self.writes = self.writes.saturating_add(1);
        let def = self.model.words.fact(cell.fact);
        let (mut raw, home, slot, claims) = (self.fit(&def.shape, raw), def.home, def.slot, def.claims);
        if def.reserves {
            self.note_stock(cell, raw);
        }
        if home == Home::Entries {
            return self.write_entry(cell, raw);
        }
        let agent = cell.agent.filter(|agent| self.blackboards.contains_key(agent.0));
        let object = ObjectId::from_raw(cell.object).filter(|_| self.has_fact(cell.object, cell.fact));
        match agent {
            _ if self.read(cell) == raw && !cell.is_every_agents_view(&self.model) => {}
            Some(agent) => self.wake(agent),
            None => self.note_change(cell.fact, object),
        }
        raw -= self.drifted[cell.fact.index()];
        match (home, agent, object) {
            (Home::Shared, ..) => self.shared[slot] = raw,
            (Home::Agent, Some(agent), _) => {
                if claims {
                    raw = if self.claim(agent, raw) { raw } else { NONE };
                    self.release(agent, self.blackboards[agent.0].facts[slot]);
                }
                self.blackboards[agent.0].facts[slot] = raw;
            }
            (Home::Object(_), _, Some(object)) => {
                self.objects[object.0].facts[slot] = raw;
                self.note_object_write(cell);
            }
            (Home::Personal(_), Some(agent), Some(object)) => {
                self.blackboards[agent.0].personal.insert((object, cell.fact), raw)
            }
            (Home::Personal(_), None, Some(object)) if cell.agent.is_none() => {
                self.objects[object.0].facts[slot] = raw;
                self.blackboards
                    .values_mut()
                    .for_each(|blackboard| _ = blackboard.personal.remove((object, cell.fact)));
            }
            _ => {}
        }
    }

    /// Tells all who have read a shared fact, or an object's.
    #[inline]
    pub(super) fn note_change(&mut self, fact: FactId, owner: Option<ObjectId>) {
        self.changes.note(topic_of_fact(fact));
        if let Some(object) = owner {
            self.note_job_target(object);
            self.wake_watchers(self.objects[object.0].queue.watchers);
            self.blackboards.get_mut(object.0).into_iter().for_each(|own| own.look_again(&mut self.alarms));
        }
    }

    fn note_object_write(&mut self, cell: Cell) {
        if let Some(object) = ObjectId::from_raw(cell.object).filter(|_| self.model.pools.is_read[cell.fact.index()]) {
            self.refresh_pools(object);
        }
    }

    /// Makes the writes for a question to the planner, and gives what [`take_back`](Self::take_back) needs.
    ///
    /// Nobody is woken, and nothing is claimed.
    pub fn pretend(&mut self, writes: &Writes) -> Vec<(Cell, Option<i64>)> {
        let reserved = writes.iter().filter(|write| self.model.words.fact(write.cell.fact).reserves);
        self.bookings.pretended = reserved.map(|it| (it.cell, (self.read(it.cell) - it.value).max(0))).collect();
        let stored = writes.iter().map(|write| (write.cell, write.value - self.drifted[write.cell.fact.index()]));
        let stored: Vec<_> = stored.collect();
        stored.into_iter().map(|(cell, raw)| (cell, self.exchange(cell, Some(raw)))).collect()
    }

    pub fn take_back(&mut self, pretended: Vec<(Cell, Option<i64>)>) {
        self.bookings.pretended.clear();
        pretended.into_iter().rev().for_each(|(cell, raw)| _ = self.exchange(cell, raw));
    }

    /// `None` is a personal fact of which the agent has no value of its own.
    fn exchange(&mut self, cell: Cell, raw: Option<i64>) -> Option<i64> {
        let (def, object) = (self.model.words.fact(cell.fact), ObjectId::from_raw(cell.object));
        let stored = match def.home {
            Home::Entries => {
                let old = self.read(cell);
                self.store_entry(cell.fact, cell.object, raw?);
                return Some(old);
            }
            Home::Shared => &mut self.shared[def.slot],
            Home::Agent => &mut self.blackboards[cell.agent?.0].facts[def.slot],
            Home::Object(_) => &mut self.objects[object?.0].facts[def.slot],
            Home::Personal(_) => {
                let (beliefs, key) = (&mut self.blackboards[cell.agent?.0].personal, (object?, cell.fact));
                let old = beliefs.remove(key);
                raw.into_iter().for_each(|raw| beliefs.insert(key, raw));
                return old;
            }
        };
        let old = std::mem::replace(stored, raw?);
        self.note_object_write(cell);
        Some(old)
    }

    /// Moves every motive by what it gains between two times.
    pub fn drift(&mut self, from: i64, to: i64) {
        let mut must_settle = !self.takes_shortcuts;
        for fact in &self.model.motives {
            let drifted = &mut self.drifted[fact.index()];
            *drifted += number::accrued(self.model.words.fact(*fact).per_second, from, to);
            must_settle |= drifted.abs() > number::LIMIT;
        }
        if must_settle {
            self.settle_drift();
        }
        self.refresh_due_pools();
    }

    /// Adds all drift so far to the stored values.
    pub(super) fn settle_drift(&mut self) {
        for fact in &self.model.motives {
            let (def, gain) = (self.model.words.fact(*fact), std::mem::take(&mut self.drifted[fact.index()]));
            let shifted = |value: i64| def.shape.bring_in(value + gain);
            let shift = |value: &mut i64| *value = shifted(*value);
            match def.home {
                Home::Agent => {
                    self.blackboards.values_mut().for_each(|blackboard| shift(&mut blackboard.facts[def.slot]))
                }
                Home::Shared => shift(&mut self.shared[def.slot]),
                Home::Entries => {}
                Home::Object(kind) | Home::Personal(kind) => {
                    self.by_kind[kind.index()]
                        .points()
                        .iter()
                        .for_each(|(object, _)| shift(&mut self.objects[object.0].facts[def.slot]));
                    for blackboard in self.blackboards.values_mut() {
                        blackboard
                            .personal
                            .convert(|key, value| Some((key, if key.1 == *fact { shifted(value) } else { value })));
                    }
                }
            }
        }
    }
}
