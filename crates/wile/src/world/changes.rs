//! What has changed lately, and which agents that concerns.
//!
//! An agent that has looked at the world and found nothing to do sleeps until a time, or until one of
//! the *topics* that it read changes. Topics are coarse: sharing one only wakes an agent for nothing.
//! The watch on a plan notes none for the agent itself, or for the objects that it holds: those wake just whom they concern.

use serde::{Deserialize, Serialize};

use super::lists::List;
use super::{Blackboard, World};
use crate::geometry::{Point, distance};
use crate::ids::{AgentId, FactId, KindId};
use crate::save::{self, Checked, Flaw};

/// One bit for each topic.
pub(crate) type Topics = u64;

/// Where objects stand and whether they exist: a bit for each kind, one for agents with none, and [`POINTS`].
pub(crate) const PLACES: Topics = ((1 << 30) - 1) << 32;
/// Places that are not objects. They never change, but what has read one depends on where the agent stands.
pub(super) const POINTS: Topics = 1 << 60;
pub(crate) const CLAIMS: Topics = 1 << 62;
pub(crate) const SUCCESS_RATES: Topics = 1 << 63;

/// For a fact that is not one agent's own.
pub(super) fn topic_of_fact(fact: FactId) -> Topics {
    1 << (fact.index() % 32)
}

pub(super) fn topic_of_kind(kind: Option<KindId>) -> Topics {
    1 << (32 + kind.map_or(29, |kind| kind.index() % 28))
}

#[derive(Clone, Debug)]
pub(crate) struct Changes {
    /// How many there have been.
    pub count: u64,
    /// By topic, the count at its latest.
    latest: [u64; 64],
    /// The topics of this tick and the one before. Every sleeper has been tested against all older ones.
    recent: [Topics; 2],
}

/// When an agent must next be looked at. These lie side by side, so that a tick passes over sleepers quickly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Alarm {
    pub due: i64,
    /// When it must be looked at only to rethink.
    pub rethink_at: i64,
    pub topics: Topics,
    pub seen: u64,
    pub agent: AgentId,
}

/// What makes an agent's own earlier conclusions stale.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct DirtyMarks {
    /// Counts changes to its facts, its plan and its settings.
    pub wakes: u32,
    /// Counts changes of its position.
    pub moves: u32,
    /// What it last concluded about its plan holds while it is nearer than this to there.
    pub safe_zone: (Point, f64),
}

/// Who sleeps until when, for a save.
#[derive(Serialize, Deserialize)]
pub(crate) struct SleepState {
    count: u64,
    latest: Vec<u64>,
    recent: [Topics; 2],
    /// In the order of the turns.
    agents: Vec<(i64, i64, Topics, u64, DirtyMarks)>,
}

impl Default for Changes {
    fn default() -> Self {
        Changes { count: 0, latest: [0; 64], recent: [0; 2] }
    }
}

impl Changes {
    #[inline]
    pub fn note(&mut self, topic: Topics) {
        self.count += 1;
        self.latest[topic.trailing_zeros() as usize % 64] = self.count;
        self.recent[0] |= topic;
    }

    pub fn end_tick(&mut self) {
        self.recent = [0, self.recent[0]];
    }

    pub fn any_since(&self, seen: u64, mut topics: Topics) -> bool {
        while topics != 0 && self.latest[topics.trailing_zeros() as usize] <= seen {
            topics &= topics - 1;
        }
        topics != 0
    }
}

impl Blackboard {
    /// Has the agent watch its plan afresh. What it has thought goes by topics, and stands.
    pub(super) fn look_again(&mut self, alarms: &mut [Alarm]) {
        (self.dirty.safe_zone.1, alarms[self.alarm as usize].due) = (-1.0, 0);
    }
}

impl World {
    /// The first agent that is awake, from this place among the alarms on. A mere routine rethink wakes it only `to_think`.
    #[inline]
    pub fn next_awake(&self, from: usize, to_think: bool) -> Option<(usize, AgentId)> {
        let (now, recent) =
            (if self.takes_shortcuts { self.now } else { i64::MAX }, self.changes.recent[0] | self.changes.recent[1]);
        let is_awake = |alarm: &Alarm| {
            alarm.due <= now
                || to_think && alarm.rethink_at <= now
                || alarm.topics & recent != 0 && self.changes.any_since(alarm.seen, alarm.topics & recent)
        };
        let place = from + self.alarms.get(from..)?.iter().position(is_awake)?;
        Some((place, self.alarms[place].agent))
    }

    /// The agent's place in the order of turns.
    pub fn turn_place(&self, agent: AgentId) -> usize {
        self.blackboards[agent.0].alarm as usize
    }

    /// Wakes the agent, and makes it work everything out afresh.
    #[inline]
    pub fn wake(&mut self, agent: AgentId) {
        if let Some(blackboard) = self.blackboards.get_mut(agent.0) {
            blackboard.dirty.wakes = blackboard.dirty.wakes.wrapping_add(1);
            self.alarms[blackboard.alarm as usize].due = 0;
        }
    }

    #[inline]
    pub(super) fn wake_watchers(&mut self, watchers: List) {
        for agent in self.queues.holders.get(watchers) {
            self.blackboards[agent.0].look_again(&mut self.alarms);
        }
    }

    /// Whether it is due to be looked at anyway.
    pub fn has_been_woken(&self, agent: AgentId) -> bool {
        self.alarms[self.turn_place(agent)].due == 0
    }

    pub fn wake_all(&mut self) {
        (0..self.alarms.len()).for_each(|alarm| self.wake(self.alarms[alarm].agent));
    }

    pub fn set_alarm(&mut self, agent: AgentId, due: i64, rethink_at: i64, topics: Topics) {
        self.alarms[self.blackboards[agent.0].alarm as usize] =
            Alarm { due, rethink_at, topics, seen: self.changes.count, agent };
    }

    pub fn sleep_state(&self) -> SleepState {
        let Changes { count, latest, recent } = self.changes;
        let agents = self
            .alarms
            .iter()
            .map(|it| (it.due, it.rethink_at, it.topics, it.seen, self.blackboards[it.agent.0].dirty));
        SleepState { count, latest: latest.into(), recent, agents: agents.collect() }
    }

    pub fn restore_sleep_state(&mut self, SleepState { count, latest, recent, agents }: SleepState) -> Checked<()> {
        let latest = latest.try_into().map_err(|_| Flaw("the list of changes"))?;
        self.changes = Changes { count: save::count(count)?, latest, recent };
        for (alarm, (due, rethink_at, topics, seen, dirty)) in self.alarms.iter_mut().zip(agents) {
            (*alarm, self.blackboards[alarm.agent.0].dirty) =
                (Alarm { due, rethink_at, topics, seen, ..*alarm }, dirty);
        }
        Ok(())
    }

    pub(super) fn note_move(&mut self, agent: AgentId, to: Point) {
        if let Some(blackboard) = self.blackboards.get_mut(agent.0) {
            let DirtyMarks { moves, safe_zone: (anchor, length), .. } = &mut blackboard.dirty;
            *moves = moves.wrapping_add(1);
            self.agent_places.iter_mut().for_each(|places| places.place(blackboard.alarm as usize, to));
            if *length < f64::INFINITY && distance(*anchor, to) >= *length {
                (*length, self.alarms[blackboard.alarm as usize].due) = (-1.0, 0);
            }
        }
    }
}
