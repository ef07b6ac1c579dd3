//! A run that is cut and resumed must be the unbroken run, for every scene in the project.

use std::path::{Path, PathBuf};

use wile_sandbox::{Sandbox, Scene};

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn scenes_in(folder: &str) -> Vec<PathBuf> {
    let paths = project(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.map(|path| if path.is_dir() { path.join("scene.toml") } else { path }).collect();
    assert!(!paths.is_empty());
    paths
}

/// Plays two runs side by side. One is saved, and resumed by a new sandbox, every so many ticks.
fn assert_resumes(path: &Path, budget: Option<u32>, ticks: u32, every: u32) -> usize {
    let scene = Scene::load(path).unwrap();
    let mut unbroken = Sandbox::new(&scene);
    unbroken.runtime_mut().set_budget(budget);
    let (mut broken, mut events) = (unbroken.clone(), 0);
    for tick in 0..ticks {
        if tick % every == 0 {
            let bytes = broken.save();
            broken = Sandbox::new(&scene);
            assert_eq!(broken.load(&bytes).unwrap().dropped, [""; 0]);
        }
        unbroken.tick();
        broken.tick();
        let place = format!("{} at tick {tick}, with a budget of {budget:?}", path.display());
        assert_eq!(broken.events(), unbroken.events(), "{place}");
        assert_eq!(broken.runtime().work_done(), unbroken.runtime().work_done(), "{place}");
        assert!(broken.events().iter().all(|event| broken.scene().entry(event) == scene.entry(event)), "{place}");
        events += unbroken.events().len();
    }
    assert_eq!(broken.runtime().state_hash(), unbroken.runtime().state_hash(), "{}", path.display());
    events
}

#[test]
fn every_case_resumes_from_every_tick() {
    let cases = ["plan", "run"].map(|sort| scenes_in(&format!("crates/wile-sandbox/tests/cases/{sort}"))).concat();
    for budget in [None, Some(8)] {
        assert!(cases.iter().map(|path| assert_resumes(path, budget, 300, 1)).sum::<usize>() > 500);
    }
}

#[test]
fn every_example_resumes_from_every_tick() {
    for path in scenes_in("examples") {
        for budget in [None, Some(40)] {
            assert!(assert_resumes(&path, budget, 2400, 1) > 50);
        }
    }
}

/// The big tasks' searches are paused at most of the cuts, in all their stages.
#[test]
fn every_benchmark_resumes_under_a_budget() {
    for path in scenes_in("benches/scenes") {
        let (ticks, every) = if path.ends_with("village.toml") { (100, 25) } else { (60, 1) };
        assert!(assert_resumes(&path, Some(1500), ticks, every) > 0, "{}", path.display());
    }
}

#[test]
fn a_scene_with_another_cast_goes_on_with_the_saves() {
    let scene = |agents: &str| {
        Scene::parse(&format!(
            "facts.gold = 0
             actions.earn = {{ effects = 'gold += 1' }}
             goals.save = {{ wants = 'gold >= 30' }}
             script = [{{ time = 3, set = 'bo.gold += 10' }}]
             agents = {{ {agents} }}"
        ))
        .unwrap()
    };
    let mut before = Sandbox::new(&scene("al = {}, bo = {}"));
    before.run(2.0, |_, _| {});
    let mut after = Sandbox::new(&scene("cy = {}, bo = {}, al = {}"));
    assert_eq!(after.load(&before.save()).unwrap().dropped, ["the save does not have the scene's `cy`"]);
    after.run(2.0, |_, _| {});
    let runtime = after.runtime();
    assert_eq!(runtime.why_false(&runtime.parse_condition("al.gold == 4 and bo.gold == 14").unwrap()), Ok(None));
}
