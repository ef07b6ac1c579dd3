use serde_json::json;

use super::merging_rows::CREW;
use super::{Fixture, but};

const SCENE: &str = "include = \"crew.toml\"\n\n[goals.steal]\ndoes = \"crack\"\n";
const CALM: (&str, &str) = ("nerve", "calm");
const EIGHT: (&str, &str) = ("> 5", "> 8");

fn renamed() -> Fixture {
    let mut fixture = Fixture::with(&[("scene.toml", SCENE), ("crew.toml", CREW)]);
    fixture.rename("facts.nerve", "calm").unwrap();
    fixture
}

#[test]
fn a_rename_reaches_what_is_changed_or_added_on_disk_and_is_undone_there_too() {
    let mut fixture = renamed();
    let disk = [format!("{SCENE}when = \"nerve > 0\"\n"), but(CREW, &[EIGHT])];
    fixture.write("scene.toml", &disk[0]);
    fixture.write("crew.toml", "");
    fixture.write("crew.toml", &disk[1]);
    let calm = disk.each_ref().map(|text| but(text, &[CALM]));
    for (button, expected) in [("redo", &calm), ("undo", &disk), ("redo", &calm), ("save", &calm), ("undo", &disk)] {
        fixture.press(button).unwrap();
        assert_eq!([fixture.drafted("scene.toml"), fixture.drafted("crew.toml")], *expected, "{button}");
        assert_eq!((fixture.conflicts(), fixture.draft.mistakes.is_none()), (vec![], true));
    }
}

#[test]
fn so_do_several_and_one_that_is_undone_after_a_save() {
    let mut fixture = renamed();
    fixture.rename("facts.calm", "poise").unwrap();
    fixture.write("crew.toml", &but(CREW, &[EIGHT]));
    fixture.press("save").unwrap();
    assert_eq!(fixture.on_disk("crew.toml"), but(CREW, &[EIGHT, ("nerve", "poise")]));

    let mut fixture = renamed();
    fixture.press("save").unwrap();
    fixture.write("crew.toml", &but(CREW, &[CALM, EIGHT]));
    fixture.press("undo").unwrap();
    assert_eq!((fixture.drafted("crew.toml"), fixture.conflicts()), (&*but(CREW, &[EIGHT]), vec![]));
}

#[test]
fn either_side_of_a_collision_gets_the_new_name() {
    for (side, change) in [("mine", ("> 5", "> 6")), ("theirs", EIGHT)] {
        let mut fixture = renamed();
        fixture.set("actions.crack.keeps.1", json!("calm > 6"));
        fixture.write("crew.toml", &but(CREW, &[EIGHT]));
        assert_eq!(fixture.conflicts(), [json!(["actions.crack.keeps[2]", "\"calm > 6\"", "\"nerve > 8\""])]);
        fixture.resolve(side);
        assert_eq!((fixture.drafted("crew.toml"), fixture.conflicts()), (&*but(CREW, &[CALM, change]), vec![]));
    }
}

#[test]
fn two_new_names_collide_and_the_same_one_does_not() {
    let mut fixture = renamed();
    fixture.write("crew.toml", &but(CREW, &[("nerve", "poise")]));
    assert!(fixture.press("save").is_err() && !fixture.conflicts().is_empty());

    let mut fixture = renamed();
    for changes in [&[CALM][..], &[CALM, EIGHT]] {
        fixture.write("crew.toml", &but(CREW, changes));
        assert_eq!((fixture.drafted("crew.toml"), fixture.conflicts()), (&*but(CREW, changes), vec![]));
    }
}

#[test]
fn a_later_step_is_undone_after_a_save_with_the_rename_and_the_disks_change_standing() {
    let mut fixture = renamed();
    fixture.set("actions.crack.options.1.cost", json!(7));
    let disk = but(CREW, &[EIGHT, ("cops == 0", "nerve == 0")]);
    fixture.write("crew.toml", &disk);
    fixture.press("save").unwrap();
    for expected in [&but(&disk, &[CALM]), &disk] {
        fixture.press("undo").unwrap();
        assert_eq!((fixture.drafted("crew.toml"), fixture.conflicts()), (&**expected, vec![]));
    }
}

#[test]
fn a_rename_on_disk_reaches_the_unsaved_edits() {
    let scene = format!("{SCENE}when = \"nerve > 5\"\n");
    let mut files = [("scene.toml", &*scene), ("crew.toml", CREW)];
    let opened = files;
    for _ in 0..2 {
        let mut fixture = Fixture::with(&opened);
        fixture.set("goals.steal.when", json!("nerve > 8"));
        fixture.set("actions.crack.keeps.1", json!("nerve > 8"));
        files.iter().for_each(|(name, text)| fixture.write(name, &but(text, &[CALM])));
        fixture.press("save").unwrap();
        files.iter().for_each(|(name, text)| assert_eq!(fixture.on_disk(name), but(text, &[CALM, EIGHT])));
        files.reverse();
    }
}

#[test]
fn a_fact_that_is_replaced_on_disk_by_another_is_not_taken_for_renamed() {
    let mut fixture = Fixture::with(&[("crew.toml", CREW)]);
    fixture.set("actions.crack.keeps.1", json!("nerve > 8"));
    fixture.write("crew.toml", &but(CREW, &[CALM, ("= 50", "= 3")]));
    assert_eq!(fixture.conflicts(), [json!(["actions.crack.keeps[2]", "\"nerve > 8\"", "\"calm > 5\""])]);
}
