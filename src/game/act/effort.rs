//! What every kind of effort shares: checks, the pause between rolls, and noise.

use crate::game::scene::{Done, Scene, Seat, refuse};
use crate::game::state::Fact;
use crate::game::view::{Cue, Note, Tone};
use crate::rules::character::Attribute;
use crate::rules::odds::Check;

impl Scene<'_> {
    /// A 2d6 check: whether it passed, and a sentence that shows the dice.
    pub fn check(
        &mut self,
        seat: Seat,
        attribute: Attribute,
        bonus: u32,
        dc: u32,
    ) -> (bool, String) {
        let score = self.player(seat).character.attribute(attribute);
        let check = Check::roll(self.dice, score, bonus, dc);
        (check.passed(), format!("{attribute} check: {check}."))
    }

    pub fn check_ready(&self, seat: Seat) -> Done {
        match self.wait_until(self.member(seat).next_roll) {
            Some(wait) => refuse(format!("Catch your breath: you can roll again in {wait}.")),
            None => Ok(()),
        }
    }

    /// Keeps a player from rolling for this many times `game.roll_seconds`.
    pub fn tire(&mut self, seat: Seat, times: u32) {
        let millis = (self.tuning.roll_seconds * 1000.0 * f64::from(times.max(1))) as u64;
        if self.tuning.waits && millis > 0 {
            self.member_mut(seat).next_roll = self.now.millis.saturating_add(millis);
        }
    }

    /// Raises the alert if the noise is enough, and says so in `note`.
    pub fn make_noise(&mut self, noise: u32, fumbled: bool, cause: String, note: Note) -> Note {
        let rise = match noise {
            4.. if fumbled => 2,
            9.. => 2,
            7.. => 1,
            _ => return note,
        };
        self.record(Fact::Noise { rise, cause: cause.clone() });
        let level = self.ledger().alert.level(self.now.turn);
        let cue = note.cue.unwrap_or(Cue::Alert);
        note.tag(
            Tone::Warning,
            format!("Alert Level: +{rise}"),
            format!("{cause}. The alert stands at {level} of 10."),
        )
        .cue(cue)
    }
}
