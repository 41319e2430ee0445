//! An event's steps and a team's deeds, as a host reads them.

use super::clock::seconds;
use super::play::Deed;
use super::record::{Ending, Record, Step};
use super::state::Contest;
use super::views::LogLine;
use crate::game::Milestone;
use crate::rules::text::count;
use crate::world::World;

pub(super) fn puzzle_name<'a>(world: &'a World, id: &'a str) -> &'a str {
    let whole = || world.dungeon.multi_part(id).map(|it| &*it.name);
    world.dungeon.puzzles.get(id).map(|it| &*it.def.name).or_else(whole).unwrap_or(id)
}

pub(super) fn room_name<'a>(world: &'a World, id: &'a str) -> &'a str {
    world.dungeon.rooms.get(id).map_or(id, |room| &room.name)
}

/// `None` for what is only bookkeeping, or a player's choice of team.
pub fn log_line(contest: &Contest, world: &World, record: &Record) -> Option<LogLine> {
    let (team, puzzle) = (|team: &usize| &contest.teams[*team].name, |id| puzzle_name(world, id));
    let (mut by, mut quote) = (record.host.clone(), None);
    let mut quoting = |words: &String, text: String| {
        quote = Some(words.clone());
        text
    };
    let text = match &record.step {
        Step::Housed { .. } | Step::Joined(_) => return None,
        Step::Named { .. } | Step::Placed { .. } | Step::Left { .. } if by.is_none() => {
            return None;
        }
        Step::Named { team, name } => format!("named team #{} {name}", team + 1),
        Step::Placed { who, team: id } => format!("put {} in {}", contest.name_of(*who), team(id)),
        Step::Left { who, .. } => format!("removed {}", contest.name_of(*who)),
        Step::Sized { most } => format!("set the size of a team to {most}"),
        Step::Closed { on: true } => "closed the event to newcomers".into(),
        Step::Closed { on: false } => "opened the event to newcomers".into(),
        Step::Started => "started the event".into(),
        Step::Paused => "paused the clock".into(),
        Step::Resumed => "started the clock again".into(),
        Step::Interrupted { since } => {
            let lost = count(seconds(record.at.saturating_sub(*since)), "second");
            format!("The server was down for {lost}, and the clock stood still")
        }
        Step::Extended { minutes } => format!("added {}", count(*minutes, "minute")),
        Step::Ended(Ending::TimeUp) => "The time ran out".into(),
        Step::Ended(Ending::AllFinished) => "Every team finished".into(),
        Step::Ended(Ending::ByHost) => "ended the event".into(),
        Step::Asked { team: id, who, text } => {
            by = Some(contest.name_of(*who).into());
            quoting(text, format!("asked for help for {}:", team(id)))
        }
        Step::Nudged { team: Some(id), text } => quoting(text, format!("nudged {}:", team(id))),
        Step::Nudged { team: None, text } => quoting(text, "nudged every team:".into()),
        Step::Dismissed { team: id } => format!("closed the request of {}", team(id)),
        Step::Accepted { puzzle: id, guess } => {
            quoting(guess, format!("accepted one more answer for {}:", puzzle(id)))
        }
        Step::Credited { team: id, puzzle: it } => {
            format!("credited {} with {}", team(id), puzzle(it))
        }
        Step::Opened { team: id, puzzle: it } => format!("opened {} for {}", puzzle(it), team(id)),
        Step::Cleared { team: id, puzzle: it } => {
            format!("gave {} its attempts at {} back", team(id), puzzle(it))
        }
        Step::Penalised { team: id, minutes } => {
            let amount = count(minutes.unsigned_abs(), "minute");
            match *minutes > 0 {
                true => format!("gave {} a penalty of {amount}", team(id)),
                false => format!("took {amount} off the penalty of {}", team(id)),
            }
        }
        Step::Revealed { puzzle: id } => format!("looked at the answer to {}", puzzle(id)),
        Step::Watched { team: id } => format!("watched {}", team(id)),
        Step::Keyed { .. } => "made a link to the console".into(),
        Step::KeysRevoked => "cancelled every link to the console".into(),
    };
    Some(LogLine { at: seconds(contest.clock.elapsed(record.at)), by, text, quote })
}

/// With the player's own words apart.
pub fn sentence(contest: &Contest, world: &World, deed: &Deed) -> Option<(String, Option<String>)> {
    let (name, puzzle) = (|who: &_| contest.name_of(*who), |id| puzzle_name(world, id));
    let text = match deed {
        Deed::Moved { who, room: Some(room) } => {
            format!("{} is in {}.", name(who), room_name(world, room))
        }
        Deed::Moved { who, room: None } => format!("{} leaves.", name(who)),
        Deed::Said { who, words } => {
            return Some((format!("{} says", name(who)), Some(words.clone())));
        }
        Deed::LockedOut { puzzle: id, .. } => format!("The team is locked out of {}.", puzzle(id)),
        Deed::Misstepped { puzzle: id } => {
            format!("The team makes a wrong move at {}.", puzzle(id))
        }
        Deed::Recovered { .. } => return None,
        Deed::Reached(Milestone::Discovered { room }) => {
            format!("The team finds {}.", room_name(world, room))
        }
        Deed::Reached(Milestone::Solved { puzzle: id, by: None, .. }) => {
            format!("{} opens.", puzzle(id))
        }
        Deed::Reached(Milestone::Solved { puzzle: id, by: Some(by), went_round }) => {
            format!(
                "{} {} {}.",
                name(by),
                if *went_round { "gets past" } else { "solves" },
                puzzle(id)
            )
        }
        Deed::Reached(Milestone::Hinted { puzzle: id }) => {
            format!("The team takes a hint for {}.", puzzle(id))
        }
        Deed::Reached(Milestone::Guessed { puzzle: id, by, guess }) => {
            let by = by.as_ref().map_or("Someone", name);
            return Some((format!("{by} guesses at {}:", puzzle(id)), Some(guess.clone())));
        }
        Deed::Reached(Milestone::Finished) => "The team finishes.".into(),
    };
    Some((text, None))
}
