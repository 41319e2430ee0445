//! Who is in the delve, where, and what the viewer can do for each.

use std::sync::{Arc, PoisonError};

use crate::game::query::{Here, company};
use crate::game::state::{CROWD, Companion, DrawnCompanion, DrawnParty};
use crate::game::view::{Choice, CompanionView, Listing};
use crate::rules::character::CharacterId;

/// The viewer first, then up to a crowd's worth of others: those online, then held seats.
pub fn view(here: Here, who: CharacterId) -> Vec<Arc<CompanionView>> {
    let (me, drawn) = (company::presence(here.player(who)), drawn(here));
    let is_listed = drawn.rows.iter().any(|it| it.companion.id == who);
    let left_out = if is_listed { Some(who) } else { drawn.spare };
    let others = drawn.rows.iter().filter(|it| Some(it.companion.id) != left_out);
    let others =
        others.map(|DrawnCompanion { companion: other, from_afar, nearby, idle }| {
            match (other.room != me.room && me.hp > 0, help_nearby(here, &me, other)) {
                (true, _) => from_afar.clone(),
                (false, None) => idle.get_or_init(|| row(here, other, None).into()).clone(),
                (false, Some((label, verb))) => nearby
                    .get_or_init(|| row(here, other, [offer(label, verb, other)]).into())
                    .clone(),
            }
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
        before.find(|was| Arc::ptr_eq(&was.companion, other)).cloned().unwrap_or_else(|| {
            let go_to = other.online.then(|| offer("Go to", "regroup", other));
            let watch = [offer("Watch", "watch", other), offer("Follow", "follow", other)]
                .into_iter()
                .filter(|_| other.online && other.hp > 0);
            let from_afar = Arc::new(row(here, other, go_to.into_iter().chain(watch)));
            let (nearby, idle) = Default::default();
            DrawnCompanion { companion: other.clone(), from_afar, nearby, idle }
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
        name: companion.name.as_str().into(),
        build: companion.build,
        room: here.world.dungeon.room_name(&companion.room).into(),
        hp: companion.hp,
        max_hp: companion.max_hp,
        online: companion.online,
        you: false,
        downed: companion.hp == 0,
        afk: companion.away,
        actions: Vec::from_iter(actions),
    }
}

/// The label and verb of the likeliest thing for `me` to do for a companion in the same room. It
/// is the same for all who can do anything, so they share the row.
fn help_nearby(
    here: Here,
    me: &Companion,
    other: &Companion,
) -> Option<(&'static str, &'static str)> {
    match () {
        () if !other.online || me.hp == 0 => None,
        () if other.hp == 0 => Some(("Revive", "revive")),
        () if here.is_plain() => None,
        () if here.player(me.id).visit.assisting == Some(other.id) => None,
        () => Some(("Assist", "assist")),
    }
}

fn offer(label: &str, verb: &str, other: &Companion) -> Choice {
    Choice::doing(label, verb, &other.name)
}

fn columns(here: Here, [name, build, hp, place]: [String; 4]) -> Vec<String> {
    if here.is_plain() { vec![name, place] } else { vec![name, build, hp, place] }
}

pub fn listing(here: Here, who: CharacterId) -> Listing {
    let row = |member: CompanionView| {
        let place = match (member.online, member.afk) {
            (false, _) => "away; seat held".to_owned(),
            (true, true) => format!("{} (afk)", member.room),
            (true, false) => member.room.into(),
        };
        columns(
            here,
            [
                member.name.into(),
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
