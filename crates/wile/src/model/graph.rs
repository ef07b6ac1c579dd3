//! Reads the behavior graph.

use wile_source::{Data, Entry, Meaning, Node};

use super::Compiler;
use super::layers::Reader;
use crate::expr::{Clause, Scope};
use crate::ids::GoalId;

/// Bounds the recursion of goal choice.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Child {
    Node(usize),
    Goal(GoalId),
}

#[derive(Debug)]
pub(crate) struct GraphNode {
    pub holds_while: Vec<Clause>,
    /// True for `first`, false for `cheapest`.
    pub ranked: bool,
    pub children: Vec<Child>,
}

#[derive(Clone, Copy)]
enum Visit {
    Never,
    Open,
    Done { height: usize },
}

impl Compiler<'_> {
    pub(super) fn graph(&self) -> Vec<GraphNode> {
        let nodes: Vec<_> = self.document.section("graph").iter().map(|entry| self.graph_node(entry)).collect();
        let mut visits = vec![Visit::Never; nodes.len()];
        for node in 0..nodes.len() {
            if self.height(&nodes, node, &mut Vec::new(), &mut visits).is_none() {
                break;
            }
        }
        nodes
    }

    fn graph_node(&self, Entry { key, span, node }: &Entry) -> GraphNode {
        self.report.check_fields(node, &["while", "first", "cheapest"]);
        if !matches!(node.data, Data::Table(_)) {
            return GraphNode { holds_while: Vec::new(), ranked: true, children: Vec::new() };
        }
        if self.names.goals.find(key).is_some() {
            self.report.error(*span, format!("`{key}` is both a goal and a graph node"));
        }
        let ranked = node.get("first").is_some();
        let has_children = self.report.attempts(node, "first") || self.report.attempts(node, "cheapest");
        if !has_children || ranked && node.get("cheapest").is_some() {
            self.report.error(*span, "a graph node has either `first` or `cheapest`");
        }
        let scope = Scope::untargeted("a graph node has no target; read an object fact, as in `foe.health`");
        let children = node.list(if ranked { "first" } else { "cheapest" });
        GraphNode {
            holds_while: Reader::new(self, &[node], scope).all_of("while"),
            ranked,
            children: children.iter().filter_map(|child| self.child(child)).collect(),
        }
    }

    fn child(&self, node: &Node) -> Option<Child> {
        let (name, goals, nodes) = (self.report.text(node)?, &self.names.goals, &self.names.nodes);
        let child = goals.id_of(name).map(Child::Goal).or(nodes.find(name).map(Child::Node));
        match child {
            Some(Child::Goal(_)) => self.report.mention(node, Meaning::Goal),
            Some(Child::Node(_)) => self.report.mention(node, Meaning::GraphNode),
            None => self.report.unknown(node.span, "goal or node", name, goals.iter().chain(nodes.iter())),
        }
        child
    }

    /// How far the graph goes below `node`; `None`, once reported, for a cycle or too great a depth.
    fn height(&self, nodes: &[GraphNode], node: usize, path: &mut Vec<usize>, visits: &mut [Visit]) -> Option<usize> {
        let place = self.document.section("graph")[node].span;
        let height = match visits[node] {
            Visit::Done { height } => height,
            Visit::Open => {
                let cycle = path.iter().skip_while(|step| **step != node).chain([&node]);
                let names: Vec<_> = cycle.map(|step| self.names.nodes.name(*step)).collect();
                self.report.error(place, format!("the graph has a cycle: {}", names.join(" -> ")));
                return None;
            }
            Visit::Never if path.len() > MAX_DEPTH => 0,
            Visit::Never => {
                visits[node] = Visit::Open;
                path.push(node);
                let mut height = 0;
                for child in &nodes[node].children {
                    if let Child::Node(child) = child {
                        height = height.max(1 + self.height(nodes, *child, path, visits)?);
                    }
                }
                path.pop();
                visits[node] = Visit::Done { height };
                height
            }
        };
        if path.len() + height > MAX_DEPTH {
            self.report.error(place, format!("the graph is more than {MAX_DEPTH} nodes deep"));
            return None;
        }
        Some(height)
    }
}
