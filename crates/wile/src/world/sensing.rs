//! Asks the game's sensors, now or for later, and holds what they gave a plan as its target.

use std::sync::Weak;

use smallvec::SmallVec;

use super::answers::SensorCall;
use super::reads::Reads;
use super::{Present, RareAnswers};
use crate::expr::{Expr, Op, Values};
use crate::ids::{Binding, NONE, SensorId};
use crate::model::Model;
use crate::number::ONE;
use crate::protocol::{SensorQuestion, Target};
use crate::vocabulary::{MAX_SENSOR_ARGS, SensorDef, Type};

/// A call that has not been made for so long after its answer lapsed is forgotten.
const MEMORY_OF_A_CALL: i64 = 60 * ONE;

/// The latest that the game has said to a call that it answers later.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LateAnswer {
    /// The default, until it has said anything.
    pub value: i64,
    pub is_answered: bool,
    /// From then on, reading it asks again. A target lasts until the agent has thought about it.
    pub lapses: i64,
    /// The question that waits for its answer.
    pub open: Option<u64>,
    pub is_taken: bool,
}

/// What a scene answers a sensor with. It calls no sensor itself.
#[derive(Clone, Debug)]
pub(crate) struct StandInExpr {
    pub expr: Expr,
    pub model: Weak<Model>,
}

struct WithArgs<'a, 'w>(&'a Present<'w>, &'a [i64; MAX_SENSOR_ARGS]);

impl StandInExpr {
    fn answer(&self, present: &Present<'_>, args: &[i64; MAX_SENSOR_ARGS]) -> Option<i64> {
        std::ptr::eq(self.model.as_ptr(), present.model).then(|| self.expr.eval(&WithArgs(present, args)))
    }
}

impl Values for WithArgs<'_, '_> {
    fn read(&self, op: Op, args: &[i64]) -> i64 {
        if let Op::Arg(at) = op { self.1[usize::from(at)] } else { self.0.on(Binding::NONE).read(op, args) }
    }

    fn objects(&self, kind: crate::KindId) -> &[(crate::ObjectId, crate::geometry::Point)] {
        self.0.all_of_kind(kind)
    }

    fn add_items(&self, fact: crate::ids::FactId, owner: i64, items: &mut crate::expr::Items) {
        self.0.add_items(fact, owner, items);
    }
}

impl RareAnswers {
    /// Takes in the answer to a call's open question. True if the agent should rethink for it.
    pub fn answer_sensor(&mut self, call: SensorCall, def: &SensorDef, value: i64, now: i64) -> bool {
        let Some(late) = self.late.get_mut(call) else { return false };
        // A number is seldom the same twice, and each rethink would ask again.
        let is_news = def.gives_target || late.value != value && !(late.is_answered && def.shape.ty == Type::Number);
        let lapses = if def.gives_target && value != NONE { i64::MAX } else { now + def.every };
        *late = LateAnswer { value, is_answered: true, lapses, open: None, is_taken: false };
        is_news && !(def.gives_target && value == NONE)
    }

    /// After a rethink, which has had the targets that were waiting for one.
    pub fn use_up_targets(&mut self, sensors: &[SensorDef], now: i64, reads: &mut Reads) {
        self.late.retain(|(sensor, _), late| {
            if late.lapses == i64::MAX {
                late.lapses = now + sensors[sensor.index()].every;
                // If it led to no plan, the agent must wake to ask for another.
                reads.until = reads.until.min(late.lapses);
            }
            true
        });
    }
}

impl Present<'_> {
    pub(super) fn sense(&self, sensor: SensorId, args: &[i64]) -> i64 {
        let def = &self.model.words.sensors[sensor.index()];
        let call = (sensor, std::array::from_fn(|index| args.get(index).copied().unwrap_or(NONE)));
        let (answer, lapses) = match self.game.senses_later(sensor) {
            true => self.sense_later(call, def),
            false => self.sense_now(call, def),
        };
        self.reads.lapse_at(lapses);
        if matches!(def.shape.ty, Type::Object(_)) { self.living(answer) } else { answer }
    }

    /// The answer, and when it lapses.
    #[inline]
    fn sense_now(&self, call @ (sensor, args): SensorCall, def: &SensorDef) -> (i64, i64) {
        let (kept, sensed, _) = &mut *self.answers.borrow_mut();
        let ask = || {
            let args: SmallVec<[Target; MAX_SENSOR_ARGS]> =
                args[..def.args.len()].iter().map(|arg| self.world.target(*arg)).collect::<Option<_>>()?;
            let (agent, user_data) = (self.agent?, self.user_data);
            if let Some(stand_in) = self.game.stand_in(sensor).and_then(|it| it.downcast_ref::<StandInExpr>()) {
                return stand_in.answer(self, &call.1).map(|answer| self.world.fit(&def.shape, answer));
            }
            let answer = self.game.sense(&SensorQuestion { sensor, agent, user_data, at: self.at, args: &args })?;
            Some(self.world.fit(&def.shape, self.world.raw_value(answer, &def.shape.ty)?))
        };
        match kept.sensors.get(call) {
            Some(kept) => *kept,
            None if def.every == 0 => {
                (*sensed.entry(call).or_insert_with(|| ask().unwrap_or(def.shape.default)), self.world.now)
            }
            None => {
                let answer = (ask().unwrap_or(def.shape.default), self.world.now + def.every);
                kept.sensors.insert(call, answer);
                answer
            }
        }
    }

    /// While a question is open, the last answer serves. An old target does not, as it has been used.
    #[cold]
    fn sense_later(&self, call @ (_, args): SensorCall, def: &SensorDef) -> (i64, i64) {
        let (now, are_here) = (self.world.now, args[..def.args.len()].iter().all(|arg| self.living(*arg) != NONE));
        let Some(agent) = self.agent.filter(|_| are_here) else { return (def.shape.default, i64::MAX) };
        let (kept, _, memo) = &mut *self.answers.borrow_mut();
        let rare = kept.rare.get_or_insert_default();
        let mut late = rare.late.get(call).copied().unwrap_or_else(|| {
            rare.late.retain(|_, late| now.saturating_sub(late.lapses) < MEMORY_OF_A_CALL);
            LateAnswer { value: def.shape.default, is_answered: false, lapses: now, open: None, is_taken: false }
        });
        if late.open.is_none() && late.lapses <= now {
            rare.serial += 1;
            late.value = if def.gives_target { NONE } else { late.value };
            (late.open, late.lapses) = (Some(rare.serial), now);
            rare.late.insert(call, late);
            memo.askers.extend((!std::mem::replace(&mut rare.has_untaken, true)).then_some(agent));
        }
        (late.value, if late.open.is_some() { i64::MAX } else { late.lapses })
    }

    /// What a target expression gives, or gave the running plan.
    #[inline]
    pub fn given(&self, index: u32) -> i64 {
        let target = &self.model.target_exprs[index as usize];
        let held = target.is_held.then(|| self.held(index)).flatten();
        held.unwrap_or_else(|| self.eval(&target.expr, Binding::NONE))
    }

    /// Whether a target expression calls a sensor that has a question open.
    pub fn awaits_answer(&self, index: u32) -> bool {
        let (expr, answers) = (&self.model.target_exprs[index as usize].expr, self.answers.borrow());
        let mut open = answers.0.rare.iter().flat_map(|rare| rare.late.iter()).filter(|(_, late)| late.open.is_some());
        open.any(|((sensor, _), _)| expr.any(&|part| part.op == Op::Sensor(sensor)))
    }

    #[inline(never)]
    fn held(&self, index: u32) -> Option<i64> {
        let (_, held) = *self.answers.borrow().0.rare.as_ref()?.held.iter().find(|(other, _)| *other == index)?;
        Some(self.living(held)).filter(|held| *held != NONE)
    }
}
