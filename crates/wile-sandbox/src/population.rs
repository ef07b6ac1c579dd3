//! Reads who and what a scene starts with: `agents`, `objects` and `shared`.

use std::collections::BTreeMap;
use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wile::inspect::{Assignment, reserve_id, why_unsettable};
use wile::{AgentDef, Domain, Error, Fact, FactOwner, KindId, ObjectDef, ObjectId, Owner, Runtime};
use wile_source::{Document, Entry, Meaning, Node, Report};

use crate::mentions::{mention_fact, mention_trimmed};
use crate::reading::{Reading, has_entries, read_assignments};

/// A test holds three copies of the world, and all must fit in a gibibyte.
const MAX_MEMBERS: u32 = 200_000;
const MAX_AGENTS: u32 = 100_000;
/// Of all members' facts together. Each takes 8 bytes.
const MAX_VALUES: u64 = 10_000_000;

/// An entry of an inventory takes the room of so many facts.
const VALUES_IN_AN_ENTRY: usize = 4;

/// An agent or an object. Its `user_data` is its index among the members.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub id: ObjectId,
    pub speed: f64,
}

struct Spawner<'a> {
    report: &'a Report,
    runtime: &'a mut Runtime,
    members: Vec<Member>,
    scatter: Pcg64Mcg,
    /// The scene's start, once what is added is the script's. That only reserves its id there.
    start: Option<Runtime>,
}

/// Each group, and whether it is of agents.
fn groups(document: &Document) -> impl Iterator<Item = (&Entry, bool)> {
    first_groups(document).chain(document.list("script").iter().flat_map(added_groups))
}

const SECTIONS: [(&str, bool); 2] = [("objects", false), ("agents", true)];

fn first_groups(document: &Document) -> impl Iterator<Item = (&Entry, bool)> {
    SECTIONS
        .into_iter()
        .flat_map(|(section, is_agent)| document.section(section).iter().map(move |entry| (entry, is_agent)))
}

/// Those of one cue of the script.
pub(crate) fn added_groups(cue: &Node) -> impl Iterator<Item = (&Entry, bool)> {
    let entries = |section| cue.get("add").and_then(|add| add.get(section)).into_iter().flat_map(Node::entries);
    SECTIONS.into_iter().flat_map(move |(section, is_agent)| entries(section).map(move |entry| (entry, is_agent)))
}

/// The names of a group's members.
pub(crate) fn names_in(report: &Report, Entry { key, node, .. }: &Entry) -> impl Iterator<Item = String> {
    let is_numbered = node.get("count").is_some();
    (1..=count(report, node)).map(move |copy| if is_numbered { format!("{key}_{copy}") } else { key.clone() })
}

/// Checks how many members there are. It needs no domain, so a refusal need not wait for one to be built.
pub(crate) fn has_room(document: &Document, report: &Report) -> bool {
    let (mut members, mut agents) = (0, 0);
    groups(document).all(|(entry, is_agent)| {
        let copies = count(report, &entry.node);
        (members, agents) = (members + copies, agents + if is_agent { copies } else { 0 });
        let fits = members <= MAX_MEMBERS && agents <= MAX_AGENTS;
        if !fits {
            let message =
                format!("a scene has at most {MAX_AGENTS} agents, and {MAX_MEMBERS} agents and objects together");
            report.error(entry.span, message);
        }
        fits
    })
}

/// Fills `runtime` with the start. If the script adds more, it also gives a runtime with them all.
pub(crate) fn populate(
    document: &Document,
    report: &Report,
    runtime: &mut Runtime,
    seed: u64,
) -> (Vec<Member>, Option<Runtime>) {
    if !has_room(document, report) || !has_room_for_values(document, report, runtime.domain()) {
        groups(document).for_each(|(entry, _)| report.excuse(&entry.key));
        return (Vec::new(), None);
    }
    runtime.set_seed(seed);
    let mut spawner =
        Spawner { report, runtime, members: Vec::new(), scatter: Pcg64Mcg::seed_from_u64(seed), start: None };
    let added = spawner.add_groups(first_groups(document));
    if groups(document).all(|(_, is_agent)| !is_agent) {
        spawner.add_lone_agent(document);
    }
    // Facts come last, as they may name any object.
    added.into_iter().for_each(|(entry, members)| spawner.set_facts(&entry.node, members));
    document.section("shared").iter().for_each(|entry| _ = spawner.set_shared(entry));
    let mut later = document.list("script").iter().flat_map(added_groups).peekable();
    if later.peek().is_some() {
        spawner.start = Some(spawner.runtime.clone());
        spawner.add_groups(later).into_iter().for_each(|(entry, members)| spawner.set_facts(&entry.node, members));
    }
    (spawner.members, spawner.start.map(|start| std::mem::replace(runtime, start)))
}

/// Checks the limit before any memory is spent.
fn has_room_for_values(document: &Document, report: &Report, domain: &Domain) -> bool {
    // An agent keeps the time of each event, in the room of two facts.
    let [_, events] = wile::inspect::kinds_and_events(domain);
    let (own_values, mut values) = (domain.agent_facts().count() + 2 * events.len(), 0);
    let mut kind_facts = BTreeMap::new();
    for (entry, is_agent) in groups(document) {
        let kind = entry.node.get("kind").and_then(|kind| report.resolve(kind, |name| domain.kind(name)));
        let ty = entry.node.get("type").and_then(|ty| domain.agent_type(Report::default().text(ty)?).ok());
        let kind = kind.or_else(|| wile::inspect::kind_of_type(domain, ty.or(domain.agent_types().next())?));
        let facts = kind.map_or(0, |kind| *kind_facts.entry(kind).or_insert_with(|| domain.kind_facts(kind).count()));
        let given = entry.node.get("facts").into_iter().flat_map(Node::entries);
        let facts = facts + VALUES_IN_AN_ENTRY * given.map(|fact| fact.node.entries().len()).sum::<usize>();
        values += u64::from(count(report, &entry.node)) * (facts + if is_agent { own_values } else { 0 }) as u64;
        if values > MAX_VALUES {
            let message = format!("a scene's agents and objects have at most {MAX_VALUES} facts in all");
            report.error_with_help(
                entry.span,
                message,
                "each event counts as two facts of each agent, and each entry of an inventory as four",
            );
            return false;
        }
    }
    true
}

fn count(report: &Report, node: &Node) -> u32 {
    node.get("count").and_then(|count| report.count(count, 0, MAX_MEMBERS)).unwrap_or(1)
}

impl Spawner<'_> {
    fn add_groups<'e>(&mut self, groups: impl Iterator<Item = (&'e Entry, bool)>) -> Vec<(&'e Entry, Range<usize>)> {
        let mut added = Vec::new();
        for (entry, is_agent) in groups.take_while(|_| !self.report.is_full()) {
            match self.add_group(entry, is_agent) {
                Some(members) => added.push((entry, members)),
                None => self.report.excuse(&entry.key),
            }
        }
        added
    }

    fn add_group(&mut self, entry @ Entry { span, node, .. }: &Entry, is_agent: bool) -> Option<Range<usize>> {
        let (report, domain) = (self.report, self.runtime.domain().clone());
        let fields = ["kind", "at", "facts", "count", "spread", "type", "speed"];
        report.check_fields(node, if is_agent { &fields } else { &fields[..5] });
        let amount = |field: &str| node.get(field).and_then(|amount| report.amount(amount));
        let (speed, spread) = (amount("speed").unwrap_or(1.0), amount("spread").unwrap_or(0.0));
        let centre = node.get("at").and_then(|at| report.point(at)).unwrap_or_default();
        let kind = if is_agent { node.get("kind") } else { report.required(node, "kind") };
        let kind_id = kind.and_then(|kind| report.named(kind, Meaning::Kind, |name| domain.kind(name)));
        let kind = kind_id.map(|kind| domain.kind_name(kind));
        let ty = node.get("type").filter(|_| is_agent);
        let ty = ty.and_then(|ty| report.named(ty, Meaning::Type, |name| domain.agent_type(name)));
        let copies = node.get("count").and_then(|count| report.count(count, 0, MAX_MEMBERS));
        let read = [("kind", kind.is_some()), ("type", ty.is_some()), ("count", copies.is_some())];
        if read.iter().any(|(field, is_read)| !is_read && report.attempts(node, field)) {
            return None;
        }
        let agent = ty.map_or_else(AgentDef::new, |ty| AgentDef::of(domain.type_name(ty)));
        let agent = kind.into_iter().fold(agent, AgentDef::kind);

        if copies == Some(0) && report.wants_mentions() {
            let of_type = || wile::inspect::kind_of_type(&domain, ty.or(domain.agent_types().next())?);
            self.mention_unread_facts(node, kind_id.or_else(of_type), is_agent);
        }

        let first = self.members.len();
        for name in names_in(report, entry) {
            let (at, index) = (self.scattered(centre, spread), self.members.len() as u64);
            let added = match is_agent {
                true => self.runtime.spawn(agent.clone().name(&name).at(at).user_data(index)).map(ObjectId::from),
                false => self.runtime.add_object(ObjectDef::of(kind?).name(&name).at(at).user_data(index)),
            };
            self.members.push(Member { id: report.accept(*span, added)?, speed });
            // Both have handed out the same ids so far.
            self.start.iter_mut().for_each(|start| _ = reserve_id(start));
        }
        Some(first..self.members.len())
    }

    /// A group of none has no member whose facts could be set, yet a rename must follow their names.
    fn mention_unread_facts(&self, node: &Node, kind: Option<KindId>, is_agent: bool) {
        let domain = self.runtime.domain();
        for entry in node.get("facts").into_iter().flat_map(Node::entries) {
            let own = domain.agent_facts().filter(|_| is_agent);
            let is_its = |owner| owner == FactOwner::Agent && is_agent || Some(owner) == kind.map(FactOwner::Object);
            let inventories =
                domain.inventories().filter(|it| domain.fact_declaration(*it).is_ok_and(|it| is_its(it.owner)));
            let mut facts = own.chain(kind.into_iter().flat_map(|kind| domain.kind_facts(kind))).chain(inventories);
            let Some(fact) = facts.find(|fact| domain.fact_name(*fact) == entry.key) else { continue };
            mention_fact(self.report, domain, &[entry], fact, Meaning::Kind);
            entry.node.entries().iter().for_each(|item| self.report.mention_key(item, Meaning::Member));
            if wile::inspect::holds_object(domain, fact) {
                mention_trimmed(self.report, &entry.node, Meaning::Member);
            }
        }
    }

    fn add_lone_agent(&mut self, document: &Document) {
        let domain = self.runtime.domain();
        let agent = domain.agent_types().next().map_or_else(AgentDef::new, |ty| AgentDef::of(domain.type_name(ty)));
        let added = self.runtime.spawn(agent.name("agent").user_data(self.members.len() as u64));
        let namesake = document.section("objects").iter().find(|entry| entry.key == "agent");
        let added = self.report.accept(namesake.map(|entry| entry.span).unwrap_or_default(), added);
        self.members.extend(added.map(|id| Member { id: id.into(), speed: 1.0 }));
    }

    /// A point of the disc around `centre`. Drawing from a square needs no sine, so all machines agree.
    fn scattered(&mut self, centre: [f64; 3], spread: f64) -> [f64; 3] {
        if spread == 0.0 {
            return centre;
        }
        loop {
            let [x, y] = [(); 2].map(|()| self.scatter.random::<f64>() * 2.0 - 1.0);
            if x * x + y * y <= 1.0 {
                return [centre[0] + x * spread, centre[1] + y * spread, centre[2]];
            }
        }
    }

    fn set_facts(&mut self, node: &Node, members: Range<usize>) {
        let (report, members) = (self.report, &self.members[members]);
        let entries = report.table_at(node, "facts");
        let Some(first) = members.first() else { return };
        for entry in entries {
            let fact = report.resolve_key(entry, |name| self.or_why_not(name, self.runtime.fact_of(first.id, name)));
            fact.inspect(|fact| mention_fact(report, self.runtime.domain(), &[entry], *fact, Meaning::Kind));
            let Some(fact) = fact else { continue };
            for assignment in read_assignments(report, self.runtime, Some(first.id), fact, &entry.node) {
                let result = members
                    .iter()
                    .try_for_each(|member| Assignment { owner: Some(member.id), ..assignment }.apply(self.runtime));
                report.accept(entry.node.span, result);
            }
        }
    }

    fn or_why_not(&self, name: &str, found: Result<Fact, Error>) -> Result<Fact, Error> {
        found.map_err(|unknown| why_unsettable(self.runtime.domain(), name).unwrap_or(unknown))
    }

    fn set_shared(&mut self, entry: &Entry) -> Option<()> {
        let fact = self.report.resolve_key(entry, |name| self.or_why_not(name, self.runtime.domain().fact(name)))?;
        let is_shared = || self.runtime.entries(Owner::SHARED, fact).map(drop);
        let has_per = has_entries(self.runtime.domain(), fact);
        self.report.accept(entry.span, if has_per { is_shared() } else { self.runtime.get_shared(fact).map(drop) })?;
        self.report.mention_key(entry, Meaning::Fact);
        let assignments = read_assignments(self.report, self.runtime, None, fact, &entry.node);
        self.report.accept(entry.node.span, assignments.into_iter().try_for_each(|it| it.apply(self.runtime)))
    }
}
