//! How work and memory grow with a crowd, and with a cast.

use wile::{AgentDef, Domain, ObjectDef, Runtime};
use wile_sandbox::{Sandbox, Scene};

use crate::{crowd, project, work_by_tick};

#[test]
fn ten_times_the_agents_do_at_most_fifteen_times_the_work() {
    for (name, scale, seconds) in [("gossip", 0.01, 11.0), ("untuned_village", 0.3, 16.0), ("wolves", 0.15, 4.0)] {
        let work = |scale| work_by_tick(&mut Sandbox::new(&crowd(name, scale)), seconds).iter().sum::<u64>();
        let (few, many) = (work(scale), work(10.0 * scale));
        assert!(few > 1000 && many <= 15 * few, "{name}: {many} against {few}");
    }
}

#[test]
fn thirty_types_load_in_little_memory() {
    let memory =
        allocation_counter::measure(|| drop(Scene::load(project("benches/crowds/thirty_types.toml")).unwrap()));
    assert!(memory.bytes_max < 25 << 20, "{memory:?}");
}

#[test]
fn a_change_to_one_object_has_only_its_holders_look_at_their_plans() {
    let domain = Domain::parse(
        "kinds.desk = { capacity = 1, facts.broken = false }
         actions.work = { target = 'desk', within = 1, fail_when = 'target.broken' }
         goals.toil = { does = 'work' }
         types.clerk.rethink_every = 1000",
    );
    let mut ai = Runtime::new(domain.unwrap());
    let desks = Vec::from_iter((0..50).map(|at| {
        ai.spawn(AgentDef::new().at([f64::from(at) * 9.0, 0.0])).unwrap();
        ai.add_object(ObjectDef::of("desk").at([f64::from(at) * 9.0, 0.0])).unwrap()
    }));
    (0..3).for_each(|_| ai.tick(0.001, &()).unwrap());
    assert_eq!(wile::inspect::awake(&ai), 0);
    ai.set_position(desks[3], [27.5, 0.0]).unwrap();
    ai.remove(desks[5]).unwrap();
    ai.set(desks[7], ai.domain().fact("desk.broken").unwrap(), true).unwrap();
    assert_eq!(wile::inspect::awake(&ai), 3);
}
