//! Who is in which crew, and what each crew is working on.

use std::borrow::Cow;

use super::{Here, puzzles};
use crate::game::event::Job;
use crate::game::state::{Attendance, Crew, CrewId, Hand, Leaving, Onward, Task};
use crate::mechanisms::{Mechanism, MechanismState, Standing, Viewer};
use crate::rules::Turn;
use crate::rules::character::CharacterId;
use crate::world::PuzzleId;

/// A crew may take over from someone who has done nothing for this long.
pub const IDLE_TURNS: Turn = 10;

pub fn all(here: Here<'_>) -> impl DoubleEndedIterator<Item = &Crew> {
    here.state().crews.all.iter()
}

pub fn by_id(here: Here<'_>, id: CrewId) -> Option<&Crew> {
    all(here).find(|crew| crew.id == id)
}

/// Nobody is in two.
pub fn of(here: Here<'_>, who: CharacterId) -> Option<&Crew> {
    all(here).find(|crew| crew.hand(who).is_some())
}

pub fn at(here: Here<'_>, puzzle: PuzzleId) -> Option<&Crew> {
    all(here)
        .find(|crew| matches!(&crew.task, Task::Puzzle(id) if id == here.world.written(puzzle)))
}

pub fn on_trial(here: Here<'_>, who: CharacterId) -> Option<&Crew> {
    of(here, who).filter(|crew| crew.trial().is_some())
}

/// The unsolved puzzles here that take a crew.
pub fn wanted(here: Here) -> Vec<PuzzleId> {
    let mut puzzles = puzzles::unsolved(here);
    puzzles.retain(|&puzzle| here.world[puzzle].is_for_a_crew());
    puzzles
}

/// `None` only for a damaged row.
pub fn job(here: Here, crew: &Crew) -> Option<Job> {
    match &crew.task {
        Task::Puzzle(id) => here.world.find(id).map(Job::Puzzle),
        Task::Trial(trial) => Some(Job::Trial(trial.rung)),
    }
}

pub fn mechanism(here: Here<'_>, job: Job) -> Option<Cow<'_, Mechanism>> {
    match job {
        Job::Puzzle(id) => here.world[id].mechanism.as_ref().map(Cow::Borrowed),
        Job::Trial(rung) => Some(Cow::Owned(rung.mechanism())),
    }
}

pub fn board<'a>(
    here: Here<'a>,
    crew: &'a Crew,
) -> Option<(Cow<'a, Mechanism>, &'a MechanismState)> {
    let state = match job(here, crew)? {
        Job::Puzzle(id) => puzzles::mechanism(here, id)?.1,
        Job::Trial(_) => &crew.trial()?.board,
    };
    Some((mechanism(here, job(here, crew)?)?, state))
}

pub fn standing(here: Here, crew: &Crew) -> Standing {
    board(here, crew).map(|(mechanism, state)| mechanism.standing(state)).unwrap_or_default()
}

pub fn attendance(here: Here, hand: &Hand) -> Attendance {
    let player = here.find_player(hand.id);
    match player.map(|player| (player, &player.visit.onward)) {
        Some((_, Some(Onward::ToRoom(_) | Onward::OutOfDelve(Leaving::Quit)))) => Attendance::Left,
        _ if hand.is_relieved || here.ledger().is_benched(hand.id) => Attendance::Unable,
        Some((player, None)) if player.is_downed() || player.needs.away => Attendance::Unable,
        Some((_, None)) => Attendance::Able,
        _ => Attendance::Absent,
    }
}

/// Those whom a stage would be dealt to.
pub fn able(here: Here, crew: &Crew) -> Vec<CharacterId> {
    let able = crew.hands.iter().filter(|hand| attendance(here, hand) == Attendance::Able);
    able.map(|hand| hand.id).collect()
}

/// Its members who are in the room, playing or not.
pub fn present(here: Here, crew: &Crew) -> Vec<CharacterId> {
    crew.hands.iter().map(|hand| hand.id).filter(|&it| here.find_player(it).is_some()).collect()
}

pub fn holds_a_share(here: Here, who: CharacterId) -> bool {
    of(here, who).is_some_and(|crew| crew.viewer(who) != Viewer::ANYONE)
}

/// Whether this member can throw in the stage, to deal one to the crew as it now stands.
pub fn may_redeal(here: Here, crew: &Crew, who: CharacterId) -> bool {
    crew.viewer(who) != Viewer::ANYONE && crew.has_changed(&able(here, crew))
}

/// When someone's shares are next to be lent.
pub fn deadline(here: Here) -> Option<Turn> {
    let hands = all(here).filter(|crew| crew.is_in_play()).flat_map(|crew| &crew.hands);
    hands.filter_map(|hand| hand.lent_from).filter(|&from| from > here.now.turn).min()
}

/// A stage that someone was dealt into, and has left.
pub fn left_by(here: Here, who: CharacterId) -> Option<Job> {
    job(here, all(here).rfind(|crew| crew.was_dealt(who))?)
}

/// Which of a mechanism's secrets a player may see.
pub fn viewer(here: Here, who: CharacterId, puzzle: PuzzleId) -> Viewer {
    at(here, puzzle).map_or(Viewer::ANYONE, |crew| crew.viewer(who))
}
