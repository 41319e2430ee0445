//! Building views: what each viewer may see of a scene. Nothing here changes what is stored.

mod journal;
mod map;
pub mod panels;
mod player;
mod puzzle;
mod room;
