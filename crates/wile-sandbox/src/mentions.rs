//! Notes the names in a scene's tables of facts, where one name may be spread over several keys.

use std::ops::Range;

use wile::inspect::{Grammar, meaning_of, split_item};
use wile::{Domain, Fact, Runtime};
use wile_source::{Data, Entry, Meaning, Node, Report, range_in};

/// The keys that lead to a value of a `set` table, as one dotted name.
pub(crate) fn dotted(keys: &[&Entry]) -> String {
    keys.iter().map(|entry| entry.key.as_str()).collect::<Vec<_>>().join(".")
}

/// Notes a name within [`dotted`], at the key that holds it.
pub(crate) fn mention_in_keys(report: &Report, keys: &[&Entry], range: Range<usize>, meaning: Meaning) {
    let mut start = 0;
    for Entry { key, span, .. } in keys {
        if start <= range.start && range.end <= start + key.len() {
            report.mention_part(*span, range.start - start..range.end - start, meaning);
        }
        start += key.len() + 1;
    }
}

/// Notes the names of `effect`, which is `KEYS = VALUE` with the value trimmed.
pub(crate) fn mention_setting(report: &Report, runtime: &Runtime, keys: &[&Entry], value: &Node, effect: &str) {
    if !report.wants_mentions() {
        return;
    }
    for (range, meaning) in Grammar::Effect.mentions(runtime, effect) {
        match &value.data {
            Data::Text(text) if let Some(at) = range.start.checked_sub(effect.len() - text.trim().len()) => {
                let start = range_in(text, text.trim()).start + at;
                report.mention_part(value.span, start..start + range.len(), meaning);
            }
            _ => mention_in_keys(report, keys, range, meaning),
        }
    }
}

/// Notes keys that name a fact, or an entry of it. `qualifier` is what a name before its dot stands for.
pub(crate) fn mention_fact(report: &Report, domain: &Domain, keys: &[&Entry], fact: Fact, qualifier: Meaning) {
    let Some(meaning) = report.wants_mentions().then(|| meaning_of(domain, fact)).flatten() else { return };
    let whole = dotted(keys);
    let (name, item) = split_item(&whole);
    item.into_iter().for_each(|item| mention_in_keys(report, keys, range_in(&whole, item), Meaning::Member));
    let dot = name.rfind('.');
    mention_in_keys(report, keys, dot.map_or(0, |dot| dot + 1)..name.len(), meaning);
    if let Some(dot) = dot {
        mention_in_keys(report, keys, 0..dot, qualifier);
    }
}

/// Notes a string that is a name, but for the blanks around it.
pub(crate) fn mention_trimmed(report: &Report, node: &Node, meaning: Meaning) {
    if let Data::Text(text) = &node.data {
        report.mention_part(node.span, range_in(text, text.trim()), meaning);
    }
}
