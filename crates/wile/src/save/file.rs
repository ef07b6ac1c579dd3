//! Saves on disk.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::SaveError;
use super::envelope::{HEAD_BYTES, read_head};

/// Reads no more than the head promises, so that a wrong file is refused at once, however large.
pub fn read_save(path: &Path) -> Result<Vec<u8>, SaveError> {
    let (file, mut bytes) = (File::open(path).map_err(SaveError::Io)?, Vec::new());
    (&file).take(HEAD_BYTES as u64).read_to_end(&mut bytes).map_err(SaveError::Io)?;
    let (.., length) = read_head(&bytes)?;
    file.take(length.saturating_add(1)).read_to_end(&mut bytes).map_err(SaveError::Io)?;
    Ok(bytes)
}

/// After a crash, the path holds all of its old contents or all of the new. It keeps its permissions.
#[cfg(not(target_os = "unknown"))]
pub fn write_save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link stays a link.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let mut draft = atomic_write_file::AtomicWriteFile::open(path)?;
    io::Write::write_all(&mut draft, bytes)?;
    draft.commit()
}

/// There is no disk.
#[cfg(target_os = "unknown")]
pub fn write_save(_: &Path, _: &[u8]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
