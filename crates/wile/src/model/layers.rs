//! Reads fields from tables that are laid over each other: an action, its option, a kind's `use`.
//!
//! Lists follow one another, costs add up, and any other field is taken from the top layer that has it.

use wile_source::{Data, Node, Report, range_in};

use super::Compiler;
use crate::expr::{Checker, Clause, Expr, FactEffect, Mistake, Op, Scope};
use crate::number;

pub(super) trait Compile<T>: FnOnce(Checker<'_>, &str) -> Result<T, Mistake> {}

impl<T, F: FnOnce(Checker<'_>, &str) -> Result<T, Mistake>> Compile<T> for F {}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub layers: &'a [&'a Node],
    pub report: &'a Report,
    pub checker: Checker<'a>,
}

impl<'a> Reader<'a> {
    pub fn new<'c: 'a>(compiler: &Compiler<'c>, layers: &'a [&'a Node], scope: Scope<'a>) -> Self {
        Reader {
            layers,
            report: compiler.report,
            checker: Checker {
                words: compiler.words,
                derived: compiler.derived,
                scope,
                copies_left: compiler.copies_left,
                on_name: None,
            },
        }
    }

    pub fn with_scope(mut self, scope: Scope<'a>) -> Self {
        self.checker.scope = scope;
        self
    }

    /// For what the planner never reads.
    pub fn with_random(self) -> Self {
        self.with_scope(Scope { has_random: true, ..self.checker.scope })
    }

    /// For what a plan counts on.
    pub fn minding_bookings(self) -> Self {
        self.with_scope(Scope { minds_bookings: true, ..self.checker.scope })
    }

    /// Seconds, as a number or an expression.
    pub fn duration(&self, field: &str) -> Option<Expr> {
        self.read_top(field, |node| match node.data {
            Data::Text(_) => self.with_random().at_least(node, 0, "this cannot be negative"),
            _ => self.report.amount(node).map(|seconds| Expr::constant(number::from_f64(seconds))),
        })
    }

    pub fn top(&self, field: &str) -> Option<&'a Node> {
        top(self.layers, field)
    }

    pub fn items(&self, field: &'a str) -> impl Iterator<Item = &'a Node> + use<'a> {
        self.layers.iter().flat_map(move |layer| layer.list(field))
    }

    /// Whether any layer has the field, if only under a wrong name.
    pub fn attempts(&self, field: &str) -> bool {
        self.layers.iter().any(|layer| self.report.attempts(layer, field))
    }

    /// The top layer's value. Those that it hides are read too, so that a mistake in them shows.
    fn read_top<T>(&self, field: &str, read: impl Fn(&Node) -> Option<T>) -> Option<T> {
        self.layers.iter().filter_map(|layer| layer.get(field)).fold(None, |_, node| read(node))
    }

    pub fn flag(&self, field: &str, default: bool) -> bool {
        self.read_top(field, |node| self.report.flag(node)).unwrap_or(default)
    }

    /// A plain number that is not negative, such as seconds.
    pub fn amount(&self, field: &str) -> Option<i64> {
        self.read_top(field, |node| self.report.amount(node)).map(number::from_f64)
    }

    pub fn count(&self, field: &str) -> Option<u32> {
        self.read_top(field, |node| self.report.count(node, 1, 1_000_000_000))
    }

    /// Compiles a string's text, and reports a mistake at its place in the file.
    pub fn compile<T>(&self, node: &Node, compile: impl Compile<T>) -> Option<T> {
        let text = match node.data {
            Data::Bool(true) => "true",
            Data::Bool(false) => "false",
            Data::Table(_) => {
                let help = "write each as text, as in `[\"ammo >= 1\"]` or `[\"armed = true\"]`";
                self.report.error_with_help(node.span, "expected text in quotes, found a table", help);
                return None;
            }
            _ => self.report.text(node)?,
        };
        if !self.report.is_worth_checking(text) || self.report.has_error_in(node.span) {
            return None;
        }
        let report = |Mistake { range, message, help }| self.report.add(node.span_of(range), message, help);
        self.with_mentions(node, text, compile).map_err(report).ok()
    }

    pub fn with_mentions<T>(&self, node: &Node, text: &str, compile: impl Compile<T>) -> Result<T, Mistake> {
        let mention = |name: &str, meaning| self.report.mention_part(node.span, range_in(text, name), meaning);
        compile(Checker { on_name: Some(&mention), ..self.checker }, text)
    }

    /// Conditions that must all hold.
    pub fn all_of(&self, field: &'a str) -> Vec<Clause> {
        let clauses = |node: &'a Node| {
            let clauses = self.compile(node, |checker, text| checker.clauses(text));
            clauses.into_iter().flatten().map(move |clause| placed(clause, node))
        };
        self.items(field).flat_map(clauses).collect()
    }

    /// Conditions of which one is enough.
    pub fn any_of(&self, field: &'a str) -> Vec<Clause> {
        let clause = |node: &Node| Some(placed(self.compile(node, |checker, text| checker.clause(text))?, node));
        self.items(field).filter_map(clause).collect()
    }

    pub fn effects(&self, field: &'a str) -> Vec<FactEffect> {
        let effects = |node| all_placed(self.compile(node, |checker, text| checker.effects(text)), node);
        let wrapped = |effect: FactEffect| {
            let shape = &self.checker.words.fact(effect.fact).shape;
            effect.wrapped(shape)
        };
        self.items(field).flat_map(effects).map(wrapped).collect()
    }

    pub fn sized_effects(&self, field: &'a str) -> Vec<FactEffect> {
        let effects = |node| all_placed(self.compile(node, |checker, text| checker.sized_effects(text)), node);
        self.items(field).flat_map(effects).collect()
    }

    fn number_at(&self, node: &Node) -> Option<Expr> {
        match node.data {
            Data::Text(_) => self.compile(node, |checker, text| checker.number(text)),
            _ => self.report.number(node).map(|value| Expr::constant(number::from_f64(value))),
        }
    }

    /// A number or an expression.
    pub fn number(&self, field: &str) -> Option<Expr> {
        self.number_at(self.top(field)?)
    }

    /// Like [`Self::number`], but a constant below `least` is refused with `complaint`.
    pub fn number_from(&self, field: &str, least: i64, complaint: &str) -> Option<Expr> {
        // A hidden expression may be meant for another kind of target than this layer's.
        for node in self.layers.iter().filter_map(|layer| layer.get(field)) {
            match &node.data {
                Data::Text(text) if self.report.wants_mentions() => {
                    _ = self.with_mentions(node, text, |checker, text| checker.number(text));
                }
                Data::Text(_) => {}
                _ => _ = self.at_least(node, least, complaint),
            }
        }
        self.at_least(self.top(field)?, least, complaint)
    }

    fn at_least(&self, node: &Node, least: i64, complaint: &str) -> Option<Expr> {
        let expr = self.number_at(node)?;
        if expr.as_constant().is_some_and(|value| value < least) {
            return self.report.refuse(node, complaint.into());
        }
        Some(expr)
    }

    /// The sum of the layers' costs. `default` stands in for the bottom layer's.
    pub fn cost(&self, default: i64) -> Expr {
        let cost = |layer: &&Node| self.at_least(layer.get("cost")?, 0, "a cost cannot be negative");
        let base = cost(&self.layers[0]).unwrap_or(Expr::constant(default));
        self.layers[1..].iter().filter_map(cost).fold(base, |sum, cost| Expr::new(Op::Add, [sum, cost]))
    }
}

fn placed(clause: Clause, node: &Node) -> Clause {
    Clause { place: node.span_of(clause.range.clone()), ..clause }
}

fn all_placed(effects: Option<Vec<FactEffect>>, node: &Node) -> impl Iterator<Item = FactEffect> {
    effects.into_iter().flatten().map(|effect| FactEffect { span: node.span, ..effect })
}

pub(super) fn top<'a>(layers: &[&'a Node], field: &str) -> Option<&'a Node> {
    layers.iter().rev().find_map(|layer| layer.get(field))
}
