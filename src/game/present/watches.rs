//! Keeping those in other rooms up to date with the puzzle of a friend who is in this one.

use super::screens::{ladder, puzzle};
use super::teller::Teller;
use crate::game::query::{Here, company, puzzles, trials};
use crate::game::state::Player;
use crate::game::view::{PuzzleView, View, WatchNews, WatchView};
use crate::rules::character::CharacterId;
use crate::world::PuzzleId;

#[derive(Default)]
pub struct Watches(Vec<Watch>);

/// What one watcher was last sent.
struct Watch {
    watcher: CharacterId,
    began: Option<(CharacterId, u64)>,
    subject: Subject,
    puzzle: Option<PuzzleView>,
}

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Nothing,
    Puzzle(PuzzleId),
    Trial,
}

/// What they have in hand, or else the first thing that is left to solve.
fn subject(here: Here, friend: &Player) -> Subject {
    let focus = friend.attention.focus.filter(|&it| !puzzles::is_solved(here, it));
    let puzzle = focus.or(puzzles::unsolved(here).first().copied()).or(friend.attention.focus);
    match trials::is_in_one(here, friend.id()) {
        true => Subject::Trial,
        false => puzzle.map_or(Subject::Nothing, Subject::Puzzle),
    }
}

impl Watches {
    pub fn renew(&mut self, tell: &mut Teller, has_changed: bool) {
        let (here, mut before) = (tell.here, std::mem::take(&mut self.0));
        for (watcher, friend) in company::watchers(here) {
            let (subject, began) = (subject(here, friend), watcher.watching);
            let last = before
                .iter()
                .position(|it| (it.watcher, it.began, it.subject) == (watcher.id, began, subject));
            let last = match last.map(|place| before.swap_remove(place)) {
                Some(last) if !has_changed => {
                    self.0.push(last);
                    continue;
                }
                last => last.map(|it| it.puzzle),
            };
            let puzzle = match subject {
                Subject::Nothing => None,
                Subject::Puzzle(id) => Some(puzzle::from_afar(here, id)),
                Subject::Trial => ladder::from_afar(here, friend.id()),
            };
            let news = match (last, &puzzle) {
                (Some(last), _) if last == puzzle => None,
                (Some(Some(last)), Some(now)) if last.name == now.name => {
                    Some(if last.board == now.board { WatchNews::Quiet } else { WatchNews::Moved })
                }
                _ => Some(WatchNews::Begun),
            };
            if let Some(news) = news {
                let (friend, room) = (friend.name().to_owned(), here.room.name.clone());
                tell.afar(
                    vec![watcher.id],
                    View::Watch(Box::new(WatchView { friend, room, puzzle: puzzle.clone(), news })),
                );
            }
            self.0.push(Watch { watcher: watcher.id, began, subject, puzzle });
        }
    }
}
