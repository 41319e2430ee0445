//! The room as one viewer sees it.

use std::sync::Arc;

use super::things::{person, thing};
use crate::content::format::Direction;
use crate::game::present::authored::{for_reader, media};
use crate::game::present::reasons::is_named_when_shutting;
use crate::game::query::{Here, dangers, things, ways};
use crate::game::view::{ExitView, Panel, RoomView, ThingView};
use crate::rules::character::CharacterId;
use crate::world::{ObjectId, RoomId, Thing, TypedId};

const PEOPLE_LISTED: usize = 12;

/// All that sets one viewer's room apart from another's. Those with the same can share a view.
#[derive(Clone, PartialEq)]
pub struct Viewpoint {
    /// The description, if it names anyone.
    description: Option<String>,
    /// Viewers past the listed ones all see the same people.
    rank: usize,
    holding: Option<ObjectId>,
    pub tip: Option<usize>,
}

impl Viewpoint {
    pub fn of(here: Here, who: CharacterId) -> Self {
        let holding = here.player(who).visit.holding;
        let description = Some(things::description(here)).filter(|it| it.contains('{'));
        Self {
            description: description.map(|it| for_reader(here, Some(who), it)),
            rank: here.rank(who).min(PEOPLE_LISTED),
            holding,
            tip: things::tip(here, who),
        }
    }
}

/// What one drawing of a room can lend to the next, while nothing changes in between.
#[derive(Default)]
pub struct RoomParts {
    /// For viewers who hold this.
    things: Option<(Option<ObjectId>, Arc<[ThingView]>)>,
    people: Vec<(CharacterId, Arc<ThingView>)>,
    /// An earlier drawing. Its parts stand for any that come out alike, so a crowd has one copy.
    earlier: Option<Arc<Panel>>,
}

impl RoomParts {
    pub fn after(earlier: Option<Arc<Panel>>) -> Self {
        Self { earlier, ..Self::default() }
    }

    fn earlier(&self) -> Option<&RoomView> {
        if let Panel::Room(room) = self.earlier.as_deref()? { Some(room) } else { None }
    }

    fn things(&mut self, here: Here, who: CharacterId) -> Arc<[ThingView]> {
        let holding = here.player(who).visit.holding;
        if let Some((_, drawn)) = self.things.as_ref().filter(|(held, _)| *held == holding) {
            return drawn.clone();
        }
        let drawn =
            Vec::from_iter(things::in_view(here).iter().filter_map(|it| thing(here, who, it)));
        let alike = self.earlier().map(|room| &room.things).filter(|it| ***it == drawn).cloned();
        self.things.insert((holding, alike.unwrap_or_else(|| drawn.into()))).1.clone()
    }

    fn person(&mut self, here: Here, who: CharacterId) -> Arc<ThingView> {
        if let Some((_, drawn)) = self.people.iter().find(|(id, _)| *id == who) {
            return drawn.clone();
        }
        let drawn = person(here, who);
        let alike = self.earlier().and_then(|room| room.people.iter().find(|it| ***it == drawn));
        let drawn = alike.cloned().unwrap_or_else(|| drawn.into());
        self.people.push((who, drawn.clone()));
        drawn
    }
}

pub fn view(here: Here, who: CharacterId, parts: &mut RoomParts) -> RoomView {
    let others = here.players().filter(|other| other.id() != who && !other.is_departing());
    let listed = others.clone().take(PEOPLE_LISTED);
    let people: Vec<_> = listed.map(|other| parts.person(here, other.id())).collect();
    let (room, dungeon) = (here.room, &here.world.dungeon);
    let tip = things::tip(here, who).map(|nth| &room.tips[nth]);
    RoomView {
        id: room.id.clone(),
        number: number(here.id),
        name: room.name.clone(),
        dungeon: dungeon.header.name.clone(),
        dungeon_id: dungeon.header.id.clone(),
        description: for_reader(here, Some(who), things::description(here)),
        brief: false,
        biome: dungeon.biome(room),
        sanctuary: here.is_sanctuary() && !here.is_plain(),
        media: if here.has_light() {
            media(here.tuning, &room.image, &room.sound)
        } else {
            Vec::new()
        },
        dark: !here.has_light(),
        plain: here.is_plain(),
        exits: ways::exits(here, here.id).map(|(way, to)| exit(here, way, to)).collect(),
        things: parts.things(here, who),
        crowd: (others.count() - people.len()) as u32,
        people,
        tip: tip.map(|tip| tip.text.clone()),
        tap_tip: tip.and_then(|tip| tip.tap_text.clone()),
    }
}

fn number(room: RoomId) -> u32 {
    room.index() as u32 + 1
}

pub fn exit(here: Here, direction: Direction, to: RoomId) -> ExitView {
    let barrier = ways::barrier(here, here.id, direction);
    ExitView {
        direction,
        leads_to: ways::is_visited(here, to).then(|| here.world[to].name.clone()),
        number: number(to),
        shut_by: barrier.map(|it| match is_named_when_shutting(here, it) {
            true => here.world.name(it).to_owned(),
            false => unnamed(it).to_owned(),
        }),
        puzzle: matches!(barrier, Some(Thing::Puzzle(_) | Thing::MultiPart(_))),
        warden: dangers::has_warden(here, to),
    }
}

/// What shuts a way, where its name would give too much away. Only what wants an item is a lock.
fn unnamed(barrier: Thing) -> &'static str {
    if let Thing::Item(_) = barrier { "a lock" } else { "something unseen" }
}
