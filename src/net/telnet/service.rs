//! What all telnet connections share.

use super::mccp::Compressors;
use crate::server::Census;

pub struct TelnetService {
    pub max_line_bytes: usize,
    pub compressors: Compressors,
    pub census: Box<dyn Fn() -> Census + Send + Sync>,
    pub port: u16,
    pub tls_port: Option<u16>,
}
