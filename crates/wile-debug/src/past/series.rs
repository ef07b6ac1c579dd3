//! A value that changes often, packed so that hours of it fit. Only the samples that are asked for are unpacked.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::shelf::{Block, Shelf};

// Each series has a block in the making, and each question unpacks a whole one, so they are small.
const BLOCK_BYTES: usize = 2000;
// Large samples compress well only with several of their like.
const BLOCK_SAMPLES: usize = 16;
const LARGE_BLOCK_BYTES: usize = 7000;
/// Fewer bytes take no more than a block's place in the index.
const WORTH_SEALING: usize = 64;
/// A sample's time and its length.
const HEAD_BYTES: usize = 8 + 4;

/// Samples in order of time. Each holds until the next.
pub struct Series<T> {
    /// Each with the time of its first sample.
    sealed: Vec<(f64, Block)>,
    /// The block in the making.
    open: Vec<u8>,
    of: PhantomData<fn() -> T>,
}

impl<T> Default for Series<T> {
    fn default() -> Self {
        Series { sealed: Vec::new(), open: Vec::new(), of: PhantomData }
    }
}

/// Each sample's time, and where in the block its value is.
fn places(block: &[u8]) -> impl Iterator<Item = (f64, Range<usize>)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (time, rest) = block.get(next..)?.split_first_chunk()?;
        let start = next + HEAD_BYTES;
        next = start + u32::from_le_bytes(*rest.first_chunk()?) as usize;
        Some((f64::from_le_bytes(*time), start..next))
    })
}

/// MessagePack keeps every `f64` as it is, and with names it allows for the fields that the format leaves out.
fn pack(block: &mut Vec<u8>, time: f64, value: &impl Serialize) {
    block.extend(time.to_le_bytes());
    block.extend([0; 4]);
    let start = block.len();
    rmp_serde::encode::write_named(block, value).expect("a `Vec` takes any value");
    let length = (block.len() - start) as u32;
    block[start - 4..start].copy_from_slice(&length.to_le_bytes());
}

fn unpack<T: DeserializeOwned>(block: &[u8], (time, place): (f64, Range<usize>)) -> (f64, T) {
    (time, rmp_serde::from_slice(&block[place]).expect("`pack` wrote it"))
}

impl<T: Serialize + DeserializeOwned> Series<T> {
    pub fn push(&mut self, shelf: &mut Shelf, time: f64, value: &T) {
        pack(&mut self.open, time, value);
        let length = self.open.len();
        if length >= LARGE_BLOCK_BYTES || length >= BLOCK_BYTES && places(&self.open).nth(BLOCK_SAMPLES - 1).is_some() {
            self.seal(shelf);
        }
    }

    /// Ends the block in the making, because it is full or no more is expected.
    pub fn seal(&mut self, shelf: &mut Shelf) {
        if let Some(start) = self.open_since().filter(|_| self.open.len() >= WORTH_SEALING) {
            if self.sealed.len() == self.sealed.capacity() {
                // The index is what grows with a recording's length, so it does not double.
                self.sealed.reserve_exact(self.sealed.len() / 4 + 1);
            }
            self.sealed.push((start, shelf.put(&std::mem::take(&mut self.open))));
        }
    }

    fn open_since(&self) -> Option<f64> {
        places(&self.open).next().map(|(time, _)| time)
    }

    /// How many blocks start at or before `time`. The open one comes last.
    fn blocks_until(&self, time: f64) -> usize {
        match self.open_since() {
            Some(start) if start <= time => self.sealed.len() + 1,
            _ => self.sealed.partition_point(|(start, _)| *start <= time),
        }
    }

    fn block(&self, index: usize) -> Cow<'_, [u8]> {
        self.sealed.get(index).map_or(Cow::Borrowed(&self.open), |(_, block)| block.bytes().into())
    }

    pub fn first_time(&self) -> Option<f64> {
        self.sealed.first().map(|(start, _)| *start).or_else(|| self.open_since())
    }

    /// The sample that holds at `time`, and since when.
    pub fn sample_at(&self, time: f64) -> Option<(f64, T)> {
        let block = self.block(self.blocks_until(time).checked_sub(1)?);
        places(&block).take_while(|(start, _)| *start <= time).last().map(|place| unpack(&block, place))
    }

    pub fn at(&self, time: f64) -> Option<T> {
        self.sample_at(time).map(|(_, value)| value)
    }

    /// The samples that start from `from` to `to`.
    pub fn between(&self, from: f64, to: f64) -> impl DoubleEndedIterator<Item = (f64, T)> {
        (self.blocks_until(from.next_down()).saturating_sub(1)..self.blocks_until(to)).flat_map(move |index| {
            let block = self.block(index);
            let wanted: Vec<_> = places(&block).filter(|(start, _)| (from..=to).contains(start)).collect();
            wanted.into_iter().map(move |place| unpack(&block, place))
        })
    }

    /// The samples up to `time`, latest first.
    pub fn back_from(&self, time: f64) -> impl Iterator<Item = (f64, T)> {
        self.between(f64::NEG_INFINITY, time).rev()
    }

    /// The samples that hold at some time from `from` to `to`.
    pub fn during(&self, from: f64, to: f64) -> impl DoubleEndedIterator<Item = (f64, T)> {
        self.sample_at(from).filter(|(start, _)| *start <= to).into_iter().chain(self.between(from.next_up(), to))
    }

    /// Drops the samples up to `time`, and puts `first` in their place.
    pub fn replace_until(&mut self, time: f64, first: Option<(f64, T)>) {
        let Some(index) = self.blocks_until(time).checked_sub(1) else { return };
        let (old, mut new) = (self.block(index), Vec::new());
        first.iter().for_each(|(start, value)| pack(&mut new, *start, value));
        let cut = places(&old).take_while(|(start, _)| *start <= time).last().map_or(0, |(_, place)| place.end);
        new.extend(&old[cut..]);
        if index == self.sealed.len() {
            (self.sealed, self.open) = (Vec::new(), new);
        } else {
            let rest = places(&new).next().map(|(start, _)| (start, Shelf::default().put(&new)));
            self.sealed.splice(..=index, rest);
        }
    }

    /// Keeps the sample that holds at `time`, and all later ones.
    pub fn forget_before(&mut self, time: f64) {
        self.replace_until(time, self.sample_at(time));
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::super::Track;
    use super::*;

    #[test]
    fn it_answers_as_a_plain_track_does_across_blocks_and_after_forgetting() {
        let (mut rng, mut shelf) = (Pcg64Mcg::seed_from_u64(1), Shelf::with_room(5000));
        let (mut series, mut track, mut now) = (Series::default(), Track::default(), 0.0);
        for number in 0..3000 {
            // Samples often share a time, and then may lie on both sides of a block's end.
            now += f64::from(rng.random_bool(0.3));
            let value = format!("{number}{}", "x".repeat(if number % 97 == 0 { 9000 } else { number % 150 }));
            series.push(&mut shelf, now, &value);
            track.push(now, value);
            let start = track.first_time().unwrap();
            let [from, to] = [(); 2].map(|()| (rng.random_range(start - 2.0..now + 2.0) * 2.0).round() / 2.0);
            match number % 50 {
                0 => series.seal(&mut shelf),
                1 | 2 if number % 400 < 3 => _ = (series.forget_before(from), track.forget_before(from)),
                3..10 => {
                    assert_eq!((series.at(from).as_ref(), series.first_time()), (track.at(from), track.first_time()));
                    assert!(series.during(from, to).eq(track.during(from, to).cloned()), "{from} to {to}");
                    assert!(series.back_from(to).eq(track.until(to).rev().cloned()), "until {to}");
                    let within = track.until(to).filter(|(time, _)| *time >= from).cloned();
                    assert!(series.between(from, to).eq(within), "{from} to {to}");
                }
                _ => {}
            }
        }
        assert!(series.sealed.len() > 5);
    }
}
