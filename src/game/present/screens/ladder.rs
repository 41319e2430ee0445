//! The trial ladder, and the trial that a player is in.

use super::{crew, puzzle};
use crate::content::format::Category;
use crate::game::event::Job;
use crate::game::query::{Here, crews, trials};
use crate::game::state::{Crew, CrewTrial};
use crate::game::view::{Choice, LadderView, LevelView, PuzzleView, Status, TrackView};
use crate::mechanisms::ladder::{self, Level, Track};
use crate::mechanisms::{Board, Difficulty, Mechanism, Viewer};
use crate::rules::character::{Character, CharacterId};
use crate::rules::mural::Mural;
use crate::rules::text::capitalise;

/// What a trial has in place of a puzzle's id.
pub const TRIAL: &str = "trial";
pub const USAGE: &str = "Type `trial` for your next level, or `trial LEVEL easy`, `normal` or `hard`. \
    `trial join NAME` joins a friend's board, `trial leave` steps away, and `best LEVEL` shows the records.";
const LEVELS_SHOWN: u32 = 12;

pub fn trial(here: Here, who: CharacterId) -> Option<PuzzleView> {
    match crews::on_trial(here, who) {
        Some(crew) => of_crew(here, Some(who), crew),
        None => of_ladder(here, who),
    }
}

/// A friend's trial, for someone in another room.
pub fn from_afar(here: Here, friend: CharacterId) -> Option<PuzzleView> {
    let view = match crews::on_trial(here, friend) {
        Some(crew) => of_crew(here, None, crew),
        None => of_ladder(here, friend),
    };
    view.map(puzzle::without_controls)
}

fn of_ladder(here: Here, who: CharacterId) -> Option<PuzzleView> {
    let trial = trials::current(here, who)?;
    let (level, difficulty) = trial.rung();
    Some(PuzzleView {
        name: format!("{}: {}", level.title(), level.name()),
        description: format!(
            "The {difficulty} board of this level. Everyone who climbs the ladder is dealt the same one."
        ),
        status: if trial.team.is_empty() { Status::Discovered } else { Status::InProgress },
        actions: vec![
            Choice::new("Leave the trial", "trial leave"),
            Choice::new("Ladder", "ladder"),
        ],
        ..any_trial(here, difficulty, &trial.mechanism(), trial.view())
    })
}

fn of_crew(here: Here, who: Option<CharacterId>, crew: &Crew) -> Option<PuzzleView> {
    let CrewTrial { rung, ref board, .. } = *crew.trial()?;
    let (mechanism, viewer) = (rung.mechanism(), who.map_or(Viewer::ANYONE, |it| crew.viewer(it)));
    let others = difficulties(rung.level()).filter(|(other, _)| *other != rung.difficulty);
    let others = others.map(|(_, choice)| choice).chain([Choice::new("Ladder", "ladder")]);
    Some(PuzzleView {
        name: format!("{}: {}", rung.level().title(), rung.level().name()),
        description: format!("A crew trial, on {}.", rung.difficulty),
        status: if crew.is_in_play() { Status::InProgress } else { Status::Discovered },
        attempts: crew::attempts(here, Some(crew)),
        crew: Some(crew::roster(here, who, Job::Trial(rung), Some(crew))),
        actions: others.filter(|_| !crew.is_in_play()).collect(),
        ..any_trial(here, rung.difficulty, &mechanism, mechanism.view(board, viewer, 0))
    })
}

fn any_trial(
    here: Here,
    difficulty: Difficulty,
    mechanism: &Mechanism,
    board: Board,
) -> PuzzleView {
    PuzzleView {
        id: TRIAL.to_owned(),
        name: String::new(),
        description: String::new(),
        keeper: false,
        media: Vec::new(),
        plain: false,
        category: Some(Category::Logic),
        biome: here.world.dungeon.biome(here.room),
        status: Status::Discovered,
        status_note: None,
        failure: None,
        recovers_in: None,
        difficulty: difficulty as u32 + 1,
        attempts: None,
        hints: board.hint().to_vec(),
        board: Some(board),
        crew: None,
        usage: Some(mechanism.controls().usage),
        guesses: Vec::new(),
        hints_left: 0,
        approaches: Vec::new(),
        multi_parts: Vec::new(),
        actions: Vec::new(),
    }
}

/// The levels up to `around`, or up to a little past the viewer's next.
pub fn view(here: Here, who: CharacterId, around: Option<u32>) -> LadderView {
    let (player, stars) = (here.player(who), &here.player(who).character.stars);
    let last = around
        .unwrap_or(ladder::next_level(&player.character, None).number)
        .saturating_add(2)
        .max(6);
    let level = |number: u32| {
        let (level, earned) = (Level::mixed(number), stars.get(&number).copied().unwrap_or(0));
        let is_half_done =
            |&it: &Difficulty| player.member.half_done().any(|rung| rung == (level, it));
        LevelView {
            level: number,
            name: level.name(),
            kind: level.kind(),
            stars: earned,
            open: ladder::open_difficulties(&player.character, level).to_vec(),
            half_done: Difficulty::ALL.iter().copied().filter(is_half_done).collect(),
            mural: (earned > 0).then(|| Mural::new(level.seed(Difficulty::Easy))),
        }
    };
    LadderView {
        stars: ladder::all_stars(&player.character),
        levels: (last.saturating_sub(LEVELS_SHOWN - 1).max(1)..=last).map(level).collect(),
        tracks: Track::all().map(|it| track(&player.character, it)).collect(),
        usage: USAGE.to_owned(),
    }
}

fn difficulties(level: Level) -> impl Iterator<Item = (Difficulty, Choice)> {
    let choice =
        move |it: Difficulty| Choice::new(capitalise(it.name()), format!("trial {level} {it}"));
    level.difficulties().iter().map(move |&it| (it, choice(it)))
}

fn track(character: &Character, track: Track) -> TrackView {
    let level = ladder::next_level(character, Some(track));
    let records = Choice::new("Records", format!("best {track} {}", level.number.max(2) - 1));
    TrackView {
        track: track.to_string(),
        name: track.title().to_owned(),
        summary: track.kind().track_summary().unwrap_or_default().to_owned(),
        crew: track.kind().is_crew(),
        level: level.number,
        stars: ladder::stars(character, Some(track)).values().sum(),
        actions: difficulties(level).map(|(_, it)| it).chain([records]).collect(),
    }
}
