//! `look`, `examine` and `read`, and the screens that only show.

use crate::content::Puzzle;
use crate::content::format::{Object, ObjectType};
use crate::game::naming::{Target, best, handle, not_found, same_word, words};
use crate::game::scene::{Done, Scene, Seat, refuse};
use crate::game::state::Fact;
use crate::game::view::{ExitView, Note, Tone, View};
use crate::rules::Id;
use crate::rules::text::{capitalise, list};

const COPY_MINUTES: u32 = 10;

impl Scene<'_> {
    pub fn look(&mut self, seat: Seat, text: &str) -> Done {
        if text.is_empty()
            || ["around", "room", "here"].iter().any(|word| text.eq_ignore_ascii_case(word))
        {
            self.show_room(seat);
            return Ok(());
        }
        self.examine(seat, text)
    }

    pub fn examine(&mut self, seat: Seat, text: &str) -> Done {
        let text = text.strip_prefix("inside ").or(text.strip_prefix("under ")).unwrap_or(text);
        if text.is_empty() {
            return refuse("Examine what? Name something that `look` shows.");
        }
        let candidates = self.all_candidates(seat, text);
        let mut options = self.matching(seat, &candidates, text);
        if options.is_empty() {
            if let Some(done) = self.examine_unlisted(seat, text) {
                return done;
            }
            // "the big iron gate" still means the gate.
            let noun = words(text).pop().unwrap_or_default();
            options = best(&candidates, &noun).map(|(_, fitting)| fitting).unwrap_or_default();
        }
        if options.is_empty() {
            return Err(not_found(&candidates, text, "You see nothing like that here."));
        }
        // Steps of one puzzle need no telling apart when the puzzle shows them all.
        if let Target::Part(puzzle, _) = options[0].target.clone()
            && options
                .iter()
                .all(|option| matches!(&option.target, Target::Part(other, _) if *other == puzzle))
        {
            options.truncate(1);
        }
        let target = self.choose(seat, options)?;
        self.examine_target(seat, &target)
    }

    /// The viewer, a direction, or a noun that only a description mentions.
    fn examine_unlisted(&mut self, seat: Seat, text: &str) -> Option<Done> {
        let typed = words(text);
        let plain = typed.join(" ");
        if ["me", "self", "myself"].contains(&&*plain)
            || plain.eq_ignore_ascii_case(self.player(seat).name())
        {
            return Some(self.score(seat, ""));
        }
        let shut_by_it = |name: &String| {
            !typed.is_empty() && typed.iter().all(|word| words(name).contains(word))
        };
        let meant = |exit: &ExitView| {
            plain.parse() == Ok(exit.direction) || exit.shut_by.iter().any(shut_by_it)
        };
        if let Some(exit) = self.exit_views().into_iter().find(meant) {
            let beyond =
                exit.leads_to.unwrap_or_else(|| "somewhere that nobody has been".to_owned());
            let shut = exit
                .shut_by
                .map(|name| format!(" It is shut by {}.", self.dungeon.the(&name)))
                .unwrap_or_default();
            self.tell(
                seat,
                Note::plain(format!("The way {} leads to {beyond}.{shut}", exit.direction)),
            );
            return Some(Ok(()));
        }
        let things = self.puzzles().map(|puzzle| &*puzzle.def.description);
        let things = things.chain(self.objects().into_iter().map(|object| &*object.description));
        let mentions = |sentence: &&str| {
            let known = words(sentence);
            plain.len() > 2 && typed.iter().all(|word| known.iter().any(|own| same_word(word, own)))
        };
        let prose = std::iter::once(self.description()).chain(things);
        let sentence =
            prose.flat_map(|text| text.split_inclusive(". ")).find(mentions)?.trim().to_owned();
        self.tell(seat, Note::plain(sentence));
        Some(Ok(()))
    }

    pub fn examine_target(&mut self, seat: Seat, target: &Target) -> Done {
        let dungeon = self.dungeon;
        let titled =
            |name: &str, text: &str| Note::new(Tone::Heading, name).line(Tone::Plain, text);
        let note = match target {
            Target::Puzzle(id) | Target::Part(id, _) | Target::Approach(id, _) => {
                return self.examine_puzzle(seat, id);
            }
            Target::Trial => return self.show_trial(seat),
            Target::Object(id) => {
                self.examine_object(seat, &dungeon.objects[id]);
                return Ok(());
            }
            Target::FarGate(id) => {
                let name = dungeon.puzzle_name(id);
                titled(
                    name,
                    &format!(
                        "From this side you can simply `open {}` for the others.",
                        handle(name, id)
                    ),
                )
            }
            Target::Whole(id) => self.whole_note(&dungeon.multi_parts[id]),
            Target::Detail(key) => Note::plain(&self.here.details[key]),
            Target::Item(id) => {
                let item = &dungeon.items[id];
                if item.text.is_some() {
                    self.note_reading(id, true);
                }
                let pack = if dungeon.is_key(id) {
                    "It belongs in the party pack, where anyone can use it from anywhere."
                } else {
                    ""
                };
                titled(&item.name, &item.description)
                    .line(Tone::Speech, item.text.clone().unwrap_or_default())
                    .line(Tone::Hint, pack)
            }
            Target::Trap(id) => {
                let trap = &dungeon.traps[id];
                titled(&trap.name, &trap.description).line(
                    Tone::Hint,
                    format!("It is armed. You can `disarm {}`.", handle(&trap.name, id)),
                )
            }
            Target::Hazard(id) => {
                let hazard = &dungeon.hazards[id];
                titled(&hazard.name, &hazard.description)
                    .line(Tone::Warning, "It hurts those who linger here.")
            }
            Target::Warden => titled(
                dungeon.warden_name(),
                "It came for the noise, and strikes each turn at whoever it can see.",
            )
            .line(Tone::Hint, "You can `hide`, `attack` it, or leave."),
            Target::Way(to) => Note::plain(format!(
                "It leads to {}. Type `enter way` to take it.",
                dungeon.room_name(to)
            )),
            Target::Person(who) => {
                let Some(other) = self.live.players.get(who) else {
                    return refuse("They have gone.");
                };
                let (character, hp) = (&other.character, other.member.hp);
                let (build, skill) = (character.build, character.specialisation);
                titled(
                    other.name(),
                    &format!("A {build} and {skill}, with {hp} of {} HP.", character.max_hp()),
                )
            }
        };
        self.tell(seat, note);
        Ok(())
    }

    fn examine_object(&mut self, seat: Seat, object: &Object) {
        let mut note = Note::new(Tone::Heading, &object.name)
            .line(Tone::Plain, &object.description)
            .line(Tone::Speech, object.text.clone().unwrap_or_default());
        let split = object.split_clue_for.is_some();
        if object.text.is_some() || object.r#type == ObjectType::Readable || split {
            if !self.ledger().journal.read.contains_key(&object.id) {
                let news = format!("{} reads {}.", self.name(seat), self.dungeon.the(&object.name));
                self.tell_others(seat, Note::plain(news));
            }
            self.note_reading(&object.id, !split);
        }
        if let Some(puzzle) =
            object.split_clue_for.as_ref().filter(|puzzle| !self.is_solved(puzzle))
        {
            let (controls, name) = (
                self.dungeon.the(self.dungeon.puzzle_name(puzzle)),
                handle(&object.name, &object.id),
            );
            let advice = format!(
                "From here you can follow each move made at {controls}, and guide a friend with `party TEXT`. \
                 Alone, `copy {name}` puts it in the journal, at {COPY_MINUTES} minutes on the delve clock."
            );
            note = note.line(Tone::Hint, advice);
        }
        note.choices = self.object_actions(object);
        let commands: Vec<_> =
            note.choices.iter().map(|action| format!("`{}`", action.command)).collect();
        let state = self.object_state(object).map(|state| format!("It is {state}."));
        let advice = (!commands.is_empty()).then(|| format!("Try {}.", list(&commands, "or")));
        note = note.line(Tone::Hint, state.into_iter().chain(advice).collect::<Vec<_>>().join(" "));
        self.tell(seat, note);
        for puzzle in self.unsolved() {
            for approach in
                puzzle.def.solutions.iter().filter(|a| a.revealed_by.as_ref() == Some(&object.id))
            {
                let news = self.reveal_approach(puzzle, &approach.solution_id, Note::default());
                self.tell_room(news);
            }
        }
        self.note_examined(object);
    }

    /// An object can reveal an approach in another room, which must then learn of it.
    fn note_examined(&mut self, object: &Object) {
        let reveals = |puzzle: &Puzzle| {
            puzzle.def.solutions.iter().any(|a| a.revealed_by.as_ref() == Some(&object.id))
        };
        if !self.ledger().journal.read.contains_key(&object.id)
            && self.dungeon.puzzles.values().any(reveals)
        {
            self.note_reading(&object.id, true);
        }
    }

    fn note_reading(&mut self, thing: &Id, copied: bool) {
        if self.ledger().journal.read.get(thing).is_none_or(|reading| copied && !reading.copied) {
            self.record(Fact::Read { thing: thing.clone(), copied });
        }
    }

    /// `read` alone reads the only writing in the room.
    pub fn read(&mut self, seat: Seat, text: &str) -> Done {
        let written = self.object_candidates(|object| object.text.is_some());
        if self.matching(seat, &written, text).is_empty() {
            return if text.is_empty() {
                refuse("Read what? Name something that `look` shows.")
            } else {
                self.examine(seat, text)
            };
        }
        let exact = best(&self.all_candidates(seat, text), text).map(|(fit, _)| fit);
        if exact > best(&written, text).map(|(fit, _)| fit) {
            return self.examine(seat, text);
        }
        let target = self.find(seat, &written, text, "")?;
        self.examine_target(seat, &target)
    }

    pub fn copy(&mut self, seat: Seat, text: &str) -> Done {
        let written = self.object_candidates(|object| object.text.is_some());
        let Target::Object(id) =
            self.find(seat, &written, text, "You see no such writing to copy.")?
        else {
            return Ok(());
        };
        let object = &self.dungeon.objects[&id];
        if self.ledger().journal.read.get(&id).is_some_and(|reading| reading.copied) {
            return refuse(format!(
                "{} is in the `journal` already.",
                capitalise(&self.dungeon.the(&object.name))
            ));
        }
        self.note_reading(&id, true);
        let minutes = if object.split_clue_for.is_some() { COPY_MINUTES } else { 0 };
        self.spend_minutes(minutes);
        let took = if minutes > 0 { format!("It takes {minutes} minutes.") } else { String::new() };
        self.narrate(
            seat,
            "copy",
            &format!("{} into the journal", self.dungeon.the(&object.name)),
            Note::plain(took),
        );
        Ok(())
    }

    pub fn map(&mut self, seat: Seat, _: &str) -> Done {
        self.tell(seat, View::Map(self.map_view()));
        Ok(())
    }

    pub fn journal(&mut self, seat: Seat, _: &str) -> Done {
        self.tell(seat, View::Journal(self.journal_view()));
        Ok(())
    }

    pub fn recap(&mut self, seat: Seat, _: &str) -> Done {
        self.tell(seat, self.recap_note(seat));
        Ok(())
    }

    pub fn ending(&mut self, seat: Seat, _: &str) -> Done {
        let Some(ending) = self.ending_view() else {
            return refuse("Nobody has reached the end yet. `recap` tells how far you are.");
        };
        self.tell(seat, View::Ending(ending));
        Ok(())
    }
}
