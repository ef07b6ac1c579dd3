//! The teams that there are, and what a member or a bidder knows of its own.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Amounts, Cell, Memo, Present, World};
use crate::ids::{AgentId, NONE, ObjectId, RoleId, TeamId};
use crate::model::{JobRole, JobWay};

#[derive(Clone, Debug, Default)]
pub(crate) struct Teams {
    all: BTreeMap<TeamId, LiveTeam>,
    of_agent: FxHashMap<AgentId, TeamId>,
    /// By way and target. A job with no target has no entry.
    of_target: FxHashMap<(usize, i64), TeamId>,
    /// How many ids have been given out.
    pub begun: u64,
    /// What the game has started, and is yet to form. Oldest first.
    pub orders: Vec<JobOrder>,
    /// By way and target, for those whose latest team did not complete.
    pub retries: BTreeMap<(usize, i64), Retry>,
    /// By the job's index: when its cooldown ends.
    pub cooldowns: BTreeMap<usize, i64>,
}

#[derive(Clone, Debug)]
pub(crate) struct LiveTeam {
    pub way: usize,
    pub target: i64,
    /// In the order of the roles.
    pub members: SmallVec<[LiveMember; 2]>,
    pub formed_at: i64,
    /// When its `timeout` runs out.
    pub deadline: i64,
    /// The game started it, so its members turn to nothing else.
    pub is_ordered: bool,
    /// With `together`: a bit for each stage whose last steps may start.
    pub open_stages: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LiveMember {
    pub agent: AgentId,
    /// Among the job's.
    pub role: usize,
    /// Of its goal, or `NONE` if that picks its own.
    pub target: i64,
    pub bid: i64,
    pub part: MemberState,
    /// The roles that it comes `after` have begun their last steps.
    pub may_start: bool,
    pub has_begun_last: bool,
    /// While it waits: how far it was from its next step's target when the game said that it had arrived.
    pub arrived_within: Option<f64>,
}

/// How far a member has got with its role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MemberState {
    Working,
    Done,
    /// The team is about to end for it.
    Lost(Loss),
    /// The team is ending.
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loss {
    Failed,
    NoPlan,
    /// Its last step broke off, and cannot start `together` with the others' again.
    BrokeOff,
    TurnedAway,
    Game,
    Paused,
    Removed,
}

#[derive(Clone, Debug)]
pub(crate) struct JobOrder {
    pub id: TeamId,
    pub way: usize,
    pub target: i64,
    /// By seat.
    pub members: Vec<AgentId>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Retry {
    pub until: i64,
    /// How many teams in a row have not completed, and how many of those had to wait.
    pub unfinished: u8,
    pub waits: u8,
    /// Who has let teams fail here, and how often.
    pub at_fault: Vec<(AgentId, u8)>,
}

/// A team that may form, as far as it is known.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lineup {
    pub target: i64,
    pub members: SmallVec<[(RoleId, AgentId); 4]>,
    /// What the plans of the other members would claim and book.
    pub claims: SmallVec<[i64; 4]>,
    pub booked: Amounts,
}

impl Lineup {
    pub fn takes_anything(&self) -> bool {
        !(self.claims.is_empty() && self.booked.is_empty())
    }

    pub fn with_member(&self, role: &JobRole, agent: AgentId) -> Lineup {
        let mut lineup = self.clone();
        lineup.members.push((role.name, agent));
        lineup
    }
    pub fn leaves_room(&self, world: &World, agent: AgentId, object: ObjectId) -> bool {
        let taken = self.claims.iter().filter(|other| **other == object.to_raw()).count();
        object.to_raw() == self.target
            || world.is_available(agent, object) && world.room(object).is_none_or(|(_, free)| free > taken)
    }
}

impl Loss {
    pub const ALL: [Loss; 7] =
        [Loss::Failed, Loss::NoPlan, Loss::BrokeOff, Loss::TurnedAway, Loss::Game, Loss::Paused, Loss::Removed];

    /// What follows the member's name.
    pub fn words(self) -> &'static str {
        match self {
            Loss::Failed => "failed",
            Loss::NoPlan => "has no plan for its role",
            Loss::BrokeOff => "broke off its last step",
            Loss::TurnedAway => "turned to something else",
            Loss::Game => "was called away by the game",
            Loss::Paused => "was paused",
            Loss::Removed => "was removed",
        }
    }
}

impl Teams {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.of_agent.is_empty()
    }

    pub fn next_id(&mut self) -> TeamId {
        self.begun += 1;
        TeamId(self.begun)
    }

    /// Oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (TeamId, &LiveTeam)> {
        self.all.iter().map(|(id, team)| (*id, team))
    }

    pub fn get(&self, id: TeamId) -> Option<&LiveTeam> {
        self.all.get(&id)
    }

    /// Its way, target and agents must stay as they are.
    pub fn get_mut(&mut self, id: TeamId) -> Option<&mut LiveTeam> {
        self.all.get_mut(&id)
    }

    pub fn on_target(&self, way: usize, target: i64) -> Option<TeamId> {
        self.of_target.get(&(way, target)).copied()
    }

    pub fn of(&self, agent: AgentId) -> Option<(TeamId, &LiveTeam, &LiveMember)> {
        let id = *self.of_agent.get(&agent)?;
        let team = self.all.get(&id)?;
        Some((id, team, team.members.iter().find(|member| member.agent == agent)?))
    }

    /// If the agent is pursuing a role.
    #[inline]
    pub fn working(&self, agent: AgentId) -> Option<(TeamId, &LiveTeam, &LiveMember)> {
        if self.is_empty() { None } else { self.of(agent).filter(|(.., member)| member.part == MemberState::Working) }
    }

    pub fn member_mut(&mut self, agent: AgentId) -> Option<&mut LiveMember> {
        self.all.get_mut(self.of_agent.get(&agent)?)?.members.iter_mut().find(|member| member.agent == agent)
    }

    /// None of its members may be in another.
    pub fn insert(&mut self, id: TeamId, team: LiveTeam) {
        self.of_agent.extend(team.members.iter().map(|member| (member.agent, id)));
        self.of_target.extend((team.target != NONE).then_some(((team.way, team.target), id)));
        self.all.insert(id, team);
    }

    pub fn remove(&mut self, id: TeamId) -> Option<LiveTeam> {
        let team = self.all.remove(&id)?;
        team.members.iter().for_each(|member| _ = self.of_agent.remove(&member.agent));
        self.of_target.remove(&(team.way, team.target));
        Some(team)
    }

    pub fn targets(&self) -> impl Iterator<Item = i64> {
        let of_teams = self.all.values().flat_map(|it| it.members.iter().map(|it| it.target).chain([it.target]));
        of_teams.chain(self.orders.iter().map(|order| order.target)).chain(self.retries.keys().map(|key| key.1))
    }
}

impl World {
    pub fn role_of(&self, team: &LiveTeam, member: &LiveMember) -> (&JobWay, &JobRole) {
        let job = &self.model.job_ways[team.way];
        (job, &job.roles[member.role])
    }

    /// Ends the agent's part. The team is looked at before anyone else acts.
    pub fn end_part(&mut self, agent: AgentId, part: MemberState) {
        if let Some((id, ..)) = self.teams.working(agent) {
            self.teams.member_mut(agent).into_iter().for_each(|member| member.part = part);
            self.board.review(id);
        }
    }

    /// The members whom one that has yet to start a step is waiting for. `is_ready` is asked with `together`.
    pub fn awaited_by<'w>(
        &'w self,
        team: &'w LiveTeam,
        waiter: &'w LiveMember,
        is_ready: impl Fn(AgentId) -> bool,
    ) -> impl Iterator<Item = &'w LiveMember> {
        let (job, own) = self.role_of(team, waiter);
        let may_yet_begin = |other: &&LiveMember| other.part != MemberState::Done && !other.has_begun_last;
        team.members.iter().filter(may_yet_begin).filter(move |other| match waiter.may_start {
            false => own.after >> other.role & 1 != 0,
            true => job.roles[other.role].stage == own.stage && !(other.may_start && is_ready(other.agent)),
        })
    }
}

impl Present<'_> {
    fn team(&self) -> Option<&LiveTeam> {
        self.world.teams.of(self.agent?).map(|(_, team, _)| team)
    }

    /// The present as another agent, or as a bidder, sees it. None of the game's answers are kept.
    pub fn as_agent<T>(&self, agent: AgentId, lineup: Option<&Lineup>, look: impl FnOnce(&Present<'_>) -> T) -> T {
        let (mut kept, mut memo) = (Default::default(), Memo::default());
        if self.agent == Some(agent) {
            kept = self.answers.borrow().0.clone();
        }
        memo.begin_decision(&mut kept, self.world.now);
        let mut present = Present::new(self.world, Some(agent), self.game, &mut kept, &mut memo);
        present.lineup = lineup;
        look(&present)
    }

    /// In a role of several it is the first of the others.
    #[inline(never)]
    pub(super) fn partner(&self, role: RoleId) -> i64 {
        let of_lineup = self.lineup.into_iter().flat_map(|lineup| lineup.members.iter().copied());
        let of_team =
            self.team().filter(|_| self.lineup.is_none()).into_iter().flat_map(|team| {
                team.members.iter().map(|member| (self.world.role_of(team, member).1.name, member.agent))
            });
        let agents = of_lineup.chain(of_team).filter(|(name, _)| *name == role).map(|(_, agent)| agent);
        agents.min_by_key(|agent| Some(*agent) == self.agent).map_or(NONE, |agent| self.living(agent.to_raw()))
    }

    #[inline(never)]
    pub(super) fn job_target(&self) -> i64 {
        let of_team = || self.team().map(|team| team.target);
        self.living(self.lineup.map(|lineup| lineup.target).or_else(of_team).unwrap_or(NONE))
    }

    /// How much of a number the agent must leave to others.
    #[inline(never)]
    pub fn withheld(&self, cell: Cell) -> i64 {
        let of_partners = self.lineup.into_iter().flat_map(|it| &it.booked).filter(|(other, _)| *other == cell);
        self.world.withheld(self.agent, cell) + of_partners.map(|(_, amount)| amount).sum::<i64>()
    }
}
