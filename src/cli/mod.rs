//! Subcommands and settings.

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A multiplayer puzzle-dungeon server for telnet and the browser. With no subcommand it serves.
#[derive(Parser)]
#[command(name = "runehold", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the game over telnet and to browsers (the default)
    Serve,
    // For authors.

    // The generator.
}

/// How a subcommand ends. The error names the cause and the fix, and the exit code is then 1.
type Outcome = Result<ExitCode, String>;

/// Runs the command line of this process.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let outcome: Outcome = match cli.command.unwrap_or(Command::Serve) {
        Command::Serve => Ok(ExitCode::FAILURE),
    };
    outcome.unwrap_or_else(|message| {
        complain(&format!("error: {}\n", message.trim_end()));
        ExitCode::FAILURE
    })
}

/// Writes to standard output at once. Unlike `print!`, it survives a reader that has gone.
fn print(text: &str) {
    let mut out = std::io::stdout().lock();
    let _ = out.write_all(text.as_bytes()).and_then(|()| out.flush());
}

/// Writes to standard error, and survives a reader that has gone.
fn complain(text: &str) {
    let _ = std::io::stderr().write_all(text.as_bytes());
}
