//! The map at one moment.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::work::TickWork;
use crate::format::MemberId;
use crate::past::Past;

const MESSAGE_SECONDS: f64 = 3.0;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct World {
    time: f64,
    ids: Vec<MemberId>,
    at: Vec<f64>,
    goals: Vec<i32>,
    actions: Vec<i32>,
    names: Vec<String>,
    claims: Vec<[MemberId; 2]>,
    routes: Vec<Vec<MemberId>>,
    messages: Vec<Message>,
    /// Null in a recording that tells of no work.
    work: Option<TickWork>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Message {
    agent: MemberId,
    text: String,
    time: f64,
}

impl World {
    pub fn at(past: &Past, time: f64) -> World {
        let (tick, mut indices) = (past.snap(time), FxHashMap::default());
        let work = past.work.is_known().then(|| TickWork::of(past, tick));
        let mut world = World { time: tick, work, ..World::default() };
        for (life, id) in past.members.iter().map(|member| &member.life).zip(0..).filter(|(life, _)| life.exists(time))
        {
            world.ids.push(id);
            world.at.extend(life.position(time).map(|axis| (axis * 1e3).round() / 1e3));
            let (goal, legs) = life.plans.activity.at(time).unwrap_or_default();
            let mut stops = legs.iter().filter_map(|(_, target)| past.named(target.as_ref()?, time)).peekable();
            world.routes.extend(stops.peek().is_some().then(|| [id].into_iter().chain(stops).collect()));
            let [goal, action] = [goal, legs.into_iter().next().map(|(action, _)| action)].map(|name| {
                name.map_or(-1, |name| {
                    *indices.entry(name).or_insert_with_key(|name| {
                        world.names.push(name.clone());
                        world.names.len() as i32 - 1
                    })
                })
            });
            world.goals.push(goal);
            world.actions.push(action);

            // Every target of a plan is claimed, but only a claim that can keep others out is news.
            let claims = life.memory.at(time).into_iter().flat_map(|memory| memory.claims);
            let claims = claims.filter_map(|name| past.named(&name, time));
            world.claims.extend(claims.filter(|object| past.has_capacity(*object, time)).map(|object| [id, object]));
            let said = life.plans.messages.between(time - MESSAGE_SECONDS, time);
            let said = said.filter(|(said_at, _)| time - said_at < MESSAGE_SECONDS);
            world.messages.extend(said.map(|(time, text)| Message { agent: id, text, time }));
        }
        world
    }
}

impl Past {
    fn has_capacity(&self, id: MemberId, time: f64) -> bool {
        let kind = self.members[id as usize].identity.kind.as_ref();
        kind.zip(self.domains.at(time)).is_some_and(|(kind, (domain, _))| wile::inspect::has_capacity(domain, kind))
    }
}
