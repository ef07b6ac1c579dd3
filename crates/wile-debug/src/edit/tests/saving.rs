use std::fs;

use serde_json::json;

use super::{Desk, MORE, ROOT};

fn with_both_files_edited() -> Desk {
    let mut desk = Desk::new();
    desk.set("goals.arm.priority", json!(1));
    desk.set("actions.draw.cost", json!(3));
    desk
}

#[test]
fn each_edit_is_saved_in_its_own_file_and_not_before() {
    let mut desk = with_both_files_edited();
    assert_eq!(desk.on_disk("more.toml"), MORE);
    desk.press("save").unwrap();
    assert_eq!(desk.on_disk("root.toml"), format!("{ROOT}priority = 1\n"));
    assert_eq!(desk.on_disk("more.toml"), MORE.replace('2', "3"));
    assert_eq!(fs::read_dir(desk.folder.path()).unwrap().count(), 2);
    assert!(!desk.draft.catch_up());
}

#[test]
fn a_read_only_file_stops_all_from_being_saved() {
    let mut desk = with_both_files_edited();
    let mut permissions = fs::metadata(desk.place("more.toml")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.place("more.toml"), permissions).unwrap();
    assert!(desk.press("save").unwrap_err().contains("read-only"));
    assert_eq!(desk.on_disk("root.toml"), ROOT);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let mut desk = Desk::new();
    fs::rename(desk.place("more.toml"), desk.place("real.toml")).unwrap();
    fs::set_permissions(desk.place("real.toml"), fs::Permissions::from_mode(0o664)).unwrap();
    symlink("real.toml", desk.place("more.toml")).unwrap();
    desk.set("actions.draw.cost", json!(3));
    desk.press("save").unwrap();
    assert!(desk.place("more.toml").is_symlink());
    assert_eq!(desk.on_disk("real.toml"), MORE.replace('2', "3"));
    assert_eq!(fs::metadata(desk.place("real.toml")).unwrap().permissions().mode() & 0o777, 0o664);
}

#[test]
fn unsaved_edits_outlast_a_broken_root() {
    let mut desk = Desk::new();
    desk.set("actions.draw.cost", json!(3));
    for broken in ["[goals", ""] {
        desk.write("root.toml", broken);
        assert!(desk.draft.notice().unwrap().starts_with("root.toml:1:"));
    }
    desk.write("root.toml", ROOT);
    assert_eq!(desk.draft.notice(), None);
    assert_eq!(desk.drafted("more.toml"), MORE.replace('2', "3"));
}

#[test]
fn a_missing_file_is_taken_in_when_it_appears() {
    let mut desk = Desk::new();
    fs::remove_file(desk.place("more.toml")).unwrap();
    desk.draft.catch_up();
    assert!(desk.draft.notice().unwrap().contains("cannot include `more.toml`"));
    desk.write("more.toml", MORE);
    assert_eq!(desk.draft.notice(), None);
}

#[test]
fn a_conflict_in_one_file_stops_all_from_being_saved() {
    let mut desk = with_both_files_edited();
    // The watcher has not seen it yet.
    fs::write(desk.place("more.toml"), MORE.replace('2', "9")).unwrap();
    assert!(desk.press("save").unwrap_err().starts_with("Nothing was saved: more.toml has changed on disk"));
    assert_eq!([desk.on_disk("root.toml"), desk.on_disk("more.toml")], [ROOT, &MORE.replace('2', "9")]);
    assert_eq!(fs::read_dir(desk.folder.path()).unwrap().count(), 2);
}

#[test]
fn a_file_that_is_gone_for_good_can_be_put_back_and_saved() {
    let mut desk = with_both_files_edited();
    fs::remove_file(desk.place("more.toml")).unwrap();
    assert_eq!(desk.press("save"), Err("Nothing was saved: more.toml is missing on disk.".into()));
    let put_back = json!({ "do": "put_back", "file": "more.toml" });
    desk.send(put_back.clone()).unwrap();
    desk.press("save").unwrap();
    assert!(desk.send(put_back).is_err());
    assert_eq!(desk.on_disk("more.toml"), MORE.replace('2', "3"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_save_that_is_cut_short_leaves_no_file_behind() {
    let desk = with_both_files_edited();
    // As when the process is killed, nothing gets to clean up.
    std::mem::forget(crate::edit::saving::stage(&desk.draft.files.sheets[1]).unwrap());
    assert_eq!(fs::read_dir(desk.folder.path()).unwrap().count(), 2);
    assert_eq!(desk.on_disk("more.toml"), MORE);
}
