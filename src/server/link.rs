//! What a session needs of a connection. Each transport implements [`Link`].

use std::future::poll_fn;
use std::io;
use std::sync::Arc;
use std::task::{Context, Poll};

use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};

use super::parting::Parting;
use crate::game::Shown;
use crate::game::view::Choice;
use crate::rules::wire;

pub trait Link: Send {
    /// The next input, or `None` once the peer has gone. Meanwhile it answers the protocol's own
    /// requests.
    fn poll_read(&mut self, cx: &mut Context) -> Poll<Option<Input>>;

    /// Buffers a view. Views and prompts reach the peer in order, on the next flush.
    fn show(&mut self, shown: &Arc<Shown>);

    /// Buffers a prompt. Input stays hidden from a secret prompt until one that is not.
    fn prompt(&mut self, prompt: &Prompt);

    /// Buffers news that is for the client program and not for its player.
    fn signal(&mut self, signal: &Signal);

    /// Applies the player's settings over what was detected.
    fn prefer(&mut self, preferences: &Preferences);

    /// What is in force, settings and detection together.
    fn abilities(&self) -> Abilities;

    /// The bytes that wait for a flush to finish.
    fn buffered(&self) -> usize;

    /// Writes what is buffered, in one write if the socket takes it.
    fn poll_flush(&mut self, cx: &mut Context) -> Poll<io::Result<()>>;

    /// Flushes and hangs up, within a second or so whatever the peer does.
    fn close(self: Box<Self>, parting: Parting) -> BoxFuture<'static, ()>;
}

/// Both are cancel-safe, and allocate nothing.
impl dyn Link {
    pub fn read(&mut self) -> impl Future<Output = Option<Input>> {
        poll_fn(|cx| self.poll_read(cx))
    }

    pub fn flush(&mut self) -> impl Future<Output = io::Result<()>> {
        poll_fn(|cx| self.poll_flush(cx))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// As typed; the session cleans it.
    Line(String),
    /// A line over the limit, which was dropped whole.
    TooLong,
    /// Log in with a token from [`Signal::LoggedIn`]. The client holds all talk up to `heard`.
    Resume { token: String, heard: Option<u64> },
    /// Log in as a guest that belongs to this client.
    Guest { name: String, build: String },
    /// Go to this invitation's delve on logging in. It is no line, and gets no prompt.
    Invitation(String),
    /// [`Link::abilities`] may have changed.
    Changed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Abilities {
    /// "telnet", "websocket", "terminal".
    pub transport: &'static str,
    pub profile: crate::render::Profile,
    /// The client wants panels: the web client, or GMCP.
    pub panels: bool,
    /// It takes patches in place of panels that it already has.
    pub patches: bool,
    /// The client can keep a token, so it is worth making one.
    pub tokens: bool,
}

/// What `set` changes. `None` follows what was detected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// 0 leaves wrapping to the client.
    pub width: Option<u16>,
    pub colour: Option<bool>,
    pub unicode: Option<bool>,
    pub reader: Option<bool>,
    pub relaxed: Option<bool>,
    pub brief: Option<bool>,
}

wire! {
    pub struct Prompt {
        pub asks: Asks,
        /// "Name: ", or "> " in play.
        pub label: std::borrow::Cow<'static, str>,
        pub secret: bool,
        /// Answers that can be tapped.
        pub choices: Vec<Choice>,
    }

    /// Where other people's browsers reach the page.
    pub struct WebAddress {
        pub url: String,
        /// The host has not said, so it is only this machine's own address.
        pub guessed: bool,
    }

    /// How the dungeon where newcomers begin is dressed.
    pub struct Look {
        pub name: String,
        pub plain: bool,
        /// To be shown with its spacing kept.
        pub banner: Option<String>,
        /// The author's accent, as `#2a6f97`.
        pub colour: Option<String>,
    }

    #[derive(Copy)]
    pub enum Asks {
        ServerPassword,
        /// The first prompt, which also takes the `guest`, `create` and `connect` lines.
        Name,
        Password,
        /// A question that only its `choices` answer.
        Choice,
        /// Any other question.
        Answer,
        /// The prompt in play.
        Command,
    }
}

impl Prompt {
    pub(super) const fn new(asks: Asks, label: &'static str) -> Self {
        let secret = matches!(asks, Asks::Password | Asks::ServerPassword);
        Self { asks, label: std::borrow::Cow::Borrowed(label), secret, choices: Vec::new() }
    }

    pub(super) fn offering(self, choices: Vec<Choice>) -> Self {
        Self { choices, ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Signal {
    /// Before the first prompt. `moves` are the commands that make a move on a mechanism.
    Welcome {
        server: String,
        guests: bool,
        registration: bool,
        builds: Vec<(String, String)>,
        moves: Vec<&'static str>,
        address: Option<WebAddress>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        look: Option<Box<Look>>,
    },
    /// `commands` are the names that this player may use, for completion. A `bound` guest comes
    /// back only by `token`. `at` is the server's time, as in a chat.
    LoggedIn {
        name: String,
        guest: bool,
        bound: bool,
        token: Option<String>,
        commands: Vec<String>,
        at: u64,
    },
    /// The token was wrong or has expired; the first prompt follows.
    ResumeFailed,
    /// The token is good, but the server has a password that this client has not given. That
    /// prompt follows, and the right answer completes the login.
    ResumeNeedsPassword,
    /// The player enters a delve, or is back in it. `id` tells two copies of a dungeon apart.
    Delve {
        id: String,
        /// Commands that its theme has no use for.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
        unused: Vec<&'static str>,
        /// It is an event's lobby, or a team's delve.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        event: bool,
    },
    /// A code from `invite`; the page's own address with `?join=CODE` is its link.
    Invitation { code: String },
    /// After `carry`: the page's address with `#guest=KEY` logs this guest in.
    Carry { key: String },
}
