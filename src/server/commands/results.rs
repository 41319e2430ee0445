//! The daily dungeon, and the tables of best results.

use super::{commands, delves, table, usage};
use crate::game::level_name;
use crate::game::view::Choice;
use crate::rules::mechanism::Difficulty;
use crate::server::library::daily_id;
use crate::server::session::{Reply, Session};
use crate::store::TrialResult;

commands! {
    "daily", "[results | yesterday]", Delves, Anyone => daily,
    "Starts or resumes today's dungeon, the same for everyone on this server, and new at midnight \
     UTC. `daily results` and `daily yesterday` show who was quickest.";
    "best", "[LEVEL] [DIFFICULTY]", Boards, Anyone => best,
    "Shows the best results on a level of the ladder: fewest moves, then least time. By itself, \
     it shows your own.";
}

const NAMES_IN_A_ROW: usize = 6;

pub async fn daily(session: &mut Session, arguments: &str) -> Reply {
    match arguments.to_lowercase().as_str() {
        "" => {}
        "results" | "result" | "table" | "best" => return daily_results(session, 0).await,
        "yesterday" => return daily_results(session, 1).await,
        _ => return Err(usage("daily")),
    }
    let (hub, me) = (session.hub.clone(), session.who.me.id);
    let date = hub.store().date(0).await?;
    let (id, mine) = (daily_id(&date), hub.store().delves_of(me).await?);
    // One go each: a second, with the answers known, would top the table.
    match mine.iter().rfind(|delve| delve.dungeon == id) {
        Some(delve) if delve.finished => {
            session
                .say("You have finished today's dungeon. There is a new one at midnight UTC.")?;
            daily_results(session, 0).await
        }
        Some(delve) => session.travel(delve.id, Vec::new()).await,
        None => delves::start(session, &hub.library.daily(&date, hub.store()).await?, true).await,
    }
}

async fn daily_results(session: &mut Session, days_ago: u32) -> Reply {
    let date = session.hub.store().date(days_ago).await?;
    let results = session.hub.store().best_delves(&daily_id(&date)).await?;
    if results.is_empty() {
        return session.say(format!("Nobody has finished the daily dungeon of {date}."));
    }
    let rows = results.iter().zip(1_usize..).map(|(result, rank)| {
        let time = format!("{}:{:02}", result.seconds / 60, result.seconds % 60);
        let (hints, alert) = (result.hints.to_string(), result.peak_alert.to_string());
        vec![rank.to_string(), names(&result.party), time, hints, alert]
    });
    let columns = ["Rank", "Party", "Time", "Hints", "Peak alert"];
    session.list(table(format!("Daily dungeon, {date}"), &columns, rows.collect()), "")
}

fn names(team: &[String]) -> String {
    match team.split_at_checked(NAMES_IN_A_ROW) {
        Some((some, rest @ [_, ..])) => format!("{} and {} more", some.join(", "), rest.len()),
        _ => team.join(", "),
    }
}

async fn best(session: &mut Session, arguments: &str) -> Reply {
    let (mut level, mut difficulty) = (None, None);
    for word in arguments.split_whitespace() {
        match word.parse::<u32>() {
            Ok(number @ 1..) => level = Some(number),
            _ => difficulty = Some(word.parse::<Difficulty>().map_err(|_| usage("best"))?),
        }
    }
    if (level, difficulty) == (None, None) {
        return own_best(session).await;
    }
    let (level, difficulty) = (level.unwrap_or(1), difficulty.unwrap_or(Difficulty::Easy));
    let results = session.hub.store().best_trials(level, difficulty).await?;
    let title = format!("Level {level}, {}, on {difficulty}", level_name(level));
    if results.is_empty() {
        return session.say(format!("{title}: nobody has solved it yet."));
    }
    let rows = results.iter().zip(1_usize..).map(|(result, rank)| row(rank.to_string(), result));
    let mut listing = table(title, &["Rank", "Who", "Moves", "Time"], rows.collect());
    let others = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].into_iter();
    let choice = |other| Choice::new(format!("Best on {other}"), format!("best {level} {other}"));
    listing.choices = others.filter(|other| *other != difficulty).map(choice).collect();
    session.list(listing, "")
}

async fn own_best(session: &mut Session) -> Reply {
    let results = session.hub.store().trials_of(session.who.me.id).await?;
    let others = "`best 1 easy` shows everyone's best on a level.";
    if results.is_empty() {
        return session.say(format!("You have solved no trial yet: `trial` starts one. {others}"));
    }
    let rows = results.iter().map(|it| row(format!("{} {}", it.level, it.difficulty), it));
    let columns = ["Level", "Who", "Moves", "Time"];
    session.list(table("Your best results", &columns, rows.collect()), others)
}

fn row(label: String, result: &TrialResult) -> Vec<String> {
    let time = format!("{}.{} s", result.millis / 1000, result.millis % 1000 / 100);
    vec![label, names(&result.team), result.moves.to_string(), time]
}
