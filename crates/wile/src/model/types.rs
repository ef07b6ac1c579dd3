//! Reads agent types: which goals and actions each has, and how it tunes them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use wile_source::{Data, Entry, Meaning, Node};

use super::facts::read_value;
use super::layers::Reader;
use super::{Compiler, find_name};
use crate::expr::Scope;
use crate::ids::{ActionId, FactId, KindId};
use crate::number::ONE;
use crate::vocabulary::{Home, Names};

const FIELDS: &[&str] = &[
    "goals",
    "add_goals",
    "remove_goals",
    "actions",
    "add_actions",
    "remove_actions",
    "kind",
    "graph",
    "facts",
    "extends",
    "tune",
    "rethink_every",
    "switch_margin",
    "forget_every",
];
const MAX_ANCESTORS: usize = 64;

#[derive(Debug)]
pub(crate) struct TypeDef {
    /// For each action of the domain, this type's ways of it.
    pub actions: Vec<Range<usize>>,
    pub goals: Vec<Range<usize>>,
    pub graph: Option<usize>,
    /// Its ways to travel.
    pub moves: Vec<ActionId>,
    /// Starting values of an agent's facts, by slot.
    pub facts: Vec<i64>,
    /// Of its agents, unless one is given another.
    pub kind: Option<KindId>,
    /// Starting values of that kind's facts. A later one wins.
    pub kind_facts: Vec<(FactId, i64)>,
    pub rethink_every: i64,
    pub switch_margin: i64,
    pub forget_every: Option<i64>,
}

impl TypeDef {
    /// Leaves it nothing to plan with.
    pub(super) fn strip(&mut self) {
        self.actions.fill(0..0);
        self.goals.fill(0..0);
        self.moves.clear();
        self.graph = None;
    }
}

impl Compiler<'_> {
    /// Compiles the actions and goals, then each type's view of them.
    pub(super) fn types(&mut self) -> Vec<TypeDef> {
        let document = self.document;
        self.check_use_tables();
        if self.check_size().is_none() {
            return self.bare_type();
        }
        let actions = document.section("actions").iter().enumerate();
        let actions: Vec<_> =
            actions.map(|(index, entry)| self.add_action(self.names.actions.id(index), &entry.node)).collect();
        let goals = document.section("goals").iter().enumerate();
        let goals: Vec<_> =
            goals.map(|(index, entry)| self.add_goal(self.names.goals.id(index), &entry.node)).collect();
        self.check_unread_uses();

        let declared = document.section("types");
        if declared.is_empty() {
            self.names.types.intern("default");
            return vec![self.type_def(&[], &actions, &goals)];
        }
        declared.iter().map(|entry| self.type_def(&self.lineage(entry), &actions, &goals)).collect()
    }

    /// Stands in for the types of a domain that is too large, so that a scene can still be checked.
    fn bare_type(&mut self) -> Vec<TypeDef> {
        let names = &mut self.names;
        self.document.section("types").iter().for_each(|entry| self.report.excuse(&entry.key));
        names.types = Names::default();
        names.types.intern("default");
        let (actions, goals) = (vec![0..0; names.actions.len()], vec![0..0; names.goals.len()]);
        vec![self.type_def(&[], &actions, &goals)]
    }

    /// `layers` are the type's ancestors, oldest first, and then the type.
    fn type_def(&mut self, layers: &[&Node], actions: &[Range<usize>], goals: &[Range<usize>]) -> TypeDef {
        let (mut actions, mut goals) = (actions.to_vec(), goals.to_vec());
        for (index, node) in self.tuned_actions(layers) {
            actions[index] = self.add_action(self.names.actions.id(index), &node);
        }
        for (index, node) in self.tuned_goals(layers) {
            goals[index] = self.add_goal(self.names.goals.id(index), &node);
        }
        let reader = Reader::new(self, layers, Scope::untargeted(""));
        let switch_margin = reader.amount("switch_margin").unwrap_or(ONE / 20);
        if let Some(node) = reader.top("switch_margin").filter(|_| switch_margin > ONE) {
            self.report.error(node.span, "`switch_margin` is a share from 0 to 1, such as 0.05 for 5%");
        }
        let actions = self.only_listed(layers, Meaning::Action, &self.names.actions, actions);
        let moves = actions.iter().filter_map(|ways| self.ways[ways.clone()].iter().find(|way| way.moves));
        let kinds = &self.words.kind_names;
        let kind = reader
            .top("kind")
            .and_then(|name| find_name(self.report, name, Meaning::Kind, kinds))
            .map(|kind| kinds.id(kind));
        let (facts, kind_facts) = self.starting_facts(layers, kind);
        TypeDef {
            moves: moves.map(|way| way.action).collect(),
            actions,
            goals: self.only_listed(layers, Meaning::Goal, &self.names.goals, goals),
            graph: reader
                .top("graph")
                .and_then(|name| find_name(self.report, name, Meaning::GraphNode, &self.names.nodes)),
            facts,
            kind,
            kind_facts,
            rethink_every: reader.amount("rethink_every").unwrap_or(ONE / 2),
            switch_margin,
            forget_every: reader.amount("forget_every").filter(|seconds| *seconds > 0),
        }
    }

    /// Each layer replaces the list, then adds to it, then takes from it.
    fn only_listed(&self, layers: &[&Node], what: Meaning, names: &Names, all: Vec<Range<usize>>) -> Vec<Range<usize>> {
        let fields = [(format!("{what}s"), true), (format!("add_{what}s"), true), (format!("remove_{what}s"), false)];
        let last_list = layers.iter().rposition(|layer| layer.get(&fields[0].0).is_some());
        let mut kept = if last_list.is_some() { vec![0..0; all.len()] } else { all.clone() };
        for layer in &layers[last_list.unwrap_or(0)..] {
            for (field, has) in &fields {
                for index in layer.list(field).iter().filter_map(|name| find_name(self.report, name, what, names)) {
                    kept[index] = if *has { all[index].clone() } else { 0..0 };
                }
            }
        }
        kept
    }

    pub(super) fn tuned_actions(&self, layers: &[&Node]) -> BTreeMap<usize, Node> {
        self.tuned(layers, "actions", Meaning::Action, &self.names.actions)
    }

    pub(super) fn tuned_goals(&self, layers: &[&Node]) -> BTreeMap<usize, Node> {
        self.tuned(layers, "goals", Meaning::Goal, &self.names.goals)
    }

    /// The declarations of `section` that the layers tune, with the tuned fields replaced.
    fn tuned(&self, layers: &[&Node], section: &str, what: Meaning, names: &Names) -> BTreeMap<usize, Node> {
        let mut tuned = BTreeMap::new();
        for tune in layers.iter().filter_map(|layer| layer.get("tune")).take_while(|_| !self.report.is_full()) {
            self.report.check_fields(tune, &["actions", "goals"]);
            for entry in self.report.table_at(tune, section) {
                let Some(index) = names.find(&entry.key) else {
                    self.report.unknown(entry.span, &what.to_string(), &entry.key, names.iter());
                    continue;
                };
                self.report.mention_key(entry, what);
                let node = tuned.entry(index).or_insert_with(|| self.document.section(section)[index].node.clone());
                let Data::Table(fields) = &mut node.data else { continue };
                let new = self.report.table(&entry.node);
                let replaced: BTreeSet<_> = new.iter().map(|field| &field.key).collect();
                fields.retain(|old| !replaced.contains(&old.key));
                fields.extend_from_slice(new);
            }
        }
        tuned
    }

    fn starting_facts(&self, layers: &[&Node], kind: Option<KindId>) -> (Vec<i64>, Vec<(FactId, i64)>) {
        let (words, report) = (self.words, self.report);
        let mut own: Vec<i64> = words.facts_of(Home::Agent).map(|fact| words.fact(fact).shape.default).collect();
        let mut of_kind = Vec::new();
        for Entry { key, span, node } in layers.iter().flat_map(|layer| report.table_at(layer, "facts")) {
            if !report.is_worth_checking(key) {
                continue;
            }
            let plain = words.plain_fact(key);
            let own_fact = plain.filter(|fact| words.fact(*fact).declared_home() == Home::Agent);
            match own_fact.or_else(|| words.kind_fact(kind?, key)) {
                Some(id) if words.fact(id).per.is_some() => {
                    let help =
                        "its items are objects, which a type cannot name; a scene or the game gives each agent its own";
                    report.error_with_help(*span, format!("`{key}` has `per`, so it starts empty"), help);
                }
                Some(id) => {
                    let fact = words.fact(id);
                    report.mention_part(*span, 0..key.len(), fact.home.meaning());
                    let value = read_value(node, &fact.shape, words, report).unwrap_or(fact.shape.default);
                    match (fact.home, fact.shape.bring_in(value)) {
                        (Home::Agent, value) => own[fact.slot] = value,
                        (_, value) => of_kind.push((id, value)),
                    }
                }
                None if plain.is_some() => {
                    report.error(*span, format!("`{key}` is shared, so a type cannot have its own"))
                }
                None if let Some(owner) = words.kind_named_for(key) => {
                    let help = format!("it is a fact of the kind `{owner}`: give the type `kind = \"{owner}\"`");
                    report.error_with_help(*span, format!("this type has no fact `{key}`"), help);
                }
                None => {
                    report.unknown(*span, "fact", key, words.facts_of(Home::Agent).map(|fact| words.short_name(fact)))
                }
            }
        }
        (own, of_kind)
    }
}

impl<'a> Compiler<'a> {
    /// The type's ancestors, oldest first, and then the type.
    pub(super) fn lineage(&self, entry: &'a Entry) -> Vec<&'a Node> {
        let (report, declared) = (self.report, self.document.section("types"));
        report.check_fields(&entry.node, FIELDS);
        let mut line = vec![entry];
        while let Some(name) = line[line.len() - 1].node.get("extends")
            && let Some(parent) =
                find_name(report, name, Meaning::Type, &self.names.types).map(|index| &declared[index])
        {
            if let Some(start) = line.iter().position(|seen| seen.key == parent.key) {
                // Every type in the cycle comes to it, and one message is enough.
                if line[start..].iter().all(|ty| ty.span >= entry.span) && start == 0 {
                    let names: Vec<_> = line.iter().chain([&parent]).map(|ty| ty.key.as_str()).collect();
                    report.error(name.span, format!("types extend each other in a cycle: {}", names.join(" -> ")));
                }
                break;
            }
            if line.len() > MAX_ANCESTORS {
                report.error(entry.span, format!("a type has at most {MAX_ANCESTORS} ancestors"));
                break;
            }
            line.push(parent);
        }
        line.iter().rev().map(|ty| &ty.node).collect()
    }
}
