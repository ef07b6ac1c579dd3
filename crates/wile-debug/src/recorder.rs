//! Writes a recording.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use wile::Runtime;

use crate::format::{Header, MARK, MAX_FRAME_BYTES, VERSION, frame_too_large};
use crate::observe::Observer;

/// Writes what happens in a runtime: its domain, its world, and every agent's plans.
///
/// The rejections of [watched](Runtime::watch) agents are written as they were. Those of others are
/// worked out later from the recorded world, in which a sensor that the agent never asked gives its default.
pub struct Recorder<W: Write = File> {
    out: W,
    observer: Observer,
    line: Vec<u8>,
    has_failed: bool,
}

impl Recorder {
    /// Starts a file, in place of any that is there.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Recorder> {
        Recorder::new(File::create(path)?)
    }
}

impl<W: Write> Recorder<W> {
    /// Starts a recording in `out`, which needs no buffer.
    pub fn new(out: W) -> io::Result<Self> {
        let mut recorder = Recorder { out, observer: Observer::default(), line: Vec::new(), has_failed: false };
        recorder.write(&Header { wile: MARK.into(), format: VERSION })?;
        Ok(recorder)
    }

    /// Call it after each tick, always with the same runtime. What it has written survives a crash of the game.
    ///
    /// After an error it writes no more, so that the recording opens up to that moment.
    pub fn record(&mut self, runtime: &mut Runtime) -> io::Result<()> {
        let result = match (!self.has_failed).then(|| self.observer.observe(runtime)) {
            None => Err(io::Error::other("the recording has stopped after an earlier error")),
            Some((_, true)) => Err(io::Error::other("a recording follows one runtime, and this is another")),
            Some((frame, false)) => self.write(&frame),
        };
        if result.is_err() {
            (self.has_failed, self.observer) = (true, Observer::default());
        }
        result
    }

    /// Ends the recording, and gives back what it was written to.
    pub fn into_inner(self) -> W {
        self.out
    }

    fn write(&mut self, entry: &impl serde::Serialize) -> io::Result<()> {
        self.line.clear();
        serde_json::to_writer(&mut self.line, entry)?;
        self.line.push(b'\n');
        if self.line.len() > MAX_FRAME_BYTES {
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, frame_too_large()));
        }
        self.out.write_all(&self.line)?;
        self.out.flush()
    }
}

impl<W: Write> std::fmt::Debug for Recorder<W> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recorder").finish_non_exhaustive()
    }
}
