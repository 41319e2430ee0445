//! The weekly's tables: the week at a glance, its standings, and a party's record.

use super::ending::standing;
use super::wording::{names, naming, party_choice, terms, time};
use crate::game::view::{Choice, FormField, Note, PuzzleMark, Tone};
use crate::rules::party_names;
use crate::rules::text::count;
use crate::rules::week::Week;
use crate::server::commands::common::table;
use crate::server::denial::SessionResult;
use crate::server::library::weekly_name;
use crate::server::session::Session;
use crate::store::{Finish, Party, WeeklyRun};

const RANKS_SHOWN: u32 = 10;
const WEEKS_SHOWN: usize = 26;

/// It starts nothing, since a start is a party's one ranked go.
pub async fn overview(session: &mut Session, week: Week) -> SessionResult {
    let hub = session.hub.clone();
    let (store, weekly) = (hub.store(), hub.store().weekly());
    let dungeon = hub.library.weekly(week, store).await?;
    let party = store.parties().of(session.who.me.id).await?;
    let run = own_run(session, party.as_ref(), week).await?;
    let is_in_it = run.as_ref().is_some_and(|run| run.delve == session.travels.delve);
    let state = match &run {
        Some(run) => standing(run, weekly.rank(run).await?),
        None => "Your run has not begun. Only a first go is ranked.".into(),
    };
    let party_line = match &party {
        Some(party) => {
            let streak = week.running_streak(&weekly.weeks_kept(party.id).await?);
            format!("{}, with a streak of {}", party.name, count(streak, "week"))
        }
        None => "None yet. A named party keeps a record and a streak.".into(),
    };
    let rows = [
        ("When", terms(week, dungeon.par, weekly.now().await?)),
        ("Dungeon", dungeon.edition.world.dungeon.header.description.clone()),
        ("Party", party_line),
        ("Run", state),
    ];
    let rows = rows.into_iter().map(|(label, text)| vec![label.to_owned(), text]);
    let mut listing = table(weekly_name(week), &[], rows.collect());
    listing.choices = match &run {
        None => vec![Choice::new("Start", "weekly")],
        Some(run) if run.finish.is_some() => {
            vec![Choice::new("Share", "weekly share"), Choice::new("Play apart", "weekly apart")]
        }
        Some(_) => vec![Choice::new("Continue", if is_in_it { "look" } else { "weekly" })],
    };
    listing
        .choices
        .extend([Choice::new("Standings", "weekly results"), party_choice(party.is_some())]);
    let here = weekly.run_in(session.travels.delve.unwrap_or_default()).await?;
    if let Some((id, name)) = here.filter(|run| run.week == week).and_then(|run| run.party)
        && party.is_none_or(|own| own.id != id)
    {
        let about = "You leave any party that you are in.";
        listing.choices.push(Choice::new(format!("Join {name}"), "weekly join").asking(about, []));
    }
    listing.typed = true;
    session.list(
        listing,
        "`weekly` plays it, `weekly results` has the standings, and `help weekly` says more.",
    )
}

/// Their party's run of a week, or else the first that they were in.
async fn own_run(
    session: &mut Session,
    party: Option<&Party>,
    week: Week,
) -> SessionResult<Option<WeeklyRun>> {
    let weekly = session.hub.store().weekly();
    if let Some(party) = party
        && let Some(run) = weekly.run_of(party.id, week).await?
    {
        return Ok(Some(run));
    }
    Ok(weekly.runs_with(session.who.me.id, week).await?.into_iter().next())
}

pub async fn standings(session: &mut Session, week: Week, this_week: Week) -> SessionResult {
    let hub = session.hub.clone();
    let weekly = hub.store().weekly();
    let mut ranked: Vec<_> = (1..).zip(weekly.standings(week, RANKS_SHOWN).await?).collect();
    let party = hub.store().parties().of(session.who.me.id).await?;
    let mut footer = Vec::new();
    if ranked.is_empty() {
        footer.push("No ranked run has been finished.".to_owned());
    }
    if let Some(run) = own_run(session, party.as_ref(), week).await? {
        let rank = weekly.rank(&run).await?;
        footer.push(standing(&run, rank));
        ranked.extend(rank.filter(|(rank, _)| *rank > RANKS_SHOWN).map(|(rank, _)| (rank, run)));
    }
    let mut rows = Vec::new();
    for (rank, run) in &ranked {
        let Some(finish) = &run.finish else { continue };
        // A name has no brackets, so no party can pass for a list of players.
        let players = format!("({})", names(&finish.players));
        let (who, streak) = match &run.party {
            Some((id, name)) => {
                (format!("{name} {players}"), week.streak(&weekly.weeks_kept(*id).await?))
            }
            None => (players, 0),
        };
        rows.push(vec![
            rank.to_string(),
            who,
            time(run, finish),
            finish.hints.to_string(),
            streak.to_string(),
        ]);
    }
    let columns = ["Rank", "Party", "Time", "Hints", "Streak"];
    let columns = if rows.is_empty() { &[][..] } else { &columns };
    let mut listing = table(format!("Weekly standings, {week}"), columns, rows);
    listing.choices.push(match week == this_week {
        true => Choice::new("Last week", "weekly last"),
        false => Choice::new("This week", "weekly results"),
    });
    session.list(listing, footer.join(" "))
}

/// Of the party that is named, or else of their own.
pub async fn record(session: &mut Session, week: Week, typed: &str) -> SessionResult {
    let (hub, me) = (session.hub.clone(), session.who.me.id);
    let (parties, weekly) = (hub.store().parties(), hub.store().weekly());
    let party = match party_names::read(typed) {
        _ if typed.is_empty() => parties.of(me).await?.ok_or_else(no_party)?,
        name => {
            let party = parties.called(&name.unwrap_or_default()).await?;
            party.ok_or("No party has that name. `weekly results` lists this week's.")?
        }
    };
    let runs = weekly.record(party.id).await?;
    let rows = runs.iter().take(WEEKS_SHOWN).map(|run| record_row(run, week)).collect();
    let columns = ["Week", "Time", "Solved", "Hints", "Players"];
    let columns = if runs.is_empty() { &[][..] } else { &columns };
    let mut listing = table(format!("The record of {}", party.name), columns, rows);
    if party.members.iter().any(|(id, _)| *id == me) {
        listing.choices = member_choices(&party, party.captain().is_some_and(|(id, _)| *id == me));
        let has_finished = runs.iter().any(|run| run.finish.is_some());
        listing.choices.splice(0..0, has_finished.then(|| Choice::new("Share", "weekly share")));
    }
    let weeks = weekly.weeks_kept(party.id).await?;
    session.list(listing, summary(&party, &runs, &weeks, week))
}

pub fn no_party() -> Note {
    let mut note = Note::refusal("You are in no named party.")
        .line(Tone::Hint, "Name your own, or have a member invite you to their party's run.")
        .how_to_type("`weekly name TEXT` names one.");
    note.choices.push(naming("Name your party"));
    note
}

fn record_row(run: &WeeklyRun, this_week: Week) -> Vec<String> {
    let week = run.week.to_string();
    let Some(finish @ Finish { marks, hints, players, .. }) = &run.finish else {
        let state = if run.week == this_week { "under way" } else { "unfinished" };
        return vec![week, state.into(), String::new(), String::new(), String::new()];
    };
    let solved = marks.iter().filter(|it| matches!(it, PuzzleMark::Unaided | PuzzleMark::Hinted));
    let solved = format!("{} of {}", solved.count(), marks.len());
    vec![week, time(run, finish), solved, hints.to_string(), names(players)]
}

fn summary(party: &Party, runs: &[WeeklyRun], weeks_kept: &[Week], week: Week) -> String {
    let longest = weeks_kept.iter().map(|it| it.streak(weeks_kept)).max().unwrap_or(0);
    let finishes = runs.iter().filter_map(|run| Some((run.par, run.finish.as_ref()?)));
    let under_par = finishes
        .clone()
        .filter(|(par, it)| it.seconds < *par && it.unranked.is_none() && !it.is_late);
    let mut members: Vec<_> = party.members.iter().map(|(_, name)| name.clone()).collect();
    members.iter_mut().take(1).for_each(|captain| *captain += " (captain)");
    format!(
        "Streak: {}, and {longest} at its longest. {} finished, {} ranked and under par. Members: {}.",
        count(week.running_streak(weeks_kept), "week"),
        count(finishes.count() as u64, "week"),
        under_par.count(),
        members.join(", ")
    )
}

fn member_choices(party: &Party, is_captain: bool) -> Vec<Choice> {
    let mut choices = Vec::from_iter(is_captain.then(|| naming("Rename")));
    if party.members.len() > 1 {
        let others = party.members.iter().skip(1).map(|(_, name)| Choice::new(name, name));
        let remove = Choice::new("Remove a member", "weekly remove ").asking(
            "They need a new invitation to come back.",
            [FormField::one_of("Member", others)],
        );
        choices.extend(is_captain.then_some(remove));
        choices
            .push(Choice::new("Leave", "weekly leave").asking("The party keeps its record.", []));
    }
    let disband = Choice::new("Disband", format!("weekly disband {}", party.name));
    choices.extend(
        is_captain.then(|| disband.asking("Its name, record and streak are lost for good.", [])),
    );
    choices
}
