//! The map: a chain of zones on a grid.
//!
//! A zone is a few rooms that are open to each other. Two or three of them hold a task, and one
//! holds the gate to the next zone, which needs every task done. Each zone lies wholly beyond the
//! one before it or on a new floor, so it can be drawn by itself and the work grows linearly.

use crate::content::format::Direction::{self, *};
use crate::rules::dice::Dice;

const COMPASS: [Direction; 8] =
    [North, Northeast, East, Southeast, South, Southwest, West, Northwest];
const USUAL_ZONE: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RoomRole {
    Start,
    Sanctuary,
    /// The first room of a zone.
    Entry,
    Plain,
    Vault,
    /// Where the party does what it came for.
    Heart,
    Goal,
}

/// A two-way passage between rooms, which are known by their places in [`FloorPlan::rooms`].
#[derive(Clone, Copy, Debug)]
pub struct Doorway {
    pub from: usize,
    pub to: usize,
    pub direction: Direction,
}

impl Doorway {
    /// "the north doorway".
    pub fn in_words(self) -> String {
        match self.direction {
            Down => "the stair down".to_owned(),
            direction => format!("the {direction} doorway"),
        }
    }
}

/// Something to do before a zone's gate will open.
#[derive(Clone, Copy, Debug)]
pub enum Task {
    /// A puzzle in an open room guards the prize.
    Alcove(usize),
    /// A puzzle guards a side room, where the prize lies.
    Wing(Doorway),
    /// A puzzle guards a side room, where a second guards the prize.
    Deep(Doorway),
}

/// The rooms between one gate and the next.
pub struct Zone {
    /// The rooms that can be reached on entering.
    pub open: Vec<usize>,
    pub tasks: Vec<Task>,
    pub onward: Doorway,
    /// Open rooms that the way forward does not need.
    pub halls: Vec<usize>,
    /// From a wing to its treasure.
    pub vault: Option<Doorway>,
    /// From a side room back to an open one.
    pub shortcut: Option<Doorway>,
}

pub struct FloorPlan {
    pub rooms: Vec<RoomRole>,
    pub ways: Vec<Doorway>,
    pub zones: Vec<Zone>,
    /// From the heart to the goal.
    pub homeward: Doorway,
}

/// What a zone is to hold.
#[derive(Clone, Copy, Default)]
struct ZoneContents {
    wings: usize,
    deeps: usize,
    alcoves: usize,
    sanctuary: bool,
    vault: bool,
    halls: usize,
}

pub fn plan(dice: &mut Dice, rooms: usize) -> FloorPlan {
    let mut heading = 2 * dice.below(4);
    let (mut roles, mut ways, mut zones) = (Vec::new(), Vec::new(), Vec::new());
    let sizes = zone_sizes(dice, rooms - 2);
    for (index, &size) in sizes.iter().enumerate() {
        let contents = ZoneContents::new(dice, size, index % 2 == 1, index + 1 == sizes.len());
        let descends = dice.below(5) < 2;
        let (sketch, mut zone) = loop {
            let mut sketch = ZoneSketch::new(roles.len(), heading);
            if let Some(zone) = sketch.draw(dice, contents) {
                break (sketch, zone);
            }
        };
        if descends {
            zone.onward.direction = Down;
            heading = 2 * dice.below(4);
        }
        roles.extend(sketch.cells.iter().map(|cell| cell.role));
        ways.extend(sketch.ways.into_iter().chain([zone.onward]));
        zones.push(zone);
    }
    roles[0] = RoomRole::Start;
    let homeward = Doorway { from: roles.len(), to: roles.len() + 1, direction: COMPASS[heading] };
    roles.extend([RoomRole::Heart, RoomRole::Goal]);
    ways.push(homeward);
    FloorPlan { rooms: roles, ways, zones, homeward }
}

/// Where there are several zones, none has fewer than five rooms.
fn zone_sizes(dice: &mut Dice, rooms: usize) -> Vec<usize> {
    let zones = ((rooms + 2) / USUAL_ZONE).max(1);
    let mut sizes: Vec<_> = (0..zones).map(|index| (rooms + index) / zones).collect();
    // Past the first few, zones trade rooms so that a long dungeon does not fall into step.
    for index in 4..zones {
        if sizes[index] == USUAL_ZONE && dice.below(2) == 0 {
            sizes[index] -= 1;
            sizes[index - 1] += 1;
        }
    }
    sizes
}

impl ZoneContents {
    /// Any zone of five rooms or more has four mechanisms.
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

struct GridRoom {
    at: [i32; 2],
    role: RoomRole,
}

/// One try at a zone, drawn as if heading north from `[0, 0]`.
struct ZoneSketch {
    first: usize,
    heading: usize,
    cells: Vec<GridRoom>,
    ways: Vec<Doorway>,
}

impl ZoneSketch {
    fn new(first: usize, heading: usize) -> Self {
        Self { first, heading, cells: Vec::new(), ways: Vec::new() }
    }

    /// `None` when it is boxed in, has no loop, or its gate is not at its far edge.
    fn draw(&mut self, dice: &mut Dice, contents: ZoneContents) -> Option<Zone> {
        let role = if contents.sanctuary { RoomRole::Sanctuary } else { RoomRole::Entry };
        self.cells.push(GridRoom { at: [0, 0], role });
        let hosts = contents.wings + contents.deeps + contents.alcoves;
        let mut open = vec![self.first];
        while open.len() < usize::from(contents.sanctuary) + hosts + contents.halls + 1 {
            let from = *dice.pick(&open)?;
            open.push(self.grow(dice, from, RoomRole::Plain)?.to);
        }
        let mut spare = open[usize::from(contents.sanctuary)..].to_vec();
        let gate = spare.pop()?;
        dice.shuffle(&mut spare);
        let halls = spare.split_off(hosts);
        let (mut tasks, mut sides) = (Vec::new(), Vec::new());
        for (index, &host) in spare.iter().enumerate() {
            if index >= contents.wings + contents.deeps {
                tasks.push(Task::Alcove(host));
                continue;
            }
            let way = self.grow(dice, host, RoomRole::Plain)?;
            tasks.push(if index < contents.wings { Task::Wing(way) } else { Task::Deep(way) });
            sides.push(way.to);
        }
        let vault = if contents.vault {
            Some(self.grow(dice, *sides.first()?, RoomRole::Vault)?)
        } else {
            None
        };
        let (ring, shortcut) = (self.join_any(&open, &open), self.join_any(&sides, &open));
        ring.or(shortcut)?;
        let edge = self.cells.iter().map(|cell| cell.at[1]).min()?;
        let to = self.first + self.cells.len();
        let onward = Doorway { from: gate, to, direction: COMPASS[self.heading] };
        let zone = Zone { open, tasks, onward, halls, vault, shortcut };
        (edge < 0 && self.at(gate)[1] == edge).then_some(zone)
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

    fn join(&mut self, from: usize, to: usize, point: usize) -> Doorway {
        let way = Doorway { from, to, direction: COMPASS[(point + self.heading) % COMPASS.len()] };
        self.ways.push(way);
        way
    }

    fn grow(&mut self, dice: &mut Dice, from: usize, role: RoomRole) -> Option<Doorway> {
        let weights: [u32; 8] = std::array::from_fn(|point| {
            let at = self.beside(from, point);
            let free = at[1] <= 0 && self.cells.iter().all(|cell| cell.at != at);
            let liking = if point % 2 == 0 { 8 } else { 1 };
            if free && self.is_clear(self.at(from), at) { liking } else { 0 }
        });
        let point = dice.weighted(&weights)?;
        self.cells.push(GridRoom { at: self.beside(from, point), role });
        Some(self.join(from, self.first + self.cells.len() - 1, point))
    }

    /// Closes a loop between neighbours, square-on if it can.
    fn join_any(&mut self, these: &[usize], those: &[usize]) -> Option<Doorway> {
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
