//! Commit, then tell: what an actor has done waits here, in order, until it is on disk.

use std::collections::VecDeque;

/// Why something that an actor did will never be told.
#[derive(Clone, Debug)]
pub enum Setback {
    /// It wrote nothing, but it came after something that failed.
    Overtaken,
    /// Its write failed, for this reason.
    Unsaved(String),
    Panicked,
}

enum Commit {
    /// It wrote nothing.
    Needless,
    Awaited,
    Made,
    Failed(Setback),
}

pub enum Released<T> {
    Committed(T),
    /// All that was queued. None of it is still being written, so the store can now say how
    /// things stand.
    Failed(Vec<(Setback, T)>),
}

pub struct CommitQueue<T> {
    queue: VecDeque<(Commit, T)>,
    /// No write is awaited before this place.
    settled: usize,
}

impl<T> CommitQueue<T> {
    pub fn new() -> Self {
        Self { queue: VecDeque::new(), settled: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Holds `item` behind all earlier writes, and behind the one just made for it if it `wrote`.
    pub fn push(&mut self, item: T, wrote: bool) {
        self.queue.push_back((if wrote { Commit::Awaited } else { Commit::Needless }, item));
    }

    /// What came before still goes through. The actor must write nothing more until this is released.
    pub fn fail(&mut self, item: T, setback: Setback) {
        self.queue.push_back((Commit::Failed(setback), item));
    }

    /// Takes the result of the oldest write that is awaited.
    pub fn written(&mut self, result: Result<(), String>) {
        if let Some(commit) = self.first_awaited() {
            *commit =
                result.map_or_else(|why| Commit::Failed(Setback::Unsaved(why)), |()| Commit::Made);
        }
    }

    fn first_awaited(&mut self) -> Option<&mut Commit> {
        while !matches!(self.queue.get(self.settled)?.0, Commit::Awaited) {
            self.settled += 1;
        }
        Some(&mut self.queue[self.settled].0)
    }

    pub fn release(&mut self) -> Option<Released<T>> {
        let first = match &self.queue.front()?.0 {
            Commit::Awaited => return None,
            Commit::Failed(setback) => setback.clone(),
            Commit::Needless | Commit::Made => {
                self.settled = self.settled.saturating_sub(1);
                return self.queue.pop_front().map(|(_, item)| Released::Committed(item));
            }
        };
        if self.first_awaited().is_some() {
            return None;
        }
        // Later writes fail because the first did, so its reason is the one to give.
        let blame = |(commit, item)| match commit {
            Commit::Needless => (Setback::Overtaken, item),
            Commit::Failed(own @ (Setback::Overtaken | Setback::Panicked)) => (own, item),
            _ => (first.clone(), item),
        };
        self.settled = 0;
        Some(Released::Failed(self.queue.drain(..).map(blame).collect()))
    }
}
