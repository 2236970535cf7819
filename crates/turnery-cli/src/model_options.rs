//! The options that choose how a model is seen, and what of it.

use std::ops::RangeInclusive;

use clap::{Args, builder::PossibleValuesParser};
use turnery::{Color, ColorBy, Colormap, Loader, Up};

const SIDES: [(&str, [f32; 2]); 6] = [
    ("front", [0.0, 0.0]),
    ("back", [180.0, 0.0]),
    ("left", [-90.0, 0.0]),
    ("right", [90.0, 0.0]),
    ("top", [0.0, 90.0]),
    ("bottom", [0.0, -90.0]),
];

#[derive(Args, Clone)]
pub struct ModelOptions {
    /// Which axis of a model points up: auto, x, y, z, -x, -y or -z
    #[arg(long, value_name = "AXIS", default_value = "auto", allow_hyphen_values = true, value_parser = up, help_heading = "View")]
    up: Axis,
    /// Look from front, back, left, right, top, bottom, or AZIMUTH,ELEVATION in degrees
    #[arg(long, value_name = "SIDE", allow_hyphen_values = true, value_parser = view, help_heading = "View")]
    view: Option<[f32; 2]>,
    /// Look with no perspective
    #[arg(long, help_heading = "View")]
    ortho: bool,
    /// Look through a camera of the model, by name or by number from 0
    #[arg(long, value_name = "NAME", conflicts_with_all = ["view", "side_by_side"], help_heading = "View")]
    camera: Option<String>,
    /// Stand several models in a row, turning together
    #[arg(long, help_heading = "View")]
    pub side_by_side: bool,
    /// Leave out the parts whose names fit; * is any text; repeat it for more
    #[arg(long, value_name = "GLOB", help_heading = "Parts")]
    hide: Vec<String>,
    /// Leave out all parts but those whose names fit; repeat it for more
    #[arg(long, value_name = "GLOB", help_heading = "Parts")]
    only: Vec<String>,
    /// Cut a model and cap it: x=10 takes away x > 10, and -x=10 takes away x < 10
    #[arg(long, value_name = "AXIS=AT", allow_hyphen_values = true, value_parser = section, help_heading = "Parts")]
    section: Option<(Up, f64)>,
    /// Play only this animation of the model, by name or by number from 0
    #[arg(long, value_name = "NAME", help_heading = "Parts")]
    animation: Option<String>,
    /// Give a model one plain colour
    #[arg(long, value_name = "COLOUR", value_parser = color, help_heading = "Look")]
    color: Option<Color>,
    /// Colour a model by one of its properties, or by x, y or z, with a legend
    #[arg(long, value_name = "NAME", conflicts_with_all = ["color", "texture"], help_heading = "Look")]
    color_by: Option<String>,
    /// The colours for --color-by [default: viridis]
    #[arg(long, value_name = "NAME", requires = "color_by", ignore_case = true, value_parser = PossibleValuesParser::new(Colormap::NAMES), help_heading = "Look")]
    colormap: Option<String>,
    /// The numbers at the ends of those colours [default: the least and the greatest]
    #[arg(long, value_name = "LOW,HIGH", requires = "color_by", allow_hyphen_values = true, value_parser = range, help_heading = "Look")]
    range: Option<RangeInclusive<f64>>,
    /// Draw the edges of the polygons
    #[arg(long, help_heading = "Look")]
    edges: bool,
    /// Leave out the floor and its shadow
    #[arg(long, help_heading = "Look")]
    no_floor: bool,
}

/// `None` goes by the file.
#[derive(Clone)]
struct Axis(Option<Up>);

impl ModelOptions {
    pub fn apply(&self, mut loader: Loader) -> turnery::Result<Loader> {
        if let Some(name) = &self.color_by {
            let by = ColorBy::new(name).colormap(self.colormap.as_deref().map_or(Ok(Colormap::default()), str::parse)?);
            loader = loader.color_by(self.range.clone().into_iter().fold(by, ColorBy::range));
        }
        if let Some(up) = self.up.0 {
            loader = loader.up(up);
        }
        if let Some([around, above]) = self.view {
            loader = loader.view(around, above);
        }
        if let Some(name) = &self.camera {
            loader = loader.camera(name);
        }
        loader = self.hide.iter().fold(loader, |loader, pattern| loader.hide(pattern));
        loader = self.only.iter().fold(loader, |loader, pattern| loader.only(pattern));
        if let Some((toward, at)) = self.section {
            loader = loader.section(toward, at);
        }
        if let Some(name) = &self.animation {
            loader = loader.animation(name);
        }
        if let Some(color) = self.color {
            loader = loader.color(color);
        }
        if self.no_floor {
            loader = loader.floor(false);
        }
        Ok(loader.orthographic(self.ortho).edges(self.edges).side_by_side(self.side_by_side))
    }
}

fn axis(text: &str) -> Option<Up> {
    Up::ALL.iter().copied().find(|up| up.name().eq_ignore_ascii_case(text.trim().trim_start_matches('+')))
}

fn up(text: &str) -> Result<Axis, &'static str> {
    let is_known = text.eq_ignore_ascii_case("auto") || axis(text).is_some();
    is_known.then(|| Axis(axis(text))).ok_or("give auto, x, y, z, -x, -y or -z")
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn pair(text: &str) -> Option<[f64; 2]> {
    text.split_once(',').and_then(|(first, second)| Some([finite(first)?, finite(second)?]))
}

fn view(text: &str) -> Result<[f32; 2], &'static str> {
    let angles = pair(text)
        .filter(|[_, above]| above.abs() <= 90.0)
        .map(|[around, above]| [(around % 360.0) as f32, above as f32]);
    let side = SIDES.iter().find(|side| side.0.eq_ignore_ascii_case(text)).map(|side| side.1);
    side.or(angles)
        .ok_or("give front, back, left, right, top, bottom, or degrees around and above (-90 to 90), as 30,20")
}

fn section(text: &str) -> Result<(Up, f64), &'static str> {
    text.split_once('=')
        .and_then(|(toward, at)| axis(toward).zip(finite(at)))
        .ok_or("write it as x=10, or -z=0.5 to keep the other side")
}

fn range(text: &str) -> Result<RangeInclusive<f64>, &'static str> {
    pair(text)
        .filter(|[low, high]| (high - low).is_normal())
        .map(|[low, high]| low..=high)
        .ok_or("give two different numbers, as 0,100")
}

/// A colour.
pub fn color(text: &str) -> Result<Color, &'static str> {
    let components =
        || serde_json::from_str::<[f32; 3]>(text).ok().filter(|rgb| rgb.iter().all(|part| (0.0..=1.0).contains(part)));
    // A shell takes an unquoted # for a comment, so it may be left off.
    let color = text.parse().or_else(|_| format!("#{text}").parse()).ok().or_else(|| components().map(Color::from));
    color.ok_or("write it as #rrggbb, [r, g, b] in 0..1, or a name such as white")
}
