//! What a pack's interactions offer: buttons on things, lists of topics, and the viewer's secrets.

use crate::game::present::events::staging;
use crate::game::present::phrases::{authored, clause, handle, pronoun, the};
use crate::game::query::{Here, interactions, objects, puzzles, things};
use crate::game::state::Target;
use crate::game::view::{Choice, FormField, Note, Tone};
use crate::rules::character::CharacterId;
use crate::rules::text::{capitalise, list};
use crate::world::{InteractionId, ItemId};

/// Buttons for the verbs that need nothing more than `thing`, or with none, nothing at all.
fn verbs(here: Here, thing: Option<&Target>) -> Vec<Choice> {
    let mut choices = Vec::<Choice>::new();
    for id in interactions::typed(here) {
        let (interaction, on) = (&here.world[id], &here.world[id].on);
        let item = here.world.item_of(interaction).map(Target::Item);
        let has_two = on.item.is_some() && on.target.is_some();
        let has_answer = interactions::is_ready(here, id) || interaction.otherwise.is_some();
        if interactions::target(here, id).or(item).as_ref() != thing
            || has_two
            || on.is_topic()
            || on.is_password()
            || interaction.unlisted
            || interactions::is_spent(here, id)
            || !has_answer
            || !interactions::has_items(here, id)
        {
            continue;
        }
        let name = thing.map(|it| handle(here, it.clone()));
        let choice = Choice::new(
            capitalise(on.verb.first().unwrap_or_default()),
            on.command(None, name.as_deref()),
        );
        choices.extend(Some(choice).filter(|it| !choices.contains(it)));
    }
    choices
}

pub fn in_room(here: Here) -> Vec<Choice> {
    verbs(here, None)
}

/// Offered in every room, so that it does not tell which is listening.
pub fn password(here: Here) -> Option<Choice> {
    let has_one = here.world.dungeon.interactions.values().any(|it| it.on.is_password());
    let about = "Everyone in the room hears it, and so may whatever waits for a word.";
    has_one.then(|| Choice::new("Say aloud", "say").asking(about, [FormField::text("Words")]))
}

/// An answer carries the topics as they now stand, so that the next is one tap away.
pub fn with_topics(here: Here, id: InteractionId, mut answer: Note) -> Note {
    if let Some(with) = interactions::target(here, id).filter(|_| here.world[id].on.is_topic()) {
        answer.choices.extend(conversation(here, &with, false).choices);
    }
    answer
}

/// Every thing is offered the party's items, so that no button tells which has a use for one.
pub fn on(here: Here, thing: &Target) -> Vec<Choice> {
    let mut choices = verbs(here, Some(thing));
    let is_person = matches!(*thing, Target::Object(it) if objects::is_person(here, it));
    let (label, verb, join) =
        if is_person { ("Give an item", "give", "to") } else { ("Use an item", "use", "on") };
    let option = |item: ItemId| {
        Choice::new(
            &here.world[item].name,
            format!("{} {join} {}", handle(here, item), handle(here, thing.clone())),
        )
    };
    let items = objects::party_pack(here).filter(|_| here.world.interactions.take_items);
    let about = || format!("{label} {join} {}.", the(here, thing.clone()));
    choices.extend(picking(label, verb, about, "Item", items.map(option).collect()));
    choices
}

/// For something in the party pack.
pub fn with(here: Here, item: ItemId) -> Vec<Choice> {
    let mut choices = verbs(here, Some(&Target::Item(item)));
    let others = objects::party_pack(here).filter(|&it| it != item).map(Target::Item);
    let fixed = objects::seen(here)
        .map(Target::Object)
        .chain(puzzles::unsolved(here).into_iter().map(Target::Puzzle));
    let option = |it: Target| {
        Choice::new(
            things::label(here, &it).0,
            format!("{} on {}", handle(here, item), handle(here, it.clone())),
        )
    };
    let things = fixed.chain(others).filter(|_| here.world.interactions.take_items);
    let about = || {
        format!(
            "Use {} on something here, or combine {} with another item.",
            the(here, item),
            pronoun(here, item)
        )
    };
    choices.extend(picking("Use on", "use", about, "Thing", things.map(option).collect()));
    choices
}

fn picking(
    label: &str,
    verb: &str,
    about: impl Fn() -> String,
    field: &str,
    options: Vec<Choice>,
) -> Option<Choice> {
    (!options.is_empty())
        .then(|| Choice::new(label, verb).asking(about(), [FormField::one_of(field, options)]))
}

pub fn conversation(here: Here, with: &Target, is_stumped: bool) -> Note {
    let person = if let Target::Object(it) = *with { Some(it) } else { None };
    let (typed, topics) = (handle(here, with.clone()), interactions::topics(here, with));
    let words = person.map_or("", |it| match is_stumped {
        true => authored(&here.world[it].otherwise),
        false => objects::greeting(here, it),
    });
    let note = match words {
        "" if is_stumped => {
            Note::plain(clause(here, with.clone(), "have") + " nothing to say about that.")
        }
        "" if topics.is_empty() && person.is_some() => {
            Note::plain(clause(here, with.clone(), "have") + " nothing to say just now.")
        }
        "" => Note::default(),
        _ if person.is_some_and(|it| here.world[it].narrated) => Note::plain(words),
        _ => Note::plain(clause(here, with.clone(), "say") + ":").speech(words),
    };
    let Some((first, _)) = topics.first() else { return note };
    let label = |&(topic, is_new): &(&str, bool)| {
        format!("{topic}{}", if is_new { "" } else { " (asked)" })
    };
    let labels: Vec<_> = topics.iter().map(label).collect();
    let note = note.line(Tone::Plain, format!("You can ask about: {}.", list(&labels, "and")));
    let note = note.how_to_type(format!("Type `ask {typed} about {first}`, or any other topic."));
    topics.iter().zip(labels).fold(note, |note, ((topic, _), label)| {
        note.choice(capitalise(&label), format!("ask {typed} about {topic}"))
    })
}

pub fn held_secrets(here: Here<'_>, who: CharacterId) -> impl Iterator<Item = InteractionId> {
    let held = here.ledger().happenings.secrets.iter().filter(move |(_, holder)| holder.id == who);
    held.filter_map(move |(id, _)| here.world.find(id))
}

pub fn secrets(here: Here, who: CharacterId) -> Note {
    let mut note = Note::default();
    for interaction in held_secrets(here, who).map(|id| &here.world[id]) {
        let secret = staging::words(here.tuning, interaction, &interaction.text);
        note = note.tag(Tone::Hint, "SECRET", authored(&interaction.name)).with_media(secret.media);
        note.lines.extend(secret.lines);
    }
    match note.lines.is_empty() {
        true => Note::plain("You hold no secrets. The `journal` tells who has any."),
        false => note,
    }
}
