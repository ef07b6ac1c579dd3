//! Reads a recording, and answers questions about it.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use wile::Explanation;
use wile_source::shortened;

use crate::format::{END, Frame, Header, MARK, MAX_FRAME_BYTES, VERSION, frame_too_large};
use crate::past::Past;
use crate::{Alternative, Error};

const MAX_HEADER_BYTES: u64 = 4096;
/// Of the compressed past.
const MAX_BYTES_IN_MEMORY: usize = 128 << 20;

/// What a [`Recorder`](crate::Recorder) wrote.
///
/// It is kept compressed, and beyond 128 MiB of that in a temporary file. Its own file is not needed once it is open.
pub struct Recording {
    pub(crate) past: Past,
    is_cut_off: bool,
}

impl Recording {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Recording, Error> {
        Recording::read(BufReader::new(File::open(path)?))
    }

    /// Whether the file starts as a recording does. Not stable.
    #[doc(hidden)]
    pub fn is_at(path: impl AsRef<Path>) -> bool {
        File::open(path).is_ok_and(|file| read_header(&mut BufReader::new(file)).is_ok())
    }

    /// Reads a recording. One that was cut off opens up to its last whole tick.
    pub fn read(mut input: impl BufRead) -> Result<Recording, Error> {
        let version = read_header(&mut input)?;
        if !(1..=VERSION).contains(&version) {
            let message =
                format!("this recording has format {version}, and this release of Wile reads formats 1 to {VERSION}");
            return Err(Error::Format { line: 1, message });
        }
        let (mut past, mut text) = (Past::with_room(MAX_BYTES_IN_MEMORY), Vec::new());
        past.lacks_remaining_costs = version == 1;
        let (mut is_torn, mut has_ended) = (false, false);
        for line in 2.. {
            text.clear();
            let length = input.by_ref().take(MAX_FRAME_BYTES as u64 + 1).read_until(b'\n', &mut text)?;
            if length > MAX_FRAME_BYTES {
                return Err(Error::Format { line, message: frame_too_large() });
            }
            let damaged = |cause: String| Error::Format {
                line,
                message: shortened(format!("the recording is damaged: {cause}")),
            };
            // After a crash, a file system may leave zeros where the rest was to go.
            let written = text.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1);
            match serde_json::from_slice::<Frame>(&text[..written]) {
                Err(_) if length == 0 => break,
                Err(_) if text.trim_ascii().is_empty() => {}
                _ if has_ended => return Err(damaged("more follows its end".into())),
                Ok(frame) => past.add(frame).map_err(damaged)?,
                Err(_) if text[..written].trim_ascii() == END => has_ended = true,
                Err(_) if (!text.ends_with(b"\n") || text.contains(&0)) && input.fill_buf()?.is_empty() => {
                    is_torn = true
                }
                Err(cause) => return Err(damaged(format!("no whole tick at column {}", cause.column()))),
            }
        }
        if past.is_empty() {
            return Err(Error::Format { line: 2, message: "the recording ends before its first tick".into() });
        }
        Ok(Recording { past, is_cut_off: is_torn || version > 1 && !has_ended })
    }

    /// The times of its first and last ticks, in seconds.
    pub fn span(&self) -> std::ops::RangeInclusive<f64> {
        self.past.start()..=self.past.end()
    }

    /// Whether its writer never finished it: that crashed, was killed, or is still running.
    ///
    /// Of a recording in format 1, this is known only if it ends in a part of a tick.
    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    /// What the named agent was doing after the last tick at or before `time`, why nothing else, and what came before.
    pub fn explain(&self, agent: &str, time: f64) -> Result<Explanation, Error> {
        let (id, time) = self.past.find_agent(agent, time)?;
        self.past.checked(self.past.explain(id, time))
    }

    /// Why the agent was not then pursuing the goal, or using the action, of this name.
    pub fn why_not(&self, agent: &str, time: f64, name: &str) -> Result<Alternative, Error> {
        let (id, time) = self.past.find_agent(agent, time)?;
        self.past.checked(self.past.alternative(id, time, name))
    }
}

/// The format's version.
fn read_header(input: &mut impl BufRead) -> Result<u64, Error> {
    let mut line = Vec::new();
    input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)?;
    let header = serde_json::from_slice::<Header>(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line)).ok();
    let message = match str::from_utf8(&line) {
        Err(cause) if cause.error_len().is_some() => "this is not a Wile recording, which is UTF-8 text",
        _ => "this is not a Wile recording; `wile run SCENE --record OUT` makes one",
    };
    header
        .filter(|header| header.wile == MARK)
        .map(|header| header.format)
        .ok_or(Error::Format { line: 1, message: message.into() })
}

impl std::fmt::Debug for Recording {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recording").finish_non_exhaustive()
    }
}
