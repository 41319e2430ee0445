//! The messages of the JSON protocol. `docs/protocol.md` describes them.

use serde::{Deserialize, Serialize};

use crate::game::view::View;
use crate::server::link::{Prompt, Signal};
use crate::server::parting::{Farewell, Parting};

/// What a client sends. A text frame that is no JSON object counts as typed lines.
#[derive(Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum ClientFrame {
    /// One line, as if typed.
    Command { text: String },
    /// Turns on signals and tokens. It may be sent again.
    Hello {
        /// Send standing state as `panel` frames from now on.
        #[cfg_attr(test, ts(optional))]
        panels: Option<bool>,
        /// Once a panel has been sent whole, send its changes as `patch` frames.
        #[cfg_attr(test, ts(optional))]
        patches: Option<bool>,
        /// Write `text` for a screen reader, unless the player has set otherwise.
        #[cfg_attr(test, ts(optional))]
        reader: Option<bool>,
    },
    /// Logs in with the token of an earlier `loggedIn`.
    Resume {
        token: String,
        /// The `at` of the latest `chat` that the client holds. Later talk is sent again.
        #[cfg_attr(test, ts(optional))]
        heard: Option<u64>,
    },
    /// Logs in as a guest. A new one is bound to its token, and a name that is taken is asked about.
    Guest { name: String, build: String },
    /// Before logging in: go straight to the delve that this invitation is for.
    Invited { code: String },
    /// Answered with `pong`.
    Ping,
}

/// What the server sends: one object a frame.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ServerFrame<'a> {
    #[serde(flatten)]
    pub body: Body<'a>,
    /// Plain text, when there is something to read.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub text: Option<&'a str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Body<'a> {
    View(&'a View),
    Signal(&'a Signal),
    Control(Control<'a>),
}

/// Frames about the connection itself.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Control<'a> {
    Prompt(&'a Prompt),
    /// The last frame before the server closes the connection.
    Farewell {
        reason: Farewell,
        cause: Parting,
        /// The cause as a sentence, which the note before also has.
        words: &'a str,
    },
    Pong,
    /// A message was malformed; `text` says how.
    Error,
}
