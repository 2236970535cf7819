//! `turnery info`.

use std::path::PathBuf;

use indicatif::HumanCount;
use serde_json::json;
use turnery::{Info, Result};

use crate::{options::SceneOptions, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// A model, a scene file or demo:NAME
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneOptions,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut scene = arguments.scene.loader()?.load([&arguments.file])?;
    let (info, warnings) = (Info::of(&scene), report::warnings(&mut scene));
    let counts = [
        ("triangles", info.triangles),
        ("lines", info.lines),
        ("points", info.points),
        ("vertices", info.vertices),
        ("objects", info.objects as u64),
        ("materials", info.materials as u64),
        ("textures", info.textures as u64),
        ("lights", info.lights as u64),
    ];
    if arguments.json {
        let bounds = info.bounds.map(|[min, max]| json!({ "min": min, "max": max }));
        let warnings: Vec<_> = warnings.iter().map(ToString::to_string).collect();
        let mut object =
            json!({ "bounds": bounds, "area": info.area, "animated": info.animated, "warnings": warnings });
        counts.into_iter().for_each(|(name, count)| object[name] = count.into());
        return report::result(object);
    }

    let shown = counts.into_iter().filter(|&(name, count)| count > 0 || name == "triangles");
    let mut rows: Vec<_> = shown.map(|(name, count)| (name, HumanCount(count).to_string())).collect();
    if let Some([min, max]) = info.bounds {
        let size = [0, 1, 2].map(|axis| max[axis] - min[axis]);
        let scale = size.into_iter().fold(0.0, f64::max);
        let triple = |numbers: [f64; 3], between| numbers.map(|number| rounded(number, scale)).join(between);
        rows.extend([("min", triple(min, ", ")), ("max", triple(max, ", ")), ("size", triple(size, " x "))]);
    }
    rows.push(("area", rounded(info.area, info.area)));
    rows.extend(info.animated.then(|| ("animated", "yes".to_owned())));
    report::result(report::name(&arguments.file))?;
    rows.into_iter().try_for_each(|(name, value)| report::result(format_args!("  {name:<10} {value}")))
}

/// A number to a millionth of `scale`, which is as far as a mesh's own precision goes.
fn rounded(number: f64, scale: f64) -> String {
    let decimals = if scale > 0.0 { (6.0 - scale.log10().floor()).max(0.0) as usize } else { 6 };
    (format!("{number:.decimals$}").parse().unwrap_or(number) + 0.0).to_string()
}
