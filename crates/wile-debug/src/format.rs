//! The recording format: JSON Lines, with a [`Header`] a [`Frame`] for each tick, and then [`END`].
//!
//! A frame holds only what has changed. Values that change steadily are stored with their rate,
//! and again only when they leave that line.

use serde::{Deserialize, Serialize};
use wile::inspect::{Answers, Datum, Memory, StepRange, Update};
use wile::{ObjectId, Rejection, Runtime, SuccessRecord};

/// Format 1 has no [`END`], no work, no map and no goods, and has the remaining costs only of watched agents' plans.
pub const VERSION: u64 = 2;
/// The last line. Without it, the writer never finished.
pub const END: &[u8] = br#"{"end":true}"#;
pub const MARK: &str = "recording";
/// Of one line. It is enough for the first tick of 100,000 agents with dozens of facts each.
pub const MAX_FRAME_BYTES: usize = 250 << 20;

/// An agent's or object's index among all that have joined.
pub type MemberId = u32;

pub type Point = [f64; 3];

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub wile: String,
    pub format: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Frame {
    pub time: f64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Member"))]
pub struct Identity {
    pub name: String,
    pub kind: Option<String>,
    /// An object has none. An agent's may change later, in its memory.
    #[serde(rename = "type")]
    pub agent_type: Option<String>,
}

impl Identity {
    pub fn of(runtime: &Runtime, object: ObjectId) -> Identity {
        let (domain, ty) = (runtime.domain(), runtime.as_agent(object).and_then(|agent| runtime.type_of(agent).ok()));
        Identity {
            name: wile::inspect::label(runtime, object).unwrap_or_default(),
            kind: runtime.kind_of(object).ok().flatten().map(|kind| domain.kind_name(kind).into()),
            agent_type: ty.map(|ty| domain.type_name(ty).into()),
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// The domain from now on, as TOML.
    Domain(String),
    /// It takes the next id.
    Join(Identity),
    Exists(MemberId, bool),
    /// A position and a velocity.
    At(MemberId, [f64; 3], [f64; 3]),
    /// An owner, unless it is shared; a fact, as `fact` or `kind.fact`; its value, and its rate.
    Fact(Option<MemberId>, String, Datum, f64),
    /// An owner and a fact as above, an item, and its entry.
    Entry(Option<MemberId>, String, MemberId, f64),
    /// An owner, a fact and perhaps an item, and in order the agents whose bookings of it have changed.
    /// 0 ends a booking, one that changes keeps its age, and a new one is the youngest.
    Booked(Option<MemberId>, String, Option<MemberId>, Vec<(MemberId, f64)>),
    Memory(MemberId, Box<Memory>),
    Answers(MemberId, Answers),
    Learned(SuccessRecord),
    Update(MemberId, f64, Update),
    Rethought(MemberId, Rethink<Row>),
    Watched(MemberId, bool),
    /// Of a watched agent. There is none while it cannot think.
    NextRethink(MemberId, Option<f64>),
    /// The first frame has one, if the recording tells of work at all.
    Budget(Option<u32>),
    /// The units that this tick's rethinks took, unless that is none, and the largest shares of them.
    Work(u64, Vec<Share>),
    /// A wall's points from now on. One that is gone has none.
    Wall(String, Vec<Point>),
    /// The way of an agent's running move, from where it then stood. With none, it heads for its target.
    Route(MemberId, Vec<Point>),
    /// The ranges of the plan that has just started, each with the index of its step.
    Ranges(MemberId, Vec<(usize, StepRange)>),
    Scene(SceneSetup),
}

/// How a scene answers in place of a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SceneSetup {
    /// Its agents go round the walls. A game's walls are only a picture.
    pub finds_paths: bool,
    /// A sensor, and its expression.
    pub answers: Vec<(String, String)>,
    /// What those expressions name, which need not be there at every moment.
    pub named: Vec<Identity>,
}

/// One decision: its agent, unless that left before it was seen; the goal that took most of it; and its units.
pub type Share = (Option<MemberId>, Option<String>, u64);

/// A decision, with its rejections in some compact form.
#[derive(Debug, Serialize, Deserialize)]
pub struct Rethink<R> {
    pub time: f64,
    pub graph_path: Vec<String>,
    pub rejected: Vec<R>,
    pub unlisted: u32,
}

/// Most rejections are the same from one rethink to the next.
#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Row {
    /// Its index in the agent's previous rethink.
    Same(u32),
    /// Likewise, with a new text.
    Reworded(u32, String),
    New(Box<Rejection>),
}

pub fn frame_too_large() -> String {
    format!("a tick of a recording is at most {} MiB", MAX_FRAME_BYTES >> 20)
}

/// Where a steady change leads after so many seconds.
pub fn extrapolate(value: f64, rate: f64, seconds: f64) -> f64 {
    if rate == 0.0 { value } else { ((value + rate * seconds) * 1e6).round() / 1e6 + 0.0 }
}
