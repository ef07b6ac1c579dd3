//! All that is true now: objects, positions, facts, claims, and what agents have learned.
//!
//! This is plain data. The planner only reads it, through [`Present`].

mod answers;
mod area_waits;
mod board;
mod bookings;
mod changes;
mod claims;
mod eligibility;
mod entries;
mod facts;
mod further;
mod goal_eligibility;
mod grid;
mod lists;
mod memory;
mod migration;
mod nearby;
mod own_changes;
mod paths;
mod places;
mod pools;
mod precedence;
mod present;
mod random;
mod reach;
mod reads;
mod restraints;
mod saving;
mod sensing;
mod slots;
mod sorted_map;
mod supposed;
mod teams;
mod trend;
mod waits;

use std::hash::BuildHasher;
use std::num::NonZeroU64;
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use slotmap::{DefaultKey, SecondaryMap};
use thin_vec::ThinVec;

pub(crate) use answers::{KeptAnswers, Memo, RareAnswers};
pub(crate) use board::{BidFloor, Board, FEW_BIDDERS, Roster, Vacancy};
pub(crate) use bookings::Amounts;
pub(crate) use changes::{CLAIMS, PLACES, SUCCESS_RATES, SleepState, Topics};
pub(crate) use eligibility::Barrier;
pub(crate) use facts::Cell;
pub(crate) use further::FurtherObjects;
pub(crate) use goal_eligibility::Waiver;
pub(crate) use grid::{Candidates, Outward, Rank};
pub use memory::{Answers, Datum, Memory, RoleMemory};
pub(crate) use migration::Migration;
pub(crate) use nearby::Among;
pub(crate) use own_changes::{OwnChange, OwnChanges};
pub(crate) use paths::{Asking, KnownPath, KnownPaths, MovePath, PlannedMove};
pub use places::{parse_place, place_label};
pub(crate) use pools::FEW_OBJECTS;
pub(crate) use precedence::Precedence;
pub(crate) use present::Present;
pub(crate) use reach::Reach;
pub(crate) use reads::ClaimsRead;
pub(crate) use restraints::{Attempt, Deferral, Tally, TypeRecord};
pub(crate) use sensing::{LateAnswer, StandInExpr};
pub(crate) use teams::{JobOrder, Lineup, LiveMember, LiveTeam, Loss, MemberState, Retry, Teams};
pub(crate) use waits::Denial;

pub(crate) use supposed::{Supposed, Writes};

use crate::geometry::Point;
use crate::ids::{ActionId, AgentId, FactId, KindId, ObjectId, TypeId, is_place};
use crate::model::Model;
use crate::vocabulary::Home;
use crate::{Subject, Target};
use area_waits::AreaWait;
use changes::{Alarm, Changes, DirtyMarks, topic_of_kind};
use claims::{Hold, Queue, WaitQueues};
use grid::Grid;
use lists::List;
use pools::Pools;
use restraints::BackOff;
use slots::Slots;
pub(crate) use slots::put;
use sorted_map::SortedMap;

#[derive(Clone, Debug)]
pub(crate) struct World {
    pub model: Arc<Model>,
    pub now: i64,
    pub objects: SecondaryMap<DefaultKey, Object>,
    pub slots: Slots,
    /// The objects that have names, by those.
    named: HashTable<ObjectId>,
    /// Removed objects as they last were, for the plans that still name them.
    pub gone: FxHashMap<ObjectId, Target>,
    pub blackboards: SecondaryMap<DefaultKey, Box<Blackboard>>,
    pub types: Vec<TypeRecord>,
    /// Objects whose claims have loosened while agents wait for them.
    pub freed: Vec<ObjectId>,
    /// How many times a fact has been written, so that a check can tell when it is out of date.
    pub writes: NonZeroU64,
    pub bookings: bookings::Bookings,
    pub teams: Teams,
    pub board: Board,
    /// What `random` follows from.
    pub seed: u64,
    entries: entries::Entries,
    shared: Vec<i64>,
    /// By fact: how far it has drifted. A motive is stored less this, so a tick need not touch each value.
    drifted: Vec<i64>,
    by_kind: Vec<Grid<ObjectId>>,
    pub pools: Pools,
    pub places: places::PlaceTable,
    /// In the order of the alarms. Only a game that has jobs, or events with a radius, keeps it.
    agent_places: Option<Grid<AgentId>>,
    pub changes: Changes,
    /// One for each agent, in the order in which they take their turns.
    alarms: Vec<Alarm>,
    /// False makes every agent work everything out in every tick, to test the shortcuts against.
    pub takes_shortcuts: bool,
    /// Stands in where no agent is acting.
    nobody: Blackboard,
    queues: WaitQueues,
}

#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub kind: Option<KindId>,
    pub at: Point,
    pub user_data: u64,
    pub name: Option<Arc<str>>,
    /// By slot. A personal fact's is what agents with no value of their own see.
    facts: ThinVec<i64>,
    index_in_kind: u32,
    queue: Queue,
}

/// What the world knows of an agent beyond its being an object.
#[derive(Clone, Debug, Default)]
pub(crate) struct Blackboard {
    pub ty: TypeId,
    /// By slot.
    pub facts: Box<[i64]>,
    /// When each event last reached it.
    pub event_times: ThinVec<Option<i64>>,
    pub switches: SortedMap<Subject, bool>,
    /// When each ends.
    pub cooldowns: SortedMap<Subject, i64>,
    /// It cannot rethink now, so others need not wait behind it.
    busy: bool,
    pub dirty: DirtyMarks,
    /// Its place among the alarms.
    alarm: u32,
    /// How many numbers `random` has given it.
    draws: u32,
    back_offs: SortedMap<(ActionId, i64), BackOff>,
    personal: SortedMap<(ObjectId, FactId), i64>,
    holds: SortedMap<ObjectId, Hold>,
    waits_for: List,
    areas: ThinVec<AreaWait>,
}

impl World {
    pub fn new(model: Arc<Model>) -> World {
        let words = &model.words;
        World {
            now: 0,
            writes: NonZeroU64::MIN,
            objects: SecondaryMap::new(),
            slots: Slots::default(),
            named: HashTable::new(),
            gone: FxHashMap::default(),
            blackboards: SecondaryMap::new(),
            types: vec![TypeRecord::default(); model.types.len()],
            freed: Vec::new(),
            bookings: Default::default(),
            teams: Teams::default(),
            board: Board::new(&model),
            seed: 0,
            entries: Default::default(),
            shared: words.facts_of(Home::Shared).map(|fact| words.fact(fact).shape.default).collect(),
            drifted: vec![0; words.facts.len()],
            by_kind: vec![Grid::default(); words.kinds.len()],
            pools: Pools::default(),
            places: Default::default(),
            agent_places: (model.has_local_events() || model.has_jobs()).then(Grid::default),
            changes: Changes::default(),
            alarms: Vec::new(),
            takes_shortcuts: true,
            nobody: Blackboard::new(&model, model.names.types.id(0)),
            queues: WaitQueues::default(),
            model,
        }
    }

    pub fn add_object(&mut self, kind: Option<KindId>, at: Point, user_data: u64, name: Option<Arc<str>>) -> ObjectId {
        let id = self.slots.take();
        self.put_object(id, kind, at, user_data, name);
        id
    }

    /// For an id that has been taken, and is not in use.
    pub fn put_object(
        &mut self,
        id: ObjectId,
        kind: Option<KindId>,
        at: Point,
        user_data: u64,
        name: Option<Arc<str>>,
    ) {
        if let Some(name) = &name {
            let hash = |name: &str| FxBuildHasher.hash_one(name);
            self.named.insert_unique(hash(name), id, |other| self.objects[other.0].name.as_deref().map_or(0, hash));
        }
        let words = &self.model.words;
        let facts = kind.map_or(&[][..], |kind| &words.kinds[kind.index()].facts).iter();
        let facts = facts.map(|fact| words.fact(*fact).shape.default - self.drifted[fact.index()]).collect();
        let index_in_kind = kind.map_or(0, |kind| self.objects_of(kind).len() as u32);
        let object = Object { kind, at, user_data, name, facts, index_in_kind, queue: Queue::default() };
        put(&mut self.objects, id.0, object);
        if !self.model.inventories.is_empty() {
            self.entries.note_object(id);
        }
        if let Some(kind) = kind {
            self.by_kind[kind.index()].push(id, at);
            self.fill_pools(kind);
            self.note_job_target(id);
        }
        self.changes.note(topic_of_kind(kind));
    }

    pub fn find(&self, name: &str) -> Option<ObjectId> {
        self.named.find(FxBuildHasher.hash_one(name), |id| self.objects[id.0].name.as_deref() == Some(name)).copied()
    }

    pub fn add_blackboard(&mut self, object: ObjectId, ty: TypeId) -> AgentId {
        let (agent, mut blackboard) =
            (AgentId(object.0), Blackboard { alarm: self.alarms.len() as u32, ..Blackboard::new(&self.model, ty) });
        for fact in &self.model.motives {
            let def = self.model.words.fact(*fact);
            blackboard
                .facts
                .get_mut(def.slot)
                .filter(|_| def.home == Home::Agent)
                .into_iter()
                .for_each(|value| *value -= self.drifted[fact.index()]);
        }
        put(&mut self.blackboards, agent.0, Box::new(blackboard));
        self.alarms.push(Alarm { due: 0, rethink_at: 0, topics: 0, seen: 0, agent });
        self.agent_places.iter_mut().for_each(|places| places.push(agent, self.objects[agent.0].at));
        self.board.relist(agent);
        agent
    }

    /// Facts that point at the object are left as they are: they read as `none` from now on.
    pub fn remove(&mut self, id: ObjectId) {
        if !self.model.reserved.is_empty() {
            self.cancel_bookings(id);
        }
        if !self.model.inventories.is_empty() && self.objects.contains_key(id.0) {
            self.drop_entries(id.to_raw());
        }
        if let Some(alarm) = self.blackboards.get(id.0).map(|blackboard| blackboard.alarm) {
            self.board.forget(AgentId(id.0));
            self.drop_claims(AgentId(id.0));
            self.blackboards.remove(id.0);
            self.alarms.swap_remove(alarm as usize);
            self.agent_places.iter_mut().for_each(|places| places.swap_remove(alarm as usize));
            self.alarms.get(alarm as usize).into_iter().for_each(|moved| self.blackboards[moved.agent.0].alarm = alarm);
        }
        if self.objects.contains_key(id.0) {
            self.withdraw_offers(id);
            self.note_job_target(id);
        }
        let Some(Object { kind, index_in_kind, mut queue, at, user_data, name, .. }) = self.objects.remove(id.0) else {
            return;
        };
        if let Some(Ok(entry)) = name.map(|name| self.named.find_entry(FxBuildHasher.hash_one(&*name), |it| *it == id))
        {
            entry.remove();
        }
        self.slots.give_back(id);
        self.gone.insert(id, Target { id, user_data, at });
        self.wake_watchers(queue.watchers);
        self.queues.holders.clear(&mut queue.watchers);
        self.queues.holders.clear(&mut queue.holders);
        self.queues.waiters.clear(&mut queue.waiters);
        self.changes.note(topic_of_kind(kind));
        self.remove_from_pools(kind, index_in_kind as usize);
        if let Some(others) = kind.map(|kind| &mut self.by_kind[kind.index()]) {
            others.swap_remove(index_in_kind as usize);
            others
                .points()
                .get(index_in_kind as usize)
                .into_iter()
                .for_each(|(moved, _)| self.objects[moved.0].index_in_kind = index_in_kind);
        }
    }

    #[inline]
    pub fn place(&mut self, id: ObjectId, at: Point) {
        let object = &mut self.objects[id.0];
        if std::mem::replace(&mut object.at, at) != at {
            let (kind, index, watchers) = (object.kind, object.index_in_kind as usize, object.queue.watchers);
            self.wake_watchers(watchers);
            kind.into_iter().for_each(|kind| self.by_kind[kind.index()].place(index, at));
            self.place_in_pools(kind, index, at);
            self.changes.note(topic_of_kind(kind));
            self.note_move(AgentId(id.0), at);
        }
    }

    pub fn object(&self, raw: i64) -> Option<&Object> {
        self.objects.get(ObjectId::from_raw(raw)?.0)
    }

    pub fn target(&self, raw: i64) -> Option<Target> {
        let id = ObjectId::from_raw(raw)?;
        let object = self.objects.get(id.0).map(|object| Target { id, user_data: object.user_data, at: object.at });
        object.or_else(|| Some(Target { id, user_data: 0, at: self.places.get(raw)? }))
    }

    /// Like `target`, also for one of a plan's that has been removed.
    #[inline(always)]
    pub fn last_seen(&self, raw: i64) -> Option<Target> {
        let id = ObjectId::from_raw(raw)?;
        self.target(raw).or_else(|| self.gone.get(&id).copied())
    }

    /// What explanations call an object: its name, or failing that its kind and its slot. A place is its point.
    pub fn label(&self, raw: i64) -> Option<String> {
        let Some(object) = self.object(raw) else { return self.places.get(raw).map(place_label) };
        let kind = object.kind.map_or("agent", |kind| self.model.words.kind_names.name(kind.index()));
        Some(object.name.as_deref().map_or_else(|| format!("{kind}#{}", raw as u32), String::from))
    }

    pub fn objects_of(&self, kind: KindId) -> &[(ObjectId, Point)] {
        self.by_kind[kind.index()].points()
    }

    pub fn blackboard(&self, agent: Option<AgentId>) -> &Blackboard {
        agent.and_then(|agent| self.blackboards.get(agent.0)).map_or(&self.nobody, |blackboard| blackboard)
    }

    /// Drops what an agent remembers of objects that are gone, so that its memory stays flat.
    pub fn forget_the_gone(&mut self, agent: AgentId) {
        let (blackboard, objects) = (&mut self.blackboards[agent.0], &self.objects);
        blackboard.personal.retain(|(object, _), _| objects.contains_key(object.0));
        blackboard.holds.retain(|object, _| objects.contains_key(object.0));
        blackboard.back_offs.retain(|(_, target), _| {
            is_place(target) || ObjectId::from_raw(target).is_none_or(|id| objects.contains_key(id.0))
        });
    }
}

impl Blackboard {
    fn new(model: &Model, ty: TypeId) -> Blackboard {
        let facts = model.types[ty.index()].facts.as_slice().into();
        Blackboard {
            ty,
            facts,
            event_times: thin_vec::thin_vec![None; model.words.event_names.len()],
            ..Blackboard::default()
        }
    }
}
