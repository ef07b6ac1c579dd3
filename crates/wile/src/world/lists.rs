//! Many short lists in one vector. Each hands its room on when it shrinks, so that lists which grow
//! and shrink all the time, as queues do, allocate only while their total grows.

/// One of the lists of a [`Lists`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct List {
    start: u32,
    /// Its room is the next power of two.
    len: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Lists<T> {
    items: Vec<T>,
    /// The starts of the free rooms, by the logarithm of their size.
    free: [Vec<u32>; 32],
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Lists { items: Vec::new(), free: Default::default() }
    }
}

impl List {
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }

    fn size_class(self) -> Option<usize> {
        (self.len > 0).then(|| self.len.next_power_of_two().ilog2() as usize)
    }

    pub fn len(self) -> usize {
        self.len as usize
    }
}

impl<T: Copy> Lists<T> {
    pub fn get(&self, list: List) -> &[T] {
        &self.items[list.range()]
    }

    pub fn push(&mut self, list: &mut List, item: T) {
        self.resize(list, list.len + 1, item);
        self.items[list.range().end - 1] = item;
    }

    /// For a list that is sorted by `key`.
    pub fn insert_sorted<K: Ord>(&mut self, list: &mut List, item: T, key: impl Fn(&T) -> K) {
        let index = self.get(*list).partition_point(|other| key(other) <= key(&item));
        self.push(list, item);
        self.items[list.range()][index..].rotate_right(1);
    }

    /// Keeps the order of the rest.
    pub fn remove_first(&mut self, list: &mut List, is_it: impl Fn(&T) -> bool) {
        if let Some(index) = self.get(*list).iter().position(is_it) {
            self.items[list.range()].copy_within(index + 1.., index);
            self.resize(list, list.len - 1, self.items[list.start as usize]);
        }
    }

    /// The last item takes the index. Gives that item, unless it is the one that was removed.
    pub fn swap_remove(&mut self, list: &mut List, index: usize) -> Option<T> {
        let last = self.items[list.range().end - 1];
        self.items[list.range()][index] = last;
        self.resize(list, list.len - 1, last);
        (index < list.len()).then_some(last)
    }

    pub fn clear(&mut self, list: &mut List) {
        list.size_class().into_iter().for_each(|class| self.free[class].push(list.start));
        *list = List::default();
    }

    fn resize(&mut self, list: &mut List, len: u32, filler: T) {
        let mut resized = List { len, ..*list };
        if resized.size_class() != list.size_class() {
            resized.start = resized.size_class().map_or(0, |class| self.find_room(class, filler));
            self.items.copy_within(List { len: len.min(list.len), ..*list }.range(), resized.start as usize);
            self.clear(list);
        }
        *list = resized;
    }

    fn find_room(&mut self, class: usize, filler: T) -> u32 {
        self.free[class].pop().unwrap_or_else(|| {
            let (start, size) = (self.items.len(), 1 << class);
            if self.items.capacity() < start + size {
                // Doubling would leave much of a crowd's room unused.
                self.items.reserve_exact(size + start / 8);
            }
            self.items.resize(start + size, filler);
            start as u32
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn lists_act_as_vectors_do_and_reuse_their_room() {
        let mut dice = rand_pcg::Pcg64Mcg::seed_from_u64(1);
        let (mut lists, mut pairs) = (Lists::default(), vec![(List::default(), Vec::new()); 8]);
        for _ in 0..20_000 {
            let ((list, plain), item) = (&mut pairs[dice.random_range(0..8)], dice.random_range(0..4_u8));
            if plain.len() == 16 {
                lists.clear(list);
                plain.clear();
            } else if dice.random() {
                lists.push(list, item);
                plain.push(item);
            } else {
                lists.remove_first(list, |other| *other == item);
                plain.iter().position(|other| *other == item).map(|index| plain.remove(index));
            }
            pairs.iter().for_each(|(list, plain)| assert_eq!(lists.get(*list), plain));
        }
        assert!(lists.items.len() <= 8 * 31);
    }
}
