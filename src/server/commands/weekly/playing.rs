//! Getting a player into the right run of the week's dungeon.

use super::wording::{party_choice, terms};
use super::{ending, tables};
use crate::game::view::{Note, Tone};
use crate::rules::text::count;
use crate::rules::week::Week;
use crate::server::commands::party::{Outing, go_if_permitted, start_with};
use crate::server::commands::social::check_heard;
use crate::server::denial::SessionResult;
use crate::server::library::weekly_id;
use crate::server::session::Session;
use crate::store::{DelveId, Party, WeeklyRun, Write};

const RANKED: &str = "The run is ranked while it is everyone's first go and nobody uses `skip`, \
    `restore` or `calm`. Its clock runs while anyone is in the delve.";

pub async fn play(session: &mut Session, week: Week) -> SessionResult {
    let (hub, me) = (session.hub.clone(), session.who.me.id);
    let weekly = hub.store().weekly();
    let party = hub.store().parties().of(me).await?;
    if let Some(party) = &party
        && let Some(run) = weekly.run_of(party.id, week).await?
    {
        return rejoin(session, &run).await;
    }
    let mine = weekly.runs_with(me, week).await?;
    // A finished run is the last word, unless their party has yet to play.
    if let Some(run) = mine.iter().find(|run| run.finish.is_none() || party.is_none()) {
        return rejoin(session, run).await;
    }
    if party.is_none()
        && let Some(run) = run_of_companions(session, week).await?
    {
        return rejoin(session, &run).await;
    }
    let begun = begin(session, week, party.as_ref()).await;
    // Another member may have begun it in the same moment.
    if let (Err(_), Some(party)) = (&begun, &party)
        && let Some(run) = weekly.run_of(party.id, week).await?
    {
        return rejoin(session, &run).await;
    }
    begun
}

/// A run that is no party's: for a member who missed theirs, or for practice.
pub async fn play_apart(session: &mut Session, week: Week) -> SessionResult {
    let mine = session.hub.store().weekly().runs_with(session.who.me.id, week).await?;
    match mine.iter().rfind(|run| run.party.is_none() && run.finish.is_none()) {
        Some(run) => rejoin(session, run).await,
        None => begin(session, week, None).await,
    }
}

/// Where someone from this delve has gone on to. Strangers in a shared one are no party.
async fn run_of_companions(session: &mut Session, week: Week) -> SessionResult<Option<WeeklyRun>> {
    let here = session.travels.permitted(session.travels.delve).await?;
    let Some(here) = here.filter(|it| it.leader.is_some()) else { return Ok(None) };
    let Some(run) = session.hub.store().weekly().sequel(here.id, week).await? else {
        return Ok(None);
    };
    Ok(session.travels.permitted(run.delve).await?.map(|_| run))
}

async fn rejoin(session: &mut Session, run: &WeeklyRun) -> SessionResult {
    let Some(delve) = run.delve.filter(|_| run.finish.is_none()) else {
        let note =
            Note::plain("Your party has finished this week's dungeon. A new one comes on Monday.")
                .how_to_type("`weekly apart` plays it off the party's record.");
        session.show(note)?;
        ending::show_postcard(session, run, true).await?;
        let standing = ending::standing_note(session, run).await?;
        return session.show(standing);
    };
    if session.travels.delve == Some(delve) {
        return tables::overview(session, run.week).await;
    }
    if session.travels.permitted(Some(delve)).await?.is_none() {
        let words = "You have been put out of your party's run. Its leader can let you back.";
        let note = Note::refusal(words).how_to_type("`weekly apart` plays without them.");
        return Err(note.choice("Play apart", "weekly apart").into());
    }
    go_if_permitted(session, delve).await
}

async fn begin(session: &mut Session, week: Week, party: Option<&Party>) -> SessionResult {
    let (hub, me) = (session.hub.clone(), session.who.me.clone());
    let is_repeat = hub.store().runs().first_go(me.id, &weekly_id(week)).await?.is_some();
    if let Some(party) = party.filter(|_| is_repeat) {
        session.consent.require(&format!(
            "You have had a go at this dungeon already. If you begin the run of {}, it will be \
             unranked. Another member can begin it without you.",
            party.name
        ))?;
    }
    hub.guards.count_delve(me.id, me.address)?;
    let dungeon = hub.library.weekly(week, hub.store()).await?;
    let run = |delve| vec![Write::weekly_run(delve, week, party.map(|it| it.id), dungeon.par)];
    start_with(session, &dungeon.edition, Outing::Run, run).await?;
    greet(session).await?;
    session.tell_if_unranked(session.travels.delve.unwrap_or_default(), false).await;
    match party {
        Some(party) => call_members(session, party).await,
        None => Ok(()),
    }
}

async fn call_members(session: &mut Session, party: &Party) -> SessionResult {
    let words =
        format!("{} has begun this week's dungeon for {}.", session.who.me.name, party.name);
    let note = Note::new(Tone::Hint, words).how_to_type("Type `weekly` to go too.");
    for (id, name) in &party.members {
        let Some(member) = session.hub.online.find(name) else { continue };
        if check_heard(session, *id, name, member.delve().map(|it| it.id)).await.is_ok() {
            member.outbox.show(note.clone().choice("Join the run", "weekly"));
        }
    }
    Ok(())
}

/// What to commit as someone enters a delve. A newcomer to a party's run joins that party, unless
/// they have one.
pub async fn admit(session: &mut Session, delve: DelveId) -> SessionResult<Vec<Write>> {
    let (store, me) = (session.hub.store(), session.who.me.id);
    let Some(run) = store.weekly().run_in(delve).await? else { return Ok(Vec::new()) };
    let Some(party) = run.party_id() else { return Ok(Vec::new()) };
    // An old invitation must not make a member of whoever comes across it.
    let is_over = run.week.closes() <= store.weekly().now().await?;
    if is_over || store.delves().is_member(delve, me).await? {
        return Ok(Vec::new());
    }
    let mut writes = vec![Write::forget_removal(party, me)];
    writes.extend(store.parties().of(me).await?.is_none().then(|| Write::join_party(party, me)));
    Ok(writes)
}

/// Tells someone who has just entered an unfinished weekly run how it stands.
pub async fn greet(session: &mut Session) -> SessionResult {
    let (hub, here) = (session.hub.clone(), session.travels.delve.unwrap_or_default());
    let (store, weekly) = (hub.store(), hub.store().weekly());
    let Some(run) = weekly.run_in(here).await?.filter(|run| run.finish.is_none()) else {
        return Ok(());
    };
    let mut note = Note::new(Tone::Heading, terms(run.week, run.par, weekly.now().await?));
    if store.runs().run(here).await?.is_some_and(|run| run.is_at_stake()) {
        note = note.line(Tone::Hint, RANKED).or_tapping(Some(&RANKED.replace('`', "")));
    }
    let own = store.parties().of(session.who.me.id).await?;
    note = match (&run.party, &own) {
        (Some((id, name)), Some(own)) if *id == own.id => {
            let streak = run.week.running_streak(&weekly.weeks_kept(*id).await?);
            let streak = count(streak, "week");
            note.line(Tone::Plain, format!("You play for {name}, as a member. Streak: {streak}."))
        }
        (Some((_, name)), _) => note
            .line(Tone::Plain, format!("You are a guest of {name}."))
            .how_to_type("`weekly join` makes you a member."),
        (None, Some(own)) => {
            note.line(Tone::Plain, format!("This run is not on the record of {}.", own.name))
        }
        (None, None) => note.how_to_type(
            "`weekly name TEXT` names your party, so that it keeps a record and a streak.",
        ),
    };
    note.choices.push(party_choice(own.is_some()));
    session.show(note)
}
