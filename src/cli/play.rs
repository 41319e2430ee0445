//! `runehold play`: one player at this terminal, on a private server with no ports.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::net::Ipv4Addr;
use std::process::ExitCode;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use futures_util::future::BoxFuture;
use tokio::sync::mpsc;

use super::signals::Signals;
use super::{Outcome, block_on};
use crate::game::Shown;
use crate::render::{self, Profile};
use crate::rules::character::Build;
use crate::server::link::{Abilities, Asks, Input, Link, Preferences, Prompt, Signal};
use crate::server::parting::Parting;
use crate::server::{Options, Server};

const MAX_LINE_BYTES: u64 = 4096;

#[derive(clap::Args)]
pub struct Play {
    /// A pack's folder or file, or the id of a built-in dungeon
    #[arg(default_value = "tutorial")]
    pack: String,

    /// The build to play as
    #[arg(long, value_name = "B", default_value = "warrior")]
    build: Build,

    /// Fix the dice
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Play {
    pub fn run(self) -> Outcome {
        let folder = tempfile::Builder::new().prefix("runehold-").tempdir().map_err(|error| {
            format!("cannot make a temporary folder: {error}; set TMPDIR to one that you can write")
        })?;
        let mut options = Options { data: folder.path().into(), ..Options::default() };
        options.game.dungeon = self.pack;
        options.game.seed = self.seed;
        options.backups.every_hours = 0.0;
        // A script cannot be expected to sit out a wait.
        options.limits.rate_limits = io::stdin().is_terminal();
        block_on(play(options, self.build))
    }
}

async fn play(options: Options, build: Build) -> Outcome {
    let mut signals = Signals::listen()?;
    let server = Server::start(options).await?.server;
    let permit = server.admit(Ipv4Addr::LOCALHOST.into()).map_err(Parting::words)?;
    tokio::select! {
        () = server.attend(Box::new(Terminal::new(format!("guest Delver {build}"))), permit) => {}
        () = signals.stop_requested() => {}
    }
    server.shutdown().await;
    Ok(ExitCode::SUCCESS)
}

/// Standard input and output. It hands over a line only when the last has been answered, so the
/// end of a piped script comes after its last reply.
struct Terminal {
    /// Typed on the player's behalf. Nothing is shown until it has been.
    login: Option<String>,
    /// The welcome has gone by. It is about accounts, so it is not shown either.
    is_welcomed: bool,
    lines: mpsc::Receiver<Input>,
    is_piped: bool,
    /// The prompt that awaits an answer.
    prompt: Option<Prompt>,
    /// A prompt is the last thing on the screen.
    is_mid_line: bool,
    output: String,
    preferences: Preferences,
}

impl Terminal {
    fn new(login: String) -> Self {
        let (sender, lines) = mpsc::channel(1);
        std::thread::spawn(move || {
            while read_line().is_some_and(|line| sender.blocking_send(line).is_ok()) {}
        });
        Self {
            login: Some(login),
            is_welcomed: false,
            lines,
            is_piped: !io::stdin().is_terminal(),
            prompt: None,
            is_mid_line: false,
            output: String::new(),
            preferences: Preferences::default(),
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

/// Skips the `#` lines of a walkthrough.
fn read_line() -> Option<Input> {
    let mut input = io::stdin().lock();
    loop {
        let mut bytes = Vec::new();
        let count = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).ok()?;
        if count == 0 {
            return None;
        }
        if count as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n').ok()?;
            return Some(Input::TooLong);
        }
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}').trim();
        // The server's own farewell would say that the game is saved.
        if ["quit", "logout"].contains(&line.to_lowercase().as_str()) {
            return None;
        }
        if !line.starts_with('#') {
            return Some(Input::Line(line.into()));
        }
    }
}

impl Link for Terminal {
    fn poll_read(&mut self, cx: &mut Context) -> Poll<Option<Input>> {
        let Some(prompt) = &self.prompt else { return Poll::Pending };
        let input = match self.login.take() {
            Some(login) => Input::Line(login),
            None => match ready!(self.lines.poll_recv(cx)) {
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
