//! Who is in the delve, where, and what the viewer can do for each.

use std::sync::{Arc, PoisonError};

use crate::game::query::{Here, company};
use crate::game::state::{CROWD, Companion, DrawnParty};
use crate::game::view::{Choice, CompanionView, Listing};
use crate::rules::character::CharacterId;

/// The viewer first, then up to a crowd's worth of others: those online, then held seats.
pub fn view(here: Here, who: CharacterId) -> Vec<Arc<CompanionView>> {
    let (me, drawn) = (company::presence(here.player(who)), drawn(here));
    let is_listed = drawn.rows.iter().any(|(other, _)| other.id == who);
    let left_out = if is_listed { Some(who) } else { drawn.spare };
    let others = drawn.rows.iter().filter(|(other, _)| Some(other.id) != left_out);
    let others = others.map(|(other, from_afar)| match other.room != me.room && me.hp > 0 {
        true => from_afar.clone(),
        false => Arc::new(row(here, other, help_nearby(here, &me, other))),
    });
    let own = Arc::new(CompanionView { you: true, ..row(here, &me, None) });
    std::iter::once(own).chain(others).collect()
}

/// The rows that the delve's rooms share. Each keeps its `Arc` while its companion stays the same.
pub fn drawn(here: Here) -> Arc<DrawnParty> {
    let shared = here.shared();
    let mut kept = shared.drawn.party.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(last) = kept.as_ref().filter(|last| Arc::ptr_eq(&last.roster, &shared.party)) {
        return last.clone();
    }
    let those = |online| shared.party.iter().filter(move |other| other.online == online);
    let mut listed: Vec<_> = those(true).chain(those(false)).take(CROWD + 1).collect();
    let spare = listed.get(CROWD).map(|last| last.id);
    listed.sort_by_key(|&other| (!other.online, &other.name));
    let draw = |other: &Arc<Companion>| {
        let mut before = kept.iter().flat_map(|last| &last.rows);
        before.find(|(was, _)| Arc::ptr_eq(was, other)).cloned().unwrap_or_else(|| {
            let go_to = other.online.then(|| offer("Go to", "regroup", other));
            let watch = [offer("Watch", "watch", other), offer("Follow", "follow", other)]
                .into_iter()
                .filter(|_| other.online && other.hp > 0);
            (other.clone(), Arc::new(row(here, other, go_to.into_iter().chain(watch))))
        })
    };
    let rows = listed.into_iter().map(draw).collect();
    kept.insert(Arc::new(DrawnParty { roster: shared.party.clone(), rows, spare })).clone()
}

fn row(
    here: Here,
    companion: &Companion,
    actions: impl IntoIterator<Item = Choice>,
) -> CompanionView {
    CompanionView {
        name: companion.name.clone(),
        build: companion.build,
        room: here.world.dungeon.room_name(&companion.room).to_owned(),
        hp: companion.hp,
        max_hp: companion.max_hp,
        online: companion.online,
        you: false,
        downed: companion.hp == 0,
        afk: companion.away,
        actions: Vec::from_iter(actions),
    }
}

/// The likeliest thing for `me` to do for a companion in the same room.
fn help_nearby(here: Here, me: &Companion, other: &Companion) -> Option<Choice> {
    match () {
        () if !other.online || me.hp == 0 => None,
        () if other.hp == 0 => Some(offer("Revive", "revive", other)),
        () if here.is_plain() => None,
        () if here.player(me.id).visit.assisting == Some(other.id) => None,
        () => Some(offer("Assist", "assist", other)),
    }
}

fn offer(label: &str, verb: &str, other: &Companion) -> Choice {
    Choice::new(label, format!("{verb} {}", other.name))
}

fn columns(here: Here, [name, build, hp, place]: [String; 4]) -> Vec<String> {
    if here.is_plain() { vec![name, place] } else { vec![name, build, hp, place] }
}

pub fn listing(here: Here, who: CharacterId) -> Listing {
    let row = |member: CompanionView| {
        let place = match (member.online, member.afk) {
            (false, _) => "away; seat held".to_owned(),
            (true, true) => format!("{} (afk)", member.room),
            (true, false) => member.room,
        };
        columns(
            here,
            [
                member.name,
                member.build.to_string(),
                format!("{}/{}", member.hp, member.max_hp),
                place,
            ],
        )
    };
    let more = match here.shared().online().skip(1 + CROWD).count() {
        0 => String::new(),
        more => format!("And {more} more online. "),
    };
    Listing {
        title: "The party".to_owned(),
        columns: columns(here, ["Name", "Build", "HP", "Where"].map(String::from)),
        rows: view(here, who).into_iter().map(Arc::unwrap_or_clone).map(row).collect(),
        footer: Some(more + "`party TEXT` talks to them all, and `regroup NAME` takes you to one."),
        ..Listing::default()
    }
}
