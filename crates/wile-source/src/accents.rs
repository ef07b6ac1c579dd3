//! An accent may be saved as part of its letter or as a mark after it. Both look the same, so they are one name.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// The spelling that all forms of a name have in common.
pub fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfc().collect::<String>().into() }
}

/// What `find` gives for the name as written, or else with its accents in either form.
pub fn in_any_form<T>(name: &str, find: impl Fn(&str) -> Option<T>) -> Option<T> {
    match find(name) {
        None if !name.is_ascii() => find(&composed(name)).or_else(|| find(&name.nfd().collect::<String>())),
        found => found,
    }
}
