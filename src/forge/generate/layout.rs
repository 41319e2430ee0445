//! The map: a chain of wards on a grid.
//!
//! A ward is a few rooms that are open to each other. Two or three of them hold an errand, and one
//! holds the gate to the next ward, which needs every errand done. Each ward lies wholly beyond the
//! one before it or on a new floor, so it can be drawn by itself and the work grows linearly.

use crate::content::format::Direction::{self, *};
use crate::rules::dice::Dice;

const COMPASS: [Direction; 8] =
    [North, Northeast, East, Southeast, South, Southwest, West, Northwest];
const USUAL_WARD: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Start,
    Sanctuary,
    /// The first room of a ward.
    Entry,
    Plain,
    Vault,
    Goal,
}

/// A two-way passage between rooms, which are known by their places in [`Plan::rooms`].
#[derive(Clone, Copy, Debug)]
pub struct Way {
    pub from: usize,
    pub to: usize,
    pub direction: Direction,
}

#[derive(Clone, Copy, Debug)]
pub enum Errand {
    /// A puzzle in an open room guards the prize.
    Alcove(usize),
    /// A puzzle guards a side room, where the prize lies.
    Wing(Way),
    /// A puzzle guards a side room, where a second guards the prize.
    Deep(Way),
}

pub struct Ward {
    /// The rooms that can be reached on entering.
    pub open: Vec<usize>,
    pub errands: Vec<Errand>,
    pub onward: Way,
    /// Open rooms that the way forward does not need.
    pub halls: Vec<usize>,
    /// From a wing to its treasure.
    pub vault: Option<Way>,
    /// From a side room back to an open one.
    pub shortcut: Option<Way>,
}

pub struct Plan {
    pub rooms: Vec<Role>,
    pub ways: Vec<Way>,
    pub wards: Vec<Ward>,
}

/// What a ward is to hold.
#[derive(Clone, Copy, Default)]
struct Brief {
    wings: usize,
    deeps: usize,
    alcoves: usize,
    sanctuary: bool,
    vault: bool,
    halls: usize,
}

pub fn plan(dice: &mut Dice, rooms: usize) -> Plan {
    let mut heading = 2 * dice.below(4);
    let first = Way { from: 0, to: 1, direction: COMPASS[heading] };
    let mut plan = Plan { rooms: vec![Role::Start], ways: vec![first], wards: Vec::new() };
    let sizes = ward_sizes(dice, rooms - 2);
    for (index, &size) in sizes.iter().enumerate() {
        let brief = Brief::new(dice, size, index % 2 == 1, index + 1 == sizes.len());
        let descends = dice.below(5) < 2;
        let (sketch, mut ward) = loop {
            let mut sketch = Sketch::new(plan.rooms.len(), heading);
            if let Some(ward) = sketch.draw(dice, brief) {
                break (sketch, ward);
            }
        };
        if descends {
            ward.onward.direction = Down;
            heading = 2 * dice.below(4);
        }
        plan.rooms.extend(sketch.cells.iter().map(|cell| cell.role));
        plan.ways.extend(sketch.ways.into_iter().chain([ward.onward]));
        plan.wards.push(ward);
    }
    plan.rooms.push(Role::Goal);
    plan
}

/// Where there are several wards, none has fewer than five rooms.
fn ward_sizes(dice: &mut Dice, rooms: usize) -> Vec<usize> {
    let wards = ((rooms + 2) / USUAL_WARD).max(1);
    let mut sizes: Vec<_> = (0..wards).map(|index| (rooms + index) / wards).collect();
    // Past the first few, wards trade rooms so that a long dungeon does not fall into step.
    for index in 4..wards {
        if sizes[index] == USUAL_WARD && dice.below(2) == 0 {
            sizes[index] -= 1;
            sizes[index - 1] += 1;
        }
    }
    sizes
}

impl Brief {
    /// Any ward of five rooms or more has four mechanisms.
    fn new(dice: &mut Dice, size: usize, restful: bool, last: bool) -> Self {
        let (wings, deeps, alcoves) = match size {
            ..=3 => (0, 0, 2),
            4 => (1, 0, 1),
            _ if last => (1, 0, 2),
            7.. if dice.below(2) == 0 => (2, 0, 1),
            _ if dice.below(3) == 0 => (1, 0, 2),
            _ => (1, 1, 0),
        };
        let spare = size - 1 - 2 * (wings + deeps) - alcoves;
        let sanctuary = spare > 2 || (restful && spare > 0);
        let vault = spare > usize::from(sanctuary);
        let halls = spare - usize::from(sanctuary) - usize::from(vault);
        Self { wings, deeps, alcoves, sanctuary, vault, halls }
    }
}

struct Cell {
    at: [i32; 2],
    role: Role,
}

/// One try at a ward, drawn as if heading north from `[0, 0]`.
struct Sketch {
    first: usize,
    heading: usize,
    cells: Vec<Cell>,
    ways: Vec<Way>,
}

impl Sketch {
    fn new(first: usize, heading: usize) -> Self {
        Self { first, heading, cells: Vec::new(), ways: Vec::new() }
    }

    /// `None` when it is boxed in, has no loop, or its gate is not at its far edge.
    fn draw(&mut self, dice: &mut Dice, brief: Brief) -> Option<Ward> {
        let role = if brief.sanctuary { Role::Sanctuary } else { Role::Entry };
        self.cells.push(Cell { at: [0, 0], role });
        let hosts = brief.wings + brief.deeps + brief.alcoves;
        let mut open = vec![self.first];
        while open.len() < usize::from(brief.sanctuary) + hosts + brief.halls + 1 {
            let from = *dice.pick(&open)?;
            open.push(self.grow(dice, from, Role::Plain)?.to);
        }
        let mut spare = open[usize::from(brief.sanctuary)..].to_vec();
        let gate = spare.pop()?;
        dice.shuffle(&mut spare);
        let halls = spare.split_off(hosts);
        let (mut errands, mut sides) = (Vec::new(), Vec::new());
        for (index, &host) in spare.iter().enumerate() {
            if index >= brief.wings + brief.deeps {
                errands.push(Errand::Alcove(host));
                continue;
            }
            let way = self.grow(dice, host, Role::Plain)?;
            errands.push(if index < brief.wings { Errand::Wing(way) } else { Errand::Deep(way) });
            sides.push(way.to);
        }
        let vault =
            if brief.vault { Some(self.grow(dice, *sides.first()?, Role::Vault)?) } else { None };
        let (ring, shortcut) = (self.join_any(&open, &open), self.join_any(&sides, &open));
        ring.or(shortcut)?;
        let edge = self.cells.iter().map(|cell| cell.at[1]).min()?;
        let to = self.first + self.cells.len();
        let onward = Way { from: gate, to, direction: COMPASS[self.heading] };
        let ward = Ward { open, errands, onward, halls, vault, shortcut };
        (edge < 0 && self.at(gate)[1] == edge).then_some(ward)
    }

    fn at(&self, room: usize) -> [i32; 2] {
        self.cells[room - self.first].at
    }

    fn beside(&self, room: usize, point: usize) -> [i32; 2] {
        let ([x, y], [east, south, _]) = (self.at(room), COMPASS[point].offset());
        [x + east, y + south]
    }

    /// Two ways with one midpoint are the same way, or diagonals that cross.
    fn is_clear(&self, from: [i32; 2], to: [i32; 2]) -> bool {
        let middle = |a: [i32; 2], b: [i32; 2]| [a[0] + b[0], a[1] + b[1]];
        self.ways.iter().all(|way| middle(self.at(way.from), self.at(way.to)) != middle(from, to))
    }

    fn join(&mut self, from: usize, to: usize, point: usize) -> Way {
        let way = Way { from, to, direction: COMPASS[(point + self.heading) % COMPASS.len()] };
        self.ways.push(way);
        way
    }

    fn grow(&mut self, dice: &mut Dice, from: usize, role: Role) -> Option<Way> {
        let weights: [u32; 8] = std::array::from_fn(|point| {
            let at = self.beside(from, point);
            let free = at[1] <= 0 && self.cells.iter().all(|cell| cell.at != at);
            let liking = if point % 2 == 0 { 8 } else { 1 };
            if free && self.is_clear(self.at(from), at) { liking } else { 0 }
        });
        let point = dice.weighted(&weights)?;
        self.cells.push(Cell { at: self.beside(from, point), role });
        Some(self.join(from, self.first + self.cells.len() - 1, point))
    }

    /// Closes a loop between neighbours, square-on if it can.
    fn join_any(&mut self, these: &[usize], those: &[usize]) -> Option<Way> {
        let pairs = || these.iter().flat_map(|&from| those.iter().map(move |&to| (from, to)));
        let (from, to, point) = [0, 2, 4, 6, 1, 3, 5, 7].into_iter().find_map(|point| {
            let joinable = |&(from, to): &(usize, usize)| {
                self.beside(from, point) == self.at(to) && self.is_clear(self.at(from), self.at(to))
            };
            pairs().find(joinable).map(|(from, to)| (from, to, point))
        })?;
        Some(self.join(from, to, point))
    }
}
