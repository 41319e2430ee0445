//! Par: how long a dungeon should take a party, worked out from what is in it.

use super::dungeon::{Dungeon, Puzzle};
use crate::mechanisms::Kind;

const SECONDS_A_ROOM: u32 = 30;
/// For finding clues that are not at the puzzle.
const SECONDS_OF_SEARCHING: u32 = 60;
/// The stars that the times of the kinds are for. Each one more or fewer changes them by a tenth.
const USUAL_STARS: i32 = 2;

/// In seconds, rounded up to a whole minute.
pub fn par(dungeon: &Dungeon) -> u32 {
    let puzzles: u32 = dungeon.puzzles.values().filter_map(seconds_for).sum();
    (dungeon.rooms.len() as u32 * SECONDS_A_ROOM + puzzles).next_multiple_of(60)
}

/// An obstacle, which takes only dice, has none.
fn seconds_for(puzzle: &Puzzle) -> Option<u32> {
    let minutes = match puzzle.mechanism.as_ref()?.kind() {
        Kind::Riddle | Kind::Arrow | Kind::Spiral | Kind::Jigsaw => 2,
        Kind::Sequence | Kind::Combination | Kind::Pattern | Kind::Logic | Kind::Gauges => 3,
        // Crew games and deduction boards.
        _ => 4,
    };
    let has_clues = !puzzle.def.clues.ids().is_empty();
    let seconds = minutes * 60 + u32::from(has_clues) * SECONDS_OF_SEARCHING;
    let stars = puzzle.def.difficulty.unwrap_or(USUAL_STARS).clamp(1, 5);
    Some(seconds * (10 + stars - USUAL_STARS).unsigned_abs() / 10)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn par_adds_up_rooms_kinds_clues_and_stars() {
        let par_with = |puzzles| {
            let pack = json!({
                "dungeon": {"id": "d", "name": "D", "start": "a", "goal": "b"},
                "rooms": [{"id": "a", "name": "A"}, {"id": "b", "name": "B"}],
                "puzzles": puzzles,
            });
            par(&Dungeon::new(serde_json::from_value(pack).unwrap())) / 60
        };
        assert_eq!(par_with(json!([{"id": "p", "name": "Rubble"}])), 1);
        assert_eq!(par_with(json!([{"id": "p", "name": "P", "type": "Arrow"}])), 3);
        assert_eq!(par_with(json!([{"id": "p", "name": "P", "type": "Pilot"}])), 5);
        assert_eq!(par_with(json!([{"id": "p", "name": "P", "type": "Lamps", "clues": ["b"]}])), 6);
        assert_eq!(
            par_with(json!([{"id": "p", "name": "P", "type": "Lamps", "difficulty": 5}])),
            7
        );
    }
}
