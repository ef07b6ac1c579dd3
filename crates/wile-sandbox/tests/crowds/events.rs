//! Raised events in a crowd.

use wile::{AgentDef, AgentId, Domain, Raise, Runtime};

const DOMAIN: &str = "
    facts = { heard = 0, warned = false, echoes = { default = 0, shared = true } }
    events = { shout.effects = 'heard += 1', bell.effects = ['heard += 1', 'echoes += 1'], alarm.effects = 'warned = true' }
    actions.call = { announce = { on = 'planned', raise = 'EVENT' } }
    goals.chat = { does = 'call' }";

fn crowd(count: u32, event: &str, budget: Option<u32>) -> (Runtime, Vec<AgentId>) {
    let mut ai = Runtime::new(Domain::parse(&DOMAIN.replace("EVENT", event)).unwrap());
    ai.set_budget(budget);
    let agents = (0..count).map(|at| ai.spawn(AgentDef::new().at([f64::from(at), 0.0])).unwrap()).collect();
    (ai, agents)
}

fn heard(ai: &Runtime, agent: AgentId) -> i32 {
    ai.get(agent, ai.domain().fact("heard").unwrap()).unwrap()
}

#[test]
fn under_a_budget_each_event_still_reaches_each_listener_once() {
    for (event, echoes) in [("shout", 0), ("bell", 150)] {
        let (mut ai, agents) = crowd(150, event, Some(200));
        for _ in 0..400 {
            ai.tick(0.05, &()).unwrap();
            assert!(ai.work_done() <= 250);
        }
        assert!(agents.iter().all(|agent| heard(&ai, *agent) == 149), "{event}");
        assert_eq!(ai.get_shared(ai.domain().fact("echoes").unwrap()), Ok(echoes));
    }
}

#[test]
fn what_the_game_raises_does_not_wait_behind_the_agents_events() {
    let (mut ai, agents) = crowd(300, "bell", Some(400));
    (0..10).for_each(|_| ai.tick(0.05, &()).unwrap());
    ai.raise(Raise::new(ai.domain().event("alarm").unwrap()).to(agents[299])).unwrap();
    (0..2).for_each(|_| ai.tick(0.05, &()).unwrap());
    assert_eq!(ai.get(agents[299], ai.domain().fact("warned").unwrap()), Ok(true));
    assert!(heard(&ai, agents[299]) < 100);
}

#[test]
fn an_event_with_a_radius_follows_agents_that_move_come_and_go() {
    let (mut ai, mut agents) = crowd(200, "alarm", None);
    let shout = Raise::new(ai.domain().event("shout").unwrap()).near([100.0, 0.0], 2.0);
    ai.raise(shout).unwrap();
    ai.tick(0.0, &()).unwrap();
    ai.remove(agents.remove(5)).unwrap();
    ai.set_position(agents[198], [100.0, 2.0]).unwrap();
    ai.set_position(agents[99], [0.0, 0.0]).unwrap();
    agents.push(ai.spawn(AgentDef::new().at([99.0, 1.0])).unwrap());
    ai.raise(shout).unwrap();
    ai.tick(0.0, &()).unwrap();
    let counts = agents.iter().enumerate().map(|(at, agent)| (at, heard(&ai, *agent))).filter(|(_, count)| *count > 0);
    assert_eq!(Vec::from_iter(counts), [(97, 2), (98, 2), (99, 1), (100, 2), (101, 2), (198, 1), (199, 1)]);
}
