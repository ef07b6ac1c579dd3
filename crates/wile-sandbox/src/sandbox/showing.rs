//! What the debugger needs to draw a scene's moves and to answer as the scene did. None of it is stable.

use wile::inspect::{Grammar, StepRange};
use wile::{Game, ObjectId};
use wile_source::{Meaning, Report};

use super::Sandbox;
use super::walking::route_for;
use crate::game::SceneGame;
use crate::map::{Point, distance};
use crate::reading::read_value;

impl SceneGame {
    /// The way that an agent would walk until it is in range of a target, with both its ends. Not stable.
    #[doc(hidden)]
    pub fn route_into(&self, from: Point, target: Point, range: StepRange) -> Option<Vec<Point>> {
        let approach = range.approach(from, target);
        match self.map() {
            None => Some(vec![from, approach.destination]),
            Some(map) if distance(from, target) < range.beyond => map.route_away(from, target, approach.destination),
            Some(map) => {
                Some([from].into_iter().chain(route_for(map, from, target, approach)?.into_iter().rev()).collect())
            }
        }
    }
}

impl Sandbox {
    /// The `answers` in force, each as a sensor and a text, and what they name of the scene's cast. Not stable.
    #[doc(hidden)]
    pub fn answers(&self) -> (Vec<(String, String)>, Vec<ObjectId>) {
        let (cast, mut named) = (self.scene.0.cast(), Vec::new());
        let written = self.scene.0.source.answers.iter().filter_map(|entry| {
            let sensor = cast.domain().sensor(&entry.key).ok().filter(|it| self.game.stand_in(*it).is_some())?;
            let text = read_value(&Report::default(), &entry.node)?;
            let members = Grammar::Answer(sensor).mentions(cast, &text).into_iter();
            let members = members.filter(|(_, meaning)| *meaning == Meaning::Member);
            named.extend(members.filter_map(|(range, _)| cast.find(&text[range]).ok()));
            Some((entry.key.clone(), text))
        });
        (written.collect(), named)
    }
}
