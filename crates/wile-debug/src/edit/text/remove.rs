//! Takes a value out of a text, with the punctuation and comments that are its own.

use std::ops::Range;

use super::layout::Form;
use super::{Outcome, Text};
use crate::edit::path::Step;

impl Text {
    pub fn remove(&mut self, path: &[Step]) -> Outcome {
        let is_within = |index: &usize| self.spots[*index].path.starts_with(path);
        let is_outermost = |index: &usize| !self.spots[*index].holder.as_ref().is_some_and(is_within);
        let doomed: Vec<_> = (0..self.spots.len()).filter(is_within).filter(is_outermost).collect();
        // From the last, so that the others keep their numbers.
        doomed.into_iter().rev().try_for_each(|index| {
            if self.spots[index].holder.is_some_and(|holder| self.spots[holder].form == Form::List) {
                self.strip_comments(index)?;
            }
            self.splice(self.extent(index), "")
        })
    }

    fn extent(&self, index: usize) -> Range<usize> {
        let spot = &self.spots[index];
        match spot.holder.filter(|holder| self.spots[*holder].form != Form::Header) {
            Some(holder) => self.item_extent(holder, spot.span.clone()),
            None if spot.form == Form::Header => self.block_extent(index),
            None => self.line_start(spot.span.start)..self.next_line(spot.span.end),
        }
    }

    /// With one blank line.
    fn block_extent(&self, header: usize) -> Range<usize> {
        let is_blank = |start: &usize| self.source[*start..self.line_end(*start)].trim().is_empty();
        let start = self.block_start(header);
        let end = self.next_line(self.block_end(header));
        match self.line_above(start).filter(is_blank) {
            Some(blank) => blank..end,
            None if self.line_above(start).is_none() && is_blank(&end) => start..self.next_line(end),
            None => start..end,
        }
    }

    fn item_extent(&self, holder: usize, item: Range<usize>) -> Range<usize> {
        let inside = self.spots[holder].value.start + 1..self.spots[holder].value.end - 1;
        let comma = self.comma_after(item.end);
        let end = comma.map_or(item.end, |comma| comma + 1);
        let (before, after) =
            (&self.source[self.line_start(item.start)..item.start], &self.source[end..self.line_end(end)]);
        let ends_line = after.trim().is_empty() || after.trim_start().starts_with('#');
        let previous = self.held_by(Some(holder)).rfind(|spot| spot.span.end <= item.start).map(|spot| spot.span.end);
        let is_blank = |range: Range<usize>| self.source[range].trim().is_empty();

        if is_blank(inside.start..item.start) && is_blank(end..inside.end) {
            inside
        } else if before.trim().is_empty() && ends_line {
            self.line_start(item.start)..self.next_line(end)
        } else if comma.is_some() && !ends_line {
            item.start..end + after.len() - after.trim_start().len()
        } else if let Some(previous) = previous.filter(|end| self.source[*end..item.start].trim() == ",") {
            previous..item.end
        } else {
            item.start..end
        }
    }
}
