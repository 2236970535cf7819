//! The built-in scenes.

use turnery_core::error::{Error, ErrorKind, Result};

use crate::diagnostic::{closest, one_of};

/// A built-in scene file, which opens as `demo:NAME`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Demo {
    name: &'static str,
    source: &'static str,
}

macro_rules! demos {
    ($($name:literal),*) => {
        &[$(Demo { name: $name, source: include_str!(concat!("../demos/", $name, ".toml")) }),*]
    };
}

impl Demo {
    /// Every demo, the simplest first.
    pub fn all() -> &'static [Self] {
        demos![
            "starter",
            "vases",
            "teapot",
            "pearls",
            "necklace",
            "blocks",
            "walker",
            "desk",
            "plotter",
            "pendulum",
            "engine",
            "phong-lab",
            "paints",
            "shadow-lab",
            "bricks"
        ]
    }

    /// The demo with this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn named(name: &str) -> Result<Self> {
        Self::all().iter().copied().find(|demo| demo.name == name).ok_or_else(|| {
            let names = || Self::all().iter().map(Self::name);
            let help = closest(name, names()).map(|meant| format!("did you mean `{meant}`?"));
            let help = help.unwrap_or_else(|| format!("choose {}", one_of(names())));
            Error::of(ErrorKind::NotFound, format_args!("there is no demo named `{name}`; {help}"))
        })
    }

    /// What follows `demo:`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line on what it shows.
    pub fn summary(&self) -> &'static str {
        self.source.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// Its scene file.
    pub fn source(&self) -> &'static str {
        self.source
    }
}
