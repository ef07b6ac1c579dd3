//! Why a command could not do its job.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use wile::LoadError;

use crate::file_type;
use crate::style::{BAD, plain};

pub enum Failure {
    Load(LoadError),
    Usage(String),
    Several(Vec<String>),
    Output(io::Error),
}

impl Failure {
    /// A mistake in the value of a flag.
    pub fn in_flag(flag: &str, cause: impl Display) -> Failure {
        Failure::Usage(format!("{flag}: {cause}"))
    }

    pub fn report(&self) -> ExitCode {
        let mut errors = anstream::stderr();
        _ = match self {
            // The reader has seen enough, as with `| head`.
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Failure::Output(error) => writeln!(errors, "{BAD}error{BAD:#}: cannot write the output: {error}"),
            Failure::Usage(message) => writeln!(errors, "{BAD}error{BAD:#}: {}", plain(message)),
            Failure::Several(messages) => {
                messages.iter().try_for_each(|message| writeln!(errors, "{BAD}error{BAD:#}: {}", plain(message)))
            }
            Failure::Load(error) => match file_type::mistaken_for("a scene or a domain", &error.problems()[0].file) {
                Some(message) => return Failure::Usage(message).report(),
                None => writeln!(errors, "{}", error.to_colored_string()),
            },
        };
        ExitCode::from(2)
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Failure {
        Failure::Load(error)
    }
}

impl From<wile::Error> for Failure {
    fn from(error: wile::Error) -> Failure {
        Failure::Usage(error.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}
