//! The names of one sort of thing, and the handles that stand for them.

use std::collections::hash_map::Entry;
use std::hash::Hasher;
use std::sync::Arc;

use fnv::FnvHasher;
use rustc_hash::FxHashMap;

use crate::Error;
use crate::ids::{DomainId, Stamp};

/// Names in the order declared, found quickly.
#[derive(Debug, Default)]
pub(crate) struct Names {
    names: Vec<(Arc<str>, Stamp)>,
    by_name: FxHashMap<Arc<str>, usize>,
    by_hash: FxHashMap<u64, Stamp>,
}

/// FNV gives the same on every machine.
fn hasher_of(name: &str) -> FnvHasher {
    let mut hasher = FnvHasher::default();
    hasher.write(name.as_bytes());
    hasher
}

fn stamp(hasher: &FnvHasher, index: usize) -> Stamp {
    Stamp::new(hasher.finish() ^ hasher.finish() >> 40, index)
}

/// The handle that a name has in any domain, short of a clash.
pub(crate) fn id_for<T: DomainId>(name: &str) -> T {
    T::from_stamp(stamp(&hasher_of(name), 0))
}

impl Names {
    /// The index of `name`, which is added if it is new.
    pub fn intern(&mut self, name: &str) -> usize {
        if let Some(index) = self.find(name) {
            return index;
        }
        // On the rare clash, the later name hashes on.
        let (mut hasher, index) = (hasher_of(name), self.names.len());
        let stamp = loop {
            let stamp = stamp(&hasher, index);
            match self.by_hash.entry(stamp.name_hash()) {
                Entry::Vacant(free) => break *free.insert(stamp),
                Entry::Occupied(_) => hasher.write_u8(0xff),
            }
        };
        let name: Arc<str> = name.into();
        self.by_name.insert(name.clone(), index);
        self.names.push((name, stamp));
        index
    }

    pub fn intern_id<T: DomainId>(&mut self, name: &str) -> T {
        let index = self.intern(name);
        self.id(index)
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        wile_source::in_any_form(name, |name| self.by_name.get(name).copied())
    }

    pub fn look_up(&self, what: &'static str, name: &str) -> Result<usize, Error> {
        self.find(name).ok_or_else(|| Error::unknown(what, name, self.iter()))
    }

    pub fn id<T: DomainId>(&self, index: usize) -> T {
        T::from_stamp(self.names[index].1)
    }

    pub fn id_of<T: DomainId>(&self, name: &str) -> Option<T> {
        self.find(name).map(|index| self.id(index))
    }

    pub fn ids<T: DomainId>(&self) -> impl ExactSizeIterator<Item = T> {
        self.names.iter().map(|(_, stamp)| T::from_stamp(*stamp))
    }

    /// The handle of the same name among these, for one that may be from another version of the domain.
    #[inline]
    pub fn resolve<T: DomainId>(&self, id: T) -> Option<T> {
        let in_place = self.names.get(id.stamp().index()).map(|(_, stamp)| stamp).filter(|stamp| **stamp == id.stamp());
        in_place.or_else(|| self.by_hash.get(&id.stamp().name_hash())).map(|stamp| T::from_stamp(*stamp))
    }

    /// Like `resolve`, for a handle that the game has passed in.
    #[inline]
    pub fn check<T: DomainId>(&self, what: &'static str, id: T) -> Result<T, Error> {
        self.resolve(id).ok_or(Error::Undeclared(what))
    }

    pub fn name(&self, index: usize) -> &str {
        self.names.get(index).map_or("", |(name, _)| name)
    }

    /// Empty if the handle is of none of these.
    pub fn name_of<T: DomainId>(&self, id: T) -> &str {
        self.resolve(id).map_or("", |id| self.name(id.stamp().index()))
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|(name, _)| &**name)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }
}
