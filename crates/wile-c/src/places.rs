//! Reads and writes the facts that hold places, for which a `Value` has no room.

use wile::Fact;

use crate::facts::{get, set, set_each};
use crate::pointers::slice;
use crate::runtime::{Runtime, ask, tell, with};
use crate::status::Status;
use crate::values::{Id, Object, Point, as_agent, as_object};

/// A point, or `none`, which is all zeros. Make one with `wile_place`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// False for `none`.
    pub is_set: bool,
    /// The point.
    pub at: Point,
}

impl Place {
    pub(crate) fn point(self) -> Option<[f64; 3]> {
        self.is_set.then(|| self.at.axes())
    }
}

impl From<Option<[f64; 3]>> for Place {
    fn from(point: Option<[f64; 3]>) -> Place {
        point.map_or_else(Place::default, |at| Place { is_set: true, at: at.into() })
    }
}

/// Like `wile_get`, for a place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_get_place(ai: *mut Runtime, owner: Object, fact: Id, out: *mut Place) -> Status {
    ask(ai, out, |ai| Ok(get::<Option<[f64; 3]>>(ai, owner, fact)?.into()))
}

/// Like `wile_set`, for a place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_place(ai: *mut Runtime, owner: Object, fact: Id, place: Place) -> Status {
    tell(ai, |ai| set(ai, owner, fact, place.point().into()))
}

/// Like `wile_set_each`, for places.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_each_place(
    ai: *mut Runtime,
    fact: Id,
    owners: *const Object,
    places: *const Place,
    count: usize,
) -> Status {
    with(ai, |state| {
        let places = slice(places, count, "places")?;
        set_each(state, fact, owners, places, |place| Ok(place.point().into()))
    })
}

/// Like `wile_get_personal`, for a place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_get_personal_place(
    ai: *mut Runtime,
    agent: Object,
    object: Object,
    fact: Id,
    out: *mut Place,
) -> Status {
    let fact = Fact::<Option<[f64; 3]>>::from_bits(fact);
    ask(ai, out, |ai| Ok(ai.get_personal(as_agent(agent), as_object(object), fact)?.into()))
}

/// Like `wile_set_personal`, for a place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_personal_place(
    ai: *mut Runtime,
    agent: Object,
    object: Object,
    fact: Id,
    place: Place,
) -> Status {
    tell(ai, |ai| ai.set_personal(as_agent(agent), as_object(object), Fact::from_bits(fact), place.point()))
}
