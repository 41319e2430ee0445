//! `runehold export`: an event's results, as files for a spreadsheet.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use super::settings::Location;
use super::{Outcome, block_on, print};
use crate::contest::{Play, Scoresheet, export};
use crate::rules::spelling::squash;
use crate::rules::text::list;
use crate::world::World;
use crate::{content, store};

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    location: Location,

    /// The event's code
    #[arg(long, value_name = "CODE")]
    event: String,

    /// The folder to write in; it is made if need be
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
}

impl Export {
    pub fn run(self) -> Outcome {
        let (data, code) = (self.location.settings()?.data, squash(&self.event).to_uppercase());
        let (saved, pack, doings) = block_on(store::read_contest(&data, &code))?;
        let dungeon = content::from_canonical(&pack)
            .map_err(|error| format!("the event's dungeon is damaged: {error}"))?;
        let mut plays = vec![Play::default(); saved.contest.teams.len()];
        for (delve, moment) in doings.moments {
            saved.contest.team_in(delve).map(|team| plays[team].note(moment));
        }
        let world = World::new(dungeon);
        let sheet = Scoresheet::new(&saved.contest, &world, &plays, saved.alive);
        let write =
            |name| fs::write(self.out.join(name), export::file(&sheet, name).unwrap_or_default());
        let (folder, written) = (
            self.out.display(),
            fs::create_dir_all(&self.out)
                .and_then(|()| export::FILES.into_iter().try_for_each(write)),
        );
        written.map_err(|error| {
            format!("cannot write in {folder}: {error}; give another folder as --out")
        })?;
        print(&format!("Wrote {} in {folder}.\n", list(&export::FILES, "and")));
        Ok(ExitCode::SUCCESS)
    }
}
