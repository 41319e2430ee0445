//! A room.

use crate::game::view::{ExitView, RoomView, ThingKind, ThingView};
use crate::render::page::Page;
use crate::render::style::Style;
use crate::render::words;

pub fn room(page: &mut Page, room: &RoomView) {
    page.line(Style::Title, &room.name).say(if room.brief { "" } else { &room.description });
    if !room.brief {
        page.media(&room.media).gap();
    }
    if room.sanctuary {
        page.line(Style::Hint, "This is a sanctuary.");
    }
    let here = room
        .things
        .iter()
        .filter(|thing| !matches!(thing.kind, ThingKind::Detail | ThingKind::Danger));
    things(page, "Here", here);
    things(page, "Danger", room.things.iter().filter(|thing| thing.kind == ThingKind::Danger));
    things(page, "With you", room.people.iter().map(AsRef::as_ref));
    if room.crowd > 0 {
        page.plain(&format!(" and {} more", room.crowd));
    }
    page.label("Exits").commas(&room.exits, exit).plain(if room.exits.is_empty() {
        "none"
    } else {
        ""
    });
    if let Some(tip) = &room.tip {
        page.gap().line(Style::Hint, tip);
    }
}

fn mark_unsolved(page: &mut Page) {
    page.piece(Style::Puzzle, page.glyph("◊ ", "* "));
}

fn things<'a>(page: &mut Page, label: &str, things: impl Iterator<Item = &'a ThingView>) {
    let mut things = things.peekable();
    if things.peek().is_none() {
        return;
    }
    page.label(label).commas(things, |page, thing| {
        if thing.unsolved {
            mark_unsolved(page);
        }
        let style = match thing.kind {
            _ if thing.unsolved => Style::Puzzle,
            ThingKind::Danger => Style::Bad,
            ThingKind::Person => Style::Speech,
            _ => Style::Plain,
        };
        words::thing(page, style, thing);
    });
}

fn exit(page: &mut Page, exit: &ExitView) {
    page.piece(
        if exit.shut_by.is_some() { Style::Plain } else { Style::Command },
        exit.direction.name(),
    );
    if let Some(room) = &exit.leads_to {
        page.plain(" to ").plain(room);
    }
    if let Some(name) = &exit.shut_by {
        page.plain(" (shut by ");
        if exit.puzzle {
            mark_unsolved(page);
        }
        page.text(if exit.puzzle { Style::Puzzle } else { Style::Plain }, name).plain(")");
    }
    if exit.warden {
        page.plain(" ").text(Style::Bad, "(a warden is there)");
    }
}
