//! Which options are on. Only a change of state is answered, so negotiation cannot loop (RFC 1143).
//! We ask once, at the start, and never ask to stop; that leaves three states of its six.
//!
//! Any other option is refused every time it is asked for. TIMING-MARK depends on that: after
//! Ctrl-C, inetutils shows nothing until it has an answer.

use super::codes::{CHARSET, DO, DONT, EOR, GMCP, IAC, MCCP2, MSSP, NAWS, TTYPE, WILL, WONT};

/// Each option with the verb by which we ask for it. Suppress-go-ahead is left out on purpose: it
/// puts plain terminals in character mode.
const WANTED: [(u8, u8); 7] = [
    (DO, TTYPE),
    (DO, NAWS),
    (WILL, CHARSET),
    (WILL, GMCP),
    (WILL, MSSP),
    (WILL, EOR),
    (WILL, MCCP2),
];

/// A peer that acknowledges everything could otherwise keep an option going on and off for ever.
const MOST_TIMES_ON: u8 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum OptionState {
    #[default]
    Off,
    Asked,
    On,
}

#[derive(Default)]
pub struct Negotiation {
    states: [OptionState; WANTED.len()],
    times_on: [u8; WANTED.len()],
}

impl Negotiation {
    pub fn open(&mut self, offer: impl Fn(u8) -> bool, out: &mut Vec<u8>) {
        for (state, (verb, option)) in self.states.iter_mut().zip(WANTED) {
            if offer(option) {
                *state = OptionState::Asked;
                out.extend([IAC, verb, option]);
            }
        }
    }

    pub fn state(&self, option: u8) -> OptionState {
        let mut states = self.states.iter().zip(WANTED);
        states.find(|(_, wanted)| wanted.1 == option).map_or(OptionState::Off, |(state, _)| *state)
    }

    pub fn is_on(&self, option: u8) -> bool {
        self.state(option) == OptionState::On
    }

    /// Answers the peer's `verb`, and tells whether the option has just come on or gone off.
    /// `able` is asked only when it is about to come on.
    pub fn hear(
        &mut self,
        verb: u8,
        option: u8,
        able: impl FnOnce() -> bool,
        out: &mut Vec<u8>,
    ) -> Option<OptionState> {
        let (agree, refuse) = if matches!(verb, WILL | WONT) { (DO, DONT) } else { (WILL, WONT) };
        let (state, times_on) = match WANTED.iter().position(|wanted| *wanted == (agree, option)) {
            Some(index) => (&mut self.states[index], &mut self.times_on[index]),
            None => (&mut OptionState::Off, &mut { MOST_TIMES_ON }),
        };
        let before = *state;
        let answer;
        (*state, answer) = match (before, matches!(verb, WILL | DO)) {
            (OptionState::On, true) => (OptionState::On, None),
            (OptionState::On, false) => (OptionState::Off, Some(refuse)),
            (_, false) => (OptionState::Off, None),
            (_, true) if *times_on < MOST_TIMES_ON && able() => {
                *times_on += 1;
                (OptionState::On, (before == OptionState::Off).then_some(agree))
            }
            (_, true) => (OptionState::Off, Some(refuse)),
        };
        if let Some(answer) = answer {
            out.extend([IAC, answer, option]);
        }
        ((before == OptionState::On) != (*state == OptionState::On)).then_some(*state)
    }
}
