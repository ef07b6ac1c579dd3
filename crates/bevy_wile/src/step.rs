//! The component through which a system performs an action.

use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use bevy_math::{DVec3, Vec3};
use bevy_time::Time;
use wile::{Domain, Error, Report, Run, RunId};

use crate::{FurtherTargets, Wile};

/// An object's entity and where it stands, or a place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// The entity. It is `Entity::PLACEHOLDER` for a place, and for what the game added to the runtime with none.
    pub entity: Entity,
    /// Where it stands.
    pub at: Vec3,
    /// Whether it is a point, and no object.
    pub is_place: bool,
}

pub(crate) fn entity(user_data: u64) -> Entity {
    Entity::try_from_bits(user_data).unwrap_or(Entity::PLACEHOLDER)
}

pub(crate) fn vector(point: [f64; 3]) -> Vec3 {
    DVec3::from(point).as_vec3()
}

impl From<wile::Target> for Target {
    fn from(target: wile::Target) -> Target {
        Target { entity: entity(target.user_data), at: vector(target.at), is_place: target.is_place() }
    }
}

/// On an agent while it performs an action that [`add_action`](crate::WileAppExt::add_action) gave to `A`.
///
/// It is inserted afresh for each repeat and each task, and removed when the step ends, which Wile may decide before you report.
#[derive(Component)]
#[component(storage = "SparseSet", clone_behavior = Ignore)]
pub struct Step<A: Send + Sync + 'static> {
    pub(crate) run: Run,
    with: FurtherTargets,
    domain: Domain,
    elapsed: f64,
    words: Vec<Word>,
    is_reported: bool,
    action: PhantomData<A>,
}

type Reward = Box<dyn FnOnce(&mut World, Entity) + Send + Sync>;

enum Word {
    Finish(Report),
    FinishThen(Report, Reward),
    EndEarly,
    Progress(f32),
    Interruptible(bool),
    Sizeless(f64),
    Note(String),
}

impl<A: Send + Sync + 'static> Step<A> {
    pub(crate) fn new(run: Run, with: FurtherTargets, domain: Domain) -> Self {
        Step { run, with, domain, elapsed: 0.0, words: Vec::new(), is_reported: false, action: PhantomData }
    }

    /// The action's name.
    pub fn action(&self) -> &str {
        self.domain.action_name(self.run.action)
    }

    /// The name of the action's option.
    pub fn option(&self) -> Option<&str> {
        self.run.option.map(|option| self.domain.option_name(option))
    }

    /// The name of the task that is under way.
    pub fn task(&self) -> Option<&str> {
        self.run.task.map(|task| self.domain.task_name(task))
    }

    /// What it acts on or goes toward. Its `at` stays up to date only in a move; otherwise it is from the start of the run.
    pub fn target(&self) -> Option<Target> {
        self.run.target.map(Target::from)
    }

    /// The further target that has this name in the action's `with`. Its `at` is from the start of the run.
    pub fn with(&self, name: &str) -> Option<Target> {
        self.with.get(name)
    }

    /// Each further target with its name, in the order declared. A move has none.
    pub fn further_targets(&self) -> impl Iterator<Item = (&str, Target)> {
        self.with.iter().map(|(name, target)| (self.domain.further_name(name), target))
    }

    /// For a move, the end that the game gave its path, or else the nearest point that is in range.
    ///
    /// Among walls it can lie inside one, so unless the move has a [`beyond`](Self::beyond), walk toward the target.
    pub fn destination(&self) -> Option<Vec3> {
        self.run.approach.map(|approach| vector(approach.destination))
    }

    /// For a move, how near to its target is near enough. It is infinite for a step with only a `beyond`.
    pub fn within(&self) -> Option<f32> {
        self.run.approach.map(|approach| approach.within as f32)
    }

    /// For a move, how far from its target it must end. An agent that is nearer must go to the [`destination`](Self::destination).
    pub fn beyond(&self) -> Option<f32> {
        self.run.approach.map(|approach| approach.beyond as f32)
    }

    /// Whether it is a move whose [`within`](Self::within) is measured along the path.
    pub fn by_path(&self) -> bool {
        self.run.approach.is_some_and(|approach| approach.by_path)
    }

    /// The seconds since this run or task began.
    pub fn elapsed(&self) -> f32 {
        self.elapsed as f32
    }

    /// All of that as ids, for the calls of [`Wile`].
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Whether it has been finished or ended early, and only waits for the next tick.
    pub fn is_reported(&self) -> bool {
        self.is_reported
    }

    /// Reports that it worked.
    pub fn succeed(&mut self) {
        self.finish(Report::Success);
    }

    /// Reports that it did not work.
    pub fn fail(&mut self) {
        self.finish(Report::Failure);
    }

    /// Says how it ended. Only the first report counts.
    pub fn finish(&mut self, report: Report) {
        self.say(Word::Finish(report));
        self.is_reported = true;
    }

    /// Reports a success, and calls `reward` with the agent's entity before the next tick, if the success counts.
    ///
    /// It does not if another has taken what the step requires, or its `keeps` no longer hold. Hand out items here.
    pub fn finish_then(&mut self, report: Report, reward: impl FnOnce(&mut World, Entity) + Send + Sync + 'static) {
        self.say(Word::FinishThen(report, Box::new(reward)));
        self.is_reported = true;
    }

    /// Ends the step without its effects. A move counts as having arrived.
    pub fn end_early(&mut self) {
        self.say(Word::EndEarly);
        self.is_reported = true;
    }

    /// Says what share is done, from 0 to 1, so that a rival plan must beat only what is left.
    pub fn set_progress(&mut self, share: f32) {
        self.say(Word::Progress(share));
    }

    /// Overrides the action's `interruptible` for the rest of this step.
    pub fn set_interruptible(&mut self, interruptible: bool) {
        self.say(Word::Interruptible(interruptible));
    }

    /// Moves each fact that the action `increases` or `decreases` by this much.
    pub fn apply_sizeless(&mut self, amount: impl Into<f64>) {
        self.say(Word::Sizeless(amount.into()));
    }

    /// The game's own words for the overlay and the debugger, such as "Waiting, 2.4 s left".
    pub fn set_note(&mut self, text: impl Into<String>) {
        self.say(Word::Note(text.into()));
    }

    fn say(&mut self, word: Word) {
        self.words.extend((!self.is_reported).then_some(word));
    }
}

pub(crate) fn pass_on<A: Send + Sync + 'static>(
    mut wile: ResMut<Wile>,
    time: Res<Time>,
    mut steps: Query<(Entity, &mut Step<A>)>,
    mut commands: Commands,
) {
    for (agent, mut step) in &mut steps {
        let step = step.bypass_change_detection();
        step.elapsed += time.delta_secs_f64();
        for word in step.words.drain(..) {
            match word.tell(&mut wile, &mut commands, agent, step.run.id) {
                Ok(()) | Err(Error::RunOver | Error::Gone) => {}
                Err(error) => log::error!("`{}`: {error}", step.domain.action_name(step.run.action)),
            }
        }
    }
}

impl Word {
    fn tell(self, wile: &mut Wile, commands: &mut Commands, agent: Entity, run: RunId) -> Result<(), Error> {
        match self {
            Word::Finish(report) => wile.finish(run, report),
            Word::FinishThen(report, reward) => {
                // The step's effects may ask the game's sensors, which need the whole world.
                commands.queue(move |world: &mut World| {
                    if Wile::with_game(world, |runtime, game| runtime.try_finish(run, report, game)) == Ok(true) {
                        reward(world, agent);
                    }
                });
                Ok(())
            }
            Word::EndEarly => wile.end_early(run),
            Word::Progress(share) => wile.set_progress(run, share.into()),
            Word::Interruptible(interruptible) => wile.set_interruptible(run, interruptible),
            Word::Sizeless(amount) => wile.apply_sizeless(run, amount),
            Word::Note(text) => wile.set_note(run, text),
        }
    }
}

impl<A: Send + Sync + 'static> std::fmt::Debug for Step<A> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Step").field("run", &self.run).finish_non_exhaustive()
    }
}
