//! What surrounds a save in every version: a mark, the version, a checksum and the length.

use std::hash::Hasher;

use super::SaveError;
use super::format::{Save, SavedAdditions, VERSION};

const MARK: [u8; 8] = *b"WILESAVE";
/// The mark, then the version, the checksum and the length of the body, each as 8 bytes with the lowest first.
pub(super) const HEAD_BYTES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum FileSort {
    World,
    Agent,
}

/// FNV-1a, which is the same on every machine.
pub(crate) fn checksum(bytes: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

pub(crate) fn seal(save: &Save<'_>, added: &SavedAdditions<'_>) -> Vec<u8> {
    let body = super::encode(&(save, added));
    let [version, checksum, length] = [VERSION.into(), checksum(&body), body.len() as u64].map(u64::to_le_bytes);
    [&MARK[..], &version, &checksum, &length, &body].concat()
}

/// Whether bytes start as a save does.
pub fn is_save(bytes: &[u8]) -> bool {
    bytes.starts_with(&MARK)
}

/// The version, and the checksum and the length of the body.
pub(super) fn read_head(bytes: &[u8]) -> Result<(u32, u64, u64), SaveError> {
    match bytes.as_chunks::<8>().0 {
        [MARK, version, checksum, length, ..] => match u32::try_from(u64::from_le_bytes(*version)) {
            Ok(version @ 1..=VERSION) => Ok((version, u64::from_le_bytes(*checksum), u64::from_le_bytes(*length))),
            Ok(version @ 1..) => Err(SaveError::TooNew { version }),
            _ => Err(SaveError::Damaged("its version is none that there has been".into())),
        },
        _ if bytes.is_empty() => Err(SaveError::Damaged("it is empty".into())),
        _ if bytes.iter().zip(MARK).all(|(byte, mark)| *byte == mark) => {
            Err(SaveError::Damaged("it is cut short".into()))
        }
        _ => Err(SaveError::NotASave),
    }
}

pub(crate) fn open(bytes: &[u8], sort: FileSort) -> Result<(Save<'_>, SavedAdditions<'_>), SaveError> {
    let ((version, sum, length), body) = (read_head(bytes)?, &bytes[HEAD_BYTES..]);
    let decode = || match version {
        1 => postcard::from_bytes::<Save<'_>>(body).map(|save| (save, SavedAdditions::default())),
        _ => postcard::from_bytes(body),
    };
    let damage = match body.len() as u64 {
        found if found < length => format!("it is cut short by {} bytes", length - found),
        found if found > length => "other bytes follow its end".into(),
        _ if checksum(body) != sum => "its checksum does not match its contents".into(),
        _ => match (decode(), sort) {
            (Ok((save, added)), _) if save.sort == sort => return Ok((save, added)),
            (Ok(_), FileSort::World) => {
                return Err(SaveError::Mismatch("this save is of one agent, not a world".into()));
            }
            (Ok(_), FileSort::Agent) => {
                return Err(SaveError::Mismatch("this save is of a world, not one agent".into()));
            }
            (Err(_), _) => "its contents cannot be read".into(),
        },
    };
    Err(SaveError::Damaged(damage))
}
