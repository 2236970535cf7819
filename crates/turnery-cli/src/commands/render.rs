//! `turnery render`.

use std::path::PathBuf;

use turnery::Result;

use crate::{
    options::{BackendOption, SceneOptions, Size, SizeOption},
    report,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A model, a scene file or demo:NAME
    file: PathBuf,
    /// The PNG file to write
    #[arg(long, short, value_name = "OUT")]
    output: PathBuf,
    /// Run an input script first
    #[arg(long, value_name = "SCRIPT")]
    play: Option<PathBuf>,
    #[command(flatten)]
    size: SizeOption,
    #[command(flatten)]
    backend: BackendOption,
    #[command(flatten)]
    scene: SceneOptions,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if !arguments.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        report::bad_usage(format_args!("{}: the output's name must end in .png", arguments.output.display()));
    }
    let Size { width, height } = arguments.size.size;
    let mut scene = arguments.scene.load(&arguments.file)?;
    if let Some(script) = &arguments.play {
        scene = super::play::play(scene, script, arguments.size.size)?;
    }
    let picture = arguments.backend.open(arguments.scene.verbose)?.render(&mut scene, width, height)?;
    report::warnings(&mut scene);
    picture.save(&arguments.output)
}
