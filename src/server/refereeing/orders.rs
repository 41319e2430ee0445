//! A host's orders, whether they are typed in the game or come from the console.

use rand::seq::SliceRandom;

use super::enacting::{Host, enact};
use super::following::world;
use crate::content::Puzzle;
use crate::content::format::{Effect, EffectType};
use crate::contest::entering::{self, Decision};
use crate::contest::refereeing::{self, NOT_OVER, during};
use crate::contest::views::Phase;
use crate::contest::{
    Contest, Ending, Entrant, Scoresheet, Step, find_puzzle, find_team, log_line,
};
use crate::game::view::{Note, Tone};
use crate::rules::character::CharacterId;
use crate::rules::text::{count, first_word};
use crate::server::contests::LiveContest;
use crate::server::denial::SessionResult;
use crate::server::hub::Hub;
use crate::server::secrets;
use crate::world::World;

/// Of a long list of steps, or of an answer's moves.
const LINES_SHOWN: usize = 12;

type Decide = fn(&Scoresheet, &str) -> Decision;

/// Those that need nothing but the event and what follows the word.
const ORDERS: [(&[&str], Decide); 17] = [
    (&["start", "begin"], |sheet, _| refereeing::start(sheet.contest, shuffled(sheet.contest))),
    (&["pause"], |sheet, _| during(sheet.contest, &[Phase::Running]).map(|()| vec![Step::Paused])),
    (&["resume", "unpause"], |sheet, _| {
        during(sheet.contest, &[Phase::Paused]).map(|()| vec![Step::Resumed])
    }),
    (&["extend"], refereeing::extend),
    (&["end", "stop", "cancel"], |sheet, _| {
        during(sheet.contest, NOT_OVER).map(|()| vec![Step::Ended(Ending::ByHost)])
    }),
    (&["size"], |sheet, size| {
        during(sheet.contest, NOT_OVER)?;
        Ok(vec![Step::Sized { most: refereeing::team_size(size)? }])
    }),
    (&["close"], |sheet, _| {
        during(sheet.contest, NOT_OVER).map(|()| vec![Step::Closed { on: true }])
    }),
    (&["reopen"], |sheet, _| {
        during(sheet.contest, NOT_OVER).map(|()| vec![Step::Closed { on: false }])
    }),
    (&["deal"], |sheet, _| match shuffled(sheet.contest) {
        waiting if waiting.is_empty() => Err("Nobody is waiting for a team.".into()),
        waiting => {
            during(sheet.contest, NOT_OVER).and_then(|()| entering::deal(sheet.contest, waiting))
        }
    }),
    (&["rename"], |sheet, line| {
        find_team(sheet.contest, line)
            .and_then(|(team, name)| entering::rename(sheet.contest, team, name))
    }),
    (&["nudge", "hint"], |sheet, line| refereeing::nudge(sheet.contest, line)),
    (&["dismiss"], |sheet, line| match find_team(sheet.contest, line)?.0 {
        team if sheet.contest.teams[team].request.is_some() => Ok(vec![Step::Dismissed { team }]),
        _ => Err("That team has not asked for help.".into()),
    }),
    (&["accept"], refereeing::accept),
    (&["open", "skip"], |sheet, line| {
        refereeing::help_out(sheet, line, |team, puzzle| Step::Opened { team, puzzle })
    }),
    (&["clear", "restore"], |sheet, line| {
        refereeing::help_out(sheet, line, |team, puzzle| Step::Cleared { team, puzzle })
    }),
    (&["penalty"], |sheet, line| refereeing::penalise(sheet.contest, line)),
    (&["revoke"], |_, _| Ok(vec![Step::KeysRevoked])),
];

fn shuffled(contest: &Contest) -> Vec<CharacterId> {
    let mut waiting = contest.waiting.clone();
    waiting.shuffle(&mut rand::rng());
    waiting
}

pub fn is_order(verb: &str) -> bool {
    matches!(verb, "answer" | "move" | "remove")
        || ORDERS.iter().any(|(words, _)| words.contains(&verb))
}

pub async fn obey(
    hub: &Hub,
    live: &LiveContest,
    host: &Host,
    verb: &str,
    rest: &str,
) -> SessionResult<Note> {
    match verb {
        "answer" => answer(hub, live, host, rest).await,
        "move" | "remove" => move_player(hub, live, (host, verb), rest).await,
        _ => {
            let (words, decide) = ORDERS
                .iter()
                .find(|(words, _)| words.contains(&verb))
                .ok_or("There is no such order. `event orders` lists them.")?;
            confirm(hub, live, (host, words[0]), |sheet| decide(sheet, rest)).await
        }
    }
}

/// Enacts, and says what was done.
async fn confirm(
    hub: &Hub,
    live: &LiveContest,
    by: (&Host, &str),
    decide: impl FnOnce(&Scoresheet) -> Decision,
) -> SessionResult<Note> {
    let was_over = live.state().phase() == Phase::Over;
    let (records, world) = (enact(hub, live, Some(by), decide).await?, world(hub, live).await?);
    let contest = live.state();
    if records.iter().any(|it| it.step == Step::Started) {
        let (teams, time) = (
            count(contest.teams().count() as u64, "team"),
            count(contest.clock.limit / 60_000, "minute"),
        );
        return Ok(Note::new(
            Tone::Good,
            format!("The event has started, with {teams} and {time} on the clock."),
        ));
    }
    let lines: Vec<_> = records.iter().filter_map(|it| log_line(&contest, world, it)).collect();
    let more = lines.len().saturating_sub(LINES_SHOWN);
    let note = lines.into_iter().take(LINES_SHOWN).fold(Note::default(), |note, line| {
        let stop = if line.quote.is_some() { "" } else { "." };
        note.line(Tone::Good, format!("You {}{stop}", line.text)).quoting(line.quote)
    });
    let is_revived = was_over && contest.phase() != Phase::Over;
    let note = note.line(
        Tone::Warning,
        if is_revived {
            "The event is on again, and whatever teams did since its end counts too."
        } else {
            ""
        },
    );
    Ok(note.line(Tone::Plain, if more > 0 { format!("And {more} more.") } else { String::new() }))
}

async fn move_player(
    hub: &Hub,
    live: &LiveContest,
    by: (&Host, &str),
    line: &str,
) -> SessionResult<Note> {
    let ((name, team), is_removal) = (first_word(line), by.1 == "remove");
    if name.is_empty() || (team.is_empty() && !is_removal) {
        return Err("Type `event move NAME TEAM`, or `event remove NAME`.".into());
    }
    let account = hub.store().accounts().account(name).await?;
    let account =
        account.ok_or("Nobody has that name. `event teams` lists those who have joined.")?;
    let who = Entrant { id: account.id, name: account.name };
    if !is_removal && hub.contests.entered_by(who.id).is_some_and(|it| it.code != live.code) {
        return Err(format!("{} is taking part in another event.", who.name).into());
    }
    let decide = |sheet: &Scoresheet| {
        during(sheet.contest, NOT_OVER)?;
        match is_removal {
            _ if sheet.contest.team_of(who.id).is_some_and(|team| sheet.has_finished(team)) => {
                Err(format!("{}'s team has finished, so they stay in it.", who.name))
            }
            true if sheet.contest.has(who.id) => Ok(vec![Step::Left { who: who.id, barred: true }]),
            true => Err(format!("{} is not in this event.", who.name)),
            false => {
                entering::move_to(sheet.contest, who, team.strip_prefix("to ").unwrap_or(team))
            }
        }
    };
    confirm(hub, live, by, decide).await
}

async fn answer(hub: &Hub, live: &LiveContest, host: &Host, line: &str) -> SessionResult<Note> {
    let world = world(hub, live).await?;
    let (puzzle, _) = find_puzzle(world, line)?;
    let (id, name) = (&puzzle.def.id, &puzzle.def.name);
    let note = Note::plain(solution(world, puzzle).ok_or_else(|| {
        format!("{name} has no fixed answer. `event open TEAM PUZZLE` opens it for a team.")
    })?);
    enact(hub, live, Some((host, "answer")), |_| Ok(vec![Step::Revealed { puzzle: id.clone() }]))
        .await?;
    let accepted = live.state().accepted.clone().into_iter().filter(|it| it.0 == *id);
    Ok(accepted.fold(note, |note, (_, guess)| {
        note.line(Tone::Plain, "You have also accepted").quoting(Some(guess))
    }))
}

/// Its moves or its password, or else the most that its author tells anyone.
fn solution(world: &World, puzzle: &Puzzle) -> Option<String> {
    let name = &puzzle.def.name;
    let moves = match &puzzle.mechanism {
        Some(mechanism) if mechanism.kind().is_crew() => return None,
        Some(mechanism) => mechanism
            .solution(&mechanism.deal(puzzle.seed))
            .iter()
            .map(ToString::to_string)
            .collect(),
        None => Vec::from_iter(password(world, puzzle)),
    };
    if moves.is_empty() {
        let hint = &puzzle.hints.last()?.text;
        return Some(format!("{name} takes no answer. Its last hint is: {hint}"));
    }
    let mut shown: Vec<_> = moves.iter().take(LINES_SHOWN).map(|it| format!("`{it}`")).collect();
    shown.extend(
        (moves.len() > LINES_SHOWN)
            .then(|| format!("and {} more moves", moves.len() - LINES_SHOWN)),
    );
    Some(format!("{name} is solved by {}.", shown.join(", ")))
}

fn password(world: &World, puzzle: &Puzzle) -> Option<String> {
    let solves =
        |it: &Effect| it.r#type == EffectType::SolvePuzzle && it.target_id == puzzle.def.id;
    let mut all = world.dungeon.interactions.values();
    let said = all.find(|it| it.on.is_password() && it.effects.iter().any(solves))?;
    Some(said.on.command(None, None))
}

/// Makes a key, and gives the link that holds it.
pub async fn console_link(hub: &Hub, live: &LiveContest, host: &Host) -> SessionResult<Note> {
    let (url, key) =
        (hub.options.web_address().map(|it| it.url).unwrap_or_default(), secrets::code(20));
    let keyed = Step::Keyed { host: host.id, digest: secrets::hex(&secrets::digest(&key)) };
    enact(hub, live, Some((host, "console")), |_| Ok(vec![keyed])).await?;
    Ok(Note::plain(format!("Your console: {url}/console.html#{key}"))
        .line(Tone::Warning, "Keep that link to yourself. `event revoke` cancels it."))
}
