//! What `benches/deal.rs` times. Not a supported interface.

use crate::mechanisms::crew::{FEWEST_SHARES, MOST_SHARES};
use crate::mechanisms::ladder::Track;
use crate::mechanisms::{Difficulty, Mechanism};

/// Deals one board or stage from a seed, with its proof.
pub type Dealer = Box<dyn Fn(u64)>;

/// For a crew game, a dealer of each difficulty and size. For a deduction board, of hard ones.
pub fn dealers() -> Vec<(&'static str, Vec<Dealer>)> {
    let of_track = |track: Track| {
        let level = track.level(1);
        if !track.kind().is_crew() {
            return vec![dealer(level.mechanism(Difficulty::Hard), 0)];
        }
        let sized =
            |&it| (FEWEST_SHARES..=MOST_SHARES).map(move |size| dealer(level.mechanism(it), size));
        level.difficulties().iter().flat_map(sized).collect()
    };
    Track::all().map(|track| (track.title(), of_track(track))).collect()
}

fn dealer(mechanism: Mechanism, shares: usize) -> Dealer {
    Box::new(move |seed| {
        let mut state = mechanism.deal(seed);
        mechanism.begin(&mut state, shares);
        std::hint::black_box(state);
    })
}
