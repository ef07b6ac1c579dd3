//! Disjunctive action landmarks with counts and orderings, on a ground task. Admissible.
//!
//! Working back from the goal, the achievers of each unmet need are a landmark, and what they all need is needed first.
//! A number that falls short makes its producers run so many times, which may raise the demand for what they spend.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::number::LIMIT;
use crate::plan::lower::{Flow, GroundCondition, GroundTask, GroundValues, Jagged};
use crate::plan::step::IMPOSSIBLE;

/// Demands can feed each other without end. Stopping early only weakens the bound.
const MAX_PASSES: usize = 16;

/// The distinct sets of actions that can be landmarks, and what each set's actions have in common.
#[derive(Clone, Debug, Default)]
pub(in crate::plan) struct AchieverSets {
    pub actions: Jagged<u32>,
    /// Apart from floors.
    needs: Jagged<u32>,
    floors: Jagged<SharedFloor>,
    of_condition: Vec<u32>,
    /// With the most that one run gives.
    of_resource: Vec<(u32, i64)>,
    known: HashTable<u32>,
    members: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct SharedFloor {
    resource: u32,
    floor: i64,
    /// The least that a run spends, and leaves.
    spends: i64,
    left: i64,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::plan) struct CountedLandmark {
    pub set: u32,
    pub runs: i64,
    /// What asks for most runs: a resource, and how much of it.
    deficit: Option<(u32, i64)>,
    /// It shares no action with an earlier landmark, so what it spends can be added up.
    is_apart: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct ResourceDemand {
    is_asked: bool,
    floor: i64,
    spent: i64,
    left: i64,
    deficit: i64,
}

#[derive(Clone, Debug, Default)]
pub(in crate::plan) struct CountedLandmarks {
    pub sets: AchieverSets,
    /// Of the latest evaluation. The first is the goal's.
    pub landmarks: Vec<CountedLandmark>,
    /// The first run of the one landmark comes before that of the other.
    pub orderings: Vec<(u32, u32)>,
    /// By action: what the bound has not been charged of its cost.
    pub remaining: Vec<i64>,
    pub spent: u64,
    costs: Vec<i64>,
    goal_set: u32,
    /// By set.
    landmark_of: Vec<Option<u32>>,
    is_in_landmark: Vec<bool>,
    demands: Vec<ResourceDemand>,
    asked: Vec<u32>,
    by_runs: Vec<u32>,
}

impl AchieverSets {
    fn fill(&mut self, ground: &GroundTask) {
        self.actions.clear();
        self.needs.clear();
        self.floors.clear();
        self.known.clear();
        self.of_condition.clear();
        self.of_resource.clear();
        for (condition, id) in ground.conditions.iter().zip(0..) {
            let is_floor = matches!(condition, GroundCondition::AtLeast { .. });
            (if is_floor { &[] } else { &ground.achievers[id] }).clone_into(&mut self.members);
            let set = self.intern(ground);
            self.of_condition.push(set);
        }
        for producers in (0..ground.resources.len() as u32).map(|resource| &ground.producers[resource]) {
            self.members.clear();
            self.members.extend(producers.iter().map(|(action, _)| *action));
            let set = self.intern(ground);
            self.of_resource.push((set, producers.iter().map(|(_, gain)| *gain).fold(1, i64::max)));
        }
    }

    fn intern(&mut self, ground: &GroundTask) -> u32 {
        let AchieverSets { actions, needs, floors, known, members, .. } = self;
        members.dedup();
        let hash = FxBuildHasher.hash_one(&members[..]);
        if let Some(set) = known.find(hash, |set| actions[*set] == members[..]) {
            return *set;
        }
        let is_shared = |need: &u32| {
            !matches!(ground.conditions[*need as usize], GroundCondition::AtLeast { .. })
                && members.iter().all(|action| ground.needs[*action].contains(need))
        };
        needs.push(members.first().into_iter().flat_map(|first| &ground.needs[*first]).copied().filter(is_shared));
        let share = |&Flow { resource, .. }: &Flow| {
            members.iter().try_fold(
                SharedFloor { resource, floor: i64::MAX, spends: i64::MAX, left: i64::MAX },
                |all, action| {
                    let flow = ground.flows[*action].iter().find(|flow| flow.resource == resource)?;
                    let (floor, spends) = (flow.floor?, (-flow.gain).max(0));
                    Some(SharedFloor {
                        resource,
                        floor: all.floor.min(floor),
                        spends: all.spends.min(spends),
                        left: all.left.min(floor - spends),
                    })
                },
            )
        };
        floors.push(members.first().into_iter().flat_map(|first| &ground.flows[*first]).filter_map(share));
        let set = actions.push(members.iter().copied());
        known.insert_unique(hash, set, |set| FxBuildHasher.hash_one(&actions[*set]));
        set
    }
}

impl CountedLandmarks {
    pub fn prepare(&mut self, ground: &GroundTask) {
        self.sets.fill(ground);
        self.landmarks.clear();
        self.asked.clear();
        self.costs.clear();
        self.costs.extend(ground.actions.iter().map(|action| action.least_cost));
        self.landmark_of.clear();
        self.landmark_of.resize(self.sets.actions.len() as usize, None);
        self.demands.clear();
        self.demands.resize(ground.resources.len(), ResourceDemand::default());
        self.spent = 4 * ground.size();
    }

    /// The least that the steps of a plan from here cost, or `IMPOSSIBLE`.
    pub fn bound(&mut self, now: GroundValues<'_>, shortfalls: &[i64], goal: u32) -> i64 {
        self.landmarks.drain(..).for_each(|landmark| self.landmark_of[landmark.set as usize] = None);
        self.asked.drain(..).for_each(|resource| self.demands[resource as usize] = ResourceDemand::default());
        self.orderings.clear();
        self.is_in_landmark.clear();
        self.is_in_landmark.resize(self.costs.len(), false);
        self.remaining.clone_from(&self.costs);
        self.spent += 16 + self.costs.len() as u64 / 8;
        self.gather(now, shortfalls, goal).map_or(IMPOSSIBLE, |()| self.price(now.ground))
    }

    /// `None` if a landmark has no action.
    fn gather(&mut self, now: GroundValues<'_>, shortfalls: &[i64], goal: u32) -> Option<()> {
        self.goal_set = self.sets.of_condition[goal as usize];
        self.add(self.goal_set, 1, None)?;
        let mut next = 0;
        for _ in 0..MAX_PASSES {
            while next < self.landmarks.len() {
                self.follow(now, shortfalls, next as u32)?;
                next += 1;
            }
            let mut has_grown = false;
            for at in 0..self.asked.len() {
                let resource = self.asked[at];
                let demand = &mut self.demands[resource as usize];
                let through_spending = if demand.spent == 0 { i64::MIN } else { demand.spent + demand.left };
                let deficit = demand.floor.max(through_spending) - now.level(resource);
                self.spent += 3;
                if deficit > demand.deficit {
                    (demand.deficit, has_grown) = (deficit, true);
                    let (set, gain) = self.sets.of_resource[resource as usize];
                    self.add(set, (deficit - 1) / gain + 1, Some((resource, deficit)))?;
                }
            }
            if !has_grown {
                break;
            }
        }
        Some(())
    }

    /// Asks for what all of a new landmark's actions need.
    fn follow(&mut self, now: GroundValues<'_>, shortfalls: &[i64], landmark: u32) -> Option<()> {
        let set = self.landmarks[landmark as usize].set;
        for at in 0..self.sets.needs[set].len() {
            let need = self.sets.needs[set][at] as usize;
            self.spent += 1;
            if shortfalls[need] > 0 {
                let earlier = self.add(self.sets.of_condition[need], 1, None)?;
                self.orderings.push((earlier, landmark));
            }
        }
        for at in 0..self.sets.floors[set].len() {
            let SharedFloor { resource, floor, .. } = self.sets.floors[set][at];
            self.spent += 3;
            if now.level(resource) < floor {
                let earlier = self.add(self.sets.of_resource[resource as usize].0, 1, None)?;
                self.orderings.push((earlier, landmark));
            }
        }
        Some(())
    }

    fn add(&mut self, set: u32, runs: i64, deficit: Option<(u32, i64)>) -> Option<u32> {
        let (actions, floors) = (&self.sets.actions[set], &self.sets.floors[set]);
        actions.first()?;
        let index = *self.landmark_of[set as usize].get_or_insert_with(|| {
            let is_apart = actions.iter().all(|action| !self.is_in_landmark[*action as usize]);
            actions.iter().filter(|_| is_apart).for_each(|action| self.is_in_landmark[*action as usize] = true);
            self.landmarks.push(CountedLandmark { set, runs: 0, deficit: None, is_apart });
            self.spent += 8 + 3 * actions.len() as u64;
            self.landmarks.len() as u32 - 1
        });
        let landmark = &mut self.landmarks[index as usize];
        let more = runs - landmark.runs;
        if more >= 0 && deficit.is_some() {
            landmark.deficit = deficit;
        }
        landmark.runs += more.max(0);
        for shared in floors.iter().filter(|_| more > 0) {
            let demand = &mut self.demands[shared.resource as usize];
            if !demand.is_asked {
                *demand = ResourceDemand { is_asked: true, floor: shared.floor, spent: 0, left: LIMIT, deficit: 0 };
                self.asked.push(shared.resource);
            }
            demand.floor = demand.floor.max(shared.floor);
            if landmark.is_apart && shared.spends > 0 {
                demand.spent = demand.spent.saturating_add(more.saturating_mul(shared.spends)).min(LIMIT);
                // The goal comes last, so its own floor must be left over.
                let of_goal = self.sets.floors[self.goal_set].iter().find(|it| it.resource == shared.resource);
                demand.left = demand.left.min(shared.left).max(of_goal.map_or(i64::MIN, |it| it.floor));
            }
            self.spent += 4;
        }
        Some(index)
    }

    /// Shares out the actions' costs, to the landmarks with most runs first.
    fn price(&mut self, ground: &GroundTask) -> i64 {
        self.by_runs.clear();
        self.by_runs.extend(0..self.landmarks.len() as u32);
        if self.landmarks.iter().any(|landmark| !landmark.is_apart) {
            self.by_runs.sort_unstable_by_key(|index| (-self.landmarks[*index as usize].runs, *index));
        }
        let (remaining, mut total) = (&mut self.remaining, 0_i64);
        for landmark in self.by_runs.iter().map(|index| &self.landmarks[*index as usize]) {
            let actions = &self.sets.actions[landmark.set];
            let share = actions.iter().map(|action| remaining[*action as usize]).fold(LIMIT, i64::min);
            let by_runs = share.saturating_mul(landmark.runs);
            // Where one producer is cheap and another gives much, the best price for each unit says more.
            let by_rate = landmark.deficit.map_or(0, |(resource, deficit)| {
                let most = self.sets.of_resource[resource as usize].1;
                let at_rate = |&(action, gain): &(u32, i64)| match remaining[action as usize] {
                    cost if cost == share && gain == most => 0,
                    cost => (i128::from(cost) * i128::from(deficit) / i128::from(gain.min(deficit))).min(LIMIT.into())
                        as i64,
                };
                let mut rates = ground.producers[resource].iter().map(at_rate);
                rates.try_fold(LIMIT, |least, rate| (rate > by_runs).then(|| least.min(rate))).unwrap_or(0)
            });
            actions.iter().for_each(|action| {
                remaining[*action as usize] -= if by_rate > 0 { remaining[*action as usize] } else { share }
            });
            total = total.saturating_add(by_runs.max(by_rate)).min(LIMIT);
        }
        total
    }
}
