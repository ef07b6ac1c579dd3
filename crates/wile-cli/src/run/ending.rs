//! How a run ends: a summary for people, or the whole state as JSON.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};
use wile::{Error, Event, EventKind, Fact, ObjectId, Outcome, Owner, Runtime, Value};
use wile_sandbox::{Sandbox, Scene};

use crate::json;
use crate::style::{STRONG, counted, padded, plain, width};

/// How each goal's plans have gone.
#[derive(Default, Serialize, Deserialize)]
pub struct Tally {
    steps: usize,
    goals: BTreeMap<String, GoalTally>,
}

#[derive(Default, Serialize, Deserialize)]
struct GoalTally {
    plans: usize,
    /// Completed, failed, aborted, cancelled, gave up.
    ends: [usize; 5],
}

impl Tally {
    pub fn count(&mut self, scene: &Scene, event: &Event) {
        let Some(goal) = event.goal.map(|goal| scene.domain().goal_name(goal)) else { return };
        let end = match event.kind {
            EventKind::StepStarted(_) => return self.steps += 1,
            EventKind::PlanStarted { .. } => return self.of(goal).plans += 1,
            EventKind::PlanEnded { outcome: Outcome::Failed, .. } => 1,
            EventKind::PlanEnded { outcome: Outcome::Aborted, .. } => 2,
            EventKind::PlanEnded { outcome: Outcome::Cancelled, .. } => 3,
            EventKind::PlanEnded { .. } => 0,
            EventKind::GaveUp { .. } => 4,
            _ => return,
        };
        self.of(goal).ends[end] += 1;
    }

    fn of(&mut self, goal: &str) -> &mut GoalTally {
        if !self.goals.contains_key(goal) {
            self.goals.insert(goal.into(), GoalTally::default());
        }
        self.goals.get_mut(goal).expect("it has just been added")
    }

    pub fn write(&self, out: &mut dyn Write, runtime: &Runtime) -> io::Result<()> {
        let (agents, plans) =
            (counted(runtime.agents().count(), "agent"), self.goals.values().map(|goal| goal.plans).sum());
        writeln!(
            out,
            "{STRONG}After {} s{STRONG:#}: {agents}, {}, {}",
            runtime.time(),
            counted(plans, "plan"),
            counted(self.steps, "step")
        )?;
        let name_width = self.goals.keys().map(|goal| width(&plain(goal))).max().unwrap_or(0);
        runtime
            .domain()
            .goals()
            .filter_map(|goal| self.goals.get_key_value(runtime.domain().goal_name(goal)))
            .try_for_each(|(goal, GoalTally { plans, ends })| {
                let running = plans.saturating_sub(ends[..4].iter().sum());
                let counts = ends.iter().chain([&running]).zip([
                    "completed",
                    "failed",
                    "aborted",
                    "cancelled",
                    "gave up",
                    "running",
                ]);
                let counts: Vec<_> =
                    counts.filter(|(count, _)| **count > 0).map(|(count, how)| format!("{count} {how}")).collect();
                writeln!(out, "  {}  {}", padded(&plain(goal), name_width), counts.join(", "))
            })
    }
}

pub fn to_json(sandbox: &Sandbox) -> Result<Json, Error> {
    let (scene, runtime, domain) = (sandbox.scene(), sandbox.runtime(), sandbox.scene().domain());
    let own_facts: Vec<Fact> = domain.agent_facts().collect();
    let describe = |object: ObjectId, own_facts: &[Fact]| {
        // An agent's own fact hides its kind's of the same name, so it comes later.
        let facts = runtime
            .kind_of(object)?
            .into_iter()
            .flat_map(|kind| domain.kind_facts(kind))
            .chain(own_facts.iter().copied());
        let at: Vec<_> =
            runtime.position(object)?[..scene.dimensions()].iter().map(|axis| json::number(*axis)).collect();
        Ok((scene.name(object).to_owned(), json!({ "at": at, "facts": values(sandbox, Some(object), facts)? })))
    };
    Ok(json!({
        "event": "end",
        "agents": runtime.agents().map(|agent| describe(agent.into(), &own_facts)).collect::<Result<Map<_, _>, Error>>()?,
        "objects": runtime.objects().map(|object| describe(object, &[])).collect::<Result<Map<_, _>, Error>>()?,
        "shared": values(sandbox, None, domain.shared_facts())?,
    }))
}

/// With no owner, they are shared.
fn values(
    sandbox: &Sandbox,
    owner: Option<ObjectId>,
    facts: impl Iterator<Item = Fact>,
) -> Result<Map<String, Json>, Error> {
    let (scene, runtime) = (sandbox.scene(), sandbox.runtime());
    let to_json = |value: Value| match value {
        Value::Bool(flag) => flag.into(),
        Value::Number(number) => json::number(number),
        Value::Symbol(symbol) => scene.domain().symbol_name(symbol).into(),
        Value::Place(Some(at)) => {
            at[..if at[2] == 0.0 { scene.dimensions() } else { 3 }].iter().copied().map(json::number).collect()
        }
        Value::Object(Some(object)) => scene.name(object).into(),
        _ => Json::Null,
    };
    let read = |fact: Fact| match scene.domain().fact_declaration(fact)?.per {
        Some(_) => {
            let entries = runtime.entries(owner.map_or(Owner::SHARED, Owner::from), fact)?;
            Ok(entries.into_iter().map(|(item, value)| (scene.name(item), to_json(value))).collect())
        }
        None => owner.map_or_else(|| runtime.get_shared(fact), |owner| runtime.get(owner, fact)).map(to_json),
    };
    facts
        .chain(wile::inspect::inventories_of(runtime, owner))
        .map(|fact| Ok((scene.domain().fact_name(fact).to_owned(), read(fact)?)))
        .collect()
}
