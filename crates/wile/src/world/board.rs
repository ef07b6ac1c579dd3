//! Which jobs want a team, and who may bid for their roles.
//!
//! It follows from the rest of the world, and decides only when a job is tried. So a reload starts it afresh.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

use serde::{Deserialize, Serialize};

use super::changes::Topics;
use super::grid::{Candidates, Outward, Rank};
use super::{Precedence, Present, World};
use crate::expr::{Expr, Op};
use crate::geometry::{Point, distance};
use crate::ids::{AgentId, Binding, NONE, ObjectId, TeamId};
use crate::model::{JobWay, Model, Targets};
use crate::number;
use crate::vocabulary::{Home, Type};

/// So few agents are quickest looked at one by one.
pub(crate) const FEW_BIDDERS: usize = 32;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Board {
    /// By job way.
    pub ways: Vec<WayBoard>,
    /// The agents whose place on the rosters may have changed, other than by a rethink.
    pub to_list: BTreeSet<AgentId>,
    /// The teams in which something has happened.
    pub to_review: Vec<u64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct WayBoard {
    /// By role.
    pub rosters: Vec<Roster>,
    /// By target, those that want a team.
    pub vacancies: BTreeMap<i64, Vacancy>,
    /// No vacancy is due before this.
    pub next_try: i64,
    /// The targets whose `when` may have changed.
    pub to_check: BTreeSet<i64>,
    /// When drift may change that of one.
    pub timers: BTreeSet<(i64, i64)>,
    /// What `when` has read beyond a target's own facts, since the world's count of changes was `seen`.
    pub topics: Topics,
    pub until: i64,
    pub seen: u64,
}

/// The agents for whom a role's goal would take over, as of their latest rethink.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Roster {
    pub agents: BTreeMap<AgentId, Precedence>,
    /// Those of them that have become more willing since the job was last offered.
    pub newcomers: BTreeSet<AgentId>,
    /// They have no plan for the goal on any target, and are left off until they do.
    pub unable: BTreeSet<AgentId>,
    /// It is under the floors of all who have been here since it was empty.
    pub floor: Option<BidFloor>,
    /// Counts comings and goings.
    pub version: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Vacancy {
    /// When it is next tried as a matter of routine.
    pub next_try: i64,
    pub has_failed: bool,
    /// How many tries in a row have failed after much work.
    pub dear_failures: u8,
    /// The role that too few could take, at the latest try.
    pub short_role: Option<usize>,
    /// What that try read, and the rosters' stamp before it.
    pub topics: Topics,
    pub until: i64,
    pub seen: u64,
    pub stamp: u64,
}

/// A score that no bid is under: `near` within `reach` of the target, and beyond it `far` and `rate` for each unit more.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BidFloor {
    pub near: i64,
    pub far: i64,
    pub reach: f64,
    pub rate: f64,
}

impl BidFloor {
    #[inline]
    pub fn at(self, distance: f64) -> i64 {
        // Costs are rounded, so the slope is taken a little low.
        let walk = (distance - self.reach) * self.rate * 0.999_99 * number::ONE as f64;
        if distance <= self.reach { self.near } else { self.far.saturating_add(walk as i64).min(number::LIMIT) }
    }

    /// One that is under both.
    pub fn or(self, other: BidFloor) -> BidFloor {
        BidFloor {
            near: self.near.min(other.near),
            far: self.far.min(other.far),
            reach: self.reach.max(other.reach),
            rate: self.rate.min(other.rate),
        }
    }
}

impl Roster {
    pub fn list(&mut self, agent: AgentId, precedence: Precedence, floor: BidFloor) {
        self.floor = Some(self.floor.map_or(floor, |it| it.or(floor)));
        let was = self.agents.insert(agent, precedence);
        self.version = self.version.wrapping_add(u64::from(was != Some(precedence)));
        self.newcomers.extend((was < Some(precedence)).then_some(agent));
    }

    pub fn delist(&mut self, agent: AgentId) {
        if self.agents.remove(&agent).is_some() {
            self.newcomers.remove(&agent);
            (self.version, self.floor) = (self.version.wrapping_add(1), self.floor.filter(|_| !self.agents.is_empty()));
        }
    }
}

impl Board {
    pub fn new(model: &Model) -> Board {
        let way = |job: &JobWay| WayBoard { rosters: vec![Roster::default(); job.roles.len()], ..WayBoard::default() };
        Board { ways: model.job_ways.iter().map(way).collect(), ..Board::default() }
    }

    #[inline]
    pub fn relist(&mut self, agent: AgentId) {
        if !self.ways.is_empty() {
            self.to_list.insert(agent);
        }
    }

    pub fn forget(&mut self, agent: AgentId) {
        for roster in self.ways.iter_mut().flat_map(|way| &mut way.rosters) {
            roster.delist(agent);
            roster.unable.remove(&agent);
        }
    }

    pub fn review(&mut self, team: TeamId) {
        self.to_review.extend((self.to_review.last() != Some(&team.0)).then_some(team.0));
    }

    /// Whether a save's could be this model's.
    pub fn is_sound(&self, world: &World) -> bool {
        let is_roster = |it: &Roster| it.agents.keys().all(|agent| world.blackboards.contains_key(agent.0));
        let fits = |(way, job): (&WayBoard, &JobWay)| {
            let is_vacancy = |it: &Vacancy| it.short_role.is_none_or(|role| role < job.roles.len());
            way.rosters.len() == job.roles.len()
                && way.rosters.iter().all(is_roster)
                && way.vacancies.values().all(is_vacancy)
        };
        self.ways.len() == world.model.job_ways.len() && self.ways.iter().zip(&world.model.job_ways).all(fits)
    }
}

/// Whether only a write to the target, or drift, can change it.
fn reads_only_target(model: &Model, expr: &Expr) -> bool {
    match (expr.op, &*expr.args) {
        (Op::Field(fact) | Op::Whole(fact), [owner]) => {
            let def = model.words.fact(fact);
            owner.op == Op::Target && matches!(def.home, Home::Object(_)) && !matches!(def.shape.ty, Type::Object(_))
        }
        (op, args) => op.is_pure() && args.iter().all(|arg| reads_only_target(model, arg)),
    }
}

impl Present<'_> {
    /// Whether a job wants a team for this target, and until when its own facts' drift cannot change that.
    ///
    /// Only what else it reads is noted.
    pub fn is_vacant(&self, way: usize, target: i64) -> (bool, i64) {
        let (job, teams, mut until) = (&self.model.job_ways[way], &self.world.teams, i64::MAX);
        let is_target = match job.targets {
            Targets::None => true,
            Targets::Kind(kind) => self.world.object(target).is_some_and(|it| it.kind == Some(kind)),
            // What a copied position gives changes all the time, and is one target all along.
            Targets::Given(index) => {
                target != NONE && self.given(index) == target && teams.iter().all(|(_, team)| team.way != way)
            }
        };
        let mut holds = |expr: &Expr| {
            let read = || expr.holds(&self.on(Binding::to(target)));
            if !reads_only_target(self.model, expr) {
                return read();
            }
            let (holds, lapses) = self.reads.unnoted(read);
            until = until.min(lapses);
            holds
        };
        let is_vacant = is_target
            && teams.on_target(way, target).is_none()
            && job.when.iter().all(|clause| holds(&clause.expr))
            && !job.abort_when.iter().any(|clause| holds(&clause.expr));
        (is_vacant, until)
    }
}

impl World {
    /// After the object has been added or written to, and before it is removed.
    #[inline]
    pub(super) fn note_job_target(&mut self, object: ObjectId) {
        if !self.board.ways.is_empty() {
            self.recheck_jobs_on(object);
        }
    }

    #[inline(never)]
    fn recheck_jobs_on(&mut self, object: ObjectId) {
        let (kind, raw) = (self.objects[object.0].kind.map(Targets::Kind), object.to_raw());
        for (way, job) in self.board.ways.iter_mut().zip(&self.model.job_ways) {
            if Some(job.targets) == kind || matches!(job.targets, Targets::Given(_)) {
                way.to_check.insert(raw);
            }
        }
    }

    /// All agents are to be listed, all targets checked and all teams reviewed.
    pub fn reset_board(&mut self) {
        self.board = Board::new(&self.model);
        if self.model.has_jobs() {
            self.index_agents();
        }
        self.blackboards.keys().for_each(|key| self.board.relist(AgentId(key)));
        self.teams.iter().for_each(|(id, _)| self.board.review(id));
    }

    /// It changes if anyone on the job's rosters comes, goes, moves or is written to.
    pub fn stamp_of_rosters(&self, way: usize) -> u64 {
        let of_agent = |agent: &AgentId| {
            let dirty = &self.blackboards[agent.0].dirty;
            u64::from(dirty.wakes) + u64::from(dirty.moves)
        };
        let of_roster = |it: &Roster| it.agents.keys().map(of_agent).fold(it.version << 40, u64::wrapping_add);
        self.board.ways[way].rosters.iter().map(of_roster).fold(0, u64::wrapping_add)
    }

    /// Up to `count` agents of a roster, outward from where a walk has got to. It says how many it came past.
    pub fn nearest_bidders(
        &self,
        roster: &Roster,
        outward: Outward,
        count: usize,
        found: &mut Vec<(Rank, AgentId)>,
    ) -> usize {
        let Some(grid) = self.agent_places.as_ref().filter(|_| roster.agents.len() > FEW_BIDDERS) else {
            let ranked = |it: &AgentId| Some((outward.rank(self.objects[it.0].at, self.turn_place(*it) as u32)?, *it));
            found.extend(roster.agents.keys().filter_map(ranked));
            found.sort_unstable();
            found.truncate(count);
            return roster.agents.len();
        };
        let mut passed = 0;
        let visit = |rank: Rank| {
            let agent = grid.points()[rank.1 as usize].0;
            found.extend(roster.agents.contains_key(&agent).then_some((rank, agent)));
            passed += 1;
            found.len() < count
        };
        grid.nearest(outward, &mut Candidates::default(), |index, _| index as u32, visit);
        passed
    }

    pub fn distance_to(&self, agent: AgentId, to: Point) -> f64 {
        distance(self.objects[agent.0].at, to)
    }
}

impl Roster {
    /// In a fixed order.
    pub fn after(&self, last: Option<AgentId>) -> impl Iterator<Item = AgentId> {
        self.agents.range((last.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded)).map(|(agent, _)| *agent)
    }
}
