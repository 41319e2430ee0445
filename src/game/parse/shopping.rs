//! `buy`, `buy stealth` and `buy a rune of life for Bo`.

use super::finding::find_person;
use super::intent::Intent;
use super::names::{split_at_any, words};
use super::parser::Parser;
use crate::game::event::{Done, Refusal, Topic};
use crate::rules::runes::Rune;

pub fn buy(parser: &mut Parser, text: &str) -> Done<Intent> {
    if !parser.here.world.dungeon.has_coins() {
        return Err(Refusal::NothingForSale);
    }
    let (ware, friend) = split_at_any(text, &["for"]).unwrap_or((text, ""));
    let mut ware = words(ware);
    ware.retain(|word| !matches!(&**word, "rune" | "runes" | "of" | "something"));
    let rune = match &ware[..] {
        [] => return Ok(Intent::Look(Topic::Shop)),
        [word] => Rune::ALL.iter().find(|it| word.len() > 1 && it.name().starts_with(word)),
        _ => None,
    };
    let rune = *rune.ok_or(Refusal::NoSuchRune)?;
    let is_own = matches!(&*friend.to_lowercase(), "" | "me" | "myself");
    Ok(Intent::Buy(rune, if is_own { parser.who } else { find_person(parser, friend)? }))
}
