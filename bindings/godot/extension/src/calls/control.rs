//! How the game steers agents, and what types have learned.

use godot::prelude::*;
use wile::{Agents, Domain, Error, Raise, Runtime, Subject, SuccessRecord};

use super::{State, WileCore};
use crate::Fallible;
use crate::values::{is_text, serialized};

fn subject(domain: &Domain, is_goal: bool, name: &str) -> Result<Subject, Error> {
    if is_goal { domain.goal(name).map(Subject::from) } else { domain.action(name).map(Subject::from) }
}

#[godot_api(secondary)]
impl WileCore {
    #[func]
    fn rethink(&self, agent: Variant) -> bool {
        self.tell_agent(&agent, Runtime::rethink)
    }

    #[func]
    fn abort(&self, agent: Variant) -> bool {
        self.tell_agent(&agent, Runtime::abort)
    }

    #[func]
    fn hand_back(&self, agent: Variant) -> bool {
        self.tell_agent(&agent, Runtime::hand_back)
    }

    #[func]
    fn retarget(&self, agent: Variant, from: Variant, to: Variant) -> bool {
        self.tell(|it| Ok(it.ai.retarget(it.agent(&agent)?, it.roster.id(&from)?, it.roster.id(&to)?)?))
    }

    #[func]
    fn force_goal(&self, agent: Variant, goal: String, target: Variant) -> bool {
        self.tell(|it| {
            Ok(it.ai.force_goal(it.agent(&agent)?, it.ai.domain().goal(&goal)?, it.roster.optional_id(&target)?)?)
        })
    }

    #[func]
    fn force_step(&self, agent: Variant, action: String, target: Variant, option: String, with: AnyDictionary) -> bool {
        self.tell(|State { ai, roster, .. }| {
            let option = (!option.is_empty()).then(|| ai.domain().option(&option)).transpose()?;
            let with = with.iter_shared().map(|(name, node)| Ok((name.to_string(), roster.id(&node)?)));
            let with = with.collect::<Fallible<Vec<_>>>()?;
            let with: Vec<_> = with.iter().map(|(name, id)| (name.as_str(), *id)).collect();
            let (agent, action) = (roster.agent(ai, &agent)?, ai.domain().action(&action)?);
            Ok(ai.force_step_with(agent, action, option, roster.optional_id(&target)?, &with)?)
        })
    }

    #[func]
    fn set_paused(&self, agent: Variant, paused: bool) -> bool {
        self.tell_agent(&agent, |ai, agent| ai.set_paused(agent, paused))
    }

    #[func]
    fn is_paused(&self, agent: Variant) -> bool {
        self.ask(|state| Ok(state.ai.is_paused(state.agent(&agent)?)?))
    }

    #[func]
    fn set_type(&self, agent: Variant, name: String) -> bool {
        self.tell_agent(&agent, |ai, agent| ai.set_type(agent, ai.domain().agent_type(&name)?))
    }

    #[func]
    fn type_of(&self, agent: Variant) -> String {
        self.ask(|state| Ok(state.ai.domain().type_name(state.ai.type_of(state.agent(&agent)?)?).into()))
    }

    #[func]
    fn set_rethink_every(&self, agent: Variant, seconds: f64) -> bool {
        self.tell_agent(&agent, |ai, agent| ai.set_rethink_every(agent, Some(seconds).filter(|it| *it != 0.0)))
    }

    /// `who` is an agent, or the name of a type.
    #[func]
    fn set_enabled(&self, who: Variant, is_goal: bool, name: String, enabled: bool) -> bool {
        self.tell(|state| {
            let domain = state.ai.domain();
            let agents: Agents =
                if is_text(&who) { domain.agent_type(&who.to_string())?.into() } else { state.agent(&who)?.into() };
            Ok(state.ai.set_enabled(agents, subject(domain, is_goal, &name)?, enabled)?)
        })
    }

    #[func]
    fn set_cooldown(&self, agent: Variant, is_goal: bool, name: String, seconds: f64) -> bool {
        self.tell_agent(&agent, |ai, agent| ai.set_cooldown(agent, subject(ai.domain(), is_goal, &name)?, seconds))
    }

    #[func]
    fn raise(&self, event: String, details: AnyDictionary) -> bool {
        self.tell(|State { ai, roster, .. }| {
            let (mut raise, space) = (Raise::new(ai.domain().event(&event)?), roster.space);
            let (mut middle, mut radius) = (None, None);
            for (key, value) in details.iter_shared() {
                match key.to_string().as_str() {
                    "source" => raise = raise.source(roster.id(&value)?),
                    "to" => raise = raise.to(roster.agent(ai, &value)?),
                    "at" => raise = raise.at(space.checked_point(&value)?),
                    "near" => middle = Some(space.checked_point(&value)?),
                    "radius" => radius = Some(crate::values::as_number(&value).ok_or("`radius` must be a number")?),
                    other => Err(format!("`{other}` is none of `source`, `to`, `at`, `near` and `radius`"))?,
                }
            }
            Ok(ai.raise(match (middle, radius) {
                (Some(middle), Some(radius)) => raise.near(middle, radius / space.unit),
                (None, None) => raise,
                _ => Err("`near` and `radius` go together")?,
            })?)
        })
    }

    #[func]
    fn success_rate(&self, agent_type: String, is_goal: bool, name: String) -> f64 {
        self.ask(|State { ai, .. }| {
            Ok(ai.success_rate(ai.domain().agent_type(&agent_type)?, subject(ai.domain(), is_goal, &name)?)?)
        })
    }

    #[func]
    fn record_outcome(&self, agent_type: String, is_goal: bool, name: String, succeeded: bool) -> bool {
        self.tell(|State { ai, .. }| {
            Ok(ai.record_outcome(
                ai.domain().agent_type(&agent_type)?,
                subject(ai.domain(), is_goal, &name)?,
                succeeded,
            )?)
        })
    }

    #[func]
    fn reset_success_rates(&self, agent_type: String) -> bool {
        self.tell(|State { ai, .. }| {
            Ok(ai.reset_success_rates(
                (!agent_type.is_empty()).then(|| ai.domain().agent_type(&agent_type)).transpose()?,
            )?)
        })
    }

    #[func]
    fn export_success_rates(&self) -> String {
        self.ask(|state| Ok(serde_json::to_string(&state.ai.export_success_rates())?))
    }

    #[func]
    fn import_success_rates(&self, json: String) -> Variant {
        self.ask(|state| serialized(&state.ai.import_success_rates(serde_json::from_str::<Vec<SuccessRecord>>(&json)?)))
    }
}
