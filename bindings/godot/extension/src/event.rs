//! Events as Godot objects.

use godot::prelude::*;
use wile::{Domain, Event, EventKind, FurtherTargets, Membership, Outcome, Reason, Run, RunId, Target};

use crate::roster::Roster;

/// Something that happened to an agent. A field that does not concern its `kind` is empty.
///
/// Lengths and positions are in Godot's units.
#[derive(GodotClass)]
#[class(init)]
pub struct WileEvent {
    /// Such as `plan_started`, `step_ended` or `message`. `WileAgent` has a signal for each.
    #[var(no_set)]
    kind: GString,
    /// The runtime's time, in seconds.
    #[var(no_set)]
    time: f64,
    /// The `WileAgent`, or null if it has been freed.
    #[var(no_set)]
    agent: Variant,
    /// The goal of the plan.
    #[var(no_set)]
    goal: GString,
    /// The action of the step.
    #[var(no_set)]
    action: GString,
    /// The action's option.
    #[var(no_set)]
    option: GString,
    /// The task that is under way.
    #[var(no_set)]
    task: GString,
    /// The target's `WileObject`. It is null for a place, and for no target.
    #[var(no_set)]
    target: Variant,
    /// Where the target stands, as a `Vector2` or `Vector3`, or null. It stays up to date only in a move.
    #[var(no_set)]
    target_position: Variant,
    /// The further targets, by their names in the action's or goal's `with`.
    #[var(no_set)]
    further_targets: VarDictionary,
    /// For a move, where it ends on open ground, and otherwise null. Among walls it may lie inside one.
    #[var(no_set)]
    destination: Variant,
    /// For a move, how near to its target is near enough.
    #[var(no_set)]
    within: f64,
    /// For a move, how far from its target it must end. If this is above 0, walk to the `destination`.
    #[var(no_set)]
    beyond: f64,
    /// Whether `within` is measured along the path.
    #[var(no_set)]
    by_path: bool,
    /// How it ended: `completed`, `completed_early`, `failed`, `aborted` or `cancelled`.
    #[var(no_set)]
    outcome: GString,
    /// Why it ended so, as a name such as `target_lost`.
    #[var(no_set)]
    reason: GString,
    /// The words of a message, or of the `reason`.
    #[var(no_set)]
    text: GString,
    /// The score of a plan that starts.
    #[var(no_set)]
    score: f64,
    /// The number of the team that forms or ends.
    #[var(no_set)]
    team: i64,
    /// The team's job.
    #[var(no_set)]
    job: GString,
    /// The agent's role in the team.
    #[var(no_set)]
    role: GString,
    pub run: Option<RunId>,
}

struct Filling<'a> {
    made: &'a mut WileEvent,
    domain: &'a Domain,
    roster: &'a Roster,
}

impl WileEvent {
    pub fn of(event: &Event, domain: &Domain, roster: &Roster) -> Gd<WileEvent> {
        let mut made = WileEvent::of_kind(&event.kind, domain, roster);
        let mut fields = made.bind_mut();
        (fields.time, fields.agent) = (event.time, roster.last_node(event.agent.into(), event.user_data));
        fields.goal = event.goal.map_or("", |goal| domain.goal_name(goal)).into();
        drop(fields);
        made
    }

    /// As if the run had just started.
    pub fn of_run(run: Run, ai: &wile::Runtime, roster: &Roster) -> Gd<WileEvent> {
        let (mut made, agent) = (WileEvent::of_kind(&EventKind::StepStarted(run), ai.domain(), roster), run.id.agent());
        let mut fields = made.bind_mut();
        (fields.time, fields.agent) = (ai.time(), roster.node(agent));
        fields.goal = ai.current_plan(agent).ok().flatten().map_or("", |plan| ai.domain().goal_name(plan.goal)).into();
        drop(fields);
        made
    }

    fn of_kind(kind: &EventKind, domain: &Domain, roster: &Roster) -> Gd<WileEvent> {
        let mut made = WileEvent::new_gd();
        Filling { made: &mut made.bind_mut(), domain, roster }.kind(kind);
        made
    }
}

impl Filling<'_> {
    fn kind(&mut self, kind: &EventKind) {
        self.made.kind = kind.name().into();
        match kind {
            EventKind::PlanStarted { target, with, score, .. } => {
                self.targets(*target, with);
                self.made.score = *score;
            }
            EventKind::PlanEnded { target, with, outcome, reason, .. } => {
                self.targets(*target, with);
                self.end(*outcome, reason);
            }
            EventKind::StepStarted(run)
            | EventKind::StepRepeated(run)
            | EventKind::TaskStarted(run)
            | EventKind::StepRetargeted(run) => self.run(run),
            EventKind::StepEnded { run, outcome, reason, .. } => {
                self.run(run);
                self.end(*outcome, reason);
            }
            EventKind::StepSkipped { action, target, with, .. } => {
                self.targets(*target, with);
                self.made.action = self.domain.action_name(*action).into();
            }
            EventKind::Message { text, action, target, .. } => {
                self.targets(*target, &FurtherTargets::default());
                self.made.action = action.map_or("", |action| self.domain.action_name(action)).into();
                self.made.text = text.into();
            }
            EventKind::HandedBack { outcome, reason, .. } => self.end(*outcome, reason),
            EventKind::TeamFormed(membership) => self.membership(membership),
            EventKind::TeamEnded { membership, outcome, reason, .. } => {
                self.membership(membership);
                self.end(*outcome, reason);
            }
            _ => {}
        }
    }

    fn targets(&mut self, target: Option<Target>, with: &FurtherTargets) {
        self.made.target = self.roster.target(target.filter(|target| !target.is_place()));
        self.made.target_position = target.map(|target| self.roster.space.vector(target.at)).unwrap_or_default();
        self.made.further_targets = self.roster.further(self.domain, with);
    }

    fn run(&mut self, run: &Run) {
        self.targets(run.target, &run.with);
        let (made, domain, space) = (&mut *self.made, self.domain, self.roster.space);
        (made.run, made.action) = (Some(run.id), domain.action_name(run.action).into());
        made.option = run.option.map_or("", |option| domain.option_name(option)).into();
        made.task = run.task.map_or("", |task| domain.task_name(task)).into();
        if let Some(approach) = run.approach {
            (made.destination, made.by_path) = (space.vector(approach.destination), approach.by_path);
            (made.within, made.beyond) = (approach.within * space.unit, approach.beyond * space.unit);
        }
    }

    fn end(&mut self, outcome: Outcome, reason: &Option<Reason>) {
        self.made.outcome = outcome.name().into();
        if let Some(reason) = reason {
            (self.made.reason, self.made.text) = (reason.kind.name().into(), GString::from(&reason.to_string()));
        }
    }

    fn membership(&mut self, membership: &Membership) {
        self.targets(membership.target, &FurtherTargets::default());
        self.made.team = membership.team.to_bits() as i64;
        self.made.job = self.domain.job_name(membership.job).into();
        self.made.role = self.domain.role_name(membership.role).into();
    }
}
