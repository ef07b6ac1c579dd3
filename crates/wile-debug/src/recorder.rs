//! Writes a recording.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

use wile::Runtime;

use crate::format::{END, Header, MARK, MAX_FRAME_BYTES, VERSION, frame_too_large};
use crate::observe::Observer;
use crate::scenery::Scenery;

/// Writes what happens in a runtime: its domain, its world, and every agent's plans.
///
/// The rejections of [watched](Runtime::watch) agents are written as they were. Those of others are
/// worked out later from the recorded world, in which a sensor that the agent never asked gives its default.
///
/// Dropping it finishes the recording. One that is never finished [was cut off](crate::Recording::is_cut_off).
pub struct Recorder<W: Write = File> {
    /// `None` once the recording is finished.
    out: Option<W>,
    /// Whether another recording has taken its place, and must not get this one's end.
    is_replaced: fn(&mut W) -> bool,
    observer: Observer,
    line: Vec<u8>,
    has_failed: bool,
}

impl Recorder {
    /// Starts a file, in place of any that is there.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Recorder> {
        let mut recorder = Recorder::new(File::create(path)?)?;
        recorder.is_replaced = |file| {
            let length = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
            length.is_some_and(|length| file.stream_position().is_ok_and(|written| written != length))
        };
        Ok(recorder)
    }
}

impl<W: Write> Recorder<W> {
    /// Starts a recording in `out`, which needs no buffer.
    pub fn new(out: W) -> io::Result<Self> {
        let (observer, line) = Default::default();
        let mut recorder = Recorder { out: Some(out), is_replaced: |_| false, observer, line, has_failed: true };
        recorder.write(&Header { wile: MARK.into(), format: VERSION })?;
        recorder.has_failed = false;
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

    /// Like [`record`](Self::record), with the scene's walls, routes and answers. Not stable.
    #[cfg(feature = "server")]
    #[doc(hidden)]
    pub fn record_scene(&mut self, sandbox: &mut wile_sandbox::Sandbox) -> io::Result<()> {
        self.observer.scenery.follow(sandbox);
        self.record(sandbox.runtime_mut())
    }

    /// The walls and routes that the recording's map will show.
    pub fn scenery(&mut self) -> &mut Scenery {
        &mut self.observer.scenery
    }

    /// Finishes the recording, and gives back what it was written to.
    pub fn into_inner(mut self) -> W {
        self.finish().expect("only this and `drop` finish a recording")
    }

    /// If the end cannot be written, the recording opens with every tick, and as cut off.
    fn finish(&mut self) -> Option<W> {
        let mut out = self.out.take()?;
        if !self.has_failed && !(self.is_replaced)(&mut out) {
            _ = out.write_all(&[END, b"\n"].concat()).and_then(|()| out.flush());
        }
        Some(out)
    }

    fn write(&mut self, entry: &impl serde::Serialize) -> io::Result<()> {
        self.line.clear();
        serde_json::to_writer(&mut self.line, entry)?;
        self.line.push(b'\n');
        if self.line.len() > MAX_FRAME_BYTES {
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, frame_too_large()));
        }
        self.out.iter_mut().try_for_each(|out| out.write_all(&self.line).and_then(|()| out.flush()))
    }
}

impl<W: Write> Drop for Recorder<W> {
    fn drop(&mut self) {
        // A game that panics has crashed.
        if !std::thread::panicking() {
            self.finish();
        }
    }
}

impl<W: Write> std::fmt::Debug for Recorder<W> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recorder").finish_non_exhaustive()
    }
}
