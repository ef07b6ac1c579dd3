//! Reads a `target`: kinds to choose from, or an expression that gives one object or place.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use wile_source::{Data, Meaning, Node};

use super::layers::{Reader, top};
use super::unfolding::Stack;
use super::{Compiler, Model};
use crate::expr::{Expr, Op, Scope};
use crate::ids::KindId;
use crate::vocabulary::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Targets {
    None,
    Kind(KindId),
    /// What the [`TargetExpr`] at this index gives now.
    Given(u32),
}

#[derive(Debug)]
pub(crate) struct TargetExpr {
    pub expr: Expr,
    pub text: Arc<str>,
    pub ty: Type,
    /// It calls a sensor or copies a position, so a plan keeps what it gave.
    pub is_held: bool,
}

/// Equal expressions share an index, so that a goal and its steps hold one answer.
#[derive(Default)]
pub(super) struct TargetExprs {
    pub all: Vec<TargetExpr>,
    by_expr: FxHashMap<Expr, u32>,
}

impl Compiler<'_> {
    /// `None` if there is no target.
    pub(super) fn type_of(&self, targets: Targets) -> Option<Type> {
        match targets {
            Targets::None => None,
            Targets::Kind(kind) => Some(Type::Object(Some(kind))),
            Targets::Given(index) => Some(self.target_exprs.borrow().all[index as usize].ty.clone()),
        }
    }

    pub(super) fn kind_of(&self, targets: Targets) -> Option<KindId> {
        if let Some(Type::Object(kind)) = self.type_of(targets) { kind } else { None }
    }

    pub(super) fn targets(&self, stack: &Stack<'_>, uses: bool) -> Vec<Targets> {
        let Some(node) = top(&stack.layers, "target") else {
            return if uses { self.usable.iter().copied().map(Targets::Kind).collect() } else { vec![Targets::None] };
        };
        // Those of the lower layers too, as they apply again once an option's goes.
        let items = stack.layers.iter().flat_map(|layer| layer.list("target"));
        for item in items.take_while(|_| self.report.wants_mentions()) {
            match &item.data {
                Data::Text(text) if self.is_expression(text) => {
                    _ = self.target_reader().with_mentions(item, text, |checker, text| checker.object_or_place(text));
                }
                _ => self.report.mention(item, Meaning::Kind),
            }
        }
        if node.items().is_empty() {
            self.report.error(node.span, "`target` names no kind");
        }
        let mut seen = FxHashSet::default();
        node.items().iter().filter_map(|item| self.target(item)).filter(|targets| seen.insert(*targets)).collect()
    }

    /// Any other text is meant for a kind.
    fn is_expression(&self, text: &str) -> bool {
        let (words, name) = (self.words, text.trim());
        words.kind_names.find(text).is_none()
            && (words.plain_fact(name).is_some()
                || words.derived_names.find(name).is_some()
                || words.sensor_names.find(name).is_some()
                || words.role_names.find(name).is_some()
                || name == "job_target" && !words.role_names.is_empty()
                || name == "self"
                || name.starts_with("if ")
                || name.contains(['.', '(', '[']))
    }

    fn target_reader(&self) -> Reader<'_> {
        Reader::new(self, &[], Scope::untargeted("this is what gives the target"))
    }

    fn target(&self, item: &Node) -> Option<Targets> {
        let (words, text) = (self.words, self.report.text(item).filter(|text| self.report.is_worth_checking(text))?);
        if !self.is_expression(text) {
            return words.kind_names.id_of(text).map(Targets::Kind).or_else(|| {
                let is_located = |fact: &_| matches!(words.fact(*fact).shape.ty, Type::Object(_) | Type::Place);
                let facts = words.fact_ids().filter(is_located).map(|fact| words.fact_names.name(fact.index()));
                self.report.unknown(item.span, "kind", text, words.kind_names.iter().chain(facts));
                None
            });
        }
        let (expr, ty) = self.target_reader().compile(item, |checker, text| checker.object_or_place(text))?;
        let TargetExprs { all, by_expr } = &mut *self.target_exprs.borrow_mut();
        let index = by_expr.entry(expr).or_insert_with_key(|expr| {
            let is_held = expr.any(&|part| matches!(part.op, Op::Sensor(_) | Op::Position));
            all.push(TargetExpr { expr: expr.clone(), text: text.trim().into(), ty, is_held });
            all.len() as u32 - 1
        });
        Some(Targets::Given(*index))
    }
}

impl Model {
    pub fn target_expr(&self, targets: Targets) -> Option<&TargetExpr> {
        if let Targets::Given(index) = targets { Some(&self.target_exprs[index as usize]) } else { None }
    }

    pub(super) fn find_target_sensors(&mut self) {
        self.has_held_targets = self.target_exprs.iter().any(|target| target.is_held);
        for target in &self.target_exprs {
            target.expr.walk(&mut |part| {
                if let Op::Sensor(sensor) = part.op {
                    let def = &mut self.words.sensors[sensor.index()];
                    def.gives_target |= matches!(def.shape.ty, Type::Object(_) | Type::Place);
                }
            });
        }
    }
}
