//! What `benches/deal.rs` times. Not a supported interface.

use crate::mechanisms::crew::{FEWEST_SHARES, MOST_SHARES};
use crate::mechanisms::ladder::{CrewRung, Track};

/// Deals one stage from a seed, with its proof.
pub type Dealer = Box<dyn Fn(u64)>;

/// For each crew game, a dealer of each difficulty and size.
pub fn dealers() -> Vec<(&'static str, Vec<Dealer>)> {
    let of_track = |track: Track| {
        let rungs =
            CrewRung::DIFFICULTIES.map(|difficulty| CrewRung { track, level: 1, difficulty });
        rungs
            .into_iter()
            .flat_map(|rung| (FEWEST_SHARES..=MOST_SHARES).map(move |it| dealer(rung, it)))
    };
    Track::ALL.iter().map(|&track| (track.name(), of_track(track).collect())).collect()
}

fn dealer(rung: CrewRung, shares: usize) -> Dealer {
    let mechanism = rung.mechanism();
    Box::new(move |seed| {
        let mut state = mechanism.deal(seed);
        mechanism.begin(&mut state, shares);
        std::hint::black_box(state);
    })
}
