//! Where settings come from, and in what order.

use std::path::PathBuf;

use super::assign::{self, Assignment, Written};
use super::{Settings, file};
use crate::rules::spelling::nearest;

const PREFIX: &str = "RUNEHOLD_";

/// The flags that stand for a setting. Each has a variable of the same name too.
const SHORT_NAMES: [(&str, &str); 6] = [
    ("data", "data"),
    ("dungeon", "game.dungeon"),
    ("telnet", "network.telnet"),
    ("web", "network.web"),
    ("public", "network.public"),
    ("seed", "game.seed"),
];

/// The flags that say which server is meant.
#[derive(clap::Args, Debug, Default)]
pub struct Location {
    /// A TOML file of settings; `runehold settings` prints one to start from
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,

    /// The folder of the database and its backups [default: runehold-data]
    #[arg(long, value_name = "DIR")]
    pub data: Option<String>,
}

#[derive(clap::Args, Debug, Default)]
pub struct Flags {
    #[command(flatten)]
    pub location: Location,

    /// Where new characters begin: a dungeon's id or a pack's path [default: tutorial]
    #[arg(long, value_name = "ID|PATH")]
    pub dungeon: Option<String>,

    /// Where to listen for telnet [default: 127.0.0.1:4000]
    #[arg(long, value_name = "ADDR")]
    pub telnet: Option<String>,

    /// Where to listen for browsers [default: 127.0.0.1:4080]
    #[arg(long, value_name = "ADDR")]
    pub web: Option<String>,

    /// Listen on every interface, and print the addresses that others can use
    #[arg(long)]
    pub public: bool,

    /// Fix the dice
    #[arg(long, value_name = "N")]
    pub seed: Option<String>,

    /// Change any setting, like game.turn_seconds=3; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

impl Location {
    pub fn settings(self) -> Result<Settings, String> {
        Flags { location: self, ..Flags::default() }.settings()
    }
}

impl Flags {
    /// Reads the file and this process's environment. Warnings go to standard error.
    pub fn settings(&self) -> Result<Settings, String> {
        let text = |raw: std::ffi::OsString| raw.to_string_lossy().into_owned();
        let variables = std::env::vars_os().map(|(name, value)| (text(name), text(value)));
        let (settings, warnings) = self.settings_with(variables.collect())?;
        for warning in warnings {
            crate::cli::complain(&format!("warning: {warning}\n"));
        }
        Ok(settings)
    }

    /// The error has a line for each faulty setting.
    pub(super) fn settings_with(
        &self,
        variables: Vec<(String, String)>,
    ) -> Result<(Settings, Vec<String>), String> {
        let environment = Environment::read(variables)?;
        let config = self.location.config.as_ref().or(environment.config.as_ref());
        let from_file = config.map(|path| file::read(path)).transpose()?.unwrap_or_default();
        let from_flags = self.assignments()?;

        let mut settings = Settings::default();
        let mut faults = Vec::new();
        for assignment in from_file.iter().chain(&environment.assignments).chain(&from_flags) {
            match assignment.apply(&settings) {
                Ok(changed) => settings = changed,
                Err(fault) => faults.push(fault),
            }
        }
        if faults.is_empty() {
            Ok((settings, environment.warnings))
        } else {
            Err(faults.join("\nerror: "))
        }
    }

    /// A flag of its own outranks `--set`.
    fn assignments(&self) -> Result<Vec<Assignment>, String> {
        let mut assignments = Vec::new();
        for pair in &self.set {
            let (key, value) = pair.split_once('=').ok_or_else(|| {
                format!("--set {pair} has no value; write it like --set game.turn_seconds=3")
            })?;
            assignments.push(assignment("--set", key, unquoted(value.trim())));
        }
        let public = self.public.then(|| "true".to_owned());
        let values =
            [&self.location.data, &self.dungeon, &self.telnet, &self.web, &public, &self.seed];
        for ((flag, key), value) in SHORT_NAMES.into_iter().zip(values) {
            assignments
                .extend(value.iter().map(|text| assignment(&format!("--{flag}"), key, text)));
        }
        Ok(assignments)
    }
}

#[derive(Default)]
struct Environment {
    config: Option<PathBuf>,
    assignments: Vec<Assignment>,
    warnings: Vec<String>,
}

impl Environment {
    /// A slip for a known name is an error. Any other name is only a warning, because container
    /// platforms make variables of their own from a service's name.
    fn read(mut variables: Vec<(String, String)>) -> Result<Self, String> {
        let long = assign::keys().into_iter().map(|key| (key.replace('.', "_"), key));
        let short = SHORT_NAMES.map(|(name, key)| (name.to_owned(), key.to_owned()));
        let known: Vec<_> = long.chain(short).collect();

        let mut environment = Self::default();
        variables.sort();
        for (variable, value) in variables.iter().filter(|(_, value)| !value.is_empty()) {
            let Some(name) = variable.strip_prefix(PREFIX) else { continue };
            let name = name.to_lowercase().replace("__", "_");
            let names = known.iter().map(|(name, _)| name.as_str());
            let sectionless = names.clone().find(|known| known.ends_with(&format!("_{name}")));
            if name == "config" {
                environment.config = Some(value.into());
            } else if let Some((_, key)) = known.iter().find(|(known, _)| *known == name) {
                environment.assignments.push(assignment(variable, key, value));
            } else if let Some(near) = sectionless.or(nearest(&name, names.chain(["config"]))) {
                let near = near.to_uppercase();
                return Err(format!("{variable} is not a setting; did you mean {PREFIX}{near}?"));
            } else {
                environment.warnings.push(format!("{variable} is not a setting, and is ignored"));
            }
        }
        Ok(environment)
    }
}

fn assignment(source: &str, key: &str, value: &str) -> Assignment {
    Assignment { source: source.into(), key: key.into(), value: Written::Text(value.into()) }
}

/// Lets a line of the file be pasted after `--set`.
fn unquoted(value: &str) -> &str {
    value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value)
}
