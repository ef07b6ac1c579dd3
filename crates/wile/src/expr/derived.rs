//! Derived facts. Each is compiled once, and copied to wherever it is read.

use super::check::Typed;
use super::parse::{MAX_DEPTH, Syntax};
use super::{Checker, Expr, Mistake, Op};
use crate::ids::AgentId;
use crate::vocabulary::{Home, Type, Vocabulary};

#[derive(Clone, Debug)]
pub(crate) struct Derived {
    /// As it reads outside a plan.
    pub expr: Expr,
    pub ty: Type,
    pub text: Box<str>,
    /// It has a value for each agent.
    pub needs_agent: bool,
    operations: usize,
}

fn height(expr: &Expr) -> usize {
    expr.args.iter().map(|arg| height(arg) + 1).max().unwrap_or(0)
}

impl Derived {
    pub fn compile(checker: Checker<'_>, text: &str) -> Result<Derived, Mistake> {
        let (expr, ty) = checker.any_value(text)?;
        if height(&expr) > MAX_DEPTH {
            let message = format!("with the derived facts that it reads, this nests more than {MAX_DEPTH} operations");
            return Err(Mistake::new(&(0..text.len()), message));
        }
        let mut operations = 0;
        expr.walk(&mut |_| operations += 1);
        let needs_agent = expr.needs_agent(checker.words) || expr.reads_team();
        Ok(Derived { expr, ty, text: text.trim().into(), needs_agent, operations })
    }

    pub fn constant(value: i64) -> Derived {
        let text = crate::number::to_f64(value).to_string().into();
        Derived { expr: Expr::constant(value), ty: Type::Number, text, needs_agent: false, operations: 1 }
    }

    /// The indices of the derived facts that a text names.
    pub fn named_in(words: &Vocabulary, text: &str) -> Vec<usize> {
        super::names_in(text).into_iter().filter_map(|name| words.derived_names.find(name)).collect()
    }
}

impl Checker<'_> {
    /// `of` is the agent that a script names.
    pub(super) fn read_derived(&self, index: usize, of: Option<AgentId>, syntax: &Syntax<'_>) -> Typed {
        let name = self.words.derived_names.name(index);
        let Some(derived) = self.derived.get(index).and_then(Option::as_ref) else {
            return Err(Mistake::new(&syntax.range, format!("`{name}` has a mistake, or is part of a circle")));
        };
        let refuse =
            |help: String| Err(Mistake::new(&syntax.range, format!("`{name}` cannot be read here")).help(help));
        let is_private = |part: &Expr| match part.fact() {
            Some(fact) => matches!(self.words.fact(fact).home, Home::Personal(_)),
            None => matches!(part.op, Op::Sensor(_) | Op::Happened(_) | Op::Since(_)) || part.op.reads_team(),
        };
        if of.is_some() && derived.expr.any(&is_private) {
            return refuse(
                "it reads a sensor, an event, a partner or a personal fact, which only the agent itself can".into(),
            );
        } else if derived.needs_agent && !self.scope.has_agent && of.is_none() {
            return refuse(format!("each agent has its own: say whose, as in `guard.{name}`"));
        } else if self.scope.answers.is_some() && derived.expr.any(&|part| matches!(part.op, Op::Sensor(_))) {
            return refuse("an answer cannot call a sensor".into());
        }
        let left = self.copies_left.get().checked_sub(derived.operations);
        self.copies_left.set(left.unwrap_or(0));
        left.ok_or_else(|| {
            Mistake::new(&syntax.range, "derived facts come to too much, once each is written out where it is read")
        })?;
        Ok((self.copied(&derived.expr, of), derived.ty.clone()))
    }

    fn copied(&self, expr: &Expr, of: Option<AgentId>) -> Expr {
        let args = expr.args.iter().map(|arg| self.copied(arg, of)).collect::<Vec<_>>();
        match (expr.op, of) {
            (Op::Me, Some(agent)) => Expr::constant(crate::ObjectId::from(agent).to_raw()),
            (Op::Fact(fact), Some(agent)) => Expr::leaf(Op::FactOf(agent, fact)),
            (Op::Whole(fact), _) => self.read_of(if args.is_empty() { Op::Fact(fact) } else { Op::Field(fact) }, args),
            (op, _) => Expr { op, args: args.into() },
        }
    }
}
