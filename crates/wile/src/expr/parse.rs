//! Parses tokens into a syntax tree, by precedence climbing.

use std::ops::Range;

use super::token::{KEYWORDS, Token, tokenize};
use super::{Comparison, Mistake, Op};

/// Bounds the recursion of everything that walks an expression.
pub(super) const MAX_DEPTH: usize = 100;

const NOT_POWER: u8 = 3;
const COMPARE_POWER: u8 = 4;
const NEGATE_POWER: u8 = 7;

#[derive(Debug)]
pub(super) struct Syntax<'a> {
    pub form: Form<'a>,
    pub args: Vec<Syntax<'a>>,
    pub range: Range<usize>,
    height: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form<'a> {
    Number(f64),
    Bool(bool),
    Name(&'a str),
    Quoted(&'a str),
    /// `operand.name`
    Dot(&'a str),
    /// `name(operands)`
    Call(&'a str),
    /// `operand[operand]`
    Index,
    /// `[x, y]` or `[x, y, z]`
    Point,
    Operator(Op),
}

impl Syntax<'_> {
    /// How many nodes it has.
    pub fn operations(&self) -> usize {
        1 + self.args.iter().map(Syntax::operations).sum::<usize>()
    }
}

pub(super) struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
    depth: usize,
}

fn infix(sign: &str) -> Option<(Op, u8)> {
    let compare = |comparison| (Op::Compare(comparison), COMPARE_POWER);
    Some(match sign {
        "or" | "||" => (Op::Or, 1),
        "and" | "&&" => (Op::And, 2),
        "<" => compare(Comparison::Less),
        "<=" => compare(Comparison::AtMost),
        ">" => compare(Comparison::Greater),
        ">=" => compare(Comparison::AtLeast),
        "==" => compare(Comparison::Equal),
        "!=" => compare(Comparison::Unequal),
        "+" => (Op::Add, 5),
        "-" => (Op::Subtract, 5),
        "*" => (Op::Multiply, 6),
        "/" => (Op::Divide, 6),
        "%" => (Op::Modulo, 6),
        _ => return None,
    })
}

fn node<'a>(form: Form<'a>, args: Vec<Syntax<'a>>, range: Range<usize>) -> Result<Syntax<'a>, Mistake> {
    let height = args.iter().map(|arg| arg.height + 1).max().unwrap_or(0);
    if height > MAX_DEPTH { Err(too_deep(&range)) } else { Ok(Syntax { form, args, range, height }) }
}

fn too_deep(range: &Range<usize>) -> Mistake {
    Mistake::new(range, format!("an expression nests at most {MAX_DEPTH} operations"))
        .help("each operator of a chain counts; group them in brackets, or split conditions into a list")
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Result<Self, Mistake> {
        Ok(Parser { text, tokens: tokenize(text)?, next: 0, depth: 0 })
    }

    /// Parses all of `text` as one expression.
    pub fn whole(text: &'a str) -> Result<Syntax<'a>, Mistake> {
        let mut parser = Parser::new(text)?;
        let syntax = parser.expression()?;
        parser.end()?;
        Ok(syntax)
    }

    pub fn expression(&mut self) -> Result<Syntax<'a>, Mistake> {
        self.above(0)
    }

    pub fn end(&self) -> Result<(), Mistake> {
        if self.peek() == Token::End { Ok(()) } else { Err(self.unexpected("an operator or the end")) }
    }

    /// Consumes the next token if it is `token`.
    pub fn eat(&mut self, token: Token<'_>) -> bool {
        let found = self.peek() == token;
        self.next += usize::from(found);
        found
    }

    pub fn peek(&self) -> Token<'a> {
        self.tokens[self.next].0
    }

    pub fn here(&self) -> &Range<usize> {
        &self.tokens[self.next].1
    }

    fn since(&self, start: usize) -> Range<usize> {
        start..self.tokens[self.next - 1].1.end
    }

    fn unexpected(&self, expected: &str) -> Mistake {
        if self.peek() == Token::End {
            return Mistake::new(self.here(), format!("expected {expected}, but the text ends here"));
        }
        let found = &self.text[self.here().clone()];
        let mistake = Mistake::new(self.here(), format!("expected {expected}, found `{found}`"));
        match found {
            "=" => mistake.help("to compare, write `==`"),
            "=>" => mistake.help("write `>=`"),
            "=<" => mistake.help("write `<=`"),
            "<>" => mistake.help("write `!=`"),
            "," => {
                let decimal = wile_source::decimal_comma_help(&self.text[self.previous().start..]);
                let decimal = decimal.filter(|_| self.text[self.here().end..].starts_with(char::is_numeric));
                mistake.help(decimal.unwrap_or("several conditions or effects go in a list, each in quotes".into()))
            }
            _ => {
                let mut words = [found, &self.text[self.previous()]].into_iter();
                match words.find(|word| !KEYWORDS.contains(word) && KEYWORDS.contains(&&*word.to_lowercase())) {
                    Some(word) => mistake.help(format!("write `{}`, in lower case", word.to_lowercase())),
                    None => mistake,
                }
            }
        }
    }

    fn previous(&self) -> Range<usize> {
        self.tokens[self.next.saturating_sub(1)].1.clone()
    }

    fn expect(&mut self, sign: &str) -> Result<(), Mistake> {
        if self.eat(Token::Sign(sign)) { Ok(()) } else { Err(self.unexpected(&format!("`{sign}`"))) }
    }

    /// An expression of operators that bind more tightly than `power`.
    fn above(&mut self, power: u8) -> Result<Syntax<'a>, Mistake> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(too_deep(self.here()));
        }
        let start = self.here().start;
        let mut left = self.operand()?;
        let mut compared = false;
        while let Token::Sign(sign) = self.peek()
            && let Some((op, binding)) = infix(sign).filter(|(_, binding)| *binding > power)
        {
            if std::mem::replace(&mut compared, binding == COMPARE_POWER) && compared {
                let mistake = Mistake::new(self.here(), "comparisons cannot be chained");
                return Err(mistake.help("join two with `and`, as in `1 < x and x < 5`"));
            }
            self.next += 1;
            let right = self.above(binding)?;
            left = node(Form::Operator(op), vec![left, right], self.since(start))?;
        }
        self.depth -= 1;
        Ok(left)
    }

    /// A value with its dots, or a prefix operator with its operand.
    pub fn operand(&mut self) -> Result<Syntax<'a>, Mistake> {
        let (start, token) = (self.here().start, self.peek());
        self.next += 1;
        let (form, args) = match token {
            Token::Number(number) => (Form::Number(number), vec![]),
            Token::Quoted(name) => (Form::Quoted(name), vec![]),
            Token::Name(name) if self.eat(Token::Sign("(")) => (Form::Call(name), self.arguments(")")?),
            Token::Sign("[") => (Form::Point, self.arguments("]")?),
            Token::Name(name) | Token::Sign(name @ "none") => (Form::Name(name), vec![]),
            Token::Sign(word @ ("true" | "false")) => (Form::Bool(word == "true"), vec![]),
            Token::Sign("not" | "!") => (Form::Operator(Op::Not), vec![self.above(NOT_POWER)?]),
            Token::Sign("-") => (Form::Operator(Op::Negate), vec![self.above(NEGATE_POWER)?]),
            Token::Sign("+") if let Token::Number(number) = self.peek() => {
                self.next += 1;
                (Form::Number(number), vec![])
            }
            Token::Sign("if") => (Form::Operator(Op::If), self.branches()?),
            Token::Sign("(") => {
                let inner = self.expression()?;
                self.expect(")")?;
                (inner.form, inner.args)
            }
            _ => {
                self.next -= 1;
                let mistake = self.unexpected("a value");
                return Err(match &self.text[self.previous()] {
                    "%" => mistake.help("`%` gives a remainder; for a share, write `0.5`, not `50%`"),
                    _ => mistake,
                });
            }
        };
        let mut value = node(form, args, self.since(start))?;
        loop {
            if self.eat(Token::Sign("[")) {
                let item = self.expression()?;
                self.expect("]")?;
                value = node(Form::Index, vec![value, item], self.since(start))?;
            } else if self.eat(Token::Sign(".")) {
                let Token::Name(name) = self.peek() else { return Err(self.unexpected("a fact's name")) };
                self.next += 1;
                value = node(Form::Dot(name), vec![value], self.since(start))?;
            } else {
                return Ok(value);
            }
        }
    }

    fn branches(&mut self) -> Result<Vec<Syntax<'a>>, Mistake> {
        let condition = self.expression()?;
        self.expect("then")?;
        let then = self.expression()?;
        self.expect("else")?;
        Ok(vec![condition, then, self.expression()?])
    }

    fn arguments(&mut self, closer: &str) -> Result<Vec<Syntax<'a>>, Mistake> {
        let mut args = Vec::new();
        while !self.eat(Token::Sign(closer)) {
            args.push(self.expression()?);
            if !self.eat(Token::Sign(",")) {
                self.expect(closer)?;
                break;
            }
        }
        Ok(args)
    }
}
