//! Why a read or a write failed.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("another program has locked the database")]
    Locked,
    #[error("the disk is full")]
    Full,
    #[error("the disk cannot be used ({0})")]
    Disk(String),
    #[error("an earlier write failed")]
    Earlier,
    #[error("the server is stopping")]
    Closed,
    /// The fault lies in what was being read or written.
    #[error("{0}")]
    Data(String),
}

impl Error {
    /// Whether any other write would have failed too.
    pub fn is_general(&self) -> bool {
        matches!(self, Self::Locked | Self::Full | Self::Disk(_))
    }

    fn of_code(extended: i32, message: String) -> Self {
        use libsqlite3_sys::{
            SQLITE_BUSY, SQLITE_CANTOPEN, SQLITE_FULL, SQLITE_IOERR, SQLITE_LOCKED, SQLITE_READONLY,
        };
        match extended & 0xff {
            SQLITE_BUSY | SQLITE_LOCKED => Self::Locked,
            SQLITE_FULL => Self::Full,
            SQLITE_IOERR | SQLITE_CANTOPEN | SQLITE_READONLY => Self::Disk(message),
            _ => Self::Data(message),
        }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        let Some(cause) = error.as_database_error() else { return Self::Data(error.to_string()) };
        let code = cause.code().and_then(|code| code.parse().ok());
        Self::of_code(code.unwrap_or_default(), cause.message().to_owned())
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Data(format!("stored data cannot be read: {error}"))
    }
}
