//! A character's own growth.

use crate::game::scene::{Done, Scene, Seat, refuse};
use crate::game::view::{Note, Tone, View};
use crate::rules::character::{Attribute, Specialisation};
use crate::rules::tables::TABLES;
use crate::rules::text::list;

impl Scene<'_> {
    pub fn score(&mut self, seat: Seat, _: &str) -> Done {
        self.tell(seat, View::Score(Box::new(self.score_view(seat))));
        Ok(())
    }

    pub fn raise(&mut self, seat: Seat, text: &str) -> Done {
        let character = &self.player(seat).character;
        if character.points() == 0 {
            let (legend, next) = (character.legend, character.milestones().1);
            return refuse(format!(
                "You have no point to spend. You have {legend} Legend, and the next milestone comes at {next}."
            ));
        }
        let Ok(attribute) = text.parse::<Attribute>() else {
            let commands: Vec<_> = Attribute::ALL
                .iter()
                .map(|a| format!("`raise {}`", a.name().to_lowercase()))
                .collect();
            return refuse(format!("Raise which? Type {}.", list(&commands, "or")));
        };
        let (value, max_hp) = (character.attribute(attribute) + 1, character.max_hp());
        if value > TABLES.max_attribute {
            return refuse(format!("{attribute} is as high as it goes. Choose another."));
        }
        *self.character_mut(seat).raised.entry(attribute).or_default() += 1;
        if !self.player(seat).is_downed() {
            self.member_mut(seat).hp += self.player(seat).character.max_hp() - max_hp;
        }
        self.tell(seat, Note::new(Tone::Good, format!("Your {attribute} is now {value}.")));
        Ok(())
    }

    pub fn specialise(&mut self, seat: Seat, text: &str) -> Done {
        let Ok(chosen) = text.parse::<Specialisation>() else {
            let mut note = Note::plain(format!(
                "You are a {}. At a sanctuary you can become any of these:",
                self.player(seat).character.specialisation
            ));
            for one in Specialisation::ALL {
                let command =
                    format!("specialise {}", deunicode::deunicode(one.name()).to_lowercase());
                note = note
                    .line(Tone::Plain, format!("`{command}`, who rolls {}.", one.attribute()))
                    .choice(one.name(), command);
            }
            return Err(note);
        };
        if !self.dungeon.is_sanctuary(&self.here.id) {
            return refuse(
                "You can change your specialisation only at a sanctuary. The `map` shows them.",
            );
        }
        self.character_mut(seat).specialisation = chosen;
        self.narrate(seat, "are", &format!("now a {chosen}"), Note::default());
        Ok(())
    }

    pub fn wait(&mut self, seat: Seat, _: &str) -> Done {
        let seconds = self.tuning.turn_seconds;
        self.tell(
            seat,
            Note::plain(format!("You wait. A turn passes by itself every {seconds} seconds.")),
        );
        Ok(())
    }
}
