//! Writes a draft's files.

use std::fs;
use std::io::{self, Write};

use atomic_write_file::AtomicWriteFile;
use wile_source::read_from_disk;

use super::buffer::{Buffer, Version, short_name};
use super::files::Files;
use super::history::History;
use super::text::Outcome;

/// Writes the draft beside the real file, which a symbolic link may lead to. It has that file's permissions.
pub fn stage(buffer: &Buffer) -> io::Result<AtomicWriteFile> {
    if fs::metadata(&buffer.identity)?.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let mut staged = AtomicWriteFile::open(&buffer.identity)?;
    staged.write_all(buffer.version.text.as_bytes())?;
    staged.sync_all()?;
    Ok(staged)
}

fn is_as_left(buffer: &Buffer) -> bool {
    read_from_disk(&buffer.path).is_ok_and(|disk| disk.text == buffer.saved && disk.identity == buffer.identity)
}

/// Saves those with unsaved edits, and says how many. None is replaced until all are written out.
pub fn save_all(Files { root, buffers, .. }: &mut Files, history: &mut History) -> Outcome<usize> {
    let unsaved: Vec<_> = buffers.iter_mut().filter(|buffer| buffer.is_unsaved()).collect();
    let refusal = |buffer: &Buffer, why: &str| format!("Nothing was saved: {} {why}.", short_name(&buffer.path, root));
    let staged = unsaved.iter().map(|buffer| match buffer.obstacle() {
        Some(obstacle) => Err(refusal(buffer, obstacle)),
        None => stage(buffer).map_err(|cause| refusal(buffer, &format!("cannot be written, as {cause}"))),
    });
    let staged: Vec<_> = staged.collect::<Outcome<_>>()?;
    if let Some(buffer) = unsaved.iter().find(|buffer| !is_as_left(buffer)) {
        return Err(refusal(buffer, "has just changed on disk"));
    }
    let count = staged.len();
    for (buffer, staged) in unsaved.into_iter().zip(staged) {
        staged.commit().map_err(|cause| format!("{} was not saved: {cause}.", short_name(&buffer.path, root)))?;
        history.versions_of(&buffer.path).for_each(|version| version.outlive_save(&buffer.saved, &buffer.version));
        buffer.saved = buffer.version.text.clone();
        buffer.version = Version::of(&buffer.saved);
    }
    Ok(count)
}

/// Puts a missing file back as it last was. It never replaces one.
pub fn put_back(buffer: &Buffer) -> io::Result<()> {
    buffer.identity.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::File::create_new(&buffer.identity)?.write_all(buffer.saved.as_bytes())
}
