//! One agent's problem for one goal, in PDDL, so that other planners can check Wile's.
//!
//! Such a check is worth nothing if both sides share a mistake, so what a plan means is stated
//! here afresh, in `rules`, with none of the planner's tasks, bounds or simulation.
//!
//! `offers` and `choices` find what the present allows, `ground` how a move goes, and `places` where moves can end.
//! `translate` runs each rule on every `case` that it can tell apart, and a case becomes a ground action
//! with no conditional effect. `write` prints those, and `transcribe` finds a plan of Wile's among them.

mod case;
mod choices;
mod evaluate;
mod expand;
mod ground;
mod linear;
mod names;
mod narrow;
mod offers;
mod places;
mod rules;
mod scale;
mod selection;
mod span;
mod task;
mod transcribe;
mod translate;
mod variables;
mod write;

use crate::world::{KeptAnswers, Memo, Present};
use crate::{ActionId, AgentId, Game, GoalId, OptionId, Plan, Runtime, Subject};

/// Choices of encoding.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// Makes numbers into numeric fluents even if they have few enough values to list.
    pub numeric: bool,
    /// Where routes can end in endlessly many places, how many moves to follow them for.
    pub max_moves: Option<usize>,
}

/// A planning problem as text.
#[derive(Debug)]
pub struct Export {
    /// The domain file.
    pub domain: String,
    /// The problem file.
    pub problem: String,
    /// What a reader must know before trusting an answer. The domain's comments say it too.
    pub caveats: Vec<String>,
    /// Plans with more moves than this may be missing.
    pub max_moves: Option<usize>,
    moves: Vec<(ActionId, Option<OptionId>)>,
    task: task::PddlTask,
    action_names: Vec<String>,
}

/// Something that the export cannot express.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The action or goal that uses it.
    pub subject: Subject,
    /// What it is, in words.
    pub feature: String,
}

/// The problem that [`Runtime::plan_into`] solves with this game. The agent and the goal must be this runtime's.
pub fn export(
    runtime: &Runtime,
    agent: AgentId,
    goal: GoalId,
    game: &dyn Game,
    settings: Settings,
) -> Result<Export, Vec<Refusal>> {
    let (mut kept, mut memo) = (KeptAnswers::default(), Memo::default());
    let present = Present::new(&runtime.world, Some(agent), game, &mut kept, &mut memo);
    let whole_goal = |feature| vec![Refusal { subject: goal.into(), feature }];
    let selection = selection::Selection::find(&present, &runtime.domain().tasks, goal);
    let offers = offers::Offers::find(&present, &selection, goal).map_err(whole_goal)?;
    let (ground, movers) =
        (ground::Ground { present: &present, game, agent }, offers.moves.iter().map(|way| way.action).collect());
    let places = places::Places::find(ground, &movers, &offers.destinations, settings.max_moves).map_err(whole_goal)?;
    let statics = case::Statics { present: &present, offers: &offers, places: &places };
    let task = translate::translate(statics, settings.numeric)?;
    let writer = write::Writer::new(statics, &task);
    let (domain, problem, caveats) = (writer.domain(), writer.problem(), writer.caveats());
    let action_names = writer.into_action_names();
    let moves = offers.moves.iter().map(|way| (way.action, way.aim.option)).collect();
    Ok(Export { domain, problem, caveats, max_moves: places.max_moves, moves, task, action_names })
}

impl Export {
    /// How many of a plan's steps are moves.
    pub fn moves_in(&self, plan: &Plan) -> usize {
        plan.steps.iter().filter(|step| self.moves.contains(&(step.action, step.option))).count()
    }

    /// A plan in the exported names, as validators read it.
    ///
    /// If the problem does not allow the plan, this gives the number of steps that it does allow.
    pub fn plan(&self, plan: &Plan) -> Result<String, usize> {
        let actions = transcribe::transcribe(&self.task, plan)?;
        Ok(actions.into_iter().map(|action| format!("({})\n", self.action_names[action])).collect())
    }
}
