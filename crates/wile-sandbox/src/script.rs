//! A scene's `script`: what happens at set times, whatever the agents do.

use wile::inspect::Grammar;
use wile::{Effect, EventId, ObjectId, Runtime};
use wile_source::{Data, Entry, Meaning, Node, Report};

use crate::mentions::{dotted, mention_setting};
use crate::reading::{Reading, read_value};
use crate::ticks::ticks_in;

#[derive(Debug)]
struct Cue {
    tick: u64,
    /// Ticks between repeats.
    every: Option<u64>,
    sets: Vec<Effect>,
    moves: Vec<(ObjectId, [f64; 3])>,
    removals: Vec<ObjectId>,
    events: Vec<EventId>,
}

#[derive(Debug)]
pub(crate) struct Script {
    /// In order of time, and then as written.
    once: Vec<Cue>,
    repeated: Vec<Cue>,
}

impl Script {
    pub fn read(nodes: &[Node], report: &Report, runtime: &Runtime) -> Script {
        let cues = nodes.iter().filter_map(|node| Cue::read(node, report, runtime));
        let (mut once, repeated): (Vec<_>, _) = cues.partition(|cue| cue.every.is_none());
        once.sort_by_key(|cue| cue.tick);
        Script { once, repeated }
    }

    pub fn play(&self, tick: u64, runtime: &mut Runtime) {
        let once = self.once[self.once.partition_point(|cue| cue.tick < tick)..].iter();
        let is_due = |cue: &&Cue| {
            tick.checked_sub(cue.tick).zip(cue.every).is_some_and(|(since, every)| since.is_multiple_of(every))
        };
        once.take_while(|cue| cue.tick == tick)
            .chain(self.repeated.iter().filter(is_due))
            .for_each(|cue| cue.play(runtime));
    }
}

/// `set` is effects, or a table of values by owner and fact.
fn read_sets(node: &Node, owner: &[&Entry], report: &Report, runtime: &Runtime, sets: &mut Vec<Effect>) {
    let Data::Table(entries) = &node.data else {
        return sets.extend(report.compiled(node, runtime, Grammar::Effect, Runtime::parse_effect));
    };
    for entry in entries {
        let keys = [owner, &[entry]].concat();
        if let Data::Table(_) = entry.node.data {
            read_sets(&entry.node, &keys, report, runtime, sets);
        } else if let Some(value) = read_value(report, &entry.node) {
            let effect = format!("{} = {value}", dotted(&keys));
            mention_setting(report, runtime, &keys, &entry.node, &effect);
            sets.extend(report.accept(entry.span, runtime.parse_effect(&effect)));
        }
    }
}

impl Cue {
    fn read(node: &Node, report: &Report, runtime: &Runtime) -> Option<Cue> {
        report.check_fields(node, &["time", "every", "set", "move", "remove", "raise"]);
        let moves = report.table_at(node, "move").iter().inspect(|entry| report.mention_key(entry, Meaning::Member));
        let mut sets = Vec::new();
        node.list("set").iter().for_each(|set| read_sets(set, &[], report, runtime, &mut sets));
        let every = |node: &Node| match ticks_in(report.amount(node)?) {
            0 => report.refuse(node, "`every` must be above 0".into()),
            ticks => Some(ticks),
        };
        Some(Cue {
            sets,
            every: node.get("every").and_then(every),
            moves: moves
                .filter_map(|entry| report.resolve_key(entry, |name| runtime.find(name)).zip(report.point(&entry.node)))
                .collect(),
            removals: node
                .list("remove")
                .iter()
                .filter_map(|name| report.named(name, Meaning::Member, |name| runtime.find(name)))
                .collect(),
            events: node
                .list("raise")
                .iter()
                .filter_map(|name| report.named(name, Meaning::Event, |name| runtime.domain().event(name)))
                .collect(),
            tick: ticks_in(report.amount(report.required(node, "time")?)?),
        })
    }

    /// All was checked at load, so a call fails only for an object that an earlier cue removed.
    fn play(&self, runtime: &mut Runtime) {
        self.sets.iter().for_each(|effect| _ = runtime.apply(effect));
        self.moves.iter().for_each(|(object, at)| _ = runtime.set_position(*object, *at));
        self.removals.iter().for_each(|object| _ = runtime.remove(*object));
        self.events.iter().for_each(|event| _ = runtime.raise(*event));
    }
}
