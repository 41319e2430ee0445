//! From an account that has been proved to the only session that plays it.

use super::caller::{Authenticated, Caller};
use super::tokens;
use crate::game::Arrival;
use crate::server::denial::{Denial, SessionResult};
use crate::server::online::OnlinePlayer;
use crate::server::session::hearing::Hearing;
use crate::server::session::{LoggedInAccount, Travels};
use crate::store::{Account, Write};

/// Takes the character over from any other session. A client that can keep a token gets one.
pub async fn take_over(
    caller: &Caller,
    proof: Authenticated,
    keeps_tokens: bool,
    client_heard: Option<u64>,
) -> SessionResult<(LoggedInAccount, Travels)> {
    let hub = &caller.hub;
    let Authenticated { mut account, is_new, token } = proof;
    caller.check_welcome(&account)?;
    let me = OnlinePlayer::new(&account, caller.address, caller.outbox.clone());
    me.status().host = account.host;
    let (claim, took_over) = hub.online.claim(&me).await.ok_or_else(Denial::default)?;
    // Until now, another session or the host could change it without this session being told.
    let is_same = |now: &Account| (now.id, &now.password_hash) == (me.id, &account.password_hash);
    let now = hub.store().accounts().account(&me.name).await?.filter(is_same);
    account = now.ok_or("That account has just changed. Log in again.")?;
    caller.check_welcome(&account)?;
    me.status().host = account.host;
    if !is_new {
        hub.store().note(Write::seen(me.id));
    }
    if account.password_hash.is_some() {
        drop(hub.store().commit(Write::known_address(me.id, caller.address)));
    }
    let hash = account.password_hash.as_deref();
    let token = match token {
        None if keeps_tokens => tokens::issue(hub, me.id, hash).await,
        used => used.inspect(|token| tokens::renew(hub, me.id, hash, token)),
    };
    let arrival = if took_over { Arrival::TookOver } else { Arrival::Joined };
    let travels = Travels::new(
        hub.clone(),
        me.clone(),
        &account,
        arrival,
        Hearing::new(is_new, client_heard),
    );
    Ok((LoggedInAccount::new(me, claim, account, token), travels))
}
