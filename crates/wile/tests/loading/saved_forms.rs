//! Files as people and their editors save them.

use wile::{AgentDef, Domain};

use crate::support::{plan, problems};

const CLEAN: &str = r#"format = 1
[facts]
"gold" = { default = 0, max = 10 }
[actions.earn]
effects = ["gold += 5"]
cost = 10
max_runs = 10
[goals.save]
wants = """
    gold >= 10
    and gold < 11"""
"#;

#[track_caller]
fn assert_reads_as_clean(text: &str) {
    assert_eq!(plan(&Domain::parse(text).unwrap(), AgentDef::new(), &[]), Some(("earn earn".into(), 20.0)), "{text}");
}

#[test]
fn a_byte_order_mark_crlf_and_tabs_change_nothing() {
    assert_reads_as_clean(&format!("\u{feff}{}", CLEAN.replace('\n', "\r\n").replace(' ', "\t")));
}

#[test]
fn a_number_may_have_a_point_or_quotes() {
    for (ten, one) in [("10.0", "1.0"), ("\"10\"", "\"1\""), ("\" +10 \"", "+1"), ("1e1", "1")] {
        let text = CLEAN.replace("format = 1", &format!("format = {one}")).replace(" = 10", &format!(" = {ten}"));
        assert_reads_as_clean(&text);
    }
}

#[test]
fn names_may_be_in_any_script() {
    for name in ["größe", "золото", "金貨", "ذهب", "सोना", "gro\u{308}sse"] {
        assert_reads_as_clean(&CLEAN.replace("gold", name));
    }
}

#[test]
fn a_place_counts_characters_and_not_the_byte_order_mark() {
    let places = |text| problems(text).iter().map(|problem| (problem.line, problem.column)).collect::<Vec<_>>();
    assert_eq!(places("\u{feff}actions.'金'.cost = -1\r\nactions.b.cost = -1\r\n"), [(1, 20), (2, 18)]);
}

const ACCENTS: [&str; 2] = ["fl\u{e8}ches", "fle\u{300}ches"];

#[test]
fn an_accent_may_be_declared_in_one_form_and_used_in_the_other() {
    for [declared, used] in [ACCENTS, [ACCENTS[1], ACCENTS[0]]] {
        assert_reads_as_clean(&CLEAN.replacen("gold", declared, 1).replace("gold", used));
        let text = format!("kinds.k.facts.'{declared}' = false\ngoals.g = {{ target = 'k', wants = 'target.{used}' }}");
        assert!(Domain::parse(&text).unwrap().fact::<bool>(&format!("k.{used}")).is_ok());
    }
}

#[test]
fn both_forms_of_an_accent_are_one_name() {
    for table in ["facts", "actions", "kinds.k.facts"] {
        let value = if table == "actions" { "{}" } else { "0" };
        let found = problems(&ACCENTS.map(|name| format!("{table}.'{name}' = {value}\n")).concat());
        assert!(found[0].line == 2 && found[0].message.ends_with("is declared twice"), "{found:?}");
    }
}

#[test]
fn any_kind_of_space_separates_the_words_of_an_expression() {
    for space in ["\u{a0}", "\u{202f}", "\u{3000}"] {
        assert_reads_as_clean(&CLEAN.replace("gold += 5", &format!("{space}gold{space}+={space}5{space}")));
    }
}
