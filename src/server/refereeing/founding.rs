//! Making an event, with its lobby, and deleting one.

use std::sync::Arc;

use super::enacting::Host;
use crate::content::Loaded;
use crate::content::format::{Header, Pack, Passage, Room, Theme};
use crate::contest::views::Phase;
use crate::contest::{Contest, Setup};
use crate::server::contests::LiveContest;
use crate::server::denial::SessionResult;
use crate::server::hub::Hub;
use crate::server::library::Edition;
use crate::server::secrets;
use crate::store::{SavedContest, Write};
use crate::world::Compiled;

const MOST_KEPT: usize = 100;

/// One room to talk in. No way leads to its goal, so it never ends.
fn lobby() -> Edition {
    let tip = Passage {
        text: "`event` lists the teams, and `event team NAME` joins one or forms it.".into(),
        tap_text: Some("The Event button lists the teams.".into()),
        ..Passage::default()
    };
    let room = |id: &str, description: &str| Room {
        id: id.into(),
        name: "The Lobby".into(),
        description: description.into(),
        sanctuary: true,
        tips: vec![tip.clone()],
        ..Room::default()
    };
    let dungeon = Header {
        id: "event-lobby".into(),
        name: "An Event".into(),
        start: "lobby".into(),
        goal: "beyond".into(),
        theme: Theme::Plain,
        ..Header::default()
    };
    let benches = "Benches face a pair of tall doors, which will open for everyone at once. \
        Until then, there is time to find a team and to talk.";
    let pack = Pack {
        dungeon,
        rooms: vec![room("lobby", benches), room("beyond", "")],
        ..Pack::default()
    };
    Compiled::from(Loaded::new(pack)).into()
}

pub async fn found(
    hub: &Hub,
    host: &Host,
    edition: &Edition,
    (minutes, team_size): (u32, usize),
) -> SessionResult<Arc<LiveContest>> {
    if hub.contests.all().len() >= MOST_KEPT {
        return Err(format!(
            "This server keeps up to {MOST_KEPT} events. `event list` shows them, and `event delete CODE` makes room."
        )
        .into());
    }
    let (lobby, mut writes) = hub.library.begin(&lobby(), Some(host.id));
    let (code, board_key, dungeon) =
        (secrets::code(8), secrets::code(12), edition.world.dungeon.header.name.clone());
    let setup = Setup { code: code.clone(), board_key, dungeon, minutes, team_size, lobby };
    writes.extend(Write::new_contest(&setup, &edition.content));
    writes.extend([
        Write::contest_delve(&code, lobby),
        Write::audit(&host.name, None, "event new", Some(&code)),
    ]);
    hub.store().commit(writes).await?;
    let saved = SavedContest {
        contest: Contest::new(setup, []),
        content: edition.content.hash,
        alive: 0,
        commits: 0,
    };
    let live = LiveContest::new(saved, hub.options.game.turn_seconds);
    live.world.set(edition.world.clone()).ok();
    hub.contests.add(live.clone());
    Ok(live)
}

pub async fn delete(hub: &Hub, host: &Host, live: &LiveContest) -> SessionResult {
    let (_alone, contest) = (live.commits.lock().await, live.state());
    if contest.phase() != Phase::Over {
        return Err(format!("That event is not over. `event end {}` ends it.", live.code).into());
    }
    let mut writes = Write::delete_contest(&contest.setup, live.content);
    writes.push(Write::audit(&host.name, None, "event delete", Some(&live.code)));
    hub.store().commit(writes).await?;
    hub.contests.remove(&live.code);
    Ok(())
}
