//! A player's own address, as a trusted proxy tells it.

use std::io;
use std::net::{IpAddr, SocketAddr};

use ipnet::IpNet;
use tokio::io::{AsyncRead, AsyncReadExt};

const V2_SIGNATURE: &[u8; 12] = b"\r\n\r\n\0\r\nQUIT\n";
const V1_LONGEST: usize = 107;

pub fn is_trusted(proxies: &[IpNet], peer: IpAddr) -> bool {
    proxies.iter().any(|network| network.contains(&peer))
}

/// Follows `X-Forwarded-For` from the right for as long as the speaker is a trusted proxy.
/// Whatever stands further left is the client's own claim.
pub fn client_address<'a>(
    proxies: &[IpNet],
    peer: IpAddr,
    headers: impl DoubleEndedIterator<Item = &'a [u8]>,
) -> IpAddr {
    let hops = headers.rev().flat_map(|header| header.rsplit(|&byte| byte == b','));
    let mut speaker = peer;
    for hop in hops.map_while(parse_hop) {
        if !is_trusted(proxies, speaker) {
            break;
        }
        speaker = hop;
    }
    speaker
}

fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let with_port = || hop.parse::<SocketAddr>().ok().map(|address| address.ip());
    Some(hop.parse().ok().or_else(with_port)?.to_canonical())
}

/// Reads a PROXY header of either version, and not a byte more. `None` means that the proxy
/// speaks for itself, as in a health check.
pub async fn read_proxy_header(from: &mut (impl AsyncRead + Unpin)) -> io::Result<Option<IpAddr>> {
    let mut start = [0; V2_SIGNATURE.len()];
    from.read_exact(&mut start).await?;
    let source = if start == *V2_SIGNATURE {
        let [command, family] = from.read_u16().await?.to_be_bytes();
        let mut rest = vec![0; from.read_u16().await?.into()];
        from.read_exact(&mut rest).await?;
        v2_source(command, family, &rest)
    } else {
        let mut line = start.to_vec();
        while line.starts_with(b"PROXY ") && !line.ends_with(b"\n") && line.len() < V1_LONGEST {
            line.push(from.read_u8().await?);
        }
        v1_source(&line)
    };
    let source = source.ok_or_else(|| io::Error::other("a trusted proxy sent no PROXY header"))?;
    Ok(source.map(|address| address.to_canonical()))
}

fn v1_source(line: &[u8]) -> Option<Option<IpAddr>> {
    let fields = str::from_utf8(line).ok()?.strip_prefix("PROXY ")?.strip_suffix("\r\n")?;
    match fields.split(' ').collect::<Vec<_>>()[..] {
        ["TCP4" | "TCP6", source, _, _, _] => source.parse().ok().map(Some),
        ["UNKNOWN", ..] => Some(None),
        _ => None,
    }
}

fn v2_source(command: u8, family: u8, addresses: &[u8]) -> Option<Option<IpAddr>> {
    match (command, family >> 4, addresses.len()) {
        (0x21, 1, 12..) => Some(addresses.first_chunk::<4>().copied().map(IpAddr::from)),
        (0x21, 2, 36..) => Some(addresses.first_chunk::<16>().copied().map(IpAddr::from)),
        (0x20, _, _) | (0x21, 0 | 3, _) => Some(None),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forwarded_addresses_are_read_from_the_right_and_only_from_proxies() {
        let proxies = ["10.0.0.0/8".parse().unwrap()];
        for (peer, headers, client) in [
            ("192.0.2.9", &["198.51.100.1"][..], "192.0.2.9"),
            ("10.0.0.1", &[], "10.0.0.1"),
            ("10.0.0.1", &["203.0.113.66, 198.51.100.1"], "198.51.100.1"),
            ("10.0.0.1", &["203.0.113.66", "198.51.100.1 , 10.0.0.2"], "198.51.100.1"),
            ("10.0.0.1", &["198.51.100.1, unknown"], "10.0.0.1"),
            ("10.0.0.1", &["[2001:db8::7]:443"], "2001:db8::7"),
            ("10.0.0.1", &["::ffff:198.51.100.1"], "198.51.100.1"),
        ] {
            let lines = headers.iter().map(|header| header.as_bytes());
            let found = client_address(&proxies, peer.parse().unwrap(), lines);
            assert_eq!(found.to_string(), client, "{headers:?} from {peer}");
        }
    }

    fn v2(command: u8, family: u8, rest: &[u8]) -> Vec<u8> {
        [V2_SIGNATURE, &[command, family, 0, rest.len() as u8][..], rest].concat()
    }

    #[tokio::test]
    async fn a_proxy_header_is_consumed_exactly() {
        let with_extension = [198, 51, 100, 1, 10, 0, 0, 1, 0, 1, 0, 2, 4, 0, 1, 9];
        let mut six = [0; 36];
        six[15] = 1;
        for (header, source) in [
            (b"PROXY TCP4 198.51.100.1 10.0.0.1 1 2\r\n".to_vec(), Some("198.51.100.1")),
            (b"PROXY TCP6 2001:db8::7 ::1 1 2\r\n".to_vec(), Some("2001:db8::7")),
            (b"PROXY UNKNOWN\r\n".to_vec(), None),
            (v2(0x21, 0x11, &with_extension), Some("198.51.100.1")),
            (v2(0x21, 0x21, &six), Some("::1")),
            (v2(0x20, 0, &[]), None),
        ] {
            let sent = [&header[..], b"look"].concat();
            let mut stream = &sent[..];
            let found = read_proxy_header(&mut stream).await.unwrap();
            assert_eq!(found, source.map(|address| address.parse().unwrap()));
            assert_eq!(stream, b"look");
        }
    }

    #[tokio::test]
    async fn anything_else_is_refused() {
        for sent in [
            b"guest Ada scholar\r\n".to_vec(),
            b"PROXY TCP4 nowhere 10.0.0.1 1 2\r\n".to_vec(),
            format!("PROXY UNKNOWN {}\r\n", "x".repeat(200)).into_bytes(),
            v2(0x21, 0x11, &[198, 51, 100, 1]),
            v2(0x31, 0x11, &[0; 12]),
        ] {
            assert!(read_proxy_header(&mut &sent[..]).await.is_err(), "{sent:?}");
        }
    }
}
