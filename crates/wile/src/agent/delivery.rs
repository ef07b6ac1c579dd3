//! Takes raised events to their listeners. Under a budget, that may take several ticks.

use std::collections::VecDeque;

use super::Runtime;
use super::actor::WorldAccess;
use super::api::Audience;
use crate::expr::FactEffect;
use crate::geometry::Point;
use crate::ids::{Binding, raw_object};
use crate::model::Model;
use crate::number::LIMIT;
use crate::plan::Work;
use crate::vocabulary::Home;
use crate::world::KeptAnswers;
use crate::{AgentId, EventId, Game, ObjectId, Raise};

const WORK_OF_AN_EVENT: Work = Work::parts(6);
const WORK_OF_AN_EFFECT: Work = Work::parts(4);

/// A listener that was asleep must then look at its plan, and join the line for rethinks.
const WORK_OF_A_WAKING: Work = Work::parts(20);

/// So that merging them is itself little work.
const MAX_MERGED: usize = 1024;

/// The events that have not yet reached all their listeners.
#[derive(Clone, Debug, Default)]
pub(super) struct Deliveries {
    pub raised: VecDeque<Raise>,
    /// What the game has raised under a budget. It does not wait behind the agents' talk.
    pub raised_first: VecDeque<Raise>,
    pub under_way: Option<Delivery>,
    /// Of that one, each with how many times it is to hear it. The last is next.
    pub listeners: Vec<(AgentId, u32)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Delivery {
    pub event: EventId,
    pub source: Option<ObjectId>,
    pub at: Option<Point>,
    pub has_changed_shared: bool,
}

impl Deliveries {
    pub fn waiting(&self) -> usize {
        self.raised.len() + self.raised_first.len() + usize::from(self.under_way.is_some())
    }

    /// Drops the events that the new version of the domain lacks.
    pub fn migrate(&mut self, model: &Model) {
        let resolve = |event: &mut EventId| model.words.event_names.resolve(*event).map(|new| *event = new).is_some();
        self.raised.retain_mut(|raise| resolve(&mut raise.event));
        self.raised_first.retain_mut(|raise| resolve(&mut raise.event));
        if self.under_way.take_if(|delivery| !resolve(&mut delivery.event)).is_some() {
            self.listeners.clear();
        }
    }
}

/// Whether hearing it many times in a row comes to one change to each of some facts of the listener's own.
fn adds_up(model: &Model, effects: &[FactEffect]) -> bool {
    effects.iter().enumerate().all(|(at, effect)| {
        model.words.fact(effect.fact).home == Home::Agent
            && effect.operand().is_some_and(|operand| operand.as_constant().is_some())
            && !model.words.fact(effect.fact).shape.wraps
            && effects[..at].iter().all(|earlier| earlier.fact != effect.fact)
    })
}

impl Runtime {
    /// Stops once it has done `allowance`, and says how much it did.
    pub(super) fn deliver_raised(&mut self, game: &dyn Game, allowance: Work) -> Work {
        let mut work = Work::default();
        while work < allowance
            && let Some(delivery) = self.outbox.deliveries.under_way.take().or_else(|| self.next_delivery(&mut work))
        {
            self.outbox.deliveries.under_way = self.deliver(delivery, game, &mut work, allowance);
        }
        work
    }

    /// Who hears an event is settled as its turn comes.
    fn next_delivery(&mut self, work: &mut Work) -> Option<Delivery> {
        let Deliveries { raised, raised_first, listeners, .. } = &mut self.outbox.deliveries;
        let queue = if raised_first.is_empty() { raised } else { raised_first };
        let Raise { event, source, audience, at } = queue.pop_front()?;
        let centre = if let Audience::Near(centre, _) = audience { Some(centre) } else { None };
        let at = at.or(centre).or_else(|| self.world.locate(raw_object(source)));
        let deaf = source.filter(|_| !matches!(audience, Audience::One(_)));
        match audience {
            Audience::One(agent) => listeners.push((agent, 1)),
            Audience::Near(at, radius) => {
                self.world.agents_within(at, radius, |agent| listeners.push((agent, 1)));
                listeners.sort_unstable_by_key(|(agent, _)| ObjectId::from(*agent).to_raw() as u32);
            }
            Audience::Everyone => listeners.extend(self.agents.keys().map(|key| (AgentId(key), 1))),
        }
        // When all shout at once, one visit to each listener serves for all the shouts.
        let is_same = |next: &&Raise| next.event == event && next.audience == Audience::Everyone;
        let model = &*self.domain.model;
        let may_merge = audience == Audience::Everyone && adds_up(model, &model.event_effects[event.index()]);
        let more = queue.iter().take(if may_merge { MAX_MERGED } else { 0 }).take_while(is_same).count();
        listeners.iter_mut().for_each(|(_, times)| *times += more as u32);
        for source in deaf.into_iter().chain(queue.drain(..more).filter_map(|raise| raise.source)) {
            let slot = |id: ObjectId| id.to_raw() as u32;
            let found = listeners.binary_search_by_key(&slot(source), |(agent, _)| slot((*agent).into()));
            found.into_iter().for_each(|at| listeners[at].1 -= u32::from(listeners[at].0.0 == source.0));
        }
        listeners.reverse();
        *work += WORK_OF_AN_EVENT + Work::parts(more + listeners.len() / 8);
        Some(Delivery { event, source, at, has_changed_shared: false })
    }

    /// Gives the delivery back if it is not over.
    fn deliver(
        &mut self,
        mut delivery: Delivery,
        game: &dyn Game,
        work: &mut Work,
        allowance: Work,
    ) -> Option<Delivery> {
        let (model, now, listeners) = (&*self.domain.model, self.world.now, &mut self.outbox.deliveries.listeners);
        let (effects, source) =
            (&model.event_effects[delivery.event.index()], Binding::to(raw_object(delivery.source)));
        let is_shared = |effect: &&FactEffect| model.words.fact(effect.fact).declared_home() == Home::Shared;
        while let Some((id, times)) = listeners.pop() {
            let Some(agent) = self.agents.get_mut(id.0).filter(|_| times > 0) else { continue };
            *work += WORK_OF_AN_EFFECT * effects.len().max(1)
                + WORK_OF_A_WAKING * usize::from(!self.world.has_been_woken(id));
            self.world.blackboards[id.0].event_times[delivery.event.index()] = Some(now);
            agent.sleep.rethink_soon();
            self.world.wake(id);
            self.memo.begin_decision(&mut agent.answers, now);
            let (world, memo) = (&mut self.world, &mut self.memo);
            let mut access = WorldAccess { agent: Some(id), world, answers: &mut agent.answers, memo, game };
            let has_changed_shared = std::mem::replace(&mut delivery.has_changed_shared, true);
            let scale = |amount: i64| amount.saturating_mul(times.into()).clamp(-2 * LIMIT, 2 * LIMIT);
            access.change(source, |supposed| {
                supposed.event_place = delivery.at;
                let own = effects.iter().filter(|effect| !(has_changed_shared && is_shared(effect)));
                own.for_each(|effect| supposed.apply_scaled(effect, scale));
            });
            if *work >= allowance && !listeners.is_empty() {
                return Some(delivery);
            }
        }
        if !delivery.has_changed_shared {
            let (world, memo, answers) = (&mut self.world, &mut self.memo, &mut KeptAnswers::default());
            WorldAccess { agent: None, world, answers, memo, game }.change(source, |supposed| {
                supposed.event_place = delivery.at;
                supposed.apply(effects.iter().filter(is_shared));
            });
        }
        None
    }
}
