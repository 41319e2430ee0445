//! Boards of the trial ladder: those that a member keeps, and those that a room holds for friends.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Member, TrialRecord, is_default, stored};
use crate::mechanisms::ladder::{Level, Track};
use crate::mechanisms::{Board, Difficulty, Mechanism, MechanismState, Viewer};
use crate::rules::Id;
use crate::rules::character::CharacterId;

/// The half-done boards that one member may have.
pub const BOARDS_KEPT: usize = 12;
/// The shared boards that one room holds while nobody is on them.
const IDLE_BOARDS: usize = 32;

/// Names one board of the ladder.
pub type Rung = (Level, Difficulty);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    #[serde(default, skip_serializing_if = "is_default")]
    pub track: Option<Track>,
    pub level: u32,
    pub difficulty: Difficulty,
    pub board: MechanismState,
    /// Wall-clock time.
    pub started: u64,
    /// Milliseconds from `started` to the latest move.
    #[serde(default, skip_serializing_if = "is_default")]
    pub millis: u64,
    /// The hints and slips from before it was restarted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub earlier: (u32, u32),
    /// Everyone who has made a move.
    pub team: Vec<String>,
    /// The room that holds this board for friends, and its number there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shared: Option<(Id, u32)>,
}

impl Trial {
    pub fn deal((level, difficulty): Rung, started: u64) -> Self {
        let board = level.mechanism(difficulty).deal(level.seed(difficulty));
        let (track, level, team) = (level.track, level.number, Vec::new());
        Self {
            track,
            level,
            difficulty,
            board,
            started,
            millis: 0,
            earlier: (0, 0),
            team,
            shared: None,
        }
    }

    /// On a track, what has been learnt of a board cannot be wiped from its result.
    pub fn restarted(&self, now: u64) -> Self {
        let (fresh, TrialRecord { hints, slips, .. }) =
            (Self::deal(self.rung(), now), self.record());
        match self.track {
            Some(_) => Self {
                started: self.started,
                millis: self.millis,
                earlier: (hints, slips),
                team: self.team.clone(),
                ..fresh
            },
            None => fresh,
        }
    }

    pub fn record(&self) -> TrialRecord {
        let ((level, difficulty), standing) = (self.rung(), self.mechanism().standing(&self.board));
        TrialRecord {
            level,
            difficulty,
            size: 0,
            hints: standing.hints.saturating_add(self.earlier.0),
            slips: standing.slips.saturating_add(self.earlier.1),
            moves: if self.track.is_some() { 0 } else { self.view().moves() },
            millis: self.millis,
            team: self.team.clone(),
        }
    }

    pub fn rung(&self) -> Rung {
        (Level { track: self.track, number: self.level }, self.difficulty)
    }

    pub fn mechanism(&self) -> Mechanism {
        self.rung().0.mechanism(self.difficulty)
    }

    pub fn view(&self) -> Board {
        self.mechanism().view(&self.board, Viewer::ANYONE, 0)
    }

    pub fn is_begun(&self) -> bool {
        !self.team.is_empty() || self.shared.is_some()
    }

    /// The time taken never falls, even if the host's clock is put back.
    pub fn note_move(&mut self, name: &str, now: u64) {
        self.millis = self.millis.max(now.saturating_sub(self.started));
        self.started = now.saturating_sub(self.millis);
        if !self.team.iter().any(|mover| mover == name) {
            self.team.push(name.to_owned());
        }
    }
}

/// A member has at most one board of each rung.
impl Member {
    fn boards(&self) -> impl Iterator<Item = &Trial> {
        self.kept.iter().chain(self.trial.as_deref())
    }

    pub(in crate::game) fn board(&self, rung: Rung) -> Option<&Trial> {
        self.boards().find(|own| own.rung() == rung)
    }

    pub(in crate::game) fn half_done(&self) -> impl Iterator<Item = Rung> {
        self.boards().filter(|own| own.is_begun()).map(Trial::rung)
    }

    pub(in crate::game) fn has_room_for(&self, rung: Rung) -> bool {
        self.half_done().filter(|other| *other != rung).count() < BOARDS_KEPT
    }

    /// Makes this their latest board, and keeps the one before if it was begun.
    pub(in crate::game) fn take_up(&mut self, trial: Trial) {
        self.kept.extend(self.trial.take().map(|latest| *latest));
        self.kept.retain(|own| own.is_begun() && own.rung() != trial.rung());
        self.trial = Some(Box::new(trial));
    }

    /// Keeps a shared board as it stands, but never in place of work of their own.
    pub(in crate::game) fn keep_copy(&mut self, shared: &Trial) {
        let (has_room, has_none) = (self.has_room_for(shared.rung()), self.trial.is_none());
        let mut boards = self.kept.iter_mut().chain(self.trial.as_deref_mut());
        match boards.find(|own| own.rung() == shared.rung()) {
            Some(own) if own.shared == shared.shared || !own.is_begun() && has_room => {
                own.clone_from(shared);
            }
            None if has_room && has_none => self.trial = Some(Box::new(shared.clone())),
            None if has_room => self.kept.push(shared.clone()),
            _ => {}
        }
    }

    pub(in crate::game) fn has_copy_of(&self, shared: &Trial) -> bool {
        self.board(shared.rung()).is_some_and(|own| own.shared == shared.shared)
    }

    pub(in crate::game) fn discard(&mut self, rung: Rung) {
        self.kept.retain(|own| own.rung() != rung);
        self.trial.take_if(|own| own.rung() == rung);
    }
}

/// A board that friends play together. It is the room's, so it does not matter who comes or goes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SharedTrial {
    pub trial: Trial,
    /// Who is to have its star, by id and name. Each is struck off as they get it.
    pub players: BTreeMap<CharacterId, String>,
    pub won: bool,
}

stored! {
    SharedTrials {
        /// How many there have been, so that no number is used twice.
        count: u32,
        boards: BTreeMap<u32, SharedTrial>,
    }
}

impl SharedTrials {
    /// Returns the board's number. The oldest boards that are not `in_play` make way for it.
    pub(in crate::game) fn add(&mut self, room: &Id, mut trial: Trial, in_play: &[u32]) -> u32 {
        let idle = self.boards.keys().rev().filter(|number| !in_play.contains(number));
        for number in idle.skip(IDLE_BOARDS).copied().collect::<Vec<_>>() {
            self.boards.remove(&number);
        }
        self.count += 1;
        trial.shared = Some((room.clone(), self.count));
        self.boards.insert(self.count, SharedTrial { trial, players: BTreeMap::new(), won: false });
        self.count
    }

    pub(in crate::game) fn strike_off(&mut self, number: u32, who: CharacterId) {
        if let Some(shared) = self.boards.get_mut(&number) {
            shared.players.remove(&who);
        }
        self.boards.retain(|_, shared| !shared.players.is_empty());
    }
}
