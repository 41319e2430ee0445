//! Puzzles, riddles, keepers and multi-part puzzles.

use std::collections::{BTreeSet, HashSet};

use super::{Checker, SOLVABLE};
use crate::content::Puzzle;
use crate::content::format::{Keeper, MultiPart, ObjectType, ResultType};
use crate::content::report::{Place, Section};
use crate::mechanisms::crew::ATTEMPTS;
use crate::mechanisms::{Difficulty, Kind};

const PARTS: &[Section] = &[Section::Puzzle, Section::Keeper];

/// The field that holds a mechanism's data.
fn data_field(kind: Kind) -> String {
    match kind {
        Kind::Riddle => "riddleId".to_owned(),
        _ => format!("{}Data", kind.name().to_lowercase()),
    }
}

impl Checker<'_> {
    pub(super) fn puzzles(&mut self) {
        let mut asked = HashSet::new();
        for puzzle in self.dungeon.puzzles.values() {
            let entry = Place::of(puzzle);
            self.puzzle(&entry, puzzle);
            self.data(&entry, puzzle);
            let riddle =
                puzzle.def.riddle_id.as_deref().and_then(|id| self.riddles.get(id).copied());
            if let Some(riddle) = riddle {
                self.hints(&Section::Riddle.at(&riddle.id), &riddle.hints, puzzle);
            }
            if riddle.is_none_or(|riddle| asked.insert(&riddle.id)) {
                self.flaws(&entry, puzzle);
            }
            self.approaches(&entry, puzzle);
            self.some_way(&entry, puzzle);
            puzzle.keeper.as_ref().inspect(|keeper| self.keeper(&entry, keeper, puzzle));
        }
        self.dungeon.multi_parts.values().for_each(|multi_part| self.multi_part(multi_part));
    }

    fn puzzle(&mut self, entry: &Place, puzzle: &Puzzle) {
        let def = &puzzle.def;
        let keeper = puzzle.keeper.is_some();
        self.named(entry, &def.name);
        if puzzle.room.is_none() {
            self.in_no_room(entry, if keeper { "npcs" } else { "puzzles" });
        }
        if def.max_attempts == Some(0) {
            let place = entry.field(if keeper { "maxWrongAnswers" } else { "maxAttempts" });
            self.report.error(&place, "0 allows no attempt; write 1 or more, or -1 for no limit");
        }
        self.refer_if(entry, "riddleId", &def.riddle_id, &[Section::Riddle]);
        self.refer_if(entry, "rewardId", &def.reward_id, &[Section::Reward]);
        self.refer_if(entry, "prerequisitePuzzleId", &def.prerequisite_puzzle_id, SOLVABLE);
        self.refer_if(entry, "heldBy", &def.held_by, &[Section::Object]);
        self.refer_all(entry, "affectedObjectIds", &def.affected_object_ids, &[Section::Object]);
        self.clues(entry, puzzle);
        self.effects(entry, "completionEffects", &def.completion_effects);
        self.hints(entry, &def.hints, puzzle);
        let hold = def.held_by.as_ref().and_then(|id| self.dungeon.objects.get(id));
        if let Some(object) = hold.filter(|object| object.r#type != ObjectType::Hold) {
            let message = format!("\"{}\" cannot be held; give it \"type\": \"Hold\"", object.id);
            self.report.error(&entry.field("heldBy"), message);
        }
        if puzzle.is_for_a_crew() && def.max_attempts.is_some_and(|most| most > 0) {
            let message =
                format!("each stage of a crew puzzle has {ATTEMPTS} attempts; delete this");
            self.report.warn(&entry.field("maxAttempts"), message);
        }
        if def.gauges_data.as_ref().is_some_and(|it| it.crew && !it.stages.is_empty()) {
            let message = "a crew is dealt its gauges, valves and stages; delete them. To choose how many stages, use \"type\": \"CrewGauges\" and crewGaugesData";
            self.report.warn(&entry.field("gaugesData").field("crew"), message);
        }
        if !def.hints.is_empty() {
            if puzzle.mechanism.as_ref().is_some_and(|mechanism| mechanism.kind().is_board()) {
                let message = "a board takes no authored hints, since it holds all that is needed; delete these";
                self.report.warn(&entry.field("hints"), message);
            } else if def.has_hints == Some(false) {
                let message = "this hides the puzzle's `hints`; delete one or the other";
                self.report.warn(&entry.field("hasHints"), message);
            }
        }
    }

    /// `type` and the data given must agree.
    fn data(&mut self, entry: &Place, puzzle: &Puzzle) {
        let given = puzzle.def.kinds_given();
        let Some(kind) = puzzle.def.r#type.or(given.first().copied()) else { return };
        let field = data_field(kind);
        if !given.contains(&kind)
            && kind.at(Difficulty::Easy).is_none()
            && !self.report.is_faulty(&entry.field(&field))
        {
            let example = kind.example();
            let message =
                format!("this {kind} puzzle has no solution data; add \"{field}\": {example}");
            self.report.error(&entry.field("type"), message);
        }
        for other in given.into_iter().filter(|other| *other != kind) {
            let message = format!("a {kind} puzzle ignores this; delete it, or change `type`");
            self.report.warn(&entry.field(&data_field(other)), message);
        }
    }

    fn flaws(&mut self, entry: &Place, puzzle: &Puzzle) {
        let Some(mechanism) = &puzzle.mechanism else { return };
        let (data, unreadable) = match (mechanism.kind(), &puzzle.def.riddle_id) {
            (Kind::Riddle, Some(riddle)) => (Section::Riddle.at(riddle), false),
            (kind, _) => {
                let data = entry.field(&data_field(kind));
                let unreadable = self.report.is_faulty(&data);
                (data, unreadable)
            }
        };
        for flaw in if unreadable { Vec::new() } else { mechanism.validate() } {
            self.report.error(&data.field(flaw.field), flaw.message);
        }
    }

    fn some_way(&mut self, entry: &Place, puzzle: &Puzzle) {
        let def = &puzzle.def;
        let solves = |approach| {
            !matches!(puzzle.result_of(approach), ResultType::RevealClue | ResultType::ReduceDc)
        };
        let mechanism = def.r#type.is_some() || !def.kinds_given().is_empty();
        let is_derived =
            self.dungeon.multi_part(&def.id).is_some() || self.dungeon.is_solved_by_effect(&def.id);
        if !(mechanism
            || is_derived
            || def.solutions.iter().any(solves)
            || self.report.is_faulty(entry))
        {
            let message = "there is no way to solve it; give it a `type` with its data, or an \
                           approach in `solutions` that solves it";
            self.report.error(entry, message);
        }
    }

    fn keeper(&mut self, entry: &Place, keeper: &Keeper, puzzle: &Puzzle) {
        self.leaving_keeper(entry, keeper);
        let place = entry.field("blockedDirection");
        let room = puzzle.room.as_ref().and_then(|id| self.dungeon.rooms.get(id));
        let mut exits = room.into_iter().flat_map(|room| room.exits.values());
        match (keeper.blocks_passage, keeper.blocked_direction, room) {
            (true, None, _)
                if !exits.any(|exit| exit.gate.iter().any(|it| it.ids().contains(&&keeper.id))) =>
            {
                self.report
                    .error(&place, "`blocksPassage` needs this; name the exit that it blocks");
            }
            (false, Some(_), _) => {
                self.report.warn(&place, "nothing is blocked; add \"blocksPassage\": true");
            }
            (true, Some(way), Some(room))
                if !room.exits.contains_key(&way)
                    && !self.report.is_faulty(&Section::Room.at(&room.id).field("exits")) =>
            {
                let message =
                    format!("room \"{}\" has no {way} exit; name one that it has", room.id);
                self.report.error(&place, message);
            }
            _ => {}
        }
    }

    /// The prover takes a keeper to be there for good, so nothing that matters may need one that goes.
    fn leaving_keeper(&mut self, entry: &Place, keeper: &Keeper) {
        if keeper.until.is_empty() {
            return;
        }
        let dungeon = self.dungeon;
        let is_named = |id| {
            let clues = dungeon.puzzles.values().map(|it| &it.def.clues);
            dungeon.conditions().map(|(_, it)| it).chain(clues).any(|it| it.ids().contains(&id))
        };
        let mut own =
            dungeon.interactions.values().filter(|it| it.on.target.as_ref() == Some(&keeper.id));
        if let Some(needed) = own.find(|it| !it.effects.is_empty() || is_named(&it.id)) {
            let message = format!(
                "the keeper could leave before interaction \"{}\" is done; delete `until`",
                needed.id
            );
            self.report.error(&entry.field("until"), message);
        }
    }

    fn multi_part(&mut self, multi_part: &MultiPart) {
        let entry = Section::MultiPart.at(&multi_part.id);
        let parts = &multi_part.component_puzzle_ids;
        self.named(&entry, &multi_part.name);
        self.refer_all(&entry, "componentPuzzleIds", parts, PARTS);
        self.no_repeats(&entry, "componentPuzzleIds", parts);
        self.no_repeats(&entry, "requiredOrder", &multi_part.required_order);
        self.refer_if(&entry, "rewardId", &multi_part.reward_id, &[Section::Reward]);
        self.effects(&entry, "completionEffects", &multi_part.completion_effects);
        self.master(&entry, multi_part);
        if parts.is_empty() {
            self.report.error(&entry.field("componentPuzzleIds"), "list the ids of its parts");
        }
        let (listed, ordered) =
            (BTreeSet::from_iter(parts), BTreeSet::from_iter(multi_part.order()));
        if let Some(odd) = listed.symmetric_difference(&ordered).next() {
            let message = format!(
                "this must hold the same ids as `componentPuzzleIds`, and \"{odd}\" is in only one"
            );
            self.report.error(&entry.field("requiredOrder"), message);
        }
        for (part, room) in &multi_part.component_rooms {
            let place = entry.field("componentRooms").field(part);
            let home = self.dungeon.puzzles.get(part).and_then(|puzzle| puzzle.room.as_ref());
            if !listed.contains(part) {
                self.report
                    .error(&place, "this is not in `componentPuzzleIds`; add it or delete it");
            } else if let Some(home) = home.filter(|home| *home != room) {
                let message =
                    format!("\"{part}\" stands in \"{home}\", not \"{room}\"; change one");
                self.report.error(&place, message);
            } else {
                self.refer(&place, room, &[Section::Room]);
            }
        }
    }

    fn master(&mut self, entry: &Place, multi_part: &MultiPart) {
        let Some(master) = multi_part.master_puzzle_id.as_ref().filter(|id| **id != multi_part.id)
        else {
            return;
        };
        let dungeon = self.dungeon;
        if dungeon.puzzles.contains_key(master)
            || dungeon.multi_parts.contains_key(master)
            || dungeon.multi_part(master).is_some_and(|owner| owner.id != multi_part.id)
        {
            let message = format!(
                "\"{master}\" is also the id of something that is solved in its own way; this is \
                 only a second id for the whole, so choose an unused one"
            );
            self.report.error(&entry.field("masterPuzzleId"), message);
        }
    }
}
