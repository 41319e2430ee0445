//! What each puzzle of a zone guards, and how the zone's gate comes to need them all.

use super::curriculum::{Curriculum, Lesson, ZONES_TO_A_CHAPTER};
use super::draft::{Draft, effect};
use super::furnish::furnish;
use super::ingredients::INGREDIENTS;
use super::layout::{Doorway, Task, Zone};
use super::puzzle::{PlacedPuzzle, PuzzleSite, add_lesson};
use super::supplies::stock_sanctuaries;
use super::text::fill;
use crate::content::format::{Condition, Effect, EffectType, MultiPart, Passage, Reward};
use crate::rules::Id;
use crate::rules::text::list;

/// What a zone's tasks have left for its gate.
#[derive(Default)]
struct GateNeeds {
    clue_room: Option<usize>,
    /// Puzzles that each draw a bolt on it.
    bolts: Vec<Id>,
    /// What it says of those.
    aside: String,
    power: Option<PlacedPuzzle>,
    parts: Vec<PlacedPuzzle>,
}

pub fn fill_zones(draft: &mut Draft, zones: &[Zone]) {
    stock_sanctuaries(draft);
    let (mut curriculum, mut chapter) = (Curriculum::new(), Vec::new());
    for (index, zone) in zones.iter().enumerate() {
        if index % ZONES_TO_A_CHAPTER == 0 {
            chapter = curriculum.chapter(&mut draft.dice, draft.tier, zones.len() - index);
        }
        let lessons = &chapter[index % ZONES_TO_A_CHAPTER];
        let needs =
            set_tasks(draft, zone, &mut lessons.tasks.iter().cycle(), index + 1 == zones.len());
        set_gate(draft, zone, &lessons.gate, needs, index % 2 == 0);
        furnish(draft, zone);
    }
}

/// The lessons that a zone's tasks have yet to take.
type Lessons<'a> = std::iter::Cycle<std::slice::Iter<'a, Lesson>>;

fn set_tasks(draft: &mut Draft, zone: &Zone, lessons: &mut Lessons, last: bool) -> GateNeeds {
    let mut needs = GateNeeds::default();
    for (index, &task) in zone.tasks.iter().enumerate() {
        let room = match task {
            Task::Alcove(room) => room,
            Task::Wing(way) if needs.clue_room.is_some() => {
                let id = guard_bolt(draft, zone, lessons, &mut needs, PuzzleSite::across(way));
                draft.exit(way).gate = Some(id.into());
                continue;
            }
            Task::Wing(way) | Task::Deep(way) => {
                let made = add_task_puzzle(draft, zone, lessons, PuzzleSite::across(way));
                draft.exit(way).gate = Some(made.id.into());
                way.to
            }
        };
        let more_to_come = index + 1 < zone.tasks.len();
        match task {
            Task::Wing(_) => needs.clue_room = Some(room),
            _ if last => {
                let site = part_site(draft, room, needs.parts.len());
                needs.parts.push(add_task_puzzle(draft, zone, lessons, site));
            }
            _ if needs.bolts.is_empty() && (more_to_come || draft.dice.below(2) == 0) => {
                let site = PuzzleSite::before(room, "a winch alcove".to_owned());
                guard_bolt(draft, zone, lessons, &mut needs, site);
            }
            _ => needs.power = Some(guard_power(draft, zone, lessons, room)),
        }
    }
    needs
}

/// Its clues are beside it or, more often at higher tiers, in a room that is open from the zone's entrance.
fn add_task_puzzle(
    draft: &mut Draft,
    zone: &Zone,
    lessons: &mut Lessons,
    mut site: PuzzleSite,
) -> PlacedPuzzle {
    site.neighbourhood.clone_from(&zone.open);
    if draft.dice.roll(4) < draft.stars {
        site.clue_rooms = draft.dice.pick(&zone.open).into_iter().copied().collect();
    }
    add_lesson(draft, lessons.next().expect("a cycle has no end"), site)
}

/// A puzzle that draws a bolt on the zone's gate.
fn guard_bolt(
    draft: &mut Draft,
    zone: &Zone,
    lessons: &mut Lessons,
    needs: &mut GateNeeds,
    mut site: PuzzleSite,
) -> Id {
    let bolt = format!("{} bolt", draft.wording(&INGREDIENTS.props.bolt_stuffs));
    let told = draft.wording(&INGREDIENTS.props.bolted);
    let [here, gate] = [site.room, zone.onward.from].map(|room| draft.room_name(room));
    needs.aside.extend([" ", &fill(told, &[("bolt", &bolt), ("room", here)])]);
    site.aside = format!(" A cable runs from here to the {bolt} in the {gate}.");
    site.effects = message(format!("The cable jerks. Over in the {gate}, the {bolt} slides back."));
    let made = add_task_puzzle(draft, zone, lessons, site);
    needs.bolts.push(made.id.clone());
    made.id
}

fn guard_power(draft: &mut Draft, zone: &Zone, lessons: &mut Lessons, room: usize) -> PlacedPuzzle {
    let fed = draft.room_name(zone.onward.from);
    let mut site = PuzzleSite::before(room, "a switch closet".to_owned());
    site.aside = format!(" The switch is labelled \"{fed}\".");
    site.effects = message(format!("The switch goes over. Something hums in the {fed}."));
    add_task_puzzle(draft, zone, lessons, site)
}

fn part_site(draft: &mut Draft, room: usize, index: usize) -> PuzzleSite {
    let (part, finale) = (&draft.quest.parts[index], &draft.quest.finale);
    let mut site = PuzzleSite::before(room, format!("the recess that houses {part}"));
    site.aside =
        format!(" {}", fill(draft.wording(&INGREDIENTS.props.fastenings), &[("finale", finale)]));
    site.effects = message(format!("With {part} released, the {finale} shudders."));
    site
}

/// One of its clues is in the wing, and `split` makes any writing there a job for two.
fn set_gate(draft: &mut Draft, zone: &Zone, lesson: &Lesson, mut needs: GateNeeds, split: bool) {
    let (way, is_finale) = (zone.onward, !needs.parts.is_empty());
    let mut site = PuzzleSite::across(way);
    if is_finale {
        draft.rooms[way.from].claim(&draft.quest.finale);
        site = part_site(draft, way.from, needs.parts.len());
    }
    site.clue_rooms = vec![way.from, needs.clue_room.unwrap_or(zone.open[0])];
    site.split = split;
    site.power = needs.power;
    site.aside += &needs.aside;
    site.neighbourhood.clone_from(&zone.open);
    let made = add_lesson(draft, lesson, site);
    let gate = if is_finale {
        needs.parts.push(made);
        add_finale(draft, way, &needs.parts)
    } else {
        made.id
    };
    let mut gate = Condition::from(gate);
    if let (false, Some(def)) = (needs.bolts.is_empty(), draft.pack.puzzles.last_mut()) {
        // Until the bolts are drawn, the solved lock goes on saying where they are worked.
        let text = format!("This much is done.{}", needs.aside);
        let still_bolted = Passage { text, when: Some(gate.clone()), ..Passage::default() };
        needs.bolts.into_iter().for_each(|bolt| gate.require(bolt));
        def.changes.iter_mut().for_each(|open| open.when = Some(gate.clone()));
        def.changes.insert(0, still_bolted);
    }
    draft.exit(way).gate = Some(gate);
}

fn add_finale(draft: &mut Draft, way: Doorway, parts: &[PlacedPuzzle]) -> Id {
    let quest = draft.quest;
    let (id, name) = draft.unique_id_and_name(&quest.finale);
    let whereabouts = |(part, made): (&String, &PlacedPuzzle)| {
        format!("{part} in the {}", draft.room_name(made.room))
    };
    let held: Vec<_> = quest.parts.iter().zip(parts).map(whereabouts).collect();
    let description = format!("{} It is held by {}.", quest.finale_text, list(&held, "and"));
    draft.describe(way.from, &format!("The {name} stands at {}.", way.in_words()));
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
