//! How output looks to people.

use anstyle::{AnsiColor, Style};

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const SPEECH: Style = AnsiColor::Cyan.on_default();

/// A user's text, with nothing in it that a terminal would obey.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// `text` with spaces after it, up to so many columns.
pub fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

pub fn width(text: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(text)
}

/// To two decimals, or three if it is small, without trailing zeros.
pub fn brief(number: f64) -> String {
    let scale = if number.abs() < 0.1 { 1000.0 } else { 100.0 };
    ((number * scale).round() / scale + 0.0).to_string()
}

/// `1 goal`, `2 goals`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
