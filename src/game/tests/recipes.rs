//! Checks each recipe of the authors' manual, finishes it by its walkthrough, and plays its transcript.

use serde_json::Value;

use super::{Party, Screen};
use crate::content::File;
use crate::prover::{judge, walkthrough};
use crate::rules::character::Build;
use crate::scheduler::table::Table;

const MANUAL: &str = include_str!("../../../docs/authoring.md");

/// The first fenced block in this language.
fn block<'a>(text: &'a str, language: &str) -> &'a str {
    let (_, rest) = text
        .split_once(&format!("```{language}\n"))
        .unwrap_or_else(|| panic!("no {language} in {text}"));
    rest.split_once("\n```\n").map_or(rest.trim_end_matches(['`', '\n']), |(block, _)| block)
}

/// Objects merge by key, and lists of entries by id. Anything else is replaced.
fn merge(base: &mut Value, more: &Value) {
    match (base, more) {
        (Value::Object(base), Value::Object(more)) => {
            more.iter()
                .for_each(|(key, value)| merge(base.entry(key).or_insert(Value::Null), value));
        }
        (Value::Array(base), Value::Array(more))
            if more.iter().all(|it| it.get("id").is_some()) =>
        {
            for entry in more {
                match base.iter_mut().find(|it| it["id"] == entry["id"]) {
                    Some(known) => merge(known, entry),
                    None => base.push(entry.clone()),
                }
            }
        }
        (base, _) => *base = more.clone(),
    }
}

fn play(party: &mut Party, transcript: &str) {
    party.join("Ann", Build::Warrior);
    let has_bo = transcript.contains("Bo>") || transcript.contains("(Bo sees)");
    has_bo.then(|| party.join("Bo", Build::Warrior));
    let (mut shown, mut to_bo) = (party.saw("Ann"), Screen(String::new()));
    let unwrapped =
        |screen: &Screen| Screen(screen.0.split_whitespace().collect::<Vec<_>>().join(" "));
    for line in transcript.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
    {
        if let Some((name @ ("Ann" | "Bo"), command)) = line.split_once("> ") {
            party.seen("Bo");
            shown = party.types(name, command);
            to_bo = party.saw("Bo");
        } else if let Some(seconds) =
            line.strip_prefix('(').and_then(|it| it.strip_suffix(" seconds pass)"))
        {
            party.seen("Ann");
            party.pass_turns(seconds.parse::<u64>().unwrap().div_ceil(6));
            (shown, to_bo) = (party.saw("Ann"), party.saw("Bo"));
        } else if let Some(text) = line.strip_prefix("(Bo sees) ") {
            unwrapped(&to_bo).has(text);
        } else {
            unwrapped(&shown).has(&line);
        }
    }
}

#[test]
fn every_recipe_is_strictly_sound_and_plays_as_it_is_written() {
    let (_, recipes) = MANUAL.split_once("\n## Recipes\n").unwrap();
    let mut recipes = recipes.split("\n### ");
    let base: Value = serde_json::from_str(block(recipes.next().unwrap(), "json")).unwrap();
    let mut count = 0;
    for recipe in recipes {
        println!("{}", recipe.lines().next().unwrap());
        let mut pack = base.clone();
        merge(&mut pack, &serde_json::from_str(block(recipe, "json")).unwrap());
        let verdict = judge(&[File::new("recipe.json", pack.to_string())]);
        assert_eq!(verdict.report.lines(), [""; 0]);
        let world = verdict.compiled.world;
        play(&mut Party(Table::new(world.clone(), 1)), block(recipe, "text"));

        let mut table = Table::new(world.clone(), 1);
        table.join("Ann", Build::Warrior);
        for line in walkthrough(&world, Build::Warrior).unwrap() {
            table.dice.load([10; 40]);
            table.play("Ann", &line);
            table.pass_turns(if line == "wait" { 50 } else { 0 });
        }
        assert!(table.is_finished());
        count += 1;
    }
    assert!(count >= 20, "only {count} recipes");
}
