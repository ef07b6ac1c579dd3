//! A recording tells whether its writer finished it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use wile_debug::{Recorder, Recording};

use crate::support::*;

/// Whether three ticks count as cut off, if that is what becomes of their recorder.
fn is_cut_off(end: impl FnOnce(Recorder<&mut Vec<u8>>)) -> bool {
    let (mut sandbox, mut bytes) = (diner(), Vec::new());
    let mut recorder = Recorder::new(&mut bytes).unwrap();
    play(&mut sandbox, &mut recorder, 3);
    end(recorder);
    let recording = Recording::read(&bytes[..]).unwrap();
    assert_eq!(recording.span(), 0.0..=0.1);
    recording.is_cut_off()
}

#[test]
fn a_recorder_that_is_dropped_or_taken_apart_finishes() {
    assert!(!is_cut_off(|recorder| drop(recorder)));
    assert!(!is_cut_off(|recorder| _ = recorder.into_inner()));
}

#[test]
fn a_recorder_that_is_abandoned_fails_or_meets_a_panic_does_not() {
    assert!(is_cut_off(|recorder| std::mem::forget(recorder)));
    assert!(is_cut_off(|mut recorder| _ = recorder.record(diner().runtime_mut()).unwrap_err()));
    assert!(is_cut_off(|recorder| {
        _ = catch_unwind(AssertUnwindSafe(move || panic!("the game crashes with its {recorder:?}")));
    }));
}

#[test]
fn a_recording_that_stops_after_any_whole_line_was_cut_off() {
    let ends: Vec<_> = (1..=SAMPLE_2.len()).filter(|end| SAMPLE_2[end - 1] == b'\n').skip(1).collect();
    assert_eq!(ends.len(), 82);
    for end in ends {
        assert_eq!(Recording::read(&SAMPLE_2[..end]).unwrap().is_cut_off(), end < SAMPLE_2.len(), "at {end}");
    }
}

#[test]
fn nothing_may_follow_the_end() {
    let error = Recording::read(&[SAMPLE_2, b"{\"time\":9}\n"].concat()[..]).unwrap_err();
    assert_eq!(error.to_string(), "line 84: the recording is damaged: more follows its end");
}

#[test]
fn a_recorder_does_not_end_the_recording_that_has_replaced_its_file() {
    let (mut sandbox, folder) = (diner(), tempfile::tempdir().unwrap());
    let path = folder.path().join("day.wile");
    let mut first = Recorder::create(&path).unwrap();
    play(&mut sandbox, &mut first, 100);
    let mut second = Recorder::create(&path).unwrap();
    drop(first);
    play(&mut sandbox, &mut second, 1);
    drop(second);
    let recording = Recording::open(&path).unwrap();
    assert_eq!((recording.span(), recording.is_cut_off()), (5.0..=5.0, false));
}
