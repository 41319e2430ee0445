//! One connection, from its greeting to its farewell.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Instant;

use futures_util::FutureExt;

use super::commands::{
    self, Destination, accept_invitation, follow_ending, pass_on_news, tell_rank,
};
use super::guards::Permit;
use super::hub::Hub;
use super::link::{Abilities, Input, Link, Preferences};
use super::loaded_delve::LoadedDelve;
use super::login::log_in;
use super::outbox::Outbox;
use super::parting::{Farewell, Parting};
use super::session::{Dialogue, Session, TOO_LONG};
use super::tidings;
use crate::game::view::Note;
use crate::game::{Leaving, Needs, Shown};
use crate::rules::text::clean;
use crate::scheduler::Request;
use crate::store::Write;

/// Talk reaches other people, so it is paced as this many commands.
const TALK_COST: u32 = 5;
/// These stop an alias that stands for itself.
const MOST_IN_A_LINE: usize = 50;
const LONGEST_EXPANSION: usize = 16 * 1024;

pub async fn attend(hub: Arc<Hub>, link: Box<dyn Link>, permit: Permit) {
    let outbox = Outbox::new(&hub.options.limits);
    let _attendance = hub.online.attend(&outbox);
    if *hub.stopping.borrow() {
        outbox.end(Parting::Stopping);
    }
    let dialogue = Dialogue::new(link, outbox, &hub.options.limits);
    let dialogue = match Box::pin(log_in(hub.clone(), dialogue, permit.address)).await {
        Ok((mut session, is_new)) => {
            // A panic must not leave the character standing in their room for ever.
            if AssertUnwindSafe(play(&mut session, is_new)).catch_unwind().await.is_err() {
                hub.metrics().panics.inc();
                session.dialogue.end(Parting::Fault);
            }
            Box::pin(finish(session)).await
        }
        Err(dialogue) => dialogue,
    };
    let Dialogue { mut link, outbox, .. } = *dialogue;
    let parting = outbox.parting().unwrap_or(Parting::Gone);
    if parting == Parting::NotReading {
        hub.metrics().dropped.inc();
    }
    if !parting.words().is_empty() {
        link.show(&Shown::new(Note::plain(parting.words())));
    }
    link.close(parting).await;
}

/// Takes someone who is invited to their party, or tells one who is back how their delve stands.
async fn arrive(session: &mut Session, is_new: bool) {
    update_needs(session);
    let Session { hub, who, dialogue, travels, .. } = session;
    travels.hearing.hold_seat(hub, &who.me, dialogue, true);
    if !is_new {
        tidings::on_logging_in(hub, &who.me).await.into_iter().for_each(|it| dialogue.show(it));
    }
    if accept_invitation(session).await || is_new {
        return;
    }
    pass_on_news(session).await;
    session.tell_if_unranked(session.travels.delve.unwrap_or_default(), false).await;
}

/// This future is all that an idle player costs, so whatever is rare is boxed.
async fn play(session: &mut Session, is_new: bool) {
    Box::pin(arrive(session, is_new)).await;
    // When the commands so far will have been paid for.
    let mut paid_by = Instant::now();
    // How many commands the line in hand has come to.
    let mut steps = 0;
    loop {
        session.dialogue.absorb().await;
        if session.dialogue.ended {
            return;
        }
        let mut wake = None;
        if session.dialogue.room.is_ready() {
            if std::mem::take(&mut session.dialogue.changed) {
                update_needs(session);
                continue;
            }
            if session.travels.is_due_to_enter(&session.dialogue) {
                Box::pin(session.travels.carry_on(&mut session.dialogue)).await;
                continue;
            }
            if std::mem::take(&mut session.dialogue.saw_ending) {
                Box::pin(tell_rank(session)).await;
                if let Err(denial) = Box::pin(follow_ending(session)).await {
                    session.dialogue.refuse(denial);
                }
            }
            // A line of several commands has one prompt.
            if session.dialogue.room.rest_of_line.is_none() {
                session.dialogue.prompt_for_command();
                steps = 0;
            }
            wake = pause(session, paid_by);
            if wake.is_none() && session.who.is_away && !session.dialogue.typeahead.is_empty() {
                come_back(session);
                continue;
            }
            if wake.is_none()
                && let Some(line) = next_line(session, &mut steps)
            {
                obey(session, line, &mut paid_by).await;
                if session.dialogue.room.is_ready() {
                    continue;
                }
            }
            wake = wake.or(session.travels.retry_at());
        }
        session.dialogue.wait(wake).await;
    }
}

/// When the next line may run, if there is one and it may not yet.
fn pause(session: &Session, paid_by: Instant) -> Option<Instant> {
    let Dialogue { typeahead, room, .. } = &session.dialogue;
    let rate = session
        .hub
        .guards
        .commands
        .filter(|_| !typeahead.is_empty() || room.rest_of_line.is_some())?;
    let now = Instant::now();
    rate.wait(paid_by, now, 1).map(|wait| now + wait)
}

fn come_back(session: &mut Session) {
    (session.who.is_away, session.dialogue.changed) = (false, true);
}

/// What is left of the last line, or else the next that was typed, with any alias replaced.
fn next_line(session: &mut Session, steps: &mut usize) -> Option<String> {
    let mut line = match session.dialogue.room.rest_of_line.take() {
        Some(rest) => rest.into(),
        None => match session.dialogue.next_input()? {
            Input::Line(line) => clean(&line),
            Input::TooLong => {
                session.dialogue.show(Note::refusal(TOO_LONG));
                String::new()
            }
            _ => String::new(),
        },
    };
    loop {
        *steps += 1;
        if *steps > MOST_IN_A_LINE || line.len() > LONGEST_EXPANSION {
            session.dialogue.show(Note::refusal(format!(
                "One line may come to {MOST_IN_A_LINE} commands and aliases, so the rest of it was not done."
            )));
            return Some(String::new());
        }
        match commands::expand(session, &line) {
            Some(expanded) => line = expanded,
            None => return Some(line),
        }
    }
}

async fn obey(session: &mut Session, line: String, paid_by: &mut Instant) {
    session.hub.metrics().commands.inc();
    let (route, is_talk) = commands::route(&line);
    if let Some(rate) = session.hub.guards.commands {
        let cost = if is_talk { TALK_COST } else { 1 };
        *paid_by = rate.charge(*paid_by, Instant::now(), cost);
    }
    let reply = match route {
        Destination::Nowhere => Ok(()),
        Destination::Room => {
            session.consent.after(&line, is_talk);
            session.ask_room(Request::Line(line))
        }
        Destination::Server(command) => {
            let reply = Box::pin(commands::run(session, command, &line)).await;
            session.consent.after(&line, is_talk);
            reply
        }
    };
    if let Err(denial) = reply {
        session.dialogue.refuse(denial);
    }
}

fn update_needs(session: &mut Session) {
    let Abilities { panels, patches, .. } = session.dialogue.link.abilities();
    // The prompt learns of a countdown from the status panel.
    let delve = session.who.me.delve();
    let is_timed = |it: LoadedDelve| {
        it.lookout.is_some() || it.world.dungeon.header.time_limit_minutes.is_some()
    };
    let panels = panels || delve.is_some_and(is_timed);
    let (Preferences { relaxed, brief, .. }, away) = (session.who.preferences, session.who.is_away);
    let needs =
        Needs { panels, patches, relaxed: relaxed == Some(true), brief: brief == Some(true), away };
    if std::mem::replace(&mut session.who.me.status().needs, needs) != needs {
        session.dialogue.room.ask(Request::Needs(needs));
    }
}

/// Leaves the game, then frees the character for another login.
async fn finish(mut session: Box<Session>) -> Box<Dialogue> {
    let farewell = session.dialogue.outbox.parting().map_or(Farewell::Lost, Parting::farewell);
    let why = match farewell {
        Farewell::Quit | Farewell::Refused => Leaving::Quit,
        Farewell::Replaced | Farewell::Stopping => Leaving::Quietly,
        Farewell::Lost => Leaving::Dropped,
    };
    session.travels.leave(&mut session.dialogue, why).await;
    let is_held = why != Leaving::Quit;
    session.travels.hearing.hold_seat(&session.hub, &session.who.me, &session.dialogue, is_held);
    session.hub.store().note(Write::seen(session.who.me.id));
    tracing::info!(player = session.who.me.name, ?farewell, "left");
    Box::new(session.dialogue)
}
