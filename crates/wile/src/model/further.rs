//! Reads `with`: the further targets of an action or goal.

use wile_source::{Data, Entry, Meaning, Node, composed};

use super::layers::{Reader, top};
use super::unfolding::Stack;
use super::{Aim, Compiler, find_name};
use crate::expr::{Clause, Expr, Scope, is_name};
use crate::ids::{Binding, FurtherName, KindId, MAX_FURTHER, NONE};

/// A further target.
#[derive(Debug)]
pub(crate) struct Further {
    pub name: FurtherName,
    pub kind: KindId,
    pub search_radius: Option<Expr>,
    pub nearest: Option<u32>,
    /// From here on in the aim's `when_target`, the conditions need this one to be known.
    pub first_condition: usize,
}

/// The layers' tables for each name.
pub(super) struct DeclaredFurther<'n> {
    /// A kind is `None` if it has a mistake.
    pub names: Vec<(&'n str, Option<KindId>)>,
    layers: Vec<Vec<&'n Node>>,
}

impl Aim {
    /// Whether its further targets have yet to be chosen.
    #[inline]
    pub fn is_partial(&self, target: Binding) -> bool {
        !self.further.is_empty() && target.with == NONE
    }

    /// The parts of `when` that read a candidate, and can be judged on this one.
    #[inline]
    pub fn when_for(&self, target: Binding) -> &[Clause] {
        if self.is_partial(target) { &self.when_target[..self.further[0].first_condition] } else { &self.when_target }
    }

    /// Those that can be judged once this further target is chosen, and no sooner.
    pub fn when_of_further(&self, index: usize) -> &[Clause] {
        let end = self.further.get(index + 1).map_or(self.when_target.len(), |next| next.first_condition);
        &self.when_target[self.further[index].first_condition..end]
    }

    pub fn has_any_nearest(&self) -> bool {
        self.nearest.is_some() || self.further.iter().any(|further| further.nearest.is_some())
    }

    pub fn has_same_further(&self, other: &Aim) -> bool {
        let key = |further: &Further| (further.name, further.kind);
        self.further.iter().map(key).eq(other.further.iter().map(key))
    }

    /// For each further target that has a namesake in the goal: its index here, and there.
    pub fn ties_to(&self, goal: &Aim) -> impl Iterator<Item = (usize, usize)> {
        let namesake = |name| goal.further.iter().position(|other| other.name == name);
        self.further.iter().enumerate().filter_map(move |(index, further)| Some((index, namesake(further.name)?)))
    }
}

impl Compiler<'_> {
    pub(super) fn declare_further<'n>(&self, stack: &Stack<'n>) -> DeclaredFurther<'n> {
        let (words, report) = (self.words, self.report);
        let mut declared = DeclaredFurther { names: Vec::new(), layers: Vec::new() };
        for Entry { key, span, node } in stack.layers.iter().flat_map(|layer| report.table_at(layer, "with")) {
            let is_taken = words.plain_fact(key).is_some()
                || [&words.derived_names, &words.sensor_names].iter().any(|names| names.find(key).is_some());
            if !is_name(key) || ["it", "distance", "success_rate"].contains(&&**key) {
                report.error(*span, format!("an expression could not name `{key}`"));
            } else if is_taken {
                report.error(*span, format!("`{key}` is a fact or a sensor, so a further target needs another name"));
            }
            if let Data::Table(_) = node.data {
                report.check_fields(node, &["target", "when", "nearest", "search_radius"]);
            }
            let index = declared.names.iter().position(|(name, _)| composed(name) == composed(key));
            if index.is_none() && declared.names.len() == MAX_FURTHER {
                report.error(*span, format!("`with` has at most {MAX_FURTHER} names"));
                report.excuse(key);
                continue;
            }
            let index = index.unwrap_or_else(|| {
                declared.names.push((key, None));
                declared.layers.push(Vec::new());
                declared.names.len() - 1
            });
            declared.layers[index].push(node);
            let kind = match node.data {
                Data::Table(_) if declared.layers[index].len() > 1 => node.get("target"),
                Data::Table(_) => report.required(node, "target"),
                _ => Some(node),
            };
            if let Some(kind) = kind {
                let found = find_name(report, kind, Meaning::Kind, &words.kind_names);
                declared.names[index].1 = found.map(|kind| words.kind_names.id(kind));
            }
        }
        declared
    }

    /// Adds them to `aim`, and their conditions to its `when_target`.
    pub(super) fn add_further(&mut self, aim: &mut Aim, reader: &Reader<'_>, declared: &DeclaredFurther<'_>) {
        let of_action = std::mem::take(&mut aim.when_target);
        let needing = |count: usize| of_action.iter().filter(move |it| it.expr.further_needed() == count).cloned();
        aim.when_target.extend(needing(0));
        let scope = reader.checker.scope;
        let same_for_all = Scope { subject: scope.subject, ..Scope::untargeted("it is the same for every candidate") };
        let further = declared.names.iter().zip(&declared.layers).enumerate().map(|(index, ((name, kind), layers))| {
            let own = Reader { layers, ..*reader }.with_scope(Scope { further: &declared.names[..=index], ..scope });
            let first_condition = aim.when_target.len();
            aim.when_target.extend(own.all_of("when").into_iter().chain(needing(index + 1)));
            Some(Further {
                name: self.names.further.intern_id(name),
                search_radius: own.with_scope(same_for_all).number_from(
                    "search_radius",
                    0,
                    "a distance cannot be negative",
                ),
                nearest: own.count("nearest"),
                first_condition,
                kind: (*kind)?,
            })
        });
        aim.further = further.collect::<Vec<_>>().into_iter().flatten().collect();
    }

    /// A name that a goal and the action that it `does` share must be of one kind.
    pub(super) fn check_ties(&self, stack: &Stack<'_>, declared: &DeclaredFurther<'_>, does: &Node) {
        let Some(of_goal) = top(&stack.layers, "with") else { return };
        let layers = [does].into_iter().chain(does.list("options"));
        for Entry { key, node, .. } in layers.filter_map(|layer| layer.get("with")).flat_map(Node::entries) {
            let Data::Text(kind) = &node.get("target").unwrap_or(node).data else { continue };
            let own = declared.names.iter().find(|(name, _)| composed(name) == composed(key)).and_then(|it| it.1);
            if own.zip(self.words.kind_names.id_of(kind)).is_some_and(|(own, other): (KindId, KindId)| own != other) {
                let help = "a goal and its action mean one object by one name; give them one kind, or two names";
                let message = format!("`{key}` is of the kind `{kind}` in the action that this goal does");
                self.report.error_with_help(of_goal.span, message, help);
            }
        }
    }
}
