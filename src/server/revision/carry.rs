//! A delve's rows, made to fit an edited pack. The game trusts its rows to name only what exists,
//! so whatever names something that has gone is left out.
//!
//! It works on their JSON, whose field names are a stored format and so never change.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde_json::{Value, json};

use crate::content::Dungeon;
use crate::game::{Change, Entry};
use crate::rules::{Id, Turn};
use crate::store::DelveRows;

type Stacks = BTreeMap<Id, u32>;

pub struct Edit<'a> {
    old: &'a Dungeon,
    new: &'a Dungeon,
    /// Sentences for the author.
    pub losses: BTreeSet<String>,
}

impl<'a> Edit<'a> {
    pub fn new(old: &'a Dungeon, new: &'a Dungeon) -> Self {
        Self { old, new, losses: BTreeSet::new() }
    }

    pub fn carry(&mut self, rows: DelveRows) -> serde_json::Result<Vec<(Turn, Change)>> {
        let object = |json: &str| serde_json::from_str(json).map(Value::Object);
        let (mut changes, mut entries) = (Vec::new(), Vec::new());
        // What is no longer a key leaves the party pack, for the author's own hands.
        let mut former_keys = Stacks::new();
        for (turn, json) in rows.facts {
            let entry = object(&json)?;
            match entry["fact"]["KeyFound"]["item"].as_str().filter(|it| !self.new.is_key(it)) {
                Some(item) => drop(former_keys.insert(item.into(), 1)),
                None => entries.extend(self.entry(entry).map(|entry| (turn, entry))),
            }
        }
        for (character, turn, json) in rows.members {
            let mut member = object(&json)?;
            for item in self.member(&mut member, std::mem::take(&mut former_keys)) {
                let fact = json!({"KeyFound": {"item": item}});
                let entry =
                    json!({"source": member["room"], "turn": turn, "millis": 0, "fact": fact});
                entries.push((turn, entry));
            }
            changes.push((turn, Change::Member { character, state: member.to_string() }));
        }
        let mut counts = HashMap::<Id, u64>::new();
        for (turn, mut entry) in entries {
            let source = entry["source"].as_str().unwrap_or_default().to_owned();
            let seq = *counts.entry(source.clone()).and_modify(|seq| *seq += 1).or_insert(1);
            entry["seq"] = seq.into();
            changes.push((turn, Change::Fact { source, seq, entry: entry.to_string() }));
        }
        for (room, turn, json) in rows.rooms {
            if self.new.rooms.contains_key(&room) {
                let state = self.room(&room, object(&json)?).to_string();
                changes.push((turn, Change::Room { room, state }));
            }
        }
        if let Some((turn, json)) = rows.state {
            let mut state = object(&json)?;
            if self.old.rooms.keys().any(|room| !self.new.rooms.contains_key(room)) {
                remove(&mut state, &["patrol"]);
            }
            changes.push((turn, Change::Delve { state: state.to_string() }));
        }
        Ok(changes)
    }

    /// Whether work on a puzzle still means what it did. Its name and description do not matter.
    fn plays_the_same(&self, puzzle: &str) -> bool {
        self.old.puzzles.get(puzzle).zip(self.new.puzzles.get(puzzle)).is_some_and(|(old, new)| {
            (
                &old.mechanism,
                old.seed,
                &old.def.solutions,
                &old.hints,
                old.max_attempts(),
                &old.room,
            ) == (
                &new.mechanism,
                new.seed,
                &new.def.solutions,
                &new.hints,
                new.max_attempts(),
                &new.room,
            )
        })
    }

    fn entry(&self, mut entry: Value) -> Option<Value> {
        let source = entry["source"].as_str()?;
        if source != Entry::COORDINATOR && !self.new.rooms.contains_key(source) {
            if entry["fact"] == "Visited" {
                return None;
            }
            entry["source"] = self.new.header.start.as_str().into();
        }
        let fact = &mut entry["fact"];
        if let Some(solve) = fact.get_mut("Solved") {
            let (id, approach) = (solve["puzzle"].as_str()?, solve["way"]["Approach"].as_str());
            let puzzle = self.new.puzzles.get(id);
            if puzzle.is_none() && self.new.multi_part(id).is_none() {
                return None;
            }
            if approach.is_some_and(|it| puzzle.and_then(|puzzle| puzzle.approach(it)).is_none()) {
                solve["way"] = "Mechanism".into();
            }
            return Some(entry);
        }
        if let Some(finish) = fact.get_mut("Finished")
            && finish["ending"].as_u64() >= Some(self.new.header.endings.len() as u64)
        {
            remove(finish, &["ending"]);
        }
        self.still_holds(fact).then_some(entry)
    }

    /// Whether all that is named in a fact is still there.
    fn still_holds(&self, fact: &Value) -> bool {
        let new = self.new;
        fact.as_object().into_iter().flatten().all(|(field, value)| {
            match (&**field, value.as_str()) {
                ("puzzle", Some(id)) => self.plays_the_same(id),
                ("room", Some(id)) => new.rooms.contains_key(id),
                ("object", Some(id)) => new.objects.contains_key(id),
                ("item", Some(id)) => new.items.contains_key(id),
                ("thing", Some(id)) => new.objects.contains_key(id) || new.items.contains_key(id),
                ("interaction", Some(id)) => new.interactions.contains_key(id),
                _ => self.still_holds(value),
            }
        })
    }

    /// Returns what they carried that has become a key.
    fn member(&mut self, member: &mut Value, former_keys: Stacks) -> Vec<Id> {
        let (new, start) = (self.new, &self.new.header.start);
        let gone =
            |room: &Value| room.as_str().filter(|it| !new.rooms.contains_key(*it)).map(Id::from);
        if let Some(room) = gone(&member["room"]) {
            let (room, start_name) = (self.old.room_name(&room), new.room_name(start));
            self.losses.insert(format!("{room} has gone, so you are back in {start_name}."));
            member["room"] = start.as_str().into();
            remove(member, &["came", "joined"]);
        }
        if gone(&member["sanctuary"]).is_some() {
            member["sanctuary"] = start.as_str().into();
        }
        let (mut carried, mut keys) = (Stacks::new(), Vec::new());
        for (item, amount) in stacks(&member["items"]).into_iter().chain(former_keys) {
            if !new.items.contains_key(&item) {
                let name = self.old.items.get(&item).map_or(&item, |it| &it.name);
                self.losses.insert(format!("{name} has gone, so you no longer have it."));
            } else if new.is_key(&item) {
                keys.push(item);
            } else {
                carried.insert(item, amount);
            }
        }
        member["items"] = json!(carried);
        keys
    }

    fn room(&mut self, id: &str, mut state: Value) -> Value {
        let laid_out =
            |dungeon: &'a Dungeon| dungeon.rooms.get(id).into_iter().flat_map(|it| &it.items);
        let mut floor = stacks(&state["floor"]);
        for stack in laid_out(self.new) {
            let amount = floor.entry(stack.id.clone()).or_default();
            *amount = amount.saturating_add(stack.amount());
        }
        for stack in laid_out(self.old) {
            floor.entry(stack.id.clone()).and_modify(|it| *it = it.saturating_sub(stack.amount()));
        }
        floor.retain(|item, amount| *amount > 0 && self.new.items.contains_key(item));
        state["floor"] = json!(floor);

        if let Some(traps) = state.get_mut("traps").and_then(Value::as_object_mut) {
            traps.retain(|trap, _| self.new.traps.contains_key(trap));
        }
        if let Some(puzzles) = state.get_mut("puzzles").and_then(Value::as_object_mut) {
            puzzles.retain(|puzzle, _| self.new.puzzles.contains_key(puzzle));
            for (puzzle, work) in puzzles {
                if !self.plays_the_same(puzzle) {
                    // Only a puzzle that is solved has paid, and it stays solved.
                    let is_paid = work["paid"] == true;
                    *work = json!({"paid": is_paid});
                    let name = self.new.puzzle_name(puzzle);
                    self.losses.extend(
                        (!is_paid).then(|| format!("{name} has changed, so it begins again.")),
                    );
                }
            }
        }
        let mut were_here = self.old.puzzles.values().filter(|it| it.room.as_deref() == Some(id));
        if were_here.any(|it| it.is_for_a_crew() && !self.plays_the_same(&it.def.id)) {
            remove(&mut state, &["crews"]);
        }
        state
    }
}

fn stacks(items: &Value) -> Stacks {
    serde_json::from_value(items.clone()).unwrap_or_default()
}

fn remove(object: &mut Value, fields: &[&str]) {
    if let Some(object) = object.as_object_mut() {
        object.retain(|field, _| !fields.contains(&field.as_str()));
    }
}
