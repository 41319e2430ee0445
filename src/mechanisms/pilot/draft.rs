//! Drafting a maze: a path is drawn first, and then dangers are set to close every turning off it.

use super::field::{AREA, Cells, Heading, distance, has};
use super::maze::{Layer, Maze};
use crate::mechanisms::Difficulty;
use crate::mechanisms::crew::one_of;
use crate::rules::dice::Dice;

/// How much longer than the straight way the path may be.
const DETOUR: usize = 3;
const TRIES: usize = 8;
const FEWEST_DANGERS: u32 = 2;

struct Draft<'a> {
    dice: &'a mut Dice,
    maze: Maze,
    path: Vec<usize>,
    dangers: Vec<Cells>,
}

pub fn maze(dice: &mut Dice, shares: usize, difficulty: Difficulty) -> Option<Maze> {
    let length = shares.max(3) + 3;
    let headings_in = |path: &Vec<usize>| {
        Heading::ALL
            .iter()
            .filter(|way| path.windows(2).any(|it| way.step(it[0]) == Some(it[1])))
            .count()
    };
    let mut paths = std::iter::repeat_with(|| path(dice, length)).flatten();
    let path = paths.find(|it| headings_in(it) >= shares.clamp(3, 4))?;
    // A path takes longer to find than dangers take to set, so each gets several tries.
    let tries = std::iter::repeat_with(|| round(dice, path.clone(), shares, difficulty));
    let has_each_layer =
        |maze: &Maze| maze.layers.iter().all(|it| it.cells.count_ones() >= FEWEST_DANGERS);
    tries.take(TRIES).flatten().find(has_each_layer)
}

/// One try at setting dangers round a path.
fn round(dice: &mut Dice, path: Vec<usize>, shares: usize, difficulty: Difficulty) -> Option<Maze> {
    let length = path.len() - 1;
    let (oil, sight) = (length + 1, difficulty as usize + 1);
    let layer = |_| Layer {
        cells: 0,
        shifts: (0..oil).map(|_| one_of(dice, &Heading::ALL[..4])).collect(),
        headings: Vec::new(),
    };
    let layers = (0..shares).map(layer).collect();
    let maze = Maze { layers, gate: path[length], trail: vec![path[0]], oil, sight };
    let mut draft = Draft { dice, maze, path, dangers: vec![0; oil + 1] };
    for made in 0..length {
        for (_, to) in draft.maze.moves(draft.path[made], made).collect::<Vec<_>>() {
            if to != draft.path[made + 1] {
                draft.close(to, made + 1, sight - 1)?;
            }
        }
    }
    if draft.longest_wrong_turning() != sight - 1 {
        return None;
    }
    let headings = fair_headings(draft.dice, &draft.path, shares);
    for (share, layer) in draft.maze.layers.iter_mut().enumerate() {
        layer.headings =
            headings.into_iter().skip(share % headings.len()).step_by(shares).collect();
    }
    Some(draft.maze)
}

/// An order in which to deal the headings round, so that steering falls evenly to the shares.
fn fair_headings(dice: &mut Dice, path: &[usize], shares: usize) -> [Heading; 5] {
    let uses =
        |heading: &Heading| path.windows(2).filter(|it| heading.step(it[0]) == Some(it[1])).count();
    let unevenness = |headings: &[Heading; 5]| -> usize {
        (0..shares)
            .map(|share| {
                headings.iter().skip(share).step_by(shares).map(uses).sum::<usize>().pow(2)
            })
            .sum()
    };
    let mut order = Heading::ALL;
    let orders = (0..8).map(|_| {
        dice.shuffle(&mut order);
        order
    });
    orders.min_by_key(unevenness).unwrap_or(Heading::ALL)
}

/// A walk that waits at most once, and otherwise never crosses itself.
fn path(dice: &mut Dice, length: usize) -> Option<Vec<usize>> {
    let (mut path, mut has_waited) = (vec![dice.below(AREA)], false);
    for made in 0..length {
        let (from, may_wait) = (path[made], !has_waited && made + 1 < length);
        let steps = Heading::ALL.into_iter().filter_map(|heading| heading.step(from));
        let open: Vec<_> =
            steps.filter(|to| !path.contains(to) || *to == from && may_wait).collect();
        let to = *dice.pick(&open)?;
        has_waited |= to == from;
        path.push(to);
    }
    (distance(path[0], path[length]) + DETOUR >= length).then_some(path)
}

impl Draft<'_> {
    /// Sees that a lantern on `cell` after `made` moves is lost, within `grace` more.
    fn close(&mut self, cell: usize, made: usize, grace: usize) -> Option<()> {
        if has(self.dangers[made], cell) {
            return Some(());
        }
        let onward: Vec<_> = self.maze.moves(cell, made).map(|(_, to)| to).collect();
        let leads_on =
            cell == self.maze.gate || self.path.get(made + 1).is_some_and(|it| onward.contains(it));
        if grace > 0 && !leads_on && self.dice.below(2) == 0 {
            return onward.into_iter().try_for_each(|to| self.close(to, made + 1, grace - 1));
        }
        self.endanger(cell, made)
    }

    /// Gives the danger to the emptiest layer in which it never meets the path.
    fn endanger(&mut self, cell: usize, made: usize) -> Option<()> {
        let misses_path = |layer: &Layer, start: Cells| {
            let mut cells = start;
            self.path.iter().zip(&layer.shifts).all(|(&lantern, shift)| {
                let before = cells;
                cells = shift.shift(cells);
                !has(before, lantern)
            })
        };
        let options = self.maze.layers.iter().enumerate().filter_map(|(share, layer)| {
            let back = layer.shifts[..made].iter().rev();
            let start = back.fold(1 << cell, |cells, shift| shift.reversed().shift(cells));
            misses_path(layer, start).then_some((layer.cells.count_ones(), share, start))
        });
        let (_, share, start) = options.min()?;
        let layer = &mut self.maze.layers[share];
        layer.cells |= start;
        self.dangers.iter_mut().zip(layer.course()).for_each(|(all, own)| *all |= own);
        Some(())
    }

    /// The most moves for which a lantern off the path stays whole.
    fn longest_wrong_turning(&self) -> usize {
        let (mut strays, mut longest) = (Vec::<(usize, usize)>::new(), 0);
        for made in 0..self.maze.oil {
            let on_path = self.path.get(made).filter(|&&cell| cell != self.maze.gate);
            let onward = |(cell, moves): (usize, usize)| {
                self.maze.safe_moves(&self.dangers, cell, made).map(move |(_, to)| (to, moves + 1))
            };
            let from = strays.into_iter().chain(on_path.map(|&cell| (cell, 0)));
            strays = from.flat_map(onward).collect();
            strays.retain(|(cell, _)| self.path.get(made + 1) != Some(cell));
            longest = strays.iter().map(|&(_, moves)| moves).fold(longest, usize::max);
        }
        longest
    }
}
