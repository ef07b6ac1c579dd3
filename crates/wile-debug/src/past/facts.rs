//! The facts of one agent or object, or the shared ones, over time.

use wile::inspect::Datum;

use super::Series;
use super::shelf::Shelf;
use crate::format::extrapolate;

/// A fact's values with their rates.
type Course = Series<(Datum, f64)>;

#[derive(Default)]
pub struct Facts {
    /// In the order declared.
    courses: Vec<(String, Course)>,
    /// Indices of `courses`, in the order of their names.
    by_name: Vec<u32>,
}

impl Facts {
    pub(super) fn push(&mut self, shelf: &mut Shelf, time: f64, name: String, value: (Datum, f64)) {
        let rank = self.rank(&name).unwrap_or_else(|rank| {
            self.by_name.insert(rank, self.courses.len() as u32);
            self.courses.push((name, Series::default()));
            rank
        });
        self.courses[self.by_name[rank] as usize].1.push(shelf, time, &value);
    }

    fn rank(&self, name: &str) -> Result<usize, usize> {
        self.by_name.binary_search_by_key(&name, |index| &self.courses[*index as usize].0)
    }

    pub fn named(&self, name: &str) -> Option<&Course> {
        Some(&self.courses[self.by_name[self.rank(name).ok()?] as usize].1)
    }

    pub fn at(&self, time: f64) -> impl Iterator<Item = (&str, Datum)> {
        self.courses.iter().filter_map(move |(name, course)| Some((name.as_str(), Facts::value(course, time)?)))
    }

    pub(super) fn value(course: &Course, time: f64) -> Option<Datum> {
        Some(match course.sample_at(time)? {
            (start, (Datum::Number(value), rate)) => Datum::Number(extrapolate(value, rate, time - start)),
            (_, (value, _)) => value,
        })
    }

    pub(super) fn seal(&mut self, shelf: &mut Shelf) {
        self.courses.iter_mut().for_each(|(_, course)| course.seal(shelf));
    }

    pub(super) fn forget_before(&mut self, time: f64) {
        self.courses.iter_mut().for_each(|(_, course)| course.forget_before(time));
    }
}
