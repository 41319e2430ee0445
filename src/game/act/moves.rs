//! Moves on mechanisms: finding the one that is meant, and playing it.

use crate::content::Puzzle;
use crate::game::naming::{Target, split_at_word};
use crate::game::scene::{Done, Scene, Seat, refuse};
use crate::game::state::Way;
use crate::game::view::{BoardUpdate, Cue, Note, PuzzleEvent, Tone, View};
use crate::rules::Id;
use crate::rules::mechanism::riddle::Riddle;
use crate::rules::mechanism::{MechanismState, Moment, Move, Nudge, Rules, Verb, Verdict};
use crate::rules::text::capitalise;

/// How many times as long timers last for players who have relaxed them.
const RELAXED: u64 = 4;

pub fn takes_verb(puzzle: &Puzzle, verb: Verb) -> bool {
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
    pub fn split_aim<'t>(&self, seat: Seat, text: &'t str) -> (&'t str, Option<Target>) {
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
            [] => return Err(self.nothing_takes(seat, verb)),
            [only] => *only,
            _ => self.choose_puzzle(seat, options, "", "")?,
        };
        self.play(seat, puzzle, verb, text)
    }

    fn nothing_takes(&self, seat: Seat, verb: Verb) -> Note {
        let note = Note::refusal(format!("Nothing here takes `{verb}`."));
        let usage = |puzzle: &&Puzzle| Some(puzzle.mechanism.as_ref()?.controls().usage);
        let trial = self.trial_view(seat).and_then(|trial| trial.usage);
        note.line(
            Tone::Hint,
            trial.or_else(|| self.unsolved().iter().find_map(usage)).unwrap_or_default(),
        )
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
        let then = self.judge_guess(
            seat,
            puzzle,
            &made,
            move_note(&made, puzzle.keeper.as_ref().and(puzzle.riddle())),
        );
        let success = made.verdict == Verdict::Solved;
        let then = then.event(PuzzleEvent::PuzzleAttempted {
            puzzle: id.clone(),
            solution: None,
            success,
        });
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
            note.lines[0].text.insert_str(
                0,
                &format!("At {}: ", self.dungeon.the(self.dungeon.puzzle_name(puzzle))),
            );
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
                format!("{} ran out of time", capitalise(&self.dungeon.the(&puzzle.def.name))),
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
}

/// What a mechanism made of a move.
pub fn move_note(made: &Move, keeper: Option<&Riddle>) -> Note {
    let tone = match made.verdict {
        Verdict::Progress | Verdict::Solved => Tone::Good,
        Verdict::Setback | Verdict::Wrong => Tone::Bad,
        Verdict::Near => Tone::Hint,
    };
    let is_reply =
        |riddle: &Riddle, line: &String| riddle.replies.iter().any(|reply| reply.text == *line);
    let note = made.lines.iter().fold(Note::default(), |note, line| match keeper {
        Some(riddle) if made.verdict != Verdict::Near || is_reply(riddle, line) => {
            note.speech(line)
        }
        _ => note.line(Tone::Plain, line),
    });
    let note = made.tags.iter().fold(note, |note, tag| note.tag(tone, tag, ""));
    if tone == Tone::Bad { note.cue(Cue::Blocked) } else { note }
}
