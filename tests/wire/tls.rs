//! The TLS port. The keys in `tests/cases/tls` are for these tests alone.

use std::io::{self, Read, Write};
use std::net::SocketAddr;
use std::sync::Arc;

use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

use crate::common::client::dial;
use crate::common::host::Setup;
use crate::common::{assert_has, project};

fn install(setup: &Setup, file: &str, name: &str) {
    let pem = std::fs::read(project("tests/cases/tls").join(file)).unwrap();
    std::fs::write(setup.folder().join(name), pem).unwrap();
}

fn setup() -> Setup {
    let setup = Setup::new().set("tls.address=127.0.0.1:0");
    install(&setup, "first.crt", "hold.crt");
    install(&setup, "first.key", "hold.key");
    setup.set("tls.certificate=hold.crt").set("tls.key=hold.key")
}

/// Logs in and quits, trusting only the named certificate.
fn visit(address: SocketAddr, trusted: &str, name: &str) -> io::Result<String> {
    let mut roots = RootCertStore::empty();
    let path = project("tests/cases/tls").join(trusted);
    roots.add(CertificateDer::from_pem_file(path).unwrap()).unwrap();
    #[allow(deprecated, reason = "the provider that the server is built with")]
    let builder = ClientConfig::builder_with_provider(Arc::new(ring::default_provider()));
    let builder = builder.with_safe_default_protocol_versions().unwrap();
    let config = Arc::new(builder.with_root_certificates(roots).with_no_client_auth());
    let client = ClientConnection::new(config, "localhost".try_into().unwrap()).unwrap();
    let mut stream = StreamOwned::new(client, dial(address));
    stream.write_all(format!("guest {name}\r\nquit\r\n").as_bytes())?;
    let mut said = Vec::new();
    stream.read_to_end(&mut said)?;
    Ok(String::from_utf8_lossy(&said).into())
}

#[test]
fn people_play_over_tls_and_a_renewed_certificate_needs_no_restart() {
    let mut host = setup().start();
    let address = host.address("telnets://");
    assert_has(&visit(address, "first.crt", "Ada").unwrap(), "Toll Porch");
    assert!(visit(address, "second.crt", "Bo").is_err());

    install(&host.setup, "second.crt", "hold.crt");
    assert_has(&visit(address, "first.crt", "Cy").unwrap(), "Toll Porch");
    host.expect_log("The earlier certificate stays in use");
    install(&host.setup, "second.key", "hold.key");
    assert_has(&visit(address, "second.crt", "Di").unwrap(), "Toll Porch");
}

#[test]
fn a_wrong_file_is_named() {
    assert_has(&setup().set("tls.key=absent.key").refusal(), "cannot read the TLS key absent.key");
    assert_has(&setup().set("tls.certificate=hold.key").refusal(), "it holds no certificate");
}
