//! Brings back the world of a past moment, so that it can be asked new questions.

use std::sync::{Arc, PoisonError};

use wile::inspect::{self, Answers, Datum};
use wile::{
    AgentDef, AgentId, Fact, Game, ObjectDef, ObjectId, PathQuestion, Runtime, SensorQuestion, SuccessRecord, Value,
};

use super::{Facts, Life, Past};
use crate::Error;
use crate::format::MemberId;

const MOMENTS_KEPT: usize = 2;

/// The world after a tick. No agent has a plan, but each holds the claims that it had.
pub struct Moment {
    pub runtime: Runtime,
    /// Unlike the runtime's, it tells a tick from the edits after it.
    time: f64,
    /// By member.
    objects: Vec<Option<ObjectId>>,
}

/// Answers as the game last did for one agent.
pub struct RecordedGame<'a> {
    runtime: &'a Runtime,
    answers: Option<Answers>,
}

impl Past {
    pub fn moment(&self, time: f64) -> Result<Arc<Moment>, Error> {
        let mut moments = self.moments.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(moment) = moments.iter().find(|moment| moment.time == time) {
            return Ok(moment.clone());
        }
        let moment = Arc::new(self.rebuild(time)?);
        moments.truncate(MOMENTS_KEPT - 1);
        moments.insert(0, moment.clone());
        Ok(moment)
    }

    /// What a later domain no longer has is left out, as it was from the runtime.
    fn rebuild(&self, time: f64) -> Result<Moment, Error> {
        let mut runtime = inspect::runtime_at(self.domain(time)?.0.clone(), time);
        let mut add = |super::Member { identity, life }: &super::Member| {
            let (name, at) = (&identity.name, life.position(time));
            match life.memory.at(time) {
                Some(memory) => {
                    let agent =
                        identity.kind.iter().fold(AgentDef::of(&memory.agent_type), |agent, kind| agent.kind(kind));
                    runtime.spawn(agent.name(name).at(at)).ok().map(ObjectId::from)
                }
                None => runtime.add_object(ObjectDef::of(identity.kind.as_ref()?).name(name).at(at)).ok(),
            }
        };
        let objects: Vec<_> =
            self.members.iter().map(|member| member.life.exists(time).then(|| add(member)).flatten()).collect();
        let living =
            || self.members.iter().zip(&objects).filter_map(|(member, object)| Some((&member.life, (*object)?)));
        set_facts(&mut runtime, None, &self.shared, time);
        living().for_each(|(life, object)| set_facts(&mut runtime, Some(object), &life.facts, time));
        living().for_each(|(life, object)| _ = remind(&mut runtime, object, life, time));
        let learned = self.learned.iter().filter_map(|((ty, subject), successes)| {
            successes.counts.at(time).map(|(completed, failed)| SuccessRecord::new(ty, subject, completed, failed))
        });
        runtime.import_success_rates(learned);
        Ok(Moment { runtime, time, objects })
    }
}

fn value(runtime: &Runtime, like: Value, datum: &Datum) -> Option<Value> {
    Some(match (datum, like) {
        (Datum::None, Value::Place(_)) => Value::Place(None),
        (Datum::Place(at), _) => Value::Place(Some(*at)),
        (Datum::None, _) => Value::Object(None),
        (Datum::Bool(flag), _) => Value::Bool(*flag),
        (Datum::Number(number), _) => Value::Number(*number),
        (Datum::Name(name), Value::Symbol(_)) => Value::Symbol(runtime.domain().symbol(name).ok()?),
        (Datum::Name(name), _) => Value::Object(runtime.find(name).ok()),
    })
}

fn set_facts(runtime: &mut Runtime, owner: Option<ObjectId>, facts: &Facts, time: f64) {
    for (name, datum) in facts.at(time) {
        let Ok(fact) = runtime.domain().fact(name) else { continue };
        let like = owner.map_or_else(|| runtime.get_shared(fact), |owner| runtime.get(owner, fact));
        if let Some(value) = like.ok().and_then(|like| value(runtime, like, &datum).filter(|value| *value != like)) {
            _ = inspect::Assignment { owner, fact, value }.apply(runtime);
        }
    }
}

fn remind(runtime: &mut Runtime, object: ObjectId, life: &Life, time: f64) -> Option<()> {
    let (agent, memory) = (runtime.as_agent(object)?, life.memory.at(time)?);
    inspect::recall(runtime, agent, &memory);
    for object in &memory.claims {
        _ = runtime.find(object).and_then(|object| runtime.claim(agent, object));
    }
    for (object, fact, datum) in &memory.beliefs {
        let Some((object, fact)): Option<(_, Fact)> = runtime.find(object).ok().zip(runtime.domain().fact(fact).ok())
        else {
            continue;
        };
        let value = runtime.get(object, fact).ok().and_then(|like| value(runtime, like, datum));
        _ = value.map(|value| runtime.set_personal(agent, object, fact, value));
    }
    Some(())
}

impl Moment {
    /// A member as an agent of this moment, and the game as it answered that agent.
    pub fn agent(&self, past: &Past, id: MemberId) -> Result<(AgentId, RecordedGame<'_>), Error> {
        let (member, runtime) = (past.member(id)?, &self.runtime);
        let agent = self.objects.get(id as usize).copied().flatten().and_then(|object| runtime.as_agent(object));
        let absent =
            || Error::Question(format!("there is no agent `{}` at {} s", member.identity.name, runtime.time()));
        Ok((agent.ok_or_else(absent)?, RecordedGame { runtime, answers: member.life.answers.at(self.time) }))
    }
}

impl Game for RecordedGame<'_> {
    fn sense(&self, question: &SensorQuestion<'_>) -> Option<Value> {
        let (runtime, domain) = (self.runtime, self.runtime.domain());
        let args: Vec<&str> = question.args.iter().filter_map(|arg| runtime.name(arg.id)).collect();
        let is_asked = |sensor: &str, names: &[String]| sensor == domain.sensor_name(question.sensor) && names == args;
        let (.., datum) = self.answers.as_ref()?.sensors.iter().find(|(sensor, names, _)| is_asked(sensor, names))?;
        value(runtime, inspect::sensor_default(domain, question.sensor), datum)
    }

    fn path_length(&self, path: &PathQuestion) -> Option<f64> {
        let (action, target) = (self.runtime.domain().action_name(path.action), self.runtime.name(path.to.id));
        let mut recorded = self.answers.iter().flat_map(|answers| &answers.paths);
        match recorded.find(|(by, to, _)| by == action && Some(to.as_str()) == target) {
            Some((.., None)) => None,
            Some((.., length)) if self.runtime.position(path.agent) == Ok(path.from) => *length,
            _ => Some(path.straight_length()),
        }
    }
}
