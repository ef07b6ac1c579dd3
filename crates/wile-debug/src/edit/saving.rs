//! Writes a draft's files.

use std::fs;
use std::io::{self, Write};

use atomic_write_file::AtomicWriteFile;
use wile_source::read_from_disk;

use super::files::Files;
use super::history::History;
use super::sheet::{Sheet, Version, short_name};
use super::text::Outcome;

/// Writes the draft beside the real file, which a symbolic link may lead to. It has that file's permissions.
pub fn stage(sheet: &Sheet) -> io::Result<AtomicWriteFile> {
    if fs::metadata(&sheet.identity)?.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let mut staged = AtomicWriteFile::open(&sheet.identity)?;
    staged.write_all(sheet.version.text.as_bytes())?;
    staged.sync_all()?;
    Ok(staged)
}

fn is_as_left(sheet: &Sheet) -> bool {
    read_from_disk(&sheet.path).is_ok_and(|disk| disk.text == sheet.saved && disk.identity == sheet.identity)
}

/// Saves those with unsaved edits, and says how many. None is replaced until all are written out.
pub fn save_all(Files { root, sheets, .. }: &mut Files, history: &mut History) -> Outcome<usize> {
    let unsaved: Vec<_> = sheets.iter_mut().filter(|sheet| sheet.is_unsaved()).collect();
    let refusal = |sheet: &Sheet, why: &str| format!("Nothing was saved: {} {why}.", short_name(&sheet.path, root));
    let staged = unsaved.iter().map(|sheet| match sheet.obstacle() {
        Some(obstacle) => Err(refusal(sheet, obstacle)),
        None => stage(sheet).map_err(|cause| refusal(sheet, &format!("cannot be written, as {cause}"))),
    });
    let staged: Vec<_> = staged.collect::<Outcome<_>>()?;
    if let Some(sheet) = unsaved.iter().find(|sheet| !is_as_left(sheet)) {
        return Err(refusal(sheet, "has just changed on disk"));
    }
    let count = staged.len();
    for (sheet, staged) in unsaved.into_iter().zip(staged) {
        staged.commit().map_err(|cause| format!("{} was not saved: {cause}.", short_name(&sheet.path, root)))?;
        history.versions_of(&sheet.path).for_each(|version| version.outlive_save(&sheet.saved, &sheet.version.text));
        sheet.saved = sheet.version.text.clone();
        sheet.version = Version::of(&sheet.saved);
    }
    Ok(count)
}

/// Puts a missing file back as it last was. It never replaces one.
pub fn put_back(sheet: &Sheet) -> io::Result<()> {
    sheet.identity.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::File::create_new(&sheet.identity)?.write_all(sheet.saved.as_bytes())
}
