//! Which comments a merge must keep.

use std::collections::BTreeMap;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::Sides;

/// How often each is written.
pub struct Comments<'a>(BTreeMap<&'a str, usize>);

impl<'a> Comments<'a> {
    fn in_text(text: &'a str) -> Comments<'a> {
        let mut counts = BTreeMap::new();
        for token in Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment) {
            *counts.entry(text[token.span().start()..token.span().end()].trim_end()).or_default() += 1;
        }
        Comments(counts)
    }

    /// Those that a side has added, and those that neither has removed.
    pub fn to_keep(texts: Sides<&'a str>) -> Comments<'a> {
        let sides = texts.map(Comments::in_text);
        let kept = sides.mine.0.keys().chain(sides.theirs.0.keys()).map(|comment| {
            let Sides { base, mine, theirs } = sides.as_ref().map(|side| side.count(comment));
            (*comment, (mine + theirs).saturating_sub(base).min(mine.max(theirs)))
        });
        Comments(kept.collect())
    }

    /// How many of them `text` lacks.
    pub fn lost_in(&self, text: &str) -> usize {
        let found = Comments::in_text(text);
        self.0.iter().map(|(comment, count)| count.saturating_sub(found.count(comment))).sum()
    }

    fn count(&self, comment: &str) -> usize {
        self.0.get(comment).copied().unwrap_or(0)
    }
}
