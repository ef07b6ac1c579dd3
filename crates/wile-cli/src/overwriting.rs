//! Keeps a slip in the flag of an output from replacing an input, another output, or a file of another sort.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use wile::inspect::is_save;
use wile_debug::Recording;
use wile_sandbox::Scene;

use crate::failure::Failure;

/// No system follows a longer chain.
const MAX_LINKS: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Source,
    Save,
    Recording,
    Pddl,
}

/// A file that a command is about to write.
pub struct Output {
    pub flag: &'static str,
    pub path: PathBuf,
    pub sort: Sort,
}

impl Output {
    pub fn of(flag: &'static str, path: &Option<PathBuf>, sort: Sort) -> Option<Output> {
        Some(Output { flag, path: path.clone()?, sort })
    }
}

/// A file may be replaced only by one of its own sort. `scene` is the file that the command read.
pub fn check(scene: &Path, outputs: impl IntoIterator<Item = Output>) -> Result<(), Failure> {
    let outputs: Vec<_> = outputs.into_iter().collect();
    let inputs = if outputs.is_empty() { Vec::new() } else { Scene::files(scene) };
    for (index, Output { flag, path, sort }) in outputs.iter().enumerate() {
        let refuse = |cause: String| Err(Failure::in_flag(&format!("{flag} {}", path.display()), cause));
        let there =
            if inputs.iter().any(|input| is_same_file(path, input)) { Some(Sort::Source) } else { sort_of(path) };
        let what = match there.filter(|there| there != sort) {
            Some(Sort::Source) => "a scene or a domain",
            Some(Sort::Save) => "a save",
            Some(Sort::Recording) => "a recording",
            Some(Sort::Pddl) | None => match outputs[..index].iter().find(|other| is_same_file(path, &other.path)) {
                Some(other) => return refuse(format!("{} writes that file too", other.flag)),
                None => continue,
            },
        };
        return refuse(format!("what it writes must not replace {what}"));
    }
    Ok(())
}

fn sort_of(path: &Path) -> Option<Sort> {
    let is_toml = |path: &Path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    if is_toml(path) || is_toml(&destination(path)) {
        return Some(Sort::Source);
    }
    // A pipe or a device holds nothing to lose, and must not be read.
    let mut head = Vec::new();
    File::open(Some(path).filter(|path| path.is_file())?).ok()?.take(64).read_to_end(&mut head).ok()?;
    match () {
        () if is_save(&head) => Some(Sort::Save),
        () if Recording::is_at(path) => Some(Sort::Recording),
        () => Scene::is_source(path).then_some(Sort::Source),
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    match one.is_file() && other.is_file() {
        true => same_file::is_same_file(one, other).unwrap_or(false),
        false => !one.exists() && destination(one) == destination(other),
    }
}

/// Where a write would land, through any links, whether or not the file or its folder exists yet.
fn destination(path: &Path) -> PathBuf {
    let follow = |path: &PathBuf| Some(path.parent()?.join(path.read_link().ok()?));
    let start = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let end = std::iter::successors(Some(start), follow).take(MAX_LINKS).last().unwrap_or_default();
    end.components().fold(PathBuf::new(), |mut so_far, part| {
        match part {
            std::path::Component::ParentDir => _ = so_far.pop(),
            part => so_far.push(part),
        }
        so_far.canonicalize().unwrap_or(so_far)
    })
}
