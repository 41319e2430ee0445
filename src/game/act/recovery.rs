//! Hit points: losing them, being downed, and every way back.

use crate::game::Arrival;
use crate::game::scene::{Done, Scene, Seat, refuse};
use crate::game::view::{Cue, Note, Tone};
use crate::rules::Turn;
use crate::rules::tables::TABLES;

const DOWNED_TURNS: Turn = 5;
const DOWNED_MINUTES: u32 = 15;
const REST_MINUTES: u32 = 10;
const REST_HP: u32 = 15;

impl Scene<'_> {
    /// Takes hit points, and says so in `note`.
    pub fn hurt(&mut self, seat: Seat, amount: u32, note: Note) -> Note {
        if amount == 0 || self.player(seat).is_downed() {
            return note;
        }
        let (name, most, wakes) =
            (self.name(seat), self.player(seat).character.max_hp(), self.now.turn + DOWNED_TURNS);
        let member = self.member_mut(seat);
        member.hp = member.hp.saturating_sub(amount);
        let hp = member.hp;
        let cue = note.cue.unwrap_or(Cue::Hurt);
        let note =
            note.line(Tone::Bad, format!("{name} loses {amount} HP ({hp}/{most}).")).cue(cue);
        if hp > 0 {
            return note;
        }
        member.wakes = Some(wakes);
        self.let_go(seat);
        self.tell_elsewhere(Note::new(Tone::Bad, format!("{name} is down in {}.", self.here.name)));
        let wait = self.turns_phrase(DOWNED_TURNS);
        note.line(Tone::Bad, format!("{name} is down. A friend can `revive {name}`; if not, they wake at a sanctuary in {wait}, with nothing lost."))
    }

    pub fn heal(&mut self, seat: Seat, amount: u32) -> Note {
        let (name, most) = (self.name(seat), self.player(seat).character.max_hp());
        let member = self.member_mut(seat);
        member.hp = member.hp.saturating_add(amount).min(most);
        member.wakes = None;
        Note::new(Tone::Good, format!("{name} has {}/{most} HP.", member.hp))
    }

    pub fn revive(&mut self, seat: Seat, text: &str) -> Done {
        let downed = self.seats().find(|&other| self.player(other).is_downed());
        let friend = match downed {
            Some(friend) if text.is_empty() => friend,
            None if text.is_empty() => return refuse("Nobody here is down."),
            _ => self.find_person(seat, text)?,
        };
        if !self.player(friend).is_downed() {
            return refuse(format!("{} is not down.", self.name(friend)));
        }
        let then = self.heal(friend, self.player(friend).character.max_hp() / 2);
        self.narrate(seat, "revive", &self.name(friend), then);
        Ok(())
    }

    pub fn wake(&mut self, seat: Seat) {
        self.heal(seat, u32::MAX);
        self.spend_minutes(DOWNED_MINUTES);
        let sanctuary = self.member(seat).sanctuary.clone();
        self.tell(
            seat,
            Note::plain(format!(
                "You wake in a safe place, {DOWNED_MINUTES} minutes later, with nothing lost."
            )),
        );
        if sanctuary == self.here.id {
            self.tell_others(seat, Note::plain(format!("{} comes to.", self.name(seat))));
        } else {
            self.tell_others(
                seat,
                Note::plain(format!("{} is borne away to safety.", self.name(seat))),
            );
            self.go_to(seat, &sanctuary, Arrival::Woke);
        }
    }

    /// A sanctuary becomes the place to wake, and puts the toolkit right.
    pub fn take_shelter(&mut self, seat: Seat) {
        if !self.dungeon.is_sanctuary(&self.here.id) {
            return;
        }
        if self.member(seat).sanctuary != self.here.id {
            self.member_mut(seat).sanctuary = self.here.id.clone();
        }
        if self.toolkit_needs_care(seat) {
            let member = self.member_mut(seat);
            let mended = if std::mem::take(&mut member.toolkit_broken) { "mend and " } else { "" };
            member.charges = TABLES.toolkit_charges;
            self.tell(
                seat,
                Note::new(Tone::Good, format!("In the sanctuary you {mended}refill your toolkit.")),
            );
        }
    }

    fn toolkit_needs_care(&self, seat: Seat) -> bool {
        self.member(seat).toolkit_broken || self.member(seat).charges < TABLES.toolkit_charges
    }

    pub fn mend_toolkit(&mut self, seat: Seat) -> Done {
        if !self.toolkit_needs_care(seat) {
            return refuse("Your toolkit is whole and full.");
        }
        if !self.dungeon.is_sanctuary(&self.here.id) {
            return refuse(
                "A toolkit can be mended and refilled only at a sanctuary. The `map` shows them.",
            );
        }
        self.take_shelter(seat);
        Ok(())
    }

    pub fn rest(&mut self, seat: Seat, _: &str) -> Done {
        let safe = self.dungeon.is_sanctuary(&self.here.id);
        if !self.foes().is_empty() || !self.hazards().is_empty() {
            return refuse("It is too dangerous to rest here.");
        }
        if self.member(seat).hp >= self.player(seat).character.max_hp() {
            return if safe && self.toolkit_needs_care(seat) {
                self.mend_toolkit(seat)
            } else {
                refuse("You are unhurt, and need no rest.")
            };
        }
        if !safe && self.now.turn < self.member(seat).next_rest {
            return refuse("Out here you can rest once a turn. A sanctuary heals all at once.");
        }
        self.member_mut(seat).next_rest = self.now.turn + 1;
        self.spend_minutes(REST_MINUTES);
        let then = self.heal(seat, if safe { u32::MAX } else { REST_HP });
        self.narrate(seat, "rest", &format!("for {REST_MINUTES} minutes"), then);
        self.take_shelter(seat);
        Ok(())
    }
}
