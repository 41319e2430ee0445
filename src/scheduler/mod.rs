//! Routing and recovery: a coordinator for each delve and an actor for each occupied room, as state
//! machines with no I/O and no clock.
//!
//! A driver posts mail and the results of reads and writes to an actor, and then lets it `advance`.
//! The server's tasks are one driver, and the tests' in-memory table is the other. A driver must
//! keep each sender's mail to one receiver in order, and all that one session is told.
//! Beyond that, any mail may lag and any read or write may fail.

mod clock;
mod commit_queue;
mod coordinator;
mod driver;
mod hearers;
mod mail;
mod recovery;
mod room;
mod routing;
#[cfg(any(test, feature = "fuzzing"))]
#[cfg_attr(not(test), allow(dead_code))]
pub mod table;
mod voice;

pub use clock::{ClockTime, SteadyTime};
pub use coordinator::Coordinator;
pub use driver::{
    DelveDriver, Driver, GameFault, Notice, Participant, RoomDriver, SavedDelve, SavedRoom,
};
pub use mail::{DelveMail, DelveSetup, Request, RoomMail, RoomStart, Ticket, Traveller};
pub use room::RoomActor;
