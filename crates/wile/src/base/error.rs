//! Why a call was refused.

use std::fmt;
use std::ops::Range;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The domain has nothing by this name.
    #[non_exhaustive]
    UnknownName {
        /// What was looked for, such as "fact".
        what: &'static str,
        /// The name given.
        name: String,
        /// A name that is close to it.
        suggestion: Option<String>,
    },
    /// The handle is of a fact, action or the like that the domain does not have, or no longer has. The text says which.
    Undeclared(&'static str),
    /// The agent or object has been removed.
    Gone,
    /// The run has ended, or has been reported already. A late report gets this, and is harmless.
    RunOver,
    /// The object is claimed by as many agents as its `capacity` allows.
    Full,
    /// A number is not finite, or is outside what the call takes.
    #[non_exhaustive]
    BadNumber {
        /// What it had to be.
        expected: &'static str,
        /// What it was.
        found: f64,
    },
    /// Two things do not go together, such as a fact and a value of another type. The text says how.
    Mismatch(String),
    /// A mistake in the text of a condition or effect.
    #[non_exhaustive]
    BadExpression {
        /// The bytes of the text that are the cause.
        range: Range<usize>,
        /// What is wrong.
        message: String,
        /// The likely fix.
        help: Option<String>,
    },
}

impl Error {
    pub(crate) fn unknown<'a>(what: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
        Error::UnknownName {
            what,
            name: name.into(),
            suggestion: wile_source::nearest_name(name, known).map(String::from),
        }
    }

    /// Checks a duration, a length or the like.
    pub(crate) fn unless_amount(found: f64, expected: &'static str) -> Result<i64, Error> {
        if (0.0..=1e12).contains(&found) {
            Ok(crate::number::from_f64(found))
        } else {
            Err(Error::BadNumber { expected, found })
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::UnknownName { what, name, suggestion: None } => write!(f, "unknown {what} `{name}`"),
            Error::UnknownName { what, name, suggestion: Some(other) } => {
                write!(f, "unknown {what} `{name}`; did you mean `{other}`?")
            }
            Error::Undeclared(what) => {
                write!(f, "this {what} is not in the domain: a reload removed it, or it is from another")
            }
            Error::Gone => f.write_str("the agent or object has been removed"),
            Error::RunOver => f.write_str("the run has ended, or has been reported already"),
            Error::Full => f.write_str("the object is claimed up to its capacity"),
            Error::BadNumber { expected, found } => write!(f, "expected {expected}, found {found}"),
            Error::Mismatch(message) | Error::BadExpression { message, help: None, .. } => f.write_str(message),
            Error::BadExpression { message, help: Some(help), .. } => write!(f, "{message}; {help}"),
        }
    }
}

impl std::error::Error for Error {}
