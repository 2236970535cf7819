//! Internal to `turnery`: the HTML around a program that was built for the web.
//!
//! The `turnery-web` command, in this package, builds any program that uses `turnery::App` into such a page.

use std::io::{self, Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, write::GzEncoder};

/// The program that shows a packed scene, as [`program`] wraps it.
#[cfg(feature = "player")]
pub const PLAYER: Option<&str> = Some(include_str!(concat!(env!("OUT_DIR"), "/player.html")));
/// The program that shows a packed scene, which this build does not have.
#[cfg(not(feature = "player"))]
pub const PLAYER: Option<&str> = None;

/// The most that one element may hold: browsers' strings end at 512 MiB, and wasm's memory at 4 GiB.
const MAX_DATA: usize = 300 << 20;

const SCRIPT: &str = concat!(
    include_str!("../page/data.js"),
    include_str!("../page/controls.js"),
    include_str!("../page/address.js"),
    include_str!("../page/view.js"),
    include_str!("../page/host.js"),
);

/// What shows until the first frame, or for good without WebGL2.
pub struct Still {
    /// A JPEG file.
    pub jpeg: Vec<u8>,
    /// The colour that continues it upward.
    pub top: [u8; 3],
    /// The colour that continues it downward.
    pub bottom: [u8; 3],
}

/// The parts of a page.
#[derive(Default)]
pub struct Document<'a> {
    /// Any text.
    pub title: &'a str,
    /// From [`program`].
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
        let still = self.still.as_ref().map_or(String::new(), |Still { jpeg, top, bottom }| {
            let [top, bottom] = [top, bottom].map(|[red, green, blue]| format!("rgb({red} {green} {blue})"));
            let style = format!("--top: {top}; --bottom: {bottom}");
            let source = BASE64_STANDARD.encode(jpeg);
            format!(r#"<img id="still" alt="{title}" style="{style}" src="data:image/jpeg;base64,{source}">"#)
        });
        let mut data = element("scene", &gzipped(self.scene, Compression::default())?)?;
        for photo in self.photos {
            data += &element("photo", photo)?;
        }
        Ok(format!(
            include_str!("../page/page.html"),
            title = title,
            style = include_str!("../page/page.css"),
            still = still,
            script = SCRIPT,
            data = data,
            program = self.program,
        ))
    }
}

/// Wraps what wasm-bindgen made of a program, with the licence notices of all that is in it.
///
/// # Errors
/// If the glue cannot stand inside a page.
pub fn program(wasm: &[u8], glue: &str, notices: &str) -> io::Result<String> {
    if ["</script", "<!--"].iter().any(|markup| glue.to_lowercase().contains(markup)) {
        return Err(io::Error::other("the program's JavaScript bindings hold `</script` or `<!--`"));
    }
    let (wasm, notices) = (element("wasm", &gzipped(wasm, Compression::best())?)?, escaped(notices));
    Ok(format!(
        "{wasm}<script type=\"module\">\n{glue}\nturneryHost.boot(__wbg_init);\n</script>\n\
         <pre id=\"licences\" hidden>\n{notices}</pre>\n"
    ))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn gzipped(bytes: &[u8], level: Compression) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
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
    fn titles_and_notices_stay_text() {
        let text = "</title></pre><b a=\"&lt;\">{script}";
        let program = program(b"", "", text).unwrap();
        let still = Some(Still { jpeg: Vec::new(), top: [0; 3], bottom: [0; 3] });
        let html = Document { title: text, program: &program, still, ..Default::default() }.to_html().unwrap();
        assert_eq!(html.matches("&lt;/title&gt;&lt;/pre&gt;&lt;b a=&quot;&amp;lt;&quot;&gt;{script}").count(), 4);
        assert!(!html.contains("<b a="));
    }

    #[test]
    fn glue_that_would_end_its_element_is_refused() {
        assert!(program(b"", "const tag = '</SCRIPT>';", "").is_err());
    }
}
