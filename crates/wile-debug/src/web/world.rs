//! The map at one moment.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;
use wile::inspect::Memory;

use super::rings::{Ring, rings};
use super::ways::{Way, WayFinder, rounded};
use super::work::TickWork;
use crate::format::{MemberId, Point};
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
    teams: Vec<TeamLink>,
    /// An agent, and the members that it heads straight for.
    routes: Vec<Vec<MemberId>>,
    /// Of the other agents that have moves ahead.
    ways: Vec<Way>,
    /// An agent, and a place that one of its steps ahead has as its target.
    places: Vec<(MemberId, Point)>,
    /// Of the steps that are not over, in order.
    further: Vec<FurtherTarget>,
    /// Of the selected agent.
    rings: Vec<Ring>,
    walls: Vec<Wall>,
    messages: Vec<Message>,
    /// Null in a recording that tells of no work.
    work: Option<TickWork>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FurtherTarget {
    agent: MemberId,
    object: MemberId,
    /// It is of the first of those steps.
    is_running: bool,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TeamLink {
    members: Vec<MemberId>,
    /// One for each member.
    roles: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Wall {
    name: String,
    points: Vec<Point>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Message {
    agent: MemberId,
    text: String,
    time: f64,
}

impl World {
    pub fn at(past: &Past, time: f64, selected: Option<MemberId>) -> World {
        let (tick, mut indices) = (past.snap(time), FxHashMap::default());
        let work = past.work.is_known().then(|| TickWork::of(past, tick));
        let walls = past.stage.walls(time).map(|(name, points)| Wall { name: name.into(), points: points.into() });
        let mut world = World { time: tick, work, walls: walls.collect(), ..World::default() };
        let mut teams = BTreeMap::<u64, TeamLink>::new();
        let mut finder = WayFinder::new(past, time, selected);
        for (life, id) in past.members.iter().map(|member| &member.life).zip(0..).filter(|(life, _)| life.exists(time))
        {
            world.ids.push(id);
            world.at.extend(rounded(life.position(time)));
            let (goal, legs) = life.plans.activity.at(time).unwrap_or_default();
            let targets = || legs.iter().filter_map(|leg| leg.target.as_deref());
            if let Some(way) = finder.way(id, life, &legs) {
                world.ways.push(way);
            } else {
                let mut stops = targets().filter_map(|target| past.named(target, time)).peekable();
                world.routes.extend(stops.peek().is_some().then(|| [id].into_iter().chain(stops).collect()));
            }
            world.places.extend(targets().filter_map(|target| Some((id, finder.place(target)?))));
            for (leg, rank) in legs.iter().zip(0..) {
                let objects = leg.with.iter().filter_map(|name| past.named(name, time));
                world.further.extend(objects.map(|object| FurtherTarget { agent: id, object, is_running: rank == 0 }));
            }
            let action =
                legs.into_iter().next().map(|it| if it.waits { format!("waits to {}", it.action) } else { it.action });
            let [goal, action] = [goal, action].map(|name| {
                name.map_or(-1, |name| {
                    *indices.entry(name).or_insert_with_key(|name| {
                        world.names.push(name.clone());
                        world.names.len() as i32 - 1
                    })
                })
            });
            world.goals.push(goal);
            world.actions.push(action);

            let Memory { claims, role, .. } = life.memory.at(time).unwrap_or_default();
            if let Some(role) = role {
                let team = teams.entry(role.team).or_default();
                team.members.push(id);
                team.roles.push(role.role);
            }
            // Every target of a plan is claimed, but only a claim that can keep others out is news.
            let claims = claims.into_iter().filter_map(|name| past.named(&name, time));
            world.claims.extend(claims.filter(|object| past.has_capacity(*object, time)).map(|object| [id, object]));
            let said = life.plans.messages.between(time - MESSAGE_SECONDS, time);
            let said = said.filter(|(said_at, _)| time - said_at < MESSAGE_SECONDS);
            world.messages.extend(said.map(|(time, text)| Message { agent: id, text, time }));
        }
        world.places.dedup();
        world.teams = teams.into_values().collect();
        world.rings = selected.map(|agent| rings(past, agent, time)).unwrap_or_default();
        world
    }
}

impl Past {
    fn has_capacity(&self, id: MemberId, time: f64) -> bool {
        let kind = self.members[id as usize].identity.kind.as_ref();
        kind.zip(self.domains.at(time)).is_some_and(|(kind, (domain, _))| wile::inspect::has_capacity(domain, kind))
    }
}
