//! An agent of the scene that needs a fact of `self`, and has no kind that could hold it.

use super::analysis::AgentRole;
use super::{Context, Finding};
use crate::expr::{Expr, Op};
use crate::ids::FactId;
use crate::vocabulary::Vocabulary;

pub(super) fn check(context: &Context<'_>) -> Vec<Finding> {
    let words = &context.model.words;
    let needs: Vec<_> = context.roles.iter().map(|role| fact_of_self(words, role)).collect();
    let finding = |&(place, ty, _): &(_, usize, _)| {
        let fact = needs[ty]?;
        let kind = words.kind_names.name(words.fact(fact).declared_home().kind()?.index());
        Some(Finding {
            place,
            message: format!("this agent has no kind, so it has no `self.{}`", words.short_name(fact)),
            help: format!("give it, or its type, `kind = \"{kind}\"`"),
        })
    };
    context.scene.agents.iter().filter(|(.., kind)| kind.is_none()).filter_map(finding).collect()
}

/// One that a goal waits for or a step requires. To write one that the agent lacks does no harm.
fn fact_of_self(words: &Vocabulary, role: &AgentRole<'_>) -> Option<FactId> {
    let of_goals = role.goal_ways().flat_map(|goal| goal.aim.gates().chain(&goal.wants));
    let mut found = None;
    for clause in of_goals.chain(role.ways().flat_map(|way| &way.requires)) {
        clause.expr.walk(&mut |read: &Expr| {
            let owner = read.entry().map(|[owner, _]| owner).or(read.args.first());
            let of_kind = read.fact().filter(|fact| words.fact(*fact).declared_home().kind().is_some());
            found = found.or(of_kind.filter(|_| owner.is_some_and(|owner| owner.op == Op::Me)));
        });
    }
    found
}
