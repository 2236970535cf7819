//! `turnery render`.

use std::path::{Path, PathBuf};

use turnery::{Outputs, Renderer, Result, Scene};

use crate::{
    animation::AnimationOptions,
    options::{BackendOption, ForceOption, SceneOptions, Size, SizeOption, has_extension},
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
    force: ForceOption,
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
    let outputs = &arguments.force.outputs()?;
    let open_renderer = || arguments.backend.open(arguments.scene.verbose);
    if let Some(folder) = &arguments.batch.out_dir {
        if arguments.animation.is_used() {
            report::bad_usage("--out-dir takes still pictures; for an animation, use -o");
        }
        let (loader, mut renderer) = (arguments.scene.loader_protecting(outputs)?, open_renderer()?);
        let draw = |file: &Path, output: &Path| draw(arguments, loader.load([file])?, &mut renderer, output, outputs);
        return arguments.batch.run(folder, &arguments.files, outputs, draw);
    }
    let ([_], Some(output)) = (&arguments.files[..], &arguments.output) else {
        report::bad_usage("-o takes the picture of one FILE; for many, use --out-dir");
    };
    let animation = arguments.animation.output(output, outputs);
    if animation.is_none() && !has_extension(output, "png") {
        let name = report::name(output);
        report::bad_usage(format_args!("{name}: the output's name must end in .png, .gif or .apng"));
    }
    let scene = arguments.scene.scene(&arguments.scene.loader_protecting(outputs)?, &arguments.files)?;
    if let Some(animation) = animation {
        let mut scene = played(arguments, scene, outputs)?;
        return arguments.animation.render(&mut scene, &mut open_renderer()?, arguments.size.size, &animation);
    }
    report::warnings(&mut draw(arguments, scene, &mut open_renderer()?, output, outputs)?);
    Ok(())
}

/// The scene after the input script, if there is one.
fn played(arguments: &Arguments, scene: Scene, outputs: &Outputs) -> Result<Scene> {
    match &arguments.play {
        Some(script) => super::play::play(scene, script, arguments.size.size, outputs),
        None => Ok(scene),
    }
}

/// Writes one picture, and gives the scene back with its warnings.
fn draw(
    arguments: &Arguments,
    scene: Scene,
    renderer: &mut Renderer,
    output: &Path,
    outputs: &Outputs,
) -> Result<Scene> {
    let Size { width, height } = arguments.size.size;
    outputs.check(output)?;
    let mut scene = played(arguments, scene, outputs)?;
    let png = renderer.render(&mut scene, width, height)?.to_png();
    outputs.write(output, |file| file.write_all(&png))?;
    Ok(scene)
}
