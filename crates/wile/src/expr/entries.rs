//! Checks what is written of facts that have `per`: one entry, or all of them at once.

use super::check::Typed;
use super::parse::{Form, Syntax};
use super::{Checker, Comparison, Expr, Iterated, Mistake, Op};
use crate::ids::{FactId, KindId, NONE};
use crate::vocabulary::{Home, Type};

/// A fact that has `per`, and whose it is.
pub(super) struct Inventory {
    fact: FactId,
    owner: Expr,
    per: KindId,
}

impl Checker<'_> {
    /// What `syntax` may mean, if it names such a fact: one, or one for each kind if the owner's is not known.
    pub(super) fn inventories(&self, syntax: &Syntax<'_>) -> Vec<Inventory> {
        let has_per = |fact: &FactId| self.words.fact(*fact).per.is_some();
        let reads = match syntax.form {
            Form::Name(name) if self.words.plain_fact(name).filter(has_per).is_some() => {
                self.plain_read(name).into_iter().collect()
            }
            Form::Dot(name)
                if self.words.kind_facts_named(name).iter().chain(&self.words.plain_fact(name)).any(has_per) =>
            {
                self.dotted_reads(name, syntax).unwrap_or_default()
            }
            _ => Vec::new(),
        };
        let inventory = |(read, _): (Expr, Type)| {
            let fact = read.fact()?;
            let per = self.words.fact(fact).per?;
            let owner = match (read.op, per.home) {
                (_, Home::Shared) => Expr::constant(NONE),
                (Op::FactOf(agent, _), _) => Expr::constant(crate::ObjectId::from(agent).to_raw()),
                _ => read.args.first().cloned().unwrap_or(Expr::leaf(Op::Me)),
            };
            Some(Inventory { fact, owner, per: per.kind })
        };
        reads.into_iter().filter_map(inventory).collect()
    }

    fn read_entry(&self, Inventory { fact, owner, .. }: &Inventory, item: Expr) -> Expr {
        self.read_of(Op::Field(*fact), vec![Expr::new(Op::Key(*fact), [owner.clone(), item])])
    }

    /// For such a fact, where a number is wanted.
    pub(super) fn needs_index(&self, fact: FactId, syntax: &Syntax<'_>) -> Mistake {
        let (name, kind) = (self.words.short_name(fact), self.words.per_name(fact));
        Mistake::new(&syntax.range, format!("`{name}` holds a number for each `{kind}`")).help(format!(
            "name one in square brackets, write `sum({kind}, {name}[it])`, or use `>=`, `<=`, `=`, `+=` or `-=` between two such facts"
        ))
    }

    /// The entries that `fact[item]` may mean.
    pub(super) fn entry_places(&self, syntax: &Syntax<'_>) -> Result<Vec<(Expr, Type)>, Mistake> {
        let inventories = self.inventories(&syntax.args[0]);
        if inventories.is_empty() {
            self.infer(&syntax.args[0], None)?;
            return Err(Mistake::new(&syntax.args[0].range, "this has no entries")
                .help("only a fact with `per`, such as `{ per = \"item\" }`, takes square brackets"));
        }
        self.count_copies(inventories.len() - 1, syntax)?;
        let place = |inventory: &Inventory| {
            let item = self.expect(&syntax.args[1], &Type::Object(Some(inventory.per)))?;
            Ok((self.read_entry(inventory, item), Type::Number))
        };
        let (places, mistakes): (Vec<_>, Vec<_>) = inventories.iter().map(place).partition(Result::is_ok);
        if places.is_empty() { mistakes } else { places }.into_iter().collect()
    }

    /// An owner has at most one of them, and the others read 0.
    pub(super) fn entry(&self, syntax: &Syntax<'_>) -> Typed {
        let reads = self.entry_places(syntax)?.into_iter().map(|(read, _)| read).collect();
        Ok((super::Aggregate::Sum.of(reads), Type::Number))
    }

    /// A read of each entry in turn, if `syntax` names such a fact.
    pub(super) fn each_entry(&self, syntax: &Syntax<'_>) -> Result<Option<(Expr, KindId)>, Mistake> {
        match &self.inventories(syntax)[..] {
            [] => Ok(None),
            [only] => Ok(Some((self.read_entry(only, Expr::leaf(Op::Bound(Iterated::Item))), only.per))),
            _ => Err(Mistake::new(&syntax.range, "several kinds have this fact, and it may be of any of them")
                .help("read it through something whose kind is known, or give the facts different names")),
        }
    }

    /// The other side of a comparison or an effect that goes entry by entry.
    pub(super) fn like_entries(&self, syntax: &Syntax<'_>, per: KindId) -> Result<Expr, Mistake> {
        let kind = self.words.kind_names.name(per.index());
        let wanted = || Mistake::new(&syntax.range, format!("expected another fact with `per = \"{kind}\"`"));
        match self.each_entry(syntax)? {
            Some((read, other)) if other == per => Ok(read),
            Some(_) => Err(wanted()),
            None => self.infer(syntax, None).and_then(|_| Err(wanted().help("or name one entry, in square brackets"))),
        }
    }

    /// `None` if neither side is such a fact.
    pub(super) fn entrywise(&self, comparison: Comparison, syntax: &Syntax<'_>) -> Result<Option<Expr>, Mistake> {
        let Some((left, per)) = self.each_entry(&syntax.args[0])? else { return Ok(None) };
        let right = self.like_entries(&syntax.args[1], per)?;
        let sides = match comparison {
            Comparison::AtLeast => [left, right],
            Comparison::AtMost => [right, left],
            _ => return Err(Mistake::new(&syntax.range, "only `>=` and `<=` compare entry by entry")),
        };
        let on_both = sides[0].fact().is_some_and(|fact| self.words.fact(fact).shape.min < 0);
        Ok(Some(Expr::new(Op::Entrywise { on_both }, [Expr::new(Op::Compare(Comparison::AtLeast), sides)])))
    }
}
