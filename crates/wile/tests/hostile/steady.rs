//! A game whose answers follow from a salt and the question, however often it is asked.

use std::hash::{DefaultHasher, Hash, Hasher};

use wile::*;

/// With its salt, and whether it has paths.
pub struct Steady(pub usize, pub bool);

impl Steady {
    fn roll(&self, question: impl Hash) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.0, question).hash(&mut hasher);
        hasher.finish()
    }

    pub fn senses(&self, agent: AgentId, sensor: SensorId) -> bool {
        !self.roll((agent, sensor)).is_multiple_of(3)
    }

    pub fn has_path_to(&self, object: ObjectId) -> bool {
        !self.has_paths() || !self.roll(object).is_multiple_of(10)
    }
}

impl Game for Steady {
    fn sense(&self, question: &SensorQuestion<'_>) -> Option<Value> {
        Some(self.senses(question.agent, question.sensor).into())
    }

    fn has_paths(&self) -> bool {
        self.1
    }

    fn path_length(&self, path: &PathQuestion) -> Option<f64> {
        self.has_path_to(path.to.id).then(|| path.straight_length())
    }
}
