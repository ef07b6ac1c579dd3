//! Many short lists in one buffer.

use std::ops::Index;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::plan) struct Jagged<T> {
    /// Where each starts and ends.
    spans: Vec<(u32, u32)>,
    items: Vec<T>,
}

impl<T> Default for Jagged<T> {
    fn default() -> Self {
        Jagged { spans: Vec::new(), items: Vec::new() }
    }
}

impl<T: Copy> Jagged<T> {
    pub fn clear(&mut self) {
        self.spans.clear();
        self.items.clear();
    }

    /// Adds a list, and gives its index.
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) -> u32 {
        let start = self.items.len() as u32;
        self.items.extend(list);
        self.spans.push((start, self.items.len() as u32));
        self.spans.len() as u32 - 1
    }

    pub fn push_copy(&mut self, list: u32) {
        let ((from, to), start) = (self.spans[list as usize], self.items.len() as u32);
        self.items.extend_from_within(from as usize..to as usize);
        self.spans.push((start, self.items.len() as u32));
    }

    pub fn len(&self) -> u32 {
        self.spans.len() as u32
    }

    /// Of all lists.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn list_mut(&mut self, list: u32) -> &mut [T] {
        let (start, end) = self.spans[list as usize];
        &mut self.items[start as usize..end as usize]
    }

    /// Becomes so many lists, each with the items that `pairs` give for it, in their order.
    pub fn group(&mut self, lists: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) {
        self.clear();
        self.spans.resize(lists, (0, 0));
        pairs.clone().for_each(|(list, _)| self.spans[list as usize].1 += 1);
        let mut total = 0;
        for span in &mut self.spans {
            (*span, total) = ((total, total), total + span.1);
        }
        if let Some((_, filler)) = pairs.clone().next() {
            self.items.resize(total as usize, filler);
        }
        pairs.for_each(|(list, item)| {
            let (_, end) = &mut self.spans[list as usize];
            self.items[*end as usize] = item;
            *end += 1;
        });
    }

    /// For one that a save has brought.
    pub fn is_sound(&self) -> bool {
        self.spans.iter().all(|(start, end)| start <= end && *end as usize <= self.items.len())
    }
}

impl<T> Index<u32> for Jagged<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: u32) -> &[T] {
        let (start, end) = self.spans[list as usize];
        &self.items[start as usize..end as usize]
    }
}
