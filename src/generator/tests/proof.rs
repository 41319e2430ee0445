//! Generated dungeons pass `check --strict`, and their walkthroughs finish them in the real game.

use super::*;
use crate::content::File;
use crate::prover::{judge, walkthrough};
use crate::rules::character::Build;
use crate::scheduler::table::Table;

fn prove_and_play(number: u32, rooms: u32) {
    let recipe = numbered(number, rooms);
    let json = serde_json::to_string_pretty(&generate_pack(&recipe).unwrap()).unwrap();
    let verdict = judge(&[File::new("generated.json", json)]);
    let report = &verdict.report;
    assert_eq!((report.errors(), report.warnings()), (0, 0), "{recipe:?}\n{report}");

    // The server plays what `generate` returns, without loading it from a file.
    let world = generate(&recipe).unwrap().world;
    let build = Build::ALL[number as usize % Build::ALL.len()];
    let mut table = Table::new(world.clone(), number.into());
    table.join("Ada", build);
    for line in walkthrough(&verdict.compiled.world, build).unwrap() {
        assert!(!line.starts_with('#') && line != "wait", "{recipe:?} needs `{line}`");
        table.play("Ada", &line);
    }
    assert!(table.is_finished(), "{recipe:?} sticks in {}", table.room_of("Ada"));
    let finale = world.dungeon.multi_parts.keys().next().unwrap();
    assert!(table.is_solved(finale));
}

/// `RUNEHOLD_TEST_SEEDS=1000 cargo test generated_dungeons` is the long run.
#[test]
fn generated_dungeons_are_sound_and_need_no_roll_or_wait() {
    let seeds = std::env::var("RUNEHOLD_TEST_SEEDS").map_or(25, |seeds| seeds.parse().unwrap());
    for number in 0..seeds {
        prove_and_play(number, [20, 5, 12, 18, 8, 27, 6, 20, 40, 7, 11][number as usize % 11]);
    }
}

#[test]
fn every_last_deed_answers_to_each_of_its_verbs() {
    for (&biome, biome_text) in &INGREDIENTS.biomes {
        for quest in &biome_text.quests {
            let mut made = (0..).map(|seed| recipe(&format!("{seed}"), 5, 1, Some(biome)));
            let is_it = |pack: &Pack| pack.objects.iter().any(|it| it.name == quest.deed.name);
            let mut pack = made.find_map(|it| generate_pack(&it).ok().filter(is_it)).unwrap();
            let json = serde_json::to_string(&pack).unwrap();
            let report = judge(&[File::new("generated.json", json)]).report;
            assert_eq!((report.errors(), report.warnings()), (0, 0), "{report}");

            pack.dungeon.start = pack.rooms[3].id.clone();
            let home = pack.rooms[3].exits.iter().find(|(_, exit)| exit.to == pack.dungeon.goal);
            let home = home.unwrap().0.to_string();
            let world = Compiled::from(Loaded::new(pack)).world;
            for verb in &quest.deed.verbs {
                let line = format!("{verb} {}", quest.deed.name.rsplit(' ').next().unwrap());
                let mut table = Table::new(world.clone(), 1);
                table.join("Ada", Build::ALL[0]);
                table.play("Ada", &home);
                assert!(!table.is_finished());
                let advice = format!("{:?}", table.play("Ada", "what now"));
                assert!(advice.contains("There is something still to do here"), "{advice}");
                table.play("Ada", &line);
                table.play("Ada", &home);
                assert!(table.is_finished(), "{line}");
            }
        }
    }
}
