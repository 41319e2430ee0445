//! Holds the source to its layers. The order is that in which `lib.rs`, `game/mod.rs` and
//! `server/mod.rs` declare their modules. Test code may reach anywhere.

use std::fs;
use std::path::{Path, PathBuf};

/// Modules that are pure functions, and so may touch no clock, socket or database.
const PURE: [&str; 6] = ["rules", "mechanisms", "world", "game", "scheduler", "contest"];
const IMPURE_WORDS: [&str; 4] = ["tokio::", "sqlx::", "Instant::now", "SystemTime::now"];

struct Source {
    /// From the crate's root, such as `["game", "act", "rolls"]`.
    module: Vec<String>,
    /// Without comments, or the tests at its foot.
    code: String,
}

impl Source {
    fn new(file: &str, text: &str) -> Self {
        let names =
            file.trim_end_matches(".rs").split('/').filter(|it| !["mod", "lib"].contains(it));
        let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        Self {
            module: names.map(String::from).collect(),
            code: lines.collect::<Vec<_>>().join("\n"),
        }
    }

    fn is_in(&self, path: &[&str]) -> bool {
        self.module.len() >= path.len() && self.module.iter().zip(path).all(|(a, b)| a == b)
    }

    /// Every path that begins with `crate` or `super`, from the crate's root.
    fn paths(&self) -> Vec<Vec<String>> {
        let starts = self.code.match_indices("crate::").chain(self.code.match_indices("super::"));
        let starts = starts.filter(|(at, _)| !self.code[..*at].ends_with("::"));
        starts.flat_map(|(at, _)| expand(self.module.clone(), &mut &self.code[at..])).collect()
    }
}

/// Reads `a::b::{c, d::e}` from the front of `text`.
fn expand(mut path: Vec<String>, text: &mut &str) -> Vec<Vec<String>> {
    *text = text.trim_start();
    if text.starts_with('{') {
        let mut all = Vec::new();
        while !text.is_empty() && !text.starts_with('}') {
            *text = &text[1..];
            all.extend(expand(path.clone(), text));
            *text = text.trim_start_matches(|c| c != ',' && c != '}');
        }
        *text = text.get(1..).unwrap_or_default();
        return all;
    }
    let (name, rest) =
        text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    match name {
        "" => return Vec::new(),
        "crate" => path.clear(),
        "super" => _ = path.pop(),
        _ => path.push(name.to_owned()),
    }
    *text = rest.strip_prefix("::").unwrap_or(rest);
    if rest.starts_with("::") && !text.starts_with(['*', '<']) {
        expand(path, text)
    } else {
        vec![path]
    }
}

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn sources() -> Vec<Source> {
    let (mut found, mut pending) = (Vec::new(), vec![src()]);
    while let Some(path) = pending.pop() {
        match path.extension() {
            _ if path.file_stem().is_some_and(|name| name == "tests") => {}
            None => pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path())),
            Some(kind) if kind == "rs" => {
                let file = path.strip_prefix(src()).unwrap().to_str().unwrap().replace('\\', "/");
                found.push(Source::new(&file, &fs::read_to_string(&path).unwrap()));
            }
            Some(_) => {}
        }
    }
    found
}

fn declared_in(file: &str) -> Vec<String> {
    let text = fs::read_to_string(src().join(file)).unwrap();
    let name = |line: &str| {
        Some(line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';')?.into())
    };
    text.lines().filter_map(name).collect()
}

/// Uses, by one of `parent`'s layers, of anything in `parent` but that layer and those above it.
fn breaches(sources: &[Source], parent: &[&str], layers: &[String]) -> Vec<String> {
    let place =
        |path: &[String]| layers.iter().position(|layer| Some(layer) == path.get(parent.len()));
    let mut found = Vec::new();
    for source in sources.iter().filter(|source| source.is_in(parent)) {
        let Some(own) = place(&source.module) else { continue };
        let within =
            source.paths().into_iter().filter(|path| path.iter().zip(parent).all(|(a, b)| a == b));
        let wrong = within
            .filter(|path| path.len() > parent.len() && place(path).is_none_or(|it| it > own));
        found.extend(
            wrong.map(|path| format!("{} uses {}", source.module.join("::"), path.join("::"))),
        );
    }
    found
}

#[test]
fn a_module_uses_only_those_above_it() {
    assert_eq!(breaches(&sources(), &[], &declared_in("lib.rs")), [""; 0]);
}

#[test]
fn so_does_each_part_of_the_game() {
    assert_eq!(breaches(&sources(), &["game"], &declared_in("game/mod.rs")), [""; 0]);
}

#[test]
fn and_each_part_of_the_server() {
    assert_eq!(breaches(&sources(), &["server"], &declared_in("server/mod.rs")), [""; 0]);
}

#[test]
fn a_breach_is_seen_however_it_is_spelled() {
    let layers = declared_in("game/mod.rs");
    for (code, breaks) in [
        ("use crate::game::present::Presenter;", true),
        ("use crate::game::{state::Fact, present::{Told}};", true),
        ("fn f() { super::super::present::f() }", true),
        ("use crate::game::Outcome;", true),
        ("use crate::game::{query::Here, state::{Fact, Way}};\nuse super::harm;", false),
    ] {
        let found = breaches(&[Source::new("game/act/rolls.rs", code)], &["game"], &layers);
        assert_eq!(!found.is_empty(), breaks, "{code}");
    }
}

fn mentions(within: &[&[&str]], words: &[&str]) -> Vec<String> {
    let sources =
        sources().into_iter().filter(|source| within.iter().any(|path| source.is_in(path)));
    let found = |source: Source| {
        let word = words.iter().find(|word| source.code.contains(**word))?;
        Some(format!("{} has {word}", source.module.join("::")))
    };
    sources.filter_map(found).collect()
}

#[test]
fn the_simulated_modules_do_no_io() {
    assert_eq!(mentions(&PURE.each_ref().map(std::slice::from_ref), &IMPURE_WORDS), [""; 0]);
}

#[test]
fn what_decides_does_not_word_and_what_words_does_not_decide() {
    let deciding: [&[&str]; 3] = [&["game", "query"], &["game", "parse"], &["game", "act"]];
    assert_eq!(mentions(&deciding, &["Note", "Tone", "View::", ".word("]), [""; 0]);
    assert_eq!(mentions(&[&["game", "present"]], &["Transaction", "Dice", "game::act"]), [""; 0]);
}
