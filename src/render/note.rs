//! Narration and chat, which are sentences in every mode.

use super::page::Page;
use super::style::Style;
use crate::game::view::{Channel, Chat, Note, Tone};
use crate::rules::text::ago;

pub fn note(page: &mut Page, note: &Note) {
    for line in &note.lines {
        if line.is_banner && page.profile.reader {
            banner_aloud(page, &line.text);
            continue;
        }
        let style = match line.tone {
            Tone::Plain => Style::Plain,
            Tone::Heading => Style::Title,
            Tone::Good => Style::Good,
            Tone::Bad => Style::Bad,
            Tone::Warning | Tone::Refusal => Style::Warning,
            Tone::Hint => Style::Hint,
            Tone::Speech => Style::Speech,
        };
        if let Some(tag) = &line.tag {
            page.tag(if style == Style::Plain { Style::Strong } else { style }, tag).space(1);
        }
        page.text(style, &line.text);
        if let Some(quote) = &line.quote {
            page.space(usize::from(!page.at_word_start())).quoted(Style::Plain, quote);
        }
        page.end();
    }
    page.media(&note.media);
}

/// Its rows that have words in them, without the drawing.
fn banner_aloud(page: &mut Page, banner: &str) {
    let is_word = |word: &&str| {
        word.trim_matches(|c| ",.:!?\"".contains(c)).starts_with(char::is_alphanumeric)
    };
    for row in banner.lines() {
        page.say(&row.split_whitespace().filter(is_word).collect::<Vec<_>>().join(" "));
    }
}

pub fn chat(page: &mut Page, chat: &Chat) {
    if let Some(seconds) = chat.ago.filter(|&seconds| seconds >= 60) {
        page.text(Style::Faint, &format!("({})", ago(seconds))).space(1);
    }
    let (style, own, other) = match chat.channel {
        Channel::Say => (Style::Speech, "You say", " says"),
        Channel::Party => (Style::Hint, "You tell the party", " tells the party"),
        Channel::Tell => (Style::Puzzle, "You tell ", " tells you"),
        Channel::Announce => (Style::Warning, "You announce", " announces"),
        Channel::Emote => {
            // The mark tells an emote from something that really happened.
            let mark = if page.profile.reader { "Emote: " } else { "* " };
            page.text(Style::Speech, mark).verbatim(Style::Speech, &chat.speaker).space(1);
            page.verbatim(Style::Speech, &chat.text);
            return;
        }
    };
    if !chat.own {
        page.verbatim(style, &chat.speaker).text(style, other);
    } else if chat.channel == Channel::Tell {
        page.text(style, own).verbatim(style, chat.to.as_deref().unwrap_or("them"));
    } else {
        page.text(style, own);
    }
    page.text(style, ", ").quoted(Style::Plain, &chat.text);
}
