//! Turns rules into actions, finding on the way which values each variable can take.
//!
//! Every rule is run on every combination of the values seen so far, until no new one appears.
//! A number that takes too many becomes a numeric fluent.

use std::collections::BTreeSet;

use super::Refusal;
use super::case::{Case, NoAction, Statics, Trail};
use super::offers::facts_in;
use super::rules::Rule;
use super::task::{Action, MAX_ACTIONS, PddlTask};
use super::variables::{Variable, Variables};
use crate::expr::Expr;
use crate::ids::FactId;
use crate::number::LIMIT;
use crate::vocabulary::Type;

/// The most values listed for a number with a `min` and a `max`, for one without, and for one that is a range.
const BOUNDED_VALUES: usize = 128;
const UNBOUNDED_VALUES: usize = 32;
const RANGE_VALUES: usize = 500;
const MAX_CASES: usize = 20_000;
/// Some tens of megabytes of text.
const MAX_ATOMS: usize = 3_000_000;
/// Some seconds, in the units of [`Trail::work`].
const MAX_WORK: usize = 400_000_000;
const WORK_PER_CASE: usize = 100;

struct Translation<'a> {
    statics: Statics<'a>,
    variables: Variables,
    prefers_fluents: bool,
    /// The facts that costs read. Few planners can price a step by a fluent.
    priced: BTreeSet<FactId>,
    refusals: Vec<Refusal>,
    work: usize,
}

pub(super) fn translate(statics: Statics<'_>, prefers_fluents: bool) -> Result<PddlTask, Vec<Refusal>> {
    let ways = statics.offers.steps.iter().map(|step| step.way).chain(statics.offers.moves.iter().copied());
    let priced = ways.flat_map(|way| facts_in(&way.cost)).filter_map(Expr::fact).collect();
    let (variables, refusals) = Default::default();
    let mut translation = Translation { statics, variables, prefers_fluents, priced, refusals, work: 0 };
    match translation.actions() {
        Ok(actions) if translation.refusals.is_empty() => {
            let variables = translation.variables;
            let changing = variables.listed.keys().chain(&variables.fluents);
            let start = changing.map(|variable| (*variable, statics.start(*variable))).collect();
            Ok(PddlTask { variables, start, actions })
        }
        outcome => Err(translation.refusals.into_iter().chain(outcome.err()).collect()),
    }
}

impl Translation<'_> {
    /// The actions of the first round that learns nothing. An error is a limit that ends the translation.
    fn actions(&mut self) -> Result<Vec<Action>, Refusal> {
        loop {
            let (mut actions, mut is_settled) = (Vec::new(), true);
            for rule in Rule::all(self.statics) {
                loop {
                    match self.cases(rule)? {
                        Some(cases) if !self.learn(rule, &cases)? => break actions.extend(cases),
                        _ => is_settled = false,
                    }
                }
                if actions.len() > MAX_ACTIONS {
                    return Err(self.too_large());
                }
            }
            if is_settled {
                let atoms: usize = actions.iter().map(|action| self.atoms_in(action)).sum();
                return if atoms > MAX_ATOMS { Err(self.too_large()) } else { Ok(actions) };
            }
        }
    }

    /// `None` if there were too many, and a number has been made a fluent to have fewer.
    fn cases(&mut self, rule: Rule<'_>) -> Result<Option<Vec<Action>>, Refusal> {
        let (subject, deed) = (rule.subject(self.statics), rule.deed(self.statics));
        let (mut actions, mut trail, mut asked) = (Vec::new(), Trail::default(), BTreeSet::new());
        for _ in 0..MAX_CASES {
            let mut case = Case::new(self.statics, &self.variables, &mut trail);
            let outcome = rule.run(&mut case);
            asked.extend(case.asked());
            match outcome {
                Ok(cost) => actions.push(case.into_action(deed, cost)),
                Err(NoAction::Blocked) => {}
                Err(NoAction::Inexpressible(feature)) => self.refuse(Refusal { subject, feature }),
                Err(NoAction::Refused(refusal)) => self.refuse(refusal),
            }
            self.work += WORK_PER_CASE + std::mem::take(&mut trail.work);
            if self.work > MAX_WORK {
                return Err(self.too_large());
            }
            if !trail.advance() {
                actions.retain(|action| !action.sets.is_empty() || !action.assigns.is_empty());
                return Ok(Some(actions));
            }
        }
        let numbers = asked.into_iter().filter(|variable| self.most_values(*variable).is_some());
        let widest = numbers.max_by_key(|variable| self.variables.listed.get(variable).map(Vec::len));
        let feature = format!("a step that tells more than {MAX_CASES} combinations of values apart");
        self.variables.make_fluent(widest.ok_or(Refusal { subject, feature })?);
        Ok(None)
    }

    /// Notes the values that the actions write, and says whether any was new.
    fn learn(&mut self, rule: Rule<'_>, actions: &[Action]) -> Result<bool, Refusal> {
        let mut has_learnt = false;
        for action in actions {
            for variable in action.assigns.keys() {
                has_learnt |= !self.variables.fluents.contains(variable);
                self.variables.make_fluent(*variable);
            }
            for (&variable, value) in &action.sets {
                if self.variables.fluents.contains(&variable) {
                    continue;
                }
                let values =
                    self.variables.listed.entry(variable).or_insert_with(|| vec![self.statics.start(variable)]);
                self.work += values.len();
                if !values.contains(value) {
                    values.push(*value);
                    has_learnt = true;
                    let count = values.len();
                    self.limit_values(rule, variable, count)?;
                }
            }
        }
        Ok(has_learnt)
    }

    fn limit_values(&mut self, rule: Rule<'_>, variable: Variable, count: usize) -> Result<(), Refusal> {
        if self.most_values(variable).is_some_and(|most| count > most) {
            self.variables.make_fluent(variable);
        } else if let Variable::Fact((fact, _)) = variable
            && self.statics.offers.ranged.contains(&fact)
            && count > RANGE_VALUES
        {
            let name = self.statics.present.model.words.fact_names.name(fact.index());
            let feature = format!("`{name}` `increases` or `decreases`, and takes more than {RANGE_VALUES} ranges");
            return Err(Refusal { subject: rule.subject(self.statics), feature });
        }
        Ok(())
    }

    /// How many values may be listed before the variable becomes a fluent. `None` if it cannot be one.
    fn most_values(&self, variable: Variable) -> Option<usize> {
        let Variable::Fact((fact, _)) = variable else { return None };
        let shape = &self.statics.present.model.words.fact(fact).shape;
        if shape.ty != Type::Number || self.statics.offers.ranged.contains(&fact) {
            None
        } else if self.prefers_fluents && !self.priced.contains(&fact) {
            Some(1)
        } else if shape.min > -LIMIT && shape.max < LIMIT {
            Some(BOUNDED_VALUES)
        } else {
            Some(UNBOUNDED_VALUES)
        }
    }

    /// About how many atoms it takes to write an action. A value that is not known takes one for each.
    fn atoms_in(&self, action: &Action) -> usize {
        let atoms = |variable| match action.needs.get(variable) {
            Some(values) if values.len() == 1 => 1,
            _ => self.variables.listed.get(variable).map_or(1, Vec::len),
        };
        action.needs.keys().chain(action.sets.keys()).map(atoms).sum::<usize>() + action.tests.len()
    }

    fn refuse(&mut self, refusal: Refusal) {
        self.work += self.refusals.len();
        if !self.refusals.contains(&refusal) {
            self.refusals.push(refusal);
        }
    }

    fn too_large(&self) -> Refusal {
        let feature = "too many combinations of actions, targets, places and values to list".into();
        Refusal { subject: self.statics.offers.goal.into(), feature }
    }
}
