//! Things as a room or a pack lists them, with what can be done with each.

use smol_str::SmolStr;

use super::{player, prompts, puzzle};
use crate::content::format::{Consequence, ObjectType};
use crate::game::event::Pile;
use crate::game::present::phrases::{handle, typeable};
use crate::game::present::reasons::object_state;
use crate::game::query::{Here, dangers, objects, puzzles, things, trials};
use crate::game::state::Target;
use crate::game::view::{Choice, InventoryView, Status, ThingKind, ThingView};
use crate::rules::character::CharacterId;
use crate::rules::tables::TABLES;
use crate::world::{ObjectId, PuzzleId};

fn actions(verbs: &[&str], typed: &str) -> Vec<Choice> {
    let label = |verb: &str| {
        let mut letters = verb.chars();
        SmolStr::from_iter(
            letters.next().map(|it| it.to_ascii_uppercase()).into_iter().chain(letters),
        )
    };
    verbs.iter().map(|verb| Choice::doing(label(verb), verb, typed)).collect()
}

/// An interaction may have the verb of a button that is there anyway.
fn joined(mut usual: Vec<Choice>, authored: Vec<Choice>) -> Vec<Choice> {
    for choice in authored {
        usual.extend(Some(choice).filter(|it| usual.iter().all(|own| own.label != it.label)));
    }
    usual
}

/// A thing with a button for each verb.
fn plain(here: Here, kind: ThingKind, target: &Target, verbs: &[&str]) -> ThingView {
    let (name, _) = things::label(here, target);
    let actions = actions(verbs, &handle(here, target.clone()));
    ThingView { name: name.into(), kind, quantity: 1, state: None, unsolved: false, actions }
}

/// `None` for what a room does not list.
pub fn thing(here: Here, who: CharacterId, target: &Target) -> Option<ThingView> {
    let with = |kind, verbs: &[&str]| plain(here, kind, target, verbs);
    let state = |word: &str| Some(word.into());
    Some(match *target {
        Target::Puzzle(puzzle) => {
            let view = puzzle_thing(here, puzzle);
            ThingView { actions: joined(view.actions, prompts::on(here, target)), ..view }
        }
        Target::FarGate(_) => {
            ThingView { state: state("opens from this side"), ..with(ThingKind::Object, &["open"]) }
        }
        Target::Object(id) => {
            let verbs: &[&str] = match (&here.world[id].text, &here.world[id].split_clue_for) {
                (Some(_), Some(_)) => &["read", "copy"],
                (Some(_), None) => &["read"],
                (None, _) => &["examine"],
            };
            let kind =
                if objects::is_person(here, id) { ThingKind::Keeper } else { ThingKind::Object };
            let view = with(kind, &[object_verbs(here, who, id), verbs].concat());
            ThingView {
                state: object_state(here, id).map(Into::into),
                actions: joined(view.actions, prompts::on(here, target)),
                ..view
            }
        }
        Target::Item(item) => {
            let quantity = here.floor().count(here.world.written(item));
            ThingView { quantity, ..with(ThingKind::Item, &["take", "examine"]) }
        }
        Target::Trap(_) => {
            ThingView { state: state("armed"), ..with(ThingKind::Danger, &["disarm", "examine"]) }
        }
        Target::Hazard(_) => with(ThingKind::Danger, &["examine"]),
        Target::Warden => {
            let quantity = dangers::wardens(here).count() as u32;
            ThingView { quantity, ..with(ThingKind::Danger, &["attack", "examine"]) }
        }
        Target::SideWay(_) => {
            let view = with(ThingKind::Way, &[]);
            ThingView { actions: actions(&["enter"], &typeable(&view.name, "way")), ..view }
        }
        Target::Detail(_) => with(ThingKind::Detail, &["examine"]),
        Target::Person(who) => person(here, who),
        Target::MultiPart(_)
        | Target::Approach(_)
        | Target::Part(..)
        | Target::Exit(_)
        | Target::Room(_)
        | Target::Trial => {
            return None;
        }
    })
}

fn object_verbs(here: Here, who: CharacterId, object: ObjectId) -> &'static [&'static str] {
    match here.world[object].r#type {
        ObjectType::Scenery | ObjectType::Readable => &[],
        ObjectType::Person => &["talk"],
        _ if objects::is_worked(here, object) && !objects::is_sprung(here, object) => &[],
        ObjectType::Door | ObjectType::Container => &["open"],
        ObjectType::Lever => &["pull"],
        ObjectType::Button => &["press"],
        ObjectType::Hold if here.player(who).visit.holding == Some(object) => &["release", "wedge"],
        ObjectType::Hold if objects::is_on(here, object) => &["wedge"],
        ObjectType::Hold => &["hold", "wedge"],
    }
}

/// The ways to work an object.
pub fn object_actions(here: Here, who: CharacterId, object: ObjectId) -> Vec<Choice> {
    joined(
        actions(object_verbs(here, who, object), &handle(here, object)),
        prompts::on(here, &Target::Object(object)),
    )
}

pub fn person(here: Here, who: CharacterId) -> ThingView {
    let other = here.player(who);
    let verbs: &[&str] = match () {
        () if other.is_downed() => &["revive", "examine"],
        () if here.is_plain() => &[],
        () => &["examine", "assist"],
    };
    let mut person = plain(here, ThingKind::Person, &Target::Person(who), verbs);
    if other.visit.is_in_crew {
        person.actions.push(Choice::doing("Join crew", "crew with", other.name()));
    } else if trials::is_in_one(here, who) {
        person.actions.push(Choice::doing("Join trial", "trial join", other.name()));
    }
    let others =
        [("Follow", "follow"), ("Gesture", "socials")].into_iter().filter(|_| !other.is_downed());
    person.actions.extend(others.map(|(label, verb)| Choice::doing(label, verb, other.name())));
    ThingView { state: player::conditions(here, who).first().map(Into::into), ..person }
}

fn puzzle_thing(here: Here, id: PuzzleId) -> ThingView {
    let (puzzle, status) = (&here.world[id], puzzle::status(here, id));
    let failed = puzzles::has_failed(here, id);
    let state = match (status, puzzles::consequence(puzzle)) {
        (Status::Solved, Some(_)) => "answered",
        (Status::Solved, None) => "solved",
        (Status::Locked, _) => "locked",
        (_, Some(Consequence::BecomeHostile)) if failed => "hostile",
        (_, Some(Consequence::Disappear)) if failed => "gone for now",
        (_, Some(_)) if failed => "silent",
        (_, None) if failed => "failed",
        (Status::Penalized, _) => "damaged",
        _ => "unsolved",
    };
    let unsolved = status != Status::Solved;
    let (kind, verbs): (_, &[&str]) = match puzzle.keeper {
        Some(_) => (ThingKind::Keeper, &["talk", "examine"]),
        None if puzzle.mechanism.is_none() && unsolved && !puzzle.def.solutions.is_empty() => {
            (ThingKind::Puzzle, &["examine", "interact"])
        }
        None => (ThingKind::Puzzle, &["examine"]),
    };
    ThingView {
        state: Some(state.into()),
        unsolved,
        ..plain(here, kind, &Target::Puzzle(id), verbs)
    }
}

pub fn inventory(here: Here, who: CharacterId) -> InventoryView {
    let member = &here.player(who).member;
    let item = |id, verbs: &[&str]| {
        let (world, view) = (here.world, plain(here, ThingKind::Item, &Target::Item(id), &[]));
        let others =
            objects::piles(world, &member.items).chain(objects::piles(world, here.floor()));
        // Its place among namesakes differs between the pack and the floor, and its id does not.
        let has_namesake =
            others.into_iter().any(|(other, _)| other != id && world[other].name == view.name);
        let typed = if has_namesake {
            world.written(id).clone()
        } else {
            typeable(&view.name, world.written(id))
        };
        ThingView { actions: actions(verbs, &typed), ..view }
    };
    let carried = |(id, quantity): Pile| {
        let it = &here.world[id];
        let is_usable = it.heals.is_some() || it.repairs || it.insulates;
        let verbs: &[&str] =
            if is_usable { &["examine", "use", "drop"] } else { &["examine", "drop"] };
        ThingView { quantity, ..item(id, verbs) }
    };
    let shared = |key| {
        let view = item(key, &["examine"]);
        ThingView { actions: joined(view.actions.clone(), prompts::with(here, key)), ..view }
    };
    InventoryView {
        carried: objects::piles(here.world, &member.items).map(carried).collect(),
        party_pack: objects::party_pack(here).map(shared).collect(),
        plain: here.is_plain(),
        coins: member.coins,
        charges: member.charges,
        max_charges: TABLES.toolkit_charges,
        toolkit_broken: member.toolkit_broken,
    }
}
