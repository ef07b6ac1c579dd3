//! What a plan may do next, and at what price.

use std::collections::BTreeSet;

use super::Refusal;
use super::case::{Case, Evaluated, Held, NoAction, Statics, ensure};
use super::linear::Linear;
use super::offers::{Offer, goal_reads, step_reads};
use super::task::Deed;
use super::variables::{Heading, OwnedFact, Variable};
use crate::Subject;
use crate::expr::{Clause, Comparison, Expr};
use crate::geometry::Point;
use crate::ids::Binding;
use crate::model::{GoalWay, Way};
use crate::number::{self, ONE};

const LEAST_STEP_COST: i64 = ONE / 1000;

#[derive(Clone, Copy)]
pub(super) enum Rule<'a> {
    /// Commits the plan to the candidates that have this `score_multiplier`, so that steps can be priced.
    Weigh(i64),
    Step(&'a Offer<'a, Way>),
    /// Toward the destination with this index.
    Move(&'a Way, usize),
    /// Ends the plan, with the step that the goal `does` if it has one.
    Finish(&'a Offer<'a, GoalWay>, Option<&'a Offer<'a, Way>>),
    /// The goal has what it wants already.
    Rest,
}

impl<'a> Rule<'a> {
    pub fn all(statics: Statics<'a>) -> impl Iterator<Item = Rule<'a>> {
        let offers = statics.offers;
        let weights = offers.multipliers.iter().filter(|_| offers.multipliers.len() > 1).copied().map(Rule::Weigh);
        let steps = offers.steps.iter().filter(|step| offers.effects(step.way).next().is_some()).map(Rule::Step);
        let moves = offers.moves.iter().flat_map(|way| (0..offers.destinations.len()).map(|to| Rule::Move(way, to)));
        let finishes = offers.candidates.iter().flat_map(move |goal| {
            let last_steps = goal.way.does.iter().flat_map(|action| offers.steps_on(*action, goal.target.object));
            let last_steps = last_steps.filter(move |step| goal.agrees_with(statics.present, step));
            last_steps.map(Some).chain(goal.way.does.is_empty().then_some(None)).map(|last| Rule::Finish(goal, last))
        });
        weights.chain(steps).chain(moves).chain(finishes).chain(offers.is_satisfied.then_some(Rule::Rest))
    }

    pub fn deed(self, statics: Statics<'_>) -> Deed {
        let on = |option, target: Binding| (option, target.object, statics.present.world.further(target));
        let step = |way: &Way, target| (way.action, on(way.aim.option, target));
        match self {
            Rule::Weigh(_) => Deed::default(),
            Rule::Step(offer) => Deed { step: Some(step(offer.way, offer.target)), goal: None },
            Rule::Move(way, to) => {
                Deed { step: Some(step(way, Binding::to(statics.offers.destinations[to].target))), goal: None }
            }
            Rule::Finish(goal, last) => Deed {
                step: last.map(|last| step(last.way, last.target)),
                goal: Some(on(goal.way.aim.option, goal.target)),
            },
            Rule::Rest => Deed { step: None, goal: Some(on(None, Binding::NONE)) },
        }
    }

    /// The action or goal to blame for the size of this rule.
    pub fn subject(self, statics: Statics<'_>) -> Subject {
        self.deed(statics).step.map_or(statics.offers.goal.into(), |(action, _)| action.into())
    }

    /// Gives the rule's share of the score.
    pub fn run(self, case: &mut Case<'_, '_>) -> Evaluated<Linear> {
        match self {
            Rule::Weigh(multiplier) => {
                ensure(case.passes(Variable::Multiplier, |chosen| chosen.low == 0))?;
                case.set(Variable::Multiplier, multiplier);
                Ok(Linear::default())
            }
            Rule::Step(step) => {
                case.serve(step)?;
                case.perform(step.way, step.target, case.statics.offers.must_track_use())
            }
            Rule::Move(way, destination) => case.travel(way, destination),
            Rule::Finish(goal, last) => case.finish(goal, last),
            Rule::Rest => {
                case.set(Variable::GoalReached, 1);
                Ok(Linear::default())
            }
        }
    }
}

impl Case<'_, '_> {
    pub fn position(&mut self) -> Point {
        self.statics.places.points[self.know(Variable::Position).low as usize]
    }

    /// A step's conditions, cost and effects.
    fn perform(&mut self, way: &Way, target: Binding, must_be_of_use: bool) -> Evaluated<Linear> {
        let (offers, subject) = (self.statics.offers, way.aim.subject);
        self.target = target;
        let multiplier = self.know(Variable::Multiplier).low;
        ensure(multiplier != 0)?;
        self.note_reads(&step_reads(way))?;

        let unnarrowed = self.written.clone();
        self.require_all(&way.requires, subject)?;
        let narrowed = std::mem::replace(&mut self.written, unnarrowed);
        let cost = self.value(&way.cost).map_err(blame(subject, "cost"))?;
        let cost = self.extreme(cost, Comparison::AtLeast, LEAST_STEP_COST.into());

        self.written.clone_from(&narrowed);
        let mut slots = BTreeSet::new();
        for effect in offers.effects(way) {
            slots.extend(self.apply(effect).map_err(blame(subject, &effect.text))?);
        }
        if must_be_of_use {
            // The step picks one of its changes, and the plan cannot end until that has been read.
            let slot = slots.iter().nth(self.fork(slots.len().max(1))).copied().ok_or(NoAction::Blocked)?;
            let new = self.held(Variable::Fact(slot));
            let after = std::mem::replace(&mut self.written, narrowed);
            ensure(self.differs(slot, new))?;
            self.written = after;
            self.set(Variable::Unread(slot), 1);
        }
        Ok(cost.times(multiplier))
    }

    fn differs(&mut self, slot: OwnedFact, new: Held) -> bool {
        let variable = Variable::Fact(slot);
        let sum = |held| match held {
            Held::Known(span) => span.low.into(),
            Held::Sum(sum) => sum,
        };
        match new {
            Held::Known(new) if self.is_knowable(variable) => self.passes(variable, |old| old != new),
            _ => {
                let old = sum(self.held(variable));
                self.compares(&old, Comparison::Unequal, &sum(new))
            }
        }
    }

    fn note_reads(&mut self, reads: &[&Expr]) -> Evaluated {
        for read in reads.iter().filter(|_| self.statics.offers.must_track_use()) {
            let Some(fact) = read.fact() else { continue };
            if read.has_free_variable() {
                // What goes through many objects counts as reading the whole fact.
                let all = Variable::Unread((fact, i64::MIN))..=Variable::Unread((fact, i64::MAX));
                self.variables.listed.range(all).for_each(|(unread, _)| self.set(*unread, 0));
            } else {
                let slot = self.slot(fact, read)?;
                self.set(Variable::Unread(slot), 0);
            }
        }
        Ok(())
    }

    fn require_all(&mut self, clauses: &[Clause], subject: Subject) -> Evaluated {
        clauses.iter().try_for_each(|clause| self.require(&clause.expr).map_err(blame(subject, &clause.text)))
    }

    /// Meets a range, if there is one. A move that is waiting for its step must have been for this.
    fn serve<W>(&mut self, offer: &Offer<'_, W>) -> Evaluated {
        let Some(wanted) = offer.destination else { return Ok(()) };
        let places = self.statics.places;
        ensure(self.passes(Variable::Heading, |heading| match Heading::of(heading) {
            // A first move would have ended at once, had it been for what has already arrived.
            Heading::Toward { destination, was_unmoved } => destination == wanted && !(was_unmoved && offer.arrived),
            Heading::Unmoved | Heading::Free => true,
        }))?;
        match Heading::of(self.know(Variable::Heading)) {
            Heading::Toward { .. } => self.set(Variable::Heading, Heading::Free.code()),
            Heading::Unmoved if offer.arrived => {}
            Heading::Unmoved | Heading::Free => {
                ensure(self.passes(Variable::Position, |place| places.is_reached(place.low as usize, wanted)))?
            }
        }
        Ok(())
    }

    fn require_no_waiting_move(&mut self) -> Evaluated {
        ensure(self.passes(Variable::Heading, |heading| !matches!(Heading::of(heading), Heading::Toward { .. })))
    }

    fn travel(&mut self, way: &Way, destination: usize) -> Evaluated<Linear> {
        self.require_no_waiting_move()?;
        let was_unmoved = Heading::of(self.know(Variable::Heading)) == Heading::Unmoved;
        if was_unmoved {
            ensure(self.passes(Variable::Position, |place| place.low == 0))?;
        }
        let from = self.know(Variable::Position).low as usize;
        let (length, place) = self.statics.places.after_move(from, destination, way.action).ok_or(NoAction::Blocked)?;
        self.length = Some(number::from_f64(length));
        let cost = self.perform(way, Binding::NONE, false)?;
        self.set(Variable::Position, place as i64);
        self.set(Variable::Heading, Heading::Toward { destination, was_unmoved }.code());
        Ok(cost)
    }

    fn finish(&mut self, goal: &Offer<'_, GoalWay>, last: Option<&Offer<'_, Way>>) -> Evaluated<Linear> {
        let (Statics { present, offers, .. }, subject) = (self.statics, goal.way.aim.subject);
        let multiplier = goal.multiplier(present);
        ensure(self.passes(Variable::Multiplier, |chosen| chosen.low == multiplier))?;
        let mut cost = Linear::default();
        if let Some(last) = last {
            self.serve(last)?;
            cost = self.perform(last.way, last.target, false)?;
        }
        cost.constant += goal.own_score(present) - offers.offset;

        self.target = goal.target;
        self.note_reads(&goal_reads(goal.way))?;
        self.require_all(&goal.way.wants, subject)?;
        self.serve(goal)?;
        self.require_no_waiting_move()?;
        for unread in self.variables.listed.keys().filter(|variable| matches!(variable, Variable::Unread(_))) {
            ensure(self.know(*unread).low == 0)?;
        }
        // Nothing reads the state after the end.
        self.written.clear();
        self.set(Variable::GoalReached, 1);
        Ok(cost)
    }
}

/// Says whose an inexpressible feature is, and in which text.
fn blame(subject: Subject, text: &str) -> impl Fn(NoAction) -> NoAction {
    move |stop| match stop {
        NoAction::Inexpressible(feature) => {
            NoAction::Refused(Refusal { subject, feature: format!("`{text}`: {feature}") })
        }
        other => other,
    }
}
