//! Renames a declaration with all its uses. The compiler then confirms that every name still means what it did.

use std::collections::{BTreeMap, BTreeSet};

use wile_source::{Problem, composed};

use super::change::gone;
use super::declaration::{Declaration, is_word_letter};
use super::files::Files;
use super::path::Step;
use super::text::{Outcome, Rewordings};
use super::texts::Texts;
use super::uses::{Use, Uses};

/// Gives a remark if other declarations had to be renamed with it.
pub fn rename(files: &mut Files, path: &[Step], to: &str) -> Outcome<Option<String>> {
    let (declaration, mut texts) = (Declaration::at(path)?, files.texts()?);
    texts.holding(path).ok_or_else(|| gone(path))?;
    let before = Uses::find(files, &texts);
    let renamed = with_namesakes(&declaration, &before);
    let domain = texts.merged();
    renamed.iter().try_for_each(|one| one.called(to).check_free(&domain))?;
    check_none_hidden(files, &texts, &before, &declaration.name)?;

    for (file, (_, text)) in texts.0.iter_mut().enumerate() {
        let mut rewordings = Rewordings::new();
        for found in before.all.iter().filter(|found| found.file == file && renamed.contains(&found.declaration)) {
            rewordings
                .entry((found.path.clone(), found.is_key))
                .or_default()
                .insert(found.range.start, found.range.end);
        }
        rewordings.extend(renamed.iter().map(|one| ((one.path(), true), [(0, one.name.len())].into())));
        text.reword(&rewordings, to)?;
    }
    files.put(&texts);

    let new_name = |old: &Declaration| match &old.kind {
        _ if renamed.contains(old) => old.called(to),
        Some(kind) if declaration.section == old.owners() && *kind == declaration.name => {
            Declaration { kind: Some(to.into()), ..old.clone() }
        }
        _ => old.clone(),
    };
    check_meaning(files, &texts, &before, new_name).map_err(|why| format!("It cannot be called `{to}`: {why}."))?;
    let others: Vec<_> = renamed.iter().filter(|one| **one != declaration).map(|one| format!("`{one}`")).collect();
    Ok((!others.is_empty()).then(|| format!("Renamed {} too, as one expression reads them all.", others.join(", "))))
}

/// One name, as in `target.open`, may stand for the facts of several kinds. Those can only be renamed together.
fn with_namesakes(declaration: &Declaration, uses: &Uses) -> BTreeSet<Declaration> {
    let mut by_place = BTreeMap::<_, BTreeSet<_>>::new();
    for found in uses.all.iter().filter(|found| composed(&found.declaration.name) == composed(&declaration.name)) {
        by_place.entry((found.file, found.wording, found.range.start)).or_default().insert(found.declaration.clone());
    }
    let mut all = BTreeSet::from([declaration.clone()]);
    while let Some(more) = by_place.values().find(|meant| !meant.is_disjoint(&all) && !meant.is_subset(&all)) {
        all.extend(more.iter().cloned());
    }
    all
}

/// The compiler passes over what depends on a mistake, so it cannot say what the name means there.
fn check_none_hidden(files: &Files, texts: &Texts, uses: &Uses, name: &str) -> Outcome {
    if uses.mistakes.is_none() {
        return Ok(());
    }
    let known: BTreeSet<_> = uses.all.iter().map(|it| (it.file, &it.path[..], it.is_key, it.range.start)).collect();
    for (file, (buffer, text)) in texts.0.iter().enumerate() {
        for wording in text.wordings().filter(|it| !(it.is_key && Declaration::at(it.path).is_ok())) {
            let is_unknown = |(at, _): (usize, &str)| {
                let (before, after) = (&wording.text[..at], &wording.text[at + name.len()..]);
                let is_word = !before.ends_with(is_word_letter) && !after.starts_with(is_word_letter);
                is_word && !known.contains(&(file, wording.path, wording.is_key, at))
            };
            if wording.text.match_indices(name).any(is_unknown) {
                let (file, line) = (files.name_of(&files.buffers[*buffer].path), text.line_of(wording.span.start));
                return Err(format!("Mend the mistakes first: they hide what `{name}` means at {file}:{line}."));
            }
        }
    }
    Ok(())
}

fn check_meaning(
    files: &Files,
    texts: &Texts,
    before: &Uses,
    new_name: impl Fn(&Declaration) -> Declaration,
) -> Outcome {
    let after = Uses::find(files, texts);
    if let Some(mistakes) = after.mistakes.as_ref().filter(|_| after.mistake_count() > before.mistake_count()) {
        let old = before.mistakes.as_ref().map_or(&[][..], |mistakes| mistakes.problems());
        let is_new = |new: &&Problem| !old.iter().any(|old| (&old.file, old.line) == (&new.file, new.line));
        let Problem { file, line, message, .. } =
            mistakes.problems().iter().find(is_new).unwrap_or(&mistakes.problems()[0]);
        return Err(format!("{message}, at {}:{line}", files.name_of(file)));
    }
    let (expected, found) = (tally(&before.all, new_name), tally(&after.all, Declaration::clone));
    let lost = expected.iter().find(|(place, count)| found.get(place).is_none_or(|now| now < count));
    // A new name may be the one that a mistake was waiting for.
    let gained = found.iter().find(|(place, count)| expected.get(place).is_none_or(|then| then < count));
    let Some(((file, wording, _), _)) = lost.or(gained.filter(|_| after.mistake_count() == before.mistake_count()))
    else {
        return Ok(());
    };
    let (buffer, text) = &texts.0[*file];
    let line = text.wordings().nth(*wording).map_or(1, |wording| text.line_of(wording.span.start));
    Err(format!("that already means something else at {}:{line}", files.name_of(&files.buffers[*buffer].path)))
}

/// How often each key and string names each declaration.
fn tally(uses: &[Use], name: impl Fn(&Declaration) -> Declaration) -> BTreeMap<(usize, usize, Declaration), usize> {
    let mut counts = BTreeMap::new();
    uses.iter().for_each(|it| *counts.entry((it.file, it.wording, name(&it.declaration))).or_default() += 1);
    counts
}
