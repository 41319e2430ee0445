//! A maze whose dangers shift with every move, and the ways through it.

use serde::{Deserialize, Serialize};

use super::field::{AREA, Cells, Heading, distance, has};
use crate::mechanisms::Viewer;

/// By share. No two begin with one letter.
pub const DANGERS: [&str; 6] = ["bats", "moths", "flames", "rats", "hornets", "ghosts"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Maze {
    /// One for each share.
    pub(super) layers: Vec<Layer>,
    pub(super) gate: usize,
    /// Where the lantern has been, from its start to where it is.
    pub(super) trail: Vec<usize>,
    /// The moves that the lantern has oil for, in all.
    pub(super) oil: usize,
    /// How many shifts ahead a holder sees. No wrong turning lasts that long.
    pub(super) sight: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// Before the first move.
    pub cells: Cells,
    /// One for each move.
    pub shifts: Vec<Heading>,
    /// What its holder steers.
    pub headings: Vec<Heading>,
}

impl Layer {
    /// Its cells before any move, and after each.
    pub fn course(&self) -> impl Iterator<Item = Cells> {
        let shifted = self.shifts.iter().scan(self.cells, |cells, shift| {
            *cells = shift.shift(*cells);
            Some(*cells)
        });
        std::iter::once(self.cells).chain(shifted)
    }

    pub fn after(&self, moves: usize) -> Cells {
        self.course().nth(moves).unwrap_or_default()
    }
}

impl Maze {
    pub(super) fn made(&self) -> usize {
        self.trail.len() - 1
    }

    pub(super) fn lantern(&self) -> usize {
        self.trail[self.made()]
    }

    pub(super) fn everyone(&self) -> Viewer {
        Viewer::holding(0..self.layers.len())
    }

    /// The moves from `cell`, after `made` others, that leave oil enough to reach the gate.
    pub(super) fn moves(&self, cell: usize, made: usize) -> impl Iterator<Item = (Heading, usize)> {
        let steps = Heading::ALL.into_iter().filter_map(move |it| Some((it, it.step(cell)?)));
        steps.filter(move |&(_, to)| made + distance(to, self.gate) < self.oil)
    }

    /// The cells that these layers fill, before any move and after each.
    pub(super) fn dangers(&self, known: Viewer) -> Vec<Cells> {
        let mut dangers = vec![0; self.oil + 1];
        for (_, layer) in self.layers.iter().enumerate().filter(|(share, _)| known.holds(*share)) {
            dangers.iter_mut().zip(layer.course()).for_each(|(all, own)| *all |= own);
        }
        dangers
    }

    pub(super) fn safe_moves(
        &self,
        dangers: &[Cells],
        cell: usize,
        made: usize,
    ) -> impl Iterator<Item = (Heading, usize)> {
        self.moves(cell, made).filter(move |&(_, to)| !has(dangers[made + 1], to))
    }

    /// How many ways lead from `cell` to the gate.
    pub(super) fn ways_from(&self, dangers: &[Cells], cell: usize, made: usize) -> u32 {
        let (mut ways, mut through) = ([0; AREA], 0);
        ways[cell] = 1;
        for made in made..=self.oil {
            through += std::mem::take(&mut ways[self.gate]);
            let mut next = [0; AREA];
            for (from, count) in ways.into_iter().enumerate().filter(|&(_, count)| count > 0) {
                self.safe_moves(dangers, from, made).for_each(|(_, to)| next[to] += count);
            }
            ways = next;
        }
        through
    }
}
