//! Panels: they follow the game, come only when changed, and patches add up to the whole.

use std::collections::HashMap;

use super::*;
use crate::game::view::{Panel, PanelName};
use crate::game::{Leaving, Needs};
use crate::rules::dice::Dice;

const WHOLE: Needs =
    Needs { panels: true, patches: false, relaxed: false, brief: false, away: false };
const PATCHED: Needs = Needs { patches: true, ..WHOLE };

/// The state of each panel as a client holds it, by name.
#[derive(Debug, Default, PartialEq)]
struct Client(HashMap<String, Value>);

impl Client {
    /// Returns the bytes of panels and patches among `views`.
    fn take(&mut self, views: Vec<View>) -> usize {
        let frames = views.iter().map(|view| serde_json::to_value(view).unwrap());
        let size = |frame: Value| {
            if frame["type"] == "panel" {
                self.0.insert(frame["panel"]["name"].to_string(), frame["panel"]["state"].clone());
            } else if frame["type"] == "patch" {
                let steps: json_patch::Patch =
                    serde_json::from_value(frame["ops"].clone()).unwrap();
                json_patch::patch(self.0.get_mut(&frame["panel"].to_string()).unwrap(), &steps)
                    .unwrap();
            } else {
                return 0;
            }
            frame.to_string().len()
        };
        frames.map(size).sum()
    }
}

fn names(views: Vec<View>) -> Vec<PanelName> {
    let name =
        |view| if let View::Panel { panel } = view { Some(Panel::name(&panel)) } else { None };
    views.into_iter().filter_map(name).collect()
}

#[test]
fn panels_follow_other_players_and_come_only_when_changed() {
    let mut party = Party::in_gatehouse();
    party.set_needs("Bo", WHOLE);
    assert_eq!(names(party.seen("Bo")), PanelName::ALL);
    party.ada("say hello; look");
    assert_eq!(names(party.seen("Bo")), []);
    assert_eq!(names(party.play("Ada", "activate tin")), []);
    assert_eq!(names(party.seen("Bo")), [PanelName::Puzzles]);
}

#[test]
fn a_step_elsewhere_costs_a_patching_client_the_same_on_any_map() {
    let cost = |length: usize| {
        let room = |n: usize| {
            let exits = json!({"east": format!("r{:03}", (n + 1) % length), "west": format!("r{:03}", (n + length - 1) % length)});
            json!({"id": format!("r{n:03}"), "name": format!("Room {n:03}"), "exits": exits})
        };
        let dungeon = json!({"id": "ring", "name": "Ring", "start": "r000", "goal": "r001"});
        let pack = json!({"dungeon": dungeon, "rooms": (0..length).map(room).collect::<Vec<_>>()});
        let mut party = Party::at_start(fixture(&pack.to_string()));
        party.ada(&vec!["east"; length + 2].join("; "));
        party.set_needs("Bo", PATCHED);
        let mut client = Client::default();
        client.take(party.seen("Bo"));
        party.ada("east");
        client.take(party.seen("Bo"))
    };
    let (small, large) = (cost(10), cost(100));
    assert!((1..400).contains(&small) && large.abs_diff(small) < 8, "{small} and {large} bytes");
}

#[test]
fn a_step_elsewhere_is_one_patch_for_viewers_in_every_room() {
    let room = |n: usize| json!({"id": format!("r{n}"), "name": format!("Room {n}"), "exits": {"east": format!("r{}", (n + 1) % 6)}});
    let dungeon = json!({"id": "ring", "name": "Ring", "start": "r0", "goal": "r1"});
    let pack = json!({"dungeon": dungeon, "rooms": (0..6).map(room).collect::<Vec<_>>()});
    let mut party = Party::at_start(fixture(&pack.to_string()));
    party.join("Cy", Build::Mystic);
    party.ada(&["east"; 9].join("; "));
    party.play("Cy", "east");
    ["Bo", "Cy"].into_iter().for_each(|name| party.set_needs(name, PATCHED));
    party.ada("east");
    let shared = party.coordinator.as_ref().unwrap().shared();
    assert_eq!(shared.drawn.map_patches.lock().unwrap().len(), 1);
    let last = |views: Vec<View>| views.into_iter().next_back().unwrap();
    let (bo, cy) = (last(party.seen("Bo")), last(party.seen("Cy")));
    assert!(matches!(&bo, View::Patch(patch) if patch.panel == PanelName::Map) && bo == cy);
}

/// Everything that a client's panels offer to send.
fn offers(value: &Value, found: &mut Vec<String>) {
    match value {
        Value::Array(entries) => entries.iter().for_each(|entry| offers(entry, found)),
        Value::Object(fields) => fields.iter().for_each(|(key, field)| match field.as_str() {
            Some(line) if key == "command" => found.push(line.to_owned()),
            _ => offers(field, found),
        }),
        _ => {}
    }
}

/// A client that has just asked for its panels is sent them all, drawn afresh. One that has
/// followed every change must hold the same, so no change goes unsent and no patch is wrong.
#[test]
fn a_client_that_follows_patches_holds_what_a_new_one_is_sent() {
    const PLAYERS: [(&str, Needs); 3] = [("Ada", PATCHED), ("Bo", PATCHED), ("Cy", WHOLE)];
    for id in ["tutorial", "campaign"] {
        let built_in = crate::prover::open(id).unwrap();
        let mut route =
            crate::prover::walkthrough(&built_in.world, Build::Warrior).unwrap().into_iter();
        let (mut party, mut chance) = (Party::at_start(built_in.world), Dice::new(7));
        party.join("Cy", Build::Mystic);
        party.join("Di", Build::Warrior);
        let mut clients: [Client; 3] = Default::default();
        for ((name, needs), client) in PLAYERS.into_iter().zip(&mut clients) {
            party.set_needs(name, needs);
            client.take(party.seen(name));
        }
        for step in 0..400 {
            let (nth, watched) = (chance.below(3), chance.below(3));
            let mut lines = ["n", "s", "e", "w", "regroup Di", "regroup Di", "trial", "trial join"]
                .map(String::from)
                .to_vec();
            for panel in ["\"room\"", "\"puzzles\"", "\"status\"", "\"inventory\""] {
                offers(&clients[nth].0[panel], &mut lines);
            }
            match chance.below(20) {
                // Timers count down in panels, which are drawn only when something happens.
                0 | 1 => {
                    party.pass_turns(2);
                    party.leave("Di", Leaving::Dropped);
                    party.join("Di", Build::Warrior);
                }
                2..=7 => route.next().into_iter().for_each(|line| party.send("Di", &line)),
                _ => party.send(PLAYERS[nth].0, chance.pick(&lines).unwrap()),
            }
            party.settle();
            for ((name, _), client) in PLAYERS.into_iter().zip(&mut clients) {
                client.take(party.seen(name));
            }
            let ((name, needs), mut fresh) = (PLAYERS[watched], Client::default());
            party.set_needs(name, needs);
            fresh.take(party.seen(name));
            assert_eq!(clients[watched], fresh, "{name} in {id}, at step {step}");
        }
    }
}

#[test]
fn a_map_too_large_to_show_whole_follows_the_walker_and_patches_add_up() {
    const LENGTH: usize = 170;
    let room = |n: usize| json!({"id": format!("r{n}"), "name": format!("Room {n}"), "exits": {"east": format!("r{}", (n + 1) % LENGTH)}});
    let dungeon = json!({"id": "ring", "name": "Ring", "start": "r0", "goal": "r1"});
    let pack = json!({"dungeon": dungeon, "rooms": (0..LENGTH).map(room).collect::<Vec<_>>()});
    let mut party = Party::at_start(fixture(&pack.to_string()));
    party.set_needs("Ada", PATCHED);
    let mut client = Client::default();
    for step in 1..2 * LENGTH {
        client.take(party.play("Ada", "east"));
        let rooms = client.0["\"map\""]["rooms"].as_array().unwrap();
        let here: Vec<_> = rooms.iter().filter(|it| it["here"] == true).collect();
        assert_eq!(rooms.len(), (step + 1).min(150));
        assert_eq!(
            Vec::from_iter(here.iter().map(|it| &it["id"])),
            [&format!("r{}", step % LENGTH)]
        );
        if step % 13 == 0 {
            let mut fresh = Client::default();
            party.set_needs("Ada", PATCHED);
            fresh.take(party.seen("Ada"));
            assert_eq!(client, fresh, "at step {step}");
        }
    }

    // The map that is asked for reaches as far each way, wherever in a block the walker stands.
    (0..=80).for_each(|_| _ = party.play("Ada", "east"));
    for at in 80..84 {
        let views = party.play("Ada", "map");
        let Some(View::Map(map)) = views.first() else { panic!("{views:?}") };
        let ends = [map.rooms.first(), map.rooms.last()].map(|it| it.unwrap().id.to_string());
        assert_eq!(ends, [format!("r{}", at - 75), format!("r{}", at + 74)]);
        party.play("Ada", "east");
    }
}

#[test]
fn those_in_one_room_share_a_friends_row_unless_they_are_offered_something_else() {
    let mut party = Party::in_gatehouse();
    party.join("Cy", Build::Mystic);
    party.join("Di", Build::Mystic);
    party.play("Di", "assist Ada");
    let [bo, cy, di] = ["Bo", "Cy", "Di"].map(|name| {
        party.seen(name);
        party.set_needs(name, PATCHED);
        let row = |view| match view {
            View::Panel { panel } => match &*panel {
                Panel::Party(rows) => rows.iter().find(|it| it.name == "Ada").cloned(),
                _ => None,
            },
            _ => None,
        };
        party.seen(name).into_iter().find_map(row).unwrap()
    });
    assert!(std::sync::Arc::ptr_eq(&bo, &cy));
    assert_eq!(bo.actions[0].command, "assist Ada");
    assert_eq!(di.actions, []);
}

#[test]
fn in_a_crowd_panels_catch_up_with_comings_and_goings_on_the_next_turn() {
    let mut party = Party::in_gatehouse();
    party.set_needs("Bo", PATCHED);
    (0..45).for_each(|number| party.join(&format!("Kid{number}"), Build::Mystic));
    party.leave("Kid0", Leaving::Quit);
    let (mut client, mut fresh) = (Client::default(), Client::default());
    client.take(party.seen("Bo"));
    assert_eq!(client.0["\"room\""]["crowd"], 27);
    party.pass_turns(1);
    client.take(party.seen("Bo"));
    assert_eq!(client.0["\"room\""]["crowd"], 33);
    party.pass_turns(2);
    assert_eq!(party.seen("Bo"), []);
    party.set_needs("Bo", PATCHED);
    fresh.take(party.seen("Bo"));
    assert_eq!(client, fresh);
}

#[test]
fn a_crowds_panels_catch_up_in_a_pause_too() {
    let mut party = Party::in_gatehouse();
    party.set_needs("Bo", PATCHED);
    (0..45).for_each(|number| party.join(&format!("Kid{number}"), Build::Mystic));
    party.order("Ada", crate::game::Order::Pause(true));
    party.leave("Kid0", Leaving::Quit);
    let mut client = Client::default();
    client.take(party.seen("Bo"));
    assert_eq!(client.0["\"room\""]["crowd"], 34);
    party.pass_turns(1);
    client.take(party.seen("Bo"));
    assert_eq!(client.0["\"room\""]["crowd"], 33);
}
