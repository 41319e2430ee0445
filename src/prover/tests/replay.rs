//! Plays walkthroughs through the real game, so that the prover cannot drift from it.

use std::sync::Arc;

use serde_json::{Value, json};

use super::findings::{approach, changed, lock};
use super::sketch::Sketch;
use super::verdict;
use crate::content::built_in_ids;
use crate::generator::{Recipe, generate};
use crate::prover::{for_crew, map, open, walkthrough};
use crate::rules::character::Build;
use crate::rules::dice::Dice;
use crate::scheduler::table::Table;
use crate::world::{self, World};

/// Fumbles before a roll is allowed to succeed.
const BAD_ROLLS: usize = 4;
/// Enough perfect rolls for any try, or to destroy anything in these packs.
const GOOD_ROLLS: usize = 40;

/// Every save fails, and every roll fumbles again and again before it comes good.
fn replay(world: &Arc<World>, build: Build) -> Vec<String> {
    replay_at(world, build, 0)
}

/// The same, with `pace` turns after each line.
fn replay_at(world: &Arc<World>, build: Build, pace: u64) -> Vec<String> {
    let lines = walkthrough(world, build).unwrap();
    let mut table = Table::new(world.clone(), 1);
    table.join("Ada", build);
    let mut transcript = Vec::new();
    let mut repeat = false;
    for line in &lines {
        let (bad, good) = if repeat { (BAD_ROLLS, GOOD_ROLLS) } else { (1, 0) };
        for (nth, face) in [vec![1; bad], vec![100; good]].concat().into_iter().enumerate() {
            table.dice.load([face; 40]);
            let shown = table.play("Ada", line);
            if nth == 0 || nth == bad {
                transcript
                    .push(format!("> {line}\n{shown:?}").chars().take(500).collect::<String>());
            }
            if repeat && (line.starts_with("hint") || line == "wait") {
                table.pass_turns(1);
            }
        }
        for _ in 0..pace {
            // A failed save, and then the most damage.
            table.dice.load([[1, 1, 6, 6]; 10].concat());
            table.pass_turns(1);
        }
        repeat = line.starts_with('#');
    }
    assert!(
        table.is_finished(),
        "{} as a {build}:\n{}",
        world.dungeon.header.id,
        transcript.join("\n")
    );
    lines
}

fn replay_for_all(world: &Arc<World>) -> Vec<String> {
    Build::ALL.iter().flat_map(|&build| replay(world, build)).collect()
}

#[test]
fn every_build_finishes_the_gatehouse_and_the_built_in_packs() {
    replay_for_all(&world::gatehouse());
    for id in built_in_ids() {
        replay_for_all(&open(&id).unwrap().world);
    }
}

#[test]
fn a_crew_of_any_size_finishes_by_its_walkthrough_and_each_of_them_plays() {
    let world = world::fixture(include_str!("../../../web/tests/packs/crews.json"));
    replay(&world, Build::Tank);
    for size in 1..=6 {
        let names = &["Ada", "Bo", "Cy", "Di", "Ed", "Flo"][..size];
        let mut table = Table::new(world.clone(), 1);
        names.iter().for_each(|name| table.join(name, Build::Warrior));
        let lines = for_crew(&world, Build::Warrior, size).unwrap();
        for (player, line) in &lines {
            let shown = format!("{:?}", table.play(names[*player], line));
            assert!(!shown.contains("Refusal") && !shown.contains("Blocked"), "{line}: {shown}");
        }
        for (player, name) in names.iter().enumerate() {
            assert_eq!(table.room_of(name), "roof", "{name}, of {size}");
            assert!(lines.iter().any(|(who, line)| *who == player && line.starts_with("adjust")));
        }
    }
}

#[test]
fn crews_finish_the_built_in_packs_and_generated_dungeons() {
    let generated = (2..=5).map(|tier| {
        let seed = format!("crew {tier}");
        generate(&Recipe { seed, rooms: 20, tier, biome: None, identity: None }).unwrap().world
    });
    for world in built_in_ids().iter().map(|id| open(id).unwrap().world).chain(generated) {
        for size in [2, 3, 6] {
            let names = &["Ada", "Bo", "Cy", "Di", "Ed", "Flo"][..size];
            let mut table = Table::new(world.clone(), 1);
            names.iter().for_each(|name| table.join(name, Build::Warrior));
            let mut transcript = Vec::new();
            for (player, line) in for_crew(&world, Build::Warrior, size).unwrap() {
                table.dice.load([100; 40]);
                let shown = format!("{player}: {line}\n{:?}", table.play(names[player], &line));
                transcript.push(shown.chars().take(300).collect::<String>());
            }
            let id = &world.dungeon.header.id;
            assert!(table.is_finished(), "{id}, for {size}:\n{}", transcript.join("\n"));
        }
    }
}

#[test]
fn generated_dungeons_need_no_roll() {
    for tier in 1..=5 {
        let recipe = Recipe {
            seed: format!("replay {tier}"),
            rooms: 8 * tier,
            tier,
            biome: None,
            identity: None,
        };
        let lines = replay_for_all(&generate(&recipe).unwrap().world);
        assert!(lines.iter().all(|line| !line.starts_with('#')), "{lines:#?}");
    }
}

#[test]
fn no_patrol_stops_a_walkthrough_at_any_pace() {
    for (tier, pace) in [(2, 1), (3, 2), (4, 3), (5, 7)] {
        let recipe =
            Recipe { seed: format!("pace {pace}"), rooms: 20, tier, biome: None, identity: None };
        let world = generate(&recipe).unwrap().world;
        assert!(!world.dungeon.patrols.is_empty());
        replay_at(&world, Build::Scholar, pace);
    }
}

#[test]
fn mutants_that_are_proved_can_be_finished() {
    let verdicts = (0..200).map(|seed| verdict(&Sketch::mutant(seed).pack()));
    let proved: Vec<_> = verdicts.filter(|verdict| verdict.report.errors() == 0).collect();
    assert!(proved.len() > 50);
    for verdict in proved {
        replay(&verdict.compiled.world, Build::Mystic);
    }
}

/// Every value inside `value` but prose, as a JSON pointer.
fn pointers(value: &Value, at: &str) -> Vec<String> {
    let inner: Vec<_> = match value {
        Value::Array(list) => {
            list.iter().enumerate().map(|(index, v)| (index.to_string(), v)).collect()
        }
        Value::Object(fields) => fields.iter().map(|(key, v)| (key.clone(), v)).collect(),
        _ => Vec::new(),
    };
    let inner =
        inner.into_iter().filter(|(_, v)| !v.as_str().is_some_and(|text| text.contains(' ')));
    inner
        .flat_map(|(key, v)| {
            [vec![format!("{at}/{key}")], pointers(v, &format!("{at}/{key}"))].concat()
        })
        .collect()
}

/// Deletes values, or copies one over another of the same field. Set `MANGLED` for a longer run.
#[test]
fn a_mangled_pack_is_refused_or_can_be_finished() {
    let count = std::env::var("MANGLED").map_or(40, |count| count.parse().unwrap());
    let packs = ["tutorial", "campaign"]
        .map(|id| serde_json::from_str::<Value>(&open(id).unwrap().canonical).unwrap());
    let places = packs.each_ref().map(|pack| pointers(pack, ""));
    let field = |pointer: &str| pointer.replace(char::is_numeric, "");
    let mut finished = 0;
    for seed in 0..count {
        let (dice, which) = (&mut Dice::new(seed), usize::from(seed % 4 == 0));
        let (mut pack, places) = (packs[which].clone(), &places[which]);
        for _ in 0..dice.between(1, 2) {
            let target = dice.pick(places).unwrap();
            let kin: Vec<_> = places.iter().filter(|other| field(other) == field(target)).collect();
            let copy = packs[which].pointer(dice.pick(&kin).unwrap()).filter(|_| dice.below(3) > 0);
            pack.pointer_mut(target)
                .into_iter()
                .for_each(|value| *value = copy.cloned().unwrap_or_default());
        }
        let verdict = verdict(&pack);
        assert!(map(&verdict.compiled.world).ends_with("</svg>\n"));
        if verdict.report.errors() == 0 {
            println!("seed {seed}");
            replay(&verdict.compiled.world, *dice.pick(Build::ALL).unwrap());
            finished += 1;
        }
    }
    assert!(finished > 0 && finished < count, "{finished} of {count}");
}

#[test]
fn every_kind_of_sure_way_can_be_played() {
    let only =
        |approach| json!({"/puzzles/0/combinationData": null, "/puzzles/0/solutions": [approach]});
    let and = |mut changes: Value, more: Value| {
        changes.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        changes
    };
    let hidden = |more| only(approach("Force", 2, and(json!({"visibility": "Hidden"}), more)));
    let object = |object| json!({"/objects": [and(json!({"id": "it", "name": "Thing"}), object)], "/rooms/0/objects": ["it"]});
    let door = || json!({"/rooms/0/exits/north": {"to": "hall", "door": "it"}});
    let side_way =
        only(approach("Force", 2, json!({"resultType": "RevealAlternate", "leadsTo": "vault"})));
    let spawn = json!([{"type": "SpawnItem", "targetId": "key", "roomId": "hall"}]);
    let cases = [
        (only(approach("Destruction", 3, json!({}))), "destroy lock"),
        (and(side_way, json!({"/rooms/1/exits/north": null})), "enter side way"),
        (hidden(json!({})), "search"),
        (and(hidden(json!({"revealedBy": "it"})), object(json!({}))), "examine thing"),
        (
            and(
                hidden(json!({})),
                json!({"/puzzles/0/hints": ["Hm.", {"text": "Push.", "revealDC": 9, "revealsSolution": "Force"}]}),
            ),
            "hint lock",
        ),
        (
            and(object(json!({"type": "Door", "hidden": true, "searchDC": 12})), door()),
            "open thing",
        ),
        (and(object(json!({"type": "Hold"})), door()), "wedge thing"),
        (and(object(json!({"type": "Hold"})), json!({"/puzzles/0/heldBy": "it"})), "wedge thing"),
        (
            and(
                object(json!({"type": "Button", "effects": spawn})),
                json!({"/puzzles/0/clues": ["key"]}),
            ),
            "examine key",
        ),
        (
            json!({"/puzzles/1": lock("twin"), "/rooms/1/puzzles": ["twin", "lock"]}),
            "input 12 on lock",
        ),
    ];
    for (changes, command) in cases {
        let verdict = verdict(&changed(changes));
        assert_eq!(verdict.report.errors(), 0, "{}", verdict.report);
        let lines = replay_for_all(&verdict.compiled.world);
        assert!(lines.iter().any(|line| line.starts_with(command)), "{command} in {lines:?}");
    }
}
