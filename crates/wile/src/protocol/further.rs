//! The further targets of a step or a goal.

use crate::ids::MAX_FURTHER;
use crate::{FurtherName, ObjectId};

/// The objects that an action's or goal's `with` has chosen, in the order declared.
///
/// ```
/// # use wile::*;
/// let mut ai = Runtime::new(Domain::parse(r#"
///     kinds.song = {}
///     actions.sing = { with.tune = "song" }
///     goals.perform.does = "sing"
/// "#)?);
/// let (ballad, bard) = (ai.add_object(ObjectDef::of("song"))?, ai.spawn(AgentDef::new())?);
/// ai.tick(0.0, &())?;
/// assert_eq!(ai.current_run(bard)?.unwrap().with.get("tune"), Some(ballad));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FurtherTargets([Option<(FurtherName, ObjectId)>; MAX_FURTHER]);

impl FurtherTargets {
    /// The one with this name.
    pub fn get(&self, name: &str) -> Option<ObjectId> {
        let wanted: FurtherName = crate::names::id_for(&wile_source::composed(name));
        self.iter().find(|(name, _)| *name == wanted).map(|(_, object)| object)
    }

    /// Each with its name, which [`Domain::further_name`](crate::Domain::further_name) spells out.
    pub fn iter(&self) -> impl Iterator<Item = (FurtherName, ObjectId)> + use<> {
        self.0.into_iter().flatten()
    }

    /// Whether the action or goal has no `with`.
    pub fn is_empty(&self) -> bool {
        self.0[0].is_none()
    }
}

/// It keeps the first three.
impl FromIterator<(FurtherName, ObjectId)> for FurtherTargets {
    fn from_iter<I: IntoIterator<Item = (FurtherName, ObjectId)>>(all: I) -> Self {
        let mut all = all.into_iter().fuse();
        FurtherTargets(std::array::from_fn(|_| all.next()))
    }
}
