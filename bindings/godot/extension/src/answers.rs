//! Puts Wile's questions to the game's callables.

use std::collections::{HashMap, HashSet};

use godot::prelude::*;
use wile::{Domain, Game, Jobs, PathAnswer, PathQuestion, SensorId, SensorQuestion, Subject, Value, WhyNotQuestion};

use crate::question::WileQuestion;
use crate::roster::{Roster, is_null};
use crate::values::{Space, as_number};
use crate::{Fallible, complain};

/// The numbers are those of `WileRuntime.Timing`.
#[derive(GodotConvert, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[godot(via = i64)]
pub enum Timing {
    #[default]
    AtOnce,
    Later,
    EachTime,
}

#[derive(Default)]
pub struct Answers {
    pub sensors: HashMap<String, (Callable, Timing)>,
    pub paths: Option<(Callable, Timing)>,
    pub has_portals: bool,
    pub why_not: Option<Callable>,
}

pub struct Asked<'a> {
    pub answers: &'a Answers,
    pub roster: &'a Roster,
    pub domain: Domain,
}

/// Null and an empty route mean that there is no way.
pub fn path_answer(given: &Variant, path: &PathQuestion, space: Space) -> Fallible<PathAnswer> {
    if let Some(length) = as_number(given) {
        return Ok(if (0.0..f64::INFINITY).contains(&length) {
            PathAnswer::Length(length / space.unit)
        } else {
            PathAnswer::NoWay
        });
    }
    let corners = if given.is_nil() { Vec::new() } else { space.points(given)? };
    Ok(if corners.is_empty() { PathAnswer::NoWay } else { path.along(corners) })
}

pub fn sensor_answer(given: &Variant, sensor: SensorId, domain: &Domain, roster: &Roster) -> Fallible<Option<Value>> {
    let default = domain.sensor_declaration(sensor)?.default;
    let value = (!is_null(given)).then(|| roster.value(domain, given, default)).transpose()?;
    if value.is_some_and(|value| std::mem::discriminant(&value) != std::mem::discriminant(&default)) {
        Err(format!("`{given}` is not of the type of the sensor `{}`", domain.sensor_name(sensor)))?;
    }
    Ok(value)
}

impl Asked<'_> {
    fn sensor(&self, sensor: SensorId) -> Option<&(Callable, Timing)> {
        self.answers.sensors.get(self.domain.sensor_name(sensor)).filter(|(answer, _)| answer.is_valid())
    }

    fn find_path(&self, finder: &Callable, path: &PathQuestion) -> PathAnswer {
        let given = finder.call(&[WileQuestion::of_path(None, path, &self.domain, self.roster).to_variant()]);
        path_answer(&given, path, self.roster.space).map_err(complain).unwrap_or(PathAnswer::NoWay)
    }

    /// Scripts may run only on the main thread, so every question waits until the tick is over.
    pub fn for_threads(&self) -> Deferred {
        let sensors = self.domain.sensors().filter(|sensor| self.sensor(*sensor).is_some()).collect();
        Deferred { sensors, has_paths: self.has_paths(), has_portals: self.has_portals() }
    }
}

impl Game for Asked<'_> {
    fn sense(&self, question: &SensorQuestion<'_>) -> Option<Value> {
        let (answer, _) = self.sensor(question.sensor)?;
        let args = question.args.iter().map(|arg| self.roster.target(Some(*arg)));
        let given = answer.call(&[self.roster.node(question.agent)].into_iter().chain(args).collect::<Vec<_>>());
        sensor_answer(&given, question.sensor, &self.domain, self.roster).map_err(complain).ok()?
    }

    fn senses_later(&self, sensor: SensorId) -> bool {
        self.sensor(sensor).is_some_and(|(_, timing)| *timing == Timing::Later)
    }

    fn path(&self, path: &PathQuestion) -> Option<PathAnswer> {
        match self.answers.paths.as_ref()? {
            (finder, Timing::AtOnce) => Some(self.find_path(finder, path)),
            (_, Timing::Later) => Some(PathAnswer::NotYet),
            (_, Timing::EachTime) => None,
        }
    }

    fn path_length(&self, path: &PathQuestion) -> Option<f64> {
        match self.find_path(&self.answers.paths.as_ref()?.0, path) {
            PathAnswer::Length(length) => Some(length),
            PathAnswer::EndsAt { length, .. } => Some(length + path.within),
            _ => None,
        }
    }

    fn has_paths(&self) -> bool {
        self.answers.paths.as_ref().is_some_and(|(finder, _)| finder.is_valid())
    }

    fn has_portals(&self) -> bool {
        self.answers.has_portals
    }

    fn why_not(&self, question: &WhyNotQuestion) -> Option<String> {
        let subject = match question.subject {
            Subject::Action(action) => self.domain.action_name(action),
            Subject::Goal(goal) => self.domain.goal_name(goal),
            _ => "",
        };
        let (agent, target) = (self.roster.node(question.agent), self.roster.target(question.target));
        let args = [agent, subject.to_variant(), target, question.reason.name().to_variant()];
        let words = self.answers.why_not.as_ref().filter(|words| words.is_valid())?.call(&args);
        words.try_to::<String>().ok().filter(|words| !words.is_empty())
    }
}

pub struct Deferred {
    sensors: HashSet<SensorId>,
    has_paths: bool,
    has_portals: bool,
}

impl Game for Deferred {
    fn senses_later(&self, sensor: SensorId) -> bool {
        self.sensors.contains(&sensor)
    }

    fn path(&self, _: &PathQuestion) -> Option<PathAnswer> {
        Some(PathAnswer::NotYet)
    }

    fn has_paths(&self) -> bool {
        self.has_paths
    }

    fn has_portals(&self) -> bool {
        self.has_portals
    }
}

/// None outlives a tick, so Godot can unload the library at any time.
pub struct ScopedThreads(pub usize);

impl Jobs for ScopedThreads {
    fn threads(&self) -> usize {
        self.0
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        std::thread::scope(|scope| {
            (1..count).for_each(|index| _ = scope.spawn(move || job(index)));
            (0..count.min(1)).for_each(job);
        });
    }
}
