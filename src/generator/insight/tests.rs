//! Each sign stands for what its table says, and for nothing else, as worked out here from its words.

use std::collections::BTreeSet;

use super::codes::twisted;
use crate::generator::lore::{InsightKind, LORE, Trick};
use crate::rules::spelling::squash;

const NUMBERS: [&str; 10] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

fn kind(name: &str) -> &'static InsightKind {
    LORE.kinds.iter().find(|kind| kind.name == name).unwrap()
}

#[track_caller]
fn assert_reads(name: &str, scene: usize, read: impl Fn(&str) -> String) {
    for (symbol, signs) in &kind(name).scenes[scene].signs {
        signs.iter().for_each(|sign| assert_eq!(read(sign), symbol.to_string(), "{name}: {sign}"));
    }
}

#[test]
fn there_are_twenty_kinds_and_no_sign_means_two_things() {
    assert!(LORE.kinds.len() >= 20);
    for (kind, scene) in
        LORE.kinds.iter().flat_map(|kind| kind.scenes.iter().map(move |it| (kind, it)))
    {
        let signs: Vec<_> = scene.signs.values().flatten().collect();
        assert_eq!(signs.len(), BTreeSet::from_iter(&signs).len(), "{}", kind.name);
        for word in &kind.words {
            let letters = BTreeSet::from_iter(word.chars());
            assert!(
                letters.len() == word.len()
                    && letters.iter().all(|it| scene.signs.contains_key(it)),
                "{word}"
            );
        }
    }
}

#[test]
fn signs_that_follow_from_their_spelling_do() {
    for scene in 0..2 {
        assert_reads("numbers hidden in words", scene, |sign| {
            (0..10)
                .filter(|&digit| squash(sign).contains(NUMBERS[digit]))
                .map(|it| it.to_string())
                .collect()
        });
    }
    assert_reads("the doorkeeper's rule", 0, |sign| squash(sign).len().to_string());
    assert_reads("the doorkeeper's rule", 1, |sign| {
        sign.matches(['a', 'e', 'i', 'o', 'u']).count().to_string()
    });
    assert_reads("what is not there", 0, |sign| {
        ('1'..='6').filter(|&it| !sign.contains(it)).collect()
    });
    assert_reads("first and last letters", 0, |sign| sign[..1].to_uppercase());
    assert_reads("first and last letters", 1, |sign| sign[sign.len() - 1..].to_uppercase());
}

#[test]
fn rules_of_spelling_sort_their_words() {
    let has_any = |word: &str, parts: &str| parts.split(' ').any(|part| word.contains(part));
    for set in &kind("a rule to infer").sets {
        let passes = |word: &String| match &*set.key {
            "has a double letter" => {
                Some(word.as_bytes().windows(2).any(|pair| pair[0] == pair[1]))
            }
            "begins and ends with the same letter" => {
                Some(word.chars().next() == word.chars().last())
            }
            "begins with an animal" => Some(has_any(&word[..3], "ant cat ram bee pig cow rat bat")),
            "has a part of the body inside it" => {
                Some(has_any(word, "arm ear hip lip rib leg chin toe eye"))
            }
            _ => None,
        };
        assert!(set.these.len() >= 8 && set.those.len() >= 8);
        assert!(set.these.iter().all(|it| passes(it) != Some(false)), "{}", set.key);
        assert!(set.those.iter().all(|it| passes(it) != Some(true)), "{}", set.key);
    }
}

#[test]
fn twists_turn_reverse_slip_and_make_up_to_ten() {
    let tricks = [Trick::UpsideDown, Trick::Backwards, Trick::Slipped, Trick::Shortfall];
    assert_eq!(tricks.map(|trick| twisted(trick, 1, "168")), ["891", "861", "279", "942"]);
}
