//! Transcripts: a player types a line, and the test asserts what each listener saw.

mod advice;
mod approaches;
mod boards;
mod cooperation;
mod crew_secrets;
mod crews;
mod deduction;
mod escape_rooms;
mod fair_play;
mod guidance;
mod interactions;
mod journeys;
mod keepers;
mod life_cycle;
mod one_way;
mod panels;
mod parser;
mod party;
mod patrols;
mod people;
mod persistence;
mod recipes;
mod recovery;
mod rewards;
mod scenes;
mod sharing;
mod shop;
mod simulator;
mod trials;
mod wardens;
mod wording;
mod world;

use std::sync::Arc;

use serde_json::{Value, json};

use super::view::View;
use crate::render::{self, Profile};
use crate::rules::character::Build;
use crate::scheduler::table::Table;
use crate::world::{World, fixture, gatehouse};

/// Ada, a Warrior, and Bo, a Scholar, at one table.
struct Party(Table);

impl std::ops::Deref for Party {
    type Target = Table;
    fn deref(&self) -> &Table {
        &self.0
    }
}

impl std::ops::DerefMut for Party {
    fn deref_mut(&mut self) -> &mut Table {
        &mut self.0
    }
}

struct Screen(String);

impl Screen {
    fn of(views: &[View]) -> Self {
        Self(views.iter().map(|view| render::text(view, Profile::PLAIN)).collect())
    }

    #[track_caller]
    fn has(&self, text: &str) -> &Self {
        assert!(self.0.contains(text), "expected {text:?} in:\n{}", self.0);
        self
    }

    #[track_caller]
    fn lacks(&self, text: &str) -> &Self {
        assert!(!self.0.contains(text), "did not expect {text:?} in:\n{}", self.0);
        self
    }

    #[track_caller]
    fn once(&self, text: &str) -> &Self {
        assert_eq!(self.0.matches(text).count(), 1, "expected {text:?} once in:\n{}", self.0);
        self
    }
}

impl Party {
    fn at_start(world: Arc<World>) -> Self {
        let mut table = Table::new(world, 1);
        table.join("Ada", Build::Warrior);
        table.join("Bo", Build::Scholar);
        table.seen("Ada");
        table.seen("Bo");
        Self(table)
    }

    fn in_gatehouse() -> Self {
        Self::at_start(gatehouse())
    }

    /// Both stand in the hall of [`corridor`].
    fn in_hall(parts: Value) -> Self {
        let mut party = Self::at_start(corridor(parts));
        party.ada("north");
        party.bo("north");
        party.seen("Ada");
        party
    }

    /// Types lines, split at semicolons, and returns what the typist saw of them.
    fn types(&mut self, name: &str, lines: &str) -> Screen {
        self.seen(name);
        Screen::of(&lines.split("; ").flat_map(|line| self.play(name, line)).collect::<Vec<_>>())
    }

    fn ada(&mut self, lines: &str) -> Screen {
        self.types("Ada", lines)
    }

    fn bo(&mut self, lines: &str) -> Screen {
        self.types("Bo", lines)
    }

    fn saw(&mut self, name: &str) -> Screen {
        Screen::of(&self.seen(name))
    }

    /// What Ada sees while turns pass.
    fn wait(&mut self, turns: u64) -> Screen {
        self.seen("Ada");
        self.pass_turns(turns);
        self.saw("Ada")
    }

    /// Every die shows this face until told otherwise.
    fn rolling(&mut self, face: u32) -> &mut Self {
        self.dice.load([face; 500]);
        self
    }

    fn with_waits(mut self) -> Self {
        Arc::make_mut(&mut self.tuning).waits = true;
        self.restart();
        self
    }
}

/// Porch, hall, yard and garden, from south to north, with a cellar east of the hall. `parts` are a
/// pack's arrays, and under a room's id what to add to that room. Whatever no room lists stands in
/// the hall, whose way north the first puzzle shuts.
fn corridor(mut parts: Value) -> Arc<World> {
    let mut rooms = json!([
        {"id": "porch", "name": "Porch", "exits": {"north": "hall"}},
        {"id": "hall", "name": "Hall", "description": "A banner hangs here. Dust lies thick.",
         "exits": {"south": "porch", "north": "yard", "east": "cellar"}},
        {"id": "cellar", "name": "Cellar", "exits": {"west": "hall"}},
        {"id": "yard", "name": "Yard", "exits": {"south": "hall", "north": "garden"}},
        {"id": "garden", "name": "Garden", "exits": {"south": "yard"}},
    ]);
    if let Some(gate) = parts.get("puzzles").and_then(|puzzles| puzzles.get(0)) {
        rooms[1]["exits"]["north"] = json!({"to": "yard", "gate": gate["id"]});
    }
    let pack = parts.as_object_mut().unwrap();
    for room in rooms.as_array_mut().unwrap() {
        let added = pack.remove(room["id"].as_str().unwrap()).unwrap_or(json!({}));
        for (field, value) in added.as_object().unwrap() {
            match (room[field].as_object_mut(), value.as_object()) {
                (Some(exits), Some(more)) => exits.extend(more.clone()),
                _ => room[field] = value.clone(),
            }
        }
    }
    for (array, field) in [
        ("puzzles", "puzzles"),
        ("riddleNpcs", "npcs"),
        ("objects", "objects"),
        ("traps", "traps"),
        ("hazards", "hazards"),
    ] {
        let listed = |id: &&Value| {
            rooms
                .as_array()
                .unwrap()
                .iter()
                .any(|room| room[field].as_array().is_some_and(|ids| ids.contains(id)))
        };
        let things = pack.get(array).and_then(Value::as_array).into_iter().flatten();
        let loose: Vec<_> =
            things.map(|thing| &thing["id"]).filter(|id| !listed(id)).cloned().collect();
        rooms[1][field] = Value::Array(loose);
    }
    pack.insert("rooms".into(), rooms);
    let header = json!({"id": "corridor", "name": "Corridor", "start": "porch", "goal": "garden"});
    let header = merged(header, pack.remove("dungeon").unwrap_or(json!({})));
    pack.insert("dungeon".into(), header);
    fixture(&parts.to_string())
}

fn merged(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

/// A lock that 4231 opens.
fn lock(id: &str, more: Value) -> Value {
    let data = json!({"solution": "4231", "showPartialFeedback": true, "separator": "-"});
    merged(
        json!({"id": id, "name": format!("{} Lock", crate::rules::text::capitalise(id)), "type": "Combination", "combinationData": data}),
        more,
    )
}

fn approach(id: &str, archetype: &str, dc: u32, more: Value) -> Value {
    merged(
        json!({"solutionId": id, "name": crate::rules::text::capitalise(id), "archetype": archetype, "dc": dc}),
        more,
    )
}

fn gate(approaches: Vec<Value>) -> Value {
    json!({"id": "gate", "name": "Iron Gate", "solutions": approaches})
}

fn item(id: &str, more: Value) -> Value {
    merged(json!({"id": id, "name": crate::rules::text::capitalise(id)}), more)
}
