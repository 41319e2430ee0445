//! Logic problems. An answer gives each of some things a number: its place, its partner, its
//! digit, or whether it is lit. Statements are added until one answer is left, and spare ones dropped.

use crate::rules::dice::Dice;

/// Something true of an answer. The leading fields say which things it is about.
#[derive(Clone, Debug, PartialEq)]
pub enum ClueStatement {
    Less(usize, usize),
    /// The first is greater than the second by this much.
    Exceeds(usize, usize, usize),
    Neighbours(usize, usize),
    Apart(usize, usize),
    Not(usize, usize),
    /// The thing has one of two values.
    Either(usize, [usize; 2]),
    /// One of two things has the value.
    OneOf([usize; 2], usize),
    Sum(Vec<usize>, usize),
    Product(usize, usize, usize),
    /// The first is this many times the second.
    Times(usize, usize, usize),
    Odd(usize, bool),
}

impl ClueStatement {
    pub fn holds(&self, values: &[usize]) -> bool {
        match *self {
            Self::Less(a, b) => values[a] < values[b],
            Self::Exceeds(a, b, by) => values[a] == values[b] + by,
            Self::Neighbours(a, b) => values[a].abs_diff(values[b]) == 1,
            Self::Apart(a, b) => values[a].abs_diff(values[b]) > 1,
            Self::Not(a, value) => values[a] != value,
            Self::Either(a, [one, other]) => values[a] == one || values[a] == other,
            Self::OneOf([a, b], value) => values[a] == value || values[b] == value,
            Self::Sum(ref all, sum) => all.iter().map(|&a| values[a]).sum::<usize>() == sum,
            Self::Product(a, b, product) => values[a] * values[b] == product,
            Self::Times(a, b, times) => values[a] == values[b] * times,
            Self::Odd(a, odd) => (values[a] % 2 == 1) == odd,
        }
    }
}

pub struct Deduction {
    pub answer: Vec<usize>,
    pub statements: Vec<ClueStatement>,
}

impl Deduction {
    /// Takes statements from `pool`, whose true ones must between them rule out every rival.
    fn narrow(
        dice: &mut Dice,
        answer: Vec<usize>,
        mut rivals: Vec<Vec<usize>>,
        mut pool: Vec<ClueStatement>,
    ) -> Self {
        rivals.retain(|rival| *rival != answer);
        pool.retain(|statement| statement.holds(&answer));
        dice.shuffle(&mut pool);
        let mut standing: Vec<_> = rivals.iter().collect();
        pool.retain(|statement| {
            let before = standing.len();
            standing.retain(|rival| statement.holds(rival));
            standing.len() < before
        });
        for index in (0..pool.len()).rev() {
            let statement = pool.remove(index);
            if rivals.iter().any(|rival| pool.iter().all(|other| other.holds(rival))) {
                pool.insert(index, statement);
            }
        }
        Self { answer, statements: pool }
    }

    /// Each thing's place in a row.
    pub fn order(dice: &mut Dice, things: usize) -> Self {
        let relations = |(a, b)| {
            let both_ways =
                [ClueStatement::Neighbours(a, b), ClueStatement::Apart(a, b)].into_iter();
            [ClueStatement::Less(a, b), ClueStatement::Exceeds(a, b, 1)]
                .into_iter()
                .chain(both_ways.filter(move |_| a < b))
        };
        let ends =
            (0..things).flat_map(|a| [ClueStatement::Not(a, 0), ClueStatement::Not(a, things - 1)]);
        Self::shuffled(dice, things, pairs(things).flat_map(relations).chain(ends).collect())
    }

    /// Each thing's partner.
    pub fn matching(dice: &mut Dice, things: usize) -> Self {
        let mut pool = Vec::new();
        for one in 0..things {
            pool.extend((0..things).map(|other| ClueStatement::Not(one, other)));
            for (a, b) in pairs(things).filter(|(a, b)| a < b) {
                pool.extend([
                    ClueStatement::Either(one, [a, b]),
                    ClueStatement::OneOf([a, b], one),
                ]);
            }
        }
        Self::shuffled(dice, things, pool)
    }

    fn shuffled(dice: &mut Dice, things: usize, pool: Vec<ClueStatement>) -> Self {
        let mut orders = vec![Vec::new()];
        for next in 0..things {
            let with_next = |order: &Vec<usize>, at| [&order[..at], &[next], &order[at..]].concat();
            let longer = orders.iter().flat_map(|order| (0..=next).map(move |at| (order, at)));
            orders = longer.map(|(order, at)| with_next(order, at)).collect();
        }
        // The last is the order in which the description lists them, which would give it away.
        let answer = orders[dice.below(orders.len() - 1)].clone();
        Self::narrow(dice, answer, orders, pool)
    }

    /// Each dial's digit, from 1 to `digits`.
    pub fn code(dice: &mut Dice, dials: usize, digits: usize) -> Self {
        let mut answer: Vec<_> = (1..=digits).collect();
        dice.shuffle(&mut answer);
        answer.truncate(dials);
        let mut pool = vec![ClueStatement::Sum((0..dials).collect(), answer.iter().sum())];
        pool.extend((0..dials).map(|a| ClueStatement::Odd(a, answer[a] % 2 == 1)));
        for (a, b) in pairs(dials).filter(|&(a, b)| answer[a] > answer[b]) {
            let (high, low) = (answer[a], answer[b]);
            let (first, second) = (a.min(b), a.max(b));
            pool.extend([
                ClueStatement::Exceeds(a, b, high - low),
                ClueStatement::Sum(vec![first, second], high + low),
                ClueStatement::Product(first, second, high * low),
                ClueStatement::Times(a, b, high / low),
            ]);
        }
        let dial: Vec<_> = (1..=digits).map(|digit| vec![digit]).collect();
        Self::narrow(dice, answer, every_way(&vec![dial; dials]), pool)
    }

    /// Whether each lamp is lit, row by row. The statements begin with the count of each row, then of
    /// each column.
    pub fn lamps(dice: &mut Dice, [width, height]: [usize; 2]) -> Self {
        let rows = every_way(&vec![vec![vec![0], vec![1]]; width]);
        let with_count = |_| {
            let lit = 1 + dice.below(width - 1);
            rows.iter().filter(|row| row.iter().sum::<usize>() == lit).cloned().collect()
        };
        let mut grids = every_way(&(0..height).map(with_count).collect::<Vec<_>>());
        // A column that is all lit or all dark gives itself away, so look for a grid with few.
        let plain_columns = |grid: &&Vec<usize>| {
            let plain = |&x: &usize| (1..height).all(|y| grid[y * width + x] == grid[x]);
            (0..width).filter(plain).count().max(1)
        };
        let drawn = (0..20).map(|_| &grids[dice.below(grids.len())]);
        let answer = drawn.min_by_key(plain_columns).unwrap_or(&grids[0]).clone();
        let across = (0..height).map(|row| (row * width..(row + 1) * width).collect());
        let down = (0..width).map(|column| (column..width * height).step_by(width).collect());
        let count = |cells: Vec<usize>| {
            let lit = cells.iter().map(|&cell| answer[cell]).sum();
            ClueStatement::Sum(cells, lit)
        };
        let counts: Vec<_> = across.chain(down).map(count).collect();
        grids.retain(|grid| counts[height..].iter().all(|statement| statement.holds(grid)));
        let pool =
            (0..answer.len()).map(|cell| ClueStatement::Not(cell, 1 - answer[cell])).collect();
        let Self { answer, statements } = Self::narrow(dice, answer, grids, pool);
        Self { answer, statements: [counts, statements].concat() }
    }
}

fn pairs(things: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..things).flat_map(move |a| (0..things).map(move |b| (a, b))).filter(|(a, b)| a != b)
}

/// Every way to take one run from each list and put them end to end.
fn every_way(choices: &[Vec<Vec<usize>>]) -> Vec<Vec<usize>> {
    choices.iter().fold(vec![Vec::new()], |heads, tails| {
        let extended = |head: &Vec<usize>| -> Vec<_> {
            tails.iter().map(|tail| [&head[..], tail].concat()).collect()
        };
        heads.iter().flat_map(extended).collect()
    })
}
