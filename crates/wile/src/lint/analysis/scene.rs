//! What a scene does with the domain. It goes by words, so a name that several kinds share counts for each.

use rustc_hash::{FxHashMap, FxHashSet};
use wile_source::{Data, Document, Entry, Node, Report, Span};

use crate::ids::{FactId, KindId};
use crate::model::Model;
use crate::number;
use crate::vocabulary::{Type, Vocabulary};

#[derive(Default)]
pub struct SceneUses {
    /// The facts that it names anywhere.
    pub named: FxHashSet<FactId>,
    /// Those that it writes in the game's stead.
    pub written: FxHashSet<FactId>,
    pub starting_values: Vec<(FactId, i64)>,
    pub kinds: FxHashSet<KindId>,
    pub types: FxHashSet<usize>,
    /// Each group of agents, with its type and kind.
    pub agents: Vec<(Span, usize, Option<KindId>)>,
    /// By type, how many agents it has.
    pub headcounts: FxHashMap<usize, u64>,
    /// The actions whose stand-ins sometimes fail.
    pub fallible: FxHashSet<usize>,
}

struct SceneReader<'a> {
    words: &'a Vocabulary,
    by_short_name: FxHashMap<&'a str, Vec<FactId>>,
    uses: SceneUses,
}

impl SceneUses {
    pub fn read(model: &Model, document: &Document) -> SceneUses {
        let (words, names, quiet) = (&model.words, &model.names, Report::default());
        let mut reader = SceneReader { words, by_short_name: FxHashMap::default(), uses: SceneUses::default() };
        words.fact_ids().for_each(|fact| reader.by_short_name.entry(words.short_name(fact)).or_default().push(fact));

        let members = |section| {
            let added = document.list("script").iter().filter_map(move |cue| cue.get("add")?.get(section));
            document.section(section).iter().chain(added.flat_map(Node::entries))
        };
        let agents: Vec<_> = members("agents").collect();
        for (index, Entry { node, span, .. }) in agents.iter().copied().chain(members("objects")).enumerate() {
            let text = |field: &str| quiet.text(node.get(field)?);
            let ty = text("type").and_then(|ty| names.types.find(ty));
            let kind = text("kind").and_then(|kind| words.kind_names.id_of::<KindId>(kind));
            let kind = kind.or(model.types[ty.unwrap_or(0)].kind);
            reader.uses.kinds.extend(kind);
            reader.uses.types.extend(ty);
            reader.uses.agents.extend((index < agents.len()).then_some((*span, ty.unwrap_or(0), kind)));
            if index < agents.len() {
                let copies = node.get("count").and_then(|count| quiet.count(count, 0, u32::MAX)).unwrap_or(1);
                *reader.uses.headcounts.entry(ty.unwrap_or(0)).or_default() += u64::from(copies);
            }
            quiet.table_at(node, "facts").iter().for_each(|entry| reader.starts(entry, kind));
        }
        document.section("shared").iter().for_each(|entry| reader.starts(entry, None));
        for table in document.list("script").iter().chain(document.list("expect")) {
            table.list("set").iter().for_each(|change| reader.changes(change));
            table.list("finally").iter().chain(table.list("always")).for_each(|condition| reader.mentions(condition));
        }
        for Entry { key, node, .. } in document.section("stand_ins") {
            node.list("effects").iter().for_each(|change| reader.changes(change));
            node.list("seconds").iter().for_each(|seconds| reader.mentions(seconds));
            if node.get("success").and_then(|chance| quiet.number(chance)).is_some_and(|chance| chance < 1.0) {
                reader.uses.fallible.extend(names.actions.find(key));
            }
        }
        document.section("answers").iter().for_each(|answer| reader.mentions(&answer.node));
        // A `use` that no action reads is not in the model, and nor is a starting value that equals the default.
        document
            .section("kinds")
            .iter()
            .filter_map(|kind| kind.node.get("use"))
            .for_each(|table| reader.mentions(table));
        for entry in document.section("types").iter().flat_map(|ty| quiet.table_at(&ty.node, "facts")) {
            reader.uses.named.extend(words.plain_fact(&entry.key));
        }
        reader.uses
    }
}

pub fn words_in(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|letter| !unicode_ident::is_xid_continue(letter)).filter(|word| !word.is_empty())
}

impl SceneReader<'_> {
    fn starts(&mut self, Entry { key, node, .. }: &Entry, kind: Option<KindId>) {
        let (words, quiet) = (self.words, Report::default());
        for fact in kind.and_then(|kind| words.kind_fact(kind, key)).into_iter().chain(words.plain_fact(key)) {
            let shape = &words.fact(fact).shape;
            let value = match &shape.ty {
                Type::Bool => quiet.flag(node).map(i64::from),
                Type::Number => quiet.number(node).map(number::from_f64),
                Type::Enum(_) => quiet.text(node).and_then(|name| words.symbols.find(name.trim())).map(|at| at as i64),
                Type::Object(_) | Type::Place => None,
            };
            self.uses.named.insert(fact);
            match value {
                Some(value) => self.uses.starting_values.push((fact, shape.bring_in(value))),
                None => _ = self.uses.written.insert(fact),
            }
        }
    }

    /// An effect as text, or a table of facts and values.
    fn changes(&mut self, node: &Node) {
        if let Data::Text(text) = &node.data {
            self.mentions(node);
            self.writes(text.split('=').next().unwrap_or_default());
        }
        for entry in node.entries() {
            let facts = words_in(&entry.key).next_back().and_then(|name| self.by_short_name.get(name));
            let has_entries = facts.is_some_and(|facts| facts.iter().any(|fact| self.words.fact(*fact).per.is_some()));
            if entry.node.entries().is_empty() || has_entries {
                self.writes(&entry.key)
            } else {
                self.changes(&entry.node)
            }
        }
    }

    fn writes(&mut self, place: &str) {
        let place = place.trim_end_matches([' ', '+', '-']);
        let place = place.strip_suffix(']').and_then(|entry| entry.rsplit_once('[')).map_or(place, |(fact, _)| fact);
        let facts = words_in(place).next_back().and_then(|name| self.by_short_name.get(name));
        self.uses.written.extend(facts.into_iter().flatten());
        self.uses.named.extend(facts.into_iter().flatten());
    }

    fn mentions(&mut self, node: &Node) {
        match &node.data {
            Data::Text(text) => {
                self.uses.named.extend(words_in(text).filter_map(|word| self.by_short_name.get(word)).flatten());
            }
            Data::List(items) => items.iter().for_each(|item| self.mentions(item)),
            _ => node.entries().iter().for_each(|entry| self.mentions(&entry.node)),
        }
    }
}
