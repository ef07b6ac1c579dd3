//! Writes the world as a save's. Worlds that would act alike give the same bytes.

mod restoring;
mod transplanting;

use super::area_waits::AreaWait;
use super::{Blackboard, World};
use crate::Target;
use crate::ids::{AgentId, FactId, KindId, NONE, ObjectId, TypeId};
use crate::save::{UserData, format};
use crate::vocabulary::Home;

impl World {
    /// All agents, in the order of their turns.
    pub fn in_turn(&self) -> impl Iterator<Item = AgentId> {
        self.alarms.iter().map(|alarm| alarm.agent)
    }

    /// `named` are the objects that plans name.
    pub fn save(&self, named: impl Iterator<Item = i64>, user_data: UserData) -> format::SavedWorld<'_> {
        let (model, words) = (&*self.model, &self.model.words);
        let mut gone: Vec<_> = named.filter_map(|raw| self.gone.get(&ObjectId::from_raw(raw)?)).collect();
        gone.sort_unstable_by_key(|target| target.id);
        gone.dedup();
        let agent_facts: Vec<_> = words.facts_of(Home::Agent).collect();
        let shared = |fact| (model.save_fact(fact), self.saved_value(fact, &self.nobody, NONE));
        format::SavedWorld {
            now: self.now,
            slots: self.slots.count,
            free: self.slots.free.iter().map(|id| id.to_raw()).collect(),
            shared: words.facts_of(Home::Shared).map(shared).collect(),
            agent_facts: agent_facts.iter().map(|fact| model.save_fact(*fact)).collect(),
            kinds: words.kind_names.ids().map(Some).chain([None]).map(|kind| self.save_kind(kind, user_data)).collect(),
            blackboards: self.in_turn().map(|agent| self.save_blackboard(agent, &agent_facts)).collect(),
            types: model.names.types.ids().map(|ty| self.save_type(ty)).collect(),
            gone: gone.into_iter().map(|target| user_data.save(*target)).collect(),
            freed: self.freed.iter().map(|id| id.to_raw()).collect(),
            waits_begun: self.queues.waits_begun,
        }
    }

    pub fn save_area_waits(&self) -> Vec<format::SavedAreaWait<'_>> {
        let save = |(agent, kind, AreaWait { pool, at, radius, place, offer })| {
            let (agent, kind) = (ObjectId::from(agent).to_raw(), self.model.words.kind_names.name_of::<KindId>(kind));
            format::SavedAreaWait { agent, kind, pool, at, radius, place, offer }
        };
        self.area_waits().map(save).collect()
    }

    pub fn save_goods(&self) -> format::SavedGoods<'_> {
        let entries = self.all_entries().into_iter();
        let draws = self.in_turn().map(|agent| (ObjectId::from(agent).to_raw(), self.blackboards[agent.0].draws));
        format::SavedGoods {
            entries: entries
                .map(|(fact, owner, item, value)| (self.model.save_fact(fact), owner, item, value))
                .collect(),
            bookings: self.save_bookings(),
            seed: Some(self.seed),
            draws: draws.chain([(NONE, self.nobody.draws)]).filter(|(_, count)| *count > 0).collect(),
        }
    }

    fn saved_value(&self, fact: FactId, blackboard: &Blackboard, object: i64) -> format::SavedValue {
        self.model.words.fact(fact).shape.save(self.value(fact, blackboard, object))
    }

    fn save_kind(&self, kind: Option<KindId>, user_data: UserData) -> format::SavedKind<'_> {
        let words = &self.model.words;
        let facts = kind.map_or(&[][..], |kind| &words.kinds[kind.index()].facts);
        let save = |id: ObjectId| {
            let (object, raw) = (&self.objects[id.0], |agent: AgentId| ObjectId::from(agent).to_raw());
            let waiters = self.queues.waiters.get(object.queue.waiters).iter();
            format::SavedObject {
                body: user_data.save(Target { id, user_data: object.user_data, at: object.at }),
                name: object.name.as_deref(),
                values: facts.iter().map(|fact| self.saved_value(*fact, &self.nobody, id.to_raw())).collect(),
                holders: self.queues.holders.get(object.queue.holders).iter().copied().map(raw).collect(),
                waiters: waiters.map(|(agent, place)| (raw(*agent), *place)).collect(),
            }
        };
        let kindless = self.objects.iter().filter(|(_, object)| object.kind.is_none());
        format::SavedKind {
            name: kind.map(|kind| words.kind_names.name_of(kind)),
            facts: facts.iter().map(|fact| self.model.save_fact(*fact)).collect(),
            objects: match kind {
                Some(kind) => self.objects_of(kind).iter().map(|(id, _)| save(*id)).collect(),
                None => kindless.map(|(key, _)| save(ObjectId(key))).collect(),
            },
        }
    }

    fn save_type(&self, ty: TypeId) -> format::SavedType<'_> {
        let (model, record) = (&*self.model, &self.types[ty.index()]);
        let tallies = record.tallies.iter();
        format::SavedType {
            name: model.names.types.name_of(ty),
            tallies: tallies.map(|(subject, it)| (model.save_subject(subject), it.completed, it.failed)).collect(),
            switches: record.switches.iter().map(|(subject, is_on)| (model.save_subject(subject), *is_on)).collect(),
        }
    }

    fn save_blackboard(&self, agent: AgentId, facts: &[FactId]) -> format::SavedBlackboard<'_> {
        let (model, blackboard) = (&*self.model, &self.blackboards[agent.0]);
        // When an agent forgets what is gone depends on when it last thought.
        let is_here = |object: i64| self.living(object) == object;
        let personal = blackboard.personal.keys().map(|(object, fact)| (object.to_raw(), fact));
        let events = model.words.event_names.iter().zip(&blackboard.event_times);
        let back_offs = blackboard.back_offs.iter().filter(|((_, target), _)| is_here(*target));
        let holds = blackboard.holds.iter().map(|(object, hold)| (object.to_raw(), hold.reasons, hold.by_game));
        format::SavedBlackboard {
            id: ObjectId::from(agent).to_raw(),
            agent_type: model.names.types.name_of(blackboard.ty),
            values: facts.iter().map(|fact| self.saved_value(*fact, blackboard, NONE)).collect(),
            personal: personal
                .filter(|(object, _)| is_here(*object))
                .map(|(object, fact)| (object, model.save_fact(fact), self.saved_value(fact, blackboard, object)))
                .collect(),
            event_times: events.filter_map(|(event, time)| Some((event, (*time)?))).collect(),
            switches: blackboard
                .switches
                .iter()
                .map(|(subject, is_on)| (model.save_subject(subject), *is_on))
                .collect(),
            cooldowns: blackboard
                .cooldowns
                .iter()
                .map(|(subject, until)| (model.save_subject(subject), *until))
                .collect(),
            back_offs: back_offs
                .map(|((action, target), it)| (model.names.actions.name_of(action), target, it.until, it.doublings))
                .collect(),
            holds: holds.filter(|(object, ..)| is_here(*object)).collect(),
            is_busy: blackboard.busy,
        }
    }
}
