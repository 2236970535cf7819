//! The HTML around a lesson's text.

use std::io;

use crate::{Document, data_address, element, escaped, gzipped, payload, without_comments};

const SCRIPT: &str = concat!(
    include_str!("../page/lzma.js"),
    include_str!("../page/data.js"),
    include_str!("../page/elements.js"),
    include_str!("../page/address.js"),
    include_str!("../page/context.js"),
    include_str!("../lesson/reading.js"),
    include_str!("../lesson/screens.js"),
    include_str!("../lesson/figures.js"),
    include_str!("../lesson/prose.js"),
    include_str!("../lesson/handles.js"),
    include_str!("../lesson/host.js"),
);

/// The parts of a lesson's page.
pub struct LessonDocument<'a> {
    /// Any text.
    pub title: &'a str,
    /// A BCP 47 tag.
    pub language: &'a str,
    /// HTML.
    pub body: &'a str,
    /// The full player, or nothing if there is no figure.
    pub program: &'a str,
    /// The packed scene of each figure in turn, and the JPEG files that go with it.
    pub figures: &'a [(Vec<u8>, Vec<Vec<u8>>)],
}

/// It comes after the text, which then need not wait for it.
fn math_font() -> String {
    let address = data_address("font/woff2", include_bytes!("../lesson/fonts/math.woff2"));
    let credit = "From Latin Modern Math, by the GUST e-foundry, under the GUST Font License";
    format!("<style>/* {credit} */ @font-face {{ font-family: \"Lesson Math\"; src: url({address}); }}</style>\n")
}

impl LessonDocument<'_> {
    /// The page.
    ///
    /// # Errors
    /// If a scene is more than a browser can take.
    pub fn to_html(&self) -> io::Result<String> {
        let mut data = String::new();
        for (scene, photos) in self.figures {
            data += &format!("<div class=\"payload\" hidden>{}</div>\n", payload(scene, photos)?);
        }
        if !self.figures.is_empty() {
            // Each figure is worked in a frame that holds a page with no program and no scene.
            data += &element("frame", &gzipped(Document::default().to_html()?.as_bytes())?)?;
        }
        Ok(format!(
            include_str!("../lesson/lesson.html"),
            title = escaped(self.title),
            language = escaped(self.language),
            style = include_str!("../lesson/lesson.css"),
            body = self.body,
            font = if self.body.contains("<math") { math_font() } else { String::new() },
            script = without_comments(SCRIPT),
            data = data,
            program = self.program,
        ))
    }
}
