//! `event` by itself: how things stand, with a control for all that can be done now.

use std::sync::Arc;

use super::super::common::table;
use super::founding::form;
use super::tables;
use crate::contest::views::Phase;
use crate::contest::{Contest, Team};
use crate::game::view::{Choice, FormField, Listing, Note, Tone};
use crate::server::contests::LiveContest;
use crate::server::denial::SessionResult;
use crate::server::refereeing::nudges;
use crate::server::session::Session;

const NUDGES_SHOWN: usize = 10;

pub async fn show(session: &mut Session, live: Option<Arc<LiveContest>>) -> SessionResult {
    let me = session.who.me.clone();
    let Some(live) = live else {
        let mut note = Note::plain(
            "In an event, teams race through one dungeon on one clock. You are in none.",
        )
        .how_to_type("`event join CODE` joins one, and its host has the code.");
        note.choices.push(
            Choice::new("Join an event", "event join ")
                .asking("Its host has the code.", [FormField::text("Code")]),
        );
        if me.is_host() {
            note = note.line(Tone::Hint, "`event new ID` makes one.").for_typing();
            note.choices.push(form(session));
        }
        return session.show(note);
    };
    let contest = live.state();
    match contest.phase() {
        _ if me.is_host() && !contest.has(me.id) => {
            tables::of_console(session, &live, "teams").await
        }
        Phase::Lobby => session.list(
            lobby(&contest, contest.team_of(me.id)),
            "`event team NAME` joins a team or forms one.",
        ),
        _ => {
            let nudges = nudges(&contest, me.id, NUDGES_SHOWN);
            if !nudges.lines.is_empty() {
                session.show(nudges)?;
            }
            tables::standings(session, &live).await
        }
    }
}

fn lobby(contest: &Contest, own: Option<usize>) -> Listing {
    let (size, teams) = (contest.setup.team_size, contest.teams());
    let names = |members: &[_]| {
        members.iter().map(|&it| contest.name_of(it)).collect::<Vec<_>>().join(", ")
    };
    let row = |(_, team): (_, &Team)| {
        vec![
            team.name.clone(),
            size.saturating_sub(team.members.len()).to_string(),
            names(&team.members),
        ]
    };
    let joining = |(id, team): (usize, &Team)| {
        let has_room = own != Some(id) && team.members.len() < size;
        Vec::from_iter(has_room.then(|| Choice::new("Join", format!("event team #{}", id + 1))))
    };
    let mut listing = table(
        format!("Teams of up to {size}"),
        &["Team", "Free", "Players"],
        teams.clone().map(row).collect(),
    );
    listing.actions = teams.map(joining).collect();
    if !contest.waiting.is_empty() {
        listing.rows.push(vec!["(no team yet)".into(), String::new(), names(&contest.waiting)]);
        listing.actions.push(Vec::new());
    }
    listing.choices = vec![
        Choice::new("Form a team", "event team ")
            .asking("Friends can then join it.", [FormField::text("Name")]),
        Choice::new("Refresh", "event"),
        Choice::new("Leave the event", "event leave"),
    ];
    Listing { typed: true, ..listing }
}
