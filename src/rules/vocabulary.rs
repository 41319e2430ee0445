//! The words that are data: `content/phrases.toml`, `everyday.toml` and `socials.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::QuickMap;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Files {
    courtesies: Vec<String>,
    openings: BTreeMap<String, Vec<String>>,
    lines: BTreeMap<String, Vec<String>>,
    questions: Vec<Question>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub shows: Screen,
    pub words: Vec<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Screen {
    Score,
    Puzzle,
    Inventory,
    Exits,
    Party,
    #[serde(rename = "what now")]
    WhatNow,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Everyday {
    pub words: Vec<String>,
    pub alone: String,
    pub at: Option<String>,
    #[serde(default)]
    pub senses: Vec<String>,
    pub tries: Option<Attempt>,
}

/// What an everyday verb does, where there is something for it to do.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Attempt {
    Work,
    Force,
    Go,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Social {
    pub words: Vec<String>,
    pub alone: String,
    pub at: String,
}

pub struct Phrase {
    pub words: Vec<String>,
    pub meaning: Meaning,
}

pub enum Meaning {
    /// The whole line stands for this one.
    Line(String),
    /// It stands for this command, and more follows.
    Command(String),
    /// It means nothing, and more follows.
    Courtesy,
}

fn read<T: serde::de::DeserializeOwned>(text: &str) -> T {
    super::from_toml(text).expect("the file is compiled in, and a test reads it")
}

/// The one list that a file holds.
fn list<T: serde::de::DeserializeOwned>(text: &str) -> Vec<T> {
    read::<BTreeMap<String, Vec<T>>>(text).into_values().flatten().collect()
}

pub static EVERYDAY: LazyLock<Vec<Everyday>> =
    LazyLock::new(|| list(include_str!("../../content/everyday.toml")));
pub static SOCIALS: LazyLock<Vec<Social>> =
    LazyLock::new(|| list(include_str!("../../content/socials.toml")));

const PHRASES_FILE: &str = include_str!("../../content/phrases.toml");

pub static QUESTIONS: LazyLock<Vec<Question>> =
    LazyLock::new(|| read::<Files>(PHRASES_FILE).questions);

/// By their first word, longest first.
pub static PHRASES: LazyLock<QuickMap<String, Vec<Phrase>>> = LazyLock::new(|| {
    let Files { courtesies, openings, lines, .. } = read(PHRASES_FILE);
    let each = |table: BTreeMap<String, Vec<String>>, meaning: fn(String) -> Meaning| {
        table.into_iter().flat_map(move |(command, texts)| {
            texts.into_iter().map(move |text| (text, meaning(command.clone())))
        })
    };
    let courtesies = courtesies.into_iter().map(|text| (text, Meaning::Courtesy));
    let mut all = QuickMap::<String, Vec<Phrase>>::default();
    for (text, meaning) in
        each(lines, Meaning::Line).chain(each(openings, Meaning::Command)).chain(courtesies)
    {
        let words: Vec<_> = text.split(' ').map(str::to_owned).collect();
        all.entry(words[0].clone()).or_default().push(Phrase { words, meaning });
    }
    all.values_mut().for_each(|it| it.sort_by_key(|phrase| std::cmp::Reverse(phrase.words.len())));
    all
});

pub fn everyday(word: &str) -> Option<&'static Everyday> {
    EVERYDAY.iter().find(|verb| verb.words.iter().any(|it| it == word))
}

pub fn social(word: &str) -> Option<&'static Social> {
    static BY_WORD: LazyLock<QuickMap<&str, &Social>> = LazyLock::new(|| {
        SOCIALS.iter().flat_map(|it| it.words.iter().map(move |word| (&**word, it))).collect()
    });
    BY_WORD.get(word).copied()
}
