//! The daily dungeon, and the tables of best results.

use super::common::table;
use super::declare::commands;
use super::party::{Outing, start};
use crate::game::TrialRecord;
use crate::game::view::{Choice, Lasting, Note, Tone};
use crate::mechanisms::Difficulty;
use crate::mechanisms::ladder::{Level, Track, TrackWish};
use crate::rules::text::count;
use crate::server::denial::SessionResult;
use crate::server::library::{daily_date, daily_id};
use crate::server::options::DAILY;
use crate::server::session::Session;
use crate::server::session::ranking::reason;
use crate::store::{DelveResult, TrialResult};

commands! {
    "daily", "[results | yesterday]", Delves, Anyone => daily,
    "Starts or resumes your own run of today's dungeon, the same for everyone on this server, and new at midnight \
     UTC. `daily results` and `daily yesterday` show the quickest ranked runs.";
    "unrank", "", Delves, Anyone => unrank,
    "Goes ahead with the command that you have just been warned would unrank a run.";
    "best", "[LEVEL] [DIFFICULTY]", Boards, Anyone => best,
    "Shows the best first solves of a level of the ladder, or of a track: `best lamps 2 hard`. By \
     itself, it shows your own bests.";
}

const RANKED: &str = "This run is ranked, while it is the first go at this dungeon for everyone \
    in it and nobody uses `skip`, `restore` or `calm`.";
const NAMES_IN_A_ROW: usize = 6;

pub async fn daily(session: &mut Session, arguments: &str) -> SessionResult {
    if session.hub.options.game.hides(DAILY) {
        return Err(super::common::not_offered("daily dungeon"));
    }
    match arguments.to_lowercase().as_str() {
        "" => {}
        "results" | "result" | "table" | "best" => return daily_results(session, 0).await,
        "yesterday" => return daily_results(session, 1).await,
        _ => return Err(session.usage("daily")),
    }
    let (hub, me) = (session.hub.clone(), session.who.me.id);
    let date = hub.store().records().date(0).await?;
    let id = daily_id(&date);
    let runs = hub.store().runs().runs_of(me, &id).await?;
    match runs.iter().rfind(|run| run.founder == Some(me)) {
        Some(run) if run.finished => {
            session
                .say("You have finished today's dungeon. There is a new one at midnight UTC.")?;
            daily_results(session, 0).await
        }
        Some(run) => session.travel(run.id, Vec::new()).await,
        None => {
            let is_first_go = hub.store().runs().first_go(me, &id).await?.is_none();
            if !is_first_go {
                hub.guards.count_delve(me, session.who.me.address)?;
            }
            let edition = hub.library.daily(&date, hub.store()).await?;
            start(session, &edition, Outing::Run).await?;
            if is_first_go {
                return session.show(
                    Note::new(Tone::Hint, RANKED).or_tapping(Some(&RANKED.replace('`', ""))),
                );
            }
            session.tell_if_unranked(session.travels.delve.unwrap_or_default(), false).await;
            if runs.iter().any(|run| !run.finished) {
                let words = "The run that you were in before is still in your `delves`.";
                session.show(Note::new(Tone::Hint, words).choice("Your delves", "delves"))?;
            }
            Ok(())
        }
    }
}

async fn unrank(session: &mut Session, _: &str) -> SessionResult {
    let nothing = "No command is waiting on that. Give the command first, and `unrank` straight \
        after its warning.";
    if session.consent.agree() { Ok(()) } else { Err(nothing.into()) }
}

async fn daily_results(session: &mut Session, days_ago: u32) -> SessionResult {
    let date = session.hub.store().records().date(days_ago).await?;
    let results = session.hub.store().records().best_delves(&daily_id(&date)).await?;
    let runs = session.hub.store().runs().runs_of(session.who.me.id, &daily_id(&date)).await?;
    let unranked = runs.last().and_then(|run| run.unranked.as_ref());
    let footer =
        unranked.map(|why| format!("Your latest run is unranked, because {}.", reason(why)));
    let mut footer = footer.unwrap_or_default();
    if results.is_empty() {
        let is_finished = session.hub.store().records().has_results(&daily_id(&date)).await?;
        let how = if is_finished { " in a ranked run" } else { "" };
        let nobody = format!("Nobody has finished the daily dungeon of {date}{how}.");
        return session.show(Note::plain(nobody).line(Tone::Plain, footer));
    }
    let mut rows: Vec<_> =
        results.iter().zip(1..).map(|(result, rank)| run_row(rank, result)).collect();
    for run in runs.iter().filter(|run| run.finished) {
        if let Some((result, rank, of)) = session.hub.store().records().rank(run.id).await? {
            rows.extend((rank as usize > results.len()).then(|| run_row(rank, &result)));
            footer = format!("{} {footer}", ranked(rank, of)).trim_end().into();
        }
    }
    let columns = ["Rank", "Party", "Time", "Hints", "Peak alert"];
    let mut listing = table(format!("Daily dungeon, {date}"), &columns, rows);
    listing
        .choices
        .extend((days_ago == 0).then(|| Choice::new("Yesterday's results", "daily yesterday")));
    session.list(listing, footer)
}

fn run_row(rank: u32, result: &DelveResult) -> Vec<String> {
    let time = format!("{}:{:02}", result.seconds / 60, result.seconds % 60);
    let (hints, alert) = (result.hints.to_string(), result.peak_alert.to_string());
    vec![rank.to_string(), names(&result.party), time, hints, alert]
}

fn ranked(rank: u32, of: u32) -> String {
    format!("Your run ranks {rank} of {}.", count(of, "finished run"))
}

/// Follows the ending of a daily dungeon.
pub async fn tell_rank(session: &mut Session) {
    let Some(delve) = session.who.me.delve() else { return };
    let Some(date) = daily_date(&delve.world.dungeon.header.id) else { return };
    let store = session.hub.store();
    let (Ok(Some(run)), Ok(rank)) =
        (store.runs().run(delve.id).await, store.records().rank(delve.id).await)
    else {
        return;
    };
    let mut note = match (rank, &run.unranked) {
        (Some((_, rank, of)), _) => Note::new(Tone::Good, ranked(rank, of)),
        (None, Some(why)) => Note::plain(format!("This run is unranked, because {}.", reason(why))),
        (None, None) => return,
    };
    for (days_ago, command) in [(0, "daily results"), (1, "daily yesterday")] {
        if store.records().date(days_ago).await.is_ok_and(|it| it == date) {
            note = note
                .how_to_type(format!("`{command}` shows the table."))
                .choice("Results", command);
        }
    }
    session.dialogue.show(note.lasting(Lasting::Rank));
}

fn names(team: &[String]) -> String {
    match team.split_at_checked(NAMES_IN_A_ROW) {
        Some((some, rest @ [_, ..])) => format!("{} and {} more", some.join(", "), rest.len()),
        _ => team.join(", "),
    }
}

async fn best(session: &mut Session, arguments: &str) -> SessionResult {
    let arguments = arguments.to_lowercase();
    let words: Vec<_> = arguments.split_whitespace().collect();
    if words.is_empty() {
        return own_best(session).await;
    }
    if let Some(rung) = TrackWish::read(&words).map(|wish| wish.or(1, Difficulty::Easy)) {
        return best_on(session, rung.level(), rung.difficulty).await;
    }
    let (mut level, mut difficulty) = (1, Difficulty::Easy);
    for word in words {
        match word.parse() {
            Ok(number @ 1..) => level = number,
            _ => difficulty = word.parse().map_err(|_| session.usage("best"))?,
        }
    }
    best_on(session, Level::mixed(level), difficulty).await
}

async fn best_on(session: &mut Session, level: Level, difficulty: Difficulty) -> SessionResult {
    let results = session.hub.store().records().best_trials(level, difficulty).await?;
    let ladder = level.track.map_or("Level", Track::title);
    let title = format!("{ladder} {}, {}, on {difficulty}", level.number, level.name());
    let others = level.difficulties().iter().filter(|&&it| it != difficulty);
    let choice = |other| Choice::new(format!("Best on {other}"), format!("best {level} {other}"));
    let choices = others.map(choice).collect();
    if results.is_empty() {
        return session
            .show(Note { choices, ..Note::plain(format!("{title}: nobody has solved it yet.")) });
    }
    let figures: &[Figure] = match level.track {
        None => &[("Moves", |it| it.moves)],
        Some(track) if track.kind().is_crew() => {
            &[("Crew", |it| it.size), ("Slips", |it| it.slips)]
        }
        Some(_) => &[("Hints", |it| it.hints), ("Slips", |it| it.slips)],
    };
    let rows = results.iter().map(|(rank, it)| {
        let figures = figures.iter().map(|(_, figure)| figure(it).to_string());
        [rank.to_string(), names(&it.team)]
            .into_iter()
            .chain(figures)
            .chain([time(it.millis)])
            .collect()
    });
    let columns: Vec<_> =
        ["Rank", "Who"].into_iter().chain(figures.iter().map(|it| it.0)).chain(["Time"]).collect();
    let mut listing = table(title, &columns, rows.collect());
    listing.choices = choices;
    session.list(listing, "")
}

/// A column's heading, and what stands under it.
type Figure = (&'static str, fn(&TrialRecord) -> u32);

fn time(millis: u64) -> String {
    format!("{}.{} s", millis / 1000, millis % 1000 / 100)
}

async fn own_best(session: &mut Session) -> SessionResult {
    let results = session.hub.store().records().trials_of(session.who.me.id).await?;
    let others = "`best 1 easy` shows everyone's best on a level.";
    if results.is_empty() {
        return session.say(format!("You have solved no trial yet: `trial` starts one. {others}"));
    }
    let rows = results.iter().map(|it| row(format!("{} {}", it.level, it.difficulty), it));
    let columns = ["Level", "Who", "Moves", "Time"];
    session.list(table("Your best results", &columns, rows.collect()), others)
}

fn row(label: String, result: &TrialResult) -> Vec<String> {
    vec![label, names(&result.team), result.moves.to_string(), time(result.millis)]
}
