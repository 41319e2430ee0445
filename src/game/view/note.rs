//! Narration and replies.

use smol_str::SmolStr;

use super::{Choice, MediaView};
use crate::mechanisms::Difficulty;
use crate::rules::wire;

wire! {
    /// Something that happened, or a reply.
    #[derive(Default)]
    pub struct Note {
        pub lines: Vec<Line>,
        /// What a client may play or flash.
        pub cue: Option<Cue>,
        /// What the lines tell, for scripts.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<PuzzleEvent>>", optional))]
        pub events: Vec<PuzzleEvent>,
        /// Buttons for what the lines offer. Text clients lose nothing without them.
        pub choices: Vec<Choice>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub lasting: Option<Box<Lasting>>,
        /// Part of the story, which a client should show whole.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub scene: bool,
        /// To be shown after the lines.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<MediaView>>", optional))]
        pub media: Vec<MediaView>,
    }

    /// Reads as `[tag] text "quote"`.
    #[derive(Default)]
    pub struct Line {
        pub tone: Tone,
        /// Without its brackets. Never split by wrapping.
        pub tag: Option<String>,
        pub text: String,
        /// A player's own words.
        pub quote: Option<String>,
        /// It only says how to type what a client with controls offers anyway.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub typed: bool,
        /// Stands in for `text` in a client with controls.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub tap_text: Option<Box<str>>,
        /// Its "you" is whoever acted.
        #[serde(skip)]
        pub is_of_doer: bool,
        /// It is drawn for show, so a listener needs only its words.
        #[serde(skip)]
        pub is_banner: bool,
    }

    #[derive(Copy, Default)]
    pub enum Tone {
        #[default]
        Plain,
        Heading,
        Good,
        Bad,
        Warning,
        /// Advice and hints.
        Hint,
        /// Words that a keeper says, or writing on a thing.
        Speech,
        /// A command that did nothing, and why.
        Refusal,
    }

    /// A sound to play.
    #[derive(Copy)]
    pub enum Cue {
        PuzzleSolved,
        PuzzleFumbled,
        SolutionRevealed,
        Blocked,
        Alert,
        Hurt,
    }

    /// Why a note should stay in sight for longer than it is news.
    #[serde(tag = "kind")]
    pub enum Lasting {
        /// The player is not in the delve that they expected, and it says why.
        Diverted,
        /// They may go back to a delve that they were put out of. It ends a `diverted` note.
        Readmitted { from: String },
        /// It offers to follow someone, until they are back.
        Follow { leader: String },
        /// Someone asks them to come to a delve, or to be let into theirs. An event's is from nobody.
        Invitation { from: Option<String> },
        /// It ends every note from that player, and does not itself last.
        Withdrawn { from: String },
        /// A crew is forming.
        Crew,
        FreshTutorial,
        Continue,
        Rank,
        /// The time has run out, and the party may play on.
        Overtime,
        /// The viewer alone has been shown something.
        Secret,
        /// A room that needs everyone is waiting for the viewer.
        Awaited,
    }
}

/// A change in a puzzle's life. `puzzle` and `solution` are ids; no `solution` means the mechanism.
#[derive(Clone, Debug, PartialEq, Hash, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "event", rename_all = "camelCase")]
pub enum PuzzleEvent {
    PuzzleDiscovered {
        puzzle: String,
        room: String,
    },
    PuzzleAttempted {
        puzzle: String,
        solution: Option<String>,
        success: bool,
    },
    PuzzleSolved {
        puzzle: String,
        solution: Option<String>,
        legend: u32,
    },
    PuzzleFumbled {
        puzzle: String,
        solution: String,
    },
    SolutionPenalized {
        puzzle: String,
        solution: String,
        dc: u32,
    },
    SolutionRevealed {
        puzzle: String,
        solution: String,
    },
    /// The viewer will be sent `watch` frames of this friend's puzzle.
    WatchBegun {
        friend: String,
    },
    /// `stars` are the viewer's on that level, or absent if the board earned them none.
    TrialWon {
        level: u32,
        difficulty: Difficulty,
        moves: u32,
        seconds: u32,
        stars: Option<u32>,
        summary: String,
    },
}

impl Note {
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self::default().line(tone, text)
    }

    pub fn plain(text: impl Into<String>) -> Self {
        Self::new(Tone::Plain, text)
    }

    pub fn refusal(text: impl Into<String>) -> Self {
        Self::new(Tone::Refusal, text)
    }

    /// Adds a line, unless `text` is empty.
    pub fn line(mut self, tone: Tone, text: impl Into<String>) -> Self {
        let text = text.into();
        if !text.is_empty() {
            self.lines.push(Line { tone, text, ..Line::default() });
        }
        self
    }

    /// Adds what an author wrote for whoever has acted, unless `text` is empty.
    pub fn narration(mut self, tone: Tone, text: &str) -> Self {
        let line = Line { tone, text: text.into(), is_of_doer: true, ..Line::default() };
        self.lines.extend((!text.is_empty()).then_some(line));
        self
    }

    /// Adds a dungeon's banner, if it has one.
    pub fn banner(mut self, banner: Option<&str>) -> Self {
        let fenced = banner.map(|it| format!("```\n{}\n```", it.trim_matches('\n')));
        self.lines.extend(fenced.map(|text| Line { text, is_banner: true, ..Line::default() }));
        self
    }

    pub fn banner_text(&self) -> Option<&str> {
        self.lines.iter().find(|line| line.is_banner).map(|line| &*line.text)
    }

    /// Adds advice that only says what to type, unless `text` is empty.
    pub fn how_to_type(mut self, text: impl Into<String>) -> Self {
        let line = Line { tone: Tone::Hint, text: text.into(), typed: true, ..Line::default() };
        self.lines.extend((!line.text.is_empty()).then_some(line));
        self
    }

    /// Marks the last line as saying only what to type.
    pub fn for_typing(mut self) -> Self {
        self.lines.last_mut().into_iter().for_each(|line| line.typed = true);
        self
    }

    /// Gives the last line other words for someone who taps.
    pub fn or_tapping(mut self, text: Option<&str>) -> Self {
        self.lines.last_mut().into_iter().for_each(|line| line.tap_text = text.map(Into::into));
        self
    }

    pub fn lasting(self, why: Lasting) -> Self {
        Self { lasting: Some(why.into()), ..self }
    }

    /// Adds a keeper's words, in quotes unless their author has put some in.
    pub fn speech(self, words: &str) -> Self {
        // A quote would put a table or a drawing out of line.
        let is_laid_out = words.contains('\n') && (words.contains("```") || words.contains("  "));
        let bare = !words.is_empty() && !words.contains(['"', '“']) && !is_laid_out;
        self.line(Tone::Speech, if bare { format!("\"{words}\"") } else { words.to_owned() })
    }

    pub fn tag(mut self, tone: Tone, tag: impl Into<String>, text: impl Into<String>) -> Self {
        self.lines.push(Line { tone, tag: Some(tag.into()), text: text.into(), ..Line::default() });
        self
    }

    /// Ends the last line with a player's own words.
    pub fn quoting(mut self, words: Option<String>) -> Self {
        if let Some(line) = self.lines.last_mut() {
            line.quote = words;
        }
        self
    }

    pub fn with_media(mut self, media: Vec<MediaView>) -> Self {
        self.media.extend(media);
        self
    }

    pub fn cue(mut self, cue: Cue) -> Self {
        self.cue = Some(cue);
        self
    }

    pub fn event(mut self, event: PuzzleEvent) -> Self {
        self.events.push(event);
        self
    }

    pub fn choice(mut self, label: impl Into<SmolStr>, command: impl Into<SmolStr>) -> Self {
        self.choices.push(Choice::new(label, command));
        self
    }
}
