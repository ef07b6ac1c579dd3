//! Ticks and turns, with their events and questions.

use godot::prelude::*;

use super::{State, WileCore};
use crate::Fallible;
use crate::answers::{Asked, ScopedThreads, Timing, path_answer, sensor_answer};
use crate::event::WileEvent;
use crate::question::{Topic, WileQuestion};

impl State {
    fn step<T>(&mut self, call: impl FnOnce(&mut wile::Runtime, &Asked<'_>) -> Result<T, wile::Error>) -> Fallible {
        self.roster.follow(&mut self.ai);
        let (ai, game) = self.with_game();
        call(ai, &game)?;
        if let Some(Ok(recorder)) = &mut self.recorder
            && let Err(error) = recorder.record(&mut self.ai)
        {
            self.recorder = Some(Err(error));
        }
        Ok(())
    }
}

fn units(count: i64) -> u32 {
    count.clamp(0, u32::MAX.into()) as u32
}

#[godot_api(secondary)]
impl WileCore {
    #[func]
    fn tick(&self, seconds: f64, threads: i64) -> bool {
        self.tell(|state| {
            state.step(|ai, game| match threads {
                ..=1 => ai.tick(seconds, game),
                _ => ai.tick_on(&ScopedThreads(threads.min(64) as usize), seconds, &game.for_threads()),
            })
        })
    }

    #[func]
    fn turn(&self) -> bool {
        self.tell(|state| state.step(|ai, game| ai.turn(game)))
    }

    #[func]
    fn turn_for(&self, agent: Variant) -> bool {
        self.tell(|state| {
            let agent = state.agent(&agent)?;
            state.step(|ai, game| ai.turn_for(agent, game))
        })
    }

    #[func]
    fn advance(&self, seconds: f64) -> bool {
        self.tell(|state| state.step(|ai, game| ai.advance(seconds, game)))
    }

    #[func]
    fn take_events(&self) -> Array<Gd<WileEvent>> {
        self.ask(|State { ai, roster, .. }| {
            let domain = ai.domain().clone();
            let events = ai.drain_events().map(|event| WileEvent::of(&event, &domain, roster)).collect();
            roster.departed.clear();
            Ok(events)
        })
    }

    #[func]
    fn take_questions(&self) -> Array<Gd<WileQuestion>> {
        self.ask(|State { ai, roster, .. }| {
            let (open, domain) = (ai.take_questions(), ai.domain());
            let paths = open.paths.iter().map(|(id, path)| WileQuestion::of_path(Some(*id), path, domain, roster));
            Ok(paths
                .chain(open.sensors.iter().map(|(id, it)| WileQuestion::of_sensor(*id, it, domain, roster)))
                .collect())
        })
    }

    #[func]
    fn answer(&self, question: Gd<WileQuestion>, given: Variant) -> bool {
        self.tell(|State { ai, roster, .. }| {
            Ok(match question.bind().open.ok_or("this question is answered by what its path finder returns")? {
                (id, Topic::Path(path)) => ai.answer_path(id, path_answer(&given, &path, roster.space)?),
                // A reload has dropped it.
                (_, Topic::Sensor(sensor)) if ai.domain().sensor_name(sensor).is_empty() => Ok(()),
                (id, Topic::Sensor(sensor)) => {
                    ai.answer_sensor(id, sensor_answer(&given, sensor, ai.domain(), roster)?)
                }
            }?)
        })
    }

    #[func]
    fn set_sensor(&self, sensor: String, answer: Callable, timing: Timing) -> bool {
        self.tell(|state| {
            state.answers.sensors.insert(sensor, (answer, timing));
            Ok(())
        })
    }

    #[func]
    fn set_path_finder(&self, finder: Callable, timing: Timing, has_portals: bool) -> bool {
        self.tell(|state| {
            (state.answers.paths, state.answers.has_portals) = (Some((finder, timing)), has_portals);
            state.ai.map_changed();
            Ok(())
        })
    }

    #[func]
    fn set_budget(&self, budget: i64) -> bool {
        self.tell(|state| {
            state.ai.set_budget(Some(units(budget)).filter(|units| *units > 0));
            Ok(())
        })
    }

    #[func]
    fn set_work_limit(&self, limit: i64) -> bool {
        self.tell(|state| {
            state.ai.set_work_limit(units(limit));
            Ok(())
        })
    }

    #[func]
    fn set_seed(&self, seed: i64) -> bool {
        self.tell(|state| {
            state.ai.set_seed(seed as u64);
            Ok(())
        })
    }

    #[func]
    fn time(&self) -> f64 {
        self.ask(|state| Ok(state.ai.time()))
    }

    #[func]
    fn work_done(&self) -> i64 {
        self.ask(|state| Ok(state.ai.work_done() as i64))
    }
}
