//! Steers the draws so that most scenes have a plan, and a long one.
//!
//! Purely random actions rarely chain. So each action is played on a *witness* state as it is
//! made, and most later conditions are drawn from those that hold there but not at present.

use super::{Generator, Scope};
use crate::model::{Effect, Expr, Layer};

use crate::reference::range::Range;

/// How often to draw before settling for something that does not fit.
const TRIES: usize = 20;
const IDEAL: u8 = 3;

impl Generator<'_> {
    pub(super) fn holds(&self, scope: &Scope, condition: &Expr, facts: &[Range]) -> bool {
        scope.context(&self.scene).all_hold(std::slice::from_ref(condition), facts)
    }

    /// The first draw of the highest rating, which is at most `IDEAL`.
    fn best_draw<T>(&mut self, draw: impl Fn(&mut Self) -> T, rate: impl Fn(&Self, &T) -> u8) -> T {
        let mut best = draw(self);
        let mut rating = rate(self, &best);
        for _ in 0..TRIES {
            if rating == IDEAL {
                break;
            }
            let other = draw(self);
            let other_rating = rate(self, &other);
            if other_rating > rating {
                (best, rating) = (other, other_rating);
            }
        }
        best
    }

    /// Preferably one that the actions so far have made true.
    pub(super) fn earned_condition(&mut self, scope: &Scope) -> Expr {
        // What was earned lately takes the most steps.
        let since = self.below(4);
        let earlier = self.history.iter().rev().nth(since).unwrap_or(&self.present).clone();
        let rate = |this: &Self, condition: &Expr| {
            let is_new = !this.holds(scope, condition, &this.present);
            let is_late = is_new && !this.holds(scope, condition, &earlier);
            u8::from(this.holds(scope, condition, &this.witness)) * (1 + u8::from(is_new) + u8::from(is_late))
        };
        self.best_draw(|this| this.condition(scope), rate)
    }

    /// Preferably one that is false at present, with no regard for whether it can be reached.
    pub(super) fn open_condition(&mut self, scope: &Scope) -> Expr {
        let rate = |this: &Self, condition: &Expr| IDEAL * u8::from(!this.holds(scope, condition, &this.present));
        self.best_draw(|this| this.condition(scope), rate)
    }

    /// Preferably one that takes the witness further from the present.
    pub(super) fn advancing_effect(&mut self, scope: &Scope) -> Effect {
        let rate = |this: &Self, effect: &Effect| {
            let mut after = this.witness.clone();
            scope.context(&this.scene).apply(effect, &mut after);
            let changed = (0..after.len()).find(|&slot| after[slot] != this.witness[slot]);
            changed.map_or(0, |slot| 1 + 2 * u8::from(after[slot] != this.present[slot]))
        };
        self.best_draw(|this| this.effect(scope), rate)
    }

    pub(super) fn play(&mut self, scope: &Scope, layer: &Layer) {
        let context = scope.context(&self.scene);
        let mut after = self.witness.clone();
        if context.all_hold(&layer.when, &self.present) && context.meet_all(&layer.conditions, &mut after) {
            for effect in layer.effects.iter().chain(&layer.advertises) {
                context.apply(effect, &mut after);
            }
            if after != self.witness {
                self.history.push(std::mem::replace(&mut self.witness, after));
            }
        }
    }
}
