//! All that has been recorded, indexed by time. A file and a live game both fill one of these.
//!
//! Edits made after a tick are filed at the next `f64` after its time, so that the tick keeps what it had.

mod alternative;
mod edits;
mod explain;
mod moment;
mod plans;
mod track;

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use wile::Domain;
use wile::inspect::{Answers, Datum, Memory};

pub use alternative::Alternative;
use moment::Moment;
use plans::Plans;
pub use track::Track;

use crate::Error;
use crate::format::{Change, Frame, Identity, MemberId, extrapolate};

#[derive(Default)]
pub struct Past {
    /// With how many changes each brought.
    pub frames: Track<usize>,
    changes: usize,
    present: f64,
    /// How many frames of edits have changed the world.
    pub edits: u64,
    /// It is from a recording that has them only for watched agents.
    pub lacks_remaining_costs: bool,
    /// Each with its revision.
    pub domains: Track<(Domain, u64)>,
    revisions: u64,
    pub members: Vec<Member>,
    by_name: FxHashMap<String, Vec<MemberId>>,
    pub shared: Facts,
    /// By type and subject: how often it completed and failed.
    pub learned: std::collections::BTreeMap<(String, String), Track<(u32, u32)>>,
    /// Bringing back a moment of a large world is slow, and the page asks about one many times.
    moments: Mutex<Vec<Arc<Moment>>>,
    reconstructed: Mutex<explain::Reconstructed>,
}

pub struct Member {
    pub identity: Identity,
    pub life: Life,
}

#[derive(Default)]
pub struct Life {
    exists: Track<bool>,
    at: Track<([f64; 3], [f64; 3])>,
    pub facts: Facts,
    pub memory: Track<Memory>,
    pub answers: Track<Answers>,
    pub plans: Plans,
}

/// Each fact's values with their rates.
#[derive(Default)]
pub struct Facts {
    /// In the order declared.
    tracks: Vec<(String, Track<(Datum, f64)>)>,
    /// Indices of `tracks`, in the order of their names.
    by_name: Vec<u32>,
}

impl Facts {
    fn push(&mut self, time: f64, name: String, value: (Datum, f64)) {
        let rank = self.rank(&name).unwrap_or_else(|rank| {
            self.by_name.insert(rank, self.tracks.len() as u32);
            self.tracks.push((name, Track::default()));
            rank
        });
        self.tracks[self.by_name[rank] as usize].1.push(time, value);
    }

    fn rank(&self, name: &str) -> Result<usize, usize> {
        self.by_name.binary_search_by_key(&name, |index| &self.tracks[*index as usize].0)
    }

    pub fn named(&self, name: &str) -> Option<&(String, Track<(Datum, f64)>)> {
        Some(&self.tracks[self.by_name[self.rank(name).ok()?] as usize])
    }

    pub fn at(&self, time: f64) -> impl Iterator<Item = (&str, Datum)> {
        self.tracks.iter().filter_map(move |(name, track)| Some((name.as_str(), Facts::value(track, time)?)))
    }

    fn value(track: &Track<(Datum, f64)>, time: f64) -> Option<Datum> {
        Some(match track.until(time).next_back()? {
            (start, (Datum::Number(value), rate)) => Datum::Number(extrapolate(*value, *rate, time - start)),
            (_, (value, _)) => value.clone(),
        })
    }

    fn forget_before(&mut self, time: f64) {
        self.tracks.iter_mut().for_each(|(_, track)| track.forget_before(time));
    }
}

impl Life {
    pub fn exists(&self, time: f64) -> bool {
        self.exists.at(time) == Some(&true)
    }

    /// Another may take the name later, and must not inherit what the game told this one.
    fn set_exists(&mut self, time: f64, exists: bool) {
        self.exists.push(time, exists);
        if !exists && self.plans.watched.last().is_some() {
            self.answers.push(time, Answers::default());
            self.plans.watched.push(time, false);
            self.plans.next_rethinks.push(time, None);
        }
    }

    /// When the latest to have this name by then appeared.
    fn born(&self, time: f64) -> f64 {
        self.exists.until(time).rfind(|(_, exists)| *exists).map_or(0.0, |(born, _)| *born)
    }

    pub fn position(&self, time: f64) -> [f64; 3] {
        let sample = self.at.until(time).next_back();
        sample.map_or([0.0; 3], |(start, (at, rate))| {
            std::array::from_fn(|axis| extrapolate(at[axis], rate[axis], time - start))
        })
    }
}

impl Past {
    /// The error says what is wrong with the frame.
    pub fn add(&mut self, Frame { time, changes }: Frame) -> Result<(), String> {
        if !(self.end()..=1e12).contains(&time) {
            return Err(format!("the time {time} is out of order"));
        }
        self.frames.push(time, changes.len());
        self.file(time.max(self.present), changes)
    }

    fn file(&mut self, time: f64, changes: Vec<Change>) -> Result<(), String> {
        if std::mem::replace(&mut self.present, time) == time {
            self.forget_worked_out();
        }
        self.changes += changes.len();
        changes.into_iter().try_for_each(|change| self.apply(time, change))?;
        self.domains.last().map(drop).ok_or_else(|| "it has no domain".into())
    }

    fn apply(&mut self, time: f64, change: Change) -> Result<(), String> {
        fn life(members: &mut [Member], id: MemberId) -> Result<&mut Life, String> {
            members.get_mut(id as usize).map(|member| &mut member.life).ok_or_else(|| format!("nobody has the id {id}"))
        }
        let members = &mut self.members;
        match change {
            Change::Domain(text) => {
                let domain = Domain::parse(&text)
                    .map_err(|error| format!("its domain does not load: {}", error.problems()[0].message))?;
                self.revisions += 1;
                self.domains.push(time, (domain, self.revisions));
            }
            Change::Join(identity) => {
                self.by_name.entry(identity.name.clone()).or_default().push(members.len() as MemberId);
                members.push(Member { identity, life: Life::default() });
            }
            Change::Exists(id, exists) => life(members, id)?.set_exists(time, exists),
            Change::Watched(id, is_watched) => life(members, id)?.plans.watched.push(time, is_watched),
            Change::NextRethink(id, next) => life(members, id)?.plans.next_rethinks.push(time, next),
            Change::At(id, at, velocity) => life(members, id)?.at.push(time, (at, velocity)),
            Change::Fact(None, name, value, rate) => self.shared.push(time, name, (value, rate)),
            Change::Fact(Some(id), name, value, rate) => life(members, id)?.facts.push(time, name, (value, rate)),
            Change::Memory(id, memory) => life(members, id)?.memory.push(time, *memory),
            Change::Answers(id, answers) => life(members, id)?.answers.push(time, answers),
            Change::Learned(record) => self
                .learned
                .entry((record.agent_type, record.subject))
                .or_default()
                .push(time, (record.completed, record.failed)),
            Change::Update(id, happened_at, update) => life(members, id)?.plans.update(time, happened_at, update),
            Change::Rethought(id, rethink) => life(members, id)?.plans.rethought(time, rethink)?,
        }
        Ok(())
    }

    /// For another runtime. Ids stay as they are.
    pub fn start_over(&mut self) {
        self.members.iter_mut().for_each(|member| member.life = Life::default());
        let (members, by_name) = (std::mem::take(&mut self.members), std::mem::take(&mut self.by_name));
        *self = Past { members, by_name, revisions: self.revisions, edits: self.edits + 1, ..Past::default() };
    }

    fn forget_worked_out(&mut self) {
        (self.moments, self.reconstructed) = Default::default();
    }

    /// Forgets the oldest quarter, if more than so many seconds or changes are kept.
    pub fn keep_within(&mut self, seconds: f64, changes: usize) {
        let (start, end) = (self.start(), self.end());
        if end - start <= seconds && self.changes <= changes || start == end {
            return;
        }
        let time = start + (end - start) / 4.0;
        self.frames.forget_before(time);
        let time = self.start();
        self.changes = self.frames.until(end).skip(1).map(|(_, changes)| changes).sum();
        self.domains.forget_before(time);
        self.shared.forget_before(time);
        self.learned.values_mut().for_each(|track| track.forget_before(time));
        for Member { life, .. } in &mut self.members {
            life.exists.forget_before(time);
            life.at.forget_before(time);
            life.facts.forget_before(time);
            life.memory.forget_before(time);
            life.answers.forget_before(time);
            life.plans.forget_before(time);
            if life.exists.last().is_some_and(|(left, exists)| !exists && *left <= time) {
                *life = Life::default();
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.frames.last().is_none()
    }

    pub fn start(&self) -> f64 {
        self.frames.first_time().unwrap_or(0.0)
    }

    pub fn end(&self) -> f64 {
        self.frames.last().map_or(0.0, |(time, _)| *time)
    }

    /// The moment of the last tick with the edits made since.
    pub fn present(&self) -> f64 {
        self.present
    }

    /// The tick that a question about `at` means. With none, it is the present.
    pub fn moment_at(&self, at: Option<f64>) -> f64 {
        at.map_or(self.present, |at| self.snap(at))
    }

    /// The last tick that a change filed at `time` is no part of, or else the first.
    pub fn tick_before(&self, time: f64) -> f64 {
        self.frames.until(time.next_down()).next_back().map_or(self.start(), |(time, _)| *time)
    }

    /// The nearest tick that is at least so many seconds later, or earlier, or else the last or first.
    pub fn tick_beyond(&self, time: f64, seconds: f64) -> f64 {
        match seconds > 0.0 {
            true => self.frames.time_after(time + seconds - 5e-7).unwrap_or(self.end()),
            false => self.snap(time + seconds),
        }
    }

    /// The time of the last tick at or before `time`, or else of the first.
    pub fn snap(&self, time: f64) -> f64 {
        self.frames.until(time + 5e-7).next_back().map_or(self.start(), |(time, _)| *time)
    }

    pub fn domain(&self, time: f64) -> Result<&(Domain, u64), Error> {
        self.domains.at(time).ok_or_else(|| Error::Question("nothing has been recorded yet".into()))
    }

    pub fn member(&self, id: MemberId) -> Result<&Member, Error> {
        self.members.get(id as usize).ok_or_else(|| Error::Question(format!("nobody has the id {id}")))
    }

    /// Who had this name at that time.
    pub fn named(&self, name: &str, time: f64) -> Option<MemberId> {
        self.living_among(self.by_name.get(name)?, time)
    }

    fn living_among(&self, ids: &[MemberId], time: f64) -> Option<MemberId> {
        ids.iter().copied().find(|id| self.members[*id as usize].life.exists(time))
    }

    /// Checks a person's question, and gives the agent and the time of the tick that it means.
    pub fn find_agent(&self, name: &str, time: f64) -> Result<(MemberId, f64), Error> {
        let (start, end) = (self.start(), self.end());
        if !(start - 5e-7..=end + 5e-7).contains(&time) {
            return Err(Error::Question(format!(
                "the recording runs from {start} to {end} s, and {time} is outside it"
            )));
        }
        let time = self.snap(time);
        let has_been = |id: &MemberId| self.members[*id as usize].life.exists.at(time).is_some();
        let Some(ids) = wile_source::in_any_form(name, |name| self.by_name.get(name)) else {
            let agents = self
                .members
                .iter()
                .filter(|member| member.identity.agent_type.is_some())
                .map(|member| member.identity.name.as_str());
            let hint = match wile::inspect::nearest_name(name, agents.clone()) {
                Some(other) => format!("did you mean `{other}`?"),
                None => format!("the first are: {}", agents.take(10).collect::<Vec<_>>().join(", ")),
            };
            return Err(Error::Question(format!("unknown agent `{name}`; {hint}")));
        };
        match self.living_among(ids, time).or_else(|| ids.iter().copied().rfind(has_been)) {
            Some(id) if self.members[id as usize].identity.agent_type.is_some() => Ok((id, time)),
            Some(_) => Err(Error::Question(format!("`{name}` is an object, not an agent"))),
            None => Err(Error::Question(format!("`{name}` had not appeared by {time} s"))),
        }
    }
}
