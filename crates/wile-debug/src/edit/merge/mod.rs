//! Merges two versions of a TOML text that have a common base.
//!
//! Merging the values says what the result must mean, and merging the lines gives it its layout and comments.
//! Lines alone would not do: they collide when both sides add to the end of a table, and let a key be given twice.

mod comments;
mod regions;
mod rows;
#[cfg(test)]
mod tests;
mod values;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::path::describe;
use super::text::{Text, inline, is_same};
use comments::Comments;
use regions::Region;
use values::Trees;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Side {
    Mine,
    Theirs,
}

#[derive(Clone, Copy)]
pub struct Sides<T> {
    pub base: T,
    pub mine: T,
    pub theirs: T,
}

/// What each side has where they collide, as TOML. `None` if it has removed it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Conflict {
    /// A field or a line.
    pub place: String,
    pub mine: Option<String>,
    pub theirs: Option<String>,
}

pub struct Merged {
    /// With mine at each conflict.
    pub text: String,
    /// Theirs, but with the old base at each conflict, so that merging again finds just those.
    pub base: String,
    pub conflicts: Vec<Conflict>,
}

/// The number of a conflict, and the side that is to stand there.
pub type Choice = Option<(usize, Side)>;

pub fn merge(texts: Sides<&str>, choice: Choice) -> Merged {
    let Sides { base, mine, theirs } = texts;
    if mine == base || mine == theirs {
        return Merged::clean(theirs.into(), theirs);
    }
    if theirs == base {
        return Merged::clean(mine.into(), theirs);
    }
    let regions = regions::of_text(texts);
    let Some(parsed) = texts.map(Text::parse).all() else { return by_lines(&regions, choice) };
    by_values(parsed.as_ref(), &regions, choice).unwrap_or_else(|| match clean_text(&regions) {
        // The lines do not show where the trouble is.
        Some(_) => by_lines(&[Region { sides: texts.map(String::from), merged: None }], choice),
        None => by_lines(&regions, choice),
    })
}

fn chosen(choice: Choice, conflict: usize) -> Option<Side> {
    choice.filter(|(index, _)| *index == conflict).map(|(_, side)| side)
}

fn clean_text(regions: &[Region<String>]) -> Option<String> {
    regions.iter().map(|region| region.merged.as_deref()).collect()
}

/// `None` if it would lose a comment.
fn by_values(texts: Sides<&Text>, regions: &[Region<String>], choice: Choice) -> Option<Merged> {
    let (trees, comments) = (texts.map(Text::tree), Comments::to_keep(texts.map(Text::source)));
    let Trees { merged: tree, collisions, .. } = values::merge(trees, |_| None);
    if let Some(found) = clean_text(regions).and_then(|text| Text::parse(&text))
        && values::are_renames(trees, &collisions, found.tree())
    {
        return Some(Merged::clean(found.source().into(), texts.theirs.source()));
    }
    let lay_out = |tree: &Value, side| {
        // Lines cannot follow a row that has moved, so all three first get their rows where they are to be.
        let arranged = texts.map(|text| arranged_like(text, tree));
        let in_order = regions::of_text(arranged.as_ref().map(Text::source));
        let layouts = [&in_order[..], regions].into_iter().flat_map(|regions| layouts(regions, side));
        let fitted = layouts.filter_map(|layout| fitted(&layout, tree));
        fitted.min_by_key(|text| comments.lost_in(text))
    };
    let side = if collisions.is_empty() { Side::Theirs } else { Side::Mine };
    let mut text = lay_out(&tree, side).filter(|text| comments.lost_in(text) == 0)?;
    let settled = values::merge(trees, |index| chosen(choice, index));
    if let Some((_, Side::Theirs)) = choice {
        text = lay_out(&settled.merged, Side::Theirs)?;
    }
    let (mut base, mut conflicts) = (texts.theirs.clone(), Vec::new());
    base.set(&[], &settled.base).ok()?;
    for (_, collision) in collisions.iter().enumerate().filter(|(index, _)| chosen(choice, *index).is_none()) {
        let Sides { mine, theirs, .. } = collision.sides.map(|side| side.map(inline));
        conflicts.push(Conflict { place: describe(&collision.path), mine, theirs });
    }
    Some(Merged { text, base: base.source().into(), conflicts })
}

fn arranged_like(text: &Text, tree: &Value) -> Text {
    let mut arranged = text.clone();
    arranged.arrange_like(&[], tree).map_or_else(|_| text.clone(), |()| arranged)
}

/// Texts to start from, the likeliest first. They differ in what they have where lines collide.
fn layouts(regions: &[Region<String>], side: Side) -> [String; 4] {
    let with = |settle: &dyn Fn(&Sides<String>) -> String| {
        regions.iter().map(|region| region.merged.clone().unwrap_or_else(|| settle(&region.sides))).collect()
    };
    let other = if side == Side::Mine { Side::Theirs } else { Side::Mine };
    [
        with(&|sides| sides.as_ref().of(side).clone()),
        with(&|sides| if sides.base.is_empty() { sides.theirs.clone() + &sides.mine } else { sides.theirs.clone() }),
        with(&|sides| sides.as_ref().of(other).clone()),
        regions.iter().map(|region| region.sides.theirs.as_str()).collect(),
    ]
}

/// The layout with the values of `tree`.
fn fitted(layout: &str, tree: &Value) -> Option<String> {
    let mut text = Text::parse(layout)?;
    text.set(&[], tree).ok()?;
    is_same(text.tree(), tree).then(|| text.source().into())
}

fn by_lines(regions: &[Region<String>], choice: Choice) -> Merged {
    let (mut result, mut count) = (Merged::clean(String::new(), ""), 0);
    for Region { sides, merged } in regions {
        let settled = merged.as_ref().or_else(|| {
            count += 1;
            chosen(choice, count - 1).map(|side| sides.as_ref().of(side))
        });
        if settled.is_none() {
            let Sides { mine, theirs, .. } = sides.as_ref().map(|side| (!side.is_empty()).then(|| side.clone()));
            let place = format!("line {}", result.text.matches('\n').count() + 1);
            result.conflicts.push(Conflict { place, mine, theirs });
        }
        result.text += settled.unwrap_or(&sides.mine);
        result.base += if settled.is_some() { &sides.theirs } else { &sides.base };
    }
    result
}

impl Merged {
    fn clean(text: String, theirs: &str) -> Merged {
        Merged { text, base: theirs.into(), conflicts: Vec::new() }
    }
}

impl<T> Sides<T> {
    fn map<U>(self, convert: impl Fn(T) -> U) -> Sides<U> {
        Sides { base: convert(self.base), mine: convert(self.mine), theirs: convert(self.theirs) }
    }

    fn as_ref(&self) -> Sides<&T> {
        Sides { base: &self.base, mine: &self.mine, theirs: &self.theirs }
    }

    fn of(self, side: Side) -> T {
        match side {
            Side::Mine => self.mine,
            Side::Theirs => self.theirs,
        }
    }
}

impl<T> Sides<Option<T>> {
    fn all(self) -> Option<Sides<T>> {
        Some(Sides { base: self.base?, mine: self.mine?, theirs: self.theirs? })
    }
}
