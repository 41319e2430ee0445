//! What follows a weekly's ending: the lines to paste to friends, and the run's standing.

use super::wording::{names, party_choice, time};
use crate::game::view::{Choice, Lasting, Note, Postcard, Tone, View};
use crate::rules::text::count;
use crate::rules::week::Week;
use crate::server::denial::SessionResult;
use crate::server::library::{is_weekly, weekly_biome, weekly_name};
use crate::server::session::Session;
use crate::server::session::ranking::reason;
use crate::store::WeeklyRun;

pub async fn follow_ending(session: &mut Session) -> SessionResult {
    let Some(run) = finished_here(session).await? else { return Ok(()) };
    let standing = standing_note(session, &run).await?;
    session.show(standing.lasting(Lasting::Rank))?;
    show_postcard(session, &run, false).await
}

/// Of the run that they stand in, or else of their latest.
pub async fn share(session: &mut Session) -> SessionResult {
    let run = match finished_here(session).await? {
        None => session.hub.store().weekly().latest_finished(session.who.me.id).await?,
        here => here,
    };
    let run =
        run.ok_or("You have not finished a weekly dungeon yet. `weekly` plays this week's.")?;
    show_postcard(session, &run, true).await
}

async fn finished_here(session: &mut Session) -> SessionResult<Option<WeeklyRun>> {
    // A shared delve's ending reaches thousands, who need not each ask the store.
    let here = session.who.me.delve().filter(|it| is_weekly(&it.world.dungeon.header.id));
    let Some(here) = here else { return Ok(None) };
    let run = session.hub.store().weekly().run_in(here.id).await?;
    Ok(run.filter(|run| run.finish.is_some()))
}

pub async fn show_postcard(session: &mut Session, run: &WeeklyRun, asked: bool) -> SessionResult {
    let Some(finish) = &run.finish else { return Ok(()) };
    let (who, streak) = match &run.party {
        Some((party, name)) => {
            let weeks = session.hub.store().weekly().weeks_kept(*party).await?;
            (name.clone(), run.week.streak(&weeks))
        }
        None => (names(&finish.players), 0),
    };
    session.show(
        Note::default().how_to_type("To paste to friends (`weekly share` shows it again):"),
    )?;
    session.show(View::Postcard(Box::new(Postcard {
        dungeon: weekly_name(run.week),
        head: vec![
            format!("Runehold weekly {}, {}", run.week, weekly_biome(run.week)),
            format!("{who}: {}", time(run, finish)),
        ],
        marks: finish.marks.clone(),
        foot: Vec::from_iter((streak > 0).then(|| format!("Streak: {}", count(streak, "week")))),
        asked,
    })))
}

/// A finished run's rank, or why it has none.
pub async fn standing_note(session: &mut Session, run: &WeeklyRun) -> SessionResult<Note> {
    let store = session.hub.store();
    let rank = store.weekly().rank(run).await?;
    let tone = if rank.is_some() { Tone::Good } else { Tone::Plain };
    let mut note = Note::new(tone, standing(run, rank));
    let this_week = Week::at(store.weekly().now().await?);
    for (week, command) in [(this_week, "weekly results"), (this_week.previous(), "weekly last")] {
        if week == run.week {
            note = note.how_to_type(format!("`{command}` shows the standings."));
            note.choices.push(Choice::new("Standings", command));
        }
    }
    let has_party = store.parties().of(session.who.me.id).await?.is_some();
    if !has_party && run.party.is_none() {
        note = note.how_to_type(
            "`weekly name TEXT` names your party, and starts its record with this run.",
        );
    }
    note.choices.push(party_choice(has_party));
    Ok(note)
}

pub fn standing(run: &WeeklyRun, rank: Option<(u32, u32)>) -> String {
    let Some(finish) = &run.finish else { return "Your run is under way.".into() };
    match (rank, &finish.unranked) {
        (Some((rank, of)), _) => format!("Your run ranks {rank} of {}.", count(of, "finished run")),
        (None, Some(why)) if !finish.is_late => {
            format!("Your run is unranked, because {}.", reason(why))
        }
        (None, _) => "Your run was finished late, so it is in no standings and no streak.".into(),
    }
}
