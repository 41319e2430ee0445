//! Murals: small pictures made from a seed.

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mural {
    /// 30 rows of 48 square cells. A digit is an index into `palette`; `.` is still covered.
    pub rows: Vec<String>,
    /// Colours as `#rrggbb`.
    pub palette: Vec<String>,
    /// One sentence. Empty until the picture is whole.
    pub description: String,
}

impl Mural {
    /// The whole picture behind any board dealt from `seed`.
    pub fn new(_seed: u64) -> Self {
        todo!()
    }
}
