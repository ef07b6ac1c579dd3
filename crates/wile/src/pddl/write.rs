//! The text of the domain and the problem.

use super::case::Statics;
use super::linear::Linear;
use super::names::{Name, PddlNames};
use super::scale::{MAX_COST, POINT, Scale, decimal};
use super::span::Span;
use super::task::{Action, PddlTask};
use super::variables::Variable;
use crate::expr::Comparison;
use crate::number::ONE;

pub(super) struct Writer<'a> {
    statics: Statics<'a>,
    task: &'a PddlTask,
    names: PddlNames,
    scale: Scale,
}

impl<'a> Writer<'a> {
    pub fn new(statics: Statics<'a>, task: &'a PddlTask) -> Writer<'a> {
        Writer { statics, task, names: PddlNames::new(statics, task), scale: Scale::of(task) }
    }

    pub fn into_action_names(self) -> Vec<String> {
        self.names.actions.into_iter().map(|name| name.pddl).collect()
    }

    pub fn caveats(&self) -> Vec<String> {
        let (Statics { offers, places, .. }, scale) = (self.statics, &self.scale);
        let mut caveats = Vec::new();
        if offers.is_satisfied {
            caveats.push("The goal is satisfied, so it takes no step.".into());
        } else if offers.candidates.is_empty() {
            caveats.push("The goal is unavailable, so there is no plan.".into());
        }
        if let Some(moves) = places.max_moves {
            let cause = "Moves that stop at a distance from a target end in too many places to list.";
            caveats.push(format!("{cause} Only plans with no more moves than {moves} are sure to be included."));
        }
        if scale.rounds_costs {
            caveats.push(format!("Each cost is rounded to the nearest {}.", decimal(scale.cost_unit, POINT)));
        }
        if scale.costs_read_fluents {
            caveats
                .push("Some costs read numeric fluents, which a planner may price only in the initial state.".into());
        }
        if scale.dearest > MAX_COST {
            caveats.push(format!("An action costs {}, which can overflow a planner's total.", scale.dearest));
        }
        caveats
    }

    pub fn domain(&self) -> String {
        let (Statics { present, offers, .. }, fluents) = (self.statics, &self.task.variables.fluents);
        let goal = present.model.names.goals.name(offers.goal.index());
        let agent = present.world.label(present.me()).unwrap_or_default();
        let offset = if offers.offset == 0 { String::new() } else { format!(" - {}", decimal(-offers.offset, POINT)) };
        let mut lines = vec![
            comment(&format!("Wile's problem for the agent {agent} and the goal {goal}.")),
            comment(&format!("score = total-cost / {}{offset}", POINT / self.scale.cost_unit)),
        ];
        if self.scale.fluent_unit != ONE.into() {
            lines.push(comment(&format!("fact = fluent / {}", i128::from(ONE) / self.scale.fluent_unit)));
        }
        lines.extend(self.caveats().iter().map(|caveat| comment(caveat)));
        lines.push("(define (domain wile)".into());
        let numeric = if fluents.is_empty() { "" } else { " :numeric-fluents" };
        lines.push(format!("  (:requirements :strips :typing :negative-preconditions :action-costs{numeric})"));
        if !self.names.constants.is_empty() {
            lines.push("  (:types value)".into());
            let constants = self.names.constants.iter();
            let constants = constants.map(|(meaning, name)| format!("{name} - value {}", comment(meaning)));
            lines.push(section(":constants", constants));
        }
        let declare = |(variable, name): (&Variable, &Name)| {
            let takes_value =
                self.task.start.get(variable).and_then(|start| self.names.values.get(&(*variable, *start)));
            format!("({}{}) {}", name.pddl, takes_value.map_or("", |_| " ?v - value"), comment(&name.meaning))
        };
        let (functions, predicates): (Vec<_>, Vec<_>) =
            self.names.variables.iter().partition(|(variable, _)| fluents.contains(variable));
        lines.push(section(":predicates", predicates.into_iter().map(declare)));
        lines.push(section(":functions", functions.into_iter().map(declare).chain(["(total-cost)".into()])));
        lines.extend(self.task.actions.iter().zip(&self.names.actions).map(|(action, name)| self.action(action, name)));
        lines.join("\n") + "\n)\n"
    }

    pub fn problem(&self) -> String {
        let start = self.task.start.iter().filter_map(|(variable, value)| {
            if self.task.variables.fluents.contains(variable) {
                Some(format!("(= {} {})", self.bare(*variable), i128::from(value.low) / self.scale.fluent_unit))
            } else {
                self.atom(*variable, *value)
            }
        });
        let init = section(":init", start.chain(["(= (total-cost) 0)".into()]));
        let goal = self.bare(Variable::GoalReached);
        let end = format!("  (:goal {goal})\n  (:metric minimize (total-cost))");
        format!("(define (problem wile-problem)\n  (:domain wile)\n{init}\n{end}\n)\n")
    }

    fn action(&self, action: &Action, name: &Name) -> String {
        let needs = action.needs.iter().flat_map(|(variable, values)| self.needs(*variable, values));
        let tests = action.tests.iter().map(|(sum, comparison)| self.test(sum, *comparison));
        let sets = action.sets.iter().flat_map(|(variable, value)| {
            let before = action.needs.get(variable).unwrap_or(&self.task.variables.listed[variable]);
            self.none_of(*variable, before.iter().filter(move |old| *old != value)).chain(self.atom(*variable, *value))
        });
        let assigns = action.assigns.iter().map(|(fluent, sum)| self.assignment(*fluent, sum));
        let cost = format!("(increase (total-cost) {})", self.sum(&action.cost, self.scale.cost_unit));
        format!(
            "  (:action {} {}\n    :parameters ()\n    :precondition {}\n    :effect {})",
            name.pddl,
            comment(&name.meaning),
            conjunction(needs.chain(tests)),
            conjunction(sets.chain(assigns).chain([cost])),
        )
    }

    fn bare(&self, variable: Variable) -> String {
        format!("({})", self.names.variables[&variable].pddl)
    }

    /// `None` for a flag that is false.
    fn atom(&self, variable: Variable, value: Span) -> Option<String> {
        match self.names.values.get(&(variable, value)) {
            Some(constant) => Some(format!("({} {constant})", self.names.variables[&variable].pddl)),
            None => (value.low != 0).then(|| self.bare(variable)),
        }
    }

    fn none_of<'v>(&self, variable: Variable, values: impl Iterator<Item = &'v Span>) -> impl Iterator<Item = String> {
        values.filter_map(move |value| self.atom(variable, *value)).map(|atom| format!("(not {atom})"))
    }

    fn needs(&self, variable: Variable, values: &[Span]) -> Vec<String> {
        if let [value] = values
            && let Some(atom) = self.atom(variable, *value)
        {
            return vec![atom];
        }
        let others = self.task.variables.listed[&variable].iter().filter(|value| !values.contains(value));
        self.none_of(variable, others).collect()
    }

    fn test(&self, sum: &Linear, comparison: Comparison) -> String {
        let left = self.sum(&Linear { constant: 0, ..sum.clone() }, self.scale.fluent_unit);
        let operands = format!("{left} {}", -sum.constant / self.scale.fluent_unit);
        match comparison {
            Comparison::Less => format!("(< {operands})"),
            Comparison::AtMost => format!("(<= {operands})"),
            Comparison::Greater => format!("(> {operands})"),
            Comparison::AtLeast => format!("(>= {operands})"),
            Comparison::Equal => format!("(= {operands})"),
            Comparison::Unequal => format!("(not (= {operands}))"),
        }
    }

    fn assignment(&self, fluent: Variable, sum: &Linear) -> String {
        let change = sum.clone().minus(&Linear::fluent(fluent));
        let (verb, operand) = match sum.factors.get(&fluent) {
            Some(1) if change.constant < 0 || change.factors.values().any(|factor| *factor < 0) => {
                ("decrease", change.times(-1))
            }
            Some(1) => ("increase", change),
            _ => ("assign", sum.clone()),
        };
        format!("({verb} {} {})", self.bare(fluent), self.sum(&operand, self.scale.fluent_unit))
    }

    /// A sum in so many of its units. Only a cost's constant can need rounding.
    fn sum(&self, sum: &Linear, unit: i128) -> String {
        let terms = sum.factors.iter().map(|(fluent, factor)| match factor * self.scale.fluent_unit / unit {
            1 => self.bare(*fluent),
            factor => format!("(* {factor} {})", self.bare(*fluent)),
        });
        let constant = (sum.constant != 0).then(|| (sum.constant + unit / 2).div_euclid(unit).to_string());
        terms.chain(constant).reduce(|sum, term| format!("(+ {sum} {term})")).unwrap_or_else(|| "0".into())
    }
}

/// A comment that no character of a user's can end.
fn comment(text: &str) -> String {
    let breaks_line = |letter: char| letter.is_control() || letter.is_whitespace() && letter != ' ';
    format!("; {}", text.replace(breaks_line, "\u{fffd}"))
}

fn conjunction(parts: impl Iterator<Item = String>) -> String {
    format!("(and{})", parts.map(|part| format!(" {part}")).collect::<String>())
}

fn section(keyword: &str, lines: impl Iterator<Item = String>) -> String {
    format!("  ({keyword}\n{}  )", lines.map(|line| format!("    {line}\n")).collect::<String>())
}
