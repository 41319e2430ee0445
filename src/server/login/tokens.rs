//! The tokens that let a browser come back without logging in.

use crate::server::hub::Hub;
use crate::server::secrets;
use crate::store::{Account, Token, Write};

pub fn server_password(hub: &Hub) -> Option<&str> {
    hub.options.access.password.as_deref().filter(|password| !password.is_empty())
}

/// A token as it is stored for a client that has been let in today.
pub fn stored_token(hub: &Hub, token: &str) -> Token {
    let admission = |password| secrets::digest(&format!("{token} {password}"));
    Token { hash: secrets::digest(token), admission: server_password(hub).map(admission) }
}

/// Nobody waits for this, since the token is good already.
pub fn renew(hub: &Hub, account: &Account, token: &str) {
    drop(hub.store().commit(writes(hub, account, token)));
}

/// `None` if it cannot be stored, which need not stop a login.
pub async fn issue(hub: &Hub, account: &Account) -> Option<String> {
    let token = secrets::token();
    hub.store().commit(writes(hub, account, &token)).await.ok().map(|()| token)
}

fn writes(hub: &Hub, account: &Account, token: &str) -> impl Into<Vec<Write>> {
    Write::token(account, stored_token(hub, token), hub.options.access.token_days)
}
