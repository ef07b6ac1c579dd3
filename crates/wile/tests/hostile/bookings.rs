//! Bookings never exceed the stock and never leak, whatever the game does. Threads, shortcuts and saves change no event.

use wile::*;

use crate::dice::Dice;
use crate::session::{Backwards, WORK_LIMIT};
use crate::{HOSTILE_TICKS, replayable, seeds};

const PLACES: [&str; 6] = ["pool", "target.stock", "other.stock", "target.goods[thing]", "heap[thing]", "self.stock"];

fn generate(dice: &mut Dice) -> String {
    let amount = "min = 0, max = 9, reserves = true";
    let mut text = format!(
        "facts = {{ got = 0, bag = {{ per = 'item', min = 0 }}, heap = {{ {amount}, per = 'item', shared = true }}, \
           pool = {{ {amount}, default = 4, shared = true, per_second = {} }} }}
         kinds.item = {{}}
         kinds.bin.facts = {{ stock = {{ {amount}, default = 3 }}, goods = {{ {amount}, per = 'item' }} }}
         types.hauler = {{ kind = 'bin', rethink_every = {} }}
         actions.walk = {{ moves = true, cost = 'distance'{} }}\n",
        dice.pick(&[0.0, 0.0, 0.3, -0.2]),
        dice.pick(&[0.0, 0.5, 9.0]),
        dice.pick(&["", "", ", requires = 'pool >= distance / 8', effects = 'pool -= distance / 8'"]),
    );
    for index in 0..3 {
        let (from, to, each) = (dice.pick(&PLACES), dice.pick(&PLACES), 1 + dice.below(3));
        let (requires, takes) = match dice.below(6) {
            0 => ("target.goods >= heap".into(), "target.goods -= heap".into()),
            1 => ("true".into(), format!("{from} -= min(5, {from})")),
            _ => (format!("{from} >= {each}"), format!("{from} -= {each}")),
        };
        let gives = dice.pick(&[&*format!("{to} += 1"), "bag[thing] += 1", "heap += bag"]).to_owned();
        text += &format!("[actions.a{index}]\ntarget = 'bin'\nwith.thing = 'item'\nrequires = '{requires}'\n");
        text += &match dice.below(5) {
            0 => format!("advertises = '{takes}'\neffects = ['{gives}', 'got += 1']\n"),
            1 => format!("effects = ['{takes}', 'got += 1']\non_start = '{to} -= random(0, 2)'\n"),
            _ => format!("effects = ['{takes}', '{gives}', 'got += 1']\n"),
        };
        let extras = ["within = 1", "interruptible = false", "max_runs = 3", "timeout = 'random(1, 9)'"];
        extras.into_iter().filter(|_| dice.one_in(3)).for_each(|extra| text.extend([extra, "\n"]));
        text += if from.starts_with("other") || to.starts_with("other") {
            "with.other = { target = 'bin', nearest = 2, when = 'other != target' }\n"
        } else {
            ""
        };
        text += &match dice.below(2) {
            0 => format!("[goals.g{index}]\ndoes = 'a{index}'\ncooldown = {}\n", dice.below(3)),
            _ => format!("[goals.g{index}]\nwants = 'got >= {}'\non_success = 'got = 0'\n", 1 + dice.below(3)),
        };
    }
    text
}

fn of_kind(ai: &Runtime, kind: &str) -> Vec<ObjectId> {
    let all = ai.objects().chain(ai.agents().map(ObjectId::from));
    all.filter(|it| ai.kind_of(*it).unwrap() == ai.domain().kind(kind).ok()).collect()
}

/// Every number that has `reserves`.
fn cells(ai: &Runtime) -> Vec<(Option<ObjectId>, Fact<f64>, Option<ObjectId>)> {
    let [pool, heap, stock, goods] = ["pool", "heap", "bin.stock", "bin.goods"].map(|it| ai.domain().fact(it).unwrap());
    let (bins, items, mut all) = (of_kind(ai, "bin"), of_kind(ai, "item"), vec![(None, pool, None)]);
    all.extend(bins.iter().map(|bin| (Some(*bin), stock, None)));
    for item in items {
        all.extend(bins.iter().map(|bin| (Some(*bin), goods, Some(item))).chain([(None, heap, Some(item))]));
    }
    all
}

fn owner(object: Option<ObjectId>) -> Owner {
    object.map_or(Owner::SHARED, Owner::from)
}

fn meddle(ai: &mut Runtime, dice: &mut Dice, domains: &[Domain; 2]) {
    let agent = dice.pick(&ai.agents().collect::<Vec<_>>());
    let report =
        dice.pick(&[Report::Success, Report::Success, Report::Success, Report::SuccessAndRepeat, Report::Failure]);
    match (dice.below(40), ai.current_run(agent).unwrap()) {
        (0, _) => ai.set_paused(agent, !ai.is_paused(agent).unwrap()).unwrap(),
        (1, _) => ai.abort(agent).unwrap(),
        (2, _) => _ = ai.reload(domains[dice.below(2)].clone()),
        (3, _) => {
            ai.remove(agent).unwrap();
            ai.spawn(AgentDef::new().at(dice.point())).unwrap();
        }
        (4, _) => {
            let object = dice.pick(&ai.objects().collect::<Vec<_>>());
            let def = ObjectDef::of(ai.domain().kind_name(ai.kind_of(object).unwrap().unwrap()));
            ai.remove(object).unwrap();
            ai.add_object(def.at(dice.point())).unwrap();
        }
        (5, Some(Run { target: Some(from), .. })) => _ = ai.retarget(agent, from.id, dice.pick(&of_kind(ai, "bin"))),
        (6..14, _) => match (dice.pick(&cells(ai)), dice.below(8) as f64) {
            ((object, fact, Some(item)), value) => ai.set_entry(owner(object), fact, item, value).unwrap(),
            ((Some(object), fact, None), value) => ai.set(object, fact, value).unwrap(),
            ((None, fact, None), value) => ai.set_shared(fact, value).unwrap(),
        },
        (roll, Some(run)) => {
            run.approach.into_iter().for_each(|approach| ai.set_position(agent, approach.destination).unwrap());
            _ = if roll < 24 { ai.try_finish(run.id, report, &()).map(drop) } else { ai.finish(run.id, report) };
        }
        (_, None) => {}
    }
}

/// Gives how many bookings there are.
fn check(ai: &Runtime) -> usize {
    let check = |(object, fact, item): (Option<ObjectId>, Fact<f64>, Option<ObjectId>)| {
        let stock = match (object, item) {
            (_, Some(item)) => ai.get_entry(owner(object), fact, item),
            (Some(object), None) => ai.get(object, fact),
            (None, None) => ai.get_shared(fact),
        };
        let booked = ai.bookings(owner(object), fact, item).unwrap();
        assert!(
            booked.iter().map(|(_, amount)| amount).sum::<f64>() <= stock.unwrap() + 1e-9,
            "{booked:?} is too much"
        );
        for (agent, amount) in &booked {
            assert!(*amount > 0.0 && ai.current_plan(*agent).unwrap().is_some(), "{agent:?} has no plan for {amount}");
        }
        booked.len()
    };
    cells(ai).into_iter().map(check).sum()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Manner {
    Plain,
    Threads,
    NoShortcuts,
    Saving,
}

/// Gives the events, and how many bookings there were over all ticks.
fn play(domains: &[Domain; 2], seed: u64, manner: Manner) -> (Vec<Event>, usize) {
    let (mut ai, dice) = (Runtime::new(domains[0].clone()), &mut Dice::new(seed));
    ai.set_work_limit(20 * WORK_LIMIT);
    if manner == Manner::NoShortcuts {
        inspect::take_no_shortcuts(&mut ai);
    }
    (0..4).for_each(|_| _ = ai.spawn(AgentDef::new().at(dice.point())).unwrap());
    ["bin", "bin", "item", "item"]
        .into_iter()
        .for_each(|it| _ = ai.add_object(ObjectDef::of(it).at(dice.point())).unwrap());
    let (mut events, mut bookings) = (Vec::new(), 0);
    for tick in 0..HOSTILE_TICKS / 3 {
        (0..dice.below(6)).for_each(|_| meddle(&mut ai, dice, domains));
        if manner == Manner::Saving && tick % 3 == 0 {
            ai.load(&ai.save()).unwrap();
        }
        ai.tick_on(&Backwards(1 + usize::from(manner == Manner::Threads)), dice.pick(&[0.0, 0.1, 1.0]), &()).unwrap();
        bookings += check(&ai);
        events.extend(ai.drain_events());
    }
    ai.agents().collect::<Vec<_>>().into_iter().for_each(|agent| ai.remove(agent).unwrap());
    assert_eq!(check(&ai), 0);
    (events, bookings)
}

#[test]
fn bookings_never_exceed_the_stock_and_never_leak() {
    let (mut bookings, mut evictions, cases) = (0, 0, seeds().step_by(3));
    for seed in cases.clone() {
        let mut dice = Dice::new(seed);
        let texts = [generate(&mut dice), generate(&mut dice)];
        replayable(seed, &texts.join("\n# or:\n"), || {
            let domains = texts.each_ref().map(|text| Domain::parse(text).unwrap_or_else(|error| panic!("{error}")));
            let (events, count) = play(&domains, seed, Manner::Plain);
            for manner in [Manner::Threads, Manner::NoShortcuts, Manner::Saving] {
                let others = play(&domains, seed, manner).0;
                assert_eq!(events.iter().zip(&others).find(|(one, other)| one != other), None, "{manner:?}");
                assert_eq!(events.len(), others.len(), "{manner:?}");
            }
            let is_eviction = |event: &&Event| matches!(&event.kind, EventKind::PlanEnded { reason: Some(it), .. } if it.kind == ReasonKind::Claimed);
            (bookings, evictions) = (bookings + count, evictions + events.iter().filter(is_eviction).count());
        });
    }
    assert!(bookings >= 20 * cases.clone().count() && evictions >= cases.count() / 5, "{bookings} and {evictions}");
}
