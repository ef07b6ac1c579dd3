use std::fs;

use serde_json::json;

use super::{Fixture, MORE, ROOT};

fn with_both_files_edited() -> Fixture {
    let mut fixture = Fixture::new();
    fixture.set("goals.arm.priority", json!(1));
    fixture.set("actions.draw.cost", json!(3));
    fixture
}

#[test]
fn each_edit_is_saved_in_its_own_file_and_not_before() {
    let mut fixture = with_both_files_edited();
    assert_eq!(fixture.on_disk("more.toml"), MORE);
    fixture.press("save").unwrap();
    assert_eq!(fixture.on_disk("root.toml"), format!("{ROOT}priority = 1\n"));
    assert_eq!(fixture.on_disk("more.toml"), MORE.replace('2', "3"));
    assert_eq!(fs::read_dir(fixture.folder.path()).unwrap().count(), 2);
    assert!(!fixture.draft.catch_up());
}

#[test]
fn a_read_only_file_stops_all_from_being_saved() {
    let mut fixture = with_both_files_edited();
    let mut permissions = fs::metadata(fixture.place("more.toml")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(fixture.place("more.toml"), permissions).unwrap();
    assert!(fixture.press("save").unwrap_err().contains("read-only"));
    assert_eq!(fixture.on_disk("root.toml"), ROOT);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let mut fixture = Fixture::new();
    fs::rename(fixture.place("more.toml"), fixture.place("real.toml")).unwrap();
    fs::set_permissions(fixture.place("real.toml"), fs::Permissions::from_mode(0o664)).unwrap();
    symlink("real.toml", fixture.place("more.toml")).unwrap();
    fixture.set("actions.draw.cost", json!(3));
    fixture.press("save").unwrap();
    assert!(fixture.place("more.toml").is_symlink());
    assert_eq!(fixture.on_disk("real.toml"), MORE.replace('2', "3"));
    assert_eq!(fs::metadata(fixture.place("real.toml")).unwrap().permissions().mode() & 0o777, 0o664);
}

#[test]
fn unsaved_edits_outlast_a_broken_root() {
    let mut fixture = Fixture::new();
    fixture.set("actions.draw.cost", json!(3));
    for broken in ["[goals", ""] {
        fixture.write("root.toml", broken);
        assert!(fixture.draft.notice().unwrap().starts_with("root.toml:1:"));
    }
    fixture.write("root.toml", ROOT);
    assert_eq!(fixture.draft.notice(), None);
    assert_eq!(fixture.drafted("more.toml"), MORE.replace('2', "3"));
}

#[test]
fn a_missing_file_is_taken_in_when_it_appears() {
    let mut fixture = Fixture::new();
    fs::remove_file(fixture.place("more.toml")).unwrap();
    fixture.draft.catch_up();
    assert!(fixture.draft.notice().unwrap().contains("cannot include `more.toml`"));
    fixture.write("more.toml", MORE);
    assert_eq!(fixture.draft.notice(), None);
}

#[test]
fn a_conflict_in_one_file_stops_all_from_being_saved() {
    let mut fixture = with_both_files_edited();
    // The watcher has not seen it yet.
    fs::write(fixture.place("more.toml"), MORE.replace('2', "9")).unwrap();
    assert!(fixture.press("save").unwrap_err().starts_with("Nothing was saved: more.toml has changed on disk"));
    assert_eq!([fixture.on_disk("root.toml"), fixture.on_disk("more.toml")], [ROOT, &MORE.replace('2', "9")]);
    assert_eq!(fs::read_dir(fixture.folder.path()).unwrap().count(), 2);
}

#[test]
fn a_file_that_is_gone_for_good_can_be_put_back_and_saved() {
    let mut fixture = with_both_files_edited();
    fs::remove_file(fixture.place("more.toml")).unwrap();
    assert_eq!(fixture.press("save"), Err("Nothing was saved: more.toml is missing on disk.".into()));
    let put_back = json!({ "do": "put_back", "file": "more.toml" });
    fixture.send(put_back.clone()).unwrap();
    fixture.press("save").unwrap();
    assert!(fixture.send(put_back).is_err());
    assert_eq!(fixture.on_disk("more.toml"), MORE.replace('2', "3"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_save_that_is_cut_short_leaves_no_file_behind() {
    let fixture = with_both_files_edited();
    // As when the process is killed, nothing gets to clean up.
    std::mem::forget(crate::edit::saving::stage(&fixture.draft.files.buffers[1]).unwrap());
    assert_eq!(fs::read_dir(fixture.folder.path()).unwrap().count(), 2);
    assert_eq!(fixture.on_disk("more.toml"), MORE);
}
