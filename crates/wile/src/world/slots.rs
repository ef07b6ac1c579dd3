//! Hands out ids. A slot map would, but it cannot be saved with the order in which it reuses its slots,
//! and ids break ties.

use std::collections::BTreeSet;

use slotmap::{DefaultKey, Key, KeyData, SecondaryMap};

use crate::ObjectId;

#[derive(Clone, Debug, Default)]
pub(crate) struct Slots {
    /// How many there are. Slot 0 is never used.
    pub count: u32,
    /// The id that each free slot had last. The latest is reused first.
    pub free: Vec<ObjectId>,
    /// Those that a scene has taken for what its script adds later.
    pub reserved: BTreeSet<ObjectId>,
}

impl Slots {
    pub fn take(&mut self) -> ObjectId {
        // The upper half counts a slot's uses, in odd numbers.
        let bits = self.free.pop().map(|last| last.0.data().as_ffi() + (2 << 32)).unwrap_or_else(|| {
            self.count += 1;
            1 << 32 | u64::from(self.count)
        });
        ObjectId(KeyData::from_ffi(bits).into())
    }

    /// A slot whose count of uses is spent is never used again.
    pub fn give_back(&mut self, id: ObjectId) {
        self.free.extend((id.to_raw() < i64::MAX - (2 << 32)).then_some(id));
    }
}

/// Inserts, and grows the map by a sixteenth if it must. Doubling would leave much of a crowd's room unused.
pub(crate) fn put<V>(map: &mut SecondaryMap<DefaultKey, V>, key: DefaultKey, value: V) {
    let slot = key.data().as_ffi() as u32 as usize;
    if slot > map.capacity() {
        let old = std::mem::replace(map, SecondaryMap::with_capacity(slot + slot / 16 + 8));
        map.extend(old);
    }
    map.insert(key, value);
}
