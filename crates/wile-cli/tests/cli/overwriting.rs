//! No flag of an output destroys what it was not meant for.

use std::fs;

use crate::support::{Folder, GUARD};

const WRITERS: [&str; 3] =
    ["run s.txt --seconds 1 --save", "run s.txt --seconds 1 --record", "export pddl s.txt --goal g --plan"];

fn project() -> Folder {
    let folder = Folder::new()
        .with("s.txt", "include = ['part', 'notes']\nactions.a = {}\ngoals.g.does = 'a'")
        .with("part", "facts.x = 1")
        .with("notes", "# Nothing yet.")
        .with("another scene", GUARD);
    assert_eq!(folder.wile("run s.txt --seconds 1 --save kept --record taped").status, 0);
    folder
}

#[track_caller]
fn assert_spared(folder: &Folder, command: &str, name: &str, words: &str) {
    let before = fs::read(folder.path().join(name)).ok();
    folder.run(&command.split(' ').chain([name]).collect::<Vec<_>>()).assert_bad_input(&[name, words]);
    assert_eq!(fs::read(folder.path().join(name)).ok(), before);
}

#[test]
fn a_scene_is_known_by_what_it_is() {
    let folder = project();
    fs::hard_link(folder.path().join("s.txt"), folder.path().join("twin")).unwrap();
    for name in ["s.txt", "./s.txt", "twin", "part", "notes", "another scene", "new.TOML"] {
        WRITERS.iter().for_each(|command| assert_spared(&folder, command, name, "a scene or a domain"));
    }
}

#[test]
fn a_file_is_replaced_only_by_its_own_sort() {
    let folder = project();
    assert_spared(&folder, "run s.txt --load kept --record", "kept", "a save");
    assert_spared(&folder, WRITERS[2], "kept", "a save");
    assert_spared(&folder, WRITERS[0], "taped", "a recording");
    assert_eq!(folder.wile("run s.txt --seconds 1 --load kept --save kept --record taped").status, 0);
}

#[test]
fn two_outputs_are_not_one_file() {
    let folder = project();
    assert_spared(&folder, "run s.txt --record new --save", "./new", "--record writes that file too");
    assert_spared(&folder, "export pddl s.txt --goal g --out a/b --plan", "a/b/../b/domain.pddl", "--out writes");
    assert!(!folder.has("a"));
}

#[test]
#[cfg(unix)]
fn links_are_followed() {
    let folder = project().with("out/x", "");
    for (link, to) in [("link", "s.txt"), ("dangling", "new"), ("out/problem.pddl", "../part")] {
        std::os::unix::fs::symlink(to, folder.path().join(link)).unwrap();
    }
    WRITERS.iter().for_each(|command| assert_spared(&folder, command, "link", "a scene or a domain"));
    assert_spared(&folder, "run s.txt --record new --save", "dangling", "--record writes that file too");
    folder.wile("export pddl s.txt --goal g --out out").assert_bad_input(&["problem.pddl", "a scene or a domain"]);
    assert_eq!(folder.read("part").unwrap(), "facts.x = 1");
}
