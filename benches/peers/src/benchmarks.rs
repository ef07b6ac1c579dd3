//! The scenes, their known optima and Wile's targets.

use std::path::{Path, PathBuf};

/// The name of every scene's only goal.
pub const GOAL: &str = "win";

/// How many times as long as `shooter` Wile may take on `shooter_wide`.
pub const MAX_WIDE_RATIO: f64 = 1.5;
pub const MAX_LOAD_SECONDS: f64 = 0.010;
pub const MAX_TABLE_BYTES: usize = 64 * 1024;

/// These test fixed overhead, so their target also holds against `planning` with a heuristic, which searches least.
pub const OVERHEAD_SCENES: [&str; 1] = ["dense"];

/// Too big for an exact search, so they have no known optimum and no peer plans them.
pub const BIG_TASKS: [&str; 2] = ["colony", "errands"];
/// A plan for a big task may take `MAX_BIG_RATIO` times as long as `planning` does on this scene.
pub const YARDSTICK: &str = "crafting";
pub const MAX_BIG_RATIO: f64 = 20.0;

pub struct Benchmark {
    pub name: &'static str,
    pub optimal_total: f64,
    /// Over `planning`.
    pub target_speed_up: Option<f64>,
    /// How many agents `dogoap` plans for: it has no work limit, and all would take minutes.
    pub dogoap_sample: usize,
}

pub const BENCHMARKS: [Benchmark; 8] = [
    Benchmark { name: "shooter", optimal_total: 3520.0, target_speed_up: Some(100.0), dogoap_sample: 20 },
    Benchmark { name: "shooter_wide", optimal_total: 3520.0, target_speed_up: None, dogoap_sample: 20 },
    Benchmark { name: "shooter_priced", optimal_total: 5491.0, target_speed_up: Some(60.0), dogoap_sample: 20 },
    Benchmark { name: "shooter_live", optimal_total: 3698.0, target_speed_up: Some(60.0), dogoap_sample: 20 },
    Benchmark { name: "crafting", optimal_total: 1596.0, target_speed_up: Some(100.0), dogoap_sample: 6 },
    Benchmark { name: "dinner", optimal_total: 7231.74, target_speed_up: Some(60.0), dogoap_sample: 10 },
    Benchmark { name: "dense", optimal_total: 1133.0, target_speed_up: Some(1.0), dogoap_sample: 20 },
    Benchmark { name: "forced_plans", optimal_total: 9457.0, target_speed_up: Some(1.5), dogoap_sample: 20 },
];

impl Benchmark {
    pub fn path(&self) -> PathBuf {
        scene_path(self.name)
    }
}

pub fn scene_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../scenes/{name}.toml"))
}
