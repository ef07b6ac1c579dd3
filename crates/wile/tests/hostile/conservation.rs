//! In domains whose actions only move amounts, the total never changes, whatever the game does.
//!
//! Every amount has a `min`, and some a `max`, so taking what is not there makes goods, and overfilling destroys them.

use wile::*;

use crate::dice::Dice;
use crate::session::{Backwards, WORK_LIMIT};
use crate::{HOSTILE_TICKS, replayable, seeds};

const ROOM: u32 = 6;
const PLACES: [&str; 5] = ["pool", "carried", "self.stock", "target.stock", "target.stock"];
const ACTIONS: usize = 5;

fn generate(dice: &mut Dice) -> String {
    let amount = format!("{{ default = 2, min = 0, max = {ROOM}");
    let mut text = format!(
        "facts = {{ carried = {amount} }}, pool = {amount}, shared = true }} }}
         kinds.bin.facts.stock = {amount} }}
         types.hauler = {{ kind = 'bin', rethink_every = {} }}
         actions.walk = {{ moves = true, cost = 'distance' }}\n",
        dice.pick(&[0.0, 0.5, 9.0])
    );
    for index in 0..ACTIONS {
        let from = dice.pick(&PLACES);
        let others: Vec<_> = PLACES.into_iter().filter(|place| *place != from).collect();
        let to = dice.pick(&others);
        let fields = ["on_start", "tasks", "effects", "effects", "on_success"];
        let mut payments = vec![dice.pick(&fields)];
        payments.extend(Some(dice.pick(&fields)).filter(|field| dice.one_in(3) && *field != payments[0]));
        let (each, in_all) = (1 + dice.below(2), payments.len());
        let transfer = format!("['{from} -= {each}', '{to} += {each}']");
        // A repeat has no `on_start`, but must still find all of it there.
        let (floor, ceiling) =
            (dice.pick(&["requires", "requires", "keeps"]), format!("{to} + {} <= {ROOM}", each * in_all));
        text += &match floor {
            "keeps" => format!("[actions.a{index}]\nkeeps = '{from} >= {}'\nrequires = '{ceiling}'\n", each * in_all),
            _ => format!("[actions.a{index}]\nrequires = ['{from} >= {}', '{ceiling}']\n", each * in_all),
        };
        for field in payments {
            text += &match field {
                "tasks" => {
                    format!("tasks = [{{ name = 'x' }}, {{ name = 'y', effects = {transfer} }}, {{ name = 'z' }}]\n")
                }
                _ => format!("{field} = {transfer}\n"),
            };
        }
        let extras = ["within = 1", "interruptible = false", "max_runs = 3", "retry_after = 0"];
        extras.into_iter().filter(|_| dice.one_in(3)).for_each(|extra| text.extend([extra, "\n"]));
        text += &format!("target = 'bin'\n[goals.g{index}]\ndoes = 'a{index}'\ncooldown = {}\n", dice.below(3));
    }
    text
}

fn total(ai: &Runtime) -> f64 {
    let [pool, carried, stock] = ["pool", "carried", "bin.stock"].map(|name| ai.domain().fact::<f64>(name).unwrap());
    let bins = ai.objects().chain(ai.agents().map(ObjectId::from)).map(|bin| ai.get(bin, stock).unwrap());
    bins.chain(ai.agents().map(|agent| ai.get(agent, carried).unwrap())).sum::<f64>() + ai.get_shared(pool).unwrap()
}

fn meddle(ai: &mut Runtime, dice: &mut Dice) {
    let agent = dice.pick(&ai.agents().collect::<Vec<_>>());
    let report =
        dice.pick(&[Report::Success, Report::Success, Report::Success, Report::SuccessAndRepeat, Report::Failure]);
    match (dice.below(24), ai.current_run(agent).unwrap()) {
        (0, _) => ai.set_paused(agent, !ai.is_paused(agent).unwrap()).unwrap(),
        (1, _) => ai.abort(agent).unwrap(),
        (2, _) => _ = ai.load(&ai.save()).unwrap(),
        (3, _) => _ = ai.reload(ai.domain().clone()),
        (4, Some(Run { target: Some(from), .. })) => {
            _ = ai.retarget(agent, from.id, dice.pick(&ai.objects().collect::<Vec<_>>()));
        }
        (roll, Some(run)) => {
            run.approach.into_iter().for_each(|approach| ai.set_position(agent, approach.destination).unwrap());
            _ = if roll < 10 { ai.try_finish(run.id, report, &()).map(drop) } else { ai.finish(run.id, report) };
        }
        (_, None) => {}
    }
}

/// Gives the number of steps that lost their goods to another.
fn play(text: &str, dice: &mut Dice) -> usize {
    let mut ai = Runtime::new(Domain::parse(text).unwrap_or_else(|error| panic!("{error}")));
    ai.set_work_limit(WORK_LIMIT);
    ai.set_budget(dice.one_in(4).then_some(100));
    (0..4).for_each(|_| _ = ai.spawn(AgentDef::new().at(dice.point())).unwrap());
    (0..2).for_each(|_| _ = ai.add_object(ObjectDef::of("bin").at(dice.point())).unwrap());
    let (at_first, threads, mut lost) = (total(&ai), Backwards(1 + dice.below(2)), 0);
    for tick in 0..HOSTILE_TICKS / 3 {
        (0..dice.below(6)).for_each(|_| meddle(&mut ai, dice));
        ai.tick_on(&threads, dice.pick(&[0.0, 0.1, 1.0]), &()).unwrap();
        assert_eq!(total(&ai), at_first, "in tick {tick}");
        let is_lost = |event: &Event| match &event.kind {
            EventKind::StepEnded { run, reason: Some(reason), .. } => {
                reason.kind == ReasonKind::Unmet && run.approach.is_none()
            }
            _ => false,
        };
        lost += ai.drain_events().filter(is_lost).count();
    }
    lost
}

#[test]
fn goods_are_neither_made_nor_lost() {
    let lost = seeds().map(|seed| {
        let mut dice = Dice::new(seed);
        let text = generate(&mut dice);
        replayable(seed, &text, || play(&text, &mut dice))
    });
    assert!(lost.sum::<usize>() >= seeds().count() / 2, "too few steps competed");
}
