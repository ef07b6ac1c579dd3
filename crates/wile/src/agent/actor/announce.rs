//! Tells the game and other agents what an agent is about.

use super::Actor;
use crate::agent::api::Audience;
use crate::expr::Template;
use crate::ids::Binding;
use crate::model::{Hooks, Moment};
use crate::{ActionId, AgentId, EventKind, ObjectId, Raise, number};

impl Actor<'_> {
    pub(super) fn announce_goal(&mut self, moment: Moment) {
        if let Some((goal, pursuit)) = self.goal().zip(self.course.pursuit) {
            self.announce(&goal.hooks, moment, None, pursuit.summary.target);
        }
    }

    pub(super) fn announce_step(&mut self, index: usize, moment: Moment) {
        let step = self.course.steps[index];
        let way = self.way(&step);
        self.announce(&way.hooks, moment, Some(way.action), step.target);
    }

    /// The current step, a move, has set off toward its target.
    pub(super) fn announce_approach(&mut self) {
        let served = self.served_step();
        let toward = self.course.steps[self.course.current].target;
        if let Some(pursuit) = &mut self.course.pursuit
            && [Binding::NONE, toward].contains(&pursuit.summary.target)
            && !std::mem::replace(&mut pursuit.has_announced_approach, true)
        {
            self.announce_goal(Moment::Approach);
        }
        if let Some(served) = served {
            self.announce_step(served, Moment::Approach);
        }
    }

    pub(super) fn announce(&mut self, hooks: &Hooks, moment: Moment, action: Option<ActionId>, target: Binding) {
        for announcement in hooks.announce.iter().filter(|announcement| announcement.on == moment) {
            if let Some(Template(parts)) = &announcement.text {
                let present = self.access.present();
                let mut text = String::new();
                for (plain, term) in parts {
                    text.push_str(plain);
                    text.extend(term.iter().map(|term| present.show(present.eval(&term.expr, target), &term.ty)));
                }
                self.emit(EventKind::Message { text, action, target: self.access.world.last_seen(target.object) });
            }
            if let Some(event) = announcement.raise {
                let present = self.access.present();
                let at = announcement.at.as_ref().and_then(|at| present.world.locate(present.eval(at, target)));
                let centre = at.unwrap_or(present.at);
                let audience = match (announcement.radius, ObjectId::from_raw(target.object)) {
                    (_, Some(target)) if announcement.is_for_target => Audience::One(AgentId(target.0)),
                    (Some(radius), _) => Audience::Near(centre, number::to_f64(radius)),
                    (None, _) => Audience::Everyone,
                };
                self.outbox.deliveries.raised.push_back(Raise { event, source: Some(self.id.into()), audience, at });
            }
        }
    }
}
