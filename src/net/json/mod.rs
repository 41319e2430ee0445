//! The JSON protocol that the web client speaks over a WebSocket.

mod frames;
#[cfg(test)]
mod typescript;
