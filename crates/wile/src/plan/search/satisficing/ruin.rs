//! The random changes that large neighbourhood search makes to a plan, for repair to make good.

use super::execution::Stop;
use super::random::SplitMix;
use super::repair::Temper;
use super::route::Route;
use crate::geometry::distance;
use crate::ids::Binding;
use crate::plan::lower::{ActionKind, GroundTask};

const MAX_REMOVED: usize = 6;

/// A plan that is being changed. Its last stop is the goal.
pub(super) struct Ruin<'a> {
    pub ground: &'a GroundTask,
    pub stops: &'a mut Vec<Stop>,
    /// Of the plan as it is at first.
    pub route: &'a Route,
    /// The goal actions to choose among.
    pub endings: &'a [u32],
    pub random: &'a mut SplitMix,
}

impl Ruin<'_> {
    /// Makes a change, and says how to repair the plan.
    pub fn change(mut self) -> Temper {
        let (ground, steps, random) = (self.ground, self.stops.len() - 1, &mut *self.random);
        let (at, count) = (random.below(steps), 1 + random.below(MAX_REMOVED.min(steps)));
        let (stop, chosen) = (self.stops[at], ground.action(self.stops[at].action));
        let temper = Temper {
            noise: [0.05, 0.1, 0.3, 1.0][random.below(4)],
            drops_one_in: [0, 0, 0, 1][random.below(4)],
            shunned: random.one_in(2).then_some(stop.action),
            focus: (!random.one_in(4)).then(|| self.route.after(at)),
        };
        match random.below(12) {
            _ if steps == 0 || self.endings.len() > 1 && random.one_in(8) => self.change_ending(),
            _ if ground.moves > 1 && random.one_in(8) => {
                self.stops[at].mover = Some(ground.action(random.below(ground.moves as usize) as u32).operator)
            }
            0 | 1 if ground.moves > 0 => self.remove_near(at, count),
            2 | 3 => self.move_string(at, count),
            4 => self.remove_where(|other, it| {
                other.abs_diff(at) < 2 * MAX_REMOVED && ground.action(it.action).operator == chosen.operator
            }),
            5 | 6 => self.remove_where(|_, it| {
                it.action == stop.action
                    || chosen.target != Binding::NONE && ground.action(it.action).target == chosen.target
            }),
            7 => self.remove_writers(at),
            8 | 9 => self.add_any(),
            10 if stop.runs > 1 => self.stops[at].runs = 1 + random.below(stop.runs as usize - 1) as u32,
            _ => self.remove_where(|other, _| (at..at + count).contains(&other)),
        }
        temper
    }

    fn remove_where(&mut self, is_removed: impl Fn(usize, &Stop) -> bool) {
        let (last, mut at) = (self.stops.len() - 1, 0);
        self.stops.retain(|stop| (at == last || !is_removed(at, stop), at += 1).0);
    }

    /// Removes the stops, wherever they are in the plan, that are no farther from one than the nearest of a sample.
    fn remove_near(&mut self, at: usize, count: usize) {
        let (route, stops) = (self.route, self.stops.len());
        let away = |other: usize| distance(route.after(at), route.after(other));
        let sample = (0..(stops / count).max(1)).map(|_| away(self.random.below(stops))).filter(|it| *it > 0.0);
        let radius = sample.reduce(f64::min).unwrap_or(0.0);
        self.remove_where(|other, _| away(other) <= radius);
    }

    /// Swaps two neighbouring strings of stops, which no single step of local search undoes.
    fn move_string(&mut self, at: usize, count: usize) {
        let end = (at + count + 1 + self.random.below(2 * MAX_REMOVED)).min(self.stops.len() - 1);
        self.stops[at..end].rotate_left(count.min(end - at - 1));
        if self.random.one_in(2) {
            let other = self.random.below(self.stops.len() - 1);
            self.remove_writers(other);
        }
    }

    /// Removes the steps that only set one variable, as a lift's or a door's do, so that repair finds their way anew.
    fn remove_writers(&mut self, at: usize) {
        let (ground, effects) = (self.ground, &self.ground.effects[self.stops[at].action]);
        let Some(effect) = effects.get(self.random.below(effects.len())).filter(|it| it.sets) else { return };
        let is_writer = |action: u32| {
            ground.effects[action].len() <= effects.len()
                && ground.effects[action].iter().any(|it| it.variable == effect.variable)
        };
        let reach = MAX_REMOVED << self.random.below(3);
        self.remove_where(|other, stop| other.abs_diff(at) < reach && is_writer(stop.action));
    }

    /// Adds any step where it is least out of the way. It may make others cheaper, or needless.
    fn add_any(&mut self) {
        let (ground, action) = (self.ground, self.random.below(self.ground.actions.len()) as u32);
        let (def, root) = (ground.action(action), ground.action(self.stops[self.stops.len() - 1].action).root);
        let detour = |to: usize| (def.reach.map_or(0.0, |reach| self.route.detour(reach.at, reach.at, to)), to);
        let places = (0..=self.random.below(self.stops.len()))
            .rev()
            .filter(|_| def.kind == ActionKind::Step && def.is_reachable && def.serves(root));
        if let Some((_, to)) = places.map(detour).min_by(|one, other| one.0.total_cmp(&other.0)) {
            self.stops.insert(to, Stop { is_pinned: true, ..Stop::new(action, 1) });
        }
    }

    /// Another candidate of the goal, or another case of it.
    fn change_ending(&mut self) {
        let (ending, keeps_steps) = (self.endings[self.random.below(self.endings.len())], self.random.one_in(2));
        let (ground, root) = (self.ground, self.ground.action(ending).root);
        let is_step =
            |action: u32| ground.action(action).kind == ActionKind::Step && ground.action(action).serves(root);
        self.stops.retain(|stop| keeps_steps && is_step(stop.action));
        self.stops.push(Stop { is_pinned: true, ..Stop::new(ending, 1) });
    }
}
