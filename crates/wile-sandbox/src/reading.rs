//! What the readers of a scene's tables share.

use wile::inspect::{Assignment, Grammar};
use wile::{Domain, Error, Fact, ObjectId, Runtime, Value};
use wile_source::{Data, Entry, Meaning, Node, Report, Span};

use crate::mentions::mention_trimmed;

pub(crate) trait Reading {
    /// Notes a call that the runtime refused as a mistake at `span`.
    fn accept<T>(&self, span: Span, result: Result<T, Error>) -> Option<T>;

    /// What `find` makes of an entry's key.
    fn resolve_key<T>(&self, entry: &Entry, find: impl FnOnce(&str) -> Result<T, Error>) -> Option<T>;

    /// What `find` makes of a node's text: the thing that it names, or its compiled expression.
    fn resolve<T>(&self, node: &Node, find: impl FnOnce(&str) -> Result<T, Error>) -> Option<T>;

    /// The declaration that a node's text is the name of.
    fn named<T>(&self, node: &Node, meaning: Meaning, find: impl FnOnce(&str) -> Result<T, Error>) -> Option<T>;

    /// A node's expression. `parse` is the call that `grammar` stands for.
    fn compiled<T>(
        &self,
        node: &Node,
        runtime: &Runtime,
        grammar: Grammar,
        parse: impl FnOnce(&Runtime, &str) -> Result<T, Error>,
    ) -> Option<T>;

    /// Two or three coordinates.
    fn point(&self, node: &Node) -> Option<[f64; 3]>;
}

impl Reading for Report {
    fn accept<T>(&self, span: Span, result: Result<T, Error>) -> Option<T> {
        let note = |error: Error| match error {
            Error::UnknownName { what, name, suggestion, .. } => {
                self.add(
                    span,
                    format!("unknown {what} `{name}`"),
                    suggestion.map(|other| format!("did you mean `{other}`?")),
                );
            }
            Error::BadExpression { message, help, .. } => self.add(span, message, help),
            _ => self.error(span, error.to_string()),
        };
        result.map_err(note).ok()
    }

    fn resolve_key<T>(&self, entry: &Entry, find: impl FnOnce(&str) -> Result<T, Error>) -> Option<T> {
        self.is_worth_checking(&entry.key).then(|| self.accept(entry.span, find(&entry.key)))?
    }

    fn resolve<T>(&self, node: &Node, find: impl FnOnce(&str) -> Result<T, Error>) -> Option<T> {
        let result = find(self.text(node).filter(|text| self.is_worth_checking(text))?);
        let span =
            if let Err(Error::BadExpression { range, .. }) = &result { node.span_of(range.clone()) } else { node.span };
        self.accept(span, result)
    }

    fn named<T>(&self, node: &Node, meaning: Meaning, find: impl FnOnce(&str) -> Result<T, Error>) -> Option<T> {
        self.resolve(node, find).inspect(|_| self.mention(node, meaning))
    }

    fn compiled<T>(
        &self,
        node: &Node,
        runtime: &Runtime,
        grammar: Grammar,
        parse: impl FnOnce(&Runtime, &str) -> Result<T, Error>,
    ) -> Option<T> {
        self.resolve(node, |text| {
            if self.wants_mentions() {
                for (range, meaning) in grammar.mentions(runtime, text) {
                    self.mention_part(node.span, range, meaning);
                }
            }
            parse(runtime, text)
        })
    }

    fn point(&self, node: &Node) -> Option<[f64; 3]> {
        match node.items() {
            [x, y] => Some([self.number(x)?, self.number(y)?, 0.0]),
            [x, y, z] => Some([self.number(x)?, self.number(y)?, self.number(z)?]),
            items => {
                let help = (items.len() > 3).then(|| "a decimal has a point, not a comma, as in `1.5`".into());
                self.add(node.span, "expected a position: `[x, y]` or `[x, y, z]`".into(), help);
                None
            }
        }
    }
}

/// Whether the fact has `per`.
pub(crate) fn has_entries(domain: &Domain, fact: Fact) -> bool {
    domain.fact_declaration(fact).is_ok_and(|declared| declared.per.is_some())
}

/// Reads the value that `node` gives a fact or, if that has `per`, each entry of its table.
pub(crate) fn read_assignments(
    report: &Report,
    runtime: &Runtime,
    owner: Option<ObjectId>,
    fact: Fact,
    node: &Node,
) -> Vec<Assignment> {
    if !has_entries(runtime.domain(), fact) {
        if matches!(node.data, Data::Table(_)) && runtime.domain().inventories().next().is_some() {
            let message = format!("`{}` has no `per`, so it takes one value", runtime.domain().fact_name(fact));
            report.error(node.span, message);
            return Vec::new();
        }
        return Vec::from_iter(read_assignment(report, runtime, owner, (fact, None), node));
    }
    if !matches!(node.data, Data::Table(_)) {
        report.error_with_help(node.span, "expected a number for each item", "write them as `{ ore = 2, coal = 1 }`");
    }
    let entry = |entry: &Entry| {
        let item = report.resolve_key(entry, |name| runtime.find(name))?;
        report.mention_key(entry, Meaning::Member);
        let text = read_value(report, &entry.node)?;
        report.accept(entry.span, Assignment::with_item(runtime, owner, (fact, Some(item)), &text))
    };
    node.entries().iter().filter_map(entry).collect()
}

/// Reads the value that `node` gives a fact, or one item's entry in it.
pub(crate) fn read_assignment(
    report: &Report,
    runtime: &Runtime,
    owner: Option<ObjectId>,
    place: (Fact, Option<ObjectId>),
    node: &Node,
) -> Option<Assignment> {
    let text = read_value(report, node)?;
    let assignment = report.accept(node.span, Assignment::with_item(runtime, owner, place, &text))?;
    if matches!(assignment.value, Value::Object(Some(_)) | Value::Place(Some(_))) && runtime.find(&text).is_ok() {
        mention_trimmed(report, node, Meaning::Member);
    }
    Some(assignment)
}

/// A bool, a number, a name or a position, as text.
pub(crate) fn read_value(report: &Report, node: &Node) -> Option<String> {
    let text = match &node.data {
        Data::Bool(flag) => flag.to_string(),
        Data::Integer(_) | Data::Float(_) => report.number(node)?.to_string(),
        Data::Text(text) => text.trim().into(),
        Data::List(_) => report.point(node).map(|[x, y, z]| format!("[{x}, {y}, {z}]"))?,
        _ => return report.refuse(node, "expected true, false, a number, a name or a position".into()),
    };
    report.is_worth_checking(&text).then_some(text)
}
