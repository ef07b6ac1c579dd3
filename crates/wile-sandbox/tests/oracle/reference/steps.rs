//! When a step is legal, what it costs, what it leaves behind, and when a plan is complete.

use super::candidates::{Candidate, Problem, Pursuit};
use super::eval::{Context, Slots, present_facts};
use super::range::Range;
use super::reach::Destination;
use crate::model::{Point, Scene, Value, distance, to_value};

const LEAST_STEP_COST: Value = 1_000;

/// The rule that a step or a plan breaks.
pub type Illegal = &'static str;

const CHANGES_NOTHING: Illegal = "it changes nothing";

#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub action: &'a Candidate,
    /// Given for a move, and only for a move.
    pub destination: Option<Destination>,
}

/// Whether every step must be of use. Waiving that allows more plans and takes far fewer states.
#[derive(Clone, Copy, PartialEq)]
pub enum Usefulness {
    Required,
    Waived,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    facts: Vec<Range>,
    position_bits: [u64; 3],
    moved: bool,
    /// Where the last move went, until the step that it serves.
    outstanding: Option<Destination>,
    /// `arrived_when` still counted when the outstanding move was made.
    outstanding_is_first: bool,
    /// Where the last move went, if its range is measured along the path.
    came_by_path: Option<Destination>,
    /// For each step not yet of use, the slots that it changed.
    unread: Vec<Slots>,
    /// The last step was taken as what the goal `does`, so none may follow.
    closed: bool,
}

impl State {
    pub fn start(scene: &Scene) -> Self {
        Self {
            facts: present_facts(scene),
            position_bits: scene.agent_at.map(f64::to_bits),
            moved: false,
            outstanding: None,
            outstanding_is_first: false,
            came_by_path: None,
            unread: Vec::new(),
            closed: false,
        }
    }

    fn position(&self) -> Point {
        self.position_bits.map(f64::from_bits)
    }

    fn is_at(&self, scene: &Scene, place: Destination) -> bool {
        // The game is not asked whether a move has ended where it said that it would.
        place.surrounds(scene, self.position())
            && (self.came_by_path == Some(place) || place.is_near_by_path(scene, self.position()))
    }

    pub fn in_range(&self, scene: &Scene, candidate: &Candidate) -> bool {
        candidate.destination.is_none_or(|place| (candidate.arrived && !self.moved) || self.is_at(scene, place))
    }

    /// Checks the range of a step or of the goal, and that any outstanding move serves it.
    fn check_arrival(&self, scene: &Scene, candidate: &Candidate) -> Result<(), Illegal> {
        if self.outstanding.is_some() && self.outstanding != candidate.destination {
            Err("the move before it went somewhere else")
        } else if self.outstanding_is_first && candidate.arrived {
            Err("a move serves it although `arrived_when` held")
        } else if self.outstanding.is_none() && !self.in_range(scene, candidate) {
            Err("it is out of range")
        } else {
            Ok(())
        }
    }

    /// The state after the step, and the step's cost. `closes` takes it as what the goal `does`.
    pub fn after(
        &self,
        scene: &Scene,
        step: Step,
        closes: bool,
        usefulness: Usefulness,
    ) -> Result<(Self, Value), Illegal> {
        let Step { action, destination } = step;
        let (length, end) = self.check_position(scene, step)?;
        let context = Context::new(scene, action.target, to_value(length)).with(&action.with);
        let fields = &action.fields;
        let mut narrowed = self.facts.clone();
        if !context.meet_all(&fields.conditions, &mut narrowed) {
            return Err("its `requires` do not hold");
        }
        let cost = fields.cost.as_ref().map_or(0, |cost| context.value(cost, &self.facts));

        let mut next = Self { facts: narrowed.clone(), unread: Vec::new(), closed: closes, ..*self };
        for effect in fields.effects.iter().chain(&fields.advertises) {
            context.apply(effect, &mut next.facts);
        }
        if let Some(destination) = destination {
            next.travel(destination, end);
        } else if action.destination.is_some() {
            next.outstanding = None;
            next.outstanding_is_first = false;
        }

        let must_be_read = destination.is_none() && !closes;
        let changed = (0..narrowed.len())
            .filter(|&slot| narrowed[slot] != next.facts[slot])
            .fold(0, |slots: Slots, slot| slots | 1 << slot);
        if must_be_read && changed == 0 {
            return Err(CHANGES_NOTHING);
        }
        if usefulness == Usefulness::Required {
            next.unread = self.unread_after(&context, action);
            if must_be_read {
                next.await_reader(changed);
            }
        }
        Ok((next, cost.max(LEAST_STEP_COST)))
    }

    /// As if the step had been taken and had no effects.
    fn passing_over(&self, scene: &Scene, step: Step) -> Self {
        let (context, mut next) = (step.action.context(scene), self.clone());
        if !context.meet_all(&step.action.fields.conditions, &mut next.facts) {
            next.facts.clone_from(&self.facts);
        }
        if step.action.destination.is_some() {
            (next.outstanding, next.outstanding_is_first) = (None, false);
        }
        next
    }

    /// Applies the rules of movement. Gives what `distance` means in this step, and where the agent then stands.
    fn check_position(&self, scene: &Scene, step: Step) -> Result<(f64, Point), Illegal> {
        let from = self.position();
        let Some(destination) = step.destination else {
            if step.action.destination.is_some() {
                self.check_arrival(scene, step.action)?;
            }
            return Ok((step.action.target.map_or(0.0, |target| distance(from, scene.at(target))), from));
        };
        if self.outstanding.is_some() {
            Err("it is a second move before the step that the first serves")
        } else if destination.within.is_some_and(|within| within < destination.beyond) {
            Err("no spot is in range")
        } else if self.is_at(scene, destination) {
            Err("it moves although already in range")
        } else {
            destination.trip(scene, step.action.index, from).ok_or("it has no path")
        }
    }

    fn travel(&mut self, destination: Destination, end: Point) {
        self.position_bits = end.map(f64::to_bits);
        self.outstanding = Some(destination);
        self.came_by_path = Some(destination).filter(|destination| destination.by_path);
        self.outstanding_is_first = !self.moved;
        self.moved = true;
    }

    fn unread_after(&self, context: &Context, action: &Candidate) -> Vec<Slots> {
        let fields = &action.fields;
        let mut reads = context.reads_of_all(&fields.conditions, &self.facts);
        reads |= context.reads_of_all(fields.cost.as_slice(), &self.facts);
        for effect in fields.effects.iter().chain(&fields.advertises) {
            reads |= context.reads_of_effect(effect, &self.facts);
        }
        self.unread.iter().copied().filter(|changed| changed & reads == 0).collect()
    }

    /// A reader of a set also reads its supersets, so only the minimal sets are kept.
    fn await_reader(&mut self, changed: Slots) {
        if self.unread.iter().all(|other| other & !changed != 0) {
            self.unread.retain(|other| changed & !other != 0);
            self.unread.push(changed);
            self.unread.sort_unstable();
        }
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    pub fn check_complete(&self, scene: &Scene, goal: &Candidate) -> Result<(), Illegal> {
        if !self.closed && !scene.goals[goal.index].does.is_empty() {
            return Err("the last step is not what it `does`");
        }
        self.check_arrival(scene, goal)?;
        let context = goal.context(scene);
        if !context.all_hold(&goal.fields.conditions, &self.facts) {
            return Err("its `wants` do not hold");
        }
        let reads = context.reads_of_all(&goal.fields.conditions, &self.facts);
        if self.unread.iter().any(|changed| changed & reads == 0) {
            return Err("a step is of no use to it or to a later step");
        }
        Ok(())
    }
}

pub fn can_close(scene: &Scene, goal: &Candidate, action: &Candidate) -> bool {
    scene.goals[goal.index].does.contains(&action.index)
        && (goal.target.is_none() || action.target.is_none() || goal.target == action.target)
        && goal.with.iter().all(|(name, own)| action.with.iter().all(|(other, object)| other != name || object == own))
}

/// The cost of each step, if the whole plan keeps every rule.
pub fn replay(problem: &Problem, pursuit: &Pursuit, steps: &[Step]) -> Result<Vec<Value>, String> {
    let scene = problem.scene;
    let mut state = State::start(scene);
    let mut costs = Vec::new();
    for (index, &step) in steps.iter().enumerate() {
        let closes = index + 1 == steps.len() && can_close(scene, &pursuit.goal, step.action);
        let (next, cost) = state
            .after(scene, step, closes, Usefulness::Required)
            .map_err(|rule| format!("step {index} is illegal: {rule}"))?;
        state = next;
        costs.push(cost);
    }
    state.check_complete(scene, &pursuit.goal).map_err(|rule| format!("the goal is not served: {rule}"))?;
    Ok(costs)
}

/// Whether the facts would still work, with no step dearer, if the agent made the same moves but left some steps out.
///
/// Such a step is there only as an excuse for a move, or to narrow a range, and the planner need not find its plan.
/// Steps of `kept` stay.
pub fn has_idle_steps(problem: &Problem, pursuit: &Pursuit, steps: &[Step], kept: Option<&Candidate>) -> bool {
    let scene = problem.scene;
    let costs_without = |left_out: u32| {
        let (mut state, mut costs) = (State::start(scene), Vec::new());
        for (index, &step) in steps.iter().enumerate() {
            let closes = index + 1 == steps.len() && can_close(scene, &pursuit.goal, step.action);
            let (next, cost) = match left_out >> index & 1 {
                0 => match state.after(scene, step, closes, Usefulness::Waived) {
                    Err(CHANGES_NOTHING) => (state.passing_over(scene, step), 0),
                    after => after.ok()?,
                },
                _ if step.destination.is_some() || closes || kept.is_some_and(|it| std::ptr::eq(it, step.action)) => {
                    return None;
                }
                _ => (state.passing_over(scene, step), 0),
            };
            costs.push(cost);
            state = next;
        }
        state.check_complete(scene, &pursuit.goal).ok().map(|()| costs)
    };
    let Some(in_full) = costs_without(0) else { return false };
    let is_no_dearer = |costs: Vec<Value>| costs.iter().zip(&in_full).all(|(without, with)| without <= with);
    (1..1 << steps.len().min(14)).filter_map(costs_without).any(is_no_dearer)
}
