//! A three-way merge of what TOML texts mean, whatever their layout.

use serde_json::{Map, Value};

use super::{Side, Sides, regions};
use crate::edit::path::{FieldPath, Step, joined, value_at, value_at_mut};
use crate::edit::text::is_same;

/// A value that both sides have changed, in different ways. `None` where it is left out.
pub struct Collision<'a> {
    pub path: FieldPath,
    pub sides: Sides<Option<&'a Value>>,
}

/// The merged tree, with the side that `pick` gives for the number of each collision.
pub fn merge(trees: Sides<&Value>, pick: impl Fn(usize) -> Side) -> (Value, Vec<Collision<'_>>) {
    let mut merger = Merger { pick: &pick, collisions: Vec::new() };
    (merger.merge(&[], trees.map(Some)).unwrap_or_default(), merger.collisions)
}

struct Merger<'a, 'p> {
    pick: &'p dyn Fn(usize) -> Side,
    collisions: Vec<Collision<'a>>,
}

fn are_same(a: Option<&Value>, b: Option<&Value>) -> bool {
    a.zip(b).map_or(a.is_none() && b.is_none(), |(a, b)| is_same(a, b))
}

impl<'a> Merger<'a, '_> {
    fn merge(&mut self, path: &[Step], sides: Sides<Option<&'a Value>>) -> Option<Value> {
        let Sides { base, mine, theirs } = sides;
        if are_same(mine, base) || are_same(mine, theirs) {
            return theirs.cloned();
        }
        if are_same(theirs, base) {
            return mine.cloned();
        }
        // A section goes with its last declaration, which is not to remove those that the other side adds.
        let is_table = |side: Option<&Value>| side.map_or(path.len() == 1, Value::is_object);
        if base.is_none_or(Value::is_object) && is_table(mine) && is_table(theirs) {
            return Some(self.merge_tables(path, sides));
        }
        let lists = sides.map(|side| Some(side?.as_array()?.as_slice())).all();
        lists.and_then(|lists| self.merge_lists(path, lists)).or_else(|| {
            self.collisions.push(Collision { path: path.into(), sides });
            sides.of((self.pick)(self.collisions.len() - 1)).cloned()
        })
    }

    fn merge_tables(&mut self, path: &[Step], sides: Sides<Option<&'a Value>>) -> Value {
        let keys_of = |side: Option<&'a Value>| side.and_then(Value::as_object).into_iter().flat_map(Map::keys);
        let only_mine = keys_of(sides.mine).filter(|key| sides.theirs.is_none_or(|theirs| theirs.get(key).is_none()));
        let merged = keys_of(sides.theirs).chain(only_mine).filter_map(|key| {
            Some((key.clone(), self.merge(&joined(path, key.as_str()), sides.map(|side| side?.get(key)))?))
        });
        merged.collect()
    }

    fn merge_lists(&mut self, path: &[Step], lists: Sides<&'a [Value]>) -> Option<Value> {
        // Item by item only if all stand where they did, or one item's change would land in another.
        let stays = |list: &[Value]| {
            let has_moved = |(item, old): (&Value, &Value)| {
                !is_same(item, old) && (lists.base.contains(item) || item.get("name") != old.get("name"))
            };
            list.len() == lists.base.len() && !list.iter().zip(lists.base).any(has_moved)
        };
        if stays(lists.mine) && stays(lists.theirs) {
            let item = |index| self.merge(&joined(path, Step::Index(index)), lists.map(|list| list.get(index)));
            return (0..lists.base.len()).map(item).collect();
        }
        let regions = regions::of_items(lists, Value::to_string).into_iter();
        regions.map(|region| region.merged).collect::<Option<Vec<_>>>().map(|parts| parts.concat().into())
    }
}

/// Whether `found`, which merging the texts gave, shows that each collision was of a renamed key with a change to its value.
pub fn are_renames(trees: Sides<&Value>, collisions: &[Collision<'_>], found: &Value) -> bool {
    let remover = |collision: &Collision<'_>| if collision.sides.mine.is_none() { Side::Mine } else { Side::Theirs };
    let (mut expected, _) = merge(trees, |index| remover(&collisions[index]));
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
