//! Copies an agent from one world to another with the same domain.

use crate::ids::{AgentId, NONE, ObjectId, is_place, raw_object};
use crate::number::LIMIT;
use crate::vocabulary::{Home, Type};
use crate::world::World;
use crate::world::restraints::BackOff;

impl World {
    /// `counterpart` gives this world's object for one of `from`'s. Also gives the facts that lost their object.
    pub fn transplant(
        &mut self,
        from: &World,
        agent: AgentId,
        mut counterpart: impl FnMut(&mut World, ObjectId) -> Option<ObjectId>,
    ) -> (AgentId, Vec<String>) {
        let (words, body, blackboard) = (&from.model.words, &from.objects[agent.0], &from.blackboards[agent.0]);
        let object = self.add_object(body.kind, body.at, body.user_data, body.name.clone());
        let (copy, me, mut lost) =
            (self.add_blackboard(object, blackboard.ty), ObjectId::from(agent).to_raw(), Vec::new());
        let mut find = |world: &mut World, raw: i64| match ObjectId::from_raw(from.living(raw)) {
            _ if let Some(at) = from.places.get(raw) => world.places.intern(at),
            _ if is_place(raw) => NONE,
            Some(other) if raw != me => raw_object(counterpart(world, other)),
            Some(_) => object.to_raw(),
            None => NONE,
        };

        let own = words.facts_of(Home::Agent).map(|fact| (fact, NONE, true));
        let of_kind = body.kind.iter().flat_map(|kind| &words.kinds[kind.index()].facts).map(|fact| (*fact, me, false));
        let beliefs = blackboard.personal.keys().map(|(object, fact)| (fact, object.to_raw(), true));
        for (fact, owner, is_its_view) in own.chain(of_kind).chain(beliefs) {
            let was = from.value(fact, if is_its_view { blackboard } else { &from.nobody }, owner);
            let is_object = matches!(words.fact(fact).shape.ty, Type::Object(_) | Type::Place);
            let (owner, value) = (find(self, owner), if is_object { find(self, was) } else { was });
            let cell = self.cell(fact, is_its_view.then_some(copy), owner);
            self.write(cell, value);
            let is_lost = match words.fact(fact).home {
                Home::Personal(_) if owner == NONE => true,
                _ => is_object && was != NONE && self.read(cell) == NONE,
            };
            lost.extend(is_lost.then(|| words.fact_names.name(fact.index()).to_owned()));
        }

        for &fact in &from.model.inventories {
            for (item, value) in from.entries_of(fact, me) {
                let item = find(self, item);
                match self.key(fact, object.to_raw(), item) {
                    NONE => lost.push(words.fact_names.name(fact.index()).to_owned()),
                    key => self.write(self.cell(fact, None, key), value),
                }
            }
        }
        lost.dedup();

        // The two clocks have nothing in common, so what is kept is how long ago, and how long to go.
        let now = self.now;
        let shifted = |time: i64| now + time.saturating_sub(from.now).clamp(-LIMIT, LIMIT);
        for ((action, target), wait) in blackboard.back_offs.iter() {
            if let Some(target) = Some(find(self, target)).filter(|found| *found != NONE || target == NONE) {
                self.blackboards[copy.0]
                    .back_offs
                    .insert((action, target), BackOff { until: shifted(wait.until), ..*wait });
            }
        }
        let new = &mut self.blackboards[copy.0];
        new.event_times = blackboard.event_times.iter().map(|time| time.map(shifted)).collect();
        (new.switches, new.draws) = (blackboard.switches.clone(), blackboard.draws);
        blackboard.cooldowns.iter().for_each(|(subject, until)| new.cooldowns.insert(subject, shifted(*until)));
        (copy, lost)
    }
}
