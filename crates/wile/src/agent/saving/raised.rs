//! The raised events that have yet to arrive, in a save.

use std::collections::VecDeque;

use crate::agent::api::Audience;
use crate::agent::delivery::{Deliveries, Delivery};
use crate::ids::raw_object;
use crate::save::{Checked, Flaw, format, id, optional_id, point, within};
use crate::{AgentId, Raise, Runtime};

impl Runtime {
    pub(super) fn save_raised(&self, raised: &VecDeque<Raise>) -> Vec<format::SavedRaise<'_>> {
        let save = |raise: &Raise| format::SavedRaise {
            event: self.domain.event_name(raise.event),
            source: raw_object(raise.source),
            audience: match raise.audience {
                Audience::Everyone => format::SavedAudience::Everyone,
                Audience::One(agent) => format::SavedAudience::One(raw_object(Some(agent.into()))),
                Audience::Near(at, radius) => format::SavedAudience::Near(at, radius),
            },
        };
        raised.iter().map(save).collect()
    }

    pub(super) fn restore_raised(&self, saved: &[format::SavedRaise<'_>]) -> Checked<VecDeque<Raise>> {
        let restore = |raise: &format::SavedRaise<'_>| {
            let audience = match raise.audience {
                format::SavedAudience::Everyone => Audience::Everyone,
                format::SavedAudience::One(agent) => Audience::One(AgentId(id(agent)?.0)),
                format::SavedAudience::Near(at, radius) => {
                    Audience::Near(point(at)?, within(radius, 0.0.., "a radius")?)
                }
            };
            let event = self.domain.model.words.event_names.restore(raise.event)?;
            Ok(Raise { event, source: optional_id(raise.source)?, audience, at: None })
        };
        saved.iter().map(restore).collect()
    }

    pub(super) fn save_raised_places(&self) -> Vec<(u32, format::SavedPoint)> {
        let all = self.outbox.deliveries.raised_first.iter().chain(&self.outbox.deliveries.raised);
        (0..).zip(all).filter_map(|(index, raise)| Some((index, raise.at?))).collect()
    }

    pub(super) fn restore_raised_places(&mut self, saved: &[(u32, format::SavedPoint)]) -> Checked<()> {
        let Deliveries { raised, raised_first, .. } = &mut self.outbox.deliveries;
        let mut all: Vec<_> = raised_first.iter_mut().chain(raised).collect();
        for &(index, at) in saved {
            all.get_mut(index as usize).ok_or(Flaw("an event's place"))?.at = Some(point(at)?);
        }
        Ok(())
    }

    pub(super) fn save_delivery(&self) -> Option<format::SavedDelivery<'_>> {
        let Delivery { event, source, at, has_changed_shared } = self.outbox.deliveries.under_way?;
        let listeners = self.outbox.deliveries.listeners.iter();
        Some(format::SavedDelivery {
            event: self.domain.event_name(event),
            source: raw_object(source),
            listeners: listeners.map(|(agent, times)| (raw_object(Some((*agent).into())), *times)).collect(),
            has_changed_shared,
            at,
        })
    }

    pub(super) fn restore_delivery(&mut self, saved: &format::SavedDelivery<'_>) -> Checked<()> {
        let (event, source) = (self.domain.model.words.event_names.restore(saved.event)?, optional_id(saved.source)?);
        let listeners = saved.listeners.iter().map(|(agent, times)| Ok((AgentId(id(*agent)?.0), *times)));
        self.outbox.deliveries.listeners = listeners.collect::<Checked<_>>()?;
        let at = saved.at.map(point).transpose()?;
        self.outbox.deliveries.under_way =
            Some(Delivery { event, source, at, has_changed_shared: saved.has_changed_shared });
        Ok(())
    }
}
