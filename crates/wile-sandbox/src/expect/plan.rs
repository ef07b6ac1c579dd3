//! Expectations about one decision.

use wile::inspect::{parse_place, place_label};
use wile::{ActionId, Error, GoalId, OptionId, PlanStatus, Runtime};
use wile_source::{Data, Meaning, Node, Report, range_in};

use crate::reading::Reading;

pub(super) const CHECKS: &[&str] = &["status", "goal", "target", "cost", "score", "steps"];

pub(crate) struct PlanExpectation {
    pub ask: Option<GoalId>,
    pub status: PlanStatus,
    pub goal: Option<GoalId>,
    /// By its label.
    pub target: Option<Option<String>>,
    pub cost: Option<f64>,
    pub score: Option<f64>,
    pub steps: Option<Vec<StepPattern>>,
}

/// What it leaves out may be anything.
pub(crate) struct StepPattern {
    pub action: ActionId,
    pub option: Option<OptionId>,
    /// By their labels: the target, and then the further targets. Later ones may be left out.
    pub targets: Vec<String>,
}

impl PlanExpectation {
    pub fn read(node: &Node, report: &Report, runtime: &Runtime) -> PlanExpectation {
        use PlanStatus::*;
        let statuses = [Found, Satisfied, Unavailable, Unreachable, GaveUp].map(|status| (status.name(), status));
        let goal = |field: &str| report.named(node.get(field)?, Meaning::Goal, |name| runtime.domain().goal(name));
        let number = |field: &str| node.get(field).and_then(|number| report.number(number));
        let target = |name: &str| if name == "none" { Ok(None) } else { label_of(runtime, name).map(Some) };
        let step = |node: &Node| {
            report.resolve(node, |text| {
                StepPattern::parse(text, runtime, |name, meaning| {
                    report.mention_part(node.span, range_in(text, name), meaning)
                })
            })
        };
        let steps: Option<Vec<_>> = node.get("steps").map(|steps| steps.items().iter().filter_map(step).collect());
        PlanExpectation {
            ask: goal("ask"),
            status: node.get("status").and_then(|status| report.choice(status, "status", &statuses)).unwrap_or(Found),
            goal: goal("goal"),
            target: node.get("target").and_then(|node| match node.data {
                Data::List(_) => report.point(node).map(|at| Some(place_label(at))),
                _ => report.named(node, Meaning::Member, target),
            }),
            cost: number("cost"),
            score: number("score"),
            steps,
        }
    }
}

/// Of an object or a place, as the scene gives it.
fn label_of(runtime: &Runtime, text: &str) -> Result<String, Error> {
    let named = runtime.find(text).map(|object| runtime.name(object).unwrap_or_default().into());
    named.or_else(|error| parse_place(text).map(place_label).ok_or(error))
}

/// A comma inside a place, or in an object's name, parts nothing.
fn split_targets<'t>(runtime: &Runtime, all: &'t str) -> Vec<&'t str> {
    let mut is_in_place = false;
    let is_divider = |sign: char| {
        is_in_place = sign == '[' || is_in_place && sign != ']';
        sign == ',' && !is_in_place
    };
    if runtime.find(all).is_ok() { vec![all] } else { all.split(is_divider).map(str::trim).collect() }
}

impl StepPattern {
    fn parse(text: &str, runtime: &Runtime, mention: impl Fn(&str, Meaning)) -> Result<StepPattern, Error> {
        fn split(text: &str, sign: char) -> (&str, Option<&str>) {
            text.split_once(sign).map_or((text.trim(), None), |(before, after)| (before.trim(), Some(after.trim())))
        }
        let (step, target) = text.trim().strip_suffix(')').map_or((text, None), |text| split(text, '('));
        let (action, option) = split(step, ':');
        mention(action, Meaning::Action);
        let targets = target.map_or(Vec::new(), |all| split_targets(runtime, all));
        targets.iter().for_each(|target| mention(target, Meaning::Member));
        Ok(StepPattern {
            action: runtime.domain().action(action)?,
            option: option.map(|option| runtime.domain().option(option)).transpose()?,
            targets: targets.into_iter().map(|target| label_of(runtime, target)).collect::<Result<_, _>>()?,
        })
    }
}
