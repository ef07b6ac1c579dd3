//! Three-way merges of sequences: a text's lines, a line's tokens, or a list's items.

use similar::{Algorithm, MergeResolution, TextMerge};
use toml_parser::Source;

use super::Sides;

/// A stretch of the three sides, and what it comes to unless they collide there.
pub struct Region<T> {
    pub sides: Sides<T>,
    pub merged: Option<T>,
}

/// `spell` gives an item as one line, which is what the library compares.
pub fn of_items<T>(sides: Sides<&[T]>, spell: impl Fn(&T) -> String) -> Vec<Region<&[T]>> {
    let spelled = sides.map(|items| items.iter().map(|item| spell(item) + "\n").collect::<String>());
    let merge = TextMerge::configure().algorithm(Algorithm::Patience).merge_lines(
        &spelled.base,
        &spelled.mine,
        &spelled.theirs,
    );
    let regions = merge.regions().iter().map(|region| {
        let sides = Sides {
            base: &sides.base[region.base_range()],
            mine: &sides.mine[region.ours_range()],
            theirs: &sides.theirs[region.theirs_range()],
        };
        let merged = match region.resolution() {
            MergeResolution::Conflict => None,
            MergeResolution::Theirs => Some(sides.theirs),
            _ => Some(sides.mine),
        };
        Region { sides, merged }
    });
    regions.collect()
}

/// By line. Changes on one line, or on lines that touch, are then tried token by token.
pub fn of_text(sides: Sides<&str>) -> Vec<Region<String>> {
    let mut regions = split_by(sides, |text| text.split_inclusive('\n').collect());
    for Region { sides, merged } in regions.iter_mut().filter(|region| region.merged.is_none()) {
        *merged = split_by(sides.as_ref().map(String::as_str), tokens).into_iter().map(|part| part.merged).collect();
    }
    regions
}

fn split_by(sides: Sides<&str>, split: fn(&str) -> Vec<&str>) -> Vec<Region<String>> {
    let parts = sides.map(split);
    let regions = of_items(parts.as_ref().map(Vec::as_slice), |part| format!("{part:?}")).into_iter();
    regions.map(|it| Region { sides: it.sides.map(<[_]>::concat), merged: it.merged.map(<[_]>::concat) }).collect()
}

fn tokens(text: &str) -> Vec<&str> {
    // The lexer splits a decimal at its point.
    let is_in_number = |at: &usize| match text.as_bytes().get(at.saturating_sub(1)..at + 1) {
        Some([b'.', digit] | [digit, b'.']) => digit.is_ascii_digit(),
        _ => false,
    };
    let ends = Source::new(text).lex().map(|token| token.span().end()).filter(|end| !is_in_number(end));
    let mut start = 0;
    let tokens = ends.chain([text.len()]).map(|end| &text[std::mem::replace(&mut start, end)..end]);
    tokens.filter(|token| !token.is_empty()).collect()
}
