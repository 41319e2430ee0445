//! One line being read: who typed it, what they had in mind, and how a name is settled.

use super::intent::Intent;
use super::names::{best, by_place, is_pronoun, near_miss, without_particles};
use crate::game::event::{Done, Refusal, Sought, Unclear};
use crate::game::query::Here;
use crate::game::state::{Attention, Candidate, Player, Question, Target};
use crate::rules::character::CharacterId;
use crate::world::ObjectId;

const MOST_OPTIONS: usize = 9;

pub struct Parsed {
    /// What the player has in mind afterwards, whether or not they were understood.
    pub attention: Attention,
    pub intent: Done<Intent>,
}

#[derive(Clone)]
pub struct Parser<'a> {
    pub here: Here<'a>,
    pub who: CharacterId,
    pub attention: Attention,
    /// Answers to "which one?" for this line.
    pub chosen: Vec<Target>,
    /// Which of its command's words was typed.
    pub verb: &'static str,
}

impl<'a> Parser<'a> {
    pub fn new(here: Here<'a>, who: CharacterId, attention: Attention) -> Self {
        Self { here, who, attention, chosen: Vec::new(), verb: "" }
    }

    pub fn me(&self) -> &'a Player {
        self.here.player(self.who)
    }

    /// The candidates that `text` may mean. No text at all may mean any of them.
    pub fn matching(&self, candidates: &[Candidate], text: &str) -> Vec<Candidate> {
        if text.is_empty() {
            return candidates.to_vec();
        }
        let bare = without_particles(text);
        if !is_pronoun(bare) {
            let fitting = |text| best(candidates, text).map(|(_, fitting)| fitting);
            let placed = || by_place(candidates, bare).map(|only| vec![only]);
            let plain = || (bare != text).then(|| fitting(bare))?;
            return fitting(text).or_else(plain).or_else(placed).unwrap_or_default();
        }
        let is_it = |candidate: &&Candidate| match (&self.attention.it, &candidate.target) {
            (Some(Target::Puzzle(it)), Target::Approach(approach)) => *it == approach.puzzle,
            (it, target) => it.as_ref() == Some(target),
        };
        let is_someone = |candidate: &&Candidate| match candidate.target {
            Target::Puzzle(puzzle) => self.here.world[puzzle].keeper.is_some(),
            ref other => matches!(other, Target::Person(_)),
        };
        let is_personal = ["him", "her"].iter().any(|word| word.eq_ignore_ascii_case(bare));
        let mut meant: Vec<_> =
            candidates.iter().filter(|it| is_it(it) || is_personal && is_someone(it)).collect();
        prefer(&mut meant, &[&|it| is_it(it)]);
        meant.into_iter().cloned().collect()
    }

    pub fn names_any(&self, candidates: &[Candidate], text: &str) -> bool {
        !self.matching(candidates, text).is_empty()
    }

    /// The one candidate that `text` means. Otherwise it asks which, or says what was not found.
    pub fn find(&mut self, candidates: &[Candidate], text: &str, sought: Sought) -> Done<Target> {
        let options = self.matching(candidates, text);
        if options.is_empty() {
            return Err(not_found(candidates, text, sought));
        }
        self.choose(options)
    }

    /// The same, among candidates that are all objects.
    pub fn find_object(
        &mut self,
        objects: &[Candidate],
        text: &str,
        sought: Sought,
    ) -> Done<ObjectId> {
        match self.find(objects, text, sought.clone())? {
            Target::Object(object) => Ok(object),
            _ => Err(not_found(&[], text, sought)),
        }
    }

    /// Settles on one of several options, asking if need be.
    pub fn choose(&mut self, mut options: Vec<Candidate>) -> Done<Target> {
        if let Some(answer) = options.iter().position(|it| self.chosen.contains(&it.target)) {
            options = vec![options.swap_remove(answer)];
        }
        if let [only] = options.as_slice() {
            self.attention.it = Some(match &only.target {
                Target::Approach(approach) => Target::Puzzle(approach.puzzle),
                target => target.clone(),
            });
            return Ok(only.target.clone());
        }
        options.truncate(MOST_OPTIONS);
        let names = options.iter().map(|option| option.name.clone()).collect();
        let (line, chosen) = (self.attention.last_line.clone(), self.chosen.clone());
        self.attention.question = Some(Box::new(Question { line, chosen, options }));
        Err(Unclear::Which(names).into())
    }
}

pub fn not_found(candidates: &[Candidate], text: &str, sought: Sought) -> Refusal {
    Unclear::NotFound(sought, near_miss(candidates, text)).into()
}

/// Narrows `options` by each preference in turn, passing over any that would leave none.
pub fn prefer<T>(options: &mut Vec<T>, preferences: &[&dyn Fn(&T) -> bool]) {
    for preferred in preferences {
        if options.len() > 1 && options.iter().any(preferred) {
            options.retain(preferred);
        }
    }
}
