//! What the readers of a scene's tables share.

use wile::inspect::Assignment;
use wile::{Error, Fact, ObjectId, Runtime};
use wile_source::{Data, Entry, Node, Report, Span};

pub(crate) trait Reading {
    /// Notes a call that the runtime refused as a mistake at `span`.
    fn accept<T>(&self, span: Span, result: Result<T, Error>) -> Option<T>;

    /// What `find` makes of an entry's key.
    fn resolve_key<T>(&self, entry: &Entry, find: impl FnOnce(&str) -> Result<T, Error>) -> Option<T>;

    /// What `find` makes of a node's text: the thing that it names, or its compiled expression.
    fn resolve<T>(&self, node: &Node, find: impl FnOnce(&str) -> Result<T, Error>) -> Option<T>;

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

/// Reads the value that `node` gives a fact.
pub(crate) fn read_assignment(
    report: &Report,
    runtime: &Runtime,
    owner: Option<ObjectId>,
    fact: Fact,
    node: &Node,
) -> Option<Assignment> {
    report.accept(node.span, Assignment::new(runtime, owner, fact, &read_value(report, node)?))
}

/// A bool, a number or a name, as text.
pub(crate) fn read_value(report: &Report, node: &Node) -> Option<String> {
    let text = match &node.data {
        Data::Bool(flag) => flag.to_string(),
        Data::Integer(_) | Data::Float(_) => report.number(node)?.to_string(),
        Data::Text(text) => text.trim().into(),
        _ => return report.refuse(node, "expected true, false, a number or a name".into()),
    };
    report.is_worth_checking(&text).then_some(text)
}
