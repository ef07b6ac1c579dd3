//! What a condition reads, in words: its terms, the entries that fall short, the objects that fail, and who has booked what.

use super::brevity::{a_few, brief, label};
use crate::expr::{Aggregate, Clause, Expr, Items, Iterated, Op, Term, Values};
use crate::geometry::Point;
use crate::ids::{Binding, FactId, KindId, NONE, ObjectId};
use crate::number;
use crate::plan::Miss;
use crate::vocabulary::Type;
use crate::world::{Cell, Present};

/// The present, or the state in which a plan misses a condition.
#[derive(Clone, Copy)]
pub(super) struct Readings<'a, 'w> {
    present: &'a Present<'w>,
    target: Binding,
    miss: Option<&'a Miss<'w>>,
}

/// Whether others have booked some of what the clause reads.
pub(super) fn reads_booked(present: &Present<'_>, clause: &Clause, target: Binding) -> bool {
    let (world, values) = (present.world, present.on(target));
    clause.expr.unrolled(&values).any(&|read| {
        read.fact().filter(|fact| present.model.words.fact(*fact).reserves).is_some_and(|fact| {
            let owner = read.args.first().map_or(NONE, |owner| owner.eval(&values));
            world.withheld(present.agent, world.cell(fact, None, owner)) > 0
        })
    })
}

/// Who else has booked how much of these, as in `ida has booked 1, ulf 2`. `None` if the agent must leave nothing.
pub(super) fn bookers(present: &Present<'_>, cells: impl IntoIterator<Item = Cell>) -> Option<String> {
    let (world, mut amounts) = (present.world, Vec::new());
    let cells = cells.into_iter().filter(|cell| world.withheld(present.agent, *cell) > 0);
    for (agent, amount) in cells.flat_map(|cell| world.bookings.on(cell)).filter(|it| Some(it.0) != present.agent) {
        match amounts.iter_mut().find(|(known, _)| *known == agent) {
            Some((_, total)) => *total = number::add(*total, amount),
            None => amounts.push((agent, amount)),
        }
    }
    let each = amounts.iter().enumerate().map(|(index, (agent, amount))| {
        let verb = if index == 0 { " has booked" } else { "" };
        format!("{}{verb} {}", label(present, ObjectId::from(*agent).to_raw()), number::to_f64(*amount))
    });
    Some(a_few(each)).filter(|text| !text.is_empty())
}

impl<'a, 'w> Readings<'a, 'w> {
    pub fn now(present: &'a Present<'w>, target: Binding) -> Self {
        Readings { present, target, miss: None }
    }

    pub fn by_then(present: &'a Present<'w>, miss: &'a Miss<'w>) -> Self {
        Readings { present, target: miss.target, miss: Some(miss) }
    }

    /// A phrase for each term, and for the entries that fall short. A term that is the whole condition is left out.
    pub fn of(&self, clause: &Clause, with_bare_term: bool) -> Vec<String> {
        let mut phrases = Vec::new();
        for (index, term) in clause.terms.iter().enumerate() {
            let value = self.miss.map_or_else(|| self.present.eval(&term.expr, self.target), |miss| miss.values[index]);
            let detail = self.behind(term, value);
            match with_bare_term || clause.terms.len() > 1 || term.expr != clause.expr {
                true => phrases
                    .push(self.term_is(clause, term, value) + &detail.map_or(String::new(), |it| format!(" ({it})"))),
                false => phrases.extend(detail),
            }
        }
        clause.expr.walk(&mut |part| {
            if matches!(part.op, Op::Entrywise { .. }) && !part.has_free_variable() {
                phrases.extend(self.short_entries(part));
            }
        });
        phrases
    }

    /// A read of a fact as a scene would write it: `bag[ore]` or `sack.stock`.
    pub fn name_of(&self, read: &Expr) -> String {
        let name = read.fact().map_or("", |fact| self.present.model.words.short_name(fact));
        let (owner, item) = read.entry().map_or((read.args.first(), None), |[owner, item]| (Some(owner), Some(item)));
        let owner = owner.filter(|owner| owner.op != Op::Me && owner.as_constant() != Some(NONE));
        let [owner, item] = [owner, item].map(|part| part.map(|part| label(self.present, part.eval(self))));
        let (owner, item) = (owner.map(|it| it + "."), item.map(|it| format!("[{it}]")));
        format!("{}{name}{}", owner.unwrap_or_default(), item.unwrap_or_default())
    }

    fn term_is(&self, clause: &Clause, term: &Term, value: i64) -> String {
        let shown = match (term.expr.op, value) {
            (Op::Since(_), number::VERY_LARGE) => "never".into(),
            (_, value) if matches!(term.ty, Type::Object(_)) => label(self.present, value),
            (Op::Distance | Op::DistanceBetween, value) if brief(value) != 0.0 && !is_close_call(clause, value) => {
                brief(value).to_string()
            }
            (_, value) => self.present.show(value, &term.ty),
        };
        format!("{} is {shown}", term.text)
    }

    /// What makes a term's value what it is, if that is not plain.
    fn behind(&self, term: &Term, value: i64) -> Option<String> {
        let (expr, words) = (&term.expr, &self.present.model.words);
        let is_derived = words.derived_names.find(&term.text).is_some();
        match expr.op {
            Op::Over(aggregate @ (Aggregate::All | Aggregate::Any), kind) => {
                let objects = self.objects(kind).iter().map(|(object, _)| object.to_raw());
                if objects.len() == 0 {
                    return Some(format!("there is no {}", words.kind_names.name(kind.index())));
                }
                let (sought, verb) = if aggregate == Aggregate::All { (false, "fails") } else { (true, "holds") };
                let deciding = objects.filter(|it| (expr.args[0].eval_with(Iterated::It, *it, self) != 0) == sought);
                let names = a_few(deciding.map(|object| label(self.present, object)));
                (!names.is_empty()).then(|| format!("it {verb} for {names}"))
            }
            _ if expr.fact().is_some() && !is_derived => self.booked(expr, value),
            _ if is_derived => self.facts_in(expr, |_| true),
            _ if self.present.model.reserved.is_empty() => None,
            _ => self.facts_in(&expr.unrolled(self), |read| self.booked(read, 0).is_some()),
        }
    }

    /// The values of the facts that it reads outside any aggregate.
    fn facts_in(&self, expr: &Expr, is_wanted: impl Fn(&Expr) -> bool) -> Option<String> {
        let mut reads = Vec::new();
        expr.walk(&mut |read| {
            if read.fact().is_some() && !read.has_free_variable() && is_wanted(read) && !reads.contains(&read) {
                reads.push(read);
            }
        });
        (!reads.is_empty()).then(|| a_few(reads.into_iter().map(|read| self.fact_is(read))))
    }

    fn fact_is(&self, read: &Expr) -> String {
        let (value, words) = (read.eval(self), &self.present.model.words);
        let shown = self.present.show(value, &words.fact(read.fact().unwrap_or_default()).shape.ty);
        let booked = self.booked(read, value).map_or(String::new(), |it| format!(" ({it})"));
        format!("{} is {shown}{booked}", self.name_of(read))
    }

    /// For a read that leaves out what others have booked, and so gives only `free`.
    fn booked(&self, read: &Expr, free: i64) -> Option<String> {
        let (Op::Fact(fact) | Op::Field(fact)) = read.op else { return None };
        let Present { world, agent, model, .. } = self.present;
        model.words.fact(fact).reserves.then_some(())?;
        let cell = world.cell(fact, None, read.args.first().map_or(NONE, |owner| owner.eval(self)));
        let whole = number::to_f64(number::add(free, world.withheld(*agent, cell)));
        Some(format!("{whole} in all, of which {}", bookers(self.present, [cell])?))
    }

    fn short_entries(&self, entrywise: &Expr) -> Option<String> {
        let (each, mut short) = (entrywise.unrolled(self), Vec::new());
        each.conjuncts(&mut |part| short.extend((part.args.len() == 2 && !part.holds(self)).then_some(&part.args)));
        let phrase =
            |sides: &[Expr]| format!("{} against {}", self.fact_is(&sides[0]), number::to_f64(sides[1].eval(self)));
        (!short.is_empty()).then(|| a_few(short.into_iter().map(|sides| phrase(sides))))
    }

    /// Which objects the owners and items in a condition's terms stand for, as in `foe is raider`.
    pub fn referents(&self, clause: &Clause, names_target: bool) -> Vec<String> {
        let mut phrases = Vec::new();
        for Term { text, expr, .. } in
            clause.terms.iter().filter(|it| matches!(it.expr.op, Op::Field(_) | Op::Whole(_)))
        {
            let (path, index) = text.strip_suffix(']').and_then(|it| it.rsplit_once('[')).unwrap_or((text, ""));
            let owner_text = path.rsplit_once('.').map_or("", |(owner, _)| owner);
            let (owner, item) =
                expr.entry().map_or((expr.args.first(), None), |[owner, item]| (Some(owner), Some(item)));
            for (name, part) in [(owner_text.trim(), owner), (index.trim(), item)] {
                let is_plain = |part: &&Expr| {
                    matches!(part.op, Op::Me | Op::With(_) | Op::Const(_)) || part.op == Op::Target && !names_target
                };
                let Some(part) = part.filter(|part| !name.is_empty() && !is_plain(part)) else { continue };
                let object = label(self.present, self.present.eval(part, self.target));
                let phrase = format!("{name} is {object}");
                phrases.extend((name != object && !phrases.contains(&phrase)).then_some(phrase));
            }
        }
        phrases
    }
}

/// Whether rounding `value` could make it look as if it were on the other side of a limit.
fn is_close_call(clause: &Clause, value: i64) -> bool {
    clause.terms.len() > 1
        || clause.expr.any(&|part| part.as_constant().is_some_and(|limit| limit.abs_diff(value) < 10_000))
}

impl Values for Readings<'_, '_> {
    fn read(&self, op: Op, args: &[i64]) -> i64 {
        let planned = match (op, self.miss) {
            (Op::Fact(fact) | Op::Field(fact), Some(miss)) => {
                miss.facts.get(&(fact, args.first().copied().unwrap_or(NONE)))
            }
            _ => None,
        };
        planned.copied().unwrap_or_else(|| self.present.on(self.target).read(op, args))
    }

    fn objects(&self, kind: KindId) -> &[(ObjectId, Point)] {
        self.present.all_of_kind(kind)
    }

    fn add_items(&self, fact: FactId, owner: i64, items: &mut Items) {
        self.present.add_items(fact, owner, items);
        let planned = self.miss.iter().flat_map(|miss| miss.facts.keys()).filter(|(of, _)| *of == fact);
        planned.for_each(|(_, key)| self.present.add_item_of(*key, owner, items));
    }
}
