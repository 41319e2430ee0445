//! The lines to paste to friends, with nothing round them that would be copied too.

use super::page::Page;
use super::style::Style;
use crate::game::view::{Postcard, PuzzleMark};
use crate::rules::text::{count, list};

/// Its square, its stand-in in ASCII, and its words.
fn looks(mark: PuzzleMark) -> (char, char, &'static str) {
    match mark {
        PuzzleMark::Unaided => ('🟩', '#', "unaided"),
        PuzzleMark::Hinted => ('🟨', '?', "hinted"),
        PuzzleMark::GoneRound => ('🟦', '~', "gone round"),
        PuzzleMark::Skipped => ('🟥', 'x', "skipped"),
        PuzzleMark::Unsolved => ('⬜', '.', "unsolved"),
    }
}

pub fn postcard(page: &mut Page, Postcard { head, marks, foot, .. }: &Postcard) {
    head.iter().for_each(|line| _ = page.say(line));
    let tally = |mark| {
        let number = marks.iter().filter(|&&it| it == mark).count();
        (number > 0).then(|| format!("{number} {}", looks(mark).2))
    };
    let tallies: Vec<_> = PuzzleMark::ALL.into_iter().filter_map(tally).collect();
    if page.profile.reader {
        let puzzles = count(marks.len() as u64, "puzzle");
        page.say(&format!("Of {puzzles}: {}.", list(&tallies, "and")));
    } else {
        let row = marks.iter().map(|&mark| page.glyph(looks(mark).0, looks(mark).1));
        let row: String = row.collect();
        page.piece(Style::Plain, &row).say(&tallies.join(", "));
    }
    foot.iter().for_each(|line| _ = page.say(line));
}

#[cfg(test)]
mod tests {
    use crate::game::view::{Postcard, PuzzleMark, View};
    use crate::render::{Profile, text};

    #[test]
    fn the_row_is_squares_or_ascii_or_a_sentence() {
        let card = View::Postcard(Box::new(Postcard {
            dungeon: String::new(),
            head: vec!["Top".into()],
            marks: "uuhrsn".chars().filter_map(PuzzleMark::from_letter).collect(),
            foot: vec!["Foot".into()],
            asked: false,
        }));
        let tallies = "2 unaided, 1 hinted, 1 gone round, 1 skipped, 1 unsolved";
        assert_eq!(text(&card, Profile::PLAIN), format!("Top\n🟩🟩🟨🟦🟥⬜\n{tallies}\nFoot\n"));
        let ascii = Profile { unicode: false, ..Profile::PLAIN };
        assert_eq!(text(&card, ascii), format!("Top\n##?~x.\n{tallies}\nFoot\n"));
        assert_eq!(
            text(&card, Profile { reader: true, ..Profile::PLAIN }),
            "Top\nOf 6 puzzles: 2 unaided, 1 hinted, 1 gone round, 1 skipped and 1 unsolved.\nFoot\n"
        );
    }
}
