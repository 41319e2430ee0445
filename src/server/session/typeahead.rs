//! Lines that were typed ahead, waiting their turn.

use std::collections::VecDeque;

use crate::server::link::Input;

/// The queue is full by size too, once its lines average this many bytes.
const BYTES_A_LINE: usize = 64;

pub struct Typeahead {
    queue: VecDeque<Input>,
    bytes: usize,
    limit: usize,
    /// Once a line is dropped so are those after it, until the queue has half emptied: what runs is
    /// then the start of what was sent, and not every other line of it.
    dropping: bool,
    warned: bool,
}

impl Typeahead {
    pub fn new(limit: usize) -> Self {
        Self { queue: VecDeque::new(), bytes: 0, limit, dropping: false, warned: false }
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.holds(self.limit)
    }

    fn holds(&self, lines: usize) -> bool {
        self.queue.len() >= lines || self.bytes >= lines.saturating_mul(BYTES_A_LINE)
    }

    /// Returns true for the first line of a flood that it drops.
    pub fn push(&mut self, input: Input) -> bool {
        self.dropping = self.is_full() || (self.dropping && self.holds(self.limit.div_ceil(2)));
        if self.dropping {
            return !std::mem::replace(&mut self.warned, true);
        }
        self.bytes += size(&input);
        self.queue.push_back(input);
        false
    }

    pub fn pop(&mut self) -> Option<Input> {
        let input = self.queue.pop_front()?;
        self.bytes -= size(&input);
        if self.queue.is_empty() {
            self.queue.shrink_to(1);
            self.warned = false;
        }
        Some(input)
    }
}

fn size(input: &Input) -> usize {
    match input {
        Input::Line(text) | Input::Resume { token: text, .. } | Input::Invitation(text) => {
            text.len()
        }
        Input::Guest { name, build } => name.len() + build.len(),
        Input::TooLong | Input::Changed => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_its_first_lines_and_warns_once() {
        let line = |number: usize| Input::Line(number.to_string());
        let mut lines = Typeahead::new(10);
        assert_eq!((0..50).filter(|&number| lines.push(line(number))).count(), 1);
        assert_eq!(lines.pop(), Some(line(0)));
        assert!(!lines.push(line(50)));
        let rest: Vec<_> = std::iter::from_fn(|| lines.pop()).collect();
        assert_eq!(rest, (1..10).map(line).collect::<Vec<_>>());
        lines.push(line(51));
        assert_eq!(lines.pop(), Some(line(51)));
    }
}
