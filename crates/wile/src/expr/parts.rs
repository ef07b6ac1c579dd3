//! Takes a simple condition or effect apart, for an editor that shows it as a row of choices.

use super::Op;
use super::parse::{Form, Parser, Syntax};
use super::token::Token;

/// A statement of the form `subject sign value`, by its syntax alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub struct Parts<'a> {
    /// A name, a dotted name or a call.
    pub subject: &'a str,
    /// A comparison, or an effect's sign. A flag on its own has `==`.
    pub sign: &'a str,
    /// It has no logic or comparison in it. It is empty after `increases` and `decreases`.
    pub value: &'a str,
}

impl<'a> Parts<'a> {
    /// `None` if the text has another form, or a mistake.
    pub fn of(text: &'a str) -> Option<Parts<'a>> {
        let mut parser = Parser::new(text).ok()?;
        let first = parser.operand().ok()?;
        let subject = |syntax: &Syntax<'_>| {
            matches!(syntax.form, Form::Name(_) | Form::Dot(_) | Form::Call(_) | Form::Index)
                .then(|| &text[syntax.range.clone()])
        };
        let (sign, value) = match parser.peek() {
            Token::End if first.form == Form::Operator(Op::Not) => {
                return Some(Parts { subject: subject(&first.args[0])?, sign: "==", value: "false" });
            }
            Token::End => ("==", "true"),
            token @ Token::Name(sign @ ("increases" | "decreases")) if parser.eat(token) => (sign, ""),
            token @ Token::Sign(sign @ ("=" | "+=" | "-=" | "<" | "<=" | ">" | ">=" | "==" | "!="))
                if parser.eat(token) =>
            {
                (sign, &text[parser.expression().ok().filter(|value| !has_logic(value))?.range])
            }
            _ => return None,
        };
        parser.end().ok()?;
        Some(Parts { subject: subject(&first)?, sign, value })
    }
}

fn has_logic(syntax: &Syntax<'_>) -> bool {
    matches!(syntax.form, Form::Operator(Op::Not | Op::And | Op::Or | Op::If | Op::Compare(_)))
        || syntax.args.iter().any(has_logic)
}

#[cfg(test)]
mod tests {
    use super::Parts;

    fn parts(text: &str) -> Option<[&str; 3]> {
        Parts::of(text).map(|Parts { subject, sign, value }| [subject, sign, value])
    }

    #[test]
    fn a_simple_statement_has_three_parts() {
        assert_eq!(parts(" foe.health<=2 * (x + 1) "), Some(["foe.health", "<=", "2 * (x + 1)"]));
        assert_eq!(parts("!sees(target)"), Some(["sees(target)", "==", "false"]));
        assert_eq!(parts("armed"), Some(["armed", "==", "true"]));
        assert_eq!(parts("mood = 'not now'"), Some(["mood", "=", "'not now'"]));
        assert_eq!(parts("logs increases"), Some(["logs", "increases", ""]));
    }

    #[test]
    fn any_other_has_none() {
        for text in ["a > 1 or b", "not a > 1", "a + 1 > 2", "a = if b then 1 else 2", "a >=", "a b", "1", ""] {
            assert_eq!(parts(text), None, "{text}");
        }
    }
}
