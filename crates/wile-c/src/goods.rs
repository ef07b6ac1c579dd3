//! The entries of inventories, and what is booked.

use wile::{Fact, Owner};

use crate::pointers::write_list;
use crate::runtime::{Runtime, ask, tell, with};
use crate::status::Status;
use crate::values::{Id, Object, as_object, optional};

/// What a fact that has `per` holds for one item.
#[repr(C)]
pub struct Entry {
    /// The item.
    pub item: Object,
    /// The game's own number for the item.
    pub user_data: u64,
    /// How much there is of it.
    pub amount: f64,
}

/// What one agent's plan will take of a number that has `reserves`.
#[repr(C)]
pub struct Booking {
    /// The agent.
    pub agent: Object,
    /// The game's own number for the agent.
    pub user_data: u64,
    /// How much it has booked.
    pub amount: f64,
}

fn as_owner(owner: Object) -> Owner {
    optional(owner, as_object).map_or(Owner::SHARED, Owner::from)
}

/// One entry of a fact that has `per`. For a shared fact, `owner` may be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_get_entry(
    ai: *mut Runtime,
    owner: Object,
    fact: Id,
    item: Object,
    out: *mut f64,
) -> Status {
    ask(ai, out, |ai| Ok(ai.get_entry(as_owner(owner), Fact::from_bits(fact), as_object(item))?))
}

/// Sets one entry of a fact that has `per`. It is clamped to the fact's `min` and `max`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_entry(
    ai: *mut Runtime,
    owner: Object,
    fact: Id,
    item: Object,
    amount: f64,
) -> Status {
    tell(ai, |ai| ai.set_entry(as_owner(owner), Fact::from_bits(fact), as_object(item), amount))
}

/// Lists the entries of a fact that has `per` which are not 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_entries(
    ai: *mut Runtime,
    owner: Object,
    fact: Id,
    out: *mut Entry,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(ai, |state| {
        let ai = &state.ai;
        let entries = ai.entries(as_owner(owner), Fact::from_bits(fact))?.into_iter().map(|(item, amount)| Entry {
            item: item.to_bits(),
            user_data: ai.user_data(item).unwrap_or(0),
            amount,
        });
        write_list(entries, out, capacity, count, "entries")
    })
}

/// Lists who has booked how much of a number that has `reserves`, oldest first. `item` is 0 unless the fact has `per`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_bookings(
    ai: *mut Runtime,
    owner: Object,
    fact: Id,
    item: Object,
    out: *mut Booking,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(ai, |state| {
        let ai = &state.ai;
        let bookings = ai.bookings(as_owner(owner), <Fact>::from_bits(fact), optional(item, as_object))?;
        let bookings = bookings.into_iter().map(|(agent, amount)| Booking {
            agent: agent.to_bits(),
            user_data: ai.user_data(agent).unwrap_or(0),
            amount,
        });
        write_list(bookings, out, capacity, count, "bookings")
    })
}
