//! What hurts by the turn: hazards, wardens and hostile keepers; and hiding and fighting back.

use crate::content::Puzzle;
use crate::content::format::{Archetype, Consequence};
use crate::game::CROWD;
use crate::game::naming::{Candidate, Target};
use crate::game::scene::{Done, Scene, Seat, refuse};
use crate::game::state::Fact;
use crate::game::view::{Note, Tone};
use crate::rules::character::Attribute;
use crate::rules::dice::Formula;
use crate::rules::text::capitalise;

use super::guesses::consequence;

const SAVE_DC: u32 = 9;
const WARDEN_SAVE_DC: u32 = 11;
const WARDEN_BLOW: Formula = Formula::new(2, 6);
const HIDE_DC: u32 = 8;
const ATTACK_DC: u32 = 10;

impl<'a> Scene<'a> {
    pub fn hostile_keepers(&self) -> Vec<&'a Puzzle> {
        let raging = |puzzle: &&Puzzle| {
            consequence(puzzle) == Some(Consequence::BecomeHostile)
                && self
                    .puzzle_state(&puzzle.def.id)
                    .failure
                    .as_ref()
                    .is_some_and(|failure| !failure.cowed)
        };
        self.unsolved().into_iter().filter(raging).collect()
    }

    /// The names of those who strike each turn.
    pub fn foes(&self) -> Vec<&'a str> {
        let wardens = self.wardens().into_iter().map(|_| self.dungeon.warden_name());
        wardens.chain(self.hostile_keepers().into_iter().map(|keeper| &*keeper.def.name)).collect()
    }

    /// One turn of every danger in the room.
    pub fn strike(&mut self) {
        let (foes, hazards) = (self.foes(), self.hazards());
        for seat in self.seats() {
            let stayed = self.now.turn.saturating_sub(self.player(seat).mind.arrived);
            for hazard in hazards.iter().filter(|hazard| {
                stayed.is_multiple_of(u64::from(hazard.every_turns.unwrap_or(3).max(1)))
            }) {
                let blow = hazard.trigger_message.clone().unwrap_or_else(|| {
                    format!("{} flares.", capitalise(&self.dungeon.the(&hazard.name)))
                });
                let save = (
                    hazard.save_attribute.unwrap_or(Attribute::Sturdiness),
                    hazard.save_dc.unwrap_or(SAVE_DC),
                );
                self.save_against(seat, blow, save, hazard.damage.unwrap_or(Formula::new(1, 6)));
            }
            for foe in foes.iter().filter(|_| !self.member(seat).hidden).collect::<Vec<_>>() {
                let blow = format!(
                    "{} strikes at {}.",
                    capitalise(&self.dungeon.the(foe)),
                    self.name(seat)
                );
                let guard = self.better_of(seat, Attribute::Sturdiness, Attribute::Finesse);
                self.save_against(seat, blow, (guard, WARDEN_SAVE_DC), WARDEN_BLOW);
            }
        }
    }

    fn better_of(&self, seat: Seat, first: Attribute, second: Attribute) -> Attribute {
        let character = &self.player(seat).character;
        if character.attribute(second) > character.attribute(first) { second } else { first }
    }

    fn save_against(
        &mut self,
        seat: Seat,
        blow: String,
        (attribute, dc): (Attribute, u32),
        damage: Formula,
    ) {
        if self.player(seat).is_downed() || self.is_departing(seat) {
            return;
        }
        let (saved, roll) = self.check(seat, attribute, 0, dc);
        if saved {
            return self
                .tell(seat, Note::new(Tone::Warning, format!("{blow} {roll} You are unhurt.")));
        }
        let amount = damage.roll(self.dice);
        let harm = self.hurt(seat, amount, Note::default());
        let mut own = Note { cue: harm.cue, ..Note::new(Tone::Warning, format!("{blow} {roll}")) };
        own.lines.extend(harm.lines.iter().cloned());
        self.tell(seat, own);
        if self.live.players.len() <= CROWD {
            self.tell_others(seat, Note { cue: None, ..harm });
        }
    }

    pub fn hide(&mut self, seat: Seat, _: &str) -> Done {
        if self.member(seat).hidden {
            return refuse("You are hidden already, until you move or touch a puzzle.");
        }
        self.check_ready(seat)?;
        self.tire(seat, 1);
        let attribute = self.better_of(seat, Attribute::Finesse, Attribute::Wits);
        let (hidden, roll) = if self.foes().is_empty() {
            (true, String::new())
        } else {
            self.check(seat, attribute, 0, HIDE_DC)
        };
        if hidden {
            self.member_mut(seat).hidden = true;
            self.narrate(seat, "hide", "", Note::plain(roll));
            self.advise(seat, "No warden will see you until you move or touch a puzzle.");
        } else {
            self.narrate(
                seat,
                "try",
                "to hide",
                Note::plain(roll).line(Tone::Bad, "It is no use: the cover is too thin."),
            );
        }
        Ok(())
    }

    pub fn break_cover(&mut self, seat: Seat) {
        if self.member(seat).hidden {
            self.member_mut(seat).hidden = false;
            self.tell(seat, Note::plain("You come out of hiding."));
        }
    }

    pub fn attack(&mut self, seat: Seat, text: &str) -> Done {
        let mut foes = self.puzzle_candidates(self.hostile_keepers());
        let warden = self.wardens().first().copied();
        foes.extend(
            warden
                .map(|_| Candidate::new(Target::Warden, self.dungeon.warden_name(), "warden", &[])),
        );
        if self.matching(seat, &foes, text).is_empty() {
            let is_puzzle = !text.is_empty()
                && !self.matching(seat, &self.puzzle_candidates(self.puzzles()), text).is_empty();
            return if is_puzzle {
                self.approach_by_verb(seat, Archetype::Destruction, "destroy", text)
            } else {
                refuse("There is no such foe here.")
            };
        }
        let foe = self.find(seat, &foes, text, "")?;
        self.check_ready(seat)?;
        self.tire(seat, 2);
        self.break_cover(seat);
        let attribute = self.better_of(seat, Attribute::Might, Attribute::Finesse);
        let (hit, roll) = self.check(seat, attribute, self.helpers(seat).len() as u32, ATTACK_DC);
        self.dismiss_helpers(seat);
        let (name, then) = match (&foe, warden) {
            (Target::Puzzle(id), _) => {
                if let Some(failure) = self.puzzle_mut(id).failure.as_mut() {
                    failure.cowed = hit;
                }
                (self.dungeon.puzzle_name(id), "It backs off, and sulks until its anger is spent.")
            }
            (_, warden) => {
                if let Some(warden) = warden.filter(|_| hit) {
                    self.record(Fact::Repelled { warden });
                }
                (self.dungeon.warden_name(), "It reels away into the walls, for a while.")
            }
        };
        let then = if hit {
            Note::plain(roll).line(Tone::Good, then)
        } else {
            Note::plain(roll).line(Tone::Bad, "The blow glances off.")
        };
        self.narrate(seat, "attack", &self.dungeon.the(name), then);
        Ok(())
    }
}
