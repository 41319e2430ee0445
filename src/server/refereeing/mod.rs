//! Running an event. `contest` decides; this commits, tells, and keeps the time.

mod following;

mod notices;

mod enacting;

mod founding;

mod orders;

mod keeper;

mod pages;

pub use enacting::{Host, enact};
pub use following::with_sheet;
pub use founding::{delete, found};
pub use keeper::{keep_time, reopen};
pub use notices::{greeting, invitation, link, nudges, outcome, qr_code};
pub use orders::{console_link, is_order, obey};
pub use pages::{
    Console, PageError, board, board_qr_code, console_view, note_watching, replay_view,
};
