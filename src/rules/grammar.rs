//! English that has to be worked out from an author's words: number, and person.

const PLURAL: [&str; 9] =
    ["teeth", "feet", "mice", "geese", "dice", "men", "women", "children", "people"];
const SINGULAR: [&str; 9] =
    ["lens", "gas", "canvas", "atlas", "chaos", "series", "news", "rhinoceros", "thermos"];
/// What follows one of these only says more of the noun before it.
const QUALIFIERS: [&str; 10] = ["of", "in", "on", "with", "for", "to", "from", "at", "that", "who"];
/// After one of these, "you" begins a clause.
const CLAUSE_OPENERS: [&str; 22] = [
    "and", "but", "or", "so", "yet", "as", "if", "when", "while", "until", "once", "before",
    "after", "that", "then", "than", "where", "what", "how", "because", "though", "now",
];

/// "Batteries" and "Gloves of Iron" are; "Row of Bells" and "Stamping Press" are not.
pub fn is_plural(name: &str) -> bool {
    let name = name.to_lowercase();
    let words = name.split_whitespace().take_while(|word| !QUALIFIERS.contains(word));
    let Some(noun) = words.last() else { return false };
    let only_sounds_it = ["ss", "us", "is", "'s", "’s"].iter().any(|end| noun.ends_with(end));
    PLURAL.contains(&noun)
        || noun.len() > 2 && noun.ends_with('s') && !only_sounds_it && !SINGULAR.contains(&noun)
}

/// A verb as it is told with nothing after it: "knock", for "knock on".
pub fn without_object(verb: &str) -> String {
    const PREPOSITIONS: [&str; 9] = ["on", "at", "to", "with", "for", "into", "onto", "of", "upon"];
    const WHOLE: [&str; 6] = ["carry on", "go on", "hang on", "hold on", "move on", "play on"];
    let verb = verb.to_lowercase();
    match verb.rsplit_once(' ') {
        Some((stem, last)) if PREPOSITIONS.contains(&last) && !WHOLE.contains(&&*verb) => {
            stem.to_owned()
        }
        _ => verb,
    }
}

/// Such a text was written for everyone to read, so its "you" is the reader.
pub fn names_the_doer(text: &str) -> bool {
    text.contains("{name}")
}

/// Narration for whoever acted, as an onlooker reads it. "They" takes the same verbs as "you", so
/// only pronouns change. What is quoted or to be typed is left alone.
pub fn of_another(text: &str) -> String {
    let has_you = text.as_bytes().windows(3).any(|it| it.eq_ignore_ascii_case(b"you"));
    if !has_you || names_the_doer(text) {
        return text.to_owned();
    }
    let (mut told, mut is_quoted, mut opens_clause) = (String::new(), false, true);
    for piece in text.split_inclusive(|c: char| !c.is_alphabetic()) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphabetic());
        let (lower, after) = (word.to_lowercase(), &piece[word.len()..]);
        let pronoun = match lower.as_str() {
            _ if is_quoted => None,
            "you" if after.starts_with(['\'', '’']) || opens_clause && after == " " => {
                Some("they")
            }
            "you" => Some("them"),
            "your" => Some("their"),
            "yours" => Some("theirs"),
            "yourself" | "yourselves" => Some("themselves"),
            _ => None,
        };
        match pronoun {
            Some(it) if word.starts_with('Y') => told.extend(["T", &it[1..], after]),
            Some(it) => told.extend([it, after]),
            None => told.push_str(piece),
        }
        is_quoted ^= after.starts_with(['"', '“', '”', '`']);
        opens_clause = after.starts_with(['.', ',', ';', ':', '!', '?', '—', '\n'])
            || if word.is_empty() { opens_clause } else { CLAUSE_OPENERS.contains(&&*lower) };
    }
    told
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_names_number_is_its_head_nouns() {
        for name in ["Batteries", "Rubber Gloves", "Keys of Iron", "False Teeth", "The Racks"] {
            assert!(is_plural(name), "{name}");
        }
        for name in ["Row of Bells", "Great Lens", "Stamping Press", "Cactus", "Dial S", ""] {
            assert!(!is_plural(name), "{name}");
        }
    }

    #[test]
    fn an_onlooker_is_never_you() {
        for (own, others) in [
            ("You flounder back.", "They flounder back."),
            ("It throws you, and you hurt your knee.", "It throws them, and they hurt their knee."),
            (
                "You're soaked. Young ice cracks under you.",
                "They're soaked. Young ice cracks under them.",
            ),
            ("\"You again,\" it says to you.", "\"You again,\" it says to them."),
        ] {
            assert_eq!(of_another(own), others);
        }
    }
}
