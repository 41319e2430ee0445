//! How long dealing a crew's stage or a deduction board takes: `cargo bench --bench deal --features benchmarks`.

use std::time::Instant;

const SEEDS: u64 = 1000;

fn main() {
    println!("game       deals  median ms  p99 ms  slowest ms");
    for (game, dealers) in runehold::benchmarks::dealers() {
        let deals = dealers.iter().flat_map(|deal| (0..SEEDS).map(move |seed| (deal, seed)));
        let time = |(deal, seed): (&runehold::benchmarks::Dealer, u64)| {
            let start = Instant::now();
            deal(seed);
            start.elapsed().as_secs_f64() * 1000.0
        };
        let mut times: Vec<_> = deals.map(time).collect();
        times.sort_by(f64::total_cmp);
        let at = |percent: usize| times[(times.len() - 1) * percent / 100];
        println!("{game:9} {:6} {:10.3} {:7.3} {:11.3}", times.len(), at(50), at(99), at(100));
    }
}
