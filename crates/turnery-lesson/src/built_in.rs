//! The lessons that are built in.

/// What `turnery new` writes.
pub const STARTER: &str = include_str!("../lessons/starter.md");

macro_rules! lessons {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../lessons/course/", $name)))),*]
    };
}

/// The file name and the text of each page of the course in computer graphics.
pub const COURSE: &[(&str, &str)] =
    lessons!["index.md", "picking.md", "splines.md", "lathes.md", "light.md", "cameras.md"];
