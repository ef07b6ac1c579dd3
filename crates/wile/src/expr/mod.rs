//! Expressions: text is split into tokens, parsed, then type-checked into a tree that evaluates
//! to one `i64`.

mod aggregate;
mod check;
mod derived;
mod entries;
mod eval;
mod help;
mod interval;
mod names;
mod parse;
mod parts;
mod statement;
mod token;
mod writers;

use std::ops::Range;

pub(crate) use aggregate::{Aggregate, Items, Iterated};
pub(crate) use check::Checker;
pub(crate) use derived::Derived;
pub(crate) use eval::Values;
pub(crate) use help::{BOTH, Direction, Directions, declared_bounds};
pub(crate) use interval::Interval;
pub(crate) use names::{Named, Scope, TargetName};
pub use parts::Parts;
pub(crate) use statement::{Change, Clause, FactEffect, Template, Term};
pub(crate) use token::{is_name, names_in};
pub(crate) use writers::Writers;

use crate::ids::{AgentId, EventId, FactId, KindId, RoleId, SensorId, Subject};
use crate::vocabulary::{Home, Vocabulary};

/// An operation and its operands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Expr {
    pub op: Op,
    pub args: Box<[Expr]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Const(i64),
    /// A fact of the agent, or a shared one.
    Fact(FactId),
    /// A fact of the object that the operand gives.
    Field(FactId),
    /// Either of those, for a number that has `reserves`, with what others have booked left in.
    Whole(FactId),
    /// What stands as the owner of one entry of this fact. The operands are the fact's owner and the item.
    Key(FactId),
    /// The operand is worked out for each object of the kind.
    Over(Aggregate, KindId),
    /// The operand, a `>=`, holds for each item. If its left side is never negative, only the right's entries matter.
    Entrywise {
        on_both: bool,
    },
    Bound(Iterated),
    /// The further target with this index.
    With(u8),
    Random,
    /// A fact of an agent that a script names.
    FactOf(AgentId, FactId),
    /// Whether the operand is an object that has this fact.
    Has(FactId),
    /// The operand, or `none` once that object is gone.
    Living,
    Me,
    /// The member of the agent's team who has this role, or `none`.
    Partner(RoleId),
    /// The target of the agent's team.
    JobTarget,
    /// The target, or an event's source.
    Target,
    Distance,
    DistanceBetween,
    /// The place where the operand is.
    Position,
    /// The place with these three coordinates.
    Point,
    /// The place that an event carries.
    EventPlace,
    /// Whether no wall of a scene lies between the operands.
    InSight,
    /// What the sensor was asked about, in its stand-in.
    Arg(u8),
    SuccessRate(Subject),
    Happened(EventId),
    Since(EventId),
    Sensor(SensorId),
    Not,
    And,
    Or,
    If,
    Compare(Comparison),
    Negate,
    Abs,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Floor,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

impl Comparison {
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
        }
    }

    /// The same comparison with its sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            Self::Equal | Self::Unequal => self,
        }
    }
}

impl Expr {
    pub fn leaf(op: Op) -> Expr {
        Expr { op, args: Box::default() }
    }

    pub fn constant(value: i64) -> Expr {
        Expr::leaf(Op::Const(value))
    }

    /// Builds a node, working out at once what is constant.
    pub fn new(op: Op, args: impl Into<Box<[Expr]>>) -> Expr {
        let expr = Expr { op, args: args.into() };
        if op.is_pure() && expr.args.iter().all(|arg| arg.as_constant().is_some()) {
            return Expr::constant(expr.eval(&eval::NoValues));
        }
        expr
    }

    /// The opposite condition, with `not` pushed inward so that comparisons stay bare.
    pub fn negated(self) -> Expr {
        let opposites = |args: Box<[Expr]>| args.into_iter().map(Expr::negated).collect::<Vec<_>>();
        match self.op {
            Op::Not => self.args[0].clone(),
            Op::Compare(comparison) => Expr::new(Op::Compare(comparison.negated()), self.args),
            Op::And => Expr::new(Op::Or, opposites(self.args)),
            Op::Or => Expr::new(Op::And, opposites(self.args)),
            Op::Over(Aggregate::All, kind) => Expr::new(Op::Over(Aggregate::Any, kind), opposites(self.args)),
            Op::Over(Aggregate::Any, kind) => Expr::new(Op::Over(Aggregate::All, kind), opposites(self.args)),
            _ => Expr::new(Op::Not, [self]),
        }
    }

    pub fn as_constant(&self) -> Option<i64> {
        match self.op {
            Op::Const(value) => Some(value),
            _ => None,
        }
    }

    /// The fact that this node itself reads, dotted or not.
    pub fn fact(&self) -> Option<FactId> {
        match self.op {
            Op::Fact(fact) | Op::Field(fact) | Op::Whole(fact) | Op::FactOf(_, fact) => Some(fact),
            _ => None,
        }
    }

    /// Calls `visit` on this node and all below it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        self.args.iter().for_each(|arg| arg.walk(visit));
    }

    pub fn any(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        test(self) || self.args.iter().any(|arg| arg.any(test))
    }

    /// Whether the value can differ from one candidate to the next.
    pub fn reads_target(&self) -> bool {
        self.any(&|expr| matches!(expr.op, Op::Target | Op::Distance | Op::With(_)))
    }

    pub fn reads_team(&self) -> bool {
        self.any(&|expr| expr.op.reads_team())
    }

    /// Whether it reads what only an agent has, apart from a team.
    pub fn needs_agent(&self, words: &Vocabulary) -> bool {
        self.any(&|part| match part.fact() {
            Some(fact) => matches!(words.fact(fact).home, Home::Agent | Home::Personal(_)),
            None => matches!(part.op, Op::Me | Op::Sensor(_) | Op::Happened(_) | Op::Since(_)),
        })
    }

    /// How many further targets must be known to work it out.
    pub fn further_needed(&self) -> usize {
        let own = if let Op::With(index) = self.op { usize::from(index) + 1 } else { 0 };
        self.args.iter().map(Expr::further_needed).fold(own, usize::max)
    }

    /// Calls `visit` on each part of a chain of `and`s.
    pub fn conjuncts<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        match self.op {
            Op::And => self.args.iter().for_each(|arg| arg.conjuncts(visit)),
            _ => visit(self),
        }
    }
}

impl Op {
    pub fn reads_team(self) -> bool {
        matches!(self, Op::Partner(_) | Op::JobTarget)
    }
    /// Whether the result depends on the operands alone.
    pub fn is_pure(self) -> bool {
        use Op::*;
        matches!(self, Const(_) | Not | And | Or | If | Compare(_))
            || matches!(self, Negate | Abs | Add | Subtract | Multiply | Divide | Modulo | Floor | Min | Max)
    }
}

/// A mistake in an expression's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    /// The bytes of the text that are the cause.
    pub range: Range<usize>,
    pub message: String,
    pub help: Option<String>,
}

impl Mistake {
    pub fn new(range: &Range<usize>, message: impl Into<String>) -> Mistake {
        Mistake { range: range.clone(), message: message.into(), help: None }
    }

    pub fn help(mut self, help: impl Into<String>) -> Mistake {
        self.help = Some(help.into());
        self
    }

    pub fn suggest<'a>(mut self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Mistake {
        let nearest = wile_source::nearest_name(name, known);
        self.help = nearest.map(|other| format!("did you mean `{other}`?")).or(self.help);
        self
    }
}
