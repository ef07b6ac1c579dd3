//! Agents that wait for any of many claimed objects.

use wile::{AgentDef, AgentId, Domain, EventKind, ObjectDef, ObjectId, Runtime};

const DOMAIN: &str = "
    facts = { tired = false, range = 10000 }
    kinds.bed.capacity = 1
    actions.walk = { moves = true, cost = 'distance' }
    actions.sleep = { target = 'bed', within = 0, search_radius = 'range' }
    goals.rest = { when = 'tired', does = 'sleep' }
    types.guest.rethink_every = 1000";

struct Inn {
    ai: Runtime,
    keeper: AgentId,
    /// One at each metre. The keeper has claimed them all.
    beds: Vec<ObjectId>,
}

impl Inn {
    fn new() -> Inn {
        let mut ai = Runtime::new(Domain::parse(DOMAIN).unwrap());
        let keeper = ai.spawn(AgentDef::new()).unwrap();
        let beds =
            Vec::from_iter((0..400).map(|at| ai.add_object(ObjectDef::of("bed").at([f64::from(at), 0.0])).unwrap()));
        beds.iter().for_each(|bed| ai.claim(keeper, *bed).unwrap());
        Inn { ai, keeper, beds }
    }

    fn guest(&mut self, at: f64, range: f64) -> AgentId {
        let guest = self.ai.spawn(AgentDef::new().at([at, 1.0]).fact("tired", true).fact("range", range)).unwrap();
        self.ai.tick(0.05, &()).unwrap();
        guest
    }

    /// Who has each bed after one tick.
    fn free<const N: usize>(&mut self, beds: [usize; N]) -> [Option<AgentId>; N] {
        beds.iter().for_each(|bed| self.ai.release(self.keeper, self.beds[*bed]).unwrap());
        self.ai.tick(0.05, &()).unwrap();
        beds.map(|bed| self.ai.claimants(self.beds[bed]).unwrap().next())
    }
}

#[test]
fn a_freed_bed_goes_at_once_to_the_longest_waiter_in_whose_range_it_is() {
    let mut inn = Inn::new();
    let [local, far, near] = [(20.0, 15.0), (390.0, 10000.0), (200.0, 10000.0)].map(|(at, range)| inn.guest(at, range));
    assert_eq!(inn.free([200]), [Some(far)]);
    assert_eq!(inn.free([100]), [Some(near)]);
    assert_eq!(inn.free([30]), [Some(local)]);
}

#[test]
fn of_beds_freed_together_the_longest_waiter_takes_its_nearest() {
    let mut inn = Inn::new();
    let [first, second, third] = [390.0, 380.0, 0.0].map(|at| inn.guest(at, 10000.0));
    assert_eq!(inn.free([10, 200, 385]), [third, second, first].map(Some));
}

#[test]
fn a_guest_on_the_way_to_a_far_bed_turns_to_a_near_one_as_it_is_freed() {
    let mut inn = Inn::new();
    inn.free([399]);
    let guest = inn.guest(0.0, 10000.0);
    assert_eq!(inn.free([50]), [Some(guest)]);
}

#[test]
fn the_order_of_waiters_outlasts_a_save_and_a_reload() {
    let mut inn = Inn::new();
    let late = inn.ai.spawn(AgentDef::new().at([5.0, 1.0])).unwrap();
    let early = inn.guest(300.0, 10000.0);
    inn.ai.set(late, inn.ai.domain().fact("tired").unwrap(), true).unwrap();
    inn.ai.rethink(late).unwrap();
    inn.ai.tick(0.05, &()).unwrap();
    inn.ai.load(&inn.ai.save()).unwrap();
    inn.ai.reload(Domain::parse(&DOMAIN.replace("facts = {", "facts = { extra = 0,")).unwrap());
    assert_eq!(inn.free([5]), [Some(early)]);
}

#[test]
fn a_freed_bed_wakes_few_of_many_waiters() {
    let mut inn = Inn::new();
    (0..300).for_each(|at| _ = inn.guest(f64::from(at), 10000.0));
    inn.ai.drain_events().for_each(drop);
    inn.free([7]);
    assert_eq!(inn.ai.drain_events().filter(|event| matches!(event.kind, EventKind::PlanStarted { .. })).count(), 1);
    assert!(inn.ai.work_done() < 40, "{}", inn.ai.work_done());
}
