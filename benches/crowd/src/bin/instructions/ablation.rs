//! What each part of the search is worth: the count without it, against the count with it.

use rayon::prelude::*;
use wile::inspect::Technique;
use wile_crowd::Result;

use crate::count::{Count, count};

/// Smaller changes are left out of the table.
const LEAST_CHANGE: f64 = 0.02;

pub fn print_table(cases: &[String]) -> Result<()> {
    let counts = |without| cases.par_iter().map(|case| count(case, without)).collect::<Result<Vec<Count>>>();
    let usual = counts(None)?;
    println!("| Without | Instructions | Cost of the plans |\n|---|---|---|");
    for technique in Technique::ALL {
        let without = counts(Some(technique))?;
        let cell = |measure: fn(&Count) -> f64| {
            let ratios = cases.iter().zip(without.iter().zip(&usual).map(|(off, on)| measure(off) / measure(on)));
            let changed = ratios.filter(|(_, ratio)| (ratio - 1.0).abs() >= LEAST_CHANGE);
            changed.map(|(case, ratio)| format!("`{case}` {ratio:.2}×")).collect::<Vec<_>>().join(", ")
        };
        println!("| `{technique:?}` | {} | {} |", cell(|count| count.instructions as f64), cell(|count| count.cost));
    }
    Ok(())
}
