//! Recordings that are cut off, damaged, or no recordings at all.

use std::io::{self, BufReader, Read};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};
use wile_debug::{Error, Recording};

use crate::client::Client;
use crate::support::SAMPLE;

const MUTANTS: u64 = 600;

fn sample_lines() -> Vec<String> {
    str::from_utf8(SAMPLE).unwrap().lines().map(|line| format!("{line}\n")).collect()
}

fn refusal(bytes: impl AsRef<[u8]>) -> (usize, String) {
    match Recording::read(bytes.as_ref()).err() {
        Some(Error::Format { line, message, .. }) => (line, message),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_recording_cut_at_any_byte_opens_up_to_its_last_whole_tick() {
    let (lines, whole) = (sample_lines(), Recording::read(SAMPLE).unwrap());
    let (mut start, mut last_time) = (lines[0].len(), None);
    (0..start - 1).for_each(|cut| assert_eq!(refusal(&SAMPLE[..cut]).0, 1));
    // The first second has each kind of line.
    for line in &lines[1..22] {
        let (end, time) = (start + line.len(), serde_json::from_str::<Value>(line).unwrap()["time"].as_f64());
        for (cut, zeros) in (start..end).flat_map(|cut| [(cut, 0), (cut, 100)]) {
            let (bytes, lacks_only_newline) = ([&SAMPLE[..cut], &vec![0; zeros]].concat(), cut == end - 1);
            let Some(expected) = (if lacks_only_newline { time } else { last_time }) else {
                assert_eq!(refusal(bytes), (2, "the recording ends before its first tick".into()));
                continue;
            };
            let recording = Recording::read(&bytes[..]).unwrap();
            assert_eq!(*recording.span().end(), expected, "cut at {cut}");
            assert_eq!(recording.is_cut_off(), !lacks_only_newline && (cut > start || zeros > 0), "cut at {cut}");
            assert_eq!(recording.explain("ann", expected).unwrap(), whole.explain("ann", expected).unwrap());
        }
        (start, last_time) = (end, time);
    }
}

#[test]
fn damage_is_refused_with_its_line_and_cause() {
    let last = sample_lines().len();
    for (line, text, cause) in [
        (5, r#"{"time":0.2,"chan"#, "no whole tick at column"),
        (last, "no tick", "no whole tick at column"),
        (5, r#"{"time":0}"#, "the time 0 is out of order"),
        (5, r#"{"time":0.15,"changes":[{"exists":[99,true]}]}"#, "nobody has the id 99"),
        (5, r#"{"time":0.15,"changes":[{"work":[9,[[99,null,9]]]}]}"#, "nobody has the id 99"),
        (2, r#"{"time":0}"#, "it has no domain"),
        (2, r#"{"time":0,"changes":[{"domain":"nonsense = 1"}]}"#, "its domain does not load"),
    ] {
        let mut lines = sample_lines();
        lines[line - 1] = format!("{text}\n");
        let (at, message) = refusal(lines.concat());
        assert!(at == line && message.contains("damaged") && message.contains(cause), "{at}: {message}");
    }
}

#[test]
fn foreign_and_later_files_are_refused() {
    for foreign in [&b""[..], b"[facts]\n", b"{\"wile\":\"save\",\"format\":1}\n", &[0xff; 10_000]] {
        assert!(matches!(refusal(foreign), (1, message) if message.starts_with("this is not a Wile recording")));
    }
    let later = sample_lines().concat().replacen("\"format\":1", "\"format\":3", 1);
    assert_eq!(
        refusal(later),
        (1, "this recording has format 3, and this release of Wile reads formats 1 to 2".into())
    );
}

#[test]
fn a_recording_saved_as_utf_16_is_refused_with_the_cause() {
    let text = format!("\u{feff}{}", sample_lines().concat());
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(refusal(bytes), (1, "this is not a Wile recording, which is UTF-8 text".into()));
}

#[test]
fn an_endless_line_is_refused() {
    let header = sample_lines().remove(0);
    let error = Recording::read(BufReader::new(header.as_bytes().chain(io::repeat(b' ')))).err().unwrap();
    assert_eq!(error.to_string(), "line 2: a tick of a recording is at most 250 MiB");
}

fn leaves<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| leaves(item, found)),
        Value::Object(fields) => fields.values_mut().for_each(|field| leaves(field, found)),
        leaf => found.push(leaf),
    }
}

/// Most changes keep the JSON whole, so that they get past the parser.
fn mutant(rng: &mut Pcg64Mcg) -> Vec<u8> {
    let numbers = json!([0, 1, 2, 7, -1, 0.5, 1e12, -1e12, 1e308, -1e308, u32::MAX, u64::MAX]);
    let names = json!(["", "ann", "stool", "seat", "guest", "eat", "dine", "running", "hunger", "goals.eat", null]);
    let mut lines: Vec<Value> = sample_lines().iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    for _ in 0..rng.random_range(1..6) {
        let line = rng.random_range(1..lines.len());
        if let Some(changes) = lines[line].get_mut("changes").and_then(Value::as_array_mut) {
            let [one, other] = [(); 2].map(|()| rng.random_range(0..changes.len()));
            changes[one] = changes[other].clone();
        }
        let mut all = Vec::new();
        lines.iter_mut().filter_map(|line| line.get_mut("changes")).for_each(|changes| leaves(changes, &mut all));
        let leaf = all.swap_remove(rng.random_range(0..all.len()));
        let choices = if leaf.is_string() { &names } else { &numbers }.as_array().unwrap();
        *leaf = leaf.as_bool().map_or(choices[rng.random_range(0..choices.len())].clone(), |flag| json!(!flag));
    }
    let mut bytes = lines.iter().map(|line| format!("{line}\n")).collect::<String>().into_bytes();
    if rng.random_bool(0.2) {
        let index = rng.random_range(0..bytes.len());
        bytes[index] = rng.random_range(0..128);
    }
    bytes
}

#[test]
fn a_mutated_recording_is_refused_or_answers_without_a_panic() {
    let mut opened = 0;
    for seed in 0..MUTANTS {
        let Ok(recording) = Recording::read(&mutant(&mut Pcg64Mcg::seed_from_u64(seed))[..]) else { continue };
        opened += 1;
        for (agent, time) in [("ann", 0.0), ("bob", 1.6), ("ann", 2.5), ("bob", 4.0)] {
            let whole = recording.explain(agent, time).map(|answer| format!("{answer}{answer:#}"));
            for answer in [whole, recording.why_not(agent, time, "dine").map(|answer| answer.to_string())] {
                assert!(matches!(answer, Ok(_) | Err(Error::Question(_))), "seed {seed}: {answer:?}");
            }
        }
        let server = recording.serve(0, "mutant").unwrap();
        let client = Client::of(&server.url());
        let asked =
            ["world", "member", "timeline", "graphs"].map(|route| client.ask(&format!("{route}?id={}&at=2", seed % 3)));
        for reply in asked.into_iter().chain([client.post("what-if", json!({ "id": seed % 2, "set": [] }))]) {
            assert!(matches!(reply.status, 200 | 400), "seed {seed}: {reply:?}");
        }
    }
    assert!((MUTANTS / 5..MUTANTS).contains(&opened), "{opened} opened");
}
