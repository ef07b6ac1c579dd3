use serde_json::{Value, json};

use super::Text;
use super::values::is_same;
use crate::edit::path::{FieldPath, Step, joined, value_at_mut};
use crate::edit::tests::path;

fn after(source: &str, change: impl FnOnce(&mut Text) -> super::Outcome) -> String {
    let mut text = Text::parse(source).unwrap();
    change(&mut text).unwrap();
    text.source
}

fn set(source: &str, at: &str, value: Value) -> String {
    after(source, |text| text.set(&path(at), &value))
}

fn remove(source: &str, at: &str) -> String {
    after(source, |text| text.remove(&path(at)))
}

#[test]
fn a_new_value_changes_only_its_own_bytes() {
    let source = "\u{feff}# top\r\n[actions.a]\r\ntune.x = 1\n  cost   =  2.0 # why\r\ntune.y = 'b'";
    assert_eq!(set(source, "actions.a.cost", json!(3)), source.replace("2.0", "3"));
    assert_eq!(set(source, "actions.a.tune.y", json!("c")), source.replace("'b'", "'c'"));
    assert_eq!(set(source, "actions.a", json!({ "cost": 2, "tune": { "x": 1, "y": "b" } })), source);
}

#[test]
fn new_lines_end_as_the_others_do() {
    let source = "\u{feff}[actions.a]\r\ncost = 2 # why\r\n";
    assert_eq!(set(source, "actions.a.moves", json!(true)), format!("{source}moves = true\r\n"));
    assert_eq!(set(source, "goals.g", json!({ "does": "a" })), format!("{source}\r\n[goals.g]\r\ndoes = \"a\"\r\n"));
}

#[test]
fn a_single_string_stays_one_until_there_are_two() {
    let source = "[goals.g]\nwants = \"a\" # note\n";
    assert_eq!(set(source, "goals.g.wants", json!(["b"])), "[goals.g]\nwants = \"b\" # note\n");
    assert_eq!(set(source, "goals.g.wants", json!(["a", "b"])), "[goals.g]\nwants = [\"a\", \"b\"] # note\n");
}

#[test]
fn items_of_a_long_list_keep_their_comments() {
    let source = "x = [\n  1, # one\n  2, # two\n  3 # three\n]\n";
    assert_eq!(set(source, "x", json!([1, 3])), "x = [\n  1, # one\n  3 # three\n]\n");
    assert_eq!(set(source, "x", json!([1, 2, 3, 4])), "x = [\n  1, # one\n  2, # two\n  3, # three\n  4\n]\n");
}

#[test]
fn a_declaration_joins_its_own_sort_in_their_style() {
    let source = "[kinds]\na = { capacity = 1 }\n\n[actions.a]\n\n# Goals\n[goals.g]\n";
    assert_eq!(set(source, "kinds.b", json!({})), source.replace("1 }\n", "1 }\nb = {}\n"));
    assert_eq!(set(source, "kinds.a.facts.hot", json!(true)), source.replace("1 }", "1, facts = { hot = true } }"));
    assert_eq!(set(source, "actions.b", json!({})), source.replace("# Goals", "[actions.b]\n\n# Goals"));
}

#[test]
fn tables_with_headers_gain_headers() {
    let source = "[[actions.a.options]]\nname = \"x\"\n";
    let two = set(source, "actions.a.options", json!([{ "name": "x" }, { "name": "y" }]));
    assert_eq!(two, format!("{source}\n[[actions.a.options]]\nname = \"y\"\n"));
    assert_eq!(set("[kinds.k]\n", "kinds.k.facts.hot", json!(true)), "[kinds.k]\n\n[kinds.k.facts]\nhot = true\n");
}

#[test]
fn a_block_goes_with_its_own_comment_and_no_other() {
    let source = "# File\n[a.x]\nn = 1\n\n# Group\n\n# About y\n[a.y]\nn = 2\n\n# About z\n[a.z]\n";
    assert_eq!(remove(source, "a.y"), "# File\n[a.x]\nn = 1\n\n# Group\n\n# About z\n[a.z]\n");
    assert!(remove(source, "a.x").starts_with("# File\n\n# Group"));
}

#[test]
fn an_inline_item_goes_with_one_comma() {
    let source = "t = { a = 1, b = [1], c = 3 }\n";
    assert_eq!(remove(source, "t.a"), "t = { b = [1], c = 3 }\n");
    assert_eq!(remove(source, "t.c"), "t = { a = 1, b = [1] }\n");
    assert_eq!(remove(source, "t.b.0"), "t = { a = 1, b = [], c = 3 }\n");
}

#[test]
fn a_key_is_renamed_wherever_it_is_written() {
    let source = "[a.x]\nx = 1\n[[a.x.o]]\n[b]\nx.p = 1\nx.q = 2\n";
    let renamed = after(source, |text| text.rename(&path("a.x"), "y z").and(text.rename(&path("b.x"), "w")));
    assert_eq!(renamed, "[a.\"y z\"]\nx = 1\n[[a.\"y z\".o]]\n[b]\nw.p = 1\nw.q = 2\n");
}

fn all_paths(value: &Value, path: FieldPath, found: &mut Vec<FieldPath>) {
    value.as_object().into_iter().flatten().for_each(|(key, it)| all_paths(it, joined(&path, key.as_str()), found));
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        all_paths(item, joined(&path, Step::Index(index)), found);
    }
    found.push(path);
}

const EVERY_STYLE: &str = r#"# Top
goals.g.wants = "a"
goals.g.options = [ # first
  { name = "x", when = ["a",
    "b"] } # last
  ,
]
types = { t = { tune.actions.a.cost = 1, facts = {
  a = 1, # one
  b = 2
} } }
[kinds.k.facts]
  "odd key" = { values = [ 'a' , """b""" , ] }
[[actions.a.options]]
name = "x"
[[actions.a.options.tasks]]
name = "t"
[kinds.k.use]
[[actions.a.options]]
[actions.a.options.announce]
on = "start"
[actions]
b.cost = 1
c = {}
b.when = []"#;

#[test]
fn any_part_of_any_style_can_grow_shrink_or_be_replaced() {
    for source in [EVERY_STYLE.to_owned(), format!("\u{feff}{}", EVERY_STYLE.replace('\n', "\r\n"))] {
        let original = Text::parse(&source).unwrap();
        let mut paths = Vec::new();
        all_paths(original.tree(), Vec::new(), &mut paths);
        for path in paths.iter().filter(|path| path.len() >= 2) {
            let variants = match original.get(path).unwrap() {
                Value::Array(items) => {
                    let grown = [&items[..], &[items.first().cloned().unwrap_or(json!("new"))]].concat();
                    let without = |index| [&items[..index], &items[index + 1..]].concat().into();
                    (0..items.len()).map(without).chain([grown.into(), items.iter().rev().cloned().collect()]).collect()
                }
                Value::Object(fields) => {
                    let with = |new: Value| fields.clone().into_iter().chain([("new".into(), new)]).collect();
                    let without = |key: &String| fields.clone().into_iter().filter(|(other, _)| other != key).collect();
                    fields.keys().map(without).chain([json!(1), json!({ "n": [{}] })].map(with)).collect()
                }
                _ => vec![json!("a \"b\" 'c'\n"), json!(0.5), json!({ "default": 1 })],
            };
            for variant in variants {
                let mut text = Text::parse(&source).unwrap();
                text.set(path, &variant).unwrap_or_else(|cause| panic!("{path:?} = {variant}: {cause}"));
                let mut expected = original.tree().clone();
                *value_at_mut(&mut expected, path).unwrap() = variant.clone();
                assert!(is_same(text.tree(), &expected), "{path:?} = {variant} gave\n{}", text.source);
            }
        }
    }
}

fn swapped(source: &str, list: &str, one: usize) -> String {
    after(source, |text| text.swap_items(&path(list), one, one + 1))
}

#[test]
fn an_item_moves_with_its_comments() {
    let source = "x = [ # all\n  # first\n  1, # one\n  2,\n  3 # three\n]\n";
    assert_eq!(swapped(source, "x", 0), "x = [ # all\n  2,\n  # first\n  1, # one\n  3 # three\n]\n");
    assert_eq!(swapped(source, "x", 1), "x = [ # all\n  # first\n  1, # one\n  3, # three\n  2\n]\n");
    assert_eq!(swapped("x = [1, 'b'] # both\n", "x", 0), "x = ['b', 1] # both\n");
    assert_eq!(swapped("x = [1, # one\n  2]\n", "x", 0), "x = [2,\n  1 # one\n]\n");
}

#[test]
fn a_table_with_a_header_moves_with_its_comments_and_inner_tables() {
    let (x, y) = ("# About x\n[[a.o]]\nname = 'x' # ex\n\n[[a.o.t]]\nn = 1", "[[a.o]] # why\nname = 'y'");
    assert_eq!(swapped(&format!("[a]\n\n{x}\n\n{y}\n\n[b]\n"), "a.o", 0), format!("[a]\n\n{y}\n\n{x}\n\n[b]\n"));
}

#[test]
fn items_of_any_style_can_be_swapped() {
    for source in [EVERY_STYLE.to_owned(), EVERY_STYLE.replace('\n', "\r\n")] {
        for list in ["goals.g.options.0.when", "kinds.k.facts.odd key.values", "actions.a.options"] {
            let mut expected = Text::parse(&source).unwrap().tree;
            value_at_mut(&mut expected, &path(list)).unwrap().as_array_mut().unwrap().swap(0, 1);
            assert_eq!(Text::parse(&swapped(&source, list, 0)).unwrap().tree, expected);
        }
    }
}

#[test]
fn an_item_goes_with_the_comments_that_would_move_with_it() {
    let source = "x = [ # all\n  # group\n\n  # first\n  1, # one\n  # second\n  2] # list\n";
    assert_eq!(remove(source, "x.0"), "x = [ # all\n  # group\n\n  # second\n  2] # list\n");
    assert!(!remove(source, "x.1").contains("second") && remove(source, "x.1").contains("# one\n"));
    assert_eq!(remove("x = [1, # one\n  2]\n", "x.0"), "x = [\n  2]\n");
    assert_eq!(remove("x = [\r\n  # first\r\n  1 # one\r\n]\r\n", "x.0"), "x = []\r\n");
}
