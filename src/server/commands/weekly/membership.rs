//! Naming a party, and joining, leaving and ending one.

use uuid::Uuid;

use super::tables::no_party;
use crate::game::view::{Note, Tone};
use crate::rules::week::Week;
use crate::rules::{names, party_names};
use crate::server::denial::SessionResult;
use crate::server::hub::Hub;
use crate::server::session::Session;
use crate::store::{Party, PartyId, WeeklyRun, Write};

/// Founds a party, or renames the one that they are captain of.
pub async fn name(session: &mut Session, week: Week, typed: &str) -> SessionResult {
    let (hub, me) = (session.hub.clone(), session.who.me.clone());
    let store = hub.store();
    let name = party_names::read(typed).ok_or_else(|| {
        format!(
            "A party's name is 2 to {} letters and digits, with spaces, hyphens or apostrophes \
             between them, such as Night Owls.",
            party_names::LONGEST
        )
    })?;
    if store.powers().is_muted(session.travels.delve.unwrap_or_default(), me.id).await? {
        return Err("You have been muted, so someone else must name the party.".into());
    }
    let own = store.parties().of(me.id).await?;
    let id = own.as_ref().map_or_else(Uuid::now_v7, |party| party.id);
    let mut writes = Write::party_name(id, &name);
    match &own {
        Some(party) => require_captain(session, party, "rename it")?,
        None => {
            writes.push(Write::join_party(id, me.id));
            if let Some(run) = unclaimed_run(session, week).await? {
                writes.push(Write::claim_run(&run, id));
                writes.extend(run.delve.map(|delve| Write::enrol_members(id, delve)));
            }
        }
    }
    check_unused(&hub, &name, id).await?;
    if let Err(error) = store.commit(writes).await {
        // Another party may have taken it in the same moment.
        check_unused(&hub, &name, id).await?;
        return Err(error.into());
    }
    let news = |words: String| {
        Note::new(Tone::Good, words)
            .how_to_type("`weekly party` shows its members, its record and its streak.")
            .choice("Your party", "weekly party")
    };
    if let Some(party) = store.parties().of(me.id).await? {
        tell_others(session, &party, news(format!("{} has named your party {name}.", me.name)));
    }
    session.show(news(format!("Your party is now called {name}, and you are its captain.")))
}

async fn check_unused(hub: &Hub, name: &str, own: PartyId) -> SessionResult {
    match hub.store().parties().rival(name, own).await? {
        None => Ok(()),
        Some(Party { name, .. }) => Err(format!(
            "There is a party called {name} already. Choose another name, or have one of its \
             members invite you to their run."
        )
        .into()),
    }
}

/// The run that a new party's record starts with: the one they stand in, or else this week's.
/// A first go comes before a practice run of its week.
async fn unclaimed_run(session: &mut Session, this_week: Week) -> SessionResult<Option<WeeklyRun>> {
    let weekly = session.hub.store().weekly();
    let here = weekly.run_in(session.travels.delve.unwrap_or_default()).await?;
    let runs = weekly.runs_with(session.who.me.id, here.map_or(this_week, |run| run.week)).await?;
    Ok(runs.into_iter().next().filter(|run| run.party.is_none()))
}

/// A guest in a party's run becomes a member.
pub async fn join(session: &mut Session, week: Week) -> SessionResult {
    let (hub, me) = (session.hub.clone(), session.who.me.clone());
    let store = hub.store();
    let here = store.weekly().run_in(session.travels.delve.unwrap_or_default()).await?;
    let (id, name) = here.filter(|run| run.week == week).and_then(|run| run.party).ok_or(
        "You join a party from inside its run of this week's dungeon. Ask a member to `invite` you.",
    )?;
    if store.parties().was_removed(id, me.id).await? {
        return Err(format!(
            "You were removed from {name}. An invitation to a later run lets you back."
        )
        .into());
    }
    let own = store.parties().of(me.id).await?;
    match &own {
        Some(own) if own.id == id => return Err(format!("You are in {name} already.").into()),
        Some(own) => check_not_last(own)?,
        None => {}
    }
    store.commit([Write::leave_party(me.id), Write::join_party(id, me.id)]).await?;
    if let Some(own) = &own {
        tell_others(session, own, Note::plain(format!("{} has left {}.", me.name, own.name)));
    }
    if let Some(party) = store.parties().of(me.id).await? {
        tell_others(session, &party, Note::plain(format!("{} has joined {name}.", me.name)));
    }
    let left = own.map_or(String::new(), |own| format!(" You have left {}.", own.name));
    session.say(format!("You are now a member of {name}.{left}"))
}

pub async fn leave(session: &mut Session) -> SessionResult {
    let (party, me) = (own_party(session).await?, session.who.me.clone());
    check_not_last(&party)?;
    session.hub.store().commit([Write::leave_party(me.id)]).await?;
    tell_others(session, &party, Note::plain(format!("{} has left {}.", me.name, party.name)));
    session.say(format!("You have left {}, which keeps its record.", party.name))
}

/// A record is only ever lost on purpose.
fn check_not_last(Party { name, members, .. }: &Party) -> SessionResult {
    match members.len() {
        1 => Err(format!(
            "You are the last member of {name}, so its record would be lost. \
             If you mean that, `weekly party` shows it, and `weekly disband NAME` ends it."
        )
        .into()),
        _ => Ok(()),
    }
}

pub async fn remove(session: &mut Session, typed: &str) -> SessionResult {
    let party = own_party(session).await?;
    require_captain(session, &party, "remove a member")?;
    let member = party.members.iter().skip(1).find(|(_, name)| names::same(name, typed));
    let (id, name) = member.ok_or("No other member has that name. `weekly party` lists them.")?;
    session.hub.store().commit(Write::remove_from_party(party.id, *id)).await?;
    let words = format!("{name} is no longer a member of {}.", party.name);
    tell_others(session, &party, Note::plain(&words));
    session.say(format!("{words} They keep any place in its run, unless its leader kicks them."))
}

/// Its name must be typed, which makes it deliberate. A host may end any party.
pub async fn disband(session: &mut Session, typed: &str) -> SessionResult {
    let hub = session.hub.clone();
    let party = hub.store().parties().called(&party_names::read(typed).unwrap_or_default()).await?;
    let party = party.ok_or("Type `weekly disband NAME`, with the party's whole name. Its record is then lost for good.")?;
    let mut writes = vec![Write::disband(party.id)];
    match require_captain(session, &party, "disband it") {
        Err(_) if session.who.me.is_host() => {
            writes.push(session.used("weekly disband", Some(&party.name)))
        }
        as_captain => as_captain?,
    }
    hub.store().commit(writes).await?;
    tell_others(
        session,
        &party,
        Note::plain(format!("{} has disbanded {}.", session.who.me.name, party.name)),
    );
    session.say(format!("You have disbanded {}.", party.name))
}

async fn own_party(session: &mut Session) -> SessionResult<Party> {
    Ok(session.hub.store().parties().of(session.who.me.id).await?.ok_or_else(no_party)?)
}

fn require_captain(session: &Session, party: &Party, deed: &str) -> SessionResult {
    match party.captain() {
        Some((id, captain)) if *id != session.who.me.id => {
            Err(format!("Only {captain}, the captain of {}, can {deed}.", party.name).into())
        }
        _ => Ok(()),
    }
}

fn tell_others(session: &Session, party: &Party, news: Note) {
    let others = party.members.iter().filter(|(id, _)| *id != session.who.me.id);
    for member in others.filter_map(|(_, name)| session.hub.online.find(name)) {
        member.outbox.show(news.clone());
    }
}
