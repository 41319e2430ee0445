//! Interactions, as the doer, the room and the rest of the party learn of them.

use super::{delve, handling};
use crate::content::format::{Interaction, ObjectType, Occasion, ShownTo};
use crate::game::event::{KnownTo, Staging};
use crate::game::present::authored::{by_name, media};
use crate::game::present::phrases::{authored, the};
use crate::game::present::screens::prompts::with_topics;
use crate::game::present::teller::{Doing, Teller, for_onlooker};
use crate::game::query::{Here, company, interactions};
use crate::game::state::{Target, Tuning};
use crate::game::view::{Cue, Lasting, Note, Tone};
use crate::rules::character::CharacterId;
use crate::rules::grammar::{names_the_doer, without_object};
use crate::rules::text::{count, first_word, list};
use crate::world::{Flag, InteractionId, ObjectId};

const MOST_AWAITED: usize = 6;

pub fn tell(tell: &mut Teller, event: &Staging) {
    let here = tell.here;
    let otherwise = |id: InteractionId| authored(&here.world[id].otherwise);
    match *event {
        Staging::Happened { who, id, known_to, ref had } => happened(tell, who, id, known_to, had),
        Staging::Followed { who, id } => {
            let text = by_name(here, who.map(|who| tell.name(who)), &here.world[id].text);
            let scene = delve::scene(here.world, here.tuning, id, &text);
            tell.elsewhere(scene.clone());
            tell.room(scene);
        }
        Staging::Retold { who, id, is_own_deed } => {
            tell.one(who, with_topics(here, id, retold(here, who, id, is_own_deed)))
        }
        Staging::NotYet { who, id } => {
            let text = Some(otherwise(id))
                .filter(|it| !it.is_empty())
                .unwrap_or("Nothing comes of it yet.");
            tell.one(who, with_topics(here, id, Note::plain(text)));
        }
        Staging::Foreshadowed { who, id } => tell.one(who, Note::plain(otherwise(id))),
        Staging::Awaited { ref names } => {
            let whom = if names.len() > MOST_AWAITED {
                format!("{} more", names.len())
            } else {
                list(names, "and")
            };
            tell.room(Note::new(
                Tone::Hint,
                format!("Something here needs everyone, and waits for {whom}."),
            ));
        }
        Staging::Summoned { who, ref friends, are_cut_off } => {
            tell.afar(friends.clone(), summons(here, tell.name(who), are_cut_off))
        }
        Staging::PulledAgain { who, lever } => {
            let then =
                Note::default().narration(Tone::Plain, authored(&here.world[lever].use_message));
            tell.deed(who, lever_verb(here, lever), &the(here, lever), then);
        }
        Staging::InSuspense { who, lever, id, hands } => in_suspense(tell, who, lever, id, hands),
    }
}

/// For someone who is waited for.
fn summons(here: Here, friend: &str, is_cut_off: bool) -> Note {
    let command = format!("regroup {friend}");
    let but = if is_cut_off { "you have no open way there" } else { "waits for you" };
    let news = format!("Something in {} needs everyone, and {but}.", here.room.name);
    Note::new(Tone::Hint, news)
        .how_to_type(format!("`{command}` takes you there."))
        .choice("Regroup", command)
        .lasting(Lasting::Awaited)
}

/// Its text and its media, for anyone who may see them.
pub fn words(tuning: &Tuning, interaction: &Interaction, text: &str) -> Note {
    let note = match interaction.on.is_topic() {
        true => Note::new(Tone::Speech, text),
        false if interaction.on.verb.first().is_some() && !names_the_doer(&interaction.text) => {
            Note::default().narration(Tone::Plain, text)
        }
        false => Note::plain(text),
    };
    let note = Note { scene: is_scene(interaction), ..note };
    note.with_media(media(tuning, &interaction.image, &interaction.sound))
}

/// Whether it comes unasked, and is too weighty or too long to be glanced at.
fn is_scene(it: &Interaction) -> bool {
    let is_unasked = it.on.occasion() != Occasion::Typed || it.shown_to == ShownTo::Party;
    is_unasked && (it.name.is_some() || is_too_long_for_a_glance(&it.text))
}

/// Whether it is more than a phone shows of the latest news.
pub fn is_too_long_for_a_glance(text: &str) -> bool {
    text.chars().count() > 160
}

/// The verb, and what follows it.
fn deed(here: Here, id: InteractionId) -> (String, String) {
    let (on, target) = (&here.world[id].on, interactions::target(here, id));
    let is_pair =
        on.verb.has("use") && on.item.is_some() && matches!(target, Some(Target::Item(_)));
    let item = here.world.item_of(&here.world[id]).map(|item| the(here, item));
    let target = target.map(|target| the(here, target));
    let line = match (&item, &target) {
        (Some(item), Some(target)) if is_pair => format!("combine {item} with {target}"),
        (None, None) if !on.is_password() => without_object(on.verb.first().unwrap_or_default()),
        _ => on.command(item.as_deref(), target.as_deref()),
    };
    let (verb, rest) = first_word(&line);
    (verb.to_owned(), rest.to_owned())
}

fn happened(
    tell: &mut Teller,
    who: CharacterId,
    id: InteractionId,
    known_to: KnownTo,
    had: &[Flag],
) {
    let (here, interaction) = (tell.here, &tell.here.world[id]);
    let text = by_name(here, Some(tell.name(who)), &interaction.text);
    // The coordinator shows a secret to its holder.
    let note = if interaction.is_secret() {
        Note::default()
    } else {
        words(here.tuning, interaction, &text)
    };
    let mut then = handling::messages(tell, Flag::Done(id), note);
    then = handling::pack_news(here.world, Flag::Done(id), had, then);
    then.cue = (!interaction.effects.is_empty()).then_some(Cue::SolutionRevealed);
    let (verb, rest) = deed(here, id);
    let doing = Doing { verb: &verb, rest: &rest, quote: None, then: &then };
    let is_typed = !verb.is_empty() && !interaction.on.is_password();
    let seen =
        if is_typed { doing.to_onlooker(tell.name(who)) } else { for_onlooker(then.clone()) };
    let to_others = |audience| {
        let mut note = Note { scene: then.scene, ..seen.clone() };
        if is_typed && known_to >= audience {
            note.lines.remove(0);
        }
        note
    };
    let to_doer = if known_to == KnownTo::Nobody { doing.to_doer() } else { then.clone() };
    tell.one(who, with_topics(here, id, to_doer));
    if interaction.shown_to == ShownTo::Party || !interaction.on.together.is_empty() {
        tell.elsewhere(to_others(KnownTo::Party));
    } else {
        tell.elsewhere(handling::pack_news(here.world, Flag::Done(id), had, Note::default()));
    }
    tell.others(who, to_others(KnownTo::Room));
}

fn retold(here: Here, who: CharacterId, id: InteractionId, is_own_deed: bool) -> Note {
    let (interaction, happenings) = (&here.world[id], &here.ledger().happenings);
    let holder = happenings.secrets.get(&interaction.id).filter(|holder| holder.id != who);
    let is_a_deed = !interaction.effects.is_empty() && !interaction.on.is_topic();
    let then = match (&interaction.again, holder) {
        (_, Some(holder)) => {
            let advice = match company::everyone(here).contains(&holder.id) {
                true => "Ask them.",
                false => "They are not connected, so it will soon pass to someone who is.",
            };
            Note::plain(format!("That is for {} alone to know. {advice}", holder.name))
        }
        _ if interaction.is_secret() && !happenings.secrets.contains_key(&interaction.id) => {
            Note::default()
        }
        (Some(again), _) if interaction.on.enter.is_none() => {
            words(here.tuning, interaction, again)
        }
        _ if is_a_deed && !is_own_deed => return Note::default(),
        _ if is_a_deed => {
            let doer = happenings.doer(&interaction.id);
            let by = doer.filter(|it| it.id != who).map_or("You", |it| &it.name);
            let text = by_name(here, doer.map(|it| &*it.name), &interaction.text);
            let told = words(here.tuning, interaction, &text);
            return Note::plain(format!("{by} did that already, and nothing more comes of it."))
                .line(Tone::Speech, text)
                .with_media(told.media);
        }
        _ => words(here.tuning, interaction, &interaction.text),
    };
    let (verb, rest) = deed(here, id);
    if is_own_deed {
        Doing { verb: &verb, rest: &rest, quote: None, then: &then }.to_doer()
    } else {
        then
    }
}

fn lever_verb(here: Here, lever: ObjectId) -> &'static str {
    if here.world[lever].r#type == ObjectType::Button { "press" } else { "pull" }
}

fn in_suspense(
    tell: &mut Teller,
    who: CharacterId,
    lever: ObjectId,
    id: InteractionId,
    hands: usize,
) {
    let (here, on) = (tell.here, &tell.here.world[id].on);
    let untouched = on.together.iter().filter(|it| !here.progress().worked.contains(*it)).count();
    let (all, seconds) = (on.together.len(), count(on.window_seconds(), "second"));
    let rule = match hands {
        1 => format!(
            "It is one of {all}. With nobody to help, it stays put while you see to the rest."
        ),
        _ if hands == all => format!(
            "It is one of {all} that different players must work within {seconds}, or they spring back."
        ),
        _ => format!(
            "It is one of {all}. Each must be worked once ({untouched} still to go), and then {hands} of \
             them by different players within {seconds}."
        ),
    };
    let advice = if hands > 1 {
        "`party TEXT` counts a friend in, and whoever is `afk` is not waited for."
    } else {
        ""
    };
    tell.room(Note::new(Tone::Hint, rule).how_to_type(advice));
    let rest = format!("{}, in {}", the(here, lever), here.room.name);
    let doing =
        Doing { verb: lever_verb(here, lever), rest: &rest, quote: None, then: &Note::default() };
    tell.elsewhere(doing.to_onlooker(tell.name(who)).cue(Cue::Alert));
}
