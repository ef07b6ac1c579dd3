//! Questions that the game answers between ticks, and word that its map has changed.

use crate::agent::Runtime;
use crate::agent::api::definitions::checked;
use crate::base::error::Error;
use crate::ids::{AgentId, ObjectId};
use crate::protocol::{LateSensorQuestion, PathAnswer, QuestionId, Questions};
use crate::value::Value;
use crate::world::RareAnswers;

impl Runtime {
    /// Says that earlier answers of [`Game::path`](crate::Game::path) may no longer hold, as when a door opens.
    ///
    /// Each agent asks again at its next rethink, about the moves that it then needs.
    pub fn map_changed(&mut self) {
        let kept = self.agents.values_mut().filter_map(|agent| agent.answers.rare.as_mut());
        kept.for_each(|rare| rare.paths.note_map_change());
        self.world.wake_all();
    }

    /// Takes the questions that have been left open since the last call, in the order of the agents' turns.
    ///
    /// They are the paths to which the game said [`PathAnswer::NotYet`], and the sensors that it
    /// [answers later](crate::Game::senses_later). Answer each, in any order and at any time. After a
    /// [load](Self::load), all that were open are given again.
    ///
    /// ```
    /// # use wile::*;
    /// let mut ai = Runtime::new(Domain::parse(r#"
    ///     kinds.well = {}
    ///     actions.walk = { moves = true, cost = "distance" }
    ///     goals.drink = { target = "well", within = 1 }
    /// "#)?);
    /// ai.add_object(ObjectDef::of("well").at((10, 0)))?;
    /// let camel = ai.spawn(AgentDef::new())?;
    /// ai.tick(0.0, &Later)?;
    /// for (id, path) in ai.take_questions().paths {
    ///     ai.answer_path(id, path.along([[0.0, 5.0, 0.0], [10.0, 5.0, 0.0], path.to.at]))?;
    /// }
    /// ai.tick(0.016, &Later)?;
    /// assert_eq!(ai.current_plan(camel)?.map(|plan| plan.remaining_cost), Some(19.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn take_questions(&mut self) -> Questions {
        let (mut askers, mut questions) = (std::mem::take(&mut self.memo.paths.askers), Questions::default());
        askers.retain(|agent| self.agents.contains_key(agent.0));
        askers.sort_unstable_by_key(|agent| self.world.turn_place(*agent));
        for agent in askers.drain(..) {
            self.take_questions_of(agent, &mut questions);
        }
        self.memo.paths.askers = askers;
        questions
    }

    fn take_questions_of(&mut self, agent: AgentId, questions: &mut Questions) {
        let (world, Some(rare)) = (&self.world, &mut self.agents[agent.0].answers.rare) else { return };
        let (body, first) = (&world.objects[agent.0], (questions.paths.len(), questions.sensors.len()));
        rare.has_untaken = false;
        for known in rare.paths.known.iter_mut().filter(|known| known.is_open && !known.is_taken) {
            known.is_taken = true;
            let question = known.of.question(world, agent);
            questions.paths.extend(question.map(|question| (QuestionId { agent, serial: known.serial }, question)));
        }
        rare.late.retain(|(sensor, args), late| {
            let args = args[..world.model.words.sensors[sensor.index()].args.len()].iter();
            if let Some(serial) = late.open.filter(|_| !std::mem::replace(&mut late.is_taken, true))
                && let Some(args) = args.map(|arg| world.target(*arg)).collect()
            {
                let question = LateSensorQuestion { sensor, agent, user_data: body.user_data, at: body.at, args };
                questions.sensors.push((QuestionId { agent, serial }, question));
            }
            true
        });
        questions.paths[first.0..].sort_unstable_by_key(|(id, _)| *id);
        questions.sensors[first.1..].sort_unstable_by_key(|(id, _)| *id);
    }

    /// Answers an open question about a path. If that is not what the agent assumed, it rethinks in the next tick.
    ///
    /// [`PathAnswer::NotYet`] puts the question back. An answer that is no longer wanted is passed over.
    ///
    /// # Errors
    ///
    /// [`Error::BadNumber`] for a length that is negative or not finite, or an end that is out of bounds.
    pub fn answer_path(&mut self, id: QuestionId, answer: PathAnswer) -> Result<(), Error> {
        if let PathAnswer::Length(length) | PathAnswer::EndsAt { length, .. } = answer {
            Error::unless_amount(length, "a length of 0 or more")?;
        }
        if let PathAnswer::EndsAt { end, .. } = answer {
            checked(end)?;
        }
        let Some(rare) = self.rare_answers(id.agent) else { return Ok(()) };
        if answer == PathAnswer::NotYet {
            rare.paths.known.iter_mut().filter(|it| it.serial == id.serial).for_each(|it| it.is_taken = false);
            if !std::mem::replace(&mut rare.has_untaken, true) {
                self.memo.paths.askers.push(id.agent);
            }
        } else if let Some(is_news) = rare.paths.answer(id.serial, answer) {
            self.take_note_of_answer(id.agent, is_news)?;
        }
        Ok(())
    }

    /// Answers an open call of a sensor. `None` is its default. An answer that is no longer wanted is passed over.
    ///
    /// The agent rethinks in the next tick if the answer is a target, or differs from the one that it was going by. A
    /// number that has only changed waits for its next rethink.
    ///
    /// # Errors
    ///
    /// [`Error::Mismatch`] for a value of another type than the sensor's.
    pub fn answer_sensor(&mut self, id: QuestionId, answer: Option<Value>) -> Result<(), Error> {
        let mut calls = self.rare_answers(id.agent).into_iter().flat_map(|rare| rare.late.iter());
        let Some(call) = calls.find_map(|(call, late)| (late.open == Some(id.serial)).then_some(call)) else {
            return Ok(());
        };
        drop(calls);
        let (model, now) = (self.domain.model.clone(), self.world.now);
        let (def, words) = (&model.words.sensors[call.0.index()], &model.words);
        let raw = answer.map_or(Some(def.shape.default), |answer| self.world.raw_value(answer, &def.shape.ty));
        let raw = raw.map(|raw| self.world.fit(&def.shape, raw)).ok_or_else(|| {
            Error::Mismatch(format!(
                "`{}` must be {}",
                words.sensor_names.name_of(call.0),
                words.describe(&def.shape.ty)
            ))
        })?;
        let is_news = self.rare_answers(id.agent).is_some_and(|rare| rare.answer_sensor(call, def, raw, now));
        self.take_note_of_answer(id.agent, is_news)
    }

    fn rare_answers(&mut self, agent: AgentId) -> Option<&mut RareAnswers> {
        self.agents.get_mut(agent.0)?.answers.rare.as_deref_mut()
    }

    fn take_note_of_answer(&mut self, agent: AgentId, is_news: bool) -> Result<(), Error> {
        let state = self.agent_mut(agent)?;
        if is_news {
            state.sleep.rethink_soon();
        }
        Ok(())
    }

    /// Moves an object. An agent that keeps paths counts the ground that it covers.
    #[inline]
    pub(super) fn place(&mut self, object: ObjectId, at: [f64; 3]) {
        if self.had_paths[0]
            && let Some(rare) = self.agents.get_mut(object.0).and_then(|agent| agent.answers.rare.as_mut())
        {
            rare.paths.note_position(self.world.objects[object.0].at, at);
        }
        self.world.place(object, at);
    }
}
