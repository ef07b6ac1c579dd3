//! A scene's `stand_ins`: how each action goes when there is no game to perform it.

use std::collections::BTreeMap;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use wile::inspect::{Grammar, Quantity, has_sizeless_effect, succeed_after};
use wile::{ActionId, Effect, Error, Game, Run, RunId, Runtime};
use wile_source::{Data, Entry, Meaning, Node, Report};

use crate::reading::Reading;
use crate::ticks::ticks_in;

#[derive(Debug)]
pub(crate) struct StandIn {
    /// For each run or task. A move takes as long as its length needs instead.
    seconds: Seconds,
    success: f64,
    /// `None` moves each fact that the action changes without a size by 1.
    effects: Option<Vec<Effect>>,
}

#[derive(Debug)]
enum Seconds {
    Fixed(f64),
    Varying(Quantity),
}

#[derive(Debug)]
pub(crate) struct StandIns(BTreeMap<ActionId, StandIn>);

const DEFAULT_SECONDS: f64 = 1.0;
static DEFAULT: StandIn = StandIn { seconds: Seconds::Fixed(DEFAULT_SECONDS), success: 1.0, effects: None };

impl StandIns {
    pub fn read(entries: &[Entry], report: &Report, runtime: &Runtime) -> StandIns {
        let entries = entries.iter().filter_map(|entry| {
            let stand_in = StandIn::read(&entry.node, report, runtime);
            report.mention_key(entry, Meaning::Action);
            Some((report.resolve_key(entry, |name| runtime.domain().action(name))?, stand_in))
        });
        StandIns(entries.collect())
    }

    pub fn of(&self, action: ActionId) -> &StandIn {
        self.0.get(&action).unwrap_or(&DEFAULT)
    }
}

impl StandIn {
    fn read(node: &Node, report: &Report, runtime: &Runtime) -> StandIn {
        report.check_fields(node, &["seconds", "success", "effects"]);
        let chance = |node: &Node| match report.number(node)? {
            chance @ 0.0..=1.0 => Some(chance),
            _ => report.refuse(node, "`success` is a chance from 0 to 1, such as 0.8 for 80%".into()),
        };
        let seconds = |node: &Node| match &node.data {
            Data::Text(text) if text.trim().parse::<f64>().is_err() => {
                report.compiled(node, runtime, Grammar::Quantity, Quantity::parse).map(Seconds::Varying)
            }
            _ => report.amount(node).map(Seconds::Fixed),
        };
        let effect = |node: &Node| report.compiled(node, runtime, Grammar::StepEffect, Runtime::parse_step_effect);
        StandIn {
            seconds: node.get("seconds").and_then(seconds).unwrap_or(Seconds::Fixed(DEFAULT_SECONDS)),
            success: node.get("success").and_then(chance).unwrap_or(DEFAULT.success),
            effects: node.get("effects").map(|effects| effects.items().iter().filter_map(effect).collect()),
        }
    }

    /// The length of a run or task that starts now.
    pub fn ticks(&self, runtime: &mut Runtime, run: &Run, game: &dyn Game) -> u64 {
        ticks_in(match &self.seconds {
            Seconds::Fixed(seconds) => *seconds,
            Seconds::Varying(seconds) => seconds.value(runtime, run, game).unwrap_or(DEFAULT_SECONDS),
        })
    }

    /// Reports on a run or task whose time is up. The chance and the effects count once for a whole run.
    pub fn finish(&self, runtime: &mut Runtime, run: RunId, game: &dyn Game, rng: &mut Pcg64Mcg) -> Result<(), Error> {
        let ends_run = runtime.is_last_task(run, game)?;
        if ends_run && self.success < 1.0 && rng.random::<f64>() >= self.success {
            runtime.set_note(run, format_args!("its stand-in's chance of success is {}", self.success))?;
            return runtime.finish(run, wile::Report::Failure);
        }
        runtime.set_note(run, "")?;
        match &self.effects {
            Some(effects) if ends_run && !effects.is_empty() => succeed_after(runtime, run, game, |runtime| {
                effects.iter().try_for_each(|effect| runtime.apply_as(effect, run.agent(), game))
            }),
            None if ends_run && has_sizeless_effect(runtime, run) => {
                succeed_after(runtime, run, game, |runtime| runtime.apply_sizeless(run, 1.0))
            }
            _ => runtime.finish(run, wile::Report::Success),
        }
    }
}
