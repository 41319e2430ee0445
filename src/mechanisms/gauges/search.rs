//! Finding the turns that balance a stage.

use std::collections::VecDeque;

use super::{GaugeStage, Gauges, Valve};

/// Bounds the search for a solution: 21 readings on four gauges, or 11 on five.
const MAX_STATES: usize = 200_000;

impl Gauges {
    fn states(&self) -> Option<usize> {
        let states = (self.scale as usize + 1).checked_pow(self.gauges.len() as u32);
        states.filter(|&states| states <= MAX_STATES)
    }

    /// The fewest notches from `start` to the stage's target, as valves and amounts.
    pub(super) fn search(&self, start: &[u32], stage: &GaugeStage) -> Option<Vec<(&Valve, i32)>> {
        let key = |readings: &[u32]| {
            readings
                .iter()
                .fold(0, |key, &reading| key * (self.scale as usize + 1) + reading as usize)
        };
        let mut came_by = vec![None; self.states()?];
        let mut queue = VecDeque::from([start.to_vec()]);
        let mut readings = loop {
            let readings = queue.pop_front()?;
            if self.meets(&readings, stage) {
                break readings;
            }
            for (valve, notch) in self.valves.iter().flat_map(|valve| [(valve, 1), (valve, -1)]) {
                let Ok(next) = self.turned(&readings, valve, notch) else { continue };
                if let unseen @ None = came_by.get_mut(key(&next))? {
                    *unseen = Some((valve, notch));
                    queue.push_back(next);
                }
            }
        };
        let mut path: Vec<(&Valve, i32)> = Vec::new();
        while readings != start {
            let (valve, notch) = came_by[key(&readings)]?;
            readings = self.turned(&readings, valve, -notch).ok()?;
            match path.last_mut() {
                Some((last, notches)) if *last == valve => *notches += notch,
                _ => path.push((valve, notch)),
            }
        }
        path.reverse();
        Some(path)
    }
}
