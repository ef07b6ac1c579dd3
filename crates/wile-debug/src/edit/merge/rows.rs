//! Lines up the rows of three versions of a list, and puts them in order.

use serde_json::Value;

use super::{Sides, regions};
use crate::edit::text::{is_same_row, origins};

/// Each side's rows as numbers. One row has the same number on every side, and the base's count from 0.
pub fn numbered(lists: Sides<&[Value]>) -> Sides<Vec<usize>> {
    let Sides { base, mine, theirs } = lists;
    let fresh = base.len() + theirs.len();
    let their_rows = origins(base, theirs).into_iter().enumerate().map(|(at, row)| row.unwrap_or(base.len() + at));
    let (their_rows, mut my_rows): (Vec<_>, Vec<_>) = (their_rows.collect(), Vec::new());
    for (origin, item) in origins(base, mine).into_iter().zip(mine) {
        let mut added = their_rows.iter().zip(theirs).filter(|(row, _)| **row >= base.len() && !my_rows.contains(*row));
        let twin = added.find(|(_, other)| is_same_row(item, other)).map(|(row, _)| *row);
        my_rows.push(origin.or(twin).unwrap_or(fresh + my_rows.len()));
    }
    Sides { base: (0..base.len()).collect(), mine: my_rows, theirs: their_rows }
}

/// The order of the rows that all three have. `None` if the two sides' moves collide.
pub fn common_order(rows: Sides<&[usize]>) -> Option<Vec<usize>> {
    let is_common = |row: &usize| [rows.base, rows.mine, rows.theirs].iter().all(|side| side.contains(row));
    let common = rows.map(|side| Vec::from_iter(side.iter().copied().filter(is_common)));
    let parts = regions::of_items(common.as_ref().map(Vec::as_slice), usize::to_string).into_iter();
    let order = parts.map(|part| part.merged).collect::<Option<Vec<_>>>()?.concat();
    // Two moves of one row can merge into two copies of it.
    (order.len() == common.base.len() && common.base.iter().all(|row| order.contains(row))).then_some(order)
}

/// Adds the rows of `side` that `order` lacks, each below the row that is above it there. A last row stays last.
pub fn with_rest_of(mut order: Vec<usize>, side: &[usize]) -> Vec<usize> {
    let last_known = side.iter().rposition(|row| order.contains(row));
    let mut place = 0;
    for (index, row) in side.iter().enumerate() {
        place = 1 + order.iter().position(|other| other == row).unwrap_or_else(|| {
            let place = if Some(index) > last_known { order.len() } else { place };
            order.insert(place, *row);
            place
        });
    }
    order
}
