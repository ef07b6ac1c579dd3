//! What a game declares on its `App`.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;
use wile::PathAnswer;

use crate::answers::{Answers, Paths};
use crate::performers::{Performer, Performers};
use crate::plugin::Frame;
use crate::{FactValue, PathQuestion, SensorQuestion, WhyNotQuestion, Wile, WileSystems, facts, step};

/// Ties a domain's names to the game. Call these after adding [`WilePlugin`](crate::WilePlugin).
///
/// A name that the domain lacks is logged as an error, with the nearest that it has.
pub trait WileAppExt: sealed::Sealed {
    /// Gives an agent a [`Step<A>`](crate::Step) while it performs this action. `A` is any type, and may serve several actions.
    fn add_action<A: Send + Sync + 'static>(&mut self, action: &str) -> &mut Self;

    /// The same for every action that has no type of its own, including those that a designer adds later.
    fn add_other_actions<A: Send + Sync + 'static>(&mut self) -> &mut Self;

    /// Writes a fact of each agent or object that has a `C`, whenever its `C` changes.
    fn feed_fact<C: Component, V: Into<FactValue>>(
        &mut self,
        fact: &str,
        read: impl Fn(&C) -> V + Send + Sync + 'static,
    ) -> &mut Self;

    /// Answers a sensor. It runs on the task pool, with all of the world but the [`Wile`](crate::Wile) resource.
    fn add_sensor<V: Into<FactValue>>(
        &mut self,
        sensor: &str,
        answer: impl Fn(&World, &SensorQuestion) -> V + Send + Sync + 'static,
    ) -> &mut Self;

    /// Leaves a sensor's calls to a system that [takes them](crate::Wile::take_sensor_calls).
    fn add_late_sensor(&mut self, sensor: &str) -> &mut Self;

    /// Says how a move would go. It runs as a sensor does, and agents keep its answers until
    /// [`map_changed`](wile::Runtime::map_changed).
    ///
    /// [`PathAnswer::NotYet`] leaves the question to a system that [takes it](crate::Wile::take_paths).
    fn set_paths(&mut self, answer: impl Fn(&World, &PathQuestion) -> PathAnswer + Send + Sync + 'static) -> &mut Self;

    /// In place of [`set_paths`](Self::set_paths), leaves every path to a system that [takes them](crate::Wile::take_paths).
    fn answer_paths_later(&mut self) -> &mut Self;

    /// Says that a path may be [shorter than the straight line](wile::Game::has_portals).
    fn allow_portals(&mut self) -> &mut Self;

    /// In place of [`set_paths`](Self::set_paths), gives the length of the whole way to a target, or `None` if there is none.
    ///
    /// The answer is not kept, so each rethink asks again.
    fn set_path_length(
        &mut self,
        length: impl Fn(&World, &PathQuestion) -> Option<f32> + Send + Sync + 'static,
    ) -> &mut Self;

    /// Adds the game's own words to why something was not chosen. It runs as a sensor does.
    fn set_why_not(
        &mut self,
        words: impl Fn(&World, &WhyNotQuestion) -> Option<String> + Send + Sync + 'static,
    ) -> &mut Self;
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for bevy_app::App {}
}

const TOO_EARLY: &str = "add `WilePlugin` first";

fn schedule(app: &App) -> InternedScheduleLabel {
    app.world().get_resource::<Frame>().expect(TOO_EARLY).0
}

fn change_answers(app: &mut App, change: impl FnOnce(&mut Answers)) -> &mut App {
    let answers = &mut *app.world_mut().get_resource_mut::<Answers>().expect(TOO_EARLY);
    change(answers);
    answers.version = 0;
    app
}

fn add_performer<'a, A: Send + Sync + 'static>(app: &'a mut App, action: Option<&str>) -> &'a mut App {
    let schedule = schedule(app);
    if app.world_mut().resource_mut::<Performers>().add(action, Performer::of::<A>()) {
        app.add_systems(schedule, step::pass_on::<A>.in_set(WileSystems::Write).in_set(Reports).run_if(Wile::running));
    }
    app
}

/// After the feeds, so that a change by a step is made to the value that was fed.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Reports;

impl WileAppExt for App {
    fn add_action<A: Send + Sync + 'static>(&mut self, action: &str) -> &mut Self {
        add_performer::<A>(self, Some(action))
    }

    fn add_other_actions<A: Send + Sync + 'static>(&mut self) -> &mut Self {
        add_performer::<A>(self, None)
    }

    fn feed_fact<C: Component, V: Into<FactValue>>(
        &mut self,
        fact: &str,
        read: impl Fn(&C) -> V + Send + Sync + 'static,
    ) -> &mut Self {
        let feed = facts::feed(fact.into(), move |component: &C| read(component).into());
        self.add_systems(schedule(self), feed.in_set(WileSystems::Write).before(Reports))
    }

    fn add_sensor<V: Into<FactValue>>(
        &mut self,
        sensor: &str,
        answer: impl Fn(&World, &SensorQuestion) -> V + Send + Sync + 'static,
    ) -> &mut Self {
        change_answers(self, |it| {
            it.sensors.push((sensor.into(), Some(Box::new(move |world, asked| answer(world, asked).into()))))
        })
    }

    fn add_late_sensor(&mut self, sensor: &str) -> &mut Self {
        change_answers(self, |answers| answers.sensors.push((sensor.into(), None)))
    }

    fn set_paths(&mut self, answer: impl Fn(&World, &PathQuestion) -> PathAnswer + Send + Sync + 'static) -> &mut Self {
        change_answers(self, |answers| answers.paths = Paths::Kept(Box::new(answer)))
    }

    fn answer_paths_later(&mut self) -> &mut Self {
        self.set_paths(|_, _| PathAnswer::NotYet)
    }

    fn allow_portals(&mut self) -> &mut Self {
        change_answers(self, |answers| answers.has_portals = true)
    }

    fn set_path_length(
        &mut self,
        length: impl Fn(&World, &PathQuestion) -> Option<f32> + Send + Sync + 'static,
    ) -> &mut Self {
        change_answers(self, |answers| answers.paths = Paths::Lengths(Box::new(length)))
    }

    fn set_why_not(
        &mut self,
        words: impl Fn(&World, &WhyNotQuestion) -> Option<String> + Send + Sync + 'static,
    ) -> &mut Self {
        change_answers(self, |answers| answers.why_not = Some(Box::new(words)))
    }
}
