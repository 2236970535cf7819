//! `turnery pick`.

use std::path::{Path, PathBuf};

use serde_json::json;
use turnery::{Error, ErrorKind, FileHit, Result, Scene};

use crate::{
    input,
    options::{SceneOptions, Size, SizeOption},
    report,
};

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("what").required(true))]
pub struct Arguments {
    /// A model, a scene file or demo:NAME
    file: PathBuf,
    /// A point of the picture that `render` draws, in pixels from its top left corner
    #[arg(long, value_name = "X,Y", group = "what", value_parser = point, allow_hyphen_values = true)]
    at: Option<[f32; 2]>,
    /// A text file with `ox oy oz dx dy dz` on each line; - is standard input
    #[arg(long, group = "what")]
    rays: Option<PathBuf>,
    #[command(flatten)]
    size: SizeOption,
    #[command(flatten)]
    scene: SceneOptions,
}

fn point(text: &str) -> Result<[f32; 2], &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.is_finite());
    text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?])).ok_or("write it as 640,360")
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Size { width, height } = arguments.size.size;
    if let Some([x, y]) = arguments.at
        && !((0.0..=width as f32).contains(&x) && (0.0..=height as f32).contains(&y))
    {
        report::bad_usage(format_args!("{x},{y} is outside the {width}x{height} picture"));
    }
    // Read first, so that a bad line is reported at once, and before any hit.
    let rays = arguments.rays.as_deref().map(read_rays).transpose()?.unwrap_or_default();
    let mut scene = arguments.scene.scene(&arguments.scene.loader()?, std::slice::from_ref(&arguments.file))?;
    scene.set_view_size(width as f32, height as f32);
    report::warnings(&mut scene);
    if let Some(pixel) = arguments.at {
        return report::result(line(&scene, scene.pick_at(pixel).map(|hit| scene.in_file(hit))));
    }
    rays.chunks(4096).try_for_each(|rays| {
        let lines: Vec<_> =
            rays.iter().map(|&[origin, direction]| line(&scene, scene.pick_in_file(origin, direction))).collect();
        report::result(lines.join("\n"))
    })
}

fn line(scene: &Scene, hit: Option<FileHit>) -> String {
    let Some(hit) = hit else { return "null".to_owned() };
    // A part with no name of its own, such as a widget's knob, goes by that of what it belongs to.
    let mut lineage = std::iter::successors(Some(&scene[hit.object()]), |object| Some(&scene[object.parent()?]));
    let name = lineage.find(|object| !object.name().is_empty()).map_or("", |object| object.name());
    // Adding zero turns -0 into 0.
    let vector = |parts: [f64; 3]| json!(parts.map(|part| part + 0.0));
    format!(
        r#"{{"object":{},"triangle":{},"point":{},"normal":{},"distance":{}}}"#,
        json!(name),
        json!(hit.triangle()),
        vector(hit.point()),
        vector(hit.normal()),
        json!(hit.distance())
    )
}

fn read_rays(path: &Path) -> Result<Vec<[[f64; 3]; 2]>> {
    let bytes = input::read(path)?;
    let text = String::from_utf8_lossy(&bytes);
    let lines = (1..).zip(text.lines().map(|line| line.split('#').next().unwrap_or_default().trim()));
    let parse = |(number, line): (usize, &str)| ray(line).map_err(|error| error.on_line(path, number));
    lines.filter(|(_, line)| !line.is_empty()).map(parse).collect()
}

fn ray(line: &str) -> Result<[[f64; 3]; 2]> {
    let number = |word: &str| {
        let number = word.parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| Error::of(ErrorKind::Invalid, format_args!("`{word:.40}` is not a finite number")))
    };
    let words = line.split(|letter: char| letter.is_whitespace() || letter == ',').filter(|word| !word.is_empty());
    match words.map(number).collect::<Result<Vec<_>>>()?[..] {
        [_, _, _, 0.0, 0.0, 0.0] => Err(Error::of(ErrorKind::Invalid, "the ray's direction is zero")),
        [x, y, z, dx, dy, dz] => Ok([[x, y, z], [dx, dy, dz]]),
        ref numbers => Err(Error::of(
            ErrorKind::Invalid,
            format_args!("a ray is six numbers, ox oy oz dx dy dz, but this line has {}", numbers.len()),
        )),
    }
}
