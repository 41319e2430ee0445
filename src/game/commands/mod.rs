//! From a typed line to a command.

mod table;

use super::catalogue::Spec;
use super::naming::{Target, words};
use super::scene::{Done, Scene, Seat, refuse};
use super::view::{Note, Tone};
use crate::content::format::{Archetype, Direction};
use crate::rules::mechanism::{Rules, Slice, Verb};
use crate::rules::spelling::nearest;
use crate::rules::text::list;

use table::COMMANDS;

struct Command {
    spec: Spec,
    access: Access,
    action: Action,
}

/// What must be true of a player. Each level includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Access {
    Always,
    /// On their feet, in a delve that is not paused.
    Active,
    /// Not benched.
    Trusted,
}

#[derive(Clone, Copy)]
enum Action {
    Run(fn(&mut Scene, Seat, &str) -> Done),
    Walk,
    Move(Verb),
    Roll(Archetype),
    Ask(Slice),
    Again,
}

/// The commands that a room handles.
pub fn commands() -> impl Iterator<Item = &'static Spec> {
    COMMANDS.iter().map(|command| &command.spec)
}

/// Two words that stand for one command.
const PHRASES: [(&str, &str, &str); 10] = [
    ("pick", "up", "take"),
    ("put", "down", "drop"),
    ("look", "at", "examine"),
    ("turn", "on", "activate"),
    ("switch", "on", "activate"),
    ("let", "go", "release"),
    ("hold", "on", "hold"),
    ("stand", "on", "hold"),
    ("step", "on", "activate"),
    ("jury", "rig", "rig"),
];

/// The first word in lower case, and the rest.
fn split_verb(line: &str) -> (String, &str) {
    for (sigil, verb) in [('\'', "say"), ('"', "say"), (':', "emote")] {
        if let Some(rest) = line.strip_prefix(sigil) {
            return (
                verb.to_owned(),
                rest.strip_suffix('"').filter(|_| sigil == '"').unwrap_or(rest).trim(),
            );
        }
    }
    let first_word = |text: &'_ str| text.find(char::is_whitespace).unwrap_or(text.len());
    let (verb, rest) = line.split_at(first_word(line));
    let (verb, rest) = (verb.to_lowercase(), rest.trim_start());
    let (second, after) = rest.split_at(first_word(rest));
    match PHRASES.iter().find(|(a, b, _)| *a == verb && b.eq_ignore_ascii_case(second)) {
        Some((.., whole)) => ((*whole).to_owned(), after.trim_start()),
        None if rest.is_empty() && verb.len() > 1 => {
            (verb.trim_end_matches(['.', '!']).to_owned(), rest)
        }
        None => (verb, rest),
    }
}

fn named(verb: &str) -> Option<(&'static Command, &'static str)> {
    COMMANDS
        .iter()
        .find_map(|command| Some((command, command.spec.words().find(|word| *word == verb)?)))
}

impl Scene<'_> {
    pub fn command(&mut self, seat: Seat, line: &str) -> Done {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        }
        let question = self.mind(seat).question.take();
        let (verb, rest) = split_verb(line);
        // A direction or a one-letter command is never an answer, nor a command with its object.
        let is_command = named(&verb).is_some_and(|(command, _)| {
            verb.len() == 1 || !rest.is_empty() || matches!(command.action, Action::Again)
        });
        if let Some(question) = question
            && let Some(answer) = question.answer(line).filter(|_| {
                !is_command || question.options.iter().any(|o| words(&o.name) == words(line))
            })
        {
            self.chosen = [question.chosen, vec![answer]].concat();
            return self.run(seat, &question.line);
        }
        if named(&verb).is_some_and(|(command, _)| matches!(command.action, Action::Again)) {
            let last = self.player(seat).mind.last_line.clone();
            return if last.is_empty() {
                refuse("There is nothing to do again yet.")
            } else {
                self.run(seat, &last)
            };
        }
        self.run(seat, line)
    }

    fn run(&mut self, seat: Seat, line: &str) -> Done {
        line.clone_into(&mut self.mind(seat).last_line);
        let (verb, rest) = split_verb(line);
        if let Ok(number) = line.trim_end_matches('.').parse::<usize>() {
            self.check_access(seat, Access::Trusted)?;
            return self.pick(seat, number);
        }
        let Some((command, word)) = named(&verb).or_else(|| self.abbreviated(&verb)) else {
            let options = self.matching(seat, &self.approaches_named(seat, &verb), rest);
            if options.is_empty() {
                return Err(self.unknown(seat, &verb, rest, line));
            }
            self.check_access(seat, Access::Trusted)?;
            return self.attempt_one_of(seat, &verb, options);
        };
        self.check_access(seat, command.access)?;
        match command.action {
            Action::Run(run) => run(self, seat, rest),
            Action::Walk => self.walk(seat, word.parse::<Direction>().map_err(Note::refusal)?),
            Action::Move(verb) => self.make_move(seat, verb, rest),
            Action::Roll(archetype) => self.approach_by_verb(seat, archetype, word, rest),
            Action::Ask(slice) => self.describe_slice(seat, slice, rest),
            Action::Again => refuse("Type `again` in full, or `g`."),
        }
    }

    /// `ring 2` asks about a spiral, and `ring tin` rings a bell.
    fn ring(&mut self, seat: Seat, text: &str) -> Done {
        let numbered = text.starts_with(|c: char| c.is_ascii_digit());
        if numbered && self.takes(seat, Verb::Twist) {
            return self.describe_slice(seat, Slice::Ring, text);
        }
        self.check_access(seat, Access::Trusted)?;
        self.operate(seat, text)
    }

    /// The one command that begins with these three or more letters.
    fn abbreviated(&self, verb: &str) -> Option<(&'static Command, &'static str)> {
        if verb.len() < 3 || self.tuning.other_commands.iter().any(|other| other.starts_with(verb))
        {
            return None;
        }
        let begun = |command: &'static Command| {
            Some((command, command.spec.words().find(|word| word.starts_with(verb))?))
        };
        let mut matches = COMMANDS.iter().filter_map(begun);
        matches.next().filter(|_| matches.next().is_none())
    }

    fn check_access(&self, seat: Seat, access: Access) -> Done {
        match access {
            Access::Always => Ok(()),
            _ if self.ledger().is_paused() => {
                refuse("The delve is paused. You can still look and talk.")
            }
            _ if self.player(seat).is_downed() => refuse(
                "You are down. A friend can `revive` you, or you will wake at a sanctuary in a few turns.",
            ),
            Access::Trusted => self.check_trusted(seat),
            Access::Active => Ok(()),
        }
    }

    pub fn check_trusted(&self, seat: Seat) -> Done {
        if self.ledger().is_benched(self.player(seat).id()) {
            return refuse("You are benched from puzzles in this delve. Its leader can lift that.");
        }
        Ok(())
    }

    /// Suggests what was meant, and does none of it: a guess at a mistake could cost an attempt.
    fn unknown(&self, seat: Seat, verb: &str, rest: &str, line: &str) -> Note {
        let note = Note::refusal("That is not a command.");
        let known = || {
            commands()
                .flat_map(Spec::words)
                .chain(self.tuning.other_commands.iter().copied())
                .filter(|word| word.len() > 2)
        };
        let things = self.things();
        let about = |text: &str| {
            let candidate = self
                .matching(seat, &self.all_candidates(seat, text), text)
                .into_iter()
                .next()
                .filter(|_| !text.is_empty())?;
            let actions = things.iter().find(|thing| thing.name == candidate.name).map(|thing| {
                thing
                    .actions
                    .iter()
                    .map(|action| format!("`{}`", action.command))
                    .collect::<Vec<_>>()
            });
            Some(match (actions, candidate.target) {
                (Some(commands), _) => format!("Try {}.", list(&commands, "or")),
                (None, Target::Part(puzzle, _)) => self.usage_of(&puzzle)?,
                (None, _) => return None,
            })
        };
        let begun = || known().find(|word| verb.len() > 1 && word.starts_with(verb));
        let meant =
            || nearest(verb, known()).or_else(begun).map(|word| format!("Did you mean `{word}`?"));
        let usage = || self.unsolved().iter().find_map(|puzzle| self.usage_of(&puzzle.def.id));
        // Three letters are near too many commands: `pet goat` is no slip for `get goat`.
        let short = || about(rest).filter(|_| verb.len() <= 3);
        let advice =
            about(line).or_else(short).or_else(meant).or_else(|| about(rest)).or_else(usage);
        note.line(Tone::Hint, advice.unwrap_or_default())
            .line(Tone::Hint, "`help` lists the commands, and `say TEXT` talks.")
    }

    fn usage_of(&self, puzzle: &str) -> Option<String> {
        Some(self.dungeon.puzzles.get(puzzle)?.mechanism.as_ref()?.controls().usage)
    }
}
