//! A mine whose work is done either as jobs or as plain goals. As soon as a seam is dug out, another is marked.

use std::time::{Duration, Instant};

use wile::{AgentDef, AgentId, Domain, EventKind, Fact, ObjectDef, ObjectId, Report, Run, Runtime};

use crate::Result;

/// In seconds.
pub const TICK: f64 = 1.0 / 30.0;
const SPEED: f64 = 2.0;
const SECONDS_TO_DIG: f64 = 6.0;
const SECONDS_TO_LOAF: f64 = 4.0;
const AREA_OF_A_WORKER: f64 = 125.0;
const SEAMS_TO_A_MARK: usize = 4;

const DOMAIN: &str = "facts.has_pick = true
kinds.seam = { capacity = 1, facts.marked = false }
actions.walk = { moves = true, cost = 'distance' }
actions.dig = { target = 'seam', within = 1, requires = 'has_pick', effects = 'target.marked = false' }
";
const AS_GOAL: &str = "goals.mine = { priority = 1, target = 'seam', when = 'target.marked', does = 'dig' }\n";
const AS_JOB: &str = "goals.mine = { priority = 1, target = 'seam', does = 'dig' }
jobs.dig_out = { target = 'seam', when = 'target.marked', roles.miner.goal = 'mine' }\n";
const LOAFING: &str = "actions.idle = {}\ngoals.loaf.does = 'idle'\n";

/// Who and what is in the mine.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The agents.
    pub workers: usize,
    /// The seams that want digging, at any time.
    pub marked: usize,
    /// Those with no work have a plan all the same.
    pub loaf: bool,
    /// Without, no job can be filled.
    pub picks: bool,
}

/// The game.
#[derive(Debug)]
pub struct Mine {
    ai: Runtime,
    marked: Fact<bool>,
    seams: Vec<ObjectId>,
    /// What each worker performs, and until when.
    runs: Vec<(AgentId, Option<(Run, f64)>)>,
    state: u64,
    /// So far.
    pub tally: MineTally,
}

/// Totals over some ticks.
#[derive(Clone, Copy, Debug, Default)]
pub struct MineTally {
    /// How many.
    pub ticks: u32,
    /// Spent in `Runtime::tick`.
    pub time: Duration,
    /// In units.
    pub work: u64,
    /// In metres, by all.
    pub walked: f64,
    /// Seams.
    pub dug: u32,
}

impl Mine {
    /// The same places either way.
    pub fn new(layout: Layout, as_jobs: bool) -> Result<Mine> {
        let text = [DOMAIN, if as_jobs { AS_JOB } else { AS_GOAL }, if layout.loaf { LOAFING } else { "" }].concat();
        let ai = Runtime::new(Domain::parse(&text)?);
        let marked = ai.domain().fact("seam.marked")?;
        let mut mine = Mine { ai, marked, seams: Vec::new(), runs: Vec::new(), state: 1, tally: MineTally::default() };
        let side = (layout.workers.max(layout.marked) as f64 * AREA_OF_A_WORKER).sqrt();
        for index in 0..layout.workers {
            let def = AgentDef::new().at([mine.draw() * side, mine.draw() * side]).user_data(index as u64);
            mine.runs.push((mine.ai.spawn(def.fact("has_pick", layout.picks))?, None));
        }
        for index in 0..layout.marked * SEAMS_TO_A_MARK {
            let def = ObjectDef::of("seam").at([mine.draw() * side, mine.draw() * side]);
            mine.seams.push(mine.ai.add_object(def.fact("marked", index < layout.marked))?);
        }
        Ok(mine)
    }

    /// From 0 up to 1.
    fn draw(&mut self) -> f64 {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// The time is that of `Runtime::tick` alone.
    pub fn tick(&mut self) -> Result<()> {
        let start = Instant::now();
        self.ai.tick(TICK, &())?;
        self.tally.time += start.elapsed();
        (self.tally.ticks, self.tally.work) = (self.tally.ticks + 1, self.tally.work + self.ai.work_done());
        while let Some(event) = self.ai.next_event() {
            let seconds = |run: &Run| if run.target.is_some() { SECONDS_TO_DIG } else { SECONDS_TO_LOAF };
            match event.kind {
                EventKind::StepStarted(run) | EventKind::StepRetargeted(run) => {
                    // Or all would finish in the same ticks.
                    let until = event.time + seconds(&run) * (0.5 + self.draw());
                    self.runs[event.user_data as usize].1 = Some((run, until));
                }
                EventKind::StepEnded { .. } => self.runs[event.user_data as usize].1 = None,
                _ => {}
            }
        }
        (0..self.runs.len()).try_for_each(|worker| self.perform(worker))
    }

    fn perform(&mut self, worker: usize) -> Result<()> {
        let (agent, Some((run, until))) = self.runs[worker] else { return Ok(()) };
        if let Some(target) = run.target.filter(|_| run.approach.is_some()) {
            let at = self.ai.position(agent)?;
            let share = SPEED * TICK / (target.at[0] - at[0]).hypot(target.at[1] - at[1]);
            self.ai.set_position(agent, [0, 1].map(|axis| at[axis] + (target.at[axis] - at[axis]) * share))?;
            self.tally.walked += SPEED * TICK;
        } else if self.ai.time() >= until {
            self.ai.finish(run.id, Report::Success)?;
            if run.target.is_some() {
                self.mark_another()?;
            }
        }
        Ok(())
    }

    fn mark_another(&mut self) -> Result<()> {
        self.tally.dug += 1;
        loop {
            let index = (self.draw() * self.seams.len() as f64) as usize;
            if !self.ai.get(self.seams[index], self.marked)? {
                return Ok(self.ai.set(self.seams[index], self.marked, true)?);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(layout: Layout, as_jobs: bool) -> MineTally {
        let mut mine = Mine::new(layout, as_jobs).unwrap();
        (0..600).for_each(|_| mine.tick().unwrap());
        mine.tally
    }

    #[test]
    fn jobs_take_at_most_twice_the_work_of_goals_and_less_walking() {
        let layout = Layout { workers: 400, marked: 100, loaf: true, picks: true };
        let [goals, jobs] = [false, true].map(|as_jobs| play(layout, as_jobs));
        assert!(jobs.work <= 2 * goals.work, "{} against {}", jobs.work, goals.work);
        assert!(jobs.walked / f64::from(jobs.dug) < 0.8 * goals.walked / f64::from(goals.dug));

        let [goals, jobs] = [false, true].map(|as_jobs| play(Layout { picks: false, ..layout }, as_jobs));
        assert!(jobs.dug == 0 && jobs.work <= 2 * goals.work, "{} against {}", jobs.work, goals.work);
    }
}
