//! Splits a condition on many entries or objects into one for each, as each has causes of its own.

use super::brevity::{a_few, label};
use super::readings::Readings;
use crate::expr::{Aggregate, Clause, Comparison, Expr, Iterated, Op, Term};
use crate::ids::Binding;
use crate::number;
use crate::plan::UNKNOWN_TARGET;
use crate::vocabulary::Type;
use crate::world::Present;

/// What a condition asks of one entry or object.
pub(super) struct NeedPart {
    pub expr: Expr,
    /// It compares one entry of each side of a `>=`.
    is_entry: bool,
    /// What `it` stands for in the outermost `all`.
    pub object: Option<i64>,
}

/// All of them must hold. There are none if the condition is all of a piece.
pub(super) fn split(present: &Present<'_>, clause: &Clause, target: Binding) -> Vec<NeedPart> {
    let mut parts = Vec::new();
    let goes_through_many = |part: &Expr| matches!(part.op, Op::Over(Aggregate::All, _) | Op::Entrywise { .. });
    if clause.expr.any(&goes_through_many) && !(target == UNKNOWN_TARGET && clause.expr.reads_target()) {
        add(present, &clause.expr, target, None, &mut parts);
    }
    parts
}

/// For a `count` that must reach some number: what it asks of each object. Any one more would bring it nearer.
pub(super) fn counted(present: &Present<'_>, clause: &Clause, target: Binding) -> Vec<NeedPart> {
    let (Op::Compare(Comparison::AtLeast | Comparison::Greater), [count, _]) = (clause.expr.op, &*clause.expr.args)
    else {
        return Vec::new();
    };
    let Op::Over(Aggregate::Count, kind) = count.op else { return Vec::new() };
    let is_known = !(target == UNKNOWN_TARGET && count.reads_target());
    let objects = present.all_of_kind(kind).iter().map(|(it, _)| it.to_raw()).filter(|_| is_known);
    let part = |it| NeedPart { expr: count.args[0].substituted(Iterated::It, it), is_entry: false, object: Some(it) };
    objects.map(part).collect()
}

fn add(present: &Present<'_>, condition: &Expr, target: Binding, object: Option<i64>, parts: &mut Vec<NeedPart>) {
    condition.conjuncts(&mut |part| match part.op {
        Op::Over(Aggregate::All, kind) => {
            for it in present.all_of_kind(kind).iter().map(|(it, _)| it.to_raw()) {
                add(present, &part.args[0].substituted(Iterated::It, it), target, object.or(Some(it)), parts);
            }
        }
        Op::Entrywise { .. } => part.unrolled(&present.on(target)).conjuncts(&mut |entry| {
            parts.push(NeedPart { expr: entry.clone(), is_entry: matches!(entry.op, Op::Compare(_)), object })
        }),
        _ => parts.push(NeedPart { expr: part.clone(), is_entry: false, object }),
    });
}

impl NeedPart {
    /// An entry's reads as `bag[ore] >= 2`. Any other keeps the words of the whole.
    pub fn as_clause(&self, present: &Present<'_>, whole: &Clause, target: Binding) -> Clause {
        if !self.is_entry {
            return Clause { expr: self.expr.clone(), ..whole.clone() };
        }
        let (has, least) = (&self.expr.args[0], present.eval(&self.expr.args[1], target));
        let name = Readings::now(present, target).name_of(has);
        Clause {
            expr: self.expr.clone(),
            text: format!("{name} >= {}", number::to_f64(least)).into(),
            terms: vec![Term { text: name.into(), expr: has.clone(), ty: Type::Number }],
            ..whole.clone()
        }
    }
}

/// The objects of these parts, each once. `None` if they are entries, which speak for themselves.
pub(super) fn objects_in_words(present: &Present<'_>, parts: &[NeedPart]) -> Option<String> {
    let mut objects: Vec<_> = parts.iter().filter(|part| !part.is_entry).filter_map(|part| part.object).collect();
    objects.dedup();
    (!objects.is_empty()).then(|| a_few(objects.into_iter().map(|object| label(present, object))))
}

/// Whether it reads an entry of an inventory.
pub(super) fn reads_entries(expr: &Expr) -> bool {
    expr.any(&|part| matches!(part.op, Op::Key(_)))
}
