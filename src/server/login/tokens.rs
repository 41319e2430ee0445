//! The tokens that let a browser come back without logging in.

use crate::rules::character::CharacterId;
use crate::server::hub::Hub;
use crate::server::secrets;
use crate::store::{Token, Write};

pub fn server_password(hub: &Hub) -> Option<&str> {
    hub.options.access.password.as_deref().filter(|password| !password.is_empty())
}

/// A token as it is stored for a client that has been let in today.
pub fn stored_token(hub: &Hub, token: &str) -> Token {
    let admission = |password| secrets::digest(&format!("{token} {password}"));
    Token { hash: secrets::digest(token), admission: server_password(hub).map(admission) }
}

/// Nobody waits for this, since the token is good already.
pub fn renew(hub: &Hub, who: CharacterId, password_hash: Option<&str>, token: &str) {
    drop(hub.store().commit(writes(hub, who, password_hash, token)));
}

/// `None` if it cannot be stored, which need not stop a login.
pub async fn issue(hub: &Hub, who: CharacterId, password_hash: Option<&str>) -> Option<String> {
    let token = secrets::token();
    hub.store().commit(writes(hub, who, password_hash, &token)).await.ok().map(|()| token)
}

pub fn writes(hub: &Hub, who: CharacterId, password_hash: Option<&str>, token: &str) -> [Write; 3] {
    Write::token(who, password_hash, stored_token(hub, token), hub.options.access.token_days)
}
