//! `turnery render`.

use std::path::{Path, PathBuf};

use turnery::{Renderer, Result, Scene};

use crate::{
    animation::AnimationOptions,
    options::{BackendOption, SceneOptions, Size, SizeOption},
    report,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A model, a scene file or demo:NAME; with --out-dir, any number of them, or folders of models
    #[arg(value_name = "FILE", required_unless_present = "files_from")]
    files: Vec<PathBuf>,
    /// The picture or animation to write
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
    #[command(flatten)]
    animation: AnimationOptions,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let open_renderer = || arguments.backend.open(arguments.scene.verbose);
    if let Some(folder) = &arguments.batch.out_dir {
        if arguments.animation.is_used() {
            report::bad_usage("--out-dir takes still pictures; for an animation, use -o");
        }
        let (loader, mut renderer) = (arguments.scene.loader()?, open_renderer()?);
        let draw = |file: &Path, output: &Path| draw(arguments, loader.load([file])?, &mut renderer, output);
        return arguments.batch.run(folder, &arguments.files, draw);
    }
    let ([file], Some(output)) = (&arguments.files[..], &arguments.output) else {
        report::bad_usage("-o takes the picture of one FILE; for many, use --out-dir");
    };
    let animation = arguments.animation.output(output);
    if animation.is_none() && !output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        report::bad_usage(format_args!("{}: the output's name must end in .png, .gif or .apng", output.display()));
    }
    let scene = arguments.scene.load(file)?;
    if let Some(animation) = animation {
        let mut scene = played(arguments, scene)?;
        return arguments.animation.render(&mut scene, &mut open_renderer()?, arguments.size.size, &animation);
    }
    report::warnings(&mut draw(arguments, scene, &mut open_renderer()?, output)?);
    Ok(())
}

/// The scene after the input script, if there is one.
fn played(arguments: &Arguments, scene: Scene) -> Result<Scene> {
    arguments.play.iter().try_fold(scene, |scene, script| super::play::play(scene, script, arguments.size.size))
}

/// Writes one picture, and gives the scene back with its warnings.
fn draw(arguments: &Arguments, scene: Scene, renderer: &mut Renderer, output: &Path) -> Result<Scene> {
    let Size { width, height } = arguments.size.size;
    let mut scene = played(arguments, scene)?;
    renderer.render(&mut scene, width, height)?.save(output)?;
    Ok(scene)
}
