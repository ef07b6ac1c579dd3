//! The map at one moment.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::format::MemberId;
use crate::past::Past;

const MESSAGE_SECONDS: f64 = 3.0;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct World<'a> {
    time: f64,
    ids: Vec<MemberId>,
    at: Vec<f64>,
    goals: Vec<i32>,
    actions: Vec<i32>,
    names: Vec<&'a str>,
    claims: Vec<[MemberId; 2]>,
    routes: Vec<Vec<MemberId>>,
    messages: Vec<Message<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Message<'a> {
    agent: MemberId,
    text: &'a str,
    time: f64,
}

impl<'a> World<'a> {
    pub fn at(past: &'a Past, time: f64) -> World<'a> {
        let (mut world, mut indices) = (World { time: past.snap(time), ..World::default() }, FxHashMap::default());
        for (life, id) in past.members.iter().map(|member| &member.life).zip(0..).filter(|(life, _)| life.exists(time))
        {
            world.ids.push(id);
            world.at.extend(life.position(time).map(|axis| (axis * 1e3).round() / 1e3));
            let (goal, steps) = life.plans.activity(time).map_or((None, &[][..]), |(plan, step)| {
                (plan.goal.as_deref(), plan.steps.get(step..).unwrap_or_default())
            });
            let mut index = |name: Option<&'a str>| {
                name.map_or(-1, |name| {
                    *indices.entry(name).or_insert_with(|| {
                        world.names.push(name);
                        world.names.len() as i32 - 1
                    })
                })
            };
            let (goal, action) = (index(goal), index(steps.first().map(|step| step.action.as_str())));
            world.goals.push(goal);
            world.actions.push(action);

            let mut stops = steps
                .iter()
                .filter(|step| step.moves)
                .filter_map(|step| past.named(step.target.as_ref()?, time))
                .peekable();
            world.routes.extend(stops.peek().is_some().then(|| [id].into_iter().chain(stops).collect()));
            // Every target of a plan is claimed, but only a claim that can keep others out is news.
            let claims = life
                .memory
                .at(time)
                .into_iter()
                .flat_map(|memory| &memory.claims)
                .filter_map(|name| past.named(name, time));
            world.claims.extend(claims.filter(|object| past.has_capacity(*object, time)).map(|object| [id, object]));
            let said = life
                .plans
                .messages
                .until(time)
                .rev()
                .take_while(|(said_at, _)| time - said_at < MESSAGE_SECONDS)
                .collect::<Vec<_>>();
            world.messages.extend(said.into_iter().rev().map(|(time, text)| Message { agent: id, text, time: *time }));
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
