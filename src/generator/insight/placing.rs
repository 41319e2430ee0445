//! Leaving a scene's clues about the dungeon: in scenery, in writing, under things and with people.

use super::drawn::Drawn;
use crate::content::format::{Condition, Interaction, Object, ObjectType, On, Phrases};
use crate::generator::draft::Draft;
use crate::generator::lore::{ClueText, Label, Scene, Vehicle};
use crate::generator::site::PuzzleSite;
use crate::generator::text::fill;
use crate::rules::Id;

type Slots<'a> = [(&'a str, &'a str)];

/// Returns what the puzzle's `clues` are to be.
pub fn leave_clues(
    draft: &mut Draft,
    scene: &'static Scene,
    drawn: &Drawn,
    slots: &Slots,
    (puzzle, site): (&Id, &PuzzleSite),
) -> Condition {
    let copies = |clue: &ClueText| match clue.each {
        true => drawn.each.iter().map(|(sign, label)| (sign.as_str(), *label)).collect(),
        false => vec![("", None)],
    };
    let pieces: Vec<_> = scene
        .clues
        .iter()
        .flat_map(|clue| copies(clue).into_iter().map(move |it| (clue, it)))
        .collect();
    // The last goes to the last of the site's own rooms, which may be what a wing is for.
    let mut rooms: Vec<_> = site.clue_rooms.iter().rev().copied().collect();
    let mut others = site.neighbourhood.clone();
    draft.dice.shuffle(&mut others);
    for room in [site.room].into_iter().chain(others) {
        rooms.extend((!rooms.contains(&room)).then_some(room));
    }
    let mut clues = Condition::default();
    for (nth, (clue, (sign, label))) in pieces.into_iter().rev().enumerate() {
        let names = label
            .map_or(&clue.names[..], |label: &'static Label| std::slice::from_ref(&label.name));
        let claims = &draft.rooms;
        let free = |room: usize| names.iter().filter(move |name| claims[room].has_room_for(name));
        let mut choices = rooms.iter().copied().cycle().skip(nth).take(rooms.len());
        let (room, names) = match choices.find(|&room| names.is_empty() || free(room).count() > 0) {
            Some(room) => (room, free(room).collect()),
            None => (rooms[0], Vec::from_iter(names)),
        };
        let name = draft.tally.least_used(&mut draft.dice, names).to_owned();
        let it = name.to_lowercase();
        let slots = [&[("sign", sign), ("it", &it)], slots].concat();
        let prose = label.map_or([&clue.look, &clue.text], |it| [&it.look, &it.text]);
        let [look, text] = prose.map(|it| fill(it, &slots));
        clues.require(match clue.how {
            Vehicle::Scenery => scenery(draft, room, name, &look, text),
            Vehicle::Writing => {
                let split_clue_for = (site.split && room != site.room).then(|| puzzle.clone());
                // The journal keeps only the writing, which must still show whose it is.
                let text = format!("{look}\n{text}");
                draft.add_object(
                    room,
                    Object {
                        name,
                        r#type: ObjectType::Readable,
                        text: Some(text),
                        split_clue_for,
                        ..Object::default()
                    },
                )
            }
            Vehicle::Deed => {
                let target = Some(draft.add_object(
                    room,
                    Object { name: name.clone(), description: look, ..Object::default() },
                ));
                interaction(
                    draft,
                    On { verb: Phrases(clue.verbs.clone()), target, ..On::default() },
                    Some(name),
                    text,
                )
            }
            Vehicle::Talk => talk(draft, room, &fill("{motif}", &slots), &text),
        });
    }
    clues
}

fn scenery(draft: &mut Draft, room: usize, name: String, sentence: &str, detail: String) -> Id {
    draft.rooms[room].claim(&name);
    draft.describe(room, sentence);
    let room = &mut draft.pack.rooms[room];
    let known = room.details.entry(name).or_default();
    *known = format!("{known} {detail}").trim_start().to_owned();
    room.id.clone()
}

fn talk(draft: &mut Draft, room: usize, motif: &str, speech: &str) -> Id {
    let room_draft = &draft.rooms[room];
    let person = draft.bags.people.fitting(&mut draft.dice, |it| room_draft.has_room_for(&it.name));
    let target = draft.add_object(
        room,
        Object {
            name: person.name.clone(),
            r#type: ObjectType::Person,
            description: person.look.clone(),
            greeting_message: Some(format!("{} {}", person.greeting, person.chat)),
            otherwise: Some(person.otherwise.clone()),
            ..Object::default()
        },
    );
    let topics = [&format!("the {motif}"), "lock", "code", "number", "clue"];
    let (verb, topic) = (Phrases(vec!["ask".into()]), Phrases(topics.map(str::to_owned).to_vec()));
    let on = On { verb, topic, target: Some(target), ..On::default() };
    interaction(draft, on, None, format!("\"{speech}\""))
}

pub fn interaction(draft: &mut Draft, on: On, name: Option<String>, text: String) -> Id {
    let id = format!("told-{}", draft.pack.interactions.len() + 1);
    draft.pack.interactions.push(Interaction {
        id: id.clone(),
        on,
        name,
        text,
        ..Interaction::default()
    });
    id
}
