//! Parses a file as TOML, and explains the usual ways in which it is not.

use std::ops::Range;

use toml::de::DeTable;

use crate::node::entries_from_toml;
use crate::{Entry, Report, Span, decimal_comma_help};

/// Each byte may be a mistake that the parser keeps, so of a longer file only the first is asked for.
const MAX_RECOVERED_BYTES: usize = 1 << 19;

/// The file's top-level entries; none if it is not TOML.
pub(crate) fn parse_entries(text: &str, file: usize, report: &Report) -> Vec<Entry> {
    let errors = match DeTable::parse(text) {
        Ok(table) => return entries_from_toml(table.get_ref(), file, text, 0, report),
        Err(first) if text.len() > MAX_RECOVERED_BYTES => vec![first],
        Err(_) => DeTable::parse_recoverable(text).1,
    };
    let mut errors: Vec<_> = errors.iter().map(|error| (error.span().unwrap_or(0..0), error.message())).collect();
    errors.sort_by_key(|(range, _)| range.start);
    let mut reported_up_to = 0;
    for (range, message) in errors {
        if range.start < reported_up_to {
            continue;
        }
        let at = text.floor_char_boundary(range.start);
        let line = line_around(text, at);
        let help = help(&text[line.clone()], at - line.start, message);
        report.add(Span::new(file, range), message.into(), help);
        if report.is_full() || !stands_alone(&text[line.clone()]) {
            break;
        }
        reported_up_to = line.end + 1;
    }
    Vec::new()
}

fn line_around(text: &str, at: usize) -> Range<usize> {
    text[..at].rfind('\n').map_or(0, |end| end + 1)..text[at..].find('\n').map_or(text.len(), |length| at + length)
}

/// Whether this is a whole `key = value`. After any other broken line, the parser has lost its place.
fn stands_alone(line: &str) -> bool {
    let count = |signs: &[char]| line.matches(signs).count();
    line.contains('=')
        && !line.trim_end().ends_with(',')
        && count(&['[', '{']) == count(&[']', '}'])
        && count(&['"']).is_multiple_of(2)
}

/// `at` is the byte of `line` at which the parser stopped.
fn help(line: &str, at: usize, message: &str) -> Option<String> {
    let (before, after) = line.split_at(at);
    let is_invisible =
        |letter: &char| !letter.is_ascii() && (letter.is_whitespace() || "\u{200b}\u{feff}".contains(*letter));
    let fix = if line.contains('\0') {
        "save the file as UTF-8 text"
    } else if line.trim_end_matches('\r').contains('\r') {
        "save the file with LF or CRLF line endings; CR alone does not end a line"
    } else if line.trim_start().starts_with("```") {
        "remove this Markdown fence"
    } else if line.trim_start().starts_with("//") || after.starts_with("//") {
        "a comment starts with `#`"
    } else if message.contains("duplicate") {
        "a name is declared once; merge the two, or rename one"
    } else if message.contains("recurs") {
        "tables and lists nest too deeply here"
    } else if message.contains("escape") {
        "for a backslash, write `\\\\`; in a path, write `/`"
    } else if let Some(letter) = line.trim_start_matches('\u{feff}').chars().find(is_invisible) {
        return Some(format!("this line has the invisible character U+{:04X}; use a plain space", u32::from(letter)));
    } else if after.contains(['“', '”', '‘', '’', '„']) {
        "use straight quotes: `\"`"
    } else if message.contains("unquoted key") {
        "a name with more than A-Z, digits, `_` and `-` goes in quotes, as in `\"größe\" = 1`"
    } else if let Some(help) = comma_near(line, at) {
        return Some(help);
    } else if ["True", "False", "TRUE", "FALSE"].iter().any(|word| after.starts_with(word)) {
        "write `true` or `false`, in lower case"
    } else if after.starts_with('.') {
        "a number has a digit on each side of its point, as in `0.5`"
    } else if before.trim_end().ends_with('=') && after.starts_with(char::is_numeric) {
        "a number has no unit, and an expression goes in quotes"
    } else if before.contains('=') && after.starts_with(char::is_alphabetic) {
        "a name or an expression goes in quotes, as in `\"ammo >= 1\"`"
    } else {
        return None;
    };
    Some(fix.into())
}

/// In an inline table the parser stops after the `5` of `1,5`, which it takes for a key.
fn comma_near(line: &str, at: usize) -> Option<String> {
    let before = line[..at].trim_end().trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ',');
    let number = line[before.len()..].trim_start().split(|letter: char| !letter.is_ascii_digit() && letter != ',');
    decimal_comma_help(number.into_iter().next()?)
}
