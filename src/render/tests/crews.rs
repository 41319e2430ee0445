//! Each crew game's station, drawn and spoken.

use super::samples::shown;
use super::{READER, all_text, check};
use crate::render::Profile;
use crate::rules::character::Build;
use crate::scheduler::table::Table;

#[test]
fn a_station_fits_forty_columns_and_is_spoken() {
    let narrow = Profile { width: Some(40), unicode: false, ..Profile::PLAIN };
    let mut told = String::new();
    for (track, line) in [
        ("pilot", "steer wait"),
        ("manual hard", "unpin 1"),
        ("oracles", "probe 123"),
        ("gauges normal", "adjust a +1"),
    ] {
        let mut table = Table::new(crate::world::gatehouse(), 1);
        for name in ["Ada", "Bo", "Cy"] {
            table.join(name, Build::Warrior);
            table.play(name, &format!("trial {track}"));
        }
        let views = [shown(&mut table, "Ada", "begin"), shown(&mut table, "Ada", line)].concat();
        for profile in [narrow, READER] {
            views.iter().for_each(|view| check(view, profile));
            told += &all_text(&views, profile);
        }
    }
    insta::assert_snapshot!(told);
}
