//! The bodies of the targets in `fuzz/`. Each panics on a fault. Not a supported interface.

mod accepted_media;
mod commands;
mod media;
mod packs;
mod players;

pub use commands::commands;
pub use media::media;
pub use packs::{pack, zip};

/// Bytes from a telnet client. The first sets the size of each read.
pub fn telnet(bytes: &[u8]) {
    let [read_size, bytes @ ..] = bytes else { return };
    crate::net::telnet::rig::check_any_bytes(bytes, (*read_size).into());
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_telnet_target_runs() {
        super::telnet(b"\x03\xff\xfd\x56look\r\n\xff\xfe\x56");
    }
}
