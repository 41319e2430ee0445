//! What keyboards add to a line, which means nothing in a command.

use std::borrow::Cow;

const ENDINGS: [char; 7] = ['.', '!', '?', ',', '…', '。', ' '];
const QUOTES: [char; 2] = ['"', '\''];

/// Without a closing full stop or quotation marks, and with plain spaces, dashes and digits. A line
/// of nothing but punctuation is left as it is.
pub fn tidy(text: &str) -> Cow<'_, str> {
    let is_plain = |byte: u8| byte.is_ascii() && !matches!(byte, b'"' | b'\'');
    if text.bytes().all(is_plain) && !text.ends_with(ENDINGS) && !text.contains("  ") {
        return text.into();
    }
    let plain: String = text.chars().map(plain_form).collect();
    let words = plain.trim_end_matches(ENDINGS).split_whitespace();
    let words: Vec<_> = words.map(|word| word.trim_matches(QUOTES)).collect();
    match words.join(" ").trim_end_matches(ENDINGS).trim() {
        "" => text.into(),
        tidied => tidied.to_owned().into(),
    }
}

pub fn plain_form(c: char) -> char {
    match c {
        '“' | '”' | '„' | '«' | '»' | '「' | '」' => '"',
        '‘' | '’' | '‚' | 'ʼ' => '\'',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '、' => ',',
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// An emoji is the same with or without the selector that asks for it in colour.
pub fn is_selector(c: char) -> bool {
    matches!(c, '\u{fe0e}' | '\u{fe0f}')
}

#[cfg(test)]
mod tests {
    use super::tidy;

    #[test]
    fn only_what_a_keyboard_adds_is_removed() {
        for (typed, meant) in [
            ("Help.", "Help"),
            ("input “113”", "input 113"),
            ("input “113.”", "input 113"),
            ("take\u{a0}the  key !", "take the key"),
            ("ｌｏｏｋ。", "look"),
            ("x thokk’s chair…", "x thokk's chair"),
            ("twist 2 −1", "twist 2 -1"),
            ("?", "?"),
        ] {
            assert_eq!(tidy(typed), meant);
        }
    }
}
