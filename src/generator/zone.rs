//! What each puzzle of a zone guards, and how the zone's gate comes to need them all.

use super::draft::{Draft, effect, one_of};
use super::furnish::{add_chest, furnish};
use super::ingredients::PuzzleForm;
use super::layout::{Doorway, Task, Zone};
use super::puzzle::{PlacedPuzzle, PuzzleSite, add_puzzle};
use super::shuffle_bag::ShuffleBag;
use super::supplies::stock_sanctuaries;
use crate::content::format::{Effect, EffectType, Item, MultiPart, Object, ObjectType, Reward};
use crate::rules::Id;
use crate::rules::text::list;

/// Three zones hold twelve mechanisms or more: a whole bag.
const ZONES_TO_A_BAG: usize = 3;

/// What a zone's tasks have left for its gate.
#[derive(Default)]
struct GateNeeds {
    clue_room: Option<usize>,
    keyed: bool,
    power: Option<PlacedPuzzle>,
    parts: Vec<PlacedPuzzle>,
}

pub fn fill_zones(draft: &mut Draft, zones: &[Zone]) {
    stock_sanctuaries(draft);
    let mut gate_forms = Vec::new();
    for (index, zone) in zones.iter().enumerate() {
        if index % ZONES_TO_A_BAG == 0 {
            gate_forms = draw_gate_forms(draft);
        }
        let last = index + 1 == zones.len();
        let needs = set_tasks(draft, zone, last);
        let form = gate_forms[index % ZONES_TO_A_BAG];
        set_gate(draft, zone, form, needs, index % 2 == 0);
        furnish(draft, zone);
    }
}

/// Gates draw first from a fresh bag, because they need mechanisms with clues.
fn draw_gate_forms(draft: &mut Draft) -> Vec<PuzzleForm> {
    draft.bags.forms = ShuffleBag::new(PuzzleForm::MECHANISMS);
    let mut draw = || *draft.bags.forms.fitting(&mut draft.dice, |form| form.has_clues());
    (0..ZONES_TO_A_BAG).map(|_| draw()).collect()
}

fn set_tasks(draft: &mut Draft, zone: &Zone, last: bool) -> GateNeeds {
    let mut needs = GateNeeds::default();
    for (index, &task) in zone.tasks.iter().enumerate() {
        let room = match task {
            Task::Alcove(room) => room,
            Task::Wing(way) | Task::Deep(way) => {
                let made = add_task_puzzle(draft, zone, PuzzleSite::across(way));
                draft.exit(way).gate = Some(made.id.into());
                way.to
            }
        };
        let more_to_come = index + 1 < zone.tasks.len();
        match task {
            Task::Wing(_) if needs.clue_room.is_none() => needs.clue_room = Some(room),
            Task::Wing(_) => {
                let (key, _) = add_locked_door(draft, zone.onward, room);
                add_chest(draft, room, vec![one_of(&key)]);
                needs.keyed = true;
            }
            _ if last => {
                let site = part_site(draft, room, needs.parts.len());
                needs.parts.push(add_task_puzzle(draft, zone, site));
            }
            _ if !needs.keyed && (more_to_come || draft.dice.below(3) > 0) => {
                guard_key(draft, zone, room);
                needs.keyed = true;
            }
            _ => needs.power = Some(guard_power(draft, zone, room)),
        }
    }
    needs
}

/// Its clues are beside it, or in a room that is open from the zone's entrance.
fn add_task_puzzle(draft: &mut Draft, zone: &Zone, mut site: PuzzleSite) -> PlacedPuzzle {
    let form = *draft.bags.forms.draw(&mut draft.dice);
    if draft.dice.below(2) == 0 {
        site.clue_rooms = draft.dice.pick(&zone.open).into_iter().copied().collect();
    }
    add_puzzle(draft, form, site)
}

fn guard_key(draft: &mut Draft, zone: &Zone, room: usize) {
    let (key, name) = add_locked_door(draft, zone.onward, room);
    let mut site = PuzzleSite::before(room, format!("a niche where the {name} hangs"));
    site.reward = Some(draft.add_reward(Reward { items: vec![one_of(&key)], ..Reward::default() }));
    add_task_puzzle(draft, zone, site);
}

fn guard_power(draft: &mut Draft, zone: &Zone, room: usize) -> PlacedPuzzle {
    let fed = draft.room_name(zone.onward.from);
    let mut site = PuzzleSite::before(room, format!("the main switch for the {fed}"));
    site.effects = message(format!("You throw the switch. Something hums in the {fed}."));
    add_task_puzzle(draft, zone, site)
}

/// Puts a locked door across `way`. Returns its key's id and name.
fn add_locked_door(draft: &mut Draft, way: Doorway, kept_in: usize) -> (Id, String) {
    let stuff = draft.bags.key_stuffs.draw(&mut draft.dice);
    let (key, name) = draft.unique_id_and_name(&format!("{stuff} Key"));
    let stuff = stuff.to_lowercase();
    let (door_room, key_room) = (draft.room_name(way.from), draft.room_name(kept_in));
    let item = Item {
        id: key.clone(),
        name: name.clone(),
        description: format!("A heavy key with a bow of {stuff}. Its tag says \"{door_room}\"."),
        key: true,
        ..Item::default()
    };
    let door = Object {
        name: name.replace("Key", "Door"),
        r#type: ObjectType::Door,
        description: format!(
            "It stands across {}, and its keyhole is ringed with {stuff}. \
             Stencilled underneath: \"Key held in the {key_room}\".",
            way.in_words()
        ),
        key: Some(key.clone()),
        ..Object::default()
    };
    draft.pack.items.push(item);
    draft.exit(way).door = Some(draft.add_object(way.from, door));
    (key, name)
}

fn part_site(draft: &Draft, room: usize, index: usize) -> PuzzleSite {
    let (part, finale) = (&draft.quest.parts[index], &draft.quest.finale);
    let mut site = PuzzleSite::before(room, format!("the housing of {part}"));
    site.aside = format!(" This is one of the fastenings of the {finale}.");
    site.effects = message(format!("You release {part}, and the {finale} shudders."));
    site
}

/// Half of its clues are beside it and half in the wing; `split` makes that half a job for two.
fn set_gate(draft: &mut Draft, zone: &Zone, form: PuzzleForm, mut needs: GateNeeds, split: bool) {
    let (way, is_finale) = (zone.onward, !needs.parts.is_empty());
    let mut site = PuzzleSite::across(way);
    if is_finale {
        draft.rooms[way.from].claim(&draft.quest.finale);
        site = part_site(draft, way.from, needs.parts.len());
    }
    site.clue_rooms = vec![way.from, needs.clue_room.unwrap_or(zone.open[0])];
    site.split = split;
    site.power = needs.power;
    let made = add_puzzle(draft, form, site);
    let gate = if is_finale {
        needs.parts.push(made);
        add_finale(draft, way, &needs.parts)
    } else {
        made.id
    };
    draft.exit(way).gate = Some(gate.into());
}

fn add_finale(draft: &mut Draft, way: Doorway, parts: &[PlacedPuzzle]) -> Id {
    let quest = draft.quest;
    let (id, name) = draft.unique_id_and_name(&quest.finale);
    let whereabouts = |(part, made): (&String, &PlacedPuzzle)| {
        format!("{part} in the {}", draft.room_name(made.room))
    };
    let held: Vec<_> = quest.parts.iter().zip(parts).map(whereabouts).collect();
    let description = format!("{} It is held by {}.", quest.finale_text, list(&held, "and"));
    draft.pack.rooms[way.from].description += &format!(" The {name} closes {}.", way.in_words());
    let legend = Some(25 + 25 * draft.stars);
    let multi_part = MultiPart {
        id: id.clone(),
        name,
        description,
        component_puzzle_ids: parts.iter().map(|made| made.id.clone()).collect(),
        reward_id: Some(draft.add_reward(Reward { legend, ..Reward::default() })),
        solved_message: Some(quest.opens.clone()),
        ..MultiPart::default()
    };
    draft.pack.multi_part_puzzles.push(multi_part);
    id
}

fn message(text: String) -> Vec<Effect> {
    effect(EffectType::Message, Id::new(), text)
}
