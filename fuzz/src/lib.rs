//! What the targets share.

use std::hint::black_box;

use wile::{Domain, LoadError, inspect};
use wile_sandbox::{Sandbox, Scene};
use wile_source::{Document, Report};

/// A crowd is slow to make, and takes no path that a few copies do not.
const MAX_COPIES: f64 = 20.0;
pub const WORK_LIMIT: u32 = 500;
const TICKS: usize = 8;

/// Loads a scene and, if it is sound, lints it, plans, explains and plays its start.
pub fn try_scene(text: &str) {
    if let Err(error) = load_and_play(text) {
        assert!(!error.problems().is_empty());
        black_box(error.to_string());
    }
}

fn load_and_play(text: &str) -> Result<(), LoadError> {
    let document = Document::parse("fuzz.toml", text)?;
    if has_crowd(&document) {
        return Ok(());
    }
    let scene = Scene::from_document(&document)?;
    for warning in inspect::lint(scene.domain(), &document).iter().take(3) {
        black_box(warning.to_string());
    }
    Domain::parse(inspect::source(scene.domain())).expect("the text that a recording keeps loads again");

    let mut sandbox = Sandbox::new(&scene);
    let runtime = sandbox.runtime_mut();
    runtime.set_work_limit(WORK_LIMIT);
    let first = runtime.agents().next();
    if let Some(agent) = first {
        black_box(runtime.plan(agent, None, &()).unwrap());
        black_box(runtime.why_not(agent, None, &()).unwrap());
    }
    (0..TICKS).for_each(|_| sandbox.tick());
    Ok(())
}

fn has_crowd(document: &Document) -> bool {
    let groups = document.section("agents").iter().chain(document.section("objects"));
    let mut counts = groups.filter_map(|group| Report::default().number(group.node.get("count")?));
    counts.any(|count| count > MAX_COPIES)
}
