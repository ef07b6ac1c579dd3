//! Finds what loads without an error, yet cannot work as written.
//!
//! The game may write any fact at any time, so a lint that depends on who writes a fact stays silent
//! wherever the files give a sign that the game does.

mod analysis;
mod contradiction;
mod dominated_action;
mod endless_job;
mod endless_repeat;
mod missing_kind;
mod shadowed_fact;
mod unchecked_amount;
mod unfillable_role;
mod unprovided_requirement;
mod unreached_node;
mod unreserved_amount;
mod unservable_goal;
mod unused_action;
mod unused_fact;
mod unused_goal;
mod within_without_move;

use std::collections::BTreeMap;

use wile_source::{Document, Span, Warning};

use crate::Domain;
use crate::ids::{FactId, Subject};
use crate::model::Model;
use analysis::{AgentRole, SceneUses, Sources};

const MAX_WARNINGS: usize = 1000;

type Lint = fn(&Context<'_>) -> Vec<Finding>;

/// Where two lints find fault with one place, the earlier is nearer to the cause.
const LINTS: [(&str, Lint); 16] = [
    ("contradiction", contradiction::check),
    ("unservable_goal", unservable_goal::check),
    ("unprovided_requirement", unprovided_requirement::check),
    ("within_without_move", within_without_move::check),
    ("endless_repeat", endless_repeat::check),
    ("unfillable_role", unfillable_role::check),
    ("endless_job", endless_job::check),
    ("unchecked_amount", unchecked_amount::check),
    ("unreserved_amount", unreserved_amount::check),
    ("missing_kind", missing_kind::check),
    ("shadowed_fact", shadowed_fact::check),
    ("unused_goal", unused_goal::check),
    ("unused_action", unused_action::check),
    ("dominated_action", dominated_action::check),
    ("unused_fact", unused_fact::check),
    ("unreached_node", unreached_node::check),
];

/// The first warnings for a domain that was compiled from `document` with no errors, in file order.
pub fn lint(domain: &Domain, document: &Document) -> Vec<Warning> {
    let model = &*domain.model;
    let scene = SceneUses::read(model, document);
    let (sources, roles) = (Sources::new(model, &scene), AgentRole::all(model, document, &scene));
    let context = Context { model, document, scene, sources, roles };
    let mut found = BTreeMap::new();
    for (name, check) in LINTS {
        check(&context).into_iter().for_each(|finding| _ = found.entry(finding.place).or_insert((name, finding)));
    }
    let warning = |(name, Finding { place, message, help })| Warning::new(document, name, place, message, help);
    found.into_values().take(MAX_WARNINGS).map(warning).collect()
}

struct Context<'a> {
    model: &'a Model,
    document: &'a Document,
    scene: SceneUses,
    sources: Sources,
    roles: Vec<AgentRole<'a>>,
}

struct Finding {
    place: Span,
    message: String,
    help: String,
}

impl Context<'_> {
    fn name_of(&self, subject: Subject) -> &str {
        match subject {
            Subject::Action(action) => self.model.names.actions.name(action.index()),
            Subject::Goal(goal) => self.model.names.goals.name(goal.index()),
        }
    }

    /// Each with the place of its name.
    fn declared_facts(&self) -> impl Iterator<Item = (FactId, Span)> {
        let words = &self.model.words;
        let plain = self.document.section("facts").iter().map(|entry| (words.plain_fact(&entry.key), entry.span));
        let of_kinds = self.document.section("kinds").iter().enumerate().flat_map(move |(index, kind)| {
            let entries = kind.node.get("facts").into_iter().flat_map(|facts| facts.entries());
            entries.map(move |entry| (words.kind_fact(words.kind_names.id(index), &entry.key), entry.span))
        });
        plain.chain(of_kinds).filter_map(|(fact, place)| Some((fact?, place)))
    }

    fn place_of(&self, subject: Subject) -> Span {
        match subject {
            Subject::Action(action) => self.document.section("actions")[action.index()].span,
            Subject::Goal(goal) => self.document.section("goals")[goal.index()].span,
        }
    }
}

/// A line is compiled once for each kind, option and type, and is at fault only if it is in all of them.
struct Unanimous<K>(BTreeMap<K, Option<Finding>>);

impl<K: Ord> Unanimous<K> {
    fn new() -> Self {
        Unanimous(BTreeMap::new())
    }

    fn vote(&mut self, line: K, fault: Option<Finding>) {
        if fault.is_some() {
            self.0.entry(line).or_insert(fault);
        } else {
            self.0.insert(line, None);
        }
    }

    fn findings(self) -> Vec<Finding> {
        self.0.into_values().flatten().collect()
    }
}
