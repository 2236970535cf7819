//! `turnery export`.

use std::path::PathBuf;

use turnery::{Error, Info, Mesh, Object, Result, Scene};

use crate::{live, options::SceneOptions, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// A model, a scene file or demo:NAME
    file: PathBuf,
    /// The file to write: .html for a web page; .glb, .obj, .stl or .ply for the geometry
    #[arg(long, short, value_name = "OUT")]
    output: PathBuf,
    /// Write the geometry of only this object and those under it; repeat it for more
    #[arg(long, value_name = "NAME")]
    object: Vec<String>,
    #[command(flatten)]
    scene: SceneOptions,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let output = &arguments.output;
    match output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("html" | "htm") => {
            live::page(&arguments.scene.loader()?, std::slice::from_ref(&arguments.file))?.save(output)
        }
        Some(format @ ("glb" | "obj" | "stl" | "ply")) => write_geometry(arguments, format),
        _ => report::bad_usage(format_args!(
            "{}: the output's name must end in .html, .glb, .obj, .stl or .ply",
            output.display()
        )),
    }
}

fn write_geometry(arguments: &Arguments, format: &str) -> Result<()> {
    let mut scene = arguments.scene.load(&arguments.file)?;
    if !arguments.object.is_empty() {
        keep_only(&mut scene, &arguments.object).map_err(|error| error.in_file(&arguments.file))?;
    }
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

/// Empties every other object. Hiding them would hide their children too.
fn keep_only(scene: &mut Scene, names: &[String]) -> Result<()> {
    if let Some(name) = names.iter().find(|name| scene.find(name).is_none()) {
        return Err(Error::new(format_args!("there is no object `{name}`")));
    }
    let is_kept = |object: &Object| {
        let mut lineage = std::iter::successors(Some(object), |object| scene.get(object.parent()?));
        lineage.any(|object| names.iter().any(|name| name == object.name()))
    };
    let others: Vec<_> =
        scene.objects().filter(|object| object.mesh().is_some() && !is_kept(object)).map(Object::id).collect();
    let nothing = Mesh::from_triangles::<[f32; 3]>([], [])?;
    for other in others {
        scene[other].set_mesh(nothing.clone());
    }
    Ok(())
}
