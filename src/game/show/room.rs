//! The room as one viewer sees it.

use crate::content::Puzzle;
use crate::content::format::{Consequence, Exit};
use crate::game::naming::handle;
use crate::game::scene::{Scene, Seat, Stir};
use crate::game::scope::Barrier;
use crate::game::view::{
    Choice, ExitView, Note, RoomView, Status, ThingKind, ThingView, Tone, View,
};
use crate::game::{Audience, Message, Shown};
use crate::rules::text::capitalise;

const PEOPLE_LISTED: usize = 12;

/// A thing with a button for each verb.
pub fn thing(kind: ThingKind, name: &str, id: &str, verbs: &[&str]) -> ThingView {
    let handle = handle(name, id);
    let actions = verbs
        .iter()
        .map(|verb| Choice::new(capitalise(verb), format!("{verb} {handle}")))
        .collect();
    ThingView { name: name.to_owned(), kind, quantity: 1, state: None, unsolved: false, actions }
}

impl<'a> Scene<'a> {
    pub fn show_room(&mut self, seat: Seat) {
        let tip = self.tip(seat).map(|(index, _)| index);
        self.mind(seat).tip = tip;
        // Viewers past the listed ones all see the same people.
        let key = (seat.min(PEOPLE_LISTED), tip);
        let kept =
            self.live.looks.iter().find(|(other, _)| *other == key).map(|(_, view)| view.clone());
        let view = kept.unwrap_or_else(|| {
            let view = Shown::new(View::Room(Box::new(self.room_view(seat))));
            self.live.looks.push((key, view.clone()));
            view
        });
        self.out.messages.push(Message { to: Audience::One(self.player(seat).id()), view });
    }

    pub fn description(&self) -> &'a str {
        let change = self.here.changes.iter().rfind(|change| self.applies(None, change));
        change.map_or(&self.here.description, |change| &change.text)
    }

    pub fn tip(&self, seat: Seat) -> Option<(usize, &'a str)> {
        let (index, tip) =
            self.here.tips.iter().enumerate().find(|(_, tip)| self.applies(Some(seat), tip))?;
        Some((index, &tip.text))
    }

    /// Tells each player their tip when it has changed.
    pub fn renew_tips(&mut self) {
        if self.here.tips.is_empty() {
            return;
        }
        let seats = if self.stir == Stir::Everything {
            self.seats().collect()
        } else {
            self.touched.clone()
        };
        for seat in seats {
            let tip = self.tip(seat);
            let before = std::mem::replace(&mut self.mind(seat).tip, tip.map(|(index, _)| index));
            if let Some((_, text)) =
                tip.filter(|(index, _)| Some(*index) != before && !self.is_departing(seat))
            {
                self.tell(seat, Note::new(Tone::Hint, text));
            }
        }
    }

    pub fn room_view(&self, seat: Seat) -> RoomView {
        let others = || self.seats().filter(|&other| other != seat && !self.is_departing(other));
        let people: Vec<_> = others().take(PEOPLE_LISTED).map(|other| self.person(other)).collect();
        RoomView {
            id: self.here.id.clone(),
            number: self.room_number(&self.here.id),
            name: self.here.name.clone(),
            dungeon: self.dungeon.header.name.clone(),
            description: self.description().to_owned(),
            biome: self.dungeon.biome(self.here),
            sanctuary: self.dungeon.is_sanctuary(&self.here.id),
            exits: self.exit_views(),
            things: self.things(),
            crowd: (others().count() - people.len()) as u32,
            people,
            tip: self.tip(seat).map(|(_, text)| text.to_owned()),
        }
    }

    fn room_number(&self, id: &str) -> u32 {
        self.dungeon.rooms.get_index_of(id).map_or(0, |index| index as u32 + 1)
    }

    pub fn exit_views(&self) -> Vec<ExitView> {
        let view = |(direction, exit): (_, &Exit)| {
            let barrier = self.barrier(self.here, direction);
            ExitView {
                direction,
                leads_to: self
                    .ledger()
                    .visited
                    .contains(&exit.to)
                    .then(|| self.dungeon.room_name(&exit.to).to_owned()),
                number: self.room_number(&exit.to),
                puzzle: matches!(barrier, Some(Barrier::Puzzle(_))),
                shut_by: barrier.map(|barrier| match barrier {
                    Barrier::Puzzle(id) => self.dungeon.puzzle_name(id).to_owned(),
                    Barrier::Object(door) => door.name.clone(),
                }),
            }
        };
        self.exits_of(self.here).into_iter().map(view).collect()
    }

    fn person(&self, seat: Seat) -> ThingView {
        let player = self.player(seat);
        let verbs: &[&str] =
            if player.is_downed() { &["revive", "examine"] } else { &["examine", "assist"] };
        let mut person = thing(ThingKind::Person, player.name(), "", verbs);
        if self.trial_of(seat).is_some() {
            person.actions.push(Choice::new("Join trial", format!("trial join {}", player.name())));
        }
        person.state = self.conditions(seat).into_iter().next();
        person
    }

    fn puzzle_thing(&self, puzzle: &Puzzle) -> ThingView {
        let (def, status) = (&puzzle.def, self.status(puzzle));
        let failed = self.puzzle_state(&def.id).failure.is_some();
        let state = match (status, puzzle.keeper.as_ref().map(|keeper| keeper.failure_consequence))
        {
            (Status::Solved, Some(_)) => "answered",
            (Status::Solved, None) => "solved",
            (Status::Locked, _) => "locked",
            (_, Some(Some(Consequence::BecomeHostile))) if failed => "hostile",
            (_, Some(Some(Consequence::Disappear))) if failed => "gone for now",
            (_, Some(_)) if failed => "silent",
            (Status::Failed, None) if failed => "failed",
            (Status::Penalized, _) => "damaged",
            _ => "unsolved",
        };
        let (kind, verbs): (_, &[&str]) = match puzzle.keeper {
            Some(_) => (ThingKind::Keeper, &["talk", "examine"]),
            None if puzzle.mechanism.is_none() && status != Status::Solved => {
                (ThingKind::Puzzle, &["examine", "interact"])
            }
            None => (ThingKind::Puzzle, &["examine"]),
        };
        ThingView {
            state: Some(state.to_owned()),
            unsolved: status != Status::Solved,
            ..thing(kind, &def.name, &def.id, verbs)
        }
    }

    pub fn things(&self) -> Vec<ThingView> {
        let mut things: Vec<_> = self.puzzles().map(|puzzle| self.puzzle_thing(puzzle)).collect();
        for Puzzle { def, .. } in self.far_gates() {
            let state = Some("opens from this side".to_owned());
            things.push(ThingView {
                state,
                ..thing(ThingKind::Object, &def.name, &def.id, &["open"])
            });
        }
        for object in self.objects() {
            let verbs: &[&str] = match (&object.text, &object.split_clue_for) {
                (Some(_), Some(_)) => &["read", "copy"],
                (Some(_), None) => &["read"],
                (None, _) => &["examine"],
            };
            let mut view = ThingView {
                state: self.object_state(object),
                ..thing(ThingKind::Object, &object.name, &object.id, verbs)
            };
            view.actions.splice(..0, self.object_actions(object));
            things.push(view);
        }
        for (item, quantity) in self.live.state.floor.iter() {
            things.push(ThingView {
                quantity,
                ..thing(ThingKind::Item, self.dungeon.item_name(item), item, &["take", "examine"])
            });
        }
        for trap in self.armed_traps().into_iter().filter(|trap| self.is_found(trap)) {
            let state = Some("armed".to_owned());
            things.push(ThingView {
                state,
                ..thing(ThingKind::Danger, &trap.name, &trap.id, &["disarm", "examine"])
            });
        }
        things.extend(
            self.hazards()
                .into_iter()
                .map(|hazard| thing(ThingKind::Danger, &hazard.name, &hazard.id, &["examine"])),
        );
        if let quantity @ 1.. = self.wardens().len() as u32 {
            things.push(ThingView {
                quantity,
                ..thing(
                    ThingKind::Danger,
                    self.dungeon.warden_name(),
                    "warden",
                    &["attack", "examine"],
                )
            });
        }
        things.extend(
            self.way_candidates()
                .iter()
                .map(|way| thing(ThingKind::Way, &way.name, "way", &["enter"])),
        );
        let details = self.here.details.keys().filter_map(|names| names.split(',').next());
        things.extend(details.map(|name| thing(ThingKind::Detail, name.trim(), "", &["examine"])));
        things
    }
}
