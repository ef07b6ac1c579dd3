//! Rows in columns, under a line of headings.

use std::io::{self, Write};

use crate::style::{FAINT, width};

/// Which side of its column a cell keeps to.
#[derive(Clone, Copy)]
pub enum Side {
    Left,
    Right,
}

/// Each row has a cell for each column.
pub fn write(out: &mut dyn Write, indent: &str, columns: &[(&str, Side)], rows: &[Vec<String>]) -> io::Result<()> {
    let headings: Vec<String> = columns.iter().map(|(heading, _)| heading.to_string()).collect();
    let widest = |index: usize| rows.iter().chain([&headings]).map(|row| width(&row[index])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..columns.len()).map(widest).collect();
    let line = |row: &[String]| {
        let cells = row.iter().zip(columns).zip(&widths).map(|((cell, (_, side)), widest)| {
            let gap = " ".repeat(widest - width(cell));
            match side {
                Side::Left => format!("{cell}{gap}"),
                Side::Right => format!("{gap}{cell}"),
            }
        });
        format!("{indent}{}", cells.collect::<Vec<_>>().join("  ").trim_end())
    };
    writeln!(out, "{FAINT}{}{FAINT:#}", line(&headings))?;
    rows.iter().try_for_each(|row| writeln!(out, "{}", line(row)))
}
