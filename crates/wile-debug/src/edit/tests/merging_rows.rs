use serde_json::{Value, json};

use super::{Fixture, but};

pub const CREW: &str = r#"[facts]
nerve = 50 # fades
dark = true
cops = 0

[actions.crack]
keeps = [
  # lights must be out
  "dark", # or the camera sees
  # steady hands
  "nerve > 5", # shaky
  "cops < 3", # few
]
when = ["dark", "nerve > 1", "cops < 9"]
effects = "cops = 1"

# The loud way
[[actions.crack.options]]
name = "blast" # boom
requires = "cops == 0"

# The quiet way
[[actions.crack.options]]
name = "lockpick" # click
cost = 4 # slow

[agents.vic]
at = [1, 2]
"#;
const DARK: &str = "  # lights must be out\n  \"dark\", # or the camera sees\n";
const NERVE: &str = "  # steady hands\n  \"nerve > 5\", # shaky\n";
const EIGHT: (&str, &str) = ("nerve > 5", "nerve > 8");

fn edited(text: &str, edits: &[(&str, Value)]) -> Fixture {
    let mut fixture = Fixture::with(&[("a.toml", text)]);
    edits.iter().for_each(|(at, edit)| fixture.edit(&format!("actions.crack.{at}"), edit.clone()));
    fixture
}

#[test]
fn a_removed_row_takes_its_comments_and_undo_brings_them_back() {
    for edit in [("keeps.0", json!("remove")), ("keeps", json!({ "set": ["nerve > 5", "cops < 3"] }))] {
        let mut fixture = edited(CREW, &[edit]);
        for (button, expected) in [("redo", &*but(CREW, &[(DARK, "")])), ("undo", CREW)] {
            fixture.press(button).unwrap();
            fixture.press("save").unwrap();
            assert_eq!(fixture.on_disk("a.toml"), expected);
        }
    }
}

#[test]
fn changes_to_different_rows_give_what_making_one_after_the_other_does() {
    let (remove, swap) = (json!("remove"), json!({ "swap": [0, 1] }));
    let in_page = [
        ("keeps.0", &remove),
        ("keeps", &swap),
        ("keeps", &json!({ "swap": [1, 2] })),
        ("when.0", &remove),
        ("when", &swap),
        ("options", &swap),
        ("options.1", &remove),
        ("options.0.name", &json!({ "set": "bomb" })),
    ];
    let on_disk = [
        EIGHT,
        ("# shaky", "# calm"),
        ("# few\n", "# few\n  # new\n  \"cops != 1\", # odd\n"),
        ("nerve > 1", "nerve >= 2"),
        (", \"cops < 9\"", ""),
        ("# boom\n", "# boom\ncost = 9 # loud\n"),
        ("== 0\"\n", "== 0\"\ncost = 9\n"),
    ];
    for (at, edit) in in_page {
        for change in on_disk {
            let (edits, disk) = ([(at, edit.clone())], but(CREW, &[change]));
            let both = edited(&disk, &edits);
            let mut fixture = edited(CREW, &edits);
            let mine = fixture.drafted("a.toml").to_owned();
            fixture.write("a.toml", &disk);
            assert_eq!(
                (fixture.drafted("a.toml"), fixture.conflicts()),
                (both.drafted("a.toml"), vec![]),
                "{at} {change:?}"
            );

            let mut fixture = edited(CREW, &[]);
            fixture.type_text("a.toml", CREW, &disk).unwrap();
            fixture.write("a.toml", &mine);
            assert_eq!(
                (fixture.drafted("a.toml"), fixture.conflicts()),
                (both.drafted("a.toml"), vec![]),
                "{change:?} {at}"
            );
        }
    }
}

#[test]
fn rows_that_both_add_are_kept_even_where_the_list_was_one_value_or_is_gone() {
    for (edit, expected) in [
        (json!({ "set": ["cops = 1", "nerve = 2"] }), json!(["cops = 1", "dark = false", "nerve = 2"])),
        (json!({ "set": ["cops = 1", "dark = false", "nerve = 2"] }), json!(["cops = 1", "dark = false", "nerve = 2"])),
        (json!({ "set": ["cops = 2"] }), json!(["cops = 2", "dark = false"])),
        (json!("remove"), json!(["dark = false"])),
    ] {
        let mut fixture = edited(CREW, &[("effects", edit)]);
        fixture.write("a.toml", &but(CREW, &[("\"cops = 1\"", "[\"cops = 1\", \"dark = false\"]")]));
        assert_eq!((&fixture.seen("actions.crack")["effects"], fixture.conflicts()), (&expected, vec![]));
    }
}

#[test]
fn each_row_that_collides_is_settled_alone() {
    let mine = json!({ "set": ["dark", "nerve > 6", "cops < 4"] });
    let mut fixture = edited(CREW, &[("keeps", mine), ("keeps.0", json!("remove"))]);
    fixture.write("a.toml", &but(CREW, &[EIGHT, ("  \"cops < 3\", # few\n", "")]));
    let last = json!(["actions.crack.keeps[2]", "\"cops < 4\"", null]);
    assert_eq!(
        fixture.conflicts(),
        [json!(["actions.crack.keeps[1]", "\"nerve > 6\"", "\"nerve > 8\""]), last.clone()]
    );
    fixture.resolve("theirs");
    assert_eq!(fixture.conflicts(), [last]);
    fixture.resolve("mine");
    fixture.press("save").unwrap();
    assert_eq!(fixture.on_disk("a.toml"), but(CREW, &[(DARK, ""), EIGHT, ("cops < 3", "cops < 4")]));
}

#[test]
fn a_row_that_is_removed_here_and_changed_on_disk_collides() {
    for (side, change) in [("mine", (NERVE, "")), ("theirs", EIGHT)] {
        let mut fixture = edited(CREW, &[("keeps.1", json!("remove"))]);
        let other = ("cops < 3", "cops < 4");
        fixture.write("a.toml", &but(CREW, &[EIGHT, other]));
        assert_eq!(fixture.conflicts(), [json!(["actions.crack.keeps[2]", null, "\"nerve > 8\""])]);
        fixture.resolve(side);
        assert_eq!((fixture.drafted("a.toml"), fixture.conflicts()), (&*but(CREW, &[change, other]), vec![]));
    }
}

#[test]
fn moves_that_collide_decide_only_the_order() {
    for (side, order) in [("mine", ["nerve > 2", "dark", "cops < 9"]), ("theirs", ["cops < 9", "nerve > 2", "dark"])] {
        let mut fixture = edited(CREW, &[("when", json!({ "set": ["nerve > 2", "dark", "cops < 9"] }))]);
        fixture.write(
            "a.toml",
            &but(CREW, &[(r#""dark", "nerve > 1", "cops < 9""#, r#""cops < 9", "nerve > 1", "dark""#)]),
        );
        assert_eq!(fixture.conflicts().len(), 1);
        fixture.resolve(side);
        assert_eq!((&fixture.seen("actions.crack")["when"], fixture.conflicts()), (&json!(order), vec![]));
    }
}

#[test]
fn a_position_is_merged_by_its_coordinates() {
    let mut fixture = edited(CREW, &[]);
    fixture.set("agents.vic.at", json!([2, 1]));
    fixture.write("a.toml", &but(CREW, &[("[1, 2]", "[1, 7]")]));
    assert_eq!(fixture.conflicts(), [json!(["agents.vic.at[2]", "1", "7"])]);
}
