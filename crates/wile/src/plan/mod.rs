//! The planner: a pure function of the domain and the present.
//!
//! Each part uses only those above it here.
//!
//! | Part | Job |
//! |---|---|
//! | `step`, `technique` | A plan's steps; the switches for benchmarks |
//! | `task` | At load: the operators that can matter to a goal, a compact state, an abstraction and its table |
//! | `work` | What a decision's work is counted in |
//! | `soundness` | Checks of a paused search from a save |
//! | `transition` | What a step or a move does |
//! | `ground` | The candidates of goals and operators in the present |
//! | `lower` | A ground task, for long searches |
//! | `validate` | Goes through a given plan |
//! | `heuristic` | Lower bounds |
//! | `search` | The best plan for one task |
//! | `select` | Which goals to search, and which plan wins |

mod ground;
mod heuristic;
mod lower;
mod search;
mod select;
mod soundness;
mod step;
mod task;
mod technique;
mod transition;
mod validate;
mod work;

pub(crate) use ground::{Relaxation, UNKNOWN_TARGET};
pub(crate) use heuristic::{Reachable, Shortage};
pub(crate) use search::Miss;
pub use search::StateBounds;
pub use select::Effort;
pub(crate) use select::{
    Choice, Failures, Findings, Holding, Planner, Premise, Probe, Progress, Request, SearchSettings, Verdict,
};
pub use step::MAX_WORK_LIMIT;
pub(crate) use step::{MAX_STEPS, PlanStep, Summary};
pub(crate) use task::{Role, Task, Tasks};
pub use technique::Technique;
pub(crate) use validate::{Obstacle, PlanToReplay, Replay, UnderWay};
pub(crate) use work::Work;
