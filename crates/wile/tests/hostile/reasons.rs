//! Holds the reasons of a watched agent's rethink against the domain's text and the runtime's state.

use toml::Table;
use wile::*;

use crate::steady::Steady;

const ENOUGH_WORK: u32 = 250_000;
/// Times and scores are stated to two decimals.
const ROUNDING: f64 = 0.0051;

struct Judge<'a> {
    ai: Runtime,
    agent: AgentId,
    game: &'a Steady,
    file: &'a Table,
    memory: inspect::Memory,
    plan: Option<PlanRecord>,
    is_forced: bool,
}

/// Has a copy of the agent rethink until nothing happens, so that the state is still the one that it decided in.
///
/// It gives the kinds of reason that were confirmed.
pub fn check(original: &Runtime, agent: AgentId, game: &Steady, file: &Table) -> Vec<&'static str> {
    let mut ai = original.clone();
    original.agents().for_each(|other| ai.set_paused(other, other != agent).unwrap());
    ai.set_work_limit(ENOUGH_WORK);
    let is_quiet = (0..4).any(|_| {
        ai.watch(agent, false).and(ai.watch(agent, true)).and(ai.rethink(agent)).and(ai.tick(0.0, game)).unwrap();
        ai.drain_events().count() == 0
    });
    let Explanation { now: plan, rethink, .. } = ai.explain(agent).unwrap();
    let Some(rethink) = rethink.filter(|_| is_quiet) else { return Vec::new() };
    let mut freed = ai.clone();
    freed.hand_back(agent).unwrap();
    let is_forced = freed.drain_events().any(|event| matches!(event.kind, EventKind::HandedBack { .. }));
    let mut judge = Judge { memory: inspect::memory(&ai, agent), ai, agent, game, file, plan, is_forced };
    let report = format!("{:#}", judge.ai.explain(agent).unwrap());
    for goal in original.domain().goals().map(|goal| original.domain().goal_name(goal)) {
        let has_row = rethink.rejected.iter().any(|row| row.goal == goal && row.action.is_none());
        assert!(has_row || judge.held() == Some(goal), "{goal} has no reason\n{report}");
    }
    rethink.rejected.iter().for_each(|row| assert!(judge.is_true(row), "untrue: {row}\n{report}"));
    rethink.rejected.iter().map(|row| if row.text.contains("forced") { "forced" } else { row.reason.name() }).collect()
}

fn stated_number(row: &Rejection) -> Option<f64> {
    row.text.split(' ').find_map(|word| word.parse().ok())
}

impl Judge<'_> {
    fn is_true(&mut self, row: &Rejection) -> bool {
        let (table, name) = row.action.as_ref().map_or(("goals", &row.goal), |action| ("actions", action));
        let (fields, path, now) = (&self.file[table][name], format!("{table}.{name}"), self.ai.time());
        let target = row.target.as_ref().map(|name| inspect::labelled(&self.ai, name).unwrap());
        let states_wait = |until: f64| stated_number(row).is_some_and(|wait| (until - now - wait).abs() < ROUNDING);
        let values = |field: &str| self.values(fields.get(field), target);
        match row.reason {
            WhyNot::Disabled => match self.memory.switches.iter().rfind(|(subject, _)| *subject == path) {
                Some((_, is_on)) => !is_on,
                None => fields.get("enabled").is_some(),
            },
            WhyNot::Cooldown => {
                self.memory.cooldowns.iter().any(|(subject, until)| *subject == path && states_wait(*until))
            }
            WhyNot::FailedLately => self.memory.back_offs.iter().any(|(action, on, until)| {
                (action == name || row.text.starts_with(&format!("`{action}`")))
                    && *on == row.target
                    && match row.text.split(';').next().unwrap().contains("not been tried") {
                        true => *until <= now && self.memory.deferred.contains(&(action.clone(), on.clone())),
                        false => states_wait(*until),
                    }
            }),
            WhyNot::When => values("when").iter().any(|value| *value != Some(true)),
            WhyNot::AbortWhen => values("abort_when").iter().any(|value| *value != Some(false)),
            WhyNot::Satisfied => fields.get("does").is_none() && !values("wants").contains(&Some(false)),
            WhyNot::Claimed => self.ai.clone().claim(self.agent, target.unwrap()) == Err(Error::Full),
            WhyNot::NoPath => !self.game.has_path_to(target.unwrap()),
            WhyNot::NoTarget if target.is_some() => fields.get("nearest").is_some(),
            WhyNot::NoTarget => self.holds("my_seat != none", None) == Some(false) || !row.text.contains("my_seat"),
            WhyNot::Graph => self.memory.agent_type == "graphed" && self.rank_in_graph(&row.goal, false).is_none(),
            WhyNot::Outranked => self.is_outranked(row),
            WhyNot::Unmet | WhyNot::Dearer => self.agrees_with_a_fresh_plan(row, target),
            _ => {
                let decision = self.fresh_decision(row);
                decision.status() == PlanStatus::GaveUp || decision.plan().is_some_and(|plan| !plan.optimal)
            }
        }
    }

    fn fresh_decision(&mut self, row: &Rejection) -> Decision {
        let (goal, mut decision) = (self.ai.domain().goal(&row.goal).unwrap(), Decision::default());
        self.ai.plan_into(self.agent, Some(goal), self.game, &mut decision).unwrap();
        decision
    }

    fn held(&self) -> Option<&str> {
        self.plan.as_ref()?.goal.as_deref()
    }

    fn is_outranked(&self, row: &Rejection) -> bool {
        let Some((held, plan)) = self.held().zip(self.plan.as_ref()) else { return false };
        let priority =
            |goal: &str| self.file["goals"][goal]["priority"].as_integer().map_or(self.number("mood"), |it| it as f64);
        match row.text.as_str() {
            text if text.starts_with("the game has") => self.is_forced,
            text if text.starts_with("the running plan goes on") => row.goal == held,
            text if text.starts_with("only a goal of higher rank") => true,
            _ if self.memory.agent_type == "graphed" => {
                self.rank_in_graph(held, true).unwrap() < self.rank_in_graph(&row.goal, false).unwrap_or(usize::MAX)
            }
            _ => match self.file["goals"][held].get("commitment") {
                Some(more) => priority(&row.goal) < priority(held) + more.as_float().unwrap_or(0.0),
                None => priority(&row.goal) < priority(held).max(plan.priority),
            },
        }
    }

    /// `None` if no open node leads to it. `benefit` is whether a node that may be open counts as open.
    fn rank_in_graph(&self, goal: &str, benefit: bool) -> Option<usize> {
        let is_open = |node: &str| {
            self.values(self.file["graph"][node].get("while"), None).iter().all(|it| it.unwrap_or(benefit))
        };
        match goal {
            "go_home" => Some(0),
            "goal0" => is_open("urgent").then_some(1),
            "goal1" if is_open("urgent") => Some(2),
            _ => is_open("calm").then_some(3),
        }
    }

    /// The best plan for the goal alone has no candidate that is `unmet`, and has the score that `dearer` states.
    fn agrees_with_a_fresh_plan(&mut self, row: &Rejection, target: Option<ObjectId>) -> bool {
        let decision = self.fresh_decision(row);
        let is_held = self.held() == Some(&row.goal);
        let Some(best) = decision.plan() else {
            return is_held || row.reason == WhyNot::Unmet || row.text.contains("at least");
        };
        let (domain, best_target) = (self.ai.domain(), best.target.map(|target| target.id));
        let is_meant = match &row.action {
            None => best_target == target,
            Some(_)
                if is_held
                    && best_target.and_then(|it| inspect::label(&self.ai, it))
                        != self.plan.as_ref().unwrap().target =>
            {
                false
            }
            Some(action) => best.steps.iter().any(|step| {
                domain.action_name(step.action) == action
                    && step.option.map(|option| domain.option_name(option)) == row.option.as_deref()
                    && (target.is_none() || step.target.map(|target| target.id) == target)
            }),
        };
        let is_right = |score: f64| {
            score < best.score + ROUNDING && (row.text.contains("at least") || score > best.score - ROUNDING)
        };
        !is_meant || row.reason == WhyNot::Dearer && stated_number(row).is_some_and(is_right)
    }

    fn values(&self, field: Option<&toml::Value>, target: Option<ObjectId>) -> Vec<Option<bool>> {
        let conditions =
            field.map_or(&[][..], |field| field.as_array().map_or(std::slice::from_ref(field), |list| list));
        conditions.iter().map(|condition| self.holds(condition.as_str().unwrap(), target)).collect()
    }

    fn number(&self, fact: &str) -> f64 {
        self.ai.get(self.agent, self.ai.domain().fact(fact).unwrap()).unwrap()
    }

    /// `None` for the sensor whose answer may be an old one.
    fn holds(&self, condition: &str, target: Option<ObjectId>) -> Option<bool> {
        let (ai, domain, agent) = (&self.ai, self.ai.domain(), self.agent);
        let of_target = |fact: &str| ai.fact_of(target.unwrap(), fact).unwrap();
        Some(match condition.split(' ').collect::<Vec<_>>()[..] {
            ["not", rest] => !self.holds(rest, target)?,
            ["rumour()"] => return None,
            ["hunch()"] => self.game.senses(agent, domain.sensor("hunch").unwrap()),
            ["target.marked"] => ai.get(target.unwrap(), of_target("marked")) == Ok(true.into()),
            ["target.seen"] => ai.get_personal(agent, target.unwrap(), of_target("seen")) == Ok(true.into()),
            [shared @ ("alarm" | "curfew")] => ai.get_shared(domain.fact(shared).unwrap()).unwrap(),
            [own] => ai.get(agent, domain.fact(own).unwrap()).unwrap(),
            ["my_seat", ..] => ai.get(agent, domain.fact("my_seat").unwrap()) != Ok(Value::Object(None)),
            ["since(shout)", ..] => {
                self.memory.events.iter().any(|(event, time)| event == "shout" && ai.time() - time < 1.0 - 1e-7)
            }
            ["distance", ..] => {
                let (from, to) = (ai.position(agent).unwrap(), ai.position(target.unwrap()).unwrap());
                (from[0] - to[0]).hypot(from[1] - to[1]) > 6.0 + 5e-7
            }
            [fact, sign, limit] => {
                let order = self.number(fact).total_cmp(&limit.parse().unwrap());
                sign.contains(if order.is_eq() {
                    '='
                } else if order.is_lt() {
                    '<'
                } else {
                    '>'
                })
            }
            _ => panic!("`{condition}` is not one of the generator's conditions"),
        })
    }
}
