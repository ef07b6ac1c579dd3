use crate::support::{Folder, GUARD, project_files};

#[test]
fn a_resumed_run_prints_what_the_unbroken_one_does() {
    let folder = Folder::new();
    for scene in project_files("examples").iter().filter(|path| path.ends_with("scene.toml")) {
        for (style, summary) in [("--json", "{\"event\":\"end\""), ("--threads=2", "\nAfter ")] {
            let run = |more: &[&str]| folder.run(&[&["run", scene, style, "--hash"], more].concat()).out;
            let mut pieces = run(&["--seconds", "0", "--save", "a save"]);
            for seconds in ["0.05", "13.95", "0.5", "25.5"] {
                pieces.truncate(pieces.rfind(summary).unwrap());
                pieces += &run(&["--seconds", seconds, "--load", "a save", "--save", "a save"]);
            }
            assert_eq!(pieces, run(&["--seconds", "40"]));
        }
    }
}

#[test]
fn a_patched_scene_warns_of_what_was_dropped_and_names_what_ended() {
    let folder = Folder::new().with("patched.toml", GUARD.replace("reload", "refill"));
    folder.wile("run guard.toml --seconds 0.5 --save s");
    let ran = folder.wile("run patched.toml --load s --json --seconds 1");
    assert!(ran.status == 0 && ran.errors.starts_with("warning: ") && ran.errors.contains("`reload`"), "{ran:?}");
    let first = &ran.json_lines()[0];
    assert!(first["action"] == "reload" && first["reason"] == "reloaded", "{first}");
}

#[test]
fn what_is_not_a_whole_save_is_bad_input() {
    let folder = Folder::new().with("short", "WILESAVE\x01");
    folder.wile("run guard.toml --load guard.toml").assert_bad_input(&["--load guard.toml", "not a Wile save"]);
    folder.wile("run guard.toml --load short").assert_bad_input(&["--load short", "cut short"]);
    folder.wile("run guard.toml --load missing --save out").assert_bad_input(&["--load missing", "cannot read"]);
    assert!(!folder.has("out"));
}

#[test]
fn a_bad_place_to_save_is_refused_before_the_run() {
    let folder = Folder::new();
    folder.wile("run guard.toml --save guard.toml").assert_bad_input(&["--save", "must not replace"]);
    folder.wile("run guard.toml --save no/such").assert_bad_input(&["--save", "folder that exists"]);
    assert_eq!(folder.read("guard.toml").unwrap(), GUARD);
}
