//! What `help` says of commands in the plain theme, where their usual words would not be true.

use crate::content::Dungeon;
use crate::content::format::ObjectType;
use crate::game::catalogue::Spec;

const HELP: [(&str, &str); 14] = [
    ("copy", "Copies a clue too fine to recall into the journal."),
    ("search", "Looks for anything that is hidden in the room."),
    ("inventory", "Shows what you carry, and what is in the party pack."),
    ("wedge", "Fixes for good what would otherwise need holding."),
    ("adjust", "Turns a valve up or down."),
    (
        "hint",
        "Reveals the next hint to the whole party. On a deduction board it tells where to look, \
         then why, and then the move.",
    ),
    (
        "stride",
        "Steps on tiles of a minefield, each touching one that has been trodden. It stops at a mine.",
    ),
    ("score", "Shows how far the party has come, and any time that is left."),
    (
        "delve",
        "`delve new ID` starts a game that you lead. `delve resume` returns to one of your \
         `delves`, `delve leave` steps out of this one and keeps your place, and `delve shared` \
         goes to the one that is open to all.",
    ),
    ("pause", "Stops the countdown and every timer."),
    ("restore", "Gives a puzzle in this room back its attempts."),
    (
        "enrol",
        "Makes an account for someone and shows you its password, even while registration is off.",
    ),
    (
        "go",
        "Walks in a direction, through a named door, or back (`go back`). `go to ROOM` walks to any room on the map.",
    ),
    ("run", "Takes up to 40 steps, as in `run 2n3e`. With a number in it, `2n3e` alone will do."),
];

pub fn reworded(spec: &Spec) -> Spec {
    let help = HELP.iter().find(|(name, _)| *name == spec.name).map_or(spec.help, |(_, it)| it);
    Spec {
        arguments: spec.arguments.trim_end_matches(" [BUILD]"),
        aliases: if spec.name == "score" { &["stats", "status"] } else { spec.aliases },
        help,
        ..*spec
    }
}

/// Commands that work, but that the list of them can do without: the game offers each when it applies.
pub fn unlisted(dungeon: &Dungeon) -> &'static [&'static str] {
    match dungeon.is_plain() {
        false => &[],
        true if dungeon.objects.values().any(|it| it.r#type == ObjectType::Hold) => &["unrank"],
        true => &["unrank", "wedge"],
    }
}
