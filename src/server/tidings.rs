//! News of a delve that a player is not in. It is stored with its cause, and waits until they come.

use super::hub::Hub;
use super::online::OnlinePlayer;
use crate::game::view::{Lasting, Note, Tone};
use crate::store::{Between, OvertureKind, Tiding, Write};

/// Call it once the news is stored. Anyone who is not online hears when they log in.
pub async fn tell_if_online(hub: &Hub, name: &str) {
    let Some(who) = hub.online.find(name) else { return };
    let news = take(hub, &who).await.into_iter().filter(|it| !is_invitation(it));
    news.for_each(|it| who.outbox.show(words(it)));
}

/// It includes the invitations that still stand, unless an event keeps them from going.
pub async fn on_logging_in(hub: &Hub, who: &OnlinePlayer) -> Vec<Note> {
    let is_free = hub.contests.place_of(who.id).is_none();
    let all = take(hub, who).await.into_iter();
    all.filter(|it| is_free || !is_invitation(it)).map(words).collect()
}

pub fn invitation(from: &str, dungeon: &str) -> Note {
    Note::new(Tone::Hint, format!("{from} invites you to {dungeon}."))
        .how_to_type(format!("Type `join {from}` to go. Your place here is kept."))
        .choice(format!("Join {from}"), format!("join {from}"))
        .lasting(Lasting::Invitation { from: Some(from.into()) })
}

/// News that cannot be read now is left for next time.
async fn take(hub: &Hub, who: &OnlinePlayer) -> Vec<Tiding> {
    let all = hub.store().overtures().waiting_for(who.id).await.unwrap_or_default();
    for &Tiding { kind, from, .. } in all.iter().filter(|it| !is_invitation(it)) {
        hub.store().note(Write::forget_overture(Between { from, to: who.id }, kind));
    }
    all
}

fn is_invitation(tiding: &Tiding) -> bool {
    tiding.kind == OvertureKind::Invitation
}

fn words(Tiding { kind, name: from, dungeon, .. }: Tiding) -> Note {
    match kind {
        OvertureKind::Invitation => invitation(&from, &dungeon),
        OvertureKind::Readmission => {
            Note::new(Tone::Good, format!("{from} has let you back into {dungeon}."))
                .how_to_type("It is in your `delves` again.")
                .choice("Your delves", "delves")
                .lasting(Lasting::Readmitted { from })
        }
        OvertureKind::Removal => {
            Note::new(Tone::Bad, format!("{from} has put you out of their delve of {dungeon}."))
                .lasting(Lasting::Withdrawn { from })
        }
        _ => Note::plain(format!("The invitation from {from} is cancelled."))
            .lasting(Lasting::Withdrawn { from }),
    }
}
