//! A line that fits one of the pack's interactions. What it means as a command of the game's own is
//! still done, so that no interaction can stand in the way of what the prover counts on.

use super::access::Access;
use super::catalogue::Group;
use super::intent::Intent;
use super::opening::{Opening, without_courtesy};
use super::parser::Parser;
use super::table::named;
use super::verbs::{Closeness, after_verb, command_of};
use super::{candidates, conversation};
use crate::game::event::{Done, Refusal, Topic, Unclear};
use crate::game::query::interactions;
use crate::game::state::{Candidate, Target};
use crate::rules::spelling::squash;
use crate::world::InteractionId;

const JOINS: [&str; 16] = [
    "on", "with", "in", "into", "onto", "to", "against", "under", "using", "and", "at", "over",
    "from", "through", "for", "inside",
];
/// No command of a pack's is longer, and each place in one is tried as the end of a name.
const MOST_WORDS: usize = 16;

pub type Usual = fn(&mut Parser, &Opening) -> Done<Intent>;

pub fn read(parser: &mut Parser, opening: &Opening, usual: Usual) -> Done<Intent> {
    let here = parser.here;
    let typed = interactions::typed(here);
    if let Some(talk) = conversation::read(parser, opening, &typed, usual) {
        return talk;
    }
    let (matches, verb) = best_fits(parser, opening, &typed);
    if matches.is_empty() {
        return usual(parser, opening);
    }
    let mut other = parser.clone();
    let usual = usual(&mut other, opening);
    if matches!(usual, Err(Refusal::Unclear(Unclear::Which(_)))) && command_of(&verb).is_some() {
        *parser = other;
        return usual;
    }
    let usual = usual.ok().filter(|intent| still_stands(intent, &verb));
    if let Err(refusal) = Access::Trusted.check(parser) {
        return usual.ok_or(refusal);
    }
    if usual.is_some() {
        *parser = other;
    }
    let matches = of_one_target(parser, matches)?;
    Ok(Intent::Prompt { matches, usual: usual.map(Box::new) })
}

/// Replies for a verb that does nothing give way, and so does a look that stood in for the verb.
fn still_stands(usual: &Intent, verb: &str) -> bool {
    match usual {
        Intent::Look(Topic::Everyday { .. } | Topic::Mention(_) | Topic::Nothing | Topic::Shop)
        | Intent::Buy(..)
        | Intent::Lure
        | Intent::Speak(..) => false,
        Intent::Examine(_) => command_of(verb) == Some("examine"),
        Intent::Several(all) => all.iter().all(|it| still_stands(it, verb)),
        _ => true,
    }
}

/// Those that account for the most of the line, then whose verb fits most closely; and that verb.
fn best_fits(
    parser: &Parser,
    opening: &Opening,
    typed: &[InteractionId],
) -> (Vec<InteractionId>, String) {
    if typed.is_empty() {
        return Default::default();
    }
    let line = without_courtesy(opening.line);
    let line: Vec<_> = line.split_whitespace().collect();
    if line.len() > MOST_WORDS {
        return Default::default();
    }
    let reader = Reader { parser, things: candidates::everything(parser.here, parser.who, "") };
    let is_idle = named(&opening.verb).is_some_and(|(row, _)| {
        matches!(row.spec.group, Group::Looking | Group::Talking | Group::Moving)
            || matches!(row.spec.name, "take" | "talk" | "hint" | "answer")
    });
    let fit = |&id: &InteractionId| {
        let on = &parser.here.world[id].on;
        let verbs = on.verb.0.iter().filter(|_| !on.is_topic() && !on.is_password());
        let read = verbs.flat_map(|verb| {
            let has_two = on.item.is_some() && on.target.is_some() && !is_idle;
            let loose = has_two.then(|| (Closeness::Loose, opening.rest.to_owned()));
            after_verb(verb, &line, opening).into_iter().chain(loose).map(move |it| (it, verb))
        });
        let fitting = read.filter_map(|((closeness, rest), verb)| {
            let naming = reader.names(id, closeness, verb, &without_courtesy(&rest))?;
            Some(((naming, closeness), id, verb))
        });
        fitting.max()
    };
    let fits: Vec<_> = typed.iter().filter_map(fit).collect();
    let Some(&(best, _, verb)) = fits.iter().max() else { return Default::default() };
    (fits.iter().filter(|it| it.0 == best).map(|it| it.1).collect(), verb.trim().to_lowercase())
}

/// Asks which, if the line fits interactions on several things.
fn of_one_target(parser: &mut Parser, mut matches: Vec<InteractionId>) -> Done<Vec<InteractionId>> {
    let here = parser.here;
    let item = |id: InteractionId| here.world.item_of(&here.world[id]).map(Target::Item);
    let target = |id| interactions::target(here, id);
    for part in [&item as &dyn Fn(InteractionId) -> Option<Target>, &target] {
        let mut options = candidates::everything(here, parser.who, "");
        options.retain(|it| matches.iter().any(|&id| part(id).as_ref() == Some(&it.target)));
        // Two items may be written either way round, and are then no choice.
        let is_in_all = |it: &Candidate| {
            matches.iter().all(|&id| [item(id), target(id)].contains(&Some(it.target.clone())))
        };
        if options.len() == 1 || !options.iter().all(is_in_all) {
            let chosen = parser.choose(options)?;
            matches.retain(|&id| part(id).is_none_or(|it| it == chosen));
        }
    }
    Ok(matches)
}

/// How much of what follows a verb an interaction accounts for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Naming {
    /// As `turn tap` does of "turn tap with spanner".
    Part,
    Whole,
}

struct Reader<'p, 'a> {
    parser: &'p Parser<'a>,
    things: Vec<Candidate>,
}

impl Reader<'_, '_> {
    /// `None` unless what follows the verb names what the interaction is done with and to.
    fn names(
        &self,
        id: InteractionId,
        closeness: Closeness,
        verb: &str,
        rest: &str,
    ) -> Option<Naming> {
        let here = self.parser.here;
        let (item, target) =
            (here.world.item_of(&here.world[id]).map(Target::Item), interactions::target(here, id));
        let (words, is_command): (Vec<_>, _) =
            (rest.split_whitespace().collect(), command_of(verb).is_some());
        let is_join = |word: &&str| JOINS.contains(&&*squash(word));
        let needs_both = closeness == Closeness::Loose
            || matches!(command_of(verb), Some("use" | "give" | "put" | "combine" | "show"));
        let is_whole = match (&item, &target) {
            (Some(item), Some(target)) => {
                let at = |place: usize| {
                    let (before, after) = words.split_at(place);
                    let joined =
                        after.split_first().filter(|(first, _)| is_join(first)).map(|it| it.1);
                    // "use the oil to fill the lantern".
                    let purpose = joined.filter(|_| after[0] == "to").and_then(|it| it.get(1..));
                    [joined.or(Some(after)), purpose].into_iter().flatten().any(|after| {
                        self.is(before, item) && self.is(after, target)
                            || self.is(before, target) && self.is(after, item)
                    })
                };
                (1..words.len()).any(at)
                    || !needs_both
                        && self.is(&words, target)
                        && self.things.iter().any(|it| it.target == *item)
            }
            (Some(item), None) => {
                self.is(&words, item)
                    || words.is_empty()
                        && !is_command
                        && self.things.iter().any(|it| it.target == *item)
            }
            (None, Some(target)) => {
                let means = words
                    .iter()
                    .position(|word| matches!(*word, "with" | "using"))
                    .filter(|_| !needs_both);
                let is_whole = self.is(&words, target);
                if !is_whole && means.is_some_and(|place| self.is(&words[..place], target)) {
                    return Some(Naming::Part);
                }
                is_whole
            }
            (None, None) if !words.is_empty() && !is_command => return Some(Naming::Part),
            (None, None) => words.is_empty(),
        };
        is_whole.then_some(Naming::Whole)
    }

    fn is(&self, words: &[&str], thing: &Target) -> bool {
        let options = if words.is_empty() {
            Vec::new()
        } else {
            self.parser.matching(&self.things, &words.join(" "))
        };
        let is_settled = options.iter().any(|it| self.parser.chosen.contains(&it.target));
        options.iter().any(|it| it.target == *thing)
            && (!is_settled || self.parser.chosen.contains(thing))
    }
}
