//! A runtime with an agent named `npc`, whose events are told as short lines.
//!
//! A line begins with the agent's name, unless that is `npc`.

use wile::*;

pub const NOTHING: [&str; 0] = [];

pub struct Stage {
    pub ai: Runtime,
    pub domain: Domain,
    pub npc: AgentId,
}

impl Stage {
    /// `npc` stands at the origin, and is of the first type.
    pub fn new(text: &str) -> Stage {
        let domain = Domain::parse(text).unwrap_or_else(|error| panic!("{error}"));
        let mut ai = Runtime::new(domain.clone());
        let first = domain.type_name(domain.agent_types().next().unwrap());
        let npc = ai.spawn(AgentDef::of(first).name("npc")).unwrap();
        Stage { ai, domain, npc }
    }

    /// After the first tick.
    pub fn started(text: &str) -> Stage {
        let mut stage = Stage::new(text);
        stage.tick(0.0);
        stage
    }

    pub fn agent(&mut self, name: &str, x: f64) -> AgentId {
        let ty = self.domain.type_name(self.ty());
        self.ai.spawn(AgentDef::of(ty).name(name).at([x, 0.0])).unwrap()
    }

    pub fn object(&mut self, name: &str, kind: &str, x: f64) -> ObjectId {
        self.ai.add_object(ObjectDef::of(kind).name(name).at([x, 0.0])).unwrap()
    }

    pub fn place(&mut self, object: impl Into<ObjectId>, x: f64) {
        self.ai.set_position(object, [x, 0.0]).unwrap();
    }

    pub fn ty(&self) -> TypeId {
        self.domain.agent_types().next().unwrap()
    }

    pub fn action(&self, name: &str) -> ActionId {
        self.domain.action(name).unwrap()
    }

    pub fn goal(&self, name: &str) -> GoalId {
        self.domain.goal(name).unwrap()
    }

    pub fn set(&mut self, effect: &str) {
        let effect = self.ai.parse_effect(effect).unwrap();
        self.ai.apply(&effect).unwrap();
    }

    #[track_caller]
    pub fn assert(&self, condition: &str) {
        assert_eq!(self.ai.why_false(&self.ai.parse_condition(condition).unwrap()), Ok(None));
    }

    #[track_caller]
    pub fn run(&self) -> Run {
        self.ai.current_run(self.npc).unwrap().expect("a running step")
    }

    #[track_caller]
    pub fn plan(&self) -> Plan {
        self.ai.current_plan(self.npc).unwrap().expect("a running plan")
    }

    pub fn claimants(&self, object: ObjectId) -> Vec<&str> {
        self.ai.claimants(object).unwrap().map(|agent| self.ai.name(agent).unwrap()).collect()
    }

    /// Reports a success, with no tick.
    #[track_caller]
    pub fn finish(&mut self, agent: AgentId) {
        let run = self.ai.current_run(agent).unwrap().expect("a running step");
        self.ai.finish(run.id, Report::Success).unwrap();
    }

    /// Reports on `npc`'s run, then ticks for no time.
    #[track_caller]
    pub fn report(&mut self, report: Report) -> Vec<String> {
        self.ai.finish(self.run().id, report).unwrap();
        self.tick(0.0)
    }

    #[track_caller]
    pub fn succeed(&mut self) -> Vec<String> {
        self.report(Report::Success)
    }

    pub fn rethink(&mut self) -> Vec<String> {
        self.ai.rethink(self.npc).unwrap();
        self.tick(0.0)
    }

    pub fn tick(&mut self, dt: f64) -> Vec<String> {
        self.tick_with(dt, &())
    }

    pub fn tick_with(&mut self, dt: f64, game: &dyn Game) -> Vec<String> {
        self.ai.tick(dt, game).unwrap();
        self.events()
    }

    pub fn events(&mut self) -> Vec<String> {
        let events: Vec<_> = self.ai.drain_events().collect();
        let prefix = |event: &Event| match self.ai.name(event.agent) {
            Some(name) if event.agent != self.npc => format!("{name}: "),
            _ => String::new(),
        };
        events.iter().map(|event| prefix(event) + &self.line(event)).collect()
    }

    fn line(&self, event: &Event) -> String {
        let goal = event.goal.map_or("", |goal| self.domain.goal_name(goal));
        let on = |target: Option<Target>| {
            target.map_or(String::new(), |target| match target.is_place() {
                true => format!("({}, {})", target.at[0], target.at[1]),
                false => format!("({})", self.ai.name(target.id).unwrap_or("gone")),
            })
        };
        let with = |run: &Run| {
            run.with.iter().map(|(_, it)| format!(" with {}", self.ai.name(it).unwrap_or("gone"))).collect::<String>()
        };
        let step = |run: &Run| format!("{}{}{}", self.domain.action_name(run.action), on(run.target), with(run));
        let end = |outcome: &Outcome, reason: &Option<Reason>| match reason {
            Some(reason) => format!("{}: {}", outcome.name(), reason.kind.name()),
            None => outcome.name().into(),
        };
        match &event.kind {
            EventKind::PlanStarted { target, .. } => format!("plan {goal}{}", on(*target)),
            EventKind::PlanEnded { outcome, reason, .. } => format!("plan {}", end(outcome, reason)),
            EventKind::StepStarted(run) => format!("start {}", step(run)),
            EventKind::StepRepeated(run) => format!("repeat {}", step(run)),
            EventKind::StepRetargeted(run) => format!("retarget {}", step(run)),
            EventKind::TaskStarted(run) => format!("task {}", self.domain.task_name(run.task.unwrap())),
            EventKind::StepEnded { run, outcome, reason, .. } => {
                format!("{} {}", self.domain.action_name(run.action), end(outcome, reason))
            }
            EventKind::StepSkipped { action, .. } => format!("skip {}", self.domain.action_name(*action)),
            EventKind::Message { text, .. } => format!("say {text}"),
            EventKind::GaveUp { .. } => format!("gave up {goal}"),
            EventKind::HandedBack { outcome, reason, .. } => format!("handed back {}", end(outcome, reason)),
            EventKind::TeamFormed(it) => {
                format!("joins {} as {}", self.domain.job_name(it.job), self.domain.role_name(it.role))
            }
            EventKind::TeamEnded { outcome, reason, .. } => format!("team {}", end(outcome, reason)),
            other => panic!("{other:?} has no line"),
        }
    }
}
