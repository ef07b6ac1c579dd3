//! Where each header, key and value stands in a TOML text.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::parser::{Event, EventKind, parse_document};

use crate::edit::path::{FieldPath, Step, joined};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Header,
    Scalar,
    List,
    InlineTable,
}

/// A header, a `key = value`, or an item of a list.
#[derive(Clone, Debug)]
pub struct Spot {
    pub path: FieldPath,
    pub form: Form,
    /// The keys that are written here, each with its place in `path`.
    pub keys: Vec<(usize, Range<usize>)>,
    pub span: Range<usize>,
    pub value: Range<usize>,
    /// The header, list or inline table that holds it.
    pub holder: Option<usize>,
}

/// The spots of a text that is valid TOML, in the order in which they start.
pub fn spots_in(text: &str) -> Vec<Spot> {
    let source = Source::new(text);
    let mut events: Vec<Event> = Vec::new();
    parse_document(&source.lex().into_vec(), &mut events, &mut ());
    let mut finder = SpotFinder::default();
    for event in events {
        let span = event.span().start()..event.span().end();
        match event.kind() {
            EventKind::SimpleKey => {
                let mut key = String::new();
                source.get(event).inspect(|raw| raw.decode_key(&mut key, &mut ()));
                finder.keys.push((key, span));
            }
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => finder.header_start = span.start,
            EventKind::StdTableClose => finder.add_header(span.end, false),
            EventKind::ArrayTableClose => finder.add_header(span.end, true),
            EventKind::Scalar => finder.add_value(Form::Scalar, span),
            EventKind::ArrayOpen => finder.add_value(Form::List, span),
            EventKind::InlineTableOpen => finder.add_value(Form::InlineTable, span),
            EventKind::ArrayClose | EventKind::InlineTableClose => finder.close(span.end),
            _ => {}
        }
    }
    finder.spots
}

#[derive(Default)]
struct SpotFinder {
    spots: Vec<Spot>,
    keys: Vec<(String, Range<usize>)>,
    header_start: usize,
    /// The holders that are open, each with how many values it has so far.
    open: Vec<(usize, usize)>,
    /// The latest index of each `[[list]]`.
    table_lists: Vec<(FieldPath, usize)>,
}

impl SpotFinder {
    fn add_header(&mut self, end: usize, is_list: bool) {
        let (mut path, mut keys) = (FieldPath::new(), Vec::new());
        let count = self.keys.len();
        for (key, span) in self.keys.drain(..) {
            keys.push((path.len(), span));
            path.push(Step::Key(key));
            let adds_item = is_list && keys.len() == count;
            if let Some((_, latest)) = self.table_lists.iter_mut().find(|(list, _)| *list == path) {
                *latest += usize::from(adds_item);
                path.push(Step::Index(*latest));
            } else if adds_item {
                self.table_lists.push((path.clone(), 0));
                path.push(Step::Index(0));
            }
        }
        let span = self.header_start..end;
        self.open = vec![(self.spots.len(), 0)];
        self.spots.push(Spot { path, form: Form::Header, keys, value: span.clone(), span, holder: None });
    }

    fn add_value(&mut self, form: Form, value: Range<usize>) {
        let holder = self.open.last().map(|(holder, _)| *holder);
        let mut path = match self.open.last_mut() {
            Some((list, count)) if self.spots[*list].form == Form::List => {
                *count += 1;
                joined(&self.spots[*list].path, Step::Index(*count - 1))
            }
            Some((table, _)) => self.spots[*table].path.clone(),
            None => FieldPath::new(),
        };
        let mut keys = Vec::new();
        for (key, span) in self.keys.drain(..) {
            keys.push((path.len(), span));
            path.push(Step::Key(key));
        }
        if form != Form::Scalar {
            self.open.push((self.spots.len(), 0));
        }
        let span = keys.first().map_or(value.start, |(_, key)| key.start)..value.end;
        self.spots.push(Spot { path, form, keys, span, value, holder });
    }

    fn close(&mut self, end: usize) {
        if let Some((holder, _)) = self.open.pop() {
            (self.spots[holder].span.end, self.spots[holder].value.end) = (end, end);
        }
    }
}
