//! The certificate of the TLS port.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};

use super::options::TlsOptions;

/// When the certificate and the key were last changed.
type Stamps = [Option<SystemTime>; 2];

pub struct Certificate {
    files: TlsOptions,
    loaded: Mutex<(Stamps, TlsAcceptor)>,
}

impl Certificate {
    pub fn load(files: &TlsOptions) -> Result<Arc<Self>, String> {
        let loaded = Mutex::new((stamps(files), read(files)?));
        Ok(Arc::new(Self { files: files.clone(), loaded }))
    }

    /// Takes up a renewed certificate, so that renewal needs no restart.
    pub fn acceptor(&self) -> TlsAcceptor {
        let now = stamps(&self.files);
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if std::mem::replace(&mut loaded.0, now) != now {
            match read(&self.files) {
                Ok(renewed) => loaded.1 = renewed,
                Err(problem) => tracing::warn!("{problem} The earlier certificate stays in use."),
            }
        }
        loaded.1.clone()
    }
}

fn stamps(files: &TlsOptions) -> Stamps {
    [&files.certificate, &files.key].map(|path| path.metadata().ok()?.modified().ok())
}

fn read(files: &TlsOptions) -> Result<TlsAcceptor, String> {
    let unreadable = |what: &str, path: &Path, cause: &dyn std::fmt::Display| {
        let path = path.display();
        format!("cannot read the TLS {what} {path}: {cause}. Set tls.{what} to a PEM file.")
    };
    let chain: Vec<_> = CertificateDer::pem_file_iter(&files.certificate)
        .and_then(Iterator::collect)
        .map_err(|error| unreadable("certificate", &files.certificate, &error))?;
    if chain.is_empty() {
        return Err(unreadable("certificate", &files.certificate, &"it holds no certificate"));
    }
    let key = PrivateKeyDer::from_pem_file(&files.key)
        .map_err(|error| unreadable("key", &files.key, &error))?;
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but is light to build")]
    let config = ServerConfig::builder_with_provider(Arc::new(ring::default_provider()))
        .with_safe_default_protocol_versions()
        .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key));
    config.map(|config| Arc::new(config).into()).map_err(|error| {
        let (certificate, key) = (files.certificate.display(), files.key.display());
        format!("cannot use {certificate} with {key}: {error}. Give the certificate's own key.")
    })
}
