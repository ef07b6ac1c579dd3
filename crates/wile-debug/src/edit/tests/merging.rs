use std::fs;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::json;

use super::{Desk, MORE, ROOT, but};

const SEVEN: (&str, &str) = ("cost = 2", "cost = 7");
const NINE: (&str, &str) = ("cost = 2", "cost = 9");
const ARMED: (&str, &str) = ("armed = false", "armed = true # from the start");

fn costing_seven() -> Desk {
    let mut desk = Desk::new();
    desk.set("actions.draw.cost", json!(7));
    desk
}

#[test]
fn a_change_on_disk_is_merged_with_unsaved_edits_and_outlasts_their_undo() {
    let mut desk = costing_seven();
    desk.write("more.toml", &but(MORE, &[ARMED]));
    assert_eq!((desk.drafted("more.toml"), desk.draft.notice()), (&*but(MORE, &[ARMED, SEVEN]), None));
    for (button, changes) in [("undo", &[ARMED][..]), ("redo", &[ARMED, SEVEN]), ("undo", &[ARMED])] {
        desk.press(button).unwrap();
        desk.press("save").unwrap();
        assert_eq!(desk.on_disk("more.toml"), but(MORE, changes));
    }
}

#[test]
fn unsaved_edits_outlast_whatever_an_editor_does_on_the_way() {
    let mut desk = costing_seven();
    let second = [ARMED, ("[actions", "# Quick\n[actions")];
    for passing in [&but(MORE, &[ARMED]), "", "[facts", &but(MORE, &[NINE]), &but(MORE, &second)] {
        fs::remove_file(desk.place("more.toml")).unwrap();
        desk.draft.catch_up();
        desk.write("more.toml", passing);
        assert!(desk.drafted("more.toml").contains("cost = 7"), "{passing}");
    }
    desk.press("save").unwrap();
    assert_eq!(desk.on_disk("more.toml"), but(&but(MORE, &second), &[SEVEN]));
}

#[test]
fn a_deletion_outlasts_a_file_that_is_empty_for_a_moment() {
    let mut desk = Desk::new();
    desk.edit("actions.draw.cost", json!("remove"));
    desk.write("more.toml", "");
    desk.write("more.toml", &but(MORE, &[ARMED]));
    assert_eq!(desk.drafted("more.toml"), but(MORE, &[ARMED, ("cost = 2\n", "")]));
}

#[test]
fn a_half_written_file_is_not_saved_over() {
    let mut desk = costing_seven();
    desk.write("more.toml", &format!("{MORE}[actions.ne"));
    assert!(desk.press("save").unwrap_err().contains("not valid TOML"));
}

#[test]
fn a_conflict_shows_both_and_either_can_stand() {
    let mut desk = costing_seven();
    desk.write("more.toml", &but(MORE, &[ARMED, NINE]));
    for (side, cost) in [("theirs", NINE), ("mine", SEVEN)] {
        assert_eq!(desk.conflicts(), [json!(["actions.draw.cost", "7", "9"])]);
        assert_eq!(desk.drafted("more.toml"), but(MORE, &[ARMED, SEVEN]));
        assert!(desk.press("save").is_err());
        desk.resolve(side);
        assert_eq!((desk.drafted("more.toml"), desk.conflicts()), (&*but(MORE, &[ARMED, cost]), vec![]));
        desk.press("undo").unwrap();
    }
    desk.press("redo").unwrap();
    desk.press("save").unwrap();
    assert_eq!(desk.on_disk("more.toml"), but(MORE, &[ARMED, SEVEN]));
}

#[test]
fn undoing_a_discard_keeps_what_has_changed_on_disk() {
    let mut desk = costing_seven();
    desk.press("discard").unwrap();
    desk.write("more.toml", &format!("# Mine\n{MORE}"));
    desk.write("more.toml", &but(MORE, &[ARMED]));
    desk.press("undo").unwrap();
    assert_eq!(desk.drafted("more.toml"), but(MORE, &[ARMED, SEVEN]));
}

#[test]
fn undo_does_not_take_back_a_change_on_disk_unseen() {
    let mut desk = costing_seven();
    desk.press("save").unwrap();
    desk.write("more.toml", &but(MORE, &[NINE]));
    desk.press("undo").unwrap();
    assert_eq!(desk.conflicts(), [json!(["actions.draw.cost", "2", "9"])]);
}

#[test]
fn an_edit_of_several_files_is_undone_in_all() {
    for is_saved in [false, true] {
        let mut desk = Desk::new();
        desk.rename("facts.armed", "ready").unwrap();
        if is_saved {
            desk.press("save").unwrap();
        }
        desk.write("more.toml", &but(&desk.on_disk("more.toml"), &[NINE]));
        fs::rename(desk.place("root.toml"), desk.place("aside")).unwrap();
        desk.press("undo").unwrap();
        fs::rename(desk.place("aside"), desk.place("root.toml")).unwrap();
        desk.press("save").unwrap();
        assert_eq!([desk.on_disk("root.toml"), desk.on_disk("more.toml")], [ROOT, &but(MORE, &[NINE])]);
    }
}

#[test]
fn an_edit_made_on_an_old_view_overwrites_nothing() {
    let mut desk = Desk::new();
    let seen = desk.seen("actions.draw");
    let effects = ("[\"armed = true\"]", "[\"armed = false\", \"armed = true\"]");
    desk.write("more.toml", &but(MORE, &[NINE, effects]));
    desk.change("edit", "actions.draw.cost", json!({ "seen": seen, "edit": { "set": 7 } })).unwrap();
    assert_eq!(desk.conflicts(), [json!(["actions.draw.cost", "7", "9"])]);
    assert_eq!(desk.drafted("more.toml"), but(MORE, &[SEVEN, effects]));
}

#[test]
fn a_row_that_is_removed_twice_from_one_view_goes_once() {
    let file = "facts.a = 0\nactions.x.effects = [\"a = 1\", \"a = 2\", \"a = 3\"]\n";
    let mut desk = Desk::with(&[("a.toml", file)]);
    let removal = json!({ "seen": desk.seen("actions.x"), "edit": "remove" });
    (0..2).for_each(|_| desk.change("edit", "actions.x.effects.0", removal.clone()).unwrap());
    assert_eq!(desk.drafted("a.toml"), but(file, &[("\"a = 1\", ", "")]));
}

#[test]
fn text_typed_over_an_old_view_is_merged() {
    let mut desk = Desk::new();
    desk.write("more.toml", &but(MORE, &[ARMED, NINE]));
    desk.type_text("more.toml", MORE, &format!("# Mine\n{}", but(MORE, &[SEVEN]))).unwrap();
    desk.resolve("theirs");
    assert_eq!(desk.drafted("more.toml"), format!("# Mine\n{}", but(MORE, &[ARMED, NINE])));
}

/// The page sets `cost` and `max`, and a text editor the fields beside them.
fn file_with([cost, max]: [u32; 2], [timeout, default]: [u32; 2]) -> String {
    let fact = format!("facts.a = {{ max = {max}, default = -{default} }} # fact\n");
    format!("{fact}\n[actions.x]\ncost = {cost} # mine\ntimeout = {timeout} # theirs\n")
}

#[test]
fn no_order_of_edits_saves_and_undos_loses_either_sides_work() {
    for seed in 0..20 {
        let mut dice = Pcg64Mcg::seed_from_u64(seed);
        let (mut mine, mut saved, mut theirs) = ([1, 1], [1, 1], [1, 1]);
        let (mut undo, mut redo) = (Vec::new(), Vec::new());
        let mut desk = Desk::with(&[("a.toml", &file_with(mine, theirs))]);
        for value in 2..40 {
            let (before, field) = (mine, dice.random_range(0..2));
            match dice.random_range(0..8) {
                0 | 1 => {
                    mine[field] = value;
                    desk.set(["actions.x.cost", "facts.a.max"][field], json!(value));
                    undo.push(before);
                    redo.clear();
                }
                2 | 3 => {
                    theirs[field] = value;
                    desk.write("a.toml", ["", "[broken"][field]);
                    desk.write("a.toml", &file_with(saved, theirs));
                }
                4 => {
                    desk.press("save").unwrap();
                    saved = mine;
                }
                5 if mine != saved => {
                    desk.press("discard").unwrap();
                    mine = saved;
                    undo.push(before);
                    redo.clear();
                }
                step => {
                    let (button, from, to) =
                        if step == 7 { ("redo", &mut redo, &mut undo) } else { ("undo", &mut undo, &mut redo) };
                    desk.press(button).unwrap();
                    to.extend(from.pop().map(|then| std::mem::replace(&mut mine, then)));
                }
            }
            assert_eq!(desk.drafted("a.toml"), file_with(mine, theirs), "seed {seed}, step {value}");
            assert_eq!(desk.on_disk("a.toml"), file_with(saved, theirs), "seed {seed}, step {value}");
        }
    }
}
