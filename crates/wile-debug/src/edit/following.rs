//! Merges the disk's changes across renames, so that a use which the other side has changed or added gets the new name.
//!
//! All versions are given the same names before they are merged. Where the compiler refuses, they are merged as they are.

use super::buffer::{Buffer, Rename};
use super::files::Files;
use super::history::{History, Snapshot};
use super::renaming::rename;
use super::spotting::renames_between;
use super::text::Outcome;

/// Takes in what has changed on disk, and says whether anything has.
pub fn catch_up(files: &mut Files) -> bool {
    let has_changed = files.read_disk();
    if has_changed {
        follow_disk(files);
    }
    has_changed
}

pub fn follow_disk(files: &mut Files) {
    adopt_renames_on_disk(files);
    let renames: Vec<_> = files.buffers.iter().flat_map(|buffer| buffer.version.renames.clone()).collect();
    if !renames.is_empty()
        && let Ok(followed) = merged_under_old_names(files, &renames)
    {
        *files = followed;
    }
    files.merge_disk();
}

/// Puts versions in, and gives those that they replace.
pub fn swap(files: &mut Files, versions: Snapshot) -> Snapshot {
    let (before, mut undone, mut replaced) = (files.clone(), Vec::new(), Snapshot::new());
    for (path, version) in versions {
        let Some(buffer) = files.buffers.iter_mut().find(|buffer| buffer.path == path) else { continue };
        let shared = buffer.version.renames.iter().zip(&version.renames).take_while(|(a, b)| a == b).count();
        undone.extend_from_slice(&buffer.version.renames[shared..]);
        replaced.push((path, std::mem::replace(&mut buffer.version, version)));
    }
    // A rename may since have reached files that its step did not change.
    if let Ok(without) = taken_back(&before, &undone) {
        for (buffer, other) in files.buffers.iter_mut().zip(without.buffers) {
            if replaced.iter().all(|(path, _)| *path != buffer.path) {
                buffer.version.text = other.version.text;
            }
        }
    }
    follow_disk(files);
    replaced
}

/// Has every step follow the disk before a save, after which the disk's version under the old names is gone.
pub fn follow_in_history(files: &Files, history: &mut History) {
    let is_behind = |buffer: &Buffer| history.versions_of(&buffer.path).any(|version| version.base != buffer.saved);
    if !files.buffers.iter().any(is_behind) {
        return;
    }
    for steps in [&mut history.undo, &mut history.redo] {
        let mut files = files.clone();
        for step in steps.iter_mut().rev() {
            swap(&mut files, step.clone());
            for (path, version) in step {
                if let Some(buffer) = files.buffers.iter().find(|buffer| buffer.path == *path) {
                    version.clone_from(&buffer.version);
                }
            }
        }
    }
}

/// Makes them in the edited texts and in their bases alike.
fn adopt_renames_on_disk(files: &mut Files) {
    if files.buffers.iter().all(|buffer| buffer.version.text == buffer.version.base) {
        return;
    }
    let behind = files.buffers.iter().filter(|buffer| buffer.version.base != buffer.saved);
    for one in Vec::from_iter(behind.flat_map(|buffer| renames_between(&buffer.version.base, &buffer.saved))) {
        let (mut edited, mut bases) = (files.clone(), files.clone());
        bases.buffers.iter_mut().for_each(|buffer| buffer.version.text = buffer.version.base.clone());
        if [&mut edited, &mut bases].into_iter().all(|files| rename(files, &one.path(), &one.new).is_ok()) {
            edited.buffers.iter_mut().zip(bases.buffers).for_each(|(it, base)| it.version.base = base.version.text);
            *files = edited;
        }
    }
}

fn merged_under_old_names(files: &Files, renames: &[Rename]) -> Outcome<Files> {
    let mut files = taken_back(files, renames)?;
    files.merge_disk();
    // The disk may include a new file, which can use the names too.
    _ = files.load();
    renames.iter().try_for_each(|one| rename(&mut files, &one.path(), &one.new).map(drop))?;
    Ok(files)
}

fn taken_back(files: &Files, renames: &[Rename]) -> Outcome<Files> {
    let mut files = files.clone();
    renames
        .iter()
        .rev()
        .map(Rename::inverse)
        .try_for_each(|one| rename(&mut files, &one.path(), &one.new).map(drop))?;
    Ok(files)
}
