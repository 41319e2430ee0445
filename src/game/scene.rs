//! One input being worked out in one room. Every change goes through a method here that marks it
//! for writing, so nothing can be told that is not also stored.

use super::naming::Target;
use super::room::Live;
use super::state::{
    ApproachState, Companion, Fact, Ledger, Member, Mind, Player, PuzzleState, RoomState, encode,
};
use super::view::{Note, Tone, View};
use super::{
    Arrival, Audience, Change, Departure, Leaving, Message, Needs, Now, Outcome, Report, Shown,
    Tuning,
};
use crate::content::{Dungeon, format};
use crate::rules::Id;
use crate::rules::character::{Character, CharacterId};
use crate::rules::dice::Dice;
use crate::rules::text::third_person;

/// A player's place in the room. Nobody is removed before a scene ends, so it stays valid.
pub type Seat = usize;

/// An error is a reply to the player, and means that the command cost them nothing.
pub type Done<T = ()> = Result<T, Note>;

pub fn refuse<T>(text: impl Into<String>) -> Done<T> {
    Err(Note::refusal(text))
}

/// How much of what players can see may have changed.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Stir {
    Nothing,
    /// Only who is where, and how they fare.
    Company,
    Everything,
}

pub struct Scene<'a> {
    pub dungeon: &'a Dungeon,
    pub tuning: &'a Tuning,
    pub here: &'a format::Room,
    pub live: &'a mut Live,
    pub now: Now,
    pub dice: &'a mut Dice,
    pub out: Outcome,
    /// Answers to "which one?" for the line being run.
    pub chosen: Vec<Target>,
    pub stir: Stir,
    state_changed: bool,
    members_changed: Vec<Seat>,
    characters_changed: Vec<Seat>,
    /// Whose own panels and presence need a look.
    pub touched: Vec<Seat>,
    departing: Vec<(Seat, Result<Arrival, Leaving>)>,
}

impl<'a> Scene<'a> {
    pub fn new(
        dungeon: &'a Dungeon,
        tuning: &'a Tuning,
        index: usize,
        live: &'a mut Live,
        now: Now,
        dice: &'a mut Dice,
    ) -> Self {
        Self {
            here: &dungeon.rooms[index],
            dungeon,
            tuning,
            live,
            now,
            dice,
            out: Outcome::default(),
            chosen: Vec::new(),
            stir: Stir::Nothing,
            state_changed: false,
            members_changed: Vec::new(),
            characters_changed: Vec::new(),
            touched: Vec::new(),
            departing: Vec::new(),
        }
    }

    pub fn with_seat(&mut self, who: CharacterId, act: impl FnOnce(&mut Self, Seat) -> Done) {
        let Some(seat) = self.live.players.get_index_of(&who) else { return };
        let done = if self.is_departing(seat) {
            refuse("You come to before you can do that.")
        } else {
            act(self, seat)
        };
        if let Err(note) = done {
            self.tell(seat, note);
        }
    }

    pub fn seats(&self) -> std::ops::Range<Seat> {
        0..self.live.players.len()
    }

    pub fn player(&self, seat: Seat) -> &Player {
        &self.live.players[seat]
    }

    pub fn name(&self, seat: Seat) -> String {
        self.player(seat).name().to_owned()
    }

    pub fn member(&self, seat: Seat) -> &Member {
        &self.player(seat).member
    }

    pub fn ledger(&self) -> &Ledger {
        &self.live.shared.ledger
    }

    pub fn puzzle_state(&self, puzzle: &str) -> &PuzzleState {
        static UNTOUCHED: std::sync::LazyLock<PuzzleState> =
            std::sync::LazyLock::new(Default::default);
        self.live.state.puzzles.get(puzzle).unwrap_or(&UNTOUCHED)
    }

    pub fn approach_state(&self, puzzle: &str, approach: &str) -> ApproachState {
        self.puzzle_state(puzzle).approaches.get(approach).cloned().unwrap_or_default()
    }

    pub fn stir(&mut self, stir: Stir) {
        self.live.common_panels = None;
        self.stir_within(stir);
    }

    /// For a change that neither the map nor the journal shows.
    fn stir_within(&mut self, stir: Stir) {
        if stir > self.stir {
            self.stir = stir;
        }
        self.live.looks.clear();
    }

    /// Notes a change to a player that is not stored but can be seen.
    pub fn touch(&mut self, seat: Seat) {
        self.touched.push(seat);
        self.stir(Stir::Company);
    }

    pub fn mind(&mut self, seat: Seat) -> &mut Mind {
        &mut self.live.players[seat].mind
    }

    pub fn member_mut(&mut self, seat: Seat) -> &mut Member {
        self.members_changed.push(seat);
        self.touched.push(seat);
        self.stir_within(Stir::Company);
        &mut self.live.players[seat].member
    }

    pub fn character_mut(&mut self, seat: Seat) -> &mut Character {
        self.characters_changed.push(seat);
        self.touched.push(seat);
        self.stir_within(Stir::Company);
        &mut self.live.players[seat].character
    }

    pub fn state_mut(&mut self) -> &mut RoomState {
        self.state_changed = true;
        self.stir_within(Stir::Everything);
        &mut self.live.state
    }

    pub fn puzzle_mut(&mut self, puzzle: &Id) -> &mut PuzzleState {
        self.state_mut().puzzles.entry(puzzle.clone()).or_default()
    }

    pub fn approach_mut(&mut self, puzzle: &Id, approach: &Id) -> &mut ApproachState {
        self.puzzle_mut(puzzle).approaches.entry(approach.clone()).or_default()
    }

    /// Records a fact. This room sees it at once; the rest, once it is committed.
    pub fn record(&mut self, fact: Fact) {
        let (entry, row) =
            self.live.shared.ledger.record(self.dungeon, &self.here.id, self.now, fact);
        self.out.changes.push(row);
        self.live.unheard.push(entry.clone());
        self.out.reports.push(Report::Fact(entry));
        self.stir(Stir::Everything);
    }

    pub fn spend_minutes(&mut self, minutes: u32) {
        if minutes > 0 {
            self.record(Fact::Spent { minutes });
        }
    }

    pub fn set_needs(&mut self, seat: Seat, needs: Needs) {
        let player = &mut self.live.players[seat];
        (player.needs, player.panels) = (needs, Default::default());
        self.touch(seat);
    }

    pub fn send(&mut self, to: Audience, view: impl Into<View>) {
        let view = view.into();
        if !matches!(&view, View::Note(note) if note.lines.is_empty() && note.events.is_empty()) {
            self.out.messages.push(Message { to, view: Shown::new(view) });
        }
    }

    pub fn tell(&mut self, seat: Seat, view: impl Into<View>) {
        self.send(Audience::One(self.player(seat).id()), view);
    }

    pub fn tell_room(&mut self, view: impl Into<View>) {
        self.send(Audience::All, view);
    }

    pub fn tell_others(&mut self, seat: Seat, view: impl Into<View>) {
        if self.live.players.len() > 1 {
            self.send(Audience::AllBut(self.player(seat).id()), view);
        }
    }

    /// Tells the rest of the delve.
    pub fn tell_elsewhere(&mut self, view: impl Into<View>) {
        let mut here: Vec<_> = self.live.players.keys().copied().collect();
        here.sort_unstable();
        let message = Message { to: Audience::AllButThese(here), view: Shown::new(view) };
        self.out.reports.push(Report::Relay(message));
    }

    /// Tells those who stand in these other rooms.
    pub fn tell_nearby<'r>(&mut self, rooms: impl IntoIterator<Item = &'r Id>, note: Note) {
        let rooms: Vec<_> =
            rooms.into_iter().filter(|room| **room != self.here.id).cloned().collect();
        if !rooms.is_empty() && !note.lines.is_empty() {
            self.out.reports.push(Report::Nearby { rooms, view: Shown::new(note) });
        }
    }

    /// "You pull the lever." and "Ada pulls the lever.", each followed by `then`.
    pub fn deed(
        &self,
        seat: Seat,
        verb: &str,
        rest: &str,
        quote: Option<String>,
        then: Note,
    ) -> [Note; 2] {
        let space = if rest.is_empty() { "" } else { " " };
        let stop = if quote.is_some() || rest.ends_with(['.', '!', '?']) { "" } else { "." };
        let subjects =
            [format!("You {verb}"), format!("{} {}", self.player(seat).name(), third_person(verb))];
        subjects.map(|subject| {
            let mut note =
                Note::plain(format!("{subject}{space}{rest}{stop}")).quoting(quote.clone());
            note.lines.extend(then.lines.iter().cloned());
            Note { cue: then.cue, events: then.events.clone(), ..note }
        })
    }

    /// Tells the room what a player did, and what came of it.
    pub fn narrate(&mut self, seat: Seat, verb: &str, rest: &str, then: Note) {
        let [own, others] = self.deed(seat, verb, rest, None, then);
        self.tell(seat, own);
        self.tell_others(seat, others);
    }

    pub fn advise(&mut self, seat: Seat, text: impl Into<String>) {
        self.tell(seat, Note::new(Tone::Hint, text));
    }

    /// Hands a player on to another room (`Ok`), or out of the delve, when the scene ends.
    pub fn dismiss(&mut self, seat: Seat, onward: Result<Arrival, Leaving>) {
        self.departing.retain(|(other, _)| *other != seat);
        self.departing.push((seat, onward));
        self.touch(seat);
    }

    pub fn is_departing(&self, seat: Seat) -> bool {
        self.departing.iter().any(|(other, _)| *other == seat)
    }

    pub fn presence(&self, seat: Seat) -> Companion {
        let Player { character, member, mind, .. } = self.player(seat);
        Companion {
            id: character.id,
            name: character.name.clone(),
            build: character.build,
            room: member.room.clone(),
            hp: member.hp,
            max_hp: character.max_hp(),
            online: true,
            hidden: member.hidden,
            holding: mind.holding.clone(),
        }
    }

    pub fn finish(mut self) -> Outcome {
        self.live.turn = self.now.turn;
        if self.stir == Stir::Nothing {
            return self.out;
        }
        if self.stir == Stir::Everything {
            self.settle();
        }
        self.touched.sort_unstable();
        self.touched.dedup();
        self.renew_tips();
        self.write();
        self.report_presence();
        self.renew_panels();
        self.hand_over();
        self.live.looks.clear();
        self.live.deadline = self.next_deadline();
        self.out
    }

    fn write(&mut self) {
        if self.state_changed {
            let state = encode(&self.live.state);
            self.out.changes.push(Change::Room { room: self.here.id.clone(), state });
        }
        for &seat in &self.touched {
            let Player { character, member, .. } = &*self.live.players[seat];
            if self.members_changed.contains(&seat) {
                self.out
                    .changes
                    .push(Change::Member { character: character.id, state: encode(member) });
            }
            if self.characters_changed.contains(&seat) {
                self.out
                    .changes
                    .push(Change::Character { id: character.id, state: encode(character) });
            }
        }
    }

    fn report_presence(&mut self) {
        for &seat in &self.touched {
            let presence = self.presence(seat);
            let player = &mut self.live.players[seat];
            if player.mind.reported.as_deref() != Some(&presence) {
                player.mind.reported = Some(Box::new(presence.clone()));
                self.out.reports.push(Report::Presence(presence));
            }
        }
    }

    fn hand_over(&mut self) {
        self.departing.sort_by_key(|(seat, _)| *seat);
        while let Some((seat, onward)) = self.departing.pop() {
            let Some((who, mut player)) = self.live.players.shift_remove_index(seat) else {
                continue;
            };
            if let Err(why) = onward {
                self.out.reports.push(Report::Left { who, why });
            }
            let last_line = std::mem::take(&mut player.mind.last_line);
            player.mind = Mind { last_line, ..Default::default() };
            self.out.departures.push(Departure { player, onward: onward.ok() });
        }
    }
}
