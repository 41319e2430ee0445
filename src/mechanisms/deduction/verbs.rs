//! The commands that every deduction board takes.

use crate::mechanisms::Verb;

pub const MARK: Verb = Verb {
    name: "mark",
    aliases: &[],
    arguments: "CELL [HEIGHT...]",
    help: "Pencils a cell of a deduction board: a tile that is right, a mine, no lamp, or the heights that a tower may have. One height is added or rubbed out, and several replace the rest.",
};

pub const WIPE: Verb = Verb {
    name: "wipe",
    aliases: &["unmark"],
    arguments: "CELL...",
    help: "Rubs out a mark, a lamp or a tower. `wipe all` clears the board, and can be undone.",
};

pub const UNDO: Verb = Verb {
    name: "undo",
    aliases: &[],
    arguments: "",
    help: "Takes back your own latest move on a deduction board, but never a step on a minefield.",
};

/// The game's own `hint` comes to this, so it is in no table.
pub const HINT: Verb = Verb { name: "hint", aliases: &[], arguments: "", help: "" };
