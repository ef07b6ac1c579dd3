//! Carries a world over to another version of its domain. Everything is matched by name.

use std::collections::BTreeSet;
use std::mem::discriminant;
use std::sync::Arc;

use super::{Cell, Mind, TypeRecord, World};
use crate::ids::{AgentId, FactId, KindId, NONE, ObjectId, Symbol, TypeId};
use crate::model::Model;
use crate::vocabulary::{Home, Type};

/// How the facts of one model are found in another, and what has been lost on the way.
pub(crate) struct Migration {
    pub old: Arc<Model>,
    pub new: Arc<Model>,
    /// By old fact: the new one, if it has the same owner and the same sort of value.
    facts: Vec<Option<FactId>>,
    pub dropped: BTreeSet<String>,
}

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
                Some(after) if after.home != before.home && after.home.kind().is_none() => {
                    "has another owner, and starts again from its default"
                }
                Some(_) => return fact,
            };
            dropped.insert(format!("the fact `{name}` {loss}"));
            None
        });
        Migration { facts: facts.collect(), dropped, old, new }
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
    fn value(&mut self, old: FactId, raw: i64) -> Option<(FactId, i64)> {
        let fact = self.fact(old)?;
        let shape = &self.new.words.fact(fact).shape;
        let Type::Enum(values) = &shape.ty else { return Some((fact, raw.clamp(shape.min, shape.max))) };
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

    /// `into` holds the defaults of the new facts, and `old` the values of `facts`, each by slot.
    fn carry(&mut self, facts: &[FactId], old: &[i64], mut into: Vec<i64>) -> Vec<i64> {
        for (fact, raw) in facts.iter().zip(old) {
            self.value(*fact, *raw).into_iter().for_each(|(fact, raw)| into[self.new.words.fact(fact).slot] = raw);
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
        let holds =
            self.minds.iter().flat_map(|(key, mind)| mind.holds.keys().map(move |object| (AgentId(key), object)));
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
        self.drifted = vec![0; new.words.facts.len()];
        self.stir_all();
        let defaults = |facts: &[FactId]| facts.iter().map(|fact| new.words.fact(*fact).shape.default).collect();
        let facts_of = |model: &Model, home| model.words.facts_of(home).collect::<Vec<_>>();
        self.shared =
            migration.carry(&facts_of(&old, Home::Shared), &self.shared, defaults(&facts_of(&new, Home::Shared)));

        let mut by_kind = vec![Default::default(); new.words.kinds.len()];
        for (before, objects) in old.words.kind_names.ids::<KindId>().zip(std::mem::take(&mut self.by_kind)) {
            let kind = migration.kind(before);
            for (id, _) in objects.points() {
                let object = &mut self.objects[id.0];
                let into = defaults(kind.map_or(&[], |kind| &new.words.kinds[kind.index()].facts));
                (object.kind, object.facts) =
                    (kind, migration.carry(&old.words.kinds[before.index()].facts, &object.facts, into).into());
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
        for (key, mind) in &mut self.minds {
            claimed.extend(old_claiming.iter().map(|fact| (AgentId(key), mind.facts[old.words.fact(*fact).slot])));
            mind.migrate(migration, &own_facts);
        }
        (self.model, self.nobody) = (new.clone(), Mind::new(&new, new.names.types.id(0)));
        self.writes = self.writes.saturating_add(1);
        self.forget_misfit_objects();
        self.list_holders();
        self.claim_for_facts(&claiming(&new), migration);
        claimed.into_iter().for_each(|(agent, object)| self.release(agent, object));
    }

    /// Clears each fact that points at an object which is not of the kind that it now asks for.
    fn forget_misfit_objects(&mut self) {
        let model = self.model.clone();
        for fact in model.words.fact_ids() {
            let def = model.words.fact(fact);
            let Type::Object(kind) = def.shape.ty else { continue };
            let fitting: BTreeSet<i64> =
                kind.iter().flat_map(|kind| self.objects_of(*kind)).map(|(object, _)| object.to_raw()).collect();
            let fit = |raw: &mut i64| *raw = if fitting.contains(raw) { *raw } else { NONE };
            match def.home {
                Home::Agent => self.minds.values_mut().for_each(|mind| fit(&mut mind.facts[def.slot])),
                Home::Shared => fit(&mut self.shared[def.slot]),
                Home::Object(owner) | Home::Personal(owner) => {
                    self.by_kind[owner.index()]
                        .points()
                        .iter()
                        .for_each(|(object, _)| fit(&mut self.objects[object.0].facts[def.slot]));
                    for mind in self.minds.values_mut() {
                        mind.personal.convert(|key, raw| {
                            Some((key, if key.1 != fact || fitting.contains(&raw) { raw } else { NONE }))
                        });
                    }
                }
            }
        }
    }

    fn claim_for_facts(&mut self, facts: &[FactId], migration: &mut Migration) {
        let agents: Vec<_> = self.minds.keys().map(AgentId).collect();
        for (agent, fact) in agents.into_iter().flat_map(|agent| facts.iter().map(move |fact| (agent, *fact))) {
            let slot = self.model.words.fact(fact).slot;
            if !self.claim(agent, self.minds[agent.0].facts[slot]) {
                self.minds[agent.0].facts[slot] = NONE;
                migration
                    .dropped
                    .insert(format!("`{}` is cleared where its object is full", self.model.words.short_name(fact)));
            }
        }
    }
}

impl Mind {
    fn migrate(&mut self, migration: &mut Migration, own_facts: &[FactId]) {
        let (old, new, ty) = (migration.old.clone(), migration.new.clone(), migration.agent_type(self.ty));
        if ty != self.ty {
            let (gone, first) = (old.names.types.name(self.ty.index()), new.names.types.name(ty.index()));
            migration.dropped.insert(format!("the type `{gone}` is gone; its agents are now of the type `{first}`"));
        }
        self.ty = ty;
        self.facts = migration.carry(own_facts, &self.facts, new.types[ty.index()].facts.clone()).into();
        self.event_times =
            new.words.event_names.iter().map(|event| self.event_times[old.words.event_names.find(event)?]).collect();
        self.switches.convert(|subject, is_on| Some((new.names.resolve(subject).ok()?, is_on)));
        self.cooldowns.convert(|subject, until| Some((new.names.resolve(subject).ok()?, until)));
        self.back_offs.convert(|(action, target), wait| Some(((new.names.actions.resolve(action)?, target), wait)));
        self.personal.convert(|(object, fact), raw| {
            let (fact, raw) = migration.value(fact, raw)?;
            matches!(new.words.fact(fact).home, Home::Personal(_)).then_some(((object, fact), raw))
        });
    }
}
