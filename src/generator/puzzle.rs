//! One puzzle: its category, the barrier that houses its workings, and its approaches.

use super::approaches::{self, ApproachTarget};
use super::curriculum::Lesson;
use super::draft::Draft;
use super::ingredients::{Barrier, INGREDIENTS, PuzzleForm, Trait};
use super::insight;
use super::routine::{self, add_riddle, graded_hints};
use super::site::Workings;
pub use super::site::{PlacedPuzzle, PuzzleSite};
use super::text::fill;
use crate::content::format::{Approach, Category, Consequence, Keeper, Passage, PuzzleDef};
use crate::mechanisms::Kind;

/// Turns until spent attempts come back.
const RESET_DELAY: i32 = 5;

/// Until there are this many puzzles, a category that has run out of barriers is passed over.
const FRESH_PUZZLES: usize = 24;

/// One draw in this many prefers a barrier that suits the mechanism. None does for a code: half the
/// puzzles are codes, and the few barriers that suit them would be in every dungeon.
const CHOOSY_DRAWS: usize = 4;

pub fn add_puzzle(draft: &mut Draft, form: PuzzleForm, site: PuzzleSite) -> PlacedPuzzle {
    add_lesson(draft, &Lesson::Routine { form, harder: 0 }, site)
}

pub fn add_lesson(draft: &mut Draft, lesson: &Lesson, site: PuzzleSite) -> PlacedPuzzle {
    let form = match lesson {
        Lesson::Routine { form: PuzzleForm::Riddle, .. } if draft.dice.below(3) > 0 => {
            return add_keeper(draft, site);
        }
        Lesson::Routine { form, .. } | Lesson::Crew { form, .. } => form.housed_like(),
        Lesson::Insight(insight) => insight::housed_like(insight.kind),
        Lesson::Finale => PuzzleForm::Combination,
    };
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
        def.description.extend([" ", draft.wording(&INGREDIENTS.props.optional)]);
        traits.push(Trait::Obstacle);
        traits.extend(site.direction.map(|_| Trait::Passage));
    } else {
        let workings = match *lesson {
            Lesson::Routine { form, harder } => routine::alone(draft, form, harder, &id, &site),
            Lesson::Crew { form, difficulty, is_first } => {
                routine::for_a_crew(draft, form, difficulty, is_first, room)
            }
            Lesson::Insight(ref insight) => insight::make(draft, insight, &id, &site),
            Lesson::Finale => insight::finale(draft, &id, &site),
        };
        def = with_workings(draft, def, barrier, room, workings);
        traits.extend(
            def.r#type.filter(|kind| !kind.is_board() && !kind.is_crew()).map(|_| Trait::Sequence),
        );
    }
    def.solutions = make_approaches(draft, category, &traits, &barrier.name);
    if let Some(power) = site.power {
        let told = draft.wording(&INGREDIENTS.props.powered);
        def.description.extend([" ", &fill(told, &[("room", draft.room_name(power.room))])]);
        def.prerequisite_puzzle_id = Some(power.id);
    }
    def.description += &site.aside;
    let text = fill(draft.wording(&INGREDIENTS.props.solved), &[("beyond", &site.beyond)]);
    def.changes = vec![Passage { text, when: Some(id.clone().into()), ..Passage::default() }];
    (def.reward_id, def.completion_effects) = (site.reward, site.effects);
    draft.pack.rooms[room].puzzles.push(id.clone());
    draft.pack.puzzles.push(def);
    PlacedPuzzle { id, room }
}

/// Draws a category by the room's weights, then one of its barriers.
fn draw_barrier(draft: &mut Draft, room: usize, form: PuzzleForm) -> (Category, &'static Barrier) {
    let room_draft = &draft.rooms[room];
    let mut weights = INGREDIENTS.balance.category_weights(room_draft.kind, draft.biome);
    // Any barrier can take any controls, but not every one makes sense with none.
    let possible = |barrier: &Barrier| {
        (form != PuzzleForm::Obstacle || barrier.forms.contains(&form))
            && !barrier.not_in.contains(&draft.biome)
    };
    let fits = |barrier: &Barrier| possible(barrier) && room_draft.has_room_for(&barrier.name);
    let early = draft.pack.puzzles.len() < FRESH_PUZZLES;
    for (weight, category) in weights.iter_mut().zip(Category::ALL) {
        let bag = &draft.bags.barriers[category];
        *weight *= u32::from(if early { bag.has_unseen(fits) } else { bag.has(possible) });
    }
    let category = Category::ALL[draft.dice.weighted(&weights).unwrap_or(0)];
    let bag = draft.bags.barriers.get_mut(&category).expect("every category has barriers");
    let is_choosy = form != PuzzleForm::Combination && draft.dice.below(CHOOSY_DRAWS) == 0;
    let suits = |barrier: &Barrier| is_choosy && barrier.forms.contains(&form);
    (category, bag.best_fitting(&mut draft.dice, fits, suits))
}

fn make_approaches(
    draft: &mut Draft,
    category: Category,
    traits: &[Trait],
    name: &str,
) -> Vec<Approach> {
    let subject = ApproachTarget { category, traits, name };
    let made = approaches::make(draft, &subject);
    let materials = made.iter().flat_map(Approach::materials);
    draft.wanted.extend(materials.map(|(id, _)| id.clone()));
    made
}

fn with_workings(
    draft: &mut Draft,
    dressed: PuzzleDef,
    barrier: &Barrier,
    room: usize,
    workings: Workings,
) -> PuzzleDef {
    let Workings { data, text, noun, hints } = workings;
    let mut def = PuzzleDef {
        id: dressed.id,
        name: dressed.name,
        description: format!(
            "{} {}",
            dressed.description,
            draft.fill_prose(&text, &[("works", &barrier.works)])
        ),
        category: dressed.category,
        difficulty: dressed.difficulty,
        solved_message: Some(draft.fill_prose(&barrier.opens, &[])),
        hints: graded_hints(draft, hints),
        ..data
    };
    if draft.rooms[room].has_room_for(&noun) {
        draft.rooms[room].claim(&noun);
        def.keywords = vec![format!("{noun}s"), noun];
    }
    if matches!(def.r#type, Some(Kind::Combination | Kind::Pattern | Kind::Logic | Kind::Riddle)) {
        (def.max_attempts, def.reset_delay) = (Some(draft.tier.attempts), Some(RESET_DELAY));
    }
    def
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
