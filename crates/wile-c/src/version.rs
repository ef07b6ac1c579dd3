//! Whether the library suits the header that a game was built with.

use std::ffi::c_char;

use crate::pointers::text;
use crate::status::{Status, fail, guard};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The library's version, such as "1.2.0".
#[unsafe(no_mangle)]
pub extern "C" fn wile_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Pass `WILE_VERSION`. It gives `WILE_UNSUPPORTED` if the library is older than that header, or of another major version.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_check_version(built_with: *const c_char) -> Status {
    guard(|| {
        let wanted = text(built_with, "built_with")?;
        match numbers(wanted).zip(numbers(VERSION)) {
            Some((wanted, own)) if wanted[0] == own[0] && wanted <= own => Ok(()),
            Some(_) => Err(fail(
                Status::Unsupported,
                format_args!(
                    "this code is for Wile {wanted}, but the library is {VERSION}; use the one that came with it"
                ),
            )),
            None => Err(fail(Status::BadArgument, format_args!("`{wanted}` is no version"))),
        }
    })
}

/// It allocates nothing, so the check may come before `wile_set_allocator`.
fn numbers(version: &str) -> Option<[u32; 3]> {
    let mut parts = version.splitn(3, '.').map(|part| part.parse().ok());
    Some([parts.next()??, parts.next()??, parts.next()??])
}
