//! A leader's or a host's powers, as the party hears of them.

use crate::game::event::{Leading, Switch};
use crate::game::present::phrases::{the, with_attempts};
use crate::game::present::teller::{Doing, Teller};
use crate::game::query::puzzles;
use crate::game::view::{Note, Tone};

pub fn tell(tell: &mut Teller, event: &Leading) {
    let (who, verb, rest) = match *event {
        Leading::Restored { who, puzzle } => {
            let then = Note::new(Tone::Good, "It is as good as new.");
            let then = with_attempts(then, puzzles::attempts(tell.here, puzzle));
            return tell.deed(who, "restore", &the(tell.here, puzzle), then);
        }
        Leading::Calmed { who } => (who, "lower", "the alert to 0".to_owned()),
        Leading::Switched { who, ref switch, on } => match (switch, on) {
            (Switch::Pause, true) => {
                (who, "pause", "the delve. No turn passes, and talk is all that goes on".to_owned())
            }
            (Switch::Pause, false) => (who, "resume", "the delve".to_owned()),
            (Switch::Mute { name, .. }, true) => (who, "mute", name.clone()),
            (Switch::Mute { name, .. }, false) => (who, "unmute", name.clone()),
            (Switch::Bench { name, .. }, true) => (who, "bench", format!("{name} from puzzles")),
            (Switch::Bench { name, .. }, false) => {
                (who, "let", format!("{name} back at the puzzles"))
            }
        },
    };
    tell.deed(who, verb, &rest, Note::default());
    let deed = Doing { verb, rest: &rest, quote: None, then: &Note::default() };
    tell.elsewhere(deed.to_onlooker(tell.name(who)));
}
