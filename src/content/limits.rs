//! How large a pack may be. `docs/authoring.md` states the same figures.

/// All JSON files together.
pub const BYTES: usize = 64 << 20;
/// One picture or sound.
pub const MEDIA_FILE_BYTES: usize = 10 << 20;
/// One SVG, which has to be parsed.
pub const SVG_BYTES: usize = 2 << 20;
/// All pictures and sounds together.
pub const MEDIA_BYTES: usize = 64 << 20;
pub const MEDIA_FILES: usize = 1_000;
/// A zip as it lies on the disk. What is unpacked from it comes under the limits above.
pub const ZIP_BYTES: u64 = 256 << 20;
/// Files and folders looked at, JSON or not.
pub const FILES: usize = 10_000;
/// Brackets within brackets.
pub const NESTING: usize = 32;
/// JSON values in all files together.
pub const VALUES: usize = 4_000_000;
pub const ROOMS: usize = 20_000;
/// Entries of any other top-level array.
pub const ENTRIES: usize = 100_000;
/// Entries of a list or a map inside an entry.
pub const LIST: usize = 1_000;
/// Characters in one text.
pub const TEXT: usize = 10_000;
/// Characters in an id or a name, which players must be able to type.
pub const NAME: usize = 100;
/// Problems printed. Any more are only counted.
pub const PROBLEMS: usize = 1_000;
/// Ways of meeting one condition, each of which the prover tries.
pub const WAYS: u64 = 256;
/// The same beyond the first, for all conditions together.
pub const WAYS_IN_ALL: u64 = 100_000;
