//! Patterns that events match.

use std::fmt;
use std::ops::Range;

use wile::inspect::{EVENTS, OUTCOMES, parse_place, place_label};
use wile::{AgentId, ReasonKind, Runtime};
use wile_source::{Data, Entry, Meaning, Node, Report, composed, nearest_name};

use super::read_agent;
use crate::log::LogEntry;
use crate::reading::Reading;

/// Those that tell most about what an event is come first.
const FIELDS: [&str; 12] =
    ["event", "agent", "action", "goal", "job", "role", "task", "option", "target", "outcome", "reason", "text"];

pub(crate) struct Pattern {
    /// By field. `None` matches anything.
    values: [Option<String>; FIELDS.len()],
    /// Further targets: names, and their objects'.
    with: Vec<(String, String)>,
    /// From `after` up to, but not including, `before`.
    after: Option<f64>,
    before: Option<f64>,
}

impl Pattern {
    /// Every name is checked, so that a slip cannot make a `never` pass.
    pub fn read(node: &Node, report: &Report, runtime: &Runtime, agent: Option<AgentId>, seconds: f64) -> Pattern {
        report.check_fields(node, &[&FIELDS[..], &["with", "after", "before"]].concat());
        let domain = runtime.domain();
        let value = |field: &str| {
            let Some(value) = node.get(field) else {
                return agent
                    .filter(|_| field == "agent")
                    .and_then(|agent| runtime.name(agent))
                    .map(|name| composed(name).into());
            };
            match (&value.data, field) {
                (Data::List(_), "target") => return report.point(value).map(place_label),
                (Data::Text(text), "target") if let Some(at) = parse_place(text) => return Some(place_label(at)),
                _ => {}
            }
            let among =
                |names: &[&str]| report.choice(value, field, &names.iter().map(|name| (*name, ())).collect::<Vec<_>>());
            match field {
                "event"
                    if report.text(value).is_some_and(|name| !EVENTS.contains(&name) && domain.event(name).is_ok()) =>
                {
                    report.refuse(
                        value,
                        "a pattern is of what agents do, such as `plan_started`, not of a raised event".into(),
                    )
                }
                "event" => among(EVENTS),
                "outcome" => among(OUTCOMES),
                "reason" => among(&ReasonKind::all().map(ReasonKind::name).collect::<Vec<_>>()),
                "agent" => read_agent(value, report, runtime).map(drop),
                "action" => report.named(value, Meaning::Action, |name| domain.action(name).map(drop)),
                "goal" => report.named(value, Meaning::Goal, |name| domain.goal(name).map(drop)),
                "job" => report.named(value, Meaning::Job, |name| domain.job(name).map(drop)),
                "role" => report.named(value, Meaning::Role, |name| domain.role(name).map(drop)),
                "task" => report.resolve(value, |name| domain.task(name).map(drop)),
                "option" => report.resolve(value, |name| domain.option(name).map(drop)),
                "target" => report.named(value, Meaning::Member, |name| runtime.find(name).map(drop)),
                _ => Some(()),
            }?;
            report.text(value).map(|text| composed(text).into())
        };
        let [after, before] = ["after", "before"].map(|field| node.get(field).and_then(|time| report.amount(time)));
        if after.zip(before).is_some_and(|(after, before)| after >= before) {
            report.error(node.span, "`after` must be earlier than `before`");
        } else if let Some(late) = node.get("after").filter(|_| after > Some(seconds)) {
            report.error(late.span, format!("the run is over after {seconds} s, so this can match nothing"));
        }
        let values = FIELDS.map(value);
        let absent: &[&str] = match values[0].as_deref() {
            None if node.get("job").or(node.get("role")).is_some() => &["action", "with"],
            None => &[],
            Some("team_formed") => &["action", "outcome", "with"],
            Some("team_ended") => &["action", "with"],
            Some("step_ended" | "plan_ended") => &["job", "role"],
            Some("plan_started") => &["action", "outcome", "job", "role"],
            Some("message" | "gave_up") => &["outcome", "with", "job", "role"],
            Some(_) => &["outcome", "job", "role"],
        };
        for (field, value) in absent.iter().filter_map(|field| Some((field, node.get(field)?))) {
            report.error(value.span, format!("such an event has no `{field}`, so this can match nothing"));
        }
        let with = report.table_at(node, "with").iter().filter_map(|entry| read_further(entry, report, runtime));
        Pattern { values, with: with.collect(), after, before }
    }

    /// How many of the fields agree with the entry, from the first up to one that does not.
    pub fn likeness(&self, entry: &LogEntry<'_>) -> usize {
        let LogEntry { event, agent, action, goal, job, role, task, option, target, outcome, reason, .. } = *entry;
        let place = entry.place.map(place_label);
        let target = target.or(place.as_deref());
        let actual = [
            Some(event),
            Some(agent),
            action,
            goal,
            job,
            role,
            task,
            option,
            target,
            outcome,
            reason,
            entry.text.as_deref(),
        ];
        let fields = self.values.iter().zip(actual);
        let fields =
            fields.map(|(value, actual)| value.is_none() || value.as_deref() == actual.map(composed).as_deref());
        let further = self.with.iter().map(|(name, object)| {
            entry.with.iter().any(|theirs| composed(theirs.0) == *name && composed(theirs.1) == *object)
        });
        fields.chain(further).take_while(|agrees| *agrees).count()
    }

    /// What it asks of a field, if anything.
    pub fn value(&self, field: &str) -> Option<&str> {
        self.values[FIELDS.iter().position(|other| *other == field)?].as_deref()
    }

    /// The part of `seconds` in which it can match.
    pub fn window(&self, seconds: Range<f64>) -> Range<f64> {
        let end = self.before.map_or(seconds.end, |before| before.min(seconds.end));
        self.after.map_or(seconds.start, |after| after.max(seconds.start)).min(end)..end
    }

    pub fn matches(&self, entry: &LogEntry<'_>) -> bool {
        self.after.is_none_or(|after| entry.time >= after)
            && self.before.is_none_or(|before| entry.time < before)
            && self.likeness(entry) == FIELDS.len() + self.with.len()
    }
}

fn read_further(entry: &Entry, report: &Report, runtime: &Runtime) -> Option<(String, String)> {
    let (name, known) = (composed(&entry.key), || runtime.domain().further_names());
    if known().all(|other| other != name) && report.is_worth_checking(&name) {
        let help = nearest_name(&name, known()).map(|other| format!("did you mean `{other}`?"));
        report.add(entry.span, format!("no action or goal has a further target `{name}`"), help);
    }
    report.named(&entry.node, Meaning::Member, |name| runtime.find(name))?;
    Some((name.into(), composed(report.text(&entry.node)?).into()))
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = FIELDS
            .iter()
            .zip(&self.values)
            .filter_map(|(field, value)| Some(format!("{field} = {:?}", value.as_ref()?)));
        let times = [("after", self.after), ("before", self.before)]
            .into_iter()
            .filter_map(|(field, time)| Some(format!("{field} = {}", time?)));
        let with = self.with.iter().map(|(name, object)| format!("with.{name} = {object:?}"));
        write!(f, "{{ {} }}", names.chain(with).chain(times).collect::<Vec<_>>().join(", "))
    }
}
