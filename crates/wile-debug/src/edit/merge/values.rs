//! A three-way merge of what TOML texts mean, whatever their layout.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::{Side, Sides, rows};
use crate::edit::path::{FieldPath, Step, joined, value_at, value_at_mut};
use crate::edit::text::is_same;

/// A value that both sides have changed, in different ways. `None` where it is left out.
pub struct Collision<'a> {
    pub path: FieldPath,
    pub sides: Sides<Option<&'a Value>>,
}

/// The merged tree, with the side that `pick` gives for the number of each collision, or else mine.
pub fn merge(trees: Sides<&Value>, pick: impl Fn(usize) -> Option<Side>) -> Trees<'_> {
    let mut merger = Merger { trees, pick: &pick, collisions: Vec::new() };
    let Pair { merged, base } = merger.merge(&[], trees.map(Some));
    Trees { merged: merged.unwrap_or_default(), base: base.unwrap_or_default(), collisions: merger.collisions }
}

pub struct Trees<'a> {
    pub merged: Value,
    /// Theirs, but with the old base at each collision for which no side was picked.
    pub base: Value,
    pub collisions: Vec<Collision<'a>>,
}

/// What each of the two [`Trees`] has at one place.
struct Pair {
    merged: Option<Value>,
    base: Option<Value>,
}

struct Merger<'a, 'p> {
    trees: Sides<&'a Value>,
    pick: &'p dyn Fn(usize) -> Option<Side>,
    collisions: Vec<Collision<'a>>,
}

fn are_same(a: Option<&Value>, b: Option<&Value>) -> bool {
    a.zip(b).map_or(a.is_none() && b.is_none(), |(a, b)| is_same(a, b))
}

/// One value may stand for a list of one.
fn rows_of(value: Option<&Value>) -> &[Value] {
    value.map_or(&[], |value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice))
}

impl<'a> Merger<'a, '_> {
    fn merge(&mut self, path: &[Step], sides: Sides<Option<&'a Value>>) -> Pair {
        let Sides { base, mine, theirs } = sides;
        if are_same(mine, base) || are_same(mine, theirs) {
            return Pair { merged: theirs.cloned(), base: theirs.cloned() };
        }
        if are_same(theirs, base) {
            return Pair { merged: mine.cloned(), base: theirs.cloned() };
        }
        // A section goes with its last declaration, which is not to remove those that the other side adds.
        let is_table = |side: Option<&Value>| side.map_or(path.len() == 1, Value::is_object);
        if base.is_none_or(Value::is_object) && is_table(mine) && is_table(theirs) {
            return self.merge_tables(path, sides);
        }
        let lists = sides.map(rows_of);
        let is_list = [base, mine, theirs].into_iter().flatten().any(Value::is_array);
        // The numbers of a position are told apart by their places alone.
        let is_position = lists.mine.iter().chain(lists.theirs).any(Value::is_number);
        if is_list && is_position && lists.mine.len() == lists.base.len() && lists.theirs.len() == lists.base.len() {
            return self.merge_rows(path, sides, lists.map(|list| (0..list.len()).collect()));
        }
        if is_list && !is_position && !self.is_gone_as_a_whole(path, sides) {
            return self.merge_rows(path, sides, rows::numbered(lists));
        }
        let picked = self.collide(path, sides);
        let base = if picked.is_some() { theirs } else { base };
        Pair { merged: sides.of(picked.unwrap_or(Side::Mine)).cloned(), base: base.cloned() }
    }

    fn collide(&mut self, path: &[Step], sides: Sides<Option<&'a Value>>) -> Option<Side> {
        self.collisions.push(Collision { path: path.into(), sides });
        (self.pick)(self.collisions.len() - 1)
    }

    /// A list also goes with its only row, which is not to remove those that the other side adds.
    fn is_gone_as_a_whole(&self, path: &[Step], sides: Sides<Option<&Value>>) -> bool {
        let has_other_key = |side| {
            let table = value_at(self.trees.of(side), &path[..path.len() - 1]).and_then(Value::as_object);
            table.is_some_and(|table| table.values().any(|value| are_same(Some(value), sides.base)))
        };
        let mut removers = [Side::Mine, Side::Theirs].into_iter().filter(|side| sides.of(*side).is_none());
        removers.any(|side| rows_of(sides.base).len() != 1 || has_other_key(side))
    }

    fn merge_tables(&mut self, path: &[Step], sides: Sides<Option<&'a Value>>) -> Pair {
        let keys_of = |side: Option<&'a Value>| side.and_then(Value::as_object).into_iter().flat_map(Map::keys);
        let only_mine = keys_of(sides.mine).filter(|key| sides.theirs.is_none_or(|theirs| theirs.get(key).is_none()));
        let (mut merged, mut base) = (Map::new(), Map::new());
        for key in keys_of(sides.theirs).chain(only_mine) {
            let pair = self.merge(&joined(path, key.as_str()), sides.map(|side| side?.get(key)));
            merged.extend(pair.merged.map(|value| (key.clone(), value)));
            base.extend(pair.base.map(|value| (key.clone(), value)));
        }
        Pair { merged: Some(merged.into()), base: (sides.theirs.is_some() || !base.is_empty()).then(|| base.into()) }
    }

    fn merge_rows(&mut self, path: &[Step], sides: Sides<Option<&'a Value>>, numbers: Sides<Vec<usize>>) -> Pair {
        let numbers = numbers.as_ref().map(Vec::as_slice);
        let (order, base_order) = match rows::common_order(numbers) {
            Some(order) => (order, numbers.theirs),
            None => match self.collide(path, sides) {
                Some(side) => (numbers.of(side).into(), numbers.theirs),
                None => (numbers.mine.into(), numbers.base),
            },
        };
        let complete = |order| [numbers.theirs, numbers.mine].into_iter().fold(order, rows::with_rest_of);
        // In an order that no pick changes, as the collisions are known by their numbers.
        let mut pairs = BTreeMap::new();
        for (index, row) in rows::with_rest_of(numbers.mine.into(), numbers.theirs).into_iter().enumerate() {
            let places = numbers.map(|side| side.iter().position(|other| *other == row));
            let item = |list, place: Option<usize>| rows_of(list).get(place?);
            let items = Sides {
                base: item(sides.base, places.base),
                mine: item(sides.mine, places.mine),
                theirs: item(sides.theirs, places.theirs),
            };
            pairs.insert(row, self.merge(&joined(path, Step::Index(places.mine.unwrap_or(index))), items));
        }
        let list = |order, part: fn(&Pair) -> Option<Value>, may_be_empty: bool| {
            let items: Vec<_> = complete(order).iter().filter_map(|row| part(pairs.get(row)?)).collect();
            (may_be_empty || !items.is_empty()).then(|| items.into())
        };
        Pair {
            merged: list(order, |pair| pair.merged.clone(), sides.mine.and(sides.theirs).is_some()),
            base: list(base_order.into(), |pair| pair.base.clone(), sides.theirs.is_some()),
        }
    }
}

/// Whether `found`, which merging the texts gave, shows that each collision was of a renamed key with a change to its value.
pub fn are_renames(trees: Sides<&Value>, collisions: &[Collision<'_>], found: &Value) -> bool {
    let remover = |collision: &Collision<'_>| if collision.sides.mine.is_none() { Side::Mine } else { Side::Theirs };
    let mut expected = merge(trees, |index| Some(remover(&collisions[index]))).merged;
    let mut follow = |collision: &Collision<'_>| {
        let parent = &collision.path[..collision.path.len() - 1];
        let (old, found) = (value_at(trees.base, parent)?, value_at(found, parent)?);
        let table = value_at_mut(&mut expected, parent)?.as_object_mut()?;
        let was_changed = |key: &str, value: &Value| old.get(key).is_none() && !are_same(found.get(key), Some(value));
        let (key, value) = table.iter_mut().find(|(key, value)| was_changed(key, value))?;
        *value = found.get(key)?.clone();
        Some(())
    };
    let is_removal = |collision: &Collision<'_>| collision.sides.of(remover(collision)).is_none();
    collisions.iter().all(|collision| is_removal(collision) && follow(collision).is_some()) && is_same(&expected, found)
}
