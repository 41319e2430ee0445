//! Writing prose on a page: the game's and authors' text, where backticks mark commands, and
//! players' text, where nothing means anything.

use super::page::{Page, columns, is_printable};
use super::preformatted;
use super::style::Style;
use crate::mechanisms::punctuation::spoken;
use crate::rules::layout::{self, Part};

/// Longer brackets than this hold an aside, not a tag.
const LONGEST_TAG: usize = 44;
/// No line of the game's own starts this far in with a tag.
const PLAYERS_INDENT: usize = 4;
const TAGS: &[&str] =
    &["[PUZZLE ", "[RIDDLE ", "[MULTI-PART ", "[Step ", "[Attempts: ", "[Feedback: "];

impl Page {
    /// Text from the game or an author. Its line breaks are kept, and so is preformatted text.
    pub fn text(&mut self, style: Style, text: &str) -> &mut Self {
        if !text.contains('\n') {
            self.marked_up(style, text);
            return self;
        }
        let (lines, mut after_prose) = (Vec::from_iter(text.split('\n')), false);
        for part in layout::parts(&lines) {
            if std::mem::replace(&mut after_prose, matches!(part, Part::Prose(_))) {
                self.break_line();
            }
            match part {
                Part::Prose(line) => self.marked_up(style, line),
                Part::Preformatted(lines) => preformatted::write(self, style, lines),
            }
        }
        self
    }

    pub fn plain(&mut self, text: &str) -> &mut Self {
        self.text(Style::Plain, text)
    }

    /// A paragraph to itself.
    pub fn line(&mut self, style: Style, text: &str) -> &mut Self {
        self.end().text(style, text).end()
    }

    pub fn say(&mut self, text: &str) -> &mut Self {
        self.line(Style::Plain, text)
    }

    /// Starts a line with `Label: `.
    pub fn label(&mut self, label: &str) -> &mut Self {
        self.indent(0, 2).text(Style::Strong, label).piece(Style::Strong, ":").space(1)
    }

    /// Writes each of `items`, with commas between.
    pub fn commas<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.plain(", ");
            }
            write(self, item);
        }
        self
    }

    /// A player's own words, on one line, with wrapped lines indented.
    pub fn verbatim(&mut self, style: Style, words: &str) -> &mut Self {
        self.hang(PLAYERS_INDENT);
        for (index, word) in words.split_whitespace().enumerate() {
            self.space(usize::from(index > 0)).word(style, word);
        }
        self
    }

    pub fn quoted(&mut self, style: Style, words: &str) -> &mut Self {
        self.hang(PLAYERS_INDENT).piece(style, "\"").verbatim(style, words).piece(style, "\"")
    }

    /// Something to type: coloured, or in quotes without colour.
    pub fn command(&mut self, command: &str) -> &mut Self {
        let quote = if self.profile.colour { "" } else { "\"" };
        self.piece(Style::Plain, quote).phrase(Style::Command, command).piece(Style::Plain, quote)
    }

    /// Words that stay on one line if they can, with room for punctuation around them.
    pub fn phrase(&mut self, style: Style, text: &str) -> &mut Self {
        if self.holds(columns(text) + 3) {
            self.piece(style, text)
        } else {
            self.words(style, text)
        }
    }

    fn marked_up(&mut self, style: Style, mut line: &str) {
        while let Some(start) = line.bytes().position(|byte| matches!(byte, b'`' | b'[')) {
            let (before, rest) = line.split_at(start);
            self.words(style, before);
            let is_command = rest.starts_with('`');
            let end = rest[1..].find(if is_command { '`' } else { ']' }).map(|end| end + 1);
            let used = match end {
                Some(end) if is_command => {
                    self.command(&rest[1..end]);
                    end
                }
                Some(end) if end <= LONGEST_TAG && !rest[..end].contains('`') => {
                    if TAGS.iter().any(|tag| rest.starts_with(tag)) {
                        self.tag(style, &rest[1..end]);
                    } else {
                        self.phrase(style, &rest[..=end]);
                    }
                    end
                }
                _ => {
                    self.piece(style, &rest[..1]);
                    0
                }
            };
            line = &rest[used + 1..];
        }
        self.words(style, line);
    }

    fn words(&mut self, style: Style, text: &str) -> &mut Self {
        let bytes = text.as_bytes();
        let is_break = |&at: &usize| {
            let in_dc = || {
                bytes[..at].ends_with(b"DC") && bytes.get(at + 1).is_some_and(u8::is_ascii_digit)
            };
            bytes[at].is_ascii_whitespace() && !in_dc()
        };
        let mut start = 0;
        while let Some(first) = (start..bytes.len()).find(is_break) {
            // As many plain words as are sure to fit go as one piece, which is far quicker.
            let room = if self.profile.reader || first == start { 0 } else { self.columns_left() };
            let plain =
                bytes[start..].iter().take(room).take_while(|&&it| is_printable(it)).count();
            let end = (first..start + plain).rfind(|at| is_break(at) && bytes[at - 1] != b' ');
            let end = end.unwrap_or(first);
            self.word(style, &text[start..end]).space(1);
            start = end + 1;
        }
        self.word(style, &text[start..])
    }

    fn word(&mut self, style: Style, word: &str) -> &mut Self {
        if word.is_empty() {
            return self;
        }
        let after_space = self.at_word_start();
        match (self.profile.reader && after_space).then(|| read_aloud(word)).flatten() {
            Some(names) => {
                for (index, name) in names.split(' ').enumerate() {
                    self.space(usize::from(index > 0)).piece(style, name);
                }
                self
            }
            None => self.piece(style, word),
        }
    }
}

/// What a screen reader should get for a word made only of symbols: their names, since they may
/// be a clue, or nothing if they are a rule.
fn read_aloud(word: &str) -> Option<String> {
    let is_drawn =
        |c: char| "/\\|#*<>^~_=+-@%".contains(c) || ('\u{2500}'..='\u{259f}').contains(&c);
    if word.contains(char::is_alphanumeric) || !word.contains(is_drawn) || matches!(word, "-" | "=")
    {
        return None;
    }
    let symbols = word.strip_suffix([',', '.']).unwrap_or(word);
    let is_rule = symbols.chars().count() > 12 || symbols.chars().all(|c| !c.is_ascii());
    Some(if is_rule { String::new() } else { spoken(symbols) + &word[symbols.len()..] })
}
