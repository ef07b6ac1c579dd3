//! Finds the `requires` that must go on holding while a step runs, as the step has yet to take what they test.

use super::{Model, Way};
use crate::expr::{Expr, FactEffect, Op, Writers};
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
    place.entry().map(|[owner, _]| owner).or(place.args.first()).is_some_and(|owner| owner.op == Op::Me)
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
        let on_others: Vec<_> = self.all_effects().filter(|effect| !is_own(&effect.place)).cloned().collect();
        let (words, on_others) = (&self.words, Writers::new(&self.words, &on_others));
        // `self.ammo` is as private as `ammo`, unless something can take another's.
        let is_contested = |effect: &FactEffect, condition: &Expr| match words.fact(effect.fact).declared_home() {
            Home::Shared => true,
            Home::Object(_) => !is_own(&effect.place) || on_others.may_help(&Expr::new(Op::Not, [condition.clone()])),
            Home::Agent | Home::Personal(_) | Home::Entries => false,
        };
        for way in &mut self.ways {
            way.is_metered = way.moves && way.effects.iter().any(FactEffect::follows_distance);
            let guard = |clause: usize| match last_to_take(way, clause, is_contested) {
                Some(last_task) => Some(Guard { clause, last_task, is_on_request: false }),
                None => (way.left_to_game())
                    .any(|it| {
                        !way.moves
                            && it.is_read_by(&way.requires[clause].expr)
                            && is_contested(it, &way.requires[clause].expr)
                    })
                    .then_some(Guard { clause, last_task: usize::MAX, is_on_request: true }),
            };
            way.guards = (0..way.requires.len() - way.kept).filter_map(guard).collect();
            let drifts = |read: &Expr| read.fact().is_some_and(|fact| words.fact(fact).per_second != 0);
            let guards_drift = way.guarded().any(|condition| condition.any(&drifts));
            way.guards_drift = guards_drift;
            self.has_guarded_drift |= guards_drift;
            let is_taken = |condition: &Expr| {
                way.effects
                    .iter()
                    .any(|it| it.follows_distance() && it.is_read_by(condition) && is_contested(it, condition))
            };
            self.has_contested_moves |= way.is_metered && way.guarded().any(is_taken);
            self.has_timed_steps |= way.is_timed();
        }
    }
}

fn last_to_take(way: &Way, clause: usize, is_contested: impl Fn(&FactEffect, &Expr) -> bool) -> Option<usize> {
    let condition = &way.requires[clause].expr;
    let takes = |effect: &FactEffect| {
        effect.sizeless().is_none() && effect.is_read_by(condition) && is_contested(effect, condition)
    };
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

    pub fn guarded(&self) -> impl Iterator<Item = &Expr> {
        self.guards.iter().map(|guard| &self.requires[guard.clause].expr)
    }

    /// Whether a running step of it has work to do whenever time passes.
    pub fn is_timed(&self) -> bool {
        self.guards_drift || !self.running.while_running.is_empty()
    }

    /// The planned effects that the game makes.
    pub fn left_to_game(&self) -> impl Iterator<Item = &FactEffect> {
        self.effects.iter().filter(|effect| effect.sizeless().is_some()).chain(&self.advertises)
    }
}
