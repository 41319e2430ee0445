//! The one door through which views leave the game: each is addressed to those who may see it.

use std::sync::Arc;

use super::authored::{Cast, everyone};
use crate::game::query::{Here, company, crews};
use crate::game::state::{CROWD, Player};
use crate::game::view::{Audience, Message, Note, Relay, Shown, Tone, View};
use crate::mechanisms::Viewer;
use crate::rules::Id;
use crate::rules::character::CharacterId;
use crate::rules::grammar::of_another;
use crate::rules::text::third_person;
use crate::world::PuzzleId;

/// What a room has to say, to those in it and to those beyond.
#[derive(Default)]
pub struct Told {
    pub messages: Vec<Message>,
    pub relays: Vec<Relay>,
}

pub struct Teller<'a> {
    pub here: Here<'a>,
    pub told: Told,
    /// Whose input it is.
    pub typist: Option<CharacterId>,
}

/// Something that a player did, to be told as "You pull the lever." or "Ada pulls the lever."
pub struct Doing<'a> {
    pub verb: &'a str,
    pub rest: &'a str,
    /// The player's own words.
    pub quote: Option<&'a str>,
    /// What came of it.
    pub then: &'a Note,
}

impl Doing<'_> {
    pub fn to_doer(&self) -> Note {
        self.note("You", self.verb)
    }

    pub fn to_onlooker(&self, name: &str) -> Note {
        for_onlooker(self.note(name, &third_person(self.verb)))
    }

    fn note(&self, subject: &str, verb: &str) -> Note {
        let Self { rest, quote, then, .. } = *self;
        let space = if rest.is_empty() { "" } else { " " };
        let stop = if quote.is_some() || rest.ends_with(['.', '!', '?']) { "" } else { "." };
        let mut note = Note::plain([subject, " ", verb, space, rest, stop].concat())
            .quoting(quote.map(Into::into));
        note.lines.extend(then.lines.iter().cloned());
        Note { cue: then.cue, events: then.events.clone(), media: then.media.clone(), ..note }
    }
}

/// With "they" wherever an author's "you" is whoever acted.
pub fn for_onlooker(mut note: Note) -> Note {
    for line in note.lines.iter_mut().filter(|line| line.is_of_doer) {
        line.text = of_another(&line.text);
    }
    note
}

impl<'a> Teller<'a> {
    pub fn name(&self, who: CharacterId) -> &'a str {
        self.here.player(who).name()
    }

    pub fn share(&mut self, to: Audience, view: Arc<Shown>) {
        self.told.messages.push(Message { to, view });
    }

    pub fn send(&mut self, to: Audience, view: impl Into<View>) {
        let reader = if let Audience::One(who) = to { Some(who) } else { None };
        if let Some(view) = self.ready(reader, view) {
            self.share(to, view);
        }
    }

    /// With the players' names put in. `None` if there is nothing to it.
    fn ready(&self, reader: Option<CharacterId>, view: impl Into<View>) -> Option<Arc<Shown>> {
        let mut view = view.into();
        if let View::Note(note) = &mut view {
            if note.lines.is_empty() && note.events.is_empty() && note.media.is_empty() {
                return None;
            }
            let name = reader.or(self.typist).and_then(|who| company::name_of(self.here, who));
            Cast { name, party: &|| everyone(self.here) }.fill_note(note);
        }
        Some(Shown::new(view))
    }

    pub fn one(&mut self, who: CharacterId, view: impl Into<View>) {
        self.send(Audience::One(who), view);
    }

    pub fn advise(&mut self, who: CharacterId, text: impl Into<String>) {
        self.one(who, Note::new(Tone::Hint, text));
    }

    pub fn room(&mut self, view: impl Into<View>) {
        self.send(Audience::All, view);
    }

    pub fn others(&mut self, who: CharacterId, view: impl Into<View>) {
        if self.here.players().len() > 1 {
            self.send(Audience::AllBut(who), view);
        }
    }

    /// The rest of the delve.
    pub fn elsewhere(&mut self, view: impl Into<View>) {
        let mut near: Vec<_> = self.here.players().map(Player::id).collect();
        near.sort_unstable();
        self.relay(Audience::AllButThese(near), view);
    }

    fn relay(&mut self, to: Audience, view: impl Into<View>) {
        let view = self.ready(None, view);
        self.told.relays.extend(view.map(|view| Relay::Message(Message { to, view })));
    }

    /// Players in other rooms.
    pub fn afar(&mut self, these: Vec<CharacterId>, view: impl Into<View>) {
        self.relay(Audience::These(these), view);
    }

    /// One player, wherever they are.
    pub fn friend(&mut self, who: CharacterId, view: impl Into<View>) {
        match self.here.find_player(who) {
            Some(_) => self.one(who, view),
            None => self.afar(vec![who], view),
        }
    }

    /// Those who watch someone here from another room, other than one of `told`.
    pub fn watchers<V: Into<View>>(&mut self, told: &[&Id], view: impl FnOnce() -> V) {
        let watchers = company::watchers(self.here).filter(|(it, _)| !told.contains(&&it.room));
        let watchers: Vec<_> = watchers.map(|(watcher, _)| watcher.id).collect();
        if !watchers.is_empty() {
            self.afar(watchers, view());
        }
    }

    /// Those who stand in these other rooms.
    pub fn nearby<'r>(&mut self, rooms: impl IntoIterator<Item = &'r Id>, note: Note) {
        let rooms: Vec<_> =
            rooms.into_iter().filter(|id| **id != self.here.room.id).cloned().collect();
        if let Some(view) = self.ready(None, note).filter(|_| !rooms.is_empty()) {
            self.told.relays.push(Relay::Nearby { rooms, view });
        }
    }

    /// Small news of someone, which would drown a crowd.
    pub fn aside(&mut self, who: CharacterId, news: impl Into<View>) {
        if !company::is_crowded(self.here) {
            self.others(who, news);
        }
    }

    /// The same, for the whole delve.
    pub fn aside_everywhere(&mut self, who: CharacterId, news: Note) {
        if self.here.shared().online().nth(CROWD).is_none() {
            self.elsewhere(news.clone());
        }
        self.aside(who, news);
    }

    /// Tells the room what a player did, and what came of it.
    pub fn deed(&mut self, who: CharacterId, verb: &str, rest: &str, then: Note) {
        let deed = Doing { verb, rest, quote: None, then: &then };
        self.one(who, deed.to_doer());
        if self.here.players().len() > 1 {
            self.others(who, deed.to_onlooker(self.name(who)));
        }
    }

    /// Everyone here but `except`, grouped by what they may see of a puzzle's mechanism, so that
    /// each group's view is made once.
    pub fn viewers(
        &self,
        puzzle: PuzzleId,
        except: Option<CharacterId>,
    ) -> Vec<(Viewer, Audience)> {
        let mut groups: Vec<(Viewer, Vec<CharacterId>)> = Vec::new();
        for who in self.here.players().map(Player::id).filter(|&who| Some(who) != except) {
            let viewer = crews::viewer(self.here, who, puzzle);
            match groups.iter_mut().find(|(alike, _)| *alike == viewer) {
                Some((_, group)) => group.push(who),
                None => groups.push((viewer, vec![who])),
            }
        }
        groups.into_iter().map(|(viewer, group)| (viewer, Audience::These(group))).collect()
    }
}
