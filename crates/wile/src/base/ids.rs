//! Small handles, passed by value.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU64;

use slotmap::{DefaultKey, Key, KeyData};

/// A name's index in one domain, with a hash of the name above it.
///
/// Stamps compare by the hash alone, so a handle means the same name in every version of a domain.
#[derive(Clone, Copy)]
pub(crate) struct Stamp(NonZeroU64);

impl Stamp {
    const INDEX_BITS: u32 = 24;

    /// Set in every stamp, so that an `Option` of one takes no more room.
    const MARK: NonZeroU64 = NonZeroU64::new(1 << 63).unwrap();

    pub fn new(hash: u64, index: usize) -> Stamp {
        Stamp(Stamp::MARK | hash << Stamp::INDEX_BITS | index as u64 & ((1 << Stamp::INDEX_BITS) - 1))
    }

    pub fn index(self) -> usize {
        (self.0.get() & ((1 << Stamp::INDEX_BITS) - 1)) as usize
    }

    pub fn name_hash(self) -> u64 {
        self.0.get() >> Stamp::INDEX_BITS
    }
}

impl Default for Stamp {
    fn default() -> Self {
        Stamp(Stamp::MARK)
    }
}

impl PartialEq for Stamp {
    fn eq(&self, other: &Stamp) -> bool {
        self.name_hash() == other.name_hash()
    }
}

impl Eq for Stamp {}

impl PartialOrd for Stamp {
    fn partial_cmp(&self, other: &Stamp) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Stamp {
    fn cmp(&self, other: &Stamp) -> Ordering {
        self.name_hash().cmp(&other.name_hash())
    }
}

impl Hash for Stamp {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name_hash().hash(state);
    }
}

impl fmt::Debug for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.index().fmt(f)
    }
}

/// A handle for something that a domain declares.
pub(crate) trait DomainId: Copy {
    fn from_stamp(stamp: Stamp) -> Self;
    fn stamp(self) -> Stamp;
}

macro_rules! domain_ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        ///
        /// It stands for its name, so it stays valid across a [reload](crate::Runtime::reload). Its order is
        /// fixed but means nothing. The default one names nothing.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(Stamp);

        impl $name {
            /// The id as a number, for another language or the game's own saves. It is never 0, and depends only on the name.
            pub fn to_bits(self) -> u64 {
                self.0.name_hash()
            }

            /// Undoes [`to_bits`](Self::to_bits). Another number gives an id that is, in all likelihood, of nothing.
            pub fn from_bits(bits: u64) -> Self {
                Self(Stamp::new(bits, 0))
            }

            /// Right only in the domain that made or resolved it.
            #[allow(dead_code)]
            pub(crate) fn index(self) -> usize {
                self.0.index()
            }
        }

        impl DomainId for $name {
            fn from_stamp(stamp: Stamp) -> Self {
                Self(stamp)
            }

            fn stamp(self) -> Stamp {
                self.0
            }
        }
    )*};
}

domain_ids! {
    /// An action of a [`Domain`](crate::Domain).
    ActionId,
    /// A goal of a [`Domain`](crate::Domain).
    GoalId,
    /// The name of an option of an action or goal.
    OptionId,
    /// The name of a task inside an action.
    TaskId,
    /// A kind of object.
    KindId,
    /// A type of agent.
    TypeId,
    /// A question that the game answers.
    SensorId,
    /// An event that a domain declares, such as a gunshot.
    EventId,
    /// One of the values of an enum fact.
    Symbol,
    /// The name under which an action or goal has a further target, in its `with`.
    FurtherName,
    /// A job of a [`Domain`](crate::Domain).
    JobId,
    /// The name of a role in a job.
    RoleId,
    /// What a [`Fact`](crate::Fact) holds.
    FactName,
}

/// What has a success rate and a cooldown, and can be turned off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Subject {
    /// An action, with all its options.
    Action(ActionId),
    /// A goal, with all its options.
    Goal(GoalId),
}

impl From<ActionId> for Subject {
    fn from(action: ActionId) -> Self {
        Subject::Action(action)
    }
}

impl From<GoalId> for Subject {
    fn from(goal: GoalId) -> Self {
        Subject::Goal(goal)
    }
}

/// The index of a fact of an agent, of all agents, or of a kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FactId(u32);

impl FactId {
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Something in the world: an object or an agent. Once it is removed, its id is never valid again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub(crate) DefaultKey);

/// An agent. It converts into an [`ObjectId`], as agents are in the world too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId(pub(crate) DefaultKey);

/// One team, from when it forms or the game starts it until it ends. No other team ever has its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TeamId(pub(crate) u64);

impl TeamId {
    /// The id as a number, for the game's own saves. It is never 0.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// Undoes [`to_bits`](Self::to_bits).
    pub fn from_bits(bits: u64) -> TeamId {
        TeamId(bits)
    }
}

/// As its [bits](AgentId::to_bits).
impl serde::Serialize for AgentId {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.to_bits())
    }
}

impl<'de> serde::Deserialize<'de> for AgentId {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<AgentId, D::Error> {
        u64::deserialize(deserializer).map(AgentId::from_bits)
    }
}

impl AgentId {
    pub(crate) fn to_raw(self) -> i64 {
        ObjectId::from(self).to_raw()
    }
}

/// One run of a step, or one task of a run: what the game reports on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RunId {
    pub(crate) agent: AgentId,
    pub(crate) serial: u64,
}

impl RunId {
    /// The agent that performs the run.
    pub fn agent(self) -> AgentId {
        self.agent
    }

    /// The id as two numbers, for the game's own saves.
    pub fn to_bits(self) -> [u64; 2] {
        [self.agent.to_bits(), self.serial]
    }

    /// Undoes [`to_bits`](Self::to_bits). Other numbers give an id that is, in all likelihood, of nothing.
    pub fn from_bits([agent, serial]: [u64; 2]) -> RunId {
        RunId { agent: AgentId::from_bits(agent), serial }
    }
}

macro_rules! bits {
    ($($name:ident),*) => {$(
        impl $name {
            /// The id as a number, for the game's own saves. It is never 0.
            pub fn to_bits(self) -> u64 {
                self.0.data().as_ffi()
            }

            /// Undoes [`to_bits`](Self::to_bits). Another number gives an id that is, in all likelihood, of nothing.
            pub fn from_bits(bits: u64) -> $name {
                $name(KeyData::from_ffi(bits).into())
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({:?})", stringify!($name), self.0.data())
            }
        }
    )*};
}

bits!(ObjectId, AgentId);

impl From<AgentId> for ObjectId {
    fn from(agent: AgentId) -> Self {
        ObjectId(agent.0)
    }
}

impl PartialEq<AgentId> for ObjectId {
    fn eq(&self, agent: &AgentId) -> bool {
        self.0 == agent.0
    }
}

impl PartialEq<ObjectId> for AgentId {
    fn eq(&self, object: &ObjectId) -> bool {
        self.0 == object.0
    }
}

/// The value of `none`.
pub(crate) const NONE: i64 = 0;

/// Whether a value that is an object, a place or `none` is a place. No object's id is negative.
#[inline]
pub(crate) fn is_place(raw: i64) -> bool {
    raw < -1
}

impl ObjectId {
    pub(crate) fn to_raw(self) -> i64 {
        self.0.data().as_ffi() as i64
    }

    pub(crate) fn from_raw(raw: i64) -> Option<ObjectId> {
        (raw != NONE).then(|| ObjectId(KeyData::from_ffi(raw as u64).into()))
    }
}

/// The most further targets that an action or goal can have.
pub(crate) const MAX_FURTHER: usize = 3;

/// What a step or a goal is bound to: the values of its parameters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct Binding {
    /// What `target` reads, or `NONE`.
    pub object: i64,
    /// The further targets: `NONE`, the only one, or what the world's table of places has for several.
    pub with: i64,
}

impl Binding {
    pub const NONE: Binding = Binding::to(NONE);

    pub const fn to(object: i64) -> Binding {
        Binding { object, with: NONE }
    }

    /// Without its further targets, as a move has it.
    pub fn bare(self) -> Binding {
        Binding::to(self.object)
    }
}

pub(crate) fn raw_object(object: Option<ObjectId>) -> i64 {
    object.map_or(NONE, ObjectId::to_raw)
}
