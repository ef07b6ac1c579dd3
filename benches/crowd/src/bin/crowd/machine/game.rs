//! Plays the state machine as the sandbox plays Wile, with the village's stand-ins and script.

use std::time::Instant;

use wile_crowd::Result;
use wile_sandbox::{Scene, TICKS_PER_SECOND};

use super::{Deeds, Kind, Machine, Order, Villager};
use crate::geometry::{Point, distance, toward};
use crate::timing::tick_numbers;
use crate::{ALARM_TIME, SECONDS};

const TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;
const STRIDE: f64 = 3.0 * TICK;
const ALL_CLEAR_TIME: f64 = 42.0;

#[derive(Clone, Copy)]
enum Performance {
    Nothing,
    Walking(Point),
    Until(u32),
}

/// The seconds that all the machine's ticks took, and what came of them.
pub fn play(scene: &Scene, reconsiders: bool) -> Result<(f64, Deeds)> {
    let mut machine = populate(scene)?;
    machine.village.reconsiders = reconsiders;
    let (mut performances, mut seconds) = (vec![Performance::Nothing; machine.villagers.len()], 0.0);
    for tick in tick_numbers(SECONDS) {
        for (villager, performance) in machine.villagers.iter_mut().zip(&mut performances) {
            perform(villager, performance, tick);
        }
        machine.village.alarm = (ALARM_TIME..ALL_CLEAR_TIME).contains(&(f64::from(tick) / f64::from(TICKS_PER_SECOND)));

        let start = Instant::now();
        machine.tick(if tick == 0 { 0.0 } else { TICK });
        seconds += start.elapsed().as_secs_f64();

        for (villager, order) in machine.village.orders.drain(..) {
            let lasting = |seconds: u32| Performance::Until(tick + seconds * TICKS_PER_SECOND);
            performances[villager] = match order {
                Order::Walk(to) => Performance::Walking(to),
                Order::Use => lasting(3),
                Order::Hide => lasting(1),
                Order::Stroll => lasting(8),
            };
        }
    }
    Ok((seconds, machine.village.deeds))
}

fn perform(villager: &mut Villager, performance: &mut Performance, tick: u32) {
    villager.is_done = match *performance {
        Performance::Nothing => false,
        Performance::Until(last) => last <= tick,
        Performance::Walking(to) => {
            let length = distance(villager.at, to);
            villager.at = if length <= STRIDE { to } else { toward(villager.at, to, length, STRIDE) };
            length <= STRIDE
        }
    };
    if villager.is_done {
        *performance = Performance::Nothing;
    }
}

/// The same places and villagers as Wile starts with.
fn populate(scene: &Scene) -> Result<Machine> {
    let (runtime, domain, mut machine) = (scene.runtime(), scene.domain(), Machine::default());
    for object in runtime.objects() {
        let kind = match runtime.kind_of(object)?.map(|kind| domain.kind_name(kind)) {
            Some("field") => Kind::Field,
            Some("stall") => Kind::Stall,
            Some("table") => Kind::Table,
            Some("bed") => Kind::Bed,
            Some("shelter") => Kind::Shelter,
            Some(other) => return Err(format!("the state machine has no use for a `{other}`").into()),
            None => continue,
        };
        machine.village.places.add(kind, runtime.position(object)?);
    }
    for agent in runtime.agents() {
        machine.villagers.push(Villager {
            at: runtime.position(agent)?,
            hunger: runtime.get(agent, domain.fact("hunger")?)?,
            fatigue: runtime.get(agent, domain.fact("fatigue")?)?,
            coins: runtime.get::<f64>(agent, domain.fact("coins")?)? as u8,
            has_food: runtime.get(agent, domain.fact("has_food")?)?,
            ..Villager::default()
        });
    }
    Ok(machine)
}
