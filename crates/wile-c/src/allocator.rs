//! Lets the game give Wile its memory.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::sync::OnceLock;

use crate::status::{Status, fail, guard};

/// Gives `size` bytes at a multiple of `alignment`, which is a power of two. Null aborts the program.
pub type AllocateFn = Option<unsafe extern "C" fn(context: *mut c_void, size: usize, alignment: usize) -> *mut c_void>;

/// Takes back a block, with the size and alignment that it was asked for with.
pub type FreeFn = Option<unsafe extern "C" fn(context: *mut c_void, block: *mut c_void, size: usize, alignment: usize)>;

struct Hooks {
    allocate: unsafe extern "C" fn(*mut c_void, usize, usize) -> *mut c_void,
    free: unsafe extern "C" fn(*mut c_void, *mut c_void, usize, usize),
    context: *mut c_void,
}

// The header says that they are called on any thread.
unsafe impl Send for Hooks {}
unsafe impl Sync for Hooks {}

/// The first allocation settles it for good, as a block must go back to where it came from.
struct Allocator(OnceLock<Option<Hooks>>);

#[global_allocator]
static ALLOCATOR: Allocator = Allocator(OnceLock::new());

impl Allocator {
    fn hooks(&self) -> Option<&Hooks> {
        self.0.get_or_init(|| None).as_ref()
    }
}

unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match self.hooks() {
            Some(hooks) => (hooks.allocate)(hooks.context, layout.size(), layout.align()).cast(),
            None => System.alloc(layout),
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match self.hooks() {
            Some(hooks) => (hooks.free)(hooks.context, block.cast(), layout.size(), layout.align()),
            None => System.dealloc(block, layout),
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if self.hooks().is_none() {
            return System.alloc_zeroed(layout);
        }
        let block = self.alloc(layout);
        if !block.is_null() {
            block.write_bytes(0, layout.size());
        }
        block
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if self.hooks().is_none() {
            return System.realloc(block, layout, size);
        }
        let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
        if !moved.is_null() {
            moved.copy_from_nonoverlapping(block, size.min(layout.size()));
            self.dealloc(block, layout);
        }
        moved
    }
}

/// Makes Wile take its memory from the game. Call it before all else; once Wile has allocated, it gives `WILE_BUSY`.
///
/// The two are called on any thread, several at once, and until the last thread that has called Wile ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_allocator(allocate: AllocateFn, free: FreeFn, context: *mut c_void) -> Status {
    guard(|| {
        let (allocate, free) =
            allocate.zip(free).ok_or_else(|| fail(Status::NullPointer, "`allocate` or `free` is null"))?;
        let late = |_| fail(Status::Busy, "Wile has allocated already; set the allocator before any other call");
        ALLOCATOR.0.set(Some(Hooks { allocate, free, context })).map_err(late)
    })
}
