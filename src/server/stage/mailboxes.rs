//! How the tasks are reached.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use tokio::sync::{mpsc, oneshot};

use crate::game::Shared;
use crate::scheduler::{DelveMail, RoomMail};
use crate::server::online::OnlinePlayer;
use crate::store::DelveId;

/// Mail that a task takes in one go.
pub const BATCH: usize = 256;

pub type RoomSender = mpsc::UnboundedSender<RoomMail<Arc<OnlinePlayer>>>;
pub type DelveSender = mpsc::UnboundedSender<DelveCall>;

/// A coordinator leaves this only with an empty mailbox and with all its writes committed, so no
/// mail is lost, and the next one reads the last state.
pub type LiveDelves = Arc<Mutex<HashMap<DelveId, DelveSender>>>;

pub enum DelveCall {
    Mail(DelveMail<Arc<OnlinePlayer>>),
    Survey(oneshot::Sender<Survey>),
}

#[derive(Default)]
pub struct Survey {
    pub present: Vec<Arc<OnlinePlayer>>,
    pub shared: Shared,
}
