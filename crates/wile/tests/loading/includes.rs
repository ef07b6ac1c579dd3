use std::io;
use std::path::Path;

use wile::{Domain, LoadError};

fn load(files: &[(&str, &str)]) -> Result<Domain, LoadError> {
    Domain::load_with(files[0].0, |path| {
        let found = files.iter().find(|(name, _)| Path::new(name) == path);
        found.map(|(_, text)| text.to_string()).ok_or(io::ErrorKind::NotFound.into())
    })
}

fn actions(files: &[(&str, &str)]) -> Vec<String> {
    let domain = load(files).unwrap();
    domain.actions().map(|action| domain.action_name(action).into()).collect()
}

#[track_caller]
fn mistake(files: &[(&str, &str)]) -> String {
    let error = load(files).unwrap_err();
    let [problem] = error.problems() else { panic!("{error:?}") };
    let help = problem.help.as_deref().unwrap_or_default();
    format!("{}:{}:{} {}; {help}", problem.file.display(), problem.line, problem.column, problem.message)
}

#[test]
fn paths_are_relative_to_the_including_file() {
    let files = [
        ("game/main.toml", "include = 'my parts\\a.toml'\nactions.main = {}"),
        ("game/my parts/a.toml", "include = ['../b.toml']\nactions.a = {}"),
        ("game/b.toml", "actions.b = {}"),
    ];
    assert_eq!(actions(&files), ["b", "a", "main"]);
}

#[test]
fn the_reader_gets_an_engines_paths_as_they_are_written() {
    for (root, folder) in [("res://ai.toml", "res://"), ("jar:file:///a.apk!/./ai.toml", "jar:file:///a.apk!/")] {
        let mut asked = Vec::new();
        let read = |path: &Path| {
            asked.push(path.to_string_lossy().replace('\\', "/"));
            Ok(["include = ['parts/a', 'user://mod']", "include = '../b'", "", ""][asked.len() - 1].into())
        };
        Domain::load_with(root, read).unwrap();
        assert_eq!(asked, [root, &format!("{folder}parts/a"), &format!("{folder}b"), "user://mod"]);
    }
}

#[test]
fn a_file_reached_twice_or_in_a_cycle_counts_once() {
    let files = [("a", "include = ['b', './b', 'a']\nactions.a = {}"), ("b", "include = 'a'\nactions.b = {}")];
    assert_eq!(actions(&files), ["b", "a"]);
}

#[test]
fn a_name_declared_twice_shows_both_places() {
    let found = mistake(&[("a", "include = 'b'\nfacts.x = 1"), ("b", "\n\nfacts.x = true")]);
    assert_eq!(found, "a:2:7 `facts.x` is declared twice; it is also at b:3");
}

#[test]
fn a_mistake_is_placed_in_its_own_file() {
    assert!(mistake(&[("a", "include = 'b'"), ("b", "\nactions.x.cost = -1")]).starts_with("b:2:18 "));
}

#[test]
fn a_missing_file_or_misspelt_include_is_the_only_mistake() {
    assert!(mistake(&[("a", "include = 'b'\ngoals.g.wants = 'x'")]).starts_with("a:1:11 cannot include `b`"));
    assert!(mistake(&[("a", "includes = 'b'\ngoals.g.wants = 'x'")]).ends_with("did you mean `include`?"));
}

#[test]
fn endless_includes_stop() {
    let error = Domain::load_with("a", |_| Ok("include = 'deeper/a'".into())).unwrap_err();
    assert_eq!(error.problems()[0].message, "includes nest more than 32 deep");
}

#[test]
fn only_an_included_file_may_be_empty() {
    assert!(mistake(&[("a", "\u{feff}# nothing\n\n")]).starts_with("a:1:1 the file is empty"));
    assert!(actions(&[("a", "include = 'b'"), ("b", "")]).is_empty());
}
