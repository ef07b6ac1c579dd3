//! Places as values and as targets, and the ranges that are more than a `within`.

use super::{Generator, Scope};
use crate::model::Comparison::{AtLeast, AtMost, Equal, Unequal};
use crate::model::{Expr, Layer, NO_OBJECT, Operator, Place, Sensor, Targets, Type, Value};
use crate::reference::candidates::targets_of;

impl Generator<'_> {
    pub(super) fn add_spots(&mut self, axes: usize) {
        let mut points = vec![self.point(axes), self.point(axes), self.scene.agent_at];
        points.extend(self.scene.objects.iter().map(|object| object.at));
        for point in points {
            if !self.scene.spots.contains(&point) {
                self.scene.spots.push(point);
            }
        }
    }

    pub(super) fn add_sensors(&mut self) {
        let kind = self.below(self.scene.kinds.len());
        for (name, ty) in [("cover", Type::Spot), ("pick", Type::Object { kind })] {
            let answer = if self.chance(0.1) { NO_OBJECT } else { self.any_target(ty) as Value };
            self.scene.sensors.push(Sensor { name: name.into(), ty, answer });
        }
    }

    /// A fact or a sensor of this type, if there is one.
    fn source_of(&mut self, scope: &Scope, ty: Type) -> Option<Expr> {
        let sensor = self.scene.sensors.iter().position(|sensor| sensor.ty == ty).map(Expr::Sensor);
        let fact = self.read(scope, |_, fact| fact.ty == ty);
        if self.chance(0.3) { sensor.or(fact) } else { fact.or(sensor) }
    }

    /// An object or a spot.
    pub(super) fn located(&mut self, scope: &Scope) -> Expr {
        let kind = self.below(self.scene.kinds.len());
        match self.below(4) {
            0 | 1 if scope.has_target() => Expr::Target,
            0 | 2 => self.source_of(scope, Type::Object { kind }).unwrap_or(Expr::Me),
            _ => Expr::Spot(self.any_target(Type::Spot)),
        }
    }

    pub(super) fn spot(&mut self, scope: &Scope) -> Expr {
        match self.below(8) {
            0 | 1 if scope.is_spot => Expr::Target,
            0..=2 => Expr::Position(Box::new(self.located(scope))),
            3 => Expr::Spot(self.any_target(Type::Spot)),
            _ => self.source_of(scope, Type::Spot).expect("a sensor gives a spot"),
        }
    }

    pub(super) fn spot_or_none(&mut self, scope: &Scope, fact: usize) -> Expr {
        match self.below(8) {
            0 => Expr::Literal { fact, value: NO_OBJECT },
            1 | 2 if scope.has_target() => Expr::Position(Box::new(Expr::Target)),
            _ => self.spot(scope),
        }
    }

    pub(super) fn spot_condition(&mut self, scope: &Scope, place: Place) -> Expr {
        let read = Expr::Read(place);
        if self.chance(0.35) {
            let far = read.with(Operator::Between, self.located(scope));
            return far.compared(self.pick(&[AtMost, AtMost, AtLeast]), self.one_of(&[0.0, 3.0, 7.0]));
        }
        read.compared(self.pick(&[Equal, Equal, Unequal]), self.spot_or_none(scope, place.fact))
    }

    /// Mostly one that gives something at present.
    pub(super) fn given_target(&mut self) -> Targets {
        let targets = self.any_given_target();
        if targets_of(&self.scene, &targets).is_empty() { self.any_given_target() } else { targets }
    }

    fn any_given_target(&mut self) -> Targets {
        let (scope, ty) = (&Scope::default(), Type::Object { kind: self.below(self.scene.kinds.len()) });
        match self.below(8) {
            0 | 1 if let Some(object) = self.source_of(scope, ty) => Targets::Given(object, ty),
            2 => Targets::Given(self.test(scope).choosing(self.spot(scope), self.spot(scope)), Type::Spot),
            _ => Targets::Given(self.spot(scope), Type::Spot),
        }
    }

    /// Turns some of the `within`s into rings, flights and ranges along the path.
    pub(super) fn vary_ranges(&mut self) {
        let mut scene = self.scene.clone();
        for behavior in scene.behaviors().filter(|it| !matches!(it.targets, Targets::Usable(_))) {
            // Constant ends that cross are refused, so only one layer of a way has a say.
            if behavior.options.iter().all(|option| option.within.is_none()) {
                self.vary_range(&mut behavior.base);
            } else if behavior.base.within.is_none() {
                behavior.options.iter_mut().for_each(|option| self.vary_range(option));
            }
        }
        self.scene = scene;
    }

    fn vary_range(&mut self, layer: &mut Layer) {
        if layer.within.is_none() || self.every_within_is_zero {
            return;
        }
        match self.below(8) {
            0 | 1 => (layer.within, layer.beyond) = (None, Some(self.one_of(&[3.0, 6.0, 9.0, 14.0]))),
            2 | 3 => {
                let (within, beyond) = self.pick(&[(3.0, 1.0), (4.0, 4.0), (6.0, 3.5), (10.0, 8.0), (14.0, 9.0)]);
                let mut beyond = Expr::number(beyond);
                if self.chance(0.15) {
                    // It may leave no spot that fits.
                    beyond = self.test(&Scope::default()).choosing(beyond, Expr::number(7.0));
                }
                (layer.within, layer.beyond) = (Some(Expr::number(within)), Some(beyond));
            }
            _ => {}
        }
        layer.by_path = (layer.within.is_some() && self.chance(0.25)).then_some(true);
    }
}
