//! The bare rooms, the doorways between them, and the header.

use super::draft::{Draft, RoomDraft};
use super::ingredients::{INGREDIENTS, RoomKind, RoomText};
use super::layout::{Doorway, RoomRole};
use super::shuffle_bag::ShuffleBag;
use super::text::fill;
use crate::content::format::{Exit, Header, Offer, Room};

pub fn header(draft: &Draft, id: String) -> Header {
    let (rooms, quest) = (&draft.pack.rooms, draft.quest);
    let slots = [("place", draft.place.as_str())];
    let (size, tier) = (rooms.len(), &draft.tier.name);
    Header {
        id,
        name: fill(&quest.title, &slots),
        start: rooms[0].id.clone(),
        goal: rooms[size - 1].id.clone(),
        description: format!("{}, {size} rooms, tier {} ({tier}).", draft.biome, draft.stars),
        biome: Some(draft.biome),
        intro: Some(fill(&quest.intro, &slots)),
        ending: Some(fill(&quest.ending, &slots)),
        offers: offers(draft),
        warden_name: Some(draft.biome_text.warden.clone()),
        proper_names: Vec::new(),
        ..Header::default()
    }
}

fn offers(draft: &Draft) -> Vec<Offer> {
    let tiers = (draft.stars..=INGREDIENTS.balance.tiers.len() as u32)
        .zip(["Another like it", "A harder one"]);
    let offer = |(tier, text): (u32, &str)| Offer {
        text: text.to_owned(),
        command: format!("delve new random tier {tier}"),
    };
    tiers.map(offer).collect()
}

pub fn add_rooms(draft: &mut Draft, roles: &[RoomRole]) {
    let biome_text = draft.biome_text;
    let mut places = ShuffleBag::new(&biome_text.rooms);
    let mut sanctuaries = ShuffleBag::new(&biome_text.sanctuaries);
    let mut moods = ShuffleBag::new(&biome_text.moods);
    for &role in roles {
        let dice = &mut draft.dice;
        let place = match role {
            RoomRole::Start => ShuffleBag::new(&biome_text.starts).draw(dice),
            RoomRole::Heart => &draft.quest.goal,
            RoomRole::Goal => &biome_text.way_home,
            RoomRole::Sanctuary => sanctuaries.draw(dice),
            RoomRole::Entry => places.best(dice, |place| place.kind == RoomKind::EntryHall),
            RoomRole::Vault => places.best(dice, |place| place.kind == RoomKind::Vault),
            RoomRole::Plain => {
                // Entry halls are kept for entries, and most vaults for treasure.
                let any = dice.below(3) == 0;
                places.best(dice, |place| match place.kind {
                    RoomKind::EntryHall => false,
                    RoomKind::Vault => any,
                    _ => true,
                })
            }
        };
        let mut room = bare_room(draft, place);
        if room.name != place.name {
            room.description = format!("{} {}", place.text, moods.draw(&mut draft.dice));
        }
        room.sanctuary = matches!(role, RoomRole::Start | RoomRole::Sanctuary);
        draft.pack.rooms.push(room);
    }
}

fn bare_room(draft: &mut Draft, place: &RoomText) -> Room {
    let mut room_draft = RoomDraft::new(place.kind);
    place.details.keys().for_each(|name| room_draft.claim(name));
    draft.rooms.push(room_draft);
    let (id, name) = draft.unique_id_and_name(&place.name);
    let (description, details) = (place.text.clone(), place.details.clone());
    Room { id, name, description, details, ..Room::default() }
}

pub fn add_doorway(draft: &mut Draft, Doorway { from, to, direction }: Doorway) {
    for (here, there, direction) in [(from, to, direction), (to, from, direction.opposite())] {
        let exit = Exit { to: draft.pack.rooms[there].id.clone(), ..Exit::default() };
        draft.pack.rooms[here].exits.insert_sorted(direction, exit);
    }
}
