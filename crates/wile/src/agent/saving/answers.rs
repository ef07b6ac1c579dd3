//! The paths that an agent keeps, and its open questions, in a save.

use super::course::target;
use crate::agent::Runtime;
use crate::ids::{ActionId, AgentId, Binding, NONE, SensorId};
use crate::number::LIMIT;
use crate::protocol::Approach;
use crate::save::{Checked, count, ensure, format, within};
use crate::world::{KnownPath, LateAnswer, MovePath, PlannedMove, RareAnswers, Reach};

pub(super) fn save_range(approach: Approach) -> Option<format::SavedRange> {
    Some((approach.beyond, approach.by_path)).filter(|range| *range != (0.0, false))
}

pub(super) fn restore_range(approach: &mut Approach, (beyond, by_path): format::SavedRange) -> Checked<()> {
    (approach.beyond, approach.by_path) = (within(beyond, 0.0..=1e12, "a move's range")?, by_path);
    Ok(())
}

impl Runtime {
    pub(super) fn save_answers(&self, agent: AgentId) -> Option<format::SavedAnswers<'_>> {
        let (model, rare) =
            (&*self.domain.model, self.agents[agent.0].answers.rare.as_ref().filter(|it| it.serial > 0)?);
        let paths = rare.paths.known.iter().map(|known| format::SavedPath {
            action: model.names.actions.name(known.of.action as usize),
            from: known.of.from,
            target: known.of.target.object,
            to: known.of.reach.at,
            within: known.of.reach.within,
            range: (known.of.reach.beyond, known.of.reach.by_path),
            path: known.path.map(|path| (path.length, path.end, path.has_own_end)),
            spread: known.spread,
            covered: known.covered,
            is_open: known.is_open,
            is_stale: known.is_stale,
            serial: known.serial,
            asked_at: known.asked_at,
        });
        let sensors = rare.late.iter().map(|((sensor, args), late)| {
            let def = &model.words.sensors[sensor.index()];
            format::SavedLateAnswer {
                sensor: model.words.sensor_names.name_of(sensor),
                args: args[..def.args.len()].into(),
                value: def.shape.save(late.value),
                is_answered: late.is_answered,
                lapses: late.lapses,
                open: late.open,
            }
        });
        Some(format::SavedAnswers {
            serial: rare.serial,
            paths: paths.collect(),
            are_paths_late: rare.paths.are_late,
            covered: (rare.paths.covered, rare.paths.unbroken_since),
            moved_by: rare.paths.action.map(|action| model.names.actions.name(action as usize)),
            toward: rare.paths.toward.map(|target| target.object),
            sensors: sensors.collect(),
        })
    }

    /// The game may have lost the questions that it had taken, so it gets all again.
    pub(super) fn restore_answers(&mut self, agent: AgentId, saved: &format::SavedAnswers<'_>) -> Checked<()> {
        let (model, now) = (&*self.domain.model, self.world.now);
        let action = |name| model.names.actions.restore(name).map(|action: ActionId| action.index() as u32);
        let ground = |covered| within(covered, 0.0..f64::INFINITY, "the ground covered");
        let mut rare = RareAnswers { serial: count(saved.serial)?, has_untaken: true, ..RareAnswers::default() };
        let paths = &mut rare.paths;
        (paths.covered, paths.unbroken_since) = (ground(saved.covered.0)?, ground(saved.covered.1)?);
        (paths.are_late, paths.action) = (saved.are_paths_late, saved.moved_by.map(action).transpose()?);
        paths.toward = saved.toward.map(target).transpose()?.map(Binding::to);
        for saved in &saved.paths {
            let format::SavedPath {
                from, spread, covered, is_open, is_stale, serial, range: (beyond, by_path), ..
            } = *saved;
            let reach = Reach { beyond, by_path, ..Reach::within(saved.to, saved.within) };
            let of =
                PlannedMove { action: action(saved.action)?, from, target: Binding::to(target(saved.target)?), reach };
            let path = saved.path.map(|(length, end, has_own_end)| MovePath { length, end, has_own_end });
            let asked_at = within(saved.asked_at, 0..=now, "a path's time")?;
            let known = KnownPath { of, path, spread, covered, is_open, is_taken: false, is_stale, serial, asked_at };
            ensure(known.is_sound(), "a path")?;
            paths.known.insert(known);
        }
        for &format::SavedLateAnswer { sensor, ref args, value, is_answered, lapses, open } in &saved.sensors {
            let sensor: SensorId = model.words.sensor_names.restore(sensor)?;
            let args = std::array::from_fn(|index| args.get(index).copied().unwrap_or(NONE));
            ensure(lapses == i64::MAX || (0..=2 * LIMIT).contains(&lapses), "an answer's time")?;
            let value = model.words.sensors[sensor.index()].shape.restore(value)?;
            rare.late.insert((sensor, args), LateAnswer { value, is_answered, lapses, open, is_taken: false });
        }
        self.agents[agent.0].answers.rare = Some(Box::new(rare));
        self.memo.paths.askers.push(agent);
        Ok(())
    }
}
