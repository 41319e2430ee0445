//! How every team stands at one moment.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::clock::seconds;
use super::play::Play;
use super::record::TeamId;
use super::state::{Contest, Team};
use super::views::{BoardView, Cell, CellState, Invitation, Phase, Standing};
use crate::game::Milestone;
use crate::rules::character::CharacterId;
use crate::world::World;

pub struct Scoresheet<'a> {
    pub contest: &'a Contest,
    pub world: &'a World,
    /// Unix milliseconds.
    pub now: u64,
    /// In the order of their numbers.
    pub scores: Vec<Score<'a>>,
}

/// One team's. Its times are milliseconds on the event's clock.
pub struct Score<'a> {
    pub id: TeamId,
    pub team: &'a Team,
    pub play: Option<&'a Play>,
    /// In the order of the dungeon's puzzles.
    pub cells: Vec<Cell>,
    pub guesses: Vec<Guess<'a>>,
    pub solved: u32,
    pub last_solve: Option<u64>,
    pub finished: Option<u64>,
}

/// One that the pack counts as wrong.
pub struct Guess<'a> {
    pub time: u64,
    /// Its place among the dungeon's puzzles.
    pub puzzle: usize,
    pub by: Option<CharacterId>,
    pub text: &'a str,
    /// The host has since accepted it.
    pub is_accepted: bool,
}

impl<'a> Scoresheet<'a> {
    /// `plays` is by team, and may stop short.
    pub fn new(contest: &'a Contest, world: &'a World, plays: &'a [Play], now: u64) -> Self {
        let score = |(id, team)| Score::new(contest, world, (id, team), plays.get(id), now);
        // A team that everyone has left is forgotten, unless it has something to show.
        let scores =
            contest.teams().map(score).filter(|it| !it.team.members.is_empty() || it.solved > 0);
        Self { contest, world, now, scores: scores.collect() }
    }

    pub fn score(&self, team: TeamId) -> Option<&Score<'a>> {
        self.scores.iter().find(|score| score.id == team)
    }

    pub fn has_finished(&self, team: TeamId) -> bool {
        self.score(team).is_some_and(|it| it.finished.is_some())
    }

    /// By finish, then puzzles solved, then the time of the last solve.
    pub fn standings(&self) -> Vec<Standing> {
        let penalised = |score: &Score, time: Option<u64>| {
            time.map(|time| time + u64::from(score.team.penalty_minutes) * 60_000)
        };
        let merit = |score: &Score| {
            let finish = penalised(score, score.finished).unwrap_or(u64::MAX);
            (finish, Reverse(score.solved), penalised(score, score.last_solve))
        };
        let mut order: Vec<_> = self.scores.iter().collect();
        order.sort_by_key(|score| merit(score));
        let standing = |score: &&Score| Standing {
            rank: order.partition_point(|other| merit(other) < merit(score)) as u32 + 1,
            number: score.id as u32 + 1,
            team: score.team.name.clone(),
            members: score.team.members.iter().map(|&it| self.contest.name_of(it).into()).collect(),
            finished: penalised(score, score.finished).map(seconds),
            solved: score.solved,
            last_solve: penalised(score, score.last_solve).map(seconds),
            penalty: score.team.penalty_minutes.saturating_mul(60),
            hints: score.cells.iter().map(|cell| cell.hints).sum(),
            nudges: score.team.nudges,
        };
        order.iter().map(standing).collect()
    }

    /// `link` is the invitation's.
    pub fn board(&self, link: Option<String>) -> BoardView {
        let (Contest { setup, clock, waiting, .. }, phase) = (self.contest, self.contest.phase());
        BoardView {
            dungeon: clock.has_started().then(|| setup.dungeon.clone()),
            phase,
            millis_left: clock.left(self.now),
            limit: seconds(clock.limit),
            puzzles: self.world.dungeon.puzzles.len() as u32,
            invitation: (phase != Phase::Over && !self.contest.is_closed)
                .then(|| Invitation { code: setup.code.clone(), link }),
            waiting: waiting.len() as u32,
            standings: self.standings(),
        }
    }
}

impl<'a> Score<'a> {
    fn new(
        contest: &'a Contest,
        world: &World,
        (id, team): (TeamId, &'a Team),
        play: Option<&'a Play>,
        now: u64,
    ) -> Self {
        let (puzzles, clock) = (&world.dungeon.puzzles, &contest.clock);
        let mut cells = vec![Cell::default(); puzzles.len()];
        let (mut guesses, mut finished) = (Vec::new(), None);
        // When each room was seen, and when each puzzle was solved and whether it was gone round.
        let (mut rooms, mut solves) = (HashMap::new(), HashMap::new());
        let milestones = play.iter().flat_map(|play| &play.milestones);
        for (at, milestone) in milestones.filter(|(at, _)| clock.counts(*at)) {
            let time = clock.elapsed(*at);
            match milestone {
                Milestone::Discovered { room } => _ = rooms.entry(room).or_insert(time),
                Milestone::Solved { puzzle, went_round, .. } => {
                    solves.entry(puzzle).or_insert((time, *went_round));
                }
                Milestone::Hinted { puzzle } => {
                    puzzles.get_index_of(puzzle).into_iter().for_each(|it| cells[it].hints += 1);
                }
                Milestone::Guessed { puzzle: id, by, guess } => {
                    let Some(puzzle) = puzzles.get_index_of(id) else { continue };
                    let is_accepted =
                        contest.accepted.iter().any(|it| (&it.0, &it.1) == (id, guess));
                    if is_accepted {
                        // The pack was wrong, so the team has it from when it said so.
                        solves.entry(id).or_insert((time, false));
                    }
                    cells[puzzle].wrong += u32::from(!is_accepted);
                    guesses.push(Guess { time, puzzle, by: *by, text: guess, is_accepted });
                }
                Milestone::Finished => finished = finished.or(Some(time)),
            }
        }
        for ((id, puzzle), cell) in puzzles.iter().zip(&mut cells) {
            let solve = solves.get(id).copied();
            let seen = puzzle.room.as_ref().and_then(|room| rooms.get(room).copied());
            // Nobody can work on it before what it needs is solved.
            let freed = puzzle.def.prerequisite_puzzle_id.as_ref().and_then(|it| solves.get(it));
            let seen = seen.map(|seen| freed.map_or(seen, |freed| seen.max(freed.0)));
            cell.wrong += play.and_then(|play| play.missteps.get(id)).unwrap_or(&0);
            let lockout = play.and_then(|play| play.lockouts.get(id));
            cell.state = match solve {
                Some(_) if team.opened.contains(id) => CellState::Opened,
                Some((_, true)) if puzzle.mechanism.is_some() => CellState::GoneRound,
                Some(_) => CellState::Solved,
                None if lockout.is_some_and(|until| until.is_none_or(|it| now < it)) => {
                    CellState::LockedOut
                }
                None if seen.is_some() => CellState::Unsolved,
                None => CellState::Unseen,
            };
            (cell.seen, cell.solved) = (seen.map(seconds), solve.map(|it| seconds(it.0)));
        }
        let times = puzzles.keys().filter_map(|id| Some(solves.get(id)?.0));
        let (solved, last_solve) = (times.clone().count() as u32, times.max());
        Self { id, team, play, cells, guesses, solved, last_solve, finished }
    }
}
