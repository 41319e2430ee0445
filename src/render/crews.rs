//! Crew puzzles: each game's station. A station is mostly sentences, so the drawn
//! and the spoken form differ only in the maze.

use super::page::Page;
use super::style::Style;
use super::{full, lists};
use crate::game::view::PuzzleView;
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
    puzzle.crew.iter().for_each(|crew| lists::roster(page, crew));
    page.say(lists::usage(puzzle));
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
        Board::Pilot(CrewView { station: Some(it), .. }) => pilot(page, it, in_full),
        Board::Manual(CrewView { station: Some(it), .. }) => manual(page, it),
        Board::Oracles(CrewView { station: Some(it), .. }) => oracles(page, it, in_full),
        Board::CrewGauges(CrewView { station: Some(it), .. }) => boiler(page, it, in_full),
        _ => {}
    }
}

fn pilot(page: &mut Page, station: &PilotStation, in_full: bool) {
    let PilotStation { grid, lantern, gate, next_move, moves_left, moves, layers } = station;
    let is_drawn = !page.profile.reader && full::cells(page, grid);
    let (at, hash) = if is_drawn { (" (@)", " (#)") } else { ("", "") };
    if in_full && !is_drawn {
        page.say("The maze has columns a to e, from the west, and rows 1 to 5, from the north.");
    }
    let left = format!("This is move {next_move}, with {}", count(*moves_left, "move"));
    page.say(&format!(
        "The lantern{at} is at {lantern}, and the gate{hash} at {gate}. {left} left."
    ));
    for layer in layers {
        let shifts =
            layer.shifts.iter().zip(*next_move..).map(|(way, nth)| format!("{way} on move {nth}"));
        let (name, shifts) = (&layer.name, list(&shifts.collect::<Vec<_>>(), "and"));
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
    page.label("Moves, safe or not").commas(moves, |page, it| {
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
        page.section(
            &format!("The {} page", it.beast),
            it.counts.iter().chain([&it.seat, &it.guard]),
            |page, rule| {
                page.plain(rule);
            },
        );
    }
}

fn oracles(page: &mut Page, station: &OraclesStation, in_full: bool) {
    let OraclesStation { length, top, probes_left, may_probe, prober, tried, oracles } = station;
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
    let whose = match (may_probe, probes_left) {
        (true, _) => " The next is yours.",
        (false, 0) => "",
        (false, _) => &format!(" The next is for whoever hears {prober}."),
    };
    page.say(&format!("{} left.{whose}", count(*probes_left, "probe")));
}

fn card(page: &mut Page, oracle: &OracleView) {
    let rules: Vec<_> = oracle.rules.iter().filter(|rule| !rule.ruled_out).collect();
    let how = if rules.len() == 1 { "must be" } else { "is one of" };
    page.section(
        &format!("The {}'s rule {how}", oracle.name),
        rules.chunk_by(|a, b| a.subject == b.subject),
        |page, alike| {
            page.plain(&capitalise(
                &alike.iter().map(|it| &*it.text).collect::<Vec<_>>().join("; "),
            ));
        },
    );
}

/// Speech may pass over a minus sign.
fn up_or_down(amount: i32) -> String {
    format!("{} {}", if amount < 0 { "down" } else { "up" }, amount.abs())
}

fn boiler(page: &mut Page, station: &BoilerStation, in_full: bool) {
    for gauge in &station.gauges {
        let (way, side) = if gauge.low { ("low", "higher") } else { ("high", "lower") };
        let (style, off) = match gauge.target.map(|it| it.abs_diff(gauge.reading)) {
            Some(0) => (Style::Good, "on target".to_owned()),
            Some(off) => (Style::Warning, format!("{off} too {way}")),
            None => (Style::Warning, format!("and its mark is out of sight, {side}")),
        };
        page.line(style, &format!("{} reads {}, {off}.", gauge.name, gauge.reading));
        for turn in gauge.seen.iter().filter(|_| in_full) {
            let (valve, notches, change) = (&turn.valve, turn.notches, turn.change);
            page.indent(2, 2)
                .plain(&format!(
                    "Valve {valve} {} moved it {}.",
                    up_or_down(notches),
                    up_or_down(change)
                ))
                .end();
        }
    }
    if in_full {
        page.label("Valves").commas(&station.valves, |page, valve| {
            let (style, own) =
                if valve.own { (Style::Command, " (yours)") } else { (Style::Plain, "") };
            page.phrase(style, &format!("{} at {}{own}", valve.name, valve.setting));
        });
        page.say(&format!("A valve can stand as far as {} from 0, either way.", station.travel));
    }
    page.say(&format!("Coal is left for {}.", count(station.turns_left, "turn")));
}
