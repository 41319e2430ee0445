//! What text can look like, in the sixteen colours that every terminal has.

use std::fmt::Write;

use anstyle::{Ansi256Color, AnsiColor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Strong,
    Title,
    /// Rules, frames and what is done with.
    Faint,
    Good,
    Bad,
    Warning,
    Hint,
    Speech,
    Command,
    /// An unsolved puzzle.
    Puzzle,
    /// Two cells of a mural, upper and lower, from the palette of 256.
    Paint(u8, u8),
}

const RESET: &str = "\u{1b}[0m";

impl Style {
    fn ansi(self) -> anstyle::Style {
        match self {
            Self::Plain => anstyle::Style::new(),
            Self::Strong => anstyle::Style::new().bold(),
            Self::Title => AnsiColor::Cyan.on_default().bold(),
            Self::Faint => anstyle::Style::new().dimmed(),
            Self::Good => AnsiColor::Green.on_default().bold(),
            Self::Bad => AnsiColor::Red.on_default().bold(),
            Self::Warning => AnsiColor::Yellow.on_default(),
            Self::Hint => AnsiColor::Green.on_default(),
            Self::Speech => AnsiColor::Cyan.on_default(),
            Self::Command => AnsiColor::Yellow.on_default().bold(),
            Self::Puzzle => AnsiColor::Magenta.on_default().bold(),
            Self::Paint(upper, lower) => Ansi256Color(upper).on(Ansi256Color(lower)),
        }
    }

    /// Writes the codes that change from this style to `next`.
    pub fn change(self, next: Self, out: &mut String) {
        if self == next {
            return;
        }
        if !matches!((self, next), (Self::Plain, _) | (Self::Paint(..), Self::Paint(..))) {
            out.push_str(RESET);
        }
        if next != Self::Plain {
            // Writing to a string cannot fail.
            let _ = write!(out, "{}", next.ansi().render());
        }
    }
}
