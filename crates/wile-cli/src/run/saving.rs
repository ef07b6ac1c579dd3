//! `--save` and `--load`. A save also keeps what the output depends on, so that a resumed run prints the same.

use std::io::{self, Write};
use std::path::Path;

use wile::inspect::{read_save, write_save};
use wile_sandbox::Sandbox;

use super::ending::Tally;
use super::narration::Headings;
use crate::failure::Failure;
use crate::style::{NOTABLE, plain};

fn cannot_save(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::in_flag(&format!("--save {}", path.display()), cause)
}

/// Finds what would go wrong before the run, not after it.
pub fn check_destination(path: &Path) -> Result<(), Failure> {
    let folder = std::path::absolute(path).map_err(|error| cannot_save(path, error))?;
    if path.is_dir() || !folder.parent().is_some_and(Path::is_dir) {
        Err(cannot_save(path, "expected a file in a folder that exists"))
    } else {
        Ok(())
    }
}

pub fn save(sandbox: &Sandbox, headings: &Headings, tally: &Tally, path: &Path) -> Result<(), Failure> {
    let note = serde_json::to_vec(&(headings, tally)).map_err(io::Error::from)?;
    write_save(path, &sandbox.save_with(&note)).map_err(|error| cannot_save(path, error))
}

pub fn load(sandbox: &mut Sandbox, path: &Path) -> Result<(Headings, Tally), Failure> {
    let refuse = |error| Failure::in_flag(&format!("--load {}", path.display()), error);
    let bytes = read_save(path).map_err(refuse)?;
    let (report, note) = sandbox.load_with(&bytes).map_err(refuse)?;
    for loss in &report.dropped {
        _ = writeln!(anstream::stderr(), "{NOTABLE}warning{NOTABLE:#}: {}", plain(loss));
    }
    // One that a program wrote has no note.
    Ok(serde_json::from_slice(note).unwrap_or_default())
}
