//! Which approaches a player can see and try, and the verbs that pick one.

use crate::content::Puzzle;
use crate::content::format::{Approach, Archetype, ResultType, Visibility};
use crate::game::naming::{Candidate, Target, handle, not_found, words};
use crate::game::scene::{Done, Scene, Seat, refuse};
use crate::game::view::{Cue, Note, PuzzleEvent, Tone};
use crate::rules::Id;
use crate::rules::mechanism::Verb;
use crate::rules::odds::effective_dc;
use crate::rules::text::{capitalise, count};

const MOST_HELPERS: usize = 3;

impl<'a> Scene<'a> {
    pub fn is_concealed(&self, puzzle: &Puzzle, approach: &Approach) -> bool {
        approach.visibility() == Visibility::Hidden
            && !self.approach_state(&puzzle.def.id, &approach.solution_id).revealed
            && !approach
                .revealed_by
                .as_ref()
                .is_some_and(|thing| self.ledger().journal.read.contains_key(thing))
    }

    /// Those that a player can see. Hidden ones come last, so that revealing one renumbers none.
    pub fn approaches(&self, seat: Seat, puzzle: &'a Puzzle) -> Vec<&'a Approach> {
        let visible = |approach: &&Approach| match approach.visibility() {
            Visibility::Always => true,
            Visibility::Conditional => self.lacks(seat, approach).is_none(),
            Visibility::Specialist => self.is_trained(seat, approach),
            Visibility::Hidden => !self.is_concealed(puzzle, approach),
        };
        let mut approaches: Vec<_> = puzzle.def.solutions.iter().filter(visible).collect();
        approaches.sort_by_key(|approach| approach.visibility() == Visibility::Hidden);
        approaches
    }

    fn is_trained(&self, seat: Seat, approach: &Approach) -> bool {
        approach
            .required_specialization
            .is_none_or(|needed| needed == self.player(seat).character.specialisation)
    }

    /// What a player is short of for an approach.
    fn lacks(&self, seat: Seat, approach: &Approach) -> Option<String> {
        let member = self.member(seat);
        if let Some(needed) =
            approach.required_specialization.filter(|_| !self.is_trained(seat, approach))
        {
            return Some(format!("Only a {needed} can do that."));
        }
        if let Some((item, amount)) =
            approach.materials().find(|(item, amount)| self.stock(seat, item) < *amount)
        {
            let near = if self.live.state.floor.count(item) > 0 {
                " There is some here to take."
            } else {
                ""
            };
            return Some(format!("You need {}.{near}", self.stack_name(item, amount)));
        }
        if member.toolkit_broken
            && (approach.archetype == Archetype::Bypass || approach.charges() > 0)
        {
            return Some("Your toolkit is broken. Any sanctuary will mend it.".to_owned());
        }
        let short = member.charges < approach.charges();
        short.then(|| {
            format!(
                "You need {}. Any sanctuary refills the toolkit.",
                count(approach.charges(), "toolkit charge")
            )
        })
    }

    /// Why a player cannot try an approach now, waits aside.
    pub fn unavailable(&self, seat: Seat, puzzle: &Puzzle, approach: &Approach) -> Option<String> {
        let spent = self.approach_state(&puzzle.def.id, &approach.solution_id).spent;
        let nothing_left = match puzzle.result_of(approach) {
            ResultType::RevealClue => {
                (spent || approach.clue.is_none()) && self.hints_left(puzzle) == 0
            }
            ResultType::ReduceDc => spent,
            _ => false,
        };
        if nothing_left {
            Some("There is nothing more to learn that way.".to_owned())
        } else {
            self.lacks(seat, approach)
        }
    }

    pub fn dc(&self, puzzle: &Puzzle, approach: &Approach) -> u32 {
        let state = self.approach_state(&puzzle.def.id, &approach.solution_id);
        effective_dc(approach.dc, state.penalty, state.bonus)
    }

    pub fn helpers(&self, seat: Seat) -> Vec<Seat> {
        let me = Some(self.player(seat).id());
        let helps = |other: &Seat| {
            self.player(*other).mind.assisting == me && !self.player(*other).is_downed()
        };
        self.seats().filter(helps).take(MOST_HELPERS).collect()
    }

    pub fn pool(&self, seat: Seat, approach: &Approach) -> u32 {
        let cursed = self.now.turn < self.member(seat).cursed_until;
        approach
            .pool(&self.player(seat).character, self.helpers(seat).len() as i32 - i32::from(cursed))
    }

    pub fn assist(&mut self, seat: Seat, text: &str) -> Done {
        let friend = self.find_person(seat, text)?;
        let (id, name) = (self.player(friend).id(), self.name(friend));
        if self.player(seat).mind.assisting == Some(id) {
            return refuse(format!("You are helping {name} already."));
        }
        if self.helpers(friend).len() == MOST_HELPERS {
            return refuse(format!("{name} has all the help that there is room for."));
        }
        self.mind(seat).assisting = Some(id);
        self.touch(seat);
        self.touch(friend);
        let dice = match self.helpers(friend).len() {
            1 => "1 die".to_owned(),
            helpers => format!("{helpers} dice"),
        };
        let then = Note::new(Tone::Good, format!("{name} rolls {dice} more until the try ends."));
        self.narrate(seat, "assist", &name, then);
        Ok(())
    }

    pub fn dismiss_helpers(&mut self, seat: Seat) {
        let me = Some(self.player(seat).id());
        for other in self.seats() {
            if self.player(other).mind.assisting == me {
                self.mind(other).assisting = None;
                self.touch(other);
            }
        }
    }

    /// Brings a hidden approach to light, and says so in `note`.
    pub fn reveal_approach(&mut self, puzzle: &Puzzle, id: &Id, note: Note) -> Note {
        let hidden = |approach: &&Approach| {
            approach.visibility() == Visibility::Hidden
                && !self.approach_state(&puzzle.def.id, id).revealed
        };
        let Some(approach) = puzzle.approach(id).filter(hidden) else { return note };
        self.approach_mut(&puzzle.def.id, id).revealed = true;
        let command = format!("interact {}", handle(&puzzle.def.name, &puzzle.def.id));
        let news = format!(
            "A new way at {}: {}. See `{command}`.",
            self.dungeon.the(&puzzle.def.name),
            approach.name
        );
        let event =
            PuzzleEvent::SolutionRevealed { puzzle: puzzle.def.id.clone(), solution: id.clone() };
        note.line(Tone::Plain, &approach.discovery_hint)
            .line(Tone::Good, news)
            .cue(Cue::SolutionRevealed)
            .event(event)
    }

    fn approach_candidates(
        &self,
        seat: Seat,
        wanted: impl Fn(&Approach) -> bool,
    ) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for puzzle in self.unsolved() {
            let def = &puzzle.def;
            for approach in
                self.approaches(seat, puzzle).into_iter().filter(|approach| wanted(approach))
            {
                let keywords =
                    [&def.keywords[..], &approach.keywords, std::slice::from_ref(&def.name)]
                        .concat();
                let target = Target::Approach(def.id.clone(), approach.solution_id.clone());
                candidates.push(Candidate::new(
                    target,
                    &approach.name,
                    &format!("{} {}", def.id, approach.solution_id),
                    &keywords,
                ));
            }
        }
        candidates
    }

    /// `force gate`, `squeeze vent` and every other verb of an archetype.
    pub fn approach_by_verb(
        &mut self,
        seat: Seat,
        archetype: Archetype,
        verb: &str,
        text: &str,
    ) -> Done {
        let candidates = self.approach_candidates(seat, |approach| approach.archetype == archetype);
        let mut options = self.matching(seat, &candidates, text);
        if options.is_empty() {
            // The verb may belong to an approach of another archetype, or the text to its hint.
            options = self.matching(seat, &self.approaches_named(seat, verb), text);
        }
        let is_move = match verb {
            "push" => !text.is_empty() && self.is_operable(seat, text),
            "adjust" => self.accepts(seat, Verb::Adjust, text),
            _ => false,
        };
        match verb {
            "push" if is_move || options.is_empty() && self.has_open(Verb::Activate) => {
                self.operate(seat, text)
            }
            "adjust" if is_move || options.is_empty() && self.takes(seat, Verb::Adjust) => {
                self.make_move(seat, Verb::Adjust, text)
            }
            "pick"
                if options.is_empty()
                    && !self.matching(seat, &self.floor_candidates(), text).is_empty() =>
            {
                self.take(seat, text)
            }
            "study" if options.is_empty() && !text.is_empty() => self.examine(seat, text),
            _ if options.is_empty() => Err(self.no_such_approach(seat, verb, text)),
            _ => self.attempt_one_of(seat, verb, options),
        }
    }

    /// Approaches whose name begins with this word, as "Splice the Winch" does with `splice`.
    pub fn approaches_named(&self, seat: Seat, verb: &str) -> Vec<Candidate> {
        self.approach_candidates(seat, |approach| {
            words(&approach.name).first().is_some_and(|first| first == verb)
        })
    }

    pub fn attempt_one_of(&mut self, seat: Seat, verb: &str, mut options: Vec<Candidate>) -> Done {
        let dungeon = self.dungeon;
        let lookup = |target: &Target| match target {
            Target::Approach(puzzle, id) => {
                dungeon.puzzles.get(puzzle).and_then(|puzzle| Some((puzzle, puzzle.approach(id)?)))
            }
            _ => None,
        };
        let preferences: [&dyn Fn(&Candidate) -> bool; 2] = [
            &|option| words(&option.name).iter().chain(&option.keywords).any(|word| word == verb),
            &|option| {
                lookup(&option.target).is_some_and(|(puzzle, approach)| {
                    self.unavailable(seat, puzzle, approach).is_none()
                })
            },
        ];
        for preferred in preferences {
            if options.iter().any(preferred) {
                options.retain(preferred);
            }
        }
        match lookup(&self.choose(seat, options)?) {
            Some((puzzle, approach)) => self.attempt(seat, puzzle, approach),
            None => refuse("That is no way at anything."),
        }
    }

    fn no_such_approach(&self, seat: Seat, verb: &str, text: &str) -> Note {
        let puzzles = self.puzzle_candidates(self.puzzles());
        let named = self.matching(seat, &puzzles, text);
        let Some(Target::Puzzle(id)) = named.first().map(|candidate| &candidate.target) else {
            return not_found(&puzzles, text, &format!("You see nothing like that to {verb}."));
        };
        let puzzle = &self.dungeon.puzzles[id];
        if let Err(refusal) = self.check_open(puzzle) {
            return refusal;
        }
        let command = format!("interact {}", handle(&puzzle.def.name, id));
        Note::refusal(format!(
            "{} will not yield that way. `{command}` shows the ways at it.",
            capitalise(&self.dungeon.the(&puzzle.def.name))
        ))
        .choice("See the ways", command)
    }
}
