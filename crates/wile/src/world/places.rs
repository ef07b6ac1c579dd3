//! The points that facts, answers and plans hold. As a value, a place is a negative hash of its point.
//!
//! So equal places are equal values, whichever thread met them first. Several further targets are held in the same way.

use std::hash::Hasher;
use std::sync::{PoisonError, RwLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{FurtherObjects, Present, World};
use crate::geometry::{Point, is_in_bounds};
use crate::ids::{NONE, is_place};
use crate::save::{self, Checked, ensure, format};
use crate::value::Value;
use crate::vocabulary::Type;

/// Planning threads add to it through a shared reference.
#[derive(Debug, Default)]
pub(crate) struct PlaceTable {
    points: RwLock<FxHashMap<i64, StoredPoint>>,
    /// How many there may be before the next sweep.
    limit: usize,
}

#[derive(Clone, Copy, Debug)]
struct StoredPoint {
    content: Content,
    /// Nothing held it at the latest sweep, nor has asked for it since.
    is_unused: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Content {
    Point(Point),
    Objects(FurtherObjects),
}

impl Clone for PlaceTable {
    fn clone(&self) -> Self {
        PlaceTable {
            points: self.points.read().unwrap_or_else(PoisonError::into_inner).clone().into(),
            limit: self.limit,
        }
    }
}

/// It stays within the range of numbers, and has the bit that every id has, so that it can pass for one.
fn value_for(hash: u64) -> i64 {
    !(((hash ^ hash >> 29) & ((1 << 59) - 1)) as i64 | 2) | 1 << 32
}

impl PlaceTable {
    /// The value for a point that is in bounds.
    pub fn intern(&self, at: Point) -> i64 {
        // Adding zero turns -0 into 0.
        let at = at.map(|axis| axis + 0.0);
        self.value_of(Content::Point(at), at.map(f64::to_le_bytes))
    }

    pub(super) fn intern_objects(&self, objects: FurtherObjects) -> i64 {
        self.value_of(Content::Objects(objects), objects.map(i64::to_le_bytes))
    }

    /// A value that it does not have reads as objects that are gone.
    #[inline(never)]
    pub(super) fn objects(&self, value: i64) -> FurtherObjects {
        if let Some(Content::Objects(objects)) = self.look_up(value) { objects } else { [i64::MAX; 3] }
    }

    fn value_of(&self, content: Content, bytes: [[u8; 8]; 3]) -> i64 {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(bytes.as_flattened());
        let mut points = self.points.write().unwrap_or_else(PoisonError::into_inner);
        loop {
            let value = value_for(hasher.finish());
            let stored = points.entry(value).or_insert(StoredPoint { content, is_unused: false });
            if stored.content == content {
                stored.is_unused = false;
                return value;
            }
            hasher.write_u8(0xff);
        }
    }

    #[inline]
    pub fn get(&self, value: i64) -> Option<Point> {
        if is_place(value)
            && let Some(Content::Point(at)) = self.look_up(value)
        {
            Some(at)
        } else {
            None
        }
    }

    #[inline(never)]
    fn look_up(&self, value: i64) -> Option<Content> {
        self.points.read().unwrap_or_else(PoisonError::into_inner).get(&value).map(|stored| stored.content)
    }

    pub fn all(&self) -> Vec<i64> {
        self.points.read().unwrap_or_else(PoisonError::into_inner).keys().copied().collect()
    }

    pub fn is_empty(&self) -> bool {
        self.points.read().unwrap_or_else(PoisonError::into_inner).is_empty()
    }

    #[inline]
    pub fn is_due_for_sweep(&mut self) -> bool {
        self.points.get_mut().unwrap_or_else(PoisonError::into_inner).len() > self.limit
    }

    /// Marks what is not `in_use`. With `may_free`, it drops what was marked before and still is.
    ///
    /// The next sweep is due once there are `spacing` more, and as many again as are in use.
    pub fn sweep(&mut self, in_use: &FxHashSet<i64>, may_free: bool, spacing: usize) {
        let points = self.points.get_mut().unwrap_or_else(PoisonError::into_inner);
        points.retain(|value, stored| {
            let was_unused = std::mem::replace(&mut stored.is_unused, !in_use.contains(value));
            !(may_free && was_unused && stored.is_unused)
        });
        self.limit = points.len() + in_use.len() + spacing;
    }

    /// Those of these values that are places, in order.
    pub fn save(&self, values: impl IntoIterator<Item = i64>) -> Vec<(format::SavedId, format::SavedPoint)> {
        let mut saved: Vec<_> = values.into_iter().filter_map(|value| Some((value, self.get(value)?))).collect();
        saved.sort_unstable_by_key(|(value, _)| *value);
        saved
    }

    /// Those of these values that are further targets, in order.
    pub fn save_objects(&self, values: impl IntoIterator<Item = i64>) -> Vec<format::SavedFurther> {
        let objects = |value| if let Content::Objects(all) = self.look_up(value)? { Some((value, all)) } else { None };
        let mut saved: Vec<_> = values.into_iter().filter_map(objects).collect();
        saved.sort_unstable();
        saved
    }

    pub fn restore_objects(&mut self, saved: &[format::SavedFurther]) -> Checked<()> {
        let points = self.points.get_mut().unwrap_or_else(PoisonError::into_inner);
        saved.iter().try_for_each(|&(value, objects)| {
            ensure(save::is_place_id(value) && objects.iter().all(|it| save::optional_id(*it).is_ok()), "a target")?;
            points.insert(value, StoredPoint { content: Content::Objects(objects), is_unused: false });
            Ok(())
        })
    }

    pub fn restore(&mut self, saved: &[(format::SavedId, format::SavedPoint)]) -> Checked<()> {
        let points = self.points.get_mut().unwrap_or_else(PoisonError::into_inner);
        saved.iter().try_for_each(|&(value, at)| {
            ensure(save::is_place_id(value), "a place")?;
            points.insert(value, StoredPoint { content: Content::Point(save::point(at)?), is_unused: false });
            Ok(())
        })
    }
}

/// `[x, y]`, or `[x, y, z]` if it has a height, to two decimals.
pub fn place_label(at: Point) -> String {
    match at.map(|axis| (axis * 100.0).round() / 100.0 + 0.0) {
        [x, y, 0.0] => format!("[{x}, {y}]"),
        [x, y, z] => format!("[{x}, {y}, {z}]"),
    }
}

/// Reads `[x, y]` or `[x, y, z]`.
pub fn parse_place(text: &str) -> Option<Point> {
    let axes = text.trim().strip_prefix('[')?.strip_suffix(']')?.split(',');
    let at = match axes.map(|axis| axis.trim().parse().ok()).collect::<Option<Vec<f64>>>()?[..] {
        [x, y] => [x, y, 0.0],
        [x, y, z] => [x, y, z],
        _ => return None,
    };
    is_in_bounds(at).then_some(at)
}

impl Present<'_> {
    /// The place with this label. Labels are rounded, so one that some `target` now gives goes first.
    pub fn labelled_place(&self, label: &str) -> Option<i64> {
        let at = parse_place(label)?;
        let mut given = (0..self.model.target_exprs.len() as u32).map(|index| self.given(index));
        let is_it = |place: &i64| self.world.places.get(*place).is_some_and(|at| place_label(at) == label);
        Some(given.find(is_it).unwrap_or_else(|| self.world.places.intern(at)))
    }
}

impl World {
    /// Where an object or a place is.
    #[inline]
    pub fn locate(&self, raw: i64) -> Option<Point> {
        self.object(raw).map(|object| object.at).or_else(|| self.places.get(raw))
    }

    /// A value as the game sees it.
    #[inline]
    pub fn public_value(&self, raw: i64, ty: &Type) -> Value {
        match ty {
            Type::Place => Value::Place(self.places.get(raw)),
            _ => Value::from_raw(raw, ty),
        }
    }

    /// `None` if this is not a value of the type. An object's kind is not checked here.
    #[inline]
    pub fn raw_value(&self, value: Value, ty: &Type) -> Option<i64> {
        match (value, ty) {
            (Value::Place(Some(at)), Type::Place) => is_in_bounds(at).then(|| self.places.intern(at)),
            (Value::Place(None), Type::Place) => Some(NONE),
            _ => value.to_raw(ty),
        }
    }

    /// Calls `visit` with every value of a fact or a wait that may be a place.
    pub fn for_each_place(&self, mut visit: impl FnMut(i64)) {
        let of_objects = self.objects.values().flat_map(|object| &object.facts);
        self.shared.iter().chain(of_objects).copied().for_each(&mut visit);
        for blackboard in self.blackboards.values() {
            let beliefs = blackboard.personal.iter().filter(|((object, _), _)| self.objects.contains_key(object.0));
            blackboard.facts.iter().chain(beliefs.map(|(_, value)| value)).copied().for_each(&mut visit);
            blackboard.back_offs.keys().for_each(|(_, target)| visit(target));
        }
    }
}
