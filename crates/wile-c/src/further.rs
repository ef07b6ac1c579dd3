//! The further targets of a step or a goal.

use wile::{ActionId, FurtherName, OptionId};

use crate::pointers::slice;
use crate::runtime::{Runtime, with};
use crate::status::{Checked, Status, fail};
use crate::values::{Id, Object, Target, as_agent, as_object, optional};

/// One of the objects that an action's or goal's `with` has chosen.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FurtherTarget {
    /// Its name in `with`, which is a `WILE_FURTHER_NAME`.
    pub name: Id,
    /// The object, as it is now. One that has been removed has only its `id`.
    pub target: Target,
}

/// All that a `with` has chosen. `wile_with` finds one by its name.
#[repr(C)]
#[derive(Default)]
pub struct FurtherTargets {
    /// How many `items` there are.
    pub count: usize,
    /// In the order declared. The rest are 0.
    pub items: [FurtherTarget; 3],
}

impl FurtherTargets {
    pub(crate) fn flat(with: &wile::FurtherTargets, ai: &wile::Runtime) -> FurtherTargets {
        let mut flat = FurtherTargets::default();
        for (item, (name, object)) in flat.items.iter_mut().zip(with.iter()) {
            let (user_data, at) = (ai.user_data(object).unwrap_or(0), ai.position(object).unwrap_or_default().into());
            *item = FurtherTarget { name: name.to_bits(), target: Target { id: object.to_bits(), user_data, at } };
            flat.count += 1;
        }
        flat
    }
}

/// Like `wile_force_step`, for an action that has `with`. Each of its `names` gets the one of `objects` at that index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_force_step_with(
    ai: *mut Runtime,
    agent: Object,
    action: Id,
    option: Id,
    target: Object,
    names: *const Id,
    objects: *const Object,
    count: usize,
) -> Status {
    with(ai, |state| {
        let domain = state.ai.domain().clone();
        let named = |(name, object): (&Id, &Object)| match domain.further_name(FurtherName::from_bits(*name)) {
            "" => Err(fail(Status::Undeclared, "one of `names` is of no further target that the domain has")),
            name => Ok((name, as_object(*object))),
        };
        let given = slice(names, count, "names")?.iter().zip(slice(objects, count, "objects")?);
        let given = given.map(named).collect::<Checked<Vec<_>>>()?;
        let (option, target) = (optional(option, OptionId::from_bits), optional(target, as_object));
        Ok(state.ai.force_step_with(as_agent(agent), ActionId::from_bits(action), option, target, &given)?)
    })
}
