use super::jigsaw::JigsawView;
use super::*;
use crate::rules::mural::{COVERED, HEIGHT, Mural, WIDTH};

fn boards(kind: Kind, seeds: u64) -> impl Iterator<Item = Table> {
    let deal = move |&difficulty| {
        (0..seeds).map(move |seed| Table::dealt(kind.at(difficulty).unwrap(), seed))
    };
    Difficulty::ALL.iter().flat_map(deal)
}

#[test]
fn every_board_is_dealt_unsolved_and_its_solver_reveals_the_mural() {
    for kind in [Kind::Arrow, Kind::Spiral, Kind::Jigsaw] {
        for (mut table, seed) in boards(kind, 25).zip((0..25).cycle()) {
            let dealt = table.view();
            assert_eq!((&dealt["done"], &dealt["mural"]["description"]), (&json!(0), &json!("")));
            table.solve();
            let solved = table.view();
            assert_eq!(solved["done"], solved["total"]);
            assert_eq!(solved["mural"], serde_json::to_value(Mural::new(seed)).unwrap());
        }
    }
}

/// Trials promise everyone the same board, in every release.
#[test]
fn dealt_boards_never_change() {
    let kinds = [Kind::Arrow, Kind::Spiral, Kind::Jigsaw];
    let states = kinds.into_iter().flat_map(|kind| boards(kind, 1)).map(|table| table.state);
    let lines: Vec<_> = states.map(|state| serde_json::to_string(&state).unwrap()).collect();
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn arrow_boards_have_their_sizes_and_directions() {
    for (table, (cells, ways)) in boards(Kind::Arrow, 1).zip([(20, 2), (30, 2), (56, 2), (56, 4)]) {
        let Board::Arrow(view) = table.board() else { unreachable!() };
        let used: std::collections::BTreeSet<_> = view.rows.concat().chars().collect();
        assert_eq!((view.total, used.len()), (cells, ways));
    }
}

#[test]
fn a_blocked_arrow_names_its_blocker_and_counts_as_a_tap() {
    let mut table = Table::with("arrow", json!({"rows": ["<.<", "^^<"]}));
    let made = table.play("C1");
    assert_eq!((made.verdict, &made.bounced[..]), (Verdict::Setback, &["c1".to_owned()][..]));
    assert!(made.lines[0].contains("blocked by a1"));
    for typed in ["", "b1", "d1", "a0", "a1 z9", "a"] {
        table.refusal(typed);
    }
    assert_eq!(table.play("a1, b1 and c 1").lines, ["2 arrows fly off."]);
    let describe =
        |slice, which| table.board().describe(slice, which).map_err(|refusal| refusal.message);
    assert_eq!(describe(Slice::Row, "2").unwrap(), "Row 2: a2 up, b2 up, c2 left.");
    assert_eq!(describe(Slice::Cell, "a1").unwrap(), "Cell a1: clear.");
    assert!(describe(Slice::Ring, "1").unwrap_err().contains("rows 1 to 2"));
    assert_eq!(table.play("a2 b2 c2").verdict, Verdict::Solved);
    assert_eq!(table.view()["moves"], 6);
}

/// The turns of `ring` that would line it up with the ring around it, going by the view alone.
fn fitting_turns(table: &Table, ring: usize) -> Vec<usize> {
    let Board::Spiral(view) = table.board() else { unreachable!() };
    let (twice, notches) = (view.rings[ring - 1].outer.repeat(2), view.notches as usize);
    (0..notches)
        .filter(|turn| twice[notches - turn..][..notches] == view.rings[ring - 2].inner)
        .collect()
}

#[test]
fn each_ring_shows_exactly_one_right_turn_and_fused_rings_turn_as_one() {
    for mut table in boards(Kind::Spiral, 5) {
        let rings = table.view()["rings"].as_array().unwrap().len();
        assert!(
            table.refusal("1 +1").contains("fixed")
                && table.refusal("2 +120").contains("where it is")
        );
        let mut last = None;
        for ring in (2..=rings).rev() {
            let [turn] = fitting_turns(&table, ring)[..] else {
                panic!("ring {ring} needs a guess")
            };
            last = Some(table.play(&format!("ring {ring} +{turn}")).verdict);
        }
        assert_eq!(last, Some(Verdict::Solved));
    }
}

#[test]
fn twists_are_typed_in_several_ways() {
    for (typed, by) in [
        ("2 -3", "-3"),
        ("2 3", "+3"),
        ("ring 2 left", "-1"),
        ("2 anticlockwise 2", "-2"),
        ("2 3 left", "-3"),
        ("2-1", "-1"),
    ] {
        assert_eq!(Table::of("spiral").play(typed).deed.1, format!("ring 2 by {by}"));
    }
    for typed in ["2", "ring 2", "0 1", "4 1", "x 1"] {
        assert!(Table::of("spiral").refusal(typed).contains("twist RING N"), "{typed}");
    }
}

/// The loose tiles that have all that `cell` needs, going by the view alone.
fn fitting_tiles(view: &JigsawView, cell: grid::Cell) -> Vec<grid::Cell> {
    let needs = view.needs(cell);
    let fits = |tile: &jigsaw::TileView| {
        let has = format!(
            "top {} right {} bottom {} left {}",
            tile.top, tile.right, tile.bottom, tile.left
        );
        !tile.locked && needs.iter().all(|need| has.contains(need))
    };
    view.grid()
        .cells()
        .zip(&view.tiles)
        .filter(|(_, tile)| fits(tile))
        .map(|(cell, _)| cell)
        .collect()
}

#[test]
fn a_jigsaw_needs_no_guess_from_either_end() {
    for (mut table, forwards) in boards(Kind::Jigsaw, 4).zip([true, false].into_iter().cycle()) {
        loop {
            let Board::Jigsaw(view) = table.board() else { unreachable!() };
            let mut loose = (0..view.tiles.len()).filter(|&index| !view.tiles[index].locked);
            let Some(index) = (if forwards { loose.next() } else { loose.next_back() }) else {
                break;
            };
            let cell = view.grid().cell(index);
            let told = table.board().describe(Slice::Cell, &cell.to_string()).unwrap();
            assert!(
                view.needs(cell).iter().all(|need| told
                    .split("needs")
                    .last()
                    .unwrap()
                    .contains(need)),
                "{told}"
            );
            let [tile] = fitting_tiles(&view, cell)[..] else { panic!("{cell} needs a guess") };
            assert!(!table.play(&format!("{cell} {tile}")).lines[0].starts_with("Neither"));
            assert!(table.refusal(&format!("{cell} {tile}")).contains("locked"));
        }
    }
}

#[test]
fn murals_are_whole_and_varied() {
    let murals: Vec<_> = (0..60).map(Mural::new).collect();
    for mural in &murals {
        assert_eq!((mural.rows.len(), mural.palette.len()), (HEIGHT, 10));
        assert!(
            mural.rows.iter().all(|row| row.len() == WIDTH && !row.contains(char::from(COVERED)))
        );
    }
    let scenes: std::collections::BTreeSet<_> =
        murals.iter().map(|mural| &mural.description).collect();
    assert!(scenes.len() > 15);
}
