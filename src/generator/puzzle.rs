//! One puzzle: its category, the barrier and controls that dress it, its clues and its hints.

use super::approaches::{self, ApproachTarget};
use super::clues::{self, BareMechanism};
use super::draft::Draft;
use super::ingredients::{Barrier, ControlText, INGREDIENTS, PuzzleForm, Trait};
use super::layout::Doorway;
use super::text::fill;
use crate::content::format::{
    Approach, Category, Consequence, Direction, Effect, Hint, Keeper, Object, ObjectType,
    PuzzleDef, RiddleDef,
};
use crate::mechanisms::Kind;
use crate::rules::Id;
use crate::rules::text::list;

/// Turns until spent attempts come back.
const RESET_DELAY: i32 = 5;

/// Until there are this many puzzles, a category that has run out of barriers is passed over.
const FRESH_PUZZLES: usize = 24;

/// Where a puzzle stands and what it is for.
#[derive(Default)]
pub struct PuzzleSite {
    room: usize,
    /// What it keeps the party from, as in "the north doorway".
    beyond: String,
    direction: Option<Direction>,
    /// Ends its description.
    pub aside: String,
    /// Its clues are shared out among these. With none, they lie beside it.
    pub clue_rooms: Vec<usize>,
    /// Whether a clue in another room is a split clue.
    pub split: bool,
    /// The puzzle that must be solved first.
    pub power: Option<PlacedPuzzle>,
    pub reward: Option<Id>,
    pub effects: Vec<Effect>,
}

impl PuzzleSite {
    pub fn before(room: usize, beyond: String) -> Self {
        Self { room, beyond, ..Self::default() }
    }

    pub fn across(way: Doorway) -> Self {
        Self { direction: Some(way.direction), ..Self::before(way.from, way.in_words()) }
    }
}

pub struct PlacedPuzzle {
    pub id: Id,
    pub room: usize,
}

pub fn add_puzzle(draft: &mut Draft, form: PuzzleForm, site: PuzzleSite) -> PlacedPuzzle {
    if form == PuzzleForm::Riddle && draft.dice.below(3) > 0 {
        return add_keeper(draft, site);
    }
    let room = site.room;
    let (category, barrier) = draw_barrier(draft, room, form);
    let (id, name) = draft.unique_id_and_name(&barrier.name);
    draft.rooms[room].claim(&name);
    let mut def = PuzzleDef {
        id: id.clone(),
        name,
        description: draft.fill_prose(&barrier.text, &[("beyond", &site.beyond)]),
        category: Some(category),
        difficulty: Some(draft.stars as i32),
        ..PuzzleDef::default()
    };
    let mut traits = barrier.traits.clone();
    if form == PuzzleForm::Obstacle {
        traits.push(Trait::Obstacle);
        traits.extend(site.direction.map(|_| Trait::Passage));
    } else {
        def = with_mechanism(draft, def, form, barrier, &site);
        traits.extend(def.r#type.filter(|kind| !kind.is_board()).map(|_| Trait::Sequence));
    }
    def.solutions = make_approaches(draft, category, &traits, &barrier.name);
    if let Some(power) = site.power {
        let source = draft.room_name(power.room);
        def.description += &format!(" It takes its power from a switch in the {source}.");
        def.prerequisite_puzzle_id = Some(power.id);
    }
    def.description += &site.aside;
    (def.reward_id, def.completion_effects) = (site.reward, site.effects);
    draft.pack.rooms[room].puzzles.push(id.clone());
    draft.pack.puzzles.push(def);
    PlacedPuzzle { id, room }
}

/// Draws a category by the room's weights, then one of its barriers that suits `form`.
fn draw_barrier(draft: &mut Draft, room: usize, form: PuzzleForm) -> (Category, &'static Barrier) {
    let room_draft = &draft.rooms[room];
    let mut weights = INGREDIENTS.balance.category_weights(room_draft.kind, draft.biome);
    // Any barrier can take any controls, but not every one makes sense with none.
    let possible =
        |barrier: &Barrier| form != PuzzleForm::Obstacle || barrier.forms.contains(&form);
    let fits = |barrier: &Barrier| possible(barrier) && room_draft.has_room_for(&barrier.name);
    let early = draft.pack.puzzles.len() < FRESH_PUZZLES;
    for (weight, category) in weights.iter_mut().zip(Category::ALL) {
        let bag = &draft.bags.barriers[category];
        *weight *= u32::from(if early { bag.has_unseen(fits) } else { bag.has(possible) });
    }
    let category = Category::ALL[draft.dice.weighted(&weights).unwrap_or(0)];
    let bag = draft.bags.barriers.get_mut(&category).expect("every category has barriers");
    (category, bag.best_fitting(&mut draft.dice, fits, |barrier| barrier.forms.contains(&form)))
}

fn make_approaches(
    draft: &mut Draft,
    category: Category,
    traits: &[Trait],
    name: &str,
) -> Vec<Approach> {
    let subject = ApproachTarget { category, traits, name };
    let made = approaches::make(&mut draft.dice, draft.tier, &subject);
    let materials = made.iter().flat_map(Approach::materials);
    draft.wanted.extend(materials.map(|(id, _)| id.clone()));
    made
}

fn draw_control(draft: &mut Draft, room: usize, form: PuzzleForm) -> &'static ControlText {
    let bag = draft.bags.controls.get_mut(&form).expect("every mechanism has controls");
    bag.best(&mut draft.dice, |control| draft.rooms[room].has_room_for(&control.noun))
}

fn with_mechanism(
    draft: &mut Draft,
    dressed: PuzzleDef,
    form: PuzzleForm,
    barrier: &Barrier,
    site: &PuzzleSite,
) -> PuzzleDef {
    let control = draw_control(draft, site.room, form);
    let BareMechanism { data, things, clues, hints } = match form {
        PuzzleForm::Cipher => {
            let watchword = draft.bags.watchwords.draw(&mut draft.dice);
            clues::cipher(&mut draft.dice, draft.tier, watchword)
        }
        PuzzleForm::Riddle => {
            let riddle_id = Some(add_riddle(draft, None));
            BareMechanism::without_clues(PuzzleDef { riddle_id, ..clues::of_kind(Kind::Riddle) })
        }
        _ => clues::make(&mut draft.dice, draft.tier, form, control),
    };
    let (count, things) = (clues::in_words(things.len()), list(&things, "and"));
    let slots = [("works", barrier.works.as_str()), ("count", count), ("things", &things)];
    let mut def = PuzzleDef {
        id: dressed.id,
        name: dressed.name,
        description: format!("{} {}", dressed.description, draft.fill_prose(&control.text, &slots)),
        category: dressed.category,
        difficulty: dressed.difficulty,
        solved_message: Some(draft.fill_prose(&barrier.opens, &[])),
        hints: graded_hints(draft, hints),
        ..data
    };
    if draft.rooms[site.room].has_room_for(&control.noun) {
        draft.rooms[site.room].claim(&control.noun);
        def.keywords = vec![control.noun.clone(), format!("{}s", control.noun)];
    }
    if matches!(def.r#type, Some(Kind::Combination | Kind::Pattern | Kind::Logic | Kind::Riddle)) {
        (def.max_attempts, def.reset_delay) = (Some(draft.tier.attempts), Some(RESET_DELAY));
    }
    leave_clues(draft, &mut def, &clues, site);
    def
}

/// The nudge is free. The method takes an easy check, and the answer a harder one.
fn graded_hints(draft: &Draft, texts: impl IntoIterator<Item = String>) -> Vec<Hint> {
    let checks = [0, draft.tier.check - 2, draft.tier.check];
    let hint = |(text, reveal_dc)| Hint { text, reveal_dc, ..Hint::default() };
    texts.into_iter().zip(checks).map(hint).collect()
}

/// Writes the clues on notes, and tells the puzzle where the notes are.
fn leave_clues(draft: &mut Draft, def: &mut PuzzleDef, lines: &[String], site: &PuzzleSite) {
    if lines.is_empty() {
        return;
    }
    let rooms = if site.clue_rooms.is_empty() { &[site.room][..] } else { &site.clue_rooms };
    let mut places = Vec::new();
    for (index, &room) in rooms.iter().enumerate() {
        let share = |index: usize| index * lines.len() / rooms.len();
        let part = match rooms.len() {
            1 => String::new(),
            parts => format!(", part {} of {parts}", index + 1),
        };
        let body = lines[share(index)..share(index + 1)].join(" ");
        let room_draft = &draft.rooms[room];
        let blank = draft.bags.notes.fitting(&mut draft.dice, |o| room_draft.has_room_for(&o.name));
        let remote = room != site.room;
        let note = Object {
            r#type: ObjectType::Readable,
            text: Some(format!("{} ({}){part}: {body}", def.name, draft.room_name(site.room))),
            split_clue_for: (site.split && remote).then(|| def.id.clone()),
            ..blank.clone()
        };
        let there =
            if remote { format!("in the {}", draft.room_name(room)) } else { "here".into() };
        places.push(format!("the {} {there}", note.name.to_lowercase()));
        def.clues.require(draft.add_object(room, note));
    }
    let pointer = draft.bags.pointers.draw(&mut draft.dice);
    def.description += &format!(" {}", fill(pointer, &[("notes", &list(&places, "and"))]));
}

fn add_riddle(draft: &mut Draft, correct_message: Option<String>) -> Id {
    let [least, most] = draft.tier.riddles;
    let riddle =
        draft.bags.riddles.fitting(&mut draft.dice, |each| (least..=most).contains(&each.level));
    let id = format!("riddle-{}", draft.pack.riddles.len() + 1);
    let answer = format!("Type `answer {}`.", riddle.answers[0]);
    draft.pack.riddles.push(RiddleDef {
        id: id.clone(),
        question: riddle.question.clone(),
        accepted_answers: riddle.answers.clone(),
        replies: riddle.replies(),
        hints: graded_hints(draft, riddle.hints.iter().cloned().chain([answer])),
        difficulty: Some(riddle.level),
        correct_message,
        ..RiddleDef::default()
    });
    id
}

pub fn add_keeper(draft: &mut Draft, site: PuzzleSite) -> PlacedPuzzle {
    let room = site.room;
    let room_draft = &draft.rooms[room];
    let speaker = draft.bags.keepers.fitting(&mut draft.dice, |k| room_draft.has_room_for(&k.name));
    let (id, name) = draft.unique_id_and_name(&speaker.name);
    draft.rooms[room].claim(&name);
    let keeper = Keeper {
        id: id.clone(),
        name,
        riddle_id: add_riddle(draft, Some(speaker.yields.clone())),
        description: fill(&speaker.text, &[("beyond", &site.beyond)]) + &site.aside,
        greeting_message: Some(speaker.greeting.clone()),
        max_wrong_answers: Some(draft.tier.attempts),
        failure_consequence: draft.dice.pick(Consequence::ALL).copied(),
        blocks_passage: site.direction.is_some(),
        blocked_direction: site.direction,
        reward_id: site.reward,
        completion_effects: site.effects,
        solutions: make_approaches(
            draft,
            Category::Logic,
            &[Trait::Keeper, Trait::Sequence],
            &speaker.name,
        ),
        ..Keeper::default()
    };
    draft.pack.rooms[room].npcs.push(id.clone());
    draft.pack.riddle_npcs.push(keeper);
    PlacedPuzzle { id, room }
}
