//! What an agent knows beyond its facts, by name, so that a recording can bring a past moment back.
//!
//! Recordings store these types, so their fields are a file format.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::restraints::{BackOff, Deferral};
use super::{KeptAnswers, LiveMember, LiveTeam, MemberState, Memo, Precedence, World, parse_place};
use crate::geometry::distance;
use crate::ids::{ActionId, AgentId, FactId, JobId, NONE, ObjectId, RoleId, TeamId};
use crate::model::Targets;
use crate::number;
use crate::vocabulary::Type;

/// A fact's value. An enum value or an object is its name.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(untagged))]
#[allow(missing_docs)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS), ts(rename = "Value"))]
pub enum Datum {
    None,
    Bool(bool),
    Number(f64),
    Name(String),
    Place([f64; 3]),
}

/// An agent's type, beliefs, restraints and claims. Actions and goals are `actions.NAME` and `goals.NAME`.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[allow(missing_docs)]
pub struct Memory {
    pub agent_type: String,
    /// An object, its personal fact as `kind.fact`, and the value.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub beliefs: Vec<(String, String, Datum)>,
    /// When each last reached it.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub events: Vec<(String, f64)>,
    /// A later one overrides an earlier.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub switches: Vec<(String, bool)>,
    /// When each ends.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub cooldowns: Vec<(String, f64)>,
    /// An action, its target, and when it may be tried again.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub back_offs: Vec<(String, Option<String>, f64)>,
    /// Those of them that stay barred after that, while something else is tried.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub deferred: Vec<(String, Option<String>)>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub claims: Vec<String>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub role: Option<RoleMemory>,
    /// Each job and role for which it would bid.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub bids_for: Vec<(String, String)>,
}

/// An agent's part in a team.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[allow(missing_docs)]
pub struct RoleMemory {
    pub team: u64,
    pub job: String,
    pub job_target: Option<String>,
    pub role: String,
    /// What the role gives its goal.
    pub target: Option<String>,
    pub bid: f64,
    pub is_done: bool,
    pub is_ordered: bool,
}

/// What the game answered in one decision.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Answers {
    /// A sensor, its objects and its answer.
    pub sensors: Vec<(String, Vec<String>, Datum)>,
    /// A move, its target and its length from where the agent stood, unless that was the straight line's.
    pub paths: Vec<(String, String, Option<f64>)>,
}

impl World {
    pub fn datum(&self, raw: i64, ty: &Type) -> Datum {
        match ty {
            Type::Bool => Datum::Bool(raw != 0),
            Type::Number => Datum::Number(number::to_f64(raw)),
            Type::Enum(_) => Datum::Name(self.model.words.symbols.name(raw as usize).into()),
            Type::Object(_) => self.label(raw).map_or(Datum::None, Datum::Name),
            Type::Place => self.places.get(raw).map_or(Datum::None, Datum::Place),
        }
    }

    /// It changes when [`World::memory`] would, and is far cheaper.
    pub fn memory_fingerprint(&self, agent: AgentId) -> u64 {
        let (blackboard, mut hasher) = (self.blackboard(Some(agent)), FxHasher::default());
        (blackboard.ty, &blackboard.event_times).hash(&mut hasher);
        blackboard.personal.keys().for_each(|(object, fact)| {
            (1_u8, object, fact, self.value(fact, blackboard, object.to_raw())).hash(&mut hasher)
        });
        self.types[blackboard.ty.index()]
            .switches
            .iter()
            .chain(blackboard.switches.iter())
            .for_each(|switch| (2_u8, switch).hash(&mut hasher));
        blackboard.cooldowns.iter().for_each(|cooldown| (3_u8, cooldown).hash(&mut hasher));
        blackboard.back_offs.iter().for_each(|(step, wait)| (4_u8, step, wait.until, wait.deferral).hash(&mut hasher));
        blackboard.holds.keys().for_each(|object| (5_u8, object).hash(&mut hasher));
        if self.model.has_jobs() {
            self.teams
                .of(agent)
                .map(|(id, _, it)| (6_u8, id, it.target, it.part == MemberState::Done))
                .hash(&mut hasher);
            self.listings(agent).for_each(|listing| (7_u8, listing).hash(&mut hasher));
        }
        hasher.finish()
    }

    fn listings(&self, agent: AgentId) -> impl Iterator<Item = (JobId, RoleId)> {
        self.board.ways.iter().zip(&self.model.job_ways).flat_map(move |(way, job)| {
            let listed =
                way.rosters.iter().zip(&job.roles).filter(move |(roster, _)| roster.agents.contains_key(&agent));
            listed.map(|(_, role)| (job.job, role.name))
        })
    }

    fn role_memory(&self, agent: AgentId) -> Option<RoleMemory> {
        let (id, team, member) = self.teams.of(agent)?;
        let (job, role) = self.role_of(team, member);
        Some(RoleMemory {
            team: id.to_bits(),
            job: self.model.names.jobs.name_of(job.job).into(),
            job_target: self.label(team.target),
            role: self.model.words.role_names.name_of(role.name).into(),
            target: self.label(member.target),
            bid: number::to_f64(member.bid),
            is_done: member.part == MemberState::Done,
            is_ordered: team.is_ordered,
        })
    }

    /// `targets` are the job's and the goal's. The agent's partners may come before or after it.
    fn recall_role(&mut self, agent: AgentId, saved: &RoleMemory, [job_target, target]: [i64; 2]) -> Option<()> {
        let (model, id) = (self.model.clone(), TeamId::from_bits(saved.team));
        let (job, name) = (model.names.jobs.id_of(&saved.job)?, model.words.role_names.id_of(&saved.role)?);
        let kind = self.object(job_target).and_then(|object| object.kind).map(Targets::Kind);
        let ways = model.job_ways.iter().enumerate().filter(|(_, way)| way.job == job);
        let (way, def) = ways.min_by_key(|(_, way)| Some(way.targets) != kind)?;
        let role = def.roles.iter().position(|role| role.name == name)?;
        if self.teams.of(agent).is_some() || self.teams.get(id).is_some_and(|team| team.way != way) {
            return None;
        }
        let (members, is_ordered) = (Default::default(), saved.is_ordered);
        let new =
            LiveTeam { way, target: job_target, members, formed_at: 0, deadline: i64::MAX, is_ordered, open_stages: 0 };
        let (mut team, bid) = (self.teams.remove(id).unwrap_or(new), number::from_f64(saved.bid));
        let part = if saved.is_done { MemberState::Done } else { MemberState::Working };
        team.members.push(LiveMember {
            agent,
            role,
            target,
            bid,
            part,
            may_start: true,
            has_begun_last: false,
            arrived_within: None,
        });
        team.members.sort_by_key(|member| member.role);
        match team.members.len() {
            1 => _ = self.claim(agent, job_target),
            _ => self.share_claim(agent, job_target),
        }
        self.teams.insert(id, team);
        Some(())
    }

    pub fn memory(&self, agent: AgentId) -> Memory {
        let (model, blackboard) = (&*self.model, self.blackboard(Some(agent)));
        let belief = |(object, fact): (ObjectId, FactId)| {
            Some((
                self.label(object.to_raw())?,
                model.words.fact_names.name(fact.index()).into(),
                self.datum(self.value(fact, blackboard, object.to_raw()), &model.words.fact(fact).shape.ty),
            ))
        };
        let back_off = |((action, target), wait): ((ActionId, i64), &BackOff)| {
            let is_live = (wait.until > self.now || wait.deferral == Deferral::Barred) && self.living(target) == target;
            is_live.then(|| {
                (model.names.actions.name(action.index()).into(), self.label(target), number::to_f64(wait.until))
            })
        };
        let switches = self.types[blackboard.ty.index()].switches.iter().chain(blackboard.switches.iter());
        let cooldowns = blackboard.cooldowns.iter().filter(|(_, until)| **until > self.now);
        Memory {
            agent_type: model.names.types.name(blackboard.ty.index()).into(),
            beliefs: blackboard.personal.keys().filter_map(belief).collect(),
            events: model
                .words
                .event_names
                .iter()
                .zip(&blackboard.event_times)
                .filter_map(|(event, time)| Some((event.into(), number::to_f64((*time)?))))
                .collect(),
            switches: switches.map(|(subject, is_on)| (model.names.path_of(subject), *is_on)).collect(),
            cooldowns: cooldowns
                .map(|(subject, until)| (model.names.path_of(subject), number::to_f64(*until)))
                .collect(),
            back_offs: blackboard.back_offs.iter().filter_map(back_off).collect(),
            deferred: (blackboard
                .back_offs
                .iter()
                .filter(|(_, wait)| wait.deferral == Deferral::Barred)
                .filter_map(back_off))
            .map(|(action, target, _)| (action, target))
            .collect(),
            claims: blackboard.holds.keys().filter_map(|object| self.label(object.to_raw())).collect(),
            role: self.role_memory(agent),
            bids_for: (self.listings(agent))
                .map(|(job, role)| (model.names.jobs.name_of(job).into(), model.words.role_names.name_of(role).into()))
                .collect(),
        }
    }

    /// Gives an agent the events and restraints of a memory. Names that mean nothing here are passed over.
    pub fn recall(&mut self, agent: AgentId, memory: &Memory) {
        let place = |name: &str| parse_place(name).map(|at| self.places.intern(at));
        let named = |name: &str| self.find(name).map(ObjectId::to_raw).or_else(|| place(name));
        let find = |name: &Option<String>| name.as_deref().map_or(Some(NONE), named);
        let targets: Vec<_> = memory.back_offs.iter().map(|(_, target, _)| find(target)).collect();
        let role = memory.role.as_ref().and_then(|it| Some((it, [find(&it.job_target)?, find(&it.target)?])));
        if !self.blackboards.contains_key(agent.0) {
            return;
        }
        role.into_iter().for_each(|(role, targets)| _ = self.recall_role(agent, role, targets));
        let (model, blackboard) = (&*self.model, &mut self.blackboards[agent.0]);
        self.board.to_list.remove(&agent);
        for (way, job) in self.board.ways.iter_mut().zip(&model.job_ways) {
            for (roster, role) in way.rosters.iter_mut().zip(&job.roles) {
                let names = (model.names.jobs.name_of(job.job), model.words.role_names.name_of(role.name));
                let is_listed = memory.bids_for.iter().any(|(job, role)| (&**job, &**role) == names);
                roster.agents.extend(is_listed.then_some((agent, Precedence::Higher)));
            }
        }
        for (event, time) in &memory.events {
            model
                .words
                .event_names
                .find(event)
                .into_iter()
                .for_each(|event| blackboard.event_times[event] = Some(number::from_f64(*time)));
        }
        for (subject, is_on) in &memory.switches {
            model.names.subject_at(subject).into_iter().for_each(|subject| blackboard.switches.insert(subject, *is_on));
        }
        for (subject, until) in &memory.cooldowns {
            model
                .names
                .subject_at(subject)
                .into_iter()
                .for_each(|subject| blackboard.cooldowns.insert(subject, number::from_f64(*until)));
        }
        for ((action, on, until), target) in memory.back_offs.iter().zip(targets) {
            if let Some(step) = model.names.actions.id_of::<ActionId>(action).zip(target) {
                let is_barred = memory.deferred.iter().any(|(other, its)| other == action && its == on);
                let deferral = if is_barred { Deferral::Barred } else { Deferral::No };
                blackboard.back_offs.insert(step, BackOff { until: number::from_f64(*until), doublings: 0, deferral });
            }
        }
    }

    pub fn answers(&self, agent: AgentId, kept: &KeptAnswers, memo: &Memo) -> Answers {
        let (model, at) = (&*self.model, self.objects[agent.0].at);
        let mut calls: Vec<_> = memo
            .sensors
            .iter()
            .map(|(call, answer)| (*call, *answer))
            .chain(kept.sensors.iter().map(|(call, (answer, _))| (call, *answer)))
            .chain(kept.rare.iter().flat_map(|rare| rare.late.iter().map(|(call, late)| (call, late.value))))
            .collect();
        calls.sort_unstable();
        let sensors = calls.into_iter().filter_map(|((sensor, args), answer)| {
            let def = &model.words.sensors[sensor.index()];
            let args = args[..def.args.len()].iter().map(|arg| self.label(*arg)).collect::<Option<_>>()?;
            Some((model.words.sensor_names.name(sensor.index()).into(), args, self.datum(answer, &def.shape.ty)))
        });
        let paths = memo.paths.lengths_from(kept, at).into_iter().filter_map(|(action, target, length)| {
            let is_straight = (length.unwrap_or(f64::INFINITY) - distance(at, self.locate(target)?)).abs() < 1e-9;
            Some((
                model.names.actions.name(action as usize).into(),
                self.label(target).filter(|_| !is_straight)?,
                length,
            ))
        });
        let mut answers = Answers { sensors: sensors.collect(), paths: paths.collect() };
        answers
            .paths
            .sort_by(|a, b| (&a.0, &a.1).cmp(&(&b.0, &b.1)).then(a.2.unwrap_or(-1.0).total_cmp(&b.2.unwrap_or(-1.0))));
        answers.paths.dedup_by(|a, b| (&a.0, &a.1) == (&b.0, &b.1));
        answers
    }
}
