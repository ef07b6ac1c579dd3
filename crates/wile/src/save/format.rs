//! A save's body, which is `postcard`. Version 1 is a [`Save`], and version 2 has an [`SavedAdditions`] after that.
//!
//! That has no field names: the order of fields and of variants is the format. A change to a released version needs
//! a new one, with these types kept to read the old. So none of the runtime's own types appears here.

use serde::{Deserialize, Serialize};

use super::FileSort;

pub(super) const VERSION: u32 = 2;

/// The bits of an agent's or object's id. 0 is none.
pub type SavedId = i64;
/// Millionths. Of a second, for a time.
pub type SavedNumber = i64;
/// A number, a bool as 0 or 1, an enum value as its place among its fact's values, or an id.
pub type SavedValue = i64;
/// The hash that a handle keeps of its name. An event may outlive the name.
pub type SavedHandle = u64;
pub type SavedPoint = [f64; 3];

#[derive(Serialize, Deserialize)]
pub struct Save<'a> {
    pub sort: FileSort,
    /// As one TOML text. Every name below is one of its.
    pub domain: &'a str,
    pub state: SavedState<'a>,
    /// Those that the game has not taken yet.
    pub events: Vec<SavedEvent<'a>>,
    /// Work that need not be done again. Only the version of Wile that wrote it reads it.
    pub shortcuts: &'a [u8],
    /// The sandbox's.
    pub extra: &'a [u8],
}

/// With [`SavedAdditions`], all that the state hash covers.
#[derive(Serialize, Deserialize)]
pub struct SavedState<'a> {
    #[serde(borrow)]
    pub world: SavedWorld<'a>,
    /// One for each of the world's minds.
    pub courses: Vec<SavedCourse<'a>>,
    /// The game's writes since the last tick, each with its fact, agent and object.
    pub pinned: Vec<(&'a str, SavedId, SavedId, SavedValue)>,
    pub raised: Vec<SavedRaise<'a>>,
    pub ticks: u64,
    pub agents_spawned: u64,
    pub work_limit: u32,
    pub budget: Option<u32>,
    /// The work that the last tick overran by.
    pub debt: u64,
}

#[derive(Serialize, Deserialize)]
pub struct SavedWorld<'a> {
    pub now: SavedNumber,
    pub slots: u32,
    /// The last is reused first.
    pub free: Vec<SavedId>,
    #[serde(borrow)]
    pub shared: Vec<(&'a str, SavedValue)>,
    /// The names of each mind's values.
    pub agent_facts: Vec<&'a str>,
    pub kinds: Vec<SavedKind<'a>>,
    /// In the order of their turns.
    pub blackboards: Vec<SavedBlackboard<'a>>,
    pub types: Vec<SavedType<'a>>,
    /// The removed objects that plans still name.
    pub gone: Vec<SavedTarget>,
    /// The objects to offer to their waiters in the next tick.
    pub freed: Vec<SavedId>,
    pub waits_begun: u64,
}

#[derive(Serialize, Deserialize)]
pub struct SavedKind<'a> {
    pub name: Option<&'a str>,
    /// The names of each object's values.
    pub facts: Vec<&'a str>,
    /// In the order that breaks ties.
    pub objects: Vec<SavedObject<'a>>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedObject<'a> {
    pub body: SavedTarget,
    pub name: Option<&'a str>,
    pub values: Vec<SavedValue>,
    /// In the order of their claims, if its kind has a capacity.
    pub holders: Vec<SavedId>,
    /// Longest first, each with its place among all waits.
    pub waiters: Vec<(SavedId, u64)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SavedTarget {
    pub id: SavedId,
    pub user_data: u64,
    pub at: SavedPoint,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum SavedSubject<'a> {
    Action(&'a str),
    Goal(&'a str),
}

#[derive(Serialize, Deserialize)]
pub struct SavedType<'a> {
    pub name: &'a str,
    /// Completed, and failed.
    pub tallies: Vec<(SavedSubject<'a>, u32, u32)>,
    pub switches: Vec<(SavedSubject<'a>, bool)>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedBlackboard<'a> {
    pub id: SavedId,
    pub agent_type: &'a str,
    pub values: Vec<SavedValue>,
    pub personal: Vec<(SavedId, &'a str, SavedValue)>,
    pub event_times: Vec<(&'a str, SavedNumber)>,
    pub switches: Vec<(SavedSubject<'a>, bool)>,
    pub cooldowns: Vec<(SavedSubject<'a>, SavedNumber)>,
    /// An action, its target, when the wait ends, and how often it has doubled.
    pub back_offs: Vec<(&'a str, SavedId, SavedNumber, u32)>,
    /// An object, how many reasons there are to hold it, and whether the game's is one.
    pub holds: Vec<(SavedId, u32, bool)>,
    pub is_busy: bool,
}

#[derive(Serialize, Deserialize)]
pub struct SavedCourse<'a> {
    #[serde(borrow)]
    pub pursuit: Option<SavedPursuit<'a>>,
    pub steps: Vec<SavedStep<'a>>,
    pub current: u32,
    pub active: Option<SavedActive<'a>>,
    pub runs_begun: u64,
    pub next_rethink: SavedNumber,
    pub beat: u16,
    pub rethink_every: Option<SavedNumber>,
    pub paused_at: Option<SavedNumber>,
    pub waiting_since: u64,
    pub must_abort: bool,
    pub must_cancel: bool,
    /// With its target, and whether it has begun.
    pub order: Option<(SavedWay<'a>, SavedId, bool)>,
    pub given_up: Vec<&'a str>,
    /// A sensor, its objects, its answer, and when that lapses.
    pub answers: Vec<(&'a str, Vec<SavedId>, SavedValue, SavedNumber)>,
}

/// One way to do an action or reach a goal.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SavedWay<'a> {
    #[serde(borrow)]
    pub subject: SavedSubject<'a>,
    /// Among the subject's: one for each option and kind of target, as declared.
    pub index: u32,
    /// The type whose tuning it has, if the agent has changed to another.
    pub former_type: Option<&'a str>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedPursuit<'a> {
    #[serde(borrow)]
    pub way: SavedWay<'a>,
    pub target: SavedId,
    pub cost: SavedNumber,
    pub score: SavedNumber,
    pub is_optimal: bool,
    pub priority: SavedNumber,
    pub started_at: SavedNumber,
    pub remaining_cost: SavedNumber,
    pub remaining_score: SavedNumber,
    pub is_steered: bool,
    pub has_announced_approach: bool,
}

#[derive(Serialize, Deserialize)]
pub struct SavedStep<'a> {
    #[serde(borrow)]
    pub way: SavedWay<'a>,
    /// It is what the goal `does`.
    pub is_finish: bool,
    pub target: SavedId,
    pub cost: SavedNumber,
    pub parent: Option<u16>,
    /// Its place in `agent::saving::STATUSES`.
    pub status: u8,
    pub is_needed: bool,
}

#[derive(Serialize, Deserialize)]
pub struct SavedActive<'a> {
    pub told_task: Option<&'a str>,
    pub told_target: Option<SavedTarget>,
    pub told_approach: Option<(f64, SavedPoint)>,
    /// Their places in `agent::saving::PHASES` and `ENDINGS`.
    pub phase: u8,
    pub ending: u8,
    pub task: Option<u32>,
    pub runs_done: u32,
    pub is_told_to_repeat: bool,
    pub started_at: SavedNumber,
    pub share_left: SavedNumber,
    pub is_interruptible: bool,
    pub bests: Vec<SavedNumber>,
    pub runs_without_progress: u8,
}

#[derive(Serialize, Deserialize)]
pub struct SavedRaise<'a> {
    pub event: &'a str,
    pub source: SavedId,
    pub audience: SavedAudience,
}

#[derive(Serialize, Deserialize)]
pub enum SavedAudience {
    Everyone,
    One(SavedId),
    Near(SavedPoint, f64),
}

#[derive(Serialize, Deserialize)]
pub struct SavedEvent<'a> {
    pub time: f64,
    pub agent: SavedId,
    pub user_data: u64,
    pub goal: Option<SavedHandle>,
    #[serde(borrow)]
    pub kind: SavedEventKind<'a>,
}

#[derive(Serialize, Deserialize)]
pub enum SavedEventKind<'a> {
    PlanStarted(Option<SavedTarget>, f64),
    PlanEnded(Option<SavedTarget>, #[serde(borrow)] SavedEnd<'a>),
    StepStarted(SavedRun),
    StepRepeated(SavedRun),
    TaskStarted(SavedRun),
    StepRetargeted(SavedRun),
    StepEnded(SavedRun, SavedEnd<'a>),
    StepSkipped(SavedHandle, Option<SavedTarget>),
    Message(&'a str, Option<SavedHandle>, Option<SavedTarget>),
    GaveUp,
    HandedBack(SavedEnd<'a>),
    TeamFormed(SavedMembership),
    TeamEnded(SavedMembership, SavedEnd<'a>),
}

/// A team, its job, a role and the target.
pub type SavedMembership = (u64, SavedHandle, SavedHandle, Option<SavedTarget>);

/// An outcome and its reason, by their names, and the condition behind that.
#[derive(Serialize, Deserialize)]
pub struct SavedEnd<'a> {
    pub outcome: &'a str,
    pub reason: Option<(&'a str, Option<&'a str>)>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedRun {
    pub serial: u64,
    pub action: SavedHandle,
    pub option: Option<SavedHandle>,
    pub task: Option<SavedHandle>,
    pub target: Option<SavedTarget>,
    pub approach: Option<(f64, SavedPoint)>,
}

/// What version 2 adds. A save of version 1 reads as the default.
#[derive(Default, Serialize, Deserialize)]
pub struct SavedAdditions<'a> {
    /// One for each course.
    #[serde(borrow)]
    pub courses: Vec<SavedCourseAdditions<'a>>,
    /// The agents whose reports compete, in the order of those.
    pub reports: Vec<SavedId>,
    pub area_waits: Vec<SavedAreaWait<'a>>,
    /// What the game has raised under a budget. It goes before [`SavedState::raised`].
    pub raised_first: Vec<SavedRaise<'a>>,
    pub delivery: Option<SavedDelivery<'a>>,
    /// The point of each place that the rest holds as a value or as an id.
    pub places: Vec<(SavedId, SavedPoint)>,
    /// The places that raised events carry, by index among `raised_first` and then [`SavedState::raised`].
    pub raised_at: Vec<(u32, SavedPoint)>,
    /// The ids that a scene has taken for what its script adds later.
    pub reserved: Vec<SavedId>,
    /// By index among [`Save::events`]. The state hash leaves them out.
    pub event_ranges: Vec<(u32, SavedRange)>,
    /// The same, for their further targets, each with its name.
    pub event_further: Vec<(u32, Vec<(SavedHandle, SavedId)>)>,
    pub further: Vec<SavedFurther>,
    pub goods: SavedGoods<'a>,
    pub teams: SavedTeams<'a>,
}

/// A job, and which of its targets.
pub type SavedJob<'a> = (&'a str, u32);

#[derive(Default, Serialize, Deserialize)]
pub struct SavedTeams<'a> {
    /// How many ids have been given out.
    pub begun: u64,
    #[serde(borrow)]
    pub teams: Vec<SavedTeam<'a>>,
    /// What the game has started and is yet to form: an id, a job, its target, and the members in the order of the roles.
    pub orders: Vec<(u64, SavedJob<'a>, SavedId, Vec<SavedId>)>,
    pub retries: Vec<SavedRetry<'a>>,
    /// By job, when each ends.
    pub cooldowns: Vec<(&'a str, SavedNumber)>,
    /// The agents whose team has ended, and how their plans are to end.
    pub dismissed: Vec<(SavedId, SavedEnd<'a>)>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedTeam<'a> {
    pub id: u64,
    #[serde(borrow)]
    pub job: SavedJob<'a>,
    pub target: SavedId,
    pub members: Vec<SavedMember<'a>>,
    pub formed_at: SavedNumber,
    pub deadline: Option<SavedNumber>,
    pub is_ordered: bool,
    pub open_stages: u64,
}

#[derive(Serialize, Deserialize)]
pub struct SavedMember<'a> {
    pub agent: SavedId,
    pub role: &'a str,
    pub target: SavedId,
    pub bid: SavedNumber,
    /// Working, done, or else how it was lost.
    pub part: u8,
    pub may_start: bool,
    pub has_begun_last: bool,
    pub arrived_within: Option<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedRetry<'a> {
    #[serde(borrow)]
    pub job: SavedJob<'a>,
    pub target: SavedId,
    pub until: SavedNumber,
    pub unfinished: u8,
    pub waits: u8,
    pub at_fault: Vec<(SavedId, u8)>,
}

/// The id that stands for several further targets, and those.
pub type SavedFurther = (SavedId, [SavedId; 3]);

#[derive(Default, Serialize, Deserialize)]
pub struct SavedGoods<'a> {
    /// A fact with `per`, its owner, an item, and that one's number.
    #[serde(borrow)]
    pub entries: Vec<(&'a str, SavedId, SavedId, SavedNumber)>,
    pub bookings: SavedBookings<'a>,
    /// Of `random`, and how many numbers it has given each agent. Version 1 has no seed.
    pub seed: Option<u64>,
    pub draws: Vec<(SavedId, u32)>,
}

/// Who has booked how much, oldest first.
pub type SavedLedger = Vec<(SavedId, SavedNumber)>;

/// An owner of a fact with `per` is the low halves of two ids: the owner's above the item's.
#[derive(Default, Serialize, Deserialize)]
pub struct SavedBookings<'a> {
    /// By fact and owner.
    #[serde(borrow)]
    pub booked: Vec<(&'a str, SavedId, SavedLedger)>,
    /// What to offer to those who wait, in the next tick, and whether some was booked.
    pub risen: Vec<(&'a str, SavedId, bool)>,
    /// By fact, longest first.
    pub waiters: Vec<(&'a str, Vec<SavedId>)>,
    /// The agents that have lost a booking, and are yet to be aborted.
    pub evicted: Vec<SavedId>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedAreaWait<'a> {
    pub agent: SavedId,
    pub kind: &'a str,
    /// Which filter of the kind it has. If there is no such one, any will do.
    pub pool: u32,
    pub at: SavedPoint,
    pub radius: f64,
    /// Among all waits.
    pub place: u64,
    /// If the agent has been offered an object, and has yet to rethink: how many were before it.
    pub offer: Option<u8>,
}

/// An event that has reached only some of its listeners.
#[derive(Serialize, Deserialize)]
pub struct SavedDelivery<'a> {
    pub event: &'a str,
    pub source: SavedId,
    /// The last is next. Each has how many times it is to hear the event.
    pub listeners: Vec<(SavedId, u32)>,
    pub has_changed_shared: bool,
    pub at: Option<SavedPoint>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedCourseAdditions<'a> {
    /// How far its goal was, when its plan started.
    pub shortfall: Option<SavedNumber>,
    /// The waits after failures, by action and target, that give way to what is untried; and whether they are doing so.
    #[serde(borrow)]
    pub deferred: Vec<(&'a str, SavedId, bool)>,
    /// Goals and their targets.
    pub tried: Vec<(&'a str, SavedId)>,
    /// A goal, its target, how far it was, and the plans that brought it no nearer.
    pub stalls: Vec<(SavedWay<'a>, SavedId, SavedNumber, u8)>,
    pub is_unconditional: bool,
    pub was_kept: bool,
    pub tracking: Option<SavedTracking<'a>>,
    pub told_range: Option<SavedRange>,
    pub answers: Option<SavedAnswers<'a>>,
    /// The further targets of its steps, goal, order, `tried`, `stalls` and `earlier_targets`, if any has some.
    pub further: Vec<SavedId>,
}

/// A move's `beyond` and `by_path`.
pub type SavedRange = (f64, bool);

/// The paths that an agent keeps, and the answers that come to it later.
#[derive(Serialize, Deserialize)]
pub struct SavedAnswers<'a> {
    pub serial: u64,
    #[serde(borrow)]
    pub paths: Vec<SavedPath<'a>>,
    pub are_paths_late: bool,
    /// The ground that it has covered, and how much it had when it last went otherwise than by this move.
    pub covered: (f64, f64),
    pub moved_by: Option<&'a str>,
    pub toward: Option<SavedId>,
    pub sensors: Vec<SavedLateAnswer<'a>>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedPath<'a> {
    pub action: &'a str,
    pub from: SavedPoint,
    pub target: SavedId,
    pub to: SavedPoint,
    pub within: f64,
    pub range: SavedRange,
    /// Its length, its end, and whether the game gave that.
    pub path: Option<(f64, SavedPoint, bool)>,
    pub spread: f64,
    pub covered: Option<f64>,
    pub is_open: bool,
    pub is_stale: bool,
    pub serial: u64,
    pub asked_at: SavedNumber,
}

#[derive(Serialize, Deserialize)]
pub struct SavedLateAnswer<'a> {
    pub sensor: &'a str,
    pub args: Vec<SavedId>,
    pub value: SavedValue,
    pub is_answered: bool,
    pub lapses: SavedNumber,
    pub open: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedTracking<'a> {
    /// A fact, its object, and its value before and after the running step changed it.
    #[serde(borrow)]
    pub own: Vec<(&'a str, SavedId, SavedValue, Option<SavedValue>)>,
    /// Where a move last was, the ground so far, and its start if nothing is known of its route.
    pub odometer: Option<(SavedPoint, f64, Option<SavedPoint>)>,
    pub time_elsewhere: SavedNumber,
    pub earlier_targets: Vec<(SavedId, SavedNumber)>,
    pub seen: Vec<SavedNumber>,
    pub shortfall_ahead: Option<SavedNumber>,
    /// If its `timeout` is an expression: what that gave.
    pub timeout: Option<SavedNumber>,
}
