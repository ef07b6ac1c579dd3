//! Agents and objects that come and go, with names or without.

use wile::*;

use crate::support::*;

fn empty_diner() -> Runtime {
    Runtime::new(diner().runtime().domain().clone())
}

#[test]
fn unnamed_objects_that_come_and_go_are_in_the_reasons_while_they_last() {
    let (mut ai, mut recorder) = (empty_diner(), recorder());
    let guest = ai.spawn(AgentDef::of("guest")).unwrap();
    let (name, mut live, mut seat) = (ai.explain(guest).unwrap().agent, Vec::new(), None);
    for round in 0..6 {
        seat.take().into_iter().for_each(|seat: ObjectId| ai.remove(seat).unwrap());
        seat =
            (round % 3 != 2).then(|| ai.add_object(ObjectDef::of("seat").at([20.0 + f64::from(round), 0.0])).unwrap());
        ai.tick(1.0, &()).unwrap();
        recorder.record(&mut ai).unwrap();
        live.push(ai.why_not(guest, None, &()).unwrap());
    }
    let recording = opened(recorder);
    assert!(live[1].rejected.iter().any(|row| row.target.as_ref().is_some_and(|seat| seat.starts_with("seat#"))));
    assert!(lines(&live[2]).contains(&"eat > dine: no_target: there is no seat".into()));
    for live in live {
        assert_eq!(lines(&recording.explain(&name, live.time).unwrap().rethink.unwrap()), lines(&live));
    }
}

#[test]
fn an_agent_does_not_inherit_the_history_of_one_that_had_its_name() {
    for def in [AgentDef::of("guest"), AgentDef::of("guest").name("cy")] {
        let (mut ai, mut recorder, mut live) = (empty_diner(), recorder(), Vec::new());
        for _ in 0..3 {
            let guest = ai.spawn(def.clone()).unwrap();
            ai.watch(guest, true).unwrap();
            for _ in 0..2 {
                ai.tick(1.0, &()).unwrap();
                recorder.record(&mut ai).unwrap();
                live.push(ai.explain(guest).unwrap());
            }
            ai.remove(guest).unwrap();
        }
        let recording = opened(recorder);
        live.into_iter().for_each(|live| assert_eq!(recording.explain(&live.agent, live.time).unwrap(), live));
    }
}

#[test]
fn an_agent_is_known_from_its_arrival_and_its_end_is_kept() {
    let (mut sandbox, mut recorder) = (diner(), recorder());
    play(&mut sandbox, &mut recorder, 10);
    let late = sandbox.runtime_mut().spawn(AgentDef::of("guest").name("late")).unwrap();
    play(&mut sandbox, &mut recorder, 10);
    sandbox.runtime_mut().remove(late).unwrap();
    play(&mut sandbox, &mut recorder, 10);
    let recording = opened(recorder);
    assert_eq!(recording.explain("late", 0.2).unwrap_err().to_string(), "`late` had not appeared by 0.2 s");
    assert_eq!(recording.explain("late", 0.7).unwrap().now.unwrap().started_at, 0.5);
    let gone = recording.explain("late", 1.4).unwrap();
    assert_eq!((gone.now, gone.before[0].text.as_deref()), (None, Some("the agent was removed")));
}

#[test]
fn a_recorder_refuses_another_runtime_and_what_it_wrote_still_opens() {
    let mut recorder = recorder();
    play(&mut diner(), &mut recorder, 3);
    assert!(recorder.record(&mut empty_diner()).unwrap_err().to_string().contains("another"));
    assert_eq!(opened(recorder).span(), 0.0..=0.1);
}
