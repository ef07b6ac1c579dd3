//! An agent type as the lints see it.

use rustc_hash::{FxHashMap, FxHashSet};
use wile_source::{Data, Document, Node, Span};

use super::SceneUses;
use crate::ids::{ActionId, GoalId, Subject};
use crate::model::{Child, GoalWay, Model, TypeDef, Way};

pub struct AgentRole<'a> {
    model: &'a Model,
    pub index: usize,
    pub def: &'a TypeDef,
    /// `None` in a domain that declares no types.
    pub name: Option<&'a str>,
    /// Other types extend it and the scene has no agent of it, so it may be incomplete on purpose.
    pub is_base: bool,
    /// The goals that it has and that its graph, if any, leads to.
    pub pursued: Vec<GoalId>,
    /// Where its own `goals` and `actions` name each.
    pub listed: FxHashMap<Subject, Span>,
}

fn text(node: &Node) -> Option<&str> {
    if let Data::Text(text) = &node.data { Some(text) } else { None }
}

impl<'a> AgentRole<'a> {
    pub fn all(model: &'a Model, document: &'a Document, scene: &SceneUses) -> Vec<AgentRole<'a>> {
        let (declared, names) = (document.section("types"), &model.names);
        let extended: FxHashSet<_> = declared.iter().filter_map(|ty| text(ty.node.get("extends")?)).collect();
        let role = |(index, def): (usize, &'a TypeDef)| {
            let entry = declared.get(index);
            let list = |field| entry.map_or(&[][..], |entry| entry.node.list(field)).iter();
            let goal = |node: &Node| Some((Subject::Goal(names.goals.id_of(text(node)?)?), node.span));
            let action = |node: &Node| Some((Subject::Action(names.actions.id_of(text(node)?)?), node.span));
            AgentRole {
                model,
                index,
                def,
                name: entry.map(|entry| &*entry.key),
                is_base: entry.is_some_and(|entry| extended.contains(&*entry.key)) && !scene.types.contains(&index),
                pursued: pursued(model, def),
                listed: list("goals")
                    .chain(list("add_goals"))
                    .filter_map(goal)
                    .chain(list("actions").chain(list("add_actions")).filter_map(action))
                    .collect(),
            }
        };
        model.types.iter().enumerate().map(role).collect()
    }

    pub fn ways(&self) -> impl Iterator<Item = &'a Way> + use<'a> {
        let model = self.model;
        self.def.actions.iter().flat_map(move |ways| &model.ways[ways.clone()])
    }

    pub fn goal_ways(&self) -> impl Iterator<Item = &'a GoalWay> + use<'a> {
        let model = self.model;
        self.def.goals.iter().flat_map(move |ways| &model.goal_ways[ways.clone()])
    }

    pub fn ways_of_action(&self, action: ActionId) -> &'a [Way] {
        &self.model.ways[self.def.actions[action.index()].clone()]
    }

    pub fn ways_of_goal(&self, goal: GoalId) -> &'a [GoalWay] {
        &self.model.goal_ways[self.def.goals[goal.index()].clone()]
    }
}

fn pursued(model: &Model, def: &TypeDef) -> Vec<GoalId> {
    let mut is_led_to = vec![def.graph.is_none(); def.goals.len()];
    let (mut seen, mut rest) = (FxHashSet::default(), Vec::from_iter(def.graph));
    while let Some(node) = rest.pop() {
        for child in &model.graph[node].children {
            match *child {
                Child::Goal(goal) => is_led_to[goal.index()] = true,
                Child::Node(node) => rest.extend(seen.insert(node).then_some(node)),
            }
        }
    }
    (0..def.goals.len())
        .filter(|goal| is_led_to[*goal] && !def.goals[*goal].is_empty())
        .map(|goal| model.names.goals.id(goal))
        .collect()
}
