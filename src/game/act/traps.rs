//! Searching, and traps.

use crate::content::format::{Direction, Trap};
use crate::game::naming::{Target, handle};
use crate::game::scene::{Done, Scene, Seat};
use crate::game::state::{Fact, TrapState};
use crate::game::view::{Note, Tone};
use crate::rules::Id;
use crate::rules::character::Attribute;
use crate::rules::dice::Formula;
use crate::rules::odds::Check;
use crate::rules::text::capitalise;

const USUAL_DC: u32 = 8;
const USUAL_SAVE: u32 = 9;
const FOREWARNED: u32 = 4;
/// Missing a disarm by this much springs the trap.
const BOTCH: u32 = 4;

impl Scene<'_> {
    pub fn search(&mut self, seat: Seat, _: &str) -> Done {
        let traps: Vec<_> =
            self.armed_traps().into_iter().filter(|trap| !self.is_found(trap)).collect();
        let secrets: Vec<_> =
            self.all_objects().filter(|o| !self.is_seen(o) && o.search_dc.is_some()).collect();
        let mut then = Note::default();
        for puzzle in self.unsolved() {
            for approach in
                puzzle.def.solutions.iter().filter(|approach| puzzle.only_search_reveals(approach))
            {
                then = self.reveal_approach(puzzle, &approach.solution_id, then);
            }
        }
        if traps.is_empty() && secrets.is_empty() {
            if then.lines.is_empty() {
                then = Note::plain("Nothing here is hidden from a search.");
            }
            self.narrate(seat, "search", "the room", then);
            return Ok(());
        }
        let needs_luck =
            !traps.is_empty() || secrets.iter().any(|secret| secret.search_dc > Some(0));
        if needs_luck
            && then.lines.is_empty()
            && secrets.iter().all(|secret| secret.search_dc > Some(0))
        {
            self.check_ready(seat)?;
        }
        let wits = self.player(seat).character.attribute(Attribute::Wits);
        let roll = Check::roll(self.dice, wits, self.live.state.search_misses, 0);
        let before = self.closures();
        let mut left = traps.len() + secrets.len();
        for trap in
            traps.into_iter().filter(|trap| roll.reaches(trap.search_dc.unwrap_or(USUAL_DC)))
        {
            self.state_mut().traps.insert(trap.id.clone(), TrapState::Found);
            let command = format!("disarm {}", handle(&trap.name, &trap.id));
            then = then
                .line(Tone::Warning, format!("A trap: {}. You can `{command}`.", trap.name))
                .line(Tone::Plain, &trap.description);
            left -= 1;
        }
        for secret in
            secrets.into_iter().filter(|secret| roll.reaches(secret.search_dc.unwrap_or(0)))
        {
            self.record(Fact::Revealed { object: secret.id.clone() });
            then = then
                .line(Tone::Good, format!("Found: {}.", secret.name))
                .line(Tone::Plain, &secret.description);
            left -= 1;
        }
        if left > 0 {
            self.state_mut().search_misses += 1;
            self.tire(seat, 1);
            then = then.line(
                Tone::Hint,
                "Something here is still not as it seems. Another `search` will be easier.",
            );
        }
        self.spend_minutes(1);
        self.narrate(seat, "search", "the room", then);
        self.tell_of_openings(&before);
        Ok(())
    }

    pub fn disarm(&mut self, seat: Seat, text: &str) -> Done {
        let traps = self.trap_candidates();
        let named = self.matching(seat, &self.approaches_named(seat, "disarm"), text);
        if !named.is_empty() && self.matching(seat, &traps, text).is_empty() {
            return self.attempt_one_of(seat, "disarm", named);
        }
        let Target::Trap(id) = self.find(
            seat,
            &traps,
            text,
            "You know of no such trap here. `search` looks for them.",
        )?
        else {
            return Ok(());
        };
        let trap = &self.dungeon.traps[&id];
        self.check_ready(seat)?;
        self.tire(seat, 1);
        self.spend_minutes(1);
        let dc = trap.disarm_dc.unwrap_or(USUAL_DC);
        let finesse = self.player(seat).character.attribute(Attribute::Finesse);
        let roll = Check::roll(self.dice, finesse, 0, dc);
        let shown = Note::plain(format!("{} check: {roll}.", Attribute::Finesse));
        let botched = !roll.reaches((dc + 1).saturating_sub(BOTCH));
        let then = match roll.passed() {
            true => {
                self.state_mut().traps.insert(id, TrapState::Disarmed);
                shown.line(Tone::Good, "It is harmless now.")
            }
            false if botched => shown.line(Tone::Bad, "Something slips."),
            false => shown.line(Tone::Plain, "It stays armed."),
        };
        self.narrate(seat, "try", &format!("to disarm {}", self.dungeon.the(&trap.name)), then);
        if botched {
            self.spring(seat, trap);
        }
        Ok(())
    }

    pub fn cross_traps(&mut self, seat: Seat, way: Direction) {
        let onward = self.member(seat).came != Some(way.opposite());
        for trap in self.armed_traps() {
            if trap.direction.map_or(onward && trap.object_id.is_none(), |guarded| guarded == way) {
                self.spring(seat, trap);
            }
        }
    }

    pub fn disturb_traps(&mut self, seat: Seat, object: &Id) {
        for trap in
            self.armed_traps().into_iter().filter(|trap| trap.object_id.as_ref() == Some(object))
        {
            self.spring(seat, trap);
        }
    }

    fn spring(&mut self, seat: Seat, trap: &Trap) {
        let bonus = if self.is_found(trap) { FOREWARNED } else { 0 };
        self.state_mut().traps.insert(trap.id.clone(), TrapState::Sprung);
        let attribute = trap.save_attribute.unwrap_or(Attribute::Finesse);
        let (saved, roll) = self.check(seat, attribute, bonus, trap.save_dc.unwrap_or(USUAL_SAVE));
        let then = Note::new(Tone::Warning, trap.trigger_message.clone().unwrap_or_default())
            .line(Tone::Plain, roll);
        let then = if saved {
            then.line(
                Tone::Good,
                format!(
                    "{} is spent, and nobody is hurt.",
                    capitalise(&self.dungeon.the(&trap.name))
                ),
            )
        } else {
            let damage = trap.damage.unwrap_or(Formula::new(2, 6)).roll(self.dice);
            self.hurt(seat, damage.min(self.member(seat).hp.saturating_sub(1)), then)
        };
        self.narrate(seat, "spring", &self.dungeon.the(&trap.name), then);
    }
}
