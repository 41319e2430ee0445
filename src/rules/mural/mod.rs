//! Murals: a figure before a landscape, painted from a seed.

mod scenes;

use scenes::{FIGURES, Figure, HOURS};

use super::dice::Dice;

/// Every jigsaw's columns and rows divide these.
pub const WIDTH: usize = 48;
pub const HEIGHT: usize = 30;
pub const COVERED: u8 = b'.';

// What each colour of the palette paints. `SKY` is the first of three, from high to low.
const SKY: u8 = b'0';
const LIGHT: u8 = b'3';
const MOUNTAIN: u8 = b'4';
const GROUND: u8 = b'5';
const RIPPLE: u8 = b'6';
const BODY: u8 = b'7';
const TRIM: u8 = b'8';
const GLINT: u8 = b'9';
const HORIZON: usize = 23;

#[derive(Clone, Debug, PartialEq, Hash, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mural {
    /// 30 rows of 48 square cells. A digit is an index into `palette`; `.` is still covered.
    pub rows: Vec<String>,
    /// Colours as `#rrggbb`.
    pub palette: Vec<String>,
    /// One sentence. Empty until the picture is whole.
    pub description: String,
}

type Canvas = [[u8; WIDTH]; HEIGHT];

impl Mural {
    /// The whole picture behind any board dealt from `seed`.
    pub fn new(seed: u64) -> Self {
        // A stream of its own, so that the picture says nothing about the board.
        let dice = &mut Dice::new(!seed);
        let figure = &FIGURES[dice.below(FIGURES.len())];
        let hour = &HOURS[dice.below(HOURS.len())];
        let mut canvas = [[SKY; WIDTH]; HEIGHT];
        paint_sky(&mut canvas, hour.stars, dice);
        paint_land(&mut canvas, dice);
        paint_figure(&mut canvas, figure);
        if dice.below(2) == 0 {
            canvas.iter_mut().for_each(|row| row.reverse());
        }
        let ground = if figure.at_sea { &hour.sea } else { &hour.land };
        let colours = hour.sky.iter().chain(ground).chain(&figure.colours);
        Self {
            rows: canvas.iter().map(|row| row.iter().copied().map(char::from).collect()).collect(),
            palette: colours.map(|colour| format!("#{colour:06x}")).collect(),
            description: format!("{}, {}.", figure.words, hour.words),
        }
    }

    /// A digit of the palette, or [`COVERED`].
    pub fn at(&self, x: usize, y: usize) -> u8 {
        self.rows.get(y).and_then(|row| row.as_bytes().get(x)).copied().unwrap_or(COVERED)
    }

    fn repainted(&self, paint: impl Fn(usize, usize) -> u8) -> Self {
        let row = |y| (0..WIDTH).map(|x| char::from(paint(x, y))).collect();
        let rows: Vec<String> = (0..HEIGHT).map(row).collect();
        let description = if rows == self.rows { self.description.clone() } else { String::new() };
        Self { rows, palette: self.palette.clone(), description }
    }

    /// The picture with each cell taken from the place that `source` gives.
    pub fn rearranged(&self, source: impl Fn(usize, usize) -> (usize, usize)) -> Self {
        self.repainted(|x, y| {
            let (x, y) = source(x, y);
            self.at(x, y)
        })
    }

    /// The picture behind a grid, showing through the cells that are `open`.
    pub fn behind(&self, columns: usize, rows: usize, open: impl Fn(usize, usize) -> bool) -> Self {
        self.repainted(|x, y| {
            if open(x * columns / WIDTH, y * rows / HEIGHT) { self.at(x, y) } else { COVERED }
        })
    }
}

/// How far right of and below the picture's centre a cell's own centre is.
pub fn from_centre(x: usize, y: usize) -> (f64, f64) {
    (x as f64 + 0.5 - WIDTH as f64 / 2.0, y as f64 + 0.5 - HEIGHT as f64 / 2.0)
}

/// The reverse of [`from_centre`].
pub fn to_cell(across: f64, down: f64) -> (usize, usize) {
    let (x, y) = (across + WIDTH as f64 / 2.0, down + HEIGHT as f64 / 2.0);
    ((x as usize).min(WIDTH - 1), (y as usize).min(HEIGHT - 1))
}

fn paint_sky(canvas: &mut Canvas, stars: usize, dice: &mut Dice) {
    let (sun_x, sun_y) = (5 + dice.below(3), 4 + dice.below(4));
    for (y, row) in canvas.iter_mut().enumerate() {
        for (x, cell) in row.iter_mut().enumerate() {
            // Odd columns change colour a row early, which blends the bands.
            let band = ((y + x % 2) / 7).min(2) as u8;
            let in_sun = x.abs_diff(sun_x).pow(2) + y.abs_diff(sun_y).pow(2) <= 12;
            *cell = if in_sun { LIGHT } else { SKY + band };
        }
    }
    for _ in 0..stars {
        canvas[dice.below(12)][dice.below(WIDTH)] = LIGHT;
    }
}

fn paint_land(canvas: &mut Canvas, dice: &mut Dice) {
    // High at the sides and low in the middle, where the figure stands.
    let peaks = [(1, 6), (10, 4), (23, 2), (35, 5), (43, 8)]
        .map(|(x, height)| (x + dice.below(4), height + dice.below(4)));
    let ripples: [usize; HEIGHT] = std::array::from_fn(|_| dice.below(9));
    for x in 0..WIDTH {
        let heights = peaks.iter().map(|&(peak, height)| height.saturating_sub(peak.abs_diff(x)));
        let top = HORIZON - heights.max().unwrap_or(0);
        for (y, row) in canvas.iter_mut().enumerate().skip(top) {
            row[x] = match y {
                ..16 => LIGHT,
                16..HORIZON => MOUNTAIN,
                _ if y % 2 == 0 && (x + ripples[y]) % 9 < 3 => RIPPLE,
                _ => GROUND,
            };
        }
    }
}

fn paint_figure(canvas: &mut Canvas, figure: &Figure) {
    let width = figure.art.lines().map(str::len).max().unwrap_or(0);
    let (left, top) = ((WIDTH - width) / 2, HORIZON + 3 - figure.art.lines().count());
    for (row, line) in canvas[top..].iter_mut().zip(figure.art.lines()) {
        for (cell, stroke) in row[left..].iter_mut().zip(line.bytes()) {
            *cell = match stroke {
                b'#' => BODY,
                b'%' => TRIM,
                b'+' => GLINT,
                _ => *cell,
            };
        }
    }
}
