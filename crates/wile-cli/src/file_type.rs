//! Tells what a file is, when a command was given the wrong sort.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use wile::{Domain, SaveError};
use wile_debug::Recording;

const HEAD_BYTES: u64 = 8192;
const HOW_TO_RECORD: &str = "`wile run SCENE --record OUT` makes a recording";

/// What the file is and what to do with it, if it is plainly no TOML. `wanted` is what the command takes.
pub fn mistaken_for(wanted: &str, path: &Path) -> Option<String> {
    let mut head = Vec::new();
    // A pipe cannot be read a second time.
    File::open(Some(path).filter(|path| path.is_file())?).ok()?.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    let name = path.display();
    let (sort, advice) = if Recording::is_at(path) {
        ("a recording".into(), format!("open it with `wile debug {name}` or `wile why {name}`"))
    } else if is_save(&head) {
        let advice =
            format!("go on from it with `wile run SCENE --load {name}`, and add `--record OUT` for a recording");
        ("a save".into(), advice)
    } else if is_run_output(&head) {
        ("the output of `wile run --json`".into(), HOW_TO_RECORD.into())
    } else {
        (foreign_type(&head)?, format!("scenes and domains are TOML files, and {HOW_TO_RECORD}"))
    };
    Some(format!("{name} is {sort}, not {wanted}; {advice}"))
}

fn is_save(head: &[u8]) -> bool {
    let is_marked =
        |domain| !matches!(wile::inspect::restore(&wile::Runtime::new(domain), head), Err(SaveError::NotASave));
    head.contains(&0) && Domain::parse("").is_ok_and(is_marked)
}

fn is_run_output(head: &[u8]) -> bool {
    let first = serde_json::Deserializer::from_slice(head).into_iter::<serde_json::Value>().next();
    matches!(first, Some(Ok(entry)) if entry["event"].is_string())
}

fn foreign_type(head: &[u8]) -> Option<String> {
    match head.trim_ascii_start() {
        [b'{', ..] | [b'[', b'{', ..] => Some("JSON".into()),
        // Some marks are plain letters, with which a key may start too.
        _ if !head.contains(&0) && str::from_utf8(head).err().is_none_or(|cause| cause.error_len().is_none()) => None,
        _ => infer::get(head).map(|found| format!("a file of type {}", found.extension().to_uppercase())),
    }
}
