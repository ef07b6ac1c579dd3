//! Where the full blocks of a series are put: compressed in memory, and beyond some size in a temporary file.
//!
//! The recording's own file would not do, as the next run may write over it while it is open.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use lz4_flex::block::{compress_prepend_size, decompress_size_prepended};

/// The default keeps all in memory.
#[derive(Default)]
pub struct Shelf {
    /// How many more bytes stay in memory, if there is a limit.
    room: Option<usize>,
    overflow: Option<Arc<Overflow>>,
}

/// The system deletes it when it is closed, even by a crash.
pub struct Overflow {
    file: Mutex<File>,
    /// Why a block could not be read back.
    failure: OnceLock<String>,
}

pub enum Block {
    Held(Box<[u8]>),
    Spilled { overflow: Arc<Overflow>, offset: u64, length: usize },
}

impl Shelf {
    pub fn with_room(bytes: usize) -> Shelf {
        Shelf { room: Some(bytes), overflow: None }
    }

    pub fn put(&mut self, bytes: &[u8]) -> Block {
        let packed = compress_prepend_size(bytes);
        match self.room {
            Some(room) if room >= packed.len() => self.room = Some(room - packed.len()),
            Some(_) => match self.spill(&packed) {
                Ok(block) => return block,
                // With no disk to use, or a full one, the recording still opens.
                Err(_) => self.room = None,
            },
            None => {}
        }
        // A copy, as shrinking it in place would leave a gap after each block.
        Block::Held(packed.as_slice().into())
    }

    fn spill(&mut self, packed: &[u8]) -> io::Result<Block> {
        let overflow = match &self.overflow {
            Some(overflow) => overflow,
            None => self
                .overflow
                .insert(Arc::new(Overflow { file: tempfile::tempfile()?.into(), failure: OnceLock::new() })),
        };
        let mut file = overflow.file.lock().unwrap_or_else(PoisonError::into_inner);
        let offset = file.seek(SeekFrom::End(0))?;
        file.write_all(packed)?;
        Ok(Block::Spilled { overflow: overflow.clone(), offset, length: packed.len() })
    }

    /// An error if a block has been lost, so that an answer may have left something out.
    pub fn check(&self) -> io::Result<()> {
        match self.overflow.as_ref().and_then(|overflow| overflow.failure.get()) {
            Some(cause) => Err(io::Error::other(format!("the recording's temporary file cannot be read: {cause}"))),
            None => Ok(()),
        }
    }
}

impl Overflow {
    fn read(&self, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        let (mut file, mut packed) = (self.file.lock().unwrap_or_else(PoisonError::into_inner), vec![0; length]);
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut packed)?;
        decompress_size_prepended(&packed).map_err(io::Error::other)
    }
}

impl Block {
    /// Empty if it is lost, which [`Shelf::check`] then tells.
    pub fn bytes(&self) -> Vec<u8> {
        match self {
            Block::Held(packed) => decompress_size_prepended(packed).expect("`put` compressed it"),
            Block::Spilled { overflow, offset, length } => overflow
                .read(*offset, *length)
                .inspect_err(|cause| _ = overflow.failure.set(cause.to_string()))
                .unwrap_or_default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_beyond_the_room_go_to_the_file_and_come_back() {
        let mut shelf = Shelf::with_room(100);
        let contents: Vec<Vec<u8>> = (0..50).map(|byte| vec![byte; 1000]).collect();
        let blocks: Vec<_> = contents.iter().map(|bytes| shelf.put(bytes)).collect();
        let held = blocks.iter().map(|block| if let Block::Held(packed) = block { packed.len() } else { 0 });
        assert!((1..=100).contains(&held.sum::<usize>()));
        assert_eq!(blocks.iter().map(Block::bytes).collect::<Vec<_>>(), contents);
        shelf.check().unwrap();
    }

    #[test]
    fn a_block_that_is_lost_is_an_error() {
        let mut shelf = Shelf::with_room(0);
        let block = shelf.put(b"a tick");
        shelf.overflow.as_ref().unwrap().file.lock().unwrap().set_len(0).unwrap();
        assert!(block.bytes().is_empty());
        assert!(shelf.check().unwrap_err().to_string().contains("temporary file"));
    }
}
