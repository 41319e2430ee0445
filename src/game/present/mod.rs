//! All of the game's wording: events and state become views, each made for its viewer. Nothing
//! here changes the game.

mod authored;
mod events;
mod far_changes;
mod panels;
mod phrases;
mod presenter;
mod reasons;
mod screens;
mod teller;
mod watches;

pub use events::delve::tell as delve_event;
pub use presenter::Presenter;
pub use teller::Told;
