//! What a build without the `debugger` feature has in place of `tools.rs`, so that it exports the same functions.

use wile::Runtime;

use crate::status::{Checked, Status, fail};

#[derive(Default)]
pub(crate) struct Tools {}

fn absent<T>() -> Checked<T> {
    Err(fail(Status::Unsupported, "this library was built without the `debugger` feature"))
}

impl Tools {
    pub fn serve(&mut self, _: u16) -> Checked {
        absent()
    }

    pub fn url(&mut self) -> Checked<String> {
        absent()
    }

    pub fn edit(&mut self, _: &str) -> Checked {
        absent()
    }

    pub fn update(&mut self, _: &mut Runtime) -> f64 {
        1.0
    }

    pub fn stop_serving(&mut self) {}

    pub fn start_recording(&mut self, _: &str) -> Checked {
        absent()
    }

    pub fn record(&mut self, _: &mut Runtime) {}

    pub fn stop_recording(&mut self) -> Checked {
        Ok(())
    }
}
