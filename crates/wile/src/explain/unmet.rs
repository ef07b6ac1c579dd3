//! Follows the needs that cannot be met down to their root causes, by the route that has the fewest.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::catalog::{Catalog, by_entry, possible_values};
use super::choices::{farness, suits_goal};
use super::dead_end::{DeadEnd, Givers};
use super::readings::reads_booked;
use super::{barriers, parts, wording};
use crate::WhyNot;
use crate::expr::{Clause, Expr, FactEffect, Interval};
use crate::ids::{Binding, NONE};
use crate::model::{Aim, Way};
use crate::plan::{Reachable, Relaxation, Role, Task, UNKNOWN_TARGET};
use crate::world::{Present, Waiver};

const MAX_DEPTH: usize = 64;
/// For one need, only an action's most promising candidates are followed.
const CANDIDATES_FOLLOWED: usize = 4;
/// Of a need for many entries or objects, so many that are lacking are followed.
const PARTS_FOLLOWED: usize = 3;
/// A longer chain of recipes is told by its ends.
const MAX_LINKS: usize = 6;

/// One thing that must change.
#[derive(Clone)]
pub(super) struct Block<'w> {
    pub text: String,
    lift: Lift<'w>,
}

/// How to set a block aside.
#[derive(Clone, Copy)]
enum Lift<'w> {
    Step {
        operator: u32,
        target: Binding,
        is_wrong_target: bool,
    },
    Clause {
        clause: &'w Clause,
        target: Binding,
        is_circular: bool,
        /// It is an entry that nobody has booked: the item is just not there.
        is_absent: bool,
    },
    Range,
    /// It only says how the next block bears on the goal.
    Link,
}

/// All that stands in the way of one route. `None` if the route needs what it is meant to give.
type BlockedRoute<'w> = Option<Vec<Block<'w>>>;

impl Block<'_> {
    pub fn set_aside(&self, relaxation: &mut Relaxation) {
        match self.lift {
            Lift::Step { operator, target, .. } => relaxation.open(operator, target),
            Lift::Clause { clause, target, .. } => relaxation.waive(clause, target),
            Lift::Range => relaxation.needs_no_move = true,
            Lift::Link => {}
        }
    }

    fn is_link(&self) -> bool {
        matches!(self.lift, Lift::Link)
    }
}

/// Their texts, without the middle of a long chain.
pub(super) fn in_words(blocks: &[Block<'_>]) -> Vec<String> {
    let texts = |blocks: &[Block<'_>]| blocks.iter().map(|block| block.text.clone()).collect::<Vec<_>>();
    let shortened = |run: &[Block<'_>]| match run.len().saturating_sub(MAX_LINKS) {
        0 | 1 => texts(run),
        hidden => {
            let (first, rest) = run.split_at(MAX_LINKS / 2);
            [texts(first), vec![format!("and so on through {hidden} more steps")], texts(&rest[hidden..])].concat()
        }
    };
    blocks.chunk_by(|one, next| one.is_link() && next.is_link()).flat_map(shortened).collect()
}

/// That a candidate fails its `when` mostly means that the action is not for it, so such routes come last.
/// Before them come those that go in a circle, as any other shows the way into it.
/// That a store lacks an item says less than why it cannot be made, and both less than who has claimed or booked it.
/// Of routes with as many causes, the one that gets furthest through the recipes says most.
fn length(blocks: &[Block<'_>]) -> (bool, bool, [bool; 2], usize, Reverse<usize>) {
    let is_wrong_target = blocks.iter().any(|block| matches!(block.lift, Lift::Step { is_wrong_target: true, .. }));
    let is_circular = blocks.iter().any(|block| matches!(block.lift, Lift::Clause { is_circular: true, .. }));
    let links = blocks.iter().filter(|block| block.is_link()).count();
    let lacks_item = blocks.iter().any(|block| matches!(block.lift, Lift::Clause { is_absent: true, .. }));
    (is_wrong_target, is_circular, [lacks_item, lacks_item && blocks.len() == 1], blocks.len() - links, Reverse(links))
}

fn extend<'w>(blocks: &mut Vec<Block<'w>>, more: Vec<Block<'w>>) {
    for block in more {
        blocks.extend(blocks.iter().all(|known| known.text != block.text).then_some(block));
    }
}

pub(super) struct Regression<'a, 'w> {
    present: &'a Present<'w>,
    task: &'a Task,
    catalog: &'a Catalog,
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
        (task, catalog): (&'a Task, &'a Catalog),
        (reachable, relaxation): (&'a Reachable, &'a Relaxation),
        goal_target: Binding,
    ) -> Self {
        let (needs, candidates) = Default::default();
        Regression {
            present,
            task,
            catalog,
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
        let routes: Vec<_> = finishers.flat_map(|operator| self.all_routes(operator)).collect();
        extend(&mut blocks, routes.into_iter().min_by_key(|blocks| length(blocks)).unwrap_or_default());
        blocks
    }

    /// What keeps any plan from meeting a step's own needs.
    pub fn step(mut self, operator: u32, target: Binding) -> Vec<Block<'w>> {
        let way = self.task.way(self.present.model, operator);
        let mut blocks = self.needs_of(&way.aim, &way.requires, target, Some(way)).unwrap_or_default();
        // The row names the action already.
        let prefix = format!("`{}` is needed, but is ", self.name(way, target));
        blocks.iter_mut().for_each(|block| block.text = block.text.strip_prefix(&prefix).unwrap_or(&block.text).into());
        blocks
    }

    /// Whether a step that can be taken, other than the asker, works toward the need.
    pub fn is_given(&mut self, clause: &Clause, target: Binding, asker: Option<&Way>) -> bool {
        let Regression { present, task, .. } = *self;
        let mut parts: Vec<_> = parts::split(present, clause, target).into_iter().map(|part| part.expr).collect();
        if parts.iter().any(|part| !part.holds(&present.on(target))) {
            parts.retain(|part| !part.holds(&present.on(target)));
        }
        parts.extend(parts.is_empty().then(|| clause.expr.clone()));
        parts.iter().take(PARTS_FOLLOWED).all(|part| {
            // One recipe gives what another needs.
            let asker = asker.filter(|_| !parts::reads_entries(part));
            task.operator_ids().any(|operator| {
                asker.is_none_or(|asker| asker.action != task.way(present.model, operator).action)
                    && self.routes_to(part, target, operator).is_some_and(|routes| routes.iter().any(Vec::is_empty))
            })
        })
    }

    /// With its targets, if it has further ones.
    fn name(&self, way: &Way, target: Binding) -> String {
        if target.with == NONE {
            wording::way_name(self.present, way)
        } else {
            wording::step_name(self.present, way, target)
        }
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
            let text = asker
                .map_or(too_far.clone(), |way| format!("`{}` is needed, but is {too_far}", self.name(way, target)));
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
        let routes: Vec<_> = moves.flat_map(|operator| self.all_routes(operator)).collect();
        self.is_seeking_move = false;
        Some(routes.into_iter().min_by_key(|blocks| length(blocks)).unwrap_or_default())
    }

    fn need(&mut self, clause: &'w Clause, target: Binding, asker: Option<&'w Way>) -> BlockedRoute<'w> {
        if let Some(known) = self.needs.get(&clause.key_on(target)) {
            return known.clone();
        }
        self.needs.insert(clause.key_on(target), None);
        let Regression { present, task, catalog, reachable, goal_target, .. } = *self;
        let counted = parts::counted(present, clause, target);
        let is_one_enough = !counted.is_empty();
        let mut lacking = if is_one_enough { counted } else { parts::split(present, clause, target) };
        lacking.retain(|part| !reachable.may_hold(present, &part.as_clause(present, clause, target), target));
        let objects = parts::objects_in_words(present, &lacking);
        let followed: Vec<_> =
            lacking.iter().take(PARTS_FOLLOWED).map(|it| it.as_clause(present, clause, target)).collect();
        let mut of_parts = Vec::new();
        for part in followed.iter().chain(followed.is_empty().then_some(clause)) {
            let end = DeadEnd {
                present,
                task,
                catalog,
                clause: part,
                target,
                goal_target,
                asker,
                objects: objects.as_deref(),
            };
            of_parts.push(self.follow(&end, clause));
        }
        if is_one_enough {
            let is_dead_end = |blocks: &[Block<'_>]| matches!(blocks, [Block { lift: Lift::Clause { .. }, .. }]);
            of_parts = Vec::from_iter(of_parts.into_iter().min_by_key(|blocks| (is_dead_end(blocks), length(blocks))));
        }
        let mut blocks = Vec::new();
        of_parts.into_iter().for_each(|more| extend(&mut blocks, more));
        self.needs.insert(clause.key_on(target), Some(blocks.clone()));
        Some(blocks)
    }

    /// For a need that is `whole`, or a part of that.
    fn follow(&mut self, end: &DeadEnd<'_, 'w>, whole: &'w Clause) -> Vec<Block<'w>> {
        let DeadEnd { present, task, clause, target, .. } = *end;
        self.depth += 1;
        let (mut routes, mut givers) = (Vec::new(), Givers::default());
        for operator in task.operator_ids() {
            let Some(found) = self.routes_to(&clause.expr, target, operator) else { continue };
            let way = task.way(present.model, operator);
            givers.circular.extend(found.is_empty().then_some(way));
            givers.open = givers.open.or(found.iter().any(Vec::is_empty).then_some(way));
            // What is open already has been counted, and was not enough.
            routes.extend(found.into_iter().filter(|blocks| !blocks.is_empty()));
        }
        self.depth -= 1;
        let best = routes.into_iter().min_by_key(|blocks| length(blocks));
        let is_absent = best.is_none() && parts::reads_entries(&clause.expr) && !reads_booked(present, clause, target);
        let block = |text, is_circular| {
            vec![Block { text, lift: Lift::Clause { clause: whole, target, is_circular, is_absent } }]
        };
        match (end.limit(), best) {
            (Some(limit), Some(best)) if givers.open.is_none() => [block(limit, false), best].concat(),
            (Some(limit), _) => block(limit, false),
            // One action serves all recipes, so its name alone would not say how the cause bears on the goal.
            (None, Some(best)) if parts::reads_entries(&clause.expr) => {
                [vec![Block { text: end.link(), lift: Lift::Link }], best].concat()
            }
            (None, Some(best)) => best,
            (None, None) => block(end.text(&givers), end.is_in_circle(&givers)),
        }
    }

    /// `None` if the operator does nothing for the need. No routes, if each would go in a circle.
    fn routes_to(&mut self, condition: &Expr, target: Binding, operator: u32) -> Option<Vec<Vec<Block<'w>>>> {
        let Regression { present, task, catalog, .. } = *self;
        let way = task.way(present.model, operator);
        if task.role(operator) == Role::Finish || !way.planned_effects().any(|effect| effect.is_read_by(condition)) {
            return None;
        }
        let mut targets = match catalog.of(present, task, way).helpers(present, task, way, (condition, target)) {
            Some(helpers) => self.ranked(operator, helpers),
            None => self.candidates(operator),
        };
        targets.retain(|on| {
            let mut effects = way.planned_effects().filter(|effect| effect.is_read_by(condition));
            effects.any(|it| by_entry(present, task, it, *on).iter().any(|it| self.helps(it, *on, condition, target)))
        });
        (!targets.is_empty())
            .then(|| if self.depth > MAX_DEPTH { vec![Vec::new()] } else { self.routes(operator, targets) })
    }

    fn values(&self, read: &Expr, target: Binding) -> Interval {
        possible_values(self.present, self.task, read, target)
    }

    fn helps(&self, effect: &FactEffect, on: Binding, condition: &Expr, target: Binding) -> bool {
        let owner = |place: &Expr, target| place.args.first()?.bounds(&|read| self.values(read, target)).as_point();
        let may_be_its_place = |read: &Expr| {
            read.fact() == Some(effect.fact)
                && owner(read, target).zip(owner(&effect.place, on)).is_none_or(|(one, other)| one == other)
        };
        let (of_effect, of_clause) = (|read: &Expr| self.values(read, on), |read: &Expr| self.values(read, target));
        condition.any(&may_be_its_place)
            && effect.may_help(&self.present.model.words, &of_effect, condition, &of_clause)
    }

    fn all_routes(&mut self, operator: u32) -> Vec<Vec<Block<'w>>> {
        let targets = self.candidates(operator);
        self.routes(operator, targets)
    }

    /// The routes through an operator, on the best of these ranked candidates.
    fn routes(&mut self, operator: u32, mut targets: Vec<Binding>) -> Vec<Vec<Block<'w>>> {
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
        if let Some(known) = self.candidates.get(&operator) {
            return known.clone();
        }
        let Regression { present, task, catalog, goal_target, .. } = *self;
        let choices = &catalog.of(present, task, task.way(present.model, operator)).choices;
        let all = choices.bindings(|object| !task.follows_goal(operator) || object == goal_target.object);
        let mut found = self.ranked(operator, all);
        found.extend(found.is_empty().then_some(UNKNOWN_TARGET));
        self.candidates.insert(operator, found.clone());
        found
    }

    /// Those that suit the goal's target, the most promising first.
    fn ranked(&self, operator: u32, mut targets: Vec<Binding>) -> Vec<Binding> {
        let Regression { present, task, reachable, goal_target, .. } = *self;
        let way = task.way(present.model, operator);
        targets.retain(|target| *target == UNKNOWN_TARGET || suits_goal(present, task, operator, *target, goal_target));
        targets.sort_by_cached_key(|&target| {
            (target != UNKNOWN_TARGET).then(|| {
                let is_wrong = !present.all_hold(&way.aim.when_target, target);
                let is_far = !barriers::beyond_radius(present, &way.aim, target).is_empty();
                let barred = usize::from(is_far || present.hindrance(&way.aim, target).is_some());
                let unmet = way.requires.iter().filter(|it| !reachable.may_hold(present, it, target)).count();
                (is_wrong, barred + unmet, farness(present, target.object), target)
            })
        });
        targets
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
            let has_target = on.is_some() || target.with != NONE;
            for (own, (kind, words)) in of_aim.chain(of_target.into_iter().map(|cause| (Some(target), cause))) {
                let at = on.as_ref().filter(|on| own.is_some_and(|it| it.with == NONE) && !words.contains(*on));
                let at = at.map(|on| format!("at {on}, ")).unwrap_or_default();
                let is_wrong_target = own.is_some() && has_target && kind == WhyNot::When;
                let (lift, name) =
                    (Lift::Step { operator, target, is_wrong_target }, self.name(way, own.unwrap_or_default()));
                let words = wording::among_others((kind, words));
                blocks.push(Block { text: format!("`{name}` is needed, but {at}{words}"), lift });
            }
        }
        extend(&mut blocks, self.needs_of(&way.aim, &way.requires, target, Some(way))?);
        Some(blocks)
    }

    fn why_no_target(&self, operator: u32) -> String {
        let present = self.present;
        let aim = &self.task.way(present.model, operator).aim;
        let is_wrong = self.task.follows_goal(operator) && wording::no_further(present, aim).is_none();
        match present.world.label(self.goal_target.object).filter(|_| is_wrong) {
            Some(goal_target) => format!("cannot be used on {goal_target}"),
            None => wording::no_target(present, aim),
        }
    }
}
