//! The village as a game would write it with no planner: one state machine for each villager.
//!
//! One thing differs from Wile: a villager who found no free place looks again on its next beat,
//! and is not woken when one is freed.

pub mod game;
mod places;

use places::{Errand, Kind, Places, Tour};

use crate::geometry::Point;

/// Half a second.
const TICKS_A_RETHINK: usize = 10;
/// A tour takes over if it costs less than this share of what is left of the running one.
const SWITCH_SHARE: f64 = 0.95;
const PRICE: u8 = 2;

#[derive(Clone, Copy, Default, PartialEq)]
enum Goal {
    #[default]
    None,
    Stroll,
    Sleep,
    Eat,
    Shelter,
}

/// What the game is to perform, in place of whatever it was.
#[derive(Clone, Copy)]
enum Order {
    Walk(Point),
    Use,
    Hide,
    Stroll,
}

/// What the villagers have got done.
#[derive(Clone, Copy, Default)]
pub struct Deeds {
    pub meals: u32,
    pub sleeps: u32,
    pub shelterings: u32,
    /// Changes to a cheaper tour for the same goal.
    pub switches: u32,
}

#[derive(Default)]
struct Villager {
    at: Point,
    hunger: f64,
    fatigue: f64,
    coins: u8,
    has_food: bool,
    goal: Goal,
    tour: Tour,
    is_using: bool,
    /// The game has performed its order.
    is_done: bool,
}

#[derive(Default)]
struct Village {
    places: Places,
    alarm: bool,
    /// Whether a villager on a tour goes on looking for a cheaper one.
    reconsiders: bool,
    /// With the villager's index.
    orders: Vec<(usize, Order)>,
    deeds: Deeds,
}

#[derive(Default)]
struct Machine {
    villagers: Vec<Villager>,
    village: Village,
    ticks: usize,
}

impl Machine {
    fn tick(&mut self, dt: f64) {
        let beat = self.ticks % TICKS_A_RETHINK;
        for (index, villager) in self.villagers.iter_mut().enumerate() {
            villager.hunger = (villager.hunger + dt).min(100.0);
            villager.fatigue = (villager.fatigue + 0.5 * dt).min(100.0);
            let mut needs_order = std::mem::take(&mut villager.is_done);
            if needs_order {
                villager.finish_step(&mut self.village);
            }
            if villager.goal == Goal::None || index % TICKS_A_RETHINK == beat {
                needs_order |= villager.rethink(&mut self.village);
            }
            if needs_order {
                let order = villager.next_order(&self.village.places);
                self.village.orders.push((index, order));
            }
        }
        self.ticks += 1;
    }
}

impl Villager {
    fn finish_step(&mut self, village: &mut Village) {
        if !std::mem::take(&mut self.is_using) {
            return;
        }
        match self.tour.stops().first().map(|place| place.kind) {
            Some(Kind::Field) => (self.coins, self.fatigue) = (self.coins + 1, (self.fatigue + 2.0).min(100.0)),
            Some(Kind::Stall) => (self.coins, self.has_food) = (self.coins - PRICE, true),
            Some(Kind::Table) => {
                (self.has_food, self.hunger) = (false, 0.0);
                village.deeds.meals += 1;
            }
            Some(Kind::Bed) => {
                self.fatigue = 0.0;
                village.deeds.sleeps += 1;
            }
            Some(Kind::Shelter) if village.alarm => return,
            Some(Kind::Shelter) => village.deeds.shelterings += 1,
            None => {}
        }
        if self.tour.stops().len() > 1 {
            self.tour.drop_first();
        } else {
            self.begin(Goal::None, Tour::default(), &mut village.places);
        }
    }

    /// Whether it needs a new order.
    fn rethink(&mut self, village: &mut Village) -> bool {
        let wishes =
            [(Goal::Shelter, village.alarm), (Goal::Eat, self.hunger > 60.0), (Goal::Sleep, self.fatigue > 70.0)];
        for (goal, is_wanted) in wishes {
            if goal == self.goal {
                return village.reconsiders && self.reconsider(village);
            }
            if is_wanted && let Some(tour) = self.find_tour(goal, f64::INFINITY, &mut village.places) {
                self.begin(goal, tour, &mut village.places);
                return true;
            }
        }
        std::mem::replace(&mut self.goal, Goal::Stroll) == Goal::None
    }

    fn reconsider(&mut self, village: &mut Village) -> bool {
        // Nothing beats being at the last stop, or the nearest shelter, which is never full.
        if self.goal == Goal::Shelter || self.is_using && self.tour.stops().len() == 1 {
            return false;
        }
        let limit = village.places.cost(self.at, &self.tour) * SWITCH_SHARE;
        let Some(tour) = self.find_tour(self.goal, limit, &mut village.places) else { return false };
        let goes_on = self.is_using && tour.stops()[0] == self.tour.stops()[0];
        self.begin(self.goal, tour, &mut village.places);
        village.deeds.switches += 1;
        !goes_on
    }

    fn find_tour(&self, goal: Goal, limit: f64, places: &mut Places) -> Option<Tour> {
        let errands: &[Errand] = match goal {
            Goal::Shelter => &[(Kind::Shelter, 1)],
            Goal::Sleep => &[(Kind::Bed, 1)],
            _ if self.has_food => &[(Kind::Table, 1)],
            _ if self.coins >= PRICE => &[(Kind::Stall, 1), (Kind::Table, 1)],
            _ => &[(Kind::Field, PRICE - self.coins), (Kind::Stall, 1), (Kind::Table, 1)],
        };
        places.cheapest(self.at, errands, &self.tour, limit)
    }

    fn begin(&mut self, goal: Goal, tour: Tour, places: &mut Places) {
        places.move_claim(&self.tour, &tour);
        (self.goal, self.tour) = (goal, tour);
    }

    fn next_order(&mut self, places: &Places) -> Order {
        let place = self.tour.stops().first();
        let approach = place.and_then(|place| places.approach(self.at, *place));
        self.is_using = approach.is_none();
        match (approach, place) {
            (Some((_, destination)), _) => Order::Walk(destination),
            (None, Some(place)) if place.kind == Kind::Shelter => Order::Hide,
            (None, Some(_)) => Order::Use,
            (None, None) => Order::Stroll,
        }
    }
}
