//! Ticks on Bevy's threads.

use bevy_ecs::prelude::*;
use bevy_tasks::{ComputeTaskPool, TaskPool};
use bevy_time::Time;
use wile::{Error, Game, Jobs, Runtime, Value};

use crate::Wile;
use crate::answers::{Answers, Asked};

struct Pool(&'static TaskPool);

impl Jobs for Pool {
    fn threads(&self) -> usize {
        self.0.thread_num()
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        self.0.scope(|scope| (0..count).for_each(|index| scope.spawn(async move { job(index) })));
    }
}

impl Wile {
    /// Lends the runtime with the game's sensors and paths, for calls that need them, such as [`Runtime::plan`].
    pub fn with_game<T>(world: &mut World, call: impl FnOnce(&mut Runtime, &(dyn Game + Sync)) -> T) -> T {
        world.resource_scope(|world, mut wile: Mut<Wile>| {
            world.resource_mut::<Answers>().look_up(wile.domain(), wile.version);
            let (runtime, ids) = wile.parts();
            let game = Asked { world, domain: runtime.domain().clone(), ids };
            call(runtime, &game)
        })
    }

    /// What a derived fact is now, with the game's sensors. One that reads an agent's facts needs the `agent`.
    pub fn derived_fact(world: &mut World, agent: impl Into<Option<Entity>>, name: &str) -> Result<Value, Error> {
        let agent = agent.into().map(|agent| world.resource::<Wile>().agent(agent)).transpose()?;
        Wile::with_game(world, |runtime, game| runtime.derived(agent, name, game))
    }
}

pub(crate) fn tick(world: &mut World) {
    let dt = world.resource::<Time>().delta_secs_f64();
    let wile = &mut *world.resource_mut::<Wile>();
    let result = if std::mem::take(&mut wile.has_turn) {
        Wile::with_game(world, |runtime, game| runtime.turn(game))
    } else if wile.is_ticking {
        let pool = Pool(ComputeTaskPool::get_or_init(TaskPool::default));
        Wile::with_game(world, |runtime, game| runtime.tick_on(&pool, dt, game))
    } else {
        Ok(())
    };
    result.unwrap_or_else(|error| log::error!("cannot tick: {error}"));
}
