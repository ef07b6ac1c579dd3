//! Everything that is decided on the present: which targets and options are open to a plan.

use std::collections::BTreeSet;

use super::eval::{Context, present_facts, true_facts};
use super::range::Range;
use super::reach::Destination;
use super::steps::State;
use crate::model::{Behavior, Bound, Expr, Layer, ONE, Operator, Scene, Targets, Value, to_float};

/// An action or a goal with its target and option chosen.
pub struct Candidate {
    /// Its index among the scene's actions or goals.
    pub index: usize,
    pub option: Option<usize>,
    pub target: Option<usize>,
    pub with: Vec<Bound>,
    pub fields: Layer,
    /// If it has a `within` or a `beyond`.
    pub destination: Option<Destination>,
    /// Whether `arrived_when` is given and holds.
    pub arrived: bool,
}

impl Candidate {
    pub fn context<'a>(&'a self, scene: &'a Scene) -> Context<'a> {
        Context::at_present(scene, self.target).with(&self.with)
    }
}

/// One way to pursue a goal.
pub struct Pursuit {
    pub goal: Candidate,
    cost: f64,
    multiplier: f64,
}

impl Pursuit {
    pub fn score(&self, plan_cost: Value) -> f64 {
        (self.cost + to_float(plan_cost)) * self.multiplier
    }
}

pub enum Standing {
    Satisfied,
    Unavailable,
    Open(Vec<Pursuit>),
}

pub struct Problem<'a> {
    pub scene: &'a Scene,
    pub actions: Vec<Candidate>,
    pub goals: Vec<Standing>,
}

impl<'a> Problem<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let present = true_facts(scene);
        let mut actions = Vec::new();
        for (index, action) in scene.actions.iter().enumerate() {
            let open = passing_when(scene, index, &action.behavior, ONE, &present);
            actions.extend(near_enough(scene, &action.behavior, open));
        }
        let goals = (0..scene.goals.len()).map(|goal| standing(scene, goal, &present)).collect();
        Self { scene, actions, goals }
    }

    pub fn pursuits(&self) -> impl Iterator<Item = &Pursuit> {
        self.goals.iter().flat_map(|standing| match standing {
            Standing::Open(pursuits) => pursuits.as_slice(),
            Standing::Satisfied | Standing::Unavailable => &[],
        })
    }

    pub fn priority(&self, pursuit: &Pursuit) -> i32 {
        self.scene.goals[pursuit.goal.index].priority
    }

    pub fn moves(&self, action: &Candidate) -> bool {
        self.scene.actions[action.index].moves
    }
}

fn standing(scene: &Scene, index: usize, present: &[Range]) -> Standing {
    let goal = &scene.goals[index];
    let mut open = passing_when(scene, index, &goal.behavior, 0, present);
    let start = State::start(scene);
    let is_met = |candidate: &&Candidate| {
        goal.does.is_empty()
            && candidate.context(scene).all_hold(&candidate.fields.conditions, &present_facts(scene))
            && start.in_range(scene, candidate)
    };
    let satisfied: Vec<_> = open.iter().filter(is_met).map(|met| (met.target, met.with.clone())).collect();
    open.retain(|candidate| !satisfied.contains(&(candidate.target, candidate.with.clone())));
    if open.is_empty() && !satisfied.is_empty() {
        return Standing::Satisfied;
    }
    let open = near_enough(scene, &goal.behavior, open);
    if open.is_empty() {
        return Standing::Unavailable;
    }
    let pursue = |goal: Candidate| {
        let context = goal.context(scene);
        let read = |expr: &Expr| to_float(context.value(expr, present));
        Pursuit {
            cost: goal.fields.cost.as_ref().map_or(0.0, read),
            multiplier: goal.fields.score_multiplier.as_ref().map_or(1.0, read),
            goal,
        }
    };
    Standing::Open(open.into_iter().map(pursue).collect())
}

pub fn targets_of(scene: &Scene, targets: &Targets) -> Vec<Option<usize>> {
    let accepts = |object: usize| {
        let kind = scene.objects[object].kind;
        match targets {
            Targets::None | Targets::Given(..) => false,
            Targets::Kinds(kinds) => kinds.contains(&kind),
            Targets::Usable(kinds) => {
                scene.kinds[kind].use_table.is_some() && (kinds.is_empty() || kinds.contains(&kind))
            }
        }
    };
    match targets {
        Targets::None => vec![None],
        Targets::Given(expr, _) => {
            let given = Context::at_present(scene, None).value(expr, &present_facts(scene));
            usize::try_from(given).into_iter().map(Some).collect()
        }
        _ => (0..scene.objects.len()).filter(|&object| accepts(object)).map(Some).collect(),
    }
}

/// Each choice of further targets that passes their `when` and `search_radius`.
fn choices(scene: &Scene, behavior: &Behavior, target: Option<usize>, present: &[Range]) -> Vec<Vec<Bound>> {
    let mut choices = vec![Vec::new()];
    for further in &behavior.further {
        let is_near = |object: &usize| further.search_radius.is_none_or(|radius| away(scene, *object) <= radius);
        let objects: Vec<_> = scene.of_kind(further.name.kind).filter(is_near).collect();
        let longer =
            choices.iter().flat_map(|with| objects.iter().map(|it| [&with[..], &[(further.name, *it)]].concat()));
        choices = longer
            .filter(|with| Context::at_present(scene, target).with(with).all_hold(&further.when, present))
            .collect();
    }
    choices
}

fn away(scene: &Scene, object: usize) -> Value {
    Context::at_present(scene, Some(object)).distance
}

pub fn passing_when(
    scene: &Scene,
    index: usize,
    behavior: &Behavior,
    default_cost: Value,
    present: &[Range],
) -> Vec<Candidate> {
    let mut options: Vec<_> = (0..behavior.options.len()).map(Some).collect();
    if options.is_empty() {
        options.push(None);
    }
    let mut candidates = Vec::new();
    let completed = |target| choices(scene, behavior, target, present).into_iter().map(move |with| (target, with));
    for (target, with) in targets_of(scene, &behavior.targets).into_iter().flat_map(completed) {
        let context = Context::at_present(scene, target).with(&with);
        for &option in &options {
            let mut fields = behavior.base.clone();
            fields.cost.get_or_insert(Expr::Number(default_cost));
            if let (Targets::Usable(_), Some(object)) = (&behavior.targets, target)
                && let Some(table) = &scene.kinds[scene.objects[object].kind].use_table
            {
                overlay(&mut fields, table);
            }
            if let Some(option) = option {
                overlay(&mut fields, &behavior.options[option]);
            }
            if context.all_hold(&fields.when, present) {
                let [within, beyond] =
                    [&fields.within, &fields.beyond].map(|it| it.as_ref().map(|expr| context.value(expr, present)));
                let destination = target.filter(|_| within.or(beyond).is_some()).map(|target| Destination {
                    target,
                    within,
                    beyond: beyond.unwrap_or(0),
                    by_path: fields.by_path == Some(true),
                });
                let arrived = !fields.arrived_when.is_empty() && context.all_hold(&fields.arrived_when, present);
                candidates.push(Candidate { index, option, target, with: with.clone(), fields, destination, arrived });
            }
        }
    }
    candidates
}

fn overlay(fields: &mut Layer, top: &Layer) {
    let top = top.clone();
    fields.when.extend(top.when);
    fields.conditions.extend(top.conditions);
    fields.arrived_when.extend(top.arrived_when);
    fields.effects.extend(top.effects);
    fields.advertises.extend(top.advertises);
    fields.within = top.within.or(fields.within.take());
    fields.beyond = top.beyond.or(fields.beyond.take());
    fields.by_path = top.by_path.or(fields.by_path);
    fields.score_multiplier = top.score_multiplier.or(fields.score_multiplier.take());
    if let Some(extra) = top.cost {
        fields.cost = fields.cost.take().map(|cost| cost.with(Operator::Add, extra));
    }
}

/// Whether any of the agent's moves, open or not, has a way there from where it stands.
fn can_get_to(scene: &Scene, candidate: &Candidate) -> bool {
    let has_way = |place: Destination| scene.moves().any(|action| place.trip(scene, action, scene.agent_at).is_some());
    State::start(scene).in_range(scene, candidate)
        || scene.moves().next().is_none()
        || candidate.destination.is_some_and(has_way)
}

fn near_enough(scene: &Scene, behavior: &Behavior, mut open: Vec<Candidate>) -> Vec<Candidate> {
    let away = |object: usize| away(scene, object);
    open.retain(|candidate| candidate.target.is_none() || candidate.target != scene.claimed);
    if behavior.nearest.is_some() {
        open.retain(|candidate| can_get_to(scene, candidate));
    }
    let all: BTreeSet<_> = open.iter().filter_map(|candidate| Some((candidate.option, candidate.target?))).collect();
    // Each option has its own count, as its `when` may rule out the nearest.
    let keeps = |option, object: usize| {
        let is_nearer = |&&(of, other): &&(_, usize)| {
            of == option && scene.objects[other].kind == scene.objects[object].kind && away(other) < away(object)
        };
        behavior.search_radius.is_none_or(|radius| away(object) <= radius)
            && behavior.nearest.is_none_or(|nearest| all.iter().filter(is_nearer).count() < nearest)
    };
    open.retain(|candidate| candidate.target.is_none_or(|object| keeps(candidate.option, object)));
    for (index, further) in behavior.further.iter().enumerate() {
        open.retain(|candidate| Some(candidate.with[index].1) != scene.claimed);
        let parts = |it: &Candidate| {
            let earlier = Vec::from_iter(it.with[..index].iter().map(|(_, object)| *object));
            ((it.option, it.target, earlier), it.with[index].1)
        };
        let all: BTreeSet<_> = open.iter().map(parts).collect();
        open.retain(|candidate| {
            let (before, object) = parts(candidate);
            let nearer = all.iter().filter(|(same, other)| *same == before && away(*other) < away(object));
            further.nearest.is_none_or(|nearest| nearer.count() < nearest)
        });
    }
    open
}
