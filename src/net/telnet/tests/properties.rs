use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

const OPTIONS: &[u8] = &[ECHO, 3, 6, TTYPE, EOR, NAWS, CHARSET, MSSP, MCCP2, GMCP];

fn negotiation() -> impl Strategy<Value = Vec<u8>> {
    (WILL..=DONT, select(OPTIONS)).prop_map(|(verb, option)| vec![IAC, verb, option])
}

/// Something well formed that carries no text.
fn aside() -> impl Strategy<Value = Vec<u8>> {
    let escaped = |byte: u8| vec![byte; if byte == IAC { 2 } else { 1 }];
    let subnegotiation = (select(OPTIONS), any::<[u8; 4]>()).prop_map(move |(option, payload)| {
        sub(option, payload.into_iter().flat_map(escaped).collect::<Vec<u8>>())
    });
    prop_oneof![negotiation(), subnegotiation, Just(vec![IAC, 241])]
}

fn anything() -> impl Strategy<Value = Vec<u8>> {
    let special = select(&[IAC, SB, SE, NAWS, GMCP, b'\r', b'\n', 0, 0x7F][..]);
    let piece = prop_oneof![aside(), vec(special, 1..4), vec(any::<u8>(), 1..6)];
    vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(854),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_mean_the_same_however_they_are_cut(bytes in anything(), size in 1..20_usize) {
        rig::check_any_bytes(&bytes, size);
    }

    #[test]
    fn commands_never_disturb_the_text_around_them(
        text in "\\PC{0,40}",
        asides in vec(aside(), 1..20),
    ) {
        let mut rig = Rig::new();
        for (byte, aside) in text.bytes().chain(*b"\r\n").zip(asides.iter().cycle()) {
            rig.hear(&[&[byte], &aside[..]].concat());
        }
        prop_assert_eq!(rig.lines(), [Some(text)]);
    }

    /// The peer is the worst kind: it keeps no state, and acknowledges everything.
    #[test]
    fn negotiation_dies_down(start in vec(negotiation(), 0..12)) {
        let (mut rig, mut sent) = Rig::open(rig::service(1));
        sent.extend(rig.hear(&start.concat()));
        for _ in 0..20 {
            let acknowledged = events(&sent).into_iter().flat_map(|event| match event {
                TelnetEvent::Negotiation { verb: verb @ (WILL | WONT), option } => vec![IAC, verb + 2, option],
                TelnetEvent::Negotiation { verb, option } => vec![IAC, verb - 2, option],
                _ => Vec::new(),
            });
            sent = rig.hear(&acknowledged.collect::<Vec<u8>>());
        }
        prop_assert_eq!(sent, b"");
    }
}
