//! Whether one stated reason is true.

use wile::{Rejection, WhyNot};

use super::Case;
use crate::model::{Behavior, Change, Expr, Owner, Type, to_float};
use crate::reference::candidates::{Candidate, Pursuit, passing_when, targets_of};
use crate::reference::eval::{present_facts, true_facts};
use crate::reference::search::{OutOfNodes, Solution, cheapest_legal, cheapest_using};
use crate::reference::steps::State;
use crate::reference::steps::has_idle_steps;

/// Scores are stated to two decimals.
const ROUNDING: f64 = 0.0051;

/// `Ok(false)` if the reference cannot tell.
type Judgement = Result<bool, String>;
type Found<'a> = Result<Option<Solution<'a>>, OutOfNodes>;

fn require(holds: bool, otherwise: &str) -> Judgement {
    if holds { Ok(true) } else { Err(otherwise.into()) }
}

fn number_after(text: &str, words: &str) -> Option<f64> {
    text.split_once(words)?.1.split([' ', ',']).next()?.parse().ok()
}

impl Case<'_> {
    pub(super) fn judge(&self, row: &Rejection) -> Judgement {
        let (problem, scene) = (self.problem, self.problem.scene);
        let goal = scene.goals.iter().position(|goal| goal.behavior.name == row.goal).unwrap();
        let action = scene.actions.iter().position(|action| Some(&action.behavior.name) == row.action.as_ref());
        let behavior = action.map_or(&scene.goals[goal].behavior, |action| &scene.actions[action].behavior);
        let index = action.unwrap_or(goal);
        let is_meant = |candidate: &Candidate| {
            candidate.index == index
                && self.covers(row, candidate.option, candidate.target)
                && self.has_further_of(row, candidate)
        };
        let passing = passing_when(scene, index, behavior, 0, &true_facts(scene));
        let pursuit = problem.pursuits().find(|pursuit| action.is_none() && is_meant(&pursuit.goal));
        let step = problem.actions.iter().find(|step| action.is_some() && is_meant(step));
        let is_open = pursuit.is_some() || step.is_some();
        self.judge_nothing_gives(row)?;
        match (row.reason, pursuit, step) {
            (WhyNot::When, ..) => {
                require(!passing.iter().any(is_meant), "its `when` holds")?;
                self.judge_values(row)
            }
            (WhyNot::Satisfied, ..) => {
                let target = (0..scene.objects.len() + scene.spots.len())
                    .find(|target| Some(scene.label(*target)) == row.target);
                let is_met = |way: &Candidate| {
                    way.context(scene).all_hold(&way.fields.conditions, &present_facts(scene))
                        && State::start(scene).in_range(scene, way)
                };
                let is_satisfied =
                    passing.iter().any(|way| way.target == target && self.has_further_of(row, way) && is_met(way));
                require(is_satisfied && scene.goals[goal].does.is_empty(), "it lacks what it wants")
            }
            (WhyNot::NoTarget, ..) if row.target.is_none() && behavior.further.is_empty() => {
                self.judge_absence(row, behavior)
            }
            (WhyNot::Claimed, None, None) => require(scene.claimed.is_some(), "nothing is claimed"),
            (WhyNot::Claimed, ..) if scene.bookings.is_empty() => Err("it is a candidate".into()),
            // No plan can use an action of which nothing is open.
            (WhyNot::Unmet, None, None) if action.is_some() && scene.facts.iter().any(|it| it.per.is_some()) => {
                Ok(true)
            }
            // Such a score is that of the best of them.
            (WhyNot::Dearer, ..) if row.with.iter().count() < behavior.further.len() => Ok(false),
            (WhyNot::NoTarget, ..) => require(!is_open, "it is a candidate"),
            (WhyNot::GaveUp, ..) => Ok(false),
            (WhyNot::Outranked, Some(pursuit), _) => {
                let (own, best) = (problem.priority(pursuit), problem.priority(self.winner.ok_or("nothing won")?.1));
                require(own < best && row.text.contains(&format!("is {own} against {best} ")), "the ranks are others")
            }
            (WhyNot::Unmet | WhyNot::Claimed | WhyNot::Dearer, Some(pursuit), _) => {
                self.judge_search(row, pursuit, None, |worst| cheapest_legal(problem, pursuit, worst))
            }
            (WhyNot::Unmet | WhyNot::Claimed | WhyNot::Dearer, _, Some(step)) => {
                // For the chosen goal, an action's reason is about the chosen option and target.
                let chosen = self.winner.map(|(_, pursuit)| pursuit).filter(|pursuit| pursuit.goal.index == goal);
                let pursuit = chosen.or_else(|| problem.pursuits().find(|pursuit| pursuit.goal.index == goal));
                let pursuit = pursuit.ok_or("its goal is not open")?;
                self.judge_search(row, pursuit, Some(step), |worst| cheapest_using(problem, pursuit, worst, step))
            }
            _ => Err("it is not open to planning, or the scene has no such thing".into()),
        }
    }

    /// `unmet` and `dearer`. `search` finds the best plan with at most a given score.
    fn judge_search<'a>(
        &self,
        row: &Rejection,
        pursuit: &Pursuit,
        using: Option<&Candidate>,
        search: impl Fn(f64) -> Found<'a>,
    ) -> Judgement {
        let (exact, least) = (number_after(&row.text, "score is "), number_after(&row.text, "score is at least "));
        if row.reason == WhyNot::Dearer {
            let (plan, chosen) = self.winner.ok_or("nothing won")?;
            let against = number_after(&row.text, "against ").ok_or("it gives no score to beat")?;
            require((against - plan.score).abs() < ROUNDING, "the plan has another score")?;
            require(exact.or(least).is_some_and(|score| score >= against), "it is cheaper")?;
            require(self.problem.priority(pursuit) == self.problem.priority(chosen), "it is of another rank")?;
        }
        let worst = exact.map(|score| score + ROUNDING).or(least.map(|score| score - ROUNDING));
        match (search(worst.unwrap_or(f64::INFINITY)), exact) {
            (Err(OutOfNodes), _) => Ok(false),
            (Ok(None), exact) => require(exact.is_none(), "it has no plan with that score"),
            (Ok(Some(best)), _) if has_idle_steps(self.problem, pursuit, &best.steps, using) => Ok(false),
            (Ok(Some(best)), exact) => require(
                exact.is_some_and(|score| (score - best.score).abs() < ROUNDING),
                &format!("it has a plan with the score {}", best.score),
            ),
        }
    }

    /// Of the agent's own flags: no action may set one to the value that nothing is said to give.
    fn judge_nothing_gives(&self, row: &Rejection) -> Judgement {
        let scene = self.problem.scene;
        for need in row.text.split("nothing gives `").skip(1).filter_map(|rest| rest.split('`').next()) {
            let (name, wanted) = need.strip_prefix("not ").map_or((need, true), |name| (name, false));
            let layers = scene.actions.iter().flat_map(|it| it.behavior.options.iter().chain([&it.behavior.base]));
            let is_given = layers.flat_map(|layer| layer.effects.iter().chain(&layer.advertises)).any(|effect| {
                let fact = &scene.facts[effect.place.fact];
                fact.name == name
                    && !matches!(fact.owner, Owner::Kinds { .. })
                    && matches!(effect.change, Change::Set(Expr::Literal { value, .. }) if (value != 0) == wanted)
            });
            require(!is_given, &format!("an action gives `{need}`"))?;
        }
        Ok(true)
    }

    /// `there is no KIND` or `FACT is none`.
    fn judge_absence(&self, row: &Rejection, behavior: &Behavior) -> Judgement {
        let scene = self.problem.scene;
        let mut objects = targets_of(scene, &behavior.targets).into_iter().flatten();
        let is_there = objects.any(|object| {
            row.text
                .strip_prefix("there is no ")
                .is_none_or(|kind| kind == scene.kinds[scene.objects[object].kind].name)
        });
        require(!is_there, "there is one")
    }

    /// The values of the agent's own flags and numbers, where the text gives them.
    fn judge_values(&self, row: &Rejection) -> Judgement {
        let scene = self.problem.scene;
        let Some((_, values)) = row.text.split("; ").next().and_then(|first| first.split_once(" is false: ")) else {
            return Ok(true);
        };
        for (name, stated) in values.split(", ").filter_map(|pair| pair.split_once(" is ")) {
            let own = scene.facts.iter().find(|fact| fact.name == name && !matches!(fact.owner, Owner::Kinds { .. }));
            let actual = match own.map(|fact| (fact.ty, scene.true_values()[fact.slot])) {
                Some((Type::Flag, value)) => (value != 0).to_string(),
                Some((Type::Number, value)) => to_float(value).to_string(),
                _ => continue,
            };
            require(stated == actual, &format!("{name} is {actual}"))?;
        }
        Ok(true)
    }
}
