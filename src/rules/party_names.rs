//! Parties' names: a few words, of the letters that a player's name may have.

use unicode_segmentation::UnicodeSegmentation;

use super::names;

pub const LONGEST: usize = 30;
const BETWEEN_WORDS: [char; 3] = [' ', '-', '\''];

/// The name as it is stored and shown, if it is allowed. It then holds nothing that is markup.
pub fn read(typed: &str) -> Option<String> {
    let unquoted = typed.trim().trim_matches(['"', '“', '”']).replace('’', "'");
    let name = names::composed(&unquoted.split_whitespace().collect::<Vec<_>>().join(" "));
    // "Ravens' Rest" has two marks in a row, and no other name may.
    let is_allowed = name.replace("' ", " ").split(BETWEEN_WORDS).all(names::is_word)
        && name.graphemes(true).count() <= LONGEST
        && name.chars().filter(|c| c.is_alphanumeric()).count() >= 2
        && !names::is_reserved(&name);
    is_allowed.then_some(name)
}

/// Two names that share one of these are the same, or could be taken for each other.
pub fn likenesses(name: &str) -> Vec<String> {
    let letters = name.replace(BETWEEN_WORDS, "");
    let mut all = names::likenesses(&letters);
    all.push(key(name));
    all
}

/// The likeness that only differences of case, accents and spacing share.
pub fn key(name: &str) -> String {
    format!("key {}", names::key(&name.replace(BETWEEN_WORDS, "")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_words_and_never_markup() {
        for name in ["Night Owls", "The A-Team", "Odin's Own", "Ravens' Rest", "夜の梟", "B4"] {
            assert_eq!(read(name).as_deref(), Some(name));
        }
        assert_eq!(read(" “Odin’s   Own” ").as_deref(), Some("Odin's Own"));
        let (long, stacked) = ("a".repeat(LONGEST + 1), format!("Za{}", "\u{301}".repeat(12)));
        for name in [
            "",
            "A",
            "--",
            "a--b",
            "`quit`",
            "[FUMBLE]",
            "<b>x</b>",
            "a;n",
            "ab \u{301}c",
            "Ann\u{3164}",
            "ab\u{202e}c",
            "🙂🙂",
            "Everyone",
            &long,
            &stacked,
        ] {
            assert_eq!(read(name), None, "{name}");
        }
    }

    #[test]
    fn case_spacing_and_look_alike_letters_make_no_new_name() {
        let clashes =
            |name| likenesses(name).iter().any(|it| likenesses("Night Owls").contains(it));
        assert!(
            ["nightowls", "NIGHT-OWLS", "Night \u{41e}wls", "Night OwIs"].into_iter().all(clashes)
        );
        assert!(!clashes("Night Fowls"));
    }
}
