//! With random jobs, a team is whole or absent, no agent is in two, nobody waits for ever, and nothing stays claimed or booked.
//! Threads, shortcuts, saves and watching change no event.

use std::collections::{BTreeMap, BTreeSet};

use wile::*;

use crate::dice::Dice;
use crate::session::{Backwards, WORK_LIMIT};
use crate::{HOSTILE_TICKS, replayable, seeds};

const ROLE_GOALS: [&str; 7] = ["bear", "haul", "hide", "cover", "chat", "stand_by", "shadow"];
const KINDS: [&str; 3] = ["load", "tool", "spot"];

fn generate(dice: &mut Dice) -> String {
    let mut text = format!(
        "facts = {{ skill = 1, has_tool = false, fear = 0, zeal = {{ default = 1, max = 4, wraps = true, min = 0, per_second = {} }}, \
           fuel = {{ default = 3, min = 0, shared = true, reserves = true }}, focus = {{ kind = 'load', shared = true }} }}
         kinds.hand = {{}}
         kinds.load = {{ {}facts = {{ done = false, ripe = {{ default = 1, max = 3, per_second = {} }} }} }}
         kinds.tool.capacity = 1
         kinds.spot.capacity = 1
         [actions]
         walk = {{ moves = true, cost = 'distance / skill' }}
         take = {{ target = 'tool', within = 1, effects = 'has_tool = true', interruptible = {} }}
         lift = {{ target = 'load', within = 1, interruptible = {}, keeps = 'fear < 3' }}
         drag = {{ target = 'load', within = 2, requires = ['has_tool', 'fuel >= 2'], effects = ['fuel -= 2', 'has_tool = false'] }}
         duck = {{ target = 'spot', within = 0 }}
         fire = {{ {} }}
         talk = {{ target = 'hand', within = 2, announce = {{ on = 'start', text = 'hello {{r0}} at {{job_target}}' }} }}
         dodge = {{ effects = 'fear = 0' }}
         idle = {{}}
         [goals]\n",
        dice.pick(&[0.0, 0.0, 0.4]),
        dice.pick(&["", "capacity = 1, ", "capacity = 2, "]),
        dice.pick(&[0.0, 0.2]),
        !dice.one_in(4),
        !dice.one_in(4),
        dice.pick(&["max_runs = 3", "cooldown = 1", "requires = 'skill >= 1'"]),
    );
    let goals = [
        "target = 'load', does = 'lift'",
        "target = 'load', does = 'drag'",
        "target = 'spot', does = 'duck'",
        "does = 'fire'",
        "target = 'hand', does = 'talk'",
        "target = 'load', within = 3",
        "target = 'r0', within = 2",
    ];
    for (name, fields) in ROLE_GOALS.iter().zip(goals) {
        text += &format!("{name} = {{ {fields}, priority = {} }}\n", dice.pick(&["0", "1", "1", "2", "'zeal'"]));
    }
    text += "flee = { priority = 9, when = 'fear > 0', does = 'dodge' }\n";
    text += dice.pick(&["", "loaf = { does = 'idle', cost = 6 }\n", "loaf = { target = 'spot', does = 'duck' }\n"]);
    let graph = dice.one_in(4).then(|| {
        text += "[graph]\ntop.first = ['flee', 'bear', 'work', 'hide']\n";
        text += "work = { while = 'skill < 3', cheapest = ['haul', 'cover', 'chat', 'stand_by', 'shadow'] }\n";
        "graph = 'top'\n"
    });
    text += &format!(
        "[types.worker]\nkind = 'hand'\nrethink_every = {}\n{}",
        dice.pick(&[0.0, 0.5, 0.5, 3.0]),
        graph.unwrap_or("")
    );
    (0..1 + dice.below(3)).for_each(|index| text += &job(dice, index));
    text
}

fn job(dice: &mut Dice, index: usize) -> String {
    let (mut text, target) = (format!("[jobs.j{index}]\n"), dice.pick(&["load", "load", "load", "focus", ""]));
    if !target.is_empty() {
        let when =
            dice.pick(&["not target.done", "not target.done and target.ripe >= 2", "not target.done and fuel > 0"]);
        text += &format!("target = '{target}'\nwhen = '{when}'\neffects = ['target.done = true', 'target.ripe = 0']\n");
    }
    let extras = [
        "together = true",
        "together = true\nsearch_radius = 12",
        "nearest = 2",
        "timeout = 'random(0.3, 4)'",
        "cooldown = 1",
        "retry_after = 0.5",
        "abort_when = 'fuel == 7'",
        "announce = { on = 'success', text = '{r0} has done it' }",
    ];
    let first = dice.below(2);
    extras
        .iter()
        .enumerate()
        .filter(|(at, _)| *at != first && dice.one_in(3))
        .for_each(|(_, it)| text.extend([*it, "\n"]));
    let mut is_first_single = false;
    for role in 0..1 + dice.below(3) {
        let goal = dice.pick(&ROLE_GOALS[..if is_first_single { 7 } else { 6 }]);
        let count = if dice.one_in(4) { 2 } else { 1 };
        let mut fields = vec![format!("goal = '{goal}', count = {count}")];
        fields.extend((goal == "chat" && is_first_single).then(|| "target = 'r0'".into()));
        fields.extend((role > 0 && dice.one_in(3)).then(|| "supports = true".into()));
        fields.extend((role > 0 && dice.one_in(3)).then(|| format!("after = 'r{}'", dice.below(role))));
        let whens = ["skill >= 2", "zeal < 3", if is_first_single { "distance(self, r0) < 9" } else { "skill > 0" }];
        fields.extend(dice.one_in(3).then(|| format!("when = '{}'", dice.pick(&whens))));
        text += &format!("roles.r{role} = {{ {} }}\n", fields.join(", "));
        is_first_single |= role == 0 && count == 1;
    }
    text
}

/// All but `Open` have a hedge at x = 5 to go round, and a corner that cannot be reached.
#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Open,
    Hedged,
    AnsweredLater,
}

impl Game for Ground {
    fn has_paths(&self) -> bool {
        *self != Ground::Open
    }

    fn path(&self, path: &PathQuestion) -> Option<PathAnswer> {
        let (from, to) = (path.from, path.to.at);
        Some(match self {
            Ground::Open => return None,
            Ground::AnsweredLater => PathAnswer::NotYet,
            Ground::Hedged if to[0] > 10.0 && to[1] < 1.0 => PathAnswer::NoWay,
            Ground::Hedged => {
                path.along(((from[0] < 5.0) != (to[0] < 5.0)).then_some([5.0, 6.0, 0.0]).into_iter().chain([to]))
            }
        })
    }
}

fn answer_paths(ai: &mut Runtime) {
    for (id, path) in ai.take_questions().paths {
        ai.answer_path(id, Ground::Hedged.path(&path).unwrap()).unwrap();
    }
}

fn of_kind(ai: &Runtime, kind: &str) -> Vec<ObjectId> {
    ai.objects().filter(|it| ai.kind_of(*it).unwrap() == ai.domain().kind(kind).ok()).collect()
}

fn spawn(ai: &mut Runtime, dice: &mut Dice, manner: Manner) {
    let agent = ai.spawn(AgentDef::new().at(dice.point()).fact("skill", 1.0 + dice.below(3) as f64)).unwrap();
    ai.watch(agent, manner == Manner::Watched).unwrap();
}

fn perform(ai: &mut Runtime, agent: AgentId, report: Report) {
    if let Some(run) = ai.current_run(agent).unwrap() {
        run.approach.into_iter().for_each(|approach| ai.set_position(agent, approach.destination).unwrap());
        _ = ai.finish(run.id, report);
    }
}

fn meddle(ai: &mut Runtime, dice: &mut Dice, domains: &[Domain; 2], manner: Manner) {
    let (agents, domain) = (ai.agents().collect::<Vec<_>>(), ai.domain().clone());
    let (agent, load) = (dice.pick(&agents), dice.pick(&of_kind(ai, "load")));
    let number = |name: &str| domain.fact::<f64>(name).unwrap();
    match dice.below(90) {
        0 => ai.set_paused(agent, true).unwrap(),
        1..4 => ai.set_paused(agent, false).unwrap(),
        4 => ai.abort(agent).unwrap(),
        5 if dice.one_in(2) => _ = ai.reload(domains[dice.below(2)].clone()),
        6 => {
            ai.remove(agent).unwrap();
            spawn(ai, dice, manner);
        }
        7 => {
            let kind = dice.pick(&KINDS);
            ai.remove(dice.pick(&of_kind(ai, kind))).unwrap();
            ai.add_object(ObjectDef::of(kind).at(dice.point())).unwrap();
        }
        8 => ai.team_of(agent).unwrap().into_iter().for_each(|team| ai.cancel_job(team.id).unwrap()),
        9 => {
            let job = dice.pick(&domain.jobs().collect::<Vec<_>>());
            let seats = domain.job_roles(job).flat_map(|it| std::iter::repeat_n(it.role, it.count));
            let members: Vec<_> = seats.zip(agents.iter().copied().cycle().skip(dice.below(agents.len()))).collect();
            _ = ai.start_job(job, Some(load), &members).or_else(|_| ai.start_job(job, None, &members));
        }
        10 => ai.force_goal(agent, domain.goal("flee").unwrap(), None).unwrap(),
        11 => ai.force_step(agent, domain.action("idle").unwrap(), None, None).unwrap(),
        12..14 => ai.set(agent, number("fear"), 1.0 + dice.below(3) as f64).unwrap(),
        14 => ai.set(agent, number("skill"), 1.0 + dice.below(3) as f64).unwrap(),
        15..18 => ai.set_shared(number("fuel"), dice.below(8) as f64).unwrap(),
        18 => ai.set_shared(domain.fact::<Option<ObjectId>>("focus").unwrap(), Some(load)).unwrap(),
        19..25 => ai.set(load, domain.fact::<bool>("load.done").unwrap(), false).unwrap(),
        25 => ai.set_position(agent, dice.point()).unwrap(),
        26 => ai.set_position(load, dice.point()).unwrap(),
        27 => ai.set_enabled(agent, domain.goal(dice.pick(&ROLE_GOALS)).unwrap(), dice.one_in(2)).unwrap(),
        28..31 => perform(ai, agent, Report::Failure),
        _ => perform(ai, agent, Report::Success),
    }
}

/// Follows the events, and holds the runtime's teams to them.
#[derive(Default)]
struct Ledger {
    members: BTreeMap<AgentId, TeamId>,
    /// The teams that have let a member go, as it had completed its goal.
    thinned: BTreeSet<TeamId>,
    counts: BTreeMap<&'static str, usize>,
}

impl Ledger {
    fn take(&mut self, ai: &mut Runtime, log: &mut Vec<Event>) {
        for event in ai.drain_events() {
            match &event.kind {
                EventKind::TeamFormed(part) => {
                    assert_eq!(self.members.insert(event.agent, part.team), None, "{event:?} is in two teams");
                    *self.counts.entry("formed").or_default() += 1;
                }
                EventKind::TeamEnded { membership, outcome, reason, .. } => {
                    if self.members.get(&event.agent) == Some(&membership.team) {
                        self.members.remove(&event.agent);
                        self.thinned.insert(membership.team);
                    }
                    *self.counts.entry(reason.as_ref().map_or(outcome.name(), |it| it.kind.name())).or_default() += 1;
                }
                _ => {}
            }
            log.push(event);
        }
    }

    fn check(&mut self, ai: &Runtime, forced: bool) {
        let listed = ai.teams().flat_map(|team| team.members.into_iter().map(move |it| (it.agent, team.id)));
        assert_eq!(listed.collect::<BTreeMap<_, _>>(), self.members);
        for team in ai.teams() {
            let seats: usize = ai.domain().job_roles(team.job).map(|role| role.count).sum();
            assert!(team.members.len() == seats || self.thinned.contains(&team.id), "{team:?} is not whole");
            for member in team.members.iter().filter(|it| !it.is_done && !forced && !ai.is_paused(it.agent).unwrap()) {
                let own = ai.domain().job_roles(team.job).find(|it| it.role == member.role).unwrap().goal;
                assert!(
                    ai.current_plan(member.agent).unwrap().is_none_or(|plan| plan.goal == own),
                    "{member:?} has strayed"
                );
                let now = ai.explain(member.agent).unwrap().now;
                *self.counts.entry("waiting").or_default() +=
                    now.iter().flat_map(|it| &it.steps).flat_map(|it| &it.waiting).count();
            }
        }
        for object in KINDS[1..].iter().flat_map(|kind| of_kind(ai, kind)) {
            assert!(ai.claimants(object).unwrap().count() <= 1);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Manner {
    Plain,
    Threads,
    NoShortcuts,
    Saving,
    Watched,
}

fn play(domains: &[Domain; 2], seed: u64, manner: Manner, budget: Option<u32>, ledger: &mut Ledger) -> Vec<Event> {
    let (mut ai, dice, mut log) = (Runtime::new(domains[0].clone()), &mut Dice::new(seed), Vec::new());
    ai.set_work_limit(20 * WORK_LIMIT);
    ai.set_budget(budget);
    if manner == Manner::NoShortcuts {
        inspect::take_no_shortcuts(&mut ai);
    }
    let crowd = if seed.is_multiple_of(16) && manner != Manner::Watched { 40 } else { 2 + dice.below(5) };
    (0..crowd).for_each(|_| spawn(&mut ai, dice, manner));
    for kind in KINDS {
        let count = if seed % 20 == 5 && kind != "load" { 140 } else { 1 + dice.below(3) };
        (0..count).for_each(|_| _ = ai.add_object(ObjectDef::of(kind).at(dice.point())));
    }
    let ground = dice.pick(&[Ground::Open, Ground::Open, Ground::Hedged, Ground::AnsweredLater]);
    (ledger.members, ledger.thinned) = Default::default();
    for _ in 0..HOSTILE_TICKS {
        (0..dice.below(crowd)).for_each(|_| meddle(&mut ai, dice, domains, manner));
        ledger.take(&mut ai, &mut log);
        ledger.check(&ai, true);
        if dice.one_in(2) {
            answer_paths(&mut ai);
        }
        if manner == Manner::Saving {
            let bytes = ai.save();
            ai.load(&bytes).unwrap();
        }
        let dt = dice.pick(&[0.1, 0.1, 0.3]);
        if manner == Manner::Threads { ai.tick_on(&Backwards(2), dt, &ground) } else { ai.tick(dt, &ground) }.unwrap();
        ledger.take(&mut ai, &mut log);
        ledger.check(&ai, false);
    }
    if manner == Manner::Plain {
        wind_down(&mut ai, ground, ledger);
    }
    log
}

/// With a game that does as it is told, every team ends. With no goals left, nothing stays held.
fn wind_down(ai: &mut Runtime, ground: Ground, ledger: &mut Ledger) {
    let (agents, domain) = (ai.agents().collect::<Vec<_>>(), ai.domain().clone());
    agents.iter().for_each(|agent| ai.set_paused(*agent, false).unwrap());
    let mut pass = |ai: &mut Runtime, ticks: usize| {
        for _ in 0..ticks {
            agents.iter().for_each(|agent| perform(ai, *agent, Report::Success));
            answer_paths(ai);
            ai.tick(0.5, &ground).unwrap();
            ledger.take(ai, &mut Vec::new());
            ledger.check(ai, false);
        }
    };
    let last = ai.teams().map(|team| team.id).max();
    pass(ai, 30 + 4 * agents.len());
    assert!(ai.teams().all(|team| Some(team.id) > last), "{:?} never ends", ai.teams().next());
    domain.goals().for_each(|goal| ai.set_enabled(domain.agent_type("worker").unwrap(), goal, false).unwrap());
    pass(ai, 30 + 4 * agents.len());
    assert_eq!(ai.teams().next(), None);
    ai.objects()
        .chain(agents.iter().map(|it| (*it).into()))
        .for_each(|it| assert_eq!(ai.claimants(it).unwrap().next(), None));
    assert_eq!(ai.bookings(Owner::SHARED, domain.fact::<f64>("fuel").unwrap(), None).unwrap(), []);
}

#[test]
fn teams_keep_their_promises() {
    let mut ledger = Ledger::default();
    for seed in seeds() {
        let dice = &mut Dice::new(seed);
        let texts = [generate(dice), generate(dice)];
        replayable(seed, &texts.join("\n# and after a reload:\n"), || {
            let domains = texts.each_ref().map(|text| Domain::parse(text).unwrap_or_else(|error| panic!("{error}")));
            let budget = (seed % 3 == 1).then(|| dice.pick(&[20, 60, 400]));
            let plain = play(&domains, seed, Manner::Plain, budget, &mut ledger);
            // Under a budget, what is spared decides who thinks when.
            let others = [Manner::Threads, Manner::Saving, Manner::NoShortcuts, Manner::Watched];
            for manner in &others[..if budget.is_some() { 2 } else { 3 + usize::from(seed % 8 == 2) }] {
                let other = play(&domains, seed, *manner, budget, &mut Ledger::default());
                let first = plain.iter().zip(&other).position(|(a, b)| a != b).unwrap_or(plain.len().min(other.len()));
                let agents = [plain.get(first), other.get(first)].map(|event| event.map(|it| it.agent));
                let story = |log: &[Event]| {
                    let theirs = log.iter().enumerate().filter(|(_, it)| agents.contains(&Some(it.agent)));
                    let near = theirs.filter(|(at, _)| (first.saturating_sub(60)..first + 8).contains(at));
                    near.map(|(at, it)| format!("{at} {it:?}\n")).collect::<String>()
                };
                assert!(plain == other, "at {first} of\n{}and with {manner:?}\n{}", story(&plain), story(&other));
            }
        });
    }
    for what in
        ["formed", "completed", "partner_lost", "timeout", "target_lost", "abort_when", "game", "reloaded", "waiting"]
    {
        let count = ledger.counts.get(what).copied().unwrap_or(0);
        assert!(count >= seeds().count() / 20, "{what} is too rare among {:?}", ledger.counts);
    }
}
