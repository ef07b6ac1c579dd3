//! Why an agent was not doing one particular thing.

use std::fmt;

use serde::Serialize;
use wile::{DecisionRecord, Rejection, inspect};

use super::Past;
use crate::Error;
use crate::format::MemberId;

/// What became of one goal or action at some moment. `Display` puts it in words.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Alternative {
    /// The agent.
    pub agent: String,
    /// The moment, in seconds.
    pub time: f64,
    /// The goal, action or job.
    pub name: String,
    /// It is the running plan's goal, or one of its steps. Other options and candidates of it may still be rejected.
    pub in_plan: bool,
    /// The answer in one sentence.
    pub text: String,
    /// The latest rethink, with just the rejections that concern it.
    pub rethink: Option<DecisionRecord>,
    /// Likewise the decision that made the running plan, if that is an earlier one.
    pub decision: Option<DecisionRecord>,
}

impl Past {
    pub fn alternative(&self, id: MemberId, time: f64, name: &str) -> Result<Alternative, Error> {
        let (domain, whole) = (&self.domain(time)?.0, self.explain(id, time)?);
        let (is_goal, action) = (domain.goal(name).is_ok(), domain.action(name).ok());
        let job = domain.job(name).ok().filter(|_| !is_goal && action.is_none());
        let of_roles: Vec<_> =
            job.into_iter().flat_map(|job| domain.job_roles(job)).map(|role| domain.goal_name(role.goal)).collect();
        if !is_goal && action.is_none() && job.is_none() {
            let names = domain
                .goals()
                .map(|goal| domain.goal_name(goal))
                .chain(domain.actions().map(|action| domain.action_name(action)))
                .chain(domain.jobs().map(|job| domain.job_name(job)));
            let hint = inspect::nearest_name(name, names)
                .map(|other| format!("; did you mean `{other}`?"))
                .unwrap_or_default();
            return Err(Error::Question(format!("unknown goal, action or job `{name}`{hint}")));
        }
        let ty = self.member(id)?.life.memory.at(time).map(|memory| memory.agent_type).unwrap_or_default();
        let served = action
            .zip(domain.agent_type(&ty).ok())
            .map(|(action, ty)| inspect::goals_that_use(domain, ty, action))
            .unwrap_or_default();
        let ids = domain.agent_type(&ty).ok().zip(domain.goal(name).ok());
        let has_goal = ids.is_some_and(|(ty, goal)| inspect::has_goal(domain, ty, goal));
        let narrowed = |whole: &DecisionRecord| {
            let is_named = |row: &Rejection| row.action.as_deref() == Some(name);
            // A goal that lost as a whole is the reason for its actions too.
            let stands_for_it = |row: &Rejection| {
                row.action.is_none()
                    && served.iter().any(|goal| domain.goal_name(*goal) == row.goal)
                    && !whole.rejected.iter().any(|other| other.goal == row.goal && is_named(other))
            };
            let mut narrowed = whole.clone();
            let is_asked = |row: &Rejection| is_goal && row.goal == name || of_roles.contains(&&*row.goal);
            narrowed.rejected.retain(|row| is_asked(row) || is_named(row) || stands_for_it(row));
            narrowed.unlisted = 0;
            narrowed
        };
        let now = whole.now.as_ref();
        let rethink = whole.rethink.as_deref().map(narrowed);
        let decision = now
            .and_then(|plan| plan.decision.as_deref())
            .filter(|decision| rethink.as_ref().is_none_or(|rethink| rethink.time != decision.time))
            .map(narrowed);
        let step = now.and_then(|plan| plan.steps.iter().rposition(|step| step.action == name));
        let team = now.and_then(|plan| plan.team.as_ref()).filter(|team| job.is_some() && team.job == name);
        let is_pursued = team.is_some() || now.is_some_and(|plan| plan.goal.as_deref() == Some(name));
        let text = match (step, rethink.iter().chain(&decision).flat_map(|decision| &decision.rejected).next()) {
            _ if is_pursued => {
                team.map_or(format!("`{name}` is the goal of the running plan"), |team| format!("it is {team}"))
            }
            (Some(index), _) => format!("`{name}` is step {} of the running plan", index + 1),
            (None, Some(first)) => first.to_string(),
            (None, None)
                if rethink.is_some()
                    && (is_goal || served.is_empty())
                    && now.is_none_or(|plan| plan.goal.is_some()) =>
            {
                match is_goal {
                    true if has_goal => format!("the plan for `{name}` ended in that very tick"),
                    true => format!("the type `{ty}` does not have the goal `{name}`"),
                    false if job.is_some() => format!("the type `{ty}` has the goal of no role in `{name}`"),
                    false => format!("the type `{ty}` does not have `{name}`, or none of its goals has a use for it"),
                }
            }
            (None, None) => format!("no decision of that moment passed over `{name}`"),
        };
        Ok(Alternative {
            agent: whole.agent.clone(),
            time,
            name: name.into(),
            in_plan: is_pursued || step.is_some(),
            text,
            rethink,
            decision,
        })
    }
}

impl fmt::Display for Alternative {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![format!("{} at {:.2} s: why not {}?", self.agent, self.time, self.name)];
        let lists = [("On the latest rethink", &self.rethink), ("When the plan was made", &self.decision)];
        let lists = lists.map(|(title, decision)| {
            Some((title, decision.as_ref().filter(|decision| !decision.rejected.is_empty())?))
        });
        if self.in_plan || lists == [None, None] {
            lines.push(format!("  {}", self.text));
        }
        for (title, decision) in lists.into_iter().flatten() {
            let source = if decision.reconstructed { " (worked out from the recorded world)" } else { "" };
            lines.extend([String::new(), format!("{title}, at {:.2} s{source}", decision.time)]);
            lines.extend(decision.rejected.iter().map(|row| format!("  {row}")));
        }
        lines.iter().try_for_each(|line| writeln!(f, "{}", line.replace(char::is_control, " ")))
    }
}
