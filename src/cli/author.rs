//! Subcommands for those who write packs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{Outcome, complain, print};
use crate::content;
use crate::prover::{self, Judgement};
use crate::rules::character::Build;
use crate::rules::text::count;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Start a pack: a small playable dungeon in a new folder
    New {
        folder: PathBuf,
        /// Start from an escape room in the plain theme
        #[arg(long)]
        escape: bool,
    },
    /// Report every problem in a pack and prove that nobody can get stuck; exit 0 if it is sound
    Check {
        /// A folder, a file, a zip, or the id of a built-in dungeon
        pack: String,
        /// Fail on warnings too
        #[arg(long)]
        strict: bool,
    },
    /// Check a pack, and put its JSON files and the media that they name in one zip
    Pack {
        /// A folder, a file, a zip, or the id of a built-in dungeon
        pack: String,
        /// The zip to write; one that is already there is replaced
        #[arg(long, value_name = "FILE.zip")]
        out: PathBuf,
    },
    /// Print the commands that finish a pack, one a line
    Walkthrough {
        /// A folder, a file, a zip, or the id of a built-in dungeon
        pack: String,
        /// Warrior, Duelist, Scholar, Mystic, Ranger or Tank
        #[arg(long, default_value_t = Build::Warrior)]
        build: Build,
        /// For 1 to 6 players, as lines of the form `PLAYER: command`
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=6))]
        crew: Option<u8>,
    },
    /// Draw a pack's rooms and locks as SVG
    Map {
        /// A folder, a file, a zip, or the id of a built-in dungeon
        pack: String,
        /// Where to write it [default: standard output]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Print the JSON Schema that gives editors completion in a pack's files
    Schema {
        /// Where to write it [default: standard output]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::New { folder, escape } => new(&folder, escape),
            Self::Pack { pack, out } => zip(&pack, &out),
            Self::Map { pack, out } => map(&pack, out.as_deref()),
            Self::Schema { out } => deliver(&content::schema(), out.as_deref()),
            Self::Check { pack, strict } => check(&pack, strict),
            Self::Walkthrough { pack, build, crew } => walkthrough(&pack, build, crew),
        }
    }
}

fn new(folder: &Path, escape: bool) -> Outcome {
    let shown = folder.display();
    let failed = |error| format!("cannot make a pack in {shown}: {error}");
    fs::create_dir_all(folder).map_err(failed)?;
    let name = folder.canonicalize().map_err(failed)?;
    let starter = if escape { content::escape_starter } else { content::starter };
    let files = starter(&name.file_name().unwrap_or_default().to_string_lossy());
    if content::files_at(folder).is_ok() || files.iter().any(|(name, _)| folder.join(name).exists())
    {
        return Err(format!("{shown} already holds JSON files; name a new or empty folder"));
    }
    for (name, text) in files {
        fs::write(folder.join(name), text).map_err(failed)?;
    }
    // The leading dot keeps a folder from being taken for a built-in dungeon.
    let path = if folder.iter().count() == 1 { Path::new(".").join(folder) } else { folder.into() };
    let path = path.display().to_string();
    let pack = if path.contains(' ') { format!("\"{path}\"") } else { path };
    let file = folder.join("dungeon.json");
    print(&format!(
        "Edit {}, then:\n  runehold check {pack}\n  runehold play {pack}\n",
        file.display()
    ));
    Ok(ExitCode::SUCCESS)
}

/// A map helps most when something is wrong, so a pack with errors is drawn too.
fn map(pack: &str, out: Option<&Path>) -> Outcome {
    if out.is_some_and(|out| content::File::belongs(&out.to_string_lossy())) {
        return Err("a map is an SVG picture; give --out a name that ends in .svg".to_owned());
    }
    let Judgement { compiled, report, .. } = prover::judge(&content::pack_files(pack)?);
    if compiled.world.dungeon.rooms.is_empty() {
        return Err(format!("{pack} has no rooms to draw.\n{report}"));
    }
    if report.errors() > 0 {
        complain(&format!("{pack} has {}; `runehold check` lists them.\n", report.tally()));
    }
    deliver(&prover::map(&compiled.world), out)
}

fn zip(pack: &str, out: &Path) -> Outcome {
    if !out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
        return Err("give --out a name that ends in .zip".to_owned());
    }
    let files = content::pack_files(pack)?;
    let media = prover::judge(&files).playable(pack)?.media;
    // A pack that is one file may have any name, but in a zip only JSON is looked for.
    let texts = files.iter().map(|file| match content::File::belongs(&file.within) {
        true => (file.within.as_str(), file.bytes()),
        false => ("dungeon.json", file.bytes()),
    });
    let all: Vec<_> = texts.chain(media.files().map(|(path, it)| (path, &it.bytes[..]))).collect();
    let (shown, number) = (out.display(), count(all.len() as u64, "file"));
    let bytes = content::zipped(all).map_err(|error| format!("cannot zip {pack}: {error}"))?;
    fs::write(out, bytes).map_err(|error| format!("cannot write {shown}: {error}"))?;
    print(&format!("Wrote {number} to {shown}.\n"));
    Ok(ExitCode::SUCCESS)
}

fn deliver(text: &str, out: Option<&Path>) -> Outcome {
    match out {
        Some(file) => fs::write(file, text)
            .map_err(|error| format!("cannot write {}: {error}", file.display()))?,
        None => print(text),
    }
    Ok(ExitCode::SUCCESS)
}

fn check(pack: &str, strict: bool) -> Outcome {
    let Judgement { compiled, report, coverage, .. } = prover::judge(&content::pack_files(pack)?);
    let passed = report.errors() == 0 && !(strict && report.warnings() > 0);
    let verdict = match (report.errors(), passed) {
        (0, true) => "is sound, and nobody can get stuck in it",
        (0, false) => "is sound, but --strict allows no warnings",
        _ => "cannot be played",
    };
    let problems: String = report.drawings().iter().map(|it| format!("{it}\n")).collect();
    let summary = format!("{pack} {verdict}: {}.\n", report.tally());
    let header = &compiled.world.dungeon.header;
    let credits = Some(header.credits()).filter(|credits| !credits.is_empty());
    let title = credits.map_or(String::new(), |credits| format!("{}\n{credits}\n", header.name));
    // A plain dungeon has no builds.
    let coverage = coverage.filter(|_| !compiled.world.dungeon.is_plain());
    let mut parts =
        vec![title, coverage.map_or(String::new(), |table| table.to_string()), problems, summary];
    parts.retain(|part| !part.is_empty());
    print(&parts.join("\n"));
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn walkthrough(pack: &str, build: Build, crew: Option<u8>) -> Outcome {
    let world = prover::open(pack)?.world;
    let lines = match crew {
        None => prover::walkthrough(&world, build),
        Some(size) => prover::for_crew(&world, build, size.into()).map(|lines| {
            lines.iter().map(|(player, line)| format!("{}: {line}", player + 1)).collect()
        }),
    };
    let lines = lines.ok_or_else(|| {
        format!("a {build} cannot count on finishing {pack}; run `runehold check`")
    })?;
    print(&lines.iter().map(|line| format!("{line}\n")).collect::<String>());
    Ok(ExitCode::SUCCESS)
}
