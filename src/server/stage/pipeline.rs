//! Commit, then tell: what an actor has done waits here, in order, until it is on disk.

use std::collections::VecDeque;

use crate::store::{Error, Lane, Receipt, Store, Write};

/// Why something that an actor did will never be told.
#[derive(Clone, Debug)]
pub enum Fate {
    /// It wrote nothing, but it came after something that failed.
    Overtaken,
    Unsaved(Error),
    Panicked,
}

enum State {
    Clear,
    Waiting(Receipt),
    Failed(Fate),
}

impl State {
    fn of(result: Result<(), Error>) -> Self {
        result.map_or_else(|error| Self::Failed(Fate::Unsaved(error)), |()| Self::Clear)
    }
}

pub enum Next<T> {
    Tell(T),
    /// All that was held. None of it is stored, and none of it will be.
    Failed(Vec<(Fate, T)>),
    Wait,
}

pub struct Pipeline<T> {
    lane: Lane,
    queue: VecDeque<(State, T)>,
}

impl<T> Pipeline<T> {
    pub fn new() -> Self {
        Self { lane: Lane::default(), queue: VecDeque::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Holds `item` behind its own writes and all earlier ones.
    pub fn push(&mut self, store: &Store, writes: Vec<Write>, item: T) {
        match writes.is_empty() {
            true => self.hold(item),
            false => self.queue.push_back((State::Waiting(store.submit(&self.lane, writes)), item)),
        }
    }

    pub fn hold(&mut self, item: T) {
        self.queue.push_back((State::Clear, item));
    }

    /// What came before still goes through. The actor must write nothing more until it has failed.
    pub fn fail(&mut self, fate: Fate, item: T) {
        self.queue.push_back((State::Failed(fate), item));
    }

    /// Resolves when `next` may have something new.
    pub async fn progress(&mut self) {
        let Some((state, _)) = self.queue.front_mut() else { return std::future::pending().await };
        if let State::Waiting(receipt) = state {
            *state = State::of(receipt.await);
        }
    }

    pub fn next(&mut self) -> Next<T> {
        let Some((state, _)) = self.queue.front_mut() else { return Next::Wait };
        if let State::Waiting(receipt) = state {
            let Some(result) = receipt.check() else { return Next::Wait };
            *state = State::of(result);
        }
        let State::Failed(first) = state else {
            return self.queue.pop_front().map_or(Next::Wait, |(_, item)| Next::Tell(item));
        };
        let first = first.clone();
        let fate = |(state, item)| match state {
            State::Clear => (Fate::Overtaken, item),
            State::Waiting(_) => (first.clone(), item),
            State::Failed(fate) => (fate, item),
        };
        self.lane = Lane::default();
        Next::Failed(self.queue.drain(..).map(fate).collect())
    }
}
