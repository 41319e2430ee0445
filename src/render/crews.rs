//! Crew puzzles: the roster, and each game's station. A station is mostly sentences, so the drawn
//! and the spoken form differ only in the maze.

use super::page::Page;
use super::style::Style;
use super::{full, lists};
use crate::game::view::{PuzzleView, Roster, TrackView};
use crate::mechanisms::Board;
use crate::mechanisms::crew::CrewView;
use crate::mechanisms::crew_gauges::BoilerStation;
use crate::mechanisms::manual::ManualStation;
use crate::mechanisms::oracles::{OracleView, OraclesStation};
use crate::mechanisms::pilot::PilotStation;
use crate::rules::text::{capitalise, count, list};

/// `station`: what a member needs, without the puzzle's description, hints and approaches.
pub fn station(page: &mut Page, puzzle: &PuzzleView) {
    page.title(&puzzle.name);
    lists::standing(page, puzzle);
    puzzle.board.iter().for_each(|it| share(page, it));
    puzzle.crew.iter().for_each(|crew| roster(page, crew));
    page.say(usage(puzzle));
}

/// How to type a move, for someone who could.
pub fn usage(puzzle: &PuzzleView) -> &str {
    let head = puzzle.board.as_ref().and_then(Board::crew);
    puzzle.usage.as_deref().filter(|_| head.is_none_or(|it| it.brief.is_some())).unwrap_or_default()
}

pub fn board(page: &mut Page, board: &Board) {
    page.say(board.crew().map_or("", |head| &head.goal));
    share(page.gap(), board);
}

fn share(page: &mut Page, board: &Board) {
    let Some(head) = board.crew() else { return };
    if head.stages > 1 {
        page.say(&format!("Stage {} of {}.", head.stage, head.stages));
    }
    if let Some(brief) = &head.brief {
        page.line(Style::Hint, brief).gap();
        own_part(page, board, true);
    }
}

/// What a move may have changed.
pub fn after_move(page: &mut Page, board: &Board) {
    if board.crew().is_some_and(|head| head.brief.is_some()) {
        own_part(page, board, false);
    }
}

fn own_part(page: &mut Page, board: &Board, in_full: bool) {
    match board {
        Board::Pilot(CrewView { station: Some(it), .. }) => pilot(page, it),
        Board::Manual(CrewView { station: Some(it), .. }) => manual(page, it),
        Board::Oracles(CrewView { station: Some(it), .. }) => oracles(page, it, in_full),
        Board::CrewGauges(CrewView { station: Some(it), .. }) => boiler(page, it, in_full),
        _ => {}
    }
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

pub fn tracks(page: &mut Page, tracks: &[TrackView]) {
    page.section("For a crew of one to six", tracks, |page, it| {
        let standing = format!("level {}, {}", it.level, count(it.stars, "star"));
        page.command(&format!("trial {}", it.track))
            .plain(&format!(" ({standing}). {}", it.summary));
    });
}

fn pilot(page: &mut Page, station: &PilotStation) {
    let PilotStation { grid, lantern, gate, moves_left, moves, layers } = station;
    let is_drawn = !page.profile.reader && full::cells(page, grid);
    let (at, hash) = if is_drawn { (" (@)", " (#)") } else { ("", "") };
    let left = count(*moves_left, "move");
    page.say(&format!(
        "The lantern{at} is at {lantern}, and the gate{hash} at {gate}. {left} left."
    ));
    for layer in layers {
        let (name, shifts) = (&layer.name, layer.shifts.join(", then "));
        page.say(&match is_drawn {
            true => format!("The {name} ({}) will shift {shifts}.", name[..1].to_uppercase()),
            false => format!(
                "The {name} are at {}. They will shift {shifts}.",
                list(&layer.cells, "and")
            ),
        });
        if let Some(cells) = &layer.closes {
            let closed = moves.iter().filter(|it| cells.contains(&it.to)).map(|it| &it.heading);
            page.line(
                Style::Warning,
                &match &closed.collect::<Vec<_>>()[..] {
                    [] => "They close no move this time.".to_owned(),
                    closed => format!("They close {}.", list(closed, "and")),
                },
            );
        }
    }
    page.label("Moves").commas(moves, |page, it| {
        let (style, own) = if it.own { (Style::Command, ", yours") } else { (Style::Plain, "") };
        page.phrase(style, &format!("{} ({}{own})", it.heading, it.to));
    });
    page.end();
}

fn manual(page: &mut Page, station: &ManualStation) {
    let ManualStation { pins, pin_count, pulled, pulls, pages, .. } = station;
    page.say(&format!("Pull {} of {pulls}, among {pin_count} pins.", pulled + 1));
    if let Some(pins) = pins {
        page.label("Pins").commas(pins.iter().zip(1..), |page, (pin, number)| {
            page.phrase(Style::Strong, &format!("{number} {} {}", pin.colour, pin.sign));
        });
        page.end();
    }
    for it in pages {
        page.section(&format!("The {} page", it.beast), [&it.seat, &it.guard], |page, rule| {
            page.plain(rule);
        });
    }
}

fn oracles(page: &mut Page, station: &OraclesStation, in_full: bool) {
    let OraclesStation { length, top, probes_left, tried, oracles } = station;
    if in_full {
        let places: Vec<_> = ('A'..).take(*length as usize).map(String::from).collect();
        page.say(&format!(
            "A code's digits are called {}, and each is 1 to {top}.",
            list(&places, "and")
        ));
    }
    for oracle in oracles {
        // After a probe, the card is worth repeating only while it is being crossed out for them.
        if in_full || oracle.rules.iter().any(|rule| rule.ruled_out) {
            card(page, oracle);
        }
        let heard = |answer: bool, word: &str| {
            let codes = tried.iter().zip(&oracle.answers).filter(|(_, it)| **it == answer);
            let codes: Vec<_> = codes.map(|(code, _)| code).collect();
            (!codes.is_empty()).then(|| format!("{word} to {}", list(&codes, "and")))
        };
        let answers: Vec<_> =
            [heard(true, "yes"), heard(false, "no")].into_iter().flatten().collect();
        if tried.len() > usize::from(!in_full) {
            page.say(&format!("The {} has said {}.", oracle.name, answers.join("; ")));
        }
    }
    page.say(&format!("{} left.", count(*probes_left, "probe")));
}

fn card(page: &mut Page, oracle: &OracleView) {
    let rules: Vec<_> = oracle.rules.iter().filter(|rule| !rule.ruled_out).collect();
    let how = if rules.len() == 1 { "must be" } else { "is one of" };
    page.section(&format!("The {}'s rule {how}", oracle.name), rules, |page, rule| {
        page.plain(&capitalise(&rule.text));
    });
}

fn boiler(page: &mut Page, station: &BoilerStation, in_full: bool) {
    for gauge in &station.gauges {
        let (style, off) = match gauge.target - gauge.reading {
            0 => (Style::Good, "on target".to_owned()),
            off => (Style::Warning, format!("and needs {off:+} to reach {}", gauge.target)),
        };
        page.line(style, &format!("{} reads {}, {off}.", gauge.name, gauge.reading));
        for turn in gauge.seen.iter().filter(|_| in_full) {
            let (valve, notches, change) = (&turn.valve, turn.notches, turn.change);
            page.indent(2, 2)
                .plain(&format!("Valve {valve} {notches:+} moved it {change:+}."))
                .end();
        }
    }
    if in_full {
        page.label("Valves").commas(&station.valves, |page, valve| {
            let (style, own) =
                if valve.own { (Style::Command, " (yours)") } else { (Style::Plain, "") };
            page.phrase(style, &format!("{} at {}{own}", valve.name, valve.setting));
        });
        page.say(&format!("Each turns as far as {} either way.", station.travel));
    }
    page.say(&format!("Steam is left for {}.", count(station.turns_left, "turn")));
}
