use super::*;

#[test]
fn helpers_add_up_to_three_dice_until_the_try_ends_or_they_leave() {
    let mut party =
        Party::in_hall(json!({"puzzles": [gate(vec![approach("heave", "Force", 5, json!({}))])]}));
    party.bo("assist ada").has("Ada rolls 1 die more");
    party.ada("interact gate").has("76%");
    party.bo("south; north");
    party.ada("interact gate").has("63%");
    for name in ["Cy", "Di", "Ed"] {
        party.join(name, Build::Tank);
        party.types(name, "north; assist ada");
    }
    party.bo("assist ada").has("all the help");
    party.ada("interact gate").has("90%");
    party.rolling(1).ada("1; back").has("63%");
}

fn held() -> Party {
    Party::in_hall(json!({
        "puzzles": [lock("vault", json!({"heldBy": "crank"}))], "objects": [{"id": "crank", "name": "Crank", "type": "Hold"}],
        "cellar": {"objects": ["crank"]}, "hall": {"exits": {"west": {"to": "yard", "door": "crank"}}},
    }))
}

#[test]
fn one_player_holds_a_way_open_for_another() {
    let mut party = held();
    party.ada("west; input 4231").has("shut by the Crank").has("while someone holds the Crank");
    party.bo("east; hold crank");
    party.saw("Ada").has("\"west\" is open").has("no longer locked");
    party.bo("west");
    party.saw("Ada").has("shuts again").has("locks again");
    party.bo("east; hold it; hold crank");
    party.ada("input 4231; west").has("[PUZZLE SOLVED]").has("Yard").lacks("Alert");
}

#[test]
fn a_player_alone_wedges_it_slowly_and_loudly() {
    let mut party = held();
    party.ada("east; wedge crank").has("10 minutes").has("[Alert Level: +1]");
    party.restart();
    party.ada("west; input 4231; west").has("[PUZZLE SOLVED]").has("Yard");
}

#[test]
fn a_split_clue_is_for_its_reader_alone_until_copied() {
    let mut party = Party::in_hall(json!({
        "puzzles": [lock("vault", json!({}))], "cellar": {"objects": ["mural"]},
        "objects": [{"id": "mural", "name": "Mural", "type": "Readable", "text": "Four wolves.", "splitClueFor": "vault"}],
    }));
    party.bo("east; read mural; party start with four").has("Four wolves.");
    party.saw("Ada").has("start with four").lacks("wolves");
    party.ada("journal; input 4111").has("Mural").lacks("wolves");
    party.saw("Bo").has("At the Vault Lock: Ada").has("4-1-1-1");
    party.bo("copy mural").has("10 minutes");
    party.ada("journal").has("Four wolves.").has("4-1-1-1");
}
