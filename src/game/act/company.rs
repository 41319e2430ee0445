//! Coming into a room and leaving it, and keeping in step with the rest of the delve.

use std::sync::Arc;

use crate::content::Puzzle;
use crate::content::format::Direction;
use crate::game::scene::{Scene, Seat, Stir};
use crate::game::state::{Fact, Player, Shared};
use crate::game::view::{Cue, Note, PuzzleEvent, Tone, View};
use crate::game::{Arrival, CROWD, Change, Leaving};
use crate::rules::character::CharacterId;
use crate::rules::text::capitalise;

impl Scene<'_> {
    pub fn arrive(&mut self, mut player: Box<Player>, how: Arrival) {
        let newcomer = std::mem::take(&mut player.newcomer);
        player.mind.arrived = self.now.turn;
        let (seat, _) = self.live.players.insert_full(player.id(), player);
        self.touch(seat);
        if newcomer {
            self.member_mut(seat);
            let header = &self.dungeon.header;
            let opening = header.intro.as_ref().unwrap_or(&header.description);
            self.tell(seat, Note::plain(opening));
        }
        self.announce_arrival(seat, &how);
        let discovery = !self.ledger().visited.contains(&self.here.id);
        if discovery {
            self.record(Fact::Visited);
        }
        if how == Arrival::Joined
            && (!self.world().solved.is_empty() || self.party_elsewhere(seat).is_some())
        {
            self.tell(seat, self.recap_note(seat));
        }
        if how == Arrival::Joined && self.trial_of(seat).is_some() {
            self.advise(seat, "Your trial is as you left it: `trial` shows the board.");
        }
        self.take_shelter(seat);
        self.settle_room();
        self.settle_player(seat);
        if discovery {
            let found = |puzzle: &Puzzle| PuzzleEvent::PuzzleDiscovered {
                puzzle: puzzle.def.id.clone(),
                room: self.here.id.clone(),
            };
            let events = self.puzzles().map(found).collect();
            self.tell(seat, Note { events, ..Note::default() });
        }
        self.show_room(seat);
        if self.here.id == self.dungeon.header.goal {
            self.reach_goal(seat);
        }
    }

    fn announce_arrival(&mut self, seat: Seat, how: &Arrival) {
        let name = self.name(seat);
        let news = match how {
            Arrival::Resumed => return,
            Arrival::Joined => format!("{name} joins the delve."),
            Arrival::Walked(Direction::Up) => format!("{name} arrives from below."),
            Arrival::Walked(Direction::Down) => format!("{name} arrives from above."),
            Arrival::Walked(way) => format!("{name} arrives from the {}.", way.opposite()),
            Arrival::Slipped => format!("{name} slips in."),
            Arrival::Woke => format!("{name} wakes here, bruised and whole."),
        };
        self.tell_company(seat, news, *how == Arrival::Joined);
    }

    /// Comings and goings, which would drown a crowd.
    pub fn tell_company(&mut self, seat: Seat, news: String, whole_delve: bool) {
        if whole_delve && self.live.shared.party.len() <= CROWD {
            self.tell_elsewhere(Note::plain(&news));
        }
        if self.live.players.len() <= CROWD {
            self.tell_others(seat, Note::plain(news));
        }
    }

    fn reach_goal(&mut self, seat: Seat) {
        let first = self.world().finished.is_none();
        if first {
            let seconds = (self.now.turn as f64 * self.tuning.turn_seconds) as u32;
            self.record(Fact::Finished { by: self.name(seat), seconds });
        }
        let Some(ending) = self.ending_view() else { return };
        if first {
            let party = self
                .present()
                .into_iter()
                .take(CROWD)
                .filter_map(|who| self.name_of(who))
                .collect();
            self.out.changes.push(Change::Finished {
                seconds: ending.seconds,
                clock: ending.clock,
                peak_alert: ending.peak_alert,
                hints: ending.hints_used,
                party,
            });
            self.tell_elsewhere(View::Ending(ending.clone()));
            self.tell_room(View::Ending(ending));
            self.member_mut(seat).saw_ending = true;
        } else if !self.member(seat).saw_ending {
            self.tell(seat, View::Ending(ending));
            self.member_mut(seat).saw_ending = true;
        }
    }

    /// Everyone online in the delve, sorted.
    pub fn present(&self) -> Vec<CharacterId> {
        let online = self.live.shared.online().map(|companion| companion.id);
        let mut present: Vec<_> = online.chain(self.live.players.keys().copied()).collect();
        present.sort_unstable();
        present.dedup();
        present
    }

    fn name_of(&self, who: CharacterId) -> Option<String> {
        let here = self.live.players.get(&who).map(|player| player.name());
        here.or_else(|| Some(&self.live.shared.companion(who)?.name)).map(str::to_owned)
    }

    pub fn leave(&mut self, who: CharacterId, why: Leaving) {
        let Some(seat) = self.live.players.get_index_of(&who) else { return };
        let name = self.name(seat);
        self.part_company(seat, why != Leaving::Quietly);
        match why {
            Leaving::Quit => self.tell_company(seat, format!("{name} leaves the delve."), true),
            Leaving::Dropped => {
                self.tell_company(
                    seat,
                    format!("{name} has lost the connection. Their seat is held."),
                    true,
                );
            }
            Leaving::Quietly => {}
        }
        self.dismiss(seat, Err(why));
    }

    /// Ends whatever a player is doing with the others here.
    pub fn part_company(&mut self, seat: Seat, for_good: bool) {
        self.let_go(seat);
        self.dismiss_helpers(seat);
        if for_good {
            self.bequeath_trial(seat);
        }
    }

    /// Takes the coordinator's latest, keeping this room's own facts that it has yet to hear.
    pub fn sync(&mut self, mut shared: Shared) {
        self.live.unheard.retain(|entry| shared.ledger.hear(self.dungeon, entry));
        let (wardens, before) = (self.wardens().len(), self.closures());
        let old = std::mem::replace(&mut self.live.shared, shared);
        let new = &self.live.shared;
        let news = !new.ledger.is_level_with(&old.ledger)
            || !Arc::ptr_eq(&new.wardens, &old.wardens)
            || new.alert != old.alert
            || !old
                .party
                .iter()
                .filter_map(|c| c.holding.as_ref())
                .eq(new.party.iter().filter_map(|c| c.holding.as_ref()));
        if news {
            self.stir(Stir::Everything);
            self.tell_of_wardens(wardens);
            self.tell_of_openings(&before);
        } else if !Arc::ptr_eq(&new.party, &old.party) {
            self.stir(Stir::Company);
        }
    }

    fn tell_of_wardens(&mut self, before: usize) {
        let warden = capitalise(&self.dungeon.the(self.dungeon.warden_name()));
        let now = self.wardens().len();
        if now > before {
            let note = Note::new(Tone::Bad, format!("{warden} stalks into the room."))
                .line(Tone::Hint, "You can `hide`, `attack` it, or leave.");
            self.tell_room(note.cue(Cue::Alert).choice("Hide", "hide").choice("Attack", "attack"));
        } else if now < before {
            self.tell_room(Note::new(Tone::Good, format!("{warden} moves on.")));
        }
    }
}
