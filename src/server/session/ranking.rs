//! Keeping a player told of whether their run is ranked, and asking before they unrank it.

use super::dialogue::Dialogue;
use crate::game::Shown;
use crate::game::view::{Note, Tone};
use crate::server::denial::SessionResult;
use crate::server::hub::Hub;
use crate::server::online::OnlinePlayer;
use crate::store::{DelveId, Run, Store, Unranking, Write};

/// How far a player has got with agreeing to unrank a run.
#[derive(Default)]
pub enum Consent {
    #[default]
    Unasked,
    /// The line that is running has been refused for want of it.
    Wanted,
    /// `unrank` would run this line.
    Asked(Box<str>),
    /// `unrank` has been typed, and this line is about to run again.
    Agreed(Box<str>),
    Given,
}

impl Consent {
    /// Refuses with `warning`, unless this line is being run again by `unrank`.
    pub fn require(&mut self, warning: &str) -> SessionResult {
        if matches!(self, Self::Given) {
            return Ok(());
        }
        *self = Self::Wanted;
        let advice = "Nothing has been done. Type `unrank` to go ahead all the same.";
        let note = Note::refusal(warning).line(Tone::Hint, advice);
        Err(note.choice("Go ahead, unranked", "unrank").into())
    }

    /// False if nothing was asked.
    pub fn agree(&mut self) -> bool {
        let Self::Asked(line) = std::mem::take(self) else { return false };
        *self = Self::Agreed(line);
        true
    }

    /// The line that has just been agreed to, which may now go ahead.
    pub fn take_agreed(&mut self) -> Option<Box<str>> {
        let Self::Agreed(line) = self else { return None };
        let line = std::mem::take(line);
        *self = Self::Given;
        Some(line)
    }

    /// A question lapses with the next command, but the party may talk it over first.
    pub fn after(&mut self, line: &str, is_talk: bool) {
        match self {
            Self::Wanted => *self = Self::Asked(line.into()),
            Self::Asked(_) if is_talk => {}
            _ => *self = Self::Unasked,
        }
    }
}

/// A clause that says why a run is unranked.
pub fn reason(unranking: &Unranking) -> String {
    match unranking {
        Unranking::Repeat { player } => format!("it is not {player}'s first go at this dungeon"),
        Unranking::Power { player, power } => format!("{player} used `{power}`"),
    }
}

/// What to commit as they enter a run.
pub async fn admit(
    store: &Store,
    me: &OnlinePlayer,
    consent: &mut Consent,
    run: &Run,
) -> SessionResult<Vec<Write>> {
    let go = Write::go(run.id, me.id, &me.name);
    // Friends who each type `weekly` must still be able to come together.
    if let Some(glance) = store.weekly().glance(me.id, run.id).await? {
        return Ok(Write::forget_glance(glance, me.id, &me.name).into_iter().chain(go).collect());
    }
    let first = store.runs().first_go(me.id, &run.dungeon).await?;
    if run.is_at_stake() && first.is_some_and(|first| first != run.id) {
        consent.require(
            "That run is ranked, and you have had a go at its dungeon already. \
                 If you enter it, it will be unranked for its whole party.",
        )?;
    }
    Ok(go.into())
}

/// Says so if a run is unranked: to its whole party if it `was_ranked` until just now.
pub async fn tell_if_unranked(
    hub: &Hub,
    me: &OnlinePlayer,
    dialogue: &mut Dialogue,
    delve: DelveId,
    was_ranked: bool,
) {
    let run = hub.store().runs().run(delve).await.unwrap_or_default();
    let Some(unranking) = run.and_then(|run| run.unranked) else { return };
    let words = format!("This run is unranked, because {}.", reason(&unranking));
    let note = Note::new(Tone::Warning, words);
    if was_ranked {
        let news = Shown::new(note.clone());
        let present = hub.stage.survey(delve).await.present;
        present.iter().filter(|who| who.id != me.id).for_each(|who| who.outbox.share(&news));
    }
    dialogue.show(note);
}
