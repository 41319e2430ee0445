//! What makes a name or a password acceptable, and checking one against its account.

use std::net::IpAddr;
use std::time::Duration;

use super::{Reply, Terminal};
use crate::game::view::Note;
use crate::rules::spelling::squash;
use crate::server::Hub;
use crate::server::link::{Asks, Prompt};
use crate::store::Account;

const SHORTEST_PASSWORD: usize = 6;
pub const TRIES: usize = 3;

pub fn check_name(name: &str) -> Reply {
    // Some letters are invisible, and have no plain form.
    let is_letter = |c: char| c.is_alphanumeric() && !squash(&c.to_string()).is_empty();
    match (2..=20).contains(&name.chars().count()) && name.chars().all(is_letter) {
        true => Ok(()),
        false => Err("A name is 2 to 20 letters or digits, with no spaces.".into()),
    }
}

pub fn check_password(password: &str) -> Reply {
    match password.chars().count() {
        SHORTEST_PASSWORD.. => Ok(()),
        _ => Err(format!("A password needs at least {SHORTEST_PASSWORD} characters.").into()),
    }
}

/// Asks for a new password and for it again, hidden throughout. `first` may have been typed already.
pub async fn choose_password(
    terminal: &mut Terminal,
    mut first: Option<String>,
    patience: Option<Duration>,
) -> Reply<String> {
    for _ in 0..TRIES {
        let password = match first.take() {
            Some(password) => password,
            None => terminal.ask(Prompt::new(Asks::Password, "New password: "), patience).await?,
        };
        if let Err(refusal) = check_password(&password) {
            terminal.refuse(refusal);
            continue;
        }
        let again = Prompt::new(Asks::Password, "The same password again: ");
        if terminal.ask(again, patience).await? == password {
            return Ok(password);
        }
        terminal.show(Note::refusal("Those two do not match."));
    }
    Err("No password was set.".into())
}

impl Hub {
    /// Whether the password is the account's. Wrong ones are limited by address and by account.
    pub(in crate::server) async fn verify(
        &self,
        account: &Account,
        password: String,
        address: IpAddr,
    ) -> Reply<bool> {
        self.guards.address_failures.check(&address)?;
        self.guards.account_failures.check(&account.id)?;
        let hash = account.password_hash.clone().unwrap_or_default();
        let is_right = self.passwords.verify(password, hash).await?;
        if !is_right {
            self.guards.account_failures.charge(account.id);
            self.count_wrong_guess(address);
            tracing::warn!(player = account.name, %address, "wrong password");
        }
        Ok(is_right)
    }

    pub(in crate::server) fn count_wrong_guess(&self, address: IpAddr) {
        self.guards.address_failures.charge(address);
        self.metrics().wrong_passwords.inc();
    }
}
