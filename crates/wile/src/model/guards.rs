//! Finds the `requires` that must go on holding while a step runs, as the step has yet to take what they test.

use super::{Model, Way};
use crate::expr::{Expr, FactEffect, Op};
use crate::ids::FactId;
use crate::vocabulary::Home;

/// A clause of `requires` that is judged again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guard {
    pub clause: usize,
    /// The last of the tasks that write what it reads, or `usize::MAX` if the end of the run does.
    pub last_task: usize,
    /// Only the game takes what it tests, so it is judged only when the game asks, before it does so.
    pub is_on_request: bool,
}

fn reads_distance(expr: &Expr) -> bool {
    expr.any(&|part| part.op == Op::Distance)
}

fn is_own(place: &Expr) -> bool {
    place.args.first().is_some_and(|owner| owner.op == Op::Me)
}

impl FactEffect {
    /// Whether a move makes it as it covers ground.
    pub fn follows_distance(&self) -> bool {
        self.operand().is_some_and(reads_distance)
    }

    pub fn is_read_by(&self, expr: &Expr) -> bool {
        expr.any(&|read| read.fact() == Some(self.fact))
    }
}

impl Model {
    pub(super) fn find_guards(&mut self) {
        // `self.ammo` is as private as `ammo`, unless something takes another's.
        let mut is_open_to_others = vec![false; self.words.facts.len()];
        for effect in self.all_effects().filter(|effect| !is_own(&effect.place)) {
            is_open_to_others[effect.fact.index()] = true;
        }
        let is_contested = |fact: FactId| match self.words.fact(fact).home {
            Home::Shared => true,
            Home::Object(_) => is_open_to_others[fact.index()],
            Home::Agent | Home::Personal(_) => false,
        };
        for way in &mut self.ways {
            way.is_metered = way.moves && way.effects.iter().any(FactEffect::follows_distance);
            let guard = |clause: usize| match last_to_take(way, clause, is_contested) {
                Some(last_task) => Some(Guard { clause, last_task, is_on_request: false }),
                None => (way.left_to_game())
                    .any(|it| !way.moves && is_contested(it.fact) && it.is_read_by(&way.requires[clause].expr))
                    .then_some(Guard { clause, last_task: usize::MAX, is_on_request: true }),
            };
            way.guards = (0..way.requires.len() - way.kept).filter_map(guard).collect();
        }
    }
}

fn last_to_take(way: &Way, clause: usize, is_contested: impl Fn(FactId) -> bool) -> Option<usize> {
    let condition = &way.requires[clause].expr;
    let takes =
        |effect: &FactEffect| effect.sizeless().is_none() && is_contested(effect.fact) && effect.is_read_by(condition);
    // A move has made its other effects already. It can run out of its own fuel too, if the way grows longer.
    let takes_on_the_way = |effect: &FactEffect| {
        effect.follows_distance() && (takes(effect) || effect.is_read_by(condition) && reads_distance(condition))
    };
    let takes_to_the_end = match way.moves {
        true => way.effects.iter().any(takes_on_the_way),
        false => way.effects.iter().any(takes),
    };
    match takes_to_the_end || way.hooks.on_success.iter().any(takes) {
        true => Some(usize::MAX),
        false => way.running.tasks.iter().rposition(|task| task.effects.iter().any(takes)),
    }
}

impl Way {
    /// Whether a success of it may be refused.
    pub fn has_lasting_conditions(&self) -> bool {
        self.kept > 0 || !self.guards.is_empty()
    }

    /// The planned effects that the game makes.
    pub fn left_to_game(&self) -> impl Iterator<Item = &FactEffect> {
        self.effects.iter().filter(|effect| effect.sizeless().is_some()).chain(&self.advertises)
    }
}
