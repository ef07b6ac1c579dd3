//! Makes a move's effects follow the ground that it covers.

use super::Actor;
use crate::agent::state::Odometer;
use crate::geometry::{TOLERANCE, distance};
use crate::number;
use crate::world::PlannedMove;

impl Actor<'_> {
    /// Applies a move's effects as for a length of 0.
    pub(super) fn set_off(&mut self) {
        let ((way, target), at) = (self.step(), self.access.world.objects[self.id.0].at);
        if let Some(active) = self.course.active.as_mut().filter(|_| way.is_metered) {
            active.track().odometer = Some(Odometer { at, covered: 0.0, start: Some(at) });
        }
        self.change_as_step(target, |supposed| {
            supposed.length = Some(0);
            supposed.apply(&way.effects);
        });
    }

    /// Pays for the ground since the last look.
    pub fn pay_for_ground(&mut self) {
        let Some(last) = self.odometer().filter(|_| !self.course.paused) else { return };
        let at = self.access.world.objects[self.id.0].at;
        if at != last.at {
            let start = last.start.filter(|_| last.covered == 0.0);
            self.pay_up_to(Odometer { at, covered: last.covered + distance(last.at, at), start });
        }
    }

    /// The game says that the move has arrived. If it never showed the way there, that was its whole path.
    pub(super) fn pay_for_arrival(&mut self) {
        let Some(last @ Odometer { start: Some(start), .. }) = self.odometer() else { return };
        let Some(approach) = self.course.active.as_ref().and_then(|active| active.told.approach) else { return };
        let (action, target, reach) = (self.step().0.action, self.performed_on(), self.reach_of_move());
        let present = self.access.present();
        let asked = reach.filter(|_| present.has_paths()).map(|reach| PlannedMove::new(action, start, target, &reach));
        let length = asked
            .and_then(|asked| present.path(&asked))
            .map_or(distance(start, approach.destination), |path| path.length);
        if length > last.covered + TOLERANCE {
            self.pay_up_to(Odometer { covered: length, start: None, ..last });
        }
    }

    /// The agent has been put where it is by something other than its move.
    pub fn skip_ground(&mut self) {
        let at = self.access.world.objects[self.id.0].at;
        let tracking = self.course.active.iter_mut().flat_map(|active| &mut active.tracking);
        for odometer in tracking.flat_map(|tracking| &mut tracking.odometer).filter(|odometer| odometer.at != at) {
            (odometer.at, odometer.start) = (at, None);
        }
    }

    /// The least that the running move can come to, after so much ground. It asks for no path.
    pub(super) fn least_length(&mut self, covered: f64) -> i64 {
        let at = self.access.world.objects[self.id.0].at;
        let reach = self.reach_of_move().filter(|_| !self.access.present().has_portals());
        let left = reach.map_or(0.0, |reach| reach.shortfall(at, false).max(0.0));
        number::from_length((covered + left - TOLERANCE).max(0.0))
    }

    fn odometer(&self) -> Option<Odometer> {
        self.course.active.as_ref()?.odometer()
    }

    fn pay_up_to(&mut self, odometer: Odometer) {
        let Some((covered, paid)) = self.course.active.as_ref().and_then(|active| active.paid()) else { return };
        let (effects, target) = (&self.step().0.effects, self.performed_on());
        let writes =
            paid.further(&self.access.present(), effects, target, [covered, number::from_length(odometer.covered)]);
        self.write_as_step(&writes);
        self.course.active.iter_mut().for_each(|active| active.track().odometer = Some(odometer));
    }
}
