//! One runtime, and what the game remembers of it.

use std::cell::Cell;
use std::collections::BTreeSet;

use wile::*;

use crate::audit::Audit;
use crate::coverage::Coverage;
use crate::dice::Dice;
use crate::domain::{KINDS, TYPES};
use crate::steady::Steady;

pub const WORK_LIMIT: u32 = 1000;
/// For each agent. A tick gives it a few rethinks at most, however long the tick is.
const MAX_EVENTS_A_TICK: usize = 60;
/// A search asks for a path from each place that it plans to be, so this follows the work limit.
const MAX_QUESTIONS_A_TICK: usize = 5 * WORK_LIMIT as usize;

pub struct Session<'a> {
    pub ai: Runtime,
    pub dice: Dice,
    pub audit: Audit,
    pub coverage: &'a mut Coverage,
    /// These two keep what has been removed, so that calls are made with stale ids too.
    pub agents: Vec<AgentId>,
    pub objects: Vec<ObjectId>,
    pub paused: BTreeSet<AgentId>,
    pub claimed_by_game: BTreeSet<(AgentId, ObjectId)>,
    pub is_friendly: bool,
    /// The game's answers do not depend on what else it has been asked.
    pub is_steady: bool,
    has_paths: bool,
    pub is_saved_each_tick: bool,
    pub events: Vec<Event>,
    /// With these, it is steady too.
    pub threads: Option<Backwards>,
}

/// Runs jobs last to first.
pub struct Backwards(pub usize);

impl Jobs for Backwards {
    fn threads(&self) -> usize {
        self.0
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        (0..count).rev().for_each(job);
    }
}

/// Answers differently each time, and sometimes with nonsense.
struct Oracle {
    salt: usize,
    is_friendly: bool,
    questions: Cell<usize>,
}

impl Oracle {
    fn roll(&self) -> usize {
        self.questions.set(self.questions.get() + 1);
        self.salt + self.questions.get() * 7
    }
}

impl Game for Oracle {
    fn sense(&self, _: &SensorQuestion<'_>) -> Option<Value> {
        [Some(true.into()), Some(false.into()), Some(true.into()), Some(f64::NAN.into()), None][self.roll() % 5]
    }

    fn path_length(&self, path: &PathQuestion) -> Option<f64> {
        match self.roll() % 40 {
            _ if self.is_friendly => Some(path.straight_length()),
            0 | 1 => None,
            2 => Some(f64::NAN),
            3 => Some(-1.0),
            4 => Some(1e300),
            roll => Some(path.straight_length() + (roll % 3) as f64),
        }
    }
}

impl<'a> Session<'a> {
    pub fn new(text: &str, dice: Dice, coverage: &'a mut Coverage) -> Self {
        let mut ai = Runtime::new(Domain::parse(text).unwrap_or_else(|error| panic!("{error}")));
        ai.set_work_limit(WORK_LIMIT);
        ai.add_object(ObjectDef::of("door").at([5.0, 5.0])).unwrap();
        let mut session = Session {
            ai,
            dice,
            audit: Audit::default(),
            coverage,
            agents: Vec::new(),
            objects: Vec::new(),
            paused: BTreeSet::new(),
            claimed_by_game: BTreeSet::new(),
            is_friendly: false,
            is_steady: false,
            has_paths: false,
            is_saved_each_tick: false,
            events: Vec::new(),
            threads: None,
        };
        (0..4).for_each(|_| session.spawn());
        KINDS.into_iter().chain(["seat"]).for_each(|kind| session.add_object(kind));
        session
    }

    pub fn spawn(&mut self) {
        let agent = AgentDef::of(self.dice.pick(&TYPES)).at(self.dice.point());
        let agent = if self.dice.one_in(2) { agent.kind(self.dice.pick(&KINDS)) } else { agent };
        let agent = self.ai.spawn(agent).unwrap();
        self.agents.push(agent);
        self.objects.push(agent.into());
    }

    pub fn add_object(&mut self, kind: &str) {
        self.objects.push(self.ai.add_object(ObjectDef::of(kind).at(self.dice.point())).unwrap());
    }

    pub fn living_agents(&self) -> Vec<AgentId> {
        self.ai.agents().collect()
    }

    pub fn meddle_and_tick(&mut self) {
        self.meddle();
        let dt = self.dice.pick(&[0.0, 0.0, 0.016, 0.05, 0.05, 0.3, 0.3, 1.0, 1.0, 3600.0]);
        self.tick(dt);
    }

    pub fn tick(&mut self, dt: f64) {
        if self.is_saved_each_tick {
            let (bytes, hash) = (self.ai.save(), self.ai.state_hash());
            self.ai = Runtime::new(self.ai.domain().clone());
            assert_eq!(self.ai.load(&bytes).unwrap(), Reloaded::default());
            assert_eq!(self.ai.state_hash(), hash);
        }
        self.take_events();
        let oracle = Oracle { salt: self.dice.below(1000), is_friendly: self.is_friendly, questions: Cell::new(0) };
        self.audit.settle_reports(&self.ai, &self.paused);
        self.has_paths ^= self.dice.one_in(60);
        let steady = Steady(oracle.salt, self.has_paths);
        let game: &dyn Game = if self.is_steady { &steady } else { &oracle };
        // Whatever a turn for one agent leaves half done, the tick takes up.
        if self.dice.one_in(12)
            && let Some(agent) = self.ai.agents().last()
            && self.paused.is_empty()
        {
            if self.dice.one_in(2) { self.ai.advance(0.0, game) } else { self.ai.turn_for(agent, game).map(drop) }
                .unwrap();
        }
        let ticked = match &self.threads {
            _ if dt == 0.0 && self.dice.one_in(3) => self.ai.turn(game),
            Some(threads) => self.ai.tick_on(threads, dt, &steady),
            None => self.ai.tick(dt, game),
        };
        ticked.unwrap();
        let (events, agents) = (self.take_events(), self.ai.agents().count());
        assert!(events.len() <= MAX_EVENTS_A_TICK * agents, "{} events in a tick", events.len());
        assert!(oracle.questions.get() <= MAX_QUESTIONS_A_TICK * agents, "{:?} questions", oracle.questions);
        assert!(events.iter().all(|event| !self.paused.contains(&event.agent)), "a paused agent acted");
        self.audit.check_agents(&self.ai);
        self.audit.check_counters(&self.ai);
        self.check_claims();
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        let events: Vec<_> = self.ai.drain_events().collect();
        for event in &events {
            self.coverage.note_event(event);
            self.audit.follow(event);
        }
        self.events.extend_from_slice(&events);
        events
    }

    /// A report must be accepted exactly when its run is the agent's latest and has had none.
    pub fn report(&mut self, run: RunId, report: Option<Report>) {
        self.take_events();
        let answer = match report {
            Some(report) => self.ai.finish(run, report),
            None => self.ai.end_early(run),
        };
        self.coverage.note(if answer.is_ok() { "report accepted" } else { "report refused" });
        self.audit.note_report(run, report, answer);
    }

    pub fn check_that_nothing_outlasts_the_agents(&mut self) {
        self.living_agents().into_iter().for_each(|agent| self.ai.remove(agent).unwrap());
        self.tick(0.0);
        self.audit.check_all_closed(&self.ai);
    }
}
