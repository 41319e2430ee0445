//! What players say to one another.

use crate::rules::wire;

wire! {
    pub struct Chat {
        pub channel: Channel,
        pub speaker: String,
        /// Whether the viewer is the speaker.
        pub own: bool,
        /// Who a `tell` is for.
        pub to: Option<String>,
        #[serde(rename = "words")]
        pub text: String,
        /// When it was said, in Unix milliseconds by the server's clock.
        pub at: u64,
        /// How many seconds ago that was, if it is being told again. The viewer may have seen it.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub ago: Option<u64>,
    }

    #[derive(Copy)]
    pub enum Channel {
        Say,
        Emote,
        Party,
        Tell,
        Announce,
    }
}

impl Chat {
    pub fn is_the_same_remark(&self, other: &Self) -> bool {
        (self.at, &self.speaker, &self.text) == (other.at, &other.speaker, &other.text)
    }
}
