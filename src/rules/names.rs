//! Players' names, in any script: which are allowed, which are the same, and which look the same.

use caseless::default_case_fold_str as fold_case;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

const MOST_LETTERS: usize = 20;
/// Enough for any syllable, and too few to spill over the lines around it.
const MOST_PARTS_OF_A_LETTER: usize = 10;

pub fn is_allowed(name: &str) -> bool {
    is_word(name)
        && name.nfc().filter(|&c| !is_joiner(c)).count() >= 2
        && name.graphemes(true).count() <= MOST_LETTERS
}

/// Whether it is letters and digits that can all be seen.
pub fn is_word(word: &str) -> bool {
    let is_letter = |c: char| c.is_alphanumeric() && !is_combining_mark(c);
    let is_part = |c: char| !is_blank(c) && (is_letter(c) || is_combining_mark(c) || is_joiner(c));
    let is_whole = |letter: &str| letter.chars().count() <= MOST_PARTS_OF_A_LETTER;
    word.starts_with(is_letter) && word.chars().all(is_part) && word.graphemes(true).all(is_whole)
}

/// Commands take these words where a name could stand, so no new character may have one.
pub fn is_reserved(name: &str) -> bool {
    ["all", "everyone", "party", "revoke"].contains(&&*key(name))
}

/// Persian and several Indian scripts are spelled with these.
fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}')
}

/// Letters and marks that show nothing.
fn is_blank(c: char) -> bool {
    matches!(c, '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}'
        | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{ffa0}' | '\u{e0100}'..='\u{e01ef}')
}

/// As it is stored and shown.
pub fn composed(name: &str) -> String {
    name.nfc().collect()
}

/// Two names with one key are one person's. It is stored, so a change to it needs a migration.
pub fn key(name: &str) -> String {
    match name.is_ascii() {
        true => name.to_ascii_lowercase(),
        false => fold_case(&without_accents(name)).nfc().collect(),
    }
}

pub fn same(a: &str, b: &str) -> bool {
    key(a) == key(b)
}

/// Greek loses its accents too, as it does when written in capitals. In other scripts a mark makes
/// another letter.
fn without_accents(name: &str) -> String {
    let (mut plain, mut takes_accents) = (String::new(), false);
    for c in name.nfkd().filter(|&c| !is_joiner(c)) {
        match c {
            _ if is_combining_mark(c) => plain.extend((!takes_accents).then_some(c)),
            '\u{c0}'..='\u{24f}' | '\u{1e00}'..='\u{1eff}' => {
                let letters = deunicode::deunicode_char(c);
                match letters.filter(|it| !it.is_empty() && it.chars().all(char::is_alphabetic)) {
                    Some(letters) => plain.push_str(letters),
                    None => plain.push(c),
                }
                takes_accents = true;
            }
            _ => {
                plain.push(c);
                takes_accents = c <= '\u{3ff}';
            }
        }
    }
    plain
}

/// Two names that share one of these could be taken for each other. They are stored too.
pub fn likenesses(name: &str) -> Vec<String> {
    let (plain, written) = (without_accents(name), composed(name));
    // Cyrillic "ё" must reach Latin "e" by way of "ë".
    let seen = |text: &str| without_accents(&lookalike(text));
    // Capital I and small l look alike, though "Ian" and "Lan" do not.
    let shape = format!("shape {}", seen(&plain).replace('I', "l"));
    let readings = [seen(&plain), seen(&written), seen(&key(name))];
    let mut all: Vec<_> = readings.iter().map(|it| format!("read {}", key(it))).collect();
    all.push(shape);
    all.sort_unstable();
    all.dedup();
    all
}

/// Each letter beyond ASCII as Unicode's table of confusable characters has it.
fn lookalike(text: &str) -> String {
    let shape = |c: char| match c.is_ascii() {
        true => c.to_string(),
        // The table spells "m" as "rn".
        false => String::from_iter(unicode_security::skeleton(&c.to_string())).replace("rn", "m"),
    };
    text.chars().map(shape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn look_alike(a: &str, b: &str) -> bool {
        likenesses(a).iter().any(|it| likenesses(b).contains(it))
    }

    #[test]
    fn any_script_is_allowed_and_nothing_unseen() {
        let long = "é".repeat(20).nfd().collect::<String>();
        for name in ["Ольга", "प्रिया", "श्री", "王薇", "محمد", "สมศักดิ์", "Jose\u{301}", "R2", &long]
        {
            assert!(is_allowed(name), "{name}");
        }
        let stacked = format!("Za{}", "\u{301}".repeat(12));
        for name in
            ["A", "e\u{301}", "a b", "\u{301}ab", "Ann\u{3164}", "Ann\u{fe0f}", "🙂🙂", &stacked]
        {
            assert!(!is_allowed(name), "{name}");
        }
    }

    #[test]
    fn only_case_and_latin_accents_make_no_difference() {
        let one = [
            ("José", "JOSE\u{301}"),
            ("José", "jose"),
            ("Søren", "soren"),
            ("Strauß", "STRAUSS"),
            ("Ольга", "ОЛЬГА"),
            ("Νίκος", "ΝΙΚΟΣ"),
            ("Ａｎｎ", "ann"),
            ("민수", "\u{1106}\u{1175}\u{11ab}\u{1109}\u{116e}"),
            ("Андрей", "Андреи\u{306}"),
        ];
        one.iter().for_each(|(a, b)| assert!(same(a, b), "{a} {b}"));
        let two = [
            ("王伟", "王薇"),
            ("Иван", "Ivan"),
            ("राम", "रमा"),
            ("Андрей", "Андреи"),
            ("かな", "がな"),
            ("Ian", "Lan"),
            ("p1", "pl"),
        ];
        two.iter().for_each(|(a, b)| assert!(!same(a, b) && !look_alike(a, b), "{a} {b}"));
    }

    #[test]
    fn look_alike_letters_are_seen_through() {
        for (a, b) in [
            ("Ann", "\u{410}nn"),
            ("Bob", "ВОВ"),
            ("Cora", "\u{421}\u{43e}ra"),
            ("Max", "ΜΑΧ"),
            ("Zoe", "Zo\u{451}"),
            ("Ian", "\u{406}an"),
            ("Hild", "HiId"),
            ("Оса", "Oca"),
        ] {
            assert!(!same(a, b) && look_alike(a, b), "{a} {b}");
        }
    }
}
