//! Levers, buttons, doors and containers. Nothing that opens shuts again, so no player can lock
//! another out.

use crate::content::format::{Direction, Object, ObjectType};
use crate::game::naming::{Candidate, Fit, Target, best, handle, split_at_word};
use crate::game::scene::{Done, Scene, Seat, refuse};
use crate::game::state::{Fact, Way};
use crate::game::view::{Choice, Cue, Note, Tone};
use crate::rules::Id;
use crate::rules::mechanism::{Mechanism, Verb};
use crate::rules::text::capitalise;

impl<'a> Scene<'a> {
    pub fn object_state(&self, object: &Object) -> Option<String> {
        let worked = self.world().worked.contains(&object.id);
        let locked = object.locked || object.key.is_some();
        let state = match (object.r#type, worked) {
            (ObjectType::Scenery | ObjectType::Readable, _) => return None,
            (ObjectType::Door | ObjectType::Container, true) => "open",
            (ObjectType::Lever, true) => "pulled",
            (ObjectType::Button, true) => "pressed",
            (ObjectType::Hold, true) => "wedged",
            (ObjectType::Hold, false) if self.is_on(object) => {
                return Some(format!("held by {}", self.holder(&object.id)?));
            }
            _ if locked => "locked",
            (ObjectType::Door | ObjectType::Container, false) => "shut",
            (ObjectType::Hold | ObjectType::Lever | ObjectType::Button, false) => return None,
        };
        Some(state.to_owned())
    }

    pub fn object_actions(&self, object: &Object) -> Vec<Choice> {
        let verbs: &[&str] = match object.r#type {
            ObjectType::Scenery | ObjectType::Readable => &[],
            _ if self.world().worked.contains(&object.id) => &[],
            ObjectType::Door | ObjectType::Container => &["open"],
            ObjectType::Lever => &["pull"],
            ObjectType::Button => &["press"],
            ObjectType::Hold if self.is_on(object) => &["release", "wedge"],
            ObjectType::Hold => &["hold", "wedge"],
        };
        let name = handle(&object.name, &object.id);
        verbs.iter().map(|verb| Choice::new(capitalise(verb), format!("{verb} {name}"))).collect()
    }

    /// The sequence, if any, of which this object is a step.
    fn step_of(&self, object: &Id) -> Option<String> {
        self.unsolved().into_iter().find_map(|puzzle| match &puzzle.mechanism {
            Some(Mechanism::Sequence(sequence)) => {
                let (step, _) = sequence.step_object_ids.iter().find(|(_, id)| *id == object)?;
                Some(format!("{step} on {}", puzzle.def.id))
            }
            _ => None,
        })
    }

    /// `activate`, `pull`, `press` and their kin: a step of a sequence, or an object.
    pub fn operate(&mut self, seat: Seat, text: &str) -> Done {
        let objects = self.object_candidates(|object| {
            self.is_workable(&object.id) || self.step_of(&object.id).is_some()
        });
        let named_whole = best(&objects, text).is_some_and(|(fit, _)| fit >= Fit::WholeName);
        let is_step = self.accepts(seat, Verb::Activate, text);
        if named_whole || !is_step && !self.matching(seat, &objects, text).is_empty() {
            let Target::Object(id) = self.find(seat, &objects, text, "")? else { return Ok(()) };
            return match self.step_of(&id) {
                Some(step) => self.make_move(seat, Verb::Activate, &step),
                None => self.work(seat, &self.dungeon.objects[&id]),
            };
        }
        if let Some(Target::Part(puzzle, part)) =
            self.player(seat).mind.it.clone().filter(|_| text.eq_ignore_ascii_case("it"))
        {
            return self.make_move(seat, Verb::Activate, &format!("{part} on {puzzle}"));
        }
        // `turn ring 2 +3`, `turn valve a +1`.
        let turned = [Verb::Twist, Verb::Adjust].into_iter().find(|&verb| self.takes(seat, verb));
        if let Some(verb) = turned.filter(|_| !self.has_open(Verb::Activate)) {
            return self.make_move(seat, verb, text);
        }
        if is_step || self.takes(seat, Verb::Activate) {
            return self.make_move(seat, Verb::Activate, text);
        }
        let all = self.all_candidates(seat, text);
        let target = self.find(
            seat,
            if text.is_empty() { &[] } else { &all },
            text,
            "You see nothing like that to work.",
        )?;
        Err(self.redirect(&target, "Nothing happens."))
    }

    /// Whether `text` names something that [`Self::operate`] would work.
    pub fn is_operable(&self, seat: Seat, text: &str) -> bool {
        let objects = self.object_candidates(|object| self.is_workable(&object.id));
        self.accepts(seat, Verb::Activate, text) || !self.matching(seat, &objects, text).is_empty()
    }

    /// A refusal that points a puzzle's would-be opener to what does work.
    pub fn redirect(&self, target: &Target, refusal: &str) -> Note {
        match target {
            Target::Puzzle(id) if self.is_solved(id) => Note::refusal("That is solved already."),
            Target::Puzzle(id) => {
                let command = format!("examine {}", handle(self.dungeon.puzzle_name(id), id));
                Note::refusal(format!(
                    "It will not give so easily. `{command}` shows the ways at it."
                ))
                .choice("Examine", command)
            }
            Target::Detail(_) | Target::Object(_) if !self.unsolved().is_empty() => {
                let def = &self.unsolved()[0].def;
                let advice = format!("Try `examine {}`.", handle(&def.name, &def.id));
                Note::refusal(refusal).line(Tone::Hint, advice)
            }
            Target::Detail(key) => {
                Note::refusal(refusal).line(Tone::Plain, &self.here.details[key])
            }
            _ => Note::refusal(refusal),
        }
    }

    pub fn open(&mut self, seat: Seat, text: &str) -> Done {
        let text = split_at_word(text, "with").map_or(text, |(thing, _)| thing);
        let door = text
            .parse::<Direction>()
            .ok()
            .and_then(|way| self.here.exits.get(&way)?.door.as_deref());
        let text = door.unwrap_or(text);
        let mut openable = self.far_gate_candidates();
        openable.extend(self.object_candidates(|object| self.is_workable(&object.id)));
        let shut = |candidate: &Candidate| match &candidate.target {
            Target::Object(id) => !self.world().worked.contains(id),
            _ => true,
        };
        let mut options = self.matching(seat, &openable, text);
        if options.iter().any(shut) {
            options.retain(shut);
        }
        let target = if options.is_empty() {
            let all = if text.is_empty() { Vec::new() } else { self.all_candidates(seat, text) };
            self.find(seat, &all, text, "You see nothing like that to open.")?
        } else {
            self.choose(seat, options)?
        };
        match target {
            Target::Object(id) if self.is_workable(&id) => {
                self.work(seat, &self.dungeon.objects[&id])
            }
            Target::FarGate(id) => {
                let puzzle = &self.dungeon.puzzles[&id];
                self.narrate(
                    seat,
                    "open",
                    &format!("{} from the far side", self.dungeon.the(&puzzle.def.name)),
                    Note::default(),
                );
                self.conclude(seat, puzzle, Way::FarSide);
                Ok(())
            }
            other => Err(self.redirect(&other, "That does not open.")),
        }
    }

    pub fn close(&mut self, _: Seat, _: &str) -> Done {
        refuse("What the party has opened stays open, so that nobody is shut out.")
    }

    pub fn work(&mut self, seat: Seat, object: &'a Object) -> Done {
        let name = self.dungeon.the(&object.name);
        let worked = self.world().worked.contains(&object.id);
        let verb = match object.r#type {
            ObjectType::Scenery | ObjectType::Readable => return refuse("Nothing happens."),
            ObjectType::Hold => return self.take_hold(seat, object),
            ObjectType::Button => "press",
            _ if worked => {
                return refuse(format!(
                    "{} is {} already.",
                    capitalise(&name),
                    self.object_state(object).unwrap_or_default()
                ));
            }
            ObjectType::Lever => "pull",
            ObjectType::Door | ObjectType::Container => "open",
        };
        if worked {
            self.narrate(seat, verb, &name, Note::plain("Nothing more happens."));
            return Ok(());
        }
        self.check_unlocked(object)?;
        let with = object
            .key
            .as_ref()
            .map(|key| format!(" with {}", self.dungeon.the(self.dungeon.item_name(key))));
        self.set_going(
            seat,
            object,
            verb,
            &format!("{name}{}", with.unwrap_or_default()),
            Note::default(),
        );
        Ok(())
    }

    pub fn check_unlocked(&self, object: &Object) -> Done {
        let name = capitalise(&self.dungeon.the(&object.name));
        let refusal = match &object.key {
            Some(key) if !self.world().keys.contains(key) => {
                format!("{name} is locked, and the party has no key for it yet.")
            }
            None if object.locked => {
                format!("{name} will not move by hand. Something else must work it.")
            }
            _ => return Ok(()),
        };
        Err(Note::refusal(refusal).cue(Cue::Blocked))
    }

    /// Works an object for good, and tells of all that follows.
    pub fn set_going(
        &mut self,
        seat: Seat,
        object: &'a Object,
        verb: &str,
        rest: &str,
        also: Note,
    ) {
        let before = self.closures();
        self.record(Fact::Worked { object: object.id.clone() });
        let mut then = Note::plain(object.use_message.clone().unwrap_or_default());
        then.lines.extend(also.lines);
        if object.r#type == ObjectType::Container
            && object.contents.is_empty()
            && object.effects.is_empty()
        {
            then = then.line(Tone::Plain, "It is empty.");
        }
        let then = self.describe_effects(&object.effects, then);
        self.narrate(seat, verb, rest, then);
        let others = Note::plain(format!(
            "{} is now {}.",
            capitalise(&self.dungeon.the(&object.name)),
            self.object_state(object).unwrap_or_default()
        ));
        self.tell_nearby(self.dungeon.homes(&object.id), others);
        self.tell_of_openings(&before);
        self.disturb_traps(seat, &object.id);
        self.interrupt(None);
    }
}
