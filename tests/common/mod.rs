//! Starts the real binary on loopback, and plays it over telnet and WebSocket.

// Each test binary uses its own part of this.
#![allow(dead_code, unused_imports)]

pub mod client;
pub mod host;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

pub use client::Client;
pub use host::Host;

/// How long any wait lasts before its test fails. No passing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A file or folder of the project.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn gatehouse() -> PathBuf {
    project("tests/packs/gatehouse")
}

/// The binary under test: `TEST_SERVER` if it is set, such as to a release build.
pub fn binary() -> PathBuf {
    std::env::var_os("TEST_SERVER").map_or(env!("CARGO_BIN_EXE_runehold").into(), PathBuf::from)
}

pub fn runehold() -> Command {
    without_settings(Command::new(binary()))
}

/// Keeps the settings of whoever runs the tests out of them.
fn without_settings(mut command: Command) -> Command {
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("RUNEHOLD_") {
            command.env_remove(name);
        }
    }
    command
}

/// Tries until `attempt` gives a value.
#[track_caller]
pub fn eventually<T>(what: &str, attempt: impl FnMut() -> Option<T>) -> T {
    poll(attempt).unwrap_or_else(|| panic!("gave up waiting until {what}"))
}

fn poll<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        if let Some(value) = attempt() {
            return Some(value);
        }
        // Short at first, since the load generator times starts through here.
        std::thread::sleep((began.elapsed() / 50).min(Duration::from_millis(20)));
    }
    None
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "expected {wanted:?} in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, unwanted: &str) {
    assert!(!text.contains(unwanted), "did not expect {unwanted:?} in:\n{text}");
}
