//! Codes and tokens that cannot be guessed. They never come from the dice, which a seed can fix.

use sha2::{Digest, Sha256};

/// Without the letters and digits that look alike.
const ALPHABET: &[u8] = b"ABCDEFGHJKMNPQRSTUVWXYZ23456789";

/// A code that can be read out to a friend.
pub fn code(length: usize) -> String {
    (0..length).map(|_| char::from(ALPHABET[rand::random_range(..ALPHABET.len())])).collect()
}

pub fn token() -> String {
    hex(&rand::random::<[u8; 32]>())
}

pub fn digest(text: &str) -> [u8; 32] {
    Sha256::digest(text).into()
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Compares digests, so that the time taken tells nothing of the secret.
pub fn same(typed: &str, secret: &str) -> bool {
    digest(typed) == digest(secret)
}
