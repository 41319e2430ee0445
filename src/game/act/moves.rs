//! Moves on mechanisms: finding the one that is meant, and playing it.

use crate::content::Puzzle;
use crate::game::naming::{Target, handle, the};
use crate::game::scene::{Done, Scene, Seat, refuse};
use crate::game::state::Way;
use crate::game::view::{BoardUpdate, Cue, Note, Tone, View};
use crate::rules::Id;
use crate::rules::mechanism::{MechanismState, Moment, Move, Nudge, Rules, Slice, Verb, Verdict};
use crate::rules::text::capitalise;

use super::items::split_at_word;

/// How many times as long timers last for players who have relaxed them.
const RELAXED: u64 = 4;

fn takes_verb(puzzle: &Puzzle, verb: Verb) -> bool {
    puzzle.mechanism.as_ref().is_some_and(|mechanism| mechanism.controls().verbs.contains(&verb))
}

impl<'a> Scene<'a> {
    pub fn moment(&self) -> Moment {
        let relaxed = self.live.players.values().any(|player| player.needs.relaxed);
        Moment { turn: self.now.turn, stretch: if relaxed { RELAXED } else { 1 } }
    }

    pub fn mechanism_state(&self, puzzle: &Puzzle) -> Option<MechanismState> {
        let stored = self.puzzle_state(&puzzle.def.id).mechanism.clone();
        stored.or_else(|| Some(puzzle.mechanism.as_ref()?.deal(puzzle.seed)))
    }

    /// Whether anything here takes this verb, solved or not.
    pub fn takes(&self, seat: Seat, verb: Verb) -> bool {
        self.trial_takes(seat, verb) || self.puzzles().any(|puzzle| takes_verb(puzzle, verb))
    }

    pub fn has_open(&self, verb: Verb) -> bool {
        self.unsolved().iter().any(|puzzle| takes_verb(puzzle, verb))
    }

    /// Whether this is a legal move on something unsolved here.
    pub fn accepts(&self, seat: Seat, verb: Verb, text: &str) -> bool {
        let (text, aim) = self.split_aim(seat, text);
        let aimed = |puzzle: &Puzzle| {
            aim.as_ref().is_none_or(|aim| *aim == Target::Puzzle(puzzle.def.id.clone()))
        };
        self.unsolved().into_iter().any(|puzzle| {
            aimed(puzzle) && takes_verb(puzzle, verb) && self.rehearse(puzzle, verb, text).is_ok()
        })
    }

    /// Plays a move on a copy of the state.
    fn rehearse(&self, puzzle: &Puzzle, verb: Verb, text: &str) -> Done<(MechanismState, Move)> {
        let (Some(mechanism), Some(mut state)) = (&puzzle.mechanism, self.mechanism_state(puzzle))
        else {
            return refuse("That has no mechanism.");
        };
        let made = mechanism.play(&mut state, verb, text, self.moment());
        made.map(|made| (state, made)).map_err(|refusal| Note::refusal(refusal.message))
    }

    /// Splits `1234 on vault` into the move and what it is aimed at.
    fn split_aim<'t>(&self, seat: Seat, text: &'t str) -> (&'t str, Option<Target>) {
        let Some((rest, name)) = split_at_word(text, "on") else { return (text, None) };
        if name.eq_ignore_ascii_case("trial") && self.trial_of(seat).is_some() {
            return (rest, Some(Target::Trial));
        }
        match self.matching(seat, &self.puzzle_candidates(self.puzzles()), name).as_slice() {
            [only] => (rest, Some(only.target.clone())),
            _ => (text, None),
        }
    }

    pub fn make_move(&mut self, seat: Seat, verb: Verb, text: &str) -> Done {
        let (text, aim) = self.split_aim(seat, text);
        let mut options: Vec<_> =
            self.puzzles().filter(|puzzle| takes_verb(puzzle, verb)).collect();
        match &aim {
            Some(Target::Puzzle(id)) => options.retain(|puzzle| puzzle.def.id == *id),
            _ if self.trial_takes(seat, verb) => return self.play_trial(seat, verb, text),
            Some(_) => options.clear(),
            None => {}
        }
        let focus = self.player(seat).mind.focus.clone();
        let preferences: [&dyn Fn(&Puzzle) -> bool; 4] = [
            &|puzzle| !self.is_solved(&puzzle.def.id),
            &|puzzle| self.rehearse(puzzle, verb, text).is_ok(),
            &|puzzle| self.lock_reason(puzzle).is_none(),
            &|puzzle| focus.as_ref() == Some(&puzzle.def.id),
        ];
        for preferred in preferences {
            if options.len() > 1 && options.iter().any(|puzzle| preferred(puzzle)) {
                options.retain(|puzzle| preferred(puzzle));
            }
        }
        if options.len() > 1
            && options.iter().all(|puzzle| {
                self.is_solved(&puzzle.def.id) || self.rehearse(puzzle, verb, text).is_err()
            })
        {
            options.truncate(1);
        }
        let puzzle = match options.as_slice() {
            [] => return Err(self.nothing_takes(verb)),
            [only] => *only,
            _ => self.choose_puzzle(seat, options, "", "")?,
        };
        self.play(seat, puzzle, verb, text)
    }

    fn nothing_takes(&self, verb: Verb) -> Note {
        let note = Note::refusal(format!("Nothing here takes `{verb}`."));
        let usage = |puzzle: &&Puzzle| Some(puzzle.mechanism.as_ref()?.controls().usage);
        note.line(Tone::Hint, self.unsolved().iter().find_map(usage).unwrap_or_default())
    }

    /// The puzzle among `options` that `text` names; with no text, the one in focus or the only one.
    pub fn choose_puzzle(
        &mut self,
        seat: Seat,
        options: Vec<&'a Puzzle>,
        text: &str,
        missing: &str,
    ) -> Done<&'a Puzzle> {
        let mut candidates = self.puzzle_candidates(options.iter().copied());
        for (candidate, puzzle) in candidates.iter_mut().zip(&options) {
            let parts = puzzle.mechanism.iter().flat_map(|mechanism| mechanism.controls().parts);
            candidate.keywords.extend(parts);
        }
        let focus =
            self.player(seat).mind.focus.clone().map(Target::Puzzle).filter(|_| text.is_empty());
        if candidates.iter().any(|candidate| Some(&candidate.target) == focus.as_ref()) {
            candidates.retain(|candidate| Some(&candidate.target) == focus.as_ref());
        }
        match self.find(seat, &candidates, text, missing)? {
            Target::Puzzle(id) => {
                let puzzle = &self.dungeon.puzzles[&id];
                self.mind(seat).focus = Some(id);
                Ok(puzzle)
            }
            _ => refuse(missing),
        }
    }

    /// A puzzle of this room; with no text, unsolved ones come first.
    pub fn find_puzzle(&mut self, seat: Seat, text: &str) -> Done<&'a Puzzle> {
        let unsolved = self.unsolved();
        let open = text.is_empty() && !unsolved.is_empty();
        let options = if open { unsolved } else { self.puzzles().collect() };
        let missing = if options.is_empty() {
            "There is no puzzle in this room."
        } else {
            "No puzzle here goes by that name. `look` shows them."
        };
        self.choose_puzzle(seat, options, text, missing)
    }

    fn play(&mut self, seat: Seat, puzzle: &'a Puzzle, verb: Verb, text: &str) -> Done {
        let id = &puzzle.def.id;
        self.check_trusted(seat)?;
        self.check_open(puzzle)?;
        self.check_not_failed(puzzle)?;
        let (state, made) = self.rehearse(puzzle, verb, text)?;
        self.check_guess(seat, puzzle, &made)?;
        self.mind(seat).focus = Some(id.clone());
        self.mind(seat).it = Some(Target::Puzzle(id.clone()));
        self.break_cover(seat);
        if made.verdict != Verdict::Near {
            let stored = self.puzzle_mut(id);
            (stored.mechanism, stored.begun, stored.fumbled) = (Some(state), true, false);
        }
        let then = self.judge_guess(seat, puzzle, &made, move_note(&made, puzzle.keeper.is_some()));
        let [own, others] = self.deed(seat, made.deed.0, &made.deed.1, made.quote.clone(), then);
        self.tell(seat, own);
        self.tell_watchers(id, &others);
        self.tell_others(seat, others);
        if made.verdict != Verdict::Near {
            self.interrupt(Some(id));
            self.show_board(puzzle, made.bounced);
        }
        if made.verdict == Verdict::Solved {
            self.conclude(seat, puzzle, Way::Mechanism);
        }
        Ok(())
    }

    /// Those at a split clue follow what happens at its controls.
    fn tell_watchers(&mut self, puzzle: &Id, note: &Note) {
        let watchers = self.world().watchers.iter().filter(|(watched, _)| watched == puzzle);
        let rooms: Vec<_> = watchers.map(|(_, room)| room.clone()).collect();
        if !rooms.is_empty() {
            let mut note = note.clone();
            note.lines[0]
                .text
                .insert_str(0, &format!("At {}: ", the(self.dungeon.puzzle_name(puzzle))));
            self.tell_nearby(&rooms, note);
        }
    }

    pub fn show_board(&mut self, puzzle: &Puzzle, bounced: Vec<String>) {
        if let (Some(mechanism), Some(state)) = (&puzzle.mechanism, self.mechanism_state(puzzle)) {
            let board = mechanism.view(&state, self.now.turn);
            self.tell_room(View::Board(Box::new(BoardUpdate {
                puzzle: puzzle.def.id.clone(),
                board,
                bounced,
            })));
        }
    }

    /// Lets a mechanism react to something other than a move. True if it did.
    pub fn nudge(&mut self, puzzle: &Puzzle, nudge: Nudge) -> bool {
        let id = &puzzle.def.id;
        let (Some(mechanism), Some(mut state)) = (&puzzle.mechanism, self.mechanism_state(puzzle))
        else {
            return false;
        };
        let Some(reaction) = mechanism.nudge(&mut state, nudge, self.moment()) else {
            return false;
        };
        self.puzzle_mut(id).mechanism = Some(state);
        let mut note = reaction
            .lines
            .iter()
            .fold(Note::default(), |note, line| note.line(Tone::Warning, line));
        if let Some(damage) = reaction.damage {
            for seat in self.seats() {
                let amount = damage.roll(self.dice);
                note = self.hurt(seat, amount, note);
            }
        }
        if !self.live.players.is_empty() {
            note = self.make_noise(
                reaction.noise,
                false,
                format!("{} ran out of time", capitalise(&the(&puzzle.def.name))),
                note,
            );
        }
        self.tell_room(note);
        true
    }

    /// Breaks the run of every sequence that must not be interrupted, except the one being played.
    pub fn interrupt(&mut self, except: Option<&Id>) {
        for puzzle in self.unsolved() {
            if Some(&puzzle.def.id) != except
                && self.puzzle_state(&puzzle.def.id).mechanism.is_some()
            {
                self.nudge(puzzle, Nudge::Interrupted);
            }
        }
    }

    pub fn examine_puzzle(&mut self, seat: Seat, id: &Id) -> Done {
        let puzzle = &self.dungeon.puzzles[id];
        self.mind(seat).focus = Some(id.clone());
        if self.is_playable(puzzle) {
            self.nudge(puzzle, Nudge::Examined);
        }
        self.tell(seat, View::Puzzle(Box::new(self.puzzle_view(seat, puzzle))));
        Ok(())
    }

    /// `solve`: begins work on a mechanism, or opens an obstacle's menu.
    pub fn study(&mut self, seat: Seat, text: &str) -> Done {
        if self.trial_of(seat).is_some() && ["", "trial"].contains(&text) {
            return self.show_trial(seat);
        }
        let puzzle = self.find_puzzle(seat, text)?;
        self.check_open(puzzle)?;
        if puzzle.mechanism.is_none() {
            return self.open_menu(seat, puzzle);
        }
        if self.is_playable(puzzle) {
            if !self.puzzle_state(&puzzle.def.id).begun {
                self.puzzle_mut(&puzzle.def.id).begun = true;
                self.narrate(
                    seat,
                    "set",
                    &format!("to work on {}", the(&puzzle.def.name)),
                    Note::default(),
                );
            }
            self.nudge(puzzle, Nudge::Studied);
        }
        self.tell(seat, View::Puzzle(Box::new(self.puzzle_view(seat, puzzle))));
        Ok(())
    }

    pub fn talk(&mut self, seat: Seat, text: &str) -> Done {
        let keepers = self.puzzles().filter(|puzzle| takes_verb(puzzle, Verb::Answer)).collect();
        let puzzle = self.choose_puzzle(
            seat,
            keepers,
            text,
            "There is no keeper like that to talk to. To speak to players, `say TEXT`.",
        )?;
        let Some(keeper) = &puzzle.keeper else { return self.examine_puzzle(seat, &puzzle.def.id) };
        let name = capitalise(&the(&keeper.name));
        if self.is_solved(&keeper.id) {
            let words = keeper.solved_message.as_deref().unwrap_or("I have nothing more to ask.");
            self.tell(seat, Note::plain(format!("{name} says:")).line(Tone::Speech, words));
            return Ok(());
        }
        self.check_open(puzzle)?;
        self.check_not_failed(puzzle)?;
        let mut note = Note::plain(format!("{name} says:"))
            .line(Tone::Speech, keeper.greeting_message.clone().unwrap_or_default());
        if let Some(crate::rules::mechanism::Mechanism::Riddle(riddle)) = &puzzle.mechanism {
            note = note.line(Tone::Speech, &riddle.question);
        }
        let hint = if self.hints_left(puzzle) > 0 {
            format!(", or `hint {}` for help", handle(&keeper.name, &keeper.id))
        } else {
            String::new()
        };
        let note =
            self.with_attempts(puzzle, note).line(Tone::Hint, format!("Type `answer TEXT`{hint}."));
        self.tell(seat, note.choice("Answer", "answer "));
        self.tell_others(
            seat,
            Note::plain(format!("{} talks to {}.", self.name(seat), the(&keeper.name))),
        );
        Ok(())
    }

    /// `row 2`, `column b`, `ring 3`, `cell b2`.
    pub fn describe_slice(&mut self, seat: Seat, slice: Slice, text: &str) -> Done {
        let (text, aim) = self.split_aim(seat, text);
        let focus = match aim {
            Some(Target::Puzzle(id)) => Some(id),
            _ if self.trial_of(seat).is_some() => None,
            _ => self.player(seat).mind.focus.clone(),
        };
        let mut puzzles = self.unsolved();
        puzzles.sort_by_key(|puzzle| Some(&puzzle.def.id) != focus.as_ref());
        let trial = self.trial_board(seat).filter(|_| focus.is_none());
        let boards =
            trial.into_iter().chain(puzzles.into_iter().filter_map(|puzzle| self.board_of(puzzle)));
        let mut answers: Vec<_> = boards.map(|board| board.describe(slice, text)).collect();
        answers.sort_by_key(Result::is_err);
        match answers.into_iter().next() {
            Some(Ok(answer)) => self.tell(seat, Note::plain(answer)),
            Some(Err(refusal)) => return refuse(refusal.message),
            None => return refuse("There is no board here to ask about."),
        }
        Ok(())
    }
}

/// What a mechanism made of a move.
pub fn move_note(made: &Move, spoken: bool) -> Note {
    let tone = match made.verdict {
        Verdict::Progress | Verdict::Solved => Tone::Good,
        Verdict::Setback | Verdict::Wrong => Tone::Bad,
        Verdict::Near => Tone::Hint,
    };
    let voice = if spoken && made.verdict != Verdict::Near { Tone::Speech } else { Tone::Plain };
    let note = made.lines.iter().fold(Note::default(), |note, line| note.line(voice, line));
    let note = made.tags.iter().fold(note, |note, tag| note.tag(tone, tag, ""));
    note.cue(if tone == Tone::Bad { Cue::Blocked } else { Cue::PuzzleAttempted })
}
