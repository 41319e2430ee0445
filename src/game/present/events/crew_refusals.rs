//! Why something could not be done in a crew, and what to do instead.

use crate::game::event::CrewRefusal;
use crate::game::present::phrases::{self, handle};
use crate::game::query::{Here, company, crews};
use crate::game::view::Note;
use crate::rules::character::CharacterId;
use crate::rules::text::list;

pub fn word(here: Here, who: CharacterId, why: &CrewRefusal) -> Note {
    Note::refusal(match why {
        CrewRefusal::NoneToJoin => format!("No crew is forming. {}", way_in(here, who)),
        CrewRefusal::NotInOne => format!("You are not in that crew. {}", way_in(here, who)),
        CrewRefusal::FriendNotInOne(name) => format!("{name} is in no crew. {}", way_in(here, who)),
        CrewRefusal::WalkOrSteer(way) => {
            let text = format!("`steer {way}` moves the lantern. `go {way}` walks, and leaves your share to the others.");
            return Note::refusal(text).choice("Walk", format!("go {way}")).choice("Stay", "station");
        }
        CrewRefusal::NoShare => {
            "You have no share of this stage, and will be dealt in at the next.".to_owned()
        }
        CrewRefusal::NotYours(names) => {
            format!("Only {} can make that move. Ask them to.", list(names, "or"))
        }
        CrewRefusal::InPlay { may_redeal: true } => {
            "A stage is in play. `begin afresh` gives it up, and deals a new one to the crew as it now stands.".to_owned()
        }
        CrewRefusal::InPlay { may_redeal: false } => {
            "A stage is in play already. `station` shows it.".to_owned()
        }
        CrewRefusal::NothingToTakeOver(name) => format!("{name} has no share for you to take over."),
        CrewRefusal::NotIdle { name, turns } => format!(
            "{name} was playing a moment ago. If they stay quiet, you can take over in {}.",
            phrases::turns(here, *turns)
        ),
    })
}

fn way_in(here: Here, who: CharacterId) -> String {
    let near =
        here.players().filter(|it| it.id() != who && it.visit.is_in_crew).map(|it| it.name());
    let far = company::elsewhere(here, who).filter(|it| it.is_in_crew).map(|it| &*it.name);
    match (crews::wanted(here).first(), near.chain(far).next()) {
        (Some(&puzzle), _) => format!("`solve {}` joins the one here.", handle(here, puzzle)),
        (None, Some(name)) => format!("`crew {name}` joins {name}'s."),
        (None, None) => "The `ladder` has four games for a crew, at any sanctuary.".to_owned(),
    }
}
