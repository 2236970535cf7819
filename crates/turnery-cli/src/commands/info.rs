//! `turnery info`.

use std::path::PathBuf;

use indicatif::HumanCount;
use serde_json::json;
use turnery::{Info, Joint, JointKind, Result, Solidity};

use crate::{options::SceneOptions, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// A model, a scene file or demo:NAME
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Add what takes time: whether it is watertight, its volume, open edges, shells and parts
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    scene: SceneOptions,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut scene = arguments.scene.loader()?.load([&arguments.file])?;
    let (info, warnings) = (Info::of(&scene), report::warnings(&mut scene));
    let solidity =
        arguments.full.then(|| Solidity::of(&scene)).transpose().map_err(|error| error.in_file(&arguments.file))?;
    if arguments.json {
        return report::result(to_json(info, solidity, warnings.iter().map(ToString::to_string).collect()));
    }

    let shown = counts(&info).into_iter().filter(|&(name, count)| count > 0 || name == "triangles");
    let mut rows: Vec<_> = shown.map(|(name, count)| (name, HumanCount(count).to_string())).collect();
    if let Some([min, max]) = info.bounds {
        let size = [0, 1, 2].map(|axis| max[axis] - min[axis]);
        let scale = size.into_iter().fold(0.0, f64::max);
        let triple = |numbers: [f64; 3], between| numbers.map(|number| rounded(number, scale)).join(between);
        rows.extend([("min", triple(min, ", ")), ("max", triple(max, ", ")), ("size", triple(size, " x "))]);
    }
    rows.push(("area", rounded(info.area, info.area)));
    rows.extend(info.unit.map(|unit| ("unit", unit.to_owned())));
    rows.push(("up", info.up.name().to_owned()));
    rows.extend(info.animated.then(|| ("animated", "yes".to_owned())));
    for (number, animation) in info.animations.iter().enumerate() {
        rows.push(("animation", format!("{number} {:?}, {} s", animation.name, rounded(animation.duration, 1e3))));
    }
    rows.extend(info.joints.iter().map(|joint| ("joint", described(joint))));
    rows.extend(info.scalars.iter().map(|name| ("property", report::escaped(name))));
    rows.extend(solidity.into_iter().flat_map(solidity_rows));
    report::result(report::name(&arguments.file))?;
    rows.into_iter().try_for_each(|(name, value)| report::result(format_args!("  {name:<10} {value}")))
}

fn counts(info: &Info) -> [(&'static str, u64); 8] {
    [
        ("triangles", info.triangles),
        ("lines", info.lines),
        ("points", info.points),
        ("vertices", info.vertices),
        ("objects", info.objects as u64),
        ("materials", info.materials as u64),
        ("textures", info.textures as u64),
        ("lights", info.lights as u64),
    ]
}

/// What `info --json` prints.
pub fn to_json(info: Info, solidity: Option<Solidity>, warnings: Vec<String>) -> serde_json::Value {
    let bounds = info.bounds.map(|[min, max]| json!({ "min": min, "max": max }));
    let mut object = json!({ "bounds": bounds, "area": info.area, "animated": info.animated, "warnings": warnings });
    counts(&info).into_iter().for_each(|(name, count)| object[name] = count.into());
    (object["up"], object["unit"], object["scalars"]) = (info.up.name().into(), info.unit.into(), info.scalars.into());
    object["animations"] =
        info.animations.iter().map(|it| json!({ "name": it.name, "duration": it.duration })).collect();
    let joint = |it: &Joint| json!({ "name": it.name, "kind": kind_of(it), "range": it.range });
    object["joints"] = info.joints.iter().map(joint).collect();
    if let Some(Solidity { watertight, volume, open_edges, flipped_edges, shells, parts, .. }) = solidity {
        (object["watertight"], object["volume"], object["parts"]) = (watertight.into(), volume.into(), parts.into());
        let counts = [("open_edges", open_edges.len()), ("flipped_edges", flipped_edges.len()), ("shells", shells)];
        counts.into_iter().for_each(|(name, count)| object[name] = count.into());
    }
    object
}

fn kind_of(joint: &Joint) -> &'static str {
    match joint.kind {
        JointKind::Prismatic => "prismatic",
        JointKind::Continuous => "continuous",
        _ => "revolute",
    }
}

fn described(joint: &Joint) -> String {
    let ([low, high], unit) =
        (joint.range.map(|end| rounded(end, 1e2)), if joint.kind == JointKind::Prismatic { "m" } else { "degrees" });
    report::escaped(&format!("{}, {}, {low} to {high} {unit}", joint.name, kind_of(joint)))
}

fn solidity_rows(solidity: Solidity) -> Vec<(&'static str, String)> {
    let count = |count: usize| HumanCount(count as u64).to_string();
    let mut rows = vec![("watertight", if solidity.watertight { "yes" } else { "no" }.to_owned())];
    rows.extend(solidity.volume.map(|volume| ("volume", rounded(volume, volume))));
    rows.push(("open edges", count(solidity.open_edges.len())));
    rows.extend(
        (!solidity.flipped_edges.is_empty())
            .then(|| ("flipped", format!("{} edges", count(solidity.flipped_edges.len())))),
    );
    rows.push(("shells", count(solidity.shells)));
    rows.extend(solidity.parts.iter().map(|name| ("part", report::escaped(name))));
    rows
}

/// A number to a millionth of `scale`, which is as far as a mesh's own precision goes.
fn rounded(number: f64, scale: f64) -> String {
    let decimals = if scale > 0.0 { (6.0 - scale.log10().floor()).max(0.0) as usize } else { 6 };
    (format!("{number:.decimals$}").parse().unwrap_or(number) + 0.0).to_string()
}
