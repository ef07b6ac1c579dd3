//! A map in one vector. Each agent has several, nearly always empty or tiny, and a tree's nodes
//! would be most of an agent's memory.

use thin_vec::ThinVec;

#[derive(Clone, Debug)]
pub(crate) struct SortedMap<K, V>(ThinVec<(K, V)>);

impl<K, V> Default for SortedMap<K, V> {
    fn default() -> Self {
        SortedMap(ThinVec::new())
    }
}

impl<K: Ord + Copy, V> SortedMap<K, V> {
    fn find(&self, key: K) -> Result<usize, usize> {
        self.0.binary_search_by_key(&key, |(key, _)| *key)
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<&V> {
        if self.0.is_empty() { None } else { self.find(key).ok().map(|index| &self.0[index].1) }
    }

    pub fn get_mut(&mut self, key: K) -> Option<&mut V> {
        self.find(key).ok().map(|index| &mut self.0[index].1)
    }

    pub fn insert(&mut self, key: K, value: V) {
        match self.find(key) {
            Ok(index) => self.0[index].1 = value,
            Err(index) => {
                if self.0.len() < 8 {
                    self.0.reserve_exact(1);
                }
                self.0.insert(index, (key, value));
            }
        }
    }

    pub fn remove(&mut self, key: K) -> Option<V> {
        self.find(key).ok().map(|index| self.0.remove(index).1)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(K, &mut V) -> bool) {
        self.0.retain_mut(|(key, value)| keep(*key, value));
    }

    /// Keeps the entries to which `convert` gives a new key and value.
    pub fn convert(&mut self, mut convert: impl FnMut(K, V) -> Option<(K, V)>) {
        self.0 = std::mem::take(&mut self.0).into_iter().filter_map(|(key, value)| convert(key, value)).collect();
        self.0.sort_by_key(|(key, _)| *key);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> {
        self.0.iter().map(|(key, value)| (*key, value))
    }

    pub fn keys(&self) -> impl Iterator<Item = K> {
        self.0.iter().map(|(key, _)| *key)
    }
}
