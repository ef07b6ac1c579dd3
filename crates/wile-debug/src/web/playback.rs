//! The page for a recording.

use std::io;
use std::sync::{Arc, RwLock};

use super::{Mode, Server, Site};
use crate::Recording;

impl Recording {
    /// Serves the debugger's page for it on a loopback port, or with 0 on a free one.
    pub fn serve(self, port: u16, title: &str) -> io::Result<Server> {
        let notice = self.is_cut_off().then(|| {
            let end = self.past.end();
            format!("The recording was cut off: its writer was killed, or is still running. It is whole up to {end} s.")
        });
        let site = Site::new(Mode::Recording, title, Arc::new(RwLock::new(self.past)), None);
        site.set_notice(notice);
        Server::start(port, Arc::new(site))
    }
}
