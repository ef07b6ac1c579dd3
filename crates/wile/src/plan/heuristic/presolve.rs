//! Makes an operator-counting program small: like rows are added up, so that a thousand piles are one, and equal
//! columns are merged. Adding rows can only let more through.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::counting_rows::{CountingRows, Row};
use super::simplex::Inequalities;
use crate::plan::lower::mix;

#[derive(Clone, Debug, Default)]
pub(super) struct Presolve {
    pub system: Inequalities,
    /// By original row. One that has been dropped is out of range.
    pub row_of: Vec<u32>,
    colors: [Vec<u64>; 2],
    by_color: FxHashMap<u64, u32>,
    by_column: Vec<(u32, u32, f64)>,
    first_entries: FxHashMap<u64, usize>,
}

impl Presolve {
    pub fn reduce(&mut self, CountingRows { rows, entries, columns, .. }: &CountingRows, adds_rows: bool) {
        self.color_rows(rows, entries, *columns, adds_rows);
        let system = &mut self.system;
        self.by_color.clear();
        system.least.clear();
        self.row_of.clear();
        for (row, color) in rows.iter().zip(&self.colors[0]) {
            let at = match row.least.is_finite() {
                true => *self.by_color.entry(*color).or_insert_with(|| {
                    system.least.push(0.0);
                    system.least.len() as u32 - 1
                }),
                false => u32::MAX,
            };
            system.least.get_mut(at as usize).into_iter().for_each(|least| *least += row.least);
            self.row_of.push(at);
        }
        let moved = entries.iter().map(|(row, column, factor)| (self.row_of[*row as usize], *column, *factor));
        self.by_column.clear();
        self.by_column.extend(moved.filter(|(row, _, factor)| *row != u32::MAX && *factor != 0.0));
        self.by_column.sort_unstable_by_key(|(row, column, factor)| (*column, *row, factor.to_bits()));
        system.entries.clear();
        self.first_entries.clear();
        system.columns = 0;
        for column in self.by_column.chunk_by(|one, other| one.1 == other.1) {
            let cells = || column.iter().map(|(row, _, factor)| (*row, factor.to_bits()));
            let first = *self
                .first_entries
                .entry(cells().fold(0, |hash, cell| FxBuildHasher.hash_one((hash, cell))))
                .or_insert(system.entries.len());
            let twin = system.entries[first..].chunk_by(|one, other| one.1 == other.1).next().unwrap_or_default();
            if !twin.iter().map(|(row, _, factor)| (*row, factor.to_bits())).eq(cells()) {
                system.entries.extend(column.iter().map(|(row, _, factor)| (*row, system.columns as u32, *factor)));
                system.columns += 1;
            }
        }
    }

    /// Color refinement. Any rows may be added up, so a clash of hashes only weakens the program.
    fn color_rows(&mut self, rows: &[Row], entries: &[(u32, u32, f64)], columns: u32, adds_rows: bool) {
        let [of_rows, of_columns] = &mut self.colors;
        of_rows.clear();
        if !adds_rows {
            return of_rows.extend(0..rows.len() as u64);
        }
        let first = |(row, at): (&Row, u64)| {
            row.of.map_or(mix(at, -1), |(fact, is_room)| mix(fact.index() as u64, is_room.into()))
        };
        of_rows.extend(rows.iter().zip(0..).map(first));
        of_columns.clear();
        of_columns.resize(columns as usize, 0);
        for &(row, column, factor) in entries {
            of_columns[column as usize] =
                of_columns[column as usize].wrapping_add(mix(of_rows[row as usize], factor.signum() as i64));
        }
        for &(row, column, factor) in entries {
            of_rows[row as usize] =
                of_rows[row as usize].wrapping_add(mix(of_columns[column as usize], factor.signum() as i64));
        }
    }
}
