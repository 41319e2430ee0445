//! What an event tells its players.

use std::time::Duration;

use qrcode::QrCode;

use super::following::with_sheet;
use crate::contest::views::{Phase, Standing};
use crate::contest::{Contest, Ending, Record, Scoresheet, Step, TeamId, on_the_clock};
use crate::game::Shown;
use crate::game::view::{Choice, Cue, FormField, Lasting, MediaKind, MediaView, Note, Tone};
use crate::rules::character::CharacterId;
use crate::rules::text::{count, list};
use crate::server::contests::LiveContest;
use crate::server::hub::Hub;

const NUDGES_REPEATED: usize = 3;
const WINNERS_NAMED: usize = 3;

pub fn tagged(tone: Tone, text: impl Into<String>) -> Note {
    Note::default().tag(tone, "EVENT", text)
}

/// What players open to join.
pub fn link(hub: &Hub, code: &str) -> Option<String> {
    hub.options.web_address().map(|it| format!("{}/?join={code}", it.url))
}

pub fn qr_code(hub: &Hub, code: &str) -> Option<QrCode> {
    QrCode::new(link(hub, code)?).ok()
}

/// For the host to pass on.
pub fn invitation(hub: &Hub, contest: &Contest) -> Note {
    let (code, key) = (&contest.setup.code, &contest.setup.board_key);
    // The command opens its line, so that no width of screen splits it.
    let note = Note::plain(format!("`event join {code}` brings a player in."));
    let Some((link, address)) = link(hub, code).zip(hub.options.web_address()) else { return note };
    let alt = "A QR code of the players' link, which `event qr` draws.".to_owned();
    let picture =
        MediaView { kind: MediaKind::Image, url: format!("/event/board/{key}/qr.svg"), alt };
    note.line(Tone::Plain, format!("The players' link: {link}"))
        .line(Tone::Plain, format!("The board, for a projector: {}/board.html#{key}", address.url))
        .with_media(vec![picture])
}

/// For someone who has just come to the lobby or to their team's delve.
pub fn greeting(contest: &Contest, who: CharacterId, now: u64) -> Option<Note> {
    let company = contest.team_of(who).map(|team| {
        let team = &contest.teams[team];
        let others: Vec<_> =
            team.members.iter().filter(|&&it| it != who).map(|&it| contest.name_of(it)).collect();
        match others.is_empty() {
            true => format!("Your team is {}.", team.name),
            false => format!("Your team is {}, with {}.", team.name, list(&others, "and")),
        }
    });
    let note = match (contest.phase(), company) {
        (Phase::Lobby, Some(company)) => {
            tagged(Tone::Good, format!("{company} The host will start everyone at once."))
        }
        (Phase::Lobby, None) if contest.has(who) => tagged(
            Tone::Good,
            "You have joined. Choose a team, or you will be dealt into one at the start.",
        ),
        (phase @ (Phase::Running | Phase::Paused), Some(company)) => {
            let left = on_the_clock((contest.clock.left(now).div_ceil(1000)) as u32);
            let state = if phase == Phase::Paused { ", and is paused" } else { "" };
            // The warning is first, since a phone may show no more.
            let warning = "You may be watched: the host can see what any team does and says.";
            let mut note = tagged(Tone::Warning, warning)
                .line(Tone::Good, format!("{company} The clock shows {left}{state}."))
                .how_to_type("`event` shows the standings, and `event help TEXT` asks the host.");
            note.lines.extend(nudges(contest, who, NUDGES_REPEATED).lines);
            return Some(note);
        }
        _ => return None,
    };
    Some(note.choice("Teams", "event").lasting(Lasting::Invitation { from: None }))
}

/// The latest that their team has been sent.
pub fn nudges(contest: &Contest, who: CharacterId, most: usize) -> Note {
    let own = contest.team_of(who);
    let is_theirs = |it: &&std::sync::Arc<Record>| matches!(it.step, Step::Nudged { team, .. } if team.is_none() || team == own);
    let latest: Vec<_> = contest.log.iter().rev().filter(is_theirs).take(most).collect();
    let lines = latest.into_iter().rev().filter_map(|it| nudge(it)).flat_map(|it| it.lines);
    Note { lines: lines.collect(), ..Note::default() }
}

fn nudge(record: &Record) -> Option<Note> {
    let Step::Nudged { team, text } = &record.step else { return None };
    let whom = if team.is_some() { "your team" } else { "every team" };
    Some(
        Note::default()
            .tag(Tone::Hint, "NUDGE", format!("The host tells {whom}:"))
            .quoting(Some(text.clone())),
    )
}

/// With no team, to everyone who is taking part.
pub fn tell(hub: &Hub, contest: &Contest, team: Option<TeamId>, note: Note) {
    let (shown, all) = (Shown::new(note), || contest.entrants().collect());
    for who in team.map_or_else(all, |team| contest.teams[team].members.clone()) {
        hub.online.find(contest.name_of(who)).inspect(|it| it.outbox.share(&shown));
    }
}

fn tell_hosts(hub: &Hub, contest: &Contest, note: Note) {
    let (shown, everyone) = (Shown::new(note), hub.online.everyone());
    let hosts = everyone.iter().filter(|it| it.is_host() && !contest.has(it.id));
    hosts.for_each(|host| host.outbox.share(&shown));
}

/// `sheet` is from after the step.
pub fn announce(hub: &Hub, sheet: &Scoresheet, record: &Record) {
    let contest = sheet.contest;
    let left = on_the_clock(contest.clock.left(record.at).div_ceil(1000) as u32);
    let puzzle = |id| sheet.world.dungeon.puzzles.get(id).map_or("a puzzle", |it| &it.def.name);
    let (team, tone, text) = match &record.step {
        &Step::Placed { who, team } => (
            Some(team),
            Tone::Good,
            format!("{} is in {}.", contest.name_of(who), contest.teams[team].name),
        ),
        Step::Joined(entrant) if record.host.is_none() && contest.clock.has_started() => {
            let team = contest.team_of(entrant.id).map_or("", |it| &contest.teams[it].name);
            let note =
                tagged(Tone::Plain, format!("{} has come late, and is in {team}.", entrant.name));
            return tell_hosts(hub, contest, note.how_to_type("`event close` keeps out any more."));
        }
        Step::Named { team, name } if record.host.is_some() && contest.clock.has_started() => {
            (Some(*team), Tone::Plain, format!("Your team is called {name}."))
        }
        Step::Paused => (
            None,
            Tone::Warning,
            format!("The host has paused the event, with {left} left. You can still talk."),
        ),
        Step::Resumed => (None, Tone::Good, format!("The clock is running again, from {left}.")),
        Step::Extended { minutes } => (
            None,
            Tone::Good,
            format!("The host adds {}. The clock shows {left}.", count(*minutes, "minute")),
        ),
        Step::Ended(why) => return announce_end(hub, sheet, *why),
        Step::Asked { team, who, text } => {
            let (player, name) = (contest.name_of(*who), &contest.teams[*team].name);
            let asking = tagged(Tone::Hint, format!("{player} asks the host for help:"));
            tell(hub, contest, Some(*team), asking.quoting(Some(text.clone())));
            let answer = format!("event nudge {} #{} ", contest.setup.code, team + 1);
            let mut note = tagged(Tone::Hint, format!("{player}, of {name}, asks for help:"))
                .quoting(Some(text.clone()));
            note.choices.push(
                Choice::new("Nudge", answer)
                    .asking(format!("For {name}."), [FormField::text("Words")]),
            );
            return tell_hosts(hub, contest, note.cue(Cue::Alert));
        }
        Step::Nudged { team, .. } => {
            let note = nudge(record)
                .unwrap_or_default()
                .cue(Cue::Alert)
                .lasting(Lasting::Invitation { from: None });
            return tell(hub, contest, *team, note);
        }
        Step::Dismissed { team } => {
            (Some(*team), Tone::Plain, "The host has closed your request for help.".into())
        }
        Step::Credited { team, puzzle: id } => (
            Some(*team),
            Tone::Good,
            format!(
                "The host accepts an answer that you gave to {}. It counts from when you gave it.",
                puzzle(id)
            ),
        ),
        Step::Opened { team, puzzle: id } => {
            (Some(*team), Tone::Good, format!("The host opens {} for you.", puzzle(id)))
        }
        Step::Cleared { team, puzzle: id } => (
            Some(*team),
            Tone::Good,
            format!("The host gives you back your attempts at {}.", puzzle(id)),
        ),
        &Step::Penalised { team, .. } => (
            Some(team),
            Tone::Warning,
            format!(
                "Your team's time penalty is now {}.",
                count(contest.teams[team].penalty_minutes, "minute")
            ),
        ),
        _ => return,
    };
    tell(hub, contest, team, tagged(tone, text));
}

/// How their team has done, if it is done. They may have been away when that was announced.
pub async fn outcome(hub: &Hub, live: &LiveContest, who: CharacterId) -> Option<Note> {
    let contest = live.state();
    let (team, is_over) = (contest.team_of(who)?, contest.phase() == Phase::Over);
    if !contest.clock.has_started() || !(is_over || live.is_finished(team)) {
        return None;
    }
    let standings = with_sheet(hub, live, Duration::ZERO, |sheet| sheet.standings()).await.ok()?;
    let own = standings.iter().find(|it| it.number as usize == team + 1)?;
    let over = if is_over { "The event is over. " } else { "" };
    let time = own.finished.map(|it| format!("You finished in {}. ", on_the_clock(it)));
    let news = format!("{over}{}{}", time.unwrap_or_default(), place(own, &standings));
    Some(offering_standings(tagged(Tone::Heading, news)).lasting(Lasting::Rank))
}

fn place(own: &Standing, all: &[Standing]) -> String {
    format!("Your team's place is {} of {}.", own.rank, all.len())
}

fn offering_standings(note: Note) -> Note {
    note.how_to_type("`event standings` has the whole table.")
        .choice("Standings", "event standings")
}

pub fn announce_finish(hub: &Hub, sheet: &Scoresheet, team: TeamId) {
    let standing = sheet.standings().into_iter().find(|it| it.number as usize == team + 1);
    let Some((time, standing)) = standing.and_then(|it| Some((on_the_clock(it.finished?), it)))
    else {
        return;
    };
    let penalty = if standing.penalty > 0 { ", with its penalty," } else { "," };
    let news =
        format!("{} finishes in {time}{penalty} and is in place {}.", standing.team, standing.rank);
    let note = tagged(Tone::Good, news).choice("Standings", "event standings");
    tell_hosts(hub, sheet.contest, note.clone());
    tell(hub, sheet.contest, Some(team), note.lasting(Lasting::Rank));
}

fn announce_end(hub: &Hub, sheet: &Scoresheet, why: Ending) {
    let why = match why {
        Ending::TimeUp => "Time is up.",
        Ending::AllFinished => "Every team has finished.",
        Ending::ByHost => "The host has ended the event.",
    };
    let (mut note, contest) = (tagged(Tone::Heading, why).cue(Cue::Alert), sheet.contest);
    if !contest.clock.has_started() {
        return tell(hub, contest, None, note);
    }
    let standings = sheet.standings();
    let winners = standings.iter().take(WINNERS_NAMED);
    note = offering_standings(
        winners.fold(note, |note, it| note.line(Tone::Plain, format!("{}. {}", it.rank, it.team))),
    );
    tell_hosts(hub, contest, note.clone());
    for standing in &standings {
        let own = place(standing, &standings);
        let more = if standing.finished.is_none() {
            "You may play on. It counts only if the host adds time."
        } else {
            ""
        };
        let note =
            note.clone().line(Tone::Good, own).line(Tone::Hint, more).lasting(Lasting::Overtime);
        tell(hub, contest, Some(standing.number as usize - 1), note);
    }
}
