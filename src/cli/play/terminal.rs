//! This terminal, as a session's link.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, ready};

use futures_util::future::BoxFuture;
use tokio::sync::mpsc;

use super::keyboard::Action;
use super::watcher::Edit;
use crate::game::Shown;
use crate::prover::Playable;
use crate::render::{self, Profile};
use crate::server::link::{Abilities, Asks, Input, Link, Preferences, Prompt, Signal};
use crate::server::parting::Parting;

struct Actions {
    queue: mpsc::Receiver<Action>,
    /// The version that the last session ended for, and its warnings.
    revision: Option<(Playable, Vec<String>)>,
}

/// What passes from one session's terminal to the next one's.
#[derive(Clone)]
pub struct SharedActions(Arc<Mutex<Actions>>);

impl SharedActions {
    pub fn new(queue: mpsc::Receiver<Action>) -> Self {
        Self(Arc::new(Mutex::new(Actions { queue, revision: None })))
    }

    pub fn take_revision(&self) -> Option<(Playable, Vec<String>)> {
        self.lock().revision.take()
    }

    fn lock(&self) -> MutexGuard<'_, Actions> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Standard input and output. It hands over a line only when the last has been answered, so the
/// end of a piped script comes after its last reply.
pub struct Terminal {
    /// Typed on the player's behalf. Nothing is shown until it has been.
    login: Option<String>,
    /// The welcome has gone by. It is about accounts, so it is not shown either.
    is_welcomed: bool,
    actions: SharedActions,
    is_piped: bool,
    /// The prompt that awaits an answer.
    prompt: Option<Prompt>,
    /// A prompt is the last thing on the screen.
    is_mid_line: bool,
    output: String,
    preferences: Preferences,
}

impl Terminal {
    pub fn new(login: String, actions: SharedActions) -> Self {
        Self {
            login: Some(login),
            is_welcomed: false,
            actions,
            is_piped: !io::stdin().is_terminal(),
            prompt: None,
            is_mid_line: false,
            output: String::new(),
            preferences: Preferences::default(),
        }
    }

    /// A sound edit ends the session as the end of the input does. A broken one is only told.
    fn poll_typed(&mut self, prompt: &Prompt, cx: &mut Context) -> Poll<Option<Input>> {
        loop {
            let action = ready!(self.actions.lock().queue.poll_recv(cx));
            match action {
                Some(Action::Typed(input)) => return Poll::Ready(Some(input)),
                Some(Action::Saved(Edit::Sound(pack, warnings))) => {
                    self.actions.lock().revision = Some((pack, warnings));
                    return Poll::Ready(None);
                }
                Some(Action::Saved(Edit::Broken(errors))) => {
                    self.end_line();
                    self.output +=
                        &format!("{errors}\nYou play on in the last version that was sound.\n");
                    self.prompt(prompt);
                    let _ = self.write_out();
                }
                None => return Poll::Ready(None),
            }
        }
    }

    fn write_out(&mut self) -> io::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(std::mem::take(&mut self.output).as_bytes())?;
        out.flush()
    }

    fn end_line(&mut self) {
        if std::mem::take(&mut self.is_mid_line) {
            self.output.push('\n');
        }
    }
}

impl Link for Terminal {
    fn poll_read(&mut self, cx: &mut Context) -> Poll<Option<Input>> {
        let Some(prompt) = self.prompt.clone() else { return Poll::Pending };
        let input = match self.login.take() {
            Some(login) => Input::Line(login),
            None => match ready!(self.poll_typed(&prompt, cx)) {
                Some(Input::Line(line)) if self.is_piped => {
                    let shown = crate::rules::text::clean(&line);
                    self.output.push_str(&format!("{}{shown}\n", prompt.label));
                    Input::Line(line)
                }
                Some(input) => input,
                None => return Poll::Ready(None),
            },
        };
        (self.prompt, self.is_mid_line) = (None, false);
        Poll::Ready(Some(input))
    }

    fn show(&mut self, shown: &Arc<Shown>) {
        let text = render::text(&shown.view, self.abilities().profile);
        if self.login.is_none()
            && std::mem::replace(&mut self.is_welcomed, true)
            && !text.is_empty()
        {
            self.end_line();
            self.output.push_str(&text);
        }
    }

    fn prompt(&mut self, prompt: &Prompt) {
        if !self.is_piped && !self.is_mid_line && prompt.asks != Asks::Name {
            self.output.push_str(&prompt.label);
            self.is_mid_line = true;
        }
        self.prompt = Some(prompt.clone());
    }

    fn signal(&mut self, _: &Signal) {}

    fn prefer(&mut self, preferences: &Preferences) {
        self.preferences = *preferences;
    }

    fn abilities(&self) -> Abilities {
        let preferred = self.preferences;
        let is_screen = io::stdout().is_terminal();
        let columns = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
        let width = preferred.width.or(columns).unwrap_or(80);
        let profile = Profile {
            width: (width > 0).then_some(width.max(20)),
            colour: preferred.colour.unwrap_or(is_screen && std::env::var_os("NO_COLOR").is_none()),
            unicode: preferred.unicode.unwrap_or(true),
            reader: preferred.reader.unwrap_or(false),
        };
        Abilities { transport: "terminal", profile, panels: false, patches: false, tokens: false }
    }

    fn buffered(&self) -> usize {
        self.output.len()
    }

    fn poll_flush(&mut self, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(self.write_out())
    }

    fn close(mut self: Box<Self>, _: Parting) -> BoxFuture<'static, ()> {
        self.end_line();
        let _ = self.write_out();
        Box::pin(async {})
    }
}
