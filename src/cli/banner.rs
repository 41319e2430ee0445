//! What the server prints when it is ready: addresses that people can really use.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use crate::net::BoundPorts;

pub struct Banner {
    telnet: SocketAddr,
    web: SocketAddr,
    tls: Option<SocketAddr>,
    metrics: Option<SocketAddr>,
    /// This machine's addresses, the likeliest to be the home network's first.
    interfaces: Vec<IpAddr>,
    /// The host's `access.web_url`.
    chosen_url: Option<String>,
}

impl Banner {
    pub fn new(ports: &BoundPorts, chosen_url: Option<String>) -> Self {
        let (telnet, web) = (ports.telnet_address, ports.web_address);
        let (tls, metrics) = (ports.tls_address, ports.metrics_address);
        let mut bound = [Some(telnet), Some(web), tls, metrics].into_iter().flatten();
        let everywhere = bound.any(|address| address.ip().is_unspecified());
        let interfaces = if everywhere { interfaces() } else { Vec::new() };
        Self { telnet, web, tls, metrics, interfaces, chosen_url }
    }

    /// Where to send other people's browsers.
    pub fn web_url(&self) -> String {
        self.chosen_url.clone().unwrap_or_else(|| format!("http://{}", self.best(self.web)))
    }

    /// Scripts read the first two lines.
    pub fn text(&self, host_code: Option<&str>, colour: bool) -> String {
        let mut lines = vec![
            format!("telnet://{}", self.best(self.telnet)),
            format!("http://{}", self.best(self.web)),
        ];
        lines.extend(self.tls.map(|tls| format!("telnets://{}", self.best(tls))));
        lines.extend(self.metrics.map(|at| format!("metrics: http://{}/metrics", self.best(at))));
        lines.push(String::new());
        lines.extend(self.directions(colour));
        lines.extend(
            host_code
                .map(|code| format!("To become this server's host, log in and type: host {code}")),
        );
        lines.push("Ctrl-C stops the server. Every move is already saved.\n".into());
        lines.join("\n")
    }

    fn directions(&self, colour: bool) -> Vec<String> {
        if self.web.ip().is_loopback() && self.chosen_url.is_none() {
            return vec![
                "Open that page to play. To let other machines join, use --public.".into(),
            ];
        }
        let url = self.web_url();
        let mut lines = vec![format!("Others can join at {url}, or scan this:")];
        lines.extend(qr_code(&url, colour));
        if self.web.ip().is_unspecified() {
            let others = self.interfaces.iter().skip(1).map(IpAddr::to_string).collect::<Vec<_>>();
            if self.interfaces.is_empty() {
                lines.push("This machine is on no network at present, so only it can.".into());
            } else if !others.is_empty() {
                lines.push(format!("This machine's other addresses: {}", others.join(", ")));
            }
        }
        lines
    }

    /// Nobody can connect to 0.0.0.0, so name an interface in its place.
    fn best(&self, bound: SocketAddr) -> SocketAddr {
        if !bound.ip().is_unspecified() {
            return bound;
        }
        let interface = self.interfaces.first().copied();
        SocketAddr::new(interface.unwrap_or(Ipv4Addr::LOCALHOST.into()), bound.port())
    }
}

fn interfaces() -> Vec<IpAddr> {
    let all = if_addrs::get_if_addrs().unwrap_or_default();
    ranked(all.iter().map(|interface| (interface.name.as_str(), interface.ip())))
}

/// Private networks first, and those of containers and tunnels last.
fn ranked<'a>(interfaces: impl Iterator<Item = (&'a str, IpAddr)>) -> Vec<IpAddr> {
    const VIRTUAL: [&str; 9] =
        ["docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg"];
    let mut usable: Vec<_> = interfaces
        .filter_map(|(name, ip)| match ip {
            IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => Some((name, ip)),
            _ => None,
        })
        .collect();
    usable.sort_by_key(|(name, ip)| {
        (VIRTUAL.iter().any(|prefix| name.to_lowercase().starts_with(prefix)), !ip.is_private())
    });
    usable.into_iter().map(|(_, ip)| ip.into()).collect()
}

/// Blocks are the light squares. With colour, that holds on a light terminal too.
fn qr_code(url: &str, colour: bool) -> Vec<String> {
    let Ok(code) = QrCode::new(url) else { return Vec::new() };
    let picture = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    let (white, black) = (anstyle::AnsiColor::BrightWhite, anstyle::AnsiColor::Black);
    let style = if colour { white.on(black) } else { anstyle::Style::new() };
    picture.lines().map(|line| format!("{style}{line}{style:#}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn banner(bound: &str, interfaces: &[(&str, &str)]) -> Banner {
        Banner {
            telnet: format!("{bound}:4000").parse().unwrap(),
            web: format!("{bound}:4080").parse().unwrap(),
            tls: None,
            metrics: None,
            interfaces: ranked(interfaces.iter().map(|(name, ip)| (*name, ip.parse().unwrap()))),
            chosen_url: None,
        }
    }

    #[test]
    fn a_public_server_names_the_home_network_and_draws_a_code() {
        let interfaces = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "192.168.1.5")];
        let text = banner("0.0.0.0", &interfaces).text(Some("ABC123"), false);
        assert!(text.starts_with("telnet://192.168.1.5:4000\nhttp://192.168.1.5:4080\n"), "{text}");
        assert!(text.contains("████") && text.contains("other addresses: 172.17.0.1"), "{text}");
        assert!(text.contains("host ABC123") && !text.contains('\x1b'), "{text}");
    }

    #[test]
    fn a_public_server_with_no_network_says_so() {
        let text = banner("0.0.0.0", &[]).text(None, false);
        assert!(text.starts_with("telnet://127.0.0.1:4000\n") && text.contains("no network"));
    }

    #[test]
    fn a_private_server_draws_a_code_only_for_a_chosen_address() {
        let mut banner = banner("127.0.0.1", &[]);
        assert!(!banner.text(None, false).contains('█'));
        banner.chosen_url = Some("https://example.org".into());
        assert!(banner.text(None, false).contains("join at https://example.org, or scan this:\n█"));
    }
}
