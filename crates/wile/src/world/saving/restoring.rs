//! Builds a world from a save's, and refuses one that breaks what the runtime relies on.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::ids::{AgentId, FactId, KindId, ObjectId, TypeId};
use crate::model::Model;
use crate::number::LIMIT;
use crate::save::{Checked, Flaw, amount, count, ensure, format, id, point, within};
use crate::vocabulary::Home;
use crate::world::area_waits::AreaWait;
use crate::world::restraints::{BackOff, MAX_DOUBLINGS};
use crate::world::{Deferral, Tally, World};

/// A slot is spent after a billion uses.
const MAX_SPENT_SLOTS: usize = 1024;

impl World {
    pub fn restore(model: Arc<Model>, saved: &format::SavedWorld<'_>, reserved: &[format::SavedId]) -> Checked<World> {
        let mut world = World::new(model.clone());
        world.now = within(saved.now, 0..=LIMIT, "the time")?;
        world.restore_slots(saved, reserved)?;
        for &(name, value) in &saved.shared {
            let def = model.words.fact(model.restore_fact(name)?);
            ensure(def.home == Home::Shared, "a shared fact")?;
            world.shared[def.slot] = def.shape.restore(value)?;
        }
        saved.kinds.iter().try_for_each(|kind| world.restore_kind(kind))?;
        let agent_facts = restore_facts(&model, &saved.agent_facts, |home| home == Home::Agent)?;
        saved.blackboards.iter().try_for_each(|blackboard| world.restore_blackboard(blackboard, &agent_facts))?;
        saved.types.iter().try_for_each(|ty| world.restore_type(ty))?;
        world.restore_queues(saved)?;
        for target in &saved.gone {
            world.gone.insert(id(target.id)?, target.restore()?);
        }
        world.freed = saved.freed.iter().map(|object| id(*object)).collect::<Checked<_>>()?;
        world.rebuild_pools();
        Ok(world)
    }

    pub fn restore_area_waits(&mut self, saved: &[format::SavedAreaWait<'_>]) -> Checked<()> {
        for &format::SavedAreaWait { agent, kind, pool, at, radius, place, offer } in saved {
            let (agent, radius) = (AgentId(id(agent)?.0), within(radius, 0.0..=f64::INFINITY, "a wait's radius")?);
            ensure(self.blackboards.contains_key(agent.0) && place <= self.queues.waits_begun, "a wait in an area")?;
            let kind = self.model.words.kind_names.restore(kind)?;
            self.put_area_wait(agent, kind, AreaWait { pool, at: point(at)?, radius, place, offer });
        }
        Ok(())
    }

    pub fn restore_goods(&mut self, saved: &format::SavedGoods<'_>) -> Checked<()> {
        for &(name, owner, item, value) in &saved.entries {
            let fact = self.model.restore_fact(name)?;
            let key = within(self.key(fact, owner, item), 1.., "an entry")?;
            self.store_entry(fact, key, self.model.words.fact(fact).shape.restore(value)?);
        }
        self.seed = saved.seed.unwrap_or(self.seed);
        for &(agent, count) in &saved.draws {
            self.count_draws(crate::save::optional_id(agent)?.map(|id| AgentId(id.0)), count);
        }
        self.restore_bookings(&saved.bookings)
    }

    fn restore_slots(&mut self, saved: &format::SavedWorld<'_>, reserved: &[format::SavedId]) -> Checked<()> {
        let living = saved.kinds.iter().flat_map(|kind| &kind.objects).map(|object| object.body.id);
        let mut taken = FxHashSet::default();
        for bits in living.chain(saved.free.iter().chain(reserved).copied()) {
            ensure(id(bits).is_ok() && bits as u32 <= saved.slots && taken.insert(bits as u32), "an id")?;
        }
        ensure(saved.slots as usize <= taken.len() + MAX_SPENT_SLOTS, "the count of ids")?;
        self.slots.count = saved.slots;
        self.slots.reserved = reserved.iter().map(|bits| id(*bits)).collect::<Checked<_>>()?;
        saved.free.iter().try_for_each(|bits| id(*bits).map(|id| self.slots.give_back(id)))
    }

    fn restore_kind(&mut self, saved: &format::SavedKind<'_>) -> Checked<()> {
        let model = self.model.clone();
        let kind: Option<KindId> = saved.name.map(|name| model.words.kind_names.restore(name)).transpose()?;
        let facts = restore_facts(&model, &saved.facts, |home| kind.is_some() && home.kind() == kind)?;
        for object in &saved.objects {
            let body = object.body.restore()?;
            ensure(object.name.is_none_or(|name| self.find(name).is_none()), "an object's name")?;
            self.put_object(body.id, kind, body.at, body.user_data, object.name.map(Arc::from));
            restore_values(&model, &facts, &object.values, &mut self.objects[body.id.0].facts)?;
        }
        Ok(())
    }

    fn restore_blackboard(&mut self, saved: &format::SavedBlackboard<'_>, facts: &[FactId]) -> Checked<()> {
        let (model, object) = (self.model.clone(), id(saved.id)?);
        ensure(self.objects.contains_key(object.0) && !self.blackboards.contains_key(object.0), "an agent's id")?;
        self.add_blackboard(object, model.names.types.restore(saved.agent_type)?);
        let (blackboard, objects) = (&mut self.blackboards[object.0], &self.objects);
        restore_values(&model, facts, &saved.values, &mut blackboard.facts)?;
        for &(object, name, value) in &saved.personal {
            let (object, fact) = (id(object)?, model.restore_fact(name)?);
            let kind = objects.get(object.0).and_then(|object| object.kind);
            ensure(kind.map(Home::Personal) == Some(model.words.fact(fact).home), "a personal fact")?;
            blackboard.personal.insert((object, fact), model.words.fact(fact).shape.restore(value)?);
        }
        for &(name, time) in &saved.event_times {
            let event = model.words.event_names.find(name).ok_or(Flaw("an event's name"))?;
            blackboard.event_times[event] = Some(within(time, self.now - LIMIT..=self.now, "an event's time")?);
        }
        for &(subject, is_on) in &saved.switches {
            blackboard.switches.insert(model.restore_subject(subject)?, is_on);
        }
        for &(subject, until) in &saved.cooldowns {
            blackboard.cooldowns.insert(model.restore_subject(subject)?, amount(until)?);
        }
        for &(action, target, until, doublings) in &saved.back_offs {
            ensure(
                until >= -2 * LIMIT && doublings <= MAX_DOUBLINGS && crate::save::optional_target(target).is_ok(),
                "a wait",
            )?;
            blackboard.back_offs.insert(
                (model.names.actions.restore(action)?, target),
                BackOff { until, doublings, deferral: Deferral::No },
            );
        }
        blackboard.busy = saved.is_busy;
        for &(held, reasons, by_game) in &saved.holds {
            ensure(self.blackboards[object.0].holds.get(id(held)?).is_none(), "a claim")?;
            self.add_hold(AgentId(object.0), id(held)?, within(reasons, 1..1 << 20, "a claim")?, by_game);
        }
        Ok(())
    }

    fn restore_type(&mut self, saved: &format::SavedType<'_>) -> Checked<()> {
        let record = &mut self.types[self.model.names.types.restore::<TypeId>(saved.name)?.index()];
        for &(subject, completed, failed) in &saved.tallies {
            record.tallies.insert(self.model.restore_subject(subject)?, Tally { completed, failed });
        }
        for &(subject, is_on) in &saved.switches {
            record.switches.insert(self.model.restore_subject(subject)?, is_on);
        }
        Ok(())
    }

    fn restore_queues(&mut self, saved: &format::SavedWorld<'_>) -> Checked<()> {
        let (mut holders, mut waits) = (FxHashSet::default(), Vec::new());
        let agent = |bits| id(bits).map(|id| AgentId(id.0));
        for object in saved.kinds.iter().flat_map(|kind| &kind.objects) {
            let object_id = id(object.body.id)?;
            let body = &mut self.objects[object_id.0];
            let capacity = body.kind.and_then(|kind| self.model.words.kinds[kind.index()].capacity);
            ensure(object.holders.len() <= capacity.unwrap_or(0) as usize, "an object's claims")?;
            for &holder in &object.holders {
                holders.insert((agent(holder)?, object_id));
                self.queues.holders.push(&mut body.queue.holders, agent(holder)?);
            }
            for &(waiter, place) in &object.waiters {
                waits.push((agent(waiter)?, object_id));
                self.queues.waiters.push(&mut body.queue.waiters, (agent(waiter)?, place));
            }
        }
        let listed: usize = saved.kinds.iter().flat_map(|kind| &kind.objects).map(|it| it.holders.len()).sum();
        let holds = self
            .blackboards
            .iter()
            .flat_map(|(key, blackboard)| blackboard.holds.keys().map(move |it| (AgentId(key), it)));
        let holds: Vec<(AgentId, ObjectId)> = holds.filter(|(_, object)| self.has_capacity(*object)).collect();
        let (own, shared): (Vec<_>, Vec<_>) = holds.into_iter().partition(|hold| holders.contains(hold));
        ensure(own.len() == listed, "a claim")?;
        for (agent, object) in shared {
            ensure(self.objects[object.0].queue.holders.len() > 0, "a claim")?;
            self.blackboards[agent.0].holds.get_mut(object).into_iter().for_each(|hold| hold.shares = true);
        }
        waits.sort_unstable();
        ensure(waits.array_windows().all(|[one, next]| one != next), "a wait for an object")?;
        for (agent, object) in waits {
            let blackboard = self.blackboards.get_mut(agent.0).ok_or(Flaw("a wait for an object"))?;
            self.queues.waits.push(&mut blackboard.waits_for, object);
        }
        self.queues.waits_begun = count(saved.waits_begun)?;
        Ok(())
    }
}

fn restore_facts(model: &Model, names: &[&str], is_at_home: impl Fn(Home) -> bool) -> Checked<Vec<FactId>> {
    let facts = names.iter().map(|name| model.restore_fact(name)).collect::<Checked<Vec<_>>>()?;
    ensure(facts.iter().all(|fact| is_at_home(model.words.fact(*fact).home)), "a fact's owner").map(|()| facts)
}

fn restore_values(model: &Model, facts: &[FactId], values: &[format::SavedValue], by_slot: &mut [i64]) -> Checked<()> {
    ensure(values.len() == by_slot.len() && facts.len() == values.len(), "the count of facts")?;
    for (def, value) in facts.iter().map(|fact| model.words.fact(*fact)).zip(values) {
        by_slot[def.slot] = def.shape.restore(*value)?;
    }
    Ok(())
}
