//! Splits an expression's text into tokens.

use std::ops::Range;

use unicode_ident::{is_xid_continue, is_xid_start};
use winnow::ascii::{digit0, digit1};
use winnow::combinator::{alt, delimited, opt};
use winnow::error::EmptyError;
use winnow::token::{one_of, take_till, take_while};
use winnow::{Parser, Result as Parsed};

use super::Mistake;

const MAX_EXPRESSION_BYTES: usize = 8192;

pub(super) const KEYWORDS: &[&str] = &["true", "false", "none", "and", "or", "not", "if", "then", "else"];
/// Longest first. `=>`, `=<` and `<>` are known only so that they can be corrected.
const SIGNS: &[&str] = &[
    "<=", ">=", "==", "!=", "+=", "-=", "&&", "||", "=>", "=<", "<>", "<", ">", "=", "!", "+", "-", "*", "/", "(", ")",
    ",", ".", "[", "]", "%",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Number(f64),
    Name(&'a str),
    /// An enum value in quotes.
    Quoted(&'a str),
    /// Punctuation or a keyword.
    Sign(&'a str),
    End,
}

/// Whether an expression can refer to something called `text`.
pub(crate) fn is_name(text: &str) -> bool {
    word.parse(text).is_ok() && !KEYWORDS.contains(&text) && text != "self" && text != "target"
}

fn word<'a>(input: &mut &'a str) -> Parsed<&'a str, EmptyError> {
    (one_of(|c| c == '_' || is_xid_start(c)), take_while(0.., is_xid_continue)).take().parse_next(input)
}

fn token<'a>(input: &mut &'a str) -> Parsed<Token<'a>, EmptyError> {
    let digits = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    let exponent = opt((one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1));
    let quoted = |quote: char| delimited(quote, take_till(0.., quote), quote);
    let sign = |input: &mut &'a str| {
        let sign = SIGNS.iter().find(|sign| input.starts_with(**sign)).ok_or(EmptyError)?;
        *input = &input[sign.len()..];
        Ok(*sign)
    };
    alt((
        (digits, exponent).take().parse_to().map(Token::Number),
        word.map(|word| if KEYWORDS.contains(&word) { Token::Sign(word) } else { Token::Name(word) }),
        alt((quoted('"'), quoted('\''))).map(Token::Quoted),
        sign.map(Token::Sign),
    ))
    .parse_next(input)
}

fn stray(sign: char, start: usize) -> Mistake {
    let mistake = Mistake::new(&(start..start + sign.len_utf8()), format!("unexpected `{sign}`"));
    let ours = match sign {
        '&' => "and",
        '|' => "or",
        '≥' => ">=",
        '≤' => "<=",
        '≠' => "!=",
        '×' => "*",
        '÷' => "/",
        '−' | '–' | '—' => "-",
        '‘' | '’' | '“' | '”' => "'",
        '?' => "if A then B else C",
        '"' | '\'' => return mistake.help("this quote is never closed"),
        _ if !sign.is_ascii_graphic() => return mistake.help(format!("it is the character U+{:04X}", u32::from(sign))),
        _ => return mistake,
    };
    mistake.help(format!("write `{ours}`"))
}

/// The names in a text that follow no dot.
pub(crate) fn names_in(text: &str) -> Vec<&str> {
    let tokens = tokenize(text).unwrap_or_default();
    let is_dotted = |at: usize| at > 0 && tokens[at - 1].0 == Token::Sign(".");
    let name =
        |(at, (token, _)): (usize, &(Token<'_>, _))| matches!(token, Token::Name(_) if !is_dotted(at)).then_some(at);
    tokens.iter().enumerate().filter_map(name).map(|at| &text[tokens[at].1.clone()]).collect()
}

/// The tokens of `text` with their places. The last is [`Token::End`].
pub(super) fn tokenize(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, Mistake> {
    if text.len() > MAX_EXPRESSION_BYTES {
        return Err(Mistake::new(&(0..0), format!("an expression is at most {MAX_EXPRESSION_BYTES} bytes long")));
    }
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let token = token(&mut rest).map_err(|_| stray(first, start))?;
        tokens.push((token, start..text.len() - rest.len()));
        rest = rest.trim_start();
    }
    let last = tokens.last().map_or(0..0, |(_, range)| range.clone());
    tokens.push((Token::End, last));
    Ok(tokens)
}
