use std::fs;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::json;

use super::{Fixture, MORE, ROOT, but};

const SEVEN: (&str, &str) = ("cost = 2", "cost = 7");
const NINE: (&str, &str) = ("cost = 2", "cost = 9");
const ARMED: (&str, &str) = ("armed = false", "armed = true # from the start");

fn costing_seven() -> Fixture {
    let mut fixture = Fixture::new();
    fixture.set("actions.draw.cost", json!(7));
    fixture
}

#[test]
fn a_change_on_disk_is_merged_with_unsaved_edits_and_outlasts_their_undo() {
    let mut fixture = costing_seven();
    fixture.write("more.toml", &but(MORE, &[ARMED]));
    assert_eq!((fixture.drafted("more.toml"), fixture.draft.notice()), (&*but(MORE, &[ARMED, SEVEN]), None));
    for (button, changes) in [("undo", &[ARMED][..]), ("redo", &[ARMED, SEVEN]), ("undo", &[ARMED])] {
        fixture.press(button).unwrap();
        fixture.press("save").unwrap();
        assert_eq!(fixture.on_disk("more.toml"), but(MORE, changes));
    }
}

#[test]
fn unsaved_edits_outlast_whatever_an_editor_does_on_the_way() {
    let mut fixture = costing_seven();
    let second = [ARMED, ("[actions", "# Quick\n[actions")];
    for passing in [&but(MORE, &[ARMED]), "", "[facts", &but(MORE, &[NINE]), &but(MORE, &second)] {
        fs::remove_file(fixture.place("more.toml")).unwrap();
        fixture.draft.catch_up();
        fixture.write("more.toml", passing);
        assert!(fixture.drafted("more.toml").contains("cost = 7"), "{passing}");
    }
    fixture.press("save").unwrap();
    assert_eq!(fixture.on_disk("more.toml"), but(&but(MORE, &second), &[SEVEN]));
}

#[test]
fn a_deletion_outlasts_a_file_that_is_empty_for_a_moment() {
    let mut fixture = Fixture::new();
    fixture.edit("actions.draw.cost", json!("remove"));
    fixture.write("more.toml", "");
    fixture.write("more.toml", &but(MORE, &[ARMED]));
    assert_eq!(fixture.drafted("more.toml"), but(MORE, &[ARMED, ("cost = 2\n", "")]));
}

#[test]
fn a_half_written_file_is_not_saved_over() {
    let mut fixture = costing_seven();
    fixture.write("more.toml", &format!("{MORE}[actions.ne"));
    assert!(fixture.press("save").unwrap_err().contains("not valid TOML"));
}

#[test]
fn a_conflict_shows_both_and_either_can_stand() {
    let mut fixture = costing_seven();
    fixture.write("more.toml", &but(MORE, &[ARMED, NINE]));
    for (side, cost) in [("theirs", NINE), ("mine", SEVEN)] {
        assert_eq!(fixture.conflicts(), [json!(["actions.draw.cost", "7", "9"])]);
        assert_eq!(fixture.drafted("more.toml"), but(MORE, &[ARMED, SEVEN]));
        assert!(fixture.press("save").is_err());
        fixture.resolve(side);
        assert_eq!((fixture.drafted("more.toml"), fixture.conflicts()), (&*but(MORE, &[ARMED, cost]), vec![]));
        fixture.press("undo").unwrap();
    }
    fixture.press("redo").unwrap();
    fixture.press("save").unwrap();
    assert_eq!(fixture.on_disk("more.toml"), but(MORE, &[ARMED, SEVEN]));
}

#[test]
fn undoing_a_discard_keeps_what_has_changed_on_disk() {
    let mut fixture = costing_seven();
    fixture.press("discard").unwrap();
    fixture.write("more.toml", &format!("# Mine\n{MORE}"));
    fixture.write("more.toml", &but(MORE, &[ARMED]));
    fixture.press("undo").unwrap();
    assert_eq!(fixture.drafted("more.toml"), but(MORE, &[ARMED, SEVEN]));
}

#[test]
fn undo_does_not_take_back_a_change_on_disk_unseen() {
    let mut fixture = costing_seven();
    fixture.press("save").unwrap();
    fixture.write("more.toml", &but(MORE, &[NINE]));
    fixture.press("undo").unwrap();
    assert_eq!(fixture.conflicts(), [json!(["actions.draw.cost", "2", "9"])]);
}

#[test]
fn an_edit_of_several_files_is_undone_in_all() {
    for is_saved in [false, true] {
        let mut fixture = Fixture::new();
        fixture.rename("facts.armed", "ready").unwrap();
        if is_saved {
            fixture.press("save").unwrap();
        }
        fixture.write("more.toml", &but(&fixture.on_disk("more.toml"), &[NINE]));
        fs::rename(fixture.place("root.toml"), fixture.place("aside")).unwrap();
        fixture.press("undo").unwrap();
        fs::rename(fixture.place("aside"), fixture.place("root.toml")).unwrap();
        fixture.press("save").unwrap();
        assert_eq!([fixture.on_disk("root.toml"), fixture.on_disk("more.toml")], [ROOT, &but(MORE, &[NINE])]);
    }
}

#[test]
fn an_edit_made_on_an_old_view_overwrites_nothing() {
    let mut fixture = Fixture::new();
    let seen = fixture.seen("actions.draw");
    let effects = ("[\"armed = true\"]", "[\"armed = false\", \"armed = true\"]");
    fixture.write("more.toml", &but(MORE, &[NINE, effects]));
    fixture.change("edit", "actions.draw.cost", json!({ "seen": seen, "edit": { "set": 7 } })).unwrap();
    assert_eq!(fixture.conflicts(), [json!(["actions.draw.cost", "7", "9"])]);
    assert_eq!(fixture.drafted("more.toml"), but(MORE, &[SEVEN, effects]));
}

#[test]
fn a_row_that_is_removed_twice_from_one_view_goes_once() {
    let file = "facts.a = 0\nactions.x.effects = [\"a = 1\", \"a = 2\", \"a = 3\"]\n";
    let mut fixture = Fixture::with(&[("a.toml", file)]);
    let removal = json!({ "seen": fixture.seen("actions.x"), "edit": "remove" });
    (0..2).for_each(|_| fixture.change("edit", "actions.x.effects.0", removal.clone()).unwrap());
    assert_eq!(fixture.drafted("a.toml"), but(file, &[("\"a = 1\", ", "")]));
}

#[test]
fn text_typed_over_an_old_view_is_merged() {
    let mut fixture = Fixture::new();
    fixture.write("more.toml", &but(MORE, &[ARMED, NINE]));
    fixture.type_text("more.toml", MORE, &format!("# Mine\n{}", but(MORE, &[SEVEN]))).unwrap();
    fixture.resolve("theirs");
    assert_eq!(fixture.drafted("more.toml"), format!("# Mine\n{}", but(MORE, &[ARMED, NINE])));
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
        let mut fixture = Fixture::with(&[("a.toml", &file_with(mine, theirs))]);
        for value in 2..40 {
            let (before, field) = (mine, dice.random_range(0..2));
            match dice.random_range(0..8) {
                0 | 1 => {
                    mine[field] = value;
                    fixture.set(["actions.x.cost", "facts.a.max"][field], json!(value));
                    undo.push(before);
                    redo.clear();
                }
                2 | 3 => {
                    theirs[field] = value;
                    fixture.write("a.toml", ["", "[broken"][field]);
                    fixture.write("a.toml", &file_with(saved, theirs));
                }
                4 => {
                    fixture.press("save").unwrap();
                    saved = mine;
                }
                5 if mine != saved => {
                    fixture.press("discard").unwrap();
                    mine = saved;
                    undo.push(before);
                    redo.clear();
                }
                step => {
                    let (button, from, to) =
                        if step == 7 { ("redo", &mut redo, &mut undo) } else { ("undo", &mut undo, &mut redo) };
                    fixture.press(button).unwrap();
                    to.extend(from.pop().map(|then| std::mem::replace(&mut mine, then)));
                }
            }
            assert_eq!(fixture.drafted("a.toml"), file_with(mine, theirs), "seed {seed}, step {value}");
            assert_eq!(fixture.on_disk("a.toml"), file_with(saved, theirs), "seed {seed}, step {value}");
        }
    }
}
