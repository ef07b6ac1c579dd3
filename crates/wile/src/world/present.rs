//! The world as one agent sees it now, with the game to answer what the world does not hold.

use std::cell::RefCell;

use super::answers::Sensed;
use super::paths::PathMemo;
use super::reads::Notes;
use super::{Blackboard, KeptAnswers, Lineup, Memo, World, place_label};
use crate::expr::{Aggregate, Clause, Expr, Items, Op, Values};
use crate::geometry::{Point, distance};
use crate::ids::{AgentId, Binding, FactId, KindId, NONE, ObjectId, raw_object};
use crate::model::Model;
use crate::number::{self, VERY_LARGE};
use crate::vocabulary::Type;
use crate::{Game, Subject, Value, WhyNot, WhyNotQuestion};

pub(crate) struct Present<'a> {
    pub world: &'a World,
    pub model: &'a Model,
    pub agent: Option<AgentId>,
    pub blackboard: &'a Blackboard,
    pub at: Point,
    /// It has no switch, cooldown or wait at all.
    pub is_unrestrained: bool,
    /// While the agent bids: the team that it would be in.
    pub lineup: Option<&'a Lineup>,
    pub(super) user_data: u64,
    pub(super) game: &'a dyn Game,
    pub reads: Notes<'a>,
    pub(super) answers: RefCell<(&'a mut KeptAnswers, &'a mut Sensed, &'a mut PathMemo)>,
}

/// The present with a target, which is all that an expression needs.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a, 'w> {
    pub present: &'a Present<'w>,
    pub target: Binding,
}

impl<'w> Present<'w> {
    // Callers use only parts of it. As a call, it costs a tick 5%.
    #[inline(always)]
    pub fn new(
        world: &'w World,
        agent: Option<AgentId>,
        game: &'w dyn Game,
        kept: &'w mut KeptAnswers,
        memo: &'w mut Memo,
    ) -> Self {
        let body = agent.and_then(|agent| world.objects.get(agent.0));
        let (at, user_data) = body.map_or(([0.0; 3], 0), |body| (body.at, body.user_data));
        let (answers, reads) = (RefCell::new((kept, &mut memo.sensors, &mut memo.paths)), memo.reads.notes());
        let blackboard = world.blackboard(agent);
        Present {
            world,
            model: &world.model,
            agent,
            blackboard,
            is_unrestrained: world.is_unrestrained(blackboard),
            at,
            lineup: None,
            user_data,
            game,
            reads,
            answers,
        }
    }

    pub fn on(&self, target: Binding) -> Frame<'_, 'w> {
        Frame { present: self, target }
    }

    #[inline(always)]
    pub fn eval(&self, expr: &Expr, target: Binding) -> i64 {
        expr.eval(&self.on(target))
    }

    pub fn first_false<'c>(&self, clauses: &'c [Clause], target: Binding) -> Option<&'c Clause> {
        clauses.iter().find(|clause| !clause.expr.holds(&self.on(target)))
    }

    pub fn first_true<'c>(&self, clauses: &'c [Clause], target: Binding) -> Option<&'c Clause> {
        clauses.iter().find(|clause| clause.expr.holds(&self.on(target)))
    }

    pub fn all_hold(&self, clauses: &[Clause], target: Binding) -> bool {
        self.first_false(clauses, target).is_none()
    }

    /// Notes all that a part of an expression could read.
    pub fn note_read(&self, part: &Expr, target: Binding) {
        match part.op {
            _ if part.has_free_variable() => {}
            Op::Over(..) | Op::Entrywise { .. } => {
                part.unrolled(&self.on(target)).walk(&mut |inner| self.note_read(inner, target));
            }
            _ => part.fact().into_iter().for_each(|_| _ = self.eval(part, target)),
        }
    }

    pub fn me(&self) -> i64 {
        raw_object(self.agent.map(ObjectId::from))
    }

    pub fn distance_from(&self, from: Point, object: i64) -> i64 {
        self.reads.note_margin(0.0);
        self.locate(object).map_or(VERY_LARGE, |at| number::from_length(distance(from, at)))
    }

    /// How many answers it holds: of sensors, and about paths.
    pub fn questions_answered(&self) -> [usize; 2] {
        let (kept, sensed, paths) = &*self.answers.borrow();
        [kept.sensors.iter().count() + sensed.len(), paths.questions()]
    }

    pub fn ask_why_not(&self, subject: Subject, target: Binding, reason: WhyNot) -> Option<String> {
        self.game.why_not(&WhyNotQuestion {
            agent: self.agent?,
            user_data: self.user_data,
            subject,
            target: self.world.target(target.object),
            reason,
        })
    }

    /// A value as people read it.
    pub fn show(&self, raw: i64, ty: &Type) -> String {
        match self.world.public_value(raw, ty) {
            Value::Bool(flag) => flag.to_string(),
            Value::Number(value) => value.to_string(),
            Value::Symbol(symbol) => self.model.words.symbols.name(symbol.index()).into(),
            Value::Object(_) if let Some(at) = self.world.places.get(raw) => place_label(at),
            Value::Object(_) => self.name_of(raw).into(),
            Value::Place(at) => at.map_or("none".into(), place_label),
        }
    }

    /// An object's name, or failing that its kind's.
    fn name_of(&self, object: i64) -> &'w str {
        let Some(object) = self.world.object(object) else { return "none" };
        let kind = object.kind.map(|kind| self.model.words.kind_names.name(kind.index()));
        object.name.as_deref().or(kind).unwrap_or("agent")
    }
}

impl Frame<'_, '_> {
    /// An object that is gone has only default facts, so it need not be looked for first.
    #[inline]
    fn owner(&self, owner: &Expr) -> i64 {
        match owner.op {
            Op::Target => self.target.object,
            Op::Me => self.present.me(),
            _ => owner.eval(self),
        }
    }
}

impl Values for Frame<'_, '_> {
    fn read(&self, op: Op, args: &[i64]) -> i64 {
        let (present, Present { world, blackboard, .. }) = (self.present, self.present);
        match op {
            Op::Fact(fact) => present.value(fact, NONE),
            Op::Field(fact) => present.value(fact, args[0]),
            Op::Whole(fact) => present.whole_value(fact, args.first().copied().unwrap_or(NONE), None),
            Op::Key(fact) => present.key(fact, args[0], args[1]),
            Op::With(index) => present.living(world.further(self.target)[usize::from(index)]),
            // Nothing may be counted here, so a sensor's stand-in goes by the time.
            Op::Random => world.random(present.agent, !(world.now as u64), args),
            Op::FactOf(agent, fact) => world.value(fact, world.blackboard(Some(agent)), NONE),
            Op::Has(fact) => world.has_fact(present.living(args[0]), fact).into(),
            Op::Living => present.living(args[0]),
            Op::Me => present.me(),
            Op::Partner(role) => present.partner(role),
            Op::JobTarget => present.job_target(),
            Op::Target => present.living(self.target.object),
            Op::Distance => present.distance_from(present.at, self.target.object),
            Op::DistanceBetween => {
                present.locate(args[0]).map_or(VERY_LARGE, |from| present.distance_from(from, args[1]))
            }
            Op::Position => {
                present.reads.note_margin(0.0);
                present.locate(args[0]).map_or(NONE, |at| world.places.intern(at))
            }
            Op::Point => world.places.intern(std::array::from_fn(|axis| number::to_f64(args[axis]))),
            Op::EventPlace | Op::Arg(_) | Op::Bound(_) => NONE,
            Op::InSight => {
                let ends = present.locate(args[0]).zip(present.locate(args[1]));
                ends.is_some_and(|(from, to)| present.game.is_in_sight(from, to)).into()
            }
            Op::SuccessRate(subject) => present.success_rate(subject),
            Op::Happened(event) => blackboard.event_times[event.index()].is_some().into(),
            Op::Since(event) => blackboard.event_times[event.index()].map_or(VERY_LARGE, |time| {
                present.reads.lapse_at(world.now);
                world.now - time
            }),
            Op::Sensor(sensor) => present.sense(sensor, args),
            pure => unreachable!("{pure:?} reads nothing"),
        }
    }

    #[inline]
    fn fact(&self, fact: FactId) -> i64 {
        self.present.value(fact, NONE)
    }

    #[inline]
    fn field(&self, fact: FactId, owner: &Expr) -> i64 {
        self.present.value(fact, self.owner(owner))
    }

    /// What grows with time need not be looked at again until it nears the limit.
    #[inline]
    fn against(&self, expr: &Expr, limit: i64) -> i64 {
        match expr.op {
            Op::Fact(fact) => self.present.value_against(fact, NONE, || Some(std::slice::from_ref(&limit))),
            Op::Field(fact) => {
                self.present.value_against(fact, self.owner(&expr.args[0]), || Some(std::slice::from_ref(&limit)))
            }
            Op::Whole(_) | Op::Since(_) => {
                self.read_against(expr.op, &[expr.args.first().map_or(NONE, |owner| owner.eval(self))], limit)
            }
            op if self.present.model.foresees_trends && (op.is_pure() || matches!(op, Op::Over(Aggregate::Sum, _))) => {
                self.foresee(expr, limit)
            }
            _ => expr.eval(self),
        }
    }

    fn read_against(&self, op: Op, args: &[i64], limit: i64) -> i64 {
        let (Present { world, blackboard, reads, .. }, owner) = (self.present, args.first().copied().unwrap_or(NONE));
        match op {
            Op::Fact(fact) | Op::Field(fact) => {
                self.present.value_against(fact, owner, || Some(std::slice::from_ref(&limit)))
            }
            Op::Whole(fact) => self.present.whole_value(fact, owner, Some(&limit)),
            Op::Since(event) if let Some(time) = blackboard.event_times[event.index()] => {
                reads.lapse_at(Some(time + limit).filter(|turn| *turn >= world.now).unwrap_or(i64::MAX));
                world.now - time
            }
            _ => self.read(op, args),
        }
    }

    fn objects(&self, kind: KindId) -> &[(ObjectId, Point)] {
        self.present.all_of_kind(kind)
    }

    fn add_items(&self, fact: FactId, owner: i64, items: &mut Items) {
        self.present.add_items(fact, owner, items);
    }
}
