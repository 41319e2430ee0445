//! Players talking to each other.

use crate::game::scene::{Done, Scene, Seat, refuse};
use crate::game::view::{Channel, Chat, CompanionView, Listing, View};

impl Scene<'_> {
    fn chat(&mut self, seat: Seat, channel: Channel, text: &str) -> Done {
        if self.ledger().is_muted(self.player(seat).id()) {
            return refuse("You have been muted in this delve. Its leader can lift that.");
        }
        let speaker = self.name(seat);
        let chat = |own| {
            View::Chat(Chat {
                channel,
                speaker: speaker.clone(),
                own,
                to: None,
                text: text.to_owned(),
            })
        };
        self.tell(seat, chat(true));
        self.tell_others(seat, chat(false));
        if channel == Channel::Party {
            self.tell_elsewhere(chat(false));
        }
        Ok(())
    }

    pub fn say(&mut self, seat: Seat, text: &str) -> Done {
        if text.is_empty() {
            return refuse("Say what? Type `say TEXT`.");
        }
        self.chat(seat, Channel::Say, text)?;
        let focus =
            self.player(seat).mind.focus.as_ref().and_then(|id| self.dungeon.puzzles.get(id));
        let listening =
            focus.is_some_and(|puzzle| puzzle.riddle().is_some() && self.is_playable(puzzle));
        if listening && !std::mem::replace(&mut self.mind(seat).told_to_answer, true) {
            self.advise(
                seat,
                "Talk is only talk. To try something on the riddle, type `answer TEXT`.",
            );
        }
        Ok(())
    }

    pub fn emote(&mut self, seat: Seat, text: &str) -> Done {
        if text.is_empty() {
            return refuse("Do what? Type, for one, `emote waves`.");
        }
        self.chat(seat, Channel::Emote, text)
    }

    /// With words, chat for the whole delve; without, who is where.
    pub fn party(&mut self, seat: Seat, text: &str) -> Done {
        if !text.is_empty() {
            return self.chat(seat, Channel::Party, text);
        }
        let row = |member: CompanionView| {
            let place = if member.online { member.room } else { "away; seat held".to_owned() };
            vec![
                member.name,
                member.build.to_string(),
                format!("{}/{}", member.hp, member.max_hp),
                place,
            ]
        };
        let listing = Listing {
            title: "The party".to_owned(),
            columns: ["Name", "Build", "HP", "Where"].map(String::from).into(),
            rows: self.party_view(seat).into_iter().map(row).collect(),
            footer: Some(
                "`party TEXT` talks to them all, and `regroup NAME` takes you to one.".to_owned(),
            ),
            choices: Vec::new(),
        };
        self.tell(seat, View::Listing(listing));
        Ok(())
    }
}
