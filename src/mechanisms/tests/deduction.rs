//! The deduction boards, over many deals.

use super::*;
use crate::mechanisms::deduction::{Clues, Deduction, HINT, Sheet, solver};
use crate::mechanisms::grid::{Grid, GridView};
use crate::rules::dice::Dice;

pub const KINDS: [Kind; 4] = [Kind::Circuit, Kind::Minefield, Kind::Towers, Kind::Lamps];
const GRADES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

/// Set `BOARD_SEEDS` for a longer run.
fn deals(kind: Kind) -> impl Iterator<Item = (Difficulty, u64, Table)> {
    let seeds = std::env::var("BOARD_SEEDS").map_or(10, |count| count.parse().unwrap());
    let dealt = move |grade, seed| (grade, seed, Table::dealt(kind.at(grade).unwrap(), seed));
    GRADES.into_iter().flat_map(move |grade| (0..seeds).map(move |seed| dealt(grade, seed)))
}

impl Table {
    fn stored<T: serde::de::DeserializeOwned>(&self, field: &str) -> T {
        from_value(
            serde_json::to_value(&self.state).unwrap()[self.mechanism.kind().name()][field].take(),
        )
        .unwrap()
    }

    fn grid(&self) -> GridView {
        let Board::Grid(view) = self.board() else { panic!("not a grid") };
        view
    }

    fn types(&mut self, line: &str) -> Result<(Verdict, String), String> {
        let (word, text) = crate::rules::text::first_word(line);
        let verb = *self.mechanism.verbs().iter().find(|it| it.name == word).unwrap_or(&HINT);
        let made = self.mechanism.read(&self.state, verb, text).map_err(|it| it.message)?;
        let outcome = self.mechanism.apply(&mut self.state, &made, self.at);
        Ok((outcome.verdict, format!("{:?}", self.mechanism.word(&outcome, Viewer::ANYONE))))
    }

    /// Where to look, why, and the line to type.
    fn hint(&mut self) -> [String; 3] {
        (0..3).for_each(|_| _ = self.types("hint").unwrap());
        let [place, why, line] = self.grid().hint.try_into().unwrap();
        [place, why, line.split('`').nth(1).unwrap().to_owned()]
    }

    /// A minefield's counts: those on show or, with `all`, of every safe tile.
    fn counts(&self, all: bool) -> Vec<String> {
        let (rows, sheet): (Vec<String>, Sheet) = (self.stored("drawing"), self.stored("sheet"));
        let (cells, size) = (rows.concat().into_bytes(), (rows[0].len(), rows.len()));
        Grid::new(size.0, size.1).drawn(|cell| match cells[cell] {
            b'*' => '.',
            _ if all || sheet.entries[cell] == 1 => char::from(
                b'0' + brute_force::touching(size, cell)
                    .iter()
                    .filter(|&&it| cells[it] == b'*')
                    .count() as u8,
            ),
            b'P' => 'P',
            _ => '.',
        })
    }

    fn all_solutions(&self) -> Vec<Vec<u8>> {
        let rows: Vec<String> = self.stored("drawing");
        match self.mechanism.kind() {
            Kind::Circuit => brute_force::circuit(&rows),
            Kind::Towers => brute_force::towers(&rows),
            Kind::Lamps => brute_force::lamps(&rows),
            _ => brute_force::mines(&self.counts(true)),
        }
    }
}

#[test]
fn each_deal_has_one_solution_and_each_hint_is_true_of_it() {
    for (kind, (grade, seed, mut table)) in
        KINDS.into_iter().flat_map(|kind| deals(kind).map(move |it| (kind, it)))
    {
        let name = format!("{kind} {grade} {seed}: {:?}", table.stored::<Vec<String>>("drawing"));
        let [answer] = &table.all_solutions()[..] else { panic!("not one solution: {name}") };
        let mut deductions = 0;
        while !table.grid().is_solved {
            let (before, [_, why, line]): (Sheet, _) = (table.stored("sheet"), table.hint());
            // A minefield's hint must follow from what can be seen, not only be true.
            let rivals =
                (kind == Kind::Minefield).then(|| brute_force::mines(&table.counts(false)));
            assert_ne!(table.types(&line).unwrap().0, Verdict::Setback, "{name}");
            let after: Sheet = table.stored("sheet");
            for cell in (0..answer.len()).filter(|&it| {
                (before.entries[it], before.marks[it]) != (after.entries[it], after.marks[it])
            }) {
                let (entry, marks) = (after.entries[cell], after.marks[cell]);
                let is_sound = match &rivals {
                    Some(_) if !line.contains(&table.grid().grid().cell(cell).to_string()) => true,
                    Some(rivals) => rivals.iter().all(|it| it[cell] == marks),
                    None if kind == Kind::Towers && entry == 0 => marks & 1 << answer[cell] != 0,
                    None => entry == answer[cell],
                };
                assert!(is_sound, "{name}: {why} {line}");
            }
            deductions += 1;
            assert!(deductions <= 45, "{name}");
        }
        assert!(deductions >= 5, "{name}: {deductions}");
        println!("{kind} {grade} {deductions}");
    }
}

fn check_grades<C: Clues>(_: Deduction<C>) {
    for (grade, seed, table) in deals(C::KIND) {
        let rows: Vec<String> = table.stored("drawing");
        let clues = C::from_drawing(
            Grid::new(rows[0].len(), rows.len()),
            &Vec::from_iter(rows.concat().chars()),
        )
        .unwrap();
        for tried in GRADES {
            assert_eq!(
                clues.is_won(&solver::worked(&clues, tried)),
                tried >= grade,
                "{} {grade} {seed}",
                C::KIND
            );
        }
    }
}

#[test]
fn a_grade_finishes_its_boards_and_no_easier_one_does() {
    check_grades(circuit::Circuit::from_difficulty(Difficulty::Easy).unwrap());
    check_grades(minefield::Minefield::from_difficulty(Difficulty::Easy).unwrap());
    check_grades(towers::Towers::from_difficulty(Difficulty::Easy).unwrap());
    check_grades(lamps::Lamps::from_difficulty(Difficulty::Easy).unwrap());
}

#[test]
fn after_any_moves_both_the_hints_and_the_walkthrough_finish() {
    for (kind, (_, seed, mut table)) in
        KINDS.into_iter().flat_map(|kind| deals(kind).step_by(2).map(move |it| (kind, it)))
    {
        let dice = &mut Dice::new(seed);
        for _ in 0..40 {
            let verb = dice.pick(&[0, 0, 0, 1, 1, 2, 3]).map(|&it| kind.verbs()[it]).unwrap();
            let cell = Grid::new(7, 7).cell(dice.below(49));
            let words = ["", "", "1", "2", "4", "1 3", "left", "n e"][dice.below(8)];
            table.mechanism.sign(&mut table.state, ["Ada", "Bo"][dice.below(2)]);
            _ = table.types(&if verb.name == "undo" {
                verb.to_string()
            } else {
                format!("{verb} {cell} {words}")
            });
        }
        let stored = serde_json::to_string(&table.state).unwrap();
        let mut twin = Table {
            state: serde_json::from_str(&stored).unwrap(),
            mechanism: table.mechanism.clone(),
            ..table
        };
        for line in twin.mechanism.solution(&twin.state) {
            twin.types(&line.to_string()).unwrap();
        }
        for _ in 0..100 {
            if !table.grid().is_solved {
                let [.., line] = table.hint();
                table.types(&line).unwrap();
            }
        }
        assert!(table.grid().is_solved && twin.grid().is_solved, "{kind} {seed}");
    }
}

fn drawn(kind: Kind, rows: &[&str]) -> Mechanism {
    mechanism(kind, json!({"rows": rows}))
}

const TOWERS: [&str; 6] =
    [". 4 . . . .", ". . . . . .", ". . 3 . . .", ". . . . . 3", ". . . . . .", ". . . . . ."];

#[test]
fn an_authors_board_is_refused_unless_it_has_one_solution() {
    let cases: [(Kind, &[&str]); 16] = [
        (Kind::Lamps, &["...", ".4.", "..."]),
        (Kind::Lamps, &["..", ".."]),
        (Kind::Lamps, &["3.", ".."]),
        (Kind::Lamps, &["..x", "..."]),
        (Kind::Lamps, &["...", ".."]),
        (Kind::Lamps, &["##", "##"]),
        (Kind::Towers, &TOWERS),
        (Kind::Towers, &[".....", "3....", ".....", ".....", "....."]),
        (Kind::Towers, &[".....", "3...3", ".....", ".....", "....."]),
        (Kind::Towers, &["....", "....", "....", "...."]),
        (Kind::Circuit, &["o t o", "o l o"]),
        (Kind::Circuit, &["┌─╴", "└─╴"]),
        (Kind::Circuit, &["LOL", "LOL"]),
        (Kind::Minefield, &["S.*.", "....", "...*", "...P"]),
        (Kind::Minefield, &["S.*P", "..*."]),
        (Kind::Minefield, &["S.*P", "...."]),
    ];
    let told = cases.map(|(kind, rows)| {
        let flaws: Vec<_> = drawn(kind, rows).validate().into_iter().map(|it| it.message).collect();
        format!(
            "{kind} {}: {}",
            rows.join(" / "),
            if flaws.is_empty() { "sound".into() } else { flaws.join("; ") }
        )
    });
    insta::assert_snapshot!(told.join("\n"));

    let both = mechanism(Kind::Lamps, json!({"rows": cases[0].1, "difficulty": "hard"}));
    assert!(matches!(&both.validate()[..], [flaw] if flaw.field == "difficulty"));
}

#[test]
fn a_drawn_board_is_accepted_only_if_brute_force_finds_one_solution() {
    for seed in 0..150 {
        let dice = &mut Dice::new(seed);
        let cells: Vec<_> =
            (0..16).map(|_| *dice.pick(b"..........##0112").unwrap() as char).collect();
        let rows = Grid::new(4, 4).drawn(|it| cells[it]);
        let told = format!("{:?}", mechanism(Kind::Lamps, json!({"rows": rows})).validate());
        let expected =
            ["no solution", "[]", "several solutions"][brute_force::lamps(&rows).len().min(2)];
        assert!(
            told.contains(expected) || expected == "[]" && told.contains("without a guess"),
            "{rows:?}: {told}"
        );
    }
}

#[test]
fn a_hint_tells_of_a_mistake_first_and_starts_again_when_the_board_changes() {
    let mut table = Table::dealt(drawn(Kind::Lamps, &["...", ".4.", "..."]), 1);
    assert!(table.types("hint").unwrap().1.contains("Look at b2"));
    table.types("lamp a1").unwrap();
    assert_eq!(table.grid().notes, ["The 4 at b2 has too few places left."]);
    let [place, _, line] = table.hint();
    assert_eq!((&*place, &*line), ("The board holds a mistake, in row 1.", "wipe a1"));
    table.types(&line).unwrap();
    let [_, why, line] = table.hint();
    assert!(why.contains("No room to spare: ") && why.contains("needs 4 more lamps"), "{why}");
    assert_eq!(table.types(&line).unwrap().0, Verdict::Solved);
    assert_eq!(table.mechanism.standing(&table.state).hints, 3);
}

#[test]
fn a_line_is_read_as_people_type_it() {
    let after = |line: &str| {
        let mut table = Table::dealt(Kind::Towers.at(Difficulty::Hard).unwrap(), 1);
        table.types(line).map(|_| table.stored::<Sheet>("sheet"))
    };
    for line in
        ["tower A1=3 and B2=3", "tower a1 b2 3", "tower 3 at a1, b2", "tower a 1 three, 2b 3"]
    {
        assert_eq!(after(line), Ok(after("tower a1 3, b2 3").unwrap()), "{line}");
    }
    assert_eq!(after("mark a3-a1 2"), after("mark a1 a2 a3 2"));
    assert_eq!(after("mark a1-c1 2"), after("mark a1 b1 c1 2"));
    assert!(after("mark a1-c3 2").is_err());
    assert_eq!(after("mark a1 13"), after("mark a1 1, a1 3"));
    assert_eq!(after("tower a1 6"), Err("Cell a1 takes a height from 1 to 5.".into()));
    assert!(
        after("tower a1 3, b2 tall").is_err()
            && after("tower a1 3, f9 1").is_err()
            && after("tower").is_err()
    );
}

#[test]
fn undo_takes_back_only_your_own_and_never_a_step_on_a_minefield() {
    let mut table = Table::dealt(Kind::Towers.at(Difficulty::Hard).unwrap(), 1);
    for (name, line) in
        [("Ada", "tower a1 1, b2 2"), ("Bo", "tower b2 3"), ("Bo", "mark c1 1 2"), ("Ada", "undo")]
    {
        table.mechanism.sign(&mut table.state, name);
        table.types(line).unwrap();
    }
    let cell = |table: &Table, name| table.board().describe(Slice::Cell, name).unwrap();
    assert!(cell(&table, "a1").starts_with("Cell a1: empty."));
    assert!(cell(&table, "b2").starts_with("Cell b2: height 3, by Bo."));
    assert!(table.types("undo").unwrap().1.contains("nothing to undo"));
    table.types("wipe all").unwrap();
    table.types("undo").unwrap();
    assert!(cell(&table, "c1").contains("marked 1 and 2"));

    let mut table = Table::dealt(drawn(Kind::Minefield, &["S.*.", "....", "...*", "...P"]), 1);
    table.mechanism.sign(&mut table.state, "Ada");
    assert_eq!(table.types("stride c1 d2").unwrap().0, Verdict::Setback);
    table.types("undo").unwrap();
    assert_eq!(cell(&table, "c1"), "Cell c1: crater.");
}

#[test]
fn no_sweep_from_a_corner_clears_four_way_arrows() {
    for (grade, seed) in GRADES.into_iter().flat_map(|grade| (0..20).map(move |seed| (grade, seed)))
    {
        let dealt = || {
            Table::dealt(
                mechanism(Kind::Arrow, json!({"difficulty": grade, "fourWay": true})),
                seed,
            )
        };
        let Board::Arrow(view) = dealt().board() else { panic!("not arrows") };
        for (dx, dy, by_rows) in [1, -1]
            .into_iter()
            .flat_map(|x| [(x, 1, true), (x, 1, false), (x, -1, true), (x, -1, false)])
        {
            let mut cells: Vec<_> = view.grid.grid().cells().collect();
            cells.sort_by_key(|it| {
                let (x, y) = (dx * it.column as i32, dy * it.row as i32);
                if by_rows { (y, x) } else { (x, y) }
            });
            let line: Vec<_> = cells.iter().map(ToString::to_string).collect();
            assert_ne!(dealt().play(&line.join(" ")).verdict, Verdict::Solved);
        }
        dealt().solve();
    }
}

#[test]
fn the_listing_of_two_steps_says_nothing_of_their_order() {
    let listed = |steps| {
        Table::dealt(mechanism(Kind::Sequence, json!({"requiredSequence": steps})), 1).view()["parts"].take()
    };
    assert_eq!(listed(["tin", "iron"]), listed(["iron", "tin"]));
}
