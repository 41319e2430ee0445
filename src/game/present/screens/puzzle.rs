//! A puzzle as one viewer sees it.

use super::{approach, crew, prompts};
use crate::game::event::Job;
use crate::game::present::authored::{for_reader, media};
use crate::game::present::phrases::{handle, seconds_until};
use crate::game::present::reasons;
use crate::game::query::{Here, approaches, crews, puzzles, things};
use crate::game::state::Target;
use crate::game::view::{Choice, MultiPartView, PartView, PuzzleView, Status};
use crate::mechanisms::{Board, Mechanism, Viewer};
use crate::rules::Id;
use crate::rules::character::CharacterId;
use crate::world::{MultiPartId, PuzzleId, Thing};

pub fn status(here: Here, puzzle: PuzzleId) -> Status {
    let (state, room) = (here.puzzle_state(puzzle), here.world[puzzle].room.as_ref());
    let is_damaged =
        || !approaches::penalised(here, puzzle).is_empty() || approaches::is_shorted(here, puzzle);
    match () {
        () if puzzles::is_solved(here, puzzle) => Status::Solved,
        () if puzzles::is_locked(here, puzzle) => Status::Locked,
        () if state.failure.is_some() => Status::Failed,
        () if is_damaged() => Status::Penalized,
        () if state.fumbled => Status::Failed,
        () if state.begun => Status::InProgress,
        () if room.is_some_and(|room| here.ledger().visited.contains(room)) => Status::Discovered,
        () => Status::Undiscovered,
    }
}

/// The mechanism, unless it is locked or its keeper will not listen. A board that was played to
/// its end stays on show, for its mural.
pub fn board(here: Here, viewer: Viewer, id: PuzzleId) -> Option<Board> {
    let (puzzle, state) = (&here.world[id], here.puzzle_state(id));
    let is_shown = match puzzles::is_solved(here, id) {
        true => state.mechanism.is_some() && puzzle.mechanism.as_ref()?.kind().is_board(),
        false => {
            !(puzzles::is_locked(here, id) || puzzle.keeper.is_some() && state.failure.is_some())
        }
    };
    let (mechanism, state) = is_shown.then(|| puzzles::mechanism(here, id))??;
    Some(mechanism.view(state, viewer, here.now.turn))
}

pub fn view(here: Here, who: CharacterId, id: PuzzleId) -> PuzzleView {
    let view = as_seen_by(here, Some(who), id);
    if matches!(view.status, Status::Solved | Status::Locked) {
        return view;
    }
    let approaches = approach::views(here, who, id);
    let actions =
        [actions(here, id, !approaches.is_empty()), prompts::on(here, &Target::Puzzle(id))]
            .concat();
    PuzzleView { actions, approaches, ..view }
}

/// For someone in another room.
pub fn from_afar(here: Here, id: PuzzleId) -> PuzzleView {
    without_controls(as_seen_by(here, None, id))
}

pub fn without_controls(view: PuzzleView) -> PuzzleView {
    PuzzleView { usage: None, hints_left: 0, actions: Vec::new(), ..view }
}

fn as_seen_by(here: Here, who: Option<CharacterId>, id: PuzzleId) -> PuzzleView {
    let viewer = who.map_or(Viewer::ANYONE, |who| crews::viewer(here, who, id));
    let (puzzle, status) = (&here.world[id], status(here, id));
    let (def, is_solved) = (&puzzle.def, status == Status::Solved);
    let failure = here.puzzle_state(id).failure.as_ref().filter(|_| status == Status::Failed);
    let multi_parts = puzzle.multi_parts.iter().filter_map(|it| here.world.find(it));
    let awaits_no_crew = status == Status::Locked && puzzle.is_for_a_crew();
    let shut = PuzzleView {
        id: def.id.clone(),
        name: def.name.clone(),
        description: for_reader(here, who, things::description_of(here, Thing::Puzzle(id))),
        media: media(here.tuning, &def.image, &def.sound),
        plain: here.is_plain(),
        keeper: puzzle.keeper.is_some(),
        category: def.category,
        biome: here.world.dungeon.biome(here.room),
        status,
        status_note: status_note(here, id, status),
        failure: failure.map(|_| reasons::failed(here, id) + "."),
        recovers_in: failure.and_then(|it| it.until).map(|turn| seconds_until(here, turn)),
        difficulty: def.difficulty.unwrap_or(1).clamp(1, 5) as u32,
        attempts: puzzles::attempts(here, id).filter(|_| !is_solved),
        board: board(here, viewer, id),
        crew: None,
        usage: puzzle
            .controls()
            .filter(|_| !is_solved && !awaits_no_crew)
            .map(|it| it.usage.clone()),
        guesses: Vec::new(),
        hints: Vec::new(),
        hints_left: 0,
        approaches: Vec::new(),
        multi_parts: multi_parts.map(|it| multi_part(here, it)).collect(),
        actions: Vec::new(),
    };
    if is_solved || status == Status::Locked {
        return shut;
    }
    let at_work = crews::at(here, id);
    PuzzleView {
        crew: puzzle.is_for_a_crew().then(|| crew::roster(here, who, Job::Puzzle(id), at_work)),
        attempts: shut.attempts.or_else(|| crew::attempts(here, at_work)),
        guesses: here.ledger().guesses(&def.id),
        hints: match &shut.board {
            Some(board) if board.kind().gives_hints() => board.hint().to_vec(),
            _ => here.ledger().journal.hints(&def.id).to_vec(),
        },
        hints_left: puzzles::hints_left(here, id) as u32,
        ..shut
    }
}

fn status_note(here: Here, puzzle: PuzzleId, status: Status) -> Option<String> {
    let solve = here.progress().solve_of(here.world.written(puzzle));
    let fumbled = || "The last try was fumbled. You can try again.".to_owned();
    (solve.map(|solve| format!("By {}.", solve.by())))
        .or_else(|| reasons::lock(here, puzzle))
        .or_else(|| reasons::current_failure(here, puzzle))
        .or_else(|| (status == Status::Failed).then(fumbled))
}

fn actions(here: Here, id: PuzzleId, is_approachable: bool) -> Vec<Choice> {
    let (puzzle, failure) = (&here.world[id], here.puzzle_state(id).failure.as_ref());
    let is_timed = matches!(&puzzle.mechanism, Some(Mechanism::Pattern(it)) if it.pattern_display_duration > 0);
    let verbs = [
        ("Talk", "talk", puzzle.keeper.is_some() && failure.is_none()),
        ("Show it again", "solve", is_timed && failure.is_none()),
        ("Approaches", "interact", is_approachable),
        ("Hint", "hint", puzzles::hints_left(here, id) > 0),
        ("Reset", "reset", failure.is_some_and(|failure| failure.until.is_none())),
        ("Repair", "repair", !approaches::penalised(here, id).is_empty()),
        ("Insulate", "insulate", approaches::is_shorted(here, id)),
    ];
    let (typed, offered) = (handle(here, id), verbs.into_iter().filter(|(.., applies)| *applies));
    offered.map(|(label, verb, _)| Choice::doing(label, verb, &typed)).collect()
}

pub fn multi_part(here: Here, id: MultiPartId) -> MultiPartView {
    let (dungeon, multi_part) = (&here.world.dungeon, &here.world[id]);
    let part = |id: &Id| {
        let room = dungeon.puzzles.get(id).and_then(|part| part.room.as_ref());
        let room = room.filter(|room| here.ledger().visited.contains(*room));
        PartView {
            name: dungeon.puzzle_name(id).to_owned(),
            room: room.map(|room| dungeon.room_name(room).to_owned()),
            solved: here.progress().is_solved(dungeon, id),
        }
    };
    MultiPartView {
        name: multi_part.name.clone(),
        description: multi_part.description.clone(),
        ordered: multi_part.requires_order,
        parts: multi_part.order().iter().map(part).collect(),
    }
}
