//! `turnery export`.

use std::path::PathBuf;

use turnery::{Info, Result};

use crate::{options::SceneOptions, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// A model, a scene file or demo:NAME
    file: PathBuf,
    /// The file to write: .glb, .obj, .stl or .ply for the geometry
    #[arg(long, short, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    scene: SceneOptions,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let output = &arguments.output;
    match output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some(format @ ("glb" | "obj" | "stl" | "ply")) => write_geometry(arguments, format),
        _ => report::bad_usage(format_args!(
            "{}: the output's name must end in .glb, .obj, .stl or .ply",
            output.display()
        )),
    }
}

fn write_geometry(arguments: &Arguments, format: &str) -> Result<()> {
    let scene = arguments.scene.load(&arguments.file)?;
    turnery::save_model(&scene, &arguments.output)?;
    let info = Info::of(&scene);
    if format == "stl" && info.lines + info.points > 0 {
        report::aside("warning: STL holds only triangles, so the lines and points are left out");
    }
    if format == "ply" && info.textures > 0 {
        report::aside("warning: textures are left out of PLY; .glb and .obj keep them");
    }
    Ok(())
}
