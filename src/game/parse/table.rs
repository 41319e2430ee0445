//! Every command that a room handles: its words, who may use it, its help and how it is read.

use std::sync::LazyLock;

use Action::{Again, Ask, Beside, Move, Operate, Plain, Read, Ring, Roll, Walk};

use super::access::Access::{self, Active, Always, Trusted};
use super::catalogue::Group::{
    Approaches, Boards, Character, Crews, Looking, Moving, Puzzles, Talking, Things,
};
use super::catalogue::{Group, Spec};
use super::intent::Intent;
use super::parser::Parser;
use super::{
    approaches, codes, company, crews, items, looking, loose, movement, objects, puzzles, sharing,
    shopping, speedwalk, trials, using,
};
use crate::content::format::Archetype;
use crate::game::event::{Done, Topic};
use crate::game::query::Here;
use crate::mechanisms::{self, Kind, Slice, Verb, combination, gauges, pattern, sequence};
use crate::rules::QuickMap;

#[derive(Clone, Copy)]
pub struct RoomCommand {
    pub spec: Spec,
    pub access: Access,
    pub action: Action,
    /// Only these can be abbreviated, and come before an approach of the same name. No command is
    /// added to them, so that no abbreviation ever changes its meaning.
    pub is_basic: bool,
}

impl RoomCommand {
    const fn in_full(self) -> Self {
        Self { is_basic: false, ..self }
    }
}

/// How the rest of the line is read.
#[derive(Clone, Copy)]
pub enum Action {
    Read(fn(&mut Parser, &str) -> Done<Intent>),
    /// It takes no words.
    Plain(fn() -> Intent),
    /// It takes no words, or those for something in the room, which change nothing.
    Beside(fn() -> Intent),
    /// A step, a lever or a button.
    Operate,
    Walk,
    Move(Verb),
    Roll(Archetype),
    Ask(Slice),
    Ring,
    Again,
}

/// The commands that a room handles.
pub fn commands() -> impl Iterator<Item = &'static Spec> {
    COMMANDS.iter().map(|command| &command.spec)
}

/// A command by one of its words, with that word.
pub type Named = Option<(&'static RoomCommand, &'static str)>;

pub fn named(verb: &str) -> Named {
    static INDEX: LazyLock<WordIndex> = LazyLock::new(|| index(&COMMANDS));
    INDEX.get(verb).copied()
}

/// What a room makes of a server's command that the server has passed on.
pub fn borrowed(verb: &str) -> Named {
    static INDEX: LazyLock<WordIndex> = LazyLock::new(|| index(BORROWED));
    INDEX.get(verb).copied()
}

type WordIndex = QuickMap<&'static str, (&'static RoomCommand, &'static str)>;

/// Of two commands that have a word, the earlier gets it.
fn index(commands: &'static [RoomCommand]) -> WordIndex {
    let entries = |it: &'static RoomCommand| it.spec.words().map(move |word| (word, (it, word)));
    commands.iter().rev().flat_map(entries).collect()
}

/// The one command that begins with these three or more letters.
pub fn abbreviated(here: Here, verb: &str) -> Named {
    if verb.len() < 3 || here.tuning.other_commands.iter().any(|other| other.name.starts_with(verb))
    {
        return None;
    }
    let begun = |command: &'static RoomCommand| {
        Some((command, command.spec.words().find(|word| word.starts_with(verb))?))
    };
    let mut matches = COMMANDS.iter().filter(|command| command.is_basic).filter_map(begun);
    matches.next().filter(|_| matches.next().is_none())
}

/// The first word is the name, and the rest are aliases.
const fn command(
    words: &'static [&'static str],
    arguments: &'static str,
    group: Group,
    access: Access,
    action: Action,
    help: &'static str,
) -> RoomCommand {
    RoomCommand {
        spec: Spec { name: words[0], aliases: words.split_at(1).1, arguments, group, help },
        access,
        action,
        is_basic: true,
    }
}

/// The room's own commands, with the mechanisms' verbs set among them in the order of `help`.
pub static COMMANDS: LazyLock<Vec<RoomCommand>> = LazyLock::new(|| {
    let mut all = OWN.to_vec();
    for (verb, kind) in mechanisms::verbs() {
        let (group, before) = place(verb, kind);
        let action = match verb {
            _ if verb == sequence::ACTIVATE => Operate,
            _ if verb == gauges::ADJUST => Roll(Archetype::Finesse),
            _ => Move(verb),
        };
        let Verb { name, aliases, arguments, help } = verb;
        let spec = Spec { name, aliases, arguments, group, help };
        let index = all.iter().position(|command| command.spec.name == before);
        all.insert(
            index.unwrap_or(all.len()),
            RoomCommand { spec, access: Trusted, action, is_basic: kind.track_summary().is_none() },
        );
    }
    all
});

/// A verb's group, and the command that it is listed before.
fn place(verb: Verb, kind: Kind) -> (Group, &'static str) {
    if kind.is_crew() {
        (Crews, "relieve")
    } else if kind.is_board() {
        (Boards, "row")
    } else if [sequence::ACTIVATE, combination::INPUT, pattern::PATTERN].contains(&verb) {
        (Puzzles, "talk")
    } else {
        (Puzzles, "hint")
    }
}

static BORROWED: &[RoomCommand] = &[
    command(&["set"], "", Puzzles, Trusted, Read(codes::set), ""),
    command(&["tell", "whisper"], "TEXT", Talking, Always, Read(loose::tell), ""),
    command(&["follow"], "", Moving, Active, Read(sharing::follow), ""),
];

#[rustfmt::skip]
static OWN: &[RoomCommand] = &[
    command(&["look", "l", "listen"], "[THING]", Looking, Always, Read(looking::look),
        "Shows the room, or examines something in it."),
    command(&["say"], "TEXT", Talking, Always, Read(company::say),
        "Speaks to everyone in the room. A line that starts with ' does the same."),
    command(&["north", "n", "south", "s", "east", "e", "west", "w", "northeast", "ne", "northwest", "nw", "southeast", "se", "southwest", "sw", "up", "u", "down", "d"], "", Moving, Active, Walk,
        "Walks that way. So do the other nine directions and their initials."),
    command(&["go", "walk", "jump"], "WAY", Moving, Active, Read(movement::go),
        "Walks in a direction, through a named door, onward (`go on`) or back (`go back`). `go to ROOM` walks to any room on the map, and stops at danger."),
    command(&["run"], "STEPS", Moving, Active, Read(speedwalk::run),
        "Takes up to 40 steps, as in `run 2n3e`, and stops at danger. With a number in it, `2n3e` alone will do.").in_full(),
    command(&["enter"], "WAY", Moving, Active, Read(movement::enter),
        "Takes a side way (`enter way`) or a door. At a lock, it tries a code."),
    command(&["climb"], "[WAY]", Moving, Active, Read(movement::climb),
        "Goes up or down, where the room leaves no doubt which."),
    command(&["regroup", "goto"], "[NAME]", Moving, Active, Read(movement::regroup),
        "Goes straight to a friend, or to where the party has been playing."),
    command(&["unfollow"], "[NAME]", Moving, Always, Read(sharing::unfollow),
        "Stops following a friend from room to room, or leaves a follower behind.").in_full(),
    command(&["where"], "[NAME or THING]", Moving, Always, Read(sharing::whereabouts),
        "Tells where everyone is, or the way to one friend, room or thing that the party has seen.").in_full(),
    command(&["exits"], "", Moving, Always, Plain(|| Intent::Look(Topic::Exits)),
        "Lists the ways out of the room."),
    command(&["map", "m"], "", Moving, Always, Plain(|| Intent::Look(Topic::Map)),
        "Shows the rooms that the party has seen, and who is where."),
    command(&["examine", "x", "inspect", "check"], "THING", Looking, Always, Read(looking::examine),
        "Looks closely at anything. For a puzzle it shows how to make a move."),
    command(&["read"], "THING", Looking, Always, Read(looking::read),
        "Reads what is written on something, and notes it in the journal."),
    command(&["copy"], "THING", Looking, Active, Read(looking::copy),
        "Copies a clue too fine to recall into the journal. It takes ten minutes on the delve clock."),
    command(&["search"], "", Looking, Active, Beside(|| Intent::Search),
        "Looks for traps, secrets and hidden approaches. Each miss makes the next search easier."),
    command(&["journal", "j", "notes", "clues"], "[WORD | notes | all]", Looking, Always, Read(sharing::journal),
        "Shows what is still unsolved, with the party's notes and the clues that are not yet spent. With a word, it searches everything that the party knows."),
    command(&["secrets", "secret"], "", Looking, Always, Plain(|| Intent::Look(Topic::Secrets)),
        "Shows again what only you have been shown.").in_full(),
    command(&["what"], "now", Looking, Always, Read(company::what),
        "Names what is still open, and where. It gives nothing away.").in_full(),
    command(&["watch"], "NAME", Looking, Always, Read(sharing::watch),
        "Follows each move at a friend's puzzle while you are in another room.").in_full(),
    command(&["unwatch"], "", Looking, Always, Read(|_, _| Ok(Intent::Watch(None))),
        "Stops watching.").in_full(),
    command(&["recap"], "", Looking, Always, Plain(|| Intent::Look(Topic::Recap)),
        "Tells in a few lines how far the party has come."),
    command(&["ending"], "", Looking, Always, Read(looking::ending),
        "Shows the ending again, once the dungeon is complete."),
    command(&["emote", "me", "pose"], "TEXT", Talking, Always, Read(company::emote),
        "Shows the room what you do. A line that starts with : does the same."),
    command(&["party", "p", "shout"], "[TEXT]", Talking, Always, Read(company::party),
        "Speaks to everyone in the delve, wherever they are. Alone, it lists the party."),
    command(&["socials", "emotes", "gestures"], "[NAME]", Talking, Always, Read(sharing::socials),
        "Lists the ready-made emotes, such as `wave` and `thank NAME`.").in_full(),
    command(&["note"], "TEXT", Talking, Always, Read(sharing::note),
        "Writes up to 300 characters in the party's journal.").in_full(),
    command(&["erase", "unnote"], "NUMBER", Talking, Always, Read(sharing::erase),
        "Rubs out one of your own notes.").in_full(),
    command(&["show"], "THING to NAME", Talking, Always, Read(sharing::show),
        "Shows a friend something here, or any clue in the journal, wherever they are. `show THING to party` shows everyone.").in_full(),
    command(&["inventory", "i", "inv"], "", Things, Always, Plain(|| Intent::Look(Topic::Inventory)),
        "Shows what you carry, your toolkit, and the keys in the party pack."),
    command(&["take", "get", "grab"], "[NUMBER] ITEM", Things, Active, Read(items::take),
        "Picks things up: `take rope and lamp`, `take all`, `take all except hat`. Keys go into the party pack."),
    command(&["drop"], "[NUMBER] ITEM", Things, Active, Read(items::drop),
        "Puts something down."),
    command(&["give"], "[NUMBER] ITEM to NAME", Things, Active, Read(items::give),
        "Hands something to another player."),
    command(&["use", "drink", "eat"], "THING", Things, Active, Read(using::use_thing),
        "Does with a thing what it is for. `use ITEM on THING` does only what those two can do together."),
    command(&["put", "place", "insert"], "ITEM in THING", Things, Active, Read(using::put),
        "Uses one thing on another. `put ITEM down` drops it.").in_full(),
    command(&["combine"], "ITEM with ITEM", Things, Active, Read(using::combine),
        "Puts two things together, if they make something.").in_full(),
    command(&["open", "unlock"], "THING", Things, Active, Read(objects::open),
        "Opens a door or a container, with a key from the party pack if it needs one; or a gate from its far side."),
    command(&["close", "shut", "lock"], "THING", Things, Always, Read(objects::close),
        "Nothing that has been opened can be closed, so that nobody is shut out."),
    command(&["hold"], "THING", Things, Active, Read(objects::hold),
        "Holds a mechanism for a friend, until you let go or leave."),
    command(&["release"], "", Things, Always, Beside(|| Intent::Release),
        "Lets go of what you hold."),
    command(&["wedge", "jam", "prop"], "THING", Things, Trusted, Read(objects::wedge),
        "Fixes for good what would otherwise need holding. It is slow and loud."),
    command(&["disarm", "defuse"], "TRAP", Things, Active, Read(approaches::disarm),
        "Tries to make a trap harmless, with FINESSE. A bad miss springs it."),
    command(&["solve"], "[PUZZLE]", Puzzles, Trusted, Read(puzzles::solve),
        "Sets to work on a puzzle and shows how it stands. A timed pattern is shown again."),
    command(&["try"], "CODE or THING", Puzzles, Trusted, Read(codes::try_it),
        "Tries a code, an answer or a door. At a lock, a code with digits needs no command.").in_full(),
    command(&["talk", "ask", "speak", "greet"], "[NAME] [about TOPIC]", Puzzles, Always, Read(puzzles::talk),
        "Hears a keeper's riddle, or lists what someone can be asked about. `NAME, ANSWER` answers a riddle."),
    command(&["hint", "hints"], "[PUZZLE]", Puzzles, Trusted, Read(puzzles::hint),
        "Reveals the next hint to the whole party. Some take a check. On a deduction board it tells where to look, then why, and then the move."),
    command(&["reset"], "[PUZZLE]", Puzzles, Trusted, Read(puzzles::reset),
        "Gives a failed mechanism its attempts back, a turn after it failed."),
    command(&["interact", "approaches"], "PUZZLE [NUMBER]", Approaches, Trusted, Read(approaches::interact),
        "Lists the ways at a puzzle with dice, each with its exact chance. Then type its number."),
    command(&["retry", "r"], "", Approaches, Trusted, Read(approaches::retry),
        "Rolls your last approach again."),
    command(&["persist", "persevere"], "[PUZZLE] [NUMBER]", Approaches, Trusted, Read(approaches::persist),
        "Rolls an approach until its try ends, or until the thing is destroyed, with the usual wait between rolls. Alone it takes your last approach; `persist 2` and `persist smash gate` choose one. It stops at danger, at low HP, or when you do something else.").in_full(),
    command(&["back", "cancel"], "", Approaches, Always, Plain(|| Intent::Back),
        "Returns from a roll to the menu, or closes the menu."),
    command(Archetype::Force.verbs(), "PUZZLE", Approaches, Trusted, Roll(Archetype::Force),
        "Rolls a Force approach: quick and loud."),
    command(Archetype::Finesse.verbs(), "PUZZLE", Approaches, Trusted, Roll(Archetype::Finesse),
        "Rolls a Finesse approach: slower and quiet."),
    command(Archetype::Intellect.verbs(), "PUZZLE", Approaches, Trusted, Roll(Archetype::Intellect),
        "Rolls an Intellect approach. Beside a mechanism it reveals a clue."),
    command(Archetype::Endurance.verbs(), "PUZZLE", Approaches, Trusted, Roll(Archetype::Endurance),
        "Rolls an Endurance approach: straight through, at some cost."),
    command(Archetype::Bypass.verbs(), "PUZZLE", Approaches, Trusted, Roll(Archetype::Bypass),
        "Rolls your specialisation's own approach."),
    command(Archetype::JuryRig.verbs(), "PUZZLE", Approaches, Trusted, Roll(Archetype::JuryRig),
        "Rolls a jury-rig, which uses up materials."),
    command(Archetype::Destruction.verbs(), "PUZZLE", Approaches, Trusted, Roll(Archetype::Destruction),
        "Strikes one blow: slow, very loud, and sure in the end."),
    command(&["assist", "aid"], "NAME", Approaches, Trusted, Read(company::assist),
        "Adds a die to a friend's rolls until their try ends. Up to three can help, but only one on a way round a mechanism."),
    command(&["repair", "fix", "mend"], "PUZZLE", Approaches, Trusted, Read(puzzles::repair),
        "Halves a fumble's penalty with materials, or clears it if you are the right specialist."),
    command(&["insulate"], "PUZZLE", Approaches, Trusted, Read(puzzles::insulate),
        "Makes a shorted jury-rig safe again."),
    command(&["row"], "NUMBER", Boards, Always, Ask(Slice::Row),
        "Describes one row of a board in words."),
    command(&["column", "col"], "LETTER", Boards, Always, Ask(Slice::Column),
        "Describes one column of a board in words."),
    command(&["cell", "tile"], "CELL", Boards, Always, Ask(Slice::Cell),
        "Describes one cell of a board in words."),
    command(&["around", "neighbours", "neighbors"], "CELL", Boards, Always, Ask(Slice::Around),
        "Describes a cell of a board, and those that touch it.").in_full(),
    command(&["remaining"], "", Boards, Always, Ask(Slice::Remaining),
        "Tells what is left to do on a board.").in_full(),
    command(&["ring"], "NUMBER", Boards, Always, Ring,
        "Describes one ring of a spiral in words. On a bell, it rings it."),
    command(&["trial", "trials"], "[LEVEL] [easy|normal|hard]", Boards, Active, Read(trials::trial),
        "Plays a level of the endless ladder, in the first room or a sanctuary. Up to 12 half-done boards are kept. Also `trial join NAME`, `trial restart` and `trial leave`. `trial lamps 2 hard` plays one of the tracks that the `ladder` lists."),
    command(&["ladder"], "[LEVEL]", Boards, Always, Read(trials::ladder),
        "Shows your levels and stars."),
    command(&["crew"], "[NAME | leave]", Crews, Always, Read(crews::crew),
        "Joins a friend's crew, wherever they are. At a crew puzzle, `solve` does the same. Then `begin` deals a stage, and `station` shows your share.").in_full(),
    command(&["begin"], "[afresh]", Crews, Trusted, Read(crews::begin),
        "Deals the next stage, a share to each of the crew. `begin afresh` gives up the stage in play, to deal in someone who has joined since.").in_full(),
    command(&["station"], "", Crews, Always, Read(crews::station),
        "Shows your own share of the stage, and who has the others.").in_full(),
    command(&["relieve"], "NAME", Crews, Trusted, Read(crews::relieve),
        "Takes over from one of the crew who has done nothing for ten turns, until they are back.").in_full(),
    command(&["score", "stats", "status", "hp"], "", Character, Always, Plain(|| Intent::Look(Topic::Score)),
        "Shows your attributes, HP and Legend, and the delve's alert and clock."),
    command(&["raise"], "ATTRIBUTE", Character, Always, Read(company::raise),
        "Spends a milestone on one attribute point."),
    command(&["specialise", "specialize"], "[NAME]", Character, Active, Read(company::specialise),
        "Changes your specialisation, at a sanctuary."),
    command(&["rest", "sleep"], "", Character, Active, Beside(|| Intent::Rest),
        "Recovers some HP, or all of it at a sanctuary. It takes ten minutes on the delve clock."),
    command(&["buy", "shop"], "[RUNE] [for NAME]", Character, Active, Read(shopping::buy),
        "Spends coins on a rune, at a sanctuary. Alone, it lists the runes and their prices.").in_full(),
    command(&["revive"], "[NAME]", Character, Active, Read(company::revive),
        "Brings a downed friend round."),
    command(&["hide"], "", Character, Active, Beside(|| Intent::Hide),
        "Hides from wardens until you move or touch a puzzle. From hiding you can leave a room unseen."),
    command(&["lure", "racket"], "[WARDENS]", Character, Trusted, Read(company::lure),
        "Makes a racket that draws wardens to you for ten turns, and covers any noise made in other rooms while you stay. It raises the alert by 3, and they can down you.").in_full(),
    command(&["attack", "fight", "hit"], "[FOE]", Character, Active, Read(company::attack),
        "Tries to drive off a warden or a hostile keeper."),
    command(&["wait", "z"], "", Character, Always, Beside(|| Intent::Look(Topic::Turns)),
        "Does nothing. Turns pass by themselves."),
    command(&["again", "g"], "", Character, Always, Again,
        "Does your last command again."),
];
