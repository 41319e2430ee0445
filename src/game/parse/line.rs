//! A whole line: an answer to "which one?" or to a suggestion, `again`, or the first of its commands.

use super::intent::Intent;
use super::names::{answer, words};
use super::opening::{Opening, without_courtesy};
use super::parser::{Parsed, Parser};
use super::second_thoughts::reconsider;
use super::table::{Action, named};
use super::{chain, command::command};
use crate::game::event::{Refusal, Unclear};
use crate::game::query::Here;
use crate::game::state::Attention;
use crate::rules::character::CharacterId;

/// Straight after a suggestion, each of these takes it.
const AGREEING: [&str; 6] = ["yes", "y", "yep", "yeah", "sure", "aye"];

/// `None` for a blank line or a comment.
pub fn line(here: Here, who: CharacterId, line: &str) -> Option<Parsed> {
    let line = line.trim();
    if line.is_empty() || line.starts_with('#') {
        return None;
    }
    let Attention { it, them, focus, question, last_line, offer, .. } = &here.player(who).attention;
    let attention =
        Attention { it: it.clone(), them: them.clone(), focus: *focus, ..Attention::default() };
    let mut parser = Parser::new(here, who, attention);
    let (line, rest) = chain::first(&parser, line);
    let opening = Opening::of(line);
    parser.attention.rest_of_line = rest.map(Into::into);
    let action = named(&opening.verb).map(|(command, _)| command.action);
    let is_again =
        matches!(action, Some(Action::Again)) && without_courtesy(opening.rest).is_empty();
    // A direction or a one-letter command is never an answer, nor a command with its object.
    let is_command =
        action.is_some() && (opening.verb.len() == 1 || !opening.rest.is_empty() || is_again);
    let answered = question.as_deref().and_then(|question| {
        let is_name = question.options.iter().any(|option| words(&option.name) == words(line));
        Some((question, answer(question, line).filter(|_| !is_command || is_name)?))
    });
    let intent = match answered {
        Some((question, answer)) => {
            parser.chosen = [question.chosen.as_slice(), &[answer]].concat();
            command(&mut parser, &Opening::of(&question.line))
        }
        None if is_again && last_line.is_empty() => Err(Unclear::NothingToRepeat.into()),
        None if is_again => command(&mut parser, &Opening::of(last_line)),
        None if offer.is_some()
            && opening.rest.is_empty()
            && AGREEING.contains(&&*opening.verb) =>
        {
            parser.attention.rest_of_line.clone_from(offer);
            Ok(Intent::Several(Vec::new()))
        }
        None if offer.is_some() && opening.rest.is_empty() && opening.verb == "no" => {
            Err(Unclear::Declined.into())
        }
        None => {
            let first = command(&mut parser, &opening);
            reconsider(&mut parser, &opening, first)
        }
    };
    if let Err(Refusal::Unclear(Unclear::NotACommand(Some(suggestion)))) = &intent {
        parser.attention.offer = suggestion.command().map(Into::into);
    }
    Some(Parsed { attention: parser.attention, intent })
}
