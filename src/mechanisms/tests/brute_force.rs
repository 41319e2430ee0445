//! Every solution of a deduction board, from its drawing and the rules alone. It shares no code
//! with the boards' solver.

type Drawing = Vec<Vec<char>>;

fn drawing(rows: &[String]) -> Drawing {
    rows.iter().map(|row| row.chars().collect()).collect()
}

/// Fills cells in order with each of their options, as long as the start so far `may_do`.
fn fillings(options: &[Vec<u8>], may_do: &dyn Fn(&[u8]) -> bool) -> Vec<Vec<u8>> {
    let (mut open, mut found) = (vec![Vec::new()], Vec::new());
    while let Some(start) = open.pop() {
        match options.get(start.len()) {
            None => found.push(start),
            Some(next) => open.extend(
                next.iter().map(|&it| [&start[..], &[it]].concat()).filter(|it| may_do(it)),
            ),
        }
    }
    found
}

/// The cells from one, along a direction, as far as `is_open` allows.
fn ray(
    size: (usize, usize),
    cell: usize,
    (dx, dy): (i32, i32),
    is_open: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let (x, y) = ((cell % size.0) as i32, (cell / size.0) as i32);
    let places = (1..).map(|it| (x + it * dx, y + it * dy));
    let inside = places
        .take_while(|&(x, y)| (0..size.0 as i32).contains(&x) && (0..size.1 as i32).contains(&y));
    inside.map(|(x, y)| y as usize * size.0 + x as usize).take_while(|&it| is_open(it)).collect()
}

const WAYS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// Each cell's wires, as bits for north, east, south and west.
pub fn circuit(rows: &[String]) -> Vec<Vec<u8>> {
    let (cells, size) = (drawing(rows).concat(), (rows[0].len(), rows.len()));
    let turnings = |shape: &char| match shape {
        'O' => vec![1, 2, 4, 8],
        'I' => vec![5, 10],
        'L' => vec![3, 6, 12, 9],
        'T' => vec![7, 14, 13, 11],
        _ => vec![15],
    };
    let next = |cell, side: usize| ray(size, cell, WAYS[side], |_| true).first().copied();
    let mut found = fillings(&cells.iter().map(turnings).collect::<Vec<_>>(), &|set| {
        let cell = set.len() - 1;
        (0..4).all(|side| match next(cell, side) {
            None => set[cell] >> side & 1 == 0,
            Some(other) => {
                set.get(other).is_none_or(|it| it >> ((side + 2) % 4) & 1 == set[cell] >> side & 1)
            }
        })
    });
    found.retain(|set| {
        let mut joined = vec![0];
        for at in 0..set.len() {
            let Some(&cell) = joined.get(at) else { return false };
            let beyond =
                (0..4).filter(|side| set[cell] >> side & 1 == 1).filter_map(|it| next(cell, it));
            joined.extend(beyond.filter(|it| !joined.contains(it)).collect::<Vec<_>>());
        }
        true
    });
    found
}

/// 1 for each lamp.
pub fn lamps(rows: &[String]) -> Vec<Vec<u8>> {
    let (cells, size) = (drawing(rows).concat(), (rows[0].len(), rows.len()));
    let rays = |cell| WAYS.map(|way| ray(size, cell, way, |it| cells[it] == '.'));
    let rays: Vec<_> = (0..cells.len()).map(rays).collect();
    let options: Vec<_> =
        cells.iter().map(|&it| if it == '.' { vec![0, 1] } else { vec![0] }).collect();
    fillings(&options, &|set| {
        (0..cells.len()).all(|cell| {
            let seen = || rays[cell].iter().flatten().map(|&it| set.get(it));
            let beside = || rays[cell].iter().filter_map(|it| it.first()).map(|&it| set.get(it));
            match (cells[cell].to_digit(10), set.get(cell)) {
                (Some(wanted), _) => {
                    let (least, most) = (
                        beside().filter(|&it| it == Some(&1)),
                        beside().filter(|&it| it != Some(&0)),
                    );
                    (least.count()..=most.count()).contains(&(wanted as usize))
                }
                (_, Some(1)) => seen().all(|it| it != Some(&1)),
                (_, Some(_)) => cells[cell] == '#' || seen().any(|it| it != Some(&0)),
                _ => true,
            }
        })
    })
}

/// Each height.
pub fn towers(rows: &[String]) -> Vec<Vec<u8>> {
    let (drawn, side) = (drawing(rows), rows.len() - 2);
    let number = |x: usize, y: usize| drawn[y][x].to_digit(10).map(|it| it as u8);
    let given = |cell: usize| number(cell % side + 1, cell / side + 1);
    let options: Vec<_> = (0..side * side)
        .map(|it| given(it).map_or((1..=side as u8).collect(), |it| vec![it]))
        .collect();
    let sees = |line: &[u8], clue: Option<u8>| {
        let seen =
            (0..line.len()).filter(|&at| line[..at].iter().all(|&it| it < line[at])).count() as u8;
        clue.is_none_or(
            |clue| if line.contains(&(side as u8)) { seen == clue } else { seen < clue },
        )
    };
    fillings(&options, &|set| {
        let (x, y) = ((set.len() - 1) % side, (set.len() - 1) / side);
        let row = (set[y * side..].to_vec(), number(0, y + 1), number(side + 1, y + 1));
        let column = (
            set[x..].iter().step_by(side).copied().collect(),
            number(x + 1, 0),
            number(x + 1, side + 1),
        );
        [row, column].into_iter().all(|(line, near, far): (Vec<u8>, _, _)| {
            let back: Vec<_> = line.iter().rev().copied().collect();
            !back[1..].contains(&back[0])
                && sees(&line, near)
                && (line.len() < side || sees(&back, far))
        })
    })
}

/// 1 for each mine, among the tiles that touch a count. In `rows`, a digit is a count, `P` a plate
/// and anything else unknown.
pub fn mines(rows: &[String]) -> Vec<Vec<u8>> {
    let (cells, size) = (drawing(rows).concat(), (rows[0].len(), rows.len()));
    let round: Vec<_> = (0..cells.len()).map(|it| touching(size, it)).collect();
    let is_count = |cell: &usize| cells[*cell].is_ascii_digit();
    let may_be =
        |cell: usize| !is_count(&cell) && cells[cell] != 'P' && round[cell].iter().any(is_count);
    let options: Vec<_> =
        (0..cells.len()).map(|it| if may_be(it) { vec![0, 1] } else { vec![0] }).collect();
    fillings(&options, &|set| {
        round[set.len() - 1].iter().filter(|it| is_count(it)).all(|&cell| {
            let least = round[cell].iter().filter(|&&it| set.get(it) == Some(&1)).count();
            let unset = round[cell].iter().filter(|&&it| it >= set.len() && may_be(it)).count();
            (least..=least + unset).contains(&(cells[cell].to_digit(10).unwrap() as usize))
        })
    })
}

pub fn touching(size: (usize, usize), cell: usize) -> Vec<usize> {
    let ways = WAYS.into_iter().chain([(1, 1), (1, -1), (-1, 1), (-1, -1)]);
    ways.filter_map(|way| ray(size, cell, way, |_| true).first().copied()).collect()
}
