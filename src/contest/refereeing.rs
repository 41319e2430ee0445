//! What a host may do to the clock and to a team's puzzles, and a team's request for help.

use super::entering::{Decision, LARGEST_TEAM, deal};
use super::naming::{find_puzzle, find_team};
use super::record::{Ending, Step, TeamId};
use super::scoresheet::Scoresheet;
use super::state::Contest;
use super::views::Phase;
use crate::content::Puzzle;
use crate::mechanisms::{Moment, Verdict};
use crate::rules::character::CharacterId;
use crate::rules::text::{count, first_word};

/// For the time limit, and for a penalty.
pub const MOST_MINUTES: u32 = 7 * 24 * 60;
/// In characters.
const LONGEST_TEXT: usize = 300;
const MOST_ACCEPTED: usize = 200;
const ASKING_PAUSE_MILLIS: u64 = 20_000;

/// `5`, `+5`, `5 minutes` or `5m`.
pub fn minutes(typed: &str) -> Result<i32, String> {
    let digits = typed.trim_end_matches(|c: char| c.is_alphabetic() || c.is_whitespace());
    let is_minutes = "minutes".starts_with(&typed[digits.len()..].trim().to_lowercase())
        || typed.ends_with("mins");
    let number =
        digits.parse::<i32>().ok().filter(|it| is_minutes && it.unsigned_abs() <= MOST_MINUTES);
    number.ok_or_else(|| format!("Give a whole number of minutes, up to {MOST_MINUTES}."))
}

pub fn team_size(typed: &str) -> Result<usize, String> {
    let size = typed.parse().ok().filter(|size| (1..=LARGEST_TEAM).contains(size));
    size.ok_or_else(|| format!("A team's size is a number from 1 to {LARGEST_TEAM}."))
}

/// Refuses, in words for the phase that it is in, unless that is one of these.
pub fn during(contest: &Contest, phases: &[Phase]) -> Result<(), String> {
    let why = match contest.phase() {
        phase if phases.contains(&phase) => return Ok(()),
        Phase::Lobby => "The event has not begun. `event start` begins it.",
        Phase::Running => "The event is running.",
        Phase::Paused => "The event is paused. `event resume` goes on with it.",
        Phase::Over => "The event is over. `event new` makes another.",
    };
    Err(why.into())
}

pub const UNDER_WAY: &[Phase] = &[Phase::Running, Phase::Paused];
pub const NOT_OVER: &[Phase] = &[Phase::Lobby, Phase::Running, Phase::Paused];

/// `waiting` is those with no team, in the order to deal them.
pub fn start(contest: &Contest, waiting: Vec<CharacterId>) -> Decision {
    during(contest, &[Phase::Lobby])?;
    if contest.entrants().next().is_none() {
        let code = &contest.setup.code;
        return Err(format!("Nobody has joined yet. Players type `event join {code}`."));
    }
    Ok([deal(contest, waiting)?, vec![Step::Started]].concat())
}

pub fn extend(sheet: &Scoresheet, typed: &str) -> Decision {
    let (clock, minutes) = (&sheet.contest.clock, minutes(typed)?);
    let minutes = u32::try_from(minutes).ok().filter(|&it| it > 0);
    let minutes = minutes.ok_or("The clock can only be given more time. `event end` stops it.")?;
    if clock.is_over()
        && sheet.scores.iter().all(|it| it.finished.is_some() || it.team.members.is_empty())
    {
        return Err("The event is over, and no team is left playing.".into());
    }
    if clock.limit / 60_000 + u64::from(minutes) > MOST_MINUTES.into() {
        return Err(format!("An event may last up to {MOST_MINUTES} minutes."));
    }
    Ok(vec![Step::Extended { minutes }])
}

/// Why it is to end now, if it is.
pub fn ending(contest: &Contest, now: u64, is_finished: impl Fn(TeamId) -> bool) -> Option<Ending> {
    let mut teams = contest.teams().filter(|(_, team)| !team.members.is_empty()).peekable();
    match contest.clock.runs_out()? {
        end if end <= now => Some(Ending::TimeUp),
        _ => (teams.peek().is_some() && teams.all(|(id, _)| is_finished(id)))
            .then_some(Ending::AllFinished),
    }
}

fn text(typed: &str, missing: &str) -> Result<String, String> {
    match typed.chars().count() {
        0 => Err(missing.into()),
        1..=LONGEST_TEXT => Ok(typed.into()),
        _ => Err(format!("That is too long. Keep it to {LONGEST_TEXT} characters.")),
    }
}

pub fn ask(contest: &Contest, who: CharacterId, typed: &str, now: u64) -> Decision {
    let team =
        contest.team_of(who).filter(|_| contest.clock.has_started() && !contest.clock.is_over());
    let team = team.ok_or("A team can ask the host for help while its event is under way.")?;
    let text = text(typed, "Say what you are stuck on: `event help TEXT`.")?;
    if contest.teams[team].request.as_ref().is_some_and(|it| now < it.at + ASKING_PAUSE_MILLIS) {
        return Err("Your team has only just asked. Give the host a few seconds.".into());
    }
    Ok(vec![Step::Asked { team, who, text }])
}

pub fn nudge(contest: &Contest, line: &str) -> Decision {
    let (team, words) = match first_word(line) {
        (all, words)
            if ["all", "everyone"]
                .contains(&all.trim_end_matches([':', ',']).to_lowercase().as_str()) =>
        {
            (None, words)
        }
        _ => find_team(contest, line).map(|(team, words)| (Some(team), words))?,
    };
    Ok(vec![Step::Nudged {
        team,
        text: text(words, "Add the words to send: `event nudge TEAM TEXT`.")?,
    }])
}

/// Whether it is solved by one whole guess.
pub fn takes_answers(puzzle: &Puzzle) -> bool {
    puzzle.mechanism.as_ref().is_some_and(|it| {
        !it.kind().is_board()
            && !it.kind().is_crew()
            && it.solution(&it.deal(puzzle.seed)).len() == 1
    })
}

/// What the mechanism makes of an answer, in the form that a ruling takes.
fn as_guessed(puzzle: &Puzzle, typed: &str) -> Result<String, String> {
    let name = &puzzle.def.name;
    let mechanism = puzzle.mechanism.as_ref().filter(|_| takes_answers(puzzle));
    let mechanism = mechanism.ok_or_else(|| {
        format!("{name} is not solved by giving an answer. `event open TEAM PUZZLE` opens it for a team.")
    })?;
    let mut state = mechanism.deal(puzzle.seed);
    let made = mechanism.verbs().iter().find_map(|&verb| mechanism.read(&state, verb, typed).ok());
    let outcome =
        made.map(|made| mechanism.apply(&mut state, &made, Moment { turn: 0, stretch: 1 }));
    match outcome.map(|it| (it.verdict, it.guess)) {
        Some((Verdict::Solved, _)) => Err(format!("{name} takes that answer already.")),
        Some((Verdict::Wrong | Verdict::Near, guess)) => Ok(guess.unwrap_or_else(|| typed.into())),
        _ => Err(format!(
            "No player could give {name} that answer. Players are told: {}",
            mechanism.controls().usage
        )),
    }
}

/// Teams that have given the answer already are credited with it.
pub fn accept(sheet: &Scoresheet, line: &str) -> Decision {
    let (contest, (puzzle, typed)) = (sheet.contest, find_puzzle(sheet.world, line)?);
    let typed = text(typed, "Add the answer: `event accept PUZZLE ANSWER`.")?;
    let (id, place) = (&puzzle.def.id, sheet.world.dungeon.puzzles.get_index_of(&puzzle.def.id));
    let givers = |text: &str| {
        let has_given = |score: &&super::scoresheet::Score| {
            score.guesses.iter().any(|it| Some(it.puzzle) == place && it.text == text)
        };
        sheet.scores.iter().filter(has_given).collect::<Vec<_>>()
    };
    let guess = if givers(&typed).is_empty() { as_guessed(puzzle, &typed)? } else { typed };
    if contest.accepted.iter().any(|it| (&it.0, &it.1) == (id, &guess)) {
        return Err(format!("{} takes that answer already.", puzzle.def.name));
    }
    if contest.accepted.len() >= MOST_ACCEPTED {
        return Err(format!("An event may accept up to {MOST_ACCEPTED} more answers."));
    }
    let owed = givers(&guess)
        .into_iter()
        .filter(|it| place.is_some_and(|at| it.cells[at].solved.is_none()));
    let credits: Vec<_> =
        owed.map(|it| Step::Credited { team: it.id, puzzle: id.clone() }).collect();
    Ok([vec![Step::Accepted { puzzle: id.clone(), guess }], credits].concat())
}

/// `line` is a team, a puzzle that it has yet to solve, and perhaps a penalty.
pub fn help_out(sheet: &Scoresheet, line: &str, step: fn(TeamId, String) -> Step) -> Decision {
    during(sheet.contest, UNDER_WAY)?;
    let (team, rest) = find_team(sheet.contest, line)?;
    let (puzzle, rest) = find_puzzle(sheet.world, rest)?;
    let (id, own) = (&puzzle.def.id, &sheet.contest.teams[team]);
    let cell = sheet.score(team).zip(sheet.world.dungeon.puzzles.get_index_of(id));
    if own.opened.contains(id) || cell.is_some_and(|(score, at)| score.cells[at].solved.is_some()) {
        return Err(format!("{} has solved {} already.", own.name, puzzle.def.name));
    }
    let rest = rest.strip_prefix("penalty").unwrap_or(rest).trim_start();
    let minutes = if rest.is_empty() { 0 } else { minutes(rest)? };
    let penalty = (minutes != 0).then_some(Step::Penalised { team, minutes });
    Ok([step(team, id.clone())].into_iter().chain(penalty).collect())
}

pub fn penalise(contest: &Contest, line: &str) -> Decision {
    during(contest, &[Phase::Running, Phase::Paused, Phase::Over])?;
    let (team, rest) = find_team(contest, line)?;
    let (minutes, own) = (minutes(rest)?, &contest.teams[team]);
    match own.penalty_minutes.checked_add_signed(minutes) {
        Some(0..=MOST_MINUTES) if minutes != 0 => Ok(vec![Step::Penalised { team, minutes }]),
        _ => Err(format!(
            "{}'s penalty is {}. It can be changed to anything from 0 to {MOST_MINUTES}.",
            own.name,
            count(own.penalty_minutes, "minute")
        )),
    }
}
