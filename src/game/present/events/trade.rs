//! Runes, bought and used up.

use crate::game::event::Trade;
use crate::game::present::screens::shop;
use crate::game::present::teller::Teller;
use crate::game::view::{Note, Tone};
use crate::rules::runes::Rune;
use crate::rules::text::count;

pub fn tell(tell: &mut Teller, event: &Trade) {
    match *event {
        Trade::Offered { who } => {
            let coins = count(tell.here.player(who).member.coins, "coin");
            let advice = format!("You have {coins}, and can `buy` runes here.");
            tell.one(who, Note::default().how_to_type(advice));
        }
        Trade::Bought { who, rune, bearer, coins_left } => {
            let gift = match bearer == who || rune == Rune::Peace {
                true => String::new(),
                false => format!(" for {}", tell.name(bearer)),
            };
            let then = Note::new(Tone::Good, shop::effect(rune));
            tell.deed(who, "buy", &format!("a rune of {rune}{gift}"), then);
            tell.one(who, Note::plain(format!("You have {} left.", count(coins_left, "coin"))));
        }
        Trade::Worked { who, rune, uses_left } => {
            let deed = match rune {
                Rune::Stealth => "takes you past the warden unseen",
                Rune::Luck => "has lent its dice to this try",
                Rune::Silence => "swallows the noise",
                Rune::Life => "flares against a blow that would have downed you",
                Rune::Peace => "stills the halls",
            };
            let rest = match uses_left {
                0 => "It fades.".to_owned(),
                _ => format!("It has {} left.", count(uses_left, "use")),
            };
            tell.one(who, Note::new(Tone::Good, format!("Your rune of {rune} {deed}. {rest}")));
        }
    }
}
