//! Solves exported problems that have no numeric fluents, from their text alone.

use std::collections::BTreeSet;

type Atoms<'a> = BTreeSet<&'a str>;

/// The atoms of a conjunction: those that are true, and those that are false.
fn literals(line: &str) -> [Atoms<'_>; 2] {
    let mut found = [Atoms::new(), Atoms::new()];
    let parts: Vec<_> = line.split('(').collect();
    for pair in parts.windows(2) {
        if let Some((atom, _)) = pair[1].split_once(')').filter(|(atom, _)| !["and", "total-cost"].contains(atom)) {
            found[usize::from(pair[0] == "not ")].insert(atom);
        }
    }
    found
}

fn after<'a>(text: &'a str, marker: &str) -> &'a str {
    text.split_once(marker).unwrap_or_else(|| panic!("no {marker} in {text}")).1
}

/// The score of a cheapest plan for a domain followed by its problem, by uniform-cost search.
pub fn lowest_score(pddl: &str) -> Option<f64> {
    assert!(!pddl.contains(":numeric-fluents"), "{pddl}");
    let formula = after(pddl, "\n; score = total-cost / ").lines().next().unwrap();
    let (scale, offset) = formula.split_once(" - ").unwrap_or((formula, "0"));
    let actions = pddl.split("\n  (:action ").skip(1).map(|action| {
        let line = |keyword| after(action, keyword).lines().next().unwrap();
        let effect = line("\n    :effect ");
        let cost: u64 = after(effect, "(total-cost) ").trim_end_matches(')').parse().unwrap();
        (literals(line("\n    :precondition ")), literals(effect), cost)
    });
    let actions: Vec<_> = actions.collect();
    let [start, _] = literals(after(pddl, "\n  (:init").split_once("(:goal").unwrap().0);

    let (mut open, mut closed) = (BTreeSet::from([(0, start)]), BTreeSet::new());
    while let Some((total, state)) = open.pop_first() {
        if state.contains("goal-reached") {
            return Some(total as f64 / scale.parse::<f64>().unwrap() - offset.parse::<f64>().unwrap());
        }
        if closed.insert(state.clone()) {
            for ([needs, forbids], [adds, deletes], cost) in &actions {
                if needs.is_subset(&state) && forbids.is_disjoint(&state) {
                    open.insert((total + cost, &(&state - deletes) | adds));
                }
            }
        }
    }
    None
}
