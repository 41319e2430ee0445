//! A room's crews: who is in each, and who holds which share of its stage.

use serde::{Deserialize, Serialize};

use super::stored;
use crate::mechanisms::crew::{FEWEST_SHARES, MOST_SHARES};
use crate::mechanisms::ladder::TrackRung;
use crate::mechanisms::{MechanismState, Viewer};
use crate::rules::character::CharacterId;
use crate::rules::{Id, Turn};

/// How long the shares of someone whose connection has gone are kept from the others.
const GRACE_TURNS: Turn = 2;

pub type CrewId = u32;

stored! {
    Crews {
        /// How many there have been, so that no id is used twice.
        count: CrewId,
        all: Vec<Crew>,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crew {
    pub id: CrewId,
    pub task: Task,
    /// In the order they joined.
    pub hands: Vec<Hand>,
    /// One for each share of the stage in play.
    pub shares: Vec<Share>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    /// Its board is the puzzle's own state.
    Puzzle(Id),
    Trial(Box<CrewTrial>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CrewTrial {
    pub rung: TrackRung,
    pub board: MechanismState,
    /// The wall-clock time of its first deal.
    pub started: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hand {
    pub id: CharacterId,
    pub name: String,
    /// While they cannot play: the turn from which their shares are lent.
    pub lent_from: Option<Turn>,
    /// The crew has taken over from them, until they next do anything.
    pub is_relieved: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    /// Those it was dealt to. It is theirs again whenever they are back.
    pub owners: Vec<CharacterId>,
    pub stand_in: Option<CharacterId>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Attendance {
    Able,
    /// Benched, downed, afk or relieved.
    Unable,
    /// Their connection has gone.
    Absent,
    /// They have walked off, or quit.
    Left,
}

impl Crews {
    pub(in crate::game) fn add(&mut self, task: Task) -> CrewId {
        self.count += 1;
        self.all.push(Crew { id: self.count, task, hands: Vec::new(), shares: Vec::new() });
        self.count
    }
}

impl CrewTrial {
    pub fn new(rung: TrackRung) -> Box<Self> {
        Box::new(Self {
            rung,
            board: rung.mechanism().deal(rung.level().seed(rung.difficulty)),
            started: None,
        })
    }
}

impl Crew {
    pub fn trial(&self) -> Option<&CrewTrial> {
        match &self.task {
            Task::Trial(trial) => Some(trial),
            Task::Puzzle(_) => None,
        }
    }

    pub fn hand(&self, who: CharacterId) -> Option<&Hand> {
        self.hands.iter().find(|hand| hand.id == who)
    }

    pub fn is_in_play(&self) -> bool {
        !self.shares.is_empty()
    }

    /// The shares that someone sees and works now.
    pub fn viewer(&self, who: CharacterId) -> Viewer {
        let is_able = self.hand(who).is_some_and(|hand| hand.lent_from.is_none());
        if is_able { self.claim(who) } else { Viewer::ANYONE }
    }

    /// The same, with any that are being kept for them.
    pub fn claim(&self, who: CharacterId) -> Viewer {
        let is_theirs = |share: &Share| match share.stand_in {
            Some(stand_in) => stand_in == who,
            None => share.owners.contains(&who),
        };
        Viewer::holding((0..self.shares.len()).filter(|&it| is_theirs(&self.shares[it])))
    }

    pub fn holders(&self) -> impl Iterator<Item = &Hand> {
        self.hands.iter().filter(|hand| self.viewer(hand.id) != Viewer::ANYONE)
    }

    /// Whether a deal to these people would differ from the one in play.
    pub fn has_changed(&self, able: &[CharacterId]) -> bool {
        let mut owners = self.shares.iter().flat_map(|share| &share.owners);
        !able.iter().all(|&who| self.was_dealt(who)) || owners.any(|owner| !able.contains(owner))
    }

    pub fn was_dealt(&self, who: CharacterId) -> bool {
        self.shares.iter().any(|share| share.owners.contains(&who))
    }

    /// One share each, in order. Someone alone has two, and past six they pair up.
    pub fn deal(&mut self, able: &[CharacterId]) {
        let count = able.len().clamp(FEWEST_SHARES, MOST_SHARES);
        self.shares = vec![Share { owners: Vec::new(), stand_in: None }; count];
        for (place, &who) in able.iter().cycle().take(count.max(able.len())).enumerate() {
            self.shares[place % count].owners.push(who);
        }
    }

    /// Lends out the shares of those who cannot play, and gives back those of any who now can.
    pub fn settle(&mut self, turn: Turn, attendance: impl Fn(&Hand) -> Attendance) {
        self.hands.retain(|hand| attendance(hand) != Attendance::Left);
        let able = self.hands.iter().filter(|hand| attendance(hand) == Attendance::Able);
        let able: Vec<_> = able.map(|hand| hand.id).collect();
        for hand in &mut self.hands {
            hand.lent_from = match attendance(hand) {
                Attendance::Able | Attendance::Left => None,
                Attendance::Unable => Some(hand.lent_from.map_or(turn, |from| from.min(turn))),
                // Nobody is waiting for them yet.
                Attendance::Absent if able.is_empty() => hand.lent_from,
                Attendance::Absent => hand.lent_from.or(Some(turn + GRACE_TURNS)),
            };
        }
        for index in 0..self.shares.len() {
            let keeps = |who: &CharacterId| {
                self.hand(*who).is_some_and(|hand| hand.lent_from.is_none_or(|from| turn < from))
            };
            let burden = |who: &CharacterId| {
                (!self.was_dealt(*who), self.claim(*who).shares(self.shares.len()).count())
            };
            let Share { owners, stand_in } = &self.shares[index];
            let stand_in =
                stand_in.filter(keeps).or_else(|| able.iter().copied().min_by_key(burden));
            self.shares[index].stand_in = stand_in.filter(|_| !owners.iter().any(keeps));
        }
    }
}
