//! Stale ids, NaN and negative time are errors that change nothing.

use wile::*;

use crate::session::Session;

impl Session<'_> {
    pub fn check_refusals(&mut self) {
        let (ai, agent) = (&mut self.ai, self.agents[self.agents.len() - 1]);
        let agent = if ai.type_of(agent).is_ok() { agent } else { ai.agents().next().unwrap() };
        let (ghost, rubble) =
            (ai.spawn(AgentDef::of("ranked")).unwrap(), ai.add_object(ObjectDef::of("seat")).unwrap());
        ai.remove(ghost).and_then(|()| ai.remove(rubble)).unwrap();
        // It takes over a freed slot, which the stale ids must not reach.
        let seat = ai.add_object(ObjectDef::of("seat")).unwrap();
        let before = format!("{ai:?}");

        for (index, answer) in calls_with_stale_ids(ai, agent, seat, ghost, rubble).into_iter().enumerate() {
            assert_eq!(answer, Err(Error::Gone), "call {index}");
        }
        for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -0.001] {
            for (index, answer) in calls_with_a_bad_number(ai, agent, bad).into_iter().enumerate() {
                assert!(matches!(answer, Err(Error::BadNumber { .. })), "call {index} with {bad} got {answer:?}");
            }
        }
        for run in &self.audit.runs {
            if ai.current_run(run.agent()).ok().flatten().is_none_or(|current| current.id != *run) {
                let answers = [
                    ai.finish(*run, Report::Success),
                    ai.end_early(*run),
                    ai.set_progress(*run, 0.5),
                    ai.set_interruptible(*run, false),
                    ai.apply_sizeless(*run, 1.0),
                ];
                assert!(answers.iter().all(|answer| *answer == Err(Error::RunOver)), "{answers:?}");
            }
        }
        assert!(format!("{ai:?}") == before, "a refused call changed the runtime");
    }
}

fn calls_with_stale_ids(
    ai: &mut Runtime,
    agent: AgentId,
    seat: ObjectId,
    ghost: AgentId,
    rubble: ObjectId,
) -> Vec<Result<(), Error>> {
    let domain = ai.domain().clone();
    let (goal, walk) = (domain.goal("go_home").unwrap(), domain.action("walk").unwrap());
    let shout = Raise::new(domain.event("shout").unwrap());
    vec![
        ai.remove(ghost),
        ai.remove(rubble),
        ai.rethink(ghost),
        ai.abort(ghost),
        ai.hand_back(ghost),
        ai.set_paused(ghost, true),
        ai.set_type(ghost, domain.agent_type("graphed").unwrap()),
        ai.set_enabled(ghost, goal, false),
        ai.set_cooldown(ghost, goal, 1.0),
        ai.force_goal(ghost, goal, None),
        ai.force_goal(agent, goal, Some(rubble)),
        ai.force_step(ghost, walk, None, Some(seat)),
        ai.force_step(agent, walk, None, Some(rubble)),
        ai.retarget(ghost, rubble, seat),
        ai.retarget(agent, seat, rubble),
        ai.claim(ghost, seat),
        ai.claim(agent, rubble),
        ai.release(ghost, seat),
        ai.set_position(rubble, [0.0, 0.0]),
        ai.set(ghost, domain.fact("mood").unwrap(), 1.0),
        ai.set(agent, domain.fact("my_seat").unwrap(), Some(rubble)),
        ai.set_personal(ghost, seat, domain.fact("seat.seen").unwrap(), false),
        ai.raise(shout.source(rubble)),
        ai.raise(shout.to(ghost)),
        ai.plan(ghost, None, &()).map(drop),
    ]
}

fn calls_with_a_bad_number(ai: &mut Runtime, agent: AgentId, bad: f64) -> Vec<Result<(), Error>> {
    let domain = ai.domain().clone();
    let mut answers = vec![
        ai.tick(bad, &()),
        ai.set_cooldown(agent, domain.action("walk").unwrap(), bad),
        ai.raise(Raise::new(domain.event("shout").unwrap()).near([0.0, 0.0], bad)),
    ];
    if let Some(run) = ai.current_run(agent).unwrap() {
        answers.extend([ai.set_progress(run.id, bad), ai.apply_sizeless(run.id, bad)]);
    }
    if !bad.is_finite() {
        answers.extend([
            ai.set(agent, domain.fact("mood").unwrap(), bad),
            ai.set_position(agent, [bad, 0.0]),
            ai.spawn(AgentDef::of("ranked").fact("mood", bad)).map(drop),
            ai.add_object(ObjectDef::of("seat").at([0.0, bad])).map(drop),
        ]);
    }
    answers
}
