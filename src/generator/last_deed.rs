//! What the party came to do. Everyone is told of it, and it opens the way home.

use super::draft::Draft;
use super::ingredients::Deed;
use super::layout::Doorway;
use crate::content::format::{Interaction, Object, On, Passage, Phrases, ShownTo};

const DONE: &str = "last-deed";

pub fn add(draft: &mut Draft, homeward: Doorway) {
    let (Deed { name, look, verbs, text }, heart) = (&draft.quest.deed, homeward.from);
    let thing = Object { name: name.clone(), description: look.clone(), ..Object::default() };
    let target = Some(draft.add_object(heart, thing));
    let deed = format!("{} the {}", verbs[0], name.to_lowercase());
    // As the first tip, it is also what `hint` and `what now` give.
    let reminder = Passage {
        text: format!("It only remains to `{deed}`."),
        tap_text: Some(format!("It only remains to {deed}.")),
        until: Some(DONE.to_owned().into()),
        ..Passage::default()
    };
    draft.pack.rooms[heart].tips.insert(0, reminder);
    let doing = Interaction {
        id: DONE.into(),
        on: On { verb: Phrases(verbs.clone()), target, ..On::default() },
        text: draft.fill_prose(text, &[]),
        shown_to: ShownTo::Party,
        again: Some("Once was enough. It is time to go home.".into()),
        ..Interaction::default()
    };
    draft.pack.interactions.push(doing);
    draft.pack.rooms[heart].changes.push(Passage {
        text: format!("You have done what you came for. Home is through {}.", homeward.in_words()),
        when: Some(DONE.to_owned().into()),
        ..Passage::default()
    });
    draft.exit(homeward).gate = Some(DONE.to_owned().into());
}
