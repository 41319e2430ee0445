//! Murals.

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mural {}

impl Mural {
    /// The whole picture behind any board dealt from `seed`.
    pub fn new(_seed: u64) -> Self {
        todo!()
    }
}
