//! Screens that are headings and lists in every mode. Only their ornaments differ.

use super::page::Page;
use super::style::Style;
use super::words::{self, sentence};
use crate::game::view::{
    Choice, Countdown, EndingView, InventoryView, MultiPartView, PuzzleView, Roster, ScoreView,
    Status, ThingView, TrackView,
};
use crate::mechanisms::Board;
use crate::rules::text::{capitalise, count, duration, list};

const LONGEST_RULE: usize = 72;

impl Page {
    /// The first line of a screen, ruled to the right unless it is to be spoken.
    pub fn title(&mut self, title: &str) -> &mut Self {
        if self.profile.reader {
            return self.say(&sentence(title));
        }
        self.end().text(Style::Title, title).space(1);
        let left = self.room().min(LONGEST_RULE).saturating_sub(self.column());
        self.piece(Style::Faint, &self.glyph("─", "-").repeat(left)).end()
    }

    /// Starts an entry of a list.
    pub fn item(&mut self) -> &mut Self {
        if self.profile.reader {
            return self.end();
        }
        let bullet = self.glyph("•", "-");
        self.indent(2, 4).piece(Style::Faint, bullet).space(1)
    }

    /// A heading and its entries, or nothing if there are none.
    pub fn section<T>(
        &mut self,
        heading: &str,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index == 0 {
                self.gap().label(heading);
            }
            write(self.item(), item);
        }
        self.end();
    }

    /// A bar and `3/5`, or `3 of 5` to be spoken.
    pub fn meter(&mut self, style: Style, done: u32, total: u32) -> &mut Self {
        if self.profile.reader {
            return self.plain(&format!("{done} of {total}"));
        }
        self.bar(style, done, total).plain(&format!(" {done}/{total}"))
    }

    fn commands(&mut self, choices: &[Choice]) {
        if !choices.is_empty() {
            self.label("Commands").commas(choices, |page, choice| {
                let wants_more = choice.command.ends_with(' ');
                page.command(&format!("{}{}", choice.command, if wants_more { "..." } else { "" }));
            });
        }
    }

    pub fn sentences(&mut self, heading: &str, texts: &[String]) {
        self.section(heading, texts, |page, text| {
            page.plain(&sentence(text));
        });
    }
}

/// The line with a puzzle's Attempts tag, and the reason for its status.
pub fn standing(page: &mut Page, puzzle: &PuzzleView) {
    if let Some(note) = &puzzle.status_note {
        page.say(&sentence(note));
    }
    if let Some(attempts) = puzzle.attempts {
        let style = if attempts.left <= 1 { Style::Warning } else { Style::Strong };
        page.end()
            .tag(style, &format!("Attempts: {}/{} remaining", attempts.left, attempts.most))
            .end();
    }
}

/// What follows a puzzle's board: what is known of it, and what to type.
pub fn findings(page: &mut Page, puzzle: &PuzzleView) {
    let open = puzzle.status != Status::Solved;
    puzzle.crew.iter().for_each(|crew| roster(page, crew));
    let noticed =
        puzzle.approaches.iter().filter(|approach| open && !approach.observation.is_empty());
    page.section("Observations", noticed, |page, approach| {
        if let Some(specialist) = approach.specialist {
            page.text(Style::Hint, &format!("As a {specialist}: "));
        }
        page.plain(&approach.observation).plain(" (").command(&approach.command).plain(")");
    });
    page.section("Hints", &puzzle.hints, |page, hint| {
        page.text(Style::Hint, hint);
    });
    page.section("Tried", &puzzle.guesses, |page, tried| {
        // With no bullet before it, a guess could pass for a line of the game's.
        page.plain(if page.profile.reader { "Guess: " } else { "" }).verbatim(Style::Plain, tried);
    });
    puzzle.multi_parts.iter().for_each(|part_of| multi_part(page, "Part of ", part_of));
    page.gap().line(Style::Plain, usage(puzzle));
    // A form's command is no use without what the form would add to it.
    let whole: Vec<_> = puzzle.actions.iter().filter(|it| it.form.is_none()).cloned().collect();
    page.commands(&whole);
    if open && puzzle.hints_left > 0 {
        page.line(Style::Faint, &format!("{} left.", count(puzzle.hints_left, "hint")));
    }
}

pub fn multi_part(page: &mut Page, lead: &str, view: &MultiPartView) {
    let solved = view.parts.iter().filter(|part| part.solved).count() as u32;
    page.gap().label(&format!("{lead}{}", view.name)).meter(
        Style::Good,
        solved,
        view.parts.len() as u32,
    );
    page.plain(if view.ordered { " parts solved, in this order." } else { " parts solved." });
    for part in &view.parts {
        let room =
            part.room.as_ref().map_or("not yet found".to_owned(), |room| format!("in {room}"));
        let (style, state) =
            if part.solved { (Style::Good, "solved") } else { (Style::Plain, "unsolved") };
        page.item().plain(&format!("{}, {room}: ", part.name)).text(style, state).plain(".");
    }
    page.end();
}

pub fn inventory(page: &mut Page, inventory: &InventoryView) {
    let things = |page: &mut Page, label, things: &[ThingView]| {
        page.label(label).commas(things, |page, thing| words::thing(page, Style::Plain, thing));
        page.plain(if things.is_empty() { "nothing." } else { "." });
    };
    things(page, "You carry", &inventory.carried);
    if !inventory.party_pack.is_empty() {
        things(page, "Party pack", &inventory.party_pack);
    }
    if !inventory.plain || inventory.coins > 0 {
        page.label("Coins").plain(&format!("{}.", inventory.coins));
    }
    if inventory.plain {
        return;
    }
    page.label("Toolkit")
        .plain(&format!("{} of {} charges.", inventory.charges, inventory.max_charges));
    if inventory.toolkit_broken {
        page.text(Style::Bad, " It is broken: a sanctuary will mend it.");
    }
}

pub fn score(page: &mut Page, score: &ScoreView) {
    let status = &score.status;
    page.title(&format!("{}, {} and {}", status.name, status.build, score.specialisation));
    let health = if status.hp <= status.max_hp / 4 { Style::Bad } else { Style::Good };
    page.label("HP").meter(health, status.hp, status.max_hp);
    page.label("Attributes").commas(&score.attributes, |page, (attribute, value)| {
        page.phrase(Style::Plain, &format!("{attribute} {value}"));
    });
    page.label("Legend")
        .plain(&format!("{} (next milestone at {})", status.legend, score.next_milestone));
    if score.points > 0 {
        page.line(
            Style::Good,
            &format!("{} to spend: `raise ATTRIBUTE`.", count(score.points, "attribute point")),
        );
    }
    page.label("Stars").plain(&score.stars.to_string());
    if !status.conditions.is_empty() {
        page.label("Condition").text(Style::Warning, &status.conditions.join(", "));
    }
    page.gap().label("Delve").plain(&score.dungeon).plain(if status.paused {
        " (paused)"
    } else {
        ""
    });
    let alert = if status.alert < 3 { Style::Good } else { Style::Bad };
    page.label("Alert").meter(alert, status.alert, 10).plain(", ").plain(status.band.name());
    page.label("Delve clock").plain(&duration(status.clock.saturating_mul(60), "minute"));
    if let Some(Countdown { seconds_left, .. }) = status.countdown {
        let label = if seconds_left < 0 { "Overtime" } else { "Time left" };
        page.label(label).plain(&duration(seconds_left.unsigned_abs(), "second"));
    }
    page.gap().line(Style::Title, "In all your delves");
    for (label, value) in &score.record {
        page.label(label).plain(value);
    }
}

pub fn ending(page: &mut Page, ending: &EndingView) {
    page.tag(Style::Good, "DUNGEON COMPLETE").space(1).text(Style::Title, &ending.dungeon);
    page.gap().line(Style::Strong, ending.title.as_deref().unwrap_or_default());
    page.say(ending.story.as_deref().unwrap_or_default()).media(&ending.media).gap();
    page.label("First to the goal").plain(&ending.finisher);
    page.label("Time played").plain(&duration(ending.seconds, "second"));
    page.plain(if ending.overtime { ", ending in overtime" } else { "" });
    if ending.plain {
        page.label("Puzzles").plain(&format!("{} solved", ending.solved));
    } else {
        page.label("Delve clock").plain(&duration(ending.clock.saturating_mul(60), "minute"));
        page.label("Puzzles")
            .plain(&format!("{} solved, {} gone round", ending.solved, ending.gone_round));
    }
    page.label("Hints used").plain(&ending.hints_used.to_string());
    if !ending.plain {
        page.label("Highest alert").plain(&format!("{} of 10", ending.peak_alert));
    }
    let mut deeds = indexmap::IndexMap::<_, Vec<_>>::new();
    for credit in &ending.credits {
        deeds.entry((&credit.by, &credit.how)).or_default().push(&credit.puzzle);
    }
    page.section("Who did what", &Vec::from_iter(deeds), |page, ((by, how), puzzles)| {
        let by = if by.is_empty() { String::new() } else { format!(" by {by}") };
        page.plain(&format!("{}{by}: {}.", capitalise(how), list(puzzles, "and")));
    });
    page.section("What next", &ending.offers, |page, offer| {
        page.plain(&sentence(&offer.label)).plain(" Type ").command(&offer.command).plain(".");
    });
}

pub fn tracks(page: &mut Page, tracks: &[TrackView]) {
    for (heading, crew) in [("Deduction boards", false), ("For a crew of one to six", true)] {
        page.section(heading, tracks.iter().filter(|it| it.crew == crew), |page, it| {
            let standing = format!(" (level {}, {}). ", it.level, count(it.stars, "star"));
            page.command(&format!("trial {}", it.track)).plain(&standing).plain(&it.summary);
        });
    }
}

/// How to type a move, for someone who could.
pub fn usage(puzzle: &PuzzleView) -> &str {
    let head = puzzle.board.as_ref().and_then(Board::crew);
    puzzle.usage.as_deref().filter(|_| head.is_none_or(|it| it.brief.is_some())).unwrap_or_default()
}

pub fn roster(page: &mut Page, roster: &Roster) {
    page.section("Crew", &roster.members, |page, member| {
        page.verbatim(Style::Strong, if member.you { "You" } else { &member.name });
        if !member.shares.is_empty() {
            page.plain(&format!(": {}", member.shares.join("; ")));
        }
        page.plain(&member.state.as_ref().map(|it| format!(" ({it})")).unwrap_or_default());
    });
    page.gap().line(Style::Hint, roster.advice.as_deref().unwrap_or_default());
    if roster.advice.is_some() {
        page.commands(&roster.actions);
    }
}
