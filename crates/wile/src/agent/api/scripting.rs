//! Conditions and effects that the game writes as text, for consoles, scripts and tests.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::{Arc, Weak};

use wile_source::{Meaning, range_in};

use crate::agent::actor::WorldAccess;
use crate::agent::state::bound_to;
use crate::expr::{self, Checker, Clause, Mistake, Named, Scope, TargetName};
use crate::ids::{Binding, FurtherName, KindId, MAX_FURTHER, NONE, ObjectId, SensorId};
use crate::model::Model;
use crate::vocabulary::Type;
use crate::world::{KeptAnswers, Memo, Present, StandInExpr};
use crate::{AgentId, Error, Game, Run, Runtime, explain, number};

/// The further targets that a text of a step reads, by their indices in it.
type FurtherNames = Vec<(String, Option<KindId>)>;

/// A compiled condition on named agents and objects. See [`Runtime::parse_condition`].
#[derive(Clone, Debug)]
pub struct Condition {
    pub(crate) clause: Clause,
    model: Weak<Model>,
}

/// A compiled effect. See [`Runtime::parse_effect`].
#[derive(Clone, Debug)]
pub struct Effect {
    effects: Vec<expr::FactEffect>,
    further: FurtherNames,
    model: Weak<Model>,
}

/// A compiled number, as an action would have it.
#[derive(Clone, Debug)]
pub struct Quantity {
    expr: expr::Expr,
    further: FurtherNames,
    model: Weak<Model>,
}

impl Quantity {
    /// Compiles a number such as `2 * target.size`.
    pub fn parse(runtime: &Runtime, text: &str) -> Result<Quantity, Error> {
        let expr = runtime.compile(Grammar::Quantity, text, |checker| checker.number(text))?;
        Ok(Quantity { expr, further: runtime.further_in(text), model: Arc::downgrade(&runtime.domain.model) })
    }

    /// What it is now, for the run's agent and targets. Each `random` in it draws a number.
    pub fn value(&self, runtime: &mut Runtime, run: &Run, game: &dyn Game) -> Result<f64, Error> {
        runtime.check_origin(&self.model)?;
        runtime.agent(run.id.agent())?;
        let (agent, target) = (Some(run.id.agent()), runtime.binding_for(&self.further, run));
        let (answers, memo) = (&mut KeptAnswers::default(), &mut Memo::default());
        Ok(number::to_f64(
            WorldAccess { agent, world: &mut runtime.world, answers, memo, game }.draw(&self.expr, target),
        ))
    }
}

/// A compiled answer to a sensor, such as `in_sight(self, arg1)`.
#[derive(Clone, Debug)]
pub struct SensorStandIn(StandInExpr);

impl SensorStandIn {
    /// Compiles an expression of the sensor's type.
    pub fn parse(runtime: &Runtime, sensor: SensorId, text: &str) -> Result<SensorStandIn, Error> {
        let sensor = runtime.domain.model.words.sensor_names.check("sensor", sensor)?;
        let expr = runtime.compile(Grammar::Answer(sensor), text, |checker| answer(checker, text))?;
        Ok(SensorStandIn(StandInExpr { expr, model: Arc::downgrade(&runtime.domain.model) }))
    }

    /// For [`Game::stand_in`].
    pub fn as_any(&self) -> &dyn std::any::Any {
        &self.0
    }
}

fn answer(checker: Checker<'_>, text: &str) -> Result<expr::Expr, Mistake> {
    checker.value_of(text, checker.scope.answers.map_or(&Type::Bool, |sensor| &sensor.shape.ty))
}

/// The call that compiles a text of a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grammar {
    /// [`Runtime::parse_condition`]
    Condition,
    /// [`Runtime::parse_effect`]
    Effect,
    /// [`Runtime::parse_step_effect`]
    StepEffect,
    /// [`Quantity::parse`]
    Quantity,
    /// [`inspect::parse_expectation`](crate::inspect::parse_expectation)
    Expectation,
    /// [`SensorStandIn::parse`]
    Answer(SensorId),
}

impl Grammar {
    /// The bytes of `text` that name a declaration, up to its first mistake.
    pub fn mentions(self, runtime: &Runtime, text: &str) -> Vec<(Range<usize>, Meaning)> {
        let found = RefCell::new(Vec::new());
        let mention = |name: &str, meaning| found.borrow_mut().push((range_in(text, name), meaning));
        _ = runtime.compile(self, text, |checker| {
            let checker = Checker { on_name: Some(&mention), ..checker };
            match self {
                Grammar::Answer(_) => answer(checker, text).map(drop),
                Grammar::Condition | Grammar::Expectation => checker.clause(text).map(drop),
                Grammar::Effect | Grammar::StepEffect => checker.sized_effects(text).map(drop),
                Grammar::Quantity => checker.number(text).map(drop),
            }
        });
        found.into_inner()
    }
}

impl Runtime {
    /// Compiles a condition such as `guard.ammo > 0 and not alarm`. A fact with no dot must be shared.
    ///
    /// No agent asks, so a sensor gives its default.
    pub fn parse_condition(&self, text: &str) -> Result<Condition, Error> {
        self.condition(text, Grammar::Condition)
    }

    pub(crate) fn condition(&self, text: &str, grammar: Grammar) -> Result<Condition, Error> {
        Ok(Condition {
            clause: self.compile(grammar, text, |checker| checker.clause(text))?,
            model: Arc::downgrade(&self.domain.model),
        })
    }

    /// Compiles an effect such as `guard.ammo = 0`, for [`apply`](Self::apply). It reads as a condition does.
    pub fn parse_effect(&self, text: &str) -> Result<Effect, Error> {
        self.effect(text, Grammar::Effect)
    }

    /// Compiles an effect as an action would have it, such as `target.health -= damage`, for [`apply_as`](Self::apply_as).
    pub fn parse_step_effect(&self, text: &str) -> Result<Effect, Error> {
        self.effect(text, Grammar::StepEffect)
    }

    fn effect(&self, text: &str, grammar: Grammar) -> Result<Effect, Error> {
        let effects = self.compile(grammar, text, |checker| checker.sized_effects(text))?;
        Ok(Effect { effects, further: self.further_in(text), model: Arc::downgrade(&self.domain.model) })
    }

    /// A text does not say which action it is for, so it may use the names of any action's `with`.
    fn further_in(&self, text: &str) -> FurtherNames {
        let (model, mut found) = (&self.domain.model, FurtherNames::new());
        for word in expr::names_in(text) {
            let Some(name) = model.names.further.id_of::<FurtherName>(word) else { continue };
            let mut kinds = model.aims().flat_map(|aim| &aim.further).filter(|it| it.name == name).map(|it| it.kind);
            if found.len() < MAX_FURTHER && found.iter().all(|(other, _)| other != word) {
                found.push((word.into(), kinds.next().filter(|first| kinds.all(|kind| kind == *first))));
            }
        }
        found
    }

    fn binding_for(&self, names: &FurtherNames, run: &Run) -> Binding {
        // An object that is gone reads as `none` too, and leaves no gap among the others.
        let object = |(name, _): &(String, _)| run.with.get(name).map_or(i64::MAX, ObjectId::to_raw);
        self.world.bind(bound_to(run.target).object, std::array::from_fn(|index| names.get(index).map_or(NONE, object)))
    }

    fn compile<T>(
        &self,
        grammar: Grammar,
        text: &str,
        compile: impl FnOnce(Checker<'_>) -> Result<T, Mistake>,
    ) -> Result<T, Error> {
        let find = |name: &str| {
            let object = wile_source::in_any_form(name, |name| self.world.find(name))?;
            Some(Named { object, kind: self.world.objects[object.0].kind, agent: self.as_agent(object) })
        };
        let (words, in_step) = (&self.domain.model.words, matches!(grammar, Grammar::StepEffect | Grammar::Quantity));
        let answers = match grammar {
            Grammar::Answer(sensor) => words.sensor_names.resolve(sensor).map(|sensor| &words.sensors[sensor.index()]),
            _ => None,
        };
        let (has_agent, has_walls) =
            (in_step || answers.is_some(), grammar == Grammar::Expectation || answers.is_some());
        let further = if in_step { self.further_in(text) } else { Vec::new() };
        let further: Vec<_> = further.iter().map(|(name, kind)| (&**name, *kind)).collect();
        let mut scope = Scope {
            further: &further,
            has_random: !matches!(grammar, Grammar::Condition | Grammar::Expectation),
            has_agent,
            has_walls,
            answers,
            named: Some(&find),
            ..Scope::untargeted("name the agent or object")
        };
        if in_step {
            (scope.target, scope.no_distance) = (TargetName::Target(None), None);
        }
        let copies_left = &Checker::SCRIPT_COPIES.into();
        compile(Checker { words, derived: &self.domain.model.derived, scope, copies_left, on_name: None })
            .map_err(|Mistake { range, message, help }| Error::BadExpression { range, message, help })
    }

    fn check_origin(&self, model: &Weak<Model>) -> Result<(), Error> {
        if model.as_ptr() == Arc::as_ptr(&self.domain.model) {
            Ok(())
        } else {
            Err(Error::Mismatch("this expression was compiled before a reload, or for another domain".into()))
        }
    }

    /// `None` if the condition holds; otherwise why not, with the values that it read.
    pub fn why_false(&self, condition: &Condition) -> Result<Option<String>, Error> {
        self.why_false_in(condition, &())
    }

    pub(crate) fn why_false_in(&self, condition: &Condition, game: &dyn Game) -> Result<Option<String>, Error> {
        self.check_origin(&condition.model)?;
        let (mut kept, mut memo) = (KeptAnswers::default(), Memo::default());
        let present = Present::new(&self.world, None, game, &mut kept, &mut memo);
        Ok(present
            .first_false(std::slice::from_ref(&condition.clause), Binding::NONE)
            .map(|clause| explain::verdict_on(&present, clause, Binding::NONE)))
    }

    /// Applies an effect, as a write by the game.
    pub fn apply(&mut self, effect: &Effect) -> Result<(), Error> {
        self.apply_to(effect, None, Binding::NONE, &())
    }

    /// Applies an effect to an agent, with the target of its running step as `target`.
    pub fn apply_as(&mut self, effect: &Effect, agent: AgentId, game: &dyn Game) -> Result<(), Error> {
        let target = self.current_run(agent)?.map_or(Binding::NONE, |run| self.binding_for(&effect.further, &run));
        self.apply_to(effect, Some(agent), target, game)
    }

    fn apply_to(
        &mut self,
        effect: &Effect,
        agent: Option<AgentId>,
        target: Binding,
        game: &dyn Game,
    ) -> Result<(), Error> {
        self.check_origin(&effect.model)?;
        let mut access = WorldAccess {
            agent,
            world: &mut self.world,
            answers: &mut KeptAnswers::default(),
            memo: &mut Memo::default(),
            game,
        };
        let writes = access.change(target, |supposed| supposed.apply(&effect.effects));
        writes.into_iter().for_each(|write| self.pin(write.cell, write.value, write.replaces));
        Ok(())
    }
}
