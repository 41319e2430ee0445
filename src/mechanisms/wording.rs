//! A move's outcome in words.

#[derive(Clone, Debug, PartialEq)]
pub struct Wording {
    /// What the player did, with no subject: `("enter", "4-2-3-1")` gives "Ada enters 4-2-3-1."
    pub deed: (&'static str, String),
    /// Free text that the player typed, shown in quotes after the deed.
    pub quote: Option<String>,
    /// What the mechanism did, a sentence each.
    pub lines: Vec<Sentence>,
    /// Without brackets: `Step 1/4 correct`.
    pub tags: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Sentence {
    Narration(String),
    /// A keeper says it. Where the puzzle has no keeper, it is told as narration is.
    Speech(String),
}

impl Wording {
    pub(super) fn new(verb: &'static str, object: impl Into<String>) -> Self {
        Self { deed: (verb, object.into()), quote: None, lines: Vec::new(), tags: Vec::new() }
    }

    pub(super) fn line(self, text: impl Into<String>) -> Self {
        self.sentence(Sentence::Narration, text.into())
    }

    pub(super) fn line_if(self, told: bool, text: impl Into<String>) -> Self {
        if told { self.line(text) } else { self }
    }

    pub(super) fn speech(self, text: impl Into<String>) -> Self {
        self.sentence(Sentence::Speech, text.into())
    }

    /// An author may leave a message blank, to have nothing told.
    fn sentence(mut self, voice: fn(String) -> Sentence, text: String) -> Self {
        if !text.trim().is_empty() {
            self.lines.push(voice(text));
        }
        self
    }

    pub(super) fn tag(mut self, tag: impl Into<String>) -> Self {
        self.tags.push(tag.into());
        self
    }
}
