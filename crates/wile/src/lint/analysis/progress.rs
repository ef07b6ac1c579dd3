//! Which of a type's actions can ever run, working forward from how its facts start.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{AgentRole, Trust, directions_given, directions_needed};
use crate::expr::{Clause, Writers};
use crate::ids::ActionId;
use crate::lint::Context;
use crate::model::{GoalWay, Way};

pub struct GoalProgress<'a> {
    planned: Writers<'a>,
    actions: FxHashSet<ActionId>,
    pub running: Vec<&'a Way>,
    /// The ways that can never run, each with the requirements that stop it.
    pub stuck: Vec<(&'a Way, Vec<&'a Clause>)>,
}

impl<'a> GoalProgress<'a> {
    /// As if every requirement were met.
    pub fn unhindered(context: &Context<'a>, role: &AgentRole<'a>) -> GoalProgress<'a> {
        GoalProgress::of(context, role.ways().collect(), Vec::new())
    }

    /// With `waives_unprovided`, a requirement that nothing at all provides counts as met.
    pub fn new(context: &Context<'a>, role: &AgentRole<'a>, waives_unprovided: bool) -> GoalProgress<'a> {
        let (model, words, trust) = (context.model, &context.model.words, Trust::StaysAsItStarts);
        let at_first = context.sources.outlook_with(model, role, std::iter::empty());
        let at_best = context.sources.outlook(model, role);
        let ways: Vec<&Way> = role.ways().collect();
        let mut open: Vec<Vec<Option<&Clause>>> = vec![Vec::new(); ways.len()];
        let mut waiting = FxHashMap::<_, Vec<(usize, usize)>>::default();
        for (index, way) in ways.iter().enumerate() {
            for clause in way.requires.iter().filter(|clause| !at_first.may_hold(&clause.expr, trust)) {
                if at_best.may_hold(&clause.expr, trust) {
                    let waiter = (index, open[index].len());
                    directions_needed(words, &clause.expr, &mut |fact, direction| {
                        waiting.entry((fact, direction)).or_default().push(waiter);
                    });
                } else if waives_unprovided {
                    continue;
                }
                open[index].push(Some(clause));
            }
        }

        let mut left: Vec<usize> = open.iter().map(Vec::len).collect();
        let mut ready: Vec<usize> = (0..ways.len()).filter(|way| left[*way] == 0).collect();
        let mut running = Vec::new();
        while let Some(way) = ready.pop() {
            running.push(ways[way]);
            for effect in ways[way].all_effects() {
                let given = directions_given(words, effect).iter();
                for (waiter, need) in given.filter_map(|direction| waiting.remove(&(effect.fact, *direction))).flatten()
                {
                    if open[waiter][need].take().is_some() {
                        left[waiter] -= 1;
                        ready.extend((left[waiter] == 0).then_some(waiter));
                    }
                }
            }
        }
        let needs = open.into_iter().map(|needs| needs.into_iter().flatten().collect::<Vec<_>>());
        GoalProgress::of(context, running, ways.into_iter().zip(needs).filter(|(_, needs)| !needs.is_empty()).collect())
    }

    fn of(context: &Context<'a>, running: Vec<&'a Way>, stuck: Vec<(&'a Way, Vec<&'a Clause>)>) -> GoalProgress<'a> {
        GoalProgress {
            planned: Writers::new(&context.model.words, running.iter().flat_map(|way| way.planned_effects())),
            actions: running.iter().map(|way| way.action).collect(),
            running,
            stuck,
        }
    }

    fn may_help(&self, want: &Clause) -> bool {
        self.planned.may_help(&want.expr)
    }

    /// Whether a plan for the goal could have a step. A `within` is served by a move.
    pub fn serves(&self, goal: &GoalWay) -> bool {
        match goal.does.is_empty() {
            true => goal.aim.has_range() || goal.wants.iter().any(|want| self.may_help(want)),
            false => goal.does.iter().any(|action| self.actions.contains(action)),
        }
    }
}
