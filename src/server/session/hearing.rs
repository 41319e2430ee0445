//! How far a player has heard, and giving them the talk that they missed.
//!
//! A connection can be dead for minutes before the server finds out. So a player is known to have
//! had only what was said before the last thing that they sent, and may be told the rest twice.

use super::dialogue::Dialogue;
use crate::game::view::{Channel, Note, Tone, View};
use crate::rules::text::count;
use crate::server::hub::Hub;
use crate::server::online::OnlinePlayer;
use crate::server::time::unix_millis;
use crate::store::{DelveId, Error, Recalled, Recaller, Write};

const MOST_MISSED: usize = 100;

pub struct Hearing {
    /// When they were given the tells that they had missed, in Unix milliseconds.
    had_tells: Option<u64>,
    /// The time of the latest talk that their client holds, if it said.
    client_heard: Option<u64>,
    stay: Option<Stay>,
}

/// A spell in one delve.
struct Stay {
    delve: DelveId,
    caught_up: u64,
    is_first: bool,
}

/// Where a player is about to be.
pub struct Whereabouts<'a> {
    pub delve: DelveId,
    pub room: &'a str,
    /// They have never been in that delve.
    pub is_new: bool,
}

impl Hearing {
    pub fn new(is_new: bool, client_heard: Option<u64>) -> Self {
        Self { had_tells: is_new.then(unix_millis), client_heard, stay: None }
    }

    /// What their last session wrote must be stored before their seat is read.
    pub async fn prepare(&self, hub: &Hub) {
        if self.had_tells.is_none() {
            hub.scribe().flush(hub.store()).await.ok();
        }
    }

    /// Call it once they have set out for their seat, and before their outbox is read. All that is
    /// said after they are seated waits there, so nothing falls between the two.
    pub async fn catch_up(
        &mut self,
        hub: &Hub,
        me: &OnlinePlayer,
        dialogue: &mut Dialogue,
        seat: Whereabouts<'_>,
    ) {
        let stay = |caught_up| Some(Stay { delve: seat.delve, caught_up, is_first: seat.is_new });
        let with_tells = self.had_tells.is_none();
        if seat.is_new && !with_tells {
            return self.stay = stay(unix_millis());
        }
        dialogue.outbox.has_arrival().await;
        let (store, now) = (hub.store(), unix_millis());
        let flushed = hub.scribe().flush(store).await;
        let recaller = Recaller { who: me.id, delve: seat.delve, room: seat.room, with_tells };
        let read = store.talk().missed(recaller, MOST_MISSED, self.client_heard.take()).await;
        let fault = flushed.as_ref().err().or(read.as_ref().err()).map(incomplete);
        let (mut missed, is_whole) = (read.unwrap_or_default(), fault.is_none());
        let is_cut_short = missed.len() == MOST_MISSED;
        missed.retain(|it| !dialogue.outbox.holds(&it.chat));
        // Otherwise their marks stay as they are, and they get the rest next time.
        if is_whole {
            (self.stay, self.had_tells) = (stay(now), self.had_tells.or(Some(now)));
        }
        if is_whole && !missed.is_empty() {
            hub.scribe().mark(Write::overheard(me.id, &missed));
            hub.scribe().mark(Write::heard_in(seat.delve, me.id, now, None));
            hub.scribe().mark(Write::heard_tells(me.id, now, true));
        }
        tell_missed(me, dialogue, missed, is_cut_short);
        fault.into_iter().for_each(|note| dialogue.show(note));
    }

    pub fn leave_delve(&mut self, hub: &Hub, me: &OnlinePlayer, dialogue: &Dialogue) {
        let Some(Stay { delve, caught_up, is_first }) = self.stay.take() else { return };
        let heard = dialogue.last_sign_of_life.max(caught_up);
        // Until they act, the recap and the ending that they came back to may not have reached them.
        let followed = (is_first || heard > caught_up).then_some(heard);
        hub.scribe().mark(Write::heard_in(delve, me.id, heard, followed));
    }

    /// Stores whether tells are to wait for them, and from when.
    pub fn hold_seat(&self, hub: &Hub, me: &OnlinePlayer, dialogue: &Dialogue, is_held: bool) {
        let since = self.had_tells.map_or(0, |at| at.max(dialogue.last_sign_of_life));
        hub.scribe().mark(Write::heard_tells(me.id, since, is_held));
    }
}

fn tell_missed(
    me: &OnlinePlayer,
    dialogue: &mut Dialogue,
    missed: Vec<Recalled>,
    is_cut_short: bool,
) {
    if missed.is_empty() {
        return;
    }
    let more = if is_cut_short { ", and earlier ones" } else { "" };
    let heading = format!("You may have missed {}{more}:", count(missed.len() as u64, "message"));
    if let Some(tell) = missed.iter().rfind(|it| it.chat.channel == Channel::Tell && !it.chat.own) {
        me.status().teller = Some((tell.by, tell.chat.speaker.clone()));
    }
    dialogue.show(Note::default().how_to_type(heading));
    retell(dialogue, missed);
}

pub fn incomplete(cause: &Error) -> Note {
    Note::new(
        Tone::Warning,
        format!("The latest talk cannot be told again just now, because {cause}."),
    )
}

pub fn retell(dialogue: &mut Dialogue, talk: Vec<Recalled>) {
    let now = unix_millis();
    for Recalled { mut chat, .. } in talk {
        chat.ago = Some(now.saturating_sub(chat.at) / 1000);
        dialogue.show(View::Chat(chat));
    }
}
