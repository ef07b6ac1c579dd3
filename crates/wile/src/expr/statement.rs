//! What designers write with expressions: conditions, effects and message templates.

use std::ops::Range;
use std::sync::Arc;

use wile_source::Span;

use super::parse::{Form, Parser, Syntax};
use super::token::Token;
use super::{Checker, Expr, Mistake, Op};
use crate::ids::{Binding, FactId};
use crate::vocabulary::{Shape, Type};

/// An explanation shows no more of the values that one condition reads.
const MAX_TERMS: usize = 32;

/// One condition, with what it takes to say why it is false.
#[derive(Clone, Debug)]
pub(crate) struct Clause {
    pub expr: Expr,
    pub text: Arc<str>,
    /// The values that it reads.
    pub terms: Vec<Term>,
    /// Its bytes within the text that it came from.
    pub range: Range<usize>,
    /// Where it stands, if it is from a file.
    pub place: Span,
}

/// An expression whose value is shown to people.
#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub text: Box<str>,
    pub expr: Expr,
    pub ty: Type,
}

#[derive(Clone, Debug)]
pub(crate) struct FactEffect {
    pub fact: FactId,
    /// The expression that reads what this effect writes.
    pub place: Expr,
    pub change: Change,
    pub text: Arc<str>,
    /// Where it stands, if it is from a file.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Change {
    Set(Expr),
    Add(Expr),
    /// `increases` is 1 and `decreases` is -1.
    Sizeless(i64),
}

impl Clause {
    /// Tells it from every other clause of its domain, and from itself on another target if that matters to it.
    pub fn key_on(&self, target: Binding) -> (usize, Binding) {
        (std::ptr::from_ref(self).addr(), if self.expr.reads_target() { target } else { Binding::NONE })
    }
}

impl FactEffect {
    pub fn operand(&self) -> Option<&Expr> {
        match &self.change {
            Change::Set(operand) | Change::Add(operand) => Some(operand),
            Change::Sizeless(_) => None,
        }
    }

    /// The same as a plain `=`, if its number wraps. The planner then need not know of that.
    pub fn wrapped(self, shape: &Shape) -> FactEffect {
        let value = match self.change.clone() {
            Change::Set(value) if shape.wraps => value,
            Change::Add(amount) if shape.wraps => Expr::new(Op::Add, [self.place.clone(), amount]),
            _ => return self,
        };
        let [min, period] = [shape.min, shape.max - shape.min].map(Expr::constant);
        let turned = Expr::new(Op::Modulo, [Expr::new(Op::Subtract, [value, min.clone()]), period]);
        FactEffect { change: Change::Set(Expr::new(Op::Add, [min, turned])), ..self }
    }

    /// The direction of an effect without a size.
    pub fn sizeless(&self) -> Option<i64> {
        match self.change {
            Change::Sizeless(direction) => Some(direction),
            _ => None,
        }
    }
}

/// Text with `{EXPR}` in it: each stretch of text, and the value after it.
#[derive(Clone, Debug)]
pub(crate) struct Template(pub Vec<(String, Option<Term>)>);

impl Checker<'_> {
    /// One condition as written.
    pub fn clause(&self, text: &str) -> Result<Clause, Mistake> {
        self.clause_of(&Parser::whole(text)?, text)
    }

    /// A condition split at its `and`s, so that an explanation can name the part that fails.
    pub fn clauses(&self, text: &str) -> Result<Vec<Clause>, Mistake> {
        let whole = Parser::whole(text)?;
        let (mut clauses, mut rest) = (Vec::new(), vec![&whole]);
        while let Some(syntax) = rest.pop() {
            match syntax.form {
                Form::Operator(Op::And) => rest.extend(syntax.args.iter().rev()),
                _ => clauses.push(self.clause_of(syntax, text)?),
            }
        }
        Ok(clauses)
    }

    fn clause_of(&self, syntax: &Syntax<'_>, text: &str) -> Result<Clause, Mistake> {
        let expr = self.expect(syntax, &Type::Bool)?;
        let mut terms = Vec::new();
        // Out of its context, an enum value may look like a fact.
        Checker { on_name: None, ..*self }.collect_terms(syntax, text, &mut terms);
        let is_derived = |term: &Term| self.words.derived_names.find(&term.text).is_some();
        terms.retain(|term| {
            is_derived(term)
                || expr.any(&|part| {
                    *part == term.expr || *part == term.expr.clone().negated() && matches!(part.op, Op::Over(..))
                })
        });
        let range = syntax.range.clone();
        Ok(Clause { expr, text: text[range.clone()].into(), terms, range, place: Span::default() })
    }

    fn collect_terms(&self, syntax: &Syntax<'_>, text: &str, terms: &mut Vec<Term>) {
        if let Form::Operator(_) | Form::Call("min" | "max" | "abs" | "floor") = syntax.form {
            return syntax.args.iter().for_each(|arg| self.collect_terms(arg, text, terms));
        }
        if terms.len() < MAX_TERMS
            && let Ok((expr, ty)) = self.infer(syntax, None)
            && !matches!(expr.op, Op::Const(_) | Op::Living | Op::Me | Op::Point | Op::Random)
            && terms.iter().all(|term| term.expr != expr)
        {
            terms.push(Term { text: text[syntax.range.clone()].into(), expr, ty });
        }
    }

    /// One written effect. It is several if the owner's kind is not known; only one will apply.
    pub fn effects(&self, text: &str) -> Result<Vec<FactEffect>, Mistake> {
        let mut parser = Parser::new(text)?;
        let place = parser.operand()?;
        let each_entry = self.each_entry(&place)?;
        let places = match place.form {
            _ if let Some((read, _)) = &each_entry => vec![(read.clone(), Type::Number)],
            Form::Name(name) | Form::Dot(name)
                if self.words.derived_names.find(name).is_some() && self.words.kind_facts_named(name).is_empty() =>
            {
                return Err(Mistake::new(&place.range, format!("`{name}` is derived, so it cannot be written"))
                    .help("change the facts that it reads"));
            }
            Form::Index => self.entry_places(&place)?,
            Form::Dot(name) => self.dotted_places(name, &place)?,
            _ => vec![self.infer(&place, None)?],
        };
        let (sign, sign_range) = (parser.peek(), parser.here().clone());
        let operand = match sign {
            Token::Sign("=" | "+=" | "-=") if parser.eat(sign) => Some(parser.expression()?),
            Token::Name("increases" | "decreases") if parser.eat(sign) => None,
            _ => {
                let mistake = Mistake::new(&sign_range, "an effect needs `=`, `+=`, `-=`, `increases` or `decreases`");
                return Err(match (sign, place.form) {
                    (Token::Sign("=="), _) => mistake.help("to set a fact, write `=`"),
                    (Token::Sign("+" | "-"), _) => mistake.help("to add or take away, write `+= 1` or `-= 1`"),
                    (Token::Name(word), _) => mistake.suggest(word, ["increases", "decreases"]),
                    (Token::End, Form::Operator(Op::Not)) => mistake.help("to clear a flag, write `= false` after it"),
                    (Token::End, _) if places[0].1 == Type::Bool => {
                        mistake.help(format!("write `{} = true`", text.trim()))
                    }
                    _ => mistake,
                });
            }
        };
        parser.end()?;
        operand.iter().try_for_each(|operand| self.count_copies(places.len() - 1, operand))?;
        let text: Arc<str> = text.trim().into();

        let effect = |(expr, ty): (Expr, Type)| {
            let fact = expr.fact().ok_or_else(|| Mistake::new(&place.range, "an effect can change only a fact"))?;
            let value_of = |syntax: &Syntax<'_>| match (&each_entry, syntax.form, sign) {
                (Some(_), Form::Number(0.0), Token::Sign("=")) | (None, ..) => self.expect(syntax, &ty),
                (Some((_, per)), ..) => self.like_entries(syntax, *per),
            };
            let change = match (sign, &operand) {
                (Token::Sign("="), Some(value)) => Change::Set(value_of(value)?),
                (_, None) if each_entry.is_some() => return Err(self.needs_index(fact, &place)),
                (_, None) if self.words.fact(fact).shape.wraps => {
                    return Err(Mistake::new(
                        &sign_range,
                        "a number that `wraps` has no up or down, so say by how much",
                    ));
                }
                _ if ty != Type::Number => {
                    let message = format!("only a number can go up or down, and this is {}", self.words.describe(&ty));
                    return Err(Mistake::new(&place.range, message));
                }
                (Token::Sign("+="), Some(amount)) => Change::Add(value_of(amount)?),
                (_, Some(amount)) => Change::Add(Expr::new(Op::Negate, [value_of(amount)?])),
                (_, None) => Change::Sizeless(if sign == Token::Name("increases") { 1 } else { -1 }),
            };
            Ok(FactEffect { fact, place: expr, change, text: text.clone(), span: Span::default() })
        };
        let (effects, mistakes): (Vec<_>, Vec<_>) = places.into_iter().map(effect).partition(Result::is_ok);
        // A kind is left out only if the value does not fit it, never for lack of room.
        self.count_copies(usize::from(self.copies_left.get() == 0 && !mistakes.is_empty()), &place)?;
        if effects.is_empty() { mistakes } else { effects }.into_iter().collect()
    }

    /// An effect that the runtime applies, and that must therefore say how much.
    pub fn sized_effects(&self, text: &str) -> Result<Vec<FactEffect>, Mistake> {
        let effects = self.effects(text)?;
        if effects.iter().any(|effect| effect.sizeless().is_some()) {
            return Err(
                Mistake::new(&(0..text.len()), "this change needs a size").help("write `+=` or `-=` and an amount")
            );
        }
        Ok(effects)
    }

    /// `{{` and `}}` stand for braces.
    pub fn template(&self, text: &str) -> Result<Template, Mistake> {
        let (mut parts, mut plain, mut rest) = (Vec::new(), String::new(), text);
        while let Some((before, after)) = rest.split_once('{') {
            plain.push_str(&before.replace("}}", "}"));
            if let Some(after) = after.strip_prefix('{') {
                plain.push('{');
                rest = after;
                continue;
            }
            let start = text.len() - after.len();
            let unclosed =
                || Mistake::new(&(start - 1..start), "this `{` is never closed").help("for a brace, write `{{`");
            let (inner, after) = after.split_once('}').ok_or_else(unclosed)?;
            let shift =
                |mistake: Mistake| Mistake { range: mistake.range.start + start..mistake.range.end + start, ..mistake };
            let (expr, ty) = self.any_value(inner).map_err(shift)?;
            parts.push((std::mem::take(&mut plain), Some(Term { text: inner.into(), expr, ty })));
            rest = after;
        }
        parts.push((plain + &rest.replace("}}", "}"), None));
        Ok(Template(parts))
    }
}
