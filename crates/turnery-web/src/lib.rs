//! Internal to `turnery`: the HTML around a program that was built for the web.
//!
//! The `turnery-web` command, in this package, builds any program that uses `turnery::App` into such a page.

mod lesson;

use std::io::{self, Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, write::GzEncoder};

pub use self::lesson::LessonDocument;

/// The programs that show a packed scene, each as HTML. A page takes the smallest that will do.
pub struct Players {
    /// For anything.
    pub full: &'static str,
    /// For models alone: it has no scene language.
    pub for_models: &'static str,
}

/// The players, which this build has.
#[cfg(feature = "player")]
pub const PLAYERS: Option<Players> = Some(Players {
    full: include_str!(concat!(env!("OUT_DIR"), "/turnery-player.html")),
    for_models: include_str!(concat!(env!("OUT_DIR"), "/turnery-model-player.html")),
});
/// The players, which this build does not have.
#[cfg(not(feature = "player"))]
pub const PLAYERS: Option<Players> = None;

/// The most that one element may hold: browsers' strings end at 512 MiB, and wasm's memory at 4 GiB.
const MAX_DATA: usize = 300 << 20;

const SCRIPT: &str = concat!(
    include_str!("../page/lzma.js"),
    include_str!("../page/data.js"),
    include_str!("../page/elements.js"),
    include_str!("../page/attention.js"),
    include_str!("../page/controls.js"),
    include_str!("../page/address.js"),
    include_str!("../page/input.js"),
    include_str!("../page/toolbar.js"),
    include_str!("../page/context.js"),
    include_str!("../page/view.js"),
    include_str!("../page/words.js"),
    include_str!("../page/host.js"),
);

/// What shows until the first frame, or for good without JavaScript.
pub struct Still {
    /// A JPEG file.
    pub jpeg: Vec<u8>,
    /// The colour that continues it upward.
    pub top: [u8; 3],
    /// The colour that continues it downward.
    pub bottom: [u8; 3],
}

impl Still {
    /// The `style` and the `src` of an image that shows it.
    pub fn attributes(&self) -> String {
        let [top, bottom] = [self.top, self.bottom].map(|[red, green, blue]| format!("rgb({red} {green} {blue})"));
        format!(r#"style="--top: {top}; --bottom: {bottom}" src="{}""#, data_address("image/jpeg", &self.jpeg))
    }
}

/// An address that holds a file of this media type.
pub fn data_address(kind: &str, bytes: &[u8]) -> String {
    format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes))
}

/// The parts of a page.
#[derive(Default)]
pub struct Document<'a> {
    /// Any text.
    pub title: &'a str,
    /// What the scene shows, in any words.
    pub description: &'a str,
    /// One of the [`Players`], or what the `turnery-web` command made of another program.
    pub program: &'a str,
    /// A picture of the scene.
    pub still: Option<Still>,
    /// The packed scene, which only the player reads.
    pub scene: &'a [u8],
    /// The JPEG files that go with it.
    pub photos: &'a [Vec<u8>],
}

impl Document<'_> {
    /// The page.
    ///
    /// # Errors
    /// If the scene is more than a browser can take.
    pub fn to_html(&self) -> io::Result<String> {
        let title = escaped(self.title);
        let still = self
            .still
            .as_ref()
            .map_or(String::new(), |still| format!(r#"<img id="still" alt="{title}" {}>"#, still.attributes()));
        let data = payload(self.scene, self.photos)?;
        Ok(format!(
            include_str!("../page/page.html"),
            title = title,
            description = escaped(self.description),
            style = include_str!("../page/page.css"),
            still = still,
            script = without_comments(SCRIPT),
            data = data,
            program = self.program,
        ))
    }
}

/// Text, made safe to stand in an element or an attribute.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Drops indentation, and the lines that hold only a comment or nothing. No string in the script may span lines.
fn without_comments(script: &str) -> String {
    let is_comment = |line: &str| {
        let ends_in_code = line.split_once("*/").is_some_and(|(_, rest)| !rest.is_empty());
        line.starts_with("//") || ["/*", "* ", "*/"].iter().any(|start| line.starts_with(start)) && !ends_in_code
    };
    let lines = script.lines().map(str::trim).filter(|line| !(matches!(*line, "" | "*") || is_comment(line)));
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// The elements that hold a packed scene.
fn payload(scene: &[u8], photos: &[Vec<u8>]) -> io::Result<String> {
    [element("scene", &gzipped(scene)?)].into_iter().chain(photos.iter().map(|photo| element("photo", photo))).collect()
}

fn gzipped(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish()
}

fn element(class: &str, bytes: &[u8]) -> io::Result<String> {
    if bytes.len() > MAX_DATA {
        let (size, limit) = (bytes.len() >> 20, MAX_DATA >> 20);
        return Err(io::Error::other(format!("the scene packs to {size} MiB, and a page holds at most {limit} MiB")));
    }
    Ok(format!(
        "<script class=\"{class}\" type=\"application/octet-stream\">{}</script>\n",
        BASE64_STANDARD.encode(bytes)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_stay_text() {
        let title = "</title></pre><b a=\"&lt;\">{script}";
        let still = Some(Still { jpeg: Vec::new(), top: [0; 3], bottom: [0; 3] });
        let html = Document { title, description: title, still, ..Default::default() }.to_html().unwrap();
        assert_eq!(html.matches("&lt;/title&gt;&lt;/pre&gt;&lt;b a=&quot;&amp;lt;&quot;&gt;{script}").count(), 5);
        assert!(!html.contains("<b a="));
    }
}
