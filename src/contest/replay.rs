//! One team's game, laid out on the map and along the clock.

use super::narration::{log_line, sentence};
use super::play::{Deed, Moment, Play};
use super::record::{Step, TeamId};
use super::state::Contest;
use super::views::{MomentKind, ReplayMoment, ReplayRoom, ReplayView};
use crate::game::Milestone;
use crate::prover;
use crate::world::World;

pub fn replay(contest: &Contest, world: &World, team: TeamId, play: &Play, now: u64) -> ReplayView {
    let clock = &contest.clock;
    let milestones =
        play.milestones.iter().map(|(at, it)| Moment { at: *at, deed: Deed::Reached(it.clone()) });
    let deeds = play.footprints.iter().chain(&play.talk).cloned().chain(milestones);
    let deeds = deeds.filter_map(|it| Some((it.at, deed(contest, world, &it)?)));
    let steps = contest.log.iter().filter(|it| concerns(&it.step, team)).filter_map(|record| {
        let line = log_line(contest, world, record)?;
        let stop = if line.quote.is_some() { "" } else { "." };
        let moment = ReplayMoment {
            millis: clock.elapsed(record.at),
            kind: MomentKind::Host,
            player: None,
            room: None,
            puzzle: None,
            text: format!("{} {}{stop}", line.by?, line.text),
            quote: line.quote,
        };
        Some((record.at, moment))
    });
    let mut moments: Vec<_> = deeds.chain(steps).filter(|(at, _)| clock.counts(*at)).collect();
    moments.sort_by_key(|(at, _)| *at);
    let end = play.finished.unwrap_or(now);
    ReplayView {
        team: contest.teams[team].name.clone(),
        millis: clock.elapsed(end),
        rooms: rooms(world),
        moments: moments.into_iter().filter(|(at, _)| *at <= end).map(|(_, it)| it).collect(),
    }
}

fn concerns(step: &Step, wanted: TeamId) -> bool {
    match *step {
        Step::Nudged { team, .. } => team.is_none_or(|team| team == wanted),
        Step::Asked { team, .. }
        | Step::Credited { team, .. }
        | Step::Opened { team, .. }
        | Step::Cleared { team, .. }
        | Step::Penalised { team, .. } => team == wanted,
        _ => false,
    }
}

fn deed(contest: &Contest, world: &World, moment: &Moment) -> Option<ReplayMoment> {
    let (kind, who, room, puzzle) = match &moment.deed {
        Deed::Moved { who, room: Some(room) } => (MomentKind::Came, Some(who), Some(room), None),
        Deed::Moved { who, room: None } => (MomentKind::Went, Some(who), None, None),
        Deed::Said { who, .. } => (MomentKind::Said, Some(who), None, None),
        Deed::Reached(Milestone::Discovered { room }) => {
            (MomentKind::Discovered, None, Some(room), None)
        }
        Deed::Reached(Milestone::Solved { puzzle, by, .. }) => {
            (MomentKind::Solved, by.as_ref(), None, Some(puzzle))
        }
        Deed::Reached(Milestone::Hinted { puzzle }) => {
            (MomentKind::Hinted, None, None, Some(puzzle))
        }
        Deed::Reached(Milestone::Guessed { puzzle, by, .. }) => {
            (MomentKind::Guessed, by.as_ref(), None, Some(puzzle))
        }
        Deed::Reached(Milestone::Finished) => (MomentKind::Finished, None, None, None),
        Deed::LockedOut { .. } | Deed::Recovered { .. } | Deed::Misstepped { .. } => return None,
    };
    let home = || world.dungeon.puzzles.get(puzzle?)?.room.as_ref();
    let (text, quote) = sentence(contest, world, &moment.deed)?;
    Some(ReplayMoment {
        millis: contest.clock.elapsed(moment.at),
        kind,
        player: who.map(|&who| contest.name_of(who).into()),
        room: room.or_else(home).cloned(),
        puzzle: puzzle.cloned(),
        text,
        quote,
    })
}

fn rooms(world: &World) -> Vec<ReplayRoom> {
    let dungeon = &world.dungeon;
    let room = |(place, [x, y]): (usize, [i32; 2])| {
        let room = &dungeon.rooms[place];
        ReplayRoom {
            id: room.id.clone(),
            name: room.name.clone(),
            x,
            y,
            exits: room.exits.values().map(|exit| exit.to.clone()).collect(),
            puzzles: dungeon.puzzles_in(room).map(|it| it.def.id.clone()).collect(),
        }
    };
    prover::cells(dungeon).into_iter().map(room).collect()
}
