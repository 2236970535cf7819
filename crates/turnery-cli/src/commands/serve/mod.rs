//! `turnery serve`.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr, TcpListener},
    path::PathBuf,
    sync::{Arc, Mutex, mpsc},
    time::SystemTime,
};

use oxhttp::{
    Server,
    model::{Body, HeaderValue, Method, Request, Response, StatusCode, header},
};
use turnery::{Error, ErrorKind, Outputs, Page, Result};

use crate::{
    live::{self, Update, locked},
    options::SceneOptions,
    report,
};

const USUAL_PORT: u16 = 8000;
const MAX_CONNECTIONS: usize = 256;

#[derive(clap::Args)]
pub struct Arguments {
    /// Models to show together, or one scene file, lesson or demo:NAME
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The port on 127.0.0.1, or 0 for any [default: 8000 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    scene: SceneOptions,
}

/// What is served until the files first load. Its script shows why they do not.
const EMPTY_PAGE: &str = r#"<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Turnery</title><link rel="icon" href="data:,">
<body><p style="font: 16px system-ui">The scene will show here as soon as its file is mended.</p></body></html>
"#;

/// All that is served.
struct Site {
    html: String,
    /// Tells this page from every other, those of an earlier run too. It is empty until there is a scene.
    version: String,
    /// Why the page is behind its files, if it is.
    notice: String,
}

impl Site {
    fn new(page: &str, version: String) -> Self {
        let script = format!("<script data-version=\"{version}\">\n{}</script>\n</body>", include_str!("follow.js"));
        let (before, after) = page.rsplit_once("</body>").unwrap_or((page, ""));
        Self { html: [before, &script, after].concat(), version, notice: String::new() }
    }

    fn update(&mut self, page: Result<Page>) {
        match page {
            Ok(page) => {
                *self =
                    Self::new(page.html(), SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos().to_string())
            }
            Err(error) => {
                report::failure(&error);
                self.notice = error.to_string();
            }
        }
    }

    fn answer(&self, request: &Request<Body>) -> Response<Body> {
        // Another site could point a name of its own at this machine, and so read the scene.
        let is_local = matches!(request.uri().host(), Some("127.0.0.1" | "localhost"));
        let (status, kind, body) = match request.uri().path() {
            _ if !is_local => (StatusCode::FORBIDDEN, "text/plain", "ask for 127.0.0.1 or localhost\n".to_owned()),
            _ if request.method() != Method::GET => (StatusCode::METHOD_NOT_ALLOWED, "text/plain", String::new()),
            "/" => (StatusCode::OK, "text/html; charset=utf-8", self.html.clone()),
            "/status" => {
                let status = serde_json::json!({"version": self.version, "notice": self.notice});
                (StatusCode::OK, "application/json", status.to_string())
            }
            _ => (StatusCode::NOT_FOUND, "text/plain", "the page is at /\n".to_owned()),
        };
        let mut response = Response::new(Body::from(body));
        *response.status_mut() = status;
        response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(kind));
        response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
        response
    }
}

/// The server does not tell which port it got, so one is found for it.
fn free_address(port: Option<u16>) -> io::Result<SocketAddr> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?.local_addr()
}

/// Whether an edit could put it right, as none can a mistyped name or a build with no player.
fn can_be_mended(error: &Error, files: &[PathBuf]) -> bool {
    let is_in_no_file = error.diagnostics()[0].file().is_none();
    files.iter().all(|file| file.is_file()) && !(is_in_no_file && error.kind() == ErrorKind::Unsupported)
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (sender, updates) = mpsc::channel();
    let files = arguments.files.clone();
    live::follow(files, arguments.scene, Outputs::new(), SceneOptions::page, move |update| _ = sender.send(update));
    let mut pages = updates.into_iter().filter_map(|update| match update {
        Update::Progress(_) => None,
        Update::Opened(page, _) | Update::Reloaded(page) => Some(Ok(page)),
        Update::Failed(error) => Some(Err(error)),
    });
    let site = Arc::new(Mutex::new(Site::new(EMPTY_PAGE, String::new())));
    match pages.next().ok_or_else(|| Error::new("loading stopped"))? {
        Err(error) if !can_be_mended(&error, &arguments.files) => return Err(error),
        first => locked(&site).update(first),
    }

    let served = site.clone();
    let server = Server::new(move |request| locked(&served).answer(request));
    let listen =
        |address| server.bind(address).with_max_concurrent_connections(MAX_CONNECTIONS).spawn().map(|_| address);
    let address = free_address(arguments.port).and_then(listen).map_err(|cause| {
        Error::io(cause).at(format_args!("cannot listen on port {}", arguments.port.unwrap_or(USUAL_PORT)))
    })?;
    report::result(format_args!("http://{address}/"))?;

    pages.for_each(|page| locked(&site).update(page));
    Ok(())
}
