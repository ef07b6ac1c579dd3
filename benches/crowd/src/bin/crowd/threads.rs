//! Two threads against one, which must give the same events.

use rayon::{ThreadPool, ThreadPoolBuilder};
use wile::{AgentId, Event, Rayon};
use wile_crowd::{Draft, Result};
use wile_sandbox::{Sandbox, Scene};

use crate::SECONDS;
use crate::report::{Row, Target, duration, times};
use crate::timing::{median, tick_numbers, time_tick};

const MIN_SPEED_UP: f64 = 1.7;
/// Of each agent of the scenes in which planning dominates.
const COPIES: f64 = 10.0;
/// Short, so that most agents still have a plan to look for.
const PLANNING_SECONDS: f64 = 2.0;

struct Trial {
    name: &'static str,
    scene: Scene,
    /// Whether every agent is made to rethink in every tick.
    is_planning: bool,
}

pub fn measure(village: &Draft, scale: f64, repeats: u32) -> Result<Vec<Row>> {
    let pools = [ThreadPoolBuilder::new().num_threads(1).build()?, ThreadPoolBuilder::new().num_threads(2).build()?];
    let mut trials = Vec::new();
    for name in ["shooter_priced", "dinner"] {
        let scene = Draft::read(name)?.with_agents_multiplied(COPIES * scale).scene()?;
        trials.push(Trial { name, scene, is_planning: true });
    }
    trials.push(Trial { name: "village", scene: village.scene()?, is_planning: false });

    let (mut rows, mut differing, mut compared) = (Vec::new(), Vec::new(), 0);
    for trial in &trials {
        let (mut alone, mut paired, mut are_equal) = (Vec::new(), Vec::new(), true);
        for _ in 0..repeats {
            let ((one, expected), (two, events)) = (trial.play(&pools[0])?, trial.play(&pools[1])?);
            alone.push(one);
            paired.push(two);
            are_equal &= events == expected;
            compared += events.len();
        }
        differing.extend((!are_equal).then_some(trial.name));
        rows.push(trial.row(median(&alone), median(&paired)));
    }
    rows.push(Row {
        measure: "Events on two threads and on one".into(),
        result: if differing.is_empty() { "equal".into() } else { format!("differ in {}", differing.join(", ")) },
        target: Target::Check("equal".into(), differing.is_empty()),
        detail: format!("{compared} events"),
    });
    Ok(rows)
}

impl Trial {
    fn play(&self, pool: &ThreadPool) -> Result<(f64, Vec<Event>)> {
        pool.install(|| {
            let (mut sandbox, mut time, mut events) = (Sandbox::new(&self.scene), 0.0, Vec::new());
            let prodded: Vec<AgentId> = sandbox.runtime().agents().filter(|_| self.is_planning).collect();
            for _ in tick_numbers(if self.is_planning { PLANNING_SECONDS } else { SECONDS }) {
                prodded.iter().try_for_each(|agent| sandbox.runtime_mut().rethink(*agent))?;
                time += time_tick(&mut sandbox, |runtime, dt| runtime.tick_on(&Rayon, dt, &()));
                events.extend_from_slice(sandbox.events());
            }
            Ok((time, events))
        })
    }

    fn row(&self, one: f64, two: f64) -> Row {
        let agents = self.scene.runtime().agents().count();
        let how = if self.is_planning { " who all rethink in every tick" } else { "" };
        Row {
            measure: format!("Two threads against one: `{}`, {agents} agents{how}", self.name),
            result: times(one / two),
            target: if self.is_planning { Target::at_least(MIN_SPEED_UP, one / two) } else { Target::None },
            detail: format!("{} on one, {} on two", duration(one), duration(two)),
        }
    }
}
