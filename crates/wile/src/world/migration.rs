//! Carries a world over to another version of its domain. Everything is matched by name.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Blackboard, Cell, Datum, OwnChange, OwnChanges, TypeRecord, World, place_label};
use crate::ids::{AgentId, FactId, KindId, NONE, ObjectId, Symbol, TypeId};
use crate::model::Model;
use crate::number;
use crate::vocabulary::{Home, Type};

/// How the facts of one model are found in another, and what has been lost on the way.
pub(crate) struct Migration {
    pub old: Arc<Model>,
    pub new: Arc<Model>,
    /// By old fact: the new one, if it has the same owner and the same sort of value.
    facts: Vec<Option<FactId>>,
    pub dropped: BTreeSet<String>,
    /// The values that could not stay, by new fact and cause.
    changed: BTreeMap<(FactId, ChangeCause), Vec<Changed>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ChangeCause {
    UnderMin,
    OverMax,
    OtherKind,
    NotPersonal,
}

/// Whose value it was, and what.
struct Changed {
    owner: Whose,
    was: i64,
}

/// An agent or object, or `NONE` for a shared fact; and the agent whose belief it is, or `NONE`.
type Whose = [i64; 2];

/// A report names so many owners for one fact, and counts the rest.
const MAX_NAMED: usize = 8;

impl Migration {
    pub fn new(old: Arc<Model>, new: Arc<Model>) -> Migration {
        let mut dropped = BTreeSet::new();
        let facts = old.words.facts.iter().zip(old.words.fact_names.iter()).map(|(before, name)| {
            let fact = new.words.fact_names.find(name).map(FactId::new);
            let loss = match fact.map(|fact| new.words.fact(fact)) {
                None => "is gone",
                Some(after) if discriminant(&after.shape.ty) != discriminant(&before.shape.ty) => {
                    "has another type, and starts again from its default"
                }
                Some(after) if after.per.map(|per| per.kind) != before.per.map(|per| per.kind) => {
                    "has another `per`, and starts again from its default"
                }
                Some(after)
                    if after.declared_home() != before.declared_home() && after.declared_home().kind().is_none() =>
                {
                    "has another owner, and starts again from its default"
                }
                Some(_) => return fact,
            };
            dropped.insert(format!("the fact `{name}` {loss}"));
            None
        });
        Migration { facts: facts.collect(), dropped, changed: BTreeMap::new(), old, new }
    }

    pub fn fact(&self, old: FactId) -> Option<FactId> {
        self.facts[old.index()]
    }

    pub fn kind(&self, old: KindId) -> Option<KindId> {
        self.new.words.kind_names.resolve(old)
    }

    /// An agent whose type is gone takes the first.
    pub fn agent_type(&self, old: TypeId) -> TypeId {
        self.new.names.types.resolve(old).unwrap_or(self.new.names.types.id(0))
    }

    /// The new fact and its value. An enum value that it no longer has is lost.
    fn value(&mut self, old: FactId, owner: Whose, raw: i64) -> Option<(FactId, i64)> {
        let fact = self.fact(old)?;
        let shape = &self.new.words.fact(fact).shape;
        let Type::Enum(values) = &shape.ty else {
            let kept = shape.bring_in(raw);
            if kept != raw {
                self.note(fact, if raw < kept { ChangeCause::UnderMin } else { ChangeCause::OverMax }, owner, raw);
            }
            return Some((fact, kept));
        };
        let symbol: Symbol = self.old.words.symbols.id(raw as usize);
        let kept = values.iter().find(|value| **value == symbol).map(|value| (fact, value.index() as i64));
        if kept.is_none() {
            let (fact, value) =
                (self.old.words.fact_names.name(old.index()), self.old.words.symbols.name(symbol.index()));
            self.dropped
                .insert(format!("`{value}` is no longer a value of `{fact}`, which starts again from its default"));
        }
        kept
    }

    fn note(&mut self, fact: FactId, cause: ChangeCause, owner: Whose, was: i64) {
        self.changed.entry((fact, cause)).or_default().push(Changed { owner, was });
    }

    /// Puts the changed values into words, once the world is the new domain's.
    fn report_changes(&mut self, world: &World) {
        for ((fact, cause), changed) in std::mem::take(&mut self.changed) {
            let (name, shape) = (self.new.words.fact_names.name(fact.index()), &self.new.words.fact(fact).shape);
            let what = match cause {
                ChangeCause::UnderMin => format!("rises to its new `min` of {}", number::to_f64(shape.min)),
                ChangeCause::OverMax => format!("falls to its new `max` of {}", number::to_f64(shape.max)),
                ChangeCause::OtherKind => "is cleared, as it now asks for another kind".into(),
                ChangeCause::NotPersonal => "is no longer personal, so agents lose their own values".into(),
            };
            let each = changed.iter().take(MAX_NAMED).map(|&Changed { owner: [owner, believer], was }| {
                let label =
                    |word: &str, object| world.label(object).map(|it| format!(" {word} {it}")).unwrap_or_default();
                let was = match world.datum(was, &shape.ty) {
                    Datum::None => "none".into(),
                    Datum::Bool(flag) => flag.to_string(),
                    Datum::Number(number) => number.to_string(),
                    Datum::Name(name) => name,
                    Datum::Place(at) => place_label(at),
                };
                format!("{was}{}{}", label("for", owner), label("in the eyes of", believer))
            });
            let others = changed.len().checked_sub(MAX_NAMED + 1).map(|more| format!("and so for {} more", more + 1));
            self.dropped
                .insert(format!("`{name}` {what}: it was {}", each.chain(others).collect::<Vec<_>>().join(", ")));
        }
    }

    /// What a running step has changed, in the new domain's terms.
    pub fn own_changes(&self, own: &mut OwnChanges) {
        let carried = |change: &OwnChange| {
            let (old, fact) = (self.old.words.fact(change.cell.fact), self.fact(change.cell.fact)?);
            let new = self.new.words.fact(fact);
            let value = |raw: i64| match &new.shape.ty {
                Type::Enum(values) => {
                    let symbol: Symbol = self.old.words.symbols.id(raw as usize);
                    values.iter().find(|value| **value == symbol).map(|value| value.index() as i64)
                }
                _ => Some(raw),
            };
            let after = if let Some(after) = change.after { Some(value(after)?) } else { None };
            let cell = Cell { fact, ..change.cell };
            (old.home == new.home).then_some(OwnChange { cell, before: value(change.before)?, after })
        };
        own.0 = own.0.iter().filter_map(carried).collect();
    }

    /// `into` holds the defaults of the new facts, and `old` the values of `facts`, each by slot.
    fn carry(&mut self, owner: i64, facts: &[FactId], old: &[i64], mut into: Vec<i64>) -> Vec<i64> {
        for (fact, raw) in facts.iter().zip(old) {
            self.value(*fact, [owner, NONE], *raw)
                .into_iter()
                .for_each(|(fact, raw)| into[self.new.words.fact(fact).slot] = raw);
        }
        into
    }

    /// A number that the game has written in this frame.
    pub fn cell(&self, old: Cell) -> Option<Cell> {
        let fact = self.fact(old.fact).filter(|fact| self.new.words.fact(*fact).shape.ty == Type::Number)?;
        (self.new.words.fact(fact).home == self.old.words.fact(old.fact).home).then_some(Cell { fact, ..old })
    }
}

impl World {
    /// The latest claims on each object whose capacity will be too small for them all.
    pub fn excess_claims(&self, migration: &Migration) -> Vec<(AgentId, ObjectId)> {
        let capacity = |object: ObjectId| {
            migration.new.words.kinds[migration.kind(self.objects.get(object.0)?.kind?)?.index()].capacity
        };
        let place = |agent: AgentId, object: ObjectId| self.place_of(agent, object);
        let holds = self.blackboards.iter().flat_map(|(key, blackboard)| {
            blackboard.holds.iter().filter(|(_, hold)| !hold.shares).map(move |(object, _)| (AgentId(key), object))
        });
        let mut holds: Vec<_> = holds.filter(|(_, object)| capacity(*object).is_some()).collect();
        holds.sort_by_key(|(agent, object)| (*object, place(*agent, *object)));
        let by_object = holds.chunk_by(|a, b| a.1 == b.1);
        by_object
            .flat_map(|holders| holders.iter().skip(capacity(holders[0].1).unwrap_or(0) as usize).copied())
            .collect()
    }

    /// No object may be held by more agents than its new capacity allows.
    pub fn migrate(&mut self, migration: &mut Migration) {
        let (old, new) = (migration.old.clone(), migration.new.clone());
        self.settle_drift();
        let entries = self.all_entries();
        let area_waits = self.take_area_waits();
        self.pools = Default::default();
        self.drifted = vec![0; new.words.facts.len()];
        self.wake_all();
        let defaults = |facts: &[FactId]| facts.iter().map(|fact| new.words.fact(*fact).shape.default).collect();
        let facts_of = |model: &Model, home| model.words.facts_of(home).collect::<Vec<_>>();
        self.shared =
            migration.carry(NONE, &facts_of(&old, Home::Shared), &self.shared, defaults(&facts_of(&new, Home::Shared)));

        let mut by_kind = vec![Default::default(); new.words.kinds.len()];
        for (before, objects) in old.words.kind_names.ids::<KindId>().zip(std::mem::take(&mut self.by_kind)) {
            let kind = migration.kind(before);
            for (id, _) in objects.points() {
                let object = &mut self.objects[id.0];
                let into = defaults(kind.map_or(&[], |kind| &new.words.kinds[kind.index()].facts));
                (object.kind, object.facts) = (
                    kind,
                    migration.carry(id.to_raw(), &old.words.kinds[before.index()].facts, &object.facts, into).into(),
                );
            }
            match kind {
                Some(kind) => by_kind[kind.index()] = objects,
                None if objects.points().is_empty() => {}
                None => {
                    _ = migration.dropped.insert(format!(
                        "the kind `{}` is gone; its objects stay, with no kind",
                        old.words.kind_names.name(before.index())
                    ))
                }
            }
        }
        self.by_kind = by_kind;

        let mut types = vec![TypeRecord::default(); new.types.len()];
        for (ty, mut record) in old.names.types.ids::<TypeId>().zip(std::mem::take(&mut self.types)) {
            record.switches.convert(|subject, is_on| Some((new.names.resolve(subject).ok()?, is_on)));
            record.tallies.convert(|subject, tally| {
                let lost = || format!("`{}` is gone, with its success rates", old.names.path_of(subject));
                Some((new.names.resolve(subject).map_err(|_| migration.dropped.insert(lost())).ok()?, tally))
            });
            new.names.types.resolve(ty).into_iter().for_each(|ty| types[ty.index()] = std::mem::take(&mut record));
        }
        self.types = types;

        let own_facts = facts_of(&old, Home::Agent);
        let claiming = |model: &Model| {
            facts_of(model, Home::Agent).into_iter().filter(|fact| model.words.fact(*fact).claims).collect::<Vec<_>>()
        };
        let (old_claiming, mut claimed) = (claiming(&old), Vec::new());
        for (key, blackboard) in &mut self.blackboards {
            claimed
                .extend(old_claiming.iter().map(|fact| (AgentId(key), blackboard.facts[old.words.fact(*fact).slot])));
            blackboard.personal.retain(|(object, _), _| self.objects.contains_key(object.0));
            blackboard.migrate(ObjectId(key).to_raw(), migration, &own_facts);
        }
        let nobody = Blackboard { draws: self.nobody.draws, ..Blackboard::new(&new, new.names.types.id(0)) };
        (self.model, self.nobody) = (new.clone(), nobody);
        self.writes = self.writes.saturating_add(1);
        self.clear_entries();
        for (fact, owner, item, value) in entries {
            if let Some((fact, value)) = migration.value(fact, [owner, NONE], value)
                && let key @ 1.. = self.key(fact, owner, item)
            {
                self.store_entry(fact, key, value);
            }
        }
        self.migrate_bookings(|fact| migration.fact(fact));
        self.forget_misfit_objects(migration);
        migration.report_changes(self);
        self.list_holders();
        self.claim_for_facts(&claiming(&new), migration);
        claimed.into_iter().for_each(|(agent, object)| self.release(agent, object));
        self.rebuild_pools();
        self.reset_board();
        for (agent, kind, wait) in area_waits {
            migration.kind(kind).into_iter().for_each(|kind| self.put_area_wait(agent, kind, wait));
        }
    }

    /// Clears each fact that points at an object which is not of the kind that it now asks for.
    fn forget_misfit_objects(&mut self, migration: &mut Migration) {
        let model = self.model.clone();
        let living: FxHashSet<i64> = self.objects.keys().map(|key| ObjectId(key).to_raw()).collect();
        for fact in model.words.fact_ids() {
            let def = model.words.fact(fact);
            let Type::Object(kind) = def.shape.ty else { continue };
            let fitting: BTreeSet<i64> =
                kind.iter().flat_map(|kind| self.objects_of(*kind)).map(|(object, _)| object.to_raw()).collect();
            let mut fit = |owner: Whose, raw: &mut i64| {
                if !fitting.contains(raw)
                    && let was = std::mem::replace(raw, NONE)
                    && living.contains(&was)
                {
                    migration.note(fact, ChangeCause::OtherKind, owner, was);
                }
            };
            match def.home {
                Home::Agent => self
                    .blackboards
                    .iter_mut()
                    .for_each(|(key, blackboard)| fit([ObjectId(key).to_raw(), NONE], &mut blackboard.facts[def.slot])),
                Home::Shared => fit([NONE; 2], &mut self.shared[def.slot]),
                Home::Entries => {}
                Home::Object(owner) | Home::Personal(owner) => {
                    for (object, _) in self.by_kind[owner.index()].points() {
                        fit([object.to_raw(), NONE], &mut self.objects[object.0].facts[def.slot]);
                    }
                    for (key, blackboard) in &mut self.blackboards {
                        blackboard.personal.retain(|(object, other), raw| {
                            if other == fact {
                                fit([object.to_raw(), ObjectId(key).to_raw()], raw);
                            }
                            true
                        });
                    }
                }
            }
        }
    }

    fn claim_for_facts(&mut self, facts: &[FactId], migration: &mut Migration) {
        let agents: Vec<_> = self.blackboards.keys().map(AgentId).collect();
        for (agent, fact) in agents.into_iter().flat_map(|agent| facts.iter().map(move |fact| (agent, *fact))) {
            let slot = self.model.words.fact(fact).slot;
            if !self.claim(agent, self.blackboards[agent.0].facts[slot]) {
                self.blackboards[agent.0].facts[slot] = NONE;
                migration
                    .dropped
                    .insert(format!("`{}` is cleared where its object is full", self.model.words.short_name(fact)));
            }
        }
    }
}

impl Blackboard {
    fn migrate(&mut self, me: i64, migration: &mut Migration, own_facts: &[FactId]) {
        let (old, new, ty) = (migration.old.clone(), migration.new.clone(), migration.agent_type(self.ty));
        if ty != self.ty {
            let (gone, first) = (old.names.types.name(self.ty.index()), new.names.types.name(ty.index()));
            migration.dropped.insert(format!("the type `{gone}` is gone; its agents are now of the type `{first}`"));
        }
        self.ty = ty;
        self.facts = migration.carry(me, own_facts, &self.facts, new.types[ty.index()].facts.clone()).into();
        self.event_times =
            new.words.event_names.iter().map(|event| self.event_times[old.words.event_names.find(event)?]).collect();
        self.switches.convert(|subject, is_on| Some((new.names.resolve(subject).ok()?, is_on)));
        self.cooldowns.convert(|subject, until| Some((new.names.resolve(subject).ok()?, until)));
        self.back_offs.convert(|(action, target), wait| Some(((new.names.actions.resolve(action)?, target), wait)));
        self.personal.convert(|(object, fact), raw| {
            let (fact, raw) = migration.value(fact, [object.to_raw(), me], raw)?;
            let is_personal = matches!(new.words.fact(fact).home, Home::Personal(_));
            if !is_personal {
                migration.note(fact, ChangeCause::NotPersonal, [object.to_raw(), me], raw);
            }
            is_personal.then_some(((object, fact), raw))
        });
    }
}
