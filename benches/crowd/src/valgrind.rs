//! Counts instructions, which a noisy machine does not change.

use std::ffi::OsStr;
use std::hint::black_box;
use std::process::Command;

use crate::Result;

/// Only what is done inside this is counted. The black boxes keep it a real call with a real return, in any build.
#[inline(never)]
pub fn count_instructions_of(
    work: &mut dyn FnMut() -> std::result::Result<(), wile::Error>,
) -> std::result::Result<(), wile::Error> {
    black_box(black_box(work)())
}

/// Runs this program again under Valgrind, and gives its count and what it printed.
pub fn run_counted(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<(i64, String)> {
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--callgrind-out-file=/dev/null", "--collect-atstart=no"])
        .arg("--toggle-collect=*count_instructions_of*")
        .arg(std::env::current_exe()?)
        .args(arguments)
        .output()
        .map_err(|error| format!("cannot run valgrind: {error}"))?;
    let log = String::from_utf8_lossy(&output.stderr);
    let count = log.lines().find_map(|line| line.split_once("Collected :")?.1.trim().parse().ok());
    let count = count.filter(|count| output.status.success() && *count > 0);
    Ok((count.ok_or(format!("valgrind gave no count:\n{log}"))?, String::from_utf8(output.stdout)?))
}
