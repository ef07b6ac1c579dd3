//! Conditions that cannot hold, alone or together.

use wile_source::Span;

use super::analysis::Assumptions;
use super::{Context, Finding, Unanimous};
use crate::expr::{Clause, Writers};
use crate::model::{Aim, Way};
use crate::number::{self, LIMIT};
use crate::vocabulary::{Type, Vocabulary};

/// How far back to look for the one condition to blame.
const MAX_SUSPECTS: usize = 64;

pub(super) fn check(context: &Context<'_>) -> Vec<Finding> {
    let model = context.model;
    let mut judge = Judge { words: &model.words, votes: Unanimous::new() };
    let planned = Writers::new(&model.words, model.ways.iter().flat_map(Way::planned_effects));
    for way in &model.ways {
        judge.aim(&way.aim, &way.requires, &planned);
        judge.together(&[], &way.running.repeat_while);
        way.running.fail_when.iter().for_each(|clause| judge.together(&[], [clause]));
        way.running.tasks.iter().for_each(|task| judge.together(&[], &task.when));
    }
    for goal in &model.goal_ways {
        judge.aim(&goal.aim, &goal.wants, &planned);
    }
    model.graph.iter().for_each(|node| judge.together(&[], &node.holds_while));

    let mut satisfied = Unanimous::new();
    for goal in &model.goal_ways {
        let Some(first) = goal.wants.first() else { continue };
        let gates = Assumptions::of(&model.words, goal.aim.gates().map(|clause| &clause.expr));
        let has_work =
            !goal.does.is_empty() || goal.aim.has_range() || goal.wants.iter().any(|want| !gates.implies(&want.expr));
        let fault = || Finding {
            place: first.place,
            message: format!("`{}` already has what it wants whenever it may start", context.name_of(goal.aim.subject)),
            help: "`when` is the state that calls for the goal, and `wants` the state that ends it".into(),
        };
        satisfied.vote(first.place, (!has_work).then(fault));
    }
    judge.votes.findings().into_iter().chain(satisfied.findings()).collect()
}

struct Judge<'a> {
    words: &'a Vocabulary,
    votes: Unanimous<Span>,
}

impl<'a> Judge<'a> {
    fn aim(&mut self, aim: &'a Aim, needs: &'a [Clause], planned: &Writers<'_>) {
        self.together(&[], aim.gates());
        self.together(&[], &aim.arrived_when);
        // A plan may undo a `when` before the step, unless no action changes what it reads.
        let lasting: Vec<&Clause> = aim.gates().filter(|gate| !planned.touches(&gate.expr)).collect();
        self.together(&lasting, needs);
        let gates = Assumptions::of(self.words, aim.gates().map(|clause| &clause.expr));
        for clause in aim.abort_when.iter().filter(|clause| clause.expr.as_constant().is_none()) {
            let always = || Finding {
                place: clause.place,
                message: format!("`{}` aborts this whenever it may start", clause.text),
                help: "nothing is planned while its `abort_when` holds; change this, or the `when`".into(),
            };
            let fault = self.never(clause).or_else(|| gates.implies(&clause.expr).then(always));
            self.votes.vote(clause.place, fault);
        }
    }

    fn together(&mut self, given: &[&'a Clause], clauses: impl IntoIterator<Item = &'a Clause>) {
        // A plain `false` turns something off on purpose.
        let mut clauses: Vec<_> = clauses.into_iter().filter(|clause| clause.expr.as_constant().is_none()).collect();
        // An `or` is judged by what the plain conditions leave of it.
        clauses.sort_by_key(|clause| clause.expr.op == crate::expr::Op::Or);
        let mut assumptions = Assumptions::of(self.words, given.iter().map(|clause| &clause.expr));
        let mut earlier = given.to_vec();
        for clause in clauses {
            let fault = (!assumptions.assume(&clause.expr))
                .then(|| self.never(clause).unwrap_or_else(|| self.clash(clause, &earlier)));
            self.votes.vote(clause.place, fault);
            earlier.push(clause);
        }
    }

    fn never(&self, clause: &Clause) -> Option<Finding> {
        if Assumptions::new(self.words).assume(&clause.expr) {
            return None;
        }
        let ranges = clause.terms.iter().filter(|term| term.ty == Type::Number).filter_map(|term| {
            let shape = &self.words.fact(term.expr.fact()?).shape;
            let limits = [("min", shape.min), ("max", shape.max)].into_iter().filter(|(_, limit)| limit.abs() < LIMIT);
            let limits: Vec<_> = limits.map(|(name, limit)| format!("`{name} = {}`", number::to_f64(limit))).collect();
            (!limits.is_empty()).then(|| format!("`{}` has {}; ", term.text, limits.join(" and ")))
        });
        Some(Finding {
            place: clause.place,
            message: format!("`{}` can never be true", clause.text),
            help: ranges.collect::<String>() + "compare it with a value that it can have",
        })
    }

    fn clash(&self, clause: &Clause, earlier: &[&Clause]) -> Finding {
        let clashes = |other: &&&Clause| !Assumptions::of(self.words, [&other.expr]).assume(&clause.expr);
        let other = earlier.iter().rev().take(MAX_SUSPECTS).find(clashes);
        let other = other.map_or("the other conditions".into(), |other| format!("`{}`", other.text));
        Finding {
            place: clause.place,
            message: format!("`{}` contradicts {other}", clause.text),
            help: "all of them must hold at once; if one is enough, join them with `or`".into(),
        }
    }
}
