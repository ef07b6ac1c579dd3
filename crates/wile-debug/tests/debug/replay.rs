//! A recording gives the answers that the running game gave.

use wile_debug::Recording;

use crate::support::*;

/// Records every `interval`th tick, and compares at about 60 of those moments.
fn assert_replays(name: &str, interval: usize) {
    let (mut sandbox, mut recorder, mut live) = (example(name), recorder(), Vec::new());
    watch_all(sandbox.runtime_mut());
    for tick in 0..1800 {
        sandbox.tick();
        if tick % interval == 0 {
            recorder.record(sandbox.runtime_mut()).unwrap();
        }
        if tick % 29 == 0 {
            live.extend(sandbox.runtime().agents().map(|agent| sandbox.runtime().explain(agent).unwrap()));
        }
    }
    let recording = opened(recorder);
    assert!(live.iter().any(|explanation| explanation.before.len() > 3));
    for live in live {
        let recorded = recording.explain(&live.agent, live.time).unwrap();
        assert_eq!(format!("{recorded:#}"), format!("{live:#}"));
        assert_eq!(recorded, live);
    }
}

#[test]
fn the_examples_replay_exactly() {
    ["ambush", "tavern", "workshop"].into_iter().for_each(|name| assert_replays(name, 1));
}

#[test]
fn a_game_may_record_only_now_and_then() {
    assert_replays("tavern", 29);
}

#[test]
fn a_recording_that_starts_late_has_what_watched_agents_did_before() {
    let (mut sandbox, mut recorder) = (example("tavern"), recorder());
    watch_all(sandbox.runtime_mut());
    sandbox.run(60.0, |_, _| {});
    play(&mut sandbox, &mut recorder, 30);
    let (ai, recording) = (sandbox.runtime(), opened(recorder));
    let live: Vec<_> = ai.agents().map(|agent| ai.explain(agent).unwrap()).collect();
    assert!(live.iter().any(|explanation| explanation.before.len() > 1));
    live.into_iter().for_each(|live| assert_eq!(recording.explain(&live.agent, live.time).unwrap(), live));
}

#[test]
fn an_unwatched_agent_has_its_plans_and_reasons_worked_out_from_the_world() {
    let (mut sandbox, mut recorder, mut live) = (diner(), recorder(), Vec::new());
    for _ in 0..40 {
        play(&mut sandbox, &mut recorder, 3);
        let ai = sandbox.runtime();
        live.extend(ai.agents().map(|agent| (ai.explain(agent).unwrap(), ai.why_not(agent, None, &()).unwrap())));
    }
    let (recording, mut reasons) = (opened(recorder), Vec::new());
    for (live, fresh) in live {
        let recorded = recording.explain(&live.agent, live.time).unwrap();
        let (plan, rethink) = (recorded.now.unwrap(), recorded.rethink.unwrap());
        assert_eq!(plan.goal, live.now.unwrap().goal);
        assert!(rethink.reconstructed && plan.decision.unwrap().reconstructed);
        assert!(rethink.rejected.iter().all(|row| fresh.rejected.contains(row)), "{rethink:#?}\n{fresh:#?}");
        assert!(
            fresh.rejected.iter().all(|row| rethink.rejected.contains(row) || Some(&row.goal) == plan.goal.as_ref())
        );
        reasons.extend(rethink.rejected.iter().map(|row| row.reason.name()));
    }
    assert!(["when", "claimed", "dearer", "outranked"].iter().all(|reason| reasons.contains(reason)), "{reasons:?}");
}

#[test]
fn an_agent_that_is_no_longer_watched_does_not_keep_its_last_rethink() {
    let (mut sandbox, mut recorder) = (diner(), recorder());
    let ann = agent(sandbox.runtime(), "ann");
    sandbox.runtime_mut().watch(ann, true).unwrap();
    play(&mut sandbox, &mut recorder, 5);
    sandbox.runtime_mut().watch(ann, false).unwrap();
    play(&mut sandbox, &mut recorder, 20);
    let explanation = opened(recorder).explain("ann", 1.2).unwrap();
    let (decision, rethink) = (explanation.now.unwrap().decision.unwrap(), explanation.rethink.unwrap());
    assert_eq!((decision.time, decision.reconstructed, rethink.time, rethink.reconstructed), (0.0, false, 1.2, true));
}

#[test]
fn the_sample_of_each_format_gives_its_known_answers() {
    [SAMPLE, SAMPLE_2].into_iter().for_each(|sample| assert_known_answers(&Recording::read(sample).unwrap()));
}

fn assert_known_answers(recording: &Recording) {
    assert_eq!((recording.span(), recording.is_cut_off()), (0.0..=4.0, false));
    let ann = recording.explain("ann", 2.01).unwrap();
    let plan = ann.now.unwrap();
    let steps: Vec<_> = plan.steps.iter().map(|step| (&*step.action, step.status.name(), step.started_at)).collect();
    assert_eq!((ann.time, steps), (2.0, vec![("walk", "completed", Some(0.0)), ("dine", "running", Some(1.5))]));
    let expected = [
        "eat > snack: dearer: with it, the score is 9 against 4",
        "calm_down: satisfied: it already has what it wants",
        "idle: outranked: at root, eat comes first",
    ];
    let decision = plan.decision.unwrap();
    assert_eq!((lines(&decision), decision.reconstructed), (expected.map(String::from).into(), false));
    assert_eq!(
        recording.why_not("bob", 2.0, "dine").unwrap().text,
        "eat > dine stool: claimed: stool is claimed by ann"
    );
    assert_eq!(recording.why_not("bob", 0.5, "dine").unwrap().text, "eat: when: hunger > 50 is false: hunger is 48.7");
    assert!(recording.why_not("ann", 2.0, "dine").unwrap().in_plan);
}
