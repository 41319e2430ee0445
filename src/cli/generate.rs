//! `runehold generate`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::{Outcome, print};
use crate::content::format::Biome;
use crate::generator::{Recipe, generate_pack};

#[derive(clap::Args)]
pub struct Generate {
    /// Any word or phrase; the same recipe always makes the same file
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: String,
    /// How many rooms, from 5 to 10000
    #[arg(long, value_name = "N", default_value_t = 20)]
    rooms: u32,
    /// How hard, from 1 to 5
    #[arg(long, value_name = "1-5", default_value_t = 2)]
    tier: u32,
    /// Roots, Muspelheim, Niflheim, Alfheim or Jotunheim [default: the seed chooses]
    #[arg(long, value_name = "B")]
    biome: Option<Biome>,
    /// The file to write; one that is already there is replaced
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Generate {
    pub fn run(self) -> Outcome {
        let Self { seed, rooms, tier, biome, out } = self;
        let pack = generate_pack(&Recipe { seed, rooms, tier, biome, identity: None })?;
        let json = serde_json::to_string_pretty(&pack).map_err(|error| error.to_string())? + "\n";
        let file = out.display();
        std::fs::write(&out, json).map_err(|error| {
            format!("cannot write {file}: {error}; give --out a file in a folder you can write to")
        })?;
        let dungeon = &pack.dungeon;
        print(&format!(
            "Wrote {} ({}) to {file}.\n{}\nPlay it with: runehold play {file}\n",
            dungeon.name, dungeon.id, dungeon.description
        ));
        Ok(ExitCode::SUCCESS)
    }
}
