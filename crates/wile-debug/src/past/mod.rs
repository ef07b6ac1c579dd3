//! All that has been recorded, indexed by time. A file and a live game both fill one of these.
//!
//! Edits made after a tick are filed at the next `f64` after its time, so that the tick keeps what it had.

mod activity;
mod alternative;
mod edits;
mod explain;
mod facts;
mod goods;
mod life;
mod moment;
mod plans;
mod recorded_game;
mod rethinks;
mod series;
mod shelf;
mod stage;
#[cfg(test)]
mod tests;
mod track;
mod work;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use wile::Domain;

pub use activity::Leg;
pub use alternative::Alternative;
pub use facts::Facts;
pub use goods::Goods;
pub use life::Life;
use moment::Moment;
pub use series::Series;
use shelf::Shelf;
use stage::Stage;
use track::Track;
use work::WorkLog;

use crate::Error;
use crate::format::{Change, Frame, Identity, MemberId};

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
    pub shared_goods: Goods,
    /// By type and subject.
    pub learned: BTreeMap<(String, String), Successes>,
    pub work: WorkLog,
    pub stage: Stage,
    shelf: Shelf,
    /// Bringing back a moment of a large world is slow, and the page asks about one many times.
    moments: Mutex<Vec<Arc<Moment>>>,
    reconstructed: Mutex<explain::Reconstructed>,
}

pub struct Member {
    pub identity: Identity,
    pub life: Life,
}

/// Of one goal or action of one type.
#[derive(Default)]
pub struct Successes {
    /// How often it had completed and failed.
    pub counts: Series<(u32, u32)>,
    pub has_failed: bool,
}

impl Past {
    /// One that keeps what is beyond so many compressed bytes in a temporary file. That file never shrinks.
    pub fn with_room(bytes: usize) -> Past {
        Past { shelf: Shelf::with_room(bytes), ..Past::default() }
    }

    /// Passes on an answer, unless some of the past could not be read for it.
    pub fn checked<T, E: From<Error>>(&self, answer: Result<T, E>) -> Result<T, E> {
        self.shelf.check().map_err(Error::from)?;
        answer
    }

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
        let (tick, members, shelf) = (self.end(), &mut self.members, &mut self.shelf);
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
            Change::Exists(id, exists) => life(members, id)?.set_exists(shelf, time, exists),
            Change::Watched(id, is_watched) => life(members, id)?.plans.watched.push(time, is_watched),
            Change::NextRethink(id, next) => life(members, id)?.plans.next_rethinks.push(shelf, time, &next),
            Change::At(id, at, velocity) => life(members, id)?.at.push(shelf, time, &(at, velocity)),
            Change::Fact(None, name, value, rate) => self.shared.push(shelf, time, name, (value, rate)),
            Change::Fact(Some(id), name, value, rate) => {
                life(members, id)?.facts.push(shelf, time, name, (value, rate))
            }
            Change::Entry(owner, fact, item, amount) => {
                life(members, item)?;
                let goods = owner.map_or(Ok(&mut self.shared_goods), |id| life(members, id).map(|it| &mut it.goods))?;
                goods.set_entry(shelf, time, (fact, item), amount);
            }
            Change::Booked(owner, fact, item, amounts) => {
                amounts.iter().map(|(agent, _)| *agent).chain(item).try_for_each(|id| life(members, id).map(drop))?;
                let goods = owner.map_or(Ok(&mut self.shared_goods), |id| life(members, id).map(|it| &mut it.goods))?;
                goods.amend(shelf, time, (fact, item), amounts);
            }
            Change::Memory(id, memory) => life(members, id)?.memory.push(shelf, time, &memory),
            Change::Answers(id, answers) => life(members, id)?.answers.push(shelf, time, &answers),
            Change::Learned(record) => {
                let successes = self.learned.entry((record.agent_type, record.subject)).or_default();
                successes.counts.push(shelf, time, &(record.completed, record.failed));
                successes.has_failed |= record.failed > 0;
            }
            Change::Update(id, happened_at, update) => {
                life(members, id)?.plans.update(shelf, time, happened_at, update)
            }
            Change::Rethought(id, rethink) => life(members, id)?.plans.rethinks.push(shelf, time, rethink)?,
            Change::Wall(name, points) => self.stage.set_wall(time, name, points)?,
            Change::Route(id, route) => life(members, id)?.routes.push(shelf, time, &route),
            Change::Ranges(id, ranges) => life(members, id)?.ranges.push(shelf, time, &ranges),
            Change::Scene(scene) => self.stage.scenes.push(time, scene),
            Change::Budget(budget) => self.work.budgets.push(time, budget),
            Change::Work(units, shares) => {
                shares.iter().filter_map(|(agent, ..)| *agent).try_for_each(|id| life(members, id).map(drop))?;
                self.work.push(shelf, tick, units, shares);
            }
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
        self.shared_goods.forget_before(time);
        self.learned.values_mut().for_each(|successes| successes.counts.forget_before(time));
        self.work.forget_before(time);
        self.stage.forget_before(time);
        self.members.iter_mut().for_each(|member| member.life.forget_before(time));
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

    /// The shared ones, and those of each who was there at that time.
    pub fn all_goods(&self, time: f64) -> impl Iterator<Item = (Option<MemberId>, &Goods)> {
        let living = (0..).zip(&self.members).filter(move |(_, member)| member.life.exists(time));
        [(None, &self.shared_goods)].into_iter().chain(living.map(|(id, member)| (Some(id), &member.life.goods)))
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
