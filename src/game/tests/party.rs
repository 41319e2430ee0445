use super::*;
use crate::game::{Leaving, Order};

#[test]
fn a_latecomer_gets_a_recap_and_can_go_straight_to_the_party() {
    let mut party = Party::in_gatehouse();
    party.ada("ring tin; ring silver; ring lead; n");
    party.bo("n");
    party.join("Cy", Build::Mystic);
    party.saw("Cy").has("solved 1 puzzle").has("Tally Lock").has("regroup").once("Toll Porch");
    party.saw("Ada").has("Cy joins the delve");
    party.types("Cy", "regroup; map").has("Counting House").has("Ada").lacks("Footbridge");
}

#[test]
fn dropping_out_holds_the_seat_and_says_so() {
    let mut party = Party::in_gatehouse();
    party.bo("take wire");
    party.leave("Bo", Leaving::Dropped);
    party.saw("Ada").has("seat is held");
    party.ada("party").has("away");
    party.join("Bo", Build::Scholar);
    party.bo("i").has("Copper Wire (2)");
}

#[test]
fn orders_bind_and_outlast_a_restart() {
    let mut party = Party::in_hall(
        json!({"puzzles": [lock("vault", json!({"maxAttempts": 1, "resetDelay": 2}))]}),
    );
    let (who, name) = (Table::id("Bo"), "Bo".to_owned());
    party.bo("input 1111");
    party.order("Ada", Order::Mute { who, name: name.clone(), on: true });
    party.order("Ada", Order::Bench { who, name: name.clone(), on: true });
    party.order("Ada", Order::Pause(true));
    party.restart();
    party.wait(5).lacks("resets");
    party.ada("south; say still here").has("paused").has("still here");
    party.order("Ada", Order::Pause(false));
    Screen::of(&party.order("Ada", Order::Restore(String::new())))
        .has("[Attempts: 1/1")
        .lacks("4231");
    party
        .bo("say a; party a; emote a; input 4231; enter 4231")
        .has("muted")
        .has("benched")
        .lacks("SOLVED");
    party.saw("Ada").lacks("Bo");
    Screen::of(&party.order("Ada", Order::Skip("vault".into())))
        .has("skipped")
        .lacks("Legend")
        .lacks("4231");
    party.order("Ada", Order::Mute { who, name, on: false });
    party.bo("north; say free").has("Yard").has("free");
    party.bo("journal").has("Vault Lock, skipped by Ada");
    party.bo("recap").has("Vault Lock, skipped by Ada");
}
