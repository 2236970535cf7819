//! A figure's element.

use turnery_core::scene::Scene;
use turnery_web::escaped;

use crate::code;

/// A figure that has been loaded.
pub struct Figure {
    /// What expressions call it.
    pub name: String,
    /// `None` if it could not be loaded, which has been reported.
    pub scene: Option<Scene>,
    /// Its scene file, unless it is a model.
    pub source: Option<String>,
}

/// What stands in the HTML for the attributes of a figure's still picture. No text of a lesson can spell it.
pub fn still_marker(index: usize) -> String {
    format!("<still {index}>")
}

impl Figure {
    /// `caption` is HTML, and `words` is the same as plain text.
    pub(crate) fn to_html(&self, index: usize, caption: &str, words: &str) -> String {
        let (number, description) = (index + 1, self.scene.as_ref().map_or("", Scene::description));
        let alt = format!("Figure {number}. {}", if description.is_empty() { words } else { description });
        let source = self.source.as_ref().map(|source| code::block(source, "toml"));
        let source =
            source.map_or(String::new(), |source| format!("<details><summary>Source</summary>{source}</details>"));
        format!(
            "<figure id=\"figure-{name}\" data-name=\"{name}\"><div class=\"stage\"><img alt=\"{}\" {}></div>\n\
             <figcaption><b>Figure {number}.</b> {caption}{source}</figcaption></figure>\n",
            escaped(alt.trim_end()),
            still_marker(index),
            name = escaped(&self.name),
        )
    }
}
