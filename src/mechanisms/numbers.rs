//! English number words, read as digits.

const SMALL: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const SCALES: [(&str, u64); 3] = [("million", 1_000_000), ("thousand", 1000), ("hundred", 100)];

/// A number, and the words after it.
type Read<'a> = Option<(u64, &'a [String])>;

/// The same words, with "minus twenty one" as "-21".
pub fn with_digits(mut words: &[String]) -> Vec<String> {
    let mut out: Vec<String> = Vec::new();
    while let Some((first, rest)) = words.split_first() {
        let (word, rest) = match number(words, &SCALES) {
            Some((number, rest)) => (number.to_string(), rest),
            None => (first.clone(), rest),
        };
        let numeric = word.starts_with(|c: char| c.is_ascii_digit());
        match out.last_mut() {
            Some(sign) if numeric && matches!(sign.as_str(), "minus" | "negative") => {
                *sign = format!("-{word}");
            }
            _ => out.push(word),
        }
        words = rest;
    }
    out
}

fn number<'a>(words: &'a [String], scales: &[(&str, u64)]) -> Read<'a> {
    let Some((&(name, scale), smaller)) = scales.split_first() else {
        return below_hundred(words);
    };
    let head = number(words, smaller);
    let (times, rest) = head.unwrap_or((1, words));
    let Some(rest) = after(name, rest) else { return head };
    let (extra, rest) = number(after("and", rest).unwrap_or(rest), smaller).unwrap_or((0, rest));
    Some((times * scale + extra, rest))
}

fn below_hundred(words: &[String]) -> Read<'_> {
    let Some((tens, rest)) = one_of(&TENS, words) else { return one_of(&SMALL, words) };
    let (units, rest) = one_of(&SMALL[1..10], rest).map_or((0, rest), |(n, rest)| (n + 1, rest));
    Some((20 + tens * 10 + units, rest))
}

fn one_of<'a>(names: &[&str], words: &'a [String]) -> Read<'a> {
    (0..).zip(names).find_map(|(value, name)| Some((value, after(name, words)?)))
}

fn after<'a>(word: &str, words: &'a [String]) -> Option<&'a [String]> {
    words.split_first().filter(|(first, _)| *first == word).map(|(_, rest)| rest)
}

/// The same words, with "world war ii" as "world war 2". A numeral counts only after a word: alone,
/// or among letters, it may be the point of the puzzle.
pub fn without_numerals(words: &[String]) -> Vec<String> {
    const UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    let value = |word: &str| {
        let units = word.trim_start_matches('x');
        Some(10 * (word.len() - units.len()) + UNITS.iter().position(|it| *it == units)?)
    };
    let is_name =
        |word: &str| word.len() > 1 && !word.contains(char::is_numeric) && value(word).is_none();
    let read = |(index, word): (usize, &String)| {
        let number = value(word).filter(|_| index > 0 && is_name(&words[index - 1]));
        number.map_or_else(|| word.clone(), |number| number.to_string())
    };
    words.iter().enumerate().map(read).collect()
}

/// "four" as '4'.
pub fn digit(word: &str) -> Option<char> {
    char::from_digit(SMALL.iter().position(|name| name.eq_ignore_ascii_case(word))? as u32, 10)
}
