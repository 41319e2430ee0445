//! Walking, side ways, and going straight to the party.

use crate::content::format::{Direction, ObjectType};
use crate::game::Arrival;
use crate::game::naming::{Candidate, Target, handle, words};
use crate::game::scene::{Done, Scene, Seat, refuse};
use crate::game::scope::Barrier;
use crate::game::state::Companion;
use crate::game::view::{Cue, Note, Tone};
use crate::rules::Id;
use crate::rules::mechanism::Verb;
use crate::rules::text::{capitalise, list};

impl Scene<'_> {
    pub fn walk(&mut self, seat: Seat, direction: Direction) -> Done {
        let exits = self.exits_of(self.here);
        let Some((_, exit)) = exits.iter().find(|(way, _)| *way == direction) else {
            return refuse(format!(
                "There is no way {direction} from here. {}",
                self.exits_sentence()
            ));
        };
        if let Some(barrier) = self.barrier(self.here, direction) {
            return Err(self.explain_barrier(direction, &barrier).cue(Cue::Blocked));
        }
        let held = |door: &Id| {
            !self.world().worked.contains(door)
                && self.player(seat).mind.holding.as_ref() == Some(door)
        };
        if exit.door.as_ref().is_some_and(held) {
            return refuse(
                "It would shut as soon as you let go. A friend can pass while you hold it, or you can `wedge` it.",
            );
        }
        self.cross_traps(seat, direction);
        self.tell_company(seat, format!("{} goes {direction}.", self.name(seat)), false);
        self.go_to(seat, &exit.to, Arrival::Walked(direction));
        Ok(())
    }

    pub fn go_to(&mut self, seat: Seat, room: &Id, how: Arrival) {
        self.part_company(seat, true);
        let member = self.member_mut(seat);
        member.room = room.clone();
        member.came = if let Arrival::Walked(direction) = how { Some(direction) } else { None };
        (member.hidden, member.playing) = (false, None);
        self.dismiss(seat, Ok(how));
    }

    fn explain_barrier(&self, direction: Direction, barrier: &Barrier) -> Note {
        let (name, command, advice) = match barrier {
            Barrier::Puzzle(id) => {
                let name = self.dungeon.puzzle_name(id);
                let puzzle = self.dungeon.puzzles.get(*id);
                let near =
                    |part: &Id| self.here.puzzles.contains(part) || self.here.npcs.contains(part);
                match puzzle {
                    _ if self.far_gates().iter().any(|gate| gate.def.id == **id) => {
                        (name, Some("open"), "From this side you can")
                    }
                    Some(puzzle) if near(id) && puzzle.keeper.is_some() => {
                        (name, Some("talk"), "Try")
                    }
                    Some(_) if near(id) => (name, Some("examine"), "Try"),
                    _ => (
                        name,
                        None,
                        "What opens it lies elsewhere. The `journal` and the `map` show what you have found.",
                    ),
                }
            }
            Barrier::Object(door) if !self.here.objects.contains(&door.id) => {
                (&*door.name, None, "It is worked from somewhere else.")
            }
            Barrier::Object(door)
                if door.r#type == ObjectType::Door && self.check_unlocked(door).is_ok() =>
            {
                (&*door.name, Some("open"), "Try")
            }
            Barrier::Object(door) => (&*door.name, Some("examine"), "Try"),
        };
        let note =
            Note::refusal(format!("The way {direction} is shut by {}.", self.dungeon.the(name)));
        match command.map(|verb| format!("{verb} {}", handle(name, "it"))) {
            Some(command) => note
                .line(Tone::Hint, format!("{advice} `{command}`."))
                .choice(capitalise(&command), command),
            None => note.line(Tone::Hint, advice),
        }
    }

    pub fn exits_sentence(&self) -> String {
        let ways: Vec<_> =
            self.exits_of(self.here).iter().map(|(way, _)| format!("`{way}`")).collect();
        if ways.is_empty() {
            "You see no exit.".to_owned()
        } else {
            format!("You can go {}.", list(&ways, "or"))
        }
    }

    pub fn list_exits(&mut self, seat: Seat, _: &str) -> Done {
        self.tell(seat, Note::plain(self.exits_sentence()));
        Ok(())
    }

    pub fn go(&mut self, seat: Seat, text: &str) -> Done {
        match self.follow_way(seat, text) {
            Some(done) => done,
            None if self.accepts(seat, Verb::Activate, text) => self.operate(seat, text),
            None => {
                let many = self.side_ways().len() > 1;
                let ways = if many { " Name a side way by the room it leads to." } else { "" };
                refuse(format!("Which way? {}{ways}", self.exits_sentence()))
            }
        }
    }

    pub fn enter(&mut self, seat: Seat, text: &str) -> Done {
        match self.follow_way(seat, text) {
            Some(done) => done,
            None if self.takes(seat, Verb::Input) => self.make_move(seat, Verb::Input, text),
            None => self.go(seat, text),
        }
    }

    pub fn climb(&mut self, seat: Seat, text: &str) -> Done {
        let named = words(text).iter().find_map(|word| word.parse().ok());
        let steep = self.only_exit(|way| matches!(way, Direction::Up | Direction::Down));
        match named.or(steep) {
            Some(direction) => self.walk(seat, direction),
            None => self.go(seat, text),
        }
    }

    fn only_exit(&self, wanted: impl Fn(Direction) -> bool) -> Option<Direction> {
        let mut ways =
            self.exits_of(self.here).into_iter().map(|(way, _)| way).filter(|&way| wanted(way));
        ways.next().filter(|_| ways.next().is_none())
    }

    /// Takes the way that `text` names, if it names one.
    fn follow_way(&mut self, seat: Seat, text: &str) -> Option<Done> {
        let back = self.member(seat).came.map(Direction::opposite);
        let direction = match words(text).join(" ").as_str() {
            "back" | "out" | "outside" => back,
            "on" | "in" | "inside" | "onward" | "forward" => {
                self.only_exit(|way| Some(way) != back).or_else(|| self.only_exit(|_| true))
            }
            plain => plain.parse().ok(),
        };
        if let Some(direction) = direction {
            return Some(self.walk(seat, direction));
        }
        if let [way] = self.matching(seat, &self.way_candidates(), text).as_slice()
            && let Target::Way(to) = &way.target
        {
            self.narrate(seat, "take", "the side way", Note::default());
            self.go_to(seat, to, Arrival::Slipped);
            return Some(Ok(()));
        }
        self.exit_named(seat, text).map(|direction| self.walk(seat, direction))
    }

    /// The exit whose door, gate or room beyond has this name.
    fn exit_named(&self, seat: Seat, text: &str) -> Option<Direction> {
        let mut candidates = Vec::new();
        for (direction, exit) in self.exits_of(self.here).into_iter().filter(|_| !text.is_empty()) {
            let door = exit
                .door
                .as_ref()
                .and_then(|id| self.dungeon.objects.get(id))
                .map(|door| &*door.name);
            let gate = exit.gate.as_ref().map(|id| self.dungeon.puzzle_name(id));
            let beyond =
                self.ledger().visited.contains(&exit.to).then(|| self.dungeon.room_name(&exit.to));
            for name in [door, gate, beyond].into_iter().flatten() {
                candidates.push(Candidate::new(Target::Way(direction.to_string()), name, "", &[]));
            }
        }
        match self.matching(seat, &candidates, text).as_slice() {
            [Candidate { target: Target::Way(direction), .. }] => direction.parse().ok(),
            _ => None,
        }
    }

    /// Someone in the other room that holds the most of the party.
    pub fn party_elsewhere(&self, seat: Seat) -> Option<&Companion> {
        let me = self.player(seat).id();
        let others = || {
            self.live.shared.online().filter(|other| other.id != me && other.room != self.here.id)
        };
        let mut counts = std::collections::BTreeMap::new();
        others().for_each(|other| *counts.entry(&other.room).or_insert(0) += 1);
        others().max_by_key(|other| counts[&other.room])
    }

    pub fn regroup(&mut self, seat: Seat, text: &str) -> Done {
        let named = self.live.shared.online().find(|other| other.name.eq_ignore_ascii_case(text));
        let friend = if text.is_empty() { self.party_elsewhere(seat) } else { named };
        let Some(Companion { name, room, .. }) = friend.cloned() else {
            return refuse(match text {
                "" => "Nobody in the party is anywhere else.",
                _ => "Nobody of that name is in this delve now. `party` lists who is.",
            });
        };
        if room == self.here.id {
            return refuse(format!("{name} is right here."));
        }
        self.narrate(seat, "hurry", &format!("off to find {name}"), Note::default());
        self.go_to(seat, &room, Arrival::Slipped);
        Ok(())
    }
}
