//! Where a document names what it declares, as the compiler resolved it. An editor renames by these.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use crate::{Data, Document, Entry, Node, Report, Span};

/// The sort of declaration that a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Meaning {
    Fact,
    /// A fact of the kind with this index in `kinds`.
    KindFact(usize),
    Derived,
    Kind,
    Sensor,
    Event,
    Action,
    Goal,
    Job,
    /// A role of any job.
    Role,
    GraphNode,
    Type,
    /// An agent or an object.
    Member,
}

/// One use of a name. A dot that may be of several kinds has one for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    /// The key or the string that holds the name.
    pub holder: Span,
    bytes: (usize, usize),
    /// What the name stands for.
    pub meaning: Meaning,
}

/// All clones of a report add to the same one.
pub(crate) type Mentions = Arc<Mutex<BTreeSet<Mention>>>;

impl Mention {
    /// The name's bytes within the holder's text, once that is unquoted.
    pub fn range(&self) -> Range<usize> {
        self.bytes.0..self.bytes.1
    }
}

/// The bytes of `whole` that `part` is a slice of.
pub fn range_in(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

impl Document {
    /// The names that `compile` resolves, in file order, and its result. A mistake may hide some.
    pub fn mentions<T>(&mut self, compile: impl FnOnce(&Document) -> T) -> (Vec<Mention>, T) {
        let mentions = Mentions::default();
        self.mistakes.mentions = Some(mentions.clone());
        let result = compile(self);
        self.mistakes.mentions = None;
        let found = mentions.lock().unwrap_or_else(PoisonError::into_inner).iter().copied().collect();
        (found, result)
    }
}

impl Report {
    /// Whether anyone asks where names are used. If not, work that only finds them can be skipped.
    pub fn wants_mentions(&self) -> bool {
        self.mentions.is_some()
    }

    /// Notes that these bytes of a key or a string are a name.
    pub fn mention_part(&self, holder: Span, range: Range<usize>, meaning: Meaning) {
        if let Some(mentions) = &self.mentions {
            let mention = Mention { holder, bytes: (range.start, range.end), meaning };
            mentions.lock().unwrap_or_else(PoisonError::into_inner).insert(mention);
        }
    }

    /// Notes that a whole string is a name.
    pub fn mention(&self, node: &Node, meaning: Meaning) {
        if let Data::Text(text) = &node.data {
            self.mention_part(node.span, 0..text.len(), meaning);
        }
    }

    /// Notes that a whole key is a name.
    pub fn mention_key(&self, entry: &Entry, meaning: Meaning) {
        self.mention_part(entry.span, 0..entry.key.len(), meaning);
    }
}

/// As messages call it.
impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Meaning::Fact | Meaning::KindFact(_) => "fact",
            Meaning::Derived => "derived fact",
            Meaning::Kind => "kind",
            Meaning::Sensor => "sensor",
            Meaning::Event => "event",
            Meaning::Action => "action",
            Meaning::Goal => "goal",
            Meaning::Job => "job",
            Meaning::Role => "role",
            Meaning::GraphNode => "graph node",
            Meaning::Type => "type",
            Meaning::Member => "agent or object",
        })
    }
}
