//! The trial ladder, and the trial that a player is in.

use crate::content::format::Category;
use crate::game::query::{Here, trials};
use crate::game::view::{Choice, LadderView, LevelView, PuzzleView, Status};
use crate::mechanisms::Difficulty;
use crate::mechanisms::ladder::{self, Level};
use crate::rules::character::CharacterId;
use crate::rules::mural::Mural;

/// What a trial has in place of a puzzle's id.
pub const TRIAL: &str = "trial";
pub const USAGE: &str = "Type `trial` for your next level, or `trial LEVEL easy`, `normal` or `hard`. \
    `trial join NAME` joins a friend's board, `trial leave` steps away, and `best LEVEL` shows the records.";
const LEVELS_SHOWN: u32 = 12;

pub fn trial(here: Here, who: CharacterId) -> Option<PuzzleView> {
    let trial = trials::current(here, who)?;
    let (level, difficulty) = trial.rung();
    Some(PuzzleView {
        id: TRIAL.to_owned(),
        name: format!("Trial {}: {}", level.0, level.name()),
        description: format!(
            "The {difficulty} board of this level. Everyone who climbs the ladder is dealt the same one."
        ),
        keeper: false,
        category: Some(Category::Logic),
        biome: here.world.dungeon.biome(here.room),
        status: if trial.team.is_empty() { Status::Discovered } else { Status::InProgress },
        status_note: None,
        failure: None,
        recovers_in: None,
        difficulty: difficulty as u32 + 1,
        attempts: None,
        board: Some(trial.view()),
        usage: Some(trial.mechanism().controls().usage),
        guesses: Vec::new(),
        hints: Vec::new(),
        hints_left: 0,
        approaches: Vec::new(),
        multi_parts: Vec::new(),
        actions: vec![
            Choice::new("Leave the trial", "trial leave"),
            Choice::new("Ladder", "ladder"),
        ],
    })
}

/// The levels up to `around`, or up to a little past the viewer's next.
pub fn view(here: Here, who: CharacterId, around: Option<u32>) -> LadderView {
    let (player, stars) = (here.player(who), &here.player(who).character.stars);
    let last = around.unwrap_or(ladder::next_level(stars).0).saturating_add(2).max(6);
    let level = |number: u32| {
        let (level, earned) = (Level(number), stars.get(&number).copied().unwrap_or(0));
        let is_half_done =
            |&it: &Difficulty| player.member.half_done().any(|rung| rung == (level, it));
        LevelView {
            level: number,
            name: level.name(),
            kind: level.kind(),
            stars: earned,
            open: ladder::open_difficulties(stars, level),
            half_done: Difficulty::ALL.iter().copied().filter(is_half_done).collect(),
            mural: (earned > 0).then(|| Mural::new(level.seed(Difficulty::Easy))),
        }
    };
    LadderView {
        stars: stars.values().sum(),
        levels: (last.saturating_sub(LEVELS_SHOWN - 1).max(1)..=last).map(level).collect(),
        usage: USAGE.to_owned(),
    }
}
