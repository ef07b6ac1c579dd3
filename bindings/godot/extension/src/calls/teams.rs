//! Teams, which a script knows by their numbers.

use godot::prelude::*;
use wile::{Member, Team, TeamId};

use super::{State, WileCore};
use crate::values::record;

impl State {
    fn team(&self, team: Team) -> VarDictionary {
        let (domain, roster) = (self.ai.domain(), &self.roster);
        let member = |it: &Member| {
            record([
                ("agent", roster.node(it.agent)),
                ("role", domain.role_name(it.role).to_variant()),
                ("bid", it.bid.to_variant()),
                ("is_done", it.is_done.to_variant()),
            ])
        };
        record([
            ("id", (team.id.to_bits() as i64).to_variant()),
            ("job", domain.job_name(team.job).to_variant()),
            ("target", roster.target(team.target)),
            ("members", team.members.iter().map(member).collect::<Array<_>>().to_variant()),
        ])
    }
}

#[godot_api(secondary)]
impl WileCore {
    #[func]
    fn start_job(&self, job: String, target: Variant, roles: AnyDictionary) -> i64 {
        self.ask(|State { ai, roster, .. }| {
            let member = |(agent, role): (Variant, Variant)| {
                Ok((ai.domain().role(&role.to_string())?, roster.agent(ai, &agent)?))
            };
            let members = roles.iter_shared().map(member).collect::<crate::Fallible<Vec<_>>>()?;
            Ok(ai.start_job(ai.domain().job(&job)?, roster.optional_id(&target)?, &members)?.to_bits() as i64)
        })
    }

    #[func]
    fn cancel_job(&self, team: i64) -> bool {
        self.tell(|state| Ok(state.ai.cancel_job(TeamId::from_bits(team as u64))?))
    }

    #[func]
    fn team_of(&self, agent: Variant) -> VarDictionary {
        self.ask(|state| Ok(state.ai.team_of(state.agent(&agent)?)?.map(|team| state.team(team)).unwrap_or_default()))
    }

    #[func]
    fn teams(&self) -> Array<VarDictionary> {
        self.ask(|state| Ok(state.ai.teams().map(|team| state.team(team)).collect()))
    }
}
