//! A browser's text field turns every line ending into LF.

use similar::{Algorithm, DiffTag, capture_diff_slices};

/// `typed`, in which each line that is from `original` ends as it did there, and each new one as most do.
pub fn with_line_endings_of(original: &str, typed: &str) -> String {
    if !original.contains("\r\n") || typed.contains("\r\n") {
        return typed.into();
    }
    let plain = original.replace("\r\n", "\n");
    let [original_lines, old, new] = [original, &plain, typed].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let ending = if 2 * original.matches("\r\n").count() >= original.matches('\n').count() { "\r\n" } else { "\n" };
    let stretches = capture_diff_slices(Algorithm::Myers, &old, &new).into_iter().map(|op| match op.tag() {
        DiffTag::Equal => original_lines[op.old_range()].concat(),
        _ => new[op.new_range()].concat().replace('\n', ending),
    });
    stretches.collect()
}
