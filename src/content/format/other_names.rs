//! What a pack may write besides the fields themselves. The loader and the JSON Schema both
//! follow these tables, which go by the name of the type.

/// Accepted in any object, and ignored.
const REMARKS: &[&str] = &["$schema", "$comment", "validation"];

/// Names for one field. One of them is the field's own.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("PuzzleDef", &["id", "puzzleId"]),
    ("PuzzleDef", &["prerequisitePuzzleId", "prerequisiteId"]),
    ("Keeper", &["id", "puzzleId"]),
    ("Keeper", &["prerequisitePuzzleId", "prerequisiteId"]),
    ("Keeper", &["riddleId", "currentRiddleId"]),
    ("MultiPart", &["id", "puzzleId"]),
    ("Approach", &["solutionId", "id"]),
    ("Approach", &["dc", "baseDC"]),
    ("Approach", &["timeCost", "timeCostMinutes"]),
    ("Approach", &["requiredCheck", "skillCheck"]),
    ("Approach", &["requiredSpecialization", "requiredSpecialisation"]),
    ("Stack", &["id", "itemId"]),
    ("Header", &["licence", "license"]),
    ("Header", &["colour", "color"]),
    ("Pattern", &["elements", "patternElements"]),
];

/// What other tools export about a game in progress. A delve keeps its own, so these are ignored.
const RUNNING_STATE: &[(&str, &[&str])] = &[
    (
        "PuzzleDef",
        &[
            "definitionId",
            "state",
            "attemptCount",
            "turnsUntilReset",
            "hintsRevealed",
            "isSolvable",
            "isSolved",
            "isFailed",
            "isLocked",
            "hasAttemptsRemaining",
        ],
    ),
    ("Keeper", &["riddleSolved", "wrongAnswerCount"]),
    ("MultiPart", &["solvedCount", "solvedComponents", "isComplete"]),
    ("Hint", &["hasCost"]),
    (
        "Approach",
        &["dcPenalty", "effectiveDC", "isPenalized", "penaltyReason", "estimatedSuccessChance"],
    ),
    ("Combination", &["length"]),
];

fn rows<'a>(
    table: &'static [(&str, &[&str])],
    owner: &'a str,
) -> impl Iterator<Item = &'static [&'static str]> + 'a {
    table.iter().filter(move |(name, _)| *name == owner).map(|(_, names)| *names)
}

/// Every name of a field, or nothing if it has only one.
pub fn synonyms(owner: &str, field: &str) -> &'static [&'static str] {
    rows(SYNONYMS, owner).find(|names| names.contains(&field)).unwrap_or_default()
}

pub fn ignored(owner: &str) -> impl Iterator<Item = &'static str> {
    rows(RUNNING_STATE, owner).flatten().chain(REMARKS).copied()
}

/// The field that a bare text stands for.
pub fn bare_field(owner: &str) -> Option<&'static str> {
    match owner {
        "Exit" => Some("to"),
        "Stack" => Some("id"),
        "Hint" => Some("text"),
        _ => None,
    }
}

/// The field whose value serves when `field` is left out.
pub fn stand_in(owner: &str, field: &str) -> Option<&'static str> {
    match (owner, field) {
        ("PuzzleDef", "id") => Some("definitionId"),
        ("MultiPart", "id" | "name") => Some("masterPuzzleId"),
        _ => None,
    }
}
