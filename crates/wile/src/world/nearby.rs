//! Finds the objects and agents that are near a point. With no shortcuts it uses no index, to test those against.

use std::cmp::Reverse;

use super::grid::{Candidates, Grid, Outward, Rank};
use super::{Blackboard, World};
use crate::geometry::{Point, distance};
use crate::ids::{AgentId, KindId};

/// Some objects of one kind. They go by their indices in it.
#[derive(Clone, Copy)]
pub(crate) struct Among<'w> {
    pub kind: KindId,
    /// Only those that are open in this pool, or that this agent holds.
    pub pool: Option<(u32, &'w Blackboard)>,
}

impl World {
    fn held(&self, kind: KindId, blackboard: &Blackboard) -> impl Iterator<Item = (u32, Point)> {
        let bodies = blackboard.holds.keys().filter_map(|object| self.objects.get(object.0));
        bodies.filter(move |body| body.kind == Some(kind)).map(|body| (body.index_in_kind, body.at))
    }

    /// Those that a pool's grid lacks.
    fn held_but_closed(&self, kind: KindId, pool: u32, holder: &Blackboard) -> impl Iterator<Item = (u32, Point)> {
        self.held(kind, holder).filter(move |(index, _)| !self.is_open(pool, *index as usize))
    }

    fn one_by_one(&self, Among { kind, pool }: Among<'_>) -> impl Iterator<Item = (u32, Point)> {
        let is_among = move |index: u32| {
            pool.is_none_or(|(pool, holder)| {
                self.is_open(pool, index as usize) || self.held(kind, holder).any(|(held, _)| held == index)
            })
        };
        (0..).zip(self.objects_of(kind).iter().map(|(_, at)| *at)).filter(move |(index, _)| is_among(*index))
    }

    /// Shows `visit` each, nearest first, while it returns true.
    #[inline]
    pub fn nearest(
        &self,
        among: Among<'_>,
        outward: Outward,
        found: &mut Candidates,
        visit: &mut dyn FnMut(Rank) -> bool,
    ) {
        let ranked = |(index, at)| outward.rank(at, index);
        found.clear();
        match among.pool {
            None if self.takes_shortcuts => {
                self.by_kind[among.kind.index()].nearest(outward, found, |index, _| index as u32, visit);
            }
            Some((pool, holder)) if let Some(open) = self.open_objects(pool) => {
                found.extend(self.held_but_closed(among.kind, pool, holder).filter_map(ranked).map(Reverse));
                open.nearest(outward, found, |_, index| *index, visit);
            }
            _ => {
                let mut all: Vec<Rank> = self.one_by_one(among).filter_map(ranked).collect();
                all.sort_unstable();
                all.into_iter().all(visit);
            }
        }
    }

    /// Shows `visit` each within `radius`, in no set order, while it returns true. False if it stopped.
    #[inline]
    pub fn within(
        &self,
        among: Among<'_>,
        from: Point,
        radius: f64,
        mut visit: impl FnMut(u32, Point) -> bool,
    ) -> bool {
        let mut if_near = |(index, at)| distance(from, at) > radius || visit(index, at);
        match among.pool {
            None if self.takes_shortcuts => {
                self.by_kind[among.kind.index()].within(from, radius, |index, _, at| visit(index as u32, at))
            }
            Some((pool, holder)) if let Some(open) = self.open_objects(pool) => {
                self.held_but_closed(among.kind, pool, holder).all(&mut if_near)
                    && open.within(from, radius, |_, index, at| visit(*index, at))
            }
            _ => self.one_by_one(among).all(if_near),
        }
    }

    /// From now on, keeps the index that [`agents_within`](Self::agents_within) needs.
    pub fn index_agents(&mut self) {
        if self.agent_places.is_none() {
            let mut grid = Grid::default();
            self.in_turn().for_each(|agent| grid.push(agent, self.objects[agent.0].at));
            self.agent_places = Some(grid);
        }
    }

    /// In no set order.
    pub fn agents_within(&mut self, from: Point, radius: f64, mut visit: impl FnMut(AgentId)) {
        self.index_agents();
        match self.agent_places.as_ref().filter(|_| self.takes_shortcuts) {
            Some(grid) => {
                grid.within(from, radius, |_, agent, _| {
                    visit(*agent);
                    true
                });
            }
            None => self.in_turn().filter(|agent| distance(from, self.objects[agent.0].at) <= radius).for_each(visit),
        }
    }
}
