//! The village's places, who has claimed them, and the cheapest tour of them.

use crate::geometry::{Candidates, Grid, Outward, Point, distance, toward};

const NEAREST: usize = 3;
const SEARCH_RADIUS: f64 = 60.0;
const TOLERANCE: f64 = 0.001;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Field,
    Stall,
    Table,
    Bed,
    Shelter,
}

impl Kind {
    fn capacity(self) -> Option<u8> {
        match self {
            Kind::Table => Some(4),
            Kind::Bed => Some(1),
            _ => None,
        }
    }

    fn cost_of_use(self) -> f64 {
        match self {
            Kind::Field => 3.0,
            Kind::Bed => 5.0,
            _ => 1.0,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Place {
    pub kind: Kind,
    index: u32,
}

/// The places to use, in order. Only the last can have a capacity.
#[derive(Clone, Copy, Default)]
pub struct Tour {
    stops: [Place; 4],
    len: u8,
}

impl Tour {
    pub fn stops(&self) -> &[Place] {
        &self.stops[..self.len.into()]
    }

    pub fn drop_first(&mut self) {
        self.stops.copy_within(1.., 0);
        self.len -= 1;
    }

    fn then(mut self, place: Place) -> Tour {
        self.stops[usize::from(self.len)] = place;
        self.len += 1;
        self
    }
}

/// A kind of place to go to, and how many times to use it there.
pub type Errand = (Kind, u8);

#[derive(Default)]
pub struct Places {
    /// By kind.
    grids: [Grid<()>; 5],
    claims: [Vec<u8>; 5],
    buffer: Candidates,
}

impl Places {
    pub fn add(&mut self, kind: Kind, at: Point) {
        self.grids[kind as usize].push((), at);
        self.claims[kind as usize].push(0);
    }

    /// Takes the claim of one tour and gives it to another.
    pub fn move_claim(&mut self, from: &Tour, to: &Tour) {
        for (tour, change) in [(from, -1), (to, 1)] {
            if let Some(place) = tour.stops().last().filter(|place| place.kind.capacity().is_some()) {
                let claims = &mut self.claims[place.kind as usize][place.index as usize];
                *claims = claims.wrapping_add_signed(change);
            }
        }
    }

    /// How far it is until the place is in range, and where that is. `None` if it is in range already.
    pub fn approach(&self, from: Point, place: Place) -> Option<(f64, Point)> {
        let at = self.grids[place.kind as usize].points()[place.index as usize].1;
        let length = distance(from, at);
        let walk = length - if place.kind == Kind::Shelter { 2.0 } else { 1.0 };
        (walk > TOLERANCE).then(|| (walk, toward(from, at, length, walk)))
    }

    pub fn cost(&self, mut from: Point, tour: &Tour) -> f64 {
        let mut cost = 0.0;
        for place in tour.stops() {
            let (walk, end) = self.approach(from, *place).unwrap_or((0.0, from));
            (cost, from) = (cost + walk + place.kind.cost_of_use(), end);
        }
        cost
    }

    /// The cheapest tour that costs less than `limit`, among the nearest free places. `held` is free to its holder.
    pub fn cheapest(&mut self, from: Point, errands: &[Errand], held: &Tour, limit: f64) -> Option<Tour> {
        // With one stop, the nearest is the cheapest.
        let wanted = if errands.len() == 1 { 1 } else { NEAREST };
        let mut choices = [Tour::default(); 3];
        for ((kind, _), found) in errands.iter().zip(&mut choices) {
            *found = self.nearest_free(from, *kind, wanted, held.stops().last());
            found.stops().first()?;
        }
        let uses: f64 = errands.iter().map(|(kind, uses)| kind.cost_of_use() * f64::from(*uses)).sum();
        let mut best = (limit, None);
        self.extend(from, uses, Tour::default(), errands, &choices, &mut best);
        best.1
    }

    fn nearest_free(&mut self, from: Point, kind: Kind, wanted: usize, held: Option<&Place>) -> Tour {
        let radius = if kind == Kind::Shelter { f64::INFINITY } else { SEARCH_RADIUS };
        let (claims, mut found) = (&self.claims[kind as usize], Tour::default());
        let outward = Outward { from, radius, first: (0, 0) };
        self.buffer.clear();
        self.grids[kind as usize].nearest(
            outward,
            &mut self.buffer,
            |index, ()| index as u32,
            |(_, index)| {
                let place = Place { kind, index };
                if kind.capacity().is_none_or(|capacity| claims[index as usize] < capacity) || held == Some(&place) {
                    found = found.then(place);
                }
                found.stops().len() < wanted
            },
        );
        found
    }

    fn extend(
        &self,
        from: Point,
        cost: f64,
        tour: Tour,
        errands: &[Errand],
        choices: &[Tour],
        best: &mut (f64, Option<Tour>),
    ) {
        let Some(((_, uses), later)) = errands.split_first() else { return *best = (cost, Some(tour)) };
        for place in choices[0].stops() {
            let (walk, end) = self.approach(from, *place).unwrap_or((0.0, from));
            if cost + walk < best.0 {
                let tour = (0..*uses).fold(tour, |tour, _| tour.then(*place));
                self.extend(end, cost + walk, tour, later, &choices[1..], best);
            }
        }
    }
}
