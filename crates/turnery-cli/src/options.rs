//! Options that several commands share.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
};

use clap::{
    Args, FromArgMatches,
    builder::{PossibleValuesParser, TypedValueParser},
};
use turnery::{Backend, Background, Error, ErrorKind, Info, Loader, Mapping, Outputs, Page, Renderer, Result, Scene};

use crate::{
    model_options::{ModelOptions, color},
    report, signals,
};

/// How a FILE becomes a scene.
#[derive(Args, Clone)]
pub struct SceneOptions {
    /// Set a widget or a value; repeat it for more
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    pub set: Vec<(String, String)>,
    /// Run the scene's clock to this time
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = seconds)]
    pub time: f64,
    /// Cover a model with an image
    #[arg(long, value_name = "IMAGE", help_heading = "Look")]
    texture: Option<PathBuf>,
    /// Where a model's texture coordinates come from [default: its own, else planar]
    #[arg(long, value_parser = named(MAPPINGS), help_heading = "Look")]
    mapping: Option<Mapping>,
    /// #rrggbb, [r, g, b], white, black or transparent
    #[arg(long, value_name = "COLOUR", value_parser = background, help_heading = "Look")]
    background: Option<Background>,
    /// Say what draws the picture
    #[arg(long, short)]
    pub verbose: bool,
    #[command(flatten)]
    pub model: ModelOptions,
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
        self.loader_reporting(|_| {})
    }

    /// As [`Self::loader`], and `outputs` keeps every file that it reads.
    pub fn loader_protecting(&self, outputs: &Outputs) -> Result<Loader> {
        let outputs = outputs.clone();
        self.loader_reporting(move |file| outputs.protect(file))
    }

    /// As [`Self::loader`], and `on_file` hears of every file before it is read.
    pub fn loader_reporting(&self, on_file: impl Fn(&Path) + Send + Sync + 'static) -> Result<Loader> {
        let mut loader = self.model.apply(Loader::new().time(self.time))?;
        for (name, value) in &self.set {
            loader = loader.set(name, value);
        }
        if let Some(mapping) = self.mapping {
            loader = loader.mapping(mapping);
        }
        if let Some(background) = self.background {
            loader = loader.background(background);
        }
        if let Some(image) = &self.texture {
            on_file(image);
            loader = loader.texture(turnery::load_texture(image)?);
        }
        Ok(loader.on_file(on_file))
    }

    /// Opens files as a scene, and prints its warnings.
    pub fn scene(&self, loader: &Loader, files: &[PathBuf]) -> Result<Scene> {
        let mut scene = loader.load(files)?;
        report::warnings(&mut scene);
        let dresses = (self.texture.is_some() || self.mapping.is_some()) && !is_scene_file(&files[0]);
        if dresses && Info::of(&scene).textures == 0 {
            let (option, lack) = if self.texture.is_some() { ("texture", "surface") } else { ("mapping", "texture") };
            report::warning(format_args!(
                "--{option} has no effect on {}, which has no {lack}",
                report::name(&files[0])
            ));
        }
        Ok(scene)
    }

    /// Makes a web page of files, and prints its warnings.
    pub fn page(&self, loader: &Loader, files: &[PathBuf]) -> Result<Page> {
        loader.clone().inspector(true).page(files).inspect(|page| page.warnings().iter().for_each(report::warning))
    }
}

/// A loader that applies options such as `--up=z`. `outputs` keeps every file that it reads.
///
/// # Errors
/// If an option is unknown or has a bad value.
pub fn loader_for(options: &[String], outputs: &Outputs) -> Result<Loader> {
    let parser = SceneOptions::augment_args(clap::Command::new("turnery").no_binary_name(true).disable_help_flag(true));
    let parsed = parser.try_get_matches_from(options).and_then(|matches| SceneOptions::from_arg_matches(&matches));
    let refusal = |error: clap::Error| {
        let text = error.to_string();
        Error::of(ErrorKind::Invalid, text.trim_start_matches("error: ").split("Usage:").next().unwrap_or("").trim())
    };
    parsed.map_err(refusal)?.loader_protecting(outputs)
}

/// Whether a FILE is a scene file or a demo, and not a model.
pub fn is_scene_file(file: &Path) -> bool {
    has_extension(file, "toml") || file.to_string_lossy().starts_with("demo:")
}

/// Whether a FILE is a lesson.
pub fn is_lesson(file: &Path) -> bool {
    has_extension(file, "md")
}

/// Whether an output is to be a web page.
pub fn is_page(output: &Path) -> bool {
    has_extension(output, "html") || has_extension(output, "htm")
}

/// In any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// What an output may replace.
#[derive(Args)]
pub struct ForceOption {
    /// Let an output replace a file that this run reads, or one that Turnery did not write
    #[arg(long)]
    force: bool,
}

impl ForceOption {
    /// The gate for every write of this run. Call it once.
    pub fn outputs(&self) -> Result<Outputs> {
        let outputs = if self.force { Outputs::unguarded() } else { Outputs::new() };
        signals::clean_up_on_exit(outputs.clone()).map(|()| outputs)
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
    /// The width and height, in pixels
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
    let plain = || color(text).map(Background::Color);
    let background = if text == "transparent" { Ok(Background::Transparent) } else { plain() };
    background.map_err(|_| "write it as #rrggbb, [r, g, b] in 0..1, a name such as white, or transparent")
}
