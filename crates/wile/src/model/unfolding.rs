//! Lays out the tables that make up each way of an action or goal, before any of them is compiled.

use std::collections::BTreeSet;

use wile_source::Node;

use super::behavior::{HOOK_FIELDS, RUNNING_FIELDS};
use super::layers::top;
use super::{Compiler, Targets};
use crate::ids::KindId;

const AIM_FIELDS: &[&str] = &[
    "when",
    "abort_when",
    "search_radius",
    "nearest",
    "within",
    "beyond",
    "by_path",
    "arrived_when",
    "enabled",
    "with",
];
const STEP_FIELDS: &[&str] = &["requires", "keeps", "effects", "advertises", "cost"];
const GOAL_FIELDS: &[&str] = &["wants", "does", "cost", "score_multiplier", "target"];

/// Tables to lay over each other, and the names of the options among them.
#[derive(Clone, Default)]
pub(super) struct Stack<'n> {
    pub layers: Vec<&'n Node>,
    pub options: Vec<&'n str>,
}

/// Takes each stack with its targets, and returns `None` to stop. With no targets it makes no way, but
/// its fields must still be right.
pub(super) type Visitor<'v, 'n> = &'v mut dyn FnMut(&Stack<'n>, Option<Targets>) -> Option<()>;

pub(super) fn action_fields(more: &[&'static str]) -> Vec<&'static str> {
    [STEP_FIELDS, more, AIM_FIELDS, HOOK_FIELDS, RUNNING_FIELDS].concat()
}

fn goal_fields(more: &[&'static str]) -> Vec<&'static str> {
    [GOAL_FIELDS, more, AIM_FIELDS, HOOK_FIELDS].concat()
}

impl<'a> Compiler<'a> {
    pub(super) fn unfold_action<'n>(&self, node: &'n Node, visit: Visitor<'_, 'n>) -> Option<()>
    where
        'a: 'n,
    {
        self.report.check_fields(node, &action_fields(&["target", "uses", "moves", "options"]));
        for stack in self.with_options(&Stack::default(), node, &action_fields(&["name", "target", "uses", "moves"])) {
            let uses = top(&stack.layers, "uses").is_some_and(|uses| self.report.flag(uses) == Some(true));
            let all_targets = self.targets(&stack, uses);
            if all_targets.is_empty() {
                visit(&stack, None)?;
            }
            for targets in all_targets {
                if let Some(table) = self.use_table(targets).filter(|_| uses) {
                    let stacks = self.with_options(&stack, table, &action_fields(&["name"]));
                    stacks.iter().try_for_each(|stack| visit(stack, Some(targets)))?;
                    continue;
                }
                if uses && !self.attempts_use(targets) {
                    let place = top(&stack.layers, "target").unwrap_or(node).span;
                    self.report.error(place, "`uses = true` needs kinds that have a `use` table");
                }
                visit(&stack, Some(targets))?;
            }
        }
        Some(())
    }

    pub(super) fn unfold_goal<'n>(&self, node: &'n Node, visit: Visitor<'_, 'n>) -> Option<()> {
        self.report.check_fields(node, &goal_fields(&["priority", "commitment", "options"]));
        for stack in self.with_options(&Stack::default(), node, &goal_fields(&["name"])) {
            let all_targets = self.targets(&stack, false);
            if all_targets.is_empty() {
                visit(&stack, None)?;
            }
            all_targets.into_iter().try_for_each(|targets| visit(&stack, Some(targets)))?;
        }
        Some(())
    }

    /// A kind's `use` table with no action under it.
    pub(super) fn unfold_use(&self, kind: KindId) -> Vec<Stack<'a>> {
        let unfold = |table| self.with_options(&Stack::default(), table, &action_fields(&["name"]));
        self.use_table(Targets::Kind(kind)).map(unfold).unwrap_or_default()
    }

    fn attempts_use(&self, targets: Targets) -> bool {
        let kinds = self.document.section("kinds");
        self.kind_of(targets).is_some_and(|kind| self.report.attempts(&kinds[kind.index()].node, "use"))
    }

    /// `below` with `node` on it: once for each of the node's options, or once if it has none.
    fn with_options<'n>(&self, below: &Stack<'n>, node: &'n Node, fields: &[&str]) -> Vec<Stack<'n>> {
        if self.report.is_full() {
            return Vec::new();
        }
        let layers = [&below.layers[..], &[node]].concat();
        if node.list("options").is_empty() {
            return vec![Stack { layers, options: below.options.clone() }];
        }
        let mut seen = BTreeSet::new();
        let stack = |option: &'n Node| {
            self.report.check_fields(option, fields);
            let name_node = self.report.required(option, "name")?;
            let name = self.report.text(name_node)?;
            if !seen.insert(wile_source::composed(name)) {
                self.report.error(name_node.span, format!("two options are named `{name}`"));
            }
            Some(Stack { layers: [&layers[..], &[option]].concat(), options: [&below.options[..], &[name]].concat() })
        };
        node.list("options").iter().filter_map(stack).collect()
    }

    pub(super) fn use_table(&self, targets: Targets) -> Option<&'a Node> {
        self.document.section("kinds")[self.kind_of(targets)?.index()].node.get("use")
    }
}
