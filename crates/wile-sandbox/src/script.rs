//! A scene's `script`: what happens at set times, whatever the agents do.

use std::collections::BTreeMap;

use wile::inspect::Grammar;
use wile::{Effect, EventId, ObjectId, Raise, Runtime};
use wile_source::{Data, Entry, Meaning, Node, Report, composed};

use crate::copying::bring_in;
use crate::mentions::{dotted, mention_setting};
use crate::population::{added_groups, names_in};
use crate::reading::{Reading, read_value};
use crate::ticks::ticks_in;
use crate::walls::{Walls, read_walls};

#[derive(Debug)]
struct Cue {
    tick: u64,
    /// Ticks between repeats.
    every: Option<u64>,
    sets: Vec<Effect>,
    moves: Vec<(ObjectId, [f64; 3])>,
    removals: Vec<ObjectId>,
    /// Each with its index among the members.
    additions: Vec<(ObjectId, ObjectId, usize)>,
    new_walls: Walls,
    removed_walls: Vec<String>,
    events: Vec<CueEvent>,
}

#[derive(Debug)]
struct CueEvent {
    event: EventId,
    source: Option<ObjectId>,
    at: Option<[f64; 3]>,
    radius: Option<f64>,
}

#[derive(Debug)]
pub(crate) struct Script {
    /// In order of time, and then as written.
    once: Vec<Cue>,
    repeated: Vec<Cue>,
    /// Those that stand at the start. `None` if there never are any.
    walls: Option<Walls>,
}

impl Script {
    /// `cast` has all that the script adds.
    pub fn read(nodes: &[Node], walls: &Walls, report: &Report, cast: &Runtime) -> Script {
        let (mut all_walls, mut points) = (walls.clone(), walls.values().map(|wall| wall.len()).sum());
        let mut new_walls = |node: &Node| {
            let entries = node.get("add").map_or(&[][..], |add| report.table_at(add, "walls"));
            for wall in entries.iter().filter(|wall| cast.find(&wall.key).is_ok()) {
                report.error(wall.span, format!("`{}` is both a wall and an agent or object", wall.key));
            }
            read_walls(entries, report, &mut points)
        };
        let new_walls: Vec<_> = nodes.iter().map(&mut new_walls).collect();
        all_walls.extend(new_walls.iter().flatten().map(|(name, points)| (name.clone(), points.clone())));
        let cues =
            nodes.iter().zip(new_walls).filter_map(|(node, new)| Cue::read(node, (new, &all_walls), report, cast));
        let (mut once, repeated): (Vec<_>, _) = cues.partition(|cue| cue.every.is_none());
        once.sort_by_key(|cue| cue.tick);
        Script { once, repeated, walls: (!all_walls.is_empty()).then(|| walls.clone()) }
    }

    pub fn first_walls(&self) -> Option<&Walls> {
        self.walls.as_ref()
    }

    /// The walls that stand when this tick begins.
    pub fn walls_before(&self, tick: u64) -> Option<Walls> {
        let latest = |cue: &Cue| {
            let since = tick.checked_sub(cue.tick + 1)?;
            Some(cue.tick + cue.every.map_or(0, |every| since / every * every))
        };
        let mut played: Vec<_> =
            self.once.iter().chain(&self.repeated).filter_map(|cue| Some((latest(cue)?, cue))).collect();
        played.sort_by_key(|(tick, _)| *tick);
        let mut walls = self.walls.clone()?;
        for (_, cue) in played {
            walls.retain(|name, _| !cue.removed_walls.contains(name));
            walls.extend(cue.new_walls.clone());
        }
        Some(walls)
    }

    /// The tick at which it adds each of its agents and objects.
    pub fn arrivals(&self) -> BTreeMap<ObjectId, u64> {
        self.once.iter().flat_map(|cue| cue.additions.iter().map(|(id, ..)| (*id, cue.tick))).collect()
    }

    /// Says whether it may have changed the walls.
    pub fn play(&self, tick: u64, runtime: &mut Runtime, cast: &Runtime) -> bool {
        let once = self.once[self.once.partition_point(|cue| cue.tick < tick)..].iter();
        let is_due = |cue: &&Cue| {
            tick.checked_sub(cue.tick).zip(cue.every).is_some_and(|(since, every)| since.is_multiple_of(every))
        };
        let due = once.take_while(|cue| cue.tick == tick).chain(self.repeated.iter().filter(is_due));
        due.fold(false, |has_walls, cue| {
            cue.play(runtime, cast);
            has_walls || !cue.new_walls.is_empty() || !cue.removed_walls.is_empty()
        })
    }
}

/// What some keys of a `set` table stand for. The last is an item if those before it name a number.
fn place_of(keys: &[&Entry], runtime: &Runtime) -> String {
    let has_inventories = runtime.domain().inventories().next().is_some();
    match keys.split_last().filter(|(_, fact)| has_inventories && !fact.is_empty()) {
        Some((item, fact)) if runtime.parse_effect(&format!("{} = 0", dotted(fact))).is_ok() => {
            format!("{}[{}]", dotted(fact), item.key)
        }
        _ => dotted(keys),
    }
}

/// `set` is effects, or a table of values by owner, fact and item.
fn read_sets(node: &Node, owner: &[&Entry], report: &Report, runtime: &Runtime, sets: &mut Vec<Effect>) {
    let Data::Table(entries) = &node.data else {
        return sets.extend(report.compiled(node, runtime, Grammar::Effect, Runtime::parse_effect));
    };
    for entry in entries {
        let keys = [owner, &[entry]].concat();
        if let Data::Table(_) = entry.node.data {
            read_sets(&entry.node, &keys, report, runtime, sets);
        } else if let Some(value) = read_value(report, &entry.node) {
            let effect = format!("{} = {value}", place_of(&keys, runtime));
            mention_setting(report, runtime, &keys, &entry.node, &effect);
            sets.extend(report.accept(entry.span, runtime.parse_effect(&effect)));
        }
    }
}

impl Cue {
    fn read(node: &Node, (new_walls, all_walls): (Walls, &Walls), report: &Report, runtime: &Runtime) -> Option<Cue> {
        report.check_fields(node, &["time", "every", "add", "set", "move", "remove", "raise"]);
        if let Some(add) = node.get("add") {
            report.check_fields(add, &["agents", "objects", "walls"]);
            ["agents", "objects"].into_iter().for_each(|section| _ = report.table_at(add, section));
        }
        if let Some(every) = node.get("every").filter(|_| added_groups(node).next().is_some()) {
            let help = "each has its own name; give the group a `count`, or write a cue for each time";
            report.error_with_help(every.span, "an agent or object can be added only once", help);
        }
        let added = added_groups(node)
            .flat_map(|(entry, _)| names_in(report, entry))
            .filter_map(|name| runtime.find(&name).ok());
        let wall_named = |node: &Node| match &node.data {
            Data::Text(name) if all_walls.contains_key(&*composed(name)) => Some(composed(name).into_owned()),
            _ => None,
        };
        let member_named = |name: &str| {
            runtime.find(name).map_err(|error| {
                let wall = wile_source::nearest_name(name, all_walls.keys().map(String::as_str));
                wall.map_or(error, |wall| {
                    wile::Error::Mismatch(format!("unknown wall `{name}`; did you mean `{wall}`?"))
                })
            })
        };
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
            additions: added.filter_map(|id| Some((id, id, runtime.user_data(id).ok()? as usize))).collect(),
            new_walls,
            removed_walls: node.list("remove").iter().filter_map(wall_named).collect(),
            removals: (node.list("remove").iter().filter(|name| wall_named(name).is_none()))
                .filter_map(|name| report.named(name, Meaning::Member, member_named))
                .collect(),
            events: node.list("raise").iter().filter_map(|raise| CueEvent::read(raise, report, runtime)).collect(),
            tick: ticks_in(report.amount(report.required(node, "time")?)?),
        })
    }

    /// All was checked at load, so a call fails only for an object that is not there.
    fn play(&self, runtime: &mut Runtime, cast: &Runtime) {
        bring_in(runtime, cast, &self.additions);
        self.sets.iter().for_each(|effect| _ = runtime.apply(effect));
        self.moves.iter().for_each(|(object, at)| _ = runtime.set_position(*object, *at));
        self.removals.iter().for_each(|object| _ = runtime.remove(*object));
        self.events.iter().for_each(|event| _ = event.raise(runtime));
    }
}

impl CueEvent {
    fn read(node: &Node, report: &Report, runtime: &Runtime) -> Option<CueEvent> {
        let event = |name: &Node| report.named(name, Meaning::Event, |name| runtime.domain().event(name));
        if !matches!(node.data, Data::Table(_)) {
            return Some(CueEvent { event: event(node)?, source: None, at: None, radius: None });
        }
        report.check_fields(node, &["event", "source", "at", "radius"]);
        if let Some(radius) =
            node.get("radius").filter(|_| !report.attempts(node, "at") && !report.attempts(node, "source"))
        {
            report.error(radius.span, "`radius` needs an `at` or a `source` to carry from");
        }
        Some(CueEvent {
            source: node.get("source").and_then(|name| report.named(name, Meaning::Member, |name| runtime.find(name))),
            at: node.get("at").and_then(|at| report.point(at)),
            radius: node.get("radius").and_then(|radius| report.amount(radius)),
            event: event(report.required(node, "event")?)?,
        })
    }

    fn raise(&self, runtime: &mut Runtime) -> Result<(), wile::Error> {
        let at = self.at.map(Ok).or(self.source.map(|source| runtime.position(source))).transpose()?;
        let raise = at.into_iter().fold(self.source.into_iter().fold(Raise::new(self.event), Raise::source), Raise::at);
        runtime.raise(at.zip(self.radius).map_or(raise, |(at, radius)| raise.near(at, radius)))
    }
}
