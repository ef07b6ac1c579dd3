//! The forward search's memory: its nodes, the table of states seen, and the open list.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hasher;

use serde::{Deserialize, Serialize};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::{FxHashSet, FxHasher};

use crate::plan::soundness::{Soundness, is_bound, is_cost, is_score};
use crate::plan::step::{IMPOSSIBLE, MAX_STEPS, PlanStep};

/// What leads to a node: a step, after the move that serves it if the two are fused.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Edge {
    pub travel: Option<PlanStep>,
    pub step: Option<PlanStep>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Node {
    pub parent: u32,
    pub root: u32,
    pub edge: Edge,
    pub depth: u32,
    /// Of the steps so far.
    pub cost: i64,
    /// The least that a whole plan through here can cost.
    pub total_bound: i64,
    /// The least that the steps to come can cost, leaving out moves.
    pub steps_bound: i64,
    /// The dearer bounds have been applied. They wait until the node comes up, as most never do.
    pub is_refined: bool,
    /// A cheaper way to the same state has been found.
    pub is_beaten: bool,
}

/// Where a node's state, and then its unused changes, lie among the words.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct StateKey {
    start: u32,
    unused: u32,
    end: u32,
    #[serde(skip)]
    hash: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Item {
    Node(u32),
    PartialExpansion(u32),
}

/// Among equal scores the one nearest its goal goes first, and then the oldest. Keys never tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct OpenEntry {
    pub score: i64,
    pub to_go: i64,
    pub item: Item,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct SearchSpace {
    pub nodes: Vec<Node>,
    keys: Vec<StateKey>,
    words: Vec<i64>,
    #[serde(skip)]
    seen: HashTable<u32>,
    queue: BinaryHeap<Reverse<OpenEntry>>,
}

#[inline]
fn hash_of(root: u32, state: &[i64], unused: &[i64]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write_u32(root);
    state.iter().chain(unused).for_each(|word| hasher.write_i64(*word));
    hasher.finish()
}

impl Node {
    /// For a node that comes after so many others.
    pub fn is_sound(&self, check: Soundness<'_>, others: usize) -> bool {
        (self.depth == 0 || (self.parent as usize) < others)
            && self.depth <= 2 * MAX_STEPS
            && (self.root as usize) < check.roots
            && check.are_steps(self.edge.travel.iter().chain(&self.edge.step))
            && is_cost(self.cost)
            && is_bound(self.total_bound)
            && (0..=IMPOSSIBLE).contains(&self.steps_bound)
    }
}

impl SearchSpace {
    /// Hashes differ between machines, so a save has none. `is_waiting` says whether a partial expansion may be in the queue.
    pub fn restore(&mut self, check: Soundness<'_>, is_waiting: impl Fn(u32) -> bool) -> bool {
        let SearchSpace { nodes, keys, words, seen, queue } = self;
        let mut expansions = FxHashSet::default();
        let is_sound = keys.len() == nodes.len()
            && queue.iter().all(|Reverse(open_entry)| match open_entry.item {
                _ if !is_score(open_entry.score) => false,
                Item::Node(node) => (node as usize) < nodes.len(),
                Item::PartialExpansion(expansion) => is_waiting(expansion) && expansions.insert(expansion),
            });
        is_sound
            && nodes.iter().enumerate().all(|(index, node)| {
                let StateKey { start, unused, end, .. } = keys[index];
                let contents = words.get(start as usize..unused as usize).zip(words.get(unused as usize..end as usize));
                let Some((state, unused)) = contents else { return false };
                keys[index].hash = hash_of(node.root, state, unused);
                if !node.is_beaten {
                    seen.insert_unique(keys[index].hash, index as u32, |other| keys[*other as usize].hash);
                }
                node.is_sound(check, index) && check.is_state(state)
            })
    }

    pub fn clear(&mut self) {
        // Wiping a table that one large search has grown would slow every small search after it.
        if self.keys.len() * 256 < self.seen.capacity() {
            for (key, index) in self.keys.iter().zip(0..) {
                if let Ok(entry) = self.seen.find_entry(key.hash, |node| *node == index) {
                    entry.remove();
                }
            }
        } else {
            self.seen.clear();
        }
        self.nodes.clear();
        self.keys.clear();
        self.words.clear();
        self.queue.clear();
    }

    /// A node's state and unused changes.
    pub fn contents(&self, node: u32) -> (&[i64], &[i64]) {
        let key = self.keys[node as usize];
        self.words[key.start as usize..key.end as usize].split_at((key.unused - key.start) as usize)
    }

    /// Stores a node, unless its state has been reached as cheaply.
    pub fn insert(&mut self, node: Node, state: &[i64], unused: &[i64]) -> Option<u32> {
        let (hash, index) = (hash_of(node.root, state, unused), self.nodes.len() as u32);
        let SearchSpace { nodes, keys, words, seen, .. } = self;
        let is_same = |other: &u32| {
            let StateKey { start, unused: middle, end, .. } = keys[*other as usize];
            words[start as usize..middle as usize] == *state
                && words[middle as usize..end as usize] == *unused
                && nodes[*other as usize].root == node.root
        };
        match seen.entry(hash, is_same, |other| keys[*other as usize].hash) {
            Entry::Occupied(entry) if nodes[*entry.get() as usize].cost <= node.cost => return None,
            Entry::Occupied(mut entry) => {
                let beaten = std::mem::replace(entry.get_mut(), index) as usize;
                nodes[beaten].is_beaten = true;
                keys.push(keys[beaten]);
            }
            Entry::Vacant(entry) => {
                entry.insert(index);
                let start = words.len() as u32;
                words.extend_from_slice(state);
                words.extend_from_slice(unused);
                keys.push(StateKey { start, unused: start + state.len() as u32, end: words.len() as u32, hash });
            }
        }
        nodes.push(node);
        Some(index)
    }

    pub fn push(&mut self, open_entry: OpenEntry) {
        self.queue.push(Reverse(open_entry));
    }

    pub fn pop(&mut self) -> Option<OpenEntry> {
        self.queue.pop().map(|Reverse(open_entry)| open_entry)
    }

    /// The least score in the queue.
    pub fn least(&self) -> Option<i64> {
        self.queue.peek().map(|Reverse(open_entry)| open_entry.score)
    }

    pub fn is_ahead_of_all(&self, open_entry: &OpenEntry) -> bool {
        self.queue.peek().is_none_or(|Reverse(next)| open_entry < next)
    }

    /// The steps from the present up to and including `last`.
    pub fn path(&self, last: &Node, steps: &mut Vec<PlanStep>) {
        steps.clear();
        let nodes =
            std::iter::successors(Some(last), |node| (node.depth > 0).then(|| &self.nodes[node.parent as usize]));
        steps.extend(nodes.flat_map(|node| [node.edge.step, node.edge.travel]).flatten());
        steps.reverse();
    }
}
