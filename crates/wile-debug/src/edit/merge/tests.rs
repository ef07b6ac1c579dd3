use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::json;

use super::{Merged, Side, Sides, merge};
use crate::edit::path::{Step, joined};
use crate::edit::tests::but;
use crate::edit::text::{Text, is_same};

type Changes<'a> = &'a [(&'a str, &'a str)];

const BASE: &str = r#"[facts]
cold = { min = 0, max = 100 } # rises
logs = 1.5

# Needs an axe.
[actions.chop]
requires = ["a", "b", "c", "d"]
within = 1
cost = 2 # the default is 1

[actions.light]
within = 1
cost = 3
"#;
const CHOP: &str = "# Needs an axe.\n[actions.chop]\nrequires = [\"a\", \"b\", \"c\", \"d\"]\nwithin = 1\ncost = 2 # the default is 1\n\n";
const SEVEN: (&str, &str) = ("cost = 2", "cost = 7");

fn merged(mine: Changes<'_>, theirs: Changes<'_>) -> Merged {
    merge(Sides { base: BASE, mine: &but(BASE, mine), theirs: &but(BASE, theirs) }, None)
}

#[track_caller]
fn assert_merges(mine: Changes<'_>, theirs: Changes<'_>, expected: &str) {
    let Merged { text, conflicts, .. } = merged(mine, theirs);
    assert_eq!((&*text, conflicts), (expected, vec![]));
}

#[test]
fn changes_that_only_touch_are_both_made() {
    for (one, other) in [
        (SEVEN, ("\"d\"]\nwithin = 1", "\"d\"]\nwithin = 4")),
        (SEVEN, ("the default is 1", "dear")),
        (SEVEN, ("actions.chop", "actions.fell")),
        (("min = 0", "min = 5"), ("max = 100", "max = 50")),
        (("cold =", "chill ="), ("logs = 1.5", "logs = 3")),
        (("logs =", "wood ="), ("1.5", "3")),
        (("\"a\"", "\"x\""), ("\"b\"", "\"y\"")),
        (("\"a\", ", ""), ("\"d\"", "\"d\", \"e\"")),
    ] {
        assert_merges(&[one], &[other], &but(BASE, &[one, other]));
        assert_merges(&[other], &[one], &but(BASE, &[one, other]));
    }
}

#[test]
fn what_both_add_at_one_place_is_kept() {
    let added = |lines: &'static str| format!("cost = 3\n{lines}");
    for (mine, theirs) in [("timeout = 1\n", "cooldown = 2 # rest\n"), ("\n# One\n[goals.a]\n", "\n# Two\n[goals.b]\n")]
    {
        assert_merges(
            &[("cost = 3\n", &added(mine))],
            &[("cost = 3\n", &added(theirs))],
            &format!("{BASE}{theirs}{mine}"),
        );
    }
    // The field stays in its own table.
    let both = format!("{BASE}timeout = 1\n\n[goals.b]\n");
    assert_merges(&[("cost = 3\n", &added("timeout = 1\n"))], &[("cost = 3\n", &added("\n[goals.b]\n"))], &both);
}

#[test]
fn an_edit_follows_its_table_when_that_is_moved_copied_or_reformatted() {
    let moved = [(CHOP, ""), ("cost = 3\n", &format!("cost = 3\n\n{CHOP}"))];
    assert_merges(&[SEVEN], &moved, &but(&but(BASE, &moved), &[SEVEN]));
    assert_merges(&[SEVEN], &[("\n", "\r\n")], &but(BASE, &[SEVEN, ("\n", "\r\n")]));
    let copy = CHOP.replace("chop", "fell");
    for place in ["# Needs an axe.\n[actions.chop]", "[actions.light]"] {
        let copied = (place, &*format!("{copy}{place}"));
        assert_merges(&[SEVEN], &[copied], &but(BASE, &[SEVEN, copied]));
    }
}

#[test]
fn a_collision_is_shown_and_each_side_can_stand() {
    let cases: [(Changes<'_>, Changes<'_>, &str); 7] = [
        (&[SEVEN], &[("cost = 2", "cost = 9")], "actions.chop.cost"),
        (&[("1.5", "2.5")], &[("1.5", "1.7")], "facts.logs"),
        (&[SEVEN], &[(CHOP, "")], "actions.chop"),
        (&[(CHOP, "")], &[SEVEN], "actions.chop"),
        (&[("\"a\", ", "")], &[("\"a\"", "\"x\"")], "actions.chop.requires[1]"),
        (&[("# rises", "# climbs")], &[("# rises", "# grows")], "line 2"),
        (&[("cost = 2", "cost = [")], &[SEVEN], "line 9"),
    ];
    let (mine_too, theirs_too) = (("[facts]", "# Mine\n[facts]"), ("cost = 3", "cost = 4"));
    for (mine, theirs, place) in cases {
        let first = merged(mine, &[theirs, &[theirs_too]].concat());
        assert_eq!(Vec::from_iter(first.conflicts.iter().map(|it| &it.place)), [place]);
        assert_eq!(first.text, but(&but(BASE, mine), &[theirs_too]));

        let (edited, disk) = (but(&first.text, &[mine_too]), but(&but(BASE, theirs), &[theirs_too]));
        for (side, changes) in [(Side::Mine, mine), (Side::Theirs, theirs)] {
            let settled = merge(Sides { base: &first.base, mine: &edited, theirs: &disk }, Some((0, side)));
            assert_eq!(settled.text, but(&but(BASE, changes), &[mine_too, theirs_too]), "{place}, {side:?}");
            assert_eq!((settled.base, settled.conflicts), (disk.clone(), vec![]));
        }
    }
}

#[test]
fn a_key_that_both_add_in_different_places_collides() {
    let found = merged(&[("cost = 3\n", "cost = 3\ntimeout = 1\n")], &[("light]\n", "light]\ntimeout = 2\n")]);
    assert_eq!(Vec::from_iter(found.conflicts.iter().map(|it| &it.place)), ["actions.light.timeout"]);
    assert_eq!(found.text.matches("timeout").count(), 1);
}

#[test]
fn any_two_edits_of_different_fields_merge_to_what_making_both_gives() {
    let base = Text::parse(include_str!("../../../../../examples/workshop/domain.toml")).unwrap();
    let fields = base.wordings().filter(|it| it.is_key && it.path.len() == 3).map(|it| it.path);
    let fields: Vec<&[Step]> = fields.collect();
    let edit = |text: &mut Text, field: &[Step], how: usize| match how {
        0 => text.set(field, &json!(77)),
        1 => text.remove(field),
        _ => text.set(&joined(&field[..2], format!("after_{}", field[2].key().unwrap()).as_str()), &json!(1)),
    };
    let comments = |text: &str| text.matches('#').count();
    let mut dice = Pcg64Mcg::seed_from_u64(1);
    // Neighbours are the hard case.
    for pair in fields.windows(2).filter(|pair| pair[0] != pair[1]) {
        let [mine, theirs] = [0, 1].map(|_| dice.random_range(0..3));
        let [mut one, mut other] = [base.clone(), base.clone()];
        edit(&mut one, pair[0], mine).unwrap();
        edit(&mut other, pair[1], theirs).unwrap();
        let mut both = one.clone();
        edit(&mut both, pair[1], theirs).unwrap();
        for (mine, theirs) in [(one.source(), other.source()), (other.source(), one.source())] {
            let found = merge(Sides { base: base.source(), mine, theirs }, None);
            assert_eq!(found.conflicts, [], "{pair:?}");
            assert!(is_same(Text::parse(&found.text).unwrap().tree(), both.tree()), "{pair:?}");
            assert_eq!(comments(&found.text), comments(both.source()), "{pair:?}");
        }
    }
}
