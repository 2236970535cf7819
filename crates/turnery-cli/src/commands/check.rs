//! `turnery check`.

use std::path::PathBuf;

use turnery::{Error, Result};

use crate::{options::SceneOptions, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// Scene files, models or demo:NAME
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    scene: SceneOptions,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (loader, mut errors) = (arguments.scene.loader()?, Vec::new());
    for file in &arguments.files {
        match loader.load([file]).map(|mut scene| report::warnings(&mut scene).len()) {
            Ok(0) => report::result(format_args!("{}: ok", file.display()))?,
            Ok(1) => report::result(format_args!("{}: ok, with 1 warning", file.display()))?,
            Ok(count) => report::result(format_args!("{}: ok, with {count} warnings", file.display()))?,
            Err(error) => errors.push(error.to_string()),
        }
    }
    if errors.is_empty() { Ok(()) } else { Err(Error::new(errors.join("\n\nerror: "))) }
}
