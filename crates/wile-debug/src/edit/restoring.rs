//! Gives a field that is set again the place and the comment that it had before it was left out.

use serde_json::{Value, json};

use super::merge::{Sides, merge};
use super::path::{Step, joined, keys_of};
use super::text::{Outcome, Text};

/// Like [`Text::set`]. `saved` is the text on disk.
pub fn set_as_before(text: &mut Text, saved: &str, path: &[Step], value: &Value) -> Outcome {
    let Some(saved) = Text::parse(saved) else { return text.set(path, value) };
    let known = (0..path.len()).rfind(|length| text.get(&path[..*length]).is_some()).unwrap_or(0);
    // The tables on the way to it may be gone too, and then come back with nothing else in them.
    let (outer, inner) = path.split_at((known + 1).max(2));
    if saved.get(outer).is_none() || inner.iter().any(|step| step.key().is_none()) {
        return text.set(path, value);
    }
    let value = keys_of(inner).iter().rfold(value.clone(), |inner, key| json!({ *key: inner }));
    restore(text, &saved, outer, &value);
    text.set(outer, &value)
}

/// Brings back from `saved` the fields that `value` has and the text lacks.
fn restore(text: &mut Text, saved: &Text, path: &[Step], value: &Value) {
    if text.get(path).is_some() {
        for (key, inner) in value.as_object().into_iter().flatten() {
            restore(text, saved, &joined(path, key.as_str()), inner);
        }
    } else if saved.get(path).is_some()
        && let Some(restored) = with_field(text, saved, path)
    {
        *text = restored;
    }
}

fn with_field(text: &Text, saved: &Text, path: &[Step]) -> Option<Text> {
    let mut without = saved.clone();
    without.remove(path).ok()?;
    let merged = merge(Sides { base: without.source(), mine: text.source(), theirs: saved.source() }, None);
    Text::parse(&merged.text).filter(|_| merged.conflicts.is_empty())
}
