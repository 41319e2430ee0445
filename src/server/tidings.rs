//! News of a delve that a player is not in. It is stored with its cause, and waits until they come.

use super::hub::Hub;
use super::online::OnlinePlayer;
use crate::game::view::{Lasting, Note, Tone};
use crate::store::{Between, OvertureKind, Tiding, Write};

/// Call it once the news is stored. Anyone who is not online hears when they log in.
pub async fn tell_if_online(hub: &Hub, name: &str) {
    let Some(who) = hub.online.find(name) else { return };
    take(hub, &who).await.into_iter().for_each(|note| who.outbox.show(note));
}

/// News that cannot be read now is left for next time.
pub async fn take(hub: &Hub, who: &OnlinePlayer) -> Vec<Note> {
    let news = hub.store().overtures().news_for(who.id).await.unwrap_or_default();
    for &Tiding { kind, from, .. } in &news {
        hub.store().note(Write::forget_overture(Between { from, to: who.id }, kind));
    }
    news.into_iter().map(words).collect()
}

fn words(Tiding { kind, name: from, .. }: Tiding) -> Note {
    match kind {
        OvertureKind::Readmission => {
            Note::new(Tone::Good, format!("{from} has let you back into their delve."))
                .how_to_type("It is in your `delves` again.")
                .choice("Your delves", "delves")
                .lasting(Lasting::Readmitted { from })
        }
        OvertureKind::Removal => {
            Note::new(Tone::Bad, format!("{from} has put you out of their delve."))
                .lasting(Lasting::Withdrawn { from })
        }
        _ => Note::plain(format!("The invitation from {from} is cancelled."))
            .lasting(Lasting::Withdrawn { from }),
    }
}
