//! Views that the real game made.

use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::game::view::View;
use crate::mechanisms::Kind;
use crate::mechanisms::tests::{SAMPLES, sample_data};
use crate::rules::character::Build;
use crate::scheduler::table::Table;
use crate::world::fixture;

/// What a line shows its typist, less the panels, which have no text.
pub fn shown(table: &mut Table, name: &str, line: &str) -> Vec<View> {
    table.seen(name);
    let mut views = table.play(name, line);
    views.retain(|view| !matches!(view, View::Panel { .. }));
    views
}

/// Every kind of view but the boards, as Ada sees them on her way through a small dungeon.
pub static SCREENS: LazyLock<Vec<View>> = LazyLock::new(|| {
    let mut table = Table::new(fixture(include_str!("saltworks.json")), 1);
    table.join("Ada", Build::Warrior);
    table.join("Bo", Build::Scholar);
    table.seen("Ada");
    let mut views = Vec::new();
    let mut play = |name, faces: &[u32], lines: &str| {
        table.dice.load(faces.iter().copied());
        for line in lines.split("; ") {
            table.send(name, line);
            table.settle();
        }
        let seen = table.seen("Ada");
        views.extend(seen.into_iter().filter(|view| !matches!(view, View::Panel { .. })));
    };
    play("Ada", &[], "look; take all; read slate; activate rope; northeast; west");
    play("Bo", &[], "north; say Mind the salt: it is on the chains, on the floor and in the café.");
    play("Bo", &[], "emote tastes the wall.");
    play("Ada", &[], "input 1234; hint; examine door; interact door");
    play("Bo", &[], "assist Ada");
    play("Ada", &[2, 8, 9, 4, 10, 7, 3], "force door");
    play("Ada", &[], "interact door");
    play("Bo", &[1, 3], "force door; up");
    play("Ada", &[], "map; journal; inventory; score; ladder; party; input 4231; north");
    views
});

/// `view` with `prose` wherever an author or a player could put any text.
pub fn with_prose(view: &View, prose: &str) -> View {
    let (mut view, prose) = (view.clone(), || prose.to_owned());
    match &mut view {
        View::Note(note) => note
            .lines
            .iter_mut()
            .for_each(|line| (line.text, line.quote) = (prose(), Some(prose()))),
        View::Chat(chat) => chat.text = prose(),
        View::Room(room) => room.description = prose(),
        View::Puzzle(puzzle) | View::Menu(puzzle) => puzzle.description = prose(),
        View::Map(map) => map.dungeon = prose().chars().take(14).collect(),
        View::Journal(journal) => {
            journal.clues.iter_mut().for_each(|clue| clue.text = prose());
            journal.open.iter_mut().for_each(|puzzle| puzzle.guesses.push(prose()));
        }
        View::Ending(ending) => ending.story = Some(prose()),
        View::Listing(listing) => listing
            .rows
            .iter_mut()
            .filter_map(|row| row.last_mut())
            .for_each(|cell| *cell = prose()),
        _ => {}
    }
    view
}

/// Ada before a door that one mechanism shuts, and the commands that open it.
pub fn at_door(kind: Kind, mut data: Value) -> (Table, Vec<String>) {
    let mut pack = json!({
        "dungeon": {"id": "bench", "name": "Bench", "start": "hall", "goal": "yard"},
        "rooms": [
            {"id": "hall", "name": "Hall", "puzzles": ["door"], "exits": {"north": {"to": "yard", "gate": "door"}}},
            {"id": "yard", "name": "Yard", "exits": {"south": "hall"}},
        ],
        "puzzles": [{"id": "door", "name": "Salt Door", "type": kind}],
    });
    if kind == Kind::Riddle {
        data["id"] = json!("wake");
        (pack["riddles"], pack["puzzles"][0]["riddleId"]) = (json!([data]), json!("wake"));
    } else {
        pack["puzzles"][0][format!("{}Data", kind.name().to_lowercase())] = data;
    }
    let world = fixture(&pack.to_string());
    let door = &world.dungeon.puzzles["door"];
    let mechanism = door.mechanism.as_ref().unwrap();
    let moves = mechanism.solution(&mechanism.deal(door.seed));
    let mut table = Table::new(world, 1);
    table.join("Ada", Build::Warrior);
    (table, moves.iter().map(ToString::to_string).collect())
}

/// A move that goes wrong, for the samples in which one shows something new.
fn mistake(sample: &str) -> Option<&'static str> {
    match sample {
        "combination" => Some("input 1234"),
        "pattern" => Some(r"pattern ///\\\///"),
        "riddle" => Some("answer an oar"),
        "series" => Some("answer 16"),
        "cipher" => Some("answer drop the net"),
        "arrangement" => Some("arrange wolf, hare, fox"),
        "arrow" => Some("tap c3 c2"),
        _ => None,
    }
}

/// Every mechanism part-way, as a move and then `examine` show it, and a board when it is solved.
pub static BOARDS: LazyLock<Vec<View>> = LazyLock::new(|| {
    let samples = SAMPLES.map(|name| (sample_data(name), mistake(name)));
    let hard = [Kind::Arrow, Kind::Spiral, Kind::Jigsaw, Kind::Sums]
        .map(|kind| ((kind, json!({"difficulty": "hard"})), None));
    let mut views = Vec::new();
    for ((kind, data), mistake) in samples.into_iter().chain(hard) {
        let (mut table, moves) = at_door(kind, data);
        let mut play = |line: &str| shown(&mut table, "Ada", line);
        let (begun, rest) = moves.split_at(moves.len() / 2);
        let lines = begun.iter().map(String::as_str).chain(mistake);
        let last: Vec<_> = lines.map(&mut play).collect::<Vec<_>>().pop().unwrap();
        assert!(last.iter().any(|view| matches!(view, View::Board(_))), "{kind}: {last:?}");
        views.extend(last);
        views.extend(play("examine door"));
        if kind == Kind::Spiral {
            views.extend(rest.iter().map(|line| play(line)).collect::<Vec<_>>().pop().unwrap());
        }
    }
    views
});
