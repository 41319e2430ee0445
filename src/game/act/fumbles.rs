//! What a fumble breaks, and each way to mend it. Nothing here ever closes an approach.

use crate::content::Puzzle;
use crate::content::format::{Approach, Archetype, Category, Item, Severity};
use crate::game::naming::{handle, split_at_word, words};
use crate::game::scene::{Done, Scene, Seat, refuse};
use crate::game::view::{Cue, Note, PuzzleEvent, Tone};
use crate::rules::Id;
use crate::rules::character::Specialisation;
use crate::rules::dice::Formula;
use crate::rules::text::list;

const MAX_PENALTY: u32 = 5;
const MAX_BONUS: u32 = 10;
const REPAIR_MINUTES: u32 = 5;

/// Those who can clear a puzzle's penalties: whoever its approaches name, or else the trade that
/// its category calls for.
fn specialists(puzzle: &Puzzle) -> Vec<Specialisation> {
    let mut named: Vec<_> = puzzle
        .def
        .solutions
        .iter()
        .filter_map(|approach| approach.required_specialization)
        .collect();
    named.sort_unstable();
    named.dedup();
    if named.is_empty() {
        named.push(match puzzle.def.category {
            Some(Category::Obstruction) => Specialisation::Holmgangr,
            Some(Category::Ritual | Category::Logic) => Specialisation::RuneSinger,
            Some(Category::Security | Category::Combination) => Specialisation::RuinStalker,
            Some(Category::Environmental) => Specialisation::VoidTouched,
            Some(Category::Mechanical | Category::HardwareMalfunction) | None => {
                Specialisation::ScrapTinker
            }
        });
    }
    named
}

impl<'a> Scene<'a> {
    pub fn fumble(&mut self, seat: Seat, puzzle: &Puzzle, approach: &Approach) -> Note {
        self.character_mut(seat).record.fumbles += 1;
        self.puzzle_mut(&puzzle.def.id).fumbled = true;
        let news = format!("{} fumbles {}, and the tally is lost.", self.name(seat), approach.name);
        let event = PuzzleEvent::PuzzleFumbled {
            puzzle: puzzle.def.id.clone(),
            solution: approach.solution_id.clone(),
        };
        self.tell_room(
            Note::default().tag(Tone::Bad, "FUMBLE", news).cue(Cue::PuzzleFumbled).event(event),
        );
        let story = approach.fumble_consequence.as_ref().or(approach.failure_narrative.as_ref());
        self.tell_narrative(seat, Tone::Plain, story.cloned().unwrap_or_default());
        let mut note = Note::default();
        let damage = match approach.severity() {
            Severity::None => None,
            Severity::Minor => Some(Formula::new(1, 4)),
            Severity::Moderate => Some(Formula::new(2, 6)),
            Severity::Severe => {
                note = self.penalise(puzzle, approach, 2, note);
                Some(Formula::new(3, 8))
            }
            Severity::Catastrophic => {
                note = self.catastrophe(seat, puzzle, approach, note);
                None
            }
        };
        if let Some(damage) = damage {
            let amount = damage.roll(self.dice);
            note = self.hurt(seat, amount, note);
        }
        match &approach.fumble_reveals {
            Some(hidden) => self.reveal_approach(puzzle, hidden, note),
            None => note,
        }
    }

    fn catastrophe(
        &mut self,
        seat: Seat,
        puzzle: &Puzzle,
        approach: &Approach,
        note: Note,
    ) -> Note {
        match approach.archetype {
            Archetype::Force => self.penalise(puzzle, approach, 4, note),
            Archetype::Finesse => {
                let note = self.penalise(puzzle, approach, 3, note);
                let forceful =
                    puzzle.def.solutions.iter().filter(|other| other.archetype == Archetype::Force);
                forceful.fold(note, |note, other| self.ease(puzzle, other, 1, note))
            }
            Archetype::JuryRig => {
                self.approach_mut(&puzzle.def.id, &approach.solution_id).shorted = true;
                let name = handle(&puzzle.def.name, &puzzle.def.id);
                let news = format!(
                    "{} has shorted: each try costs 2d6 HP until someone can `insulate {name}`.",
                    approach.name
                );
                note.line(Tone::Bad, news)
            }
            Archetype::Bypass => {
                self.member_mut(seat).toolkit_broken = true;
                let news =
                    format!("{}'s toolkit overloads. Any sanctuary will mend it.", self.name(seat));
                note.line(Tone::Bad, news)
            }
            Archetype::Intellect | Archetype::Endurance | Archetype::Destruction => {
                self.penalise(puzzle, approach, 3, note)
            }
        }
    }

    fn penalise(&mut self, puzzle: &Puzzle, approach: &Approach, by: u32, note: Note) -> Note {
        let was = self.dc(puzzle, approach);
        let state = self.approach_mut(&puzzle.def.id, &approach.solution_id);
        state.penalty = (state.penalty + by).min(MAX_PENALTY);
        let advice = format!(
            "The other ways are no harder, and `repair {}` can undo the harm.",
            handle(&puzzle.def.name, &puzzle.def.id)
        );
        note.line(Tone::Bad, self.dc_change(puzzle, approach, was)).line(Tone::Hint, advice).event(
            PuzzleEvent::SolutionPenalized {
                puzzle: puzzle.def.id.clone(),
                solution: approach.solution_id.clone(),
                dc: self.dc(puzzle, approach),
            },
        )
    }

    pub fn ease(&mut self, puzzle: &Puzzle, approach: &Approach, by: u32, note: Note) -> Note {
        let was = self.dc(puzzle, approach);
        let state = self.approach_mut(&puzzle.def.id, &approach.solution_id);
        state.bonus = state.bonus.saturating_add(by).min(MAX_BONUS);
        if self.is_concealed(puzzle, approach) {
            note
        } else {
            note.line(Tone::Good, self.dc_change(puzzle, approach, was))
        }
    }

    fn dc_change(&self, puzzle: &Puzzle, approach: &Approach, was: u32) -> String {
        match self.dc(puzzle, approach) {
            dc if dc == was => format!("{} stays at DC {dc}.", approach.name),
            dc => format!("{} is now DC {dc} (was {was}).", approach.name),
        }
    }

    pub fn penalised(&self, puzzle: &'a Puzzle) -> Vec<&'a Approach> {
        puzzle
            .def
            .solutions
            .iter()
            .filter(|a| self.approach_state(&puzzle.def.id, &a.solution_id).penalty > 0)
            .collect()
    }

    pub fn is_shorted(&self, puzzle: &Puzzle) -> bool {
        self.puzzle_state(&puzzle.def.id).approaches.values().any(|state| state.shorted)
    }

    /// A carried item that is made for the job, or else one that will do.
    fn material(
        &self,
        seat: Seat,
        made_for: impl Fn(&Item) -> bool,
        will_do: impl Fn(&Item) -> bool,
    ) -> Option<Id> {
        let carried =
            || self.member(seat).items.iter().filter_map(|(id, _)| self.dungeon.items.get(id));
        carried()
            .find(|item| made_for(item))
            .or_else(|| carried().find(|item| will_do(item)))
            .map(|item| item.id.clone())
    }

    fn is_material(&self, item: &Item) -> bool {
        let mut approaches = self.dungeon.puzzles.values().flat_map(|puzzle| &puzzle.def.solutions);
        !item.tool && approaches.any(|approach| approach.materials().any(|(id, _)| *id == item.id))
    }

    fn spend_material(&mut self, seat: Seat, item: &Id) -> String {
        if !self.dungeon.items[item].tool {
            self.member_mut(seat).items.remove(item, 1);
        }
        self.dungeon.the(self.dungeon.item_name(item))
    }

    pub fn repair(&mut self, seat: Seat, text: &str) -> Done {
        let text = split_at_word(text, "with").map_or(text, |(puzzle, _)| puzzle);
        if words(text) == ["toolkit"] {
            return self.mend_toolkit(seat);
        }
        let puzzle = self.find_puzzle(seat, text)?;
        let damaged = self.penalised(puzzle);
        if damaged.is_empty() {
            return if self.is_shorted(puzzle) {
                self.insulate(seat, text)
            } else {
                refuse("No fumble has damaged that. `interact` shows the ways at it.")
            };
        }
        let experts = specialists(puzzle);
        let expert = self.is_expert(seat, &experts);
        let with = if expert {
            self.member_mut(seat).charges -= 1;
            "a toolkit charge".to_owned()
        } else if let Some(item) =
            self.material(seat, |item| item.repairs, |item| self.is_material(item))
        {
            self.spend_material(seat, &item)
        } else {
            let experts: Vec<_> = experts.iter().map(|expert| expert.name()).collect();
            return refuse(format!(
                "Spare materials would halve the penalty, and a {} with a toolkit charge would clear it. You have neither.",
                list(&experts, "or")
            ));
        };
        let mut then = Note::default();
        for approach in damaged {
            let was = self.dc(puzzle, approach);
            let state = self.approach_mut(&puzzle.def.id, &approach.solution_id);
            state.penalty = if expert { 0 } else { state.penalty / 2 };
            then = then.line(Tone::Good, self.dc_change(puzzle, approach, was));
        }
        self.puzzle_mut(&puzzle.def.id).fumbled = false;
        self.spend_minutes(REPAIR_MINUTES);
        self.narrate(
            seat,
            "repair",
            &format!("{} with {with}", self.dungeon.the(&puzzle.def.name)),
            then,
        );
        Ok(())
    }

    fn is_expert(&self, seat: Seat, experts: &[Specialisation]) -> bool {
        let member = self.member(seat);
        experts.contains(&self.player(seat).character.specialisation)
            && member.charges > 0
            && !member.toolkit_broken
    }

    pub fn insulate(&mut self, seat: Seat, text: &str) -> Done {
        let text = split_at_word(text, "with").map_or(text, |(puzzle, _)| puzzle);
        let puzzle = self.find_puzzle(seat, text)?;
        if !self.is_shorted(puzzle) {
            return refuse("Nothing there has shorted.");
        }
        // A pack with no insulation in it must not leave a short for good.
        let none_made = !self.dungeon.items.values().any(|item| item.insulates);
        let with = if let Some(item) =
            self.material(seat, |item| item.insulates, |item| none_made && self.is_material(item))
        {
            self.spend_material(seat, &item)
        } else if self.is_expert(seat, &specialists(puzzle)) {
            self.member_mut(seat).charges -= 1;
            "a toolkit charge".to_owned()
        } else {
            return refuse("You carry nothing that insulates. The other ways at it are safe.");
        };
        self.puzzle_mut(&puzzle.def.id)
            .approaches
            .values_mut()
            .for_each(|state| state.shorted = false);
        self.spend_minutes(REPAIR_MINUTES);
        self.narrate(
            seat,
            "insulate",
            &format!("{} with {with}", self.dungeon.the(&puzzle.def.name)),
            Note::new(Tone::Good, "The sparks die."),
        );
        Ok(())
    }
}
