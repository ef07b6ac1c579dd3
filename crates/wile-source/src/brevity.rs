//! Keeps messages short, however long the names and lists that they quote.

const MAX_LISTED: usize = 12;
const HEAD_BYTES: usize = 400;
const TAIL_BYTES: usize = 150;

/// The first few names, with a count of the rest.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let first = names.by_ref().take(MAX_LISTED).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

/// A long message loses its middle, as the cause is at one end or the other.
pub fn shortened(message: String) -> String {
    if message.len() <= HEAD_BYTES + TAIL_BYTES {
        return message;
    }
    let (head, tail) =
        (message.floor_char_boundary(HEAD_BYTES), message.ceil_char_boundary(message.len() - TAIL_BYTES));
    format!("{}…{}", &message[..head], &message[tail..])
}
