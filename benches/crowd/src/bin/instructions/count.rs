//! Performs one case under valgrind.

use std::process::Command;

use wile::inspect::Technique;
use wile_crowd::Result;

use crate::cases::COUNTED_FUNCTION;

pub struct Count {
    pub instructions: i64,
    /// Of the case's plans.
    pub cost: f64,
}

pub fn count(case: &str, without: Option<Technique>) -> Result<Count> {
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--callgrind-out-file=/dev/null", "--collect-atstart=no"])
        .arg(format!("--toggle-collect={COUNTED_FUNCTION}"))
        .arg(std::env::current_exe()?)
        .args(["--perform", case])
        .args(without.map(|technique| format!("--without={}", technique as usize)))
        .output()
        .map_err(|error| format!("cannot run valgrind: {error}"))?;
    let log = String::from_utf8_lossy(&output.stderr);
    let count = log.lines().find_map(|line| line.split_once("Collected :")?.1.trim().parse().ok());
    let count = count.filter(|count| output.status.success() && *count > 0);
    let instructions = count.ok_or(format!("no count for `{case}`:\n{log}"))?;
    Ok(Count { instructions, cost: String::from_utf8(output.stdout)?.trim().parse()? })
}
