//! A save's body, which is `postcard`. Version 1 is a [`Save`], and version 2 has an [`Added`] after that.
//!
//! That has no field names: the order of fields and of variants is the format. A change to a released version needs
//! a new one, with these types kept to read the old. So none of the runtime's own types appears here.

use serde::{Deserialize, Serialize};

use super::Sort;

pub(super) const VERSION: u32 = 2;

/// The bits of an agent's or object's id. 0 is none.
pub type Id = i64;
/// Millionths. Of a second, for a time.
pub type Number = i64;
/// A number, a bool as 0 or 1, an enum value as its place among its fact's values, or an id.
pub type Value = i64;
/// The hash that a handle keeps of its name. An event may outlive the name.
pub type Handle = u64;
pub type Point = [f64; 3];

#[derive(Serialize, Deserialize)]
pub struct Save<'a> {
    pub sort: Sort,
    /// As one TOML text. Every name below is one of its.
    pub domain: &'a str,
    pub state: State<'a>,
    /// Those that the game has not taken yet.
    pub events: Vec<Event<'a>>,
    /// Work that need not be done again. Only the version of Wile that wrote it reads it.
    pub shortcuts: &'a [u8],
    /// The sandbox's.
    pub extra: &'a [u8],
}

/// With [`Added`], all that the state hash covers.
#[derive(Serialize, Deserialize)]
pub struct State<'a> {
    #[serde(borrow)]
    pub world: World<'a>,
    /// One for each of the world's minds.
    pub courses: Vec<Course<'a>>,
    /// The game's writes since the last tick, each with its fact, agent and object.
    pub pinned: Vec<(&'a str, Id, Id, Value)>,
    pub raised: Vec<Raise<'a>>,
    pub ticks: u64,
    pub agents_spawned: u64,
    pub work_limit: u32,
    pub budget: Option<u32>,
    /// The work that the last tick overran by.
    pub debt: u64,
}

#[derive(Serialize, Deserialize)]
pub struct World<'a> {
    pub now: Number,
    pub slots: u32,
    /// The last is reused first.
    pub free: Vec<Id>,
    #[serde(borrow)]
    pub shared: Vec<(&'a str, Value)>,
    /// The names of each mind's values.
    pub agent_facts: Vec<&'a str>,
    pub kinds: Vec<Kind<'a>>,
    /// In the order of their turns.
    pub minds: Vec<Mind<'a>>,
    pub types: Vec<Type<'a>>,
    /// The removed objects that plans still name.
    pub gone: Vec<Target>,
    /// The objects to offer to their waiters in the next tick.
    pub freed: Vec<Id>,
    pub waits_begun: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Kind<'a> {
    pub name: Option<&'a str>,
    /// The names of each object's values.
    pub facts: Vec<&'a str>,
    /// In the order that breaks ties.
    pub objects: Vec<Object<'a>>,
}

#[derive(Serialize, Deserialize)]
pub struct Object<'a> {
    pub body: Target,
    pub name: Option<&'a str>,
    pub values: Vec<Value>,
    /// In the order of their claims, if its kind has a capacity.
    pub holders: Vec<Id>,
    /// Longest first, each with its place among all waits.
    pub waiters: Vec<(Id, u64)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Target {
    pub id: Id,
    pub user_data: u64,
    pub at: Point,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Subject<'a> {
    Action(&'a str),
    Goal(&'a str),
}

#[derive(Serialize, Deserialize)]
pub struct Type<'a> {
    pub name: &'a str,
    /// Completed, and failed.
    pub tallies: Vec<(Subject<'a>, u32, u32)>,
    pub switches: Vec<(Subject<'a>, bool)>,
}

#[derive(Serialize, Deserialize)]
pub struct Mind<'a> {
    pub id: Id,
    pub agent_type: &'a str,
    pub values: Vec<Value>,
    pub personal: Vec<(Id, &'a str, Value)>,
    pub event_times: Vec<(&'a str, Number)>,
    pub switches: Vec<(Subject<'a>, bool)>,
    pub cooldowns: Vec<(Subject<'a>, Number)>,
    /// An action, its target, when the wait ends, and how often it has doubled.
    pub back_offs: Vec<(&'a str, Id, Number, u32)>,
    /// An object, how many reasons there are to hold it, and whether the game's is one.
    pub holds: Vec<(Id, u32, bool)>,
    pub is_busy: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Course<'a> {
    #[serde(borrow)]
    pub pursuit: Option<Pursuit<'a>>,
    pub steps: Vec<Step<'a>>,
    pub current: u32,
    pub active: Option<Active<'a>>,
    pub runs_begun: u64,
    pub next_rethink: Number,
    pub beat: u16,
    pub rethink_every: Option<Number>,
    pub paused_at: Option<Number>,
    pub waiting_since: u64,
    pub must_abort: bool,
    pub must_cancel: bool,
    /// With its target, and whether it has begun.
    pub order: Option<(Way<'a>, Id, bool)>,
    pub given_up: Vec<&'a str>,
    /// A sensor, its objects, its answer, and when that lapses.
    pub answers: Vec<(&'a str, Vec<Id>, Value, Number)>,
}

/// One way to do an action or reach a goal.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Way<'a> {
    #[serde(borrow)]
    pub subject: Subject<'a>,
    /// Among the subject's: one for each option and kind of target, as declared.
    pub index: u32,
    /// The type whose tuning it has, if the agent has changed to another.
    pub former_type: Option<&'a str>,
}

#[derive(Serialize, Deserialize)]
pub struct Pursuit<'a> {
    #[serde(borrow)]
    pub way: Way<'a>,
    pub target: Id,
    pub cost: Number,
    pub score: Number,
    pub is_optimal: bool,
    pub priority: Number,
    pub started_at: Number,
    pub remaining_cost: Number,
    pub remaining_score: Number,
    pub is_steered: bool,
    pub has_announced_approach: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Step<'a> {
    #[serde(borrow)]
    pub way: Way<'a>,
    /// It is what the goal `does`.
    pub is_finish: bool,
    pub target: Id,
    pub cost: Number,
    pub parent: Option<u16>,
    /// Its place in `agent::saving::STATUSES`.
    pub status: u8,
    pub is_needed: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Active<'a> {
    pub told_task: Option<&'a str>,
    pub told_target: Option<Target>,
    pub told_approach: Option<(f64, Point)>,
    /// Their places in `agent::saving::PHASES` and `ENDINGS`.
    pub phase: u8,
    pub ending: u8,
    pub task: Option<u32>,
    pub runs_done: u32,
    pub is_told_to_repeat: bool,
    pub started_at: Number,
    pub share_left: Number,
    pub is_interruptible: bool,
    pub bests: Vec<Number>,
    pub runs_without_progress: u8,
}

#[derive(Serialize, Deserialize)]
pub struct Raise<'a> {
    pub event: &'a str,
    pub source: Id,
    pub audience: Audience,
}

#[derive(Serialize, Deserialize)]
pub enum Audience {
    Everyone,
    One(Id),
    Near(Point, f64),
}

#[derive(Serialize, Deserialize)]
pub struct Event<'a> {
    pub time: f64,
    pub agent: Id,
    pub user_data: u64,
    pub goal: Option<Handle>,
    #[serde(borrow)]
    pub kind: EventKind<'a>,
}

#[derive(Serialize, Deserialize)]
pub enum EventKind<'a> {
    PlanStarted(Option<Target>, f64),
    PlanEnded(Option<Target>, #[serde(borrow)] End<'a>),
    StepStarted(Run),
    StepRepeated(Run),
    TaskStarted(Run),
    StepRetargeted(Run),
    StepEnded(Run, End<'a>),
    StepSkipped(Handle, Option<Target>),
    Message(&'a str, Option<Handle>, Option<Target>),
    GaveUp,
    HandedBack(End<'a>),
}

/// An outcome and its reason, by their names, and the condition behind that.
#[derive(Serialize, Deserialize)]
pub struct End<'a> {
    pub outcome: &'a str,
    pub reason: Option<(&'a str, Option<&'a str>)>,
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub serial: u64,
    pub action: Handle,
    pub option: Option<Handle>,
    pub task: Option<Handle>,
    pub target: Option<Target>,
    pub approach: Option<(f64, Point)>,
}

/// What version 2 adds. A save of version 1 reads as the default.
#[derive(Default, Serialize, Deserialize)]
pub struct Added<'a> {
    /// One for each course.
    #[serde(borrow)]
    pub courses: Vec<AddedCourse<'a>>,
    /// The agents whose reports compete, in the order of those.
    pub reports: Vec<Id>,
}

#[derive(Serialize, Deserialize)]
pub struct AddedCourse<'a> {
    /// How far its goal was, when its plan started.
    pub shortfall: Option<Number>,
    /// The waits after failures, by action and target, that give way to what is untried; and whether they are doing so.
    #[serde(borrow)]
    pub deferred: Vec<(&'a str, Id, bool)>,
    /// Goals and their targets.
    pub tried: Vec<(&'a str, Id)>,
    /// A goal, its target, how far it was, and the plans that brought it no nearer.
    pub stalls: Vec<(Way<'a>, Id, Number, u8)>,
    pub is_unconditional: bool,
    pub was_kept: bool,
    pub tracking: Option<Tracking<'a>>,
}

#[derive(Serialize, Deserialize)]
pub struct Tracking<'a> {
    /// A fact, its object, and its value before and after the running step changed it.
    #[serde(borrow)]
    pub own: Vec<(&'a str, Id, Value, Option<Value>)>,
    /// Where a move last was, the ground so far, and its start if nothing is known of its route.
    pub odometer: Option<(Point, f64, Option<Point>)>,
    pub time_elsewhere: Number,
    pub earlier_targets: Vec<(Id, Number)>,
    pub seen: Vec<Number>,
}
