//! `turnery export`.

mod lessons;

use std::path::PathBuf;

use turnery::{Error, ErrorKind, Mesh, Model, Object, Result, Scene};

use crate::{
    options::{ForceOption, SceneOptions, has_extension, is_page},
    report,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A model, a scene file, a lesson or demo:NAME; with --out-dir, lessons, a folder of them, or demo:course
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write a page for each lesson into this folder, with the links between them intact
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["output", "object"])]
    out_dir: Option<PathBuf>,
    #[arg(long, short, value_name = "OUT", required_unless_present = "out_dir", help = format!("The file to write: .html for a web page; {} for the geometry", formats()))]
    output: Option<PathBuf>,
    /// Write the geometry of only this object and those under it; repeat it for more
    #[arg(long, value_name = "NAME")]
    object: Vec<String>,
    #[command(flatten)]
    force: ForceOption,
    #[command(flatten)]
    scene: SceneOptions,
}

fn formats() -> String {
    format!(".{}", Model::writable_extensions().collect::<Vec<_>>().join(", ."))
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let files = &arguments.files[..];
    let (file, output) = match (files, &arguments.output, &arguments.out_dir) {
        (_, _, Some(folder)) => return lessons::export(files, folder, &arguments.scene, &arguments.force.outputs()?),
        ([file], Some(output), _) => (file, output),
        ([file, ..], Some(output), _) if is_page(output) && arguments.scene.model.side_by_side => (file, output),
        _ => report::bad_usage("-o takes one FILE; several lessons go into a folder with --out-dir"),
    };
    if !is_page(output) && !Model::writable_extensions().any(|extension| has_extension(output, extension)) {
        report::bad_usage(format_args!(
            "{}: the output's name must end in one of .html, {}",
            report::name(output),
            formats()
        ));
    }
    let outputs = arguments.force.outputs()?;
    let loader = arguments.scene.loader_protecting(&outputs)?.warn_outside_folder(true);
    if is_page(output) {
        let page = arguments.scene.page(&loader, files)?;
        return outputs.write(output, |file| file.write_all(page.html().as_bytes()));
    }
    let mut scene = arguments.scene.scene(&loader, files)?;
    if !arguments.object.is_empty() {
        keep_only(&mut scene, &arguments.object).map_err(|error| error.in_file(file))?;
    }
    outputs.save_model(&scene, output)?.iter().for_each(report::warning);
    Ok(())
}

/// Empties every other object. Hiding them would hide their children too.
fn keep_only(scene: &mut Scene, names: &[String]) -> Result<()> {
    if let Some(name) = names.iter().find(|name| scene.find(name).is_none()) {
        return Err(Error::of(ErrorKind::NotFound, format_args!("there is no object `{name}`")));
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
