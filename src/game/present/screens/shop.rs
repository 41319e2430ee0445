//! What coins buy, and what a player has bought.

use crate::game::query::Here;
use crate::game::view::{Choice, Listing};
use crate::rules::character::CharacterId;
use crate::rules::runes::{LUCKY_DICE, Rune};
use crate::rules::text::{capitalise, count};

const FRIENDS_OFFERED: usize = 5;

pub fn effect(rune: Rune) -> String {
    let uses = rune.uses();
    match rune {
        Rune::Stealth => format!("No warden sees its bearer come or go, in {uses} rooms."),
        Rune::Luck => format!(
            "It adds {LUCKY_DICE} dice to each of {uses} tries, but not to a way round a mechanism."
        ),
        Rune::Silence => format!("Its bearer's next {uses} loud noises raise no alert."),
        Rune::Life => "Once, in place of going down, its bearer is back at half HP.".to_owned(),
        Rune::Peace => "The alert falls to 0 at once.".to_owned(),
    }
}

pub fn listing(here: Here, who: CharacterId) -> Listing {
    let coins = here.player(who).member.coins;
    let row = |&rune: &Rune| vec![capitalise(rune.name()), rune.price().to_string(), effect(rune)];
    let how = match here.is_sanctuary() {
        true => {
            "Type `buy stealth`, or `buy stealth for NAME`. A rune works by itself when it is needed."
        }
        false => "They are sold at any sanctuary. The `map` shows them.",
    };
    Listing {
        title: format!("Runes for sale: you have {}", count(coins, "coin")),
        columns: ["Rune", "Coins", "What it does"].map(str::to_owned).into(),
        rows: Rune::ALL.iter().map(row).collect(),
        actions: Rune::ALL.iter().map(|&rune| offers(here, who, rune)).collect(),
        footer: Some(how.to_owned()),
        typed: here.is_sanctuary(),
        ..Listing::default()
    }
}

fn offers(here: Here, who: CharacterId, rune: Rune) -> Vec<Choice> {
    let buyer = here.player(who);
    if !here.is_sanctuary() || buyer.member.coins < rune.price() {
        return Vec::new();
    }
    let own = (!buyer.has_rune(rune)).then(|| Choice::new("Buy", format!("buy {rune}")));
    let friends = here.players().filter(|it| it.id() != who && !it.has_rune(rune));
    let gifts = friends.take(if rune == Rune::Peace { 0 } else { FRIENDS_OFFERED }).map(|it| {
        Choice::new(format!("Buy for {}", it.name()), format!("buy {rune} for {}", it.name()))
    });
    own.into_iter().chain(gifts).collect()
}

/// As conditions: "rune of luck x2".
pub fn borne(here: Here<'_>, who: CharacterId) -> impl Iterator<Item = String> {
    here.player(who).member.runes.iter().map(|(rune, &uses)| match uses {
        1 => format!("rune of {rune}"),
        _ => format!("rune of {rune} x{uses}"),
    })
}
