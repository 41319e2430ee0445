//! One of every view. `prose` stands wherever an author or a player could put any text.

use crate::content::format::{Archetype, Biome, Direction};
use crate::game::view::*;
use crate::rules::character::{Attribute, Build, Specialisation};
use crate::rules::mechanism::tests::{SAMPLES, Table};
use crate::rules::mechanism::{Board, Difficulty, Kind, Mechanism, Rules};
use crate::rules::odds::RollResult;

fn strings<const N: usize>(texts: [&str; N]) -> Vec<String> {
    texts.map(String::from).to_vec()
}

fn thing(name: &str, kind: ThingKind, state: Option<&str>) -> ThingView {
    ThingView {
        name: name.into(),
        kind,
        quantity: if kind == ThingKind::Item { 2 } else { 1 },
        state: state.map(String::from),
        unsolved: kind == ThingKind::Puzzle,
        actions: Vec::new(),
    }
}

pub fn room(prose: &str) -> View {
    let exit = |direction, leads_to: Option<&str>, shut_by: Option<&str>| ExitView {
        direction,
        leads_to: leads_to.map(String::from),
        number: 1,
        shut_by: shut_by.map(String::from),
        puzzle: shut_by.is_some(),
    };
    View::Room(Box::new(RoomView {
        id: "hall".into(),
        number: 2,
        name: "Winch Hall".into(),
        dungeon: "Saltworks".into(),
        description: prose.into(),
        biome: Biome::Roots,
        sanctuary: true,
        exits: vec![
            exit(Direction::North, None, Some("Salt Door")),
            exit(Direction::South, Some("Quay"), None),
        ],
        things: vec![
            thing("Salt Door", ThingKind::Puzzle, Some("unsolved")),
            thing("rafters", ThingKind::Detail, None),
            thing("Copper Wire", ThingKind::Item, None),
            thing("Brine Leak", ThingKind::Danger, None),
        ],
        people: vec![thing("Bo", ThingKind::Person, Some("downed"))],
        crowd: 3,
        tip: Some("Type `examine door`.".into()),
    }))
}

fn approach(number: u32, name: &str) -> ApproachView {
    let first = number == 1;
    ApproachView {
        number,
        name: name.into(),
        description: String::new(),
        observation: "One hinge has rusted thin.".into(),
        archetype: Archetype::Force,
        attribute: if first { Attribute::Might } else { Attribute::Sturdiness },
        dice: 6,
        dc: 5,
        base_dc: 5,
        penalty: 0,
        bonus: 0,
        chance: 63,
        progress: number - 1,
        target: 5,
        rolls_left: Some(2),
        minutes: 3,
        noise: 8,
        loudness: "loud".into(),
        risk: first.then(|| "May jam".into()),
        needs: if first { Vec::new() } else { strings(["Copper Wire x1"]) },
        specialist: (!first).then_some(Specialisation::Holmgangr),
        result: None,
        unavailable: (!first).then(|| "You have no wire.".into()),
        command: "force door".into(),
    }
}

fn whole() -> WholeView {
    let part = |name: &str, solved: bool| PartView {
        name: name.into(),
        room: solved.then(|| "Quay".into()),
        solved,
    };
    let parts = vec![part("Tide Bell", true), part("Salt Door", false)];
    WholeView { name: "Sea Lock".into(), description: String::new(), ordered: true, parts }
}

fn bare_puzzle(board: Option<Board>, usage: Option<String>) -> PuzzleView {
    PuzzleView {
        id: "door".into(),
        name: "Salt Door".into(),
        description: String::new(),
        keeper: false,
        category: None,
        biome: Biome::Roots,
        status: Status::InProgress,
        status_note: None,
        difficulty: 2,
        attempts: None,
        board,
        usage,
        guesses: Vec::new(),
        hints: Vec::new(),
        hints_left: 0,
        approaches: Vec::new(),
        wholes: Vec::new(),
        actions: Vec::new(),
    }
}

pub fn puzzle(prose: &str) -> Box<PuzzleView> {
    let lock = Table::of("combination");
    Box::new(PuzzleView {
        description: prose.into(),
        attempts: Some(Attempts { left: 2, most: 3 }),
        guesses: strings(["1-2-3-4 [Feedback: 2 in place, 2 elsewhere]"]),
        hints: strings(["Count the pans."]),
        hints_left: 1,
        approaches: vec![approach(1, "Shoulder It"), approach(2, "Outlast the Brine")],
        wholes: vec![whole()],
        actions: vec![Choice::new("Hint", "hint door"), Choice::new("Enter", "input ")],
        ..bare_puzzle(Some(lock.board()), Some(lock.mechanism.controls().usage))
    })
}

fn roll(faces: &[u32], result: RollResult) -> View {
    let successes = crate::rules::odds::successes(faces);
    View::Roll(Box::new(RollView {
        roller: "Ada".into(),
        own: successes > 0,
        puzzle: "door".into(),
        puzzle_name: "Salt Door".into(),
        approach: "Shoulder It".into(),
        attribute: Attribute::Might,
        helpers: strings(["Bo"]),
        faces: faces.to_vec(),
        successes,
        progress: successes,
        target: 5,
        destruction: false,
        rolls_left: Some(2),
        result,
    }))
}

fn map(prose: &str) -> View {
    use Direction::*;
    let room = |name: &str, [x, y, z]: [i32; 3], exits: &[(Direction, &str)]| MapRoom {
        id: name.into(),
        name: name.into(),
        x,
        y,
        z,
        biome: Biome::Roots,
        here: name == "Hall",
        sanctuary: name == "Quay",
        unsolved: if name == "Hall" { strings(["Salt Door"]) } else { Vec::new() },
        people: if name == "Loft" { strings(["Bo"]) } else { Vec::new() },
        warden: name == "Pans",
        exits: Vec::from_iter(exits.iter().map(|&(direction, to)| MapExit {
            direction,
            to: (!to.is_empty()).then(|| to.into()),
            shut: direction == North && to.is_empty(),
        })),
    };
    let rooms = vec![
        room("Hall", [0, 0, 0], &[(North, ""), (South, "Quay"), (East, "Pans"), (Up, "Loft")]),
        room("Quay", [0, 1, 0], &[(North, "Hall"), (West, ""), (Northeast, "Pans")]),
        room("Pans", [1, 0, 0], &[(West, "Hall"), (East, "Kiln")]),
        room("Kiln", [3, 1, 0], &[(West, "Pans")]),
        room("Loft", [0, 0, 1], &[(Down, "Hall")]),
    ];
    View::Map(MapView { dungeon: prose.chars().take(14).collect(), rooms })
}

fn score() -> View {
    let status = StatusView {
        name: "Ada".into(),
        build: Build::Warrior,
        hp: 61,
        max_hp: 90,
        legend: 525,
        alert: 3,
        band: Band::Suspicious,
        clock: 65,
        turn_seconds: 6.0.into(),
        paused: false,
        conditions: strings(["hidden"]),
        actions: Vec::new(),
    };
    View::Score(Box::new(ScoreView {
        status,
        dungeon: "Saltworks".into(),
        specialisation: Specialisation::Holmgangr,
        attributes: Attribute::ALL.iter().map(|&attribute| (attribute, 3)).collect(),
        next_milestone: 600,
        points: 1,
        stars: 4,
        record: vec![("Puzzles solved".into(), "21".into())],
        choices: Vec::new(),
    }))
}

fn ending(prose: &str) -> View {
    View::Ending(Box::new(EndingView {
        dungeon: "Saltworks".into(),
        story: Some(prose.into()),
        finisher: "Ada".into(),
        seconds: 754,
        clock: 0,
        peak_alert: 4,
        hints_used: 1,
        solved: 3,
        gone_round: 1,
        credits: vec![Credit {
            puzzle: "Salt Door".into(),
            by: "Bo".into(),
            how: "gone round".into(),
        }],
        offers: vec![Choice::new("Go deeper", "delve new campaign")],
    }))
}

pub fn chat(channel: Channel, words: &str) -> View {
    View::Chat(Chat { channel, speaker: "Bo".into(), own: false, to: None, text: words.into() })
}

/// Everything but the boards.
pub fn screens(prose: &str) -> Vec<View> {
    let note = Note::plain("You answer").quoting(Some(prose.into())).tag(
        Tone::Good,
        "PUZZLE SOLVED",
        prose,
    );
    let level = |level, stars, open: &[Difficulty]| LevelView {
        level,
        name: "Frost Gate".into(),
        kind: Kind::Spiral,
        stars,
        open: open.to_vec(),
        mural: None,
    };
    vec![
        note.into(),
        chat(Channel::Say, prose),
        chat(Channel::Emote, prose),
        room(prose),
        View::Puzzle(puzzle(prose)),
        View::Menu(puzzle(prose)),
        roll(&[2, 8, 9, 4, 10, 7], RollResult::Continuing),
        roll(&[1, 3], RollResult::Fumble),
        map(prose),
        View::Journal(JournalView {
            open: vec![JournalPuzzle {
                name: "Salt Door".into(),
                room: "Hall".into(),
                hints: strings(["Count the pans."]),
                guesses: strings([prose]),
            }],
            wholes: vec![whole()],
            clues: vec![Clue { source: "slate".into(), room: "Quay".into(), text: prose.into() }],
            alerts: strings(["Bo forced the Salt Door."]),
            solved: strings(["Tide Bell, by Ada"]),
        }),
        View::Inventory(InventoryView {
            carried: vec![thing("Copper Wire", ThingKind::Item, None)],
            party_pack: vec![thing("Kiln Key", ThingKind::Object, None)],
            coins: 12,
            charges: 2,
            max_charges: 3,
            toolkit_broken: true,
        }),
        score(),
        View::Ladder(LadderView {
            stars: 1,
            levels: vec![level(1, 1, &Difficulty::ALL[..2]), level(4, 0, &[])],
            usage: "Type `trial 1`.".into(),
        }),
        ending(prose),
        View::Listing(Listing {
            title: "Commands".into(),
            columns: strings(["Command", "Short", "Use"]),
            rows: vec![
                strings(["`look`", "l", prose]),
                strings(["`inventory`", "", "What you carry"]),
            ],
            footer: Some("Type `help look` for more.".into()),
            choices: Vec::new(),
        }),
    ]
}

/// Every mechanism part-way, as `examine` and a move show it, and a board when it is solved.
pub fn boards() -> Vec<View> {
    let hard = [Kind::Arrow, Kind::Spiral, Kind::Jigsaw]
        .map(|kind| Table::dealt(Mechanism::board(kind, Difficulty::Hard).unwrap(), 4));
    let update = |table: &Table| {
        View::Board(Box::new(BoardUpdate {
            puzzle: "door".into(),
            board: table.board(),
            bounced: strings(["c3"]),
        }))
    };
    let mut views = Vec::new();
    for mut table in SAMPLES.map(Table::of).into_iter().chain(hard) {
        let moves = table.solution();
        for text in &moves[..moves.len() / 2] {
            table.play(text);
        }
        let usage = table.mechanism.controls().usage;
        views.extend([
            View::Puzzle(Box::new(bare_puzzle(Some(table.board()), Some(usage)))),
            update(&table),
        ]);
        if table.mechanism.kind() == Kind::Spiral {
            table.solve();
            views.push(update(&table));
        }
    }
    views
}
