//! Reads the declarations that make up the vocabulary: facts, kinds, sensors and events.

use rustc_hash::FxHashSet;
use wile_source::{Data, Document, Entry, Meaning, Node, Report, composed, decimal_comma_help};

use super::find_name;
use crate::expr::is_name;
use crate::ids::{FactId, KindId, NONE, Symbol};
use crate::number;
use crate::vocabulary::{FactDef, Home, KindDef, MAX_SENSOR_ARGS, Per, SensorDef, Shape, Type, Vocabulary};

const FACT_FIELDS: &[&str] =
    &["default", "min", "max", "per_second", "values", "kind", "place", "shared", "claims", "reserves", "per", "wraps"];
const KIND_FACT_FIELDS: &[&str] =
    &["default", "min", "max", "per_second", "values", "kind", "place", "personal", "reserves", "per", "wraps"];
const SENSOR_FIELDS: &[&str] = &["args", "default", "every", "min", "max", "values", "kind", "place"];
const MAX_FACTS: usize = 20_000;
const MAX_ENUM_VALUES: usize = 1000;

pub(super) fn read_vocabulary(document: &Document, report: &Report) -> Vocabulary {
    let mut reader = VocabularyReader { words: Vocabulary::default(), report };
    for kind in document.section("kinds") {
        reader.words.kind_names.intern(&kind.key);
    }
    for event in document.section("events") {
        reader.words.event_names.intern(&event.key);
    }
    for role in document.section("jobs").iter().filter_map(|job| job.node.get("roles")).flat_map(Node::entries) {
        reader.words.role_names.intern(&role.key);
    }
    reader.plain_facts(document.section("facts"));
    document.section("kinds").iter().for_each(|kind| reader.kind(kind));
    document.section("sensors").iter().for_each(|sensor| reader.sensor(sensor));
    document.section("derived").iter().take_while(|entry| reader.derived(entry)).count();
    reader.words
}

/// A value written in a file, for a fact that is not an object.
pub(super) fn read_value(node: &Node, shape: &Shape, words: &Vocabulary, report: &Report) -> Option<i64> {
    match &shape.ty {
        Type::Bool => report.flag(node).map(i64::from),
        Type::Number => report.number(node).map(number::from_f64),
        Type::Enum(values) => {
            let name = report.text(node)?;
            let symbol = words.symbol_among(values, name);
            if symbol.is_none() {
                report.unknown(node.span, "value", name, words.symbol_names(values));
            }
            symbol.map(|symbol| symbol.index() as i64)
        }
        Type::Object(_) | Type::Place if matches!(&node.data, Data::Text(text) if text == "none") => Some(NONE),
        Type::Place => report.refuse(node, "a place starts as `none`; a scene or the game sets it".into()),
        Type::Object(_) => report.refuse(node, "an object fact starts as `none`; a scene or the game sets it".into()),
    }
}

struct VocabularyReader<'a> {
    words: Vocabulary,
    report: &'a Report,
}

impl VocabularyReader<'_> {
    fn plain_facts(&mut self, entries: &[Entry]) {
        let (mut own, mut shared) = (0, 0);
        for entry in entries {
            if self.words.kind_names.find(&entry.key).is_some() {
                self.report.error(entry.span, format!("`{}` is both a fact and a kind", entry.key));
                self.report.excuse(&entry.key);
            }
            let is_shared = self.report.flag_or(&entry.node, "shared", false);
            let (home, count) = if is_shared { (Home::Shared, &mut shared) } else { (Home::Agent, &mut own) };
            *count += usize::from(self.fact(entry, &entry.key, home, *count, FACT_FIELDS).is_some());
        }
    }

    fn kind(&mut self, entry: &Entry) {
        let (report, kind) = (self.report, self.words.kind_names.id(self.words.kinds.len()));
        report.check_fields(&entry.node, &["facts", "capacity", "use"]);
        let capacity = entry.node.get("capacity").and_then(|node| report.count(node, 0, 1_000_000));
        let mut facts = Vec::new();
        for fact in report.table_at(&entry.node, "facts") {
            let personal = report.flag_or(&fact.node, "personal", false);
            let home = if personal { Home::Personal(kind) } else { Home::Object(kind) };
            facts.extend(self.fact(fact, &format!("{}.{}", entry.key, fact.key), home, facts.len(), KIND_FACT_FIELDS));
        }
        self.words.kinds.push(KindDef { facts, capacity });
    }

    /// False if its name is one too many, or a second form of another.
    fn derived(&mut self, entry: &Entry) -> bool {
        let (words, name) = (&self.words, &entry.key);
        self.check_name(entry);
        for (what, is_taken) in [
            ("fact", words.plain_fact(name).is_some()),
            ("sensor", words.sensor_names.find(name).is_some()),
            ("kind", words.kind_names.find(name).is_some()),
        ] {
            if is_taken {
                self.report.error(entry.span, format!("`{name}` is both a derived fact and a {what}"));
            }
        }
        if words.derived_names.find(name).is_some() {
            self.report.error(entry.span, format!("`{name}` is declared twice"));
            return false;
        } else if words.derived_names.len() == MAX_FACTS {
            self.report.error(entry.span, format!("a domain has at most {MAX_FACTS} derived facts"));
            return false;
        }
        self.words.derived_names.intern(name);
        true
    }

    /// Refuses what `reserves`, `per` and `wraps` do not go with.
    fn check_number(&self, node: &Node, def: &FactDef) {
        let (shape, refuse) =
            (&def.shape, |field, message: &str| self.report.error(node.get(field).unwrap_or(node).span, message));
        let is_personal = matches!(def.declared_home(), Home::Personal(_));
        if def.reserves && (is_personal || def.declared_home() == Home::Agent) {
            refuse("reserves", "only a shared number, or one of a kind, has `reserves`: nobody else can take this one");
        } else if shape.wraps && (def.reserves || def.per.is_some()) {
            refuse("wraps", "a number that `wraps` has no `reserves` or `per`");
        } else if def.per.is_some() && (is_personal || def.per_second != 0) {
            refuse("per", "a fact with `per` is not `personal`, and has no `per_second`");
        } else if def.per.is_some() && shape.default != 0 {
            refuse("per", "each entry starts at 0, so there is no other `default`, and `min` and `max` must allow 0");
        }
    }

    /// Gives the fact if it takes up the slot.
    fn fact(&mut self, entry: &Entry, name: &str, home: Home, slot: usize, fields: &[&str]) -> Option<FactId> {
        let (report, node, errors_before) = (self.report, &entry.node, self.report.error_count());
        self.check_name(entry);
        // It has a dot in it, which has just been refused, or differs only in the form of an accent.
        if self.words.fact_names.find(name).is_some() {
            report.error(entry.span, format!("`{name}` is declared twice"));
            return None;
        }
        if self.words.facts.len() == MAX_FACTS {
            report.error(entry.span, format!("a domain has at most {MAX_FACTS} facts"));
        }
        if let Data::Table(_) = node.data {
            report.check_fields(node, fields);
        }
        let shape = self.shape(node);
        let per_second = node.get("per_second").and_then(|rate| report.number(rate)).map_or(0, number::from_f64);
        let claims = report.flag_or(node, "claims", false);
        if claims && !(home == Home::Agent && matches!(shape.ty, Type::Object(_))) {
            report.error(entry.span, "only an agent's own fact with a `kind` can claim");
        }
        let per = node.get("per").and_then(|kind| self.kind_named(kind)).map(|kind| Per { kind, home });
        let (per, reserves) = (per.filter(|_| shape.ty == Type::Number), report.flag_or(node, "reserves", false));
        let def = FactDef { shape, home: per.map_or(home, |_| Home::Entries), slot, per_second, claims, reserves, per };
        if report.error_count() == errors_before {
            self.check_number(node, &def);
        }
        if report.error_count() > errors_before {
            report.excuse(&entry.key);
        }
        self.words.facts.push(def);
        let fact = FactId::new(self.words.fact_names.intern(name));
        if home.kind().is_some() {
            self.words.kind_facts_by_name.entry(composed(&entry.key).into()).or_default().push(fact);
        }
        per.is_none().then_some(fact)
    }

    fn sensor(&mut self, entry: &Entry) {
        let (report, node, errors_before) = (self.report, &entry.node, self.report.error_count());
        self.check_name(entry);
        if self.words.plain_fact(&entry.key).is_some() {
            report.error(entry.span, format!("`{}` is both a fact and a sensor", entry.key));
        }
        report.check_fields(node, SENSOR_FIELDS);
        if let Some(extra) = node.list("args").get(MAX_SENSOR_ARGS) {
            report.error(extra.span, format!("a sensor takes at most {MAX_SENSOR_ARGS} objects"));
        }
        // A kind of that name keeps its meaning.
        let is_place = |arg: &Node| matches!(&arg.data, Data::Text(name) if name == "place" && self.words.kind_names.find(name).is_none());
        let sort = |arg: &Node| if is_place(arg) { Some(None) } else { self.kind_named(arg).map(Some) };
        let args = node.list("args").iter().filter_map(sort).collect();
        let every = node.get("every").and_then(|every| report.amount(every)).map_or(0, number::from_f64);
        let shape = self.shape(node);
        if report.error_count() > errors_before {
            report.excuse(&entry.key);
        }
        self.words.sensor_names.intern(&entry.key);
        self.words.sensors.push(SensorDef { shape, args, every, gives_target: false });
    }

    fn check_name(&self, entry: &Entry) {
        if !is_name(&entry.key) {
            let help = "use letters, digits and `_`, start with a letter, and avoid words such as `not` and `target`";
            self.report.error_with_help(entry.span, format!("an expression could not name `{}`", entry.key), help);
        }
    }

    fn kind_named(&self, node: &Node) -> Option<KindId> {
        find_name(self.report, node, Meaning::Kind, &self.words.kind_names).map(|kind| self.words.kind_names.id(kind))
    }

    fn shape(&mut self, node: &Node) -> Shape {
        let report = self.report;
        let default = if let Data::Table(_) = node.data { node.get("default") } else { Some(node) };
        let number_field = ["min", "max", "per_second"].into_iter().find_map(|field| node.get(field));
        let goods_field = ["per", "reserves", "wraps"].into_iter().find_map(|field| node.get(field));
        let mut shape = match (node.get("values"), node.get("kind"), default.map(|node| &node.data)) {
            (values, kind, _) if report.flag_or(node, "place", false) => {
                values.or(kind).inspect(|other| report.error(other.span, "a place has no `values` or `kind`"));
                Shape::of(Type::Place, NONE)
            }
            (Some(values), kind, _) => {
                kind.inspect(|kind| report.error(kind.span, "give `values` or `kind`, not both"));
                self.enum_shape(values)
            }
            (_, Some(kind), _) => Shape::of(Type::Object(self.kind_named(kind)), NONE),
            (_, _, Some(Data::Bool(_))) => Shape::of(Type::Bool, 0),
            (_, _, Some(Data::Integer(_) | Data::Float(_))) => Shape::of(Type::Number, 0),
            (_, _, Some(Data::Text(text))) if text.trim().parse::<f64>().is_ok() => Shape::of(Type::Number, 0),
            (_, _, Some(Data::Text(text))) if text.trim().parse::<bool>().is_ok() => Shape::of(Type::Bool, 0),
            _ if ["values", "kind"].iter().any(|field| report.attempts(node, field))
                || node.get("place").map_or(report.attempts(node, "place"), |it| report.has_error_in(it.span)) =>
            {
                return Shape::of(Type::Bool, 0);
            }
            (_, _, None) if report.attempts(node, "default") => return Shape::of(Type::Bool, 0),
            (_, _, Some(Data::Text(text))) if let Some(help) = decimal_comma_help(text) => {
                report.error_with_help(default.unwrap_or(node).span, "expected a number, found text", help);
                return Shape::of(Type::Number, 0);
            }
            (_, _, Some(Data::List(_))) => {
                let help = "for a point, write `{ place = true }`, and give it its value in the scene or the game";
                report.error_with_help(default.unwrap_or(node).span, "cannot tell the type from this", help);
                return Shape::of(Type::Bool, 0);
            }
            (_, _, None) if number_field.or(goods_field).is_some() => Shape::of(Type::Number, 0),
            _ => {
                let help =
                    "start it at `false` or a number, or write `{ values = [\"a\", \"b\"] }` or `{ kind = \"enemy\" }`";
                report.error_with_help(default.unwrap_or(node).span, "cannot tell the type from this", help);
                return Shape::of(Type::Bool, 0);
            }
        };
        if shape.ty == Type::Number {
            let limit = |field| node.get(field).and_then(|limit| report.number(limit)).map(number::from_f64);
            shape.min = limit("min").unwrap_or(shape.min);
            shape.max = limit("max").unwrap_or(shape.max);
            if shape.min > shape.max {
                report.error(node.get("min").unwrap_or(node).span, "`min` is above `max`");
                return Shape::of(Type::Number, 0);
            }
            if let Some(wraps) = node.get("wraps").filter(|wraps| report.flag(wraps) == Some(true)) {
                shape.wraps = node.get("min").is_some() && node.get("max").is_some() && shape.min < shape.max;
                if !shape.wraps {
                    report.error(wraps.span, "`wraps` needs a `min`, and a `max` above that");
                }
            }
        } else if let Some(field) = number_field {
            report.error(field.span, "only a number has `min`, `max` or `per_second`");
        } else if let Some(field) = goods_field {
            report.error(field.span, "only a number has `per`, `reserves` or `wraps`");
        }
        let written = default.and_then(|node| read_value(node, &shape, &self.words, report));
        shape.default = written.unwrap_or(shape.default).clamp(shape.min, shape.max);
        if written.is_some_and(|written| written != shape.default) {
            report.error(default.unwrap_or(node).span, "the default is outside `min`..`max`");
        }
        shape.default = shape.bring_in(shape.default);
        shape
    }

    fn enum_shape(&mut self, node: &Node) -> Shape {
        let (mut values, mut seen) = (Vec::new(), FxHashSet::default());
        if !(1..=MAX_ENUM_VALUES).contains(&node.items().len()) {
            self.report.error(node.span, format!("an enum has from 1 to {MAX_ENUM_VALUES} values"));
        }
        for item in node.items().iter().take(MAX_ENUM_VALUES) {
            let Some(name) = self.report.text(item) else { continue };
            let symbol: Symbol = self.words.symbols.intern_id(name);
            if !seen.insert(symbol) {
                self.report.error(item.span, format!("`{name}` is listed twice"));
            }
            values.push(symbol);
        }
        let first = values.first().map_or(0, |symbol| symbol.index() as i64);
        Shape::of(Type::Enum(values.into()), first)
    }
}
