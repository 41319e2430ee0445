//! Subcommands and settings.

mod author;
mod banner;
mod export;
mod generate;
mod logging;
mod play;
mod serve;
mod settings;
mod signals;
mod upkeep;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLE_SETTINGS: &str = include_str!("../../config/runehold.toml");

/// A multiplayer puzzle-dungeon server for telnet and the browser. With no subcommand it serves.
#[derive(Parser)]
#[command(name = "runehold", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    flags: settings::Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the game over telnet and to browsers (the default)
    Serve(settings::Flags),
    /// Print a settings file with every setting, its default and what it does
    Settings,
    /// Copy the database to a file; safe while the server runs
    Backup(upkeep::Backup),
    /// Replace the database with a backup; stop the server first
    Restore(upkeep::Restore),
    /// Write an event's standings and guesses as CSV; safe while the server runs
    Export(export::Export),
    /// Ask the server on this machine whether it is well; exit 0 if it is
    Health(upkeep::Health),
    /// Play a pack alone in this terminal; nothing is kept
    Play(play::Play),
    /// Make a whole dungeon from a seed, and write it as one pack file
    Generate(generate::Generate),
    #[command(flatten)]
    Author(author::Command),
}

/// How a subcommand ends. The error names the cause and the fix, and the exit code is then 1.
type Outcome = Result<ExitCode, String>;

/// Runs the command line of this process.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let outcome: Outcome = match cli.command.unwrap_or(Command::Serve(cli.flags)) {
        Command::Serve(flags) => serve::run(&flags),
        Command::Settings => {
            print(EXAMPLE_SETTINGS);
            Ok(ExitCode::SUCCESS)
        }
        Command::Backup(backup) => backup.run(),
        Command::Restore(restore) => restore.run(),
        Command::Export(export) => export.run(),
        Command::Health(health) => health.run(),
        Command::Play(play) => play.run(),
        Command::Generate(generate) => generate.run(),
        Command::Author(command) => command.run(),
    };
    outcome.unwrap_or_else(|message| {
        complain(&format!("error: {}\n", message.trim_end()));
        ExitCode::FAILURE
    })
}

fn block_on<T>(work: impl Future<Output = Result<T, String>>) -> Result<T, String> {
    let runtime = tokio::runtime::Runtime::new()
        .map_err(|error| format!("cannot start: {error}; check the limits on threads and files"))?;
    let result = runtime.block_on(work);
    runtime.shutdown_timeout(std::time::Duration::from_secs(1));
    result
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
