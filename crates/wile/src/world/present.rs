//! The world as one agent sees it now, with the game to answer what the world does not hold.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::reads::{Notes, Reads};
use super::sorted_map::SortedMap;
use super::{Blackboard, World};
use crate::expr::{Clause, Expr, Op, Values};
use crate::geometry::{Point, distance};
use crate::ids::{ActionId, AgentId, Binding, FactId, NONE, ObjectId, SensorId, raw_object};
use crate::model::Model;
use crate::number::{self, VERY_LARGE};
use crate::vocabulary::{MAX_SENSOR_ARGS, Type};
use crate::{Game, PathQuestion, SensorQuestion, Subject, Target, Value, WhyNot, WhyNotQuestion};

type SensorCall = (SensorId, [i64; MAX_SENSOR_ARGS]);

/// An agent's sensor answers that outlast a decision, each with the time at which it lapses.
#[derive(Clone, Debug, Default)]
pub(crate) struct KeptAnswers(pub SortedMap<SensorCall, (i64, i64)>);

/// What the game has answered during the present decision.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memo {
    pub(super) sensors: Sensed,
    pub(super) paths: Paths,
    pub reads: Reads,
}

type Sensed = FxHashMap<SensorCall, i64>;
type Paths = FxHashMap<(ActionId, [u64; 3], i64), Option<f64>>;

impl KeptAnswers {
    /// Takes in the answers that a copy has had since.
    pub fn learn_from(&mut self, copy: &KeptAnswers) {
        copy.0.iter().for_each(|(call, answer)| self.0.insert(call, *answer));
    }
}

impl Memo {
    pub fn begin_decision(&mut self, kept: &mut KeptAnswers, now: i64) {
        self.sensors.clear();
        self.paths.clear();
        kept.0.retain(|_, (_, lapses)| *lapses > now);
    }
}

pub(crate) struct Present<'a> {
    pub world: &'a World,
    pub model: &'a Model,
    pub agent: Option<AgentId>,
    pub blackboard: &'a Blackboard,
    pub at: Point,
    /// It has no switch, cooldown or wait at all.
    pub is_unrestrained: bool,
    user_data: u64,
    game: &'a dyn Game,
    pub reads: Notes<'a>,
    answers: RefCell<(&'a mut KeptAnswers, &'a mut Sensed, &'a mut Paths)>,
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

    pub fn me(&self) -> i64 {
        raw_object(self.agent.map(ObjectId::from))
    }

    pub fn distance_from(&self, from: Point, object: i64) -> i64 {
        self.reads.note_margin(0.0);
        self.body(object).map_or(VERY_LARGE, |object| number::from_length(distance(from, object.at)))
    }

    /// The length of the game's path, if it has one. A length that is not finite means that it has none.
    #[inline]
    pub fn path_length(&self, action: ActionId, from: Point, target: Binding) -> Option<f64> {
        match self.has_paths() {
            true => self.ask_path_length(action, from, target),
            false => self.body(target.object).map(|object| distance(from, object.at)),
        }
    }

    #[inline]
    pub fn has_paths(&self) -> bool {
        self.game.has_paths()
    }

    fn ask_path_length(&self, action: ActionId, from: Point, target: Binding) -> Option<f64> {
        let ask = || {
            let (agent, to) = (self.agent?, self.world.target(target.object)?);
            let length = self.game.path_length(&PathQuestion { agent, user_data: self.user_data, action, from, to })?;
            (0.0..f64::INFINITY).contains(&length).then_some(length)
        };
        // The game may answer otherwise at any time.
        self.reads.lapse_at(self.world.now);
        *self.answers.borrow_mut().2.entry((action, from.map(f64::to_bits), target.object)).or_insert_with(ask)
    }

    /// How many answers it holds: of sensors, and about paths.
    pub fn questions_answered(&self) -> [usize; 2] {
        let (kept, sensed, paths) = &*self.answers.borrow();
        [kept.0.iter().count() + sensed.len(), paths.len()]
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

    fn sense(&self, sensor: SensorId, args: &[i64]) -> i64 {
        let def = &self.model.words.sensors[sensor.index()];
        let call = (sensor, std::array::from_fn(|index| args.get(index).copied().unwrap_or(NONE)));
        let (KeptAnswers(kept), sensed, _) = &mut *self.answers.borrow_mut();
        let ask = || {
            let args: SmallVec<[Target; MAX_SENSOR_ARGS]> =
                args.iter().map(|arg| self.world.target(*arg)).collect::<Option<_>>()?;
            let answer = self.game.sense(&SensorQuestion {
                sensor,
                agent: self.agent?,
                user_data: self.user_data,
                at: self.at,
                args: &args,
            })?;
            Some(self.world.fit(&def.shape, answer.to_raw(&def.shape.ty)?))
        };
        let (answer, lapses) = match kept.get(call) {
            Some(kept) => *kept,
            None if def.every == 0 => {
                (*sensed.entry(call).or_insert_with(|| ask().unwrap_or(def.shape.default)), self.world.now)
            }
            None => {
                let answer = (ask().unwrap_or(def.shape.default), self.world.now + def.every);
                kept.insert(call, answer);
                answer
            }
        };
        self.reads.lapse_at(lapses);
        if matches!(def.shape.ty, Type::Object(_)) { self.living(answer) } else { answer }
    }

    /// A value as people read it.
    pub fn show(&self, raw: i64, ty: &Type) -> String {
        match Value::from_raw(raw, ty) {
            Value::Bool(flag) => flag.to_string(),
            Value::Number(value) => value.to_string(),
            Value::Symbol(symbol) => self.model.words.symbols.name(symbol.index()).into(),
            Value::Object(_) => self.name_of(raw).into(),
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
            Op::FactOf(agent, fact) => world.value(fact, world.blackboard(Some(agent)), NONE),
            Op::Has(fact) => world.has_fact(present.living(args[0]), fact).into(),
            Op::Living => present.living(args[0]),
            Op::Me => present.me(),
            Op::Target => present.living(self.target.object),
            Op::Distance => present.distance_from(present.at, self.target.object),
            Op::DistanceBetween => {
                present.body(args[0]).map_or(VERY_LARGE, |from| present.distance_from(from.at, args[1]))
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
        let Present { world, blackboard, reads, .. } = self.present;
        match expr.op {
            Op::Fact(fact) => self.present.value_against(fact, NONE, || Some(std::slice::from_ref(&limit))),
            Op::Field(fact) => {
                self.present.value_against(fact, self.owner(&expr.args[0]), || Some(std::slice::from_ref(&limit)))
            }
            Op::Since(event) if let Some(time) = blackboard.event_times[event.index()] => {
                reads.lapse_at(Some(time + limit).filter(|turn| *turn >= world.now).unwrap_or(i64::MAX));
                world.now - time
            }
            _ => expr.eval(self),
        }
    }
}
