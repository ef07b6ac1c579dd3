//! How much a file and its includes may hold together. It is checked before they are parsed.

use toml_parser::Source;

pub(crate) const MAX_BYTES: usize = 16 << 20;
/// The parser's memory follows tokens and not bytes, at up to 300 bytes for each.
const MAX_TOKENS: usize = 2_000_000;

/// What has been spent so far.
#[derive(Debug, Default)]
pub(crate) struct Allowance {
    bytes: usize,
    tokens: usize,
}

impl Allowance {
    /// Counts one more file, and says why if it does not fit.
    pub fn spend(&mut self, text: &str) -> Result<(), String> {
        let subject = if self.bytes == 0 { "the file" } else { "with those read before it, the file" };
        self.bytes += text.len();
        if self.bytes > MAX_BYTES {
            return Err(too_large(subject));
        }
        self.tokens += Source::new(text).lex().take(MAX_TOKENS + 1).count();
        if self.tokens > MAX_TOKENS {
            return Err(format!("{subject} has more than {MAX_TOKENS} keys, values, signs and spaces"));
        }
        Ok(())
    }
}

pub(crate) fn too_large(subject: &str) -> String {
    format!("{subject} is larger than {} MiB", MAX_BYTES >> 20)
}
