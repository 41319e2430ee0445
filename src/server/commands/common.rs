//! What many commands do alike: check a power, find whom it is aimed at, and lay out a table.

use crate::game::view::Listing;
use crate::server::command_index::Permission;
use crate::server::denial::{Denial, SessionResult};
use crate::server::session::Session;
use crate::server::session::credentials::check_name;
use crate::store::Account;

pub async fn require(session: &mut Session, permission: Permission) -> SessionResult {
    let me = session.who.me.clone();
    match permission {
        _ if me.is_host() => Ok(()),
        Permission::Anyone => Ok(()),
        Permission::Host => Err("Only the server's host can do that.".into()),
        Permission::Leader => match session.travels.record().await?.leader {
            Some(leader) if leader == me.id => Ok(()),
            Some(_) => Err("Only this delve's leader or the server's host can do that.".into()),
            None => Err("In a shared delve, only the server's host can do that. \
                `delve new` starts one that you lead."
                .into()),
        },
    }
}

/// The character that a command names, online or not.
pub async fn named(session: &mut Session, command: &str, name: &str) -> SessionResult<Account> {
    check_name(name).map_err(|_| session.usage(command))?;
    let account = session.hub.store().accounts().account(name).await?;
    account.ok_or_else(|| format!("Nobody is called {name}.").into())
}

/// The refusal of something that `game.hide` hides.
pub fn not_offered(what: &str) -> Denial {
    format!("This server has no {what}. `dungeons` lists what it has.").into()
}

pub fn table(title: impl Into<String>, columns: &[&str], rows: Vec<Vec<String>>) -> Listing {
    let columns = columns.iter().map(|&column| column.into()).collect();
    Listing { title: title.into(), columns, rows, ..Listing::default() }
}

/// No power is turned on a host, or on oneself.
pub fn check_target(session: &Session, other: &Account) -> SessionResult {
    match other.id == session.who.me.id {
        true => Err("You cannot do that to yourself.".into()),
        false if other.host => Err(format!("{} is a host of this server.", other.name).into()),
        false => Ok(()),
    }
}
