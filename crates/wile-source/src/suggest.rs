//! Guesses what a name that is not known was meant to be.

use std::cmp::Reverse;

/// Comparing takes the product of two lengths, and nobody types a longer name.
const MAX_NAME_BYTES: usize = 200;
/// Of a longer list, only the names that start and end most like the slip are compared in full.
const MAX_COMPARED: usize = 100;
/// No more are looked at: a list this long is of a crowd's numbered copies.
const MAX_KNOWN: usize = 25_000;

/// Our word, and what other planners and game engines call it.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("requires", &["preconditions", "precondition", "conditions", "condition", "pre", "requirements", "needs"]),
    ("wants", &["conditions", "condition", "desired_state", "goal_state", "state", "requires", "requirements"]),
    ("wants", &["effects"]),
    ("when", &["preconditions", "precondition", "conditions", "condition", "if", "is_valid", "while"]),
    ("while", &["preconditions", "conditions", "condition", "when", "if"]),
    ("effects", &["postconditions", "postcondition", "post", "mutators", "results", "outcomes"]),
    ("cost", &["base_cost", "weight"]),
    ("priority", &["weight", "utility", "insistence", "importance"]),
    ("within", &["range", "in_range", "distance", "stopping_distance"]),
    ("default", &["value", "initial", "start"]),
    ("at", &["position", "pos", "location"]),
    ("kind", &["type"]),
    ("time", &["at", "seconds"]),
    ("seconds", &["duration", "time"]),
    ("extends", &["parent", "inherits", "base"]),
    ("first", &["children", "selector"]),
    ("facts", &["state", "world_state", "beliefs", "blackboard", "variables"]),
    ("include", &["import", "imports"]),
];

/// The name among `known` that `name` is most likely a slip for.
pub fn nearest_name<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > MAX_NAME_BYTES {
        return None;
    }
    let name = plain(name);
    let allowed = (name.chars().count() / 3).clamp(1, 4);
    let alike = known.into_iter().take(MAX_KNOWN).filter(|other| other.len().abs_diff(name.len()) <= 4 * allowed);
    let mut alike: Vec<_> = alike.map(|other| (Reverse(shared_ends(&name, other)), other)).collect();
    if alike.len() > MAX_COMPARED {
        alike.select_nth_unstable(MAX_COMPARED);
        alike.truncate(MAX_COMPARED);
    }
    alike
        .into_iter()
        .map(|(_, other)| other)
        .map(|other| (strsim::osa_distance(&name, &plain(other)), other))
        .filter(|(edits, _)| *edits <= allowed)
        .min()
        .map(|(_, other)| other)
}

/// How many bytes two names have in common at their starts and at their ends.
fn shared_ends(one: &str, other: &str) -> usize {
    let is_same = |(one, other): &(u8, u8)| one.eq_ignore_ascii_case(other);
    let start = one.bytes().zip(other.bytes()).take_while(is_same).count();
    start + one.bytes().rev().zip(other.bytes().rev()).take_while(is_same).count()
}

/// The field or section among `known` that `key` stands for, by meaning or else by spelling.
pub(crate) fn intended_key<'a>(key: &str, known: &[&'a str]) -> Option<&'a str> {
    let bare = |word: &str| plain(word).replace(['_', '-'], "");
    let theirs = bare(key);
    let mut ours = SYNONYMS.iter().filter(|(_, words)| words.iter().any(|word| bare(word) == theirs));
    ours.find_map(|(ours, _)| known.iter().copied().find(|field| field == ours))
        .or_else(|| nearest_name(key, known.iter().copied()))
}

/// In lower case, and with the full-width letters of East Asian keyboards as ASCII.
fn plain(name: &str) -> String {
    let narrow = |letter: char| match letter {
        '！'..='～' => char::from((u32::from(letter) - 0xfee0) as u8),
        _ => letter,
    };
    name.chars().map(narrow).flat_map(char::to_lowercase).collect()
}

/// The fix for the first number in `text` that is written as `1,5`.
pub fn decimal_comma_help(text: &str) -> Option<String> {
    text.match_indices(',').find_map(|(at, _)| {
        let not_digit = |letter: char| !letter.is_ascii_digit();
        let (whole, fraction) = (text[..at].rsplit(not_digit).next()?, text[at + 1..].split(not_digit).next()?);
        match fraction.len() {
            _ if whole.is_empty() => None,
            0 => None,
            3 => Some(format!("a number has no comma: write `{whole}.{fraction}` or `{whole}{fraction}`")),
            _ => Some(format!("a decimal has a point, not a comma: write `{whole}.{fraction}`")),
        }
    })
}
