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
    /// The picture (.png, .jpg, .webp) or animation (.gif, .apng) to write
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
    // Only a script, or a value that is set, can work the inspector.
    let inspects =
        arguments.play.is_some() || arguments.scene.set.iter().any(|(name, _)| name.starts_with("inspector."));
    let loader = || arguments.scene.loader_protecting(outputs).map(|loader| loader.inspector(inspects));
    if let Some(folder) = &arguments.batch.out_dir {
        if arguments.animation.is_used() {
            report::bad_usage("--out-dir takes still pictures; for an animation, use -o");
        }
        let (loader, mut renderer) = (loader()?, open_renderer()?);
        let draw = |file: &Path, output: &Path| {
            let (scene, data_set) = (loader.load([file])?, &arguments.batch.data_set);
            if !data_set.is_used() {
                return draw(arguments, scene, &mut renderer, output, outputs);
            }
            let mut scene = played(arguments, scene, outputs)?;
            data_set.write(&mut scene, &mut renderer, arguments.size.size, output, outputs).map(|()| scene)
        };
        return arguments.batch.run(folder, &arguments.files, outputs, draw);
    }
    let Some(output) =
        arguments.output.as_ref().filter(|_| arguments.files.len() == 1 || arguments.scene.model.side_by_side)
    else {
        report::bad_usage("-o takes the picture of one FILE; for many, use --out-dir or --side-by-side");
    };
    let animation = arguments.animation.output(output, outputs);
    if animation.is_none() && !["png", "jpg", "jpeg", "webp"].iter().any(|extension| has_extension(output, extension)) {
        let name = report::name(output);
        report::bad_usage(format_args!("{name}: the output's name must end in .png, .jpg, .webp, .gif or .apng"));
    }
    let scene = arguments.scene.scene(&loader()?, &arguments.files)?;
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
    let bytes = renderer.render(&mut scene, width, height)?.encode(output).map_err(|error| error.in_file(output))?;
    outputs.write(output, |file| file.write_all(&bytes))?;
    Ok(scene)
}
