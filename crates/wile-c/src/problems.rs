//! The mistakes of a domain that did not load, as data.

use std::ffi::c_char;

use crate::pointers::{Structs, growing};
use crate::status::{KeptProblem, Status, fail, guard, with_last_problems};

/// One mistake in a domain. Its texts are never null, and last until the next call fails on this thread. It may grow.
#[repr(C)]
pub struct Problem {
    /// The file that has the mistake.
    pub file: *const c_char,
    /// Its line, from 1.
    pub line: usize,
    /// Its column in characters, from 1.
    pub column: usize,
    /// What is wrong.
    pub message: *const c_char,
    /// The likely fix, or empty.
    pub help: *const c_char,
}
growing!(Problem, first ended with help: *const c_char);

impl From<&KeptProblem> for Problem {
    fn from(KeptProblem { file, line, column, message, help }: &KeptProblem) -> Problem {
        Problem { file: file.as_ptr(), line: *line, column: *column, message: message.as_ptr(), help: help.as_ptr() }
    }
}

/// How many mistakes the latest call that failed on this thread found: from 1 to 50 for `WILE_BAD_DOMAIN`, or else 0.
#[unsafe(no_mangle)]
pub extern "C" fn wile_last_problem_count() -> usize {
    with_last_problems(<[KeptProblem]>::len)
}

/// One of those mistakes. They are in file order, and `index` counts from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_last_problem(index: usize, out: *mut Problem, problem_size: usize) -> Status {
    guard(|| {
        let out = Structs::new(out, problem_size, 1, "out")?;
        let problem = with_last_problems(|problems| problems.get(index).map(Problem::from));
        out.fill([problem.ok_or_else(|| fail(Status::BadArgument, format_args!("there is no problem {index}")))?]);
        Ok(())
    })
}
