//! Reads and writes what the caller points at.

use std::ffi::{CStr, c_char};
use std::ptr;

use crate::status::{Checked, Status, fail};

pub(crate) fn require<T>(pointer: *const T, name: &str) -> Checked {
    if pointer.is_null() { Err(fail(Status::NullPointer, format_args!("`{name}` is null"))) } else { Ok(()) }
}

pub(crate) unsafe fn handle<'a, T>(pointer: *const T, name: &str) -> Checked<&'a T> {
    require(pointer, name).map(|()| &*pointer)
}

pub(crate) unsafe fn free<T>(pointer: *mut T) {
    if !pointer.is_null() {
        drop(Box::from_raw(pointer));
    }
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Checked<&'a str> {
    require(pointer, name)?;
    CStr::from_ptr(pointer).to_str().map_err(|why| fail(Status::BadText, format_args!("`{name}` is not UTF-8: {why}")))
}

pub(crate) unsafe fn optional_text<'a>(pointer: *const c_char, name: &str) -> Checked<Option<&'a str>> {
    (!pointer.is_null()).then(|| text(pointer, name)).transpose()
}

pub(crate) unsafe fn slice<'a, T>(pointer: *const T, count: usize, name: &str) -> Checked<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    require(pointer, name)?;
    if std::alloc::Layout::array::<T>(count).is_err() {
        return Err(fail(Status::BadArgument, format_args!("`{name}` cannot have {count} items")));
    }
    Ok(std::slice::from_raw_parts(pointer, count))
}

/// The pointer is checked first, so that a null one changes nothing.
pub(crate) unsafe fn answer<T>(out: *mut T, find: impl FnOnce() -> Checked<T>) -> Checked {
    require(out, "out")?;
    find().map(|value| out.write(value))
}

pub(crate) fn require_room(needed: usize, capacity: usize, unit: &str) -> Checked {
    if needed > capacity {
        return Err(fail(Status::ShortBuffer, format_args!("the buffer holds {capacity} {unit}, and needs {needed}")));
    }
    Ok(())
}

pub(crate) unsafe fn write_text(text: &str, buffer: *mut c_char, capacity: usize, length: *mut usize) -> Checked {
    if !length.is_null() {
        length.write(text.len());
    }
    if capacity > 0 {
        require(buffer, "buffer")?;
        buffer.write(0);
    }
    require_room(text.len() + 1, capacity, "bytes")?;
    ptr::copy_nonoverlapping(text.as_ptr().cast(), buffer, text.len());
    buffer.add(text.len()).write(0);
    Ok(())
}

pub(crate) unsafe fn write_ids(
    ids: impl Iterator<Item = u64>,
    out: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> Checked {
    write_list(ids, out, capacity, count, "ids")
}

pub(crate) unsafe fn write_list<T>(
    items: impl Iterator<Item = T>,
    out: *mut T,
    capacity: usize,
    count: *mut usize,
    unit: &str,
) -> Checked {
    require(count, "count")?;
    if capacity > 0 {
        require(out, "out")?;
    }
    let mut found = 0;
    for item in items {
        if found < capacity {
            out.add(found).write(item);
        }
        found += 1;
    }
    count.write(found);
    require_room(found, capacity, unit)
}

/// A struct that may gain fields at its end, and so is passed with its size. All zeros must be a value of it.
pub(crate) trait Growing: Sized {
    /// Where the last field of its first release ends. This never changes.
    const FIRST_SIZE: usize;
}

macro_rules! growing {
    ($name:ty, first ended with $field:ident: $type:ty) => {
        impl $crate::pointers::Growing for $name {
            const FIRST_SIZE: usize = std::mem::offset_of!($name, $field) + size_of::<$type>();
        }
    };
}
pub(crate) use growing;

/// Far more than any struct will have. It catches a count passed as a size.
const MAX_SIZE: usize = 4096;

fn require_struct<T: Growing>(pointer: *const T, size: usize, name: &str) -> Checked {
    require(pointer, name)?;
    if !(T::FIRST_SIZE..=MAX_SIZE).contains(&size) {
        return Err(fail(Status::BadArgument, format_args!("the size of `{name}` is not {size}; pass its `sizeof`")));
    }
    Ok(())
}

/// Fields that an older caller lacks are zero. Those that a newer one has must be.
pub(crate) unsafe fn read_struct<T: Growing>(pointer: *const T, size: usize, name: &str) -> Checked<T> {
    require_struct(pointer, size, name)?;
    let (mut value, known) = (std::mem::zeroed::<T>(), size.min(size_of::<T>()));
    if std::slice::from_raw_parts(pointer.cast::<u8>().add(known), size - known).iter().any(|byte| *byte != 0) {
        return Err(fail(Status::Unsupported, format_args!("`{name}` sets a field that only a later Wile has")));
    }
    ptr::copy_nonoverlapping(pointer.cast::<u8>(), (&raw mut value).cast(), known);
    Ok(value)
}

/// The caller's room for structs, of the size that it knows.
pub(crate) struct Structs<T> {
    first: *mut T,
    size: usize,
    capacity: usize,
}

impl<T: Growing> Structs<T> {
    pub unsafe fn new(first: *mut T, size: usize, capacity: usize, name: &str) -> Checked<Structs<T>> {
        if capacity > 0 {
            require_struct(first, size, name)?;
        }
        Ok(Structs { first, size, capacity })
    }

    /// Takes as many as there is room for, and says how many that was.
    pub fn fill(&self, values: impl IntoIterator<Item = T>) -> usize {
        let known = self.size.min(size_of::<T>());
        let write = |(index, value): (usize, T)| unsafe {
            let place = self.first.cast::<u8>().add(index * self.size);
            ptr::copy_nonoverlapping((&raw const value).cast(), place, known);
            place.add(known).write_bytes(0, self.size - known);
        };
        (0..self.capacity).zip(values).map(write).fold(0, |count, ()| count + 1)
    }
}
