//! Type-checks a syntax tree into an [`Expr`].

use std::cell::Cell;

use rustc_hash::FxHashSet;
use wile_source::Meaning;

use super::parse::{Form, Parser, Syntax};
use super::{Comparison, Derived, Expr, Mistake, Op, Scope};
use crate::ids::{NONE, Symbol};
use crate::number;
use crate::vocabulary::{Type, Vocabulary};

pub(super) type Typed = Result<(Expr, Type), Mistake>;

/// Compiles text in one scope.
#[derive(Clone, Copy)]
pub(crate) struct Checker<'a> {
    pub words: &'a Vocabulary,
    /// `None` for one that has a mistake.
    pub derived: &'a [Option<Derived>],
    pub scope: Scope<'a>,
    /// A dot that may mean any of several kinds is compiled once for each. This bounds the operations so made.
    pub copies_left: &'a Cell<usize>,
    /// Is told of each name that stands for a declaration, as a slice of the text.
    pub on_name: Option<OnName<'a>>,
}

type OnName<'a> = &'a dyn Fn(&str, Meaning);

impl Checker<'_> {
    /// The `copies_left` of one line of a script.
    pub const SCRIPT_COPIES: usize = 20_000;

    pub fn number(&self, text: &str) -> Result<Expr, Mistake> {
        self.expect(&Parser::whole(text)?, &Type::Number)
    }

    pub fn value_of(&self, text: &str, ty: &Type) -> Result<Expr, Mistake> {
        self.expect(&Parser::whole(text)?, ty)
    }

    /// What a `target` gives.
    pub fn object_or_place(&self, text: &str) -> Typed {
        self.located(&Parser::whole(text)?)
    }

    pub fn any_value(&self, text: &str) -> Typed {
        self.infer(&Parser::whole(text)?, None)
    }

    /// Checks that `syntax` could be stored in a fact of type `wanted`.
    pub(super) fn expect(&self, syntax: &Syntax<'_>, wanted: &Type) -> Result<Expr, Mistake> {
        let (expr, found) = self.infer(syntax, Some(wanted))?;
        let fits = match (wanted, &found) {
            (Type::Place, Type::Object(_)) => return Ok(position_of(expr)),
            (Type::Enum(wanted), Type::Enum(found)) => missing_from(wanted, found).is_empty(),
            (Type::Object(wanted), Type::Object(found)) => wanted.is_none() || found.is_none() || wanted == found,
            _ => *wanted == found,
        };
        if fits { Ok(expr) } else { Err(self.mismatch(syntax, wanted, &found)) }
    }

    fn mismatch(&self, syntax: &Syntax<'_>, wanted: &Type, found: &Type) -> Mistake {
        let message = format!("expected {}, but this is {}", self.words.describe(wanted), self.words.describe(found));
        let mistake = Mistake::new(&syntax.range, message);
        match (wanted, found) {
            (Type::Bool, Type::Number) => mistake.help("compare it with something, as in `> 0`"),
            (Type::Bool, Type::Object(_) | Type::Place) => mistake.help("to ask whether there is one, add `!= none`"),
            (Type::Number, Type::Bool) => mistake.help("write `if ... then 1 else 0`"),
            _ => mistake,
        }
    }

    /// `hint` is the type that the context wants; it tells an enum value from a fact of that name.
    pub(super) fn infer(&self, syntax: &Syntax<'_>, hint: Option<&Type>) -> Typed {
        match syntax.form {
            Form::Number(value) if value > number::to_f64(number::LIMIT) => {
                Err(Mistake::new(&syntax.range, "a number is at most 1e12"))
            }
            Form::Number(value) => Ok((Expr::constant(number::from_f64(value)), Type::Number)),
            Form::Bool(value) => Ok((Expr::constant(value.into()), Type::Bool)),
            Form::Name(name) => self.name(name, syntax, hint),
            Form::Quoted(name) => self.enum_value(name, syntax, hint),
            Form::Dot(name) => self.dotted(name, syntax),
            Form::Call(name) => self.call(name, syntax),
            Form::Point => self.point(syntax),
            Form::Index => self.entry(syntax),
            Form::Operator(Op::Compare(comparison)) if let Some(expr) = self.entrywise(comparison, syntax)? => {
                Ok((expr, Type::Bool))
            }
            Form::Operator(Op::Not) => Ok((self.expect(&syntax.args[0], &Type::Bool)?.negated(), Type::Bool)),
            Form::Operator(op @ (Op::And | Op::Or)) => self.uniform(op, syntax, Type::Bool, Type::Bool),
            Form::Operator(Op::Compare(comparison @ (Comparison::Equal | Comparison::Unequal))) => {
                self.equality(comparison, &syntax.args[0], &syntax.args[1])
            }
            Form::Operator(op @ Op::Compare(_)) => self.uniform(op, syntax, Type::Number, Type::Bool),
            Form::Operator(Op::If) => self.conditional(&syntax.args, hint),
            Form::Operator(op) => self.uniform(op, syntax, Type::Number, Type::Number),
        }
    }

    fn point(&self, syntax: &Syntax<'_>) -> Typed {
        if !(2..=3).contains(&syntax.args.len()) {
            return Err(Mistake::new(&syntax.range, "a place is `[x, y]` or `[x, y, z]`"));
        }
        let mut axes = [0; 3].map(Expr::constant);
        for (axis, arg) in axes.iter_mut().zip(&syntax.args) {
            *axis = self.expect(arg, &Type::Number)?;
            if axis.as_constant().is_none() {
                let mistake = Mistake::new(&arg.range, "a coordinate is a plain number");
                return Err(mistake.help("for a place that varies, use a fact, a sensor or `position(...)`"));
            }
        }
        Ok((Expr::new(Op::Point, axes), Type::Place))
    }

    /// An object or a place.
    pub(super) fn located(&self, syntax: &Syntax<'_>) -> Typed {
        match self.infer(syntax, None)? {
            found @ (_, Type::Object(_) | Type::Place) => Ok(found),
            (_, other) => {
                let message = format!("expected an object or a place, but this is {}", self.words.describe(&other));
                Err(Mistake::new(&syntax.range, message))
            }
        }
    }

    /// An operation whose operands all have one type.
    pub(super) fn uniform(&self, op: Op, syntax: &Syntax<'_>, operand: Type, result: Type) -> Typed {
        let args: Result<Vec<_>, _> = syntax.args.iter().map(|arg| self.expect(arg, &operand)).collect();
        Ok((Expr::new(op, args?), result))
    }

    fn equality(&self, comparison: Comparison, left: &Syntax<'_>, right: &Syntax<'_>) -> Typed {
        let is_value = |syntax: &Syntax<'_>| match syntax.form {
            Form::Name(name) => self.words.plain_fact(name).is_none() && self.words.symbols.find(name).is_some(),
            form => matches!(form, Form::Quoted(_) | Form::Bool(_)),
        };
        // The side that is not a bare value says which enum is meant.
        let (left, right) = if is_value(left) { (right, left) } else { (left, right) };
        let (left_expr, left_type) = self.infer(left, None)?;
        let (right_expr, right_type) = self.infer(right, Some(&left_type))?;
        let comparable = match (&left_type, &right_type) {
            (Type::Enum(a), Type::Enum(b)) => missing_from(a, b).len() < b.len(),
            (Type::Object(_), Type::Object(_)) => true,
            (Type::Place, Type::Object(_)) => right_expr.as_constant() == Some(NONE),
            (Type::Object(_), Type::Place) => left_expr.as_constant() == Some(NONE),
            (a, b) => a == b,
        };
        if !comparable {
            return Err(self.mismatch(right, &left_type, &right_type));
        }
        let expr = match (left_type, right_expr.as_constant()) {
            (Type::Bool, Some(value)) if comparison.holds(1, value) => left_expr,
            (Type::Bool, Some(_)) => left_expr.negated(),
            _ => Expr::new(Op::Compare(comparison), [left_expr, right_expr]),
        };
        Ok((expr, Type::Bool))
    }

    fn conditional(&self, args: &[Syntax<'_>], hint: Option<&Type>) -> Typed {
        let condition = self.expect(&args[0], &Type::Bool)?;
        let (then, then_type) = self.infer(&args[1], hint)?;
        let (otherwise, else_type) = self.infer(&args[2], hint)?;
        match (&then_type, &else_type) {
            (Type::Place, Type::Object(_)) => {
                return Ok((Expr::new(Op::If, [condition, then, position_of(otherwise)]), Type::Place));
            }
            (Type::Object(_), Type::Place) => {
                return Ok((Expr::new(Op::If, [condition, position_of(then), otherwise]), Type::Place));
            }
            _ => {}
        }
        let ty = union(&then_type, &else_type).ok_or_else(|| self.mismatch(&args[2], &then_type, &else_type))?;
        Ok((Expr::new(Op::If, [condition, then, otherwise]), ty))
    }

    pub(super) fn enum_value(&self, name: &str, syntax: &Syntax<'_>, hint: Option<&Type>) -> Typed {
        let symbol = match hint {
            Some(ty @ Type::Enum(values)) => self.words.symbol_among(values, name).ok_or_else(|| {
                Mistake::new(&syntax.range, format!("`{name}` is not {}", self.words.describe(ty)))
                    .suggest(name, self.words.symbol_names(values))
            }),
            _ => self.words.symbols.id_of(name).ok_or_else(|| self.unknown_name(name, syntax)),
        }?;
        Ok((Expr::constant(symbol.index() as i64), Type::Enum([symbol].into())))
    }
}

/// An object, where a place is wanted, stands for its position.
fn position_of(object: Expr) -> Expr {
    if object.as_constant() == Some(NONE) { object } else { Expr::new(Op::Position, [object]) }
}

/// Those of `values` that `known` lacks, in order.
fn missing_from(known: &[Symbol], values: &[Symbol]) -> Vec<Symbol> {
    match values {
        _ if known == values => Vec::new(),
        [only] => Vec::from_iter((!known.contains(only)).then_some(*only)),
        _ => {
            let known: FxHashSet<_> = known.iter().collect();
            values.iter().copied().filter(|value| !known.contains(value)).collect()
        }
    }
}

/// The type that covers both, if there is one.
pub(super) fn union(a: &Type, b: &Type) -> Option<Type> {
    match (a, b) {
        _ if a == b => Some(a.clone()),
        (Type::Enum(a), Type::Enum(b)) => Some(Type::Enum(a.iter().copied().chain(missing_from(a, b)).collect())),
        (Type::Object(_), Type::Object(_)) => Some(Type::Object(None)),
        _ => None,
    }
}
