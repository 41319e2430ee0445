//! Argon2, on one thread with one buffer, so that a storm of logins slows no game.

use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};

use argon2::password_hash::phc::{Output, ParamsString, PasswordHash, Salt};
use argon2::{Algorithm, Argon2, Block, Params, Version};
use tokio::sync::oneshot;
use unicode_normalization::UnicodeNormalization;

use super::guesses::{Guesser, Guesses};

/// A few seconds' work.
const QUEUE: usize = 256;
const BUSY: &str = "Many people are logging in at once. Try again in a few seconds.";

type HashJob = Box<dyn FnOnce(&mut Vec<Block>) + Send>;

pub struct Passwords(SyncSender<HashJob>);

impl Passwords {
    pub fn start() -> Result<Self, String> {
        let (jobs, queue) = sync_channel::<HashJob>(QUEUE);
        let work = move || {
            let mut memory = Vec::new();
            queue.iter().for_each(|job| job(&mut memory));
        };
        let thread = std::thread::Builder::new().name("passwords".into()).spawn(work);
        thread.map_err(|error| format!("cannot start a thread: {error}"))?;
        Ok(Self(jobs))
    }

    /// The error, here and in `verify`, is a sentence for the player.
    pub async fn hash(&self, password: String) -> Result<String, &'static str> {
        let hashed = self.run(move |memory| hash(&password, memory)).await?;
        hashed.ok_or("That password cannot be used. Try another.")
    }

    /// The limit is looked at again when the password's turn comes, so of a crowd of wrong ones
    /// only the first few are hashed.
    pub async fn verify(
        &self,
        password: String,
        hash: String,
        guesses: &Arc<Guesses>,
        guessers: Vec<Guesser>,
    ) -> Result<bool, String> {
        guesses.check(&guessers)?;
        let guesses = guesses.clone();
        self.run(move |memory| {
            guesses.check(&guessers)?;
            guesses.judge(&guessers, verify(&password, &hash, memory).unwrap_or(false))
        })
        .await?
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Vec<Block>) -> T + Send + 'static,
    ) -> Result<T, &'static str> {
        let (reply, answer) = oneshot::channel();
        let job: HashJob = Box::new(move |memory| drop(reply.send(work(memory))));
        self.0.try_send(job).map_err(|_| BUSY)?;
        answer.await.map_err(|_| BUSY)
    }
}

fn derive(password: &str, salt: &Salt, params: Params, memory: &mut Vec<Block>) -> Option<Output> {
    memory.resize(params.block_count(), Block::default());
    let mut output = [0; Params::DEFAULT_OUTPUT_LEN];
    let argon2 = Argon2::from(params);
    argon2.hash_password_into_with_memory(password.as_bytes(), salt, &mut output, memory).ok()?;
    Output::new(&output).ok()
}

fn hash(password: &str, memory: &mut Vec<Block>) -> Option<String> {
    let (salt, params) = (Salt::new(&rand::random::<[u8; 16]>()).ok()?, Params::default());
    let hash = PasswordHash {
        algorithm: Algorithm::default().ident(),
        version: Some(Version::default().into()),
        params: ParamsString::try_from(&params).ok()?,
        hash: Some(derive(&String::from_iter(password.nfc()), &salt, params, memory)?),
        salt: Some(salt),
    };
    Some(hash.to_string())
}

fn verify(password: &str, hash: &str, memory: &mut Vec<Block>) -> Option<bool> {
    let stored = PasswordHash::new(hash).ok()?;
    let (salt, params, wanted) = (stored.salt?, Params::try_from(&stored).ok()?, stored.hash?);
    // Release 0.1.0 hashed a password however its accents were composed.
    let forms = indexmap::IndexSet::<String>::from([
        password.nfc().collect(),
        password.nfd().collect(),
        password.to_owned(),
    ]);
    // `Output` compares in constant time.
    Some(forms.iter().any(|form| derive(form, &salt, params.clone(), memory) == Some(wanted)))
}

#[cfg(test)]
mod tests {
    use argon2::PasswordVerifier;

    use super::*;

    #[tokio::test]
    async fn hashes_are_salted_standard_argon2id() {
        let passwords = Passwords::start().unwrap();
        let hash = passwords.hash("open sesame".into()).await.unwrap();
        assert_ne!(passwords.hash("open sesame".into()).await.unwrap(), hash);
        assert!(Argon2::default().verify_password(b"open sesame", hash.as_str()).is_ok());
        assert_eq!(verify("open sesame", &hash, &mut Vec::new()), Some(true));
        assert_eq!(verify("open barley", &hash, &mut Vec::new()), Some(false));
    }

    #[test]
    fn a_password_matches_however_its_accents_were_composed_then_or_now() {
        use argon2::PasswordHasher;
        let forms = ["caf\u{e9} noir", "cafe\u{301} noir"];
        for stored in forms {
            let old = Argon2::default().hash_password(stored.as_bytes()).unwrap().to_string();
            for hash in [old, hash(stored, &mut Vec::new()).unwrap()] {
                let verdicts =
                    [forms[0], forms[1], "cafe noir"].map(|it| verify(it, &hash, &mut Vec::new()));
                assert_eq!(verdicts, [Some(true), Some(true), Some(false)]);
            }
        }
    }
}
