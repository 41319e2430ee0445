//! One puzzle: its category, the barrier and controls that dress it, its clues and its hints.

use super::approaches::{self, Subject};
use super::clues::{self, Enigma};
use super::deck::fill;
use super::layout::Way;
use super::library::{Barrier, Control, Form, LIBRARY, Trait};
use super::mason::Mason;
use super::ward::passage;
use crate::content::format::{
    Approach, Category, Consequence, Direction, Effect, Hint, Keeper, Object, ObjectType,
    PuzzleDef, RiddleDef,
};
use crate::rules::Id;
use crate::rules::mechanism::Kind;
use crate::rules::text::list;

/// Turns until spent attempts come back.
const RESET_DELAY: i32 = 5;

/// Until there are this many puzzles, a category that has run out of barriers is passed over.
const FRESH_PUZZLES: usize = 24;

/// Where a puzzle stands and what it is for.
#[derive(Default)]
pub struct Site {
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
    pub power: Option<Made>,
    pub reward: Option<Id>,
    pub effects: Vec<Effect>,
}

impl Site {
    pub fn before(room: usize, beyond: String) -> Self {
        Self { room, beyond, ..Self::default() }
    }

    pub fn across(way: Way) -> Self {
        Self { direction: Some(way.direction), ..Self::before(way.from, passage(way)) }
    }
}

pub struct Made {
    pub id: Id,
    pub room: usize,
}

impl Mason {
    pub fn puzzle(&mut self, form: Form, site: Site) -> Made {
        if form == Form::Riddle && self.dice.below(3) > 0 {
            return self.keeper(site);
        }
        let room = site.room;
        let (category, barrier) = self.barrier(room, form);
        let (id, name) = self.christen(&barrier.name);
        self.plots[room].claim(&name);
        let mut def = PuzzleDef {
            id: id.clone(),
            name,
            description: self.flavour(&barrier.text, &[("beyond", &site.beyond)]),
            category: Some(category),
            difficulty: Some(self.stars as i32),
            ..PuzzleDef::default()
        };
        let mut traits = barrier.traits.clone();
        if form == Form::Obstacle {
            traits.push(Trait::Obstacle);
            traits.extend(site.direction.map(|_| Trait::Passage));
        } else {
            def = self.with_mechanism(def, form, barrier, &site);
            traits.extend(def.r#type.filter(|kind| !kind.is_board()).map(|_| Trait::Sequence));
        }
        def.solutions = self.approaches(category, &traits, &barrier.name);
        if let Some(power) = site.power {
            let source = self.room_name(power.room);
            def.description += &format!(" It takes its power from a switch in the {source}.");
            def.prerequisite_puzzle_id = Some(power.id);
        }
        def.description += &site.aside;
        (def.reward_id, def.completion_effects) = (site.reward, site.effects);
        self.pack.rooms[room].puzzles.push(id.clone());
        self.pack.puzzles.push(def);
        Made { id, room }
    }

    /// Draws a category by the room's weights, then one of its barriers that suits `form`.
    fn barrier(&mut self, room: usize, form: Form) -> (Category, &'static Barrier) {
        let plot = &self.plots[room];
        let mut weights = LIBRARY.tables.category_weights(plot.kind, self.biome);
        // Any barrier can take any controls, but not every one makes sense with none.
        let possible = |barrier: &Barrier| form != Form::Obstacle || barrier.forms.contains(&form);
        let fits = |barrier: &Barrier| possible(barrier) && plot.has_room_for(&barrier.name);
        let early = self.pack.puzzles.len() < FRESH_PUZZLES;
        for (weight, category) in weights.iter_mut().zip(Category::ALL) {
            let deck = &self.decks.barriers[category];
            *weight *= u32::from(if early { deck.has_unseen(fits) } else { deck.has(possible) });
        }
        let category = Category::ALL[self.dice.weighted(&weights).unwrap_or(0)];
        let deck = self.decks.barriers.get_mut(&category).expect("every category has barriers");
        (category, deck.best_fitting(&mut self.dice, fits, |barrier| barrier.forms.contains(&form)))
    }

    fn approaches(&mut self, category: Category, traits: &[Trait], name: &str) -> Vec<Approach> {
        let subject = Subject { category, traits, name };
        let made = approaches::make(&mut self.dice, self.tier, &subject);
        let materials = made.iter().flat_map(Approach::materials);
        self.wanted.extend(materials.map(|(id, _)| id.clone()));
        made
    }

    fn control(&mut self, room: usize, form: Form) -> &'static Control {
        let deck = self.decks.controls.get_mut(&form).expect("every mechanism has controls");
        deck.best(&mut self.dice, |control| self.plots[room].has_room_for(&control.noun))
    }

    fn with_mechanism(
        &mut self,
        dressed: PuzzleDef,
        form: Form,
        barrier: &Barrier,
        site: &Site,
    ) -> PuzzleDef {
        let control = self.control(site.room, form);
        let Enigma { data, things, clues, hints } = match form {
            Form::Cipher => {
                let watchword = self.decks.watchwords.draw(&mut self.dice);
                clues::cipher(&mut self.dice, self.tier, watchword)
            }
            Form::Riddle => {
                let riddle_id = Some(self.riddle(None));
                Enigma::bare(PuzzleDef { riddle_id, ..clues::of_kind(Kind::Riddle) })
            }
            _ => clues::make(&mut self.dice, self.tier, form, control),
        };
        let (count, things) = (clues::in_words(things.len()), list(&things, "and"));
        let slots = [("works", barrier.works.as_str()), ("count", count), ("things", &things)];
        let mut def = PuzzleDef {
            id: dressed.id,
            name: dressed.name,
            description: format!("{} {}", dressed.description, self.flavour(&control.text, &slots)),
            category: dressed.category,
            difficulty: dressed.difficulty,
            solved_message: Some(self.flavour(&barrier.opens, &[])),
            hints: self.hints(hints),
            ..data
        };
        if self.plots[site.room].has_room_for(&control.noun) {
            self.plots[site.room].claim(&control.noun);
            def.keywords = vec![control.noun.clone(), format!("{}s", control.noun)];
        }
        if matches!(
            def.r#type,
            Some(Kind::Combination | Kind::Pattern | Kind::Logic | Kind::Riddle)
        ) {
            (def.max_attempts, def.reset_delay) = (Some(self.tier.attempts), Some(RESET_DELAY));
        }
        self.leave_clues(&mut def, &clues, site);
        def
    }

    /// The nudge is free. The method takes an easy check, and the answer a harder one.
    fn hints(&self, texts: impl IntoIterator<Item = String>) -> Vec<Hint> {
        let checks = [0, self.tier.check - 2, self.tier.check];
        let hint = |(text, reveal_dc)| Hint { text, reveal_dc, ..Hint::default() };
        texts.into_iter().zip(checks).map(hint).collect()
    }

    /// Writes the clues on notes, and tells the puzzle where the notes are.
    fn leave_clues(&mut self, def: &mut PuzzleDef, lines: &[String], site: &Site) {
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
            let plot = &self.plots[room];
            let blank = self.decks.notes.fitting(&mut self.dice, |o| plot.has_room_for(&o.name));
            let remote = room != site.room;
            let note = Object {
                r#type: ObjectType::Readable,
                text: Some(format!("{} ({}){part}: {body}", def.name, self.room_name(site.room))),
                split_clue_for: (site.split && remote).then(|| def.id.clone()),
                ..blank.clone()
            };
            let there =
                if remote { format!("in the {}", self.room_name(room)) } else { "here".into() };
            places.push(format!("the {} {there}", note.name.to_lowercase()));
            def.clues.push(self.install(room, note));
        }
        let pointer = self.decks.pointers.draw(&mut self.dice);
        def.description += &format!(" {}", fill(pointer, &[("notes", &list(&places, "and"))]));
    }

    fn riddle(&mut self, correct_message: Option<String>) -> Id {
        let [least, most] = self.tier.riddles;
        let riddle =
            self.decks.riddles.fitting(&mut self.dice, |card| (least..=most).contains(&card.level));
        let id = format!("riddle-{}", self.pack.riddles.len() + 1);
        let answer = format!("Type `answer {}`.", riddle.answers[0]);
        self.pack.riddles.push(RiddleDef {
            id: id.clone(),
            question: riddle.question.clone(),
            accepted_answers: riddle.answers.clone(),
            replies: riddle.replies(),
            hints: self.hints(riddle.hints.iter().cloned().chain([answer])),
            difficulty: Some(riddle.level),
            correct_message,
            ..RiddleDef::default()
        });
        id
    }

    pub fn keeper(&mut self, site: Site) -> Made {
        let room = site.room;
        let plot = &self.plots[room];
        let speaker = self.decks.keepers.fitting(&mut self.dice, |k| plot.has_room_for(&k.name));
        let (id, name) = self.christen(&speaker.name);
        self.plots[room].claim(&name);
        let keeper = Keeper {
            id: id.clone(),
            name,
            riddle_id: self.riddle(Some(speaker.yields.clone())),
            description: fill(&speaker.text, &[("beyond", &site.beyond)]) + &site.aside,
            greeting_message: Some(speaker.greeting.clone()),
            max_wrong_answers: Some(self.tier.attempts),
            failure_consequence: self.dice.pick(Consequence::ALL).copied(),
            blocks_passage: site.direction.is_some(),
            blocked_direction: site.direction,
            reward_id: site.reward,
            completion_effects: site.effects,
            solutions: self.approaches(
                Category::Logic,
                &[Trait::Keeper, Trait::Sequence],
                &speaker.name,
            ),
            ..Keeper::default()
        };
        self.pack.rooms[room].npcs.push(id.clone());
        self.pack.riddle_npcs.push(keeper);
        Made { id, room }
    }
}
