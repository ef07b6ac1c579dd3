//! Local search on a plan's route: Or-opt, 2-opt, exchange, and other targets for the same steps.
//!
//! A stop is looked at again only once its neighbours have changed.

use super::execution::{Execution, Setting, Stop};
use super::random::SplitMix;
use super::route::{Route, place_of};
use crate::geometry::distance;
use crate::number::to_f64;
use crate::plan::lower::{ActionKind, Flow, GroundTask};

/// So many places in a row may be moved as one.
const MAX_BLOCK: usize = 3;
/// Of the changes that look good for one stop, so many are run.
const MAX_TRIES: usize = 10;
/// Of a step's other targets, so many are tried in its place, and so many anywhere.
const MAX_TARGETS: usize = 48;
const MAX_ROAMING: usize = 5;
/// A step with no place that comes too early is put off so often.
const MAX_DELAYS: usize = 8;

#[derive(Clone, Copy, Debug)]
enum Rearrangement {
    /// The stops from the one in hand up to `end` go before `to`, and to the target of `action`.
    Move {
        end: usize,
        to: usize,
        action: u32,
    },
    Reverse {
        first: usize,
        last: usize,
    },
    Exchange {
        other: usize,
    },
}

#[derive(Clone, Debug, Default)]
pub(super) struct Descent {
    route: Route,
    /// At the end of the plan, which shows the stocks that are left.
    values: Vec<i64>,
    /// Each with about what it adds to the cost.
    options: Vec<(f64, Rearrangement)>,
    changed: Vec<Stop>,
    next: usize,
}

fn neighbors(stops: &[Stop], at: usize) -> u32 {
    stops[at.saturating_sub(1)..stops.len().min(at + 2)]
        .iter()
        .fold(1, |digest: u32, stop| (digest ^ stop.action).wrapping_mul(0x9E37_79B1))
}

impl Descent {
    pub fn restart(&mut self) {
        self.next = 0;
    }

    /// `execution` must have just run `stops`.
    pub fn begin(&mut self, setting: &Setting<'_, '_, '_, '_>, execution: &mut Execution, stops: &[Stop]) {
        self.route.fill(setting.ground, setting.lifted.from, stops);
        self.values.clone_from(&execution.values);
        execution.spent += 10 * stops.len() as u64 + self.values.len() as u64 / 8;
    }

    /// Looks at one stop. False if none is left to look at.
    pub fn advance(
        &mut self,
        setting: &mut Setting<'_, '_, '_, '_>,
        execution: &mut Execution,
        (stops, cost): (&mut Vec<Stop>, &mut i64),
        random: &mut SplitMix,
    ) -> bool {
        let (ground, steps) = (setting.ground, stops.len() - 1);
        let is_due =
            |at: &usize| place_of(ground, &stops[*at]).is_some() && stops[*at].settled_among != neighbors(stops, *at);
        let Some(at) = (self.next.min(steps)..steps).chain(0..self.next.min(steps)).find(is_due) else { return false };
        (self.next, stops[at].settled_among) = (at + 1, neighbors(stops, at));
        self.options.clear();
        execution.spent += 40 + self.list_moves(ground, stops, at, random) + self.list_turns(ground, stops, at);
        for _ in 0..MAX_TRIES {
            let best =
                (0..self.options.len()).min_by(|one, other| self.options[*one].0.total_cmp(&self.options[*other].0));
            let Some((_, change)) = best.map(|best| self.options.swap_remove(best)) else { break };
            execution.spent += self.options.len() as u64 + stops.len() as u64;
            self.changed.clone_from(stops);
            self.rearrange(ground, at, change);
            if let Some(less) = self.run(setting, execution).filter(|new| new < cost) {
                *cost = less;
                std::mem::swap(stops, &mut self.changed);
                self.begin(setting, execution, stops);
                break;
            }
        }
        true
    }

    /// Gives the operations that it took.
    fn list_moves(&mut self, ground: &GroundTask, stops: &[Stop], first: usize, random: &mut SplitMix) -> u64 {
        let (route, steps, mut spent) = (&self.route, stops.len() - 1, 0);
        let (own, head, rate) = (stops[first].action, route.after(first), ground.move_cost.rate());
        let mut end = first;
        for block in 0..MAX_BLOCK {
            let Some(tail) = (end < steps).then(|| route.after(end)) else { break };
            end = (end..steps).find(|at| route.after(*at) != tail).unwrap_or(steps);
            let saved = distance(route.before(first), head) - route.onward(route.before(first), end);
            let mut roam = |options: &mut Vec<_>, action: u32, [head, tail]: [_; 2], dearer: f64| {
                let elsewhere = (0..first)
                    .chain(end + 1..stops.len())
                    .filter(|to| *to == steps || route.before(*to) != route.after(*to));
                let priced = elsewhere.map(|to| {
                    ((route.detour(head, tail, to) - saved) * rate + dearer, Rearrangement::Move { end, to, action })
                });
                options.extend(priced.filter(|(change, _)| *change < -1e-6));
                spent += 5 * stops.len() as u64;
            };
            if saved > 1e-6 {
                roam(&mut self.options, own, [head, tail], 0.0);
            }
            let others = if block == 0 { ground.actions_of_operator(ground.action(own).operator) } else { 0..0 };
            let (count, mut roaming) = (others.len(), if saved > 1e-6 { MAX_ROAMING } else { 0 });
            let offset = random.below(count);
            for action in (0..count.min(MAX_TARGETS)).map(|at| others.start + ((offset + at) % count) as u32) {
                let def = ground.action(action);
                let is_other = def.target != ground.action(own).target
                    && def.cases.start == action
                    && def.root == ground.action(own).root;
                let Some(reach) = def.reach.filter(|_| is_other && self.has_stock(ground, action, stops[first].runs))
                else {
                    continue;
                };
                let dearer = to_f64(def.least_cost - ground.action(own).least_cost) * f64::from(stops[first].runs);
                let change = route.instead(reach.at, first, end) * rate + dearer;
                self.options
                    .extend((change < -1e-6).then_some((change, Rearrangement::Move { end, to: first, action })));
                if roaming > 0 {
                    roaming -= 1;
                    roam(&mut self.options, action, [reach.at; 2], dearer);
                }
            }
            spent += 12 * count.min(MAX_TARGETS) as u64;
        }
        spent
    }

    /// Whether what nothing gives back would allow so many more runs.
    fn has_stock(&self, ground: &GroundTask, action: u32, runs: u32) -> bool {
        let at_end = ground.at(&self.values);
        let is_left = |flow: &Flow| {
            flow.left()
                .is_none_or(|left| at_end.level(flow.resource) - left >= (-flow.gain).saturating_mul(runs.into()))
        };
        ground.flows[action].iter().filter(|flow| ground.producers[flow.resource].is_empty()).all(is_left)
            && ground.needs[action].iter().all(|need| {
                !ground.achievers[*need].is_empty() || at_end.holds(*need) || !ground.uses_up(action, *need)
            })
    }

    fn list_turns(&mut self, ground: &GroundTask, stops: &[Stop], at: usize) -> u64 {
        let (route, rate) = (&self.route, ground.move_cost.rate());
        for other in (0..stops.len() - 1)
            .filter(|other| route.after(*other) != route.after(at) && place_of(ground, &stops[*other]).is_some())
        {
            let (first, last) = (at.min(other), at.max(other));
            let (before, head, tail) = (route.before(first), route.after(first), route.after(last));
            let turned = distance(before, tail) - distance(before, head) + route.onward(head, last + 1);
            self.options.extend((turned < -1e-6).then_some((turned * rate, Rearrangement::Reverse { first, last })));
            if last > first + 1
                && ground.action(stops[other].action).operator == ground.action(stops[at].action).operator
            {
                let swapped = turned + route.onward(tail, first + 1) + distance(route.before(last), head)
                    - distance(route.before(last), tail);
                self.options.extend((swapped < -1e-6).then_some((swapped * rate, Rearrangement::Exchange { other })));
            }
        }
        10 * stops.len() as u64
    }

    fn rearrange(&mut self, ground: &GroundTask, at: usize, change: Rearrangement) {
        match change {
            Rearrangement::Move { end, to, action } => {
                let (old, new) = (ground.action(self.changed[at].action).target, ground.action(action).target);
                for stop in self.changed[at..end]
                    .iter_mut()
                    .filter(|stop| old != new && ground.action(stop.action).target == old)
                {
                    stop.action =
                        ground.actions_of(ground.action(stop.action).operator, new).next().unwrap_or(stop.action);
                }
                match to <= at {
                    true => self.changed[to..end].rotate_right(end - at),
                    false => self.changed[at..to].rotate_left(end - at),
                }
            }
            Rearrangement::Reverse { first, last } => self.changed[first..=last].reverse(),
            Rearrangement::Exchange { other } => self.changed.swap(at, other),
        }
    }

    fn run(&mut self, setting: &mut Setting<'_, '_, '_, '_>, execution: &mut Execution) -> Option<i64> {
        let ground = setting.ground;
        let is_placeless =
            |stop: &Stop| ground.action(stop.action).kind == ActionKind::Step && place_of(ground, stop).is_none();
        for _ in 0..MAX_DELAYS {
            let at = match execution.run(setting, &mut self.changed) {
                Ok(cost) => return Some(cost),
                Err((at, _)) => at,
            };
            let next = (at..self.changed.len() - 1)
                .find(|next| !is_placeless(&self.changed[*next]))
                .filter(|next| *next > at)?;
            self.changed[at..=next].rotate_right(1);
        }
        None
    }
}
