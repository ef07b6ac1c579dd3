//! Compiles the derived facts, each after those that it reads.

use std::cell::Cell;

use wile_source::{Data, Entry, Report};

use super::layers::Reader;
use crate::expr::{Checker, Derived, Scope};
use crate::number;
use crate::vocabulary::Vocabulary;

fn text_of(entry: &Entry) -> &str {
    if let Data::Text(text) = &entry.node.data { text } else { "" }
}

/// `None` for one that has a mistake.
pub(super) fn compile(
    entries: &[Entry],
    words: &Vocabulary,
    report: &Report,
    copies_left: &Cell<usize>,
) -> Vec<Option<Derived>> {
    let entries = &entries[..entries.len().min(words.derived_names.len())];
    let reads: Vec<_> = entries.iter().map(|entry| Derived::named_in(words, text_of(entry))).collect();
    let (mut readers, mut waits) = (vec![Vec::new(); entries.len()], reads.iter().map(Vec::len).collect::<Vec<_>>());
    reads.iter().enumerate().for_each(|(reader, all)| all.iter().for_each(|read| readers[*read].push(reader)));
    let mut ready: Vec<_> = (0..entries.len()).rev().filter(|index| waits[*index] == 0).collect();
    let mut compiled = vec![None; entries.len()];
    while let Some(index) = ready.pop() {
        let scope = Scope::untargeted("a derived fact has no target");
        let checker = Checker { words, derived: &compiled, scope, copies_left, on_name: None };
        let (reader, node) = (Reader { layers: &[], report, checker }, &entries[index].node);
        compiled[index] = match node.data {
            Data::Integer(_) | Data::Float(_) => report.number(node).map(number::from_f64).map(Derived::constant),
            _ => reader.compile(node, Derived::compile),
        };
        if compiled[index].is_none() {
            report.excuse(&entries[index].key);
        }
        for &reader in &readers[index] {
            waits[reader] -= 1;
            ready.extend((waits[reader] == 0).then_some(reader));
        }
    }
    if let Some(first) = waits.iter().position(|count| *count > 0) {
        report_circle(entries, report, first, |index| reads[index].iter().copied().find(|read| waits[*read] > 0));
        (0..entries.len()).filter(|index| waits[*index] > 0).for_each(|index| report.excuse(&entries[index].key));
    }
    compiled
}

/// Following `next` from `first` leads into a circle.
fn report_circle(entries: &[Entry], report: &Report, first: usize, next: impl Fn(usize) -> Option<usize>) {
    let mut is_seen = vec![false; entries.len()];
    let path = || std::iter::successors(Some(first), |index| next(*index));
    let Some(start) = path().find(|index| std::mem::replace(&mut is_seen[*index], true)) else { return };
    let others = std::iter::successors(next(start), |index| next(*index)).take_while(|index| *index != start);
    let others: Vec<_> = others.map(|index| &*entries[index].key).collect();
    let through = if others.is_empty() { String::new() } else { format!(", through {}", wile_source::listed(others)) };
    report.error(entries[start].span, format!("`{}` is derived from itself{through}", entries[start].key));
}
