//! A runtime's debugger and recorder.

use std::io;

use wile::Runtime;
use wile_debug::{Debugger, Recorder};

use crate::status::{Checked, Status, fail};

#[derive(Default)]
pub(crate) struct Tools {
    debugger: Option<Debugger>,
    recorder: Option<io::Result<Recorder>>,
}

impl Tools {
    fn debugger(&mut self) -> Checked<&mut Debugger> {
        self.debugger.as_mut().ok_or_else(|| fail(Status::Mismatch, "the debugger has not been started"))
    }

    pub fn serve(&mut self, port: u16) -> Checked {
        if !self.debugger.as_ref().is_some_and(|debugger| debugger.url().ends_with(&format!(":{port}/"))) {
            self.debugger = Some(Debugger::serve(port)?);
        }
        Ok(())
    }

    pub fn url(&mut self) -> Checked<String> {
        Ok(self.debugger()?.url())
    }

    pub fn edit(&mut self, path: &str) -> Checked {
        Ok(self.debugger()?.edit(path)?)
    }

    pub fn update(&mut self, ai: &mut Runtime) -> f64 {
        self.debugger.as_mut().map_or(1.0, |debugger| debugger.update(ai))
    }

    pub fn stop_serving(&mut self) {
        self.debugger = None;
    }

    pub fn start_recording(&mut self, path: &str) -> Checked {
        self.recorder = Some(Ok(Recorder::create(path)?));
        Ok(())
    }

    pub fn record(&mut self, ai: &mut Runtime) {
        if let Some(Ok(recorder)) = &mut self.recorder
            && let Err(error) = recorder.record(ai)
        {
            self.recorder = Some(Err(error));
        }
    }

    pub fn stop_recording(&mut self) -> Checked {
        Ok(self.recorder.take().transpose().map(drop)?)
    }
}
