//! Options that several commands share.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
};

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use turnery::{Backend, Background, Color, Loader, Mapping, Renderer, Result, Scene, Up};

use crate::report;

/// How a FILE becomes a scene.
#[derive(Args, Clone)]
pub struct SceneOptions {
    /// Set a widget or a value; repeat it for more
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    pub set: Vec<(String, String)>,
    /// Run the scene's clock to this time
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = seconds)]
    pub time: f64,
    /// Which axis of a model points up
    #[arg(long, value_name = "AXIS", default_value = "y", ignore_case = true, value_parser = named(&[("y", Up::Y), ("z", Up::Z)]))]
    up: Up,
    /// Cover a model with an image
    #[arg(long, value_name = "IMAGE")]
    pub texture: Option<PathBuf>,
    /// Where a model's texture coordinates come from [default: its own, else planar]
    #[arg(long, value_parser = named(MAPPINGS))]
    mapping: Option<Mapping>,
    /// #rrggbb, [r, g, b], white, black or transparent
    #[arg(long, value_name = "COLOUR", value_parser = background)]
    background: Option<Background>,
    /// Say what draws the picture
    #[arg(long, short)]
    pub verbose: bool,
}

const MAPPINGS: &[(&str, Mapping)] = &[
    ("uv", Mapping::Uv),
    ("planar", Mapping::Planar),
    ("view", Mapping::View),
    ("triplanar", Mapping::Triplanar),
    ("cylindrical", Mapping::Cylindrical),
    ("spherical", Mapping::Spherical),
];

impl SceneOptions {
    /// A loader that applies these options.
    pub fn loader(&self) -> Result<Loader> {
        let loader = Loader::new().up(self.up).time(self.time);
        let loader = self.set.iter().fold(loader, |loader, (name, value)| loader.set(name, value));
        let loader = self.mapping.into_iter().fold(loader, Loader::mapping);
        let loader = self.background.into_iter().fold(loader, Loader::background);
        Ok(self.texture.as_ref().map(turnery::load_texture).transpose()?.into_iter().fold(loader, Loader::texture))
    }

    /// Opens a file, and prints its warnings.
    pub fn load(&self, file: &Path) -> Result<Scene> {
        let mut scene = self.loader()?.load([file])?;
        report::warnings(&mut scene);
        Ok(scene)
    }
}

/// What draws a picture.
#[derive(Args)]
pub struct BackendOption {
    /// auto uses a hardware GPU if there is one, else the CPU
    #[arg(long, default_value = "auto", value_parser = named(&[("auto", Backend::Auto), ("gpu", Backend::Gpu), ("cpu", Backend::Cpu)]))]
    pub backend: Backend,
}

impl BackendOption {
    /// Opens the back end, and with `verbose` says which it is.
    pub fn open(&self, verbose: bool) -> Result<Renderer> {
        let renderer = Renderer::new(self.backend)?;
        report::backend(verbose, &renderer.description());
        Ok(renderer)
    }
}

/// The size of the view.
#[derive(Args, Clone, Copy)]
pub struct SizeOption {
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    pub size: Size,
}

/// A width and a height that a picture can have.
#[derive(Clone, Copy)]
pub struct Size {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |digits: &str| digits.trim().parse().ok().filter(|side| (1..=Renderer::MAX_SIDE).contains(side));
        let size = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some(Self { width: side(width)?, height: side(height)? }));
        size.ok_or_else(|| format!("write it as 800x600, with sides from 1 to {}", Renderer::MAX_SIDE))
    }
}

/// A parser for one of a list of names, which also lists them in the help.
fn named<T: Copy + Send + Sync + 'static>(choices: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).try_map(|name| {
        choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(&name)).map(|choice| choice.1).ok_or("unknown")
    })
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

/// A time or a duration.
pub fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|seconds| (0.0..=1e6).contains(seconds)).ok_or("give seconds from 0 to 1000000")
}

fn background(text: &str) -> Result<Background, &'static str> {
    let components =
        || serde_json::from_str::<[f32; 3]>(text).ok().filter(|rgb| rgb.iter().all(|part| (0.0..=1.0).contains(part)));
    let color = match text {
        "transparent" => return Ok(Background::Transparent),
        "white" => Some(Color::WHITE),
        "black" => Some(Color::BLACK),
        // A shell takes an unquoted # for a comment, so it may be left off.
        _ => format!("#{}", text.trim_start_matches('#')).parse().ok().or_else(|| components().map(Color::from)),
    };
    color.map(Background::Color).ok_or("write it as #rrggbb, [r, g, b] in 0..1, white, black or transparent")
}
