mod crews;
mod deduction;
mod grid;
mod samples;
mod staged;

use proptest::prelude::*;
use unicode_width::UnicodeWidthStr;

use self::samples::{BOARDS, SCREENS, with_prose};
use super::{Profile, text};
use crate::game::view::{Note, Tone, View};
use crate::mechanisms::tests::properties::seeded;
use crate::rules::layout::{Part, parts};

const ASCII: Profile = Profile { width: Some(80), colour: false, unicode: false, reader: false };
const READER: Profile = Profile { reader: true, ..Profile::PLAIN };

fn everything() -> Vec<View> {
    [&SCREENS[..], &BOARDS[..]].concat()
}

fn first(wanted: impl Fn(&View) -> bool) -> View {
    SCREENS.iter().find(|view| wanted(view)).unwrap().clone()
}

fn all_text(views: &[View], profile: Profile) -> String {
    views
        .iter()
        .map(|view| text(view, profile))
        .filter(|text| !text.is_empty())
        .collect::<Vec<_>>()
        .join("\n\n")
}

fn uncoloured(text: &str) -> String {
    let mut pieces = text.split("\u{1b}[");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |plain, piece| {
        plain
            + piece
                .trim_start_matches(|c: char| c.is_ascii_digit() || c == ';')
                .strip_prefix('m')
                .unwrap()
    })
}

/// What must be true of any view in any profile.
fn check(view: &View, profile: Profile) {
    let rendered = text(view, profile);
    assert!(rendered.is_empty() || rendered.ends_with('\n'));
    assert!(profile.unicode || rendered.is_ascii(), "{rendered}");
    for line in rendered.lines() {
        let coloured = profile.colour && !profile.reader;
        let plain = if coloured { uncoloured(line) } else { line.to_owned() };
        assert!(!plain.contains(|c: char| c.is_control() || c == '\u{202e}'), "{line:?}");
        assert!(
            line.rfind('\u{1b}').is_none_or(|last| line[last..].starts_with("\u{1b}[0m")),
            "{line:?}"
        );
        let lone_tag = ["[Attempts: ", "[Feedback: ", "[MULTI-PART "]
            .iter()
            .any(|tag| plain.trim().starts_with(tag))
            && plain.ends_with(']');
        assert!(
            lone_tag || plain.width() <= profile.width.map_or(usize::MAX, usize::from),
            "{profile:?}: {plain}"
        );
    }
}

#[test]
fn the_samples_hold_every_kind_of_view_that_has_text() {
    let name = |view| serde_json::to_value(view).unwrap()["type"].as_str().unwrap().to_owned();
    let kinds: std::collections::BTreeSet<_> = everything().into_iter().map(name).collect();
    let all =
        "board chat ending inventory journal ladder listing map menu note puzzle roll room score";
    assert_eq!(Vec::from_iter(kinds).join(" "), all);
}

#[test]
fn screens_in_ascii() {
    insta::assert_snapshot!(all_text(&everything(), ASCII));
}

#[test]
fn screens_in_unicode_on_a_narrow_terminal() {
    insta::assert_snapshot!(all_text(&everything(), Profile { width: Some(32), ..Profile::PLAIN }));
}

#[test]
fn screens_for_a_screen_reader() {
    let spoken = all_text(&everything(), READER);
    let drawn = |c: char| "|\\#*<>^~_".contains(c) || ('\u{2190}'..='\u{27ff}').contains(&c);
    assert!(
        !spoken.contains(drawn) && !spoken.contains("  ") && !spoken.contains("--"),
        "{spoken}"
    );
    insta::assert_snapshot!(spoken);
}

#[test]
fn every_board_fits_every_width() {
    for (width, unicode) in
        [20, 21, 23, 29, 37, 48, 64, 80].into_iter().zip([true, false].into_iter().cycle())
    {
        for view in BOARDS.iter() {
            check(view, Profile { width: Some(width), colour: true, unicode, reader: false });
        }
    }
}

#[test]
fn tags_and_odds_read_the_same_in_every_mode() {
    let note = Note::default().tag(
        Tone::Good,
        "MULTI-PART PUZZLE COMPLETE",
        "A word first: [Step 1/4 correct] then more.",
    );
    let wrong_code = first(|view| text(view, ASCII).contains("[Feedback"));
    let puzzle = first(|view| matches!(view, View::Puzzle(_)));
    let views = [note.into(), wrong_code, puzzle, first(|view| matches!(view, View::Menu(_)))];
    for (width, mode) in (20..44).flat_map(|width| (0..3).map(move |mode| (width, mode))) {
        let shown = all_text(
            &views,
            Profile {
                width: Some(width),
                colour: mode == 1,
                unicode: mode == 1,
                reader: mode == 2,
            },
        );
        for tag in [
            "[MULTI-PART PUZZLE COMPLETE]",
            "[Step 1/4 correct]",
            "[Attempts: 2/3 remaining]",
            "[Feedback: 2 in place, 2 elsewhere]",
        ] {
            assert!(shown.contains(tag), "{tag} in {shown}");
        }
        assert_eq!(shown.matches("DC 5").count(), 2, "{shown}");
        let places = ["Shoulder", "MIGHT", "DC 5", "63%", "Time:", "Noise:", "Risk:"]
            .map(|word| shown.find(word).unwrap());
        assert!(places.is_sorted(), "{shown}");
    }
}

#[test]
fn players_words_are_not_markup_and_cannot_start_a_line() {
    let words =
        "`look` \u{1b}[31mnow\n[PUZZLE SOLVED] aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa [FUMBLE]";
    let quoted = Note::plain("Bo answers").quoting(Some(words.into())).into();
    let chats = SCREENS.iter().filter(|view| matches!(view, View::Chat(_)));
    for view in chats.map(|chat| with_prose(chat, words)).chain([quoted]) {
        let shown = text(&view, Profile { width: Some(24), ..ASCII });
        assert!(shown.contains("`look`") && !shown.contains("31m"), "{shown}");
        assert!(
            shown.lines().count() > 2 && shown.lines().skip(1).all(|line| line.starts_with("    ")),
            "{shown}"
        );
    }
}

#[test]
fn authored_text_keeps_its_lines_and_marks_its_commands() {
    let note = Note::plain("Carts  7\r\n\r\n  Goats  4\u{7}\n\nType `read slate`.").into();
    assert_eq!(text(&note, ASCII), "Carts  7\n\n  Goats  4\n\nType \"read slate\".\n");
    assert!(
        text(&note, Profile { colour: true, ..ASCII })
            .ends_with("Type \u{1b}[1m\u{1b}[33mread slate\u{1b}[0m.\n")
    );
}

#[test]
fn a_reader_hears_symbols_by_name_and_no_rules() {
    let note = Note::plain("Scratched here: /\\/\n====================\nThat is all...").into();
    assert_eq!(text(&note, READER), "Scratched here: slash backslash slash\nThat is all...\n");
}

#[test]
fn a_room_gives_its_name_once_on_the_first_line() {
    for profile in [ASCII, READER] {
        let shown =
            text(&first(|view| matches!(view, View::Room(room) if room.id == "hall")), profile);
        assert!(shown.starts_with("Winch Hall\n") && shown.matches("Winch Hall").count() == 1);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_text_stays_inert_and_within_the_width(
        prose in "([a-z]{1,30}| {1,30}|[ \n\t`\\[\\]\u{1b}\u{9b}\u{202e}\u{301}世界é🔥/#]|DC 5| ){0,30}",
        width in 20..60u16, colour: bool, unicode: bool, reader: bool,
    ) {
        let lines = Vec::from_iter(prose.split('\n'));
        let is_unwrapped = parts(&lines).iter().any(|it| matches!(it, Part::Preformatted(_)));
        let width = (!is_unwrapped).then_some(width);
        for view in SCREENS.iter() {
            check(&with_prose(view, &prose), Profile { width, colour, unicode, reader });
        }
    }

    #[test]
    fn wrapping_loses_nothing(prose in "[a-z世 .]{0,120}", width in 20..40u16) {
        let shown = text(&Note::plain(&prose).into(), Profile { width: Some(width), ..Profile::PLAIN });
        prop_assert_eq!(shown.replace([' ', '\n'], ""), prose.replace(' ', ""));
    }
}
