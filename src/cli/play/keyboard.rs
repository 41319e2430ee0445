//! What the author does: lines typed, and edits saved, in the order that they happened.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::thread;
use std::time::Duration;

use tokio::sync::mpsc;

use super::watcher::{Edit, Watcher};
use crate::server::link::Input;

const MAX_LINE_BYTES: u64 = 4096;
const LOOK_EVERY: Duration = Duration::from_millis(250);

pub enum Action {
    Typed(Input),
    Saved(Edit),
}

/// It ends with standard input, or at `quit`.
pub fn listen(mut watcher: Option<Watcher>) -> mpsc::Receiver<Action> {
    let (typist, lines) = sync_channel(0);
    thread::spawn(move || while read_line().is_some_and(|line| typist.send(line).is_ok()) {});
    let (sender, actions) = mpsc::channel(1);
    thread::spawn(move || {
        loop {
            let line = match lines.recv_timeout(LOOK_EVERY) {
                Err(RecvTimeoutError::Disconnected) => return,
                line => line.ok(),
            };
            // A line that is typed after a save meets the new version.
            let saved = watcher.as_mut().and_then(Watcher::look).map(Action::Saved);
            let mut both = saved.into_iter().chain(line.map(Action::Typed));
            if both.any(|action| sender.blocking_send(action).is_err()) {
                return;
            }
        }
    });
    actions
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
