//! `--work`, `--budget` and `--work-limit`.

use serde_json::Value;

use crate::support::{Folder, wile};

const PEAL: &str = include_str!("../../../wile-debug/browser/scenes/peal.toml");

fn folder() -> Folder {
    Folder::new().with("peal.toml", PEAL)
}

fn work(flags: &str) -> Value {
    folder().wile(&format!("run peal.toml --seconds 75 --quiet --json --work{flags}")).json()["work"].take()
}

fn numbers(rows: &Value, key: &str) -> Vec<f64> {
    rows.as_array().unwrap().iter().map(|row| row[key].as_f64().unwrap()).collect()
}

#[test]
fn the_figures_are_those_of_the_ticks_and_the_worst_names_its_agent_and_goal() {
    let mut sandbox = wile_sandbox::Sandbox::new(&wile_sandbox::Scene::parse(PEAL).unwrap());
    let tick = |_| {
        sandbox.tick();
        sandbox.runtime().work_done() as f64
    };
    let mut units: Vec<f64> = (0..1501).map(tick).collect();
    units.sort_by(|a, b| b.total_cmp(a));

    let work = work("");
    assert_eq!((&work["ticks"], &work["budget"], &work["over_budget"]), (&1501.into(), &Value::Null, &0.into()));
    let [mean, median, p99, worst] = ["mean", "median", "p99", "worst"].map(|key| work["units"][key].as_f64().unwrap());
    assert_eq!([median, p99, worst], [units[750], units[15], units[0]]);
    assert!((mean - units.iter().sum::<f64>() / 1501.0).abs() < 1e-6);
    assert_eq!(numbers(&work["worst_by_work"], "units"), units[..5]);
    let share = &work["worst_by_work"][0]["shares"][0];
    assert!(share["agent"] == "sexton" && share["goal"] == "<b>peal</b>", "{share}");

    let times = numbers(&work["worst_by_time"], "ms");
    assert!(times.len() == 5 && times.is_sorted_by(|a, b| a >= b) && work["ms"]["worst"] == times[0], "{work}");
}

#[test]
fn ticks_over_the_budget_are_counted() {
    let (ample, tight) = (work(" --budget 1000000"), work(" --budget 1"));
    assert_eq!((&ample["budget"], &ample["over_budget"]), (&1_000_000.into(), &0.into()));
    let listed = numbers(&tight["worst_by_work"], "units").into_iter().filter(|units| *units > 1.0).count();
    assert_eq!((tight["over_budget"].as_u64().unwrap() as usize).min(5), listed, "{tight}");
}

#[test]
fn people_get_tables_after_what_a_run_prints_anyway() {
    let [plain, with] = ["", " --work"].map(|flag| folder().wile(&format!("run peal.toml --seconds 75{flag}")).out);
    let lines: Vec<_> = with.strip_prefix(&plain).unwrap().lines().collect();
    assert_eq!(lines[1], "Work: 1501 ticks, no budget");
    let words = |line: usize| lines[line].split_whitespace().collect::<Vec<_>>();
    assert_eq!(words(2), ["a", "tick", "mean", "median", "99%", "worst"]);
    assert_eq!((words(3)[0], words(4)[0], lines[6]), ("units", "ms", "Most work"));
    assert_eq!((words(8)[1], &words(8)[3..6]), (words(3)[4], &["sexton", "for", "<b>peal</b>"][..]));
}

#[test]
fn the_ticks_with_the_most_time_are_listed_only_if_they_are_others() {
    let folder = Folder::new().with("lazy.toml", "actions.rest = {}");
    let [one, many] = [0, 1].map(|seconds| folder.wile(&format!("run lazy.toml --seconds {seconds} --work")).out);
    assert!(one.contains("Most work") && !one.contains("Most time"), "{one}");
    // With nothing to do, only the first tick has any work.
    assert!(many.contains("Most time"), "{many}");
}

#[test]
fn a_work_limit_cuts_a_search_short_and_a_save_keeps_it_unless_another_is_given() {
    let folder = folder();
    let gives_up = |flags: &str| folder.wile(&format!("run peal.toml --json {flags}")).out.contains("\"gave_up\"");
    assert!(!gives_up("--seconds 71") && gives_up("--seconds 71 --work-limit 20"));
    folder.wile("run peal.toml --seconds 1 --work-limit 20 --budget 900 --save s");
    assert!(gives_up("--seconds 70 --load s") && !gives_up("--seconds 70 --load s --work-limit 20000000"));

    let nothing = folder.wile("run peal.toml --seconds 0 --load s --work").out;
    assert!(nothing.ends_with("Work: 0 ticks, none over the budget of 900\n"), "{nothing}");
}

#[test]
fn a_limit_out_of_range_is_refused() {
    for command in ["run", "debug"] {
        for units in ["0", "-1", "20000001"] {
            wile(&format!("{command} guard.toml --work-limit {units}")).assert_bad_input(&["--work-limit", "20000000"]);
        }
        wile(&format!("{command} guard.toml --budget 0")).assert_bad_input(&["--budget"]);
    }
}

#[test]
fn a_recording_takes_no_limits() {
    let folder = Folder::new();
    folder.wile("run guard.toml --seconds 1 --record out.wile");
    for flag in ["--budget", "--work-limit"] {
        folder.wile(&format!("debug out.wile {flag} 50")).assert_bad_input(&[flag, "for a scene"]);
    }
}
