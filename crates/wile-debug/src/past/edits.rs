//! What was changed after a tick, from the page or while the game was paused.

use wile::inspect::Datum;

use super::{Facts, Life, Past};
use crate::format::Change;

/// A reload tells every value afresh, which may round it another way.
const NUMBER_TOLERANCE: f64 = 2e-6;
const POSITION_TOLERANCE: f64 = 1e-3;

impl Past {
    /// The changes hold in the present and from the next tick on.
    pub fn add_edits(&mut self, mut changes: Vec<Change>) -> Result<(), String> {
        // What the agents do about an edit is no work of the tick before it.
        changes.retain(|change| !matches!(change, Change::Work(..)));
        let is_edit =
            |change: &Change| !matches!(change, Change::Watched(..) | Change::NextRethink(..) | Change::Budget(_));
        self.edits += u64::from(changes.iter().any(is_edit));
        self.frames.last_mut().into_iter().for_each(|count| *count += changes.len());
        self.file(self.end().next_up(), changes)
    }
}

impl Facts {
    /// The value that the tick left and the one that replaced it, if the fact was edited after that tick.
    pub fn edit_after(&self, tick: f64, name: &str) -> Option<[Datum; 2]> {
        let track = self.named(name)?;
        match [Facts::value(track, tick)?, Facts::value(track, tick.next_up())?] {
            [Datum::Number(from), Datum::Number(to)] if (from - to).abs() < NUMBER_TOLERANCE => None,
            [from, to] => (from != to).then_some([from, to]),
        }
    }
}

impl Life {
    /// Where the tick left it and where it was then put, if it was moved after that tick.
    pub fn move_after(&self, tick: f64) -> Option<[[f64; 3]; 2]> {
        let [from, to] = [tick, tick.next_up()].map(|time| self.position(time));
        let has_moved = from.iter().zip(to).any(|(from, to)| (from - to).abs() > POSITION_TOLERANCE);
        (has_moved && self.exists(tick)).then_some([from, to])
    }
}
