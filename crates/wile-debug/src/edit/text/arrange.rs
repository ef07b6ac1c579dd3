//! Changes a list by whole rows, so that each keeps its comments.

use serde_json::Value;

use super::likeness::origins;
use super::{Outcome, Text};
use crate::edit::path::{Step, joined};

impl Text {
    pub(super) fn set_items(&mut self, list: &[Step], old: &[Value], new: &[Value]) -> Outcome {
        let (mut rows, mut count) = (Vec::new(), old.len());
        for (origin, item) in origins(old, new).into_iter().zip(new) {
            let row = origin.unwrap_or(count);
            count += usize::from(origin.is_none());
            self.set(&joined(list, Step::Index(row)), item)?;
            rows.push(row);
        }
        self.arrange(list, count, &rows)?;
        self.keep(list, new.into())
    }

    /// Gives each list within `path` the order that it has in `model`, less the rows that it lacks there.
    pub fn arrange_like(&mut self, path: &[Step], model: &Value) -> Outcome {
        match (self.get(path).filter(|old| *old != model).cloned(), model) {
            (Some(Value::Object(_)), Value::Object(fields)) => {
                fields.iter().try_for_each(|(key, model)| self.arrange_like(&joined(path, key.as_str()), model))
            }
            (Some(Value::Array(old)), Value::Array(new)) => {
                let mut rows = Vec::new();
                for (row, model) in origins(&old, new).into_iter().zip(new).filter_map(|(row, it)| Some((row?, it))) {
                    self.arrange_like(&joined(path, Step::Index(row)), model)?;
                    rows.push(row);
                }
                self.arrange(path, old.len(), &rows)
            }
            _ => Ok(()),
        }
    }

    /// Of a list of `count`, leaves just `rows`, in that order.
    fn arrange(&mut self, list: &[Step], count: usize, rows: &[usize]) -> Outcome {
        let (mut standing, gone): (Vec<_>, Vec<_>) = (0..count).partition(|row| rows.contains(row));
        gone.into_iter().rev().try_for_each(|row| self.remove(&joined(list, Step::Index(row))))?;
        for (place, row) in rows.iter().enumerate() {
            if let Some(found) = standing.iter().position(|other| other == row).filter(|found| *found != place) {
                self.swap_items(list, place, found)?;
                standing.swap(place, found);
            }
        }
        Ok(())
    }
}
