//! Follows the needs that cannot be met down to their root causes, by the route that has the fewest.

use rustc_hash::FxHashMap;

use super::dead_end::{DeadEnd, Givers};
use super::{barriers, wording};
use crate::WhyNot;
use crate::expr::{Clause, Expr, FactEffect, Interval, declared_bounds};
use crate::geometry::distance;
use crate::ids::Binding;
use crate::model::{Aim, Way};
use crate::plan::{Reachable, Relaxation, Role, Task, UNKNOWN_TARGET};
use crate::world::{Present, Waiver};

const MAX_DEPTH: usize = 64;
/// For one need, only an action's most promising candidates are followed.
const CANDIDATES_FOLLOWED: usize = 4;

/// One thing that must change.
#[derive(Clone)]
pub(super) struct Block<'w> {
    pub text: String,
    lift: Lift<'w>,
}

/// How to set a block aside.
#[derive(Clone, Copy)]
enum Lift<'w> {
    Step { operator: u32, target: Binding, is_wrong_target: bool },
    Clause { clause: &'w Clause, target: Binding, is_circular: bool },
    Range,
}

/// All that stands in the way of one route. `None` if the route needs what it is meant to give.
type BlockedRoute<'w> = Option<Vec<Block<'w>>>;

impl Block<'_> {
    pub fn set_aside(&self, relaxation: &mut Relaxation) {
        match self.lift {
            Lift::Step { operator, target, .. } => relaxation.open(operator, target),
            Lift::Clause { clause, target, .. } => relaxation.waive(clause, target),
            Lift::Range => relaxation.needs_no_move = true,
        }
    }
}

/// That a candidate fails its `when` mostly means that the action is not for it, so such routes come last.
/// Before them come those that go in a circle, as any other shows the way into it.
fn length(blocks: &[Block<'_>]) -> (bool, bool, usize) {
    let is_wrong_target = blocks.iter().any(|block| matches!(block.lift, Lift::Step { is_wrong_target: true, .. }));
    let is_circular = blocks.iter().any(|block| matches!(block.lift, Lift::Clause { is_circular: true, .. }));
    (is_wrong_target, is_circular, blocks.len())
}

/// What a read could be, if every step were open.
pub(super) fn possible_values(present: &Present<'_>, task: &Task, read: &Expr, target: Binding) -> Interval {
    let is_unknown = target == UNKNOWN_TARGET && read.reads_target();
    match is_unknown || task.can_change(read) {
        true => declared_bounds(&present.model.words, read),
        false => Interval::point(present.eval(read, target)),
    }
}

fn extend<'w>(blocks: &mut Vec<Block<'w>>, more: Vec<Block<'w>>) {
    for block in more {
        blocks.extend(blocks.iter().all(|known| known.text != block.text).then_some(block));
    }
}

pub(super) struct Regression<'a, 'w> {
    present: &'a Present<'w>,
    task: &'a Task,
    reachable: &'a Reachable,
    relaxation: &'a Relaxation,
    goal_target: Binding,
    /// By condition and target. One that is being followed is `None`, so that a circle of needs ends.
    needs: FxHashMap<(usize, Binding), BlockedRoute<'w>>,
    /// By operator, the most promising first.
    candidates: FxHashMap<u32, Vec<Binding>>,
    depth: usize,
    is_seeking_move: bool,
}

impl<'a, 'w> Regression<'a, 'w> {
    pub fn new(
        present: &'a Present<'w>,
        task: &'a Task,
        (reachable, relaxation): (&'a Reachable, &'a Relaxation),
        goal_target: Binding,
    ) -> Self {
        let (needs, candidates) = Default::default();
        Regression {
            present,
            task,
            reachable,
            relaxation,
            goal_target,
            needs,
            candidates,
            depth: 0,
            is_seeking_move: false,
        }
    }

    /// What keeps the goal out of reach, as far as the bounds show.
    pub fn goal(mut self) -> Vec<Block<'w>> {
        let (task, goal) = (self.task, &self.present.model.goal_ways[self.task.goal_way]);
        let mut blocks = self.needs_of(&goal.aim, &goal.wants, self.goal_target, None).unwrap_or_default();
        let finishers = task.operator_ids().filter(|operator| task.role(*operator) == Role::Finish);
        let routes: Vec<_> = finishers.flat_map(|operator| self.routes(operator, |_, _| true)).collect();
        extend(&mut blocks, routes.into_iter().min_by_key(|blocks| length(blocks)).unwrap_or_default());
        blocks
    }

    /// What keeps any plan from meeting a step's own needs.
    pub fn step(mut self, operator: u32, target: Binding) -> Vec<Block<'w>> {
        let way = self.task.way(self.present.model, operator);
        let mut blocks = self.needs_of(&way.aim, &way.requires, target, Some(way)).unwrap_or_default();
        // The row names the action already.
        let prefix = format!("`{}` is needed, but is ", self.name(way));
        blocks.iter_mut().for_each(|block| block.text = block.text.strip_prefix(&prefix).unwrap_or(&block.text).into());
        blocks
    }

    /// Whether a step that can be taken, other than the asker, works toward the need.
    pub fn is_given(&mut self, clause: &Clause, target: Binding, asker: Option<&Way>) -> bool {
        let (task, model) = (self.task, self.present.model);
        task.operator_ids().any(|operator| {
            asker.is_none_or(|asker| asker.action != task.way(model, operator).action)
                && self.routes_to(clause, target, operator).is_some_and(|routes| routes.iter().any(Vec::is_empty))
        })
    }

    fn name(&self, way: &Way) -> String {
        wording::way_name(self.present, way)
    }

    fn needs_of(
        &mut self,
        aim: &Aim,
        clauses: &'w [Clause],
        target: Binding,
        asker: Option<&'w Way>,
    ) -> BlockedRoute<'w> {
        let (present, reachable, mut blocks) = (self.present, self.reachable, Vec::new());
        for clause in clauses.iter().filter(|clause| !reachable.may_hold(present, clause, target)) {
            extend(&mut blocks, self.need(clause, target, asker)?);
        }
        if let Some(reach) = present.reach(aim, target).filter(|reach| !reachable.may_get_within(present, reach)) {
            let too_far = wording::too_far(present, &reach);
            let text = asker.map_or(too_far.clone(), |way| format!("`{}` is needed, but is {too_far}", self.name(way)));
            let cause = self.why_it_cannot_move()?;
            extend(&mut blocks, if cause.is_empty() { vec![Block { text, lift: Lift::Range }] } else { cause });
        }
        Some(blocks)
    }

    /// Nothing, if it has no move that could be opened.
    fn why_it_cannot_move(&mut self) -> BlockedRoute<'w> {
        if std::mem::replace(&mut self.is_seeking_move, true) {
            return None;
        }
        let task = self.task;
        let moves = task.operator_ids().filter(|operator| task.role(*operator) == Role::Move);
        let routes: Vec<_> = moves.flat_map(|operator| self.routes(operator, |_, _| true)).collect();
        self.is_seeking_move = false;
        Some(routes.into_iter().min_by_key(|blocks| length(blocks)).unwrap_or_default())
    }

    fn need(&mut self, clause: &'w Clause, target: Binding, asker: Option<&'w Way>) -> BlockedRoute<'w> {
        if let Some(known) = self.needs.get(&clause.key_on(target)) {
            return known.clone();
        }
        self.needs.insert(clause.key_on(target), None);
        self.depth += 1;
        let Regression { present, task, goal_target, .. } = *self;
        let (mut routes, mut givers) = (Vec::new(), Givers::default());
        for operator in task.operator_ids() {
            let Some(found) = self.routes_to(clause, target, operator) else { continue };
            let way = task.way(present.model, operator);
            givers.circular.extend(found.is_empty().then_some(way));
            givers.open = givers.open.or(found.iter().any(Vec::is_empty).then_some(way));
            // What is open already has been counted, and was not enough.
            routes.extend(found.into_iter().filter(|blocks| !blocks.is_empty()));
        }
        self.depth -= 1;
        let best = routes.into_iter().min_by_key(|blocks| length(blocks));
        let end = DeadEnd { present, task, clause, target, goal_target, asker };
        let block = |text, is_circular| vec![Block { text, lift: Lift::Clause { clause, target, is_circular } }];
        let blocks = match (end.limit(), best) {
            (Some(limit), Some(best)) if givers.open.is_none() => [block(limit, false), best].concat(),
            (Some(limit), _) => block(limit, false),
            (None, Some(best)) => best,
            (None, None) => block(end.text(&givers), end.partner(&givers).is_some()),
        };
        self.needs.insert(clause.key_on(target), Some(blocks.clone()));
        Some(blocks)
    }

    /// `None` if the operator does nothing for the need. No routes, if each would go in a circle.
    fn routes_to(&mut self, clause: &Clause, target: Binding, operator: u32) -> Option<Vec<Vec<Block<'w>>>> {
        let way = self.task.way(self.present.model, operator);
        let helps = |this: &Self, on| way.planned_effects().any(|effect| this.helps(effect, on, clause, target));
        let is_giver = self.task.role(operator) != Role::Finish
            && way.planned_effects().any(|effect| effect.is_read_by(&clause.expr))
            && self.candidates(operator).into_iter().any(|on| helps(self, on));
        is_giver.then(|| if self.depth > MAX_DEPTH { vec![Vec::new()] } else { self.routes(operator, helps) })
    }

    fn values(&self, read: &Expr, target: Binding) -> Interval {
        possible_values(self.present, self.task, read, target)
    }

    fn helps(&self, effect: &FactEffect, on: Binding, clause: &Clause, target: Binding) -> bool {
        let owner = |place: &Expr, target| place.args.first()?.bounds(&|read| self.values(read, target)).as_point();
        let may_be_its_place = |read: &Expr| {
            read.fact() == Some(effect.fact)
                && owner(read, target).zip(owner(&effect.place, on)).is_none_or(|(one, other)| one == other)
        };
        let (of_effect, of_clause) = (|read: &Expr| self.values(read, on), |read: &Expr| self.values(read, target));
        clause.expr.any(&may_be_its_place)
            && effect.may_help(&self.present.model.words, &of_effect, &clause.expr, &of_clause)
    }

    /// The routes through an operator, on the best of its candidates that are `wanted`.
    fn routes(&mut self, operator: u32, wanted: impl Fn(&Self, Binding) -> bool) -> Vec<Vec<Block<'w>>> {
        let mut targets = self.candidates(operator);
        targets.retain(|target| wanted(self, *target));
        let gates = &self.task.way(self.present.model, operator).aim.when_target;
        let passes = |target: &Binding| *target == UNKNOWN_TARGET || self.present.all_hold(gates, *target);
        if targets.first().is_some_and(passes) {
            targets.truncate(CANDIDATES_FOLLOWED);
            targets.retain(passes);
        }
        targets.into_iter().take(CANDIDATES_FOLLOWED).filter_map(|target| self.route(operator, target)).collect()
    }

    /// Where there is none, one that is not known stands for what would have to be there.
    fn candidates(&mut self, operator: u32) -> Vec<Binding> {
        let Regression { present, task, reachable, goal_target, .. } = *self;
        let way = task.way(present.model, operator);
        let find = || {
            let mut found = Vec::new();
            present.for_each_target(&way.aim, |target, at| {
                if !task.follows_goal(operator) || target == goal_target {
                    let is_wrong = !present.all_hold(&way.aim.when_target, target);
                    let is_far = distance(present.at, at) > present.search_radius(&way.aim);
                    let barred = usize::from(is_far || present.hindrance(&way.aim, target).is_some());
                    let unmet = way.requires.iter().filter(|it| !reachable.may_hold(present, it, target)).count();
                    found.push((is_wrong, barred + unmet, distance(present.at, at).to_bits(), target));
                }
            });
            found.sort_unstable();
            let found: Vec<_> = found.into_iter().map(|(.., target)| target).collect();
            if found.is_empty() { vec![UNKNOWN_TARGET] } else { found }
        };
        self.candidates.entry(operator).or_insert_with(find).clone()
    }

    fn route(&mut self, operator: u32, target: Binding) -> BlockedRoute<'w> {
        let (present, way) = (self.present, self.task.way(self.present.model, operator));
        let mut blocks = Vec::new();
        if !self.relaxation.opens(operator, target) {
            let on = present.world.label(target.object);
            let of_target = match target {
                UNKNOWN_TARGET => vec![(WhyNot::NoTarget, self.why_no_target(operator))],
                _ => barriers::of_target(present, &way.aim, target, false),
            };
            let of_aim = barriers::of_aim(present, &way.aim, Waiver::None).into_iter().map(|cause| (None, cause));
            for (on, (kind, words)) in of_aim.chain(of_target.into_iter().map(|cause| (on.as_ref(), cause))) {
                let at = on.filter(|on| !words.contains(*on)).map(|on| format!("at {on}, ")).unwrap_or_default();
                let lift = Lift::Step { operator, target, is_wrong_target: on.is_some() && kind == WhyNot::When };
                let words = wording::among_others((kind, words));
                blocks.push(Block { text: format!("`{}` is needed, but {at}{words}", self.name(way)), lift });
            }
        }
        extend(&mut blocks, self.needs_of(&way.aim, &way.requires, target, Some(way))?);
        Some(blocks)
    }

    fn why_no_target(&self, operator: u32) -> String {
        let present = self.present;
        match present.world.label(self.goal_target.object).filter(|_| self.task.follows_goal(operator)) {
            Some(goal_target) => format!("cannot be used on {goal_target}"),
            None => wording::no_target(present, &self.task.way(present.model, operator).aim),
        }
    }
}
