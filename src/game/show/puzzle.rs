//! Puzzles, approaches and the ladder as one viewer sees them.

use crate::content::Puzzle;
use crate::content::format::{Approach, Archetype, Category, MultiPart, ResultType, Severity};
use crate::game::act::rolls::noise_of;
use crate::game::act::trials::USAGE;
use crate::game::naming::handle;
use crate::game::scene::{Scene, Seat};
use crate::game::view::{
    ApproachView, Choice, LadderView, LevelView, Note, PartView, PuzzleView, Status, Tone,
    WholeView,
};
use crate::rules::Id;
use crate::rules::ladder::{self, Level};
use crate::rules::mechanism::{Board, Difficulty, Mechanism, Rules};
use crate::rules::mural::Mural;
use crate::rules::odds::percent;
use crate::rules::text::{capitalise, count};

const LEVELS_SHOWN: u32 = 12;

fn loudness(noise: u32) -> &'static str {
    match noise {
        0 => "silent",
        1..=3 => "quiet",
        4..=6 => "moderate",
        7..=8 => "loud",
        _ => "very loud",
    }
}

fn risk(approach: &Approach, shorted: bool) -> Option<String> {
    let fumble = match (approach.severity(), approach.archetype) {
        (_, Archetype::Destruction) => Some("each blow costs a little HP"),
        (Severity::None, _) => None,
        (Severity::Minor, _) => Some("a fumble costs 1d4 HP"),
        (Severity::Moderate, _) => Some("a fumble costs 2d6 HP"),
        (Severity::Severe, _) => Some("a fumble costs 3d8 HP and makes it harder"),
        (Severity::Catastrophic, Archetype::JuryRig) => Some("a fumble shorts it"),
        (Severity::Catastrophic, Archetype::Bypass) => Some("a fumble breaks the toolkit"),
        (Severity::Catastrophic, _) => Some("a fumble makes it much harder"),
    };
    let risks = [
        approach.risk_warning.clone().or(fumble.map(str::to_owned)),
        approach.damage.map(|damage| format!("each try costs {damage} HP")),
        shorted.then(|| "shorted: each try costs 2d6 HP".to_owned()),
        approach.spoils_loot.then(|| "spoils the loot".to_owned()),
        approach.time_limit.map(|turns| format!("must be done within {}", count(turns, "turn"))),
    ];
    let risks: Vec<_> = risks.into_iter().flatten().collect();
    (!risks.is_empty()).then(|| capitalise(&risks.join("; ")))
}

impl<'a> Scene<'a> {
    pub fn status(&self, puzzle: &'a Puzzle) -> Status {
        let state = self.puzzle_state(&puzzle.def.id);
        let seen = puzzle.room.as_ref().is_some_and(|room| self.ledger().visited.contains(room));
        match () {
            () if self.is_solved(&puzzle.def.id) => Status::Solved,
            () if self.lock_reason(puzzle).is_some() => Status::Locked,
            () if state.failure.is_some() => Status::Failed,
            () if !self.penalised(puzzle).is_empty() || self.is_shorted(puzzle) => {
                Status::Penalized
            }
            () if state.fumbled => Status::Failed,
            () if state.begun => Status::InProgress,
            () if seen => Status::Discovered,
            () => Status::Undiscovered,
        }
    }

    /// The mechanism, unless it is locked or its keeper will not listen.
    pub fn board_of(&self, puzzle: &Puzzle) -> Option<Board> {
        let away = puzzle.keeper.is_some() && self.puzzle_state(&puzzle.def.id).failure.is_some();
        let mechanism =
            puzzle.mechanism.as_ref().filter(|_| !away && self.check_open(puzzle).is_ok())?;
        Some(mechanism.view(&self.mechanism_state(puzzle)?, self.now.turn))
    }

    pub fn puzzle_view(&self, seat: Seat, puzzle: &'a Puzzle) -> PuzzleView {
        let (def, status, journal) = (&puzzle.def, self.status(puzzle), &self.ledger().journal);
        let open = !matches!(status, Status::Solved | Status::Locked);
        let approaches = if open { self.approaches(seat, puzzle) } else { Vec::new() };
        let status_note = match self.world().solve_of(&def.id) {
            Some(solve) => Some(format!("By {}.", solve.name)),
            None => {
                self.lock_reason(puzzle).or_else(|| self.failure_reason(puzzle)).or_else(|| {
                    (status == Status::Failed)
                        .then(|| "The last try was fumbled. You can try again.".to_owned())
                })
            }
        };
        // A board that was played to its end stays on show, for its mural.
        let finished = || {
            let (mechanism, state) =
                (puzzle.mechanism.as_ref()?, self.puzzle_state(&def.id).mechanism.as_ref()?);
            (status == Status::Solved && mechanism.kind().is_board())
                .then(|| mechanism.view(state, self.now.turn))
        };
        let wholes = puzzle.wholes.iter().filter_map(|id| self.dungeon.multi_parts.get(id));
        PuzzleView {
            id: def.id.clone(),
            name: def.name.clone(),
            description: def.description.clone(),
            keeper: puzzle.keeper.is_some(),
            category: def.category,
            biome: self.dungeon.biome(self.here),
            status,
            status_note,
            difficulty: def.difficulty.unwrap_or(1).clamp(1, 5) as u32,
            attempts: self.attempts(puzzle).filter(|_| status != Status::Solved),
            board: self.board_of(puzzle).or_else(finished),
            usage: puzzle
                .mechanism
                .as_ref()
                .filter(|_| status != Status::Solved)
                .map(|mechanism| mechanism.controls().usage),
            guesses: if open { journal.guesses(&def.id) } else { Vec::new() },
            hints: if open { journal.hints(&def.id).to_vec() } else { Vec::new() },
            hints_left: if open { self.hints_left(puzzle) as u32 } else { 0 },
            actions: if open {
                self.puzzle_actions(puzzle, !approaches.is_empty())
            } else {
                Vec::new()
            },
            approaches: approaches
                .iter()
                .enumerate()
                .map(|(index, _)| self.approach_view(seat, puzzle, &approaches, index))
                .collect(),
            wholes: wholes.map(|whole| self.whole_view(whole)).collect(),
        }
    }

    fn puzzle_actions(&self, puzzle: &'a Puzzle, approachable: bool) -> Vec<Choice> {
        let failure = self.puzzle_state(&puzzle.def.id).failure.as_ref();
        let timed = matches!(&puzzle.mechanism, Some(Mechanism::Pattern(p)) if p.pattern_display_duration > 0);
        let verbs = [
            ("Talk", "talk", puzzle.keeper.is_some() && failure.is_none()),
            ("Show it again", "solve", timed && failure.is_none()),
            ("Approaches", "interact", approachable),
            ("Hint", "hint", self.hints_left(puzzle) > 0),
            ("Reset", "reset", failure.is_some_and(|failure| failure.until.is_none())),
            ("Repair", "repair", !self.penalised(puzzle).is_empty()),
            ("Insulate", "insulate", self.is_shorted(puzzle)),
        ];
        let name = handle(&puzzle.def.name, &puzzle.def.id);
        verbs
            .into_iter()
            .filter(|(.., applies)| *applies)
            .map(|(label, verb, _)| Choice::new(label, format!("{verb} {name}")))
            .collect()
    }

    fn approach_view(
        &self,
        seat: Seat,
        puzzle: &Puzzle,
        menu: &[&Approach],
        index: usize,
    ) -> ApproachView {
        let approach = menu[index];
        let state = self.approach_state(&puzzle.def.id, &approach.solution_id);
        let (dice, dc, noise) =
            (self.pool(seat, approach), self.dc(puzzle, approach), noise_of(approach));
        let destruction = approach.archetype == Archetype::Destruction;
        let mut needs: Vec<_> = approach
            .materials()
            .map(|(item, amount)| format!("{} x{amount}", self.dungeon.item_name(item)))
            .collect();
        needs.extend((approach.charges() > 0).then(|| count(approach.charges(), "toolkit charge")));
        let result = match (puzzle.result_of(approach), self.dungeon.far_side(puzzle, approach)) {
            (ResultType::RevealClue, _) => Some("Reveals a clue"),
            (ResultType::ReduceDc, _) => Some("Makes another way easier"),
            (ResultType::BypassPuzzle, Some(_)) => {
                Some("Takes you through, to open it from the far side")
            }
            (ResultType::RevealAlternate, Some(_)) => Some("Opens a side way"),
            _ if puzzle.mechanism.is_some() => Some("Goes round it, for half the Legend"),
            _ => None,
        };
        let name = handle(&puzzle.def.name, &puzzle.def.id);
        let alone = menu.iter().filter(|other| other.archetype == approach.archetype).count() == 1;
        ApproachView {
            number: index as u32 + 1,
            name: approach.name.clone(),
            description: approach.description.clone(),
            observation: approach.discovery_hint.clone(),
            archetype: approach.archetype,
            attribute: approach.attribute(&self.player(seat).character),
            dice,
            dc,
            base_dc: approach.dc,
            penalty: state.penalty,
            bonus: state.bonus,
            chance: if destruction { 100 } else { percent(state.tally.chance(dice, dc)) },
            progress: if destruction { state.worn } else { state.tally.successes },
            target: if destruction { approach.full_hit_points() } else { dc },
            rolls_left: state.tally.rolls_left(dc).filter(|_| !destruction),
            minutes: approach.time_cost,
            noise,
            loudness: loudness(noise).to_owned(),
            risk: risk(approach, state.shorted),
            needs,
            specialist: approach.required_specialization,
            result: result.map(str::to_owned),
            unavailable: self.unavailable(seat, puzzle, approach),
            command: if alone {
                format!("{} {name}", approach.archetype.verbs()[0])
            } else {
                format!("interact {name} {}", index + 1)
            },
        }
    }

    pub fn whole_view(&self, whole: &MultiPart) -> WholeView {
        let part = |id: &Id| {
            let room = self.dungeon.puzzles.get(id).and_then(|part| part.room.as_ref());
            let room = room.filter(|room| self.ledger().visited.contains(*room));
            PartView {
                name: self.dungeon.puzzle_name(id).to_owned(),
                room: room.map(|room| self.dungeon.room_name(room).to_owned()),
                solved: self.is_solved(id),
            }
        };
        WholeView {
            name: whole.name.clone(),
            description: whole.description.clone(),
            ordered: whole.requires_order,
            parts: whole.order().iter().map(part).collect(),
        }
    }

    pub fn whole_note(&self, whole: &MultiPart) -> Note {
        let view = self.whole_view(whole);
        let done = view.parts.iter().filter(|part| part.solved).count();
        let order = if view.ordered { ", in this order" } else { "" };
        let note = Note::new(Tone::Heading, view.name)
            .line(Tone::Plain, view.description)
            .line(Tone::Plain, format!("{done}/{} parts solved{order}:", view.parts.len()));
        view.parts.iter().fold(note, |note, part| {
            let (tone, state) =
                if part.solved { (Tone::Good, "solved") } else { (Tone::Plain, "unsolved") };
            note.line(
                tone,
                format!(
                    "{} ({}): {state}.",
                    part.name,
                    part.room.as_deref().unwrap_or("not found yet")
                ),
            )
        })
    }

    pub fn trial_view(&self, seat: Seat) -> Option<PuzzleView> {
        let trial = self.current_trial(seat)?;
        let level = Level(trial.level);
        Some(PuzzleView {
            id: "trial".to_owned(),
            name: format!("Trial {}: {}", level.0, level.name()),
            description: format!(
                "The {} board of this level. Everyone who climbs the ladder is dealt the same one.",
                trial.difficulty
            ),
            keeper: false,
            category: Some(Category::Logic),
            biome: self.dungeon.biome(self.here),
            status: if trial.team.is_empty() { Status::Discovered } else { Status::InProgress },
            status_note: None,
            difficulty: trial.difficulty as u32 + 1,
            attempts: None,
            board: self.trial_board(seat),
            usage: Some(level.mechanism(trial.difficulty).controls().usage),
            guesses: Vec::new(),
            hints: Vec::new(),
            hints_left: 0,
            approaches: Vec::new(),
            wholes: Vec::new(),
            actions: vec![
                Choice::new("Leave the trial", "trial leave"),
                Choice::new("Ladder", "ladder"),
            ],
        })
    }

    /// The levels up to `around`, or up to a little past the viewer's next.
    pub fn ladder_view(&self, seat: Seat, around: Option<u32>) -> LadderView {
        let stars = &self.player(seat).character.stars;
        let last = around.unwrap_or(ladder::next_level(stars).0).saturating_add(2).max(6);
        let level = |number: u32| {
            let (level, earned) = (Level(number), stars.get(&number).copied().unwrap_or(0));
            LevelView {
                level: number,
                name: level.name(),
                kind: level.kind(),
                stars: earned,
                open: ladder::open_difficulties(stars, level),
                mural: (earned > 0).then(|| Mural::new(level.seed(Difficulty::Easy))),
            }
        };
        LadderView {
            stars: stars.values().sum(),
            levels: (last.saturating_sub(LEVELS_SHOWN - 1).max(1)..=last).map(level).collect(),
            usage: USAGE.to_owned(),
        }
    }
}
