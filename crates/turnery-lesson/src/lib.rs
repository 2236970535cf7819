//! Internal to `turnery`: from a lesson's Markdown to its HTML.
//!
//! An [`Article`] is parsed, and tells which figures it wants. Once its caller has loaded them, it is rendered: each live
//! number is then checked, and given the value that it starts with. Nothing here touches a file.

mod article;
mod built_in;
mod code;
mod figure;
mod front_matter;
mod link;
mod live;
mod math;
mod render;

pub use article::{Article, Origin, Request};
pub use built_in::{COURSE, STARTER};
pub use figure::{Figure, still_marker};
pub use render::Rendered;
