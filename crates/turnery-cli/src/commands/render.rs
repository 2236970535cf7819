//! `turnery render`.

use std::path::{Path, PathBuf};

use turnery::{Renderer, Result, Scene};

use crate::{
    options::{BackendOption, SceneOptions, Size, SizeOption},
    report,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A model, a scene file or demo:NAME; with --out-dir, any number of them
    #[arg(value_name = "FILE", required_unless_present = "files_from")]
    files: Vec<PathBuf>,
    /// The PNG file to write
    #[arg(long, short, value_name = "OUT", required_unless_present = "out_dir")]
    output: Option<PathBuf>,
    /// Run an input script first
    #[arg(long, value_name = "SCRIPT")]
    play: Option<PathBuf>,
    #[command(flatten)]
    size: SizeOption,
    #[command(flatten)]
    backend: BackendOption,
    #[command(flatten)]
    scene: SceneOptions,
    #[command(flatten)]
    batch: super::batch::Options,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let open_renderer = || arguments.backend.open(arguments.scene.verbose);
    if let Some(folder) = &arguments.batch.out_dir {
        let (loader, mut renderer) = (arguments.scene.loader()?, open_renderer()?);
        let draw = |file: &Path, output: &Path| draw(arguments, loader.load([file])?, &mut renderer, output);
        return arguments.batch.run(folder, &arguments.files, draw);
    }
    let ([file], Some(output)) = (&arguments.files[..], &arguments.output) else {
        report::bad_usage("-o takes the picture of one FILE; for many, use --out-dir");
    };
    if !output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        report::bad_usage(format_args!("{}: the output's name must end in .png", output.display()));
    }
    let scene = arguments.scene.load(file)?;
    report::warnings(&mut draw(arguments, scene, &mut open_renderer()?, output)?);
    Ok(())
}

/// Writes one picture, and gives the scene back with its warnings.
fn draw(arguments: &Arguments, mut scene: Scene, renderer: &mut Renderer, output: &Path) -> Result<Scene> {
    let Size { width, height } = arguments.size.size;
    if let Some(script) = &arguments.play {
        scene = super::play::play(scene, script, arguments.size.size)?;
    }
    renderer.render(&mut scene, width, height)?.save(output)?;
    Ok(scene)
}
