//! Plans, explanations, the debugger and recordings.

use godot::prelude::*;
use wile::{GoalId, Plan, Step};
use wile_debug::{Debugger, Recorder};

use super::{State, WileCore};
use crate::Fallible;
use crate::event::WileEvent;
use crate::values::{record, serialized};

impl State {
    fn goal(&self, name: &str) -> Fallible<Option<GoalId>> {
        Ok((!name.is_empty()).then(|| self.ai.domain().goal(name)).transpose()?)
    }

    fn plan(&self, plan: &Plan) -> VarDictionary {
        let (domain, roster) = (self.ai.domain(), &self.roster);
        let option = |option: Option<_>| option.map_or("", |option| domain.option_name(option)).to_variant();
        let step = |step: &Step| {
            record([
                ("action", domain.action_name(step.action).to_variant()),
                ("option", option(step.option)),
                ("target", roster.target(step.target)),
                ("further_targets", roster.further(domain, &step.with).to_variant()),
                ("cost", step.cost.to_variant()),
                ("parent", step.parent.map_or(-1, |parent| parent as i64).to_variant()),
                ("status", step.status.name().to_variant()),
            ])
        };
        record([
            ("goal", domain.goal_name(plan.goal).to_variant()),
            ("option", option(plan.option)),
            ("target", roster.target(plan.target)),
            ("further_targets", roster.further(domain, &plan.with).to_variant()),
            ("cost", plan.cost.to_variant()),
            ("score", plan.score.to_variant()),
            ("remaining_cost", plan.remaining_cost.to_variant()),
            ("optimal", plan.optimal.to_variant()),
            ("steps", plan.steps.iter().map(step).collect::<Array<_>>().to_variant()),
        ])
    }

    /// Each is told, as either may be running.
    fn draw(&mut self, draw: impl Fn(&mut wile_debug::Scenery) -> Result<(), wile::Error>) -> Fallible {
        let recorded = self.recorder.iter_mut().flatten().map(Recorder::scenery);
        Ok(self.debugger.iter_mut().map(Debugger::scenery).chain(recorded).try_for_each(draw)?)
    }
}

#[godot_api(secondary)]
impl WileCore {
    #[func]
    fn current_plan(&self, agent: Variant) -> VarDictionary {
        self.ask(|state| Ok(state.ai.current_plan(state.agent(&agent)?)?.map(|it| state.plan(&it)).unwrap_or_default()))
    }

    #[func]
    fn plan(&self, agent: Variant, goal: String) -> VarDictionary {
        self.ask(|state| {
            state.roster.follow(&mut state.ai);
            let (agent, goal) = (state.agent(&agent)?, state.goal(&goal)?);
            let (ai, game) = state.with_game();
            let decision = ai.plan(agent, goal, &game)?;
            let mut made = decision.plan().map(|plan| state.plan(plan)).unwrap_or_default();
            made.set(&"status".to_variant(), &decision.status().name().to_variant());
            Ok(made)
        })
    }

    #[func]
    fn watch(&self, agent: Variant, watched: bool) -> bool {
        self.tell_agent(&agent, |ai, agent| ai.watch(agent, watched))
    }

    #[func]
    fn explain(&self, agent: Variant) -> Variant {
        self.ask(|state| serialized(&state.ai.explain(state.agent(&agent)?)?))
    }

    #[func]
    fn overlay(&self, agent: Variant) -> String {
        self.ask(|state| Ok(state.ai.overlay(state.agent(&agent)?)?))
    }

    #[func]
    fn why_not(&self, agent: Variant, goal: String) -> Variant {
        self.ask(|state| {
            let (agent, goal) = (state.agent(&agent)?, state.goal(&goal)?);
            let (ai, game) = state.with_game();
            serialized(&ai.why_not(agent, goal, &game)?)
        })
    }

    #[func]
    fn set_why_not(&self, words: Callable) -> bool {
        self.tell(|state| {
            state.answers.why_not = Some(words);
            Ok(())
        })
    }

    /// One that is running is kept. `file` is the domain's on disk, or empty.
    #[func]
    fn start_debugger(&self, port: u16, file: String) -> String {
        self.ask(|state| {
            let mut debugger = state.debugger.take().map_or_else(|| Debugger::serve(port), Ok)?;
            // The page is of use without its Edit tab.
            _ = (!file.is_empty()).then(|| debugger.edit(&file).map_err(crate::complain));
            Ok(state.debugger.insert(debugger).url())
        })
    }

    #[func]
    fn stop_debugger(&self) -> bool {
        self.ask(|state| Ok(state.debugger.take().is_some()))
    }

    #[func]
    fn update_debugger(&self) -> f64 {
        self.ask(|State { ai, debugger, .. }| Ok(debugger.as_mut().map_or(1.0, |debugger| debugger.update(ai))))
    }

    #[func]
    fn start_recording(&self, file: String) -> bool {
        self.tell(|state| {
            state.recorder = Some(Ok(Recorder::create(&file).map_err(|why| format!("cannot write {file}: {why}"))?));
            Ok(())
        })
    }

    #[func]
    fn stop_recording(&self) -> bool {
        self.tell(|state| Ok(state.recorder.take().transpose().map(drop)?))
    }

    /// No points remove it.
    #[func]
    fn set_wall(&self, name: String, points: Variant) -> bool {
        self.tell(|state| {
            let points = state.roster.space.points(&points)?;
            state.draw(|scenery| {
                scenery.remove_wall(&name);
                if points.is_empty() { Ok(()) } else { scenery.set_wall(&name, points.iter().copied()) }
            })
        })
    }

    #[func]
    fn set_route(&self, step: Gd<WileEvent>, corners: Variant) -> bool {
        self.tell(|state| {
            let (run, corners) =
                (step.bind().run.ok_or("the event is not of a step")?, state.roster.space.points(&corners)?);
            state.draw(|scenery| scenery.set_route(run, corners.iter().copied()))
        })
    }
}
