//! Swaps two items of a list, each with the comments above it and beside it.

use std::ops::Range;

use super::layout::{Form, Spot};
use super::{Outcome, Text};
use crate::edit::path::{Step, joined};

/// Bytes to replace, and what with.
type Splice = (Range<usize>, String);

/// An item between brackets.
struct Item {
    /// The comment lines above it, and the indent of its own. Empty if it does not start a line.
    above: Range<usize>,
    value: Range<usize>,
    /// The rest of its line, if that is no other item's. Otherwise it is empty.
    beside: Range<usize>,
}

impl Text {
    pub fn swap_items(&mut self, list: &[Step], one: usize, other: usize) -> Outcome {
        let paths = [one, other].map(|index| joined(list, Step::Index(index)));
        let spots = paths.each_ref().map(|path| self.spots.iter().find(|spot| spot.path == *path));
        let ([Some(a), Some(b)], true) = (spots, one != other) else {
            return Err("That row is no longer there.".into());
        };
        let mut splices = match a.form {
            Form::Header => [self.blocks_in_place_of(a, b), self.blocks_in_place_of(b, a)].concat(),
            _ => [self.item_in_place_of(a, b), self.item_in_place_of(b, a)].concat(),
        };
        splices.sort_by_key(|(range, _)| (range.start, range.end));
        let mut source = self.source.clone();
        splices.into_iter().rev().for_each(|(range, new)| source.replace_range(range, &new));
        self.replace(&source)
    }

    /// A `[[list]]` item's block, and those of the tables within it.
    fn blocks(&self, item: &Spot) -> Vec<Range<usize>> {
        let headers = self.spots.iter().enumerate();
        let headers = headers.filter(|(_, spot)| spot.form == Form::Header && spot.path.starts_with(&item.path));
        let mut blocks: Vec<Range<usize>> = Vec::new();
        for (header, _) in headers {
            let block = self.block_start(header)..self.line_end(self.block_end(header));
            match blocks.last_mut().filter(|last| self.source[last.end..block.start].trim().is_empty()) {
                Some(last) => last.end = block.end,
                None => blocks.push(block),
            }
        }
        blocks
    }

    fn blocks_in_place_of(&self, old: &Spot, new: &Spot) -> Vec<Splice> {
        let new: Vec<_> = self.blocks(new).into_iter().map(|block| &self.source[block]).collect();
        let mut new = new.join(&self.line_ending().repeat(2));
        self.blocks(old).into_iter().map(|block| (block, std::mem::take(&mut new))).collect()
    }

    /// Takes away the comments that would move with an item of a list.
    pub(super) fn strip_comments(&mut self, item: usize) -> Outcome {
        let Item { above, value, beside } = self.item(&self.spots[item]);
        let lines_above = above.start..self.line_start(value.start).max(above.start);
        for range in [beside, lines_above] {
            if self.source[range.clone()].contains('#') {
                self.splice(range, "")?;
            }
        }
        Ok(())
    }

    fn item(&self, spot: &Spot) -> Item {
        let value = spot.span.clone();
        let siblings = || self.held_by(spot.holder).map(|other| &other.span);
        let opening = spot.holder.map_or(0, |list| self.spots[list].value.start + 1);
        let previous_end = siblings().rfind(|other| other.end <= value.start).map_or(opening, |other| other.end);
        let line = self.line_start(value.start);
        let starts_line = self.source[line..value.start].trim().is_empty();
        let above = if starts_line { self.comments_above(line, previous_end) } else { value.start };

        let comma = self.comma_after(value.end).filter(|comma| *comma < self.line_end(value.end));
        let end = comma.map_or(value.end, |comma| comma + 1);
        let rest = self.source[end..self.line_end(end)].trim_start();
        let is_alone = previous_end == opening || previous_end < line;
        let owns_rest = rest.is_empty() || is_alone && rest.starts_with('#');
        Item { above: above..value.start, value, beside: end..if owns_rest { self.line_end(end) } else { end } }
    }

    fn item_in_place_of(&self, old: &Spot, new: &Spot) -> Vec<Splice> {
        let (old, new) = (self.item(old), self.item(new));
        let [above, value, beside] = [new.above, new.value, new.beside].map(|range| self.source[range].to_owned());
        let has_comment = |range: &Range<usize>| self.source[range.clone()].contains('#');
        let mut splices = vec![(old.value.clone(), value)];
        // A comment needs a line break on the side on which the place has none.
        if above.contains('#') {
            let starts_line = old.above.start == self.line_start(old.above.start);
            splices.push((old.above, if starts_line { above } else { self.line_ending().to_owned() + &above }));
        } else if has_comment(&old.above) {
            splices.push((old.above.start..self.line_start(old.value.start), String::new()));
        }
        if beside.contains('#') {
            let ends_line = old.beside.end == self.line_end(old.beside.end);
            splices.push((old.beside, if ends_line { beside } else { beside + self.line_ending() }));
        } else if has_comment(&old.beside) {
            splices.push((old.beside, String::new()));
        }
        splices
    }
}
