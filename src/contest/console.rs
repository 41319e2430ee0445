//! All that a host is shown of an event.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::clock::seconds;
use super::narration::{log_line, room_name};
use super::play::Play;
use super::record::Step;
use super::refereeing::takes_answers;
use super::scoresheet::{Score, Scoresheet};
use super::views::{CellState, ConsoleView, HelpRequest, Person, PuzzleRow, TeamRow, WrongAnswer};
use crate::prover;
use crate::rules::character::CharacterId;
use crate::world::World;

const GUESSES_SHOWN: usize = 100;
const COMMONEST_SHOWN: usize = 5;
const LOG_SHOWN: usize = 100;

/// `link` is the invitation's.
pub fn console(
    sheet: &Scoresheet,
    link: Option<String>,
    is_online: &dyn Fn(&str) -> bool,
) -> ConsoleView {
    let Scoresheet { contest, world, scores, now } = sheet;
    let order = as_met(world);
    let person = |who: CharacterId, play: Option<&Play>| Person {
        name: contest.name_of(who).into(),
        online: is_online(contest.name_of(who)),
        room: play.and_then(|it| it.rooms.get(&who)).map(|room| room_name(world, room).into()),
    };
    let team = |score: &Score| TeamRow {
        number: score.id as u32 + 1,
        name: score.team.name.clone(),
        members: score.team.members.iter().map(|&who| person(who, score.play)).collect(),
        stuck: (contest.clock.has_started()
            && score.finished.is_none()
            && !score.team.members.is_empty())
        .then(|| {
            seconds(contest.clock.elapsed(*now).saturating_sub(score.last_solve.unwrap_or(0)))
        }),
        cells: order.iter().map(|&place| score.cells[place].clone()).collect(),
    };
    let mut guesses = wrong_answers(sheet);
    let puzzles = puzzle_rows(sheet, &guesses);
    guesses.sort_by_key(|it| Reverse(it.latest));
    guesses.truncate(GUESSES_SHOWN);
    let log = contest.log.iter().rev().filter_map(|record| log_line(contest, world, record));
    ConsoleView {
        code: contest.setup.code.clone(),
        dungeon: contest.setup.dungeon.clone(),
        board: sheet.board(link),
        board_key: contest.setup.board_key.clone(),
        team_size: contest.setup.team_size as u32,
        closed: contest.is_closed,
        waiting: contest.waiting.iter().map(|&who| person(who, None)).collect(),
        puzzles,
        teams: scores.iter().map(team).collect(),
        guesses,
        requests: requests(sheet),
        log: log.take(LOG_SHOWN).collect(),
    }
}

/// The places of the dungeon's puzzles, those nearest the start first.
fn as_met(world: &World) -> Vec<usize> {
    let (dungeon, rooms) = (&world.dungeon, prover::cells(&world.dungeon));
    let distance = |&place: &usize| {
        rooms.get_index_of(&dungeon.rooms.get_index_of(dungeon.puzzles[place].room.as_ref()?)?)
    };
    let mut places: Vec<_> = (0..dungeon.puzzles.len()).collect();
    places.sort_by_key(distance);
    places
}

fn requests(sheet: &Scoresheet) -> Vec<HelpRequest> {
    let mut records: Vec<_> =
        sheet.contest.teams().filter_map(|(_, it)| it.request.as_ref()).collect();
    records.sort_by_key(|record| record.at);
    let requests = records.into_iter().filter_map(|record| match &record.step {
        Step::Asked { team, who, text } => Some(HelpRequest {
            team: *team as u32 + 1,
            player: sheet.contest.name_of(*who).into(),
            text: text.clone(),
            at: seconds(sheet.contest.clock.elapsed(record.at)),
        }),
        _ => None,
    });
    requests.collect()
}

pub(super) fn wrong_answers(sheet: &Scoresheet) -> Vec<WrongAnswer> {
    let mut groups = BTreeMap::<_, (Vec<u32>, u64)>::new();
    for score in &sheet.scores {
        for guess in score.guesses.iter().filter(|it| !it.is_accepted) {
            let ((teams, latest), number) =
                (groups.entry((guess.puzzle, guess.text)).or_default(), score.id as u32 + 1);
            teams.extend((teams.last() != Some(&number)).then_some(number));
            *latest = guess.time.max(*latest);
        }
    }
    let group = |((puzzle, guess), (teams, latest)): ((usize, &str), _)| WrongAnswer {
        puzzle: sheet.world.dungeon.puzzles[puzzle].def.id.clone(),
        guess: guess.into(),
        teams,
        latest: seconds(latest),
    };
    groups.into_iter().map(group).collect()
}

pub(super) fn puzzle_rows(sheet: &Scoresheet, wrong: &[WrongAnswer]) -> Vec<PuzzleRow> {
    let rows = as_met(sheet.world).into_iter().map(|place| {
        let puzzle = &sheet.world.dungeon.puzzles[place];
        let cells = || sheet.scores.iter().map(|score| &score.cells[place]);
        let earned = cells().filter(|cell| cell.state != CellState::Opened);
        let mut times: Vec<_> =
            earned.filter_map(|it| Some(it.solved?.saturating_sub(it.seen?))).collect();
        times.sort_unstable();
        let mut wrong: Vec<_> = wrong.iter().filter(|it| it.puzzle == puzzle.def.id).collect();
        wrong.sort_by_key(|it| Reverse(it.teams.len()));
        PuzzleRow {
            id: puzzle.def.id.clone(),
            name: puzzle.def.name.clone(),
            room: puzzle.room.as_ref().map(|room| room_name(sheet.world, room).into()),
            takes_answers: takes_answers(puzzle),
            seen_by: cells().filter(|cell| cell.state != CellState::Unseen).count() as u32,
            solved_by: cells().filter(|cell| cell.solved.is_some()).count() as u32,
            median: times
                .len()
                .checked_sub(1)
                .map(|last| times[last / 2].midpoint(times[last.div_ceil(2)])),
            hints: cells().map(|cell| cell.hints).sum(),
            wrong: wrong.into_iter().take(COMMONEST_SHOWN).cloned().collect(),
        }
    });
    rows.collect()
}
