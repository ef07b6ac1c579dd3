//! Life in a shell: pipes, colour and completions.

use std::process::Command;

use crate::support::{Folder, wile};

/// The exit status and standard error of a command whose output nobody reads.
fn unread(args: &[&str]) -> (Option<i32>, String) {
    let folder = Folder::new()
        .with("fails.toml", "include = 'guard.toml'\n[[expect]]\ncost = 1")
        .with("busy.toml", "actions.a = {}\ngoals.g.does = 'a'\nagents.a.count = 1000");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = folder.command(args).stdout(writer).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_run_stops_quietly() {
    assert_eq!(unread(&["run", "busy.toml", "--seconds", "1e6"]), (Some(0), String::new()));
    assert_eq!(unread(&["run", "busy.toml", "--seconds", "1e6", "--json"]), (Some(0), String::new()));
}

#[test]
fn a_verdict_keeps_its_exit_status() {
    assert_eq!(unread(&["test", "fails.toml"]), (Some(1), String::new()));
    assert_eq!(unread(&["plan", "guard.toml", "--goal", "flee"]), (Some(1), String::new()));
    assert_eq!(unread(&["plan", "guard.toml", "--json"]), (Some(0), String::new()));
}

#[test]
fn every_other_command_that_prints_is_quiet_too() {
    for line in ["check busy.toml", "schema", "export dot guard.toml", "completions zsh", "init new", "--help"] {
        assert_eq!(unread(&line.split(' ').collect::<Vec<_>>()), (Some(0), String::new()), "{line}");
    }
}

#[test]
fn no_color_turns_colour_off() {
    let folder = Folder::new().with("bad.toml", "facts = 1");
    for args in [&["plan", "guard.toml"][..], &["run", "guard.toml"], &["check", "bad.toml"], &["--help"], &["plna"]] {
        let has_colour = |no_color: &str| {
            let output = folder.command(args).env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output().unwrap();
            [output.stdout, output.stderr].concat().contains(&0x1b)
        };
        assert_eq!((has_colour(""), has_colour("1")), (true, false), "{args:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_a_flag() {
    let ask = "COMP_WORDS=(wile run --sec) COMP_CWORD=2; _wile wile --sec run; echo ${COMPREPLY[@]}";
    let folder = Folder::new().with("ask.sh", wile("completions bash").out + ask);
    let output = Command::new("bash").arg(folder.path().join("ask.sh")).output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "--seconds\n");
}
