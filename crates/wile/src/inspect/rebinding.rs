//! Finds the objects of a step or goal again, from what its record calls them.

use super::labelled;
use crate::ids::{Binding, NONE};
use crate::model::Aim;
use crate::world::Present;
use crate::{FurtherLabels, Runtime};

/// `None` if one of them is gone, or `aim` has a further target that the record lacks.
pub(super) fn binding_of(
    runtime: &Runtime,
    present: &Present<'_>,
    aim: &Aim,
    target: Option<&str>,
    with: &FurtherLabels,
) -> Option<Binding> {
    let object = |name: &str| labelled(runtime, name).ok().map(|it| it.to_raw());
    let target = target.map_or(Some(NONE), |name| object(name).or_else(|| present.labelled_place(name)))?;
    let mut further = present.world.further(Binding::NONE);
    for (slot, declared) in further.iter_mut().zip(&aim.further) {
        *slot = object(with.get(runtime.domain().further_name(declared.name))?)?;
    }
    Some(present.world.bind(target, further))
}
