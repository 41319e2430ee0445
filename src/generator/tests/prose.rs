//! What players read: its variety, its names, its riddles and its hints.

use super::super::text::words;
use super::*;
use crate::content::Dungeon;
use crate::mechanisms::riddle::{ANSWER, Riddle};
use crate::mechanisms::{Moment, Rules, Verdict};

const NOW: Moment = Moment { turn: 0, stretch: 1 };

#[test]
fn twenty_rooms_repeat_no_description() {
    for pack in SAMPLE.iter() {
        let rooms = pack.rooms.iter().map(|room| &room.description);
        let puzzles = pack.puzzles.iter().map(|puzzle| &puzzle.description);
        let keepers = pack.riddle_npcs.iter().map(|keeper| &keeper.description);
        let objects = pack.objects.iter().filter(|it| {
            it.text.is_none()
                && !pack.interactions.iter().any(|told| told.on.target.as_ref() == Some(&it.id))
        });
        let objects = objects.map(|object| &object.description);
        assert_distinct(rooms.clone().chain(puzzles).chain(keepers).chain(objects));
        assert_distinct(rooms.map(|text| text.split('.').next()));
        let barriers = INGREDIENTS.barriers.values().flatten();
        let uses = |name: &String| pack.puzzles.iter().filter(|p| p.name.ends_with(name)).count();
        assert!(barriers.map(|barrier| uses(&barrier.name)).all(|uses| uses <= 1));
        assert_distinct(pack.riddles.iter().map(|riddle| &riddle.question));
    }
}

#[test]
fn twenty_rooms_repeat_no_sentence_of_a_clue_or_lock_and_no_prop() {
    for pack in SAMPLE.iter() {
        let rooms = pack.rooms.iter().flat_map(|it| it.details.values().chain([&it.description]));
        let objects = pack
            .objects
            .iter()
            .flat_map(|it| [Some(&it.description), it.text.as_ref(), it.greeting_message.as_ref()]);
        let texts = (rooms.chain(objects.flatten()))
            .chain(pack.puzzles.iter().map(|it| &it.description))
            .chain(pack.interactions.iter().map(|it| &it.text));
        let sentences = texts.flat_map(|text| text.split(['.', '?', '!', '\n'])).map(str::trim);
        // Shorter pieces are figures, rows of a card and the like.
        assert_distinct(sentences.filter(|it| words(it).filter(|it| it.len() > 1).count() > 2));
        assert_distinct(pack.objects.iter().map(|it| &it.name));
    }
}

#[test]
fn a_large_dungeon_repeats_no_name() {
    let rooms = LARGE.rooms.iter().map(|room| &room.name);
    let puzzles = LARGE.puzzles.iter().map(|puzzle| &puzzle.name);
    assert_distinct(rooms.chain(puzzles).chain(LARGE.items.iter().map(|item| &item.name)));
}

#[test]
fn no_word_names_two_things_in_one_room() {
    for pack in SAMPLE.iter() {
        let dungeon = Dungeon::new(pack.clone());
        for room in dungeon.rooms.values() {
            assert!(dungeon.puzzles_in(room).count() <= 1);
            let names = (room.details.keys())
                .chain(dungeon.puzzles_in(room).map(|puzzle| &puzzle.def.name))
                .chain(room.exits.values().filter_map(|exit| {
                    Some(&dungeon.multi_part(exit.gate.as_ref()?.ids()[0])?.name)
                }))
                .chain(room.objects.iter().map(|id| &dungeon.objects[id].name))
                .chain(room.traps.iter().map(|id| &dungeon.traps[id].name))
                .chain(room.hazards.iter().map(|id| &dungeon.hazards[id].name))
                .chain(room.items.iter().map(|stack| &dungeon.items[&stack.id].name));
            assert_distinct(names.flat_map(|name| words(name)).map(|word| (&room.name, word)));
        }
    }
}

#[test]
fn every_slot_is_filled() {
    for pack in SAMPLE.iter().chain([&*LARGE]) {
        let json = serde_json::to_string(pack).unwrap();
        let slot = json.split('{').skip(1).find(|after| !after.starts_with('"'));
        assert_eq!(slot, None);
    }
}

#[test]
fn every_detail_is_mentioned_by_its_room() {
    for biome_text in INGREDIENTS.biomes.values() {
        let goals = biome_text.quests.iter().map(|quest| &quest.goal);
        let goals = goals.chain([&biome_text.way_home]);
        let places =
            [&biome_text.rooms, &biome_text.starts, &biome_text.sanctuaries].into_iter().flatten();
        let unmentioned: Vec<_> = (places.chain(goals))
            .flat_map(|place| place.details.keys().map(move |detail| (place, detail)))
            .filter(|(place, detail)| {
                !words(detail).any(|w| place.text.to_lowercase().contains(&w))
            })
            .map(|(place, detail)| (&place.name, detail))
            .collect();
        assert!(unmentioned.is_empty(), "{unmentioned:?}");
    }
}

#[test]
fn sixty_riddles_take_their_answers_and_parry_their_decoys() {
    assert!(INGREDIENTS.riddles.len() >= 60);
    assert_distinct(INGREDIENTS.riddles.iter().map(|riddle| &riddle.answers[0]));
    for card in &INGREDIENTS.riddles {
        let riddle = Riddle {
            question: card.question.clone(),
            accepted_answers: card.answers.clone(),
            replies: card.replies(),
            ..Riddle::default()
        };
        assert_eq!(riddle.validate(), []);
        let verdict = |text| {
            let mut state = riddle.deal(0);
            let answer = riddle.read(&state, ANSWER, text).unwrap();
            riddle.apply(&mut state, &answer, NOW).verdict
        };
        assert!(card.answers.iter().all(|answer| verdict(answer) == Verdict::Solved));
        let mut decoys = riddle.replies.iter().flat_map(|reply| &reply.answers);
        assert!(decoys.all(|decoy| verdict(decoy) == Verdict::Near), "{}", card.question);
        let gives_away = |text: &String| words(text).any(|w| words(&card.answers[0]).eq([w]));
        assert!(!gives_away(&card.question) && !gives_away(&card.hints[0]), "{}", card.question);
    }
}

#[test]
fn the_last_of_three_hints_solves_the_puzzle() {
    for pack in SAMPLE.iter().take(15) {
        for puzzle in Dungeon::new(pack.clone()).puzzles.values() {
            let Some(mechanism) =
                puzzle.mechanism.as_ref().filter(|m| !m.kind().is_board() && !m.kind().is_crew())
            else {
                continue;
            };
            let [nudge, _, answer] = &puzzle.hints[..] else { panic!("{:?}", puzzle.hints) };
            assert_eq!(nudge.reveal_dc, 0);
            let mut state = mechanism.deal(puzzle.seed);
            let verdicts = answer.text.split('`').skip(1).step_by(2).map(|command| {
                let (verb, rest) = command.split_once(' ').unwrap();
                let verb = mechanism.verbs().iter().find(|known| known.name == verb).unwrap();
                let made = mechanism.read(&state, *verb, rest).unwrap();
                mechanism.apply(&mut state, &made, NOW).verdict
            });
            assert_eq!(
                verdicts.collect::<Vec<_>>().pop(),
                Some(Verdict::Solved),
                "{}",
                answer.text
            );
        }
    }
}
