//! Which files are scenes or domains, for tools that must not write over one.

use std::path::{Path, PathBuf};

use wile_source::{Document, read_from_disk};

use crate::scene::Scene;

impl Scene {
    /// The file and all that it includes. Not stable.
    #[doc(hidden)]
    pub fn files(path: &Path) -> Vec<PathBuf> {
        let mut files = Vec::new();
        // What is not a plain file cannot be read twice, or replaced.
        if path.is_file() {
            _ = Document::load(path, &mut |path| read_from_disk(path).inspect(|_| files.push(path.into())));
        }
        files
    }

    /// Whether a file is TOML with a section of a scene or a domain, whatever its name. Not stable.
    #[doc(hidden)]
    pub fn is_source(path: &Path) -> bool {
        read_from_disk(path).is_ok_and(|file| file.has_section())
    }
}
