//! A player's own address, as a trusted proxy tells it.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use ipnet::IpNet;
use ppp::{v1, v2};
use tokio::io::{AsyncRead, AsyncReadExt};

const V1_LONGEST: usize = 107;

/// Listing 127.0.0.1 covers ::1, since a proxy that is pointed at `localhost` may use either.
pub fn is_trusted(proxies: &[IpNet], peer: IpAddr) -> bool {
    let is_listed = |peer: IpAddr| proxies.iter().any(|network| network.contains(&peer));
    is_listed(peer) || (peer == Ipv6Addr::LOCALHOST && is_listed(Ipv4Addr::LOCALHOST.into()))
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
    let mut start = vec![0; v2::PROTOCOL_PREFIX.len()];
    from.read_exact(&mut start).await?;
    let source = match start == v2::PROTOCOL_PREFIX {
        true => read_binary_header(start, from).await?,
        false => read_text_header(start, from).await?,
    };
    Ok(source.map(|address| address.to_canonical()))
}

async fn read_binary_header(
    mut bytes: Vec<u8>,
    from: &mut (impl AsyncRead + Unpin),
) -> io::Result<Option<IpAddr>> {
    let fixed @ [_, _, high, low] = from.read_u32().await?.to_be_bytes();
    bytes.extend(fixed);
    from.take(u16::from_be_bytes([high, low]).into()).read_to_end(&mut bytes).await?;
    let header = v2::Header::try_from(&bytes[..]).map_err(io::Error::other)?;
    Ok(match (header.command, header.addresses) {
        (v2::Command::Proxy, v2::Addresses::IPv4(ends)) => Some(ends.source_address.into()),
        (v2::Command::Proxy, v2::Addresses::IPv6(ends)) => Some(ends.source_address.into()),
        _ => None,
    })
}

async fn read_text_header(
    mut line: Vec<u8>,
    from: &mut (impl AsyncRead + Unpin),
) -> io::Result<Option<IpAddr>> {
    while line.starts_with(b"PROXY ") && !line.ends_with(b"\n") && line.len() < V1_LONGEST {
        line.push(from.read_u8().await?);
    }
    Ok(match v1::Header::try_from(&line[..]).map_err(io::Error::other)?.addresses {
        v1::Addresses::Tcp4(ends) => Some(ends.source_address.into()),
        v1::Addresses::Tcp6(ends) => Some(ends.source_address.into()),
        v1::Addresses::Unknown => None,
    })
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

    #[test]
    fn a_proxy_on_this_machine_is_trusted_in_both_families() {
        let trusts =
            |listed: &str| is_trusted(&[listed.parse().unwrap()], Ipv6Addr::LOCALHOST.into());
        assert!(trusts("127.0.0.1/32") && !trusts("10.0.0.0/8"));
    }

    fn v2(command: u8, family: u8, rest: &[u8]) -> Vec<u8> {
        [v2::PROTOCOL_PREFIX, &[command, family, 0, rest.len() as u8][..], rest].concat()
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
            (b"PROXY UNKNOWN ::1 ::1 1 2\r\n".to_vec(), None),
            (v2(0x20, 0x11, &with_extension), None),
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
