//! Performs moves: in a straight line, or round the scene's walls.

use wile::inspect::end_of_route;
use wile::{Approach, Report};

use super::{Sandbox, TICK};
use crate::map::{Map, Point, distance};

/// A walker that is this near its destination has arrived. It is just over the runtime's tolerance.
const NEAR_ENOUGH: f64 = 0.0011;

/// The corners that are still to come, and the end. The next is last.
pub(super) fn route_for(map: &Map, from: Point, target: Point, approach: Approach) -> Option<Vec<Point>> {
    let (route, (end, mut left)) = match distance(from, target) < approach.beyond {
        true => (map.route(from, approach.destination)?, (approach.destination, f64::INFINITY)),
        false => map
            .route(from, target)
            .map(|route| (route.clone(), end_of_route(&route, target, approach.within, approach.by_path)))?,
    };
    let passed = route[..route.len() - 1].array_windows().take_while(|[from, to]| {
        left -= distance(*from, *to);
        left > 0.0
    });
    let mut ahead: Vec<_> = passed.map(|[_, to]| *to).chain([end]).collect();
    ahead.reverse();
    Some(ahead)
}

/// Where a stride along the route leads, and how many of its points are then still ahead.
fn advance(mut from: Point, ahead: &[Point], mut stride: f64) -> (Point, usize) {
    for (index, &to) in ahead.iter().enumerate().rev() {
        let length = distance(from, to);
        if length > stride + if index == 0 { NEAR_ENOUGH } else { 0.0 } {
            return (std::array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * (stride / length)), index + 1);
        }
        (from, stride) = (to, stride - length);
    }
    (from, 0)
}

impl Sandbox {
    pub(super) fn walk(&mut self) {
        for (index, (member, slot)) in self.scene.0.members.iter().zip(&mut self.runs).enumerate() {
            let Some((approach, active)) = slot.as_mut().and_then(|active| Some((active.run.approach?, active))) else {
                continue;
            };
            let Ok(from) = self.runtime.position(member.id) else { continue };
            let (stride, straight) = (member.speed * TICK, [approach.destination]);
            let (to, corners_left) = match self.game.map() {
                None => advance(from, &straight, stride),
                Some(map) => {
                    // One that something else has moved must find its way again.
                    let kept = self.routes.remove(&index).filter(|(at, _)| *at == from).map(|(_, ahead)| ahead);
                    let Some(mut ahead) = kept.or_else(|| route_for(map, from, active.run.target?.at, approach)) else {
                        _ = self.runtime.set_note(active.run.id, "there is no way");
                        _ = self.runtime.finish(active.run.id, Report::Failure);
                        *slot = None;
                        continue;
                    };
                    let (to, corners_left) = advance(from, &ahead, stride);
                    ahead.truncate(corners_left);
                    self.routes.insert(index, (to, ahead));
                    (to, corners_left)
                }
            };
            if corners_left == 0 {
                active.last_tick = Some(self.next_tick);
            }
            _ = self.runtime.set_position(member.id, to);
        }
    }

    /// The way that an agent is walking: where it stands, the corners ahead, and the end. Not stable.
    #[doc(hidden)]
    pub fn route_of(&self, agent: wile::AgentId) -> Option<Vec<Point>> {
        let (index, from) = (self.runtime.user_data(agent).ok()? as usize, self.runtime.position(agent).ok()?);
        let run = &self.runs.get(index)?.as_ref()?.run;
        let ahead = match (self.routes.get(&index), self.game.map()) {
            (Some((at, ahead)), _) if *at == from => ahead.clone(),
            (_, Some(map)) => route_for(map, from, run.target?.at, run.approach?)?,
            (_, None) => vec![run.approach?.destination],
        };
        Some([from].into_iter().chain(ahead.into_iter().rev()).collect())
    }
}
