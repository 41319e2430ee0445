//! Runes: buying them, and what each does.

use super::*;

/// Ada is back in the porch with 40 coins, and Bo is with her.
fn with_coins() -> Party {
    let loud = json!({"noiseLevel": 8, "fumbleSeverity": "None"});
    let ways = vec![
        approach("heave", "Force", 5, loud),
        approach("wade", "Endurance", 5, json!({"damage": 200})),
    ];
    let mut party = Party::at_start(corridor(json!({
        "patrols": [{"id": "watch", "route": ["yard", "hall"]}],
        "rewards": [{"id": "purse", "currency": 40}],
        "puzzles": [lock("brass", json!({"rewardId": "purse"})), gate(ways)],
    })));
    party.ada("north; input 4231; buy luck").has("only at a sanctuary");
    party.ada("south").has("You have 40 coins, and can \"buy\" runes here.");
    party
}

#[test]
fn coins_buy_runes_for_oneself_or_a_friend() {
    let mut party = with_coins();
    party.ada("shop").has("you have 40 coins").has("Stealth").has("Peace");
    party.ada("buy a rune of life").has("You buy a rune of life.").has("28 coins left");
    party.ada("buy life; buy peace; buy a pony").has("already").has("not for sale").lacks("left");
    party
        .ada("buy life for bo; buy silence; buy luck")
        .has("for Bo")
        .has("8 coins, and you have 6");
    party.restart();
    party.bo("score").has("rune of life");
    party.ada("inventory").has("Coins: 6");
}

#[test]
fn a_dungeon_without_coins_sells_nothing() {
    Party::at_start(corridor(json!({})))
        .ada("buy luck; shop")
        .has("Nothing is sold in this dungeon")
        .lacks("rune");
}

#[test]
fn stealth_takes_its_bearer_through_a_wardens_room() {
    let mut party = with_coins();
    party.ada("buy stealth; north; north").has("unseen. It has 2 uses left.").lacks("sees you");
    party.ada("south").lacks("sees you").lacks("unseen");
}

#[test]
fn silence_keeps_the_alert_down_and_peace_lowers_it() {
    let mut party = with_coins();
    party
        .rolling(1)
        .ada("buy silence; north; force gate; retry; retry")
        .has("It fades.")
        .lacks("Alert");
    party.ada("retry").has("Alert Level: +2");
    party.ada("south; buy peace; score").has("0/10");
}

#[test]
fn luck_adds_dice_that_the_menu_counts() {
    let mut party = with_coins();
    party.ada("north; interact gate").has("63%");
    party.ada("south; buy luck; north; interact gate").has("85%");
    party.rolling(1).ada("1; retry; retry; interact gate").once("It fades.").has("63%");
}

#[test]
fn life_keeps_its_bearer_up_once() {
    let mut party = with_coins();
    party.rolling(1).ada("buy life; north; endure gate").has("(45/90)").lacks("is down");
    party.ada("retry").has("Ada is down");
}

#[test]
fn coins_cannot_be_handed_over_and_the_refusal_says_what_can() {
    let mut party = Party::in_hall(json!({
        "puzzles": [lock("brass", json!({"rewardId": "purse"}))],
        "rewards": [{"id": "purse", "currency": 11}],
    }));
    party.ada("input 4231");
    for line in ["give 5 coins to bo", "give bo coins", "drop a coin"] {
        party.ada(line).has("Coins cannot be given").has("buy RUNE for NAME");
    }
}
