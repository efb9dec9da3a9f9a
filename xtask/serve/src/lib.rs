//! A server of static files, for development and for the studio in a release.

use std::net::Ipv4Addr;
use std::path::Path;

use anyhow::{Context, Result};
use axum::http::{HeaderValue, header::CACHE_CONTROL};
use tower_http::{services::ServeDir, set_header::SetResponseHeaderLayer};

/// Serves a folder on loopback until stopped, after printing the address of one of its pages.
pub fn serve(folder: &Path, page: &str, port: u16) -> Result<()> {
    let always_ask =
        SetResponseHeaderLayer::overriding(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    let files = axum::Router::new().fallback_service(ServeDir::new(folder)).layer(always_ask);
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = (tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await)
            .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
        println!("Open http://{}/{page} (Ctrl+C stops the server)", listener.local_addr()?);
        Ok(axum::serve(listener, files).await?)
    })
}
