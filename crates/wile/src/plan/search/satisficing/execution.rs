//! Runs a plan on the ground task, keeping a trail so that a changed plan is run only from where it differs.

use rustc_hash::FxHashMap;

use crate::geometry::{Point, distance};
use crate::ids::{Binding, NONE};
use crate::number::{self, LIMIT};
use crate::plan::ground::Root;
use crate::plan::lower::{
    ActionKind, Amount, Asker, FINISHED, GroundAction, GroundCondition, GroundTask, GroundValues, Lifted,
};
use crate::plan::step::{MAX_STEPS, MIN_COST};
use crate::plan::task::Travel;
use crate::world::Reach;

/// Each variable that was written, with the value that it had. Past the cursor, with the value that it got.
pub(super) type UndoLog = Vec<(u32, i64)>;

pub(in crate::plan::search) struct Setting<'s, 'l, 'a, 'w> {
    pub ground: &'s GroundTask,
    pub lifted: Lifted<'s>,
    pub asker: &'s mut Asker<'l, 'a, 'w>,
}

/// Going to an action's target, if need be, and running it so many times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stop {
    pub action: u32,
    /// Zero only goes there, so that other steps can come between the move and the step.
    pub runs: u32,
    /// The operator to go there by. With none, it is the cheapest.
    pub mover: Option<u32>,
    /// No other case of the step will do.
    pub is_pinned: bool,
    /// A digest of its neighbours when local search last found nothing to do about it.
    pub settled_among: u32,
}

/// All of a state but its variables.
#[derive(Clone, Copy, Debug)]
pub(super) struct Situation {
    pub at: Point,
    /// The target of the last move.
    pub place: i64,
    pub travel: Travel,
    pub cost: i64,
    pub steps: u32,
}

/// A stop that has been made, or tried.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub stop: Stop,
    pub before: Situation,
    /// Where the trail stood before the move, and after it.
    pub trail: usize,
    pub after_move: usize,
    /// The move and its length.
    pub travel: Option<(u32, i64)>,
}

/// Why a stop was not made in full.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blocked {
    pub runs_made: u32,
    /// The action or move with an unmet need, and the length that it read. `None` if no step could help.
    pub action: Option<(u32, i64)>,
}

#[derive(Clone, Debug)]
pub(super) struct Execution {
    pub values: Vec<i64>,
    pub trail: UndoLog,
    cursor: usize,
    pub now: Situation,
    pub legs: Vec<Leg>,
    /// So many of the legs were made in full.
    made: usize,
    /// The game has paths or bars moves, so they must be asked about.
    asks: bool,
    /// By operator, last place, target and range: how much longer than the straight line the path was when first asked.
    detours: FxHashMap<(u32, i64, i64, u64), Option<f64>>,
    pub was_move_refused: bool,
    pub spent: u64,
}

impl Default for Execution {
    fn default() -> Self {
        let now = Situation { at: [0.0; 3], place: NONE, travel: Travel::NotYet, cost: 0, steps: 0 };
        let (values, trail, legs, detours) = Default::default();
        Execution {
            values,
            trail,
            cursor: 0,
            now,
            legs,
            made: 0,
            asks: false,
            detours,
            was_move_refused: false,
            spent: 0,
        }
    }
}

impl Stop {
    pub fn new(action: u32, runs: u32) -> Stop {
        Stop { action, runs, mover: None, is_pinned: false, settled_among: 0 }
    }

    fn does_the_same(&self, other: &Stop) -> bool {
        (self.action, self.runs, self.mover) == (other.action, other.runs, other.mover)
    }
}

impl Situation {
    /// The least cost of getting within reach, in a straight line.
    #[inline]
    pub fn walk(&self, ground: &GroundTask, reach: Option<&Reach>) -> i64 {
        reach.map_or(0, |reach| {
            ground.move_cost.cost(reach.shortfall(self.at, self.travel != Travel::NotYet)).min(LIMIT)
        })
    }

    /// About what getting to `next` costs by way of `reach`. `None` if that is no way out.
    #[inline]
    pub fn via(&self, ground: &GroundTask, reach: Option<&Reach>, next: Option<&Reach>) -> Option<i64> {
        let (walk, reach) = (Some(self.walk(ground, reach)).filter(|walk| *walk > 0)?, reach?);
        Some(walk + next.map_or(0, |next| ground.move_cost.cost(next.shortfall(reach.at, true)).min(LIMIT)))
    }
}

impl Execution {
    pub fn begin(&mut self, setting: &mut Setting<'_, '_, '_, '_>) {
        self.values.clone_from(&setting.ground.start);
        self.trail.clear();
        self.legs.clear();
        self.detours.clear();
        self.now = Situation { at: setting.lifted.from, place: NONE, travel: Travel::NotYet, cost: 0, steps: 0 };
        (self.cursor, self.made, self.was_move_refused, self.spent) = (0, 0, false, 0);
        self.asks = setting.asker.holds(|sim| sim.may_refuse_moves());
    }

    /// Makes `values` what they were at a point of the trail.
    #[inline]
    pub fn seek(&mut self, to: usize) {
        self.spent += self.cursor.abs_diff(to) as u64;
        let swap = |(variable, value): &mut (u32, i64)| std::mem::swap(&mut self.values[*variable as usize], value);
        match to < self.cursor {
            true => self.trail[to..self.cursor].iter_mut().rev().for_each(swap),
            false => self.trail[self.cursor..to].iter_mut().for_each(swap),
        }
        self.cursor = to;
    }

    /// Goes back to just after so many stops.
    pub fn rewind(&mut self, stops: usize) {
        let (trail, situation) =
            self.legs.get(stops).map_or((self.trail.len(), self.now), |leg| (leg.trail, leg.before));
        self.seek(trail);
        self.trail.truncate(trail);
        self.legs.truncate(stops);
        (self.now, self.made) = (situation, self.legs.len());
    }

    /// Starts over in a state that differs from the start by `changes`.
    pub fn jump(&mut self, changes: &[(u32, i64)], situation: Situation) {
        self.seek(0);
        self.legs.clear();
        changes.clone_into(&mut self.trail);
        self.seek(changes.len());
        (self.now, self.made) = (situation, 0);
    }

    /// The plan's cost, or the first stop that cannot be made in full. Each stop gets the case that applied.
    pub fn run(&mut self, setting: &mut Setting<'_, '_, '_, '_>, stops: &mut [Stop]) -> Result<i64, (usize, Blocked)> {
        let same =
            self.legs[..self.made].iter().zip(&*stops).take_while(|(leg, stop)| leg.stop.does_the_same(stop)).count();
        self.spent += 4 + same as u64;
        self.rewind(same);
        for (at, stop) in stops.iter_mut().enumerate().skip(same) {
            self.visit(setting, stop).map_err(|blocked| (at, blocked))?;
        }
        Ok(self.now.cost)
    }

    pub fn visit(&mut self, setting: &mut Setting<'_, '_, '_, '_>, stop: &mut Stop) -> Result<(), Blocked> {
        let (ground, trail) = (setting.ground, self.trail.len());
        let action = ground.action(stop.action);
        self.legs.push(Leg { stop: *stop, before: self.now, trail, after_move: trail, travel: None });
        self.spent += 14;
        if self.values[FINISHED as usize] != 0 && action.kind != ActionKind::Goal
            || self.now.steps + stop.runs > MAX_STEPS
        {
            return Err(Blocked { runs_made: 0, action: None });
        }
        let (root, is_owed) =
            (setting.lifted.roots.get(action.root as usize), matches!(self.now.travel, Travel::Toward { .. }));
        match (&action.reach, action.kind) {
            // No move can follow what the goal `does`.
            (Some(reach), ActionKind::Goal)
                if setting.lifted.task.needs_finish && !is_owed && !self.is_in_range(setting, action.target, reach) =>
            {
                self.was_move_refused = true;
                return Err(Blocked { runs_made: 0, action: Some((stop.action, 0)) });
            }
            (Some(reach), _) => self.approach(setting, action.target, reach, stop.mover)?,
            (None, ActionKind::Finish) if let Some(Root { target, reach: Some(reach), .. }) = root => {
                self.approach(setting, *target, reach, stop.mover)?
            }
            (None, ActionKind::Goal) if is_owed => return Err(Blocked { runs_made: 0, action: None }),
            (None, _) => {}
        }
        let length = self.distance_read(setting, action);
        let (runs_made, cost) = run_action(ground, &mut self.values, &mut self.trail, stop, length, &mut self.spent);
        (self.cursor, self.now.cost) = (self.trail.len(), number::add(self.now.cost, cost));
        self.now.steps += if action.kind == ActionKind::Goal { 0 } else { runs_made };
        if runs_made > 0 && action.reach.is_some() && self.now.travel != Travel::NotYet {
            self.now.travel = Travel::Done;
        }
        self.legs.last_mut().into_iter().for_each(|leg| leg.stop = *stop);
        if runs_made < stop.runs {
            return Err(Blocked { runs_made, action: Some((stop.action, length)) });
        }
        self.made = self.legs.len();
        Ok(())
    }

    fn distance_read(&mut self, setting: &mut Setting<'_, '_, '_, '_>, action: &GroundAction) -> i64 {
        let operator =
            setting.lifted.task.operators.get(action.operator as usize).filter(|_| action.kind != ActionKind::Goal);
        if !operator.map_or(action.target != Binding::NONE, |it| it.reads_distance || it.needs_its_length) {
            return 0;
        }
        match &action.reach {
            Some(reach) => number::from_length(distance(self.now.at, reach.at)),
            None => {
                setting.asker.ask(|sim| sim.present.distance_from(self.now.at, action.target.object)).clamp(0, LIMIT)
            }
        }
    }

    fn approach(
        &mut self,
        setting: &mut Setting<'_, '_, '_, '_>,
        target: Binding,
        reach: &Reach,
        mover: Option<u32>,
    ) -> Result<(), Blocked> {
        let (ground, Situation { at, travel, .. }) = (setting.ground, self.now);
        let mut blocked = Blocked { runs_made: 0, action: None };
        if let Travel::Toward { target: toward, range, is_first } = travel {
            return (toward.object == target.object && range == reach.range_key() && !(is_first && reach.arrived))
                .then_some(())
                .ok_or(blocked);
        }
        if self.is_in_range(setting, target, reach) {
            return Ok(());
        }
        let (straight, mut best) = (reach.straight_path(at), None);
        for (id, action) in
            (0..ground.moves).zip(&ground.actions).filter(|(_, it)| mover.is_none_or(|mover| mover == it.operator))
        {
            let Some(detour) = self.detour(setting, action.operator, (target, reach)) else { continue };
            let now = GroundValues {
                ground,
                values: &self.values,
                length: number::from_length((straight.length + detour).max(0.0)),
            };
            self.spent += 16;
            if !now.allows(id) {
                blocked.action = blocked.action.or(Some((id, now.length)));
            } else if let cost = now.amount(action.cost).max(MIN_COST)
                && best.is_none_or(|(least, _, _)| cost < least)
            {
                best = Some((cost, id, now.length));
            }
        }
        self.was_move_refused |= best.is_none();
        let (cost, id, length) = best.ok_or(blocked)?;
        apply(ground, &mut self.values, &mut self.trail, id, 1, length);
        self.cursor = self.trail.len();
        self.legs
            .last_mut()
            .into_iter()
            .for_each(|leg| (leg.after_move, leg.travel) = (self.cursor, Some((id, length))));
        self.now = Situation {
            at: straight.end,
            place: target.object,
            travel: Travel::Toward { target, range: reach.range_key(), is_first: travel == Travel::NotYet },
            cost: number::add(self.now.cost, cost),
            steps: self.now.steps + 1,
        };
        Ok(())
    }

    fn is_in_range(&mut self, setting: &mut Setting<'_, '_, '_, '_>, target: Binding, reach: &Reach) -> bool {
        let (Situation { at, place, .. }, has_moved) = (self.now, self.now.travel == Travel::Done);
        let mut ask =
            || setting.asker.holds(|sim| sim.present.is_in_range(at, has_moved, target, reach)).then_some(0.0);
        let key = || (u32::MAX, place, target.object, reach.range_key().to_bits());
        reach.is_met(at, has_moved) && (!reach.by_path || self.detours.entry(key()).or_insert_with(&mut ask).is_some())
    }

    fn detour(&mut self, setting: &mut Setting<'_, '_, '_, '_>, operator: u32, to: (Binding, &Reach)) -> Option<f64> {
        if !self.asks {
            return Some(0.0);
        }
        let (Situation { at, place, .. }, (target, reach)) = (self.now, to);
        *self.detours.entry((operator, place, target.object, reach.range_key().to_bits())).or_insert_with(|| {
            let bits = setting.asker.ask(|sim| {
                let mover = &sim.task.operators[operator as usize];
                let is_open = sim.present.move_barrier(sim.way(mover), target).is_none();
                is_open.then(|| sim.path(mover, at, to)).flatten().map_or(f64::INFINITY, |it| it.length).to_bits()
                    as i64
            });
            Some(f64::from_bits(bits as u64) - reach.straight_path(at).length).filter(|detour| detour.is_finite())
        })
    }
}

/// Makes as many of the stop's runs as can be, and gives their number and cost. The stop gets the case of the first.
pub(super) fn run_action(
    ground: &GroundTask,
    values: &mut [i64],
    trail: &mut UndoLog,
    stop: &mut Stop,
    length: i64,
    spent: &mut u64,
) -> (u32, i64) {
    let (mut action, mut made, mut cost) = (stop.action, 0, 0_i64);
    while made < stop.runs {
        let now = GroundValues { ground, values, length };
        *spent += 6 + 3 * (ground.needs[action].len() + ground.effects[action].len()) as u64;
        if !now.allows(action) {
            let mut cases = ground.action(action).cases.clone().filter(|case| *case != action && !stop.is_pinned);
            let Some(case) = cases.find(|case| (*spent += 3, now.allows(*case)).1) else { break };
            action = case;
            stop.action = if made == 0 { case } else { stop.action };
        }
        let def = ground.action(action);
        let runs = if def.is_linear && stop.runs - made > 1 { runs_allowed(now, action, stop.runs - made) } else { 1 };
        let each = if def.kind == ActionKind::Goal { 0 } else { now.amount(def.cost).max(MIN_COST) };
        (made, cost) = (made + runs, cost.saturating_add(each.saturating_mul(runs.into())).min(LIMIT));
        apply(ground, values, trail, action, runs, length);
    }
    (made, cost)
}

/// Of a linear action that can run now.
fn runs_allowed(now: GroundValues<'_>, action: u32, most: u32) -> u32 {
    let (ground, mut runs) = (now.ground, i64::from(most));
    let effects = || ground.effects[action].iter().map(|effect| (effect, now.amount(effect.amount)));
    if effects().any(|(effect, value)| effect.sets && now.values[effect.variable as usize] != value) {
        return 1;
    }
    for need in &ground.needs[action] {
        let GroundCondition::AtLeast { resource, floor } = ground.conditions[*need as usize] else { continue };
        let loss = |(variable, factor): &(u32, i64)| {
            effects()
                .find(|(effect, _)| effect.variable == *variable && !effect.sets)
                .map_or(0, |(_, amount)| amount.saturating_mul(-factor))
        };
        if let loss @ 1.. = ground.resources[resource as usize].iter().map(loss).fold(0, i64::saturating_add) {
            runs = runs.min((now.level(resource) - floor) / loss + 1);
        }
    }
    runs as u32
}

#[inline]
fn apply(ground: &GroundTask, values: &mut [i64], trail: &mut UndoLog, action: u32, runs: u32, length: i64) {
    for effect in &ground.effects[action] {
        let (at, amount) = (
            effect.variable as usize,
            match effect.amount {
                Amount::Constant(amount) => amount,
                formula => GroundValues { ground, values, length }.amount(formula),
            },
        );
        let new = if effect.sets { amount } else { values[at].saturating_add(amount.saturating_mul(runs.into())) };
        trail.push((effect.variable, values[at]));
        values[at] = new.max(ground.variables[at].min).min(ground.variables[at].max);
    }
}
